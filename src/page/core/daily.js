// The daily word: which date is shown, and getting its board back.
//
// The server has the board for as long as it knows the player. It forgets one who keeps no record, so this device
// keeps a copy of their board, and gives the guesses to the server again.

/** @import { GameView } from '../protocol.js' */
import { ask, send } from './connection.js';
import { noticeOf, refusalOf } from './replies.js';
import { redirect } from './route.js';
import { changed, state } from './state.js';
import { device } from './storage.js';
import { view } from './view.js';

/** The day on the screen. It stays past midnight, until the player asks for the new word.
 * @type {{ date: string, endsAt: number } | null} */
let shown = null;
let isDealing = false;
/** How the player compared on a date. It is asked for once. @type {{ date: string | null, text: string } | null} */
let comparison = null;

/** The device's date. If its clock is so wrong that the server would refuse that, the nearest one that it takes. */
export function today() {
	const now = new Date();
	const own = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
	const dates = view.dailies.map(({ date }) => date);
	return dates.find((date) => date >= own) ?? dates[dates.length - 1];
}

export function shownDay() {
	shown ??= { date: today(), endsAt: new Date().setHours(24, 0, 0, 0) };
	return shown;
}

/** Where the player stands with that date. `game` may be null even if it is over, in a record from an old release.
 * @param {string} date @returns {{ isOver: boolean, game: GameView | null }} */
export function standing(date) {
	const known = onServer(date);
	const copy = copyOf(date);
	if (copy?.ending) return { isOver: true, game: copy };
	// A game that was finished late may be for a date that the server no longer lists.
	const justEnded = view.last_game?.date === date && view.last_game.ending?.share ? view.last_game : null;
	const game = known ? known.game : justEnded;
	return { isOver: Boolean(known?.is_over || game?.ending), game: game ?? copy };
}

/** The board that takes moves, once it has all the guesses that were made before. @param {string} date */
export function boardOf(date) {
	return !isDealing && view.game?.date === date ? view.game : null;
}

/** Makes today the day that is shown, and deals its board in place of any other game, unless it is over. */
export async function openToday() {
	// Any reply brings a new view, which has the dates that are current now.
	await ask('/score');
	shown = null;
	const { date } = shownDay();
	if (!standing(date).isOver) await deal(date);
	changed();
}

/** How the solver and the others did, or nothing until the server has said. @param {GameView} game has ended */
export function comparisonFor({ date }) {
	if (comparison?.date !== date && state.connection === 'ready' && !isDealing && onServer(date ?? '')?.game?.ending) {
		const asked = comparison = { date, text: '' };
		send('/share').then((reply) => {
			if (noticeOf(reply, 'share')?.date === date) asked.text = noticeOf(reply, 'daily_compared')?.text ?? '';
			changed();
		}, () => {
			comparison = null;
		});
	}
	return comparison?.date === date ? comparison.text : '';
}

/** The server may have forgotten the unfinished board that this device has a copy of. */
export function noteFinderUse() {
	const copy = copyOf(today());
	if (copy && !copy.ending) device.set('daily', { ...copy, used_finder: true });
}

/** Call it whenever the page is drawn. @param {boolean} isOnScreen */
export function followDaily(isOnScreen) {
	if (isDealing || state.connection !== 'ready' || !shown) return;
	const { date, endsAt } = shown;
	keepCopy(date);
	// Only the player's own choice may end another game.
	if (!isOnScreen || view.room || (view.game && !view.game.date)) return;
	if (standing(date).isOver) {
		// A result that only this device knows is played again too, so that "Keep my record" would keep it.
		const known = onServer(date);
		if (known && !known.game && !known.is_over && !view.game) deal(date);
	} else if (boardOf(date)) {
		if (guessesToRepeat(date).length > 0) deal(date);
	} else if (Date.now() < endsAt) {
		deal(date);
	} else {
		shown = null;
		changed();
	}
}

/** Opens that date's board, and brings it as far as this device's copy. @param {string} date */
async function deal(date) {
	isDealing = true;
	try {
		const reply = await ask(`/daily ${date}`);
		if (refusalOf(reply)) return redirect('');
		// It was finished on another device, and the view now has the result.
		if (noticeOf(reply, 'replay')) await ask('/menu');
		else await repeatCopy(date);
	} finally {
		isDealing = false;
		changed();
	}
}

/** @param {string} date */
async function repeatCopy(date) {
	const copy = copyOf(date);
	if (!copy) return;
	const lines = guessesToRepeat(date).map((guess) => `/guess ${guess}`);
	if (copy.hint) lines.unshift('/hint');
	if (copy.used_finder) lines.unshift('/best');
	if (copy.ending) lines.push(copy.ending.result === 'lost' ? '/giveup' : '/menu');
	for (const line of lines) {
		if (view.game?.date === date) await ask(line);
	}
	state.remark = null;
	// If the list has changed, the new word may have refused a guess, which must not be tried for ever.
	if (!copy.ending) device.set('daily', onServer(date)?.game ?? null);
}

/** The copy only moves forward, so a visit that is behind cannot take a guess back. @param {string} date */
function keepCopy(date) {
	if (view.stats.saved) return device.set('daily', null);
	const game = onServer(date)?.game;
	const copy = device.get('daily');
	if (!game || (copy?.date ?? '') > date) return;
	const hasMoreHelp = (game.hint && !copy?.hint) || (game.used_finder && !copy?.used_finder);
	const isFurther = !copy || copy.date !== date
		|| (!copy.ending && (game.ending || game.tries.length > copy.tries.length || hasMoreHelp));
	if (isFurther && (game.ending || guessesToRepeat(date).length === 0)) device.set('daily', game);
}

/** @param {string} date */
function guessesToRepeat(date) {
	/** @param {GameView | null | undefined} game */
	const guessesOf = (game) => game?.tries.map(({ guess }) => guess) ?? [];
	const made = guessesOf(view.game?.date === date ? view.game : onServer(date)?.game);
	return guessesOf(copyOf(date)).filter((guess) => !made.includes(guess));
}

/** @param {string} date */
function onServer(date) {
	return view.dailies.find((daily) => daily.date === date);
}

/** A record is not mixed with what someone played on this device without it. @param {string} date */
function copyOf(date) {
	const copy = view.stats.saved ? null : device.get('daily');
	return copy?.date === date ? copy : null;
}
