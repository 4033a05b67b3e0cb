// A spelling test as a pupil sees it: one word to type, the answers so far, and at the end their corrections.

/** @import { CorrectionRow, RoomView, TestProgress } from '../../protocol.js' */
/** @import { Child } from '../../core/dom.js' */
/** @import { Question } from '../../parts/keyboard.js' */
import { h } from '../../core/dom.js';
import { announce, changed, state } from '../../core/state.js';
import { spelledOut } from '../../core/wording.js';
import { AS_TYPED, button, form, hasRealKeys, submitButton, table } from '../../parts/controls.js';
import { keyboard } from '../../parts/keyboard.js';
import { answerField } from '../../parts/moves.js';
import { sendAnswers, sitting, unsent, write } from './answers.js';

/** When the teacher moves on, the field follows her once the pupil has not typed for this long. */
const PAUSE_MS = 2500;
/** The server takes no longer answer. */
const LONGEST_ANSWER = 50;
/** The keys are those of a game of spell. @type {Question} */
const SPELLING = { asks: 'spelling', board: null, hint: null, tries: [] };

/**
 * The one answer field, which stays in place so that a tablet's keyboard stays up. `asked` is the teacher's word when
 * the field was turned to word `number`. `typedAt` is zero if the pupil has not begun, or has said that they are done.
 */
let slot = { sitting: '', number: 0, asked: 0, text: '', typedAt: 0 };
let pauseTimer = 0;

/** For each drawing of the class's screen, in a test or not. */
export function followTest() {
	// After a crash, another test may have the same number.
	if (!sitting()) slot.sitting = '';
	sendAnswers();
}

/** @param {RoomView} room @param {TestProgress} test @returns {Child} */
export function testPaper(room, { number: asked, words }) {
	// A page that is cut off does not hear the teacher move on, though the pupil does. So they may go on by themselves.
	const isCutOff = state.connection !== 'ready' || state.overdue > 0;
	const isTyping = Date.now() - slot.typedAt < PAUSE_MS;
	/** @param {number} number */
	const answerTo = (number) => unsent()[number] ?? room.test?.answers[number - 1] ?? '';
	/** @param {number} number */
	function turnTo(number) {
		slot = { sitting: sitting() ?? '', number, asked, text: answerTo(number), typedAt: 0 };
	}
	const isOutOfStep = slot.asked !== asked || (slot.number > asked && !isCutOff);
	if (slot.sitting !== sitting() || (isOutOfStep && !isTyping)) turnTo(asked);
	const furthest = Math.max(asked, slot.number, ...Object.keys(unsent()).map(Number));
	const answers = Array.from({ length: furthest }, (_, index) => answerTo(index + 1));

	function done() {
		const text = slot.text.trim();
		write(slot.number, text);
		if (text) announce(`Word ${slot.number}: ${spelledOut(text)}.`);
		slot.typedAt = 0;
		if (slot.number < asked) turnTo(asked);
		if (hasRealKeys()) answerField()?.focus();
		changed();
	}
	/** @param {number} number */
	function goTo(number) {
		turnTo(number);
		if (hasRealKeys()) answerField()?.focus({ preventScroll: true });
		scrollTo(0, 0);
		changed();
	}
	const input = {
		...AS_TYPED, writingsuggestions: 'false', id: 'answer', name: 'text', dir: 'auto', maxlength: LONGEST_ANSWER,
		enterkeyhint: 'done', 'aria-label': `Your answer to word ${slot.number}`, value: slot.text, oninput: noteTyping,
		focus: hasRealKeys(),
	};
	return h('div.columns.lopsided.playing',
		h('div.game',
			h('section.stage.dictation', { 'aria-label': 'The word' },
				h('h2', `Word ${slot.number} of ${words}`),
				h('p.remark', advice(asked, answers[slot.number - 1]))),
			h('section.controls', { 'aria-label': 'Your answer' },
				form('.answer.written', done, h('input', input), submitButton('Done')),
				// The keys change the field without typing in it.
				h('div', { onclick: noteTyping }, keyboard(SPELLING)),
				// Above the keys, it would move them from under a finger as it came and went.
				isCutOff && slot.number >= asked && slot.number < words
					&& button(`Go on to word ${slot.number + 1}`, () => goTo(slot.number + 1)))),
		h('section.card',
			h('h2', 'Your answers'),
			h('p.note', 'Choose one to change it. Nothing is marked until the end.'),
			h('ol.paper', answers.map((answer, index) => paperLine(index + 1, answer, goTo)))));
}

function noteTyping() {
	const text = answerField()?.value ?? slot.text;
	if (text === slot.text) return;
	Object.assign(slot, { text, typedAt: Date.now() });
	write(slot.number, text.trim());
	clearTimeout(pauseTimer);
	// A timer may fire a little before its time by the clock.
	pauseTimer = setTimeout(changed, PAUSE_MS + 50);
}

/** @param {number} asked @param {string} answer to the word that the field is on */
function advice(asked, answer) {
	const isOvertaken = slot.asked !== asked && slot.number < asked;
	if (isOvertaken) return 'Your teacher has moved on. Finish this word, and press Done.';
	if (state.connection === 'lost' && unsent()[slot.number]) return 'Your answer is kept until the connection is back.';
	if (answer && !slot.text.trim()) return `Type a new answer, or it stays as “${answer}”.`;
	if (slot.number < asked) return 'You have gone back. Press Done to catch up.';
	if (answer && !slot.typedAt && !unsent()[slot.number]) return 'Your answer is in. You can still change it.';
	return 'Listen, and type the word.';
}

/** @param {number} number @param {string} answer @param {(number: number) => void} goTo */
function paperLine(number, answer, goTo) {
	const current = number === slot.number ? 'step' : null;
	return h('li', h('button', { type: 'button', onclick: () => goTo(number), 'aria-current': current },
		h('span.unseen', 'Word '), h('span.place', number), ' ',
		answer ? asWritten(answer) : h('span.note', 'No answer yet')));
}

/** A browser must not translate a spelling. @param {string} text */
function asWritten(text) {
	return h('bdi', { translate: 'no' }, text);
}

/** @param {CorrectionRow[]} rows */
export function corrections(rows) {
	const cells = rows.map(({ word, answer, right }) => [
		[asWritten(word), !right && h('span.unseen', `, spelled ${spelledOut(word)}`)],
		answer === null ? h('span.note', 'No answer') : asWritten(answer),
		h('span.verdict', { role: 'img', 'aria-label': right ? 'Right' : 'Wrong' }, right ? '✓' : '✗'),
	]);
	const marks = rows.map((row) => ({ class: !row.right && 'marked' }));
	return h('section.card.corrections',
		h('h2', `You got ${rows.filter((row) => row.right).length} of ${rows.length} right`),
		table('Your corrections', ['Word', 'You wrote', 'Mark'], cells, marks));
}
