// The shapes that the page's JSDoc refers to. This file is only for the type checker, and is not served.
// The first half follows docs/protocol.md, and lists only the fields that the page reads.

export interface Reply {
	prompt: string | null;
	push: boolean;
	blocks: Block[];
}

export type Block = Board | Outcome | Words | Phrases | Table | Csv | Notice;

export interface Board {
	type: 'board';
	word: string;
	missed: string[];
	guesses_left: number;
	unused: string | null;
	guess: string | null;
	hit: boolean | null;
}

export interface Outcome {
	type: 'outcome';
	result: 'won' | 'lost' | 'abandoned';
	word: string | null;
}

export interface Words {
	type: 'words';
	words: string[];
	total: number;
	remaining: number;
}

export interface Phrases {
	type: 'phrases';
	phrases: string[];
}

export interface Table {
	type: 'table';
	code: string;
	rows: unknown[];
}

export interface Csv {
	type: 'csv';
	text: string;
}

export interface Notice {
	type: 'notice';
	code: string;
	text: string;
	refused: boolean;
}

export type Status = 'waiting' | 'playing' | 'solved' | 'unsolved' | 'left';

export interface Tries {
	tries: number;
	first_try: number;
	solved: number;
}

/** A row of each table, by the table's code. */
export interface Rows {
	menu: { command: string; summary: string };
	commands: { command: string };
	who: { player: string; status: Status; found: number | null; misses: number | null; role: string | null };
	standings: { place: number | null; player: string; status: Status; misses: number; seconds: number; points: number };
	review: { guess: string; hit: boolean; fits: number; chance: number | null; best: string | null };
	report_words: Tries & { word: string; wrong_answers: string | null };
	report_pupils: Tries & { player: string; hard_words: string | null };
}

export interface Progress {
	number: number;
	players: number;
	playing: number;
	solved: number;
	leaders: string[];
}

export interface RunningRound extends Progress {
	game: string;
	open: boolean;
	seconds: number | null;
	seconds_left: number | null;
	hint: string | null;
}

/** The further fields of each notice, by the notice's code. */
export interface Fields {
	goodbye: { reason: string };
	topics: { topics: string[]; alphabet: string[] | null };
	game_started: { game: string; date?: string };
	how_to_play: { letters: number };
	hint: { hint: string; shuffled?: string[] };
	ask_letter: { tries_left: number };
	ask_word: { tries_left: number };
	ask_spelling: { letters: number; tries_left: number };
	letter_tried: { letter: string; hit: boolean; tries_left: number };
	misspelt: { attempt: string; word: string; right: number; slip: string; tries_left: number };
	lineup: { words: string[] };
	still_possible: { words: string[] };
	share: object;
	turning_point: { number: number | null };
	best: { letter: string; total: number };
	tip: object;
	stats: {
		played: number;
		wins: number;
		streak: number;
		best_streak: number;
		daily_streak: number;
		daily_played: boolean;
		wins_by_misses: number[];
		saved: boolean;
	};
	saved: { key: string };
	held: { key: string };
	resumed: { same_visit: boolean; saved: boolean };
	forgotten: object;
	room_opened: { room: string; key: string; name: string; class: boolean };
	room_joined: { room: string; name: string; class: boolean };
	join_link: { link: string | null; qr?: string[] | null };
	kicked: { reason: string };
	elsewhere: { address: string | null };
	timer: { seconds: number | null };
	game_set: { game: string; without_hint: number };
	topic_set: { topic: string | null };
	lock_set: { locked: boolean };
	rekeyed: { key: string };
	recoded: { room: string };
	called_off: object;
	countdown: { round: number; seconds: number };
	round_started: { round: number; seconds: number | null; game: string };
	time_left: { seconds: number };
	round_ended: { round: number; word: string };
	practice_word: { number: number; words: number; again: boolean; game: string };
	practice_done: { solved: number; words: number };
	report: { words_left_out: number };
	room_state: {
		room: string;
		class: boolean;
		host: string | null;
		host_present: boolean;
		is_host: boolean;
		members: number;
		game: string;
		topic: string | null;
		timer: number | null;
		locked: boolean;
		own_words: number | null;
		round: RunningRound | null;
		last_round: Progress | null;
	};
}

export type NoticeOf<Code extends keyof Fields> = Notice & Fields[Code];
export type Room = NoticeOf<'room_state'>;
export type Listeners = { [Code in keyof Fields]?: (notice: NoticeOf<Code>) => void };

/** An entry of a class's word list. */
export interface Entry {
	word: string;
	hint: string | null;
	topic: string | null;
	also: string[];
}

/** What `PUT /class/words` made of a file: `entries`, or else an `error`. */
export interface Reading {
	entries?: Entry[];
	warnings?: string[];
	error?: string;
	rows?: string[][];
	columns?: string | null;
	separator?: string | null;
}

// The rest is the page's own.

/** A game that the server offers. */
export interface Kind {
	name: string;
	summary: string;
	takesLevel: boolean;
	takesTopic: boolean;
}

/** All that the server has shown of one game. */
export interface Game {
	/** Differs from one game to the next. */
	id: number;
	kind: string;
	tries: { letter: string; hit: boolean }[];
	misspellings: NoticeOf<'misspelt'>[];
	/** The day of a daily. */
	date?: string;
	/** The round that it is a board in. */
	round?: number;
	practice?: NoticeOf<'practice_word'>;
	board?: Board;
	/** The question of a game that has no board. */
	asks?: 'letter' | 'word' | 'spelling';
	letters?: number;
	triesLeft?: number;
	hint?: NoticeOf<'hint'>;
	lineup?: string[];
	stillPossible?: string[];
	/** The latest sentence about the game, shown under it. */
	remark?: Message;
	outcome?: Outcome;
	share?: string;
	/** The one offer to keep a record is made under this game. */
	offersRecord?: boolean;
}

export interface Message {
	text: string;
	tone: 'good' | 'bad' | 'plain';
}

/** What it takes to get back into a room. */
export interface Seat {
	code: string;
	name: string;
	/** The host key, if this page has it. */
	key: string | null;
	isClass: boolean;
}

/** The round in progress. Its times are those of `Date.now()`. */
export interface Round {
	number: number;
	/** Null once it is open. */
	opensAt: number | null;
	/** Null if it has no limit. */
	endsAt: number | null;
}

export interface RoundResult {
	round: number;
	word: string;
	standings: Rows['standings'][];
	canReview: boolean;
}

export interface State {
	/** `moving` is a reconnection that needs no mention. `stopped` waits for the player. */
	connection: 'starting' | 'ready' | 'moving' | 'lost' | 'stopped';
	/** Whether the connection has ever been ready, so that there is something to draw. */
	hasLoaded: boolean;
	goodbye: NoticeOf<'goodbye'> | null;
	/** A sentence that floats over the screen. */
	message: Message | null;
	kinds: Kind[];
	topics: string[];
	alphabet: string[] | null;
	stats: NoticeOf<'stats'> | null;
	game: Game | null;
	/** A word of practice that has ended, and stays on show though the next has been dealt. */
	lingering: Game | null;
	practiceDone: NoticeOf<'practice_done'> | null;
	seat: Seat | null;
	room: Room | null;
	who: Rows['who'][];
	invitation: NoticeOf<'join_link'> | null;
	round: Round | null;
	result: RoundResult | null;
	/** Why the player is out of the room, and the seat that they had. */
	removal: { notice: NoticeOf<'kicked'>; seat: Seat | null } | null;
}

/** What sessionStorage holds: it survives a reload, and ends with the tab. */
export interface TabItems {
	/** The key from `hold`. */
	heldKey: string;
	/** The instance that has the room, where there are several. */
	instance: string;
	seat: Seat;
	game: Game;
	result: RoundResult;
	/** The teacher has not yet said that she has kept her new key. */
	isKeyNew: boolean;
}

/** What localStorage holds. A key is put there only if its owner asks. */
export interface DeviceItems {
	playerKey: string;
	wasOfferedRecord: boolean;
	classes: Seat[];
}

/** A screen's name for the tab, and its content. `isBare` leaves out the page's header. */
export interface Screen {
	title: string;
	content: import('./core/dom.js').Child;
	isBare?: boolean;
}
