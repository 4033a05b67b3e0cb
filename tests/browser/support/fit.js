// The cramped screens that every part of the page must fit.

import assert from 'node:assert/strict';

export const NARROW = { name: 'narrow', width: 320, height: 568, fontSize: 16 };
export const SIDEWAYS = { name: 'sideways', width: 844, height: 390, fontSize: 16 };
export const LARGE_TEXT = { name: 'large-text', width: 390, height: 844, fontSize: 32 };
export const CRAMPED = [NARROW, SIDEWAYS, LARGE_TEXT];

/** Runs `check` on each of `screens`. The font size is the browser's own setting, as a reader would change it. */
export async function onEach(page, screens, check) {
	const viewport = page.viewportSize();
	const browser = await page.context().newCDPSession(page);
	async function become({ width, height, fontSize = 16 }) {
		await browser.send('Page.setFontSizes', { fontSizes: { standard: fontSize } });
		await page.setViewportSize({ width, height });
	}
	for (const screen of screens) {
		await become(screen);
		await check(screen);
	}
	await become(viewport);
	await browser.detach();
}

/** Checks that nothing is cut off or broken on any cramped screen. */
export function checkFit(page, name) {
	return onEach(page, CRAMPED, async (screen) => {
		const folder = process.env.SCREENSHOTS;
		if (folder) await page.screenshot({ path: `${folder}/${name}-${screen.name}.png`, fullPage: true });
		assert.deepEqual(await page.evaluate(misfits), [], `${name}, ${screen.name}`);
	});
}

/** Runs in the page. A wide table may scroll sideways within itself, unless it is the standings. */
function misfits() {
	const { clientWidth, scrollWidth } = document.documentElement;
	const found = scrollWidth > clientWidth ? [`The page is ${scrollWidth} wide`] : [];
	const isShown = (element) =>
		element.checkVisibility() && getComputedStyle(element).clipPath !== 'inset(50%)' && !element.closest('.unseen');
	for (const element of [...document.querySelectorAll('#app *, dialog[open], dialog[open] *')].filter(isShown)) {
		// A drawing is cut to its own box, which is checked.
		if (element.ownerSVGElement) continue;
		if (element.closest('.scrolls') && !element.closest('.result')) continue;
		const { left, right } = element.getBoundingClientRect();
		const isClipped = getComputedStyle(element).overflowX !== 'visible' && !element.matches('input, select, textarea')
			&& element.scrollWidth > element.clientWidth + 1;
		if (left < -1 || right > clientWidth + 1 || isClipped) found.push(`Cut off: ${nameOf(element)}`);
		// A name, a link or a code may be of any length, and so may break.
		if (!element.closest('bdi, code, .link, .code')) found.push(...brokenWords(element));
	}
	return found;

	function nameOf(element) {
		return `${element.localName}.${element.getAttribute('class')} ${element.textContent.slice(0, 40)}`;
	}

	function brokenWords(element) {
		const texts = [...element.childNodes].filter((node) => node instanceof Text);
		return texts.flatMap((text) => [...text.data.matchAll(/\b[a-z]{2,12}\b/gi)].flatMap(({ 0: word, index }) => {
			const range = new Range();
			range.setStart(text, index);
			range.setEnd(text, index + word.length);
			return new Set([...range.getClientRects()].map((line) => line.top)).size > 1 ? [`Broken: ${word}`] : [];
		}));
	}
}
