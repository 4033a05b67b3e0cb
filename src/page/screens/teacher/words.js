// The class's word list: seeing it, and bringing in a new one or more words for it.

/** @import { Entry, Reading } from '../../types.js' */
import { send } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { announce, changed, tell } from '../../core/state.js';
import { counted } from '../../core/wording.js';
import {
	AS_TYPED, button, checkbox, choice, field, failure, filePicker, form, isolated, submitButton, table,
} from '../../parts/controls.js';
import { confirmed } from '../../parts/question.js';
import { download } from '../../parts/sharing.js';
import { csvRows, getFile, getWords, putWords } from './requests.js';

/**
 * A file that has been read, but not saved.
 * @typedef {object} Draft
 * @property {Blob} file
 * @property {Reading} reading
 * @property {string} layout one of `LAYOUTS`
 * @property {string} separator one of `SEPARATORS`, or what the server suggested
 * @property {string[]} roles for the layout `columns`: one of `ROLES` for each column
 * @property {boolean} hasHeader
 * @property {string} topic for the entries that have none
 */

const LAYOUTS = [
	['', 'Work it out'], ['columns', 'I choose'],
	['topics', 'Each column is a topic'], ['words', 'Every cell is a word'],
];
const SEPARATORS = [
	['', 'Work it out'], ['tab', 'Tab'], ['comma', 'Comma'], ['semicolon', 'Semicolon'],
	[' - ', 'Dash'], ['colon', 'Colon'], ['pipe', 'Bar'], ['space', 'Space'],
];
const ROLES = [['', 'Leave out'], ['word', 'Word'], ['hint', 'Hint'], ['topic', 'Topic'], ['also', 'Other answers']];
const FIRST_ROWS = 200;

/** Null until it has been fetched. @type {Entry[] | null} */
let current = null;
let hasFailed = false;
/** @type {Draft | null} */
let draft = null;
let pasted = '';
let showsAll = false;

export async function refreshWords() {
	[current, hasFailed, showsAll] = [null, false, false];
	changed();
	current = await getWords();
	hasFailed = !current;
	changed();
}

export function wordsTab() {
	if (draft) return draftView(draft);
	return h('div.columns', intake(), h('section.card',
		h('h2', current?.length ? `Your list: ${counted(current.length, 'word')}` : 'Your list'),
		!current && (hasFailed ? failure('The list could not be fetched.', refreshWords) : h('p.note', 'Fetching it…')),
		current?.length === 0 && h('p', 'The class plays the server’s words until you give it your own.'),
		current?.length ? [
			entryTable(current),
			h('div.actions', button('Edit as text', editAsText), button('Download the list', downloadList)),
		] : null));
}

function intake() {
	/** @param {Event} event */
	function oninput(event) {
		pasted = /** @type {HTMLTextAreaElement} */ (event.target).value;
		changed();
	}
	const placeholder = 'necessary - One collar and two sleeves\nrhythm - It keeps the beat';
	return form('.card', () => begin(new Blob([pasted])),
		h('h2', 'Bring in words'),
		h('label.field', h('span', 'Paste your list'),
			h('textarea', { ...AS_TYPED, rows: 8, required: true, placeholder, value: pasted, oninput })),
		h('p.note', 'One word a line is enough. Spreadsheet cells work too, as do Excel, CSV and Quizlet files.'),
		h('div.actions', submitButton('Preview'), filePicker('Upload a file', begin)));
}

async function editAsText() {
	pasted = (await (await getFile('words'))?.text()) ?? pasted;
	changed();
	document.querySelector('textarea')?.focus();
}

async function downloadList() {
	const file = await getFile('words');
	if (file) download('wordhall-words.csv', file);
}

/** @param {Entry[]} entries */
function entryTable(entries) {
	const rows = entries.slice(0, showsAll ? undefined : FIRST_ROWS).map(({ word, hint, topic, also }) =>
		[[isolated(word), also.length > 0 && h('span.note', ` or ${also.join(', ')}`)], isolated(hint), isolated(topic)]);
	function showAll() {
		showsAll = true;
		changed();
	}
	return [table('Words', ['Word', 'Hint', 'Topic'], rows), rows.length < entries.length && button('Show all', showAll)];
}

/** @param {Blob} file */
async function begin(file) {
	const reading = await putWords(file, { preview: '1' });
	const roles = ['word', 'hint'];
	const start = { file, reading, layout: '', separator: '', roles, hasHeader: false, topic: '' };
	draft = start;
	// Where the server is unsure, its suggestion is tried, and the teacher can see whether it is right.
	if (reading.columns || reading.separator) await revise(start, suggestion(reading));
	else report(reading);
}

/** @param {Reading} reading @returns {Partial<Draft>} */
function suggestion({ columns, separator, rows = [] }) {
	if (!columns?.includes('=')) return { layout: columns ?? '', separator: separator ?? '' };
	const names = (rows[0] ?? []).map((cell) => cell.trim().toLowerCase());
	const roles = names.map(() => '');
	let hasHeader = false;
	for (const [role, column] of columns.split(',').map((part) => part.split('='))) {
		const isNumber = /^\d+$/.test(column);
		hasHeader ||= !isNumber;
		const index = isNumber ? Number(column) - 1 : names.indexOf(column.toLowerCase());
		if (index >= 0) roles[index] = role;
	}
	return { layout: 'columns', separator: separator ?? '', roles, hasHeader };
}

/** The draft's choices as the server takes them. @param {Draft} choices */
function optionsOf({ layout, separator, roles, hasHeader, reading }) {
	if (layout !== 'columns') return { columns: layout, separator };
	const header = reading.rows?.[0] ?? [];
	const parts = header.map((name, index) => {
		// Naming a column is what makes its row the header. A name cannot hold a comma.
		const isNamed = hasHeader && name.trim() && !name.includes(',');
		return roles[index] && `${roles[index]}=${isNamed ? name : index + 1}`;
	});
	return { columns: parts.filter(Boolean).join(','), separator };
}

/** @param {Draft} old @param {Partial<Draft>} change */
async function revise(old, change) {
	const revised = { ...old, ...change };
	draft = revised;
	changed();
	const reading = revised.layout === 'columns' && !revised.roles.includes('word')
		? { error: 'Choose the column that holds the words.' }
		: await putWords(revised.file, { preview: '1', ...optionsOf(revised) });
	// The rows stay on show even if these choices could not be read at all.
	revised.reading = { ...reading, rows: reading.rows?.length ? reading.rows : old.reading.rows };
	if (draft === revised) report(reading);
}

/** @param {Reading} reading */
function report({ entries, error }) {
	announce(error ?? `${counted(entries?.length ?? 0, 'word')} read.`);
	changed();
}

/** @param {Draft} shown */
function draftView(shown) {
	const { entries, warnings = [], error } = shown.reading;
	const separators = SEPARATORS.some(([value]) => value === shown.separator)
		? SEPARATORS : [...SEPARATORS, [shown.separator, shown.separator]];
	/** @param {Event} event */
	function oninput(event) {
		shown.topic = /** @type {HTMLInputElement} */ (event.target).value.trim();
		changed();
	}
	return h('section.card',
		h('h2', { tabindex: -1, focus: true }, entries ? `Check these: ${counted(entries.length, 'word')}` : 'A problem'),
		error && h('p.problem', error),
		h('div.fields',
			choice('Columns', LAYOUTS, shown.layout, (layout) => revise(shown, { layout })),
			choice('Between cells', separators, shown.separator, (separator) => revise(shown, { separator })),
			field('Topic, for words with none', { placeholder: 'week 5', maxlength: 60, oninput })),
		(shown.layout === 'columns' || error) && columnChooser(shown),
		warnings.length > 0 && h('details.warnings', { open: warnings.length <= 5 },
			h('summary', counted(warnings.length, 'thing to check', 'things to check')),
			h('ul', warnings.map((warning) => h('li', warning)))),
		entries && entryTable(withTopic(entries, shown.topic)),
		h('div.actions',
			entries && current?.length ? button('Add to the list', () => save(shown, true), { class: 'primary' }) : null,
			entries && (current?.length === 0
				? button('Save the list', () => save(shown, false), { class: 'primary' })
				: button('Replace the list', () => save(shown, false))),
			button('Cancel', close)));
}

/** @param {Draft} shown */
function columnChooser(shown) {
	const rows = shown.reading.rows?.slice(0, 5) ?? [];
	const width = Math.max(0, ...rows.map((row) => row.length));
	if (width === 0) return null;
	/** Each role belongs to one column. @param {number} index @param {string} role */
	function assign(index, role) {
		const roles = shown.roles.map((other) => (other === role ? '' : other));
		roles[index] = role;
		revise(shown, { layout: 'columns', roles });
	}
	const columns = [...Array(width).keys()];
	const headers = columns.map((index) =>
		h('th', choice(`Column ${index + 1}`, ROLES, shown.roles[index] ?? '', (role) => assign(index, role))));
	return h('div.chooser',
		table('The first rows of your file', headers, rows.map((row) => columns.map((index) => isolated(row[index])))),
		checkbox('The first row names the columns', shown.hasHeader,
			(hasHeader) => revise(shown, { layout: 'columns', hasHeader })));
}

/** @param {Entry[]} entries @param {string} topic */
function withTopic(entries, topic) {
	return entries.map((entry) => ({ ...entry, topic: entry.topic || topic }));
}

/** @param {Draft} shown @param {boolean} isAdding */
async function save(shown, isAdding) {
	const consequence = 'Its words go, but the results on them stay.';
	if (!isAdding && current?.length !== 0 && !(await confirmed('Replace the list?', consequence, 'Replace'))) return;
	const start = isAdding ? await getFile('words') : 'word,hint,topic,also\r\n';
	if (!start) return;
	const { entries, error } = isAdding || shown.topic
		? await putWords(new Blob([start, csvRows(withTopic(shown.reading.entries ?? [], shown.topic))]), {})
		: await putWords(shown.file, optionsOf(shown));
	if (!entries) return tell(error ?? 'The list was not saved.', 'bad');
	[current, pasted] = [entries, ''];
	tell(`Saved. The list has ${counted(entries.length, 'word')}.`, 'good');
	close();
	await send('/topics');
}

function close() {
	draft = null;
	changed();
}
