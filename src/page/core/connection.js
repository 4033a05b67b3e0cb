// Keeps a link to the server open, and decides when not to.

/** @import { Reply } from '../protocol.js' */
import { Link, LinkLost } from './link.js';
import { noticeOf } from './replies.js';
import { announce, changed, state } from './state.js';
import { tab } from './storage.js';

/** After these goodbyes, coming back unasked would fight another tab, or defeat the idle timeout. */
const FINAL_GOODBYES = ['replaced', 'idle'];
const LONGEST_WAIT_MS = 8000;
const PROBE_PATIENCE_MS = 5000;
const TRIES_AT_AN_INSTANCE = 3;

/** @type {Link | undefined} */
let link;
let preparing = Promise.resolve();
let failures = 0;
let retryTimer = 0;
/** @type {{ hear: (reply: Reply) => void, settleIn: () => Promise<void> }} */
let visit;

/** @param {typeof visit} handlers `hear` gets every message, and `settleIn` prepares each new link */
export function stayConnected(handlers) {
	visit = handlers;
	addEventListener('online', wake);
	addEventListener('offline', probe);
	document.addEventListener('visibilitychange', wake);
	connect();
}

/** Replaces the link. */
export function connect() {
	preparing = prepareLink();
	return preparing;
}

async function prepareLink() {
	clearTimeout(retryTimer);
	link?.close();
	if (state.connection === 'ready' || state.connection === 'stopped') state.connection = 'moving';
	changed();
	const scheme = location.protocol === 'https:' ? 'wss' : 'ws';
	link = new Link(`${scheme}://${location.host}/ws?${instanceQuery()}`, hear, retry);
	await link.greeting;
	state.goodbye = null;
	await visit.settleIn();
	if (state.connection === 'lost') announce('Connected again.');
	Object.assign(state, { connection: 'ready', hasLoaded: true });
	failures = 0;
	changed();
}

/** Gives up on this link, and tries another soon. */
export function retry() {
	link?.close();
	if (state.connection === 'stopped') return;
	if (state.connection !== 'lost') announce('The connection is lost. Reconnecting.');
	state.connection = 'lost';
	failures += 1;
	if (failures > TRIES_AT_AN_INSTANCE) tab.set('instance', null);
	// The luck keeps a whole class from knocking at once.
	const wait = Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
	clearTimeout(retryTimer);
	retryTimer = setTimeout(connect, wait);
	changed();
}

/** Sends a line of the page's own, even while the link is being prepared. @param {string} line */
export async function send(line) {
	if (!link) throw new LinkLost();
	return link.send(line);
}

/** Sends a line for the player. @param {string} line */
export async function ask(line) {
	await beginAction();
	return send(line);
}

/** Throws while the page says that the link is lost: a guess that was queued might arrive in another game. */
export async function beginAction() {
	if (state.connection === 'moving') await preparing;
	if (state.connection !== 'ready') throw new LinkLost();
	state.message = null;
}

/** What a balancer routes on, if the room is on one instance among several. */
export function instanceQuery() {
	const instance = tab.get('instance');
	return new URLSearchParams(instance ? { instance } : {});
}

/** @param {Reply} reply */
function hear(reply) {
	const goodbye = noticeOf(reply, 'goodbye');
	if (!goodbye) return visit.hear(reply);
	if (goodbye.reason === 'quit') return;
	// The blocks before a goodbye abandon the game, which the next link may yet bring back.
	state.goodbye = goodbye;
	if (FINAL_GOODBYES.includes(goodbye.reason)) state.connection = 'stopped';
	else announce(goodbye.text);
	retry();
	changed();
}

/** The network is back, or someone is looking at the page again. */
function wake() {
	if (document.hidden) return;
	if (state.connection === 'lost' || (state.connection === 'stopped' && state.goodbye?.reason === 'idle')) connect();
	else probe();
}

/** A link can die unnoticed while a tablet sleeps. Asking anything finds that out. */
function probe() {
	if (state.connection === 'ready') link?.send('/score', PROBE_PATIENCE_MS);
}
