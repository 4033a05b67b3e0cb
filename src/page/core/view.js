// The server's view of this player: the games, their record, their game and their room. The screens draw it as it
// comes, so a reload, a reconnection and a new tab need nothing of their own. docs/protocol.md describes it.

/** @import { View } from '../protocol.js' */
import { changed, state } from './state.js';

/** The server counts in whole seconds, so a clock that is within this of the server's is left to run. */
const CLOCK_TOLERANCE_MS = 1500;

/** Only `show` changes it. No screen is drawn before the first has come. */
export const view = /** @type {View} */ ({});

/** @param {View} next */
export function show(next) {
	if (latestGame(next) !== latestGame(view)) Object.assign(state, { remark: null, review: null, offersRecord: false });
	setClock(next);
	Object.assign(view, next);
	changed();
}

/** The number of the game that is on, or else of the one that has just ended. @param {View} of */
export function latestGame(of) {
	return (of.game ?? of.last_game)?.number;
}

/** @param {string} game its command */
export function titleOf(game) {
	return view.games.find(({ name }) => name === game)?.title ?? game;
}

/** Turns the view's seconds into moments, so that the clock runs between views. @param {View} next */
function setClock({ room, game }) {
	const round = room?.round;
	const old = round?.number === view.room?.round?.number ? state.clock : null;
	const left = room?.wheel?.seconds_left ?? (round?.open ? round.seconds_left : game?.seconds_left);
	state.clock = {
		opensAt: momentIn(room?.opens_in ?? null, old?.opensAt),
		endsAt: momentIn(left ?? null, old?.endsAt),
		movesOnAt: momentIn(room?.match?.seconds_left ?? null, old?.movesOnAt),
	};
}

/** @param {number | null} seconds @param {number | null} [old] */
function momentIn(seconds, old) {
	if (seconds === null) return null;
	const moment = Date.now() + seconds * 1000;
	return old && Math.abs(moment - old) <= CLOCK_TOLERANCE_MS ? old : moment;
}
