// What a teacher learns from results, and her going between classes.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { csvOf, currentTopic, gradebookOf, stageOf } from '../../src/page/screens/teacher/gradebook.js';
import { checkScreen, closeBrowser, confirm, downloaded, follow, press, see, visit } from './support/browser.js';
import { joinByLink, openClass, rowNames } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';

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

function row(player, topic, more) {
	return { player, topic, words: 10, solved: 0, tries: 0, mark: null, out_of: null, last_at: null, ...more };
}

test('the grid shows who has practised, opens to a pupil’s slips, and prints every topic', async (t) => {
	const server = await startServer(t);
	const { page, code, key } = await openClass(t, server, 'Year 4');
	const weeks = Array.from({ length: 15 }, (_, index) => `rhythm,A beat,Week ${index + 1}`);
	await putList(server, key, weeks.join('\n'));
	await page.getByLabel('Game').selectOption('spell');
	await follow(page, 'Progress');
	await see(page, 'No pupils yet');
	await pupilTypes(t, server, code, 'Zoë B.', 'practice week 14', 'rythm', 'rhythm');
	await pupilTypes(t, server, code, 'Ben', 'practice week 14', '/giveup');
	await pupilTypes(t, server, code, 'Ada');

	await page.reload();
	await see(page, 'Week 14: 1 of 3 has solved its word');
	await see(page, 'Not started: Ada');
	await see(page, 'Part of the way: Ben');
	assert.deepEqual(await rowNames(page, 'Progress'), ['Ada', 'Ben', 'Zoë B.']);
	await checkScreen(page, 'progress');
	const topicsShown = () => page.locator('.gradebook thead small').count();
	assert.equal(await topicsShown(), 2);
	await press(page, 'Earlier topics');
	assert.equal(await topicsShown(), 13);
	await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
	assert.equal(await topicsShown(), 15);
	await page.evaluate(() => {
		dispatchEvent(new Event('afterprint'));
		window.print = () => (window.topicsPrinted = document.querySelectorAll('.gradebook thead small').length);
	});
	await press(page, 'Print');
	assert.equal(await page.evaluate(() => window.topicsPrinted), 15);
	assert.match(await downloaded(page, 'Download CSV'), /^\uFEFFPupil,.*\r\nZoë B\.,,(0,,,,){13}1,,,\d{4}-\d\d-\d\d,0/s);

	await page.evaluate(() => dispatchEvent(new Event('afterprint')));
	await follow(page, 'Zoë B.');
	await see(page, 'rythm');
	await page.reload();
	await see(page, 'rythm');
	await checkScreen(page, 'pupil-progress');
	await page.goBack();
	await see(page, 'Practice and marks');
});

test('a test’s marks reach the grid, and 30 pupils on 40 topics print on four sheets', async (t) => {
	const server = await startServer(t);
	const { page, code, key } = await openClass(t, server, 'Year 4');
	await putList(server, key, Array.from({ length: 40 }, (_, index) => `rhythm,A beat,Week ${index + 1}`).join('\n'));
	const pupils = [];
	for (let number = 1; number <= 30; number++) {
		pupils.push(await terminal(t, server));
		await pupils.at(-1).type(`join ${code} Pupil ${number}`, /room> /);
	}
	const teacher = await terminal(t, server);
	await teacher.type(`join ${key}`, /room> /);
	await teacher.type('test week 40', /Word 1 of 1/);
	await pupils[0].read(/test> /);
	await pupils[0].type('rhythm', /is in/);
	await teacher.type('next', /Marks/);

	const home = await visit(t, `${server.url}/#teach`);
	await page.close();
	await home.getByLabel('Class key').fill(key);
	await press(home, 'Open my class');
	await follow(home, 'Progress');
	await see(home, 'Not started: Pupil 1, Pupil 2, Pupil 3,');
	const lines = await home.locator('.gradebook tbody tr').allTextContents();
	assert.match(lines[0], /^Pupil 1100%.*test 1\/1$/);
	assert.match(lines[29], /^Pupil 300%.*test 0\/1$/);
	const margin = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' };
	for (const format of ['A4', 'Letter']) {
		assert.equal(String(await home.pdf({ format, margin })).match(/\/Type \/Page\b/g).length, 4, format);
	}
});

test('the grid’s CSV has nothing that a spreadsheet would run, or would take for a date', () => {
	const rows = [row('Ada', '=1+1', { solved: 7, mark: 9, out_of: 10 }), row('Ada', 'a;@b, "c"'), row('Ada', '1/4')];
	const [header, line] = csvOf(gradebookOf(rows)).split('\r\n');
	assert.match(header, /^\uFEFFPupil,"Tests, %",'=1\+1: solved of 10,.*,"A;'@b, ""c"": mark",.*,1\/4: last try$/);
	assert.equal(line, 'Ada,90,7,9,10,,0,,,,0,,,');
});

test('a test is not practice, and does not hide practice that solved nothing', () => {
	const tested = { mark: 10, out_of: 10, last_at: 1 };
	const cells = [{}, { tries: 2 }, { tries: 12, solved: 10 }].map((more) => row('Ada', null, { ...tested, ...more }));
	assert.deepEqual(cells.map(stageOf), ['untouched', 'begun', 'done']);
});

test('this week’s topic is the class’s own, or else the busiest lately, or else the last', () => {
	const daysAgo = (days) => ({ last_at: Date.now() / 1000 - days * 86_400 });
	const term = (ada, ben) => gradebookOf(Object.entries({ ada, ben })
		.flatMap(([name, cells]) => cells.map((cell, index) => row(name, `Week ${index + 1}`, cell))));
	const busy = term([daysAgo(9), daysAgo(1), daysAgo(0)], [daysAgo(9), daysAgo(2), {}]);
	assert.deepEqual([currentTopic(busy, 'Week 1'), currentTopic(busy, null)], [0, 1]);
	assert.equal(currentTopic(term([{}, {}], [{}, {}]), null), 1);
});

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

	await follow(page, 'Progress');
	await see(page, 'No pupils yet');
	await press(page, 'Year 4');
	await isOpen('Year 4');
	await see(page, 'Not started: Ada');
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

test('no class stands under another’s title, and one that has gone leaves her the rest', async (t) => {
	const server = await startServer(t);
	const network = await relay(t, () => server);
	const { page, code, key } = await openClass(t, network, 'Year 4');
	await pupilTypes(t, server, code, 'Ada');
	await follow(page, 'Another class…');
	await page.getByLabel('Your name').fill('Mrs Patel');
	await page.getByLabel('The class’s title').fill('Year 5');
	await press(page, 'Open a class');
	await press(page, 'I have kept it');
	await press(page, 'Year 4');
	await follow(page, 'Progress');
	await see(page, 'Not started: Ada');

	const release = network.hold();
	await press(page, 'Year 5');
	await see(page, 'Opening the class…');
	assert.equal(await page.locator('#app').getByText('Ada').count(), 0);
	release();
	await see(page, 'No pupils yet');

	const elsewhere = await terminal(t, server);
	await elsewhere.type(`join ${key}`, /room> /);
	await elsewhere.type('disband yes', /erased/);
	await press(page, 'Year 4');
	await see(page, 'Year 4 has been erased, or its key replaced.');
	await press(page, 'Back to your class');
	await page.getByRole('heading', { name: 'Year 5', level: 1 }).waitFor();
});
