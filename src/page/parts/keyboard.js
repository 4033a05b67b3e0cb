// The keys on the screen. They follow from the list's alphabet, never from the word.

/** @import { GameView } from '../protocol.js' */
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { answerField, pressKey, takesLetters } from './moves.js';
import { directionOf } from './tiles.js';

/** @typedef {Pick<GameView, 'asks' | 'board' | 'hint' | 'tries'>} Question all that the keys go by */

const FEWEST_KEYS = 20;
const LATIN = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const QWERTY = ['QWERTYUIOP', 'ASDFGHJKL', 'ZXCVBNM'].map((row) => [...row]);

/** A short list uses few letters, which would give its words away. So an alphabet that it uses is shown whole. */
const ALPHABETS = [
	LATIN,
	[...'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ'],
	[...'АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ'],
	[...'אבגדהוזחטיכלמנסעפצקרשת'],
	[...'ابتثجحخدذرزسشصضطظعغفقكلمنهوي'],
	[...'अआइईउऊएऐओऔकखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह'],
	[...'กขคฆงจฉชซญฎฏฐณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ'],
	[...'あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん'],
];

/** Each goes on the letter before it, for a keyboard that has none. */
const ACCENTS = [
	['´', '\u0301', 'Acute'], ['`', '\u0300', 'Grave'], ['^', '\u0302', 'Circumflex'],
	['¨', '\u0308', 'Umlaut'], ['~', '\u0303', 'Tilde'], ['¸', '\u0327', 'Cedilla'],
];

/** @param {Question} game @returns {string[]} none if the word is in a script that the list does not cover */
export function lettersFor(game) {
	// The evil host, or a friend, may deal a word from outside the list. The board says if it is in A to Z.
	if (typeof game.board?.unused === 'string') return LATIN;
	const used = state.alphabet ?? [];
	const whole = ALPHABETS.filter((alphabet) => alphabet.some((letter) => used.includes(letter))).flat();
	// With no whole alphabet to hide among, as in Chinese, a few keys would be the answer.
	if (whole.length === 0 && used.length < FEWEST_KEYS) return [];
	const letters = [...new Set([...whole, ...used])];
	const isOutsideList = game.board && letters.every((letter) => LATIN.includes(letter));
	return isOutsideList ? [] : letters;
}

/** @param {Question} game */
export function keyboard(game) {
	const letters = lettersFor(game);
	if (letters.length === 0) return null;
	const isQwerty = LATIN.every((letter) => letters.includes(letter));
	// A row that is too long for the screen wraps.
	const layout = isQwerty ? [...QWERTY, letters.filter((letter) => !LATIN.includes(letter))] : [letters];
	const rows = layout.map((row) => row.map((letter) => letterKey(game, letter)));
	if (!takesLetters(game)) {
		const lastRow = rows[isQwerty ? QWERTY.length - 1 : 0];
		const space = typingKey('␣', (text) => `${text} `, 'Space');
		if (isQwerty) lastRow.unshift(space);
		else lastRow.push(space);
		if (isQwerty && game.asks === 'spelling') lastRow.push(typingKey('-', (text) => `${text}-`, 'Hyphen'));
		lastRow.push(typingKey('⌫', (text) => [...text].slice(0, -1).join(''), 'Delete'));
	}
	if (isQwerty && game.asks === 'spelling') rows[1].push(typingKey('’', (text) => `${text}'`, 'Apostrophe'));
	if (isQwerty && needsAccents(game)) {
		rows.push(ACCENTS.map(([face, mark, name]) => typingKey(face, (text) => text && text + mark, `${name} accent`)));
	}
	const props = { role: 'group', 'aria-label': 'Letters', dir: directionOf(letters[0]), translate: 'no' };
	const isPaused = takesLetters(game) && state.overdue > 0;
	const classes = [isQwerty && 'qwerty', game.asks === 'spelling' && 'spelling', isPaused && 'paused'];
	return h('div.keyboard', { ...props, class: classes.filter(Boolean).join(' ') },
		rows.filter((row) => row.length > 0).map((row) => h('div.keys', row)));
}

/** A host's own word may have an accent though the list has none. Its clue or a try then shows that.
 * @param {Question} game */
export function needsAccents({ asks, hint }) {
	const isInClue = hint?.shuffled && /\p{M}/u.test(hint.text.normalize('NFD'));
	return asks === 'spelling' && (state.hasAccents || Boolean(isInClue));
}

/** @param {Question} game @param {string} letter */
function letterKey(game, letter) {
	return takesLetters(game) ? guessKey(game, letter) : typingKey(letter, (text) => text + letter.toLowerCase());
}

/** @param {Question} game @param {string} letter */
function guessKey(game, letter) {
	const isHit = verdictOn(game, letter);
	if (isHit === undefined) return h('button.key', { type: 'button', onclick: () => pressKey(letter) }, letter);
	// A key that was truly disabled would drop the focus.
	const label = `${letter}, ${isHit ? 'in the word' : 'not in the word'}`;
	return h('button.key', { type: 'button', class: isHit ? 'hit' : 'miss', 'aria-label': label, 'aria-disabled': true },
		letter);
}

/** @param {Question} game @param {string} letter @returns {boolean | undefined} undefined if it has not been tried */
function verdictOn({ board, tries }, letter) {
	if (board?.missed.includes(letter)) return false;
	if (board?.word.includes(letter) || board?.unused?.includes(letter) === false) return true;
	return tries.find((tried) => tried.guess === letter)?.hit;
}

/** A key that edits the answer field.
 * @param {string} face @param {(text: string) => string} edit @param {string} [label] for a key that is no letter */
function typingKey(face, edit, label) {
	function onclick() {
		const field = answerField();
		if (field) field.value = edit(field.value).normalize();
	}
	return h('button.key', { type: 'button', onclick, 'aria-label': label, class: label && 'special' }, face);
}
