// Sends the player's moves, whether they come from the screen's keys, real keys or the answer field.

/** @import { Game } from '../types.js' */
import { ask } from '../core/connection.js';
import { state } from '../core/state.js';
import { cellsOf } from '../core/wording.js';

let lastMove = Promise.resolve();

/** Moves go one at a time, so that a quick typist's last letter cannot land in the next game. @param {string} line */
export function move(line) {
	const { game } = state;
	async function sendIfStillOn() {
		if (state.game === game && !game?.outcome) await ask(line);
	}
	lastMove = lastMove.then(sendIfStillOn, sendIfStillOn);
}

/** Whether a letter is a move in itself, and not part of an answer. @param {Game} game */
export function takesLetters(game) {
	return Boolean(game.board) || game.asks === 'letter';
}

/** @param {Game} game @param {string} text what is in the answer field */
export function answer(game, text) {
	const isLetter = cellsOf(text).length === 1 && /^\p{L}/u.test(text);
	// With `/guess`, a word that is also a command is still a guess.
	move(isLetter && game.asks !== 'spelling' ? text : `/guess ${text}`);
}

export function answerField() {
	return /** @type {HTMLInputElement | null} */ (document.getElementById('answer'));
}

/** Lets a real keyboard play without first clicking anything. @param {KeyboardEvent} event */
export function typeAnywhere(event) {
	const field = answerField();
	const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
	const isTaken = event.target instanceof Element && event.target.closest('input, select, textarea, dialog');
	if (!field || !state.game || isShortcut || isTaken) return;

	const isLetter = /^\p{L}$/u.test(event.key);
	if (isLetter && takesLetters(state.game)) {
		event.preventDefault();
		if (!event.repeat) move(event.key);
	} else if (isLetter || ['Dead', 'Process', 'Backspace'].includes(event.key)) {
		// The key then goes on to the field, where an input method can compose it.
		field.focus();
	}
}
