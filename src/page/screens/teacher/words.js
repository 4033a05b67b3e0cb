// The class's word list. The table is always the whole list as it would be saved, with any words just brought in.
//
//   words/draft.js    the rows, what differs from the saved list, and undoing
//   words/table.js    editing them
//   words/intake.js   bringing in more
//   words/reading.js  having the server read those

/** @import { Draft, Row } from '../../types.js' */
import { send } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { route } from '../../core/route.js';
import { announce, changed, state } from '../../core/state.js';
import { capitalised, counted } from '../../core/wording.js';
import { button, failure } from '../../parts/controls.js';
import { confirmed } from '../../parts/question.js';
import { download } from '../../parts/sharing.js';
import { getFile, getWords, putWords } from './requests.js';
import {
	EVERYTHING, catchUp, changesIn, draftOf, entryOf, isFilled, isUnsaved, markSaved, tableOf, undo, update,
} from './words/draft.js';
import { intakeCard } from './words/intake.js';
import { focusRow, focusSoon, show, wordTable } from './words/table.js';

const CHANGED_ELSEWHERE = 'The list was changed somewhere else. The table now has those changes and yours. '
	+ 'Check it, and save again.';

/** The draft that was last on the screen. @type {Draft | null} */
let shown = null;

// The list may have been saved in another tab meanwhile.
document.addEventListener('visibilitychange', () => {
	if (!document.hidden && shown && route()[1] === 'words') refresh(shown);
});

export function refreshWords() {
	return state.seat && refresh(draftOf(state.seat));
}

/** For the class's other tabs. */
export function unsavedReminder() {
	return state.seat && isUnsaved(draftOf(state.seat))
		&& h('p.problem', 'Your changes to the list are not saved yet. ', h('a', { href: '#room/words' }, 'See them'));
}

/** @param {Draft} draft */
async function refresh(draft) {
	const { saved } = draft;
	draft.failure = null;
	changed();
	const { entries } = await getWords(draft.key);
	// A save that has begun since knows better than this reply.
	if (draft.isSaving || draft.saved !== saved) return;
	if (!entries) draft.failure = 'The list could not be fetched.';
	else if (catchUp(draft, entries) && saved && isUnsaved(draft)) draft.failure = CHANGED_ELSEWHERE;
	changed();
}

export function wordsTab() {
	shown = state.seat && draftOf(state.seat);
	// Another class's screen is made anew, so that nothing typed stays behind in a field.
	return shown && h('div.stack', { key: shown.code }, intakeCard(shown), listCard(shown));
}

/** @param {Draft} draft */
function listCard(draft) {
	if (!draft.saved) {
		return h('section.card', h('h2', 'Your list'),
			draft.failure ? failure(draft.failure, () => refresh(draft)) : h('p.note', 'Fetching it…'));
	}
	const count = tableOf(draft).filter(isFilled).length;
	const changes = changesIn(draft);
	/** @param {KeyboardEvent} event */
	function onkeydown(event) {
		if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
		event.preventDefault();
		if (isUnsaved(draft)) save(draft);
	}
	return h('section.card', { onkeydown },
		h('div.titlebar',
			h('h2', count > 0 ? `Your list: ${counted(count, 'word')}` : 'Your list'),
			isUnsaved(draft)
				? button('Discard changes', () => discard(draft), { key: 'discard' })
				: count > 0 && button('Download the list', downloadList)),
		saveBar(draft, changes),
		wordTable(draft, changes.marks));
}

/** It stays in sight while the table scrolls. @param {Draft} draft @param {ReturnType<typeof changesIn>} changes */
function saveBar(draft, { marks, dropped }) {
	const added = [...marks.values()].filter((mark) => mark === 'New').length;
	const counts = Object.entries({ new: added, changed: marks.size - added, dropped: dropped.length });
	const summary = counts.filter(([, count]) => count > 0).map(([kind, count]) => `${count} ${kind}`).join(', ');
	const needsSaving = isUnsaved(draft);
	let status = [h('strong', 'Saved.'), ' This is the list that your class has.'];
	if (draft.isSaving) status = [h('strong', 'Saving…')];
	else if (needsSaving) status = [h('strong', 'Not saved yet'), summary && `: ${summary}`];
	else if (!draft.saved?.length) status = ['The class plays the server’s words until you give it your own.'];
	return h('div.savebar', { class: needsSaving && 'unsaved' },
		h('p', { id: 'list-status', tabindex: -1 }, status),
		h('div.actions',
			draft.history.length > 0 && button('Undo', () => undo(draft), { id: 'undo' }),
			needsSaving && button('Save the list', () => save(draft), { class: 'primary' })),
		draft.failure && h('p.flaw', draft.failure));
}

/** @param {Draft} draft */
function discard(draft) {
	update(draft, { rows: draft.saved ?? [], intake: null, showing: EVERYTHING });
	focusSoon('#undo');
	return refresh(draft);
}

async function downloadList() {
	const file = await getFile('words', { bom: '1' });
	if (file) download('wordhall-words.csv', file);
}

/** @param {Draft} draft */
async function save(draft) {
	if (draft.isSaving) return;
	const { dropped } = changesIn(draft);
	if (draft.intake?.replacesList && dropped.length > 0 && !(await mayReplace(dropped))) return;
	Object.assign(draft, { isSaving: true, failure: null });
	changed();
	draft.failure = await sendTable(draft);
	draft.isSaving = false;
	announce(draft.failure ?? 'The list is saved.');
	changed();
	if (draft.failure || draft !== shown) return;
	if (!document.activeElement?.matches('textarea, input')) focusSoon('#list-status');
	await send('/topics');
}

/** @param {Row[]} dropped */
function mayReplace(dropped) {
	const examples = dropped.slice(0, 5).map((row) => row.word).join(', ') + (dropped.length > 5 ? '…' : '.');
	const consequence = `${counted(dropped.length, 'word goes', 'words go')}: ${examples} Their results stay.`;
	return confirmed('Replace the list?', consequence, 'Replace');
}

/** Saves the table as it is now, or says why it is not saved. @param {Draft} draft */
async function sendTable(draft) {
	const sent = tableOf(draft).filter(isFilled);
	const latest = await getWords(draft.key);
	if (!latest.entries) return latest.error ?? 'The list was not saved.';
	if (catchUp(draft, latest.entries)) return isUnsaved(draft) ? CHANGED_ELSEWHERE : null;

	const body = new Blob([JSON.stringify({ entries: sent.map(entryOf) })]);
	const { entries, error = '', problems, status } = await putWords(draft.key, body, { format: 'json' });
	if (entries) {
		markSaved(draft, sent, entries);
		return null;
	}
	// With no answer, or with the database late, the list may have been saved after all.
	draft.isUnconfirmed = !status || status >= 500;
	if (problems) {
		draft.problems = new Map(problems.map((problem) => [sent[problem.entry], `${capitalised(problem.error)}.`]));
		show(draft, 'flawed', (row) => draft.problems.has(row));
		focusRow(draft, 0, '.in-word textarea');
	}
	return error;
}
