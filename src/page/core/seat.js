// Going into a room or a class, getting back in, and coming out.

/** @import { Reply } from '../protocol.js' */
/** @import { NoticeOf, Seat } from '../types.js' */
import { ask, beginAction, chooseInstance, connect, playHere, retry, send } from './connection.js';
import { LinkLost } from './link.js';
import { startNewVisit } from './player.js';
import { noticeOf } from './replies.js';
import { go, redirect, route } from './route.js';
import { changed, state, tell } from './state.js';
import { device, tab } from './storage.js';
import { isPlayingTab, isTeachers } from './tabs.js';
import { view } from './view.js';
import { className } from './wording.js';

/** Enough to outlast the lease of an instance that has died. */
const RETRY_ENTRY_FOR_MS = 60_000;
const ENTRANCES = ['join', 'friends', 'teach'];

/** Why the page is entering a room: the player chose to, this tab was in it, or a tab that has gone was in it.
 * @typedef {'chosen' | 'returning' | 'inherited'} Cause */

/** An entry that the next link is to try again, because the room is on another instance or the database is away.
 * @type {{ seat: Seat, cause: Cause, since: number } | null} */
let pendingEntry = null;
let isEntering = false;

/**
 * On a slow link a second way in can be chosen before the first has opened. The first one stands.
 * @param {() => Promise<void>} entry
 */
async function enterOnce(entry) {
	if (isEntering) return;
	isEntering = true;
	try {
		await beginAction();
		if (!view.room) await entry();
	} finally {
		isEntering = false;
	}
}

/** @param {'host' | 'class'} command @param {string} name @param {string} [title] a class's */
export function openRoom(command, name, title) {
	return enterOnce(async () => {
		const opened = noticeOf(await send(`/${command} ${name}`), 'room_opened');
		if (!opened) return;
		tab.set('isKeyNew', opened.class);
		state.dismissedGame = null;
		await sitDown({ code: opened.room, name: opened.name, key: opened.key, isClass: opened.class }, 'chosen');
		if (title) await send(`/title ${title}`);
	});
}

/** Takes a seat at a public table. @param {string} name is empty for one that the server makes up */
export function joinTable(name) {
	return enterOnce(async () => {
		const joined = noticeOf(await send(`/race ${name}`), 'room_joined');
		if (!joined) return;
		device.set('tableName', name || null);
		await sitDown({ code: joined.room, name: joined.name, key: null, isClass: false, isPublic: true }, 'chosen');
	});
}

/** @param {string} codeOrKey @param {string} name */
export function joinRoom(codeOrKey, name) {
	return takeSeat({ code: codeOrKey, name, key: null, isClass: false });
}

/** @param {Seat} seat */
export function takeSeat(seat) {
	return enterOnce(async () => {
		if (device.get('kickedFrom') === seat.code) {
			// A browser keeps its visit, so without a new one a mistyped name could never be put right.
			device.set('kickedFrom', null);
			await startNewVisit();
		}
		await enter(seat, 'chosen');
	});
}

/** On a new link, takes up the seat that this browser had. @param {Reply | null} resumed the reply to `resume` */
export async function returnToSeat(resumed) {
	if (isPlayingTab()) state.seat = device.get('seat');
	const { seat } = state;
	const cause = /** @type {Cause} */ (tab.get('hasSettled') ? 'returning' : 'inherited');
	const joined = resumed && noticeOf(resumed, 'room_joined');
	if (joined) {
		const key = seat?.code === joined.room ? seat.key : null;
		await sitDown({ code: joined.room, name: joined.name, key, isClass: joined.class, isPublic: joined.public }, cause);
	} else if (pendingEntry) {
		await enter(pendingEntry.seat, pendingEntry.cause);
	} else if (seat && (cause === 'returning' || seat.key || resumed && noticeOf(resumed, 'resumed')?.same_visit)) {
		await enter(seat, cause);
	} else if (seat) {
		// The visit has lapsed, and on a shared tablet the new tab may well be another pupil's.
		standUp();
	}
	tab.set('hasSettled', true);
}

/** @param {Seat} seat its `code` may turn out to be a host key @param {Cause} cause @returns {Promise<void>} */
async function enter(seat, cause) {
	const typed = seat.key ?? seat.code;
	// A class knows its teacher's name.
	const reply = await send(`/join ${typed} ${isTeachers(seat) ? '' : seat.name}`);
	const joined = noticeOf(reply, 'room_joined');
	if (joined) {
		const key = typed === joined.room ? null : typed;
		state.dismissedGame = null;
		return sitDown({ ...seat, code: joined.room, name: joined.name, key, isClass: joined.class }, cause);
	}
	if (seat.nextKey && noticeOf(reply, 'no_such_room')) {
		// The key was replaced, though the page never heard so.
		const rekeyed = { ...seat, key: seat.nextKey, nextKey: undefined };
		followRemembered(seat, rekeyed);
		return enter(rekeyed, cause);
	}
	const elsewhere = noticeOf(reply, 'elsewhere');
	const isFirstTry = !pendingEntry;
	const isTemporary = elsewhere?.address || (cause !== 'chosen' && noticeOf(reply, 'unavailable'));
	pendingEntry ??= { seat, cause, since: Date.now() };
	if (isTemporary && Date.now() - pendingEntry.since < RETRY_ENTRY_FOR_MS) {
		if (elsewhere) chooseInstance(elsewhere.address);
		if (elsewhere && isFirstTry) connect();
		else retry();
		throw new LinkLost();
	}
	// Someone who has only opened the page need not hear that an old room has closed.
	const failure = elsewhere ?? noticeOf(reply, 'no_such_room');
	if (failure?.code === 'no_such_room' && isTeachers(seat)) {
		tell(`${labelOf(seat)} has been erased, or its key replaced.`, 'bad');
	} else if (failure && cause !== 'inherited') {
		tell(whyNotSeated(seat, cause, failure), 'bad');
	}
	standUp();
}

/** The server's advice to check the code is only for someone who has just given one.
 * @param {Seat} seat @param {Cause} cause @param {NoticeOf<'elsewhere' | 'no_such_room'>} failure */
function whyNotSeated(seat, cause, failure) {
	if (seat.isPublic) return 'The table went on without you.';
	if (cause === 'chosen' || failure.code === 'elsewhere') return failure.text;
	if (seat.isClass) return `The code ${seat.code} no longer opens your class. Ask your teacher for the new one.`;
	return `Room ${seat.code} has closed. To play on, one of you can open another under Friends.`;
}

/** @param {Seat} seat @param {Cause} cause */
async function sitDown(seat, cause) {
	pendingEntry = null;
	setSeat(seat);
	await Promise.all([send('/topics'), seat.isPublic || send('/link')]);
	state.removal = null;
	const [screen, invitedTo] = route();
	if (ENTRANCES.includes(screen) && (cause === 'chosen' || invitedTo === seat.code)) redirect('room');
	else if (cause === 'chosen') go('room');
}

function standUp() {
	pendingEntry = null;
	setSeat(null);
	state.invitation = null;
	tab.set('isKeyNew', null);
	tab.set('offeredKey', null);
}

/** A teacher's seat has her key, so it ends with her tab. Any other is the browser's. @param {Seat | null} seat */
function setSeat(seat) {
	state.seat = seat;
	tab.set('seat', isTeachers(seat) ? seat : null);
	if (seat) setClassAside(seat, false);
	if (isPlayingTab()) device.set('seat', isTeachers(seat) ? null : seat);
	changed();
}

/** A teacher who leaves may be walking away from this device, so the tab gives up her other classes too. */
export async function leaveRoom() {
	await vacate();
	tab.set('classes', null);
	changed();
}

/** Leaves her class on the way to another, and keeps it one tap away. */
export async function stepOutOfClass() {
	const { seat } = state;
	await vacate();
	if (seat) setClassAside(seat, true);
}

/** Goes straight from her class to another that she knows. A new link enters it, while the screen stays as it is.
 * @param {Seat} seat */
export async function moveToClass(seat) {
	await beginAction();
	if (state.seat) setClassAside(state.seat, true);
	standUp();
	setSeat(seat);
	// She stays on the same tab, but a pupil's own page belongs to the last class.
	redirect(route()[1] ? `room/${route()[1]}` : 'room');
	await connect();
}

/** @param {Seat} seat @param {boolean} isAside */
function setClassAside(seat, isAside) {
	const classes = (tab.get('classes') ?? []).filter(({ key }) => key !== seat.key);
	if (isAside) classes.push(seat);
	tab.set('classes', classes.length > 0 ? classes : null);
}

/** The classes that this device remembers, and those that she has had open in this tab, in a steady order. */
export function knownClasses() {
	const open = state.seat && isTeachers(state.seat) ? [state.seat] : [];
	const all = [...(device.get('classes') ?? []), ...(tab.get('classes') ?? []), ...open];
	const sortKey = (/** @type {Seat} */ { title, code }) => `${title ?? ''} ${code}`;
	const classes = [...new Map(all.map((seat) => [seat.code, seat])).values()];
	return classes.sort((one, other) => sortKey(one).localeCompare(sortKey(other), undefined, { numeric: true }));
}

/** A class's name, with its code if that is needed to tell it from her others. @param {Seat} seat */
export function labelOf(seat) {
	const nameOf = (/** @type {Seat} */ { title, name }) => className({ title, host: name });
	const isShared = knownClasses().some((other) => other.code !== seat.code && nameOf(other) === nameOf(seat));
	return isShared ? `${nameOf(seat)} (${seat.code})` : nameOf(seat);
}

async function vacate() {
	await ask('/leave');
	standUp();
	await (isPlayingTab() ? send('/topics') : playHere());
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
	if (notice.reason === 'kicked' && !notice.banned && seat) device.set('kickedFrom', seat.code);
	standUp();
	state.removal = { notice, seat };
	go('room');
	await send('/topics');
}

/** Follows a new key or code, here and wherever this device remembers the class. @param {Partial<Seat>} change */
export function changeSeat(change) {
	if (!state.seat) return;
	const after = { ...state.seat, ...change };
	followRemembered(state.seat, after);
	setSeat(after);
}

/** @param {Seat} before @param {Seat} after */
function followRemembered(before, after) {
	if (!isRemembered(before)) return;
	rememberClass(before, false);
	rememberClass(after, true);
}

/** @param {Seat} seat */
export function isRemembered(seat) {
	return (device.get('classes') ?? []).some(({ key }) => key === seat.key);
}

/** @param {Seat} seat @param {boolean} isWanted */
export function rememberClass(seat, isWanted) {
	const classes = (device.get('classes') ?? []).filter(({ key }) => key !== seat.key);
	if (isWanted) classes.push(seat);
	else setClassAside(seat, false);
	device.set('classes', classes.length > 0 ? classes : null);
	changed();
}
