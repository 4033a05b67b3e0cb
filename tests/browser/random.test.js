// Random users on bad networks. After each burst of what they do, their pages must settle, agree with the server, and
// lead back to the game. SEEDS=2-20 or SEEDS=7 plays other seeds than the first.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';

import { checkRooms, checkTab, hasGivenWay, screenOf, tapSockets } from './support/agreement.js';
import { closeBrowser, press, see, visit } from './support/browser.js';
import { eventually } from './support/eventually.js';
import { enterName, hostRoom, openClass, play } from './support/jobs.js';
import { Dice, RandomUser } from './support/random-user.js';
import { relay, startServer } from './support/server.js';

after(closeBrowser);

const BURSTS = 5;
const ACTS_IN_A_BURST = 8;

/** Few and short, so that random guesses end games. */
const WORDS = ['ox', 'owl', 'cow', 'otter'];
const LIST = ['word,hint,topic', ...WORDS.map((word) => `${word},An animal,animals`)].join('\n');

/** Each takes its users as far as a game, and gives them. `network()` makes a new way to the server. */
const SCENES = {
	async solo(t, network, scene) {
		const user = await arrive(t, 'Ann', await network(), '/', scene);
		await press(user.page, 'Play hangman');
		return [user];
	},
	async daily(t, network, scene) {
		return [await arrive(t, 'Ann', await network(), '/#daily', scene)];
	},
	async friends(t, network, scene) {
		const way = await network();
		const { page, code } = await hostRoom(t, way, 'Ann', WATCHED);
		scene.code = code;
		const guest = await join(t, 'Bob', await network(), scene);
		await press(page, 'Play one round');
		return [new RandomUser('Ann', page, way, guest.link, scene), guest];
	},
	async class(t, network, scene) {
		const way = await network();
		const { page, code, key } = await openClass(t, way, 'Year 4', WATCHED);
		Object.assign(scene, { code, key });
		const pupil = await join(t, 'Ada', await network(), scene);
		await press(page, 'Deal a word');
		return [new RandomUser('Mrs Patel', page, way, pupil.link, scene), pupil];
	},
	async wheel(t, network, scene) {
		const user = await arrive(t, 'Ann', await network(), '/', scene);
		await play(user.page, 'Wheel');
		return [user];
	},
};

const WATCHED = { before: tapSockets };

async function arrive(t, name, network, link, scene) {
	return new RandomUser(name, await visit(t, network.url + link, WATCHED), network, link, scene);
}

async function join(t, name, network, scene) {
	const user = await arrive(t, name, network, `/j/${scene.code}`, scene);
	await enterName(user.page, name);
	await see(user.page, `${name} (you)`);
	return user;
}

/** Waits until every tab is as it should be. */
async function settle(users) {
	for (const user of users) user.mendNetwork();
	await eventually(async () => {
		const sights = await Promise.all(users.map((user) => Promise.all(user.tabs.map(checkTab))));
		checkRooms(sights.flat());
		for (const ofUser of sights) {
			const playing = ofUser.filter((sight) => sight.served?.game && !sight.served.room?.class);
			assert.ok(playing.length <= 1, 'Two tabs of one browser are playing.');
		}
	});
}

/** Follows what the page offers to the room or game that the server has. With neither, takes the link again. */
async function findWayBack(user) {
	const { page } = user;
	let sight = await eventually(() => checkTab(page));
	if (hasGivenWay(sight)) {
		user.note('plays here instead');
		await page.keyboard.press('Escape');
		await press(page, 'Play here instead');
		sight = await eventually(async () => {
			const now = await checkTab(page);
			assert.ok(!hasGivenWay(now), 'It cannot take the game back.');
			return now;
		});
	}
	if (sight.lacksPart) {
		// This is all that its "Try again" does.
		await user.reload();
		sight = await eventually(() => checkTab(page));
	}
	const screen = screenOf(sight.served);
	if (sight.hasQuestion || (screen && sight.route.startsWith(screen))) return;
	if (!screen) {
		// An ending, or a form that is half filled in, is left for the next burst.
		if (sight.hasEnding || sight.route.startsWith('join')) return;
		user.note('takes the link again');
		await page.goto(user.network.url + user.link);
		return;
	}
	user.note('goes home, and back from there');
	await page.evaluate(() => (location.hash = ''));
	// Meanwhile a round may take its players back by itself, or a table may go on without them.
	await eventually(async () => {
		const { route, served } = await checkTab(page);
		if (route === screen || !screenOf(served)) return;
		await user.tapIfThere(/^(Back to your \w+|Continue your game)$/);
		assert.fail('No way leads back from the home page.');
	});
}

async function playScene(t, name, seed) {
	const server = await startServer(t, { words: LIST });
	const scene = { dice: new Dice(seed * 100 + Object.keys(SCENES).indexOf(name)), diary: [], words: WORDS };
	const users = await SCENES[name](t, () => relay(t, () => server, { roundTrip: 40 }), scene);
	await users.at(-1).page.locator('#answer').waitFor();
	try {
		for (let burst = 0; burst < BURSTS; burst += 1) {
			for (let act = 0; act < ACTS_IN_A_BURST; act += 1) await scene.dice.pick(users).act();
			scene.diary.push('(they wait)');
			await settle(users);
			for (const user of users) await findWayBack(user);
		}
	} catch (error) {
		const screenOfTab = async (tab) => `${tab.url()}\n${(await tab.innerText('body')).replace(/\n+/g, ' | ')}`;
		const screens = await Promise.all(users.flatMap((user) => user.tabs.map(screenOfTab)));
		t.diagnostic([...scene.diary, ...screens].join('\n'));
		throw error;
	}
	assert.deepEqual(server.errors, []);
}

const [first, last = first] = (process.env.SEEDS ?? '1').split('-').map(Number);
// Much of a scene is waiting for the network, so two are played at once.
describe('random users', { concurrency: 2 }, () => {
	for (let seed = first; seed <= last; seed += 1) {
		for (const name of Object.keys(SCENES)) test(`${name}, seed ${seed}`, (t) => playScene(t, name, seed));
	}
});
