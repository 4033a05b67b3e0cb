// A daily's guesses as coloured squares, in the order that they were made. They give away no letter.

/** @import { GameEnding, GameView } from '../protocol.js' */
import { h } from '../core/dom.js';
import { counted } from '../core/wording.js';

/** Green and black differ in lightness too, so they can be told apart without colour. */
const HIT = '🟩';
const MISS = '⬛';

/** @param {GameView} game */
export function squares({ tries }) {
	const label = `Your guesses: ${tries.map(({ hit }) => (hit ? 'hit' : 'miss')).join(', ')}`;
	return tries.length > 0 && h('span.squares', { role: 'img', 'aria-label': label },
		tries.map(({ hit }) => h('i', { class: hit && 'hit' })));
}

/** @param {GameEnding} ending */
export function score({ result, misses }) {
	return result === 'won' ? `solved with ${counted(misses, 'miss', 'misses')}` : 'not solved';
}

/** The text to paste into a chat. @param {GameView} game @param {GameEnding} ending */
export function shareText(game, ending) {
	const { date, tries } = game;
	const row = tries.map(({ hit }) => (hit ? HIT : MISS)).join('');
	return [`Wordhall daily ${date}, ${score(ending)}${helpTaken(game)}`, row, `${location.origin}/#daily`]
		.filter(Boolean).join('\n');
}

/** @param {GameView} game */
export function helpTaken({ hint, used_finder }) {
	const helps = [hint && 'a hint', used_finder && 'the finder'].filter(Boolean);
	return helps.length > 0 ? ` (used ${helps.join(' and ')})` : '';
}
