// Turns the server's blocks into state. It notes what it is told, and knows no rule of any game.

/** @import { Board, Game, Listeners, Notice, Outcome, Reply } from '../types.js' */
import { rowsOf } from './replies.js';
import { route } from './route.js';
import { announce, changed, remark, state, tell } from './state.js';
import { device } from './storage.js';
import { counted, slipOf, spelledOut, wordsFor } from './wording.js';

/** Notices that are for terminals, that the screens show in another way, or that whoever asked deals with. */
const UNSAID = new Set(`welcome choose styles help examples what_next play_again score left_room waiting counts
	member_finished room_opened room_joined kicked elsewhere held saved resumed no_such_key rekeyed recoded report
	turning_point last_game best tip phrase_word`.split(/\s+/));

/** Notices about a move, which belong under the game. */
const ABOUT_A_MOVE = new Set(`not_a_letter not_a_word already_guessed cannot_fit no_hint also_right
	close_answer`.split(/\s+/));

/** @type {Listeners} */
const LISTENERS = {
	topics: ({ topics, alphabet }) => Object.assign(state, { topics, alphabet }),
	stats: (stats) => Object.assign(state, { stats }),

	game_started: ({ game, date }) => begin(game, { date }),
	how_to_play: ({ letters }) => note({ letters }),
	lineup: ({ words }) => note({ lineup: words }),
	ask_letter: ({ tries_left }) => note({ asks: 'letter', triesLeft: tries_left }),
	ask_word: ({ tries_left }) => note({ asks: 'word', triesLeft: tries_left }),
	share: ({ text }) => note({ share: text.replace(/^Share: /, '') }),
	ask_spelling({ letters, tries_left, text }) {
		note({ asks: 'spelling', letters, triesLeft: tries_left });
		announce(text);
	},
	hint(hint) {
		note({ hint });
		announce(`Hint: ${hint.hint}`);
	},
	still_possible({ words }) {
		note({ stillPossible: words });
		announce(`That leaves ${words.join(', ')}.`);
	},
	letter_tried({ letter, hit, tries_left }) {
		state.game?.tries.push({ letter, hit });
		note({ triesLeft: tries_left });
		remark(hit ? `Yes, it has ${letter}.` : `No ${letter}.`, hit ? 'good' : 'bad');
		announce(`${counted(tries_left, 'try', 'tries')} left.`);
	},
	misspelt(misspelt) {
		state.game?.misspellings.push(misspelt);
		note({ triesLeft: misspelt.tries_left });
		remark(`Not quite. ${slipOf(misspelt)}`, 'bad');
		announce(`Right so far: ${spelledOut(misspelt.word)}. ${counted(misspelt.tries_left, 'try', 'tries')} left.`);
	},

	practice_word(practice) {
		const ended = state.game?.practice && state.game.outcome?.word ? state.game : null;
		begin(practice.game, { practice });
		state.lingering = ended;
	},
	practice_done(practiceDone) {
		const lingering = state.game?.outcome?.word ? state.game : null;
		Object.assign(state, { practiceDone, lingering, game: null });
	},

	countdown({ round, seconds, text }) {
		Object.assign(state, { game: null, lingering: null, practiceDone: null, result: null });
		state.round = { number: round, opensAt: Date.now() + seconds * 1000, endsAt: null };
		announce(text);
	},
	called_off({ text }) {
		state.round = null;
		tell(text);
	},
	round_started({ round, seconds, game, text }) {
		begin(game, { round });
		state.round = { number: round, opensAt: null, endsAt: null };
		setClock(seconds);
		announce(text);
	},
	time_left: ({ seconds }) => setClock(seconds),
	round_ended({ round, word }) {
		state.result = { round, word, standings: [], canReview: Boolean(state.game?.board && state.game.round) };
		state.round = null;
		if (state.game?.round === round) state.game = null;
		announce(route()[1] === 'projector' ? `Round ${round} is over.` : `Round ${round} is over. The word was ${word}.`);
	},
	room_state(room) {
		state.room = room;
		const { round } = room;
		if (!round) state.round = null;
		else if (state.round?.number !== round.number) {
			state.round = { number: round.number, opensAt: round.open ? null : Date.now(), endsAt: null };
		}
		if (round?.open) setClock(round.seconds_left);
		if (state.game?.round && state.game.round !== round?.number) state.game = null;
	},
	join_link(invitation) {
		// The one that comes unasked has no QR code.
		if (invitation.qr || invitation.link !== state.invitation?.link) state.invitation = invitation;
	},
	timer: ({ seconds }) => Object.assign(state.room ?? {}, { timer: seconds }),
	topic_set: ({ topic }) => Object.assign(state.room ?? {}, { topic }),
	lock_set: ({ locked }) => Object.assign(state.room ?? {}, { locked }),
	game_set({ game, without_hint }) {
		Object.assign(state.room ?? {}, { game });
		if (without_hint > 0) {
			tell(`${counted(without_hint, 'word has', 'words have')} no hint, so the clue will be the letters, shuffled.`);
		}
	},
};

/** @param {Reply} reply */
export function takeIn(reply) {
	for (const block of reply.blocks) {
		if (block.type === 'board') takeBoard(block);
		else if (block.type === 'outcome') takeOutcome(block);
		else if (block.type === 'notice') takeNotice(block);
	}
	state.who = rowsOf(reply, 'who') ?? state.who;
	if (state.result) state.result.standings = rowsOf(reply, 'standings') ?? state.result.standings;
	// A round can start without dealing this player in.
	if (state.game && !state.game.board && !state.game.asks) state.game = null;
	changed();
}

/** @param {Notice} notice */
function takeNotice(notice) {
	const listener = /** @type {Record<string, ((notice: Notice) => void) | undefined>} */ (LISTENERS)[notice.code];
	if (listener) listener(notice);
	else if (notice.code === 'member_joined') announce(notice.text);
	else if (ABOUT_A_MOVE.has(notice.code) && state.game) remark(wordsFor(notice), notice.refused ? 'bad' : 'plain');
	else if (!UNSAID.has(notice.code)) tell(wordsFor(notice), notice.refused ? 'bad' : 'plain');
}

/** @param {Board} board */
function takeBoard(board) {
	note({ board });
	if (board.guess) {
		state.game?.tries.push({ letter: board.guess, hit: Boolean(board.hit) });
		remark(board.hit ? `Yes, ${board.guess}.` : `No, not ${board.guess}.`, board.hit ? 'good' : 'bad');
	}
	announce(`${spelledOut(board.word)}. ${counted(board.guesses_left, 'guess', 'guesses')} left.`);
}

/** @param {Outcome} outcome */
function takeOutcome(outcome) {
	if (outcome.result === 'abandoned') {
		state.game = null;
		return;
	}
	const offersRecord = !state.seat && !device.get('playerKey') && !device.get('wasOfferedRecord');
	if (offersRecord) device.set('wasOfferedRecord', true);
	note({ outcome, offersRecord });
	announce(`${outcome.result === 'won' ? 'Solved!' : 'Not solved.'} ${outcome.word ? `It was ${outcome.word}.` : ''}`);
}

/** @param {string} kind @param {Partial<Game>} details */
function begin(kind, details) {
	state.game = { id: Math.random(), kind, tries: [], misspellings: [], ...details };
	Object.assign(state, { lingering: null, practiceDone: null, result: null });
}

/** @param {Partial<Game>} details */
function note(details) {
	if (state.game) Object.assign(state.game, details);
}

/** The server counts in whole seconds, so a clock that nearly agrees is left to run. @param {number | null} seconds */
function setClock(seconds) {
	if (!state.round || seconds === null) return;
	const endsAt = Date.now() + seconds * 1000;
	if (Math.abs(endsAt - (state.round.endsAt ?? 0)) > 1500) state.round.endsAt = endsAt;
}
