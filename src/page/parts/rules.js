// "How to play": a button beside each game's title, and the rules that it opens. They never open unasked.

/** @import { Child } from '../core/dom.js' */
import { h } from '../core/dom.js';
import { titleOf, view } from '../core/view.js';
import { button } from './controls.js';
import { explain } from './question.js';
import { tiles } from './tiles.js';

/** @typedef {{ aim: string, steps: string[], example?: Child }} Rules */

const GUESSING = [
	'Pick a letter. If the word has it, it lights up wherever it appears.',
	'If not, that is a miss. The eighth miss ends the game.',
	'You can type the whole word at any time. A wrong one is a miss.',
];

/** @param {string} board @param {string} caption */
function example(board, caption) {
	return h('figure.example', tiles(board), h('figcaption.note', caption));
}

/** A game that is not here is explained by its summary. @type {Record<string, Rules | undefined>} */
const RULES = {
	hangman: {
		aim: 'Find the hidden word, one letter at a time.',
		steps: [...GUESSING, 'Stuck? A hint costs you no guess.'],
		example: example('_PP__', 'In APPLE, one guess of P lights two windows.'),
	},
	daily: {
		aim: 'One game of hangman a day, on the same word as everyone else.',
		steps: [
			...GUESSING,
			'You get one try, and can leave it and come back. A new word comes at midnight.',
			'Then share your squares: green for each hit, and black for each miss.',
		],
		example: example('_PP__', 'In APPLE, one guess of P lights two windows.'),
	},
	evil: {
		aim: 'Hangman against a host who changes the word to dodge your guesses.',
		steps: [...GUESSING, 'Every answer that the host has given stays true, so you can corner it.'],
		example: example('_ATCH', 'Guess M, and it says WATCH. Guess W too, and it says PATCH.'),
	},
	hello: {
		aim: 'Name the word from its hint. You are not told how long it is.',
		steps: [
			'Ask about up to five letters. You hear only whether the word has each, and not where.',
			'Type the word when you are ready. You get one guess.',
			'Another word that fits the hint wins too, if the list knows it.',
		],
		example: h('figure.example',
			h('p', h('span.chip.hit', 'T'), ' ', h('span.chip.miss', 'S')),
			h('figcaption.note', '“Floats on its back”, with a T and no S, could be OTTER but not SEAL.')),
	},
	lineup: {
		aim: 'One of the words on the board is the secret. Pick it out.',
		steps: [
			'Ask about up to five letters. Each answer strikes out the words that it rules out.',
			'A letter that about half of the words have tells you most.',
			'Choose a word when you are ready. You get one guess.',
		],
	},
	spell: {
		aim: 'Spell the word from its clue, in three tries.',
		steps: [
			'Type the whole word. The windows show how many letters it has.',
			'A wrong try lights the letters up to your first slip.',
			'Accents, apostrophes and the gaps between words count. Capitals do not.',
		],
		example: example('SEP_____', 'SEPERATE is right as far as SEP.'),
	},
};

const IN_A_ROUND = 'In a round, everyone has their own board on the same word. '
	+ 'Solvers rank by fewest misses, or in Hello Word fewest questions, and then by time.';

/** @param {string} game its command */
export function rulesButton(game) {
	return button([h('span.sign', { 'aria-hidden': true }, '?'), h('span.wording', 'How to play')],
		() => explain(`How to play: ${titleOf(game)}`, rulesOf(game)), { class: 'how' });
}

/** @param {string} game */
function rulesOf(game) {
	const rules = RULES[game];
	const isRound = view.room && !view.game?.practice;
	return [
		h('p', h('strong', rules?.aim ?? `${view.games.find(({ name }) => name === game)?.summary}.`)),
		rules && h('ul.steps', rules.steps.map((step) => h('li', step))),
		rules?.example,
		isRound && h('p', IN_A_ROUND),
	];
}
