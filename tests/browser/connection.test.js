// Reloads, lost networks and goodbyes.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, guess, press, reconnected, see, seeBoard, storedOnDevice, visit,
} from './support/browser.js';
import { enterName, hostRoom, joinByLink, openClass, play } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

after(closeBrowser);

test('a reload and a lost network come back to the same board, with no record stored', async (t) => {
	const server = await startServer(t, { words: 'otter - Floats on its back' });
	const network = await relay(t, () => server);
	const page = await visit(t, network.url);
	await press(page, 'Play hangman');
	for (const name of ['Z', 'T', 'Hint']) await press(page, name);
	await see(page, 'Floats on its back');
	await page.reload();
	await seeBoard(page, '_TT__');
	await see(page, '7 guesses left');
	await see(page, 'Floats on its back');

	network.cut();
	await see(page, 'The connection is lost. Reconnecting…');
	await press(page, 'Q');
	await checkScreen(page, 'reconnecting');
	network.mend();
	await reconnected(page);
	await press(page, 'O');
	await seeBoard(page, 'OTT__');
	await see(page, '7 guesses left');
	assert.deepEqual(await storedOnDevice(page), {});

	await guess(page, 'otter');
	await see(page, 'You got it!');
	await page.reload();
	await see(page, 'You got it!');
});

test('an ending whose reply was lost is shown after reconnecting, and in a second tab', async (t) => {
	const page = await visit(t, `${(await startServer(t, { words: 'otter' })).url}/#record`);
	await cutAtEndings(page);
	await press(page, 'Keep my record');
	await see(page, 'Your record is kept.');
	await play(page, 'Daily word');
	await press(page, 'Z');
	await guess(page, 'otter');
	await see(page, 'The word was OTTER, with 1 miss.');

	const second = await page.context().newPage();
	await second.goto(page.url());
	const texts = ['The word was OTTER, with 1 miss.', 'Wordhall daily, solved with 1 miss', 'Z, no'];
	for (const text of texts) await see(second, text);
});

/** Has the link cut in place of each reply that tells of an ending. */
async function cutAtEndings(page) {
	await page.routeWebSocket(/\/ws/, (near) => {
		near.connectToServer().onMessage((text) => (text.includes('"type":"outcome"') ? near.close() : near.send(text)));
	});
	await page.reload();
}

test('a cut just after the winning letter shows the result, alone, in practice and in a race', async (t) => {
	const server = await startServer(t, { words: 'ox' });
	const page = await visit(t, server.url);
	await cutAtEndings(page);
	async function win(result) {
		for (const letter of 'ZOX') await press(page, letter);
		await see(page, result);
		await seeBoard(page, 'OX');
		await reconnected(page);
		assert.equal(await page.getByText('while you were away').count(), 0);
	}
	await press(page, 'Play hangman');
	await win('The word was OX, with 1 miss.');

	const teacher = await terminal(t, server);
	const [, code] = await teacher.type('class', /Room code: (\w+)\r/);
	await page.goto(`${server.url}/j/${code}`);
	await enterName(page, 'Ada');
	await press(page, 'Practise');
	await win('The word was OX, with 1 miss.');
	await teacher.type('deal', /Round 1 is on/);
	await win('Round 1: the word was');
});

test('while a round would still wait, the page tries every two seconds, even if tries hang', async (t) => {
	const server = await startServer(t);
	const network = await relay(t, () => server);
	const page = await visit(t, network.url);
	await page.clock.install();
	await page.reload();
	await see(page, 'Play hangman');
	await page.clock.pauseAt(Date.now() + 60_000);
	await page.evaluate(() => {
		// This is the unluckiest page, on a network that swallows every packet.
		Math.random = () => 1;
		window.tries = [Date.now()];
		window.fetch = () => new Promise(() => window.tries.push(Date.now()));
	});
	network.cut();
	await see(page, 'Reconnecting…');
	await page.clock.runFor(120_000);
	const [lostAt, ...tries] = await page.evaluate(() => window.tries);
	const firstTryAfter = (seconds) => tries.find((time) => time - lostAt >= seconds * 1000) - lostAt;
	for (let seconds = 0; seconds <= 18; seconds += 1) assert.ok(firstTryAfter(seconds) <= (seconds + 2) * 1000);
	assert.ok(tries.length < 30, 'it slows down later');
});

test('a link that died while the tablet slept is found out on waking', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const page = await visit(t, server.url, {
		before: () => {
			const { send } = WebSocket.prototype;
			WebSocket.prototype.send = function (line) {
				window.lastSocket = this;
				if (!this.isDead) send.call(this, line);
			};
		},
	});
	await press(page, 'Play hangman');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await page.evaluate(() => {
		window.lastSocket.isDead = true;
		document.dispatchEvent(new Event('visibilitychange'));
	});
	await page.locator('#announcer').getByText('Connected again.').waitFor();
	await press(page, 'O');
	await seeBoard(page, 'OTT__');
});

test('a race survives a reload and a lost network, for guest and host', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const network = await relay(t, () => server);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, network, code, 'Bob');
	await press(ann, 'Play one round');
	for (const page of [ann, bob]) {
		await press(page, 'Z');
		await press(page, 'T');
		await seeBoard(page, '_TT__');
	}
	network.cut();
	await see(bob, 'Reconnecting…');
	network.mend();
	await reconnected(bob);
	await ann.reload();
	for (const page of [ann, bob]) {
		await see(page, '7 guesses left');
		await guess(page, 'otter');
	}
	await see(bob, 'Round 1: the word was');
	await bob.reload();
	await see(bob, 'Round 1: the word was');
	await press(ann, 'Rematch');
	await seeBoard(bob, '_____');
});

test('a class that is open on another instance is joined there, unnoticed', async (t) => {
	const near = await startServer(t, { words: 'otter', flags: ['--advertise', '127.0.0.1:4001'] });
	const { database } = near;
	const far = await startServer(t, { words: 'otter', flags: ['--advertise', '127.0.0.1:4002'], database });
	const balancer = await relay(t, (request) => (request.includes('instance=127.0.0.1%3A4002') ? far : near));
	const { page: teacher, code } = await openClass(t, far);
	const pupil = await joinByLink(t, balancer, code, 'Ada');
	assert.doesNotMatch(await pupil.locator('#announcer').textContent(), /lost|another server/);
	await press(teacher, 'Deal a word');
	await press(pupil, 'T');
	await seeBoard(pupil, '_TT__');
	await pupil.reload();
	await seeBoard(pupil, '_TT__');

	await far.stop();
	await see(pupil, 'Reconnecting…');
	await reconnected(pupil);
	await see(pupil, 'Practise your words');
});

test('a full server and an idle timeout are told in words', async (t) => {
	const small = await startServer(t, { flags: ['--max-connections', '1'] });
	const first = await visit(t, small.url);
	await see(first, 'Play hangman');
	const second = await visit(t, small.url);
	await see(second, 'the server is full');
	await first.close();
	await see(second, 'Play hangman');

	const page = await visit(t, (await startServer(t, { flags: ['--idle-timeout', '2'] })).url);
	await see(page, 'You have been idle for too long.');
	await Promise.all([page.waitForEvent('websocket'), press(page, 'Carry on')]);
});

test('notices and refusals from a later release are shown by their text', async (t) => {
	const page = await visit(t, (await startServer(t)).url);
	await page.routeWebSocket(/\/ws/, (near) => {
		const far = near.connectToServer();
		near.onMessage((line) => {
			const blocks = [{ type: 'dance' }, { type: 'notice', code: 'closed', text: 'Closed for lunch.', refused: true }];
			if (line.startsWith('/hangman')) near.send(JSON.stringify({ prompt: 'menu', push: false, blocks }));
			else far.send(line);
		});
	});
	await page.reload();
	await press(page, 'Play hangman');
	await see(page, 'Closed for lunch.');
});

test('a move whose reply was lost is not shown with the verdict on the one before', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url);
	let hasCut = false;
	await page.routeWebSocket(/\/ws/, (near) => {
		near.connectToServer().onMessage((text) => {
			if (hasCut || !text.includes('_TT__')) return near.send(text);
			hasCut = true;
			return near.close();
		});
	});
	await page.reload();
	await press(page, 'Play hangman');
	await press(page, 'Z');
	await see(page, 'No, not Z.');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	assert.equal(await page.locator('.remark').textContent(), 'Pick a letter.');
});
