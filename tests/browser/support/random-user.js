// Someone who does whatever comes to hand, and never waits for the page. A seed settles each choice, though not the
// timing, so a second run of one seed may differ.

import { setTimeout as pause } from 'node:timers/promises';

const MOST_TABS = 3;
const ROUND_TRIPS_MS = [0, 40, 150];

/** Mulberry32. */
export class Dice {
	#state;

	/** @param {number} seed */
	constructor(seed) {
		this.#state = seed;
	}

	/** From 0 up to 1. */
	roll() {
		this.#state = (this.#state + 0x6d2b79f5) | 0;
		let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
		mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
		return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
	}

	/** @template T @param {T[]} options */
	pick(options) {
		return options[Math.floor(this.roll() * options.length)];
	}

	/** @template T @param {[weight: number, option: T][]} options */
	pickWeighted(options) {
		return this.pick(options.flatMap(([weight, option]) => Array(weight).fill(option)));
	}
}

/**
 * @typedef {object} Scene what the users of one test share
 * @property {Dice} dice
 * @property {string[]} diary all that they have done, for the report of a failure
 * @property {string[]} words the server's list
 * @property {string} [code] of their room
 * @property {string} [key] of their class
 */

export class RandomUser {
	/** Ends a stall of this user's network. */
	#release = () => {};

	/**
	 * @param {string} name
	 * @param {import('playwright-core').Page} page the tab in front
	 * @param {Awaited<ReturnType<import('./server.js').relay>>} network theirs alone
	 * @param {string} link the path that they were given
	 * @param {Scene} scene
	 */
	constructor(name, page, network, link, scene) {
		Object.assign(this, { name, page, network, link, scene, dice: scene.dice });
		/** Those that they opened. A window that the page opens, such as the projector, is left to itself. */
		this.tabs = [page];
	}

	/** @param {string} deed */
	note(deed) {
		this.scene.diary.push(`${this.name}, tab ${this.tabs.indexOf(this.page) + 1}: ${deed}`);
	}

	async act() {
		await this.dice.pickWeighted([
			[20, () => this.#tap(1)],
			[8, () => this.#tap(2)],
			[8, () => this.#type()],
			[3, () => this.#goBack()],
			[2, () => this.reload()],
			[2, () => this.#openTab()],
			[2, () => this.#changeTab()],
			[6, () => this.#upsetNetwork()],
		])();
		await pause(this.dice.pick([0, 0, 30, 200]));
	}

	mendNetwork() {
		this.#release();
		this.network.mend();
	}

	/** @param {RegExp} name of a button */
	async tapIfThere(name) {
		const box = await this.page.getByRole('button', { name }).evaluateAll(([button]) => {
			button?.scrollIntoView({ block: 'center' });
			return button?.getBoundingClientRect().toJSON();
		});
		if (box) await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
	}

	/** @param {number} times */
	async #tap(times) {
		const target = await this.page.evaluate(aimAtControl, this.dice.roll());
		if (!target) return;
		this.note(`${times > 1 ? 'double-taps' : 'taps'} "${target.label}"`);
		if (target.options) {
			await this.page.evaluate(chooseOption, this.dice.pick(target.options));
			return;
		}
		await this.page.mouse.click(target.x, target.y);
		if (times > 1) {
			await pause(this.dice.pick([0, 100, 250]));
			await this.page.mouse.click(target.x, target.y);
		}
		if (target.isField) await this.#enter(`${this.#textFor(target.label)}${this.dice.pick(['', '\n', '\n\n'])}`);
	}

	/** Mostly what the field is for. @param {string} label */
	#textFor(label) {
		const { words, code, key } = this.scene;
		if (this.dice.roll() < 0.15) return this.dice.pick(['quit', '/menu', '<b>', ' ', '?', 'é']);
		if (/name/i.test(label)) return this.name;
		if (/code/i.test(label)) return code ?? 'CDFH23';
		if (/key/i.test(label)) return key ?? 'CDFH23';
		return this.dice.pick(words);
	}

	async #type() {
		const word = this.dice.pick(this.scene.words);
		if (this.dice.roll() < 0.7) return this.#enter(this.dice.pick([word, `${word}\n`, `${word}\n\n`, word[0], 'z\n']));
		const key = this.dice.pick(['Enter', 'Space', 'Escape', 'Backspace']);
		this.note(`presses ${key}`);
		await this.page.keyboard.press(key);
	}

	/** @param {string} text */
	async #enter(text) {
		this.note(`types ${JSON.stringify(text)}`);
		await this.page.keyboard.type(text);
	}

	async #goBack() {
		const staysInPage = await this.page.evaluate(
			() => navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument);
		if (staysInPage === undefined) return;
		this.note('goes back');
		if (!staysInPage) this.mendNetwork();
		await this.page.goBack();
	}

	// A page that is loaded with no network is the browser's own error page, so the network is mended first.
	async reload() {
		this.note('reloads');
		this.mendNetwork();
		await this.page.reload();
	}

	async #openTab() {
		if (this.tabs.length >= MOST_TABS) return this.#closeTab();
		const url = this.dice.pick([this.page.url(), this.network.url, this.network.url + this.link]);
		this.note(`opens ${url} in a new tab`);
		this.mendNetwork();
		this.page = await this.page.context().newPage();
		this.tabs.push(this.page);
		await this.page.goto(url);
	}

	async #closeTab() {
		this.note('closes it');
		await this.page.close();
		this.tabs = this.tabs.filter((tab) => tab !== this.page);
		this.page = this.dice.pick(this.tabs);
	}

	async #changeTab() {
		this.page = this.dice.pick(this.tabs);
		this.note('turns to it');
		await this.page.bringToFront();
	}

	#upsetNetwork() {
		this.mendNetwork();
		const [mishap, cause] = this.dice.pick([
			['is cut', () => this.network.cut()],
			['is cut, unknown to the server', () => this.network.cut({ isSilent: true })],
			['stalls', () => (this.#release = this.network.hold())],
			['changes its speed', () => this.network.setRoundTrip(this.dice.pick(ROUND_TRIPS_MS))],
		]);
		this.note(`the network ${mishap}`);
		cause();
	}
}

/**
 * Runs in the page. Chooses a control, scrolls to it, and says where it is. The keys and the header would crowd out all
 * else, so they count for less.
 * @param {number} roll from 0 up to 1
 */
function aimAtControl(roll) {
	const layer = document.querySelector('dialog[open]') ?? document.body;
	// A link that opens a tab, or a file chooser, would act behind the user's back.
	const selector = 'button, a[href]:not([target]), select, summary, textarea, input:not([type="file"])';
	// A part that was not fetched offers to load the page again, which is done only with the network mended.
	const loadsAgain = (control) => control.closest('.problem')?.textContent.includes('This part of the page');
	const controls = [...layer.querySelectorAll(selector)]
		.filter((control) => control.checkVisibility() && !loadsAgain(control));
	function weightOf(control) {
		if (control.matches('.key, header a')) return 1;
		return control.matches('.primary') ? 16 : 6;
	}
	const weighted = controls.flatMap((control) => Array(weightOf(control)).fill(control));
	const control = weighted[Math.floor(roll * weighted.length)];
	if (!control) return null;
	control.scrollIntoView({ block: 'nearest' });
	window.aimedAt = control;
	const { x, y, width, height } = control.getBoundingClientRect();
	return {
		x: x + width / 2,
		y: y + height / 2,
		label: (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent).slice(0, 40),
		isField: control.matches('textarea, input:not([type="checkbox"], [type="radio"])'),
		options: control.options && [...control.options].map((option) => option.value),
	};
}

/** Runs in the page, since a list of options is the browser's own window. @param {string} value */
function chooseOption(value) {
	if (!window.aimedAt.isConnected || window.aimedAt.disabled) return;
	window.aimedAt.value = value;
	window.aimedAt.dispatchEvent(new Event('change', { bubbles: true }));
}
