// The clue of a word that is practised by ear. The device speaks it; or, with no voice, it is look, cover, write.

/** @import { GameView, Speech } from '../../protocol.js' */
/** @import { ByEar } from '../../types.js' */
import { h } from '../../core/dom.js';
import { isSeekingVoices, speak, speakOnce, voiceFor } from '../../core/speech.js';
import { announce, changed } from '../../core/state.js';
import { tab } from '../../core/storage.js';
import { spelledOut } from '../../core/wording.js';
import { button } from '../../parts/controls.js';

/** The pupil's last choice to look at a word or to cover it. @type {{ word: string, isLooking: boolean } | null} */
let chosen = null;

/**
 * @param {GameView} game @param {Speech} say
 * @returns {ByEar}
 */
export function byEar(game, say) {
	const { word, language } = say;
	// The word must not flash up on a device that is about to find its voice.
	if (isSeekingVoices()) return { clue: h('p.clue', 'Looking for a voice…') };
	const hasVoice = Boolean(voiceFor(language));
	if (!hasVoice || tab.get('cannotHear')) {
		return { ...lookCoverWrite(game, say), tool: hasVoice && button('Use sound', () => setCannotHear(false)) };
	}
	speakOnce(`${game.number} ${word}`, [word], language);
	const clue = [
		!game.hint && h('p.clue.large', 'Listen, and spell the word'),
		h('div.actions',
			button('Say it again', () => speak([word], language), { class: 'primary' }),
			button('Slower', () => speak([word], language, { isSlow: true }))),
	];
	return { clue, tool: button('I can’t hear it', () => setCannotHear(true)) };
}

/** @param {boolean} cannotHear */
function setCannotHear(cannotHear) {
	tab.set('cannotHear', cannotHear);
	changed();
}

/** @param {GameView} game @param {Speech} say */
function lookCoverWrite({ number, hint, tries }, { word, language }) {
	const thisWord = `${number} ${word}`;
	// A hint is a clue in itself, so that word begins covered.
	const isLooking = chosen?.word === thisWord ? chosen.isLooking : !hint && tries.length === 0;
	function toggle() {
		chosen = { word: thisWord, isLooking: !isLooking };
		if (!isLooking) announce(`${word}: ${spelledOut(word)}.`);
		changed();
	}
	if (!isLooking) return { clue: button(hint ? 'Look at the word' : 'Look again', toggle) };
	const clue = [
		h('p.clue.dictated',
			h('span.label', 'Look, cover, write'), h('bdi', { lang: language, translate: 'no' }, word)),
		button('Cover it', toggle, { class: 'primary large', focus: true }),
	];
	return { clue, isLooking };
}
