// The card that brings in words which are pasted or in a file, with the choices of how to read them.

/** @import { Draft, Intake, ReadingChoices } from '../../../types.js' */
import { h } from '../../../core/dom.js';
import { changed } from '../../../core/state.js';
import { counted } from '../../../core/wording.js';
import { AS_TYPED, button, choice, field, filePicker, form, isolated, table } from '../../../parts/controls.js';
import { EVERYTHING, countShared, update } from './draft.js';
import { begin, revise } from './reading.js';
import { focusSoon, valueOf } from './table.js';

const LAYOUTS = [
	['', 'Work it out'], ['columns', 'I choose'], ['topics', 'Each column is a topic'], ['words', 'Every cell is a word'],
];
const SEPARATORS = [
	['', 'Work it out'], ['tab', 'Tab'], ['comma', 'Comma'], ['semicolon', 'Semicolon'],
	[' - ', 'Dash'], ['colon', 'Colon'], ['pipe', 'Bar'], ['space', 'Space'],
];
const ROLES = [['', 'Leave out'], ['word', 'Word'], ['hint', 'Hint'], ['topic', 'Topic'], ['also', 'Other answers']];
const LONGEST_QUOTE = 40;
const USES = [['add', 'Add them to the list'], ['replace', 'Replace the list with them']];

/** @param {Draft} draft */
export function intakeCard(draft) {
	if (draft.intake) return readingCard(draft, draft.intake);
	/** @param {Event} event */
	function oninput(event) {
		draft.pasted = valueOf(event);
		changed();
	}
	const placeholder = 'necessary - One collar and two sleeves\nrhythm - It keeps the beat';
	// Once there is a list, this card makes room for it, and leaves the highlight to its Save button.
	const hasList = draft.saved?.length !== 0;
	return form('.card', () => begin(draft, new Blob([draft.pasted])),
		h('div.titlebar', h('h2', 'Bring in words'),
			h('p.note', 'One word a line is enough. Spreadsheet cells work too, as do Excel, CSV and Quizlet files.')),
		h('div.fields.paste',
			h('label.field', h('span', 'Paste your list'), h('textarea', {
				...AS_TYPED, rows: hasList ? 2 : 6, required: true, placeholder, value: draft.pasted, oninput,
			})),
			h('div.actions',
				h('button.button', { class: (draft.pasted || !hasList) && 'primary' }, 'Preview'),
				filePicker('Upload a file', (file) => begin(draft, file)))));
}

/** @param {Draft} draft @param {Intake} intake */
function readingCard(draft, intake) {
	const { entries, warnings = [], error } = intake.reading;
	/** @param {Event} event */
	function oninput(event) {
		const topic = valueOf(event);
		const rows = intake.rows.map((row) =>
			(intake.untitled.has(row.id) && row.topic === intake.topic ? { ...row, topic } : row));
		update(draft, { intake: { ...intake, rows, topic } }, 'topic');
	}
	/** @param {string} use */
	function chooseUse(use) {
		update(draft, { intake: { ...intake, replacesList: use === 'replace' } });
	}
	function cancel() {
		update(draft, { intake: null, showing: EVERYTHING });
		focusSoon('form textarea');
	}
	const shared = intake.replacesList ? 0 : countShared(intake.rows, draft.rows);
	const title = entries ? `Check these: ${counted(intake.rows.length, 'word')}` : 'A problem';
	return h('section.card.intake',
		h('div.titlebar', h('h2', { tabindex: -1, focus: true }, title), button('Cancel', cancel)),
		error ? h('p.problem', error) : h('p.note', 'They are in the table below. Mend any that are wrong, then save.'),
		entries && intake.isGuess && h('p.problem', 'The columns were not clear. Are these the right ones?'),
		warnings.length > 0 && h('details.warnings', { open: warnings.length <= 5 },
			h('summary', counted(warnings.length, 'thing to check', 'things to check')),
			h('ul', warnings.map((warning) => h('li', withItsLine(warning, intake.lines))))),
		intake.reading.rows?.length ? choicesView(draft, intake)
			: error && button('Try again', () => revise(draft, intake, {})),
		entries && h('div.fields',
			intake.untitled.size > 0
				&& field('Topic, for words with none', { placeholder: 'week 5', maxlength: 60, value: intake.topic, oninput }),
			draft.rows.length > 0 && choice('These words', USES, intake.replacesList ? 'replace' : 'add', chooseUse)),
		shared > 0 && h('p.note', `${counted(shared, 'is', 'are')} in the list already, and will be as below.`));
}

/** What was pasted is no longer on the screen, so a line's number alone would tell her nothing.
 * @param {string} warning @param {string[]} lines */
function withItsLine(warning, lines) {
	const line = lines[Number(/^line (\d+):/.exec(warning)?.[1]) - 1]?.trim();
	if (!line) return warning;
	const quote = line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
	return [h('strong', isolated(quote)), ', ', warning];
}

/** @param {Draft} draft @param {Intake} intake */
function choicesView(draft, intake) {
	const { choices, isGuess, reading: { sheets = [], error } } = intake;
	const choose = (/** @type {Partial<ReadingChoices>} */ change) => revise(draft, intake, change);
	const separators = SEPARATORS.some(([value]) => value === choices.separator)
		? SEPARATORS : [...SEPARATORS, [choices.separator, choices.separator.trim() || 'Several spaces']];
	const sheetOptions = [['', 'All that are lists'], ...sheets.map((name, index) => [`${index + 1}`, name])];
	const isByColumn = !choices.layout || choices.layout === 'columns';
	const open = Boolean(isGuess || error || choices.layout || choices.separator || choices.sheet);
	return h('details.choices', { open },
		h('summary', 'Read it another way'),
		h('div.fields',
			// Another sheet or separator has other columns.
			sheets.length > 0 && choice('Sheet', sheetOptions, choices.sheet, (sheet) => choose({ sheet, layout: '' })),
			choice('Columns', LAYOUTS, choices.layout, (layout) => choose({ layout })),
			choice('Between cells', separators, choices.separator, (separator) => choose({ separator, layout: '' }))),
		isByColumn && columnChooser(intake, choose));
}

/** @param {Intake} intake @param {(change: Partial<ReadingChoices>) => unknown} choose */
function columnChooser({ choices, reading: { rows = [] } }, choose) {
	const columns = [...Array(Math.max(...rows.map((row) => row.length))).keys()];
	/** Each role belongs to one column. @param {number} index @param {string} role */
	function assign(index, role) {
		const roles = columns.map((column) => (choices.roles[column] === role ? '' : choices.roles[column] ?? ''));
		roles[index] = role;
		choose({ layout: 'columns', roles });
	}
	const headers = columns.map((index) =>
		h('th', choice(`Column ${index + 1}`, ROLES, choices.roles[index] ?? '', (role) => assign(index, role))));
	// The sample starts where the table does, under any titles.
	const start = choices.header >= 0 ? choices.header : rows.findIndex((row) => row.length > 1);
	const sample = rows.slice(Math.max(0, start)).slice(0, 4).map((row) => columns.map((index) => isolated(row[index])));
	const headerOptions = [['-1', 'None'], ...rows.map((row, index) => [`${index}`, row.join(' | ').slice(0, 60)])];
	return h('div.chooser.stack',
		table('The first rows of your file', headers, sample),
		choice('Row that names the columns', headerOptions, `${choices.header}`,
			(header) => choose({ layout: 'columns', header: Number(header) })));
}
