// Debian's Firefox and WebKit, which Playwright cannot drive. Firefox speaks WebDriver BiDi, and WebKit the older
// WebDriver. Input has the same form in both, so a tab needs only three things from each.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import WebSocket from 'ws';

import { eventually } from './eventually.js';

/**
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} open
 * @property {(expression: string) => Promise<string>} evaluate the expression must give a string
 * @property {(source: object) => Promise<unknown>} perform the actions of one input source
 */

/** Runs a program in a home of its own. It and its children end with the test. */
function start(t, program, argumentsFor, env = {}) {
	const home = mkdtempSync(join(tmpdir(), 'wordhall-'));
	const options = { env: { PATH: process.env.PATH, HOME: home, ...env }, detached: true };
	const child = spawn(program, argumentsFor(home), options);
	t.after(async () => {
		if (child.pid && child.exitCode === null && child.signalCode === null) {
			process.kill(-child.pid, 'SIGTERM');
			await once(child, 'exit');
		}
		rmSync(home, { recursive: true, maxRetries: 5 });
	});
	return child;
}

/** The first match in a program's output. The rest is read and dropped, so that the program never waits. */
async function firstMatch(stream, pattern) {
	for await (const line of createInterface(stream)) {
		const match = pattern.exec(line);
		if (!match) continue;
		setImmediate(() => stream.resume());
		return match[0];
	}
	throw new Error(`The program ended without printing ${pattern}.`);
}

/** @returns {Promise<Driver>} */
export async function firefox(t) {
	const flags = ['--headless', '--no-remote', '--remote-debugging-port=0'];
	const child = start(t, 'firefox-esr', (home) => [...flags, '--profile', home]);
	const socket = new WebSocket(`${await firstMatch(child.stderr, /ws:\/\/\S+/)}/session`);
	await once(socket, 'open');

	// Nothing is subscribed to, and commands go one at a time, so the next message is always the answer.
	async function command(method, params) {
		socket.send(JSON.stringify({ id: 1, method, params }));
		const [message] = await once(socket, 'message', { signal: AbortSignal.timeout(60_000) });
		const answer = JSON.parse(message);
		if (answer.error) throw new Error(`${method}: ${answer.message}`);
		return answer.result;
	}
	await command('session.new', { capabilities: {} });
	const { context } = await command('browsingContext.create', { type: 'tab' });
	return {
		open: (url) => command('browsingContext.navigate', { context, url, wait: 'complete' }),
		async evaluate(expression) {
			const outcome = await command('script.evaluate', { expression, target: { context }, awaitPromise: false });
			if (outcome.exceptionDetails) throw new Error(outcome.exceptionDetails.text);
			return outcome.result.value;
		},
		perform: (source) => command('input.performActions', { context, actions: [source] }),
	};
}

/** WebKit has no headless mode, so it gets a screen in memory. @returns {Promise<Driver>} */
export async function webkit(t) {
	const screen = start(t, 'Xvfb', () => ['-displayfd', '1', '-screen', '0', '1280x1024x24']);
	const env = { DISPLAY: `:${await firstMatch(screen.stdout, /\d+/)}` };
	const port = await freePort();
	const driver = start(t, 'WebKitWebDriver', () => [`--port=${port}`], env);
	driver.stdout.resume();
	driver.stderr.resume();

	async function command(path, body) {
		const request = { method: 'POST', body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
		const { value } = await (await fetch(`http://127.0.0.1:${port}/session${path}`, request)).json();
		if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
		return value;
	}
	await eventually(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => assert.fail('WebKit did not start.')));
	const { sessionId } = await command('', { capabilities: {} });
	return {
		open: (url) => command(`/${sessionId}/url`, { url }),
		evaluate: (expression) => command(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
		perform: (source) => command(`/${sessionId}/actions`, { actions: [source] }),
	};
}

/** WebKit's driver cannot choose a port and say which. */
async function freePort() {
	const listener = net.createServer().listen(0, '127.0.0.1');
	await once(listener, 'listening');
	const { port } = listener.address();
	await once(listener.close(), 'close');
	return port;
}

/** A page in either browser, used with a real pointer and real keys. */
export class Tab {
	#driver;

	/** @param {Driver} driver */
	constructor(driver) {
		this.#driver = driver;
	}

	/** Runs a function in the page, and gives what it returns. */
	async run(action, ...values) {
		return JSON.parse(await this.#driver.evaluate(`JSON.stringify((${action})(...${JSON.stringify(values)}) ?? null)`));
	}

	/** @param {string} url */
	async open(url) {
		await this.#driver.open(url);
		await this.run(() => {
			window.faults = [];
			addEventListener('error', (event) => window.faults.push(event.message));
			addEventListener('unhandledrejection', (event) => window.faults.push(String(event.reason)));
			addEventListener('securitypolicyviolation', (event) => window.faults.push(event.violatedDirective));
		});
	}

	/** Checks that since the page was opened no script has failed, and that it fits its window. */
	async check() {
		const found = await this.run(() => ({
			faults: window.faults,
			isSupported: document.getElementById('unsupported').hidden,
			fits: document.documentElement.scrollWidth <= innerWidth,
		}));
		assert.deepEqual(found, { faults: [], isSupported: true, fits: true });
	}

	/** @param {string} text */
	see(text) {
		return eventually(async () => {
			const shown = await this.#text();
			assert.ok(shown.includes(text), `No "${text}" in:\n${shown}`);
		});
	}

	/** @param {string} text */
	seeNo(text) {
		return eventually(async () => assert.ok(!(await this.#text()).includes(text), `"${text}" is still shown.`));
	}

	#text() {
		return this.run(() => document.getElementById('app').innerText);
	}

	/** Clicks the button, link or field of that name, once the pointer can reach it. @param {string} name */
	async press(name) {
		const place = await eventually(async () => {
			const found = await this.run(placeOf, name);
			assert.ok(found, `Nothing called "${name}" can be pressed.`);
			return found;
		});
		const click = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
		const actions = [{ type: 'pointerMove', ...place }, ...click];
		await this.#driver.perform({ type: 'pointer', id: 'mouse', actions });
	}

	/** @param {string} text in which a line end is Enter */
	async type(text) {
		const keys = [...text.replaceAll('\n', '\uE007')];
		const actions = keys.flatMap((value) => [{ type: 'keyDown', value }, { type: 'keyUp', value }]);
		await this.#driver.perform({ type: 'key', id: 'keyboard', actions });
	}
}

/** Runs in the page. @param {string} name */
function placeOf(name) {
	const layer = document.querySelector('dialog[open]') ?? document.body;
	const control = [...layer.querySelectorAll('button, a, input')].find((candidate) =>
		(candidate.getAttribute('aria-label') ?? (candidate.labels?.[0] ?? candidate).textContent) === name);
	if (!control) return null;
	control.scrollIntoView({ block: 'nearest' });
	const box = control.getBoundingClientRect();
	const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
	return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}
