// The projector in a window of its own.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, follow, press, see } from './support/browser.js';
import { joinByLink, openClass } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

after(closeBrowser);

async function openProjector(page) {
	const [wall] = await Promise.all([page.waitForEvent('popup'), press(page, 'Projector')]);
	await see(wall, 'Join with the code');
	return wall;
}

test('it shows the shuffled clue while she works in her own window, and leaves no word up when closed', async (t) => {
	const server = await startServer(t, { words: 'rhythm', flags: ['--public-url', 'http://192.168.1.20:4080'] });
	const { page, code, key } = await openClass(t, server, 'Year 4');
	await page.getByLabel('Game').selectOption('spell');
	const wall = await openProjector(page);
	const received = [];
	wall.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload)));
	await wall.reload();
	await see(wall, `192.168.1.20:4080/j/${code}`);
	const [ada, slow] = [await joinByLink(t, server, code, 'Ada'), await terminal(t, server)];
	await slow.type(`join ${code} Barnaby`, /room> /);
	await see(wall, '2 pupils are here');

	await press(page, 'Deal a word');
	await follow(page, 'Progress');
	await see(wall, 'Year 4 · Round 1: Spell');
	const clueOn = (screen) => screen.locator('.clue', { hasText: 'shuffled' }).locator('bdi').textContent();
	assert.equal(await clueOn(wall), await clueOn(ada));
	await ada.locator('#answer').fill('rhythm');
	await ada.keyboard.press('Enter');
	await see(wall, '1 of 2 solved it, 1 still playing');
	await checkScreen(wall, 'wall');
	await follow(page, 'Lesson');
	await press(page, 'End the round');
	await see(wall, 'Round 1 is over');
	assert.match(received.join(), /Ada/);
	assert.doesNotMatch(received.join() + wall.url(), new RegExp(`rhythm|Barnaby|${key}`, 'i'));

	await Promise.all([wall.waitForEvent('close'), press(wall, 'Close the projector').catch(() => {})]);
	await see(page, 'Round 1: the word and the standings');
	assert.equal(await page.locator('.result').getByRole('img').count(), 0);
});

test('in a test it shows only which word it is and how many have answered', async (t) => {
	const server = await startServer(t, { words: 'word,hint\nheron,Wades\notter,Floats' });
	const { page, code, key } = await openClass(t, server, 'Year 4');
	const wall = await openProjector(page);
	await wall.evaluate(() => {
		window.everShown = '';
		const observer = new MutationObserver(() => (window.everShown += document.body.textContent));
		observer.observe(document.body, { subtree: true, childList: true, characterData: true });
	});
	const [teacher, ada, ben] = [await terminal(t, server), await terminal(t, server), await terminal(t, server)];
	await ada.type(`join ${code} Ada`, /room> /);
	await ben.type(`join ${code} Barnaby`, /room> /);
	await teacher.type(`join ${key}`, /room> /);
	const [, word] = await teacher.type('test', /Word 1 of 2: (\w+)/);
	await ada.read(/test> /);
	await ada.type(word, /is in/);
	await see(wall, 'Word 1 of 2');
	await see(wall, '1 of 2 has answered');
	await checkScreen(wall, 'wall-test');
	await teacher.type('next', /Word 2 of 2/);
	await see(wall, 'Word 2 of 2');
	await teacher.type('next', /Marks/);
	await see(wall, 'The test is over');
	assert.doesNotMatch(await wall.evaluate(() => window.everShown), /heron|otter|wades|floats|Barnaby|solved/i);
});

test('it comes back after a cut and a restart, outlasts her window, and is no way to her screens', async (t) => {
	let server = await startServer(t);
	const network = await relay(t, () => server);
	const { page, code } = await openClass(t, network);
	const wall = await openProjector(page);
	await page.close();
	const joins = async (name) => (await terminal(t, server)).type(`join ${code} ${name}`, /room> /);

	network.cut();
	await see(wall, 'Reconnecting…');
	await joins('Ada');
	network.mend();
	await see(wall, '1 pupil is here');
	await server.stop('SIGKILL');
	await see(wall, 'Reconnecting…');
	server = await startServer(t, { database: server.database });
	await see(wall, 'Come on in');
	await server.stop('SIGTERM');
	server = await startServer(t, { database: server.database });
	await joins('Ben');
	await see(wall, '1 pupil is here');

	await wall.goto(`${network.url}/#room`);
	await see(wall, 'Play hangman');
});

test('it finds out by itself that its link has died in silence', async (t) => {
	const server = await startServer(t);
	const network = await relay(t, () => server);
	const { page } = await openClass(t, network);
	await page.clock.install();
	const wall = await openProjector(page);
	const release = network.hold();
	await wall.clock.runFor(21_000);
	await see(wall, 'Reconnecting…');
	release();
	await wall.locator('.toast').waitFor({ state: 'detached' });
});

test('neither kind of projector asks "Still there?"', async (t) => {
	let server = await startServer(t);
	const { page, code } = await openClass(t, await relay(t, () => server));
	const wall = await openProjector(page);
	await press(page, 'Project here');
	await see(page, 'Join with the code');
	// The short timeout begins only now, since her other screens do ask.
	await server.stop('SIGTERM');
	server = await startServer(t, { database: server.database, flags: ['--idle-timeout', '4'] });
	let isIdledOut = false;
	page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => {
		isIdledOut ||= payload.includes('"reason":"idle"');
	}));
	await page.waitForEvent('websocket', { predicate: () => isIdledOut });
	const isSeen = [wall, page].map((screen) => see(screen, '1 pupil is here'));
	await (await terminal(t, server)).type(`join ${code} Ada`, /room> /);
	await Promise.all(isSeen);
});

test('a new key turns it off, and the same window is then put on again', async (t) => {
	const { page } = await openClass(t, await startServer(t));
	const wall = await openProjector(page);
	await follow(page, 'Settings');
	await press(page, 'Replace the key');
	await press(page, 'I have kept it');
	await see(wall, 'key has been replaced');
	await checkScreen(wall, 'wall-off');
	await see(page, 'The key is replaced.');
	await press(page, 'Projector');
	await see(wall, 'Join with the code');
});
