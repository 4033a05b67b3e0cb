// What a host may do about other people: keep a name out, have it typed again, or hand the room over.

/** @import { RoomView } from '../protocol.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { noticeOf } from '../core/replies.js';
import { changeSeat } from '../core/seat.js';
import { view } from '../core/view.js';
import { button, isolated } from './controls.js';
import { chosen, confirmed } from './question.js';

const WRONG_NAME = 'Just a wrong name';
const SEND_OUT = 'Send out';

/** @param {string} name */
export function sendOutButton(name) {
	return button(SEND_OUT, () => sendOut(name), { class: 'small', 'aria-label': `Send out ${name}` });
}

/** @param {string} name */
async function sendOut(name) {
	const isHere = view.room?.who.some((row) => row.player === name);
	const isLocked = view.room?.locked;
	const explanation = [
		h('p', 'This name is kept out until you let it back in, and its results stay.',
			!isLocked && ' To keep new names out too, use the lock.'),
		isHere && h('p', 'If the name is only mistyped, they can join again with the right one.',
			isLocked && ' Take the lock off first if that name is new.'),
	];
	const action = await chosen(`Send ${name} out?`, explanation, isHere ? [WRONG_NAME, SEND_OUT] : [SEND_OUT]);
	if (action) await ask(`/${action === SEND_OUT ? 'ban' : 'kick'} ${name}`);
}

/** @param {string} name */
export function makeHostButton(name) {
	return button('Make host', async () => {
		if (!(await confirmed(`Make ${name} the host?`, 'You stay in the room as a player.', 'Make host'))) return;
		// Coming back in by the key would take the room back.
		if (noticeOf(await ask(`/handover ${name}`), 'host_set')) changeSeat({ key: null });
	}, { class: 'small', 'aria-label': `Make ${name} the host` });
}

/** @param {RoomView} room */
export function keptOut({ banned }) {
	return banned.length > 0 && [
		h('h3', 'Kept out'),
		h('ul.players', banned.map((name) => h('li', { key: name },
			h('span.name', isolated(name)),
			button('Let back in', () => ask(`/unban ${name}`), { class: 'small', 'aria-label': `Let ${name} back in` })))),
	];
}
