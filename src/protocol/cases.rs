//! The cases of the messages that have one code but several sentences.

use serde::Serialize;

use super::play::Guess;
use crate::finder::QueryError;
use crate::words::Letter;

/// Why the server says goodbye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Farewell {
    Quit,
    Idle,
    Shutdown,
    Full,
    AddressFull,
    Protocol,
    ProxyHeader,
    Panic,
    Replaced,
}

impl Farewell {
    /// As the log and the JSON style both give it.
    pub fn reason(self) -> &'static str {
        self.into()
    }
}

/// Why a member was sent out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    Kicked,
    /// The same person has come in on another connection.
    Replaced,
    Disbanded,
    /// They had dropped, and the room needed their seat.
    Lapsed,
    /// This instance may no longer serve the room. Joining again finds it.
    Moved,
    /// The key that a projector was opened with has been replaced.
    Rekeyed,
    /// At a public table, they made no move for too long.
    Idle,
}

/// Where `help` was typed.
#[derive(Clone, Copy, Debug)]
pub enum HelpFor {
    Page(HelpPage),
    Menu,
    Again,
    Finder,
    Room,
    Test,
    GivingTest,
    Projector,
    Game { rules: &'static str },
}

/// What may follow `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum HelpPage {
    Games,
    Find,
    Rooms,
    Host,
    Class,
    Record,
}

/// Advice on what to type next.
#[derive(Clone, Debug)]
pub enum NextStep {
    Review,
    KeepPlayerKey,
    KeepHostKey,
    InviteFriends {
        name: String,
        code: String,
    },
    InvitePupils {
        code: String,
    },
    Host,
    WaitForHost {
        host: Option<String>,
    },
    PractiseOrWait {
        host: Option<String>,
    },
    /// They have joined in the middle of a round.
    WaitOutRound,
    /// A round has begun without them.
    SitOutRound,
    OverseeRound,
    GiveTest,
    TakeTest,
    AnotherRound,
    Rematch,
    AtPublicTable,
    NextPublicMatch,
    /// They have joined between two rounds of a match.
    WaitForMatchRound,
    /// They have set the word, or it was dealt for them.
    WatchGuessers,
    AnotherClassRound,
    PracticeInterrupted,
    ClassStays,
    /// The server is stopping under a projector.
    ProjectAgain,
}

/// What a review picks out of a game.
#[derive(Clone, Debug)]
pub enum TurningPoint {
    /// A hit that cut the words that fitted from `before` to `after`.
    Breakthrough {
        guess: Guess,
        before: usize,
        after: usize,
    },
    /// A miss, and the solver's letter, each with its chance in percent.
    Gamble {
        guess: Guess,
        chance: u8,
        /// No word that fitted the board had the guess.
        was_ruled_out: bool,
        best: Letter,
        best_chance: u8,
    },
    NoWordFitted,
    PlainWin,
    PlainLoss,
}

/// What `resume` has brought back.
#[derive(Clone, Copy, Debug)]
pub enum Returning {
    Visit,
    /// The visit, without the class that they were teaching, which takes its host key.
    VisitWithoutClass,
    /// The visit, after a restart, without its seat in a room.
    VisitWithoutSeat,
    Record,
}

/// Why something cannot be shown as kept.
#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    /// A result was not written in time.
    Late,
    /// The database was told to make a change, and has not yet answered.
    Unconfirmed,
    /// The server is stopping, and the database did not take their game or seat.
    NotHandedOver,
}

/// What is said not to last, on a server with no database.
#[derive(Clone, Copy, Debug)]
pub enum Lasting {
    Record,
    Class,
}

/// What to suggest after a line that is no command.
#[derive(Clone, Copy, Debug)]
pub enum CommandAdvice {
    /// The line began with `/`, so a suggestion does too.
    Slashed,
    Menu,
    Again,
    Room,
}

/// A line that was probably meant for a board that the member does not have.
#[derive(Clone, Copy, Debug)]
pub enum RoundOver {
    /// It is also a command, which will run if it is typed again.
    MayBeCommand,
    Wait,
    Advise(CommandAdvice),
}

#[derive(Clone, Debug)]
pub enum BadArguments {
    /// The command takes none.
    Unwanted {
        command: &'static str,
        has_slash: bool,
    },
    /// The date of a daily is not current anywhere.
    Date {
        choices: Vec<String>,
    },
    NoKey,
    NoHostKey,
    NoCode,
    NoTopic,
    Match {
        fewest: u32,
        most: u32,
    },
    /// The setter has typed something that is no command, which is probably their word.
    SettersWord,
    Level {
        command: &'static str,
    },
    Reaction,
    NewKey,
    Title {
        max_characters: usize,
    },
    Language,
    /// An answer in a test, of which so many words have been asked.
    Answer {
        asked: usize,
    },
    NextWord,
    Game {
        choices: Vec<&'static str>,
    },
    Timer {
        max_seconds: u64,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum NoHint {
    /// The evil host can still change the word.
    Unsettled,
    Lineup,
    Test,
    Puzzle,
}

#[derive(Clone, Copy, Debug)]
pub enum NoReview {
    NoGame,
    NoGuesses,
}

#[derive(Clone, Copy, Debug)]
pub enum NotAWord {
    /// A letter came when only the word is left to give.
    OutOfTries,
    NoLetters,
    NoSpelling,
    /// An answer in a test is empty, or far longer than any word.
    NoAnswer,
}

/// What was tried twice.
#[derive(Clone, Debug)]
pub enum Repeat {
    Guess(Guess),
    /// A letter in Hello Word.
    Try(Letter),
    Spelling,
}

/// Why a word cannot be the answer.
#[derive(Clone, Copy, Debug)]
pub enum CannotFit {
    Length { expected: usize, given: usize },
    Board,
    GuessedLetter(Letter),
    Lineup,
}

#[derive(Clone, Copy, Debug)]
pub enum BadLength {
    Finder,
    Evil { shortest: usize, longest: usize },
}

#[derive(Clone, Debug)]
pub enum BadQuery {
    Letters,
    Pattern { length: u8 },
    Unreadable(QueryError),
}

#[derive(Clone, Copy, Debug)]
pub enum CannotHelp {
    OtherAlphabet,
    OtherLanguage,
    ReviewInOtherAlphabet,
}

#[derive(Clone, Copy, Debug)]
pub enum TooMany {
    KeysToday,
    ClassesToday,
    Classes,
    Lists,
    Bans,
    Projectors,
    HousePlayers,
    Reactions,
}

/// Each has the limit that was reached.
#[derive(Clone, Copy, Debug)]
pub enum RoomFull {
    Members(usize),
    Pupils(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum BadName {
    Malformed,
    Rude,
    NotOneWord,
    /// A class does not make up names.
    Missing,
}
