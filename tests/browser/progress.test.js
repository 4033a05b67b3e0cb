// What a teacher learns from results, and her going between classes.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, confirm, downloaded, follow, press, see } from './support/browser.js';
import { joinByLink, openClass } from './support/jobs.js';
import { startServer, terminal } from './support/server.js';

after(closeBrowser);

async function putList(server, key, rows) {
	const request = { method: 'PUT', headers: { Authorization: `Bearer ${key}` }, body: `word,hint,topic\n${rows}` };
	assert.ok((await fetch(`${server.url}/class/words`, request)).ok);
}

/** Each line ends a turn at `spell> ` or `room> `. */
async function pupilTypes(t, server, code, name, ...lines) {
	const pupil = await terminal(t, server);
	for (const line of [`join ${code} ${name}`, ...lines]) await pupil.type(line, /(spell|room)> /);
	await pupil.type('/leave', /menu> /);
}

test('a topic that has left the list can be chosen in the report, and the download follows it', async (t) => {
	const server = await startServer(t);
	const { page, code, key } = await openClass(t, server);
	await page.getByLabel('Game').selectOption('spell');
	for (const [word, topic] of [['heron', 'Birds & bees'], ['otter', 'Rivers']]) {
		await putList(server, key, `${word},An animal,${topic}`);
		await pupilTypes(t, server, code, 'Ada', 'practice', word);
	}
	await page.reload();
	await follow(page, 'Report');
	await page.getByLabel('Topic').selectOption({ label: 'Birds & bees (no longer in the list)' });
	await page.getByRole('rowheader', { name: 'otter' }).waitFor({ state: 'detached' });
	await see(page, 'heron');
	const csv = await downloaded(page, 'Download CSV');
	assert.ok(csv.includes('heron') && !csv.includes('otter'), csv);
});

test('two classes have their own titles, languages and pupils, and are one tap apart', async (t) => {
	const server = await startServer(t);
	const { page, code, keyFile } = await openClass(t, server, 'Year 4');
	assert.match(keyFile, /Year 4/);
	await see(await joinByLink(t, server, code, 'Ada'), 'Year 4');
	await follow(page, 'Another class…');
	await page.getByLabel('Your name').fill('Mrs Patel');
	await press(page, 'Open a class');
	await press(page, 'I have kept it');
	await follow(page, 'Settings');
	await page.getByLabel('Title').fill('Français <5e>');
	await press(page, 'Save the title');
	await page.getByLabel('Language of the words').selectOption({ label: 'French (France)' });
	const isOpen = (title) => page.getByRole('heading', { name: title, level: 1 }).waitFor();
	await isOpen('Français <5e>');
	await checkScreen(page, 'two-classes');

	await follow(page, 'Pupils');
	await see(page, '0 pupils');
	await press(page, 'Year 4');
	await isOpen('Year 4');
	await see(page, '1 pupil');
	await page.reload();
	await follow(page, 'Pupils');
	await press(page, 'Remove Ada');
	await page.getByRole('dialog').getByText('Year 4').waitFor();
	await confirm(page, 'Cancel');
	await follow(page, 'Settings');
	await press(page, 'Français <5e>');
	await isOpen('Français <5e>');
	assert.equal(await page.getByLabel('Language of the words').inputValue(), 'fr-FR');
	await press(page, 'Erase the class');
	await page.getByRole('dialog').getByText('Erase Français <5e>?').waitFor();
	await confirm(page, 'Cancel');

	// Whoever comes to the device next finds neither class.
	await press(page, 'Close it on this device');
	await confirm(page, 'Leave');
	await follow(page, 'Teach');
	await see(page, 'Open a new class');
	assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /Year 4|5e>/);
});
