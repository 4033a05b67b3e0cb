// Chromium, made to look like the oldest browsers that the page supports, and like older ones.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { closeBrowser, confirm, press, reconnected, see, seeBoard, visit } from './support/browser.js';
import { play } from './support/jobs.js';
import { relay, startServer } from './support/server.js';

after(closeBrowser);

const MAC = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)';
const AGENTS = [
	[15, (version) => `${MAC} AppleWebKit/605.1.15 (KHTML, like Gecko) Version/${version}.0 Safari/605.1.15`],
	[15, (version) => `Mozilla/5.0 (iPhone; CPU iPhone OS ${version}_0 like Mac OS X) CriOS/120.0 Mobile Safari/604.1`],
	[115, (version) => `${MAC} Gecko/20100101 Firefox/${version}.0`],
	[100, (version) => `${MAC} AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.0.0 Safari/537.36`],
];

test('a game goes through a question and a lost network without what the oldest browsers lack', async (t) => {
	function before() {
		for (const name of ['at', 'findLast', 'findLastIndex', 'toSorted']) delete Array.prototype[name];
		for (const name of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name];
		delete Intl.Segmenter;
		delete AbortSignal.timeout;
		const { toggleAttribute } = Element.prototype;
		Element.prototype.toggleAttribute = function (name, isOn) {
			return name !== 'inert' && toggleAttribute.call(this, name, isOn);
		};
	}
	const server = await startServer(t, { words: 'otter' });
	const network = await relay(t, () => server);
	const page = await visit(t, network.url, { before });
	const focused = () => page.evaluate(() => document.activeElement.textContent);
	await play(page, 'Hangman');
	await press(page, 'T');
	await seeBoard(page, '_TT__');
	network.cut();
	await see(page, 'Reconnecting…');
	network.mend();
	await reconnected(page);

	await press(page, 'Give up');
	await page.getByRole('dialog').waitFor();
	await page.keyboard.press('Shift+Tab');
	assert.equal(await focused(), 'Cancel');
	await page.evaluate(() => document.activeElement.blur());
	await page.keyboard.type('oer');
	await page.keyboard.press('Escape');
	assert.equal(await focused(), 'Give up');
	await press(page, 'Give up');
	await confirm(page, 'Give up');
	await see(page, 'Not this time');
});

test('only a browser that is older than the page supports is told so', async (t) => {
	const { url } = await startServer(t, { words: 'otter' });
	for (const [oldest, agentOf] of AGENTS) {
		for (const version of [oldest - 1, oldest]) {
			const page = await visit(t, url, { userAgent: agentOf(version) });
			assert.equal(await page.getByText('This browser is too old').isVisible(), version < oldest, agentOf(version));
			assert.equal(await page.locator('#unsupported').isVisible(), version < oldest);
			await page.close();
		}
	}
});

test('a page that cannot start says so', async (t) => {
	const page = await visit(t, (await startServer(t, { words: 'otter' })).url);
	for (const spoil of [(route) => route.abort(), (route) => route.fulfill({ status: 502 })]) {
		await page.route('**/core/dom.js', spoil);
		await page.reload();
		await page.getByText('The page could not start').waitFor();
	}
});
