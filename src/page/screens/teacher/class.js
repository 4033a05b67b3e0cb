// A class as its teacher sees it: the frame of tabs, the lesson, and the pupils.

/** @import { RoomView } from '../../protocol.js' */
/** @import { Screen } from '../../types.js' */
import { ask } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { labelOf } from '../../core/seat.js';
import { state } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { view } from '../../core/view.js';
import { counted } from '../../core/wording.js';
import { button, field, form, heading, isolated } from '../../parts/controls.js';
import { keptOut, sendOutButton } from '../../parts/hosting.js';
import {
	currentMatch, endMatchButton, formatChoice, interval, roundName, startMatchButton,
} from '../../parts/match.js';
import { confirmed } from '../../parts/question.js';
import {
	clock, countdown, dealButton, levelChoice, ownWord, players, settings, standings, stopButton,
} from '../../parts/round.js';
import { invitation } from '../../parts/sharing.js';
import { lockSwitch } from '../room.js';
import { classSwitcher } from './classes.js';
import { newKeyCard, settingsTab } from './keys.js';
import { progressTab, refreshProgress } from './progress.js';
import { forHerEyes, openProjector, projectHereCard, projectorScreen } from './projecting.js';
import { roundClue } from './projector.js';
import { pupilsInReport, refreshReport, reportStatus, reportTab } from './report.js';
import { testTab } from './test.js';
import { refreshWords, unsavedReminder, wordsTab } from './words.js';

const TABS = [
	['', 'Lesson'], ['test', 'Test'], ['words', 'Words'], ['pupils', 'Pupils'],
	['progress', 'Progress'], ['report', 'Report'], ['settings', 'Settings'],
];

/** Fetches what a tab shows, on arriving at it. @param {string} part */
export function refreshClass(part) {
	if (part === 'words') refreshWords();
	if (part === 'progress') refreshProgress();
	if (part === 'report' || part === 'pupils') refreshReport();
}

/** @param {string} part @returns {Screen | null} */
export function classScreen(part) {
	const { room } = view;
	const { seat } = state;
	if (!room || !seat) return null;
	if (part === 'projector') return projectorScreen(room);
	if (tab.get('isKeyNew')) return { title: 'Keep your class key', content: newKeyCard(seat) };

	const [current, title] = TABS.find(([name]) => name === part) ?? TABS[0];
	/** @type {Record<string, () => import('../../core/dom.js').Child>} */
	const contents = {
		'': () => (room.round?.test ? testTab(room) : lessonTab(room)),
		test: () => testTab(room),
		words: wordsTab,
		pupils: () => pupilsTab(room),
		progress: () => progressTab(room),
		report: reportTab,
		settings: () => settingsTab(seat, room),
	};
	const content = [
		classSwitcher(),
		h('div.titlebar', heading(isolated(labelOf(seat))), button('Projector', openProjector)),
		h('nav.tabs', { 'aria-label': 'Class' }, TABS.map(([name, label]) =>
			h('a', { href: name ? `#room/${name}` : '#room', 'aria-current': name === current ? 'page' : null }, label))),
		current !== 'words' && unsavedReminder(),
		// On the way to another class, the view is still the last one's, which must not stand under this title.
		seat.code === room.room ? contents[current]() : h('p.note', 'Opening the class…'),
	];
	return { title: `${title} · ${labelOf(seat)}`, content };
}

/** @param {RoomView} room */
function pupilsHere(room) {
	return room.who.filter((row) => row.role !== 'host');
}

/** @param {RoomView} room */
function lessonTab(room) {
	const { round, result } = room;
	const match = currentMatch(room);
	const pupils = pupilsHere(room);
	const source = room.own_words ? `From your ${counted(room.own_words, 'word')}. ` : 'From the server’s words. ';
	return h('div.columns.lopsided',
		h('div.stack',
			round || match ? h('section.card',
				h('div.titlebar', h('h2', roundName(room, round?.number ?? 0)), clock()),
				countdown(),
				round && roundClue(round),
				h('div.actions', round && stopButton(), match && endMatchButton()),
			) : h('section.card',
				h('h2', 'Next round'),
				h('p.note', source, h('a', { href: '#room/words' }, room.own_words ? 'See the list' : 'Use your own')),
				settings(room, levelChoice('Level')),
				dealButton(room, 'Deal a word', 'primary large'),
				h('div.fields', formatChoice(room), startMatchButton(room, '')),
				ownWord()),
			!round && result && h('section.card.result', { reveal: true },
				forHerEyes(`${roundName(room, result.round)}: the word and the standings`,
					room.match ? interval(room, room.match) : standings(result))),
			h('section.card.roll',
				h('h2', `${counted(pupils.length, 'pupil')} here`),
				players(pupils, (row) => sendOutButton(row.player)), keptOut(room))),
		h('div.stack', invitation('Pupils join with'), projectHereCard()));
}

/** @param {RoomView} room */
function pupilsTab(room) {
	const here = pupilsHere(room).map((row) => row.player);
	const names = [...new Set([...here, ...pupilsInReport().map((row) => row.player)])];
	names.sort((one, other) => one.localeCompare(other));
	return h('div.columns.lopsided',
		h('section.card',
			h('h2', reportStatus() ? 'Pupils' : counted(names.length, 'pupil')),
			reportStatus(),
			h('p.note', 'Those who are here now, and those who have results.'),
			h('ul.players', names.map((name) => h('li', { key: name },
				h('span.name', isolated(name), here.includes(name) && h('span.badge', 'Here')),
				!room.banned.includes(name) && sendOutButton(name),
				button('Remove', () => remove(name), { class: 'small', 'aria-label': `Remove ${name}` }))))),
		h('section.card',
			h('h2', 'Who can join'),
			h('p', 'Pupils are known by name alone, on trust. Once they have all been in, lock the class.'),
			lockSwitch(room),
			keptOut(room),
			form('.fields', ({ name }) => remove(name),
				field('A name that is not listed', { name: 'name', required: true }), h('button.button', 'Remove name'))));
}

/** @param {string} name */
async function remove(name) {
	if (!(await confirmed(`Remove ${name}?`, 'Their name and all their results are erased.', 'Remove'))) return;
	await ask(`/remove ${name}`);
	await refreshReport();
}
