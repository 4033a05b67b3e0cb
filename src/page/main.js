// Wordhall's page. It sends the same lines as any client, and draws the blocks that come back.
//
//   core/     the connection, the state, and how replies change it
//   parts/    pieces that several screens share
//   screens/  one function a screen, from the state to its elements

/** @import { Screen } from './types.js' */
import { connect, stayConnected } from './core/connection.js';
import { fixture, h, patch } from './core/dom.js';
import { LinkLost } from './core/link.js';
import { redirect, route } from './core/route.js';
import { changed, drawWith, state } from './core/state.js';
import { hear, settleIn } from './core/visit.js';
import { button, heading } from './parts/controls.js';
import { dismissQuestion } from './parts/question.js';
import { typeAnywhere } from './parts/moves.js';
import { friendsScreen, joinScreen, teachScreen } from './screens/entrances.js';
import { finderScreen } from './screens/finder.js';
import { homeScreen } from './screens/home.js';
import { recordScreen, refreshRecord } from './screens/record.js';
import { roomScreen } from './screens/room.js';
import { soloScreen } from './screens/solo.js';
import { classScreen, refreshClass } from './screens/teacher/class.js';

/** A screen that has nothing to show gives null. @type {Map<string, (argument: string) => Screen | null>} */
const SCREENS = new Map(Object.entries({
	'': homeScreen,
	play: soloScreen,
	find: finderScreen,
	record: recordScreen,
	friends: friendsScreen,
	join: joinScreen,
	teach: teachScreen,
	room: (/** @type {string} */ part) => (state.room?.class && state.room.is_host ? classScreen(part) : roomScreen()),
}));

const NAVIGATION = [['', 'Play'], ['friends', 'Friends'], ['teach', 'Teach'], ['find', 'Finder'], ['record', 'Record']];

/** The address that was last drawn with a working connection. @type {string | null} */
let shown = null;
/** @type {unknown} */
let shownBoard;

function draw() {
	const [name, argument] = route();
	const screen = currentScreen(name, argument);
	if (!screen) return redirect('');
	const isArrival = state.connection === 'ready' && shown !== location.hash;
	const hadFocus = document.activeElement !== document.body;

	document.title = name ? `${screen.title} · Wordhall` : 'Wordhall';
	patch(fixture('app'), [
		!screen.isBare && header(name),
		h('main', { key: location.hash, class: screen.isBare && 'bare' }, screen.content),
		h('aside.floating', { 'aria-label': 'Messages' }, connectionBanner(), toast()),
	]);

	// Focus must not be lost with an element that has gone, and a screen reader should hear of a new screen.
	const focused = document.activeElement;
	const isNewScreen = isArrival && shown !== null && !focused?.closest('main');
	if (isNewScreen || (hadFocus && focused === document.body)) {
		document.querySelector('h1')?.focus({ preventScroll: true });
	}
	if (isArrival) arrive(name, argument);

	// A new board must not open out of sight.
	const board = (state.lingering ?? state.game)?.id ?? state.round?.opensAt;
	if (board && board !== shownBoard) scrollTo(0, 0);
	shownBoard = board;
}

/** @param {string} name @param {string} argument */
function arrive(name, argument) {
	shown = location.hash;
	scrollTo(0, 0);
	if (name === '' || name === 'record') refreshRecord();
	if (name === 'room' && state.room?.class && state.room.is_host) refreshClass(argument);
}

/** @param {string} name @param {string} argument @returns {Screen | null} */
function currentScreen(name, argument) {
	if (state.connection === 'stopped') {
		const isReplaced = state.goodbye?.reason === 'replaced';
		const title = isReplaced ? 'Playing somewhere else' : 'Still there?';
		const text = isReplaced ? 'Your game has moved to another tab or device.' : state.goodbye?.text;
		const action = button(isReplaced ? 'Play here instead' : 'Carry on', connect, { class: 'primary' });
		return { title, content: h('section.card.notice', heading(title), h('p', text), action), isBare: true };
	}
	if (!state.hasLoaded) return { title: 'Connecting', content: h('div.splash', heading('Wordhall')), isBare: true };
	return SCREENS.get(name)?.(argument) ?? null;
}

/** @param {string} current */
function header(current) {
	const links = NAVIGATION.map(([name, label]) => {
		// The way to a room leads back into it.
		const isRoomsDoor = state.room && name === (state.room.class ? 'teach' : 'friends');
		const [target, text] = isRoomsDoor ? ['room', state.room?.class ? 'Class' : 'Room'] : [name, label];
		const isCurrent = target === (current === 'play' ? '' : current);
		return h('a', { href: `#${target}`, 'aria-current': isCurrent ? 'page' : null }, text);
	});
	return h('header.top',
		h('a.brand', { href: '#' }, h('img', { src: '/page/icon.svg', alt: '' }), h('span', 'Wordhall')),
		h('nav', { 'aria-label': 'Main' }, links));
}

function connectionBanner() {
	if (state.connection !== 'lost') return null;
	const cause = state.goodbye?.text ?? 'The connection is lost.';
	return h('div.toast.lost', h('p', `${cause} Reconnecting…`), button('Try now', connect));
}

function toast() {
	if (!state.message) return null;
	const dismiss = button('×', clearMessage, { 'aria-label': 'Dismiss' });
	return h('div.toast', { key: state.message, class: state.message.tone }, h('p', state.message.text), dismiss);
}

function clearMessage() {
	state.message = null;
	changed();
}

addEventListener('unhandledrejection', (event) => {
	if (event.reason instanceof LinkLost) event.preventDefault();
});
addEventListener('popstate', () => {
	dismissQuestion();
	clearMessage();
});
addEventListener('keydown', typeAnywhere);
setInterval(() => {
	if (state.round?.opensAt || state.round?.endsAt) draw();
}, 250);

const invitedTo = /^\/j\/([^/]+)/.exec(location.pathname)?.[1].toUpperCase();
if (invitedTo) redirect(invitedTo === state.seat?.code ? 'room' : `join/${invitedTo}`);
drawWith(draw);
stayConnected({ hear, settleIn });
