// One WebSocket. Each line sent gets exactly one reply, in order; anything else is a push.

/** @import { Reply } from '../protocol.js' */

/** A link that owes a reply for this long is taken for dead. */
const TIMEOUT_MS = 20_000;

/** Ends whatever was waiting for a reply. The page already says so, so nothing needs to catch it. */
export class LinkLost extends Error {}

export class Link {
	/** @type {{ resolve: (reply: Reply) => void, reject: (error: Error) => void, timer: number }[]} */
	#waiting = [];
	#socket;
	#onLost;

	/**
	 * @param {string} url
	 * @param {(reply: Reply) => void} onMessage hears every reply and push, before whoever asked
	 * @param {() => void} onLost is not called after `close`
	 */
	constructor(url, onMessage, onLost) {
		this.#onLost = onLost;
		this.#socket = new WebSocket(url);
		this.#socket.onclose = () => this.#lose();
		this.#socket.onmessage = (event) => {
			/** @type {Reply} */
			const reply = JSON.parse(event.data);
			const asker = reply.push ? undefined : this.#waiting.shift();
			clearTimeout(asker?.timer);
			// After a goodbye, there is nothing for the asker to go on with.
			if (reply.prompt === null) asker?.reject(new LinkLost());
			else asker?.resolve(reply);
			onMessage(reply);
		};
		this.greeting = this.#expect(TIMEOUT_MS / 2);
	}

	/** @param {string} line */
	async send(line, timeoutMs = TIMEOUT_MS) {
		if (this.#socket.readyState !== WebSocket.OPEN) throw new LinkLost();
		// The server refuses a long line in words, but hangs up on a very long message.
		this.#socket.send(line.slice(0, 1000));
		return this.#expect(timeoutMs);
	}

	close() {
		this.#socket.onclose = this.#socket.onmessage = null;
		this.#socket.close();
		for (const { reject, timer } of this.#waiting.splice(0)) {
			clearTimeout(timer);
			reject(new LinkLost());
		}
	}

	/** @param {number} timeoutMs @returns {Promise<Reply>} */
	#expect(timeoutMs) {
		return new Promise((resolve, reject) => {
			this.#waiting.push({ resolve, reject, timer: setTimeout(() => this.#lose(), timeoutMs) });
		});
	}

	#lose() {
		this.close();
		this.#onLost();
	}
}
