// The finder's forms, filled in as people fill them in.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, press, see, visit } from './support/browser.js';
import { startServer } from './support/server.js';

after(closeBrowser);

async function openFinder(t) {
	return visit(t, `${(await startServer(t)).url}/#find`);
}

async function find(page, puzzle, text) {
	await press(page, puzzle);
	await page.getByRole('textbox').first().fill(text);
	await press(page, 'Find');
}

function seeAnswer(page, answer) {
	return page.locator('.words, .phrases').getByText(answer, { exact: true }).first().waitFor();
}

test('every form answers its example', async (t) => {
	const page = await openFinder(t);
	const answers = {
		'Crossword': /^.a..i..$/, 'Hangman': 'happy', 'Anagram': 'silent', 'Scrabble rack': 'certain',
		'Spelling Bee': 'then', 'Wordle': 'trial', 'Any query': /^(?=.*a)(?=.*t)[^e]{5}$/,
		'Wheel of Fortune': /^the .est /,
	};
	for (const [puzzle, answer] of Object.entries(answers)) {
		await press(page, puzzle);
		await press(page, 'Try the example');
		await seeAnswer(page, answer);
	}
	await checkScreen(page, 'finder');
	await press(page, 'Best letter');
	await see(page, 'The best letter is');
	await find(page, 'Any query', '[a');
	await page.locator('.toast.bad').waitFor();
});

test("a blank follows its puzzle's rule however it is written, and spaces divide words", async (t) => {
	const page = await openFinder(t);
	for (const [puzzle, text, answer] of [
		['Crossword', 'c_o__w__d', 'crossword'],
		['Crossword', 'l _ t t e _', 'letter'],
		['Crossword', 'ic_ cre_m', 'ice cream'],
		['Anagram', 'dirty room', 'dormitory'],
		['Hangman', '_ot _o_', /^.ot .o.$/],
		['Wheel of Fortune', '_OT _O_', /^.ot .o.$/],
		['Wheel of Fortune', 'TH?NK Y?U', 'thank you'],
		['Wheel of Fortune', 'H_W AR_ Y_U?', 'how are you?'],
		['Wheel of Fortune', '___ ___', /^[a-z]{3} [a-z]{3}$/],
	]) {
		await find(page, puzzle, text);
		await seeAnswer(page, answer);
	}
	await find(page, 'Wheel of Fortune', 'XQ_Z _ZQX');
	await see(page, 'Nothing fits this board');
	assert.equal(await page.locator('.phrases').count(), 0);
	await find(page, 'Wheel of Fortune', 'TH_ _ZQX');
	await see(page, 'Only some of the words fit');
});

test('Wordle needs no green, and a yellow E beside a grey one means one E', async (t) => {
	const page = await openFinder(t);
	await press(page, 'Wordle');
	await page.getByLabel('Your guesses').fill('Speed');
	await press(page, '3: E, grey');
	await press(page, 'Find');
	await seeAnswer(page, 'large');
	for (const word of await page.locator('.words li').allTextContents()) {
		assert.match(word, /^(?=[^e]*e[^e]*$)[^spd]{2}[^spde]{2}[^spd]$/);
	}
	await checkScreen(page, 'wordle');
});

test('results come into sight on a phone, a full page at a time', async (t) => {
	const page = await openFinder(t);
	await find(page, 'Crossword', '?a??i??');
	await page.locator('.words li').nth(19).waitFor();
	await page.waitForFunction(() => document.querySelector('.words').getBoundingClientRect().bottom < innerHeight);
	const shown = await page.locator('.words li').count();
	await see(page, `the first ${shown}.`);
	await press(page, 'Show more');
	await page.locator('.words li').nth(shown + 19).waitFor();
});

test('a double click on a button selects no text, though one on an answer does', async (t) => {
	const page = await openFinder(t);
	const selected = () => page.evaluate(() => String(getSelection()).trim());
	await press(page, 'Anagram');
	await page.getByRole('button', { name: 'Try the example' }).dblclick();
	await seeAnswer(page, 'silent');
	assert.equal(await selected(), '');
	await page.locator('[data-settling]').first().waitFor({ state: 'detached' });
	await page.getByText('silent', { exact: true }).dblclick();
	assert.equal(await selected(), 'silent');
});
