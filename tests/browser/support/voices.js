// Stands in for the browser's speech, and notes what is said.

/** Reloads `page` on a device that has these voices, or with null, no speech at all. A voice may have an `error`. */
export async function giveVoices(page, voices) {
	await page.addInitScript(install, voices);
	await page.reload();
}

function install(voices) {
	window.spoken = [];
	let listed = null;
	const synthesis = voices && {
		// As in Chrome, the list is empty until a moment after it is first asked for.
		getVoices() {
			if (!listed) {
				setTimeout(() => {
					listed = voices;
					synthesis.onvoiceschanged?.();
				}, 100);
			}
			return (listed ??= []);
		},
		speak({ text, voice, lang, rate, onerror }) {
			if (voice?.error) setTimeout(() => onerror({ error: voice.error }));
			else if (text) window.spoken.push({ text, voice: voice.name, lang, rate });
		},
		cancel() {},
	};
	Object.defineProperty(window, 'speechSynthesis', { value: synthesis ?? undefined });
	window.SpeechSynthesisUtterance = class {
		constructor(text) {
			this.text = text;
		}
	};
}

/** Waits until at least `count` things have been said since the last call, and gives them all. */
export async function heard(page, count) {
	await page.waitForFunction((least) => window.spoken.length >= least, count);
	return page.evaluate(() => window.spoken.splice(0));
}
