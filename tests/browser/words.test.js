// A teacher brings in her list, mends it in the table, and takes it away again.

import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { checkScreen, closeBrowser, confirm, downloaded, follow, press, see, visit } from './support/browser.js';
import { eventually } from './support/eventually.js';
import { joinByLink, openClass, play, previewList } from './support/jobs.js';
import { startServer } from './support/server.js';

after(closeBrowser);

const SAVED = 'This is the list that your class has.';

/** A new class on its Words tab. `put` and `stored` reach its list as another device would. */
async function classWithList(t, text) {
	const server = await startServer(t);
	const { page, code, key } = await openClass(t, server);
	const headers = { Authorization: `Bearer ${key}` };
	const put = (body) => fetch(`${server.url}/class/words`, { method: 'PUT', headers, body });
	async function stored() {
		const { entries } = await (await fetch(`${server.url}/class/words?format=json`, { headers })).json();
		return entries.map(({ word, hint, topic, also }) => written([word, hint, topic, also.join('; ')]));
	}
	if (text) assert.ok((await put(text)).ok);
	await follow(page, 'Words');
	await see(page, text ? SAVED : 'The class plays the server’s words');
	return { server, page, code, key, put, stored };
}

function written(cells) {
	return cells.join('|').replace(/\|+$/, '');
}

/** Waits until the table shows these rows, each as `word|hint|topic|also`. */
function seeRows(page, expected) {
	return eventually(async () => {
		const rows = await page.locator('.entries tbody').evaluateAll((all) =>
			all.map((row) => [...row.querySelectorAll('textarea')].map((cell) => cell.value)));
		assert.deepEqual(rows.map(written), expected);
	});
}

function field(page, label) {
	return page.getByRole('textbox', { name: label, exact: true });
}

function choose(page, label, option) {
	return page.getByRole('combobox', { name: label, exact: true }).selectOption({ label: option });
}

function upload(page, content) {
	return page.getByLabel('Upload a file').setInputFiles({ name: 'list', mimeType: '', buffer: Buffer.from(content) });
}

async function save(page) {
	await press(page, 'Save the list');
	await see(page, SAVED);
}

test('the preview and the saved list are one table, in which cells change and rows and topics go', async (t) => {
	const { page, stored } = await classWithList(t);
	await previewList(page, 'Week 1:\nfreind - A pal\nowl - <b>Hoots</b>\nWeek 2:\nhen - Lays\ncow - Moos\ncow');
	await see(page, 'Check these: 4 words');
	await see(page, 'cow, line 7: repeats line 6');
	await field(page, 'Hint for hen').fill('Lays eggs');
	await press(page, 'Drop cow');
	await checkScreen(page, 'words-preview');
	assert.deepEqual(await stored(), []);
	await save(page);
	assert.deepEqual(await stored(), ['freind|A pal|Week 1', 'owl|<b>Hoots</b>|Week 1', 'hen|Lays eggs|Week 2']);

	await page.reload();
	await field(page, 'Word 1').fill('friend');
	await field(page, 'Hint for friend').fill('A good pal');
	await see(page, 'Not saved yet: 1 changed');
	await choose(page, 'Show', 'Week 2 (1)');
	await checkScreen(page, 'words-topic');
	await press(page, 'Drop this topic');
	await see(page, '1 changed, 1 dropped');
	await choose(page, 'Show', 'Week 1 (2)');
	await field(page, 'Name of this topic').fill('Autumn');
	await press(page, 'Add a row');
	await page.keyboard.type('sofa');
	await field(page, 'Other answers for sofa').fill('couch, settee');
	await save(page);
	const mended = ['friend|A good pal|Autumn', 'owl|<b>Hoots</b>|Autumn', 'sofa||Autumn|couch; settee'];
	await seeRows(page, mended);
	assert.deepEqual(await stored(), mended);
	await checkScreen(page, 'words');
});

test('words swap with their hints, before and after they are saved, and Undo takes it back', async (t) => {
	const { page, stored } = await classWithList(t);
	const long = 'The capital of France, which is on the Seine';
	await previewList(page, `der Hund\tdog\ndie Katze\tcat\n${long}\tParis`);
	await seeRows(page, ['der hund|dog', 'die katze|cat']);
	await press(page, 'Swap all words with their hints');
	await seeRows(page, ['dog|der Hund', 'cat|die Katze', `paris|${long}`]);
	await field(page, 'Hint for paris').fill('');
	await field(page, 'Other answers for dog').fill('hound');
	await save(page);

	await press(page, 'Swap all words with their hints');
	await seeRows(page, ['der Hund|dog; hound', 'die Katze|cat', 'paris']);
	await press(page, 'Undo');
	await see(page, SAVED);
	await page.getByLabel('Find').fill('katze');
	await press(page, 'Swap these words with their hints');
	await save(page);
	assert.deepEqual(await stored(), ['dog|der Hund||hound', 'die katze|cat', 'paris']);
});

test('words that are brought in join the list, and a mended download takes its place', async (t) => {
	const { page, stored } = await classWithList(t, 'word,hint,topic\nfreind,A pal,one\nélève,a;=b,one\nowl,Hoots,one');
	await previewList(page, 'hen');
	await field(page, 'Topic, for words with none').fill('two');
	await save(page);
	await previewList(page, 'word,hint,topic\nowl,Hoots at night,One');
	await see(page, '1 is in the list already');
	await save(page);

	const file = await downloaded(page, 'Download the list');
	const rows = ['freind,A pal,one,', 'élève,"a;\u2060=b",one,', 'owl,Hoots at night,One,', 'hen,,two,'];
	assert.equal(file, `\uFEFFword,hint,topic,also\r\n${rows.join('\r\n')}\r\n`);
	await upload(page, file.replace('freind', 'friend').replace('hen,', 'hen,Lays'));
	await see(page, '1 new, 1 changed, 1 dropped');
	await press(page, 'Save the list');
	await page.getByRole('dialog').getByText('1 word goes: freind.').waitFor();
	await confirm(page, 'Replace');
	await see(page, SAVED);
	assert.deepEqual(await stored(), ['friend|A pal|one', 'élève|a;=b|one', 'owl|Hoots at night|One', 'hen|Lays|two']);
});

test('columns can be chosen under a title, under a heading, and in one sheet of a workbook', async (t) => {
	const { page } = await classWithList(t);
	await upload(page, 'Year 4 quiz\nQuestion,Answer,Notes\nWhat lays eggs?,hen,farm\nWhat says moo?,cow,farm\n');
	await see(page, 'The columns were not clear');
	await choose(page, 'Column 3', 'Topic');
	await seeRows(page, ['hen|What lays eggs?|farm', 'cow|What says moo?|farm']);
	await checkScreen(page, 'words-columns');
	await choose(page, 'Column 2', 'Leave out');
	await see(page, 'Choose the column that holds the words.');
	await choose(page, 'Column 1', 'Word');
	await seeRows(page, ['what lays eggs?||farm', 'what says moo?||farm']);
	await press(page, 'Cancel');

	await previewList(page, 'Week 5:\nchat - cat\nchien - dog');
	await page.getByText('Read it another way').click();
	await choose(page, 'Column 2', 'Word');
	await choose(page, 'Column 1', 'Hint');
	await seeRows(page, ['cat|chat', 'dog|chien']);
	await press(page, 'Cancel');

	await upload(page, await readFile(new URL('../lists/sheets.xlsx', import.meta.url)));
	await see(page, 'sheet 1 ("Notes"): this sheet is left out');
	await seeRows(page, ['hen|Lays eggs|Farm', 'half|50%|Maths', 'noon|12:00|Maths', 'quarter|1/4|Maths']);
	await page.getByText('Read it another way').click();
	await choose(page, 'Sheet', 'Farm');
	await seeRows(page, ['hen|Lays eggs|Farm']);
	await press(page, 'Cancel');

	await upload(page, '%PDF-1.4\n');
	await see(page, 'PDF');
	assert.equal(await page.getByRole('button', { name: 'Save the list' }).count(), 0);
});

test('a file that is edited after its preview can still be read another way and saved', async (t) => {
	const { page, stored } = await classWithList(t);
	const folder = await mkdtemp(join(tmpdir(), 'wordhall-'));
	t.after(() => rm(folder, { recursive: true }));
	const path = join(folder, 'words.csv');
	await writeFile(path, 'chat,cat\n');
	await page.getByLabel('Upload a file').setInputFiles(path);
	await seeRows(page, ['chat|cat']);
	await writeFile(path, 'chat,cat\nchien,dog\n');
	await press(page, 'Swap all words with their hints');
	await seeRows(page, ['cat|chat']);
	await save(page);
	assert.deepEqual(await stored(), ['cat|chat']);
	await page.getByLabel('Upload a file').setInputFiles(path);
	await seeRows(page, ['chat|cat', 'chien|dog']);
});

test('what is not saved stays with its own class, even through a reload', async (t) => {
	const { server, page, key, stored } = await classWithList(t, 'hen');
	const other = await openClass(t, server);
	async function moveTo(classKey) {
		await page.evaluate(() => (location.hash = 'teach'));
		await page.getByLabel('Class key').fill(classKey);
		await page.keyboard.press('Enter');
		await see(page, 'Next round');
		await follow(page, 'Words');
	}
	await previewList(page, 'owl');
	await seeRows(page, ['owl']);
	await follow(page, 'Lesson');
	await see(page, 'Your changes to the list are not saved yet.');

	await moveTo(other.key);
	await see(page, 'The class plays the server’s words');
	await seeRows(page, []);
	assert.equal(await page.getByLabel('Paste your list').inputValue(), '');
	await moveTo(key);
	await seeRows(page, ['owl']);
	page.on('dialog', (leaving) => leaving.accept());
	await page.reload();
	await seeRows(page, ['hen', 'owl']);
	await save(page);
	assert.deepEqual(await stored(), ['hen', 'owl']);
});

test('a save that is refused, cut off or overtaken loses nothing, and never says Saved', async (t) => {
	const { page, put, stored } = await classWithList(t, 'hen\nowl\ncow');
	await field(page, 'Word 2').fill('42');
	await press(page, 'Save the list');
	await see(page, 'The word has no letter to guess.');
	await seeRows(page, ['42']);
	await checkScreen(page, 'words-refused');
	await field(page, 'Word 1').fill('elk');

	await put('hen\nowl\ncow\nyak');
	await press(page, 'Save the list');
	await see(page, 'The list was changed somewhere else.');
	await seeRows(page, ['hen', 'elk', 'cow', 'yak']);

	await page.route('**/class/words?*', async (route) => {
		if (route.request().method() === 'GET') return route.fallback();
		await route.fetch();
		return route.abort();
	});
	await press(page, 'Save the list');
	await see(page, 'The server did not answer.');
	await see(page, 'Not saved yet');
	await save(page);
	assert.deepEqual(await stored(), ['hen', 'elk', 'cow', 'yak']);
});

test('the longest list is turned page by page, searched and saved', async (t) => {
	const rows = Array.from({ length: 5000 }, (_, index) => `hen ${index},Hint ${index},Day ${index % 200}`);
	const { page, stored } = await classWithList(t, `word,hint,topic\n${rows.join('\n')}`);
	await press(page, 'Next');
	await see(page, '26–50 of 5000');
	await page.getByLabel('Find').fill('hint 4999');
	await field(page, 'Word 1').fill('the last hen');
	await save(page);
	assert.deepEqual((await stored()).slice(4998), ['hen 4998|Hint 4998|Day 198', 'the last hen|Hint 4999|Day 199']);
});

test('a topic named Hard or all, or past the hundredth, can be chosen', async (t) => {
	const days = Array.from({ length: 148 }, (_, index) => `day ${index + 1},Hint ${index + 1},Day ${index + 1}\n`);
	const words = `word,hint,topic\n${days.join('')}rock,A stone,Hard\nevery,Each one,all\n`;
	const { server, page, code } = await classWithList(t);
	await upload(page, words);
	await save(page);
	await follow(page, 'Lesson');
	await choose(page, 'Game', 'Spell');
	const pupil = await joinByLink(t, server, code, 'Ada');
	for (const [topic, hint] of [['Hard', 'A stone'], ['All', 'Each one'], ['Day 140', 'Hint 140']]) {
		await choose(page, 'Topic', topic);
		await choose(page, 'Level', 'Hard');
		await press(page, 'Deal a word');
		await see(pupil, hint);
		await press(page, 'End the round');
	}

	const alone = await visit(t, (await startServer(t, { words })).url);
	await choose(alone, 'Level', 'Easy');
	await play(alone, 'Spell', 'Hard');
	await see(alone, 'A stone');
});
