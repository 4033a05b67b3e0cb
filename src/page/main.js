// Wordhall's page. It sends the same lines as any client, and draws the view that comes back.
//
//   core/     the connection, the view, and what the page itself remembers
//   parts/    pieces that several screens share
//   screens/  one function a screen, from the view to its elements

/** @import { Screen } from './types.js' */
import { connect, playHere, stayConnected } from './core/connection.js';
import { followDaily } from './core/daily.js';
import { elementById, h, patch } from './core/dom.js';
import { guardPresses } from './core/presses.js';
import { redirect, route } from './core/route.js';
import { changed, drawWith, state } from './core/state.js';
import { isPlayingTab, isTeachers } from './core/tabs.js';
import { view } from './core/view.js';
import { hear, settleIn } from './core/visit.js';
import { button, heading } from './parts/controls.js';
import { keepMessagesClear } from './parts/floating.js';
import { LazyPart } from './parts/lazy.js';
import { dismissExplanation, dismissQuestion, dismissStaleQuestion } from './parts/question.js';
import { typeAnywhere } from './parts/moves.js';
import { dailyScreen } from './screens/daily.js';
import { friendsScreen, joinScreen, teachScreen } from './screens/entrances.js';
import { homeScreen } from './screens/home.js';
import { recordScreen } from './screens/record.js';
import { lingeringWord, roomScreen } from './screens/room.js';
import { soloScreen } from './screens/solo.js';

const teaching = new LazyPart(() => import('./screens/teacher/class.js'), ['class.css', 'words.css']);
const finder = new LazyPart(() => import('./screens/finder.js'));

/** A screen that has nothing to show gives null. @type {Map<string, (argument: string) => Screen | null>} */
const SCREENS = new Map(Object.entries({
	'': homeScreen,
	play: soloScreen,
	daily: dailyScreen,
	find: () => finder.get()?.finderScreen() ?? standIn('Word finder', finder),
	record: recordScreen,
	friends: friendsScreen,
	join: joinScreen,
	teach: teachScreen,
	room: (/** @type {string} */ part) => (isTeaching() ? teachersScreen(part) : roomScreen()),
}));

const NAVIGATION = [['', 'Play'], ['friends', 'Friends'], ['teach', 'Teach'], ['find', 'Finder'], ['record', 'Record']];

/** The place that was last drawn with a working connection. @type {string | null} */
let shown = null;
/** @type {unknown} */
let shownBoard;

function isTeaching() {
	return Boolean(state.seat && view.room?.class && view.room.is_host);
}

/** @param {string} part @returns {Screen | null} */
function teachersScreen(part) {
	const fetched = teaching.get();
	return fetched ? fetched.classScreen(part) : standIn('Your class', teaching);
}

/** @param {string} title @param {LazyPart<unknown>} part @returns {Screen} */
function standIn(title, part) {
	return { title, content: [heading(title), part.standIn()] };
}

/** A teacher arrives once her screens have come. The same address in another of her classes is another place. */
function place() {
	const isInClass = teaching.module && isTeaching() && route()[0] === 'room';
	return isInClass ? `${location.hash} ${view.room?.room}` : location.hash;
}

function draw() {
	const [name, argument] = route();
	const screen = currentScreen(name, argument);
	if (!screen) return redirect('');
	const isArrival = state.connection === 'ready' && shown !== place();
	const hadFocus = document.activeElement !== document.body;

	document.title = name ? `${screen.title} · Wordhall` : 'Wordhall';
	patch(elementById('app'), [
		!screen.isBare && header(name),
		h('main', { key: place(), class: screen.isBare && 'bare' }, screen.content),
		h('aside.floating', { 'aria-label': 'Messages' }, connectionBanner(), toast()),
	]);

	// Focus must not be lost with an element that has gone, and a screen reader should hear of a new screen.
	const focused = document.activeElement;
	const isNewScreen = isArrival && shown !== null && !focused?.closest('main');
	if (isNewScreen || (hadFocus && focused === document.body)) {
		document.querySelector('h1')?.focus({ preventScroll: true });
	}
	if (isArrival) arrive(name, argument);
	followDaily(name === 'daily');

	// A new board must not open out of sight.
	const board = state.clock.opensAt ?? (lingeringWord() ?? view.game)?.number;
	if (board && board !== shownBoard) {
		scrollTo(0, 0);
		// The wheel's board and keys need all the height of a short phone.
		document.querySelector('.game.wheel')?.scrollIntoView({ block: 'nearest' });
		if (view.room?.round) dismissExplanation();
	}
	shownBoard = board;
	dismissStaleQuestion();
	keepMessagesClear();
}

/** @param {string} name @param {string} argument */
function arrive(name, argument) {
	shown = place();
	scrollTo(0, 0);
	if (name === 'room' && isTeaching()) teaching.module?.refreshClass(argument);
	// A tab that stood apart for a class has moved on from it.
	if (name !== 'room' && !isTeachers(state.seat) && !isPlayingTab()) playHere();
}

/** @param {string} name @param {string} argument @returns {Screen | null} */
function currentScreen(name, argument) {
	if (state.connection === 'stopped') {
		const isReplaced = state.goodbye?.reason === 'replaced';
		const title = isReplaced ? 'Playing somewhere else' : 'Still there?';
		const action = button(isReplaced ? 'Play here instead' : 'Carry on', playHere, { class: 'primary' });
		const content = h('section.card.notice', heading(title), h('p', state.goodbye?.text), action);
		return { title, content, isBare: true };
	}
	const screen = state.hasLoaded ? SCREENS.get(name)?.(argument) : null;
	if (screen || state.connection === 'ready') return screen ?? null;
	// The view that the next link brings may have something for this screen.
	return { title: 'Connecting', content: h('div.splash', heading('Wordhall')), isBare: true };
}

/** @param {string} current */
function header(current) {
	const links = NAVIGATION.map(([name, label]) => {
		// The way to a room leads back into it.
		const isRoomsDoor = view.room && name === (view.room.class ? 'teach' : 'friends');
		const [target, text] = isRoomsDoor ? ['room', view.room?.class ? 'Class' : 'Room'] : [name, label];
		const isCurrent = target === (['play', 'daily'].includes(current) ? '' : current);
		return h('a', { href: `#${target}`, 'aria-current': isCurrent ? 'page' : null }, text);
	});
	return h('header.top',
		h('a.brand', { href: '#' }, h('img', { src: '/page/icon.svg', alt: '' }), h('span', 'Wordhall')),
		h('nav', { 'aria-label': 'Main' }, links));
}

function connectionBanner() {
	if (state.connection !== 'lost') {
		return state.overdue > 0 && h('div.toast.overdue', h('p', 'Waiting for the server…'));
	}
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

addEventListener('popstate', () => {
	dismissQuestion();
	clearMessage();
});
addEventListener('keydown', typeAnywhere);
for (const name of ['scroll', 'resize']) addEventListener(name, keepMessagesClear);
guardPresses();
setInterval(() => {
	if (Object.values(state.clock).some(Boolean) || route()[0] === 'daily') draw();
}, 250);

const invitedTo = /^\/j\/([^/]+)/.exec(location.pathname)?.[1].toUpperCase();
if (invitedTo) redirect(`join/${invitedTo}`);
drawWith(draw);
stayConnected({ hear, settleIn });
