// A class's list as its teacher is editing it: the rows that are saved, those in the table, and the way back.
// Rows and arrays of them are never changed, only replaced, so a step of the history is just the old arrays.

/** @import { Draft, Entry, Row, Seat, Showing } from '../../../types.js' */
import { changed } from '../../../core/state.js';
import { tab } from '../../../core/storage.js';

const MAX_UNDO = 100;

/** @type {Showing} */
export const EVERYTHING = { group: '', search: '', ids: null, page: 0 };

/** One for each class that has been open in this tab. @type {Draft[]} */
const drafts = [];
/** @type {WeakMap<Row, { place: string, content: string }>} */
const keys = new WeakMap();

/** Either the code or the key of a class may be replaced meanwhile. @param {Seat} seat */
export function draftOf(seat) {
	let draft = drafts.find(({ code, key }) => code === seat.code || key === seat.key);
	if (!draft) {
		const { saved = null, rows = [], pasted = '' } = tab.get('drafts')?.[seat.code] ?? {};
		const savedById = new Map(saved?.map((row) => [row.id, row]));
		draft = {
			code: '', key: '', saved, pasted, intake: null, showing: EVERYTHING, history: [], problems: new Map(),
			rows: rows.flatMap((row) => (typeof row === 'number' ? savedById.get(row) ?? [] : row)),
			failure: null, isSaving: false, isUnconfirmed: false,
		};
		drafts.push(draft);
	}
	return Object.assign(draft, { code: seat.code, key: seat.key ?? '' });
}

/** Keeps what is not saved across a reload. A row that is as it was saved is only its id, since space is short. */
function store() {
	const stored = tab.get('drafts') ?? {};
	for (const draft of drafts) {
		const { code, saved, pasted } = draft;
		const unchanged = new Set(saved);
		const rows = tableOf(draft).map((row) => (unchanged.has(row) ? row.id : row));
		if (isUnsaved(draft)) stored[code] = { saved, rows, pasted };
		else if (pasted) stored[code] = { pasted };
		else delete stored[code];
	}
	// If the new ones do not fit, older ones must not come back in their place.
	tab.set('drafts', null);
	if (Object.keys(stored).length > 0) tab.set('drafts', stored);
}

// A phone may discard a hidden tab with no further event.
document.addEventListener('visibilitychange', store);
addEventListener('pagehide', store);
addEventListener('beforeunload', (event) => {
	if (!drafts.some(isUnsaved)) return;
	event.preventDefault();
	// Chrome before 119 asks only if this is set.
	event.returnValue = 'unsaved';
});

/** @param {Partial<Entry>} entry @returns {Row} */
export function rowOf({ word = '', hint = '', topic = '', also = [] }, id = Math.random()) {
	return { id, word, hint, topic, also: also.join('; ') };
}

/** @param {Row} row @returns {Entry} */
export function entryOf({ word, hint, topic, also }) {
	return { word, hint, topic, also: also.split(/[;,/]/).map(tidy).filter(Boolean) };
}

/** @param {string} text */
function tidy(text) {
	return text.trim().replace(/\s+/g, ' ');
}

/** Topics that differ only in this are one. @param {string} name */
export function topicKey(name) {
	return tidy(name).toLowerCase();
}

/** Two rows with one `place` are the same word of the same topic. Two with one `content` would be saved alike.
 * @param {Row} row */
function keysOf(row) {
	let known = keys.get(row);
	if (!known) {
		const [word, also] = [tidy(row.word), entryOf(row).also.join()].map((text) => text.toLowerCase());
		const content = [word, tidy(row.hint), tidy(row.topic), also].join('\n');
		known = { place: `${word}\n${topicKey(row.topic)}`, content };
		keys.set(row, known);
	}
	return known;
}

const placeOf = (/** @type {Row} */ row) => keysOf(row).place;
const contentOf = (/** @type {Row} */ row) => keysOf(row).content;

/** A row that was added and left empty is not part of the list. @param {Row} row */
export function isFilled({ word, hint, also }) {
	return /\S/.test(word) || /\S/.test(hint) || /\S/.test(also);
}

/** The rows as they would be saved. One that is brought in takes the place of the same word in the same topic.
 * @param {Draft} draft */
export function tableOf({ rows, intake }) {
	if (!intake?.rows.length) return rows;
	if (intake.replacesList) return intake.rows;
	const incoming = new Map(intake.rows.map((row) => [placeOf(row), row]));
	return [...new Set([...rows.map((row) => incoming.get(placeOf(row)) ?? row), ...intake.rows])];
}

/** How many of `rows` have the word and the topic of one of `others`. @param {Row[]} rows @param {Row[]} others */
export function countShared(rows, others) {
	const places = new Set(others.map(placeOf));
	return rows.filter((row) => places.has(placeOf(row))).length;
}

/** @param {Row[]} rows @param {Row[]} others */
export function areAlike(rows, others) {
	return rows.length === others.length && rows.every((row, index) => contentOf(row) === contentOf(others[index]));
}

/** @param {Draft} draft */
export function isUnsaved(draft) {
	const hasBrought = Boolean(draft.intake?.rows.length);
	return hasBrought || draft.isUnconfirmed || !areAlike(draft.rows.filter(isFilled), draft.saved ?? []);
}

/** What saving would do: a mark for each row that differs from the saved list, and the rows that would go.
 * @param {Draft} draft */
export function changesIn(draft) {
	const saved = draft.saved ?? [];
	const byId = new Map(saved.map((row) => [row.id, row]));
	const byPlace = new Map(saved.map((row) => [placeOf(row), row]));
	/** @type {Map<Row, 'New' | 'Changed'>} */
	const marks = new Map();
	const dropped = new Set(saved);
	for (const row of tableOf(draft).filter(isFilled)) {
		const origin = byId.get(row.id) ?? byPlace.get(placeOf(row));
		if (!origin || !dropped.delete(origin)) marks.set(row, 'New');
		else if (contentOf(origin) !== contentOf(row)) marks.set(row, 'Changed');
	}
	return { marks, dropped: [...dropped] };
}

/** Makes a change that can be undone. Changes in a row with one `step`, such as the keys typed in a cell, are one.
 * @param {Draft} draft @param {Partial<Draft>} change @param {string} [step] */
export function update(draft, change, step) {
	const { rows, intake, showing, history } = draft;
	if (!step || history[history.length - 1]?.step !== step) {
		draft.history = [...history.slice(1 - MAX_UNDO), { step, before: { rows, intake, showing } }];
	}
	Object.assign(draft, change);
	changed();
}

/** Replaces each row with what `change` makes of it, or drops it for null.
 * @param {Draft} draft @param {(row: Row) => Row | null} change @param {string} [step] */
export function changeRows(draft, change, step) {
	const { intake } = draft;
	const shown = new Set(tableOf(draft));
	const apply = (/** @type {Row[]} */ rows) => rows.flatMap((row) => (shown.has(row) ? change(row) ?? [] : row));
	update(draft, { rows: apply(draft.rows), intake: intake && { ...intake, rows: apply(intake.rows) } }, step);
}

/** @param {Draft} draft */
export function undo(draft) {
	Object.assign(draft, draft.history.pop()?.before);
	changed();
}

/** Takes in that the server has saved `sent` as `entries`. Whatever was typed meanwhile stays, and is not saved.
 * @param {Draft} draft @param {Row[]} sent @param {Entry[]} entries */
export function markSaved(draft, sent, entries) {
	const saved = sent.map((row, index) => rowOf(entries[index], row.id));
	const savedAs = new Map(sent.map((row, index) => [row, saved[index]]));
	const rows = tableOf(draft).filter(isFilled).map((row) => savedAs.get(row) ?? row);
	const hasBrought = Boolean(draft.intake?.rows.length);
	Object.assign(draft, { saved, rows, intake: null, history: [], isUnconfirmed: false, problems: new Map() });
	if (hasBrought) draft.pasted = '';
	if (!draft.showing.group.startsWith('topic:') && !draft.showing.search) draft.showing = EVERYTHING;
}

/**
 * Takes in the list that the server has now, and tells whether it was news. Another tab or device may have saved it,
 * or this one, if the reply was lost. What the teacher has changed here is kept on top of it.
 * @param {Draft} draft @param {Entry[]} entries
 */
export function catchUp(draft, entries) {
	const old = draft.saved ?? [];
	const oldByContent = new Map(old.map((row) => [contentOf(row), row]));
	const saved = entries.map((entry) => rowOf(entry)).map((row) => oldByContent.get(contentOf(row)) ?? row);
	draft.isUnconfirmed = false;
	if (draft.saved && areAlike(saved, old)) return false;

	const table = tableOf(draft).filter(isFilled);
	if (draft.saved && areAlike(saved, table)) {
		markSaved(draft, table, entries);
		return true;
	}
	const wasSaved = new Set(old);
	const hers = new Map(draft.rows.map((row) => [row.id, row]));
	const rows = saved.flatMap((row) => (wasSaved.has(row) ? hers.get(row.id) ?? [] : row));
	const present = new Set(rows.map(contentOf));
	const herOwn = draft.rows.filter((row) => !oldByContent.has(contentOf(row)) && !present.has(contentOf(row)));
	// Undoing from here would undo the other tab's work too.
	Object.assign(draft, { saved, rows: [...rows, ...herOwn], history: [] });
	if (draft.showing.ids) draft.showing = EVERYTHING;
	return true;
}
