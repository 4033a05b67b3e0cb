// Friends in a room.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, confirm, downloaded, follow, guess, press, see, seeBoard, visit,
} from './support/browser.js';
import { enterName, hostRoom, joinByLink, rowNames } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

after(closeBrowser);

test('someone on the page races someone on nc, and has a rematch', async (t) => {
	const server = await startServer(t, { words: 'otter', flags: ['--public-url', 'http://192.168.1.20:4080'] });
	const { page, code } = await hostRoom(t, server, 'Ann');
	await see(page, `http://192.168.1.20:4080/j/${code}`);
	await page.getByRole('img', { name: 'QR code' }).waitFor();
	const bob = await terminal(t, server);
	await bob.type(`join ${code} Bob`, /room> /);
	await see(page, '2 players');
	await checkScreen(page, 'lobby');

	await press(page, 'Play one round');
	await bob.read(/hangman> /);
	await bob.type('z', /hangman> /);
	await bob.type('t', /hangman> /);
	await see(page, 'Playing · 1 miss');
	assert.match(await page.getByRole('timer').textContent(), /^[23]:\d\d left$/);
	await press(page, 'O');
	await checkScreen(page, 'race');
	await guess(page, 'otter');
	await see(page, 'Waiting for the others');
	await bob.type('otter', /Standings/);
	await see(page, 'Round 1: the word was');
	assert.deepEqual(await rowNames(page, 'Standings'), ['1Ann', '2Bob']);
	await checkScreen(page, 'standings');
	assert.match(await downloaded(page, 'Download results'), /1,otter,Bob,won,1/);

	await page.getByLabel('Game').selectOption('spell');
	await press(page, 'Rematch');
	await bob.read(/spell> /);
	await press(page, 'End the round');
	await see(page, 'The host has stopped the round.');
});

test('on loopback alone there is no QR code, and the flag is named', async (t) => {
	const server = await startServer(t);
	const { page, code } = await hostRoom(t, server, 'Ann');
	await see(page, '--web 0.0.0.0:4080');
	await see(page, `${server.url}/j/${code}`);
	assert.equal(await page.locator('.qr').count(), 0);
});

test('refusals at the door are in words, and a round calls back whoever has wandered', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const ann = await terminal(t, server);
	const [, code] = await ann.type('host Ann', /Room code: (\w+)\r/);
	const page = await visit(t, `${server.url}/j/CDFHJK`);
	await enterName(page, 'Bob');
	await see(page, 'No room or class has that code');
	await checkScreen(page, 'join');
	await follow(page, 'Friends');
	await see(page, 'Join a room or class');
	await checkScreen(page, 'friends');
	await page.goto(`${server.url}/j/${code.toLowerCase()}`);
	await enterName(page, 'Ann');
	await see(page, 'Someone here has that name already.');
	await enterName(page, '<b>Bob</b>');
	await see(page, 'A name is up to 24 letters');
	await enterName(page, 'O\'Neil');
	await see(page, 'Waiting for Ann');
	await checkScreen(page, 'waiting');

	await follow(page, 'Finder');
	await ann.type('start', /hangman> /);
	await seeBoard(page, '_____');
	await press(page, 'Leave');
	await confirm(page, 'Leave');
	await see(page, 'Play hangman');
});

test('a page that is sent out says so, and does not rejoin', async (t) => {
	const server = await startServer(t);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	await press(ann, 'Send out Bob');
	await confirm(ann, 'Send out');
	await see(bob, 'The host has removed you from the room');
	await checkScreen(bob, 'kicked');
	const sent = [];
	bob.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(payload)));
	await bob.reload();
	await see(bob, 'Play hangman');
	assert.deepEqual(sent.filter((line) => /^\/(resume|join)/.test(line)).map((line) => line.split(' ')[0]), ['/resume']);
	await bob.goto(`${server.url}/j/${code}`);
	await enterName(bob, 'Bob');
	await see(bob, 'you cannot rejoin');
});

test('a host hands the room over, and a reload does not take it back', async (t) => {
	const server = await startServer(t);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	await press(ann, 'Make Bob the host');
	await confirm(ann, 'Make host');
	await see(bob, 'You are the host now.');
	await ann.reload();
	await see(ann, 'Waiting for Bob');
	await press(bob, 'Play one round');
	await see(ann, 'Round 1');
});

test('a host’s own word and hint stay text', async (t) => {
	const server = await startServer(t);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	const hint = '<img src=x onerror=alert(1)> &amp; <script>alert(2)</script>';
	await ann.getByText('Set a word of your own').click();
	await ann.getByLabel('Word', { exact: true }).fill('<u>ox</u>');
	await ann.getByLabel('Hint (optional)').fill(hint);
	await press(ann, 'Deal this word');
	await see(bob, hint);
	await seeBoard(bob, '<_>__</_>');
	await bob.keyboard.type('uox');
	for (const page of [ann, bob]) {
		await seeBoard(page, '<U>OX</U>');
		assert.equal(await page.locator('main :is(u, img, script)').count(), 0);
	}
});

test('a stopped round shows its word, and leaves no question or message over the next', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const ann = await terminal(t, server);
	const [, code] = await ann.type('host Ann', /Room code: (\w+)\r/);
	const page = await joinByLink(t, server, code, 'Bob');
	await ann.type('start', /hangman> /);
	await press(page, 'Give up');
	await page.getByRole('heading', { name: 'Give up on this word?' }).waitFor();
	await ann.type('/stop', /room> /);
	await page.locator('.result .tiles').waitFor();
	assert.equal(await page.locator('dialog[open]').count(), 0);

	const isWordCovered = await page.evaluate(async () => {
		const box = (selector) => document.querySelector(selector).getBoundingClientRect();
		document.body.style.paddingBottom = '100vh';
		scrollBy(0, box('.result .tiles').top - box('.toast').top);
		await new Promise(requestAnimationFrame);
		return box('.toast').top < box('.result .tiles').bottom - 1 && box('.toast').bottom > box('.result .tiles').top + 1;
	});
	assert.equal(isWordCovered, false);

	await ann.type('start', /hangman> /);
	await see(page, 'Pick a letter');
	assert.equal(await page.locator('.toast', { hasText: 'stopped' }).count(), 0);
});
