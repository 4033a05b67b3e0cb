// The ways into a room that the page passes on, and the standings that both kinds of player see.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, guess, press, see, visit } from './support/browser.js';
import { enterName, hostRoom } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

after(closeBrowser);

test("the invitation's link and lines lead in, and Hello Word's standings show letters tried", async (t) => {
	const server = await startServer(t, { words: 'otter - Floats on its back' });
	const { page, code } = await hostRoom(t, server, 'Ann');
	await page.getByText('From a terminal').click();
	await see(page, `nc 127.0.0.1 ${server.port}`);
	await see(page, `join ${code} NAME`);
	await checkScreen(page, 'terminal');
	const link = await page.locator('.invitation .link').textContent();
	const bob = await terminal(t, server);
	await bob.type(`join ${link} Bob`, /room> /);
	const cy = await visit(t, `${link}/`);
	await enterName(cy, 'Cy');
	const dee = await visit(t, `${server.url}/#join`);
	await dee.getByLabel('Code').fill(link);
	await enterName(dee, 'Dee');
	await see(page, '4 players');

	await page.getByLabel('Game').selectOption('hello');
	await press(page, 'Play one round');
	await bob.read(/Floats on its back/);
	for (const letter of 'ot') await bob.type(letter, /> /);
	await bob.type('guess otter', /You won/);
	for (const player of [page, cy, dee]) await guess(player, 'otter');
	const standings = page.getByRole('group', { name: 'Standings' });
	await standings.getByRole('columnheader', { name: 'Letters tried' }).waitFor();
	const tried = await standings.locator('td:nth-child(3)').allTextContents();
	assert.deepEqual(tried, ['0 letters', '0 letters', '0 letters', '2 letters']);
});
