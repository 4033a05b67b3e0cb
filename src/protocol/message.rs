//! Everything that the server can say in a sentence, as facts. The sentences are in `wording`.

use serde::Serialize;

use super::cases::{
    BadArguments, BadLength, BadName, BadQuery, CannotFit, CannotHelp, CommandAdvice, Doubt, Farewell,
    HelpFor, Lasting, NextStep, NoHint, NoReview, NotAWord, Removal, Repeat, Returning, RoomFull, RoundOver,
    TooMany, TurningPoint,
};
use super::daily::{DailyComparison, DailyResult};
use super::matches::{Reaction, RoundLabel};
use super::play::{Outcome, as_text};
use super::state::{Misspelling, PracticeWord, RoomState, Speech, Stats, TestWord, Topics};
use super::style::Style;
use super::table::Status;
use super::wheel::{BadMove, BestPicks, Passing, Wedge};
use crate::words::{Flaw, Letter};

/// One `notice` of the protocol.
///
/// In JSON, a variant's name in snake case is its `code`, and its fields follow in this order. Both are
/// promised to programs once they are released, and a test holds `docs/protocol.md` to them. A field
/// marked `skip` only chooses or fills in the sentence, so it is free to change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Message {
    // The visit
    Welcome,
    Online { players: usize },
    Styles,
    Choose,
    Help(#[serde(skip)] HelpFor),
    Examples,
    /// Only people are told this, when `help` has too many commands for a screen.
    #[serde(rename = "help")]
    MoreHelp {
        #[serde(skip)] commands: Vec<String>,
        #[serde(skip)] pages: Vec<&'static str>,
        #[serde(skip)] slash: &'static str,
    },
    WhatNext(#[serde(skip)] NextStep),
    Topics(Topics),
    Score { wins: u32, losses: u32, streak: u32 },
    Style {
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        style: Style,
    },
    ViewSet { on: bool },
    ListenSet { on: bool },
    Interrupted,
    StillHere,
    Goodbye { reason: Farewell },

    // Games
    GameStarted {
        game: &'static str,
        /// The day of a daily.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        date: Option<String>,
        /// Whether that is the date in UTC.
        #[serde(skip)]
        is_utc: bool,
        #[serde(skip)]
        opening: &'static str,
    },
    HowToPlay {
        letters: usize,
        /// The count when ß, œ and their like are typed as two letters.
        #[serde(skip)] letters_spelled_out: usize,
        #[serde(skip)] is_in_a_to_z: bool,
        #[serde(skip)] has_jamo: bool,
        #[serde(skip)] has_hint: bool,
    },
    Hint {
        hint: String,
        /// The word's letters, if they are the clue.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        shuffled: Option<Vec<String>>,
    },
    AskLetter { tries_left: usize, game: &'static str },
    AskWord { tries_left: usize, game: &'static str },
    LetterTried {
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        letter: Letter,
        hit: bool,
        tries_left: usize,
    },
    AlsoRight,
    NoMisses,
    LastGuess,
    CloseAnswer,
    Lineup { words: Vec<String> },
    StillPossible { words: Vec<String>, #[serde(skip)] tries_left: usize },
    AskSpelling {
        letters: usize,
        tries_left: usize,
        game: &'static str,
        #[serde(skip)] words: usize,
        #[serde(skip)] is_shuffled: bool,
    },
    Say(Speech),
    Misspelt(Misspelling),
    NotThatOne { attempt: String, #[serde(skip)] is_anagram: bool },
    TurningPoint { number: Option<usize>, #[serde(skip)] turn: TurningPoint },
    Share(DailyResult),
    DailyCompared(DailyComparison),
    Replay,
    DailyMoved,
    PlayAgain,
    LastGame { result: Outcome, word: Option<String>, #[serde(skip)] is_puzzle: bool },

    // The finder
    AskLength,
    AskChoice,
    AskLetters,
    AskPattern,
    PhraseWord { number: usize },
    /// The query parser words its own tips and errors, since the command line prints them too.
    Tip(#[serde(skip)] String),
    Best {
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        letter: Letter,
        total: usize,
    },
    NoWords,
    NothingLeft,

    // A player's key and record
    Saved { key: String },
    Held { key: String },
    /// `command` is null for a teacher, who comes back by her host key.
    HandedOver { command: Option<String>, #[serde(skip)] is_in_room: bool },
    Resumed { same_visit: bool, saved: bool, #[serde(skip)] to: Returning },
    Forgotten { #[serde(skip)] was_saved: bool },
    Stats(Stats),
    NotKept(#[serde(skip)] Doubt),
    NotLasting(#[serde(skip)] Lasting),

    // Rooms and classes
    RoomOpened { room: String, key: String, name: String, class: bool },
    RoomJoined { room: String, name: String, host: String, class: bool, public: bool, title: Option<String> },
    JoinLink {
        link: Option<String>,
        /// Absent unless the command was `link`, and null if there is no code to show.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        qr: Option<Option<Vec<String>>>,
    },
    LeftRoom,
    Kicked { reason: Removal, banned: bool },
    NowHost,
    MemberJoined { name: String, members: usize },
    MemberLeft { name: String },
    MemberFinished { name: String, status: Status, misses: u8, players: usize },
    MemberKicked { name: String },
    MemberBanned { name: String },
    MemberUnbanned { name: String },
    Bans { names: Vec<String> },
    HostSet { name: String },
    PupilRemoved { name: String },
    Timer { seconds: Option<u64> },
    GameSet { game: &'static str, without_hint: usize },
    TopicSet { topic: Option<String> },
    LockSet { locked: bool },
    TitleSet { title: String },
    LanguageSet { language: String },
    KeyOffered { key: String },
    Rekeyed { key: String },
    Recoded { room: String },
    ConfirmDisband { #[serde(skip)] title: Option<String> },
    Countdown { round: u32, seconds: u64, game: &'static str, #[serde(skip)] label: RoundLabel },
    CalledOff,
    RoundStarted {
        round: u32,
        players: usize,
        seconds: Option<u64>,
        game: &'static str,
        #[serde(skip)] label: RoundLabel,
    },
    TimeLeft { seconds: u64 },
    Waiting { players: usize, #[serde(skip)] sees_boards: bool },
    TimeUp,
    RoundStopped,
    /// Someone who has just been told their own outcome has already read the word.
    RoundEnded {
        round: u32,
        word: String,
        #[serde(skip)] has_read_word: bool,
        #[serde(skip)] label: RoundLabel,
        #[serde(skip)] is_puzzle: bool,
    },
    Counts { pupils: usize, players: Option<usize>, solved: Option<usize>, playing: Option<usize> },
    PracticeWord(PracticeWord),
    PracticeDone { solved: usize, words: usize },
    Report { topic: Option<String>, words_left_out: usize, topics: Vec<String>, #[serde(skip)] is_empty: bool },
    ClassProgress { topics_left_out: usize, #[serde(skip)] is_empty: bool },
    PupilProgress { name: String, words_left_out: usize, #[serde(skip)] is_empty: bool },
    RoomState(Box<RoomState>),
    WatchOff,
    Projecting { room: String },
    /// A room's state as a projector gets it.
    #[serde(rename = "room_state")]
    Projection(Box<RoomState>),

    // Matches
    MatchStarted { rounds: u32, turns: bool, #[serde(skip)] is_wheel: bool },
    YourTurn { seconds: u64 },
    TheirTurn { name: String, seconds: u64 },
    HintCharged,
    MemberBoard { name: String, board: Option<String>, missed: Vec<String> },
    MatchEnded { winners: Vec<String>, points: u32, #[serde(skip)] is_you: bool },
    BotSeated { name: String, level: &'static str },
    Reaction { name: String, reaction: Reaction },

    // The wheel, its bonus round and the audition
    Spun { player: String, value: Wedge, #[serde(skip)] is_you: bool },
    LetterCalled {
        player: String,
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        letter: Letter,
        count: u32,
        stake: Option<u32>,
        #[serde(skip)] is_you: bool,
    },
    TurnPassed { player: String, reason: Passing, #[serde(skip)] is_you: bool },
    PuzzleSolved { player: String, phrase: String, prize: u32, #[serde(skip)] is_you: bool },
    PuzzleUnsolved { phrase: String },
    AskPicks,
    AskPhrase,
    WrongAnswer,
    BestPicks(Box<BestPicks>),
    BoardSolved { number: usize, solved: usize, boards: usize },
    AuditionDone { solved: usize, boards: usize, pass_mark: usize },

    // A spelling test
    TestStarted { round: u32, words: usize, players: usize },
    TestWord(Box<TestWord>),
    TestQuestion { number: usize, words: usize },
    AnswerTaken { number: usize },
    TestAnswered { number: usize, answered: usize, players: usize, waiting_for: Vec<String> },
    TestMarked { right: usize, words: usize },
    TestEnded { round: u32, words: usize },

    // Refusals of a line or a command. A refused line costs nothing and changes nothing.
    TooLong,
    BadEncoding,
    UnknownCommand {
        suggestion: Option<String>,
        #[serde(skip)] advice: CommandAdvice,
        #[serde(skip)] is_blank: bool,
    },
    /// `nearest_length` is set if the request was understood, but no word has the length that it asks for.
    UnknownTopic { suggestion: Option<String>, #[serde(skip)] nearest_length: Option<u8> },
    /// `as_answer` is the line as it was typed, where it could also be given to `guess`.
    NeedsSlash { suggestion: &'static str, #[serde(skip)] as_answer: Option<String> },
    BadArguments(#[serde(skip)] BadArguments),
    UnknownStyle,
    Busy,

    // Refusals in a game
    NoGame { #[serde(skip)] is_in_room: bool },
    NoHint(#[serde(skip)] NoHint),
    NoReview(#[serde(skip)] NoReview),
    NoDaily,
    NotALetter,
    /// A part of a Korean syllable.
    #[serde(rename = "not_a_letter")]
    NotASyllable,
    /// In a game where an answer has to follow `guess`.
    #[serde(rename = "not_a_letter")]
    NeedsGuess { suggestion: Option<String> },
    NotAWord(#[serde(skip)] NotAWord),
    AlreadyGuessed(#[serde(skip)] Repeat),
    CannotFit(#[serde(skip)] CannotFit),
    NotYourTurn { turn: String },
    CannotAfford { money: u32 },
    BadMove(#[serde(skip)] BadMove),
    BadPicks,

    // The finder's refusals
    BadLength(#[serde(skip)] BadLength),
    BadChoice,
    BadQuery(#[serde(skip)] BadQuery),
    NoMore,
    CannotHelp(#[serde(skip)] CannotHelp),
    FinderOff,

    // Refusals about keys, rooms and classes
    NoSuchKey,
    TooMany(#[serde(skip)] TooMany),
    Unavailable,
    NoRooms,
    NoRoom,
    InRoom,
    #[serde(rename = "in_room")]
    ChooseForRoom { #[serde(skip)] game: &'static str },
    NoSuchRoom,
    Elsewhere { address: Option<String> },
    RoomFull(#[serde(skip)] RoomFull),
    Banned,
    Locked,
    BadName(#[serde(skip)] BadName),
    NameTaken,
    NotHost,
    #[serde(rename = "not_host")]
    NotSetter,
    NoClass,
    RoundRunning,
    #[serde(rename = "round_running")]
    TestRunning,
    NoRound,
    MatchRunning,
    NoMatch,
    NoPublic,
    #[serde(rename = "no_round")]
    NoTest,
    RoundOver { suggestion: Option<String>, #[serde(skip)] why: RoundOver },
    NobodyToPlay,
    #[serde(rename = "nobody_to_play")]
    NobodyToTest,
    #[serde(rename = "nobody_to_play")]
    TooFewForWheel,
    NotInWheel,
    BadWord(#[serde(skip)] Flaw),
    NoSuchMember { #[serde(skip)] is_name_missing: bool },
    OwnName,
    NotBanned,
    FriendsOnly,
    ReadOnly,
    Paused,
}
