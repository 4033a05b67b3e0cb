// A spelling test, and practice by ear.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, confirm, follow, press, reconnected, see } from './support/browser.js';
import { eventually } from './support/eventually.js';
import { joinByLink, openClass, saveList } from './support/jobs.js';
import { relay, startServer, terminal } from './support/server.js';
import { giveVoices, heard } from './support/voices.js';

after(closeBrowser);

const WEEK = `word,hint,topic
necessary,Sleep is necessary.,week 1
island,We rowed to the island.,week 1
rhythm,Clap the rhythm.,week 1
otter,,week 2
`;
const SENTENCES = Object.fromEntries(WEEK.split('\n').map((line) => line.split(',')));
const ANY_WORD = /necessary|island|rhythm/i;
const ENGLISH = [{ name: 'Daniel', lang: 'en-GB', localService: true }];

async function startTest(teacher, topic = 'week 1') {
	await follow(teacher, 'Test');
	await teacher.getByLabel('Topic').selectOption(topic);
	await press(teacher, /^Start the test/);
}

/** The word that the teacher is to read out. */
async function wordOn(teacher, number) {
	await see(teacher, `Word ${number} of`);
	return teacher.locator('.dictated').textContent();
}

/** Types over the answer to a word, and does not press Enter. */
async function type(pupil, number, text) {
	const field = pupil.getByLabel(`Your answer to word ${number}`);
	await field.selectText();
	await field.pressSequentially(text);
}

async function answer(pupil, number, text) {
	await type(pupil, number, text);
	await pupil.keyboard.press('Enter');
}

async function mark(teacher, label = 'Mark the test') {
	await press(teacher, label);
	await confirm(teacher, 'Mark it');
}

async function rowsOf(page, table) {
	const group = page.getByRole('group', { name: table, exact: true });
	await group.waitFor();
	const cells = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/, spelled.*/, '')));
	return group.locator('tbody tr').evaluateAll(cells);
}

test('she reads out a test, pupils answer on a page or in a terminal, and all are marked at the end', async (t) => {
	const server = await startServer(t, { words: WEEK });
	const { page: teacher, code } = await openClass(t, server);
	const ada = await joinByLink(t, server, code, 'Ada');
	const bob = await terminal(t, server);
	await bob.type(`join ${code} Bob`, /room> /);
	const received = [];
	ada.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload)));
	await ada.reload();
	await follow(ada, 'Finder');
	await follow(teacher, 'Test');
	await checkScreen(teacher, 'test-start');
	await startTest(teacher);

	const first = await wordOn(teacher, 1);
	await see(teacher, SENTENCES[first]);
	await see(teacher, `/j/${code}`);
	await answer(ada, 1, 'quit');
	await see(ada, 'Your answer is in.');
	await see(teacher, 'Nothing yet from Bob');
	const field = ada.locator('#answer');
	for (const name of ['autocomplete', 'autocorrect']) assert.equal(await field.getAttribute(name), 'off');
	assert.equal(await field.getAttribute('spellcheck'), 'false');
	assert.equal(await ada.getByRole('button', { name: 'Acute accent' }).count(), 0);

	await teacher.getByRole('button', { name: 'Next word' }).dblclick();
	const second = await wordOn(teacher, 2);
	await answer(ada, 2, '/leave');
	await bob.read(/Word 2 of 3/);
	await bob.type(second, /is in/);
	await checkScreen(teacher, 'test-word');
	await press(teacher, 'Next word');
	const third = await wordOn(teacher, 3);
	await see(ada, 'Word 3 of 3');
	await checkScreen(ada, 'test-paper');
	assert.doesNotMatch(received.join(), ANY_WORD);

	await press(ada, 'Word 1 quit');
	await answer(ada, 1, first.toUpperCase());
	await answer(ada, 3, third);
	await mark(teacher);
	assert.deepEqual(await rowsOf(teacher, 'Marks'), [['Ada', '2/3'], ['Bob', '1/3']]);
	await checkScreen(teacher, 'test-marks');
	await ada.reload();
	await see(ada, 'You got 2 of 3 right');
	assert.deepEqual(await rowsOf(ada, 'Your corrections'),
		[[first, first.toUpperCase(), '✓'], [second, '/leave', '✗'], [third, third, '✓']]);
	await checkScreen(ada, 'test-corrections');
});

test('an answer that is being typed stays with its word when she moves on, and counts when she ends', async (t) => {
	const server = await startServer(t, { words: WEEK });
	const { page: teacher, code } = await openClass(t, server);
	const ada = await joinByLink(t, server, code, 'Ada');
	await startTest(teacher);
	const first = await wordOn(teacher, 1);
	// With the clock stopped, she has only just typed however slow the test is.
	await ada.clock.setFixedTime(Date.now());
	await type(ada, 1, first.slice(0, 3));
	await press(teacher, 'Next word');
	await see(ada, 'Your teacher has moved on.');
	await ada.keyboard.type(first.slice(3));
	await ada.clock.setSystemTime(Date.now() + 60_000);

	const second = await wordOn(teacher, 2);
	await type(ada, 2, second);
	await mark(teacher, 'End it early');
	assert.deepEqual(await rowsOf(ada, 'Your corrections'), [[first, first, '✓'], [second, second, '✓']]);
});

test('a test goes on from the same place after a reload, a drop and a restart', async (t) => {
	let server = await startServer(t, { words: WEEK });
	const [school, wifi] = [await relay(t, () => server), await relay(t, () => server)];
	const { page: teacher, code } = await openClass(t, school);
	const ada = await joinByLink(t, wifi, code, 'Ada');
	await startTest(teacher);
	const first = await wordOn(teacher, 1);
	await type(ada, 1, first);
	for (const page of [teacher, ada]) await page.reload();
	assert.equal(await wordOn(teacher, 1), first);
	assert.equal(await ada.getByLabel('Your answer to word 1').inputValue(), first);

	await press(teacher, 'Next word');
	const second = await wordOn(teacher, 2);
	await see(ada, 'Word 2 of 3');
	wifi.cut();
	await answer(ada, 2, second);
	await see(ada, 'kept until the connection is back');
	await press(teacher, 'Next word');
	const third = await wordOn(teacher, 3);
	wifi.mend();
	await see(ada, 'Word 3 of 3');

	await server.stop('SIGTERM');
	for (const page of [teacher, ada]) await see(page, 'Reconnecting…');
	await type(ada, 3, third);
	server = await startServer(t, { words: WEEK, database: server.database });
	for (const page of [teacher, ada]) await reconnected(page);
	assert.equal(await wordOn(teacher, 3), third);
	await see(teacher, '1 of 1 has written something');

	// An answer that cannot reach the server in time is not passed over in silence.
	wifi.cut();
	await type(ada, 3, 'late');
	await mark(teacher);
	await see(teacher, 'The test is marked');
	wifi.mend();
	await see(ada, 'The test ended before “late” reached it.');
	await see(ada, 'You got 3 of 3 right');
});

test('a pupil whose link stalls goes on to the next word, and spoils no answer', async (t) => {
	const server = await startServer(t, { words: WEEK });
	const wifi = await relay(t, () => server);
	const { page: teacher, code } = await openClass(t, server);
	const ada = await joinByLink(t, wifi, code, 'Ada');
	await startTest(teacher);
	const first = await wordOn(teacher, 1);
	await see(ada, 'Word 1 of 3');
	const release = wifi.hold();
	await answer(ada, 1, first);
	await press(teacher, 'Next word');
	const second = await wordOn(teacher, 2);
	await press(ada, 'Go on to word 2');
	await answer(ada, 2, second);
	await checkScreen(ada, 'test-stalled');

	// She goes one too far. That answer waits for its word, and her page comes back to the teacher's.
	await press(ada, 'Go on to word 3');
	await answer(ada, 3, 'early');
	release();
	await see(ada, 'Word 2 of 3');
	await see(teacher, '1 of 1 has written something');
	await press(teacher, 'Next word');
	const third = await wordOn(teacher, 3);
	await see(teacher, '1 of 1 has written something');
	await mark(teacher);
	assert.deepEqual(await rowsOf(ada, 'Your corrections'),
		[[first, first, '✓'], [second, second, '✓'], [third, 'early', '✗']]);
});

test('her device speaks each word with its sentence, and no projector shows one', async (t) => {
	const server = await startServer(t, { words: WEEK });
	const { page: teacher, code } = await openClass(t, server);
	await giveVoices(teacher, ENGLISH);
	const ada = await joinByLink(t, server, code, 'Ada');
	await giveVoices(ada, ENGLISH);
	const [wall] = await Promise.all([teacher.waitForEvent('popup'), press(teacher, 'Projector')]);
	await follow(teacher, 'Test');
	await teacher.getByLabel('This device speaks each word').check();
	await startTest(teacher);
	const spoken = async () => (await heard(teacher, 3)).map(({ text }) => text);
	const [first, ...rest] = await spoken();
	assert.deepEqual(rest, [SENTENCES[first], first]);
	await answer(ada, 1, first);
	await see(teacher, '1 of 1 has written something');
	await press(teacher, 'Slower');
	const [slow, ...more] = await heard(teacher, 1);
	assert.deepEqual([slow.text, slow.rate < 0.8, more], [first, true, []]);

	await press(teacher, 'Project here');
	await press(teacher, 'Next word');
	const [second] = await spoken();
	assert.notEqual(second, first);
	for (const screen of [wall, teacher]) {
		await see(screen, 'Word 2 of 3');
		assert.doesNotMatch(await screen.content(), ANY_WORD);
	}
	await checkScreen(teacher, 'test-projector');
	await press(teacher, 'Close the projector');
	await see(teacher, 'The word to read out');
	assert.doesNotMatch(await teacher.locator('body').innerText(), ANY_WORD);
	await mark(teacher, 'End it early');
	await see(wall, 'The test is over');
	assert.doesNotMatch(await wall.locator('body').innerText(), /Ada|solved|necessary|island|rhythm/);
	assert.deepEqual(await heard(ada, 0), []);

	await press(teacher, 'Project here');
	await press(teacher, 'Start a test');
	assert.match((await spoken())[0], ANY_WORD);
	assert.doesNotMatch(await teacher.content(), ANY_WORD);
});

test('a list with accents has keys for them, and what they type is an answer', async (t) => {
	const server = await startServer(t);
	const { page: teacher, code } = await openClass(t, server);
	const ada = await joinByLink(t, server, code, 'Ada');
	await saveList(teacher, 'café');
	await startTest(teacher, '');
	await type(ada, 1, 'cafe');
	await press(ada, 'Acute accent');
	await checkScreen(ada, 'test-accents');
	await mark(teacher);
	assert.deepEqual(await rowsOf(ada, 'Your corrections'), [['café', 'café', '✓']]);
});

async function classThatSpells(t, list) {
	const server = await startServer(t);
	const { page: teacher, code } = await openClass(t, server);
	await saveList(teacher, list);
	await teacher.getByLabel('Game').selectOption('spell');
	return { teacher, ada: await joinByLink(t, server, code, 'Ada') };
}

test('practice speaks the word, with a voice on the device for the list’s language', async (t) => {
	const { teacher, ada } = await classThatSpells(t, 'grenouille\nécureuil');
	await follow(teacher, 'Settings');
	await teacher.getByLabel('Language of the words').selectOption('fr-FR');
	await giveVoices(ada, [
		{ name: 'Daniel', lang: 'en-GB', localService: true, default: true },
		{ name: 'Online', lang: 'fr-FR', localService: false },
		{ name: 'Amélie', lang: 'fr-CA', localService: true },
		{ name: 'Thomas', lang: 'fr_FR', localService: true },
	]);
	await press(ada, 'Practise');
	const [usual] = await heard(ada, 1);
	assert.deepEqual([usual.voice, usual.lang], ['Thomas', 'fr-FR']);
	assert.doesNotMatch(await ada.content(), /grenouille|écureuil|shuffled/i);
	await checkScreen(ada, 'practice-by-ear');
	await press(ada, 'Say it again');
	await press(ada, 'Slower');
	const [again, slow] = await heard(ada, 2);
	assert.deepEqual(again, usual);
	assert.deepEqual([slow.text, slow.rate < usual.rate], [usual.text, true]);

	await ada.locator('#answer').fill(usual.text);
	await ada.locator('#answer').press('Enter');
	await see(ada, 'You got it!');
	assert.deepEqual(await heard(ada, 0), [], 'The next word waits for the pupil');
	await press(ada, 'Next word');
	const [next] = await heard(ada, 1);
	assert.notEqual(next.text, usual.text);

	await ada.reload();
	await press(ada, 'Next word');
	assert.deepEqual(await heard(ada, 1), [next]);
	await press(ada, 'I can’t hear it');
	await see(ada, next.text);
	await press(ada, 'Use sound');

	// In a round, everyone has the same clue.
	await follow(teacher, 'Lesson');
	await press(teacher, 'Deal a word');
	await see(ada, 'Its letters, shuffled');
	assert.deepEqual(await heard(ada, 0), []);
});

for (const [device, voices] of [
	['no speech', null],
	['no voice for the language', [{ name: 'Thomas', lang: 'fr-FR', localService: true }]],
	['a voice that fails', [{ name: 'Online', lang: 'en-US', localService: false, error: 'network' }]],
]) {
	test(`with ${device}, practice is look, cover, write`, async (t) => {
		const { ada } = await classThatSpells(t, 'rhythm');
		await giveVoices(ada, voices);
		await press(ada, 'Practise');
		await see(ada, 'Look, cover, write');
		await see(ada, 'rhythm');
		assert.equal(await ada.locator('#answer').count(), 0);
		if (!voices) await checkScreen(ada, 'practice-look');
		await press(ada, 'Cover it');
		await eventually(async () => assert.doesNotMatch(await ada.locator('#app').innerText(), /rhythm/i));
		await ada.locator('#answer').fill('rythm');
		await ada.locator('#answer').press('Enter');
		await press(ada, 'Look again');
		await press(ada, 'Cover it');
		await ada.locator('#answer').fill('rhythm');
		await ada.locator('#answer').press('Enter');
		await see(ada, 'The word was RHYTHM, with 1 miss.');
	});
}
