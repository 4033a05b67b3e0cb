// Asks before something that cannot be undone.

import { fixture, h, patch } from '../core/dom.js';
import { button } from './controls.js';

const dialog = /** @type {HTMLDialogElement} */ (fixture('question'));

/** @param {string} title @param {string} consequence @param {string} action @returns {Promise<boolean>} */
export function confirmed(title, consequence, action) {
	return new Promise((resolve) => {
		/** @param {boolean} isSure */
		function answer(isSure) {
			dialog.close();
			patch(dialog, null);
			resolve(isSure);
		}
		dialog.oncancel = () => answer(false);
		patch(dialog, [
			h('h2', { id: 'question-title' }, title),
			h('p', consequence),
			h('div.actions', button('Cancel', () => answer(false)), button(action, () => answer(true), { class: 'danger' })),
		]);
		dialog.showModal();
	});
}

export function dismissQuestion() {
	if (dialog.open) dialog.dispatchEvent(new Event('cancel'));
}
