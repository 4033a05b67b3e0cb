// The shapes that the page's JSDoc refers to. This file is only for the type checker, and is not served.
// What the server sends is in protocol.d.ts, which is generated from the server's own types.

import type { Block, Reply } from './protocol.js';

export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;
export type Notice = BlockOf<'notice'>;
export type Table = BlockOf<'table'>;
export type NoticeOf<Code extends Notice['code']> = Extract<Notice, { code: Code }>;
export type RowsOf<Code extends Table['code']> = Extract<Table, { code: Code }>['rows'];
export type Listeners = { [Code in Notice['code']]?: (notice: NoticeOf<Code>) => void };

/** An entry of a class's word list. */
export interface Entry {
	word: string;
	hint: string;
	topic: string;
	also: string[];
}

/** What `/class/words` answered: `entries`, or else an `error`. With no answer there is no `status`. */
export interface Reading {
	status?: number;
	entries?: Entry[];
	warnings?: string[];
	error?: string;
	problems?: { entry: number; error: string }[];
	rows?: string[][];
	columns?: string | null;
	separator?: string | null;
	sheet?: string | null;
	sheets?: string[];
}

// The rest is the page's own.

/** An entry as its cells are typed. The `id` stays with it through edits. */
export type Row = Readonly<{ id: number; word: string; hint: string; topic: string; also: string }>;

/** A class's list as it is being edited. */
export interface Draft {
	code: string;
	key: string;
	/** The list as the server last had it. Null until it has been fetched. */
	saved: Row[] | null;
	/** That list with the teacher's edits, and without the words that are being brought in. */
	rows: Row[];
	intake: Intake | null;
	pasted: string;
	showing: Showing;
	history: { step?: string; before: Pick<Draft, 'rows' | 'intake' | 'showing'> }[];
	/** Why the server refused a row. Editing it makes a new row, which has none. */
	problems: Map<Row, string>;
	/** Why the list was not fetched or saved. */
	failure: string | null;
	isSaving: boolean;
	/** A save got no clear answer, so the server may not have `saved` any more. */
	isUnconfirmed: boolean;
}

/** Which rows of a list are on the screen: a `group` or the finds of a `search`, by their `ids`, or else all. */
export type Showing = Readonly<{ group: string; search: string; ids: Set<number> | null; page: number }>;

/** Words that have been pasted or uploaded, and are not saved yet. */
export interface Intake {
	file: Blob;
	/** The lines of a pasted list, for its warnings to quote. A file has none here. */
	lines: string[];
	choices: ReadingChoices;
	reading: Reading;
	/** The server was unsure, and the choices are its suggestion. */
	isGuess: boolean;
	rows: Row[];
	/** The ids of the rows that came with no topic, and the topic that they are given. */
	untitled: Set<number>;
	topic: string;
	replacesList: boolean;
}

/** How a file is to be read. An empty text leaves it to the server. */
export interface ReadingChoices {
	layout: string;
	separator: string;
	sheet: string;
	/** For the layout `columns`: what each column holds, and which of the first rows names them, or -1. */
	roles: string[];
	header: number;
}

/** A sentence on the screen. */
export interface Remark {
	text: string;
	tone: 'good' | 'bad' | 'plain';
}

/** What it takes to get back into a room. */
export interface Seat {
	code: string;
	name: string;
	/** The host key, if this page has it. */
	key: string | null;
	/** A key that the server was told to put in its place, and has not confirmed. */
	nextKey?: string;
	isClass: boolean;
	/** A class's, as its teacher last saw it. */
	title?: string | null;
	isPublic?: boolean;
}

/** Why the connection has ended. */
export type Goodbye = Pick<NoticeOf<'goodbye'>, 'reason' | 'text'>;

/** What the page knows besides the view. */
export interface State {
	/** `moving` is a reconnection that needs no mention. `stopped` waits for the player. */
	connection: 'starting' | 'ready' | 'moving' | 'lost' | 'stopped';
	/** Whether the connection has ever been ready, so that there is something to draw. */
	hasLoaded: boolean;
	/** How many answers from the server are overdue. */
	overdue: number;
	goodbye: Goodbye | null;
	/** A sentence that floats over the screen. */
	message: Remark | null;
	topics: string[];
	alphabet: string[] | null;
	/** Whether a word in play may have an accent. */
	hasAccents: boolean;
	/** The latest sentence about the game, shown under it. */
	remark: Remark | null;
	/** The answer to `review`, for the game that has just ended. */
	review: Reply | null;
	/** The one offer to keep a record is made under the game that has just ended. */
	offersRecord: boolean;
	/** The number of the last word of practice whose ending the pupil has moved on from. */
	dismissedGame: number | null;
	seat: Seat | null;
	invitation: NoticeOf<'join_link'> | null;
	/** When the round opens, and when it, the move or the game ends, by `Date.now()`. Each is null where it does not apply. */
	clock: { opensAt: number | null; endsAt: number | null; movesOnAt: number | null };
	/** What each player has just said, by name. */
	reactions: Map<string, NoticeOf<'reaction'>>;
	/** Why the player is out of the room, and the seat that they had. */
	removal: { notice: NoticeOf<'kicked'>; seat: Seat | null } | null;
}

/** Each is empty for "any". `roundLevel` is for the rounds that a host deals. */
export interface Choices {
	level: string;
	topic: string;
	roundLevel: string;
	/** What follows `match`. */
	matchFormat: string;
	puzzleCount: string;
	practiceTopic: string;
}

/** What a pupil has typed in a test that the server does not have yet, by the word's number. */
export interface Paper {
	sitting: string;
	unsent: Record<number, string>;
}

/** What a game shows of a word that is practised by ear. While the word is on show, there is no way to type. */
export interface ByEar {
	clue: import('./core/dom.js').Child;
	tool?: import('./core/dom.js').Child;
	isLooking?: boolean;
}

/** What sessionStorage holds: it survives a reload, and ends with the tab. */
export interface TabItems {
	choices: Choices;
	/** The level and topic that the last game alone was asked for with, and that game's number. */
	dealtWith: { number: number; terms: string[] };
	/** Only a teacher's. */
	seat: Seat;
	/** The other classes that the teacher has had open in this tab. */
	classes: Seat[];
	/** In the projector's window, the class that it shows. */
	projected: Seat;
	/** The teacher has opened a projector from this tab, so its screen may be on the wall. */
	hasProjected: boolean;
	/** This tab has been connected before, so loading the page in it is a reload. */
	hasSettled: boolean;
	/** The teacher has not yet said that she has kept her new key. */
	isKeyNew: boolean;
	/** A key that the teacher is being shown, and has not yet agreed to change to. */
	offeredKey: string;
	/** What is not saved of each class's list, by its code. A number among the rows is the id of a saved one. */
	drafts: Record<string, { saved?: Row[] | null; rows?: (Row | number)[]; pasted: string }>;
	/** The teacher has her device speak each word of a test. */
	speaksTest: boolean;
	paper: Paper;
	/** The pupil would rather look at each word of a practice than hear it. */
	cannotHear: boolean;
}

/** What localStorage holds. A player key or a class's key is put there only if its owner asks. */
export interface DeviceItems {
	/** The key from `hold`, for a player who has no `playerKey`. */
	heldKey: string;
	/** The tab that is the player, by a name that it made up. */
	playingTab: string;
	/** The player's, in a room or as a pupil. */
	seat: Seat;
	/** The code of a room that refuses this visit, though not its name. */
	kickedFrom: string;
	/** The instance that has the room, where there are several. */
	instance: string;
	playerKey: string;
	/** The name that the player gave for public tables. No other name is ever shown to strangers. */
	tableName: string;
	wasOfferedRecord: boolean;
	/** The latest daily of a player who keeps no record. */
	daily: import('./protocol.js').GameView;
	classes: Seat[];
}

/** A screen's name for the tab, and its content. `isBare` leaves out the page's header. */
export interface Screen {
	title: string;
	content: import('./core/dom.js').Child;
	isBare?: boolean;
}
