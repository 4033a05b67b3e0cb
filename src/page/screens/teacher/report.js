// Which words are hard and who needs help, as tables that can be sorted.

/** @import { Reply, ReportWordRow } from '../../protocol.js' */
import { send } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { noticeOf, refusalOf, rowsOf } from '../../core/replies.js';
import { changed, state } from '../../core/state.js';
import { view } from '../../core/view.js';
import { counted } from '../../core/wording.js';
import { bar, button, choice, failure, isolated, table } from '../../parts/controls.js';
import { topicOptions } from '../../parts/round.js';
import { download } from '../../parts/sharing.js';
import { getFile } from './requests.js';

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

/** @type {Reply | null} */
let report = null;
/** Why there is no report, once asking for it has failed. @type {string | null} */
let problem = null;
let topic = '';
/** A table with no order here has the server's: hardest first. @type {Record<string, Order | undefined>} */
const orders = {};

export async function refreshReport(chosen = '') {
	[report, problem, topic] = [null, null, chosen];
	changed();
	const reply = await send(`/report ${topic}`).catch(() => null);
	problem = reply ? refusalOf(reply)?.text ?? null : 'The connection was lost.';
	report = problem ? null : reply;
	changed();
}

/** What to show while there is no report, which is not the same as an empty one. */
export function reportStatus() {
	if (problem) return failure(`The results could not be fetched. ${problem}`, () => refreshReport(topic));
	return !report && h('p.note', 'Fetching the results…');
}

/** The pupils who have results. */
export function pupilsInReport() {
	return (report && rowsOf(report, 'report_pupils')) ?? [];
}

export function reportTab() {
	const words = (report && rowsOf(report, 'report_words')) ?? [];
	const leftOut = (report && noticeOf(report, 'report')?.words_left_out) ?? 0;
	return [
		h('div.titlebar',
			state.topics.length > 0 && choice('Topic', topicOptions('All topics'), topic, refreshReport),
			h('div.actions', button('Refresh', () => refreshReport(topic)), button('Download CSV', downloadResults))),
		reportStatus(),
		report && words.length === 0 && h('section.card.centred',
			h('h2', 'No results yet'), h('p', 'They come from your rounds, and from pupils’ own practice.')),
		words.length > 0 && [
			h('p.legend', h('span', 'Right first time'), h('span', 'Solved after a miss'), h('span', 'Not solved')),
			sortable('Words', 'Word', 'Wrong answers',
				words.map((row) => ({ ...row, name: row.word, examples: row.wrong_answers }))),
			leftOut > 0 && h('p.note', `${counted(leftOut, 'easier word is', 'easier words are')} only in the CSV.`),
			sortable('Pupils', 'Pupil', 'Hard words',
				pupilsInReport().map((row) => ({ ...row, name: row.player, examples: row.hard_words }))),
		],
	];
}

async function downloadResults() {
	const file = await getFile('results.csv');
	if (file) download(`wordhall-results-${view.room?.room}.csv`, file);
}

/** @param {string} title @param {string} subject @param {string} examples @param {Line[]} lines */
function sortable(title, subject, examples, lines) {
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
