// Getting things out of the page: copying, downloading, and the invitation to a room.

import { h } from '../core/dom.js';
import { changed, state, tell } from '../core/state.js';
import { view } from '../core/view.js';
import { button } from './controls.js';

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** @param {string} label @param {string} text */
export function copyButton(label, text) {
	return button(label, async () => {
		if (await copy(text)) tell('Copied.', 'good');
		else tell('This browser will not copy it. Select the text and copy it yourself.', 'bad');
	});
}

/** Where the device has a share sheet. @param {ShareData} data */
export function shareButton(data) {
	return 'share' in navigator && button('Share', () => navigator.share(data).catch(() => {}));
}

/** @param {string} text */
async function copy(text) {
	try {
		await navigator.clipboard.writeText(text);
		return true;
	} catch {
		// Over plain HTTP, as in most schools, there is no clipboard API.
		const focused = /** @type {HTMLElement | null} */ (document.activeElement);
		const area = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen' });
		document.body.append(area);
		area.select();
		const isCopied = document.execCommand('copy');
		area.remove();
		focused?.focus();
		return isCopied;
	}
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
	const href = URL.createObjectURL(new Blob([content]));
	Object.assign(document.createElement('a'), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A code or key in groups of four. The gaps are not text, so it is copied whole. @param {string} code */
export function grouped(code) {
	const groups = code.length % 4 === 0 ? code.match(/.{4}/g) : [code];
	return h('p.code', { translate: 'no' }, groups?.map((group) => h('span', group)));
}

/** With no address that others can reach, the page's own still serves on this computer. */
function joinLink() {
	return state.invitation?.link ?? `${location.origin}/j/${view.room?.room}`;
}

/** A link that is too long for its line breaks before the code, and not inside it. */
export function shownLink() {
	const [address, code] = joinLink().split(/(?=\/j\/[^/]*$)/);
	return h('p.link', address, h('wbr'), code);
}

export function qrCode() {
	const rows = state.invitation?.qr;
	if (!rows) return null;
	const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === '1' ? `M${x} ${y}h1v1h-1z` : '')));
	const side = rows.length + 2 * QUIET_ZONE;
	const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
	return h('svg.qr', { viewBox, role: 'img', 'aria-label': 'QR code of the link' }, h('path', { d: squares.join('') }));
}

export function loopbackAdvice() {
	if (state.invitation?.link !== null) return null;
	return h('p.note', 'Only this computer can reach the server. Connect it to the other devices’ network, ',
		'and reload this page. The server must have been started as ', h('code', 'wordhall classroom'), ' or with ',
		h('code', '--web 0.0.0.0:4080'), '.');
}

/** The server's `nc` line, or its reason for having none. @type {{ isLine: boolean, text: string } | null} */
let terminal = null;

async function askForTerminal() {
	try {
		const response = await fetch('/terminal');
		if (!response.ok && response.status !== 404) throw new Error(response.statusText);
		terminal = { isLine: response.ok, text: (await response.text()).trim() };
	} catch {
		terminal = { isLine: false, text: 'The server did not answer. Close this and open it to try again.' };
	}
	changed();
}

function terminalAdvice() {
	const lines = terminal?.isLine && [terminal.text, `join ${view.room?.room} NAME`];
	return h('details', h('summary', { onclick: askForTerminal }, 'From a terminal'),
		lines ? lines.map((line) => h('p', h('code', line))) : h('p.note', terminal?.text ?? 'Asking the server…'));
}

/** @param {string} title */
export function invitation(title) {
	return h('section.card.invitation',
		h('h2', title),
		grouped(view.room?.room ?? ''),
		qrCode(),
		shownLink(),
		h('div.actions', copyButton('Copy link', joinLink()), shareButton({ url: joinLink() })),
		terminalAdvice(),
		loopbackAdvice());
}
