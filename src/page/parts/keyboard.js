// The keys on the screen. They follow from the list's alphabet, never from the word.

/** @import { GameView } from '../protocol.js' */
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { answerField, pressKey, takesLetters } from './moves.js';
import { directionOf } from './tiles.js';

const FEWEST_KEYS = 20;
const LATIN = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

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

/** @param {GameView} game @returns {string[]} none if the word is in a script that the list does not cover */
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

/** @param {GameView} game */
export function keyboard(game) {
	const letters = lettersFor(game);
	if (letters.length === 0) return null;
	const keys = takesLetters(game) ? letters.map((letter) => guessKey(game, letter)) : typingKeys(game, letters);
	const props = { role: 'group', 'aria-label': 'Letters', dir: directionOf(letters[0]), translate: 'no' };
	return h('div.keyboard', { ...props, class: takesLetters(game) && state.overdue > 0 && 'paused' }, keys);
}

/** @param {GameView} game @param {string} letter */
function guessKey(game, letter) {
	const isHit = verdictOn(game, letter);
	if (isHit === undefined) return h('button.key', { type: 'button', onclick: () => pressKey(letter) }, letter);
	// A key that was truly disabled would drop the focus.
	const label = `${letter}, ${isHit ? 'in the word' : 'not in the word'}`;
	return h('button.key', { type: 'button', class: isHit ? 'hit' : 'miss', 'aria-label': label, 'aria-disabled': true },
		letter);
}

/** @param {GameView} game @param {string} letter @returns {boolean | undefined} undefined if it has not been tried */
function verdictOn({ board, tries }, letter) {
	if (board?.missed.includes(letter)) return false;
	if (board?.word.includes(letter) || board?.unused?.includes(letter) === false) return true;
	return tries.find((tried) => tried.guess === letter)?.hit;
}

/** @param {GameView} game @param {string[]} letters */
function typingKeys(game, letters) {
	/** @param {string} face @param {(text: string) => string} edit @param {string} [label] */
	function key(face, edit, label) {
		function onclick() {
			const field = answerField();
			if (field) field.value = edit(field.value).normalize();
		}
		return h('button.key', { type: 'button', onclick, 'aria-label': label, class: label && 'special' }, face);
	}
	const accents = game.asks === 'spelling' && letters.includes('A') ? ACCENTS : [];
	return [
		letters.map((letter) => key(letter, (text) => text + letter.toLowerCase())),
		accents.map(([face, mark, name]) => key(face, (text) => text && text + mark, `${name} accent`)),
		key('␣', (text) => `${text} `, 'Space'),
		key('⌫', (text) => [...text].slice(0, -1).join(''), 'Delete'),
	];
}
