// The teacher's Test tab: starting a spelling test, the word to read out, and the marks.

/** @import { MarkRow, RoomView, TestProgress, TestWord } from '../../protocol.js' */
import { h } from '../../core/dom.js';
import { isSeekingVoices, voiceFor } from '../../core/speech.js';
import { counted } from '../../core/wording.js';
import { bar, isolated, table } from '../../parts/controls.js';
import { currentMatch } from '../../parts/match.js';
import { topicChoice } from '../../parts/round.js';
import { invitation } from '../../parts/sharing.js';
import {
	currentWord, movingButtons, sayButton, sentenceOf, speakingButtons, startButton, voiceSwitch,
} from './dictation.js';
import { forHerEyes, projectHereCard } from './projecting.js';

/** @param {RoomView} room */
export function testTab(room) {
	const test = room.round?.test;
	const marks = room.test?.marks;
	return h('div.columns.lopsided',
		h('div.stack', test ? liveCard(room, test) : [marks && marksCard(marks), startCard(room)]),
		h('div.stack', test && earlierWords(room), invitation('Pupils join with'), projectHereCard()));
}

/** @param {RoomView} room */
function startCard(room) {
	const pupils = room.members - 1;
	const label = pupils > 0 ? `Start the test for ${counted(pupils, 'pupil')}` : 'Waiting for a pupil';
	const busyWith = currentMatch(room) ? 'match' : room.round && 'round';
	const start = startButton(label, { class: 'primary large', disabled: pupils === 0 });
	return h('section.card',
		h('h2', room.test?.marks ? 'Another test' : 'Spelling test'),
		h('p', 'You read out up to 20 words, in a shuffled order, and pupils type them. All are marked at the end.'),
		h('div.fields', topicChoice(room)),
		voiceSetting(room.spoken_language),
		h('p.note', 'The words are for your eyes, so keep this window off the wall. The projector never shows them.'),
		busyWith ? h('p.problem', `A test can start once the ${busyWith} has ended.`) : start,
		room.game !== 'spell' && h('p.note', 'For pupils to practise by ear during the week, choose the game Spell under ',
			h('a', { href: '#room' }, 'Lesson'), '.'));
}

/** @param {string | null} language */
function voiceSetting(language) {
	if (isSeekingVoices()) return null;
	if (voiceFor(language)) return voiceSwitch();
	const advice = language
		? 'This device has no voice for the words’ language, so you read them out. You can change the language under '
		: 'For devices to speak the words, here and in practice, choose their language under ';
	return h('p.note', advice, h('a', { href: '#room/settings' }, 'Settings'), '.');
}

/** @param {RoomView} room @param {TestProgress} test */
function liveCard(room, test) {
	const word = currentWord();
	const pupils = room.round?.playing ?? 0;
	const waiting = room.test?.waiting_for ?? [];
	return h('section.card',
		h('h2', `Word ${test.number} of ${test.words}`),
		word && forHerEyes('The word to read out', wordToRead(word)),
		h('div.actions', movingButtons(test), speakingButtons()),
		voiceSetting(room.spoken_language),
		// A page sends an answer as it is typed, so nobody can tell that it is finished.
		h('p', h('strong', `${test.answered} of ${pupils}`), ` ${test.answered === 1 ? 'has' : 'have'} written something.`),
		bar(test.answered / pupils),
		waiting.length > 0 && forHerEyes('Who has not', h('p.note', 'Nothing yet from ',
			waiting.map((name, index) => [index > 0 && ', ', isolated(name)]))));
}

/** @param {TestWord} word */
function wordToRead(word) {
	const sentence = sentenceOf(word);
	return h('div.stage.dictation', { 'aria-live': 'polite', 'aria-atomic': true },
		h('p.clue.dictated', { lang: word.say.language, translate: 'no' }, isolated(word.word)),
		word.hint && h('p.clue', h('span.label', sentence ? 'Sentence' : 'Hint'), isolated(sentence ?? word.hint)));
}

/** For reading them all through again, or one for a pupil who missed it. @param {RoomView} room */
function earlierWords(room) {
	const words = room.test?.read_out.slice(0, -1) ?? [];
	return words.length > 0 && h('section.card', h('details',
		h('summary', 'The earlier words'),
		h('ol.players', words.map((word) => h('li',
			h('span.place', word.number), h('span.name', { translate: 'no' }, isolated(word.word)), sayButton(word))))));
}

/** @param {MarkRow[]} marks */
function marksCard(marks) {
	const rows = marks.map(({ player, right, words }) =>
		[isolated(player), h('span.measure', bar(right / words), `${right}/${words}`)]);
	return h('section.card.marks',
		h('h2', 'The test is marked'),
		marks.length > 0 ? forHerEyes('The marks', table('Marks', ['Pupil', 'Right'], rows)) : h('p', 'Nobody took it.'),
		h('p.note', 'Each pupil sees their own corrections. The marks are kept under ',
			h('a', { href: '#room/progress' }, 'Progress'), ', and the wrong answers under ',
			h('a', { href: '#room/report' }, 'Report'), '.'));
}
