// The table in which the list is edited. It draws one page of rows at a time, so that a long list stays quick.

/** @import { Draft, Row } from '../../../types.js' */
import { h } from '../../../core/dom.js';
import { announce, changed } from '../../../core/state.js';
import { counted } from '../../../core/wording.js';
import { AS_TYPED, button, choice, field } from '../../../parts/controls.js';
import { EVERYTHING, changeRows, isFilled, rowOf, tableOf, topicKey, update } from './draft.js';
import { revise, swappedChoices } from './reading.js';

/** @typedef {'word' | 'hint' | 'topic' | 'also'} Column */
/** @typedef {Map<Row, string>} Marks */

const ROWS_A_PAGE = 25;
/** @type {[Column, string][]} */
const COLUMNS = [['word', 'Word'], ['hint', 'Hint'], ['topic', 'Topic'], ['also', 'Other answers']];
/** A group of rows is named for its topic after this, or else is `brought`, `changed`, `flawed`, or empty for all. */
const TOPIC = 'topic:';

/** @param {Draft} draft @param {Marks} marks */
export function wordTable(draft, marks) {
	const all = tableOf(draft);
	const rows = rowsShown(draft);
	const lastPage = Math.max(0, Math.ceil(rows.length / ROWS_A_PAGE) - 1);
	const first = Math.min(draft.showing.page, lastPage) * ROWS_A_PAGE;
	const page = rows.slice(first, first + ROWS_A_PAGE);
	return [
		all.length > 0 && tools(draft, rows, marks),
		page.length > 0 && h('table.entries', { 'aria-label': 'Words' },
			h('thead', h('tr',
				COLUMNS.map(([, label]) => h('th', { scope: 'col' }, label)), h('th', h('span.unseen', 'Drop')))),
			page.map((row, index) => rowView(draft, row, first + index, marks.get(row)))),
		all.length > 0 && rows.length === 0 && h('p.note', 'There are no such words.'),
		h('div.titlebar',
			button('Add a row', () => addRow(draft)),
			lastPage > 0 && h('div.actions.pages',
				pageButton(draft, 'Previous', first - ROWS_A_PAGE, first === 0),
				h('span', `${first + 1}–${first + page.length} of ${rows.length}`),
				pageButton(draft, 'Next', first + ROWS_A_PAGE, first + page.length === rows.length))),
		page.length > 0 && h('p.note.shortcuts', 'Enter goes down a row, and Shift+Enter up. Ctrl+S or ⌘S saves.'),
	];
}

/** @param {Draft} draft */
function rowsShown(draft) {
	const { group, ids } = draft.showing;
	if (group === 'brought' && draft.intake) return draft.intake.rows;
	return tableOf(draft).filter((row) => !ids || ids.has(row.id));
}

/** The rows are picked once, so that none vanishes while it is being typed in.
 * @param {Draft} draft @param {string} group @param {(row: Row) => boolean} isPicked */
export function show(draft, group, isPicked, search = '') {
	const isEverything = group === 'brought' || (!group && !search);
	const ids = isEverything ? null : new Set(tableOf(draft).filter(isPicked).map((row) => row.id));
	draft.showing = { group, search, ids, page: 0 };
	changed();
}

/** @param {Draft} draft @param {Row[]} rows those that are shown @param {Marks} marks */
function tools(draft, rows, marks) {
	const { group, search } = draft.showing;
	const topic = group.startsWith(TOPIC) ? group.slice(TOPIC.length) : null;
	/** @param {string} chosen */
	function showGroup(chosen) {
		const name = topicKey(chosen.slice(TOPIC.length));
		show(draft, chosen, (row) => {
			if (chosen === 'changed') return marks.has(row);
			return chosen === 'flawed' ? draft.problems.has(row) : topicKey(row.topic) === name;
		});
	}
	/** @param {Event} event */
	function find(event) {
		const text = valueOf(event);
		const wanted = topicKey(text);
		show(draft, '', (row) => COLUMNS.some(([column]) => row[column].toLowerCase().includes(wanted)), text);
	}
	const isAll = rows.length === tableOf(draft).length;
	return [
		h('div.fields.showing',
			choice('Show', groups(draft, marks), group, showGroup),
			field('Find', { type: 'search', value: search, oninput: find }),
			rows.some((row) => row.hint)
				&& button(`Swap ${isAll ? 'all' : 'these'} words with their hints`, () => swap(draft, rows))),
		topic === null
			? rows.some((row) => row.topic) && h('p.note', 'To rename or drop a topic, choose it under Show.')
			: topicTools(draft, rows, topic),
	];
}

/** @param {Draft} draft @param {Row[]} rows those that are shown */
function swap(draft, rows) {
	const { intake } = draft;
	const choices = intake?.rows === rows && swappedChoices(intake);
	if (choices) return revise(draft, intake, choices);
	const hinted = new Set(rows.filter((row) => row.hint.trim()));
	changeRows(draft, (row) => {
		// The other answers stood for the old word, so they go with it.
		const hint = [row.word, row.also].filter(Boolean).join('; ');
		return hinted.has(row) ? { ...row, word: row.hint, hint, also: '' } : row;
	});
	return announce(`Swapped in ${counted(hinted.size, 'row')}.`);
}

/** What can be shown, each as a value and its label. @param {Draft} draft @param {Marks} marks */
function groups(draft, marks) {
	const rows = tableOf(draft);
	const { group } = draft.showing;
	/** @type {Map<string, { name: string, count: number }>} */
	const topics = new Map();
	/** @param {string} name */
	function topicNamed(name) {
		const key = topicKey(name);
		const topic = topics.get(key) ?? { name, count: 0 };
		topics.set(key, topic);
		return topic;
	}
	for (const row of rows) topicNamed(row.topic).count += 1;
	// The topic that is shown stays on offer as it is being typed, even with no rows left.
	if (group.startsWith(TOPIC)) topicNamed(group.slice(TOPIC.length)).name = group.slice(TOPIC.length);
	/** @type {[string, string, number][]} */
	const others = [
		['', 'All words', rows.length],
		['brought', 'Just brought in', draft.intake?.rows.length ?? 0],
		['changed', 'New and changed', marks.size],
		['flawed', 'To mend', rows.filter((row) => draft.problems.has(row)).length],
	];
	const offered = others.filter(([value, , count]) => count > 0 || value === group);
	for (const [key, { name, count }] of topics) offered.push([TOPIC + name, key ? name : 'No topic', count]);
	return offered.map(([value, label, count]) => [value, `${label} (${count})`]);
}

/** @param {Draft} draft @param {Row[]} rows those that are shown @param {string} topic */
function topicTools(draft, rows, topic) {
	const members = new Set(rows.filter((row) => topicKey(row.topic) === topicKey(topic)));
	/** @param {Event} event */
	function rename(event) {
		const name = valueOf(event);
		changeRows(draft, (row) => (members.has(row) ? { ...row, topic: name } : row), 'rename');
		draft.showing = { ...draft.showing, group: TOPIC + name };
	}
	function drop() {
		changeRows(draft, (row) => (members.has(row) ? null : row));
		draft.showing = EVERYTHING;
		announce(`${counted(members.size, 'word')} dropped.`);
		focusSoon('#undo');
	}
	return h('div.fields',
		field('Name of this topic', { value: topic, maxlength: 60, oninput: rename }),
		button('Drop this topic', drop, { class: 'danger' }));
}

/** Each row is a `tbody`, so that its problem can stand under it.
 * @param {Draft} draft @param {Row} row @param {number} index among the rows that are shown @param {string} [mark] */
function rowView(draft, row, index, mark) {
	const problem = draft.problems.get(row);
	const name = row.word.trim() || `row ${index + 1}`;
	const cells = COLUMNS.map(([column, label]) => {
		/** @param {Event} event */
		function oninput(event) {
			const text = valueOf(event).replace(/[\n\t]/g, ' ');
			changeRows(draft, (other) => (other.id === row.id ? { ...other, [column]: text } : other), row.id + column);
		}
		/** @param {KeyboardEvent} event */
		function onkeydown(event) {
			// Safari reports the Enter that ends a composition only by this code.
			if (event.key !== 'Enter' || event.isComposing || event.keyCode === 229) return;
			event.preventDefault();
			const next = index + (event.shiftKey ? -1 : 1);
			if (next < rowsShown(draft).length) focusRow(draft, Math.max(0, next), `.in-${column} textarea`);
			else if (isFilled(row)) addRow(draft);
		}
		// The style sheet makes the cell as tall as its `data-text`, and the text area fills it.
		return h(`td.in-${column}`, h('div', { 'data-text': row[column] }, h('textarea', {
			...AS_TYPED, rows: 1, dir: 'auto', enterkeyhint: 'next', placeholder: label,
			value: row[column], oninput, onkeydown,
			'aria-label': column === 'word' ? `Word ${index + 1}` : `${label} for ${name}`,
			'aria-describedby': problem && `problem-${index}`,
		})));
	});
	function drop() {
		changeRows(draft, (other) => (other.id === row.id ? null : other));
		announce(`Dropped ${name}.`);
		const left = rowsShown(draft).length;
		if (left > 0) focusRow(draft, Math.min(index, left - 1), '.drop button');
	}
	return h('tbody', { key: row.id, class: problem ? 'flawed' : mark && 'unsaved', 'data-row': index, tabindex: -1 },
		h('tr', cells, h('td.drop',
			mark && h('span.badge', mark), button('×', drop, { class: 'small', 'aria-label': `Drop ${name}` }))),
		problem && h('tr', h('td.flaw', { colspan: COLUMNS.length + 1, id: `problem-${index}` }, problem)));
}

/** A new row continues the topic of the last one that is shown. @param {Draft} draft */
function addRow(draft) {
	const { intake, showing } = draft;
	const shown = rowsShown(draft);
	const row = rowOf({ topic: shown[shown.length - 1]?.topic });
	update(draft, {
		...(intake?.rows.length ? { intake: { ...intake, rows: [...intake.rows, row] } } : { rows: [...draft.rows, row] }),
		showing: { ...showing, ids: showing.ids && new Set([...showing.ids, row.id]) },
	});
	// While a file cannot be read, there is nothing that was brought in to show it among.
	if (!rowsShown(draft).includes(row)) draft.showing = EVERYTHING;
	focusRow(draft, rowsShown(draft).indexOf(row), '.in-word textarea');
}

/** `index` is of the row that it leads to.
 * @param {Draft} draft @param {string} label @param {number} index @param {boolean} disabled */
function pageButton(draft, label, index, disabled) {
	return button(label, () => focusRow(draft, index, ''), { disabled });
}

/** Turns to the page of a row, and focuses what `selector` finds in it, or else the row.
 * @param {Draft} draft @param {number} index among the rows that are shown @param {string} selector */
export function focusRow(draft, index, selector) {
	draft.showing = { ...draft.showing, page: Math.floor(index / ROWS_A_PAGE) };
	focusSoon(`[data-row="${index}"] ${selector}`);
}

/** Focuses an element once the page has been drawn again. @param {string} selector */
export function focusSoon(selector) {
	changed();
	queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus());
}

/** @param {Event} event */
export function valueOf(event) {
	return /** @type {HTMLInputElement} */ (event.target).value;
}
