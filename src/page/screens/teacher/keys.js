// The key that makes the teacher the teacher, and the other things that she changes seldom.

/** @import { RoomView } from '../../protocol.js' */
/** @import { Seat } from '../../types.js' */
import { ask, beginAction, send } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { noticeOf } from '../../core/replies.js';
import { changeSeat, isRemembered, labelOf, rememberClass } from '../../core/seat.js';
import { changed, tell } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { button, checkbox, heading, isolated } from '../../parts/controls.js';
import { confirmed } from '../../parts/question.js';
import { copyButton, download, grouped } from '../../parts/sharing.js';
import { emblem } from '../../parts/tiles.js';
import { isFreeOfRoom } from '../entrances.js';
import { fileName, titleAndLanguage } from './classes.js';

/** @param {Seat} seat */
export function newKeyCard(seat) {
	function proceed() {
		tab.set('isKeyNew', null);
		changed();
	}
	return h('section.card.notice',
		emblem('KEY'),
		h('p.whose', isolated(labelOf(seat))),
		heading('Keep your class key'),
		h('p', 'It is the only way back in as the teacher, and it cannot be recovered. Keep it from your pupils.'),
		keyKeeping(seat),
		button('I have kept it', proceed, { class: 'large' }));
}

/** The key stays folded away, since this screen may be on the projector already. @param {Seat} seat */
function keyKeeping(seat, key = seat.key ?? '') {
	const text = `Wordhall class of ${seat.name}${seat.title ? `: ${seat.title}` : ''}\n\nHost key: ${key}\n\n`
		+ `To open the class, go to ${location.origin}/#teach and give it this file or the key.\n`
		+ 'Keep both from your pupils.\n';
	return [
		button('Download the key', () => download(fileName('key', 'txt'), text), { class: 'primary' }),
		h('details', h('summary', 'Show the key'), grouped(key), copyButton('Copy key', key)),
		checkbox('Remember it on this device, which only I use', isRemembered(seat), (is) => rememberClass(seat, is)),
	];
}

/** @param {Seat} seat @param {RoomView} room */
export function settingsTab(seat, room) {
	const newKey = seat.nextKey ?? tab.get('offeredKey');
	if (newKey) return replacementCard(seat, newKey);
	return h('div.columns',
		h('div.stack',
			titleAndLanguage(room),
			h('section.card', h('h2', 'Your key'), h('p', 'It opens this class from any device.'), keyKeeping(seat))),
		h('section.card',
			h('h2', 'This class'),
			h('p', 'Closing it here keeps everything, and pupils can still practise.'),
			button('Close it on this device', isFreeOfRoom),
			h('p', 'If the wrong people have seen the key or the code, replace it.'),
			h('div.actions', button('Replace the key', offerKey), button('Replace the code', recode)),
			h('p', 'At the end of the year, you can erase its list, names and results.'),
			button('Erase the class', () => disband(seat), { class: 'danger' })));
}

/** The server only offers a key. The old one works until she has kept the new one. */
async function offerKey() {
	tab.set('offeredKey', noticeOf(await ask('/rekey new'), 'key_offered')?.key ?? null);
	changed();
}

/** @param {Seat} seat @param {string} key */
function replacementCard(seat, key) {
	async function replace() {
		await beginAction();
		// From now until the server confirms, either key may be the one that opens the class.
		changeSeat({ nextKey: key });
		withdraw();
		const reply = await send(`/rekey ${key}`);
		if (noticeOf(reply, 'bad_arguments')) changeSeat({ nextKey: undefined });
		if (!noticeOf(reply, 'rekeyed') || noticeOf(reply, 'not_kept')) return;
		changeSeat({ key, nextKey: undefined });
		tell('The key is replaced. The old one no longer works.', 'good');
	}
	function withdraw() {
		tab.set('offeredKey', null);
		changed();
	}
	return h('section.card.notice',
		h('h2', 'Keep your new class key'),
		h('p', seat.nextKey
			? 'The server has not confirmed the new key yet. Keep both keys, and try again.'
			: 'Download it or write it down first. The old key and its file work until you go on.'),
		keyKeeping(seat, key),
		h('div.actions',
			button('I have kept it', replace, { class: 'large' }), !seat.nextKey && button('Cancel', withdraw)));
}

async function recode() {
	const consequence = 'The old code and link stop working. Pupils who are in stay in.';
	if (!(await confirmed('Replace the code?', consequence, 'Replace'))) return;
	const recoded = noticeOf(await ask('/recode'), 'recoded');
	if (recoded) tell(`The code is now ${recoded.room}.`, 'good');
}

/** @param {Seat} seat */
async function disband(seat) {
	const consequence = 'Its list, its names and every result are gone for good.';
	if (await confirmed(`Erase ${labelOf(seat)}?`, consequence, 'Erase')) await ask('/disband yes');
}
