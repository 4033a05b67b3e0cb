// The dialog. It asks before something that cannot be undone, or explains something on request.
//
// Safari before 15.4 knows neither <dialog> nor `showModal`. So in every browser the element is only opened by its
// attribute, and this file and the style sheet make it modal.

/** @import { Child } from '../core/dom.js' */
import { elementById, h, patch } from '../core/dom.js';
import { route } from '../core/route.js';
import { view } from '../core/view.js';
import { className } from '../core/wording.js';
import { button, isolated } from './controls.js';

const dialog = elementById('question');

/** Gives the open question its answer. @type {((action: string | null) => void) | null} */
let giveAnswer = null;
/** The number of the game that the open question is about, if it is about one. @type {number | null} */
let subject = null;

/** @param {string} title @param {string} consequence @param {string} action */
export async function confirmed(title, consequence, action) {
	return (await chosen(title, h('p', consequence), [action])) !== null;
}

/** Asks about a move. The question goes away, unconfirmed, if the game ends meanwhile.
 * @param {{ number: number }} game @param {string} title @param {string} consequence @param {string} action */
export async function confirmedIn(game, title, consequence, action) {
	if (giveAnswer) return false;
	subject = game.number;
	const isSure = await confirmed(title, consequence, action);
	subject = null;
	return isSure && view.game?.number === game.number;
}

/** The next round's clock must not run behind a question about the last. */
export function dismissStaleQuestion() {
	if (subject !== null && subject !== view.game?.number) dismissQuestion();
}

/**
 * @param {string} title
 * @param {Child} explanation
 * @param {string[]} actions the gravest last
 * @returns {Promise<string | null>} one of them, or null for none
 */
export function chosen(title, explanation, actions) {
	const gravest = actions[actions.length - 1];
	return show([
		whichClass(),
		h('h2', { id: 'question-title' }, title),
		explanation,
		h('div.actions',
			button('Cancel', dismissQuestion),
			actions.map((action) => button(action, () => giveAnswer?.(action), { class: action === gravest && 'danger' }))),
	]);
}

/** Shows something to read. Its title takes the focus, so that reading starts at the top.
 * @param {string} title @param {Child} content */
export function explain(title, content) {
	show([
		h('h2.explained', { id: 'question-title', tabindex: -1 }, title),
		content,
		h('div.actions', button('Got it', dismissQuestion, { class: 'primary' })),
	]);
}

/** A round must not begin unseen behind something that is only being read. */
export function dismissExplanation() {
	if (dialog.querySelector('.explained')) dismissQuestion();
}

/** @param {Child} content @returns {Promise<string | null>} the answer */
async function show(content) {
	// Two actions may both be waiting for the server before they ask. The first one's question stands.
	if (giveAnswer) return null;
	const opener = /** @type {HTMLElement | null} */ (document.activeElement);
	setOpen(true);
	patch(dialog, content);
	dialog.scrollTop = 0;
	focusQuestion();
	/** @type {string | null} */
	const answer = await new Promise((resolve) => (giveAnswer = resolve));
	giveAnswer = null;
	setOpen(false);
	patch(dialog, null);
	opener?.focus({ preventScroll: true });
	return answer;
}

/** On a teacher's screens, each question says which of her classes it is about. */
function whichClass() {
	const { room } = view;
	return route()[0] === 'room' && room?.class && room.is_host && h('p.whose', isolated(className(room)));
}

export function dismissQuestion() {
	giveAnswer?.(null);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
	dialog.toggleAttribute('open', isOpen);
	elementById('app').toggleAttribute('inert', isOpen);
}

function focusQuestion() {
	const first = /** @type {HTMLElement | null} */ (dialog.querySelector('.explained, button'));
	first?.focus({ preventScroll: true });
}

// Browsers that ignore `inert` would let the focus out.
addEventListener('focusin', ({ target }) => {
	if (giveAnswer && target instanceof Node && !dialog.contains(target)) focusQuestion();
});

// No key reaches the game behind a question, even if a click beside it has taken the focus away.
addEventListener('keydown', (event) => {
	if (!giveAnswer) return;
	event.stopPropagation();
	if (event.key === 'Escape') dismissQuestion();
}, true);
