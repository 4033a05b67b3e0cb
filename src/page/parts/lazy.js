// The parts of the page that only some visitors need. Each is fetched when it is first wanted, so that a first visit
// stays small.

import { h } from '../core/dom.js';
import { changed } from '../core/state.js';
import { failure } from './controls.js';

/** @template T */
export class LazyPart {
	/** The part's module, once that and its styles have come. @type {T | undefined} */
	module;
	/** @type {'unasked' | 'asked' | 'failed'} */
	status = 'unasked';

	/** @param {() => Promise<T>} load calls `import` @param {string[]} [styles] names of files in the folder `css` */
	constructor(load, styles = []) {
		this.load = load;
		this.styles = styles;
	}

	/** Starts the fetch if it has not begun. The page is drawn again when it ends. @returns {T | undefined} */
	get() {
		if (this.status === 'unasked') this.fetch();
		return this.module;
	}

	/** What to show in its place meanwhile. */
	standIn() {
		if (this.status !== 'failed') return h('p.note.centred', 'One moment…');
		// A browser remembers that a module could not be fetched, until the page is loaded again.
		return failure('This part of the page could not be fetched.', () => location.reload());
	}

	async fetch() {
		this.status = 'asked';
		try {
			[this.module] = await Promise.all([this.load(), Promise.all(this.styles.map(addStyles))]);
		} catch {
			this.status = 'failed';
		}
		changed();
	}
}

/** @param {string} name @returns {Promise<unknown>} */
function addStyles(name) {
	return new Promise((onload, onerror) => {
		const link = { rel: 'stylesheet', href: `/page/css/${name}`, onload, onerror };
		document.head.append(Object.assign(document.createElement('link'), link));
	});
}
