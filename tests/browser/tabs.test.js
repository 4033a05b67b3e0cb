// One browser is one player, however many tabs it opens and closes.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, downloaded, follow, guess, newTab, press, see, seeBoard, storedOnDevice, visit,
} from './support/browser.js';
import { enterName, hostRoom, joinByLink, openClass, rowNames } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

after(closeBrowser);

test('the newest tab has the game, and keeping a record there keeps every tab’s results', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const first = await visit(t, server.url);
	await press(first, 'Play hangman');
	await guess(first, 'otter');
	await press(first, 'Play again');
	await press(first, 'T');
	await seeBoard(first, '_TT__');
	let reconnections = 0;
	first.on('websocket', () => (reconnections += 1));

	const second = await newTab(first, server.url);
	await see(first, 'Your game has moved to another tab or device.');
	await first.evaluate(() => {
		document.dispatchEvent(new Event('visibilitychange'));
		dispatchEvent(new Event('online'));
	});
	await checkScreen(first, 'replaced');
	await press(second, 'Continue your game');
	await seeBoard(second, '_TT__');
	await guess(second, 'otter');
	await follow(second, 'Record');
	await press(second, 'Keep my record');
	const keyFile = await downloaded(second, 'Download the key');
	assert.equal(reconnections, 0);

	await press(first, 'Play here instead');
	await see(second, 'Playing somewhere else');
	await second.close();
	// This is what Safari does after a week.
	await first.evaluate(() => localStorage.clear());
	await first.goto(`${server.url}/?later#record`);
	const file = { name: 'key.txt', mimeType: 'text/plain', buffer: Buffer.from(keyFile) };
	await first.getByLabel('Use the key file').setInputFiles(file);
	await see(first, 'Take your key with you');
	assert.deepEqual(await first.locator('.figures dd').allTextContents(), ['2', '100%', '2', '2', '0']);
});

test('a tab that was cut off does not take the player back from a newer one', async (t) => {
	const server = await startServer(t);
	const network = await relay(t, () => server);
	const first = await visit(t, network.url, {
		// A tab that is frozen hears nothing of the others.
		before: () => addEventListener('storage', (event) => event.stopImmediatePropagation()),
	});
	await see(first, 'Play hangman');
	await first.route('**/icon.svg', (route) => route.abort());
	network.cut();
	await see(first, 'Reconnecting…');
	network.mend();
	const second = await newTab(first, network.url);
	await see(second, 'Play hangman');
	await first.unroute('**/icon.svg');
	await see(first, 'Playing somewhere else');
	await press(second, 'Play hangman');
	await see(second, '8 guesses left');
});

test('a pupil who scans the code again is herself, and the next pupil on the tablet is not', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page: teacher, code } = await openClass(t, server);
	const forgotten = await joinByLink(t, server, code, 'Ada');
	await press(teacher, 'Deal a word');
	await press(forgotten, 'T');
	await seeBoard(forgotten, '_TT__');
	const ada = await newTab(forgotten, `${server.url}/j/${code}`);
	await seeBoard(ada, '_TT__');
	await see(forgotten, 'Playing somewhere else');
	await guess(ada, 'otter');
	await see(teacher, 'Round 1: the word was');
	assert.deepEqual(await rowNames(teacher, 'Standings'), ['1Ada']);

	await press(ada, /^Not Ada/);
	await enterName(ada, 'Ben');
	await see(ada, 'Hello, Ben');
	await press(forgotten, 'Play here instead');
	await see(forgotten, 'Hello, Ben');

	// Once the server has let the visit go, a new tab asks who is there.
	await forgotten.evaluate(() => localStorage.setItem('wordhall.heldKey', '"LAPSED"'));
	const nextDay = await newTab(forgotten, `${server.url}/j/${code}`);
	await see(nextDay, 'Join the game');
	assert.deepEqual(await storedOnDevice(nextDay), {});
});

test('a host who closes her tab is the host again, from the home page and by the link', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page, code } = await hostRoom(t, server, 'Ann');
	const bob = await terminal(t, server);
	await bob.type(`join ${code} Bob`, /room> /);
	await page.close();
	const home = await newTab(page, server.url);
	await press(home, 'Back to your room');
	await see(home, 'Play one round');

	// By now her visit has lapsed too, so only her host key leads back.
	await home.evaluate(() => localStorage.setItem('wordhall.heldKey', '"LAPSED"'));
	await home.close();
	const byLink = await newTab(page, `${server.url}/j/${code}`);
	await press(byLink, 'Play one round');
	await bob.read(/2 players/);
});

test('a teacher tries the pupils’ link beside her class, and comes back to a remembered class', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page: teacher, code, key } = await openClass(t, server);
	const pupil = await newTab(teacher, `${server.url}/j/${code}`);
	await enterName(pupil, 'Trial');
	await see(teacher, '1 pupil here');
	await press(teacher, 'Deal a word');
	await press(pupil, 'T');
	await teacher.reload();
	await see(teacher, 'End the round');
	await guess(pupil, 'otter');
	await see(teacher, 'Round 1: the word was');
	assert.ok(!JSON.stringify(await storedOnDevice(pupil)).includes(key));
	await press(pupil, 'Leave');
	await press(pupil.getByRole('dialog'), 'Leave');
	await see(pupil, 'Play hangman');

	await follow(teacher, 'Record');
	await see(teacher, 'This tab is for your class.');
	await teacher.goBack();
	await follow(teacher, 'Settings');
	await teacher.getByLabel('Remember it on this device').check();
	await teacher.close();
	const home = await newTab(pupil, server.url);
	await see(home, 'Back to your class');
	await checkScreen(home, 'home-with-class');
	await press(home, 'Back to your class');
	await see(home, 'Next round');
	await home.close();
	const byLink = await newTab(pupil, `${server.url}/j/${code}`);
	await see(byLink, 'Open it as Mrs Patel');
	await checkScreen(byLink, 'own-link');
	await press(byLink, 'Open it as Mrs Patel');
	await see(byLink, 'Next round');

	await byLink.reload();
	await follow(byLink, 'Settings');
	await press(byLink, 'Close it on this device');
	await press(byLink.getByRole('dialog'), 'Leave');
	await press(byLink, 'Play hangman');
	await press(byLink, 'T');
	await seeBoard(byLink, '_TT__');
	await byLink.reload();
	await seeBoard(byLink, '_TT__');
});
