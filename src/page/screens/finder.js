// The word finder: a form for each kind of puzzle, and what the server finds for it.

/** @import { Reply } from '../protocol.js' */
/** @import { BlockOf, Screen } from '../types.js' */
import { ask } from '../core/connection.js';
import { noteFinderUse } from '../core/daily.js';
import { h } from '../core/dom.js';
import { blocksOf, noticeOf, refusalOf } from '../core/replies.js';
import { changed } from '../core/state.js';
import { counted } from '../core/wording.js';
import { button, field, form, heading, submitButton } from '../parts/controls.js';
import { PUZZLES } from '../parts/puzzles.js';

const PAGE_SIZE = 20;

let puzzle = PUZZLES[0];
/** What is typed in each puzzle's fields. @type {Record<string, string[]>} */
const typed = {};
/** The last search, with the pages that `more` has added. @type {{ query: string, reply: Reply } | null} */
let found = null;

/** @returns {Screen} */
export function finderScreen() {
	const texts = (typed[puzzle.name] ??= puzzle.fields.map(() => ''));
	const fields = puzzle.fields.map(([label, placeholder], index) => field(label, {
		placeholder,
		required: index === 0,
		value: texts[index],
		oninput(/** @type {Event} */ event) {
			texts[index] = /** @type {HTMLInputElement} */ (event.target).value;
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
			puzzle.below?.(texts[0]) ?? null,
			h('div.actions',
				submitButton('Find'),
				puzzle.hasBest && button('Best letter', () => search('best')),
				button('Try the example', tryExample))),
		found && results(found.query, found.reply),
	];
	return { title: 'Word finder', content };
}

/** @param {typeof puzzle} option */
function pick(option) {
	[puzzle, found] = [option, null];
	changed();
}

function tryExample() {
	typed[puzzle.name] = puzzle.fields.map(([, example]) => example);
	puzzle.setUpExample?.();
	changed();
	return search('find');
}

/** @param {'find' | 'best'} command */
async function search(command) {
	const asked = puzzle;
	// Phones curl apostrophes, and join three dots into one character.
	const texts = typed[puzzle.name].map((text) => text.trim().replaceAll('’', "'").replaceAll('…', '...'));
	const query = texts[0] && puzzle.query(...texts).trim();
	// With no query, the server would start asking questions.
	if (!query) return;
	const reply = await ask(`/${command} ${query}`);
	if (!refusalOf(reply)) noteFinderUse();
	// The server's first page stops where the commonest words end, which may be after one or two.
	const [first] = blocksOf(reply, 'words');
	if (first?.remaining > 0 && first.words.length < PAGE_SIZE) await addPage(first);
	if (puzzle !== asked) return;
	found = refusalOf(reply) ? null : { query, reply };
	changed();
	// On a phone the results are below the form, and out of sight.
	requestAnimationFrame(() => document.querySelector('.found')?.scrollIntoView({ block: 'nearest' }));
}

/** @param {BlockOf<'words'>} words */
async function addPage(words) {
	const [next] = blocksOf(await ask('/more'), 'words');
	if (!next) return;
	words.words.push(...next.words);
	words.remaining = next.remaining;
	changed();
}

/** @param {string} query @param {Reply} reply */
function results(query, reply) {
	const [phrases] = blocksOf(reply, 'phrases');
	const pages = blocksOf(reply, 'words');
	const best = noticeOf(reply, 'best');
	/** @param {string} title @param {...import('../core/dom.js').Child} body */
	const card = (title, ...body) =>
		h('section.card.found', { key: reply }, h('h2', { tabindex: -1, focus: true }, title), body);
	if (best) return card(`The best letter is ${best.letter}`, h('p.note', `${wordsFit(best.total)}.`));
	if (phrases) return card(...phraseResults(query, phrases.phrases, pages));
	const [page] = pages;
	if (noticeOf(reply, 'nothing_left')) return card('No letter is left to call');
	return card(wordsFit(page?.total ?? 0),
		h('p.note', noticeOf(reply, 'tip')?.text),
		page && wordList(page),
		page?.remaining > 0 && [
			h('p.note', `These are the first ${page.words.length}.`),
			button('Show more', () => addPage(page)),
		]);
}

/**
 * A word that nothing fits keeps its blanks in every answer, so an answer may be no more than the board itself.
 * @param {string} query @param {string[]} answers @param {BlockOf<'words'>[]} pages one for each word
 * @returns {[string, ...import('../core/dom.js').Child[]]} a title, and what goes under it
 */
function phraseResults(query, answers, pages) {
	const blanksIn = (/** @type {string} */ text) => text.replace(/[^_?.]/g, '').length;
	const isWhole = !answers[0].includes('_');
	if (!isWhole && blanksIn(answers[0]) >= blanksIn(query)) {
		return ['Nothing fits this board', h('p.note', 'Check its letters, and the number of blanks in each word.')];
	}
	return [
		isWhole ? 'The whole answer might be' : 'Only some of the words fit',
		h('ol.phrases', answers.map((answer) => h('li', answer))),
		pages.map((page, index) => [
			h('h3', `Word ${index + 1} `,
				h('span.note', wordsFit(page.total), page.total > page.words.length && ', such as')),
			wordList(page),
		]),
	];
}

/** @param {number} total */
function wordsFit(total) {
	return total > 0 ? counted(total, 'word fits', 'words fit') : 'No words fit';
}

/** @param {BlockOf<'words'>} page */
function wordList(page) {
	return h('ul.words', page.words.map((word) => h('li', word)));
}
