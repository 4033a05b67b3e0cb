// What the screens share besides the view. Whoever changes it calls `changed`, and the page is drawn again.

/** @import { Remark, State } from '../types.js' */
import { elementById } from './dom.js';
import { tab } from './storage.js';

const MESSAGE_MS = 8000;

/** @type {State} */
export const state = {
	connection: 'starting',
	hasLoaded: false,
	overdue: 0,
	goodbye: null,
	message: null,
	topics: [],
	alphabet: null,
	hasAccents: false,
	remark: null,
	review: null,
	offersRecord: false,
	dismissedGame: null,
	seat: tab.get('seat'),
	invitation: null,
	clock: { opensAt: null, endsAt: null, movesOnAt: null },
	reactions: new Map(),
	removal: null,
};

let draw = () => {};
let isDrawDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
	draw = drawPage;
}

export function changed() {
	if (isDrawDue) return;
	isDrawDue = true;
	queueMicrotask(() => {
		isDrawDue = false;
		draw();
	});
}

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
	const announcer = elementById('announcer');
	const line = document.createElement('p');
	line.textContent = text;
	announcer.append(line);
	while (announcer.childElementCount > 6) announcer.firstElementChild?.remove();
}

/** Shows a sentence over the screen. Bad news stays until the player acts.
 * @param {string} text @param {Remark['tone']} tone */
export function tell(text, tone = 'plain') {
	const message = { text, tone };
	state.message = message;
	announce(text);
	changed();
	if (tone === 'bad') return;
	setTimeout(() => {
		if (state.message === message) state.message = null;
		changed();
	}, MESSAGE_MS);
}

/** Shows a sentence under the game. @param {string} text @param {Remark['tone']} tone */
export function remark(text, tone = 'plain') {
	state.remark = { text, tone };
	announce(text);
	changed();
}
