// Capitals, plurals, dates and the cells of a word.

/** @param {string} text */
export function capitalised(text) {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} one */
export function counted(count, one, many = `${one}s`) {
	return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** @param {{ title?: string | null, host: string | null }} room a class */
export function className({ title, host }) {
	return title ?? `${host}’s class`;
}

/** Splits a text as the server splits a board: a letter keeps its marks and joiners. @param {string} text */
export function cellsOf(text) {
	return Array.from(text.matchAll(/.(?:\p{M}|\u200c|\u200d)*/gsu), ([cell]) => cell);
}

/** A board as a screen reader should say it. @param {string} word */
export function spelledOut(word) {
	return cellsOf(word).map((cell) => ({ _: 'blank', ' ': 'space' })[cell] ?? cell).join(', ');
}

/** As in `Saturday 26 December`. @param {string} date as in `2026-12-26` */
export function writtenDate(date) {
	const midnight = new Date(date);
	return midnight.toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' });
}
