// A match: starting one, its pauses, the turns to set a word, and the podium.

/** @import { MatchStandingRow, MatchView, RoomView, RoundResult, StandingRow } from '../protocol.js' */
import { choices, choose } from '../core/choices.js';
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { counted } from '../core/wording.js';
import { button, choice, isolated, table } from './controls.js';
import { confirmed } from './question.js';
import { entrant, outcomeOf, secondsUntil, wordForm } from './round.js';
import { tiles } from './tiles.js';

const LENGTHS = [['3', '3 rounds'], ['5', '5 rounds'], ['10', '10 rounds']];
const TURNS = ['turns', 'Take turns to set the word'];
const STEPS_ON_A_PODIUM = 3;

/** The match that is under way, if one is. @param {RoomView} room */
export function currentMatch({ match }) {
	return match?.stage === 'over' ? null : match;
}

/** In a match, people count rounds from its start. @param {RoomView} room @param {number} number the room's own */
export function roundName({ match, round }, number) {
	return match ? `Round ${match.rounds_played + (round ? 1 : 0)} of ${match.rounds}` : `Round ${number}`;
}

/** @param {RoomView} room */
export function formatChoice(room) {
	return choice('Match', room.class ? LENGTHS : [...LENGTHS, TURNS], formatFor(room), choose('matchFormat'));
}

/** @param {RoomView} room */
function formatFor(room) {
	const { matchFormat } = choices();
	return room.class && matchFormat === 'turns' ? '5' : matchFormat;
}

/** @param {RoomView} room @param {string} classes */
export function startMatchButton(room, classes) {
	const disabled = room.members < 2 && (room.class || formatFor(room) === 'turns');
	const label = disabled && !room.class ? 'Waiting for a player' : 'Start a match';
	return button(label, () => ask(`/match ${formatFor(room)}`), { class: classes, disabled });
}

export function endMatchButton() {
	return button('End the match', async () => {
		if (await confirmed('End the match?', 'The points so far decide it.', 'End the match')) await ask('/match off');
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
export function matchStandings({ you, result }, match) {
	const rows = match.standings.map(({ place, player, gained, points }) => [
		entrant(player, place, place === 1 && points > 0),
		partIn(result, player),
		gained > 0 ? `+${gained}` : '',
		h('strong', points),
	]);
	const marks = match.standings.map(({ player }) => ({ class: player === you && 'marked' }));
	return table('Match standings', ['Player', 'Last round', 'Gained', 'Points'], rows, marks);
}

/** @param {RoundResult | null} result @param {string} player */
function partIn(result, player) {
	/** @type {StandingRow | undefined} */
	const row = result?.standings.find((entry) => entry.player === player);
	if (!row) return result && 'Sat out';
	return row.status === 'solved' ? `Solved, ${counted(row.misses, 'miss', 'misses')}` : outcomeOf(row);
}

/** What is shown between a match's rounds, and after its last. @param {RoomView} room @param {MatchView} match */
export function interval(room, match) {
	const isOver = match.stage === 'over';
	const seconds = state.clock.movesOnAt && Math.max(1, secondsUntil(state.clock.movesOnAt));
	const next = match.stage !== 'setting' && seconds && `Next ${isOver ? 'match' : 'round'} in ${seconds}…`;
	return [
		isOver && podium(match, room.you),
		room.result && [h(isOver ? 'h3' : 'h2', isOver ? 'The last word was' : 'The word was'), tiles(room.result.word)],
		matchStandings(room, match),
		next && h('p.note.centred', next),
	];
}

/** @param {MatchView} match @param {string | null} you the reader, or null for a whole class */
export function podium({ winners, standings }, you) {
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
				h('span.name', isolated(player)), h('span.step', h('strong', place), counted(points, 'point'))))),
	];
}

export function housePlayerButtons() {
	return h('details', h('summary', 'Add a house player'),
		h('p.note', 'The server plays it. It sees only its own board.'),
		h('div.actions', ['Easy', 'Medium', 'Hard'].map((level) => button(level, () => ask(`/bot ${level}`)))));
}
