// The commentary. A reply may hold many moves, and its view shows only where they led. So each move becomes a frame,
// and the frames are shown in place of the view until they run out. Nothing here outlasts the connection.

/** @import { Reply, View, Wedge, WheelView } from '../../protocol.js' */
/** @import { Notice, NoticeOf, Remark } from '../../types.js' */
import { blocksOf } from '../../core/replies.js';
import { announce, changed, state } from '../../core/state.js';
import { latestGame, view } from '../../core/view.js';
import { cellsOf, spelledOut } from '../../core/wording.js';
import { turnTo } from './dial.js';

const OWN_SPIN_MS = 2000;
const OTHERS_SPIN_MS = 1100;
const RESULT_MS = 500;
const LINE_MS = 1400;
const LINES_KEPT = 3;
const MOVES = ['spun', 'letter_called', 'turn_passed', 'puzzle_solved', 'puzzle_unsolved'];

/** @typedef {NoticeOf<'spun' | 'letter_called' | 'turn_passed' | 'puzzle_solved' | 'puzzle_unsolved'>} Move */
/** @typedef {Remark & { awaitsLetter: boolean }} Line */

/**
 * @typedef {object} Frame
 * @property {WheelView} wheel
 * @property {number} ms how long it stays. A finished puzzle stays for ever, until the player moves on.
 * @property {Line} [line]
 * @property {Wedge} [turningTo]
 * @property {Wedge} [result] what the wheel has just stopped on
 */

/** The first is on the screen. @type {Frame[]} */
let frames = [];
/** The latest lines about this puzzle, oldest first. @type {Line[]} */
let lines = [];
let timer = 0;
/** The board that a screen reader has last heard, and the wheel as it stands when the frames have run out.
 * @type {{ heard: string, truth: WheelView | null }} */
const told = { heard: '', truth: null };

/** @returns {Frame | undefined} */
export function currentFrame() {
	return frames[0];
}

export function isPlayingOut() {
	return frames.length > 0;
}

export function commentary() {
	return lines;
}

/** Hears each reply before its view is shown. @param {Reply} reply */
export function hear(reply) {
	const [next] = blocksOf(reply, 'view');
	if (state.connection !== 'ready') return forget();
	if (!next) return;
	const before = wheelOf(view);
	const after = wheelOf(next);
	const moves = blocksOf(reply, 'notice').filter(isMove);
	if (before && moves.length > 0) {
		// Friends do not wait for this screen, so it catches up with them.
		while (frames.length > 0) skip();
		Object.assign(told, { heard: before.board, truth: after });
		// A room's round ends with its puzzle, but alone the next puzzle has been dealt already.
		frames = framesFor(moves, before, after);
		showFrame();
	}
	if (contestOf(next) !== contestOf(view)) {
		forget();
		if (next.room && after) announceState(after, '');
	}
}

/** Goes on to the finished puzzle if one is to come, or else to the view. A screen reader still hears every line. */
export function skip() {
	clearTimeout(timer);
	const unseen = [];
	leaveFrame();
	while (frames.length > 0 && frames[0].ms !== Infinity) {
		const { line, turningTo, wheel } = frames[0];
		if (turningTo) turnTo(wheel.wedges, turningTo);
		// A letter's line repeats its spin's.
		if (line && (!line.awaitsLetter || frames.length === 1)) unseen.push(addLine(line));
		leaveFrame();
	}
	if (unseen.length > 0) announce(unseen.join(' '));
	showFrame();
}

function forget() {
	clearTimeout(timer);
	[frames, lines] = [[], []];
}

function leaveFrame() {
	if (frames.shift()?.ms === Infinity) lines = [];
}

function showFrame() {
	state.remark = null;
	changed();
	const [frame] = frames;
	if (!frame) return announceState(told.truth, told.heard);
	if (frame.turningTo) turnTo(frame.wheel.wedges, frame.turningTo);
	if (frame.line) announce(addLine(frame.line));
	if (frame.ms === 0) showNextFrame();
	else if (frame.ms !== Infinity) timer = setTimeout(showNextFrame, frame.ms);
}

function showNextFrame() {
	leaveFrame();
	showFrame();
}

/** A letter's line takes the place of its spin's, which it repeats. @param {Line} line */
function addLine(line) {
	lines = [...lines.filter(({ awaitsLetter }) => !awaitsLetter), line].slice(-LINES_KEPT);
	return line.text;
}

/** @param {WheelView | null} wheel @param {string} heard */
function announceState(wheel, heard) {
	if (!wheel?.turn) return;
	if (wheel.board !== heard) announce(`${wheel.category}: ${spelledOut(wheel.board)}.`);
	if (wheel.turn === wheel.you && wheel.stake === null) announce('Your turn.');
}

/** @param {Notice} notice @returns {notice is Move} */
function isMove(notice) {
	return MOVES.includes(notice.code);
}

/** @param {View} of */
function wheelOf(of) {
	return (of.room ? of.room.wheel : of.game?.wheel) ?? null;
}

/** Tells one game alone, or one puzzle in a room, from any other. @param {View} of */
function contestOf(of) {
	return of.room ? `${of.room.room} ${of.room.round?.number}` : latestGame(of);
}

/** @param {Move[]} moves @param {WheelView} before @param {WheelView | null} after */
function framesFor(moves, before, after) {
	const last = moves[moves.length - 1];
	const fullest = 'phrase' in last ? last.phrase : (after ?? before).board;
	const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
	/** @type {Frame[]} */
	const made = [];
	let wheel = before;
	for (const move of moves) {
		if ('player' in move) wheel = { ...wheel, turn: move.player };
		if (move.code === 'spun') {
			const ms = move.player === wheel.you ? OWN_SPIN_MS : OTHERS_SPIN_MS;
			made.push({ wheel, turningTo: move.value, ms: isStill ? 0 : ms });
		}
		wheel = afterMove(wheel, move, fullest);
		const awaitsLetter = move.code === 'spun' && typeof move.value === 'number';
		const line = { text: move.text, tone: toneOf(move, wheel.you), awaitsLetter };
		let ms = awaitsLetter ? RESULT_MS : LINE_MS;
		// In a room the clock is running, and the last line stays on the screen in any case.
		if (view.room || move === last) ms = 0;
		if (!view.room && 'phrase' in move && after) ms = Infinity;
		made.push({ wheel, line, ms, result: move.code === 'spun' ? move.value : undefined });
	}
	return made;
}

/** @param {WheelView} wheel @param {Move} move @param {string} fullest a later board @returns {WheelView} */
function afterMove(wheel, move, fullest) {
	if ('phrase' in move) {
		const prizeOf = (/** @type {string} */ name) => ('prize' in move && move.player === name ? move.prize : 0);
		const players = wheel.players.map(({ name, banked }) => ({ name, money: 0, banked: banked + prizeOf(name) }));
		return { ...wheel, board: move.phrase, players, stake: null };
	}
	/** @param {(money: number) => number} change */
	const paid = (change) => wheel.players.map((player) =>
		(player.name === move.player ? { ...player, money: change(player.money) } : player));
	if (move.code === 'letter_called') {
		const { letter, count, stake } = move;
		const later = cellsOf(fullest);
		const cells = cellsOf(wheel.board).map((cell, index) =>
			(later[index]?.normalize('NFD')[0] === letter ? later[index] : cell));
		const players = paid((money) => (stake === null ? money - wheel.vowel_price : money + stake * count));
		return { ...wheel, board: cells.join(''), called: wheel.called + letter, players, stake: null };
	}
	const value = move.code === 'spun' ? move.value : null;
	const players = value === 'bankrupt' ? paid(() => 0) : wheel.players;
	return { ...wheel, players, stake: typeof value === 'number' ? value : null };
}

/** News is good or bad only for the one whom it is about. @param {Move} move @param {string | null} you
 * @returns {Remark['tone']} */
function toneOf(move, you) {
	if (!('player' in move) || move.player !== you) return 'plain';
	if (move.code === 'spun') return typeof move.value === 'number' ? 'plain' : 'bad';
	if (move.code === 'letter_called') return move.count > 0 ? 'good' : 'bad';
	return move.code === 'puzzle_solved' ? 'good' : 'bad';
}
