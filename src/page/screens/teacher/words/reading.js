// Having the server read a file, and turning the teacher's choices into its options and back.

/** @import { Draft, Intake, Reading, ReadingChoices } from '../../../types.js' */
import { announce, changed, tell } from '../../../core/state.js';
import { counted } from '../../../core/wording.js';
import { putWords } from '../requests.js';
import { EVERYTHING, areAlike, countShared, rowOf, update } from './draft.js';

/** More than the server takes. The rest of a larger file is not worth reading. */
const ENOUGH_BYTES = 9 * 2 ** 20;

/** @type {ReadingChoices} */
const UNCHOSEN = { layout: '', separator: '', sheet: '', roles: ['word', 'hint'], header: -1 };

/** @param {Draft} draft @param {Blob} original */
export async function begin(draft, original) {
	// A browser refuses to send a file again once it has been edited, so a copy is kept.
	const bytes = await original.slice(0, ENOUGH_BYTES).arrayBuffer().catch(() => null);
	if (!bytes) return tell('That file could not be opened. Close it in any other program, and try again.', 'bad');
	const file = new Blob([bytes]);
	const read = await readFile(draft, file, UNCHOSEN, '');
	// A file that has most of the list in it is a newer copy of the list, such as a download that has been mended.
	const replacesList = countShared(draft.rows, read.rows) * 2 >= draft.rows.length && draft.rows.length > 1;
	const lines = original instanceof File ? [] : new TextDecoder().decode(bytes).split('\n');
	const intake = { ...read, file, lines, topic: '', replacesList };
	update(draft, { intake, showing: { ...EVERYTHING, group: 'brought' } });
	// On a laptop the words would be out of sight. This runs once the page has been drawn again.
	queueMicrotask(() => document.querySelector('.intake')?.scrollIntoView());
}

/** Reads the file again. Edits to its rows are lost, though Undo brings them back.
 * @param {Draft} draft @param {Intake} intake @param {Partial<ReadingChoices>} change */
export async function revise(draft, intake, change) {
	const choices = { ...intake.choices, ...change };
	update(draft, { intake: { ...intake, choices } });
	const read = await readFile(draft, intake.file, choices, intake.topic, intake.reading.rows);
	if (draft.intake?.choices !== choices) return;
	// The file's rows and sheets stay on show even if these choices could not be read at all.
	const { rows, sheets } = read.reading.rows?.length ? read.reading : intake.reading;
	draft.intake = { ...draft.intake, ...read, reading: { ...read.reading, rows, sheets } };
	draft.showing = { ...EVERYTHING, group: 'brought' };
	changed();
}

/**
 * The choices that read the file with its words and hints swapped, or null if that would lose the teacher's edits.
 * That is better than swapping cells: a hint keeps its capitals, and one that was too long for a word comes back.
 * @param {Intake} intake
 */
export function swappedChoices({ choices: { roles, layout }, reading: { entries = [] }, rows, topic }) {
	const asRead = entries.map((entry) => rowOf({ ...entry, topic: entry.topic || topic }));
	if (!['', 'columns'].includes(layout) || !roles.includes('hint') || !areAlike(rows, asRead)) return null;
	const swapped = [...roles];
	[swapped[roles.indexOf('word')], swapped[roles.indexOf('hint')]] = ['hint', 'word'];
	return { layout: 'columns', roles: swapped };
}

/**
 * Where the server is unsure and the teacher has not chosen, its suggestion is tried, for her to check.
 * @param {Draft} draft @param {Blob} file @param {ReadingChoices} chosen @param {string} topic for rows that have none
 * @param {string[][]} [firstRows] from the last reading
 */
async function readFile(draft, file, chosen, topic, firstRows = []) {
	let choices = chosen;
	const preview = () => putWords(draft.key, file, { preview: '1', ...optionsOf(choices, firstRows) });
	const lacksWords = choices.layout === 'columns' && !choices.roles.includes('word');
	/** @type {Reading} */
	let reading = lacksWords ? { error: 'Choose the column that holds the words.' } : await preview();
	let isGuess = false;
	if (!chosen.layout && !chosen.separator && reading.separator) {
		[choices, isGuess] = [{ ...choices, separator: reading.separator }, true];
		reading = await preview();
	}
	if (!chosen.layout && reading.columns) {
		firstRows = reading.rows ?? [];
		const { layout, ...columns } = columnsIn(reading.columns, firstRows);
		choices = { ...choices, ...columns };
		if (reading.error) {
			[choices, isGuess] = [{ ...choices, layout, sheet: reading.sheet ?? choices.sheet }, true];
			reading = await preview();
		}
	}
	const read = (reading.entries ?? []).map((entry) => rowOf(entry));
	const untitled = new Set(read.filter((row) => !row.topic).map((row) => row.id));
	announce(reading.error ?? `${counted(read.length, 'word')} read.`);
	return { choices, reading, isGuess, untitled, rows: read.map((row) => ({ ...row, topic: row.topic || topic })) };
}

/** The choices that the server's `columns` stands for. @param {string} columns @param {string[][]} rows */
function columnsIn(columns, rows) {
	if (!columns.includes('=')) return { layout: columns };
	const parts = columns.toLowerCase().split(',').map((part) => part.split('='));
	const isNumber = (/** @type {string} */ column) => /^\d+$/.test(column);
	const names = parts.map(([, column]) => column).filter((column) => !isNumber(column));
	// Titles may stand above the header, which is the first row that has all the names.
	const lowered = rows.map((row) => row.map((cell) => cell.toLowerCase()));
	const header = names.length > 0 ? lowered.findIndex((row) => names.every((name) => row.includes(name))) : -1;
	/** @type {string[]} */
	const roles = [];
	for (const [role, column] of parts) {
		const index = isNumber(column) ? Number(column) - 1 : lowered[header]?.indexOf(column);
		if (index >= 0) roles[index] = role;
	}
	return { layout: 'columns', roles, header };
}

/** The choices as the server takes them. @param {ReadingChoices} choices @param {string[][]} rows */
function optionsOf({ layout, separator, sheet, roles, header }, rows) {
	if (layout !== 'columns') return { columns: layout, separator, sheet };
	const names = rows[header] ?? [];
	const parts = roles.map((role, index) => {
		// Naming a column is what makes its row the header. The name must not be a number or stand for another column.
		const name = names[index] ?? '';
		const first = names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
		const isNamed = /\p{L}/u.test(name) && !name.includes(',') && first === index;
		return role && `${role}=${isNamed ? name : index + 1}`;
	});
	return { columns: parts.filter(Boolean).join(','), separator, sheet };
}
