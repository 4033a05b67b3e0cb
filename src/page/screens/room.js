// A room as friends see it, and a class as a pupil does.

/** @import { Game, Room, Screen, State } from '../types.js' */
import { ask, send } from '../core/connection.js';
import { h } from '../core/dom.js';
import { becomeSomeoneElse } from '../core/player.js';
import { blocksOf } from '../core/replies.js';
import { redirect } from '../core/route.js';
import { joinRoom, leaveRoom } from '../core/seat.js';
import { announce, changed, state } from '../core/state.js';
import { counted, titleOf } from '../core/wording.js';
import { button, checkbox, choice, heading, isolated } from '../parts/controls.js';
import { gameView } from '../parts/game.js';
import { review, reviewButton } from '../parts/review.js';
import {
	clock, countdown, deal, ownWord, players, settings, standings, stopButton, topicOptions,
} from '../parts/round.js';
import { download, invitation } from '../parts/sharing.js';
import { emblem } from '../parts/tiles.js';
import { isFreeOfRoom } from './entrances.js';
import { isReadyToLoseKey } from './record.js';

let practiceTopic = '';

/** @returns {Screen | null} */
export function roomScreen() {
	const { room, seat, removal, round } = state;
	if (!room || !seat) return removal && removedScreen(removal);
	const game = state.lingering ?? state.game;
	const title = titleFor(room, game);
	const isGathering = !room.class && !round;
	const content = [
		h('div.titlebar', heading(title), clock()),
		h('div.columns.lopsided',
			h('div.stack', countdown() ?? (game ? playing(game) : atRest(room)), isGathering && members(room)),
			h('div.stack',
				isGathering && invitation('Invite your friends'),
				room.class ? classmates(room) : round && members(room),
				h('div.actions',
					room.class && button(['Not ', isolated(seat.name), '?'], () => switchPupil(seat.code)),
					button('Leave', isFreeOfRoom)))),
	];
	return { title, content };
}

/** @param {Room} room @param {Game | null} game */
function titleFor(room, game) {
	if (game?.practice) {
		const { again, number, words } = game.practice;
		return again ? 'Practice: once more' : `Practice: ${number} of ${words}`;
	}
	if (state.round) return `Round ${state.round.number}`;
	return room.class ? `Hello, ${state.seat?.name}` : `Room ${room.room}`;
}

/** @param {Game} game */
function playing(game) {
	function next() {
		state.lingering = null;
		announce(state.game?.hint?.text ?? '');
		changed();
	}
	if (!game.practice) return gameView(game, { afterwards: h('p.note', 'Waiting for the others to finish…') });
	return gameView(game, {
		tools: button('Stop practising', () => ask('/stop')),
		afterwards: button(state.game ? 'Next word' : 'Finish', next, { class: 'primary', focus: true }),
	});
}

/** @param {Room} room */
function atRest(room) {
	const { result, round } = state;
	if (round) {
		const text = room.is_host ? 'The others are guessing your word.' : 'You will play in the next one.';
		return waiting('A round is under way', text);
	}
	return [
		result && h('section.card.result', standings(result), h('div.actions',
			room.is_host && button('Rematch', () => deal(room), { class: 'primary' }),
			result.canReview && reviewButton(result),
			room.is_host && button('Download results', downloadResults))),
		result && review(result),
		room.class ? practice(room) : lobby(room),
	];
}

/** @param {string} title @param {string} text */
function waiting(title, text) {
	return h('section.card.centred.waiting', emblem('___'), h('h2', title), h('p', text));
}

/** @param {Room} room */
function lobby(room) {
	if (!room.is_host) return waiting(`Waiting for ${room.host ?? 'the host'}`, `Next up: ${titleOf(room.game)}.`);
	return h('section.card',
		h('h2', 'Next round'),
		settings(room),
		!state.result && button('Start the race', () => deal(room), { class: 'primary large' }),
		ownWord());
}

/** @param {Room} room */
function practice(room) {
	const done = state.practiceDone;
	const topic = state.topics.includes(practiceTopic) ? practiceTopic : '';
	async function start() {
		await ask('/topics');
		await send(`/practice ${topic}`);
	}
	return h('section.card.centred',
		emblem(done ? 'DONE' : 'ABC'),
		h('h2', done ? `You solved ${done.solved} of ${done.words}` : 'Practise your words'),
		h('p', room.host_present ? `When ${room.host} starts a round, it will appear here.` : 'Take as long as you like.'),
		state.topics.length > 0 && choice('Topic', topicOptions('Teacher’s choice'), topic, (chosen) => {
			practiceTopic = chosen;
			changed();
		}),
		button(done ? 'Practise again' : 'Practise', start, { class: 'primary large' }));
}

/** @param {Room} room */
function members(room) {
	return h('section.card',
		h('h2', counted(room.members, 'player')),
		players(state.who, room.is_host && !state.round),
		room.is_host && state.round && stopButton(),
		room.is_host && !state.round && lockSwitch(room));
}

/** @param {Room} room */
export function lockSwitch(room) {
	return checkbox('Lock: keep new names out', room.locked, (isLocked) => ask(isLocked ? '/lock' : '/unlock'));
}

/** @param {Room} room */
function classmates({ host, room, round, last_round }) {
	const progress = round ?? (state.result && last_round);
	return h('section.card',
		h('h2', isolated(host), '’s class'),
		h('p.note', progress ? `${progress.solved} of ${progress.players} solved it.` : `Code ${room}`),
		players(state.who));
}

async function downloadResults() {
	const [csv] = blocksOf(await ask('/results'), 'csv');
	// The byte order mark tells Excel that the file is UTF-8.
	if (csv) download('wordhall-results.csv', `\uFEFF${csv.text}`);
}

/** For a shared tablet: the next pupil gets a new visit, and the same class. @param {string} code */
async function switchPupil(code) {
	if (!(await isReadyToLoseKey())) return;
	await leaveRoom();
	redirect(`join/${code}`);
	await becomeSomeoneElse();
}

/** @param {NonNullable<State['removal']>} removal @returns {Screen} */
function removedScreen({ notice, seat }) {
	const canReturn = notice.reason === 'replaced' && seat;
	const title = canReturn ? 'Open somewhere else' : `You are out of the ${seat?.isClass ? 'class' : 'room'}`;
	const content = h('section.card.notice',
		heading(title),
		h('p', notice.text),
		h('div.actions',
			canReturn && button('Use it here', () => joinRoom(seat.key ?? seat.code, seat.name), { class: 'primary' }),
			button('Back to the hall', () => redirect(''))));
	return { title, content };
}
