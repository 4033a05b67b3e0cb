// One game, drawn from its view: alone, in a race or in practice.

/** @import { Child } from '../core/dom.js' */
/** @import { GameEnding, GameView } from '../protocol.js' */
/** @import { ByEar } from '../types.js' */
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { view } from '../core/view.js';
import { counted } from '../core/wording.js';
import { AS_TYPED, button, form, hasRealKeys, heading, isolated, submitButton } from './controls.js';
import { keyboard, lettersFor, needsAccents } from './keyboard.js';
import { answer, guessWord, move, takesLetters } from './moves.js';
import { picture } from './picture.js';
import { confirmedIn } from './question.js';
import { rulesButton } from './rules.js';
import { directionOf, tiles } from './tiles.js';

/** A hint of more characters than this is set in smaller type. */
const LONG_HINT = 70;

/**
 * @param {GameView} game
 * @param {{ tools?: Child, afterwards?: Child, byEar?: ByEar | null }} extras more buttons during play; what to do once
 *   it has ended; the clue of a word that is practised by ear
 */
export function gamePanel(game, { tools, afterwards, byEar }) {
	const { ending } = game;
	const { remark } = state;
	const allTools = [byEar?.tool, tools];
	const beneath = () => (byEar?.isLooking ? h('div.actions.tools', allTools) : controls(game, allTools));
	return h('div.game', { key: game.number },
		h('section.stage', { class: ending?.result ?? 'open', 'aria-label': 'Board' },
			scene(game),
			byEar?.clue,
			choices(game),
			!byEar?.isLooking && word(game),
			attempts(game),
			game.notes.map((note) => h('p', note)),
			!ending && allowance(game),
			!ending && h('p.remark', { key: remark, class: remark?.tone },
				byEar?.isLooking ? 'Look at it carefully, and then cover it.' : remark?.text ?? instruction(game))),
		ending ? verdict(game, ending, afterwards) : beneath());
}

/** @param {GameView} game */
function instruction(game) {
	if (game.board) return 'Pick a letter.';
	if (game.asks === 'letter') return 'Ask about a letter, or type your one guess below.';
	if (needsAccents(game)) return 'Spell the whole word. Accents count.';
	return game.asks === 'spelling' ? 'Spell the whole word.' : 'Type your one guess below.';
}

/** The hint shares the picture's room, so that nothing beneath them moves when it appears. @param {GameView} game */
function scene({ hint, board }) {
	if (!board && !hint) return null;
	const label = hint?.shuffled ? 'Its letters, shuffled' : 'Hint';
	return h('div.scene', { class: hint && hint.text.length > LONG_HINT && 'wordy' },
		board && picture(board, Boolean(view.room?.class)),
		hint && h('p.clue', { class: !board && 'large' }, h('span.label', label), isolated(hint.text)));
}

/** @param {GameView} game */
function choices(game) {
	if (game.choices.length === 0 || game.ending) return null;
	return h('div.lineup', { role: 'group', 'aria-label': 'The line-up. Choose a word to make it your guess' },
		game.choices.map((choice) =>
			button(isolated(choice.word), () => choose(game, choice.word), { disabled: !choice.possible })));
}

/** @param {GameView} game @param {string} choice */
async function choose(game, choice) {
	if (await confirmedIn(game, `Guess ${choice}?`, 'You have only one guess.', 'Guess')) guessWord(game, choice);
}

/** @param {GameView} game */
function word(game) {
	const { board, ending, letters } = game;
	const solved = ending?.result === 'won' ? ending.word : null;
	const blanks = ending?.word?.replace(/[^ ]\p{M}*/gu, '_');
	const shown = solved ?? board?.word ?? blanks ?? game.word ?? '_'.repeat(letters ?? 0);
	if (!shown) return null;
	// A board that is all blanks runs the way that its keys do.
	const direction = directionOf(shown + (ending?.word ?? lettersFor(game)[0]));
	return tiles(shown, { answer: ending?.word, direction });
}

/** What has been tried, where the board and the keys do not say it all. @param {GameView} game */
function attempts(game) {
	const onKeys = game.ending ? [] : lettersFor(game);
	const listed = game.tries.filter(({ guess, hit }) => !game.board || (!hit && !onKeys.includes(guess)));
	// A line-up strikes out its words instead.
	if (listed.length === 0 || (game.choices.length > 0 && !game.ending)) return null;
	return h('ul.attempts', { 'aria-label': 'Tried' }, listed.map(({ guess, hit }) =>
		h('li', { class: hit ? 'hit' : 'miss' }, isolated(guess), h('span.unseen', hit ? ', yes' : ', no'))));
}

/** @param {GameView} game */
function allowance({ board, tries, tries_left: left, asks }) {
	if (left === null) return null;
	const spent = board?.missed.length ?? tries.length;
	const lamps = Array.from({ length: left + spent }, (_, index) => h('i', { class: index < left && 'on' }));
	// A game that goes on with nothing left has run out of questions, and wants the word.
	if (left === 0) return h('p.allowance', h('strong', 'No questions left. What is the word?'));
	const [one, many] = board ? ['guess', 'guesses'] : asks === 'letter' ? ['question', 'questions'] : ['try', 'tries'];
	return h('p.allowance', h('span.lamps', lamps), `${counted(left, one, many)} left`);
}

/** @param {GameView} game @param {Child} tools */
function controls(game, tools) {
	const label = takesLetters(game) ? 'A letter or the whole word' : 'The whole word';
	// The keys come first where they are enough to play with.
	const areKeysFirst = game.board || game.choices.length > 0;
	const focus = !game.board && hasRealKeys();
	const input = { id: 'answer', name: 'text', 'aria-label': label, placeholder: label, dir: 'auto', focus };
	/** @param {Record<string, string>} values @param {HTMLFormElement} element */
	function submit({ text }, element) {
		if (!text || state.connection !== 'ready') return;
		answer(game, text);
		element.reset();
	}
	return h('section.controls', { 'aria-label': 'Your move' },
		areKeysFirst && keyboard(game),
		form('.answer', submit, h('input', { ...AS_TYPED, ...input, enterkeyhint: 'send' }), submitButton('Guess')),
		!areKeysFirst && keyboard(game),
		h('div.actions.tools',
			!game.hint && game.can_hint && button(hintLabel(game), () => move('/hint')),
			tools,
			button('Give up', () => giveUp(game))));
}

/** @param {GameView} game */
function hintLabel({ occasion }) {
	return occasion === 'race' && view.room?.match?.stage === 'playing' ? 'Hint (ranks as a miss)' : 'Hint';
}

/** @param {GameView} game */
async function giveUp(game) {
	if (await confirmedIn(game, 'Give up on this word?', 'It counts as lost.', 'Give up')) move('/giveup');
}

/** @param {GameView} game @param {GameEnding} ending @param {Child} afterwards */
function verdict({ board, asks }, ending, afterwards) {
	const isWon = ending.result === 'won';
	// A letter that Hello Word's secret lacks is an answer, and no fault of the player's.
	const tellsMisses = isWon && ending.misses > 0 && (board || asks === 'spelling');
	const how = tellsMisses ? `, with ${counted(ending.misses, 'miss', 'misses')}.` : '.';
	return h('section.ending',
		h('h2', { tabindex: -1, focus: true }, isWon ? 'You got it!' : 'Not this time'),
		h('p', ending.word ? ['The word was ', h('strong', isolated(ending.word)), how] : 'The word comes at the end.'),
		afterwards);
}

/** The bar over a game.
 * @param {string} title @param {Child} detail @param {string} game its command @param {Child} [timer] */
export function gameBar(title, detail, game, timer) {
	return h('div.gamebar', h('div', heading(title), h('p.note', detail)), timer, rulesButton(game));
}
