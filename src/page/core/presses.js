// One intention has one effect. People tap twice, above all on a slow link, and by the second tap the screen may have
// changed. So a control takes no press for a moment if it has just come under the finger or the focus, or if it is a
// button that has just been pressed. Until then, `dom.js` sees to it that an action under way is not begun again.

/** As long as a system allows for a double click. */
const SETTLING_MS = 500;
/** How far a second tap may land from the first, in CSS pixels. */
const REACH = 40;
const CONTROLS = 'button, a, select, summary, label.check, label.picker';
/** An ordinary key is left out, since a word may have the same letter twice. */
const ONCE_A_PRESS = 'button.button, button.card, .key[aria-pressed]';

/** @typedef {{ x: number, y: number } | 'focus' | null} Aim where a second press would land */

/** @type {Aim} */
let aim = null;
/** The controls that are there, each with its label. @type {Map<Element, string | null>} */
let known = new Map();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

export function guardPresses() {
	addEventListener('click', onClick, true);
	addEventListener('keydown', onKey, true);
	addEventListener('mousedown', onMouseDown, true);
	// Someone who scrolls is looking for something else.
	for (const name of ['wheel', 'touchmove']) addEventListener(name, () => aimAt(null), { passive: true });
	const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['open'] };
	new MutationObserver(settleNewcomers).observe(document.body, changes);
}

/** @param {MouseEvent} event */
function onClick(event) {
	// A click that a key or a label caused has no place.
	if (event.detail > 0) aimAt({ x: event.clientX, y: event.clientY });
	const pressed = event.target instanceof Element && event.target.closest(ONCE_A_PRESS);
	if (pressed) settle(pressed);
}

/** A second tap falls through a settling control, and would select the nearest word. @param {MouseEvent} event */
function onMouseDown(event) {
	const isInField = event.target instanceof Element && event.target.closest('input, textarea');
	if (event.detail > 1 && !isInField && document.querySelector('[data-settling]')) event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
	if (event.key !== 'Enter' && event.key !== ' ') return;
	const control = document.activeElement?.closest(CONTROLS);
	if (control && (event.repeat || control.hasAttribute('data-settling'))) event.preventDefault();
	else aimAt('focus');
}

/** @param {Aim} place */
function aimAt(place) {
	aim = place;
	known = controlsAimedAt();
}

function settleNewcomers() {
	const present = controlsAimedAt();
	for (const [control, label] of present) {
		if (known.get(control) !== label) settle(control);
	}
	known = present;
}

function controlsAimedAt() {
	const layer = document.querySelector('dialog[open]') ?? document.getElementById('app');
	const controls = [...(layer?.querySelectorAll(CONTROLS) ?? [])].filter(isAimedAt);
	return new Map(controls.map((control) => [control, control.textContent]));
}

/** @param {Element} control */
function isAimedAt(control) {
	if (!aim) return false;
	if (aim === 'focus') return control === document.activeElement;
	const { left, right, top, bottom } = control.getBoundingClientRect();
	return aim.x > left - REACH && aim.x < right + REACH && aim.y > top - REACH && aim.y < bottom + REACH;
}

/** The style sheet hides a control with this attribute from the pointer. @param {Element} control */
function settle(control) {
	clearTimeout(timers.get(control));
	control.setAttribute('data-settling', '');
	timers.set(control, setTimeout(() => control.removeAttribute('data-settling'), SETTLING_MS));
}
