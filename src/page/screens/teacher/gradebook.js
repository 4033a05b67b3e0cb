// The table `progress`, arranged by pupil and topic, and written as CSV.

/** @import { ProgressRow } from '../../protocol.js' */
import { capitalised } from '../../core/wording.js';

/**
 * @typedef {object} Gradebook
 * @property {Topic[]} topics in the order of the list
 * @property {Pupil[]} pupils in the order of their names
 */
/** @typedef {{ name: string | null, label: string, words: number }} Topic */
/** @typedef {{ name: string, cells: ProgressRow[] }} Pupil with a cell for each topic */

const WEEK_SECONDS = 7 * 86_400;

/** @param {ProgressRow[]} rows each pupil's together, and their topics in order @returns {Gradebook} */
export function gradebookOf(rows) {
	/** @type {Pupil[]} */
	const pupils = [];
	for (const row of rows) {
		if (pupils[pupils.length - 1]?.name !== row.player) pupils.push({ name: row.player, cells: [] });
		pupils[pupils.length - 1].cells.push(row);
	}
	pupils.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
	const topics = (pupils[0]?.cells ?? []).map(({ topic, words }, _, all) =>
		({ name: topic, label: capitalised(topic ?? (all.length > 1 ? 'No topic' : 'The list')), words }));
	return { topics, pupils };
}

/** How far a pupil has got with a topic's practice. A test is not practice. @param {ProgressRow} cell */
export function stageOf({ solved, words, tries }) {
	if (solved === words) return 'done';
	return tries > 0 ? 'begun' : 'untouched';
}

/**
 * The index of this week's topic: the one that the class is set to, or else the one on which most pupils have worked
 * in the last seven days, or else the last.
 * @param {Gradebook} gradebook @param {string | null} classTopic
 */
export function currentTopic({ topics, pupils }, classTopic) {
	const set = topics.findIndex(({ name }) => classTopic !== null && name === classTopic);
	if (set >= 0) return set;
	const since = Date.now() / 1000 - WEEK_SECONDS;
	const active = topics.map((_, index) => pupils.filter(({ cells }) => (cells[index].last_at ?? 0) > since).length);
	return active.lastIndexOf(Math.max(...active));
}

/** The percentage of their latest tests' words that were right; null with no test. @param {Pupil} pupil */
export function testAverage({ cells }) {
	const total = (/** @type {'mark' | 'out_of'} */ field) => cells.reduce((sum, cell) => sum + (cell[field] ?? 0), 0);
	return total('out_of') > 0 ? Math.round((100 * total('mark')) / total('out_of')) : null;
}

/** The device's date of a cell's latest try, as in 2026-12-18. @param {ProgressRow} cell */
function localDate({ last_at: seconds }) {
	if (seconds === null) return null;
	const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
	return new Date((seconds - offset) * 1000).toISOString().slice(0, 10);
}

/** A row for each pupil. A mark has two columns, since a spreadsheet would read 9/10 as a date.
 * @param {Gradebook} gradebook */
export function csvOf({ topics, pupils }) {
	const header = topics.flatMap(({ label, words }) =>
		[`solved of ${words}`, 'mark', 'out of', 'last try'].map((column) => `${label}: ${column}`));
	const rows = pupils.map((pupil) => [
		pupil.name,
		testAverage(pupil),
		...pupil.cells.flatMap((cell) => [cell.solved, cell.mark, cell.out_of, localDate(cell)]),
	]);
	const lines = [['Pupil', 'Tests, %', ...header], ...rows].map((row) => `${row.map(csvCell).join(',')}\r\n`);
	// The byte order mark tells Excel that the file is UTF-8.
	return `\uFEFF${lines.join('')}`;
}

/** As in the server's CSV, `'` goes before whatever a spreadsheet would run, even one that divides cells at `;`.
 * @param {string | number | null} value */
function csvCell(value) {
	const text = String(value ?? '').replace(/(^|;)(?=[ "]*[=+\-@])/g, '$1\'');
	return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
