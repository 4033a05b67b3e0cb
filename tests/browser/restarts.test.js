// The server stops, cleanly or not, and another starts on its database.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { closeBrowser, confirm, follow, guess, press, reconnected, see, seeBoard, visit } from './support/browser.js';
import { hostRoom, joinByLink, openClass, rowNames } from './support/jobs.js';
import { relay, startServer } from './support/server.js';

after(closeBrowser);

/** A server at an address that outlasts it. Each one after the first deals another word. */
async function restartable(t) {
	let server = await startServer(t, { words: 'otter' });
	const { url } = await relay(t, () => server);
	async function restart(signal, pages) {
		await server.stop(signal);
		const cause = signal === 'SIGTERM' ? /The server is shutting down/ : /The connection is lost/;
		for (const page of pages) await see(page, new RegExp(`${cause.source}\\. Reconnecting…`));
		server = await startServer(t, { words: 'heron', database: server.database });
		for (const page of pages) await reconnected(page);
	}
	return { url, restart };
}

async function begin(page) {
	for (const letter of 'ZT') await press(page, letter);
	await seeBoard(page, '_TT__');
}

async function finish(page) {
	await seeBoard(page, '_TT__');
	await see(page, '7 guesses left');
	await guess(page, 'otter');
}

test('after a clean stop, a solo game and a race among friends go on from the same boards', async (t) => {
	const server = await restartable(t);
	const solo = await visit(t, server.url);
	await press(solo, 'Play hangman');
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	await press(ann, 'Play one round');
	for (const page of [solo, ann, bob]) await begin(page);

	await server.restart('SIGTERM', [solo, ann, bob]);
	for (const page of [solo, bob, ann]) await finish(page);
	await see(solo, 'The word was OTTER, with 1 miss.');
	await press(ann, 'Rematch');
	await press(bob, 'H');
	await seeBoard(bob, 'H____');
});

test('after a clean stop in mid-lesson, the round goes on, and a ban still holds', async (t) => {
	const server = await restartable(t);
	const { page: teacher, code } = await openClass(t, server);
	const [ada, eve] = [await joinByLink(t, server, code, 'Ada'), await joinByLink(t, server, code, 'Eve')];
	await press(teacher, 'Send out Eve');
	await confirm(teacher, 'Send out');
	await press(teacher, 'Deal a word');
	await begin(ada);

	await server.restart('SIGTERM', [teacher, ada, eve]);
	await see(teacher, 'Playing · 1 miss');
	await see(teacher, 'Kept out');
	await see(eve, 'You are out of the class');
	await finish(ada);
	await see(teacher, 'Round 1: the word was');
	assert.deepEqual(await rowNames(teacher, 'Standings'), ['1Ada']);
});

test('after kill -9, a class comes back by itself, and the games that were cut short count for nothing', async (t) => {
	const server = await restartable(t);
	const solo = await visit(t, `${server.url}/#record`);
	await press(solo, 'Keep my record');
	await see(solo, 'Take your key with you');
	await follow(solo, 'Play');
	await press(solo, 'Play hangman');
	await guess(solo, 'otter');
	await press(solo, 'Play again');
	const { page: teacher, code } = await openClass(t, server);
	const ada = await joinByLink(t, server, code, 'Ada');
	await press(teacher, 'Deal a word');
	for (const page of [solo, ada]) await begin(page);

	await server.restart('SIGKILL', [solo, teacher, ada]);
	await follow(solo, 'Record');
	await see(solo, 'Take your key with you');
	assert.deepEqual(await solo.locator('.figures dd').allTextContents(), ['1', '100%', '1', '1', '0']);
	await see(ada, 'Hello, Ada');
	await press(teacher, 'Deal a word');
	await guess(ada, 'heron');
	await see(teacher, 'Round 1: the word was');
	await follow(teacher, 'Report');
	await see(teacher, 'heron');
	assert.deepEqual(await rowNames(teacher, 'Words'), ['heron']);
});

test('after kill -9, friends hear that their room has closed, and are not told to check a code', async (t) => {
	const server = await restartable(t);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, server, code, 'Bob');
	await server.restart('SIGKILL', [ann, bob]);
	for (const page of [ann, bob]) await see(page, `Room ${code} has closed.`);
});
