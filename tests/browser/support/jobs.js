// The steps that many tests begin with.

import { confirm, downloaded, follow, press, see, visit } from './browser.js';

export async function play(page, game, topic, { leavesGame = false } = {}) {
	await follow(page, 'Play');
	if (topic) await page.getByLabel('Topic').selectOption(topic);
	// A badge may follow the title.
	await page.locator('.door strong', { hasText: new RegExp(`^${game}`) }).click();
	if (leavesGame) await confirm(page, 'Leave the game');
	await page.getByRole('heading', { name: game, level: 1 }).waitFor();
}

function codeOn(page) {
	return page.locator('.invitation .code').textContent();
}

export async function hostRoom(t, server, name, options) {
	const page = await visit(t, `${server.url}/#friends`, options);
	await page.getByLabel('Your name').first().fill(name);
	await press(page, 'Open a room');
	return { page, code: await codeOn(page) };
}

export async function enterName(page, name) {
	await page.getByRole('heading', { name: 'Join the game' }).waitFor();
	await page.getByLabel('Your name').fill(name);
	await press(page, 'Join');
}

export async function joinByLink(t, server, code, name) {
	const page = await visit(t, `${server.url}/j/${code}`);
	await enterName(page, name);
	await see(page, `${name} (you)`);
	return page;
}

export async function openClass(t, server, title = '', options = {}) {
	const page = await visit(t, `${server.url}/#teach`, options);
	await page.getByLabel('Your name').fill('Mrs Patel');
	await page.getByLabel('The class’s title').fill(title);
	await press(page, 'Open a class');
	const keyFile = await downloaded(page, 'Download the key');
	await press(page, 'I have kept it');
	return { page, code: await codeOn(page), keyFile, key: /Host key: (\w+)/.exec(keyFile)[1] };
}

export async function previewList(page, text) {
	await follow(page, 'Words');
	await page.getByLabel('Paste your list').fill(text);
	await press(page, 'Preview');
}

export async function saveList(page, text) {
	await previewList(page, text);
	await press(page, 'Save the list');
	await see(page, 'This is the list that your class has.');
	await follow(page, 'Lesson');
}

/** The first cell of each row of a table. */
export function rowNames(page, table) {
	return page.getByRole('group', { name: table, exact: true }).getByRole('rowheader').allTextContents();
}
