// What the browser remembers. types.d.ts lists every item.

/** @import { DeviceItems, TabItems } from '../types.js' */

/**
 * JSON values in web storage. Where a browser forbids that, they last until the page closes.
 * @template Items
 */
class JsonStorage {
	/** @type {Map<keyof Items, unknown>} */
	#fallback = new Map();
	#area;

	/** @param {'localStorage' | 'sessionStorage'} area */
	constructor(area) {
		this.#area = area;
	}

	/** @template {keyof Items & string} Name @param {Name} name @returns {Items[Name] | null} */
	get(name) {
		if (this.#fallback.has(name)) return /** @type {Items[Name] | null} */ (this.#fallback.get(name));
		try {
			return JSON.parse(window[this.#area].getItem(`wordhall.${name}`) ?? 'null');
		} catch {
			return null;
		}
	}

	/** @template {keyof Items & string} Name @param {Name} name @param {Items[Name] | null} value null erases it */
	set(name, value) {
		try {
			if (value === null) window[this.#area].removeItem(`wordhall.${name}`);
			else window[this.#area].setItem(`wordhall.${name}`, JSON.stringify(value));
			this.#fallback.delete(name);
		} catch {
			this.#fallback.set(name, value);
		}
	}
}

/** @type {JsonStorage<TabItems>} */
export const tab = new JsonStorage('sessionStorage');

/** @type {JsonStorage<DeviceItems>} */
export const device = new JsonStorage('localStorage');
