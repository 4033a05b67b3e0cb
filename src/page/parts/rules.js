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
	wheel: {
		aim: 'Solve the phrases, and bank the most money.',
		steps: [
			'Spin, and call a consonant. You earn the spin for each window that it lights.',
			'Or buy a vowel with this puzzle’s money, or type the whole phrase.',
			'A miss passes the turn. So do Lose turn and Bankrupt, which also takes this puzzle’s money.',
			'Only the solver banks their money, and they bank at least 1,000.',
			'On a keyboard, type one letter and Enter to call it.',
		],
		example: example('T__ T___', 'In TEA TIME, a spin of 500 and a T earn 1,000.'),
	},
	bonus: {
		aim: 'Pick four letters, then solve the phrase in 30 seconds.',
		steps: [
			'R, S, T, L, N and E are given. Pick three more consonants and a vowel.',
			'Then the clock starts. Try as many answers as you like.',
			'At the end you see which letters the solver would have picked.',
		],
	},
	audition: {
		aim: 'Solve three quarters of the boards in five minutes.',
		steps: [
			'Type any board’s whole phrase, in any order. A wrong answer costs nothing.',
			'A letter that is lit is lit everywhere on its board, so no dark window hides it.',
			'You can stop early, and then see all the answers.',
		],
	},
};

const IN_A_ROUND = 'In a round, everyone has their own board on the same word. '
	+ 'Solvers rank by fewest misses, or in Hello Word fewest questions, and then by time.';

const AT_ONE_BOARD = 'In a room, everyone takes turns on one board. Each move has 20 seconds.';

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
		isRound && h('p', game === 'wheel' ? AT_ONE_BOARD : IN_A_ROUND),
	];
}
