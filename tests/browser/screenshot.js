// Makes docs/page.png: a race in progress, on the debug build. Run `npm run screenshot` in this folder.

import { fileURLToPath } from 'node:url';

import { closeBrowser, press, see, seeBoard } from './support/browser.js';
import { hostRoom } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

const PICTURE = fileURLToPath(new URL('../../docs/page.png', import.meta.url));
const RIVALS = { Bob: ['e', 's', 'n', 'i'], Cleo: ['a', 'o', 'l', 'lantern'], Dev: ['u', 'a'] };

const cleanUps = [closeBrowser];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
	const server = await startServer(run, { words: 'lantern - A light with a handle' });
	const { page, code } = await hostRoom(run, server, 'Ann');
	const rivals = [];
	for (const [name, guesses] of Object.entries(RIVALS)) {
		const rival = await terminal(run, server);
		await rival.type(`join ${code} ${name}`, /room> /);
		rivals.push([rival, guesses]);
	}
	await page.setViewportSize({ width: 1040, height: 690 });
	await press(page, 'Play one round');
	for (const [rival, guesses] of rivals) {
		await rival.read(/hangman> /);
		for (const guess of guesses) await rival.type(guess, /\w> /);
	}
	await page.keyboard.type('eiosan');
	await seeBoard(page, '_AN_E_N');
	await see(page, 'Playing · 3 misses');
	await page.mouse.move(0, 0);
	await page.screenshot({ path: PICTURE });
} finally {
	for (const cleanUp of cleanUps) await cleanUp();
}
