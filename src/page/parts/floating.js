// Messages float over the screen, but never over what the player needs in order to guess, or the answer.

const NEEDED = '.clue, .stage .tiles, .lineup, .result .tiles';

/** Moves the messages to just under the hint and the word, if they would cover either. */
export function keepMessagesClear() {
	const messages = /** @type {HTMLElement | null} */ (document.querySelector('.floating'));
	if (!messages) return;
	messages.style.top = messages.style.bottom = '';
	if (messages.childElementCount === 0) return;
	const needed = [...document.querySelectorAll(NEEDED)].map((element) => element.getBoundingClientRect());
	const { top, bottom, height } = messages.getBoundingClientRect();
	if (!needed.some((box) => box.top < bottom && box.bottom > top)) return;
	const under = Math.max(...needed.map((box) => box.bottom));
	const over = Math.min(...needed.map((box) => box.top)) - height;
	// They go above only if that is the one place where they can be read whole.
	messages.style.top = `${under + height > innerHeight && over >= 0 ? over : under}px`;
	messages.style.bottom = 'auto';
}
