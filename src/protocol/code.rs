//! The names by which programs know each table, notice and refusal.

use strum::IntoStaticStr;

/// In JSON a code is its name in snake case. Released codes never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    // Tables
    Menu,
    Commands,
    Who,
    Standings,
    Results,
    Review,
    ReportWords,
    ReportPupils,

    // Notices
    Score,
    Waiting,
    Welcome,
    Choose,
    Styles,
    Help,
    Examples,
    WhatNext,
    Topics,
    Style,
    Interrupted,
    StillHere,
    Goodbye,
    GameStarted,
    HowToPlay,
    Hint,
    AskLetter,
    AskWord,
    LetterTried,
    AlsoRight,
    CloseAnswer,
    Lineup,
    StillPossible,
    AskSpelling,
    Misspelt,
    TurningPoint,
    Share,
    PlayAgain,
    AskLength,
    AskChoice,
    AskLetters,
    AskPattern,
    PhraseWord,
    Tip,
    Best,
    NoWords,
    NothingLeft,
    RoomOpened,
    RoomJoined,
    JoinLink,
    LeftRoom,
    Kicked,
    NowHost,
    MemberJoined,
    MemberFinished,
    MemberKicked,
    Timer,
    RoundStarted,
    TimeUp,
    RoundStopped,
    RoundEnded,
    TimeLeft,
    Countdown,
    CalledOff,
    Counts,
    GameSet,
    TopicSet,
    LockSet,
    PupilRemoved,
    Rekeyed,
    Recoded,
    ConfirmDisband,
    PracticeWord,
    PracticeDone,
    Report,
    RoomState,
    WatchOff,
    Saved,
    Held,
    Resumed,
    LastGame,
    Forgotten,
    Stats,
    NotKept,
    NotLasting,

    // Refusals
    TooLong,
    BadEncoding,
    UnknownCommand,
    UnknownTopic,
    NeedsSlash,
    BadArguments,
    UnknownStyle,
    NoGame,
    NoHint,
    NoReview,
    NotALetter,
    NotAWord,
    AlreadyGuessed,
    CannotFit,
    BadLength,
    BadChoice,
    BadQuery,
    NoMore,
    CannotHelp,
    NoRooms,
    NoRoom,
    InRoom,
    NoSuchRoom,
    RoomFull,
    Banned,
    BadName,
    NameTaken,
    NotHost,
    RoundRunning,
    NoRound,
    NobodyToPlay,
    BadWord,
    NoSuchMember,
    OwnName,
    FinderOff,
    Busy,
    RoundOver,
    Locked,
    NoClass,
    NoSuchKey,
    TooMany,
    Unavailable,
    Elsewhere,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn the_protocol_page_lists_every_code() {
        let page = include_str!("../../docs/protocol.md");
        let names = Code::VARIANTS.iter().map(|code| code.name());
        let missing: Vec<_> = names.filter(|name| !page.contains(&format!("`{name}`"))).collect();
        assert_eq!(missing, [""; 0]);
    }
}
