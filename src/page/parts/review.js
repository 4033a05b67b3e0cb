// The solver's review of a game of hangman, as a chart of how each guess narrowed the field.

/** @import { Reply } from '../types.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { noticeOf, rowsOf } from '../core/replies.js';
import { changed } from '../core/state.js';
import { bar, button, isolated, table } from './controls.js';

/** @type {WeakMap<object, Reply>} The review of each game or round that has had one. */
const reviews = new WeakMap();

/** @param {object} subject the game or round that has just ended */
export function reviewButton(subject) {
	return !reviews.has(subject) && button('Review my guesses', async () => {
		const reply = await ask('/review');
		if (rowsOf(reply, 'review')) reviews.set(subject, reply);
		changed();
	});
}

/** @param {object} subject */
export function review(subject) {
	const reply = reviews.get(subject);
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
