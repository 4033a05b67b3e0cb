// The daily word: its board, and afterwards the result, the share and the time until the next.

/** @import { GameView } from '../protocol.js' */
/** @import { Screen } from '../types.js' */
import { boardOf, comparisonFor, openToday, shownDay, standing } from '../core/daily.js';
import { h } from '../core/dom.js';
import { go } from '../core/route.js';
import { state } from '../core/state.js';
import { titleOf, view } from '../core/view.js';
import { counted, writtenDate } from '../core/wording.js';
import { button } from '../parts/controls.js';
import { gameBar, gamePanel } from '../parts/game.js';
import { review, reviewButton } from '../parts/review.js';
import { copyButton, shareButton } from '../parts/sharing.js';
import { helpTaken, score, shareText, squares } from '../parts/squares.js';
import { play } from './home.js';
import { recordOffer, solverButton } from './solo.js';

/** @returns {Screen | null} */
export function dailyScreen() {
	const { date, endsAt } = shownDay();
	const { isOver, game } = standing(date);
	if (!isOver && (view.room || (view.game && !view.game.date))) return null;
	const title = titleOf('daily');
	const secondsLeft = Math.ceil((endsAt - Date.now()) / 1000);
	const content = h('div.narrow',
		gameBar(title, h('time', { datetime: date }, writtenDate(date)), 'daily'),
		isOver ? result(game, secondsLeft) : board(date, secondsLeft));
	return { title, content };
}

/** @param {string} date @param {number} secondsLeft */
function board(date, secondsLeft) {
	const game = boardOf(date);
	if (!game) return h('p.note.centred', 'Getting your board…');
	return [
		gamePanel(game, { tools: solverButton() }),
		secondsLeft <= 0 && h('section.card.centred',
			h('p', 'A new word is ready. Finish this one first to keep your streak.'),
			button('Play the new word', openToday)),
	];
}

/** @param {GameView | null} game @param {number} secondsLeft */
function result(game, secondsLeft) {
	if (!game?.ending?.share) {
		const next = whatNext(secondsLeft, null);
		return h('section.card.centred', h('h2', 'You have played this word'), next);
	}
	// Only the game that has just ended can be reviewed.
	const justEnded = view.last_game?.ending?.share === game.ending.share ? view.last_game : null;
	const text = shareText(game, game.ending);
	const afterwards = [
		h('div.card.share',
			h('p', `Wordhall daily, ${score(game.ending)}${helpTaken(game)}`),
			squares(game),
			h('div.actions', shareButton({ text }), copyButton('Copy result', text))),
		h('p.centred', comparisonFor(game)),
		whatNext(secondsLeft, justEnded),
	];
	return [
		gamePanel(justEnded ?? game, { afterwards }),
		justEnded && review(),
		!view.stats.saved && (state.offersRecord ? recordOffer() : streakAdvice()),
	];
}

/** @param {number} secondsLeft @param {GameView | null} justEnded */
function whatNext(secondsLeft, justEnded) {
	const clock = h('span', { role: 'timer' }, asClock(secondsLeft));
	return [
		h('dl.figures.daily',
			h('div', h('dt', 'Daily streak'), h('dd', counted(view.stats.daily_streak, 'day'))),
			h('div', h('dt', 'Next word'), h('dd', secondsLeft > 0 ? clock : 'Ready'))),
		h('div.actions',
			secondsLeft <= 0 && button('Play the new word', () => play('daily'), { class: 'primary' }),
			justEnded && reviewButton(),
			button('Other games', () => go(''))),
	];
}

function streakAdvice() {
	const link = h('a', { href: '#record' }, 'keep your record');
	return h('p.note.centred', 'To carry a streak from day to day, ', link, '.');
}

/** As in `7:05:09`. @param {number} seconds */
function asClock(seconds) {
	const padded = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, '0'));
	return [Math.floor(seconds / 3600), ...padded].join(':');
}
