// The keys, the field and the clock that the wheel's games share.

/** @import { Child, Props } from '../../core/dom.js' */
/** @import { WheelView } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { state } from '../../core/state.js';
import { AS_TYPED, form, submitButton } from '../../parts/controls.js';
import { move } from '../../parts/moves.js';
import { clock, secondsUntil } from '../../parts/round.js';

export const VOWELS = [...'AEIOU'];
const CONSONANT_ROWS = ['BCDFGHJKLMN', 'PQRSTVWXYZ'];

/** The moment whose passing has been reported to the server. @type {number | null} */
let reportedEnd = null;

/**
 * @param {WheelView} wheel
 * @param {Child} vowelsLabel
 * @param {(letter: string) => Props} propsOf for the key of a letter that has not been called
 */
export function letterKeys({ called, board }, vowelsLabel, propsOf) {
	/** @param {string} letter */
	function key(letter) {
		if (!called.includes(letter)) return h('button.key', { type: 'button', ...propsOf(letter) }, letter);
		const isHit = board.normalize('NFD').includes(letter);
		const label = `${letter}, ${isHit ? 'on the board' : 'not on the board'}`;
		// A key that was truly disabled would drop the focus.
		const props = { type: 'button', class: isHit ? 'hit' : 'miss', 'aria-label': label, 'aria-disabled': true };
		return h('button.key', props, letter);
	}
	return h('div.keyboard.letters', { translate: 'no' },
		h('div.keyboard', { role: 'group', 'aria-label': 'Consonants' },
			CONSONANT_ROWS.map((row) => h('div.keys', [...row].map(key)))),
		h('div.keys.vowels', { role: 'group', 'aria-label': 'Vowels' }, h('span.note', vowelsLabel), VOWELS.map(key)));
}

/**
 * @param {string} label
 * @param {string} action what its button says
 * @param {(text: string, element: HTMLFormElement) => unknown} submit
 * @param {Props} [props] more for the field
 */
export function answerForm(label, action, submit, props) {
	const input = { id: 'answer', name: 'text', 'aria-label': label, placeholder: label, enterkeyhint: 'send' };
	return form('.answer', ({ text }, element) => text && state.connection === 'ready' && submit(text, element),
		h('input', { ...AS_TYPED, ...input, ...props }), submitButton(action));
}

/** Against a clock, the next answer may be typed before the last has been judged.
 * @param {string} text @param {HTMLFormElement} element */
export function tryAnswer(text, element) {
	move(`/guess ${text}`);
	element.reset();
	// A tap on the button must not put a phone's keyboard away.
	element.querySelector('input')?.focus({ preventScroll: true });
}

/** A game's own clock. The server does not end the game unasked, so this tells it when the time has run out. */
export function gameClock() {
	const { endsAt } = state.clock;
	if (endsAt && secondsUntil(endsAt) === 0 && endsAt !== reportedEnd && state.connection === 'ready') {
		reportedEnd = endsAt;
		// If the link is lost first, the next one tries again.
		move('/done').catch(() => (reportedEnd = null));
	}
	return clock();
}

/** The latest remark, or else what to do. @param {Child} instruction */
export function remarkOr(instruction) {
	const { remark } = state;
	return h('p.remark', { key: remark, class: remark?.tone }, remark?.text ?? instruction);
}

/** @param {Child} title @param {...Child} rest */
export function endingPanel(title, ...rest) {
	return h('section.ending', h('h2', { tabindex: -1, focus: true }, title), rest);
}
