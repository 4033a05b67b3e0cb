// Keeps a link to the server open, and decides when not to.

/** @import { Reply } from '../protocol.js' */
/** @import { Goodbye } from '../types.js' */
import { Link, LinkLost } from './link.js';
import { noticeOf } from './replies.js';
import { route } from './route.js';
import { announce, changed, state } from './state.js';
import { device } from './storage.js';
import { claimPlayer, isOvertaken, isPlayingTab, isTeachers, standApart } from './tabs.js';

/** A round waits 20 seconds for someone who has dropped, so for a little longer than that the page tries often. */
const HURRY_MS = 30_000;
const LONGEST_HURRIED_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 8000;
const PROBE_TIMEOUT_MS = 5000;
const OVERDUE_MS = 700;
const TRIES_AT_AN_INSTANCE = 3;

/** @type {Link | undefined} */
let link;
let preparing = Promise.resolve();
let instance = device.get('instance');
/** When the connection was lost, and how many links have failed and polls have been planned since. */
let outage = { began: 0, failures: 0, polls: 0 };
let retryTimer = 0;
/** @type {{ hear: (reply: Reply) => void, settleIn: () => Promise<void> }} */
let visit;

/** @param {typeof visit} handlers `hear` gets every message, and `settleIn` prepares each new link */
export function stayConnected(handlers) {
	visit = handlers;
	addEventListener('unhandledrejection', (event) => {
		if (event.reason instanceof LinkLost) event.preventDefault();
	});
	addEventListener('online', wake);
	addEventListener('offline', probe);
	addEventListener('storage', () => isOvertaken() && giveWay());
	document.addEventListener('visibilitychange', wake);
	playHere();
}

/** Takes the browser's player over from any other tab. A teacher's tab only reconnects. */
export function playHere() {
	if (!isTeachers(state.seat)) {
		claimPlayer();
		instance = device.get('instance');
	}
	return connect();
}

/** Replaces the link. */
export function connect() {
	preparing = prepareLink();
	return preparing;
}

async function prepareLink() {
	if (isTeachers(state.seat)) {
		standApart();
	} else if (isOvertaken()) {
		// This tab was asleep or cut off when the newer one opened.
		giveWay();
		throw new LinkLost();
	}
	hangUp();
	if (state.connection === 'ready' || state.connection === 'stopped') state.connection = 'moving';
	changed();
	const scheme = location.protocol === 'https:' ? 'wss' : 'ws';
	link = new Link(`${scheme}://${location.host}/ws?${instanceQuery()}`, hear, retry);
	await awaited(link.greeting);
	state.goodbye = null;
	await visit.settleIn();
	if (state.connection === 'lost') announce('Connected again.');
	Object.assign(state, { connection: 'ready', hasLoaded: true });
	changed();
}

function hangUp() {
	clearTimeout(retryTimer);
	link?.close();
}

/** Another tab or device is the player now. A teacher's tab goes on without being the player. */
function giveWay() {
	if (isTeachers(state.seat)) connect();
	else stop({ reason: 'replaced', text: 'Your game has moved to another tab or device.' });
}

/** Stays away until the player asks. @param {Goodbye} goodbye */
function stop(goodbye) {
	hangUp();
	Object.assign(state, { connection: 'stopped', goodbye });
	changed();
}

/** Gives up on this link, and tries another soon. */
export function retry() {
	hangUp();
	if (state.connection === 'stopped') return;
	if (state.connection !== 'lost') {
		announce(`${state.goodbye?.text ?? 'The connection is lost.'} Reconnecting.`);
		outage = { began: Date.now(), failures: 0, polls: 0 };
	}
	state.connection = 'lost';
	outage.failures += 1;
	if (outage.failures > TRIES_AT_AN_INSTANCE) chooseInstance(null);
	pollSoon();
	changed();
}

function pollSoon() {
	outage.polls += 1;
	const longest = Date.now() - outage.began < HURRY_MS ? LONGEST_HURRIED_WAIT_MS : LONGEST_WAIT_MS;
	// The jitter keeps a whole class from polling at once.
	retryTimer = setTimeout(poll, Math.min(250 * 2 ** outage.polls, longest) * (0.5 + Math.random() / 2));
}

/**
 * Opens a link if the server answers a plain request. Browsers add a growing delay of their own after each WebSocket
 * that fails, so those cannot be tried often. A poll that hangs does not hold up the next.
 */
async function poll() {
	const lost = link;
	pollSoon();
	const controller = new AbortController();
	const { signal } = controller;
	setTimeout(() => controller.abort(), PROBE_TIMEOUT_MS);
	const answer = await fetch('/page/icon.svg', { method: 'HEAD', cache: 'no-store', signal }).catch(() => null);
	// A proxy gives a status from 500 up while the server is away.
	if (answer && answer.status < 500 && link === lost && state.connection === 'lost') connect();
}

/** Sends a line of the page's own, even while the link is being prepared. @param {string} line */
export async function send(line) {
	if (!link) throw new LinkLost();
	return awaited(link.send(line));
}

/** Has the page say that it is waiting, if `answer` is slow. @template Answer @param {Promise<Answer>} answer */
export async function awaited(answer) {
	let isOverdue = false;
	const timer = setTimeout(() => {
		if (state.overdue === 0) announce('Waiting for the server.');
		isOverdue = true;
		state.overdue += 1;
		changed();
	}, OVERDUE_MS);
	try {
		return await answer;
	} finally {
		clearTimeout(timer);
		if (isOverdue) {
			state.overdue -= 1;
			changed();
		}
	}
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
	return new URLSearchParams(instance ? { instance } : {});
}

/** For the links from now on. @param {string | null} address */
export function chooseInstance(address) {
	instance = address;
	if (isPlayingTab()) device.set('instance', address);
}

/** @param {Reply} reply */
function hear(reply) {
	const goodbye = noticeOf(reply, 'goodbye');
	if (!goodbye) return visit.hear(reply);
	// The blocks before a goodbye are not heard. They abandon the game, which the next link may yet bring back.
	if (goodbye.reason === 'quit') return;
	if (goodbye.reason === 'replaced') return giveWay();
	// Coming back unasked would defeat the idle timeout. Only a projector does, since nobody stands at it to answer.
	if (goodbye.reason === 'idle') return route()[1] === 'projector' ? connect() : stop(goodbye);
	// The server's farewell is for a terminal, which does not come back by itself.
	state.goodbye = goodbye.reason === 'shutdown' ? { ...goodbye, text: 'The server is shutting down.' } : goodbye;
	retry();
}

/** The network is back, or someone is looking at the page again. */
function wake() {
	if (document.hidden) return;
	if (state.connection === 'lost' || (state.connection === 'stopped' && state.goodbye?.reason === 'idle')) connect();
	else probe();
}

/** A link can die unnoticed while a tablet sleeps. Asking anything finds that out. */
export function probe() {
	if (state.connection === 'ready') link?.send('/score', PROBE_TIMEOUT_MS);
}
