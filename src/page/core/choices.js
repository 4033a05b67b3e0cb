// The level and topic that the player has chosen. The tab keeps them, so they outlast a reload.

/** @import { Choices } from '../types.js' */
import { changed } from './state.js';
import { tab } from './storage.js';

/** @returns {Choices} */
export function choices() {
	const defaults = { level: '', topic: '', roundLevel: '', matchFormat: '5', puzzleCount: '3', practiceTopic: '' };
	return { ...defaults, ...tab.get('choices') };
}

/** Gives a handler for the list that sets one of them. @param {keyof Choices} name */
export function choose(name) {
	return (/** @type {string} */ value) => {
		tab.set('choices', { ...choices(), [name]: value });
		changed();
	};
}
