// What the page does by itself: preparing each new link, and acting on news.

/** @import { Reply } from '../types.js' */
import { send } from './connection.js';
import { takeIn } from './news.js';
import { identify } from './player.js';
import { noticeOf, rowsOf } from './replies.js';
import { go, route } from './route.js';
import { changeSeat, followRemoval, returnToSeat } from './seat.js';
import { state, tell } from './state.js';

/** The rows of the menu that have screens of their own. Every other row is a game. */
const NOT_GAMES = ['find', 'host', 'class', 'join'];

/** @param {Reply} greeting */
export async function settleIn(greeting) {
	const before = state.game;
	// These come first, since in a game or a class they have other answers.
	const [help] = await Promise.all([send('/help'), send('/topics')]);
	learnGames(greeting, help);
	await returnToSeat(await identify());
	const { prompt } = await send('/stats');

	const { game } = state;
	if (game && game === before && !game.outcome && ['menu', 'again', 'room'].includes(prompt ?? '')) {
		state.game = null;
		if (!state.removal && !state.message) tell('That game ended while you were away.');
	} else if (game && before && !game.hint && game.board && game.board.word === before.board?.word) {
		// The server shows the board again, but not a hint that was asked for.
		game.hint = before.hint;
	}
}

/** @param {Reply} reply */
export function hear(reply) {
	const wordsBefore = state.room?.own_words;
	takeIn(reply);

	const kicked = noticeOf(reply, 'kicked');
	if (kicked) followRemoval(kicked);
	if (!state.room) return;
	if (state.seat && state.seat.code !== state.room.room && noticeOf(reply, 'room_state')) {
		changeSeat({ code: state.room.room });
		send('/link');
	}
	// A class's list may have changed, and its topics and alphabet with it.
	const countdown = noticeOf(reply, 'countdown');
	if (countdown || (wordsBefore !== undefined && wordsBefore !== state.room.own_words)) send('/topics');
	// Nobody should miss a round for having wandered to another screen.
	const isDealtIn = noticeOf(reply, 'round_started') && state.game;
	if (reply.push && (isDealtIn || (countdown && !state.room.is_host)) && route()[0] !== 'room') go('room');
}

/** @param {Reply} greeting @param {Reply} help says what may follow each game's command */
function learnGames(greeting, help) {
	const usages = (rowsOf(help, 'commands') ?? []).map((row) => row.command);
	const games = (rowsOf(greeting, 'menu') ?? []).filter((row) => !NOT_GAMES.includes(row.command));
	state.kinds = games.map(({ command, summary }) => {
		const usage = usages.find((text) => text.startsWith(`${command} `)) ?? '';
		return { name: command, summary, takesLevel: /LEVEL|LENGTH/.test(usage), takesTopic: usage.includes('TOPIC') };
	});
}
