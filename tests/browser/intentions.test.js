// The page does what was meant, once, for someone who types ahead, taps twice, or has a slow link.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { DESKTOP, closeBrowser, press, see, seeBoard, visit } from './support/browser.js';
import { play } from './support/jobs.js';
import { WORDS, startServer } from './support/server.js';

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
