// The solver's review of a game of hangman: how far each guess narrowed the field, and what it risked.

/** @import { ReviewRow } from '../protocol.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { noticeOf, rowsOf } from '../core/replies.js';
import { changed, state } from '../core/state.js';
import { view } from '../core/view.js';
import { counted } from '../core/wording.js';
import { bar, button, isolated } from './controls.js';

/** For the game that has just ended. */
export function reviewButton() {
	return view.last_game?.ending?.can_review && !state.review && button('Review my guesses', async () => {
		const reply = await ask('/review');
		if (rowsOf(reply, 'review')) state.review = reply;
		changed();
	});
}

export function review() {
	const reply = state.review;
	if (!reply) return null;
	const guesses = rowsOf(reply, 'review') ?? [];
	const turningPoint = noticeOf(reply, 'turning_point');
	const most = Math.max(...guesses.map((row) => row.fits));
	return h('section.card.review', { reveal: true },
		h('h2', { tabindex: -1, focus: true }, 'How it went'),
		h('p', turningPoint?.text),
		h('p.note', `At the start, ${counted(most, 'word')} in the dictionary fitted the board. `,
			'A guess’s chance is the share of the words still fitting that have it.'),
		h('p.legend', h('span.left', 'Words that still fit'), h('span.cut', 'Words that this guess ruled out')),
		h('ol', { 'aria-label': 'Your guesses' },
			guesses.map((row, index) => step(row, most, index + 1 === turningPoint?.number))));
}

/** @param {ReviewRow} row @param {number} most @param {boolean} isTurningPoint */
function step(row, most, isTurningPoint) {
	// Thousands of words fall to a handful, so only a logarithmic bar shows both ends.
	const [before, after] = [row.fits, row.left ?? 0].map((words) => Math.log1p(words) / Math.log1p(most));
	return h('li', { class: isTurningPoint && 'marked' },
		h('span.chip', { class: row.hit ? 'hit' : 'miss' }, isolated(row.guess)),
		h('div',
			h('p', h('strong', row.hit ? 'Hit. ' : 'Miss. '), effect(row),
				isTurningPoint && h('span.badge', 'Turning point')),
			bar(after, Math.max(0, before - after)),
			h('p.note', odds(row))));
}

/** @param {ReviewRow} row */
function effect({ fits, left }) {
	if (left === null) return 'That solved it.';
	if (fits === 0) return 'No word in the dictionary fitted.';
	if (left >= fits) return `Still ${counted(left, 'word')}.`;
	return `From ${counted(fits, 'word')} to ${left.toLocaleString('en')}.`;
}

/** @param {ReviewRow} row */
function odds({ guess, hit, fits, left, chance, best }) {
	if (chance === null) return null;
	let risk = `${chance}% chance.`;
	if (chance === 0) risk = !hit && left === fits ? 'Already ruled out.' : 'Under 1% chance.';
	// Once the word is plain, the solver's letter is no better than any other sure guess.
	if (!best || (chance === 100 && best !== guess)) return risk;
	return `${risk} ${best === guess ? 'The solver agrees.' : `The solver would try ${best}.`}`;
}
