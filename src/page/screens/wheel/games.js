// What the rest of the page uses of the wheel's games. parts/wheel.js fetches it.

/** @import { Child } from '../../core/dom.js' */
/** @import { GameView } from '../../protocol.js' */
import { auditionPanel } from './audition.js';
import { bonusPanel } from './bonus.js';
import { soloWheelPanel } from './turns.js';

export { hear, isPlayingOut } from './playback.js';
export { roomWheelPanel } from './turns.js';

/**
 * @param {GameView} game
 * @param {{ tools: Child, afterwards: Child }} extras more buttons during play; what to do once it has ended
 */
export function soloPanel(game, extras) {
	if (!game.wheel) return auditionPanel(game, extras.afterwards);
	if (game.game === 'bonus') return bonusPanel(game, game.wheel, extras.afterwards);
	return soloWheelPanel(game, game.wheel, extras);
}
