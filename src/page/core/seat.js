// Going into a room or a class, getting back in, and coming out.

/** @import { Reply } from '../protocol.js' */
/** @import { NoticeOf, Seat } from '../types.js' */
import { ask, beginAction, connect, retry, send } from './connection.js';
import { LinkLost } from './link.js';
import { noticeOf, refusalOf } from './replies.js';
import { go, redirect, route } from './route.js';
import { changed, state, tell } from './state.js';
import { device, tab } from './storage.js';

/** Enough to outlast the lease of an instance that has died. */
const MOST_RETRIES = 12;
const ENTRANCES = ['join', 'friends', 'teach'];

let retries = 0;

/** @param {'host' | 'class'} command @param {string} name */
export async function openRoom(command, name) {
	await beginAction();
	const reply = await send(`/${command} ${name}`);
	const opened = noticeOf(reply, 'room_opened');
	if (!opened) return;
	tab.set('isKeyNew', opened.class);
	await sitDown({ code: opened.room, name: opened.name, key: opened.key, isClass: opened.class });
}

/** @param {string} codeOrKey @param {string} name */
export async function joinRoom(codeOrKey, name) {
	await beginAction();
	await enter({ code: codeOrKey, name, key: null, isClass: false });
}

/** On a new link, takes up the seat that this page had. @param {Reply | null} resumed the reply to `resume` */
export async function returnToSeat(resumed) {
	const joined = resumed && noticeOf(resumed, 'room_joined');
	if (joined) {
		const key = state.seat?.code === joined.room ? state.seat.key : null;
		await sitDown({ code: joined.room, name: joined.name, key, isClass: joined.class }, false);
	} else if (state.seat) {
		await enter(state.seat);
	}
}

/** @param {Seat} seat its `code` may turn out to be a host key */
async function enter(seat) {
	const typed = seat.key ?? seat.code;
	// A class knows its teacher's name.
	const reply = await send(`/join ${typed} ${seat.key && seat.isClass ? '' : seat.name}`);
	const joined = noticeOf(reply, 'room_joined');
	if (joined) {
		const key = typed === joined.room ? null : typed;
		return sitDown({ code: joined.room, name: joined.name, key, isClass: joined.class });
	}
	const elsewhere = noticeOf(reply, 'elsewhere');
	const mayPass = elsewhere?.address || (state.seat && refusalOf(reply)?.code === 'unavailable');
	if (mayPass && retries < MOST_RETRIES) {
		// The next link enters by this seat.
		state.seat = seat;
		if (elsewhere) {
			tab.set('instance', elsewhere.address);
			// A held key is known only where it was made.
			tab.set('heldKey', null);
		}
		retries += 1;
		if (retries === 1 && elsewhere) connect();
		else retry();
		throw new LinkLost();
	}
	if (elsewhere) tell(elsewhere.text, 'bad');
	standUp();
}

/** @param {Seat} seat @param {boolean} isNew false if the visit was there all along */
async function sitDown(seat, isNew = true) {
	retries = 0;
	state.seat = seat;
	if (isNew) state.dismissedGame = null;
	await Promise.all([send('/topics'), send('/link')]);
	state.removal = null;
	const [screen, invitedTo] = route();
	if (ENTRANCES.includes(screen) && (isNew || invitedTo === seat.code)) redirect('room');
}

function standUp() {
	retries = 0;
	Object.assign(state, { seat: null, invitation: null });
	tab.set('isKeyNew', null);
	changed();
}

export async function leaveRoom() {
	await ask('/leave');
	standUp();
	await send('/topics');
}

/** @param {NoticeOf<'kicked'>} notice */
export async function followRemoval(notice) {
	const { seat } = state;
	if (notice.reason === 'moved') {
		// A new link enters by the seat. One that is being prepared is about to do so anyway.
		if (seat && state.connection === 'ready') await connect();
		return;
	}
	if (notice.reason === 'disbanded' && seat?.key) rememberClass(seat, false);
	standUp();
	state.removal = { notice, seat };
	go('room');
	await send('/topics');
}

/** Follows a new key or code, here and wherever this device remembers the class. @param {Partial<Seat>} change */
export function changeSeat(change) {
	if (!state.seat) return;
	const wasRemembered = isRemembered(state.seat);
	rememberClass(state.seat, false);
	state.seat = { ...state.seat, ...change };
	rememberClass(state.seat, wasRemembered);
}

/** @param {Seat} seat */
export function isRemembered(seat) {
	return (device.get('classes') ?? []).some(({ key }) => key === seat.key);
}

/** @param {Seat} seat @param {boolean} isWanted */
export function rememberClass(seat, isWanted) {
	const classes = (device.get('classes') ?? []).filter(({ key }) => key !== seat.key);
	if (isWanted) classes.push(seat);
	device.set('classes', classes.length > 0 ? classes : null);
	changed();
}
