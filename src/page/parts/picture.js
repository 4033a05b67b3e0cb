// The picture that grows with each miss: a gallows, or in a class, rain coming over the sun.

/** @import { Board } from '../protocol.js' */
import { h } from '../core/dom.js';

/** `scene` is there from the start, and `parts` come in turn. Each is a class and a path. */
const GALLOWS = {
	scene: [
		['sun', 'M146 12a13 13 0 1 0 11 19a11 11 0 0 1-11-19'],
		['stars', 'M12 24h.1M26 52h.1M4 70h.1M132 58h.1M154 74h.1'],
		['ground', 'M14 112h132'],
		['line', 'M44 112V10h60M44 32l22-22'],
	],
	parts: [
		['line', 'M104 10v16'],
		['head', 'M104 26a11 11 0 0 1 0 22a11 11 0 0 1 0-22'],
		['figure', 'M104 48v30'],
		['figure', 'M104 56l-15 13'],
		['figure', 'M104 56l15 13'],
		['figure', 'M104 78l-13 21'],
		['figure', 'M104 78l13 21'],
		['face', 'M100 35h.1M108 35h.1M101 42q3-3 6 0'],
	],
};

const RAIN = {
	scene: [
		['ground', 'M14 112h132'],
		['rays', 'M80 4v7M80 65v7M46 38h7M107 38h7M56 14l5 5M104 14l-5 5M56 62l5-5M104 62l-5-5'],
		['sun', 'M80 18a20 20 0 0 1 0 40a20 20 0 0 1 0-40'],
	],
	parts: [
		['cloud', 'M38 74a14 14 0 0 1 0-28a17 17 0 0 1 32 6v22z'],
		['cloud', 'M122 74a14 14 0 0 0 0-28a17 17 0 0 0-32 6v22z'],
		['cloud', 'M58 74V46a24 24 0 0 1 46 0v28z'],
		['rain', 'M82 83l-5 16'],
		['rain', 'M62 83l-4 12'],
		['rain', 'M102 83l-4 12'],
		['rain', 'M42 83l-5 16'],
		['rain', 'M122 83l-5 16'],
	],
};

/** @param {Board} board @param {boolean} isGentle */
export function picture({ missed, guesses_left }, isGentle) {
	const { scene, parts } = isGentle ? RAIN : GALLOWS;
	const grown = Math.round((parts.length * missed.length) / (missed.length + guesses_left));
	return h('svg.picture', { viewBox: '0 0 160 120', class: isGentle ? 'weather' : 'gallows', 'aria-hidden': true },
		[...scene, ...parts.slice(0, grown)].map(([name, d]) => h(`path.${name}`, { d, pathLength: 1 })));
}
