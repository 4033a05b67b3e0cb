// A match: starting one, its pauses, the turns to set a word, and the podium.

/** @import { MatchStandingRow, MatchView, RoomView, RoundResult, StandingRow } from '../protocol.js' */
import { choices, choose } from '../core/choices.js';
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { counted } from '../core/wording.js';
import { button, choice, isolated, table } from './controls.js';
import { confirmed } from './question.js';
import { entrant, outcomeOf, pointsOrMoney, secondsUntil, wordForm } from './round.js';
import { tiles } from './tiles.js';
import { isAtWheel, isWheelGame } from './wheel.js';

const LENGTHS = [['3', '3 rounds'], ['5', '5 rounds'], ['10', '10 rounds']];
const PUZZLE_COUNTS = [['3', '3 puzzles'], ['5', '5 puzzles'], ['10', '10 puzzles']];
const TURNS = ['turns', 'Take turns to set the word'];
const STEPS_ON_A_PODIUM = 3;

/** The match that is under way, if one is. @param {RoomView} room */
export function currentMatch({ match }) {
	return match?.stage === 'over' ? null : match;
}

/** In a match, people count rounds from its start. @param {RoomView} room @param {number} number the room's own */
export function roundName(room, number) {
	const { match, round } = room;
	if (!match) return `Round ${number}`;
	return `${isAtWheel(room) ? 'Puzzle' : 'Round'} ${match.rounds_played + (round ? 1 : 0)} of ${match.rounds}`;
}

/** @param {RoomView} room */
export function formatChoice(room) {
	if (isWheelGame(room.game)) return choice('Match', PUZZLE_COUNTS, formatFor(room), choose('puzzleCount'));
	return choice('Match', room.class ? LENGTHS : [...LENGTHS, TURNS], formatFor(room), choose('matchFormat'));
}

/** @param {RoomView} room */
function formatFor(room) {
	const { matchFormat, puzzleCount } = choices();
	if (isWheelGame(room.game)) return puzzleCount;
	return room.class && matchFormat === 'turns' ? '5' : matchFormat;
}

/** @param {RoomView} room @param {string} classes */
export function startMatchButton(room, classes) {
	const disabled = room.members < 2 && (room.class || isWheelGame(room.game) || formatFor(room) === 'turns');
	const label = disabled && !room.class ? 'Waiting for a player' : 'Start a match';
	return button(label, () => ask(`/match ${formatFor(room)}`), { class: classes, disabled });
}

export function endMatchButton() {
	return button('End the match', async () => {
		if (await confirmed('End the match?', 'The standings so far decide it.', 'End the match')) await ask('/match off');
	});
}

/** The form for the setter, whose turn it is. */
export function settersTurn() {
	return h('section.card', { reveal: true },
		h('h2', 'Your turn to set the word'),
		h('p', 'You get a point for each guesser who misses three times or gives up, but nothing if it beats them all.'),
		wordForm({ focus: true }));
}

/** The match's standings, with how its latest round went. @param {RoomView} room @param {MatchView} match */
function matchStandings(room, match) {
	const { you, result } = room;
	const setter = result && lastSetter(result, match);
	const rows = match.standings.map(({ place, player, gained, points }) => [
		entrant(player, place, place === 1 && points > 0),
		player === setter ? 'Setter' : partIn(result, player, match),
		gained > 0 ? `+${gained.toLocaleString('en')}` : '',
		h('strong', points.toLocaleString('en')),
	]);
	const marks = match.standings.map(({ player }) => ({ class: player === you && 'marked' }));
	const [last, total] = isAtWheel(room) ? ['Last puzzle', 'Banked'] : ['Last round', 'Points'];
	return table('Match standings', ['Player', last, 'Gained', total], rows, marks);
}

/**
 * Whose turn the last round was, in a match of turns. The view does not name them, but they had no board. If someone
 * else had none either, only points tell the two apart.
 * @param {RoundResult} result @param {MatchView} match
 */
function lastSetter(result, { turns, standings }) {
	if (!turns) return undefined;
	const withoutBoard = standings.filter(({ player }) => !result.standings.some((entry) => entry.player === player));
	return withoutBoard.find(({ gained }) => withoutBoard.length === 1 || gained > 0)?.player;
}

/** @param {RoundResult | null} result @param {string} player @param {MatchView} match */
function partIn(result, player, { turns }) {
	/** @type {StandingRow | undefined} */
	const row = result?.standings.find((entry) => entry.player === player);
	if (!row) return result && (turns ? 'No board' : 'Sat out');
	if (isWheelGame(result?.game)) return row.status === 'solved' ? 'Solved it' : 'Played';
	return row.status === 'solved' ? `Solved, ${counted(row.misses, 'miss', 'misses')}` : outcomeOf(row);
}

/** What is shown between a match's rounds, and after its last. @param {RoomView} room @param {MatchView} match */
export function interval(room, match) {
	const isOver = match.stage === 'over';
	const seconds = state.clock.movesOnAt && Math.max(1, secondsUntil(state.clock.movesOnAt));
	const isWheel = isAtWheel(room);
	const [round, word] = isWheel ? ['puzzle', 'phrase'] : ['round', 'word'];
	const next = match.stage !== 'setting' && seconds && `Next ${isOver ? 'match' : round} in ${seconds}…`;
	return [
		isOver && podium(match, room.you, isWheel),
		room.result && [h(isOver ? 'h3' : 'h2', `The ${isOver ? 'last ' : ''}${word} was`), tiles(room.result.word)],
		matchStandings(room, match),
		next && h('p.note.centred', next),
	];
}

/** @param {MatchView} match @param {string | null} you the reader, or null for a whole class */
export function podium({ winners, standings }, you, isMoney = false) {
	// A teacher's standings have every pupil, so her projector leaves off a last step that might be anyone's last place.
	const lowest = standings[standings.length - 1]?.points;
	const isShown = (/** @type {MatchStandingRow} */ { place, points }) => you !== null || place === 1 || points > lowest;
	const best = standings.filter((row) => row.place && row.points > 0 && isShown(row)).slice(0, STEPS_ON_A_PODIUM);
	if (best.length === 0) return h('h2', 'The match is over');
	const joint = (/** @type {number} */ index) => (index === winners.length - 1 ? ' and ' : ', ');
	const names = winners.flatMap((name, index) => [index > 0 && joint(index), isolated(name)]);
	let verdict = [...names, winners.length > 1 ? ' share the match!' : ' wins the match!'];
	if (winners.length === 1 && winners[0] === you) verdict = ['You win the match!'];
	return [
		h('h2.verdict', verdict),
		// The table beneath says the same.
		h('ol.podium', { 'aria-hidden': true }, best.map(({ place, player, points }) =>
			h('li', { '--place': place, class: place === 1 && 'first' },
				h('span.name', isolated(player)), h('span.step', h('strong', place), pointsOrMoney(points, isMoney))))),
	];
}

/** @param {boolean} isNeeded the game cannot start without another player */
export function housePlayerButtons(isNeeded) {
	return h('details', { open: isNeeded }, h('summary', 'Add a house player'),
		h('p.note', 'The server plays it. It sees only the board.'),
		h('div.actions', ['Easy', 'Medium', 'Hard'].map((level) => button(level, () => ask(`/bot ${level}`)))));
}
