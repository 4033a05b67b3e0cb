// The player's statistics, and the key that keeps them.

/** @import { Stats } from '../protocol.js' */
/** @import { Screen } from '../types.js' */
import { h } from '../core/dom.js';
import { adoptRecord, becomeSomeoneElse, eraseRecord, saveRecord, tidyKey } from '../core/player.js';
import { tell } from '../core/state.js';
import { device } from '../core/storage.js';
import { isPlayingTab } from '../core/tabs.js';
import { view } from '../core/view.js';
import { counted } from '../core/wording.js';
import { button, field, filePicker, form, heading, keyInFile, submitButton } from '../parts/controls.js';
import { confirmed } from '../parts/question.js';
import { copyButton, download, grouped } from '../parts/sharing.js';
import { isFreeOfRoom } from './entrances.js';
import { play } from './home.js';

/** @returns {Screen} */
export function recordScreen() {
	if (!isPlayingTab()) return inAnotherTab();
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
		h('div.columns', key ? keyCard(key) : noKeyCard(), chart(stats)),
	];
	return { title: 'Your record', content };
}

/** @returns {Screen} */
function inAnotherTab() {
	const content = h('section.card.notice',
		heading('Your record'),
		h('p', 'This tab is for your class. Your own games and record are in any other tab.'),
		h('a.button', { href: '/#record', target: '_blank' }, 'Open it in a new tab'));
	return { title: 'Your record', content };
}

/** @param {Stats} stats */
function chart({ wins, wins_by_misses: counts }) {
	const charted = counts.reduce((sum, count) => sum + count);
	const elsewhere = wins > charted
		&& h('p.note', `${counted(wins - charted, 'win')} at other games, where a miss means something else.`);
	if (charted === 0) {
		return h('section.card',
			h('h2', 'Hangman wins'),
			h('p', 'Win at hangman, evil hangman or the daily word, and a chart here shows how few misses it took.'),
			button('Play hangman', () => play('hangman')),
			elsewhere);
	}
	const allMisses = counts.reduce((sum, count, misses) => sum + count * misses, 0);
	const average = Math.round((10 * allMisses) / charted) / 10;
	const most = Math.max(...counts);
	const columns = counts.map((count, misses) => h('li', { class: count === most && 'most', '--share': count / most },
		h('span.unseen', `${counted(count, 'win')} with ${counted(misses, 'miss', 'misses')}`),
		h('span.column', { 'aria-hidden': true }, count > 0 && h('strong', count), h('i')),
		h('span.note', { 'aria-hidden': true }, misses)));
	return h('section.card',
		h('h2', 'Hangman wins'),
		h('p', `${counted(charted, 'win')}, with ${counted(average, 'miss', 'misses')}`, charted > 1 && ' on average', '.'),
		h('figure', h('ol.chart', columns), h('figcaption.note.centred', 'Misses in the game')),
		elsewhere);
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
	const text = `Wordhall record\n\nPlayer key: ${key}\n\n`
		+ `To get your record back, go to ${location.origin}/#record and give it this file or the key.\n`;
	return h('section.card',
		h('h2', 'Take your key with you'),
		h('p', 'Only this key brings your record back, here or on another device. A browser can forget it: ',
			'Safari does after a week without a visit.'),
		grouped(key),
		h('div.actions',
			button('Download the key', () => download('wordhall-record-key.txt', text), { class: 'primary' }),
			copyButton('Copy key', key)),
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
	/** @param {File} file */
	async function adoptFromFile(file) {
		const key = await keyInFile(file, 'Player key');
		if (key) await adopt({ key });
		else tell('That file has no player key in it.', 'bad');
	}
	return h('section.card',
		h('h2', 'These last for this visit'),
		h('p', 'The server stores nothing about you unless you ask. A record has a key, and no name or account.'),
		h('div.actions', button('Keep my record', saveRecord, { class: 'primary' })),
		h('h3', 'Have a key already?'),
		form('.fields', adopt, field('Player key', { name: 'key', required: true }), submitButton('Use this key')),
		h('div.actions', filePicker('Use the key file', adoptFromFile)));
}
