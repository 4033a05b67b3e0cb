// The wheel itself. Only its top half shows, like the fanlight over a door.

/** @import { Wedge } from '../../protocol.js' */
import { h } from '../../core/dom.js';

const RADIUS = 96;
const TURNS_IN_A_SPIN = 2;
const BIG_MONEY = 1000;

/** How far it has turned, in degrees. This only grows, so that it always turns the same way. */
let angle = 0;
/** The index of the wedge under the pointer. */
let pointedAt = 0;

/** @param {number} amount */
export function money(amount) {
	return amount.toLocaleString('en');
}

/** Brings a wedge with this value under the pointer. @param {Wedge[]} wedges @param {Wedge} value */
export function turnTo(wedges, value) {
	const onward = wedges.map((_, step) => (pointedAt + 1 + step) % wedges.length);
	pointedAt = onward.find((index) => wedges[index] === value) ?? pointedAt;
	angle = 360 * (Math.ceil(angle / 360) + TURNS_IN_A_SPIN + 1 - pointedAt / wedges.length);
}

/**
 * @param {Wedge[]} wedges
 * @param {Wedge | null} result what it has stopped on, if that still matters
 * @param {number} turningMs how long it takes to stop, or 0 if it is still
 */
export function dial(wedges, result, turningMs) {
	// After a reload there is a result, but the spin has not been seen.
	if (result !== null && wedges[pointedAt] !== result) turnTo(wedges, result);
	const props = { class: turningMs > 0 && 'turning', '--angle': `${angle}deg`, '--time': `${turningMs}ms` };
	// The commentary says the same in words.
	return h('svg.dial', { viewBox: '-102 -108 204 108', 'aria-hidden': true },
		h('circle.rim', { r: RADIUS + 3 }),
		h('g.wedges', props, wedges.map((value, index) =>
			wedge(value, index, wedges.length, result !== null && index === pointedAt))),
		h('circle.hub', { r: 34 }),
		result !== null && h('text.landed', { y: -9, class: typeof result === 'string' && 'penalty' }, labelOf(result)),
		h('path.pointer', { d: 'M-7 -107h14l-7 15z' }));
}

/** @param {Wedge} value @param {number} index @param {number} count @param {boolean} isResult */
function wedge(value, index, count, isResult) {
	const x = RADIUS * Math.sin(Math.PI / count);
	const y = -RADIUS * Math.cos(Math.PI / count);
	let kind = `glass${index % 4}`;
	if (typeof value === 'string') kind = value;
	else if (value >= BIG_MONEY) kind = 'big';
	return h('g.wedge', { class: isResult ? `${kind} chosen` : kind, transform: `rotate(${(360 * index) / count})` },
		h('path', { d: `M0 0L${-x} ${y}A${RADIUS} ${RADIUS} 0 0 1 ${x} ${y}z` }),
		h('text', { transform: `translate(0 ${7 - RADIUS}) rotate(90)`, dy: '0.35em' }, labelOf(value)));
}

/** @param {Wedge} value */
function labelOf(value) {
	if (typeof value === 'number') return money(value);
	return value === 'bankrupt' ? 'Bankrupt' : 'Lose turn';
}
