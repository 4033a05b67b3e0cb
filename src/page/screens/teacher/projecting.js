// The teacher's side of the projector: opening its window, or showing it in her own.

/** @import { RoomView } from '../../protocol.js' */
/** @import { Child } from '../../core/dom.js' */
/** @import { Screen, Seat } from '../../types.js' */
import { h } from '../../core/dom.js';
import { go } from '../../core/route.js';
import { changed, state } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { button } from '../../parts/controls.js';
import { currentMatch, endMatchButton } from '../../parts/match.js';
import { dealButton, stopButton } from '../../parts/round.js';
import { movingButtons, speakingButtons, startButton } from './dictation.js';
import { projection } from './projector.js';

/** The window that is loading, and the class that it is to show. @type {{ wall: Window, seat: Seat } | null} */
let opening = null;

// The key goes to the window in a message, since an address would put it on the wall and in the browser's history.
addEventListener('message', (event) => {
	if (!opening || event.source !== opening.wall || event.origin !== location.origin) return;
	opening.wall.postMessage(opening.seat, location.origin);
	opening = null;
});

/** A window that is on the wall already is used again. Where the browser allows no second window, this one serves. */
export function openProjector() {
	const wall = window.open('/page/projector.html', 'wordhall-projector', 'popup,width=1280,height=720');
	if (!wall || !state.seat) return projectHere();
	opening = { wall, seat: state.seat };
	tab.set('hasProjected', true);
	changed();
}

function projectHere() {
	tab.set('hasProjected', true);
	go('room/projector');
}

export function projectHereCard() {
	return h('section.card',
		h('h2', 'Only one screen?'),
		h('p', 'If the wall mirrors your screen, project in this window, and deal from there.'),
		button('Project here', projectHere));
}

/** @param {RoomView} room @returns {Screen} */
export function projectorScreen(room) {
	const close = () => go((room.round ?? room.last_round)?.test ? 'room/test' : 'room');
	return { title: 'Projector', content: projection(room, controls(room), close), isBare: true };
}

/** @param {RoomView} room */
function controls(room) {
	if (room.round?.test) return [movingButtons(room.round.test), speakingButtons()];
	if (currentMatch(room)) return endMatchButton();
	if (room.round) return stopButton();
	// She cannot read out words that she does not see, so from here a test needs the device's voice.
	const canTest = room.members > 1 && tab.get('speaksTest');
	const label = room.last_round && !room.last_round.test ? 'Next word' : 'Deal a word';
	return [dealButton(room, label, 'primary'), canTest && startButton('Start a test', {})];
}

/**
 * Once a projector has been on, this window may be what the class sees when that closes. So what they should not see
 * is then folded away until she asks.
 * @param {string} label @param {Child} content
 */
export function forHerEyes(label, content) {
	if (!tab.get('hasProjected')) return content;
	return h('details', h('summary', label), h('div.stack', content));
}
