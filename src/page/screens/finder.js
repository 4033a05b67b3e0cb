// The word finder. Each kind of puzzle is a small form that writes a query, as docs/finder.md describes.

/** @import { Reply } from '../protocol.js' */
/** @import { BlockOf, Screen } from '../types.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { blocksOf, noticeOf, refusalOf } from '../core/replies.js';
import { announce, changed } from '../core/state.js';
import { counted } from '../core/wording.js';
import { button, field, form, heading, submitButton } from '../parts/controls.js';

/**
 * Each field is a label, an example, and the keyword that goes before its text. The first must be filled in.
 * @type {{ name: string, help: string, fields: string[][], hasBest?: boolean }[]}
 */
const PUZZLES = [
	{ name: 'Crossword', help: 'Use ? for a blank, and * for any run of letters.', fields: [['Slot', '?a??i??', '']] },
	{
		name: 'Wheel of Fortune',
		help: 'Copy the board with its spaces and punctuation. Use _ for a blank.',
		fields: [['Board', 'T_E _EST __ __T_ __RL_S', ''], ['Letters called', 'rstlne', 'called']],
		hasBest: true,
	},
	{
		name: 'Hangman',
		help: 'Use _ for a blank.',
		fields: [['Board', '_app_', ''], ['Letters missed', 'et', 'not']],
		hasBest: true,
	},
	{ name: 'Anagram', help: 'Words of exactly these letters.', fields: [['Letters', 'listen', 'anagram']] },
	{ name: 'Scrabble rack', help: 'Longest first. Use ? for a blank tile.', fields: [['Rack', 'retain?', 'from']] },
	{
		name: 'Spelling Bee',
		help: 'Words of four letters or more.',
		fields: [['All seven letters', 'adehnty', '4+ only'], ['Centre letter', 'h', 'letters']],
	},
	{
		name: 'Wordle',
		help: 'Use ? for a place that is not green, or [^a] where a yellow A stood.',
		fields: [['Greens', '?r[^a]??', ''], ['Yellows', 'a', 'letters'], ['Greys', 'cne', 'not']],
	},
	{
		name: 'Any query',
		help: 'Combine terms: 5, 4+, 5-7, letters at, pattern pp, not et, only abc, un*able, [aeiou]??.',
		fields: [['Query', '5 letters at not e', '']],
	},
];

let puzzle = PUZZLES[0];
/** What is typed in each puzzle's fields. @type {Record<string, Record<string, string>>} */
const typed = {};
/** The last search, with the pages that `more` has added. @type {{ line: string, reply: Reply } | null} */
let found = null;

/** @returns {Screen} */
export function finderScreen() {
	const values = (typed[puzzle.name] ??= {});
	const fields = puzzle.fields.map(([label, placeholder], index) => field(label, {
		placeholder,
		required: index === 0,
		value: values[label] ?? '',
		oninput(/** @type {Event} */ event) {
			values[label] = /** @type {HTMLInputElement} */ (event.target).value;
			changed();
		},
	}));
	const content = [
		heading('Word finder'),
		h('div.tabs.wrapping', { role: 'group', 'aria-label': 'Kind of puzzle' }, PUZZLES.map((option) =>
			h('button', { type: 'button', 'aria-pressed': option === puzzle, onclick: () => pick(option) }, option.name))),
		form('.card.query', () => search('find'),
			h('div.fields', { key: puzzle }, fields),
			h('p.note', puzzle.help),
			h('div.actions',
				submitButton('Find'),
				puzzle.hasBest && button('Best letter', () => search('best')),
				button('Try the example', tryExample))),
		found && results(found.line, found.reply),
	];
	return { title: 'Word finder', content };
}

/** @param {typeof puzzle} option */
function pick(option) {
	[puzzle, found] = [option, null];
	changed();
}

function tryExample() {
	typed[puzzle.name] = Object.fromEntries(puzzle.fields.map(([label, example]) => [label, example]));
	return search('find');
}

/** @param {'find' | 'best'} command */
async function search(command) {
	const terms = puzzle.fields.map(([label, , keyword]) => {
		// Phones curl apostrophes, and join three dots into one character.
		const text = (typed[puzzle.name][label] ?? '').trim().replaceAll('’', "'").replaceAll('…', '...');
		if (!keyword || !text) return text;
		return `${keyword} ${text.replace(/[\s,]/g, '')}`;
	});
	// With no query, the server would start asking questions.
	if (!terms[0]) return;
	const line = `${command} ${terms.filter(Boolean).join(' ')}`;
	const reply = await ask(`/${line}`);
	found = refusalOf(reply) ? null : { line, reply };
	if (found) announce(summary(reply));
	changed();
}

/** @param {BlockOf<'words'>} words */
async function showMore(words) {
	const [next] = blocksOf(await ask('/more'), 'words');
	words.words.push(...(next?.words ?? []));
	words.remaining = next?.remaining ?? 0;
	changed();
}

/** @param {Reply} reply */
function summary(reply) {
	const [best, [words]] = [noticeOf(reply, 'best'), blocksOf(reply, 'words')];
	if (best) return `The best letter is ${best.letter}`;
	if (blocksOf(reply, 'phrases').length > 0) return 'The whole answer might be';
	return words?.total ? counted(words.total, 'word fits', 'words fit') : 'No words fit';
}

/** @param {string} line @param {Reply} reply */
function results(line, reply) {
	const [[phrases], pages, best] = [blocksOf(reply, 'phrases'), blocksOf(reply, 'words'), noticeOf(reply, 'best')];
	const list = (/** @type {BlockOf<'words'>} */ page) => h('ul.words', page.words.map((word) => h('li', word)));
	return h('section.card',
		h('div.titlebar', h('h2', summary(reply)), h('code', line)),
		h('p.note', noticeOf(reply, 'tip')?.text, best && `${counted(best.total, 'word fits', 'words fit')}.`),
		phrases && h('ol.phrases', phrases.phrases.map((phrase) => h('li', phrase))),
		phrases
			? pages.map((page, index) => [h('h3', `Word ${index + 1}`), list(page)])
			: pages.map((page) => [list(page), page.remaining > 0 && button('Show more', () => showMore(page))]));
}
