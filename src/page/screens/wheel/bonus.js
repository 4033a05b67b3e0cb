// The bonus round: pick four letters, and then solve against the clock.

/** @import { Child } from '../../core/dom.js' */
/** @import { BestPicks, GameEnding, GameView, WheelView } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { announce, changed, remark, state } from '../../core/state.js';
import { view } from '../../core/view.js';
import { counted, spelledOut } from '../../core/wording.js';
import { button, hasRealKeys } from '../../parts/controls.js';
import { answerField, move } from '../../parts/moves.js';
import { puzzleBoard, wall } from './board.js';
import { VOWELS, answerForm, endingPanel, gameClock, letterKeys, remarkOr, tryAnswer } from './controls.js';

const CONSONANTS_TO_PICK = 3;
const VOWELS_TO_PICK = 1;

/** @param {GameView} game @param {WheelView} wheel @param {Child} afterwards */
export function bonusPanel(game, wheel, afterwards) {
	const { ending } = game;
	const isPicking = game.asks === 'picks';
	const instruction = isPicking ? 'Pick three consonants and a vowel.' : 'Try as often as you like.';
	const shown = ending?.result === 'won' && ending.word ? { ...wheel, board: ending.word } : wheel;
	return h('div.game.wheel.bonus', { key: game.number },
		h('section.stage', { class: ending?.result, 'aria-label': 'Board' },
			puzzleBoard(shown, ending?.word),
			!ending && h('div.status', remarkOr(instruction), gameClock())),
		ending ? verdict(game, wheel, ending, afterwards) : controls(wheel, isPicking));
}

/** The picks are kept in the field, so that they can be typed as well as tapped. Since that field then takes the
 * answers, it can be focused within the player's own tap, which is the only time that a phone raises its keyboard.
 * @param {WheelView} wheel @param {boolean} isPicking */
function controls(wheel, isPicking) {
	const keyProps = (/** @type {string} */ letter) =>
		({ 'aria-pressed': picks().includes(letter), onclick: () => toggle(letter) });
	const focus = !isPicking || hasRealKeys();
	return h('section.controls', { 'aria-label': 'Your move' },
		isPicking && letterKeys(wheel, 'And one vowel', keyProps),
		isPicking
			? answerForm('Your four letters', 'Start the clock', (_, element) => sendPicks(wheel, element),
				{ focus, oninput: changed })
			: answerForm('The whole phrase', 'Solve', tryAnswer, { focus }),
		!isPicking && h('p.note.centred', `Called: ${[...wheel.called].join(' ')}`),
		h('div.actions.tools', !isPicking && button('Show the answer', () => move('/done'))));
}

/** The different letters in the field, in order. */
function picks() {
	return [...new Set(answerField()?.value.toUpperCase().match(/[A-Z]/g))];
}

/** @param {string[]} letters @returns {[consonants: string[], vowels: string[]]} */
function byKind(letters) {
	return [letters.filter((letter) => !VOWELS.includes(letter)), letters.filter((letter) => VOWELS.includes(letter))];
}

/** One pick too many takes the place of the oldest of its kind. @param {string} letter */
function toggle(letter) {
	const field = answerField();
	const before = picks();
	const others = before.filter((picked) => picked !== letter);
	const [consonants, vowels] = byKind(before.includes(letter) ? others : [...others, letter]);
	if (field) field.value = [...consonants.slice(-CONSONANTS_TO_PICK), ...vowels.slice(-VOWELS_TO_PICK)].join(' ');
	state.remark = null;
	changed();
}

/** @param {WheelView} wheel @param {HTMLFormElement} element */
async function sendPicks({ called }, element) {
	const [consonants, vowels] = byKind(picks());
	const given = picks().find((letter) => called.includes(letter));
	if (given) return remark(`${given} is given already. Pick another letter.`, 'bad');
	if (consonants.length !== CONSONANTS_TO_PICK || vowels.length !== VOWELS_TO_PICK) {
		return remark('Pick exactly three consonants and one vowel.', 'bad');
	}
	const line = picks().join(' ');
	element.reset();
	answerField()?.focus({ preventScroll: true });
	state.remark = null;
	await move(line);
	if (view.game?.wheel) announce(`The clock is running. ${spelledOut(view.game.wheel.board)}.`);
}

/** @param {GameView} game @param {WheelView} wheel @param {GameEnding} ending @param {Child} afterwards */
function verdict({ best_picks: best }, wheel, ending, afterwards) {
	return endingPanel(ending.result === 'won' ? 'You got it!' : 'Not this time',
		h('p', 'The phrase was ', h('strong', ending.word), '.'),
		afterwards,
		best && coaching(best, wheel));
}

/** @param {BestPicks} best @param {WheelView} wheel */
function coaching({ letters, board, tiles, your_tiles: yours }, { rows }) {
	return h('div.stage.coaching',
		h('h3', 'The solver would pick ', h('span.picks', [...letters].map((letter) => h('span.chip.hit', letter)))),
		wall(board, rows),
		h('p.note', `Those turn ${counted(tiles, 'tile')}.`, yours !== null && ` Yours turned ${yours}.`));
}
