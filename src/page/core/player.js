// Who the browser's player is: a held key that only reconnects, or a player key that also keeps their record.

/** @import { Reply } from '../protocol.js' */
import { ask, chooseInstance, connect, retry, send } from './connection.js';
import { LinkLost } from './link.js';
import { noticeOf, refusalOf } from './replies.js';
import { go } from './route.js';
import { state, tell } from './state.js';
import { device } from './storage.js';

/** On a new link, takes up the visit that this browser had. @returns {Promise<Reply | null>} null for a new player */
export async function identify() {
	const playerKey = device.get('playerKey');
	const key = playerKey ?? device.get('heldKey');
	const reply = key && (await resume(key));
	if (reply) return reply;
	if (playerKey) {
		device.set('playerKey', null);
		tell('The record that this device kept is no longer on the server.');
	}
	await hold();
	return null;
}

/** @param {string} key @returns {Promise<Reply | null>} null if nobody has that key */
async function resume(key) {
	const reply = await send(`/resume ${key}`);
	if (noticeOf(reply, 'resumed')) return reply;
	if (refusalOf(reply)?.code === 'no_such_key') return null;
	// The server could not look, or another instance has taken the visit's room up, so the key may still be good.
	const elsewhere = noticeOf(reply, 'elsewhere');
	if (elsewhere) chooseInstance(elsewhere.address);
	retry();
	throw new LinkLost();
}

async function hold() {
	device.set('heldKey', noticeOf(await send('/hold'), 'held')?.key ?? null);
}

/** @param {string} key */
function keep(key) {
	device.set('playerKey', key);
	device.set('heldKey', null);
}

export async function saveRecord() {
	const saved = noticeOf(await ask('/save'), 'saved');
	if (!saved) return;
	keep(saved.key);
	go('record');
	if (!state.message) tell('Your record is kept. Take its key with you.', 'good');
}

export async function eraseRecord() {
	if (!noticeOf(await ask('/forget'), 'forgotten')) return;
	device.set('playerKey', null);
	await hold();
}

/** Becomes the player whose key was brought from another device. @param {string} key */
export async function adoptRecord(key) {
	const reply = await ask(`/resume ${key}`);
	const refusal = refusalOf(reply);
	if (refusal) return tell(refusal.text, 'bad');
	keep(key);
	tell('Welcome back. Your record is on this device now.', 'good');
	// That player may be in a room. A new link takes up their seat, as it does after a reload.
	await connect();
}

/** Ends the visit and begins another, as nobody. A record stays on the server, under its key. */
export async function becomeSomeoneElse() {
	device.set('playerKey', null);
	await startNewVisit();
}

/** Ends the visit and begins another, with the same record if one is kept. */
export async function startNewVisit() {
	device.set('heldKey', null);
	// The goodbye ends the link, and so is never given as an answer.
	await send('/quit').catch(() => {});
	await connect();
}

/** A key or code as someone might copy it down, made as the server wrote it. @param {string} typed */
export function tidyKey(typed) {
	return typed.replace(/[\s-]/g, '').toUpperCase();
}
