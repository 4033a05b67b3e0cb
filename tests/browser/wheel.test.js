// The wheel, alone and in a room; its bonus round; and the audition.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, confirm, guess, press, reconnected, see, seeBoard, visit,
} from './support/browser.js';
import { eventually } from './support/eventually.js';
import { hostRoom, play, rowNames } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

after(closeBrowser);

const PHRASE = 'BETTER LATE THAN NEVER';

/** The phrase as a board, once `letters` have been called. */
function boardWith(letters) {
	return PHRASE.replace(/[A-Z]/g, (letter) => (letters.includes(letter) ? letter : '_'));
}

function serverWith(t, phrases = [PHRASE]) {
	const folder = mkdtempSync(join(tmpdir(), 'wordhall-'));
	t.after(() => rmSync(folder, { recursive: true }));
	const file = join(folder, 'puzzles.csv');
	writeFileSync(file, ['word,topic', ...phrases.map((phrase) => `${phrase.toLowerCase()},Phrase`)].join('\n'));
	return startServer(t, { flags: ['--puzzles', file] });
}

/** Runs in the page. It keeps each line that is sent, and each notice that comes. */
function recordSocket() {
	[window.sent, window.notices] = [[], []];
	window.WebSocket = class extends WebSocket {
		constructor(url) {
			super(url);
			this.addEventListener('message', ({ data }) => window.notices.push(...JSON.parse(data).blocks));
		}

		send(line) {
			window.sent.push(line);
			super.send(line);
		}
	};
}

async function begin(t, game, { phrases, ...options } = {}) {
	const server = await serverWith(t, phrases);
	const page = await visit(t, server.url, { before: recordSocket, ...options });
	await page.getByLabel('Level').selectOption('easy');
	await play(page, game);
	await page.locator('#answer').waitFor();
	return page;
}

const timesSent = (page, line) => page.evaluate((wanted) => window.sent.filter((one) => one === wanted).length, line);
const noticesOf = (page, code) => page.evaluate((wanted) => window.notices.filter((one) => one.code === wanted), code);
const heard = (page) => page.locator('#announcer').textContent();
const key = (page, letter) => page.getByRole('button', { name: letter, exact: true });

/** The spins are the server's luck, so this deals new games until the first spin is worth money. */
async function spinForMoney(page) {
	for (;;) {
		const before = (await noticesOf(page, 'spun')).length;
		await press(page, 'Spin');
		await eventually(async () => assert.ok((await noticesOf(page, 'spun')).length > before));
		const { value } = (await noticesOf(page, 'spun'))[before];
		if (typeof value === 'number') return value;
		await page.reload();
		await press(page, 'Give up');
		await confirm(page, 'Give up');
		await press(page, 'Play again');
	}
}

test('alone: spin, call, buy and solve, with each solved puzzle on show until the player moves on', async (t) => {
	const page = await begin(t, 'Wheel');
	await seeBoard(page, boardWith(''));
	assert.ok(await key(page, 'T').isDisabled() && await key(page, 'E').isDisabled());
	const stake = await spinForMoney(page);
	await see(page, `Call a consonant, for ${stake.toLocaleString('en')} each.`);
	assert.ok(await key(page, 'E').isDisabled() && await key(page, 'Spin').isDisabled());

	// A phrase is not its letters, even when a consonant is due.
	await page.keyboard.type('better late\n');
	await see(page, 'call a consonant first');
	assert.equal(await page.locator('#answer').inputValue(), 'better late');
	await page.reload();
	await seeBoard(page, boardWith(''));
	assert.equal(await page.locator('.wedge.chosen').textContent(), stake.toLocaleString('en'));
	await checkScreen(page, 'wheel-spun');

	await key(page, 'T').dblclick();
	await seeBoard(page, boardWith('T'));
	assert.equal(await timesSent(page, 'T'), 1);
	await page.keyboard.type('e\n');
	await seeBoard(page, boardWith('TE'));
	await see(page, (4 * stake - 250).toLocaleString('en'));

	for (const puzzle of [1, 2]) {
		await guess(page, PHRASE);
		await seeBoard(page, PHRASE);
		await see(page, `Puzzle ${puzzle} of 3`);
		assert.match(await heard(page), /You solve it and bank/);
		if (puzzle === 1) await checkScreen(page, 'wheel-solved');
		await press(page, 'Next puzzle');
		await seeBoard(page, boardWith(''));
	}
	await guess(page, PHRASE);
	await see(page, 'You win!');
	assert.equal((await rowNames(page, 'Standings'))[0], '1You');
	assert.equal(await page.locator('.toast').count(), 0);
	await checkScreen(page, 'wheel-ending');
	await press(page, 'Play again');
	await see(page, 'Puzzle 1 of 3');
});

test('the wheel gives nothing away while it turns, and stops on the result', async (t) => {
	const page = await begin(t, 'Wheel', { reducedMotion: 'no-preference' });
	await page.clock.install();
	await page.clock.pauseAt(Date.now() + 60_000);
	await page.evaluate(() => addEventListener('transitionend', ({ target }) => {
		if (target.matches('.wedges')) target.dataset.hasTurned = '';
	}));
	await key(page, 'Spin').dblclick();
	await page.locator('.turning[data-has-turned]').waitFor({ state: 'attached' });
	assert.equal(await timesSent(page, '/spin'), 1);
	assert.equal(await page.locator('.landed, .chosen, .commentary li:not(.size), .key.open').count(), 0);
	assert.doesNotMatch(await heard(page), /You spin/);

	await page.clock.runFor(2000);
	const [{ value, text }] = await noticesOf(page, 'spun');
	await see(page, text);
	const label = { bankrupt: 'Bankrupt', lose_turn: 'Lose turn' }[value] ?? value.toLocaleString('en');
	const underPointer = await page.locator('.dial').evaluate((dial) => {
		const { left, top, width, height } = dial.getBoundingClientRect();
		return document.elementFromPoint(left + width / 2, top + height * 0.35).closest('.wedge').textContent;
	});
	assert.equal(underPointer, label);
});

test('the house players’ moves are played out one by one, and can be skipped or reloaded past', async (t) => {
	const page = await begin(t, 'Wheel');
	await page.clock.install();
	await page.clock.pauseAt(Date.now() + 60_000);
	await press(page, 'Pass');
	await see(page, 'You pass.');
	assert.equal(await page.locator('.cue strong').textContent(), 'Turn over');
	await seeBoard(page, boardWith(''));
	assert.doesNotMatch(await heard(page), /spins/);
	await page.clock.runFor(1400);
	const [spun] = await noticesOf(page, 'spun');
	await see(page, spun.text);
	await see(page, `${spun.player}’s turn`);
	await page.clock.resume();

	await eventually(async () => {
		await page.getByRole('button', { name: /^(Skip|Next puzzle)$/ }).evaluateAll(([button]) => button?.click());
		assert.equal(await page.locator('.playing-out').count(), 0);
	});
	await see(page, 'Your turn');
	const shown = () => page.locator('.stage').evaluate((stage) =>
		[stage.querySelector('.facade').ariaLabel, stage.querySelector('.purses').textContent]);
	const before = await shown();
	await page.reload();
	await see(page, 'Your turn');
	assert.deepEqual(await shown(), before);

	await press(page, 'Pass');
	await key(page, 'Skip').waitFor();
	await page.reload();
	await see(page, 'Your turn');
	assert.equal(await page.locator('.playing-out, .commentary li:not(.size)').count(), 0);
});

test('a short phone shows the board, the keys and the field together', async (t) => {
	const page = await begin(t, 'Wheel', { viewport: { width: 375, height: 667 } });
	async function checkInSight() {
		for (const part of ['.stage', '.vowels', '#answer']) {
			const { y, height } = await page.locator(part).boundingBox();
			assert.ok(y >= 0 && y + height <= 667, `${part} is at ${y}.`);
		}
	}
	await eventually(checkInSight);
	await page.reload();
	await eventually(checkInSight);
	await press(page, 'Give up');
	await confirm(page, 'Give up');
	await press(page, 'Play again');
	await eventually(checkInSight);
});

test('a phrase that is lost with the link stays in the field, and one that is judged does not', async (t) => {
	const server = await serverWith(t);
	const network = await relay(t, () => server);
	const page = await visit(t, network.url, { before: recordSocket });
	await play(page, 'Wheel');
	await see(page, 'Your turn');
	const release = network.hold();
	await guess(page, 'better never');
	await eventually(async () => assert.equal(await timesSent(page, '/solve better never'), 1));
	network.cut();
	release();
	await page.locator('.toast.lost').waitFor();
	network.mend();
	await reconnected(page);
	assert.equal(await page.locator('#answer').inputValue(), 'better never');
	await press(page, 'Solve');
	await key(page, 'Skip').waitFor();
	assert.equal(await page.locator('#answer').inputValue(), '');
});

test('a game that has begun is left only after a question, and giving up shows the phrase', async (t) => {
	const page = await begin(t, 'Bonus round');
	await play(page, 'Audition');
	await play(page, 'Bonus round');
	await guess(page, 'cdma');
	await page.getByRole('timer').waitFor();
	await play(page, 'Wheel', null, { leavesGame: true });
	await guess(page, PHRASE);
	await key(page, 'Next puzzle').waitFor();
	await play(page, 'Wheel', null, { leavesGame: true });
	await see(page, 'Puzzle 1 of 3');
	await press(page, 'Give up');
	await confirm(page, 'Give up');
	await see(page, 'Not this time');
	await seeBoard(page, PHRASE);
	await press(page, 'Play again');
	await seeBoard(page, boardWith(''));
});

test('the bonus round: picks on the keys, answers against the clock, and then the solver’s picks', async (t) => {
	const page = await begin(t, 'Bonus round');
	await seeBoard(page, boardWith('RSTLNE'));
	for (const letter of 'CBH') await press(page, letter);
	await press(page, 'Start the clock');
	await see(page, 'Pick exactly three consonants and one vowel.');
	await key(page, 'A').dblclick();
	await press(page, 'M');
	assert.equal(await page.locator('#answer').inputValue(), 'B H M A');
	await checkScreen(page, 'bonus-picks');
	await press(page, 'Start the clock');
	await seeBoard(page, boardWith('RSTLNEBHMA'));
	await page.getByRole('timer').waitFor();
	await page.keyboard.type('better late than ever\n');
	await see(page, 'No. Keep trying!');
	await page.keyboard.type('better late than never\n');
	await see(page, 'You got it!');
	await see(page, 'Yours turned 4.');
	const [best] = await noticesOf(page, 'best_picks');
	assert.equal((await page.locator('.coaching .chip').allTextContents()).join(''), best.letters);
	assert.equal(await page.locator('.coaching .lit').count(), best.board.match(/[A-Z]/g).length);
	await checkScreen(page, 'bonus-ending');
});

test('a clock that runs out ends the game, once', async (t) => {
	const page = await begin(t, 'Bonus round');
	await guess(page, 'cdma');
	await page.getByRole('timer').waitFor();
	await page.evaluate(() => {
		const { now } = Date;
		Date.now = () => now() + 31_000;
	});
	await see(page, 'Not this time');
	await see(page, `The phrase was ${PHRASE}.`);
	assert.equal(await timesSent(page, '/done'), 1);
});

test('the audition: one field answers any board, stays in reach, and the answers come at the end', async (t) => {
	const phrases = ['red', 'green', 'purple', 'golden'].flatMap((colour) =>
		['balloon', 'garden gate', 'teapot', 'woolly jumper'].map((thing) => `${colour} ${thing}`));
	const page = await begin(t, 'Audition', { phrases });
	assert.equal(await page.locator('.sheet li').count(), 16);
	await guess(page, 'red herring');
	await see(page, 'No. Keep trying!');
	await guess(page, 'green teapot');
	await seeBoard(page, 'GREEN TEAPOT');
	await see(page, '1 of 16');
	await checkScreen(page, 'audition');
	await page.locator('.sheet li').last().scrollIntoViewIfNeeded();
	for (const part of [page.locator('#answer'), page.getByRole('timer')]) {
		const { y } = await part.boundingBox();
		assert.ok(y >= 0 && y < 150, `It is at ${y}.`);
	}
	await press(page, 'Stop and see the answers');
	await confirm(page, 'Stop');
	await see(page, 'You solved 1 of 16.');
	await seeBoard(page, 'GOLDEN WOOLLY JUMPER');
	await checkScreen(page, 'audition-ending');
});

test('a host who is alone is led to a house player, and sees only the wheel’s choices', async (t) => {
	const { page } = await hostRoom(t, await serverWith(t), 'Ann');
	await page.getByLabel('Game').selectOption('wheel');
	await see(page, 'The wheel needs two players.');
	assert.ok(await key(page, 'Waiting for a player').isDisabled());
	assert.doesNotMatch(await page.locator('main').textContent(), /Topic|Time|Take turns|word of your own|one round/);
	await checkScreen(page, 'wheel-lobby');
	await press(page, 'Easy');
	await press(page, 'Start a match');
	await see(page, 'Your turn');
	await see(page, 'Puzzle 1 of 3');
	await checkScreen(page, 'wheel-room');
});

test('the page and a terminal take turns at one board, while a latecomer watches', async (t) => {
	const server = await serverWith(t);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const cy = await visit(t, `${server.url}/j/${code}`);
	await cy.getByLabel('Your name').fill('Cy');
	const bob = await terminal(t, server);
	await bob.type(`join ${code} Bob`, /room> /);
	await ann.getByLabel('Game').selectOption('wheel');
	await ann.getByLabel('Match').selectOption('3');
	await press(ann, 'Start a match');
	await see(ann, 'Your turn');
	assert.match(await ann.getByRole('timer').textContent(), /^0:[012]\d/);
	await press(ann, 'Pass');
	await bob.read(/Ann passes\./);
	await press(cy, 'Join');
	await see(cy, 'You are watching');
	await seeBoard(cy, boardWith(''));
	await see(ann, 'Bob’s turn');
	await guess(ann, PHRASE);
	await see(ann, 'Wait for your turn.');
	await bob.type('solve better never', /No, that is not it/);
	await see(cy, 'Bob tries to solve it');
	await see(ann, 'Your turn');
	await press(ann, 'Solve');
	await bob.read(/Ann solves it and banks 1,000/);
	await see(cy, 'The phrase was');
	await see(ann, '+1,000');

	await see(ann, 'Puzzle 2 of 3');
	await press(ann, 'End the match');
	await confirm(ann, 'End the match');
	await see(ann, 'You win the match!');
	// The match was for money, whatever is chosen for the next.
	await ann.getByLabel('Game').selectOption('hangman');
	await ann.getByLabel('Topic').waitFor();
	assert.match(await ann.locator('.podium').textContent(), /1,000 banked/);
	await checkScreen(ann, 'wheel-podium');
});
