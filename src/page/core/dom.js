// Screens describe themselves with `h`, and `patch` brings the document into line. Elements that stay are
// left in place, so focus, typing and animations survive a redraw. A string is only ever a text node.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {View | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG_TAGS = ['svg', 'path'];

export class View {
	/** @param {string} selector @param {Props} props @param {Child[]} children */
	constructor(selector, props, children) {
		this.selector = selector;
		this.props = props;
		this.children = children;
	}
}

/** @type {WeakMap<Node, View>} What each element was last drawn from. */
const drawn = new WeakMap();

/**
 * Describes an element, as in `h('p.note', { id: 'a' }, 'Text')`. Props are optional, and are attributes, except:
 * `onclick` and the like; `--name`, a CSS variable; `key`, whose change makes a new element; and `focus`, which
 * focuses the element when it appears.
 * @param {string} selector a tag and its classes
 * @param {...(Props | Child)} rest
 */
export function h(selector, ...rest) {
	const hasProps = rest[0]?.constructor === Object;
	const props = /** @type {Props} */ (hasProps ? rest.shift() : {});
	return new View(selector, props, /** @type {Child[]} */ (rest));
}

/** Makes `content` the children of `parent`. @param {Element} parent @param {Child} content */
export function patch(parent, content) {
	/** @type {HTMLElement[]} */
	const toFocus = [];
	patchChildren(parent, content, toFocus);
	toFocus.at(-1)?.focus();
}

/** An absent child is an empty text, so that its siblings keep their places.
 * @param {Child} child @returns {(View | string)[]} */
function flatten(child) {
	if (Array.isArray(child)) return child.flatMap(flatten);
	if (child instanceof View) return [child];
	return [child === false ? '' : String(child ?? '')];
}

/** @param {Element} parent @param {Child} content @param {HTMLElement[]} toFocus */
function patchChildren(parent, content, toFocus) {
	const views = flatten(content);
	for (const [index, view] of views.entries()) {
		const old = parent.childNodes[index];
		const node = old && fits(old, view) ? old : create(view);
		if (!old) parent.append(node);
		else if (node !== old) old.replaceWith(node);

		if (typeof view === 'string') {
			if (node.nodeValue !== view) node.nodeValue = view;
		} else {
			const element = /** @type {HTMLElement} */ (node);
			if (node !== old && view.props.focus) toFocus.push(element);
			// The children come first, since a select's value must name one of them.
			patchChildren(element, view.children, toFocus);
			patchProps(element, view);
		}
	}
	while (parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {View | string} view */
function fits(node, view) {
	if (typeof view === 'string') return node instanceof Text;
	const old = drawn.get(node);
	return old?.selector === view.selector && old.props.key === view.props.key;
}

/** @param {View | string} view */
function create(view) {
	if (typeof view === 'string') return document.createTextNode(view);
	const [tag] = view.selector.split('.');
	if (SVG_TAGS.includes(tag)) return document.createElementNS('http://www.w3.org/2000/svg', tag);
	return document.createElement(tag);
}

/** @param {HTMLElement} element @param {View} view */
function patchProps(element, view) {
	const old = drawn.get(element)?.props;
	drawn.set(element, view);
	if (!old || old.class !== view.props.class) {
		const classes = [...view.selector.split('.').slice(1), view.props.class].filter(Boolean);
		if (old || classes.length > 0) element.setAttribute('class', classes.join(' '));
	}
	for (const name of Object.keys({ ...old, ...view.props })) {
		const value = view.props[name];
		if (['class', 'key', 'focus'].includes(name)) continue;
		// A choice always shows its prop. A text field is left to its typist until its prop changes.
		const isChoice = name === 'checked' || (name === 'value' && element instanceof HTMLSelectElement);
		if (value === (isChoice ? Reflect.get(element, name) : old?.[name])) continue;

		if (name.startsWith('on') || name === 'value' || name === 'checked') Reflect.set(element, name, value ?? null);
		else if (name.startsWith('--')) element.style.setProperty(name, String(value ?? ''));
		else if (name.startsWith('aria-') && typeof value === 'boolean') element.setAttribute(name, String(value));
		else if (value === false || value === null || value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, value === true ? '' : String(value));
	}
}

/** One of the elements of index.html. @param {string} id */
export function fixture(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}
