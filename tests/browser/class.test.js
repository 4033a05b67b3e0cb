// A teacher and her pupils.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
	checkScreen, closeBrowser, confirm, downloaded, follow, guess, newTab, press, reconnected, see, seeBoard,
	storedOnDevice, visit,
} from './support/browser.js';
import { enterName, joinByLink, openClass, rowNames, saveList } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

after(closeBrowser);

function upload(page, label, text) {
	return page.getByLabel(label).setInputFiles({ name: 'file.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

test('a class is opened by its key from any device, and remembered only on request', async (t) => {
	const server = await startServer(t);
	const { page, code, key, keyFile } = await openClass(t, server);
	await page.reload();
	await see(page, 'Next round');
	assert.deepEqual(await storedOnDevice(page), {});

	const laptop = await visit(t, `${server.url}/#teach`);
	await see(laptop, 'Return to your class');
	await checkScreen(laptop, 'teach');
	await upload(laptop, 'Use the key file', keyFile);
	await see(laptop, `/j/${code}`);
	await see(page, 'Open somewhere else');
	await press(page, 'Use it here');
	await see(page, 'Next round');
	await press(laptop, 'Use it here');
	await follow(laptop, 'Settings');
	await laptop.getByLabel('Remember it on this device').check();
	await checkScreen(laptop, 'settings');
	await press(laptop, 'Replace the key');
	await see(laptop, 'Keep your new class key');
	await checkScreen(laptop, 'new-key');
	await press(laptop, 'I have kept it');
	await press(laptop, 'Replace the code');
	await confirm(laptop, 'Replace');
	await see(laptop, 'The code is now');
	await press(page, 'Use it here');
	await see(page, 'Mrs Patel’s class has been erased, or its key replaced.');
	assert.ok(!JSON.stringify(await storedOnDevice(laptop)).includes(key));

	const nextDay = await laptop.context().newPage();
	await laptop.close();
	await nextDay.goto(`${server.url}/#teach`);
	await press(nextDay, 'Open Mrs Patel’s class');
	await follow(nextDay, 'Settings');
	await press(nextDay, 'Erase the class');
	await confirm(nextDay, 'Erase');
	await see(nextDay, 'The class has been erased');
	assert.deepEqual(await storedOnDevice(nextDay), {});
});

test('wherever the link is cut while a key is replaced, the teacher is not locked out', async (t) => {
	const server = await startServer(t);
	const { page, key: firstKey } = await openClass(t, server);
	let cut = null;
	await page.routeWebSocket(/\/ws/, (near) => {
		const far = near.connectToServer();
		function pass(to, text) {
			if (!cut?.test(text)) return to.send(text);
			cut = null;
			return near.close();
		}
		near.onMessage((line) => pass(far, line));
		far.onMessage((text) => pass(near, text));
	});
	await page.reload();
	await follow(page, 'Settings');
	async function opens(key) {
		const url = `${server.url}/class/words`;
		return (await fetch(url, { headers: { Authorization: `Bearer ${key}` } })).ok;
	}
	async function pressAndCut(name, at) {
		cut = at;
		await press(page, name);
		await see(page, 'Reconnecting…');
		await reconnected(page);
	}
	await pressAndCut('Replace the key', /"key_offered"/);
	await press(page, 'Replace the key');
	await see(page, 'Keep your new class key');
	const [, newKey] = /Host key: (\w+)/.exec(await downloaded(page, 'Download the key'));
	await pressAndCut('I have kept it', /^\/rekey/);
	await see(page, 'has not confirmed the new key');
	assert.deepEqual([await opens(firstKey), await opens(newKey)], [true, false]);

	await pressAndCut('I have kept it', /"rekeyed"/);
	await see(page, 'It opens this class from any device.');
	assert.deepEqual([await opens(firstKey), await opens(newKey)], [false, true]);
	await page.reload();
	assert.match(await downloaded(page, 'Download the key'), new RegExp(newKey));
});

test('a lesson runs on the projector, which never shows the key, the word or who was last', async (t) => {
	const server = await startServer(t, { flags: ['--public-url', 'http://192.168.1.20:4080'] });
	const { page, code, key } = await openClass(t, server);
	await saveList(page, 'rhythm - It keeps the beat without a vowel');
	await page.getByLabel('Game').selectOption('spell');
	const ada = await joinByLink(t, server, code, 'Ada');
	const slow = await terminal(t, server);
	await slow.type(`join ${code} Barnaby`, /room> /);
	await see(page, '2 pupils here');
	await checkScreen(page, 'lesson');
	await press(page, 'Project here');
	await page.evaluate(() => {
		window.everShown = '';
		const observer = new MutationObserver(() => (window.everShown += document.getElementById('app').textContent));
		observer.observe(document.body, { subtree: true, childList: true, characterData: true });
	});
	await see(page, '2 pupils are here');
	await checkScreen(page, 'projector-gathering');

	await Promise.all([see(ada, 'Get ready'), see(page, 'Get ready'), press(page, 'Deal a word')]);
	await see(page, 'It keeps the beat');
	await guess(ada, 'rythm');
	await guess(ada, 'rhythm');
	await see(page, '1 of 2 solved it, 1 still playing');
	await page.getByRole('timer').waitFor();
	await checkScreen(page, 'projector');
	await slow.type('rithem', /Not quite/);
	await press(page, 'End the round');
	await see(page, 'Round 1 is over');
	await seeBoard(ada, 'RHYTHM');
	assert.deepEqual(await rowNames(ada, 'Standings'), ['1Ada']);
	const everShown = await page.evaluate(() => window.everShown);
	assert.match(everShown, /Ada/);
	assert.doesNotMatch(everShown, new RegExp(`rhythm|Barnaby|${key}`, 'i'));

	await press(page, 'Close the projector');
	await see(page, 'Round 1: the word and the standings');
	assert.equal(await page.getByRole('group', { name: 'Standings', exact: true }).count(), 0);
	await page.getByText('Round 1: the word and the standings').click();
	await seeBoard(page, 'RHYTHM');
	await follow(page, 'Report');
	await see(page, 'rithem');
	assert.deepEqual(await rowNames(page, 'Pupils'), ['Barnaby', 'Ada']);
	await checkScreen(page, 'report');
	await press(page, 'Pupil');
	await page.locator('[aria-sort=ascending]').waitFor();
	assert.deepEqual(await rowNames(page, 'Pupils'), ['Ada', 'Barnaby']);
	const csv = await downloaded(page, 'Download CSV');
	assert.match(csv, /^\uFEFFtime,kind,game/);
	assert.match(csv, /round,spell,,rhythm,Ada,won,1/);
});

test('pupils practise on a shared tablet, with no gallows', async (t) => {
	const server = await startServer(t);
	const { page, code } = await openClass(t, server);
	await saveList(page, 'word,hint\nμήλο,apple');
	const tablet = await joinByLink(t, server, code, 'Ada');
	await checkScreen(tablet, 'pupil');
	await press(tablet, 'Practise');
	for (const letter of 'ΑΒΓΔΕΜ') await press(tablet, letter);
	await seeBoard(tablet, 'Μ___');
	assert.deepEqual([await tablet.locator('.gallows').count(), await tablet.locator('.weather').count()], [0, 1]);
	await checkScreen(tablet, 'practice');
	await press(tablet, 'Give up');
	await confirm(tablet, 'Give up');
	await see(tablet, 'Not this time');
	await press(tablet, 'Next word');
	await see(tablet, 'Practice: once more');
	await guess(tablet, 'μήλο');
	await press(tablet, 'Finish');
	await see(tablet, 'You solved 1 of 1');

	await press(tablet, /^Not Ada/);
	await enterName(tablet, 'Wwwwwwwwwwwwwwww');
	await see(tablet, 'Hello, Www');
	await tablet.reload();
	await see(tablet, 'Hello, Www');
	await checkScreen(tablet, 'widest-name');
	await press(tablet, 'Practise');
	await see(tablet, 'Practice: 1 of 1');
	await press(page, 'Deal a word');
	await see(tablet, 'Round 1');
	await seeBoard(tablet, '____');
});

test('the teacher locks the class, sends one pupil out, and removes another', async (t) => {
	const server = await startServer(t);
	const { page, code } = await openClass(t, server);
	const ada = await joinByLink(t, server, code, 'Ada');
	const ben = await terminal(t, server);
	await ben.type(`join ${code} Ben`, /room> /);
	await follow(page, 'Pupils');
	await page.getByLabel('Lock').click();
	await page.locator('.check :checked').waitFor();
	await see(page, '2 pupils');
	await checkScreen(page, 'pupils');
	const stranger = await visit(t, `${server.url}/j/${code}`);
	await enterName(stranger, 'Eve');
	await see(stranger, 'locked to new names');

	await press(page, 'Send out Ben');
	await confirm(page, 'Send out');
	await ben.read(/keeping your name out/);
	await press(page, 'Remove Ada');
	await confirm(page, 'Remove');
	await see(page, 'Ada and their results are erased.');
	await see(ada, 'You are out of the class');
});

test('in mid-round, a mistyped name is put right, and a ban holds until it is undone', async (t) => {
	const server = await startServer(t, { words: 'otter' });
	const { page, code } = await openClass(t, server);
	const pupil = await joinByLink(t, server, code, 'Adda');
	await (await terminal(t, server)).type(`join ${code} Ben`, /room> /);
	await press(page, 'Deal a word');
	await press(page, 'Send out Adda');
	await checkScreen(page, 'send-out');
	await confirm(page, 'Just a wrong name');
	await press(pupil, 'Join again');
	await enterName(pupil, 'Ada');
	await press(pupil, 'T');
	await seeBoard(pupil, '_TT__');

	await press(page, 'Send out Ada');
	await confirm(page, 'Send out');
	await see(pupil, 'keeping your name out');
	assert.equal(await pupil.getByText('Join again').count(), 0);
	await see(page, 'Let back in');
	await checkScreen(page, 'kept-out');
	const again = await newTab(pupil, `${server.url}/j/${code}`);
	await enterName(again, 'ADA');
	await see(again, 'you cannot rejoin');
	await press(page, 'Let Ada back in');
	await see(page, 'Ada may join again.');
	await enterName(again, 'Ada');
	await seeBoard(again, '_TT__');
});
