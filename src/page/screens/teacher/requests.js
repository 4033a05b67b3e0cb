// The class's HTTP routes, which carry files that are too large for a line.

/** @import { Entry, Reading } from '../../types.js' */
import { awaited, instanceQuery } from '../../core/connection.js';
import { state, tell } from '../../core/state.js';

const UNREACHABLE = 'The server did not answer. Try again in a moment.';

/** @param {string} path @param {Record<string, string>} options empty ones are left out @param {Blob} [body] */
function request(path, options, body) {
	const query = instanceQuery();
	for (const [name, value] of Object.entries(options)) {
		if (value) query.set(name, value);
	}
	const headers = { Authorization: `Bearer ${state.seat?.key}` };
	return awaited(fetch(`/class/${path}?${query}`, { method: body ? 'PUT' : 'GET', headers, body }));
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
 * @param {Blob} file
 * @param {{ preview?: '1', columns?: string, separator?: string }} options
 * @returns {Promise<Reading>}
 */
export async function putWords(file, options) {
	try {
		return await (await request('words', options, file)).json();
	} catch {
		return { error: UNREACHABLE };
	}
}

/** @returns {Promise<Entry[] | null>} none while the class uses the server's list; null if it cannot be had */
export async function getWords() {
	const file = await getFile('words');
	if (!file) return null;
	if (!(await file.text()).trim().includes('\n')) return [];
	const { entries, error } = await putWords(file, { preview: '1' });
	if (error) tell(error, 'bad');
	return entries ?? null;
}

/** Rows to go under those of `GET /class/words`. @param {Entry[]} entries */
export function csvRows(entries) {
	const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
	const rows = entries.map(({ word, hint, topic, also }) => [word, hint ?? '', topic ?? '', also.join('; ')]);
	return rows.map((row) => `${row.map(quoted).join(',')}\r\n`).join('');
}
