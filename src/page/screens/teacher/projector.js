// What the whole class may see. It takes a `RoomState`, the part of the view that has no key, word or laggard in it.

/** @import { RoomState, RoundProgress } from '../../protocol.js' */
/** @import { Screen } from '../../types.js' */
import { h } from '../../core/dom.js';
import { go } from '../../core/route.js';
import { titleOf } from '../../core/view.js';
import { className, counted } from '../../core/wording.js';
import { bar, button, heading, isolated } from '../../parts/controls.js';
import { clock, countdown, dealButton, stopButton } from '../../parts/round.js';
import { grouped, joinLink, loopbackAdvice, qrCode } from '../../parts/sharing.js';

/** @param {RoomState} room @returns {Screen} */
export function projectorScreen(room) {
	const { round, last_round: last } = room;
	const title = round ? `Round ${round.number}: ${titleOf(round.game)}` : className(room);
	const content = h('div.projector', { class: !round && !last && 'gathering' },
		h('div.titlebar', heading(title), clock()),
		h('div.show', countdown() ?? happening(room)),
		h('section.invitation',
			h('h2', 'Join with the code'), grouped(room.room), qrCode(), h('p.link', joinLink()), loopbackAdvice()),
		h('div.actions',
			round ? stopButton() : dealButton(room, last ? 'Next word' : 'Deal a word', 'primary'),
			document.fullscreenEnabled && button('Full screen', toggleFullScreen),
			button('Close the projector', () => go('room'))));
	return { title: 'Projector', content, isBare: true };
}

/** @param {RoomState} room */
function happening({ round, last_round: last, members }) {
	if (round) {
		const { hint } = round;
		const clue = hint && h('p.clue', { class: hint.length > 70 && 'long' }, h('span.label', 'Hint'), isolated(hint));
		return [clue, progress(round)];
	}
	if (last) return [h('p.clue', `Round ${last.number} is over`), progress(last)];
	const pupils = members - 1;
	return [
		h('p.clue', pupils > 0 ? `${counted(pupils, 'pupil is', 'pupils are')} here` : 'Come on in'),
		h('div.lamps', Array.from({ length: pupils }, () => h('i.on'))),
	];
}

/** @param {RoundProgress} round */
function progress({ solved, players, playing, leaders }) {
	return [
		h('p.tally', h('strong', `${solved} of ${players}`), ' solved it', playing > 0 && `, ${playing} still playing`),
		bar(solved / players),
		leaders.length > 0 && h('ol.leaders', { 'aria-label': 'Leaders' }, leaders.map((name, index) =>
			h('li', { key: name }, h('span.place', { class: index === 0 && 'first' }, index + 1), isolated(name)))),
	];
}

function toggleFullScreen() {
	return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}
