// The part of the address after `#` names the screen, so Back, Forward and reload all work.

import { changed } from './state.js';

/** The screen's name and its argument, as `['room', 'report']` for `#room/report`. */
export function route() {
	const [name, argument = ''] = location.hash.slice(1).split('/');
	return [name, argument];
}

/** @param {string} path */
export function go(path) {
	if (location.hash.slice(1) !== path) history.pushState(null, '', addressOf(path));
	changed();
}

/** Goes on from a screen that Back should not return to. @param {string} path */
export function redirect(path) {
	history.replaceState(null, '', addressOf(path));
	changed();
}

/** @param {string} path */
function addressOf(path) {
	return path ? `/#${path}` : '/';
}
