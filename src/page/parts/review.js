// The solver's review of a game of hangman, as a chart of how each guess narrowed the field.

import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { noticeOf, rowsOf } from '../core/replies.js';
import { changed, state } from '../core/state.js';
import { view } from '../core/view.js';
import { bar, button, isolated, table } from './controls.js';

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
	const [guesses, turningPoint] = [rowsOf(reply, 'review') ?? [], noticeOf(reply, 'turning_point')];
	const most = Math.max(...guesses.map((row) => row.fits));
	const rows = guesses.map(({ guess, hit, fits, chance, best }) => [
		h('span.chip', { class: hit ? 'hit' : 'miss' }, isolated(guess), h('span.unseen', hit ? ', hit' : ', miss')),
		// Thousands of words fall to a handful, so only a logarithmic bar shows both ends.
		h('span.measure', bar(Math.log1p(fits) / Math.log1p(most)), fits.toLocaleString('en')),
		chance === null ? '–' : `${chance}%`,
		best ?? '–',
	]);
	const marks = guesses.map((_, index) => ({ class: index + 1 === turningPoint?.number && 'marked' }));
	return h('section.card.review',
		h('h2', { tabindex: -1, focus: true }, 'How it went'),
		h('p', turningPoint?.text),
		table('Your guesses', ['Guess', 'Words that fitted', 'Chance', 'Solver'], rows, marks));
}
