// A word as a row of the hall's windows. A letter that is found lights its window.

import { h } from '../core/dom.js';
import { cellsOf, spelledOut } from '../core/wording.js';

/** A longer word may go on in a second line, since on the narrowest phone its tiles would be too small to read. */
const LONGEST_UNBROKEN = 21;
const LETTER = /^\p{L}/u;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/** @param {string} text */
export function directionOf(text) {
	return RIGHT_TO_LEFT.test(text) ? 'rtl' : 'ltr';
}

/**
 * @param {string} board with `_` for a hidden letter and a space between words
 * @param {{ answer?: string | null, direction?: string }} [options] `answer` fills the blanks, unlit
 */
export function tiles(board, { answer, direction = directionOf(answer ?? board) } = {}) {
	const words = board.split(' ').map(cellsOf);
	const answers = answer?.split(' ').map(cellsOf);
	/** @param {string} cell @param {number} index @param {string | undefined} missing */
	function tile(cell, index, missing) {
		if (cell === '_') return h('span.tile', { class: missing && 'missing' }, missing);
		return h('span.tile', { class: LETTER.test(cell) ? 'lit' : 'mark', '--index': index }, cell);
	}
	const props = {
		role: 'img',
		'aria-label': spelledOut(answer ?? board),
		dir: direction,
		translate: 'no',
		'--cells': Math.max(...words.map((word) => word.length)),
		class: cellsOf(board).length > 16 && 'long',
	};
	return h('div.tiles', props, words.map((word, number) =>
		h('span.word', { class: word.length > LONGEST_UNBROKEN && 'breaks' },
			word.map((cell, index) => tile(cell, index, answers?.[number]?.[index])))));
}

/** A few small windows, as an ornament. @param {string} text */
export function emblem(text) {
	return h('div.emblem', { 'aria-hidden': true }, tiles(text));
}
