// Buttons, fields and tables, written once so that each is labelled and behaves the same everywhere.

/** @import { Child, Props } from '../core/dom.js' */
import { h } from '../core/dom.js';

/** A phone must not correct a guess, a name or a key, nor offer the last pupil's. */
export const AS_TYPED = { autocomplete: 'off', autocorrect: 'off', autocapitalize: 'none', spellcheck: 'false' };

/** Elsewhere, focusing a field raises a keyboard on the screen, which hides the clue and may suggest spellings. */
export function hasRealKeys() {
	return matchMedia('(pointer: fine)').matches;
}

/** A screen's title, which takes the focus on arrival. @param {Child} title */
export function heading(title) {
	return h('h1', { tabindex: -1 }, title);
}

/** @param {Child} label @param {() => unknown} action @param {Props} [props] */
export function button(label, action, props) {
	return h('button.button', { type: 'button', onclick: () => action(), ...props }, label);
}

/** @param {string} label @param {Props} [props] */
export function submitButton(label, props) {
	return h('button.button.primary', { ...props }, label);
}

/**
 * @param {string} classes such as `.card`
 * @param {(values: Record<string, string>, element: HTMLFormElement) => unknown} submit gets each field, trimmed
 * @param {...Child} children
 */
export function form(classes, submit, ...children) {
	/** @param {SubmitEvent} event */
	function onsubmit(event) {
		event.preventDefault();
		const element = /** @type {HTMLFormElement} */ (event.target);
		/** @type {Record<string, string>} */
		const values = {};
		for (const [name, value] of new FormData(element)) values[name] = String(value).trim();
		return submit(values, element);
	}
	return h(`form${classes}`, { onsubmit }, children);
}

/** @param {string} label @param {Props} props */
export function field(label, props) {
	return h('label.field', h('span', label), h('input', { type: 'text', dir: 'auto', ...AS_TYPED, ...props }));
}

/**
 * @param {Child} label
 * @param {string[][]} options each a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function choice(label, options, value, choose) {
	const onchange = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
	const list = options.map(([optionValue, text]) => h('option', { value: optionValue }, text));
	return h('label.field', h('span', label), h('select', { value, onchange }, list));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} toggle */
export function checkbox(label, checked, toggle) {
	return h('label.check', h('input', { type: 'checkbox', checked, onchange: () => toggle(!checked) }), label);
}

/** @param {string} label @param {(file: File) => unknown} open */
export function filePicker(label, open) {
	/** @param {Event} event */
	function onchange(event) {
		const input = /** @type {HTMLInputElement} */ (event.target);
		if (input.files?.[0]) open(input.files[0]);
		// The same file may be chosen again once it has been mended.
		input.value = '';
	}
	return h('label.button.picker', label, h('input.unseen', { type: 'file', onchange }));
}

/** Reads the key from a file that the page gave out, if it has one.
 * @param {File} file @param {'Host key' | 'Player key'} label what the key follows there */
export async function keyInFile(file, label) {
	return new RegExp(`^${label}: (\\w+)`, 'm').exec(await file.slice(0, 4096).text())?.[1];
}

/** A table that scrolls by itself if it must. The first cell of a row names it.
 * @param {string} label @param {Child[]} headers texts, or `th`s @param {Child[][]} rows @param {Props[]} [rowProps] */
export function table(label, headers, rows, rowProps) {
	const head = headers.map((header) => (typeof header === 'string' ? h('th', { scope: 'col' }, header) : header));
	const body = rows.map(([name, ...cells], index) =>
		h('tr', rowProps?.[index] ?? {}, h('th', { scope: 'row' }, name), cells.map((cell) => h('td', cell))));
	return h('div.scrolls', { role: 'group', 'aria-label': label, tabindex: 0 },
		h('table', h('thead', h('tr', head)), h('tbody', body)));
}

/** A bar of one or more parts, each a share of the whole. It only repeats numbers that stand beside it.
 * @param {...number} shares */
export function bar(...shares) {
	return h('span.bar', { 'aria-hidden': true }, shares.map((share) => h('i', { '--share': share || 0 })));
}

/** Stands in for something that could not be fetched. @param {string} text @param {() => unknown} tryAgain */
export function failure(text, tryAgain) {
	return h('div.problem.stack', h('p', text), h('div.actions', button('Try again', tryAgain)));
}

/** A name or word from outside, which may run right to left. @param {Child} text */
export function isolated(text) {
	return h('bdi', text);
}
