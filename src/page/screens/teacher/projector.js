// What the whole class may see. It uses only the parts of the view that have no key, word or laggard in them.

/** @import { RoomView, RoundProgress, RunningRound, TestProgress } from '../../protocol.js' */
/** @import { Child } from '../../core/dom.js' */
import { h } from '../../core/dom.js';
import { titleOf } from '../../core/view.js';
import { className, counted } from '../../core/wording.js';
import { bar, button, heading, isolated } from '../../parts/controls.js';
import { podium, roundName } from '../../parts/match.js';
import { clock, countdown } from '../../parts/round.js';
import { grouped, loopbackAdvice, qrCode, shownLink } from '../../parts/sharing.js';

/** @param {RoomView} room @param {Child} controls the teacher's, in her own window @param {() => void} close */
export function projection(room, controls, close) {
	const { round, last_round: last } = room;
	const name = isolated(className(room));
	return h('div.projector', { class: !round && !last && 'gathering' },
		h('div.titlebar', heading([name, round && ` · ${roundTitle(room, round)}`]), clock()),
		h('div.show', countdown() ?? happening(room)),
		h('section.invitation',
			h('h2', 'Join with the code'), grouped(room.room), qrCode(), shownLink(), loopbackAdvice()),
		h('div.actions',
			controls,
			document.fullscreenEnabled && button('Full screen', toggleFullScreen),
			button('Close the projector', close)));
}

/** @param {RoomView} room @param {RunningRound} round */
function roundTitle(room, { number, game, test }) {
	return test ? 'Spelling test' : `${roundName(room, number)}: ${titleOf(game)}`;
}

/** The round's hint, or its shuffled letters where those are the pupils' clue. @param {RunningRound} round */
export function roundClue({ hint, shuffled }) {
	if (shuffled) return h('p.clue.shuffled', h('span.label', 'Its letters, shuffled'), isolated(shuffled.join(' ')));
	return hint && h('p.clue', { class: hint.length > 70 && 'long' }, h('span.label', 'Hint'), isolated(hint));
}

/** @param {RoomView} room */
function happening(room) {
	const { round, last_round: last, match, members, host_present } = room;
	if (round?.test) return testProgress(round.test, round.playing);
	if (round) return [roundClue(round), progress(round)];
	if (last?.test) return h('p.clue', 'The test is over');
	if (match?.stage === 'over') return h('div.result.stack', podium(match, null));
	if (last) return [h('p.clue', `${roundName(room, last.number)} is over`), progress(last)];
	const pupils = host_present ? members - 1 : members;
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

/** @param {TestProgress} test @param {number} pupils */
function testProgress({ number, words, answered }, pupils) {
	return [
		h('p.clue', `Word ${number} of ${words}`),
		h('p.tally', h('strong', `${answered} of ${pupils}`), answered === 1 ? ' has answered' : ' have answered'),
		bar(answered / pupils),
	];
}

function toggleFullScreen() {
	return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}
