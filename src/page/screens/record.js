// The player's statistics, and the key that keeps them.

/** @import { Stats } from '../protocol.js' */
/** @import { Screen } from '../types.js' */
import { h } from '../core/dom.js';
import { adoptRecord, becomeSomeoneElse, eraseRecord, saveRecord, tidyKey } from '../core/player.js';
import { device } from '../core/storage.js';
import { view } from '../core/view.js';
import { bar, button, field, form, heading, submitButton, table } from '../parts/controls.js';
import { confirmed } from '../parts/question.js';
import { copyButton, grouped } from '../parts/sharing.js';
import { isFreeOfRoom } from './entrances.js';

/** @returns {Screen} */
export function recordScreen() {
	const { stats } = view;
	const key = stats.saved ? device.get('playerKey') : null;
	const figures = [
		['Played', stats.played],
		['Won', stats.played ? `${Math.round((100 * stats.wins) / stats.played)}%` : '–'],
		['Streak', stats.streak],
		['Best streak', stats.best_streak],
		['Daily streak', stats.daily_streak],
	];
	const content = [
		heading('Your record'),
		h('dl.figures', figures.map(([name, value]) => h('div', h('dt', name), h('dd', value)))),
		h('div.columns', chart(stats), key ? keyCard(key) : noKeyCard()),
	];
	return { title: 'Your record', content };
}

/** @param {Stats} stats */
function chart({ wins_by_misses: counts }) {
	const most = Math.max(...counts);
	const rows = counts.map((count, misses) => [misses, h('span.measure', bar(count / most), count)]);
	return h('section.card.chart', h('h2', 'Wins by misses'), table('Wins by misses', ['Misses', 'Wins'], rows));
}

/** @param {string} key */
function keyCard(key) {
	async function erase() {
		const consequence = 'Your wins, streaks and key are gone for good, on every device.';
		if (await confirmed('Erase your record?', consequence, 'Erase')) await eraseRecord();
	}
	async function takeOff() {
		if ((await isFreeOfRoom()) && (await isReadyToLoseKey())) await becomeSomeoneElse();
	}
	return h('section.card',
		h('h2', 'Your record is kept'),
		h('p', 'To move it to another device, open Record there and enter your key.'),
		h('details', h('summary', 'Show my key'), grouped(key), copyButton('Copy key', key)),
		h('div.actions',
			button('Take it off this device', takeOff), button('Erase my record', erase, { class: 'danger' })));
}

/** Whoever has a record on this device is shown its key before the device forgets it. */
export async function isReadyToLoseKey() {
	const key = device.get('playerKey');
	const consequence = `It stays on the server, but only its key brings it back: ${key}`;
	return !key || confirmed('Take the record off this device?', consequence, 'Take it off');
}

function noKeyCard() {
	/** @param {Record<string, string>} values */
	async function adopt({ key }) {
		if (await isFreeOfRoom()) await adoptRecord(tidyKey(key));
	}
	return h('section.card',
		h('h2', 'These last for this visit'),
		h('p', 'Nothing about you is stored unless you ask. A record has a key, and no name or account.'),
		h('div.actions', button('Keep my record', saveRecord, { class: 'primary' })),
		h('h3', 'Have a key from another device?'),
		form('.fields', adopt, field('Player key', { name: 'key', required: true }), submitButton('Use this key')));
}
