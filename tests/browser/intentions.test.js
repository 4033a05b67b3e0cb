// The page does what was meant, once, for someone who types ahead, taps twice, or has a slow link.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { DESKTOP, closeBrowser, confirm, follow, guess, press, see, seeBoard, visit } from './support/browser.js';
import { enterName, hostRoom, openClass, play, saveList } from './support/jobs.js';
import { WORDS, relay, startServer } from './support/server.js';

after(closeBrowser);

/** Gives the lines that the page sends from now on, which must be before it connects. */
function linesSent(page) {
	const lines = [];
	page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => lines.push(payload)));
	return lines;
}

test('typing a word means that word, wherever the focus is', async (t) => {
	const words = `${WORDS}mushroom,A fungus,woods`;
	const page = await visit(t, (await startServer(t, { words })).url, { viewport: DESKTOP });
	const lines = linesSent(page);
	await page.reload();
	await play(page, 'Hello Word', 'woods');
	await press(page, 'Z');
	await page.keyboard.type('m\n');
	await see(page, 'Yes, it has M.');
	await page.getByRole('heading', { level: 1 }).click();
	await page.keyboard.type('mushroom\n');
	await see(page, 'You got it!');
	assert.deepEqual(lines.slice(-3), ['Z', 'm', '/guess mushroom']);

	await play(page, 'Hangman', 'food');
	await page.getByRole('button', { name: 'Give up' }).focus();
	await page.keyboard.type('ice ');
	await seeBoard(page, 'ICE C_E__');
	await page.keyboard.type('cream');
	await see(page, 'You got it!');
	await page.keyboard.type('\n\n');
	await press(page, 'Review my guesses');
	await see(page, 'How it went');
	assert.deepEqual(lines.slice(-2), ['m', '/review']);
});

async function distantServer(t, options) {
	const server = await startServer(t, options);
	return relay(t, () => server, { roundTrip: 150 });
}

/**
 * Taps a button, again while the reply is on its way, and again on the same spot as soon as `outcome` is there.
 * It returns once a wrong tap would have had its effect.
 */
async function tapImpatiently(page, name, outcome) {
	const button = page.getByRole('button', { name, exact: typeof name === 'string' });
	await button.hover();
	const box = await button.boundingBox();
	const spot = [box.x + box.width / 2, box.y + box.height / 2];
	// The page's timers stand still, so that a busy machine cannot make the last tap a late one.
	await page.evaluate(() => (window.heldTimers = []));
	await page.mouse.dblclick(...spot);
	await see(page, outcome);
	await page.mouse.click(...spot);
	await page.evaluate(() => {
		for (const timer of window.heldTimers) timer();
		window.heldTimers = null;
	});
	await pause(400);
}

/** Runs in the page. While `heldTimers` is a list, timers of half a second wait in it. */
function holdableTimers() {
	const realTimeout = setTimeout;
	window.setTimeout = (action, delay) =>
		realTimeout(() => (window.heldTimers && delay === 500 ? window.heldTimers.push(action) : action()), delay);
}

async function watched(page) {
	const lines = linesSent(page);
	await page.addInitScript(holdableTimers);
	await page.reload();
	return lines;
}

test('a second tap neither guesses in a line-up nor leaves an ending', async (t) => {
	const page = await visit(t, (await distantServer(t)).url);
	const lines = await watched(page);
	await tapImpatiently(page, /Line-up/, 'Give up');
	assert.deepEqual(lines.filter((line) => /^\/(lineup|guess)|^.$/.test(line)).map((line) => line.trim()), ['/lineup']);
	assert.equal(await page.getByRole('dialog').count(), 0);

	const other = await visit(t, (await distantServer(t, { words: 'otter' })).url);
	const otherLines = await watched(other);
	await press(other, 'Play hangman');
	for (const letter of 'OTE') await press(other, letter);
	await tapImpatiently(other, 'R', 'You got it!');
	assert.deepEqual(otherLines.slice(-4), [...'OTER']);
	await see(other, 'You got it!');
});

test('a second tap or Enter joins, deals, ends a round and moves on only once', async (t) => {
	const server = await distantServer(t);
	const { page: teacher, code } = await openClass(t, server);
	await saveList(teacher, 'otter - Floats\nbadger - Digs');
	const pupil = await visit(t, `${server.url}/j/${code}`);
	const [taught, sent] = [await watched(teacher), await watched(pupil)];
	await pupil.getByLabel('Your name').fill('Ada');
	await pupil.keyboard.type('\n\n');
	await see(pupil, 'Hello, Ada');
	assert.equal(sent.filter((line) => line.startsWith('/join')).length, 1);

	await press(pupil, 'Practise');
	await press(pupil, 'Give up');
	await confirm(pupil, 'Give up');
	await tapImpatiently(pupil, 'Next word', 'Stop practising');
	assert.equal(sent.at(-1), '/giveup');
	assert.equal(await pupil.getByRole('dialog').count(), 0);

	await press(teacher, 'Project here');
	await tapImpatiently(teacher, 'Deal a word', 'End the round');
	await see(pupil, 'Round 1');
	await pupil.locator('#answer').waitFor();
	await press(pupil, 'Not Ada?');
	await pupil.getByRole('dialog').getByText('Ada gives up this round.').waitFor();
	await confirm(pupil, 'Cancel');
	await tapImpatiently(teacher, 'End the round', 'Round 1 is over');
	assert.deepEqual(taught.filter((line) => /^\/(deal|stop)/.test(line)), ['/deal ', '/stop']);
});

test('the page asks before a game card or a room ends a streak', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { code } = await hostRoom(t, server, 'Ann');
	const page = await visit(t, server.url);
	await press(page, 'Play hangman');
	await guess(page, 'otter');
	await press(page, 'Play again');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await follow(page, 'Play');
	await page.locator('.door strong', { hasText: /^Hello Word/ }).click();
	await page.getByRole('dialog').getByText('your streak ends').waitFor();
	await confirm(page, 'Cancel');
	await press(page, 'Continue your game');
	await seeBoard(page, '_TT__');

	await page.goto(`${server.url}/j/${code}`);
	await enterName(page, 'Bob');
	await confirm(page, 'Leave the game');
	await see(page, 'Bob (you)');
});

test('of two ways into a room that are chosen on a stalled link, the first stands', async (t) => {
	const network = await distantServer(t);
	const page = await visit(t, `${network.url}/#friends`);
	await page.getByLabel('Your name').first().fill('Ann');
	await page.getByLabel('Code').fill('CDFH23');
	await page.getByLabel('Your name').nth(1).fill('Ann');
	const release = network.hold();
	await press(page, 'Open a room');
	await press(page, 'Join');
	release();
	await see(page, 'Ann (you)');
	await follow(page, 'Play');
	await press(page, 'Back to your room');
	await see(page, 'Ann (you)');
});
