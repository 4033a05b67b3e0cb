// A game played alone, and what may follow it.

/** @import { Game, Screen } from '../types.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { saveRecord } from '../core/player.js';
import { noticeOf } from '../core/replies.js';
import { go } from '../core/route.js';
import { changed, remark, state } from '../core/state.js';
import { counted, titleOf } from '../core/wording.js';
import { button, heading } from '../parts/controls.js';
import { gameView } from '../parts/game.js';
import { review, reviewButton } from '../parts/review.js';
import { copyButton, shareButton } from '../parts/sharing.js';
import { play } from './home.js';

/** @returns {Screen | null} */
export function soloScreen() {
	const { game } = state;
	if (!game || state.room) return null;
	const title = titleOf(game.kind);
	const tools = game.board && button('Best letter', askSolver);
	const content = h('div.narrow',
		h('div.titlebar', heading(title), game.date && h('p.note', game.date)),
		gameView(game, { tools, afterwards: afterwards(game) }),
		game.share && h('section.card.centred',
			h('h2', 'Share your day'),
			h('p.link', game.share),
			h('div.actions', copyButton('Copy', game.share), shareButton({ text: game.share }))),
		review(game),
		game.offersRecord && !state.stats?.saved && offer(game));
	return { title, content };
}

async function askSolver() {
	const best = noticeOf(await ask('/best'), 'best');
	if (best) remark(`Try ${best.letter}. ${counted(best.total, 'word fits', 'words fit')} this board.`);
}

/** @param {Game} game */
function afterwards(game) {
	// There is one daily word, so what follows it is the first game on the menu.
	const next = game.date ? state.kinds[0].name : game.kind;
	return h('div.actions',
		button(game.date ? `Play ${next}` : 'Play again', () => play(next), { class: 'primary', focus: true }),
		game.board && reviewButton(game),
		button('Other games', () => go('')));
}

/** @param {Game} game */
function offer(game) {
	function decline() {
		game.offersRecord = false;
		changed();
	}
	return h('section.card.centred',
		h('h2', 'Keep your record?'),
		h('p', 'Your wins and streaks can be kept under a key on this device. There is no name or account.'),
		h('div.actions', button('Keep my record', saveRecord), button('No thanks', decline)));
}
