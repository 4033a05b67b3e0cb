// A newcomer, a regular and a puzzle solver.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	DESKTOP, checkScreen, closeBrowser, confirm, follow, guess, press, see, seeBoard, storedOnDevice, visit,
} from './support/browser.js';
import { play } from './support/jobs.js';
import { WORDS, startServer } from './support/server.js';

after(closeBrowser);

test('a newcomer makes a first guess in two taps, and can start every game', async (t) => {
	const page = await visit(t, (await startServer(t)).url, { hasTouch: true });
	await see(page, 'Evil hangman');
	await checkScreen(page, 'home');
	const daily = await page.getByRole('button', { name: /^Daily word/ }).boundingBox();
	assert.ok(daily.y + daily.height <= page.viewportSize().height, 'the daily is on the first screen');
	await page.getByRole('button', { name: 'Play hangman', exact: true }).tap();
	await page.getByRole('button', { name: 'E', exact: true }).tap();
	await see(page, /^(Yes, E|No, not E)\.$/);

	await page.goBack();
	await page.getByLabel('Level').selectOption('hard');
	await play(page, 'Evil hangman', null, { leavesGame: true });
	await seeBoard(page, '_____');
	assert.equal(await page.getByRole('button', { name: 'Hint' }).count(), 0);
	await play(page, 'Line-up');
	assert.equal(await page.locator('.lineup button').count(), 16);
	await press(page, 'E');
	await see(page, '4 questions left');
	await checkScreen(page, 'lineup');
	await page.locator('.lineup button:enabled').first().click();
	await confirm(page, 'Guess');
	await see(page, 'The word was');
});

test('every game has its rules at hand, which open only when asked and take no guess', async (t) => {
	const page = await visit(t, (await startServer(t)).url);
	await see(page, 'Evil hangman');
	for (const game of await page.locator('button.door strong').allTextContents()) {
		await play(page, game);
		assert.equal(await page.getByRole('dialog').count(), 0);
		await press(page, 'How to play');
		const rules = page.getByRole('dialog', { name: `How to play: ${game}` });
		assert.ok(await rules.getByRole('listitem').count() >= 3, `${game} has rules of its own`);
		if (game === 'Daily word') await checkScreen(page, 'rules');
		// A guess would make the next game ask before it began.
		await page.keyboard.type('e');
		await press(rules, 'Got it');
	}
});

test('hangman is played by keyboard alone, told to a screen reader, and reviewed', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url, { viewport: DESKTOP });
	await see(page, 'Play hangman');
	while (await page.evaluate(() => document.activeElement.textContent !== 'Play hangman')) {
		await page.keyboard.press('Tab');
	}
	await page.keyboard.press('Enter');
	await seeBoard(page, '_____');
	await page.keyboard.type('azst');
	await seeBoard(page, '_TT__');
	assert.match(await page.locator('#announcer').textContent(), /Yes, T\.blank, T, T, blank, blank\. 5 guesses left\./);
	await page.keyboard.type('t');
	await see(page, 'You have already tried T');
	// The last N comes after the end, where the server would take it for "no".
	await page.keyboard.type('oern');
	await see(page, 'You got it!');
	await page.keyboard.press('Tab');
	assert.equal(await page.locator(':focus').textContent(), 'Play again');
	await press(page, 'Review my guesses');
	await see(page, 'How it went');
	assert.deepEqual(await page.locator('.review .chip').allTextContents(), [...'AZSTOER']);
	// The sentence and the row that it names give the same drop.
	const sentence = await page.getByText('The turning point was T').textContent();
	const [, fits, left] = /cut (\d+) words to (\d+)/.exec(sentence.replaceAll(',', ''));
	const row = await page.locator('.review .marked').textContent();
	assert.match(row.replaceAll(',', ''), new RegExp(`^THit. From ${fits} words to ${left}\\.`));
	assert.match(await page.locator('.review li').last().textContent(), /That solved it/);
	await checkScreen(page, 'review');
});

test('the picture grows, a hint and the solver help, and a loss shows the word', async (t) => {
	const page = await visit(t, (await startServer(t, { words: WORDS })).url);
	await play(page, 'Hangman', 'food');
	const strokes = await page.locator('.picture path').count();
	for (const letter of 'ZQXJCE') await press(page, letter);
	await seeBoard(page, '_CE C_E__');
	assert.equal(await page.locator('.picture path').count(), strokes + 4);
	await press(page, 'Hint');
	await see(page, 'Melts down the cone');
	await checkScreen(page, 'hangman');
	assert.deepEqual(await page.locator('#answer').evaluate((field) =>
		[field.spellcheck, field.getAttribute('autocorrect')]), [false, 'off']);
	await press(page, 'Give up');
	await checkScreen(page, 'question');
	await confirm(page, 'Give up');
	await seeBoard(page, 'ICE CREAM');
	await checkScreen(page, 'lost');
});

test('Hello Word and spell, with accents from the keys on the screen', async (t) => {
	const page = await visit(t, (await startServer(t, { words: `${WORDS}quit,Give up,commands` })).url);
	await play(page, 'Hello Word', 'commands');
	await press(page, 'Q');
	await guess(page, 'z');
	await see(page, '3 questions left');
	await checkScreen(page, 'hello');
	await guess(page, 'quit');
	await see(page, 'You got it!');

	await play(page, 'Spell', 'french');
	await guess(page, 'éléve');
	await see(page, 'Look at the accent or mark on letter 3.');
	await seeBoard(page, 'ÉL___');
	await checkScreen(page, 'spell');
	for (const key of ['E', 'Acute accent', 'L', 'E', 'Grave accent', 'X', 'Delete', 'V', 'E', 'Guess']) {
		await press(page, key);
	}
	await see(page, 'You got it!');
});

test('a spelling with an apostrophe and a hyphen can be typed on the keys', async (t) => {
	const page = await visit(t, (await startServer(t, { words: "ne'er-do - Half of an idler" })).url);
	await play(page, 'Spell');
	for (const key of ['N', 'E', 'Apostrophe', 'E', 'R', 'Hyphen', 'D', 'O', 'Guess']) await press(page, key);
	await see(page, 'You got it!');
});

test('the keys are the whole alphabet of the list, and an input method works', async (t) => {
	const hebrew = await visit(t, (await startServer(t, { words: 'לחם' })).url);
	await play(hebrew, 'Hangman');
	assert.equal(await hebrew.locator('.key').count(), 22);
	await press(hebrew, 'מ');
	await seeBoard(hebrew, '__ם');
	await hebrew.getByRole('button', { name: 'מ, in the word' }).waitFor();
	assert.equal(await hebrew.locator('.stage .tiles').getAttribute('dir'), 'rtl');
	await checkScreen(hebrew, 'hebrew');
	await play(hebrew, 'Evil hangman', null, { leavesGame: true });
	assert.equal(await hebrew.locator('.key').count(), 26);

	const korean = await visit(t, (await startServer(t, { words: '바다' })).url);
	await play(korean, 'Hangman');
	assert.equal(await korean.locator('.key').count(), 0);
	await korean.locator('#answer').focus();
	const method = await korean.context().newCDPSession(korean);
	await method.send('Input.imeSetComposition', { text: 'ㅂ', selectionStart: 1, selectionEnd: 1 });
	await method.send('Input.insertText', { text: '바' });
	await korean.keyboard.press('Enter');
	await seeBoard(korean, '바_');
});

test('a game that the page has never heard of is on the home page, is played, and can be raced', async (t) => {
	const page = await visit(t, (await startServer(t, { words: WORDS })).url);
	// The server's `spell` goes by another name.
	await page.routeWebSocket(/\/ws/, (near) => {
		const far = near.connectToServer();
		near.onMessage((line) => far.send(line.replace('riddle', 'spell')));
		far.onMessage((text) => near.send(text.replaceAll('"spell"', '"riddle"').replaceAll('"Spell"', '"Riddle me"')));
	});
	await page.reload();
	await play(page, 'Riddle me', 'river');
	await see(page, 'Floats on its back');
	await guess(page, 'otter');
	await see(page, 'You got it!');

	await follow(page, 'Friends');
	await page.getByLabel('Your name').first().fill('Ann');
	await press(page, 'Open a room');
	await page.getByLabel('Game').selectOption({ label: 'Riddle me' });
	await press(page, 'Play one round');
	await see(page, 'Spell the whole word.');
});

test('Back leaves a game waiting, and closes a question', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url);
	await press(page, 'Play hangman');
	await press(page, 'T');
	await press(page, 'Give up');
	await page.goBack();
	await press(page, 'Continue your game');
	await seeBoard(page, '_TT__');
	await press(page, 'Best letter');
	await see(page, /^Try [A-Z]\./);
});

test('a regular shares the daily, keeps a record, moves it, and erases it', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const page = await visit(t, server.url, {
		permissions: ['clipboard-read'],
		// Over plain HTTP there is no clipboard API. The test keeps it for reading.
		before: () => {
			window.realClipboard = navigator.clipboard;
			delete Navigator.prototype.clipboard;
		},
	});
	await play(page, 'Daily word');
	for (const letter of 'TZ') await press(page, letter);
	await guess(page, 'otter');
	await see(page, 'Keep your record?');
	await checkScreen(page, 'daily');
	await press(page, 'Copy result');
	await see(page, 'Copied.');
	const [title, ...rest] = (await page.evaluate(() => window.realClipboard.readText())).split('\n');
	assert.match(title, /^Wordhall daily [\d-]{10}, solved with 1 miss$/);
	assert.deepEqual(rest, ['🟩⬛🟩', `${server.url}/#daily`]);
	await seeBoard(await visit(t, rest[1]), '_____');
	await press(page, 'Keep my record');
	await see(page, 'Take your key with you');
	const key = await page.locator('p.code').textContent();
	await checkScreen(page, 'record');

	const other = await visit(t, `${server.url}/#record`);
	await other.getByLabel('Player key').fill('WRONG');
	await press(other, 'Use this key');
	await see(other, 'No player has that key.');
	await checkScreen(other, 'no-record');
	await other.getByLabel('Player key').fill(key.toLowerCase());
	await press(other, 'Use this key');
	await see(other, '100%');
	await see(page, 'Playing somewhere else');
	await press(other, 'Erase my record');
	await confirm(other, 'Erase');
	await see(other, 'These last for this visit');
	assert.deepEqual(await storedOnDevice(other), {});
	await press(page, 'Play here instead');
	await see(page, 'no longer on the server');
});

test('the record charts hangman alone, and says so when there is nothing to chart', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter - Floats on its back' })).url);
	async function win(game, misses) {
		await play(page, game);
		for (const letter of misses) await press(page, letter);
		await guess(page, 'otter');
		await see(page, 'You got it!');
	}
	await win('Hello Word', 'ZQX');
	await follow(page, 'Record');
	await see(page, '1 win at other games');
	assert.equal(await page.locator('.chart').count(), 0);
	for (const misses of ['Z', 'Q', 'ZQ']) await win('Hangman', misses);
	await follow(page, 'Record');
	await see(page, '3 wins, with 1.3 misses on average.');
	assert.deepEqual((await page.locator('.chart .unseen').allTextContents()).slice(0, 4),
		['0 wins with 0 misses', '2 wins with 1 miss', '1 win with 2 misses', '0 wins with 3 misses']);
	await checkScreen(page, 'chart');
});

test('the offer of a record is made once, and declining stores no key', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url);
	await press(page, 'Play hangman');
	await guess(page, 'otter');
	await press(page, 'No thanks');
	await press(page, 'Play again');
	await guess(page, 'otter');
	await see(page, 'You got it!');
	assert.equal(await page.getByText('Keep your record?').count(), 0);
	assert.deepEqual(await storedOnDevice(page), { 'wordhall.wasOfferedRecord': 'true' });
});
