// Asks before something that cannot be undone.

/** @import { Child } from '../core/dom.js' */
import { fixture, h, patch } from '../core/dom.js';
import { button } from './controls.js';

const dialog = /** @type {HTMLDialogElement} */ (fixture('question'));

/** @param {string} title @param {string} consequence @param {string} action */
export async function confirmed(title, consequence, action) {
	return (await chosen(title, h('p', consequence), [action])) !== null;
}

/**
 * @param {string} title
 * @param {Child} explanation
 * @param {string[]} actions the gravest last
 * @returns {Promise<string | null>} one of them, or null for none
 */
export function chosen(title, explanation, actions) {
	return new Promise((resolve) => {
		/** @param {string | null} action */
		function answer(action) {
			dialog.close();
			patch(dialog, null);
			resolve(action);
		}
		dialog.oncancel = () => answer(null);
		patch(dialog, [
			h('h2', { id: 'question-title' }, title),
			explanation,
			h('div.actions',
				button('Cancel', () => answer(null)),
				actions.map((action) =>
					button(action, () => answer(action), { class: action === actions.at(-1) && 'danger' }))),
		]);
		dialog.showModal();
	});
}

export function dismissQuestion() {
	if (dialog.open) dialog.dispatchEvent(new Event('cancel'));
}
