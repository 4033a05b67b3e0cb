// One game, drawn from whatever the server has shown of it: alone, in a race or in practice.

/** @import { Child } from '../core/dom.js' */
/** @import { Game } from '../types.js' */
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { counted } from '../core/wording.js';
import { AS_TYPED, button, form, isolated, submitButton } from './controls.js';
import { keyboard, lettersFor } from './keyboard.js';
import { answer, move, takesLetters } from './moves.js';
import { picture } from './picture.js';
import { confirmed } from './question.js';
import { directionOf, tiles } from './tiles.js';

/**
 * @param {Game} game
 * @param {{ tools?: Child, afterwards?: Child }} extras more buttons during play; what to do once it has ended
 */
export function gameView(game, { tools, afterwards }) {
	const { board, outcome, remark } = game;
	return h('div.game', { key: game.id },
		h('section.stage', { class: outcome?.result, 'aria-label': 'Board' },
			board && picture(board, Boolean(state.room?.class)),
			clue(game),
			lineup(game),
			word(game),
			attempts(game),
			!outcome && allowance(game),
			!outcome && h('p.remark', { key: remark, class: remark?.tone }, remark?.text ?? instruction(game))),
		outcome ? ending(game, afterwards) : controls(game, tools));
}

/** @param {Game} game */
function instruction(game) {
	if (game.board) return 'Pick a letter.';
	if (game.asks === 'letter') return 'Ask about letters. You get one guess at the word.';
	return game.asks === 'spelling' ? 'Spell the whole word. Accents count.' : 'What is the word?';
}

/** @param {Game} game */
function clue({ hint, board }) {
	if (!hint) return null;
	const label = hint.shuffled ? 'Its letters, shuffled' : 'Hint';
	return h('p.clue', { class: !board && 'large' }, h('span.label', label), isolated(hint.hint));
}

/** @param {Game} game */
function lineup({ lineup: words, stillPossible, outcome }) {
	if (!words || outcome) return null;
	return h('div.lineup', { role: 'group', 'aria-label': 'The line-up. Choose a word to make it your guess' },
		words.map((candidate) => {
			const disabled = stillPossible && !stillPossible.includes(candidate);
			return button(isolated(candidate), () => move(`/guess ${candidate}`), { disabled });
		}));
}

/** @param {Game} game */
function word(game) {
	const { board, outcome, misspellings, letters } = game;
	const solved = outcome?.result === 'won' ? outcome.word : null;
	const blanks = outcome?.word?.replace(/[^ ]\p{M}*/gu, '_');
	const shown = solved ?? board?.word ?? blanks ?? misspellings.at(-1)?.word ?? '_'.repeat(letters ?? 0);
	if (!shown) return null;
	// A board that is all blanks runs the way that its keys do.
	const direction = directionOf(shown + (outcome?.word ?? lettersFor(game)[0]));
	return tiles(shown, { answer: outcome?.word, direction });
}

/** What has been tried, where the keys do not say it all. @param {Game} game */
function attempts(game) {
	const { board, tries, misspellings, outcome } = game;
	const onKeys = outcome ? [] : lettersFor(game);
	const wrong = [
		...(board?.missed.filter((guess) => !onKeys.includes(guess)) ?? []),
		...misspellings.map((misspelt) => misspelt.attempt),
	];
	const all = [...(board ? [] : tries), ...wrong.map((letter) => ({ letter, hit: false }))];
	if (all.length === 0) return null;
	return h('ul.attempts', { 'aria-label': 'Tried' }, all.map(({ letter, hit }) =>
		h('li', { class: hit ? 'hit' : 'miss' }, isolated(letter), h('span.unseen', hit ? ', yes' : ', no'))));
}

/** @param {Game} game */
function allowance({ board, tries, misspellings, triesLeft = 0, asks }) {
	const left = board?.guesses_left ?? triesLeft;
	const spent = board?.missed.length ?? tries.length + misspellings.length;
	const lamps = Array.from({ length: left + spent }, (_, index) => h('i', { class: index < left && 'on' }));
	const [one, many] = board ? ['guess', 'guesses'] : asks === 'spelling' ? ['try', 'tries'] : ['letter', 'letters'];
	return h('p.allowance', h('span.lamps', lamps), `${counted(left, one, many)} left`);
}

/** @param {Game} game @param {Child} tools */
function controls(game, tools) {
	const label = takesLetters(game) ? 'A letter or the whole word' : 'The whole word';
	// Focusing the field on a tablet would raise its own keyboard over the clue.
	const focus = !takesLetters(game) && matchMedia('(pointer: fine)').matches;
	const input = { id: 'answer', name: 'text', 'aria-label': label, placeholder: label, dir: 'auto', focus };
	/** @param {Record<string, string>} values @param {HTMLFormElement} element */
	function submit({ text }, element) {
		if (!text || state.connection !== 'ready') return;
		answer(game, text);
		element.reset();
	}
	return h('section.controls', { 'aria-label': 'Your move' },
		takesLetters(game) && keyboard(game),
		form('.answer', submit, h('input', { ...AS_TYPED, ...input, enterkeyhint: 'send' }), submitButton('Guess')),
		!takesLetters(game) && keyboard(game),
		h('div.actions.tools',
			game.board && !game.hint && button('Hint', () => move('/hint')),
			tools,
			button('Give up', () => giveUp(game))));
}

/** @param {Game} game */
async function giveUp(game) {
	const isSure = await confirmed('Give up on this word?', 'It counts as lost.', 'Give up');
	if (isSure && state.game === game) move('/giveup');
}

/** @param {Game} game @param {Child} afterwards */
function ending({ outcome, board, misspellings }, afterwards) {
	const misses = board?.missed.length ?? misspellings.length;
	const isWon = outcome?.result === 'won';
	const how = isWon && misses > 0 ? `, with ${counted(misses, 'miss', 'misses')}.` : '.';
	return h('section.ending',
		h('h2', isWon ? 'You got it!' : 'Not this time'),
		h('p', outcome?.word ? ['The word was ', h('strong', isolated(outcome.word)), how] : 'The word comes at the end.'),
		afterwards);
}
