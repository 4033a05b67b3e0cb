// Sends the player's moves, whether they come from the screen's keys, real keys or the answer field.

/** @import { GameView } from '../protocol.js' */
import { ask } from '../core/connection.js';
import { state } from '../core/state.js';
import { view } from '../core/view.js';
import { cellsOf } from '../core/wording.js';

let lastMove = Promise.resolve();
/** Whether the last key was a letter that was a guess in itself. */
let isMidWord = false;

/** Moves go one at a time, so that a quick typist's last letter cannot land in the next game. @param {string} line */
export function move(line) {
	const number = view.game?.number;
	async function sendIfStillOn() {
		if (view.game && view.game.number === number) await ask(line);
	}
	lastMove = lastMove.then(sendIfStillOn, sendIfStillOn);
	return lastMove;
}

/** A key does nothing while the server is overdue, or all that were tried meanwhile would be charged at once.
 * @param {string} letter */
export function pressKey(letter) {
	return state.overdue > 0 ? undefined : move(letter);
}

/** Whether a letter is a move in itself, and not part of an answer. @param {Pick<GameView, 'asks'>} game */
export function takesLetters(game) {
	return game.asks === 'letter';
}

/** @param {GameView} game @param {string} text what is in the answer field */
export function answer(game, text) {
	const isLetter = cellsOf(text).length === 1 && /^\p{L}/u.test(text);
	if (isLetter && game.asks !== 'spelling') move(text);
	else guessWord(game, text);
}

/** With `/guess`, a word that is also a command is still a guess. @param {GameView} game @param {string} word */
export function guessWord(game, word) {
	move(game.commands.includes('guess') ? `/guess ${word}` : word);
}

export function answerField() {
	return /** @type {HTMLInputElement | null} */ (document.getElementById('answer'));
}

/**
 * Lets a real keyboard play without first clicking anything. In hangman a letter is a guess at once, since typing the
 * right word wins. Elsewhere it waits in the field for Enter, since typing a word would spend every question.
 * @param {KeyboardEvent} event
 */
export function typeAnywhere(event) {
	const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
	const isTaken = event.target instanceof Element && event.target.closest('input, select, textarea, dialog');
	if (isShortcut || isTaken) return;

	const isLetter = /^\p{L}$/u.test(event.key);
	// A space or Enter straight after a letter is part of what is being typed, and must not press a button.
	if (isMidWord && [' ', 'Enter'].includes(event.key)) event.preventDefault();
	// The rest of a word may follow the letter that won.
	isMidWord &&= isLetter;

	const field = answerField();
	if (!field) return;
	if (isLetter && view.game?.board) {
		event.preventDefault();
		isMidWord = true;
		if (!event.repeat) pressKey(event.key);
	} else if (isLetter || ['Dead', 'Process', 'Backspace'].includes(event.key)) {
		// The key then goes on to the field, where an input method can compose it.
		field.focus();
	}
}
