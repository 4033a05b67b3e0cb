// A real server for one test, a player on its text port, and a network that can be cut.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const BINARY = process.env.WORDHALL ?? fileURLToPath(new URL('../../../target/debug/wordhall', import.meta.url));

/** A list with one word in each topic, so that choosing a topic settles the secret. */
export const WORDS = `word,hint,topic
otter,Floats on its back,river
élève,pupil,french
ice cream,Melts down the cone,food
`;

/** `t` is the test, or anything with an `after`. `words` is the text of a list; without it, the built-in one. */
export async function startServer(t, { words, flags = [], database } = {}) {
	const folder = mkdtempSync(join(tmpdir(), 'wordhall-'));
	database ??= join(folder, 'wordhall.db');
	const list = join(folder, 'words.csv');
	if (words) writeFileSync(list, words);
	const addresses = ['--listen', '127.0.0.1:0', '--web', '127.0.0.1:0'];
	const all = [...addresses, '--database', database, '--log-format', 'json', ...(words ? ['--words', list] : [])];
	const child = spawn(BINARY, [...all, ...flags], { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
	const exited = once(child, 'exit');
	async function stop(signal = 'SIGKILL') {
		child.kill(signal);
		await exited;
	}
	t.after(async () => {
		await stop();
		rmSync(folder, { recursive: true });
	});

	const server = { stop, database, errors: [] };
	const log = [];
	for await (const line of createInterface(child.stderr)) {
		log.push(line);
		const event = line.startsWith('{') ? JSON.parse(line) : {};
		const { message, url, address } = event.fields ?? event;
		if (message === 'serving page') server.url = new URL(url).origin;
		if (message === 'listening') server.port = Number(address.split(':').at(-1));
		if (server.url && server.port) break;
	}
	if (!server.url) throw new Error(`The server did not start:\n${log.join('\n')}`);
	createInterface(child.stderr).on('line', (line) => {
		if (/"level":"ERROR"|panicked/.test(line)) server.errors.push(line);
	});
	return server;
}

/** Someone playing as they would with nc. */
export async function terminal(t, server) {
	const socket = net.connect(server.port, '127.0.0.1').setEncoding('utf8');
	t.after(() => socket.destroy());
	let unread = '';
	socket.on('data', (text) => (unread += text)).on('error', () => {});

	/** Reads up to the end of the next match, and returns it. */
	async function read(pattern) {
		const signal = AbortSignal.timeout(30_000);
		while (!pattern.test(unread)) {
			await once(socket, 'data', { signal }).catch(() => {
				throw new Error(`No ${pattern} in:\n${unread}`);
			});
		}
		const match = pattern.exec(unread);
		unread = unread.slice(match.index + match[0].length);
		return match;
	}
	function type(line, pattern) {
		socket.write(`${line}\n`);
		return read(pattern);
	}
	await read(/menu> /);
	return { read, type };
}

/** Passes connections on to the server that `choose` picks from each one's first bytes. `roundTrip` is in ms. */
export async function relay(t, choose, { roundTrip = 0 } = {}) {
	const sockets = new Set();
	let isUp = true;
	let stall = Promise.resolve();
	function forward(from, to) {
		// Each step also waits for the one before, so that the order holds when the delay changes.
		let last;
		function later(step) {
			last = Promise.all([last, pause(roundTrip / 2)]).then(() => stall).then(step);
		}
		from.on('data', (bytes) => later(() => to.write(bytes))).on('end', () => later(() => to.end()));
	}
	function track(socket) {
		sockets.add(socket);
		return socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
	}
	const listener = net.createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
		if (!isUp) return near.destroy();
		track(near).once('data', (first) => {
			const far = track(net.connect(new URL(choose(String(first)).url).port, '127.0.0.1'));
			far.write(first);
			forward(near, far);
			forward(far, near);
			far.on('error', () => near.destroy());
		});
	});
	/** A silent cut leaves the server's ends open, as when a phone changes networks. */
	function cut({ isSilent = false } = {}) {
		isUp = false;
		for (const socket of sockets) {
			if (!isSilent || socket.server) socket.destroy();
		}
	}
	/** Holds every byte back, with the connections open, until the function that it returns is called. */
	function hold() {
		let release;
		stall = new Promise((resolve) => (release = resolve));
		return release;
	}
	await once(listener.listen(0, '127.0.0.1'), 'listening');
	t.after(() => {
		cut();
		listener.close();
	});
	return {
		url: `http://127.0.0.1:${listener.address().port}`,
		cut,
		hold,
		mend: () => (isUp = true),
		setRoundTrip: (milliseconds) => (roundTrip = milliseconds),
	};
}
