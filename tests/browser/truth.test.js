// The page says what is so: when it is waiting, when something has failed, and what a game wants.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, follow, guess, press, see, seeBoard, visit } from './support/browser.js';
import { openClass, play } from './support/jobs.js';
import { WORDS, relay, startServer } from './support/server.js';

after(closeBrowser);

function buttons(page, name) {
	return page.getByRole('button', { name }).count();
}

test('a stalled link is shown within a second, and keys pressed meanwhile are never charged', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const network = await relay(t, () => server);
	const page = await visit(t, network.url);
	// A timer that was set before the clock was replaced could not be cleared after it.
	await page.clock.install();
	await page.reload();
	await press(page, 'Play hangman');
	await seeBoard(page, '_____');
	await page.clock.pauseAt(Date.now() + 60_000);
	const release = network.hold();
	await page.keyboard.type('t');
	await page.clock.runFor(1000);
	assert.equal(await page.locator('.toast').textContent(), 'Waiting for the server…');
	await page.keyboard.type('zqx');
	await page.clock.resume();
	release();
	await seeBoard(page, '_TT__');
	await press(page, 'O');
	await seeBoard(page, 'OTT__');
	await see(page, '8 guesses left');
	assert.equal(await page.locator('.toast').count(), 0);
});

test('a teacher is told of a failure, and is not shown an empty class', async (t) => {
	const { page } = await openClass(t, await startServer(t));
	assert.ok(await page.getByRole('button', { name: 'Waiting for a pupil' }).isDisabled());
	let isAway = true;
	const text = 'The server cannot reach its records just now.';
	const refusal = { blocks: [{ type: 'notice', code: 'unavailable', text, refused: true }], prompt: 'class' };
	await page.routeWebSocket(/\/ws/, (near) => {
		const far = near.connectToServer();
		near.onMessage((line) => {
			if (isAway && /^\/(report|progress)/.test(line)) near.send(JSON.stringify(refusal));
			else far.send(line);
		});
	});
	await page.route(/\/class\/words/, (route) => (isAway ? route.abort() : route.continue()));
	await page.reload();
	const empty = {
		Report: 'No results yet', Progress: 'No pupils yet', Pupils: '0 pupils', Words: 'server’s words until',
	};
	for (const [tab, emptiness] of Object.entries(empty)) {
		isAway = true;
		await follow(page, tab);
		await see(page, 'could not be fetched');
		assert.equal(await page.getByText(emptiness).count(), 0);
		if (tab === 'Report') await checkScreen(page, 'report-failed');
		isAway = false;
		await press(page, 'Try again');
		await see(page, emptiness);
	}
});

test('a teacher whose screens cannot be fetched is told so, and gets them by trying again', async (t) => {
	const { page } = await openClass(t, await startServer(t));
	await page.route(/teacher\/report\.js/, (route) => route.abort(), { times: 1 });
	await page.reload();
	await see(page, 'This part of the page could not be fetched.');
	await press(page, 'Try again');
	await see(page, 'Next round');
});

test('no button is offered that the server would refuse', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'μήλο' })).url);
	await play(page, 'Hangman');
	assert.deepEqual([await buttons(page, 'Hint'), await buttons(page, 'Best letter')], [1, 0]);
	await play(page, 'Evil hangman');
	assert.deepEqual([await buttons(page, 'Hint'), await buttons(page, 'Best letter')], [0, 1]);
	await press(page, 'Give up');
	await press(page.getByRole('dialog'), 'Give up');
	await see(page, 'Not this time');
	assert.equal(await buttons(page, 'Review'), 0);
});

test('the level and topic are shown on the game, and outlast a reload', async (t) => {
	const page = await visit(t, (await startServer(t, { words: WORDS })).url);
	await page.getByLabel('Level').selectOption('easy');
	await play(page, 'Hangman', 'river');
	await page.reload();
	await see(page, 'Easy · River');
	await follow(page, 'Play');
	assert.equal(await page.getByLabel('Level').inputValue(), 'easy');
	assert.equal(await page.getByLabel('Topic').inputValue(), 'river');
});

test('Hello Word counts questions, asks for the word after the fifth, and explains a synonym', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'word,hint,also\nsofa,A long seat,couch' })).url);
	await play(page, 'Hello Word');
	await see(page, '5 questions left');
	for (const letter of 'ABCDE') await press(page, letter);
	await see(page, 'No questions left. What is the word?');
	await checkScreen(page, 'hello-last');
	await guess(page, 'couch');
	await see(page, 'You got it!');
	await page.reload();
	await see(page, 'it fits the hint too, so it wins');
});
