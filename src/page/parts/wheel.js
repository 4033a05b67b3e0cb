// The way in to the wheel's games. Their scripts and styles, in screens/wheel, are fetched only when one is played.

/** @import { Child } from '../core/dom.js' */
/** @import { Reply, RoomView } from '../protocol.js' */
import { LazyPart } from './lazy.js';

/** @typedef {typeof import('../screens/wheel/games.js')} WheelGames */

const games = new LazyPart(() => import('../screens/wheel/games.js'), ['wheel.css']);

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
	const fetched = games.get();
	return fetched ? draw(fetched) : games.standIn();
}

export function fetchWheel() {
	games.get();
}

/** @param {Reply} reply */
export function tellWheel(reply) {
	games.module?.hear(reply);
}
