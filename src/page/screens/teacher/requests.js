// The class's HTTP routes, which carry files that are too large for a line.

/** @import { Reading } from '../../types.js' */
import { awaited, instanceQuery } from '../../core/connection.js';
import { state, tell } from '../../core/state.js';

const UNREACHABLE = 'The server did not answer. Try again in a moment.';
/** Longer than the server takes to refuse a list. A link that has died must not leave it "Saving" for ever. */
const LIST_TIMEOUT_MS = 45_000;

/** @param {string} path @param {Record<string, string>} options empty ones are left out
 * @param {{ key?: string | null, body?: Blob, signal?: AbortSignal }} [details] */
function request(path, options, { key = state.seat?.key, body, signal } = {}) {
	const query = instanceQuery();
	for (const [name, value] of Object.entries(options)) {
		if (value) query.set(name, value);
	}
	const headers = { Authorization: `Bearer ${key}` };
	return awaited(fetch(`/class/${path}?${query}`, { method: body ? 'PUT' : 'GET', headers, body, signal }));
}

/** Fetches a file, or says why not. @param {'words' | 'results.csv'} path @param {Record<string, string>} [options] */
export async function getFile(path, options = {}) {
	try {
		const response = await request(path, options);
		if (response.ok) return await response.blob();
		tell((await response.json()).error ?? UNREACHABLE, 'bad');
	} catch {
		tell(UNREACHABLE, 'bad');
	}
	return null;
}

/**
 * Has the server read a list. Unless `preview` is set, it then becomes the class's.
 * @param {string} key of the class, since another may be open by now
 * @param {Blob} file
 * @param {{ preview?: '1', format?: 'json', columns?: string, separator?: string, sheet?: string }} options
 */
export function putWords(key, file, options) {
	return readingOf(key, options, file);
}

/** There are no entries while the class uses the server's list. @param {string} key */
export function getWords(key) {
	return readingOf(key, { format: 'json' });
}

/** @param {string} key @param {Record<string, string>} options @param {Blob} [body] @returns {Promise<Reading>} */
async function readingOf(key, options, body) {
	const controller = new AbortController();
	const timer = setTimeout(() => controller.abort(), LIST_TIMEOUT_MS);
	try {
		const response = await request('words', options, { key, body, signal: controller.signal });
		return { ...await response.json(), status: response.status };
	} catch {
		return { error: UNREACHABLE };
	} finally {
		clearTimeout(timer);
	}
}
