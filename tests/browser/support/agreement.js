// What must be true of a page once it has settled, whatever was done to it.

import assert from 'node:assert/strict';

/**
 * Runs in the page, before its own scripts. `askServer()` gets a new view over the page's own socket, unseen by the
 * page. It gives null if that socket is closed, or owes the page a reply.
 */
export function tapSockets() {
	window.askServer = async () => null;
	window.WebSocket = class extends WebSocket {
		/** For each reply that is owed, the greeting first: null if it is the page's, or else who is to have it. */
		#askers = [null];

		constructor(url) {
			super(url);
			this.addEventListener('message', (event) => {
				const reply = JSON.parse(event.data);
				const asker = reply.push ? null : this.#askers.shift();
				asker?.(reply.blocks.find((block) => block.type === 'view') ?? null);
				// A goodbye is for the page, whichever line it answers.
				if (asker && reply.prompt !== null) event.stopImmediatePropagation();
			});
			this.addEventListener('close', () => this.#askers.forEach((asker) => asker?.(null)));
			window.askServer = () => new Promise((resolve) => {
				if (this.readyState !== this.OPEN || this.#askers.length > 0) return resolve(null);
				this.#askers.push(resolve);
				super.send('/score');
			});
		}

		send(line) {
			this.#askers.push(null);
			super.send(line);
		}
	};
}

/** Runs in the page. The server's view, the page's copy of it, and what is on the screen. */
async function look() {
	const served = await window.askServer();
	const { view } = await import('/page/core/view.js');
	const textOf = (selector) => document.querySelector(selector)?.textContent ?? null;
	const layer = document.querySelector('dialog[open]') ?? document.querySelector('main');
	const controls = [...(layer?.querySelectorAll('button:enabled, a[href]') ?? [])];
	const text = document.querySelector('#app').innerText;
	return {
		served,
		held: view,
		route: location.hash.slice(1),
		title: textOf('h1'),
		text,
		lacksPart: text.includes('This part of the page could not be fetched.'),
		hasQuestion: layer?.matches('dialog'),
		isBusy: document.querySelector('[data-busy]') !== null,
		isWaiting: document.querySelector('.splash, .toast.lost, .toast.overdue') !== null,
		hasWayOn: controls.some((control) => control.checkVisibility()) || document.querySelector('header a') !== null,
		takesMoves: document.querySelector('#answer') !== null,
		isInTest: document.querySelector('.paper') !== null,
		isLooking: text.includes('Cover it'),
		hasEnding: document.querySelector('.ending') !== null,
		isPlayingOut: document.querySelector('.playing-out') !== null,
		board: document.querySelector('.stage .tiles')?.ariaLabel ?? null,
		allowance: textOf('.allowance'),
	};
}

/** Whether the tab says that it has given way to another. It then has no connection. */
export function hasGivenWay(sight) {
	return sight.title === 'Playing somewhere else';
}

/** Checks one tab as it is now, and gives what it saw. */
export async function checkTab(page) {
	const sight = await page.evaluate(look);
	const { served, held, text } = sight;
	assert.ok(!sight.isWaiting, 'It is still connecting.');
	assert.ok(sight.hasWayOn, 'It offers no way on.');
	assert.ok(sight.hasQuestion || !sight.isBusy, 'A control is still busy.');
	assert.doesNotMatch(text, /\b(undefined|null|NaN)\b|\[object /, 'It shows a value that is missing.');
	assert.doesNotMatch(text, /\bType:|\b(type|with|use) \/[a-z]/i, 'It gives advice for a terminal.');
	if (hasGivenWay(sight)) return sight;

	assert.ok(served, 'It has no connection, and does not say so.');
	assert.deepEqual(timeless(held), timeless(served), 'Its view is not the server’s.');
	// The wheel's commentary is behind the server until it has been played out.
	if (sight.isInTest) assert.ok(served.room?.round?.test, 'It shows a test that is over.');
	else if (sight.takesMoves && !sight.isPlayingOut) checkBoard(sight, served.game);
	// A word of practice that has ended stays on show, though the next has been dealt.
	const isLingering = sight.hasEnding && served.game?.practice;
	if (served.game && sight.route === screenOf(served) && !isLingering && !sight.lacksPart) {
		assert.ok(sight.takesMoves || sight.isLooking, 'It does not show the game that is on.');
	}
	if (served.room && sight.route === 'room' && !served.room.class) {
		for (const { player } of served.room.who) assert.ok(text.includes(player), `It does not show ${player}.`);
	}
	return sight;
}

/** The route at which the player's room or game is, if they have one. */
export function screenOf({ room, game }) {
	if (room) return 'room';
	return game && (game.date ? 'daily' : 'play');
}

function checkBoard({ board, allowance }, game) {
	assert.ok(game, 'It shows a game that is over.');
	const cells = board?.split(', ').map((cell) => ({ blank: '_', space: ' ' })[cell] ?? cell);
	if (game.board) assert.equal(cells?.join(''), game.board.word);
	if (game.wheel) assert.equal(cells?.join(''), game.wheel.board);
	if (game.tries_left > 0) assert.equal(Number(/\d+/.exec(allowance)), game.tries_left, `It says: ${allowance}`);
}

/** A view without what changes by the second. */
function timeless(view) {
	const isLeftOut = (name) => ['seconds_left', 'opens_in', 'seconds'].includes(name);
	return JSON.parse(JSON.stringify(view, (name, value) => (isLeftOut(name) ? undefined : value)));
}

/** Checks that those who are in one room see the same room. */
export function checkRooms(sights) {
	const seen = new Map();
	for (const room of sights.map(({ served }) => served?.room).filter(Boolean)) {
		const facts = { members: room.members, host: room.host, round: room.round?.number, locked: room.locked };
		assert.deepEqual(facts, seen.get(room.room) ?? facts, 'Two pages disagree about their room.');
		seen.set(room.room, facts);
	}
}
