// Tells the player what a reply says. What is on the screen comes from the view, never from here.

/** @import { Board, Reply } from '../protocol.js' */
/** @import { BlockOf, Listeners, Notice } from '../types.js' */
import { isAtWheel, isWheelGame, tellWheel } from '../parts/wheel.js';
import { route } from './route.js';
import { announce, changed, remark, state, tell } from './state.js';
import { device } from './storage.js';
import { view } from './view.js';
import { counted, spelledOut } from './wording.js';

const REACTION_MS = 6000;

/** Notices that are for terminals, that the view shows, or that whoever asked deals with. */
const UNSAID = new Set(`welcome online no_misses last_guess choose styles help examples what_next
	play_again score left_room waiting counts room_opened room_joined kicked elsewhere no_such_room held
	saved resumed no_such_key key_offered rekeyed recoded report class_progress pupil_progress turning_point
	last_game best tip phrase_word view_set stats game_started how_to_play lineup ask_letter ask_word share
	replay practice_word practice_done time_left timer topic_set lock_set title_set language_set listen_set
	say test_word answer_taken spun letter_called turn_passed puzzle_solved puzzle_unsolved ask_picks ask_phrase
	best_picks daily_compared`.split(/\s+/));

/** Notices that the view shows, but that a screen reader should hear. */
const ANNOUNCED = new Set(`hint ask_spelling still_possible countdown member_joined
	member_left member_finished match_started your_turn their_turn bot_seated audition_done
	test_started test_question test_answered test_marked test_ended`.split(/\s+/));

/** Notices about a move, which belong under the game. */
const ABOUT_A_MOVE = new Set(`not_a_letter not_a_word already_guessed cannot_fit no_hint also_right
	close_answer not_that_one not_your_turn cannot_afford bad_move bad_picks`.split(/\s+/));

/** The message that a round was stopped, which would be untrue of the next. @type {typeof state.message} */
let stopMessage = null;

/** @type {Listeners} */
const LISTENERS = {
	topics({ topics, skipped, total, alphabet, beyond_a_to_z: hasAccents }) {
		// The topics of the other pages stay on offer until those have come again.
		const before = state.topics.slice(0, skipped);
		const after = state.topics.slice(skipped + topics.length, total);
		Object.assign(state, { topics: [...before, ...topics, ...after], alphabet, hasAccents });
	},
	join_link(invitation) {
		// The one that comes unasked has no QR code.
		if (invitation.qr || invitation.link !== state.invitation?.link) state.invitation = invitation;
	},
	letter_tried({ text, hit, tries_left }) {
		remark(text, hit ? 'good' : 'bad');
		announce(`${counted(tries_left, 'question')} left.`);
	},
	misspelt({ text, word, slip, tries_left }) {
		if (slip === 'accent') state.hasAccents = true;
		remark(text, 'bad');
		announce(`Right so far: ${spelledOut(word)}. ${counted(tries_left, 'try', 'tries')} left.`);
	},
	round_stopped({ text }) {
		tell(text);
		stopMessage = state.message;
	},
	round_started({ text }) {
		if (state.message === stopMessage) state.message = null;
		announce(text);
	},
	round_ended({ round, word }) {
		if (view.room && isAtWheel(view.room)) return announce(`The puzzle is over. The phrase was ${word}.`);
		// A match counts its rounds from its own start, so the room's number would mislead.
		const over = view.room?.match ? 'The round is over.' : `Round ${round} is over.`;
		announce(route()[1] === 'projector' ? over : `${over} The word was ${word}.`);
	},
	reaction(said) {
		announce(said.text);
		state.reactions.set(said.name, said);
		setTimeout(() => {
			if (state.reactions.get(said.name) === said) state.reactions.delete(said.name);
			changed();
		}, REACTION_MS);
	},
	match_ended({ text }) {
		// Alone at the wheel, the last moves are still to be played out.
		if (view.room) announce(text);
	},
	wrong_answer({ text }) {
		remark(text, 'bad');
	},
	board_solved({ number, solved, boards }) {
		remark(`Yes, number ${number}!`, 'good');
		announce(`That is ${solved} of ${boards}.`);
	},
	hint_charged({ text }) {
		remark(text);
	},
	game_set({ text, without_hint }) {
		if (without_hint > 0) tell(state.seat?.isClass ? `${text} In practice, the word is spoken instead.` : text);
	},
};

/** @param {Reply} reply */
export function tellNews(reply) {
	tellWheel(reply);
	for (const block of reply.blocks) {
		if (block.type === 'board') tellBoard(block);
		else if (block.type === 'outcome') tellOutcome(block);
		else if (block.type === 'notice') tellNotice(block);
	}
}

/** @param {Notice} notice */
function tellNotice(notice) {
	const listener = /** @type {Record<string, ((notice: Notice) => void) | undefined>} */ (LISTENERS)[notice.code];
	const tone = notice.refused ? 'bad' : 'plain';
	if (listener) listener(notice);
	else if (ANNOUNCED.has(notice.code)) announce(notice.text);
	else if (ABOUT_A_MOVE.has(notice.code)) remark(notice.text, tone);
	else if (!UNSAID.has(notice.code)) tell(notice.text, tone);
}

/** @param {Board} board */
function tellBoard({ word, guess, hit, guesses_left }) {
	if (guess) remark(hit ? `Yes, ${guess}.` : `No, not ${guess}.`, hit ? 'good' : 'bad');
	announce(`${spelledOut(word)}. ${counted(guesses_left, 'guess', 'guesses')} left.`);
}

/** @param {BlockOf<'outcome'>} outcome */
function tellOutcome({ result, word }) {
	if (result === 'abandoned') return;
	if (!state.seat && !device.get('playerKey') && !device.get('wasOfferedRecord')) {
		device.set('wasOfferedRecord', true);
		state.offersRecord = true;
	}
	// The wheel's games have endings of their own.
	if (isWheelGame(view.game?.game)) return;
	announce(`${result === 'won' ? 'Solved!' : 'Not solved.'} ${word ? `It was ${word}.` : ''}`);
}
