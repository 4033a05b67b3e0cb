// A game played alone, other than the daily, and what may follow it.

/** @import { GameEnding, GameView } from '../protocol.js' */
/** @import { Screen } from '../types.js' */
import { ask } from '../core/connection.js';
import { h } from '../core/dom.js';
import { saveRecord } from '../core/player.js';
import { noticeOf } from '../core/replies.js';
import { go } from '../core/route.js';
import { changed, remark, state } from '../core/state.js';
import { tab } from '../core/storage.js';
import { titleOf, view } from '../core/view.js';
import { capitalised } from '../core/wording.js';
import { button } from '../parts/controls.js';
import { gameBar, gamePanel } from '../parts/game.js';
import { review, reviewButton } from '../parts/review.js';
import { isWheelGame, withWheel } from '../parts/wheel.js';
import { play } from './home.js';

/** @returns {Screen | null} */
export function soloScreen() {
	const game = view.game ?? view.last_game;
	if (!game || game.date || view.room || game.ending?.result === 'abandoned') return null;
	const title = titleOf(game.game);
	const bar = gameBar(title, terms(game), game.game);
	const extras = { tools: solverButton(), afterwards: game.ending && afterwards(game, game.ending) };
	const offer = state.offersRecord && !view.stats.saved && recordOffer();
	const content = isWheelGame(game.game)
		? [bar, withWheel((wheel) => [wheel.soloPanel(game, extras), !wheel.isPlayingOut() && offer])]
		: h('div.narrow', bar, gamePanel(game, extras), review(), offer);
	return { title, content };
}

/** The level and topic that the game was dealt with. @param {GameView} game */
function terms({ number }) {
	const dealt = tab.get('dealtWith');
	return dealt?.number === number && dealt.terms.map(capitalised).join(' · ');
}

export function solverButton() {
	return view.game?.can_advise && button('Best letter', async () => {
		const best = noticeOf(await ask('/best'), 'best');
		if (best) remark(best.text);
	});
}

/** @param {GameView} game @param {GameEnding} ending */
function afterwards({ game, board }, { next }) {
	// Someone who has won at hangman may still be typing, so there the focus stays on the result.
	// So may someone whose clock has run out.
	const props = { class: 'primary', focus: !board && !isWheelGame(game) };
	return h('div.actions',
		button(next === game ? 'Play again' : `Play ${next}`, () => play(next), props),
		reviewButton(),
		button('Other games', () => go('')));
}

export function recordOffer() {
	function decline() {
		state.offersRecord = false;
		changed();
	}
	return h('section.card.centred',
		h('h2', 'Keep your record?'),
		h('p', 'Your wins and streaks can be kept under a key on this device. There is no name or account.'),
		h('div.actions', button('Keep my record', saveRecord), button('No thanks', decline)));
}
