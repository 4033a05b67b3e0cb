// The ways into a room: as its host, by its code, or by a teacher's key.

/** @import { RoomView } from '../protocol.js' */
/** @import { Screen, Seat } from '../types.js' */
import { h } from '../core/dom.js';
import { tidyKey } from '../core/player.js';
import { go } from '../core/route.js';
import {
	joinRoom, joinTable, knownClasses, labelOf, leaveRoom, openRoom, rememberClass, stepOutOfClass, takeSeat,
} from '../core/seat.js';
import { state, tell } from '../core/state.js';
import { device } from '../core/storage.js';
import { isTeachers } from '../core/tabs.js';
import { titleOf, view } from '../core/view.js';
import { button, field, filePicker, form, heading, isolated, keyInFile, submitButton } from '../parts/controls.js';
import { confirmed } from '../parts/question.js';
import { grouped } from '../parts/sharing.js';
import { emblem } from '../parts/tiles.js';

const NAME = { name: 'name', required: true, maxlength: 40, autocapitalize: 'words' };
export const TITLE = { name: 'title', maxlength: 40, placeholder: 'Year 4 spelling', autocapitalize: 'sentences' };

/** @param {RoomView} room */
export function placeOf(room) {
	if (room.public) return 'table';
	return room.class ? 'class' : 'room';
}

/** A player is in one place at a time. Offers to leave the room, if there is one. */
export async function isFreeOfRoom() {
	if (!view.room) return true;
	const place = view.room.title ?? `the ${placeOf(view.room)}`;
	let wayBack = `You can ${view.room.public ? 'race' : 'join'} again.`;
	if (view.room.class && view.room.is_host) wayBack = 'You need its key to open it again.';
	const forfeit = view.game?.occasion === 'race' ? 'You give up this round. ' : '';
	if (!(await confirmed(`Leave ${place}?`, forfeit + wayBack, 'Leave'))) return false;
	await leaveRoom();
	return true;
}

/** Asks before something new takes the place of the room, or of a game that the player has guessed in. */
export async function isFreeToBegin() {
	if (view.room) return isFreeOfRoom();
	// A daily can be taken up again.
	if (!view.game || !hasBegun(view.game) || view.game.date) return true;
	const consequence = `You cannot come back to it${view.stats.streak > 0 ? ', and your streak ends' : ''}.`;
	return confirmed(`Leave your game of ${titleOf(view.game.game)}?`, consequence, 'Leave the game');
}

/** @param {import('../protocol.js').GameView} game */
function hasBegun({ tries, sheet, wheel, asks }) {
	if (!wheel) return tries.length > 0 || sheet.some((row) => row.solved);
	return asks !== 'picks' && (wheel.called !== '' || wheel.stake !== null || wheel.puzzle > 1);
}

/** A teacher goes from one class to another with no question, since the first stays one tap away. */
async function isFreeToTeach() {
	if (!isTeachers(state.seat)) return isFreeToBegin();
	await stepOutOfClass();
	return true;
}

/** @param {string} key */
async function openByKey(key) {
	if (await isFreeToTeach()) await joinRoom(tidyKey(key), '');
}

/** @param {Record<string, string>} values */
async function openClass({ name, title }) {
	if (await isFreeToTeach()) await openRoom('class', name, title);
}

/** Takes a seat at a public table. @param {string} [name] is the last that was given for one, if left out */
export async function race(name = device.get('tableName') ?? '') {
	if (await isFreeToBegin()) await joinTable(name);
}

/** @param {string} typed a code, a key, or a whole join link @param {string} name */
async function join(typed, name) {
	const code = /\/(?:j|#join)\/(\w+)/i.exec(typed)?.[1] ?? typed;
	if (await isFreeToBegin()) await joinRoom(tidyKey(code), name);
}

/** @param {Seat} seat a class that this device remembers */
async function reopen(seat) {
	if (seat.key === state.seat?.key) go('room');
	else if (await isFreeToTeach()) await takeSeat(seat);
}

/** The way back from the home page, for a teacher whose device remembers her classes. */
export function classShortcut() {
	const classes = knownClasses();
	if (classes.length > 1) return button('Your classes', () => go('teach'), { class: 'large' });
	return classes.map((seat) => button('Back to your class', () => reopen(seat), { class: 'large' }));
}

function codeField() {
	return field('Code', { name: 'code', required: true, class: 'code', autocapitalize: 'characters' });
}

/** @param {string} invitedTo the code in the link, if they came by one @returns {Screen} */
export function joinScreen(invitedTo) {
	const own = device.get('classes')?.find(({ code }) => code === invitedTo);
	const content = form('.card.notice', ({ code, name }) => join(invitedTo || code, name),
		emblem('HELLO'),
		heading('Join the game'),
		invitedTo ? grouped(invitedTo) : codeField(),
		own && button(['Open it as ', isolated(own.name)], () => reopen(own), { class: 'primary' }),
		field(own ? 'Or join as a pupil, with a name' : 'Your name', { ...NAME, focus: Boolean(invitedTo) }),
		own ? h('button.button', 'Join') : submitButton('Join'),
		h('p.note', 'In a class, use the same name every time.'),
		h('div.actions', invitedTo && h('a', { href: '#join' }, 'Another code?'), h('a', { href: '#teach' }, 'Teacher?')));
	return { title: 'Join', content };
}

/** @returns {Screen} */
export function friendsScreen() {
	const content = [
		heading('Race your friends'),
		h('p.lead', 'Everyone gets a private board on the same word. Fewer misses earn more points.'),
		h('div.columns',
			form('.card', async ({ name }) => (await isFreeToBegin()) && openRoom('host', name),
				h('h2', 'Open a room'),
				h('p', 'You get a link to pass on. Friends need nothing else.'),
				field('Your name', NAME),
				submitButton('Open a room')),
			form('.card', ({ code, name }) => join(code, name),
				h('h2', 'Join a room or class'), codeField(), field('Your name', NAME), submitButton('Join'))),
		view.has_public_tables && tableForm(),
	];
	return { title: 'Friends', content };
}

function tableForm() {
	const name = { name: 'name', maxlength: 12, autocapitalize: 'words', placeholder: device.get('tableName') };
	return form('.card', (values) => race(values.name || undefined),
		h('h2', 'Nobody to play with?'),
		h('p', 'Take a seat at a public table, with whoever is here and the house players.'),
		h('div.fields', field('A name for strangers to see (optional)', name), submitButton('Race now')));
}

/** @returns {Screen} */
export function teachScreen() {
	const classes = knownClasses();
	const content = [
		heading('Teach a class'),
		h('p.lead', 'Pupils need only a link and a name. They practise your words, and you see what was hard.'),
		classes.length > 0 && h('section.card', h('h2', 'On this device'), h('ul.players', classes.map(remembered))),
		h('div.columns',
			form('.card', openClass,
				h('h2', 'Open a new class'),
				h('p', 'It keeps its code, your words and every result from one lesson to the next.'),
				field('Your name', NAME),
				field('The class’s title (optional)', TITLE),
				submitButton('Open a class')),
			form('.card', ({ key }) => openByKey(key),
				h('h2', 'Return to your class'),
				h('p', 'Its key opens it from any device.'),
				field('Class key', { name: 'key', required: true, class: 'secret' }),
				h('div.actions', submitButton('Open my class'), filePicker('Use the key file', openKeyFile)))),
		h('p.note', 'Homework needs a server that stays on and can be reached from home.'),
	];
	return { title: 'Teach', content };
}

/** @param {Seat} seat */
function remembered(seat) {
	const label = labelOf(seat);
	return h('li',
		h('span.name', isolated(label)),
		button('Open', () => reopen(seat), { class: 'small primary', 'aria-label': `Open ${label}` }),
		button('Forget', () => forget(seat), { class: 'small', 'aria-label': `Forget ${label}` }));
}

/** @param {Seat} seat */
async function forget(seat) {
	const consequence = 'You need its key, or the key file, to open it again.';
	if (await confirmed(`Forget ${labelOf(seat)} on this device?`, consequence, 'Forget')) rememberClass(seat, false);
}

/** @param {File} file */
async function openKeyFile(file) {
	const key = await keyInFile(file, 'Host key');
	if (key) await openByKey(key);
	else tell('That file has no class key in it.', 'bad');
}
