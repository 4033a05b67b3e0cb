// A pupil's answers in a spelling test. Each is sent as it is typed, so that it counts however the test moves on or
// ends. Until the server has an answer, the tab keeps it.

/** @import { Paper } from '../../types.js' */
import { send } from '../../core/connection.js';
import { changed, state, tell } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { view } from '../../core/view.js';

let isSending = false;

/** Tells the running test from any other, and this pupil from the next on a shared tablet. Null outside a test. */
export function sitting() {
	const { room } = view;
	return room?.round?.test && !room.is_host ? `${room.room} ${room.round.number} ${room.you}` : null;
}

/** What has been typed and not yet sent, by the word's number. @returns {Paper['unsent']} */
export function unsent() {
	const paper = tab.get('paper');
	return paper && paper.sitting === sitting() ? paper.unsent : {};
}

/** @param {number} number @param {string} text an empty one changes nothing on the server, which would refuse it */
export function write(number, text) {
	const answers = unsent();
	if (text) answers[number] = text;
	else delete answers[number];
	const current = sitting();
	if (current) tab.set('paper', { sitting: current, unsent: answers });
	sendAnswers();
	changed();
}

/** Sends any answer that is waiting, or says that it is too late. It may be called at any time. */
export function sendAnswers() {
	const paper = tab.get('paper');
	if (!paper || isSending || state.connection !== 'ready') return;
	const [waiting] = Object.entries(paper.unsent);
	if (paper.sitting === sitting()) {
		// An answer that was written ahead waits until its word is asked.
		const asked = view.room?.round?.test?.number ?? 0;
		if (waiting && Number(waiting[0]) <= asked) sendAnswer(Number(waiting[0]), waiting[1]);
		return;
	}
	tab.set('paper', null);
	if (waiting && view.room?.test?.corrections) tell(`The test ended before “${waiting[1]}” reached it.`);
}

/** One at a time, so that a slow link gets fewer and not a queue. @param {number} number @param {string} text */
async function sendAnswer(number, text) {
	isSending = true;
	try {
		await send(`/answer ${number} ${text}`);
	} finally {
		isSending = false;
	}
	if (unsent()[number] === text) write(number, '');
	else sendAnswers();
}
