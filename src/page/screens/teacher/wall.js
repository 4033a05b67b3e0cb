// The script of projector.html: the projector in a window of its own, which stays on the wall while the teacher
// works in hers. Its connection is read-only, and this page has no other screen to go to.

/** @import { Reply } from '../../protocol.js' */
/** @import { Seat } from '../../types.js' */
import { chooseInstance, connect, probe, retry, send, stayConnected } from '../../core/connection.js';
import { elementById, h, patch } from '../../core/dom.js';
import { LinkLost } from '../../core/link.js';
import { blocksOf, noticeOf, refusalOf } from '../../core/replies.js';
import { changed, drawWith, state } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { show, view } from '../../core/view.js';
import { heading } from '../../parts/controls.js';
import { projection } from './projector.js';

const REOPEN = 'To put it on, choose Projector in the class’s own window.';
const PROBE_EVERY_MS = 15_000;

/** Why the projector is off, or null while it is on or trying to be. @type {string | null} */
let whyOff = '';
/** Why the server will not show the class just now. @type {string | null} */
let delay = null;

/** @param {Seat} seat */
function turnOn(seat) {
	const isFirst = !state.seat;
	[state.seat, whyOff] = [seat, null];
	tab.set('projected', seat);
	if (isFirst) stayConnected({ hear, settleIn });
	else connect();
}

/** @param {string} why */
function turnOff(why) {
	whyOff = why;
	tab.set('projected', null);
	changed();
}

async function settleIn() {
	if (whyOff !== null) return;
	const [, reply] = await Promise.all([send('/view'), send(`/projector ${state.seat?.key}`)]);
	const refusal = refusalOf(reply);
	delay = refusal?.text ?? null;
	if (refusal?.code === 'no_such_room') return turnOff('The class’s key has been replaced, or the class erased.');
	if (!refusal) return;
	retry();
	if (refusal.code === 'elsewhere') chooseInstance(refusal.address);
	throw new LinkLost();
}

/** @param {Reply} reply */
function hear(reply) {
	const [latest] = blocksOf(reply, 'view');
	const kicked = noticeOf(reply, 'kicked');
	state.invitation = noticeOf(reply, 'join_link') ?? state.invitation;
	if (kicked?.reason === 'moved') connect();
	else if (kicked) turnOff(kicked.text);
	// While the link is being made again, the last screen stays up.
	if (latest?.room) {
		if (latest.room.room !== view.room?.room || noticeOf(reply, 'projecting')) send('/link');
		show(latest);
	}
	changed();
}

/** A browser closes only a window that a script opened, so the projector is turned off as well. */
function close() {
	turnOff('');
	send('/leave');
	window.close();
}

function content() {
	if (whyOff !== null) {
		return h('section.card.notice', heading('The projector is off'), h('p', whyOff), h('p', REOPEN));
	}
	return view.room ? projection(view.room, null, close) : h('div.splash', heading('Wordhall'));
}

function draw() {
	const isLost = state.connection === 'lost' && whyOff === null;
	patch(elementById('app'), [
		h('main.bare', content()),
		h('aside.floating', { 'aria-label': 'Messages' },
			isLost && h('div.toast.overdue', h('p', delay ?? 'The connection is lost. Reconnecting…'))),
	]);
}

addEventListener('message', (event) => {
	if (event.source === window.opener && event.origin === location.origin) turnOn(event.data);
});
setInterval(() => {
	if (state.clock.opensAt || state.clock.endsAt) draw();
}, 250);
// Nobody touches this window, so it would never learn of a link that had died without closing.
setInterval(() => {
	if (whyOff === null) probe();
}, PROBE_EVERY_MS);

// A new window starts with a copy of its opener's storage. It must not be a way into the teacher's screens.
state.seat = null;
tab.set('seat', null);
tab.set('classes', null);

drawWith(draw);
changed();
const beforeReload = tab.get('projected');
if (beforeReload) turnOn(beforeReload);
// See `openProjector`, which answers with the class to show.
window.opener?.postMessage('ready', location.origin);
