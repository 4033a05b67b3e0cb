// The front of the hall: one button to play, the day's word, and then every other game.

/** @import { GameEntry } from '../protocol.js' */
/** @import { Screen } from '../types.js' */
import { choices, choose } from '../core/choices.js';
import { ask } from '../core/connection.js';
import { openToday, standing, today } from '../core/daily.js';
import { h } from '../core/dom.js';
import { refusalOf } from '../core/replies.js';
import { go } from '../core/route.js';
import { state } from '../core/state.js';
import { tab } from '../core/storage.js';
import { titleOf, view } from '../core/view.js';
import { counted, writtenDate } from '../core/wording.js';
import { button, choice, heading } from '../parts/controls.js';
import { LEVELS, levelAndTopic, topicOptions } from '../parts/round.js';
import { score, squares } from '../parts/squares.js';
import { emblem } from '../parts/tiles.js';
import { classShortcut, isFreeToBegin, placeOf, race } from './entrances.js';

/** Ornaments for the cards. A game that has none here gets blanks. @type {Record<string, string>} */
const EMBLEMS = {
	hangman: 'W_RD', hello: 'H_NT', spell: 'ABC_', lineup: 'WHO_', evil: 'EV_L', wheel: 'SP_N', bonus: 'P_CK',
	audition: 'T_ST',
};

/** Starts a game alone, with whichever of the chosen level and topic it takes. @param {string} name */
export async function play(name) {
	if (!(await isFreeToBegin())) return;
	if (name === 'daily') {
		await openToday();
		return go('daily');
	}
	const kind = view.games.find((candidate) => candidate.name === name);
	const chosen = choices();
	const level = kind?.takes_level ? chosen.level : '';
	const topic = kind?.takes_topic && state.topics.includes(chosen.topic) ? chosen.topic : '';
	const reply = await ask(`/${name} ${kind?.takes_topic ? levelAndTopic(level, topic) : level}`);
	if (refusalOf(reply) || !view.game) return;
	tab.set('dealtWith', { number: view.game.number, terms: [level, topic].filter(Boolean) });
	go('play');
}

/** @returns {Screen} */
export function homeScreen() {
	const chosen = choices();
	const content = [
		h('section.hero',
			h('div.hall', emblem('WORDHALL')),
			h('div.welcome',
				heading('Come in and play with words.'),
				h('p', 'Guess alone, race your friends, or bring the whole class. No account needed.'),
				h('div.actions', mainActions()))),
		dailyCard(),
		h('section',
			h('div.titlebar', h('h2', 'Games'), h('div.fields',
				choice('Level', LEVELS, chosen.level, choose('level')),
				state.topics.length > 0 && choice('Topic', topicOptions('Any topic'), chosen.topic, choose('topic')))),
			h('div.cards', view.games.filter(({ name }) => name !== 'daily').map(gameCard))),
		h('section', h('h2', 'More in the hall'), h('div.cards',
			door('friends', 'Race your friends', 'Open a room, or join a room or class by its code'),
			door('teach', 'Teach a class', 'Your own words, live lessons and a report'),
			door('find', 'Solve a puzzle', 'Crosswords, anagrams, Wheel of Fortune and more'))),
	];
	return { title: 'Play', content };
}

function mainActions() {
	const primary = { class: 'primary large' };
	if (view.room) return button(`Back to your ${placeOf(view.room)}`, () => go('room'), primary);
	const [first] = view.games;
	return [
		view.game
			? button('Continue your game', () => go(view.game?.date ? 'daily' : 'play'), primary)
			: button(`Play ${first.name}`, () => play(first.name), primary),
		view.has_public_tables && button('Race now', () => race()),
		button('Join with a code', () => go('join')),
		classShortcut(),
	];
}

/** @param {GameEntry} game */
function gameCard({ name, title, summary }) {
	return h('button.card.door', { type: 'button', onclick: () => play(name) },
		emblem(EMBLEMS[name] ?? '____'),
		h('strong', title),
		h('span.note', summary));
}

function dailyCard() {
	const date = today();
	const { isOver, game } = standing(date);
	const streak = view.stats.daily_streak;
	let [status, action] = ['One word, the same for everyone.', 'Play today’s word'];
	if (game?.tries.length) [status, action] = ['In progress.', 'Carry on'];
	if (isOver) [status, action] = [`Played today${game?.ending ? `: ${score(game.ending)}` : ''}.`, 'See your result'];
	return h('button.card.door.today', { type: 'button', onclick: () => play('daily') },
		emblem('TODAY'),
		h('span.about',
			h('strong', titleOf('daily'), streak > 0 && h('span.badge', `${counted(streak, 'day')} in a row`)),
			h('span', h('time', { datetime: date }, writtenDate(date)), `. ${status}`),
			game && squares(game)),
		h('span.button.primary', action));
}

/** @param {string} path @param {string} title @param {string} summary */
function door(path, title, summary) {
	return h('a.card.door.plain', { href: `#${path}` }, h('strong', title), h('span.note', summary));
}
