// The finder's puzzles. Each turns its form into a query, as docs/finder.md describes.

import { h } from '../core/dom.js';
import { changed } from '../core/state.js';

/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} help
 * @property {string[][]} fields each a label and an example. The first must be filled in.
 * @property {(...texts: string[]) => string} query gets the text of each field
 * @property {boolean} [hasBest]
 * @property {() => void} [setUpExample] whatever the example needs besides its fields
 * @property {(text: string) => import('../core/dom.js').Child} [below] more controls, for the first field's text
 */

/** @type {Puzzle[]} */
export const PUZZLES = [
	{
		name: 'Crossword',
		help: 'Use ? or _ for a blank, and * for any run of letters.',
		fields: [['Slot', '?a??i??']],
		// To the server, `_` is hangman's blank, which is never a letter that is shown.
		query: (slot) => oneTerm(slot.replaceAll('_', '?')),
	},
	{
		name: 'Wheel of Fortune',
		help: 'Copy the board with its spaces and punctuation. Use _ for a blank.',
		fields: [['Board', 'T_E _EST __ __T_ __RL_S'], ['Letters called', 'rstlne']],
		query: wheelQuery,
		hasBest: true,
	},
	{
		name: 'Hangman',
		help: 'Use _ or ? for a blank.',
		fields: [['Board', '_app_'], ['Letters missed', 'et']],
		query: (board, missed) => `${oneTerm(board.replace(/[?.]/g, '_'))} ${term('not', missed)}`,
		hasBest: true,
	},
	{
		name: 'Anagram',
		help: 'Words of exactly these letters.',
		fields: [['Letters', 'listen']],
		query: (letters) => term('anagram', letters),
	},
	{
		name: 'Scrabble rack',
		help: 'Longest first. Use ? for a blank tile.',
		fields: [['Rack', 'retain?']],
		query: (rack) => term('from', rack),
	},
	{
		name: 'Spelling Bee',
		help: 'Words of four letters or more.',
		fields: [['All seven letters', 'adehnty'], ['Centre letter', 'h']],
		query: (letters, centre) => `4+ ${term('only', letters + centre)} ${term('letters', centre)}`,
	},
	{
		name: 'Wordle',
		help: 'Type the words that you have tried. Then tap each tile until it has its colour.',
		fields: [['Your guesses', 'crane moist']],
		query: (text) => guessesIn(text).map((word) => `${word}=${coloursOf(word).join('')}`).join(' '),
		setUpExample: () => coloured.set('crane', [...'-gy--']).set('moist', [...'--g-y']),
		below: (text) => h('div.wordle', guessesIn(text).map(wordleRow)),
	},
	{
		name: 'Any query',
		help: 'Combine terms: 5, 4+, 5-7, letters at, pattern pp, not et, only abc, un*able, [aeiou]??.',
		fields: [['Query', '5 letters at not e']],
		query: (text) => text,
	},
];

/** @param {string} keyword @param {string} letters */
function term(keyword, letters) {
	return letters && `${keyword} ${letters.replace(/[\s,]/g, '')}`;
}

/** The server may read boards side by side as one word, but never those that `/` divides. @param {string} board */
function oneTerm(board) {
	const pieces = board.split(/\s+/);
	// `_ A P P _` is one word, written with spaces.
	return pieces.join(pieces.every((piece) => piece.length === 1) ? '' : '/');
}

/** @param {string} typed @param {string} called */
function wheelQuery(typed, called) {
	// A `?` is punctuation only at the end of a word, and only if the blanks are written in another way.
	const blank = typed.includes('_') ? /\?(?=\?*[\p{L}_])/gu : typed.includes('?') ? /\?/g : /\./g;
	const board = typed.replace(blank, '_');
	// `called` makes it a phrase. It needs a letter, and any that the board shows has been called.
	const letters = called || board.match(/\p{L}/u)?.[0];
	return letters ? `${board} ${term('called', letters)}` : oneTerm(board.replace(/[?.]/g, ''));
}

/** As a query writes them, in the order in which a tile goes through them. @type {Record<string, string>} */
const COLOURS = { '-': 'grey', y: 'yellow', g: 'green' };

/** The colours of each guess, so that they last while others are typed. @type {Map<string, string[]>} */
const coloured = new Map();

/** @param {string} text */
function guessesIn(text) {
	return text.toLowerCase().split(/[\s,]+/).filter(Boolean);
}

/** @param {string} word */
function coloursOf(word) {
	return coloured.get(word) ?? [...word].map(() => '-');
}

/** @param {string} word */
function wordleRow(word) {
	const colours = coloursOf(word);
	/** @param {number} index */
	function recolour(index) {
		const order = Object.keys(COLOURS);
		colours[index] = order[(order.indexOf(colours[index]) + 1) % order.length];
		coloured.set(word, colours);
		changed();
	}
	return h('div', { role: 'group', 'aria-label': word }, [...word].map((typed, index) => {
		const letter = typed.toUpperCase();
		const colour = COLOURS[colours[index]];
		const props = { class: colour, 'aria-label': `${index + 1}: ${letter}, ${colour}`, onclick: () => recolour(index) };
		return h('button', { type: 'button', ...props }, letter);
	}));
}
