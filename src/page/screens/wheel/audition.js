// The audition: a sheet of part-filled boards, and one field that answers any of them.

/** @import { Child } from '../../core/dom.js' */
/** @import { AuditionRow, GameView } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { button, hasRealKeys } from '../../parts/controls.js';
import { move } from '../../parts/moves.js';
import { confirmedIn } from '../../parts/question.js';
import { tiles } from '../../parts/tiles.js';
import { answerForm, endingPanel, gameClock, remarkOr, tryAnswer } from './controls.js';

/** @param {GameView} game @param {Child} afterwards */
export function auditionPanel(game, afterwards) {
	const { sheet, ending } = game;
	const tally = `${sheet.filter((row) => row.solved).length} of ${sheet.length}`;
	const title = ending?.result === 'won' ? 'You passed!' : 'Not this time';
	return h('div.stack', { key: game.number },
		ending ? endingPanel(title, h('p', `You solved ${tally}.`), afterwards) : desk(tally),
		h('ol.sheet', { 'aria-label': 'Boards' }, sheet.map((row) => entry(row, Boolean(ending)))),
		!ending && h('div.actions.tools', button('Stop and see the answers', () => stop(game))));
}

/** It stays at the top of the screen, since the bottom of a phone is under its keyboard. @param {string} tally */
function desk(tally) {
	const focus = hasRealKeys();
	return h('section.desk', { 'aria-label': 'Your move' },
		answerForm('Any board’s phrase', 'Solve', tryAnswer, { focus }),
		h('div.status', remarkOr('Solve them in any order.'), h('strong', tally), gameClock()));
}

/** @param {AuditionRow} row @param {boolean} isOver */
function entry({ number, category, board, solved }, isOver) {
	const isMissed = isOver && !solved;
	return h('li', { class: solved && 'solved won' },
		h('p.label', `${number}. ${category}`, (solved || isMissed) && h('span.mark', solved ? ' ✓ Solved' : ' Missed')),
		isMissed ? tiles(board.replace(/\p{L}\p{M}*/gu, '_'), { answer: board }) : tiles(board));
}

/** @param {GameView} game */
async function stop(game) {
	const isSure = await confirmedIn(game, 'Stop the audition?', 'It is marked as it stands.', 'Stop');
	if (isSure) await move('/done');
}
