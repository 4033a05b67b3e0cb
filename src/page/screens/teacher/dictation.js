// Giving a spelling test: its controls and the device's voice. Nothing here shows a word, so the projector uses it too.

/** @import { Props } from '../../core/dom.js' */
/** @import { TestProgress, TestWord } from '../../protocol.js' */
import { ask } from '../../core/connection.js';
import { hush, prepareToSpeak, speak, speakOnce, voiceFor } from '../../core/speech.js';
import { changed } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { view } from '../../core/view.js';
import { counted } from '../../core/wording.js';
import { button, checkbox } from '../../parts/controls.js';
import { confirmed } from '../../parts/question.js';

/** The word that the class is on. */
export function currentWord() {
	return view.room?.test?.read_out.slice(-1)[0];
}

/** A hint that has the word in it, or a gap for it, is its sentence. Any other may be in another language, or tell
 * how the word is spelled. @param {TestWord} word */
export function sentenceOf({ say, hint }) {
	const filled = hint?.replace(/_{2,}/g, () => say.word);
	const spaced = (/** @type {string} */ text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{M}]+/gu, ' ').trim()} `;
	return filled && spaced(filled).includes(spaced(say.word)) ? filled : null;
}

/** As a teacher gives it: the word, its sentence, and the word again. @param {TestWord} word */
function script(word) {
	const sentence = sentenceOf(word);
	return sentence ? [word.say.word, sentence, word.say.word] : [word.say.word];
}

export function voiceSwitch() {
	return checkbox('This device speaks each word', Boolean(tab.get('speaksTest')), (isOn) => {
		tab.set('speaksTest', isOn);
		if (isOn) prepareToSpeak();
		else hush();
		changed();
	});
}

/** @param {string} label @param {Props} props */
export function startButton(label, props) {
	function start() {
		if (tab.get('speaksTest')) prepareToSpeak();
		return ask('/test');
	}
	return button(label, start, props);
}

/** The buttons that have the device say the current word. It says each new one unasked, if she has chosen that. */
export function speakingButtons() {
	const word = currentWord();
	if (!word || !voiceFor(word.say.language)) return null;
	const { language } = word.say;
	const isSpeaking = tab.get('speaksTest');
	if (isSpeaking) speakOnce(`${word.number} ${word.word}`, script(word), language);
	return [
		button(isSpeaking ? 'Say it again' : 'Say it', () => speak(script(word), language)),
		button('Slower', () => speak([word.say.word], language, { isSlow: true })),
	];
}

/** For a word that has gone by. @param {TestWord} word */
export function sayButton(word) {
	const { language } = word.say;
	const props = { class: 'small', 'aria-label': `Say word ${word.number}` };
	return voiceFor(language) && button('Say', () => speak(script(word), language), props);
}

/** @param {TestProgress} test */
export function movingButtons({ number, words }) {
	if (number === words) return [button('Mark the test', finish, { class: 'primary' }), null];
	return [button('Next word', () => ask(`/next ${number}`), { class: 'primary' }), button('End it early', finish)];
}

async function finish() {
	const round = view.room?.round;
	if (!round?.test) return;
	const { number, words, answered } = round.test;
	const behind = round.playing - answered;
	const consequences = [
		number < words && `It is marked on the ${counted(number, 'word')} so far.`,
		behind > 0 && `${counted(behind, 'pupil has', 'pupils have')} not begun this word.`,
		'Nobody can change an answer after this.',
	];
	if (!(await confirmed('Mark the test now?', consequences.filter(Boolean).join(' '), 'Mark it'))) return;
	hush();
	if (view.room?.round?.number === round.number) await ask('/stop');
}
