// The board: a wall of four rows of 14 windows, with its category.

/** @import { WheelView } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { cellsOf, spelledOut } from '../../core/wording.js';

const ROWS = 4;
const COLUMNS = 14;

/**
 * @param {WheelView} wheel
 * @param {string | null} [answer] fills the blanks, unlit
 */
export function puzzleBoard(wheel, answer) {
	const place = wheel.puzzles > 0 && h('span.label', `Puzzle ${wheel.puzzle} of ${wheel.puzzles}`);
	return [h('p.category', place, h('strong', wheel.category)), wall(wheel.board, wheel.rows, answer)];
}

/**
 * @param {string} board
 * @param {string[]} rows any board of the same puzzle, as the server divided it
 * @param {string | null} [answer]
 */
export function wall(board, rows, answer) {
	const cells = cellsOf(board);
	const answers = cellsOf(answer ?? '');
	const lengths = rows.map((row) => cellsOf(row).length);
	// A puzzle from the operator's own list may need a larger wall.
	const height = Math.max(ROWS, rows.length);
	const width = Math.max(COLUMNS, ...lengths);
	const slots = Array.from({ length: height * width }, () => h('span.brick'));
	let start = 0;
	for (const [row, length] of lengths.entries()) {
		const top = row + Math.floor((height - rows.length) / 2);
		const left = Math.floor((width - length) / 2);
		for (let index = 0; index < length; index += 1) {
			const cell = cells[start + index];
			if (cell !== ' ') slots[top * width + left + index] = tile(cell, answers[start + index], left + index);
		}
		// The gap between two rows has no slot.
		start += length + 1;
	}
	const props = { role: 'img', 'aria-label': spelledOut(answer ?? board), translate: 'no', '--columns': width };
	return h('div.tiles.facade', props, slots);
}

/** @param {string} cell @param {string | undefined} missing @param {number} column */
function tile(cell, missing, column) {
	if (cell === '_') return h('span.tile', { class: missing && 'missing' }, missing);
	return h('span.tile', { class: 'lit', '--index': column }, cell);
}
