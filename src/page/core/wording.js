// The page's words for things that the server names, or words for a terminal.

/** @import { Notice, NoticeOf } from '../types.js' */

/** @type {Record<string, string>} */
const TITLES = { hello: 'Hello Word', lineup: 'Line-up', evil: 'Evil hangman', daily: 'Daily word' };

/** @type {Record<string, string>} */
const REWORDED = {
	no_hint: 'There is no hint for this word yet.',
	not_a_word: 'Type the whole word, in letters.',
	no_such_room: 'No room or class has that code or key. Check it and try again.',
	no_such_key: 'No player has that key. Check it and try again.',
	name_taken: 'Someone here has that name already. Choose another.',
	not_host: 'Only the host can do that.',
	round_running: 'A round is still going.',
	no_round: 'The round has already ended.',
	round_over: 'The round is over, so that guess cost nothing.',
	nobody_to_play: 'Nobody else is here yet. Wait for someone to join.',
	no_such_member: 'Nobody here has that name.',
	now_host: 'You are the host now.',
	elsewhere: 'That room is open on another server, which cannot be reached from here.',
	not_lasting: 'This server has no database, so what it keeps lasts only until it stops.',
};

/** @param {string} game its command */
export function titleOf(game) {
	return TITLES[game] ?? capitalised(game);
}

/** @param {string} text */
export function capitalised(text) {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Any notice as a sentence or two, without advice on what to type at a prompt. @param {Notice} notice */
export function wordsFor(notice) {
	return REWORDED[notice.code] ?? notice.text.replace(/ (Type \/|Try \/|Try: ).*$/, '');
}

/** @param {number} count @param {string} one */
export function counted(count, one, many = `${one}s`) {
	return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** Splits a text as the server splits a board: a letter keeps its marks. @param {string} text */
export function cellsOf(text) {
	return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

/** A board as a screen reader should say it. @param {string} word */
export function spelledOut(word) {
	return cellsOf(word).map((cell) => ({ _: 'blank', ' ': 'space' })[cell] ?? cell).join(', ');
}

/** @param {NoticeOf<'misspelt'>} misspelt */
export function slipOf({ slip, right }) {
	/** @type {Record<string, string>} */
	const advice = {
		accent: `Look at the accent or mark on letter ${right + 1}.`,
		too_short: 'It stops too soon.',
		too_long: 'It goes on too long.',
		digit: 'Look at the number.',
	};
	return advice[slip] ?? `Letter ${right + 1} is wrong.`;
}
