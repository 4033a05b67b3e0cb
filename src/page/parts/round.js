// A room's rounds: the host's controls, the clock, everyone's progress, and the standings.

/** @import { RoomState, RoomView, RoundResult, StandingRow, WhoRow } from '../protocol.js' */
/** @import { Child, Props } from '../core/dom.js' */
import { choices, choose } from '../core/choices.js';
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { view } from '../core/view.js';
import { capitalised, counted } from '../core/wording.js';
import { bar, button, choice, field, form, isolated, submitButton, table } from './controls.js';
import { reactionOf } from './reactions.js';
import { tiles } from './tiles.js';
import { isAtWheel, isWheelGame } from './wheel.js';

const TIMERS = [30, 60, 120, 180, 300, 0];
const HURRY_SECONDS = 10;

export const LEVELS = [['', 'Any level'], ['easy', 'Easy'], ['medium', 'Medium'], ['hard', 'Hard']];

/** @param {string} all the label for no topic @param {string | null} [chosen] is listed even if the list is cut */
export function topicOptions(all, chosen) {
	const topics = new Set(chosen ? [...state.topics, chosen] : state.topics);
	return [['', all], ...[...topics].map((topic) => [topic, capitalised(topic)])];
}

/** As a command takes them. The quotes keep a level from being read as a topic, or as the start of one.
 * @param {string} level @param {string} topic */
export function levelAndTopic(level, topic) {
	return level ? `${level} "${topic}"` : topic;
}

/** @param {number} seconds */
function minutes(seconds) {
	return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} time */
export function secondsUntil(time) {
	return Math.max(0, Math.ceil((time - Date.now()) / 1000));
}

export function clock() {
	const endsAt = view.room?.match?.stage === 'setting' ? state.clock.movesOnAt : state.clock.endsAt;
	if (!endsAt) return null;
	const seconds = secondsUntil(endsAt);
	return h('p.clock', { role: 'timer', class: seconds <= HURRY_SECONDS && 'hurry' },
		minutes(seconds), h('span.unseen', ' left'));
}

export function countdown() {
	if (!state.clock.opensAt) return null;
	const seconds = Math.max(1, secondsUntil(state.clock.opensAt));
	return h('section.countdown', h('h2', 'Get ready'), h('p.tile.lit', { key: seconds }, seconds));
}

/** Starts a round. Among friends the host plays too. @param {RoomState} room */
export function deal(room) {
	if (isWheelGame(room.game)) return ask('/start');
	return ask(`/${room.class ? 'deal' : 'start'} ${levelAndTopic(choices().roundLevel, '')}`);
}

/** A teacher does not play, so she cannot deal until a pupil is here.
 * @param {RoomState} room @param {string} label @param {string} classes */
export function dealButton(room, label, classes) {
	const disabled = room.members < 2;
	return button(disabled ? 'Waiting for a pupil' : label, () => deal(room), { class: classes, disabled });
}

export function stopButton() {
	return button('End the round', () => ask('/stop'));
}

/** @param {RoomView} room @param {Child} [more] another choice */
export function settings(room, more) {
	const timer = room.timer ?? 0;
	const timers = [...new Set([...TIMERS, timer])].map((time) => [`${time}`, time ? minutes(time) : 'No limit']);
	const games = view.games.filter((game) => game.can_race || (game.shares_board && !room.class));
	return h('div.fields',
		choice('Game', games.map(({ name, title }) => [name, title]), room.game, (game) => ask(`/game ${game}`)),
		!isWheelGame(room.game) && [
			topicChoice(room),
			choice('Time', timers, `${timer}`, (seconds) => ask(`/timer ${seconds}`)),
		],
		more);
}

/** Only a single round has a level. @param {string} label */
export function levelChoice(label) {
	return choice(label, LEVELS, choices().roundLevel, choose('roundLevel'));
}

/** The topic of rounds and tests, and of practice unless a pupil chooses another. @param {RoomView} room */
export function topicChoice(room) {
	return choice('Topic', topicOptions('All topics', room.topic), room.topic ?? '', (name) => ask(`/topic "${name}"`));
}

export function ownWord() {
	return h('details', h('summary', 'Set a word of your own'), wordForm({}));
}

/** @param {Props} props more for the word's field */
export function wordForm(props) {
	/** @param {Record<string, string>} values @param {HTMLFormElement} element */
	async function submit({ word, hint }, element) {
		await ask(hint ? `/set ${word}: ${hint}` : `/set ${word}`);
		if (view.room?.round) element.reset();
	}
	const isAlone = view.room?.members === 1;
	const word = { name: 'word', required: true, maxlength: 40, pattern: '[^:]+', title: 'A word, with no colon' };
	return form('.fields', submit,
		field('Word', { ...word, ...props }),
		field('Hint (optional)', { name: 'hint', maxlength: 200 }),
		submitButton(isAlone ? 'Waiting for a player' : 'Deal this word', { disabled: isAlone }));
}

/** Everyone in `rows`, and how far each has got.
 * @param {WhoRow[]} rows @param {(row: WhoRow) => Child} [buttonsFor] what the host may do about another player */
export function players(rows, buttonsFor) {
	// Whoever has no board is not told the word's length.
	const letters = (view.game ?? view.last_game)?.letters ?? Math.max(8, ...rows.map((row) => row.found ?? 0));
	const isWheel = Boolean(view.room && isAtWheel(view.room));
	return h('ul.players', rows.map((row) => {
		const { player, status, found, misses, role, points, board, missed } = row;
		const isMe = player === view.room?.you;
		const isIn = status !== 'waiting';
		let detail = role === 'host' && 'Host';
		if (isIn && isWheel) detail = capitalised(status);
		else if (isIn) detail = `${capitalised(status)} · ${counted(misses ?? 0, 'miss', 'misses')}`;
		if (player === view.room?.match?.setter) detail = 'Setter';
		const isOnShow = board && !isMe && status === 'playing';
		return h('li', { key: player, class: status },
			h('span.player', h('span.name', isolated(player), isMe && ' (you)'), reactionOf(player), h('span.note', detail)),
			typeof points === 'number' && h('strong.total', pointsOrMoney(points, isWheel)),
			!isMe && buttonsFor?.(row),
			isOnShow && h('div.glimpse', tiles(board), missed?.length ? h('p.note', `Missed: ${missed.join(', ')}`) : null),
			isIn && !isOnShow && !isWheel && bar(status === 'solved' ? 1 : (found ?? 0) / letters));
	}));
}

/** @param {number} points @param {boolean} isMoney */
export function pointsOrMoney(points, isMoney) {
	return isMoney ? `${points.toLocaleString('en')} banked` : counted(points, 'point');
}

/** A name with its place before it. @param {string} player @param {number | null} place @param {boolean} isFirst */
export function entrant(player, place, isFirst) {
	return h('span.entrant', h('span.place', { class: isFirst && 'first' }, place ?? '–'), isolated(player));
}

/** @param {StandingRow} row */
export function outcomeOf({ status, seconds }) {
	return status === 'solved' ? `Solved in ${minutes(seconds)}` : capitalised(status);
}

/** @param {RoundResult} result */
export function standings({ round, word, standings: entries }) {
	// The column shows whatever the round was ranked by.
	const isByLetters = entries[0]?.letters_tried !== undefined;
	const [measure, one, many] = isByLetters ? ['Letters tried', 'letter', 'letters'] : ['Misses', 'miss', 'misses'];
	// On a phone the column has no heading, so each count names its unit.
	const withUnit = (/** @type {number} */ count) => [count, h('span.unit', ` ${count === 1 ? one : many}`)];
	const rows = entries.map((row) => [
		entrant(row.player, row.place, row.place === 1 && row.status === 'solved'),
		outcomeOf(row),
		withUnit(row.letters_tried ?? row.misses),
		h('strong', row.points),
	]);
	const marks = entries.map((entry) => ({ class: entry.player === view.room?.you && 'marked' }));
	return [
		h('h2', `Round ${round}: the word was`),
		tiles(word),
		table('Standings', ['Player', 'Result', measure, 'Points'], rows, marks),
	];
}
