// Who has done this week's practice, everyone's marks over the term, and one pupil's own words.

/** @import { ProgressRow, RoomView } from '../../protocol.js' */
/** @import { Gradebook, Pupil } from './gradebook.js' */
import { h } from '../../core/dom.js';
import { noticeOf, rowsOf } from '../../core/replies.js';
import { changed } from '../../core/state.js';
import { className, counted } from '../../core/wording.js';
import { bar, button, choice, isolated, table } from '../../parts/controls.js';
import { download } from '../../parts/sharing.js';
import { fileName } from './classes.js';
import { Fetched } from './fetched.js';
import { csvOf, currentTopic, gradebookOf, stageOf, testAverage } from './gradebook.js';
import { wordsTable } from './tries.js';

/** A term's weeks. */
const TOPICS_ON_SCREEN = 13;
/** On paper each pupil has a single line, so that a whole class fits one sheet. */
const TOPICS_ON_A_SHEET = 10;

const progress = new Fetched();
const pupilWords = new Fetched();
/** The topic that she has picked in place of this week's, and the page of the grid that she has turned to.
 * @type {{ topic?: number, page?: number }} */
let picked = {};
let isPrinting = false;

addEventListener('beforeprint', () => setPrinting(true));
addEventListener('afterprint', () => setPrinting(false));

/** Paper gets every page of the grid, and the screen only one. @param {boolean} is */
function setPrinting(is) {
	isPrinting = is;
	changed();
}

/** `print` holds up the script, so the page must be drawn for paper before it is called. */
async function printAll() {
	setPrinting(true);
	await Promise.resolve();
	print();
}

/** The pupil whose own page is open, as in `#room/progress/pupil=Ada`. */
function openPupil() {
	return new URLSearchParams(location.hash.split('/')[2]).get('pupil');
}

export function refreshProgress() {
	picked = {};
	return fetchProgress();
}

function fetchProgress() {
	return Promise.all([progress.ask('/progress'), openPupil() && pupilWords.ask(`/progress ${openPupil()}`)]);
}

/** @param {typeof picked} choices */
function pick(choices) {
	picked = choices;
	changed();
}

/** @param {RoomView} room */
export function progressTab(room) {
	const { reply } = progress;
	if (!reply) return progress.status();
	const gradebook = gradebookOf(rowsOf(reply, 'progress') ?? []);
	if (openPupil()) return pupilPage(gradebook);
	if (gradebook.pupils.length === 0) {
		return h('section.card.centred', h('h2', 'No pupils yet'), h('p', 'Each appears here once they have joined.'));
	}
	const last = gradebook.topics.length - 1;
	const topic = Math.min(picked.topic ?? currentTopic(gradebook, room.topic), last);
	const leftOut = noticeOf(reply, 'class_progress')?.topics_left_out ?? 0;
	const options = gradebook.topics.map(({ label }, index) => [`${index}`, label]);
	return [
		h('div.titlebar.filters',
			last > 0 && choice('Topic', options, `${topic}`, (index) => pick({ topic: Number(index) })),
			h('div.actions',
				button('Refresh', fetchProgress),
				button('Print', printAll),
				button('Download CSV', () => download(fileName('progress', 'csv'), csvOf(gradebook))))),
		printedOn(),
		topicSummary(gradebook, topic),
		grid(gradebook, topic, className(room)),
		leftOut > 0 && h('p.note', `The list’s first ${counted(leftOut, 'topic is', 'topics are')} only in the report.`),
	];
}

function printedOn() {
	return h('p.note.printed', `Progress on ${new Date().toLocaleDateString(undefined, { dateStyle: 'long' })}`);
}

/** @param {string} name */
function pupilLink(name) {
	return h('a', { href: `#room/progress/${new URLSearchParams({ pupil: name })}` }, isolated(name));
}

/** @param {Gradebook} gradebook @param {number} topic */
function topicSummary({ topics, pupils }, topic) {
	const { label, words } = topics[topic];
	const [done, begun, untouched] = ['done', 'begun', 'untouched'].map((stage) =>
		pupils.filter(({ cells }) => stageOf(cells[topic]) === stage));
	const names = (/** @type {string} */ title, /** @type {Pupil[]} */ some) => some.length > 0
		&& h('p', h('strong', `${title}: `), some.map(({ name }, index) => [index > 0 && ', ', isolated(name)]));
	const goal = `${done.length === 1 ? 'has' : 'have'} solved ${words === 1 ? 'its word' : `all ${words} words`}`;
	return h('section.card.week',
		h('h2', isolated(label), `: ${done.length} of ${pupils.length} ${goal}`),
		bar(done.length / pupils.length, begun.length / pupils.length),
		names('Not started', untouched),
		names('Part of the way', begun));
}

/** @param {Gradebook} gradebook @param {number} topic @param {string} title the class's, for each sheet of paper */
function grid(gradebook, topic, title) {
	const size = isPrinting ? TOPICS_ON_A_SHEET : TOPICS_ON_SCREEN;
	const pages = Math.ceil(gradebook.topics.length / size);
	const page = Math.min(picked.page ?? Math.floor(topic / size), pages - 1);
	const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
		button(label, () => pick({ ...picked, page: to }), { class: 'small', disabled: to < 0 || to >= pages });
	return (isPrinting ? [...Array(pages).keys()] : [page]).map((shown) =>
		h('section.card.gradebook',
			h('div.titlebar',
				h('h2', 'Practice and marks', isPrinting && shown > 0 && [': ', isolated(title)]),
				pages > 1 && h('div.actions', turn('Earlier topics', page - 1), turn('Later topics', page + 1))),
			h('p.cell-legend',
				h('span', h('span.cell.done', '✓'), ' Every word solved'),
				h('span', h('span.cell.begun', '7'), ' Words solved so far'),
				h('span', h('strong', '9/10'), ' Latest test')),
			gridPage(gradebook, [shown * size, (shown + 1) * size], topic)));
}

/** @param {Gradebook} gradebook @param {number[]} range the indexes of its topics @param {number} current */
function gridPage({ topics, pupils }, [first, end], current) {
	const headers = topics.slice(first, end).map(({ label, words }, index) =>
		h('th', { scope: 'col', class: first + index === current && 'current' },
			isolated(label), h('small', counted(words, 'word'))));
	const rows = pupils.map((pupil) =>
		[pupilLink(pupil.name), percentage(testAverage(pupil)), ...pupil.cells.slice(first, end).map(gridCell)]);
	return table('Progress', ['Pupil', 'All tests', ...headers], rows);
}

/** @param {number | null} value */
function percentage(value) {
	return value === null ? '–' : `${value}%`;
}

/** @param {ProgressRow} cell */
function gridCell(cell) {
	const stage = stageOf(cell);
	return h('span.cell', { class: stage },
		h('span', { 'aria-hidden': true }, { done: '✓', begun: cell.solved, untouched: '–' }[stage]),
		h('span.unseen', `${cell.solved} solved`, cell.mark !== null && ', test '),
		cell.mark !== null && h('strong', `${cell.mark}/${cell.out_of}`));
}

/** @param {Gradebook} gradebook */
function pupilPage({ topics, pupils }) {
	const { reply } = pupilWords;
	const summary = reply && noticeOf(reply, 'pupil_progress');
	const words = (reply && rowsOf(reply, 'pupil_words')) ?? [];
	const name = summary?.name ?? openPupil();
	const pupil = pupils.find((one) => one.name === name);
	const average = pupil ? testAverage(pupil) : null;
	const rows = pupil?.cells.map(({ solved, words: all, mark, out_of, last_at }, index) => [
		isolated(topics[index].label),
		`${solved} of ${all}`,
		mark === null ? '–' : `${mark}/${out_of}`,
		last_at === null ? '–' : new Date(last_at * 1000).toLocaleDateString(undefined, { dateStyle: 'medium' }),
	]);
	return [
		h('div.titlebar.filters',
			h('a.button', { href: '#room/progress' }, 'All pupils'),
			h('div.actions', button('Refresh', fetchProgress), button('Print', printAll))),
		printedOn(),
		h('h2', isolated(name), average !== null && `: ${average}% in tests`),
		pupilWords.status(),
		reply && words.length === 0 && h('p.note', 'No results yet.'),
		words.length > 0 && wordsTable(words, summary?.words_left_out ?? 0),
		rows && h('section.card', h('h2', 'Topics'), table('Topics', ['Topic', 'Solved', 'Test', 'Last try'], rows)),
	];
}
