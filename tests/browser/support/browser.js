// Chromium, and the checks that every screen must pass.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';

import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';

import { checkFit } from './fit.js';

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

export function launch() {
	const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
	return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ['--disable-gpu', '--disable-quic'] });
}

let browser;

/** For a test file's `after`. */
export async function closeBrowser() {
	await (await browser)?.close();
}

/** Opens `url` on a device of its own. The test fails if an error is thrown or logged, or a request goes elsewhere. */
export async function visit(t, url, { before, ...options } = {}) {
	browser ??= launch();
	const context = await (await browser).newContext({ viewport: PHONE, reducedMotion: 'reduce', ...options });
	context.setDefaultTimeout(30_000);
	const faults = [];
	context.on('weberror', (fault) => faults.push(fault.error().stack));
	context.on('console', (message) => {
		// The browser itself logs each request that fails, which is no fault of the page's.
		const isOfNetwork = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
		if (message.type() === 'error' && !isOfNetwork) faults.push(message.text());
	});
	context.on('request', (request) => {
		if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`A request to ${request.url()}`);
	});
	t.after(async () => {
		await context.close();
		assert.deepEqual(faults, []);
	});
	if (before) await context.addInitScript(before);
	const page = await context.newPage();
	await page.goto(url);
	return page;
}

/**
 * Checks the screen with axe, as a light phone and as a dark desktop, and that it fits those and the cramped screens.
 * With SCREENSHOTS set to a folder, it also leaves pictures there.
 */
export async function checkScreen(page, name) {
	const viewport = page.viewportSize();
	for (const [size, colorScheme] of [[PHONE, 'light'], [DESKTOP, 'dark']]) {
		await page.setViewportSize(size);
		await page.emulateMedia({ colorScheme });
		const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
		const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
		assert.deepEqual(found, [], `${name}, ${colorScheme}`);
		assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width, `${name} is too wide`);
		for (const scheme of process.env.SCREENSHOTS ? ['light', 'dark'] : []) {
			await page.emulateMedia({ colorScheme: scheme });
			await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${size.width}-${scheme}.png`, fullPage: true });
		}
	}
	await page.setViewportSize(viewport);
	await checkFit(page, name);
}

/** A string must be the whole name. */
export function press(page, name) {
	return page.getByRole('button', { name, exact: true }).click();
}

export function follow(page, name) {
	return page.getByRole('link', { name, exact: true }).click();
}

/** Answers yes to the question that is open. */
export function confirm(page, name) {
	return press(page.getByRole('dialog'), name);
}

/** Waits until the page shows `text`. What is only said to a screen reader does not count. */
export function see(page, text) {
	return page.locator('#app').getByText(text).first().waitFor();
}

/** Waits for a board such as `_TT__`. */
export function seeBoard(page, board) {
	const name = [...board].map((cell) => ({ _: 'blank', ' ': 'space' })[cell] ?? cell).join(', ');
	return page.getByRole('img', { name, exact: true }).waitFor();
}

export async function guess(page, text) {
	await page.locator('#answer').fill(text);
	await page.keyboard.press('Enter');
}

/** The text of the file that a button downloads. */
export async function downloaded(page, name) {
	const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
	return readFile(await download.path(), 'utf8');
}

/** What the browser would still have after closing, apart from the two items that any visit leaves. */
export async function storedOnDevice(page) {
	const stored = await page.evaluate(() => ({ ...localStorage }));
	for (const name of ['wordhall.heldKey', 'wordhall.playingTab']) delete stored[name];
	return stored;
}

/** Opens `url` in another tab of the same browser. */
export async function newTab(page, url) {
	const tab = await page.context().newPage();
	await tab.goto(url);
	return tab;
}

export function reconnected(page) {
	return page.locator('.toast.lost').waitFor({ state: 'detached' });
}
