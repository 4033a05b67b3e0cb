// What a player needs is in sight, and stays where it is, on small screens and with large text.
// That no screen is cut off is checked wherever a test calls `checkScreen`.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { DESKTOP, PHONE, closeBrowser, guess, press, see, visit } from './support/browser.js';
import { CRAMPED, NARROW, SIDEWAYS, checkFit, onEach } from './support/fit.js';
import { hostRoom, openClass, play } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

after(closeBrowser);

const HINT = 'What you do to a program before the whole world can use it';
const LONG_WORD = `internationalisation - ${HINT}`;
const LONG_NAME = 'Wolfeschlegelstein';

function boxes(page, selector) {
	return page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
}

async function assertInSight(page, selector, message) {
	const [found, { width, height }] = [await boxes(page, selector), page.viewportSize()];
	const outside = found.filter((box) => box.top < 0 || box.left < 0 || box.bottom > height || box.right > width);
	assert.ok(found.length > 0, `there is no ${selector}`);
	assert.deepEqual(outside, [], `${selector}, ${message}`);
}

/** The keys' places on the page, however far it is scrolled. */
function keyPlaces(page) {
	return page.locator('.key:not(.special)').evaluateAll((keys) => keys.map((key) => [key.offsetLeft, key.offsetTop]));
}

test('the word and the keys are in sight together, and the keys never move', async (t) => {
	const page = await visit(t, (await startServer(t, { words: LONG_WORD })).url);
	const games = {
		'Hangman': async () => {
			await press(page, 'Hint');
			await see(page, HINT);
			await guess(page, 'otter');
			await see(page, 'That cannot be it');
			await guess(page, 'internationalization');
			await see(page, '7 guesses left');
		},
		'Hello Word': async () => {
			for (const letter of 'ABCDE') await press(page, letter);
			await see(page, 'No questions left');
		},
		'Spell': async () => {
			await guess(page, 'inner');
			await see(page, 'Not quite');
		},
	};
	for (const [game, makeMoves] of Object.entries(games)) {
		await play(page, game, null, { leavesGame: game !== 'Hangman' });
		const [screens, before] = [[NARROW, SIDEWAYS, PHONE, DESKTOP], new Map()];
		await onEach(page, screens, async (screen) => before.set(screen, await keyPlaces(page)));
		await makeMoves();
		await onEach(page, screens, async (screen) => {
			await page.evaluate(() => scrollTo(0, 0));
			await assertInSight(page, '.stage, .key', `${game}, ${screen.width} wide`);
			assert.deepEqual(await keyPlaces(page), before.get(screen), `${game}, ${screen.width} wide`);
		});
	}
});

test('a line-up is in sight with its keys', async (t) => {
	const words = 'badger beaver camel donkey ferret giraffe hamster jaguar lemur mole otter panda rat sloth tiger zebra';
	const page = await visit(t, (await startServer(t, { words: words.replaceAll(' ', '\n') })).url, { hasTouch: true });
	await play(page, 'Line-up');
	await onEach(page, [NARROW, SIDEWAYS], ({ name }) => assertInSight(page, '.stage, .key', name));
});

test('English has QWERTY keys, and accents only once a word turns out to have one', async (t) => {
	const { page } = await hostRoom(t, await startServer(t), 'Ann');
	const friend = await visit(t, await page.locator('.invitation .link').textContent());
	await friend.getByLabel('Your name').fill('Bob');
	await press(friend, 'Join');
	await page.getByLabel('Game').selectOption('spell');
	await page.getByText('Set a word of your own').click();
	await page.getByLabel('Word', { exact: true }).fill('café');
	await page.getByLabel('Hint (optional)').fill('Serves coffee');
	await press(page, 'Deal this word');
	await see(friend, 'Serves coffee');
	assert.deepEqual(await friend.locator('.keys').allTextContents(), ['QWERTYUIOP', 'ASDFGHJKL’', '␣ZXCVBNM-⌫']);
	await onEach(friend, [SIDEWAYS], () => assertInSight(friend, '.stage, .key, .clock', 'in a race'));
	await guess(friend, 'cafe');
	for (const key of ['C', 'A', 'F', 'E', 'Acute accent', 'Guess']) await press(friend, key);
	await see(friend, 'the word was');
});

test('a long word stays on one line, and no message covers it or its hint', async (t) => {
	const server = await startServer(t, { words: LONG_WORD });
	const network = await relay(t, () => server);
	const page = await visit(t, network.url);
	await play(page, 'Spell');
	await checkFit(page, 'long-word');
	network.cut();
	await see(page, 'Reconnecting');
	await onEach(page, CRAMPED, async ({ name }) => {
		assert.equal(new Set((await boxes(page, '.stage .tile')).map((tile) => tile.top)).size, 1, name);
		for (const scroll of [0, 60, 140]) {
			await page.evaluate((top) => new Promise((done) => {
				scrollTo(0, top);
				requestAnimationFrame(done);
			}), scroll);
			const [[message], needed] = [await boxes(page, '.toast'), await boxes(page, '.clue, .stage .tiles')];
			const covered = needed.filter((box) => box.top < message.bottom - 1 && box.bottom > message.top + 1);
			assert.deepEqual(covered, [], `${name}, scrolled by ${scroll}`);
			await assertInSight(page, '.toast', `${name}, scrolled by ${scroll}`);
		}
	});
});

test('standings open in sight, with room for the points beside a long name', async (t) => {
	const server = await startServer(t, { words: LONG_WORD });
	const host = await hostRoom(t, server, LONG_NAME);
	await host.page.setViewportSize(NARROW);
	await press(host.page, 'Play one round');
	await see(host.page, 'Pick a letter');
	await checkFit(host.page, 'race-long-name');
	await press(host.page, 'End the round');

	const teacher = await openClass(t, server);
	await teacher.page.setViewportSize(NARROW);
	const pupil = await terminal(t, server);
	await pupil.type(`join ${teacher.code} ${LONG_NAME}`, /room> /);
	await press(teacher.page, 'Deal a word');
	await pupil.read(/hangman> /);
	await pupil.type('internationalisation', /Standings/);

	for (const [role, { page }] of Object.entries({ host, teacher })) {
		await see(page, 'the word was');
		await assertInSight(page, '.result h2, .result tr > :last-child', role);
		await checkFit(page, `standings-${role}`);
	}
});
