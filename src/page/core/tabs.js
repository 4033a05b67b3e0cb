// One browser is one player, and only its newest tab plays as them. The tabs settle that through localStorage.
//
// A tab in which a teacher has her class open stands apart. It gets in by the host key alone, so it neither gives way
// to another tab nor stops one, and she can try a pupil's link beside it.

/** @import { Seat } from '../types.js' */
import { device } from './storage.js';

const THIS_TAB = Math.random().toString(36).slice(2);

let hasClaimed = false;

/** Makes this the tab that plays. */
export function claimPlayer() {
	hasClaimed = true;
	device.set('playingTab', THIS_TAB);
}

export function standApart() {
	hasClaimed = false;
}

/** Whether this tab was playing, and another has since taken over. */
export function isOvertaken() {
	return hasClaimed && (device.get('playingTab') ?? THIS_TAB) !== THIS_TAB;
}

export function isPlayingTab() {
	return hasClaimed && !isOvertaken();
}

/** @param {Seat | null} seat */
export function isTeachers(seat) {
	return Boolean(seat?.isClass && seat.key);
}
