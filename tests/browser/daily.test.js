// The daily word: the same board all day, and a new one at the device's midnight.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, confirm, follow, guess, press, see, seeBoard, storedOnDevice, visit,
} from './support/browser.js';
import { play } from './support/jobs.js';
import { relay, startServer } from './support/server.js';

after(closeBrowser);

/** A server that can be killed and replaced at the same address. The new one knows no held key. */
async function replaceable(t) {
	let server = await startServer(t, { words: 'otter' });
	const { url } = await relay(t, () => server);
	async function replace(words = 'otter') {
		await server.stop();
		server = await startServer(t, { words, database: server.database });
	}
	return { url, replace };
}

async function anotherTab(page, url) {
	const tab = await page.context().newPage();
	await tab.goto(url);
	return tab;
}

function seeDate(page, date) {
	return page.locator(`time[datetime="${date}"]`).waitFor();
}

function dateIn(timeZone) {
	return new Date().toLocaleDateString('sv', { timeZone });
}

test('a visitor with no record has one board all day, in any tab, though the server forgets them', async (t) => {
	const { url, replace } = await replaceable(t);
	const page = await visit(t, url);
	await play(page, 'Daily word');
	await press(page, 'Z');
	await press(page, 'Hint');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await play(page, 'Hangman');
	await follow(page, 'Play');
	await see(page, 'In progress');
	await play(page, 'Daily word');
	await seeBoard(page, '_TT__');
	await checkScreen(page, 'daily-board');

	const tab = await anotherTab(page, `${url}/#daily`);
	await seeBoard(tab, '_TT__');
	await see(tab, 'Its first letter is O');
	await press(tab, 'R');
	await seeBoard(tab, '_TT_R');
	await tab.close();
	await press(page, 'Play here instead');
	await seeBoard(page, '_TT_R');

	await replace();
	await page.reload();
	await seeBoard(page, '_TT_R');
	await see(page, '7 guesses left');
	await guess(page, 'otter');
	await see(page, 'solved with 1 miss');

	await replace();
	await page.reload();
	await see(page, 'solved with 1 miss');
	await see(page, '1 day');
	await checkScreen(page, 'daily-again');
	await follow(page, 'keep your record');
	await press(page, 'Keep my record');
	await see(page, 'Your record is kept');
	await play(page, 'Daily word');
	await see(page, 'solved with 1 miss');
	assert.equal((await storedOnDevice(page))['wordhall.daily'], undefined);
});

test('a saved board outlasts a crash and a new list, and its result is shown without ending a game', async (t) => {
	const { url, replace } = await replaceable(t);
	const page = await visit(t, `${url}/#record`);
	await press(page, 'Keep my record');
	await see(page, 'Your record is kept');
	await play(page, 'Daily word');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await replace('badger');
	await page.reload();
	await seeBoard(page, '_TT__');
	await press(page, 'Give up');
	await confirm(page, 'Give up');
	await see(page, 'not solved');

	await play(page, 'Hangman');
	await press(page, 'B');
	await seeBoard(page, 'B_____');
	await play(page, 'Daily word', null, { leavesGame: true });
	await see(page, 'The word was OTTER');
	await checkScreen(page, 'daily-lost');
	await press(page, 'Other games');
	await see(page, 'Played today: not solved.');
	await checkScreen(page, 'home-played');
	await press(page, 'Continue your game');
	await seeBoard(page, 'B_____');
});

test("the word is the device's date's, and a new one comes at its midnight", async (t) => {
	const server = await startServer(t, { words: 'otter' });
	// Where the day begins last, tomorrow has always begun somewhere else.
	const timezoneId = 'Etc/GMT+12';
	const page = await visit(t, server.url, { timezoneId });
	const date = dateIn(timezoneId);
	const midnight = Date.parse(`${date}T24:00:00-12:00`);
	await page.clock.setFixedTime(midnight - 3_725_000);
	await play(page, 'Daily word');
	await seeDate(page, date);
	await guess(page, 'otter');
	await see(page, '1:02:05');

	await page.clock.setFixedTime(midnight);
	await press(page, 'Play the new word');
	await seeDate(page, new Date(midnight).toISOString().slice(0, 10));
	await seeBoard(page, '_____');
	await guess(page, 'otter');
	await see(page, '2 days');
});

test('a device whose clock is years out gets the nearest date', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url);
	await page.clock.setFixedTime(Date.parse('2001-01-01T12:00:00Z'));
	await play(page, 'Daily word');
	await seeDate(page, dateIn('Etc/GMT+12'));
	await seeBoard(page, '_____');
});

test('the result tells of the solver, and owns up to the finder though the server has forgotten it', async (t) => {
	const { url, replace } = await replaceable(t);
	const page = await visit(t, url);
	await play(page, 'Daily word');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await follow(page, 'Finder');
	await press(page, 'Try the example');
	await page.locator('.found').waitFor();
	await replace();
	await page.goto(`${url}/#daily`);
	await page.reload();
	await seeBoard(page, '_TT__');
	await guess(page, 'otter');
	await see(page, 'solved with 0 misses (used the finder)');
	await see(page, 'The solver gets this word with');
	assert.equal(await page.locator('.toast', { hasText: 'The solver' }).count(), 0);
});
