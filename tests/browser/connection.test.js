// Reloads, lost networks, second tabs and goodbyes.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, guess, press, see, seeBoard, storedOnDevice, visit } from './support/browser.js';
import { hostRoom, joinByLink, openClass, play } from './support/jobs.js';
import { relay, startServer } from './support/server.js';

after(closeBrowser);

function reconnected(page) {
	return page.locator('.toast.lost').waitFor({ state: 'detached' });
}

test('a reload and a lost network come back to the same board, with nothing stored', async (t) => {
	const server = await startServer(t, { words: 'otter - Floats on its back' });
	const network = await relay(t, () => server);
	const page = await visit(t, network.url);
	await press(page, 'Play hangman');
	for (const name of ['Z', 'T', 'Hint']) await press(page, name);
	await see(page, 'Floats on its back');
	await page.reload();
	await seeBoard(page, '_TT__');
	await see(page, '7 guesses left');
	await see(page, 'Floats on its back');

	network.cut();
	await see(page, 'The connection is lost. Reconnecting…');
	await press(page, 'Q');
	await checkScreen(page, 'reconnecting');
	network.mend();
	await reconnected(page);
	await press(page, 'O');
	await seeBoard(page, 'OTT__');
	await see(page, '7 guesses left');
	assert.deepEqual(await storedOnDevice(page), {});

	await guess(page, 'otter');
	await see(page, 'You got it!');
	await page.reload();
	await see(page, 'You got it!');
});

test('an ending whose reply was lost is shown after reconnecting, and in a second tab', async (t) => {
	const page = await visit(t, `${(await startServer(t, { words: 'otter' })).url}/#record`);
	await page.routeWebSocket(/\/ws/, (near) => {
		near.connectToServer().onMessage((text) => (text.includes('"type":"outcome"') ? near.close() : near.send(text)));
	});
	await page.reload();
	await press(page, 'Keep my record');
	await see(page, 'Your record is kept from now on.');
	await play(page, 'Daily word');
	await press(page, 'Z');
	await guess(page, 'otter');
	await see(page, 'The word was OTTER, with 1 miss.');

	const second = await page.context().newPage();
	await second.goto(page.url());
	for (const text of ['The word was OTTER, with 1 miss.', /^Wordhall daily .* \[x/, 'Z, no']) await see(second, text);
});

test('a link that died while the tablet slept is found out on waking', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const page = await visit(t, server.url, {
		before: () => {
			const { send } = WebSocket.prototype;
			WebSocket.prototype.send = function (line) {
				window.lastSocket = this;
				if (!this.isDead) send.call(this, line);
			};
		},
	});
	await press(page, 'Play hangman');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	await page.evaluate(() => {
		window.lastSocket.isDead = true;
		document.dispatchEvent(new Event('visibilitychange'));
	});
	await page.locator('#announcer').getByText('Connected again.').waitFor();
	await press(page, 'O');
	await seeBoard(page, 'OTT__');
});

test('two tabs do not fight over one player', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const first = await visit(t, `${server.url}/#record`);
	await press(first, 'Keep my record');
	await see(first, 'Your record is kept from now on.');
	let reconnections = 0;
	first.on('websocket', () => (reconnections += 1));

	const second = await first.context().newPage();
	await second.goto(server.url);
	await see(first, 'Your game has moved to another tab or device.');
	await first.evaluate(() => {
		document.dispatchEvent(new Event('visibilitychange'));
		dispatchEvent(new Event('online'));
	});
	await checkScreen(first, 'replaced');
	await press(second, 'Play hangman');
	await press(second, 'T');
	await seeBoard(second, '_TT__');
	assert.equal(reconnections, 0);

	await press(first, 'Play here instead');
	await see(second, 'Playing somewhere else');
	await first.getByRole('link', { name: 'Play' }).click();
	await press(first, 'Continue your game');
	await seeBoard(first, '_TT__');
});

test('a race survives a reload and a lost network, for guest and host', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const network = await relay(t, () => server);
	const { page: ann, code } = await hostRoom(t, server, 'Ann');
	const bob = await joinByLink(t, network, code, 'Bob');
	await press(ann, 'Start the race');
	for (const page of [ann, bob]) {
		await press(page, 'Z');
		await press(page, 'T');
		await seeBoard(page, '_TT__');
	}
	network.cut();
	await see(bob, 'Reconnecting…');
	network.mend();
	await reconnected(bob);
	await ann.reload();
	for (const page of [ann, bob]) {
		await see(page, '7 guesses left');
		await guess(page, 'otter');
	}
	await see(bob, 'Round 1: the word was');
	await bob.reload();
	await see(bob, 'Round 1: the word was');
	await press(ann, 'Rematch');
	await seeBoard(bob, '_____');
});

test('a class comes back by itself after the server restarts', async (t) => {
	let server = await startServer(t, { words: 'otter' });
	const network = await relay(t, () => server);
	const { page: teacher, code } = await openClass(t, network);
	const pupil = await joinByLink(t, network, code, 'Ada');
	await server.stop('SIGTERM');
	for (const page of [pupil, teacher]) await see(page, 'The server is shutting down.');
	server = await startServer(t, { words: 'otter', database: server.database });
	await reconnected(pupil);
	await reconnected(teacher);
	await press(teacher, 'Deal a word');
	await seeBoard(pupil, '_____');
});

test('a class that is open on another instance is joined there, unnoticed', async (t) => {
	const near = await startServer(t, { words: 'otter', flags: ['--advertise', '127.0.0.1:4001'] });
	const { database } = near;
	const far = await startServer(t, { words: 'otter', flags: ['--advertise', '127.0.0.1:4002'], database });
	const balancer = await relay(t, (request) => (request.includes('instance=127.0.0.1%3A4002') ? far : near));
	const { page: teacher, code } = await openClass(t, far);
	const pupil = await joinByLink(t, balancer, code, 'Ada');
	assert.doesNotMatch(await pupil.locator('#announcer').textContent(), /lost|another server/);
	await press(teacher, 'Deal a word');
	await press(pupil, 'T');
	await seeBoard(pupil, '_TT__');
	await pupil.reload();
	await seeBoard(pupil, '_TT__');

	await far.stop();
	await see(pupil, 'Reconnecting…');
	await reconnected(pupil);
	await see(pupil, 'Practise your words');
});

test('a full server and an idle timeout are told in words', async (t) => {
	const small = await startServer(t, { flags: ['--max-connections', '1'] });
	const first = await visit(t, small.url);
	await see(first, 'Play hangman');
	const second = await visit(t, small.url);
	await see(second, 'the server is full');
	await first.close();
	await see(second, 'Play hangman');

	const page = await visit(t, (await startServer(t, { flags: ['--idle-timeout', '2'] })).url);
	await see(page, 'You have been idle for too long.');
	await Promise.all([page.waitForEvent('websocket'), press(page, 'Carry on')]);
});

test('notices and refusals from a later release are shown by their text', async (t) => {
	const page = await visit(t, (await startServer(t)).url);
	await page.routeWebSocket(/\/ws/, (near) => {
		const far = near.connectToServer();
		near.onMessage((line) => {
			const blocks = [{ type: 'dance' }, { type: 'notice', code: 'closed', text: 'Closed for lunch.', refused: true }];
			if (line.startsWith('/hangman')) near.send(JSON.stringify({ prompt: 'menu', push: false, blocks }));
			else far.send(line);
		});
	});
	await page.reload();
	await press(page, 'Play hangman');
	await see(page, 'Closed for lunch.');
});
