// One game and one race in each of the other two engines.

import { test } from 'node:test';

import { Tab, firefox, webkit } from './support/engines.js';
import { relay, startServer, terminal } from './support/server.js';

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
	test(name, async (t) => {
		const server = await startServer(t, { words: 'élève - A pupil' });
		const network = await relay(t, () => server);
		const tab = new Tab(await launch(t));

		await t.test('plays a game, through a question, a lost network and a new load', async () => {
			await tab.open(network.url);
			await tab.press('Play hangman');
			await tab.press('Z');
			await tab.see('7 guesses left');
			await tab.press('Give up');
			await tab.press('Cancel');
			network.cut();
			await tab.see('Reconnecting…');
			network.mend();
			await tab.seeNo('Reconnecting…');
			await tab.check();

			await tab.open(network.url);
			await tab.press('Continue your game');
			await tab.see('7 guesses left');
			await tab.type('elv');
			await tab.see('The word was ÉLÈVE, with 1 miss.');
			await tab.check();
		});

		await t.test('joins by a link, and wins a race', async () => {
			const host = await terminal(t, server);
			const [, code] = await host.type('host Ann', /Room code: (\w+)\r/);
			await tab.open(`${network.url}/j/${code}`);
			await tab.press('Your name');
			await tab.type('Bob\n');
			await tab.see('Bob (you)');
			await host.type('start', /hangman> /);
			await tab.press('L');
			await tab.press('A letter or the whole word');
			await tab.type('eleve\n');
			await tab.see('You got it!');
			await host.type('/giveup', /Standings.*\s1 +Bob +solved/s);
			await tab.see('Round 1: the word was');
			await tab.check();
		});
	});
}
