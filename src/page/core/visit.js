// What the page does by itself: preparing each new link, and acting on news.

/** @import { Reply, View } from '../protocol.js' */
import { send } from './connection.js';
import { tellNews } from './news.js';
import { identify } from './player.js';
import { blocksOf, noticeOf } from './replies.js';
import { go, route } from './route.js';
import { changeSeat, followRemoval, returnToSeat } from './seat.js';
import { changed, state, tell } from './state.js';
import { isPlayingTab, isTeachers } from './tabs.js';
import { latestGame, show, view } from './view.js';

/** Enough for any class's list. */
const MAX_TOPIC_PAGES = 50;

/** The last view that came. A new link's first views are of a stranger's visit, so they are not shown.
 * @type {View} */
let latest;
/** Whether this link has asked for words to speak. */
let isListening = false;

export async function settleIn() {
	isListening = false;
	// The server's own topics are asked for first, since a class has others.
	await Promise.all([send('/view'), send('/topics')]);
	await returnToSeat(isPlayingTab() ? await identify() : null);
	await listenInClass();
	const isGameGone = state.connection === 'lost' && view.game && latestGame(latest) === undefined;
	// A daily does not end that way: its screen deals it again.
	if (isGameGone && !view.game?.date && !state.removal && !state.message) tell('That game ended while you were away.');
	// If the reply to a move was lost, the remark under the game is about an earlier one.
	if (latest.game?.tries.length !== view.game?.tries.length) state.remark = null;
	showLatest();
}

/** @param {Reply} reply */
export function hear(reply) {
	latest = blocksOf(reply, 'view')[0] ?? latest;
	tellNews(reply);
	const nextPage = noticeOf(reply, 'topics')?.next_page;
	if (nextPage && nextPage <= MAX_TOPIC_PAGES) send(`/topics ${nextPage}`);
	const kicked = noticeOf(reply, 'kicked');
	if (kicked) followRemoval(kicked);
	if (state.connection === 'ready') showLatest();
	changed();
	if (!view.room) return;

	// A class's list may have changed, and its topics and alphabet with it.
	const countdown = noticeOf(reply, 'countdown');
	const testStarted = reply.push && noticeOf(reply, 'test_started');
	if (countdown || testStarted) send('/topics');
	// Nobody should miss a round for having wandered to another screen.
	const isDealtIn = (noticeOf(reply, 'round_started') && view.game) || noticeOf(reply, 'your_turn');
	const isCalled = (countdown || testStarted) && !view.room.is_host;
	if (reply.push && (isDealtIn || isCalled) && route()[0] !== 'room') go('room');
}

/** A pupil practises spell by ear. Anywhere else the word stays on the server until it is spelled. */
async function listenInClass() {
	const isPupil = Boolean(latest.room?.class && !latest.room.is_host);
	if (isPupil === isListening) return;
	isListening = isPupil;
	await send(isPupil ? '/listen' : '/listen off');
}

/** Shows the latest view, and asks again for whatever it has made stale. */
function showLatest() {
	const before = view.room;
	const { room } = latest;
	show(latest);
	listenInClass();
	if (room && isTeachers(state.seat) && state.seat?.code === room.room && state.seat.title !== room.title) {
		changeSeat({ title: room.title });
	}
	if (!before || !room) return;
	if (room.own_words !== before.own_words) send('/topics');
	if (state.seat && state.seat.code !== room.room) {
		changeSeat({ code: room.room });
		send('/link');
	}
}
