// Screens describe themselves with `h`, and `patch` brings the document into line. Elements that stay are
// left in place, so focus, typing and animations survive a redraw. A string is only ever a text node.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {VNode | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG_TAGS = ['svg', 'path', 'g', 'circle', 'text'];

/** The description of an element. */
class VNode {
	/** @param {string} selector @param {Props} props @param {Child[]} children */
	constructor(selector, props, children) {
		this.selector = selector;
		this.props = props;
		this.children = children;
	}
}

/** @type {WeakMap<Node, VNode>} What each element was last drawn from. */
const drawn = new WeakMap();

/**
 * Describes an element, as in `h('p.note', { id: 'a' }, 'Text')`. Props are optional, and are attributes, except:
 * `onclick` and the like; `--name`, a CSS variable; `key`, whose change makes a new element; `focus`, which
 * focuses the element when it appears; and `reveal`, which then scrolls to it if any of it is out of sight.
 * @param {string} selector a tag and its classes
 * @param {...(Props | Child)} rest
 */
export function h(selector, ...rest) {
	const hasProps = rest[0]?.constructor === Object;
	const props = /** @type {Props} */ (hasProps ? rest.shift() : {});
	return new VNode(selector, props, /** @type {Child[]} */ (rest));
}

/** Makes `content` the children of `parent`. @param {Element} parent @param {Child} content */
export function patch(parent, content) {
	/** @type {HTMLElement[]} */
	const created = [];
	patchChildren(parent, content, created);
	const lastWith = (/** @type {string} */ prop) => created.filter((element) => drawn.get(element)?.props[prop]).pop();
	lastWith('focus')?.focus();
	const revealed = lastWith('reveal');
	if (revealed && !isInSight(revealed)) revealed.scrollIntoView();
}

/** @param {Element} element */
function isInSight(element) {
	const { top, bottom } = element.getBoundingClientRect();
	return top >= 0 && bottom <= innerHeight;
}

/** An absent child is an empty text, so that its siblings keep their places.
 * @param {Child} child @returns {(VNode | string)[]} */
function flatten(child) {
	if (Array.isArray(child)) return child.flatMap(flatten);
	if (child instanceof VNode) return [child];
	return [child === false ? '' : String(child ?? '')];
}

/** @param {Element} parent @param {Child} content @param {HTMLElement[]} created */
function patchChildren(parent, content, created) {
	const vnodes = flatten(content);
	for (const [index, vnode] of vnodes.entries()) {
		const old = parent.childNodes[index];
		const node = old && fits(old, vnode) ? old : create(vnode);
		if (!old) parent.append(node);
		else if (node !== old) old.replaceWith(node);

		if (typeof vnode === 'string') {
			if (node.nodeValue !== vnode) node.nodeValue = vnode;
		} else {
			const element = /** @type {HTMLElement} */ (node);
			if (node !== old) created.push(element);
			// The children come first, since a select's value must name one of them.
			patchChildren(element, vnode.children, created);
			patchProps(element, vnode);
		}
	}
	while (parent.childNodes.length > vnodes.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {VNode | string} vnode */
function fits(node, vnode) {
	if (typeof vnode === 'string') return node instanceof Text;
	const old = drawn.get(node);
	return old?.selector === vnode.selector && old.props.key === vnode.props.key;
}

/** @param {VNode | string} vnode */
function create(vnode) {
	if (typeof vnode === 'string') return document.createTextNode(vnode);
	const [tag] = vnode.selector.split('.');
	if (SVG_TAGS.includes(tag)) return document.createElementNS('http://www.w3.org/2000/svg', tag);
	return document.createElement(tag);
}

/** @param {HTMLElement} element @param {VNode} vnode */
function patchProps(element, vnode) {
	const old = drawn.get(element)?.props;
	drawn.set(element, vnode);
	if (!old || old.class !== vnode.props.class) {
		const classes = [...vnode.selector.split('.').slice(1), vnode.props.class].filter(Boolean);
		if (old || classes.length > 0) element.setAttribute('class', classes.join(' '));
	}
	for (const name of Object.keys({ ...old, ...vnode.props })) {
		const value = vnode.props[name];
		if (['class', 'key', 'focus', 'reveal'].includes(name)) continue;
		// A choice always shows its prop. A text field is left to its typist until its prop changes.
		const isChoice = name === 'checked' || (name === 'value' && element instanceof HTMLSelectElement);
		if (value === (isChoice ? Reflect.get(element, name) : old?.[name])) continue;
		// Giving a field the text that it has already would upset an input method.
		if (name === 'value' && element instanceof HTMLInputElement && old && value === element.value) continue;

		if (name === 'onclick' || name === 'onsubmit') element[name] = value ? oneAtATime(element, value) : null;
		else if (name.startsWith('on') || name === 'value' || name === 'checked') Reflect.set(element, name, value ?? null);
		else if (name.startsWith('--')) element.style.setProperty(name, String(value ?? ''));
		else if (name.startsWith('aria-') && typeof value === 'boolean') element.setAttribute(name, String(value));
		else if (value === false || value === null || value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, value === true ? '' : String(value));
	}
}

/**
 * If `handler` returns a promise, the element is busy, and does nothing more, until that has settled.
 * @param {Element} element @param {unknown} handler
 */
function oneAtATime(element, handler) {
	return async (/** @type {Event} */ event) => {
		if (element.hasAttribute('data-busy')) return event.preventDefault();
		const action = /** @type {(event: Event) => unknown} */ (handler)(event);
		if (!(action instanceof Promise)) return;
		element.setAttribute('data-busy', '');
		await action.finally(() => element.removeAttribute('data-busy'));
	};
}

/** One of the elements of index.html. @param {string} id */
export function elementById(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}
