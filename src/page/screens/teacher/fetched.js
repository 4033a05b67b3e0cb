// The answer to one of the teacher's questions about results, which the view does not hold.

/** @import { Reply } from '../../protocol.js' */
import { send } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { refusalOf } from '../../core/replies.js';
import { changed } from '../../core/state.js';
import { failure } from '../../parts/controls.js';

export class Fetched {
	/** Null until the latest question has been answered. @type {Reply | null} */
	reply = null;
	/** Why there is no reply, once asking has failed. @type {string | null} */
	#problem = null;
	#line = '';
	#asked = 0;

	/** @param {string} line */
	async ask(line) {
		const number = ++this.#asked;
		[this.reply, this.#problem, this.#line] = [null, null, line];
		changed();
		const reply = await send(line).catch(() => null);
		if (number !== this.#asked) return;
		this.#problem = reply ? refusalOf(reply)?.text ?? null : 'The connection was lost.';
		this.reply = this.#problem ? null : reply;
		changed();
	}

	/** What to show while there is no reply, which is not the same as an empty one. */
	status() {
		if (this.#problem) return failure(`The results could not be fetched. ${this.#problem}`, () => this.ask(this.#line));
		return !this.reply && h('p.note', 'Fetching the results…');
	}
}
