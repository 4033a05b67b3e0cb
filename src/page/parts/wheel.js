// The way in to the wheel's games. Their scripts and styles, in screens/wheel, are fetched only when one is played.

/** @import { Child } from '../core/dom.js' */
/** @import { Reply, RoomView } from '../protocol.js' */
import { fetchStyles, h } from '../core/dom.js';
import { changed } from '../core/state.js';
import { failure } from './controls.js';

/** @typedef {typeof import('../screens/wheel/games.js')} WheelGames */

/** @type {WheelGames | undefined} */
let games;
/** @type {'unasked' | 'asked' | 'failed'} */
let fetching = 'unasked';

/** @param {string | undefined} game its command */
export function isWheelGame(game) {
	return game === 'wheel' || game === 'bonus' || game === 'audition';
}

/** Whether the room's latest round is a puzzle of the wheel, whose points are money. @param {RoomView} room */
export function isAtWheel({ round, result, game }) {
	return isWheelGame(round?.game ?? result?.game ?? game);
}

/** @param {(fetched: WheelGames) => Child} draw is called once the scripts and styles have come */
export function withWheel(draw) {
	if (games) return draw(games);
	fetchWheel();
	if (fetching !== 'failed') return h('p.splash', 'Setting up the board…');
	// A browser remembers that a module could not be fetched, until the page is loaded again.
	return failure('This part of the page could not be fetched.', () => location.reload());
}

export async function fetchWheel() {
	if (fetching !== 'unasked') return;
	fetching = 'asked';
	try {
		[games] = await Promise.all([import('../screens/wheel/games.js'), fetchStyles('wheel')]);
	} catch {
		fetching = 'failed';
	}
	changed();
}

/** @param {Reply} reply */
export function tellWheel(reply) {
	games?.hear(reply);
}
