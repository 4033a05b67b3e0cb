// The few things that players can say to each other. Each shows beside its sender's name for a moment.

/** @import { Reaction } from '../protocol.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { state } from '../core/state.js';
import { button } from './controls.js';

/** @type {Record<Reaction, string>} */
const LABELS = { hi: 'Hi!', wow: 'Wow!', nice: 'Nice!', oops: 'Oops!', gg: 'Good game' };

export function reactionButtons() {
	return h('div.actions.reactions', { role: 'group', 'aria-label': 'Reactions' },
		Object.entries(LABELS).map(([name, label]) => button(label, () => ask(`/react ${name}`), { class: 'small' })));
}

/** @param {string} player */
export function reactionOf(player) {
	const said = state.reactions.get(player);
	return said && h('span.bubble', { key: said }, LABELS[said.reaction]);
}
