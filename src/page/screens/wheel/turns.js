// The wheel itself, played in turns: alone against house players, or on a room's one board.

/** @import { Child } from '../../core/dom.js' */
/** @import { GameEnding, GameView, WheelView } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { remark, state } from '../../core/state.js';
import { view } from '../../core/view.js';
import { counted } from '../../core/wording.js';
import { button, isolated, table } from '../../parts/controls.js';
import { answerField, move } from '../../parts/moves.js';
import { confirmedIn } from '../../parts/question.js';
import { clock, entrant } from '../../parts/round.js';
import { puzzleBoard } from './board.js';
import { VOWELS, answerForm, endingPanel, letterKeys } from './controls.js';
import { dial, money } from './dial.js';
import { commentary, currentFrame, isPlayingOut, skip } from './playback.js';

/** A move is on its way. A second one would be made on a board that the player has not seen. */
let isMoving = false;

/** @param {GameView} game @param {WheelView} wheel @param {{ tools: Child, afterwards: Child }} extras */
export function soloWheelPanel(game, wheel, { tools, afterwards }) {
	if (game.ending && !isPlayingOut()) {
		return h('div.game.wheel',
			h('section.stage', { class: game.ending.result, 'aria-label': 'Board' }, puzzleBoard(wheel), lines(wheel)),
			verdict(game, game.ending, afterwards));
	}
	const giveUpButton = button('Give up', () => giveUp(game));
	return panel(wheel, !isPlayingOut() && [tools, giveUpButton]);
}

/** @param {WheelView} wheel */
export function roomWheelPanel(wheel) {
	return panel(wheel, null);
}

/** @param {WheelView} truth @param {Child} tools */
function panel(truth, tools) {
	const frame = currentFrame();
	const wheel = frame?.wheel ?? truth;
	const isWatching = view.room && !view.game;
	const isCheering = isPuzzleOver() && wheel.turn === wheel.you;
	const turningMs = frame?.turningTo ? frame.ms : 0;
	// On a short phone, the vowels and the field fit under the board only once the headings have scrolled away.
	return h('div.game.wheel', { class: frame && 'playing-out', reveal: true },
		h('section.stage', { class: isCheering && 'won', 'aria-label': 'Board' },
			puzzleBoard(wheel),
			purses(wheel),
			h('div.floor', dial(wheel.wedges, frame?.result ?? wheel.stake, turningMs), lines(wheel))),
		h('section.controls', { 'aria-label': isWatching ? 'The turn' : 'Your move' },
			cue(wheel),
			isWatching ? watchersNote(wheel) : moves(wheel, tools)));
}

/** Alone, a finished puzzle stays on show until the player moves on, though the next has been dealt. */
function isPuzzleOver() {
	return currentFrame()?.ms === Infinity;
}

/** @param {WheelView} wheel */
function purses({ players, turn, you }) {
	return h('ul.purses', { 'aria-label': 'Money' }, players.map(({ name, money: inHand, banked }) =>
		h('li', { 'aria-current': name === turn },
			h('span.name', isolated(name), view.room && name === you && ' (you)'),
			h('strong', money(inHand), h('span.unseen', ' in hand,')),
			h('span.banked', `${money(banked)} banked`))));
}

/** Until there is a move to tell of, it describes the board. @param {WheelView} wheel */
function lines({ board }) {
	const told = commentary().map((line) => h('li', { key: line, class: line.tone }, line.text));
	const words = board.split(' ').length;
	const letters = board.match(/[\p{L}_]/gu)?.length ?? 0;
	const size = `${counted(words, 'word')}, ${counted(letters, 'letter')}.`;
	return h('ol.commentary', { 'aria-label': 'Commentary' }, told.length > 0 ? told : h('li.size', size));
}

/** Whose turn it is, and what they may do. @param {WheelView} wheel */
function cue(wheel) {
	// Every move that is bad news for the player costs them the turn.
	const isTurnLost = currentFrame()?.line?.tone === 'bad';
	const isYours = wheel.turn === wheel.you && !isPuzzleOver() && !isTurnLost;
	let title = isYours ? 'Your turn' : [isolated(wheel.turn), '’s turn'];
	if (isTurnLost) title = 'Turn over';
	if (isPuzzleOver()) title = 'The puzzle is over';
	return h('div.cue', { class: isYours && 'yours' },
		h('p', h('strong', title), ' ', h('span', state.remark?.text ?? (canMove(wheel) && advice(wheel)))),
		clock());
}

/** @param {WheelView} wheel */
function advice(wheel) {
	if (wheel.stake !== null) return `Call a consonant, for ${money(wheel.stake)} each.`;
	if (wheel.only_vowels) return `Only vowels are left. ${canBuy(wheel) ? 'Buy one, or solve.' : 'Solve, or pass.'}`;
	return canBuy(wheel) ? 'Spin, buy a vowel or solve.' : 'Spin, or solve.';
}

/** @param {WheelView} wheel */
function watchersNote({ called }) {
	return [
		h('p', h('span.label', 'Called'), [...called].join(' ') || 'Nothing yet'),
		h('p.note', 'You are watching this puzzle.'),
	];
}

/** @param {WheelView} wheel */
function canMove(wheel) {
	return !isPlayingOut() && wheel.turn === wheel.you;
}

/** @param {WheelView} wheel */
function canBuy({ players, you, stake, vowel_price: price }) {
	return stake === null && players.some((player) => player.name === you && player.money >= price);
}

/** @param {WheelView} wheel @param {Child} tools */
function moves(wheel, tools) {
	/** @param {string} letter */
	function keyProps(letter) {
		const isOpen = canMove(wheel) && (VOWELS.includes(letter) ? canBuy(wheel) : wheel.stake !== null);
		return isOpen ? { class: 'open', onclick: () => call(letter) } : { class: 'shut', 'aria-disabled': true };
	}
	return [
		h('div.moves', mainButton(wheel), moveButton('Pass', '/pass', canMove(wheel))),
		letterKeys(wheel, `Vowels cost ${money(wheel.vowel_price)}`, keyProps),
		answerForm('The whole phrase', 'Solve', (text, element) => submit(wheel, text, element), { key: wheel.puzzle }),
		h('div.actions.tools', tools),
	];
}

/** One button leads through the game, so that the focus can stay on it. @param {WheelView} wheel */
function mainButton(wheel) {
	const key = wheel.puzzle + (isPuzzleOver() ? 1 : 0);
	if (isPuzzleOver()) return button('Next puzzle', skip, { key, class: 'primary', focus: true });
	if (isPlayingOut() && !view.room) return button('Skip', skip, { key });
	const canSpin = canMove(wheel) && wheel.stake === null && !wheel.only_vowels;
	return moveButton('Spin', '/spin', canSpin, { key, class: canSpin && 'primary' });
}

/** @param {string} label @param {string} line @param {boolean} isOpen @param {object} [props] */
function moveButton(label, line, isOpen, props) {
	return button(label, () => isOpen && makeMove(line), { 'aria-disabled': !isOpen, ...props });
}

/** @param {string} line */
async function makeMove(line) {
	if (isMoving) return;
	isMoving = true;
	try {
		await move(line);
	} finally {
		isMoving = false;
	}
}

/** @param {string} letter in capitals */
function call(letter) {
	return makeMove(VOWELS.includes(letter) ? `/buy ${letter}` : letter);
}

/**
 * Whatever is typed waits in the field for Enter, so a phrase never calls its letters. One letter alone is a call.
 * A phrase stays in the field until the server has judged it, so a lost link does not mean typing it again.
 * @param {WheelView} wheel @param {string} text @param {HTMLFormElement} element
 */
async function submit(wheel, text, element) {
	const isLetter = /^[a-z]$/i.test(text);
	if (isPlayingOut() && !view.room) return skip();
	if (isMoving) return;
	if (!canMove(wheel)) return remark(wheel.turn === wheel.you ? 'Wait for the wheel.' : 'Wait for your turn.');
	if (!isLetter && wheel.stake !== null) return remark('You have spun, so call a consonant first.');
	if (!/\p{L}/u.test(text)) return remark('Type the whole phrase, in letters.');
	if (isLetter) {
		element.reset();
		return call(text.toUpperCase());
	}
	await makeMove(`/solve ${text}`);
	if (answerField()?.value.trim() === text) element.reset();
}

/** @param {GameView} game */
async function giveUp(game) {
	const isSure = await confirmedIn(game, 'Give up this game?', 'It counts as lost.', 'Give up');
	if (isSure) await move('/giveup');
}

/** @param {GameView} game @param {GameEnding} ending @param {Child} afterwards */
function verdict({ standings, wheel }, ending, afterwards) {
	const rows = standings.map(({ player, place, points, solved }) =>
		[entrant(player, place, place === 1 && points > 0), `Solved ${solved}`, h('strong', money(points))]);
	const marks = standings.map(({ player }) => ({ class: player === wheel?.you && 'marked' }));
	return endingPanel(ending.result === 'won' ? 'You win!' : 'Not this time',
		h('div.card.result', table('Standings', ['Player', 'Puzzles', 'Banked'], rows, marks)),
		afterwards);
}
