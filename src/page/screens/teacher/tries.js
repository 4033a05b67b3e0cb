// A table of words or of pupils, with how their tries went. Its headings sort it.

/** @import { ReportWordRow } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { changed } from '../../core/state.js';
import { counted } from '../../core/wording.js';
import { bar, isolated, table } from '../../parts/controls.js';

/** @typedef {Pick<ReportWordRow, 'tries' | 'first_try' | 'solved'>} Tries */
/** @typedef {Tries & { name: string, examples: string | null }} Line a word or a pupil */
/** @typedef {{ column: number, isDescending: boolean }} Order */

/** What the columns that can be sorted are sorted by. @type {((line: Line) => string | number)[]} */
const SORT_KEYS = [
	(line) => line.name,
	(line) => line.solved / line.tries || 0,
	(line) => line.first_try / line.tries || 0,
	(line) => line.tries,
];

/** A table with no order here has the server's: hardest first. @type {Record<string, Order | undefined>} */
const orders = {};

/** With the legend of its bars. @param {ReportWordRow[]} words @param {number} leftOut */
export function wordsTable(words, leftOut) {
	return [
		h('p.legend', h('span', 'Right first time'), h('span', 'Solved after a miss'), h('span', 'Not solved')),
		sortable('Words', 'Word', 'Wrong answers',
			words.map((row) => ({ ...row, name: row.word, examples: row.wrong_answers }))),
		leftOut > 0 && h('p.note', `${counted(leftOut, 'easier word is', 'easier words are')} only in the report’s CSV.`),
	];
}

/** @param {string} title @param {string} subject @param {string} examples @param {Line[]} lines */
export function sortable(title, subject, examples, lines) {
	const order = orders[title];
	if (order) lines.sort((one, other) => compare(one, other, order));
	const headers = [subject, 'Solved', 'First time', 'Tries'].map((label, column) => {
		const isSorted = order?.column === column;
		function onclick() {
			orders[title] = { column, isDescending: isSorted && !order.isDescending };
			changed();
		}
		return h('th', { scope: 'col', 'aria-sort': isSorted ? (order.isDescending ? 'descending' : 'ascending') : null },
			h('button.sort', { type: 'button', onclick }, label));
	});
	const rows = lines.map(({ name, tries, first_try, solved, examples: text }) => {
		const percent = (/** @type {number} */ count) => (tries ? `${Math.round((100 * count) / tries)}%` : '–');
		const bars = bar(first_try / tries, (solved - first_try) / tries);
		return [isolated(name), h('span.measure', bars, percent(solved)), percent(first_try), tries, isolated(text)];
	});
	return h('section.card.report', h('h2', title), table(title, [...headers, examples], rows));
}

/** @param {Line} one @param {Line} other @param {Order} order */
function compare(one, other, { column, isDescending }) {
	const [first, second] = [one, other].map(SORT_KEYS[column]);
	const difference = typeof first === 'string' ? first.localeCompare(String(second)) : first - Number(second);
	return isDescending ? -difference : difference;
}
