// Matches, turns to set the word, and public tables.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, confirm, guess, press, see, seeBoard, visit } from './support/browser.js';
import { hostRoom, joinByLink, openClass, rowNames } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

after(closeBrowser);

test('the main button starts a match, which runs itself to a podium and a rematch', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page, code } = await hostRoom(t, server, 'Ann');
	const bob = await terminal(t, server);
	await bob.type(`join ${code} Bob`, /room> /);
	await page.getByLabel('Match').selectOption('3');
	await press(page, 'Start a match');
	for (const round of [1, 2, 3]) {
		await page.getByRole('heading', { name: `Round ${round} of 3` }).waitFor();
		await bob.read(new RegExp(`Round ${round} of 3 is on[^]*hangman> `));
		await guess(page, 'otter');
		await bob.type('t', /hangman> /);
		await seeBoard(page, '_TT__');
		if (round === 1) {
			await checkScreen(page, 'match-solved');
			await press(page, 'Wow!');
			await bob.read(/Ann says: Wow!/);
		}
		await bob.type('otter', /Standings in the match/);
		if (round < 3) await see(page, 'Next round in');
	}
	await page.reload();
	await see(page, 'You win the match!');
	assert.deepEqual(await rowNames(page, 'Match standings'), ['1Ann', '2Bob']);
	await checkScreen(page, 'podium');

	await press(page, 'Rematch');
	await bob.read(/A match of 3 rounds/);
	await press(page, 'End the match');
	await confirm(page, 'End the match');
	await see(page, 'The match is over');
});

test('friends take turns to set the word, and the setter watches the boards', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	await ann.getByLabel('Match').selectOption('turns');
	await press(ann, 'Start a match');
	await see(bob, 'is choosing a word');
	await ann.getByLabel('Word', { exact: true }).fill('heron');
	await checkScreen(ann, 'match-setting');
	await press(ann, 'Deal this word');
	await press(bob, 'E');
	await press(bob, 'Z');
	await seeBoard(ann, '_E___');
	await see(ann, 'Missed: Z');
	await checkScreen(ann, 'match-watching');
	await guess(bob, 'heron');
	await see(bob, 'Your turn to set the word');
	await bob.getByRole('row', { name: /Ann\s*Setter/ }).waitFor();
	await checkScreen(bob, 'match-setting-with-standings');
});

test('one tap races house players at a public table, and a reload keeps the seat', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const page = await visit(t, server.url);
	await press(page, 'Race now');
	await see(page, 'Pip (bot)');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await page.reload();
	await seeBoard(page, '_TT__');
	assert.equal(await page.locator('.invitation').count(), 0);
	await press(page, 'O');
	await checkScreen(page, 'public-table');
});

test('a server with no public tables offers none', async (t) => {
	const server = await startServer(t, { flags: ['--no-public'] });
	const page = await visit(t, server.url);
	await see(page, 'Join with a code');
	assert.equal(await page.getByRole('button', { name: 'Race now' }).count(), 0);
});

test('a class plays a match, and the projector shows its winner but not who is last', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page, code } = await openClass(t, server);
	const [ann, bob] = [await terminal(t, server), await terminal(t, server)];
	await ann.type(`join ${code} Ann`, /room> /);
	await bob.type(`join ${code} Bob`, /room> /);
	await press(page, 'Start a match');
	await press(page, 'Project here');
	await see(page, 'Round 1 of 5');
	for (const pupil of [ann, bob]) {
		await pupil.read(/hangman> /);
		await pupil.type('otter', /room> /);
	}
	await press(page, 'End the match');
	await confirm(page, 'End the match');
	await see(page, 'Ann wins the match!');
	assert.doesNotMatch(await page.locator('#app').textContent(), /Bob/);
	await checkScreen(page, 'class-podium');
	await press(page, 'Close the projector');
	await page.getByText(/^Round [12] of 5: the word and the standings/).waitFor();
});

test('the Hint button names its price in a match, and only there', async (t) => {
	const server = await startServer(t, { words: 'otter - Floats on its back' });
	const { page } = await hostRoom(t, server, 'Ann');
	await press(page, 'Start a match');
	await see(page, 'Hint (ranks as a miss)');
	await checkScreen(page, 'match-hint');
	await press(page, 'Hint (ranks as a miss)');
	await see(page, 'Floats on its back');
	await press(page, 'End the match');
	await confirm(page, 'End the match');
	await press(page, 'Play one round');
	await press(page, 'Hint');
	await see(page, 'Floats on its back');
});
