// Says words aloud with the browser's own voices.

/** @import { Speech } from '../protocol.js' */
import { changed } from './state.js';

const USUAL_RATE = 0.9;
const SLOW_RATE = 0.6;

/** A browser lists its voices a moment after it is first asked. One that has none never says so. */
const SEARCH_MS = 1500;

/** Apple's devices list these jokes among their English voices, and before most of them. */
const NOVELTIES = new Set(`Albert,Bad News,Bahh,Bells,Boing,Bubbles,Cellos,Good News,Jester,Organ,Superstar,Trinoids,\
Whisper,Wobble,Zarvox`.split(','));

/** Errors that say nothing against the voice. `not-allowed` means that nobody has touched the page yet. */
const HARMLESS_ERRORS = ['interrupted', 'canceled', 'not-allowed'];

/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;

/** The voices that have failed, as one on the internet does behind a school's filter. @type {Set<string>} */
const failed = new Set();

/** @type {'not begun' | 'on' | 'over'} */
let search = 'not begun';
/** @type {string | undefined} */
let lastOccasion;

/** Whether it is too soon to tell which voices this device has. The first call begins the search. */
export function isSeekingVoices() {
	if (!synthesis) return false;
	if (search === 'not begun') {
		search = 'on';
		synthesis.onvoiceschanged = changed;
		setTimeout(() => {
			search = 'over';
			changed();
		}, SEARCH_MS);
	}
	return search === 'on' && synthesis.getVoices().length === 0;
}

/**
 * The best voice for a language: one on the device if there is any, and then one of the right country.
 * @param {string | null} language a tag such as `fr-FR`
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function voiceFor(language) {
	if (!synthesis || !language || isSeekingVoices()) return undefined;
	// A bare `en` takes its country from the browser, if that is English too.
	const wanted = tidy(tidy(navigator.language).startsWith(`${language}-`) ? navigator.language : language);
	const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
		(voice.localService ? 4 : 0) + (tidy(voice.lang) === wanted ? 2 : 0) + (voice.default ? 1 : 0);
	return synthesis.getVoices()
		.filter((voice) => spokenLanguage(voice.lang) === spokenLanguage(language))
		.filter((voice) => !NOVELTIES.has(voice.name) && !failed.has(voice.name))
		.sort((one, other) => merit(other) - merit(one))[0];
}

/** Android writes `fr_FR`. @param {string} tag */
function tidy(tag) {
	return tag.replaceAll('_', '-').toLowerCase();
}

/** The language without its country, except that Hong Kong's Chinese is Cantonese. @param {string} tag */
function spokenLanguage(tag) {
	const parts = tidy(tag).split('-');
	return parts[0] === 'zh' && parts.includes('hk') ? 'yue' : parts[0];
}

/**
 * Says each text in turn, in place of whatever is being said. With no voice it does nothing.
 * @param {string[]} texts @param {Speech['language']} language @param {{ isSlow?: boolean }} [manner]
 */
export function speak(texts, language, { isSlow = false } = {}) {
	const voice = voiceFor(language);
	if (!voice) return;
	hush();
	for (const text of texts) {
		const utterance = new SpeechSynthesisUtterance(text);
		// Android goes by `lang` alone.
		Object.assign(utterance, { voice, lang: voice.lang.replaceAll('_', '-'), rate: isSlow ? SLOW_RATE : USUAL_RATE });
		utterance.onerror = ({ error }) => {
			if (HARMLESS_ERRORS.includes(error) || failed.has(voice.name)) return;
			failed.add(voice.name);
			speak(texts, language, { isSlow });
			changed();
		};
		synthesis?.speak(utterance);
	}
}

/**
 * For a screen to call as it is drawn. It speaks only if the last call was for another occasion.
 * @param {string} occasion @param {string[]} texts @param {Speech['language']} language
 */
export function speakOnce(occasion, texts, language) {
	if (occasion === lastOccasion || !voiceFor(language)) return;
	lastOccasion = occasion;
	speak(texts, language);
}

/** For the tap that begins a practice or a test. An iPad stays silent until it has spoken during a tap. */
export function prepareToSpeak() {
	lastOccasion = undefined;
	if (synthesis?.getVoices().length) synthesis.speak(new SpeechSynthesisUtterance(''));
}

export function hush() {
	synthesis?.cancel();
}
