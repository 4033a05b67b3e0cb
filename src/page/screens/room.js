// A room as friends see it, and a class as a pupil does.

/** @import { Child } from '../core/dom.js' */
/** @import { GameView, RoomView, TestProgress, WheelView, WhoRow } from '../protocol.js' */
/** @import { Screen, State } from '../types.js' */
import { choices, choose } from '../core/choices.js';
import { ask, send } from '../core/connection.js';
import { h } from '../core/dom.js';
import { becomeSomeoneElse } from '../core/player.js';
import { blocksOf } from '../core/replies.js';
import { redirect } from '../core/route.js';
import { leaveRoom, takeSeat } from '../core/seat.js';
import { announce, changed, state } from '../core/state.js';
import { titleOf, view } from '../core/view.js';
import { capitalised, className, counted } from '../core/wording.js';
import { button, checkbox, choice, heading, isolated } from '../parts/controls.js';
import { gameBar, gamePanel } from '../parts/game.js';
import { keptOut, makeHostButton, sendOutButton } from '../parts/hosting.js';
import { LazyPart } from '../parts/lazy.js';
import {
	currentMatch, endMatchButton, formatChoice, housePlayerButtons, interval, roundName, settersTurn, startMatchButton,
} from '../parts/match.js';
import { confirmed } from '../parts/question.js';
import { reactionButtons } from '../parts/reactions.js';
import { review, reviewButton } from '../parts/review.js';
import {
	clock, countdown, deal, levelChoice, ownWord, players, settings, standings, stopButton, topicOptions,
} from '../parts/round.js';
import { download, invitation } from '../parts/sharing.js';
import { emblem } from '../parts/tiles.js';
import { fetchWheel, isWheelGame, withWheel } from '../parts/wheel.js';
import { isFreeOfRoom, race } from './entrances.js';
import { isReadyToLoseKey } from './record.js';

/** A pupil's part in spelling by ear, which is fetched on coming into a class. */
const spelling = new LazyPart(() => import('./spelling/index.js'));

/** @returns {Screen | null} */
export function roomScreen() {
	const { room } = view;
	const { seat, removal } = state;
	if (!room || !seat) return removal && removedScreen(removal);
	if (room.class) spelling.get();
	spelling.module?.followTest();
	if (room.wheel) return wheelScreen(room, room.wheel);
	// The first move's clock must not run while the board is being fetched.
	if (isWheelGame(room.game)) fetchWheel();
	const { round } = room;
	if (round?.test) return testScreen(room, round.test, seat.code);
	const game = lingeringWord() ?? view.game ?? finishedBoard(room);
	const title = titleFor(room, game);
	const isGathering = !room.class && !room.public && !round && !currentMatch(room);
	// Whoever set the word has nothing to do but watch the others' boards.
	const isWatching = !room.class && round && !game && room.match?.setter === room.you;
	const content = [
		gameBar(title, terms(room, game), game?.game ?? round?.game ?? room.game, clock()),
		h('div.columns.lopsided', { class: game && 'playing' },
			h('div.stack', countdown() ?? (game ? playing(game) : atRest(room)),
				(isGathering || isWatching) && members(room, Boolean(isWatching))),
			h('div.stack',
				isGathering && invitation('Invite your friends'),
				room.class ? classmates(room) : !isGathering && !isWatching && members(room, false),
				waysOut(room, seat.code))),
	];
	return { title, content };
}

/** @param {RoomView} room @param {string} code */
function waysOut(room, code) {
	return h('div.actions',
		room.class && button(['Not ', isolated(room.you), '?'], () => switchPupil(code)),
		button('Leave', isFreeOfRoom));
}

/** @param {RoomView} room @param {TestProgress} test @param {string} code @returns {Screen} */
function testScreen(room, test, code) {
	const title = 'Spelling test';
	const content = [
		h('div.gamebar', h('div', heading(title), h('p.note', isolated(room.you)))),
		spelling.module?.testPaper(room, test) ?? spelling.standIn(),
		waysOut(room, code),
	];
	return { title, content };
}

/** Players and watchers see the one board, which needs the whole width.
 * @param {RoomView} room @param {WheelView} wheel @returns {Screen} */
function wheelScreen(room, wheel) {
	const title = titleOf('wheel');
	const content = [
		gameBar(title, `Room ${room.room}`, 'wheel'),
		withWheel(({ roomWheelPanel }) => roomWheelPanel(wheel)),
		h('div.roll', members(room, false)),
		waysOut(room, room.room),
	];
	return { title, content };
}

/** A word of practice that has ended. It stays on show until the pupil moves on, though the next has been dealt. */
export function lingeringWord() {
	const { game, last_game: last, room } = view;
	const hasMovedOn = last?.number === state.dismissedGame || game?.tries.length || room?.round;
	return last?.practice && last.ending?.word && !hasMovedOn ? last : null;
}

/** The player's own board, if they are done and the round goes on. @param {RoomView} room */
function finishedBoard(room) {
	const status = room.who.find((row) => row.player === room.you)?.status;
	return (status === 'solved' || status === 'unsolved') && view.last_game?.occasion === 'race' ? view.last_game : null;
}

/** @param {RoomView} room @param {GameView | null} game */
function titleFor(room, game) {
	if (game?.practice) {
		const { number, words } = game.practice;
		return number > words ? 'Practice: once more' : `Practice: ${number} of ${words}`;
	}
	if (room.round || currentMatch(room)?.rounds_played) return roundName(room, room.round?.number ?? 0);
	if (room.public) return 'Public table';
	return room.class ? `Hello, ${room.you}` : `Room ${room.room}`;
}

/** The game, and the topic that its words are dealt from. @param {RoomView} room @param {GameView | null} game */
function terms(room, game) {
	const topic = (game?.practice && practiceTopic()) || room.topic;
	return game && [titleOf(game.game), topic && ` · ${capitalised(topic)}`];
}

/** Empty if the pupil leaves it to the teacher. */
function practiceTopic() {
	const { practiceTopic: topic } = choices();
	return state.topics.includes(topic) ? topic : '';
}

/** @param {GameView} game */
function playing(game) {
	function next() {
		state.dismissedGame = game.number;
		if (view.game?.hint) announce(`Hint: ${view.game.hint.text}`);
		changed();
	}
	if (!game.practice) return gamePanel(game, { afterwards: h('p.note', 'Waiting for the others to finish…') });
	const say = game.ending ? null : game.say;
	if (say && !spelling.module) return spelling.standIn();
	return gamePanel(game, {
		byEar: say && spelling.module?.byEar(game, say),
		tools: button('Stop practising', () => ask('/stop')),
		afterwards: button(view.game ? 'Next word' : 'Finish', next, { class: 'primary', focus: true }),
	});
}

/** @param {RoomView} room */
function atRest(room) {
	// Practice since the last round is the later news.
	const result = view.last_game?.practice ? null : room.result;
	const { match } = room;
	const marked = view.last_game?.practice ? null : room.test?.corrections;
	if (room.round) {
		if (match?.setter === room.you) return null;
		const text = room.is_host && !match ? 'The others are guessing your word.' : 'You will play in the next one.';
		return waiting('A round is under way', text);
	}
	const hasStandings = match && match.standings.length > 0 && !view.last_game?.practice;
	const isFree = !currentMatch(room) && !room.public;
	const actions = isFree && h('div.actions',
		room.is_host && button('Rematch', () => (match ? ask('/rematch') : deal(room)), { class: 'primary' }),
		view.last_game?.occasion === 'race' && reviewButton(),
		room.is_host && button('Download results', downloadResults));
	return [
		marked && (spelling.module?.corrections(marked) ?? spelling.standIn()),
		match?.stage === 'setting' && (match.setter === room.you
			? settersTurn()
			: waiting([isolated(match.setter), ' is choosing a word'], 'Your board comes next.')),
		(hasStandings || (result && !match)) && h('section.card.result', { reveal: match?.stage !== 'setting' },
			match ? interval(room, match) : result && standings(result),
			actions),
		isFree && [result && review(), room.class ? practice(room) : lobby(room)],
	];
}

/** @param {Child} title @param {string} text */
function waiting(title, text) {
	return h('section.card.centred.waiting', emblem('___'), h('h2', title), h('p', text));
}

/** @param {RoomView} room */
function lobby(room) {
	if (!room.is_host) return waiting(`Waiting for ${room.host ?? 'the host'}`, `Next up: ${titleOf(room.game)}.`);
	const isWheel = isWheelGame(room.game);
	const needsPlayer = isWheel && room.members < 2;
	return h('section.card',
		h('h2', 'Next game'),
		settings(room, formatChoice(room)),
		startMatchButton(room, room.result ? 'large' : 'primary large'),
		needsPlayer && h('p', 'The wheel needs two players. Invite a friend, or add a house player.'),
		!isWheel && h('div.fields', levelChoice('Level, for one round'), button('Play one round', () => deal(room))),
		housePlayerButtons(needsPlayer),
		!isWheel && ownWord());
}

/** @param {RoomView} room */
function practice(room) {
	const done = view.last_game?.practice;
	const topic = practiceTopic();
	async function start() {
		if (room.game === 'spell') spelling.module?.prepareToSpeak();
		await ask('/topics');
		await send(`/practice ${topic}`);
	}
	return h('section.card.centred',
		emblem(done ? 'DONE' : 'ABC'),
		h('h2', done ? `You solved ${done.solved} of ${done.words}` : 'Practise your words'),
		h('p', room.host_present ? `When ${room.host} starts a round, it will appear here.` : 'Take as long as you like.'),
		state.topics.length > 0 && choice('Topic', topicOptions('Teacher’s choice'), topic, choose('practiceTopic')),
		button(done ? 'Practise again' : 'Practise', start, { class: 'primary large' }));
}

/** @param {RoomView} room @param {boolean} isWatching */
function members(room, isWatching) {
	const isAtRest = !room.round && !currentMatch(room);
	/** @param {WhoRow} row */
	function buttonsFor({ player, role }) {
		if (role !== 'bot') return [isAtRest && makeHostButton(player), sendOutButton(player)];
		const props = { class: 'small', 'aria-label': `Remove ${player}` };
		return isAtRest && button('Remove', () => ask(`/kick ${player}`), props);
	}
	return h('section.card', { class: isWatching && 'watching' },
		h('h2', isWatching ? 'The others are guessing' : counted(room.members, 'player')),
		players(room.who, room.is_host ? buttonsFor : undefined),
		room.members > 1 && reactionButtons(),
		keptOut(room),
		room.is_host && !isAtRest && h('div.actions', room.round && stopButton(), currentMatch(room) && endMatchButton()),
		room.is_host && lockSwitch(room));
}

/** @param {RoomView} room */
export function lockSwitch(room) {
	return checkbox('Lock: keep new names out', room.locked, (isLocked) => ask(isLocked ? '/lock' : '/unlock'));
}

/** @param {RoomView} room */
function classmates({ host, title, room, round, last_round, result, who }) {
	const progress = round ?? (result && last_round);
	return h('section.card',
		h('h2', isolated(className({ title, host }))),
		h('p.note', progress ? `${progress.solved} of ${progress.players} solved it.` : `Code ${room}`),
		players(who));
}

async function downloadResults() {
	const [csv] = blocksOf(await ask('/results'), 'csv');
	// The byte order mark tells Excel that the file is UTF-8.
	if (csv) download('wordhall-results.csv', `\uFEFF${csv.text}`);
}

/** For a shared tablet: the next pupil gets a new visit, and the same class. @param {string} code */
async function switchPupil(code) {
	const name = view.room?.you;
	const isPlaying = view.game?.occasion === 'race' || view.room?.round?.test;
	const consequence = view.room?.round?.test ? `${name} leaves the test.` : `${name} gives up this round.`;
	if (isPlaying && !(await confirmed(`Not ${name}?`, consequence, 'Change pupil'))) return;
	if (!(await isReadyToLoseKey())) return;
	await leaveRoom();
	redirect(`join/${code}`);
	await becomeSomeoneElse();
}

/** @param {NonNullable<State['removal']>} removal @returns {Screen} */
function removedScreen({ notice, seat }) {
	const canReturn = notice.reason === 'replaced' && seat;
	const canJoinAgain = notice.reason === 'kicked' && !notice.banned && seat;
	const title = canReturn ? 'Open somewhere else' : `You are out of the ${seat?.isClass ? 'class' : 'room'}`;
	const isFromTable = seat?.isPublic && !canReturn;
	const content = h('section.card.notice',
		heading(isFromTable ? 'You have left the table' : title),
		h('p', notice.text),
		h('div.actions',
			isFromTable && button('Race again', () => race(), { class: 'primary' }),
			canReturn && button('Use it here', () => takeSeat(seat), { class: 'primary' }),
			canJoinAgain && button('Join again', () => redirect(`join/${seat.code}`), { class: 'primary' }),
			button('Back to the hall', () => redirect(''))));
	return { title, content };
}
