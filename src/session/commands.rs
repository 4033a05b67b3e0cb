//! The table of commands, from which parsing, the menu and help all come.

use crate::games::{CATALOGUE, Kind};

/// What `1`, `2` and `3` stand for.
pub const NUMBERED: [&str; 3] = ["hangman", "hello", "find"];

/// The commands that are never taken as a guess, even without their `/`. This list does not grow:
/// a program may already guess any other word.
const RESERVED: [&str; 26] = [
    "hangman", "hello", "evil", "daily", "find", "more", "best", "host", "join", "start", "deal", "set",
    "timer", "stop", "kick", "results", "who", "leave", "hint", "board", "topics", "score", "style", "help",
    "menu", "quit",
];

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Start(&'static Kind),
    Find,
    More,
    Best,
    Race,
    Host,
    Class,
    Join,
    Projector,
    Room(RoomAction),
    Hint,
    Board,
    GiveUp,
    Review,
    Share,
    Topics,
    Score,
    Stats,
    Key(KeyAction),
    Style,
    View,
    Listen,
    Help,
    Menu,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAction {
    Match,
    Rematch,
    Bot,
    React,
    Start,
    Deal,
    Set,
    Timer,
    Stop,
    Kick,
    Ban,
    Unban,
    Handover,
    Results,
    Who,
    Leave,
    Game,
    Topic,
    Lock,
    Unlock,
    Watch,
    Link,
    Practice,
    Test,
    Next,
    Answer,
    Report,
    Progress,
    Title,
    Language,
    Remove,
    Rekey,
    Recode,
    Disband,
    /// `class`, typed in a class.
    About,
}

impl RoomAction {
    pub fn needs_class(self) -> bool {
        matches!(
            self,
            Self::Practice
                | Self::Test
                | Self::Next
                | Self::Answer
                | Self::Report
                | Self::Progress
                | Self::Title
                | Self::Language
                | Self::Remove
                | Self::Rekey
                | Self::Recode
                | Self::Disband
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Save,
    Hold,
    Resume,
    Forget,
}

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub name: &'static str,
    pub arguments: &'static str,
    /// What it does, starting with a verb: the spoken style puts "To" before it.
    pub summary: &'static str,
    pub action: Action,
}

const fn command(
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    action: Action,
) -> Command {
    Command { name, arguments, summary, action }
}

#[rustfmt::skip]
static COMMANDS: &[Command] = &[
    command("find",    "[QUERY]",         "Find words for crosswords and Wheel of Fortune", Action::Find),
    command("more",    "",                "See the next page of words", Action::More),
    command("best",    "[BOARD]",         "Get the best letter to try next", Action::Best),
    command("race",    "[NAME]",          "Join a live game with whoever is here", Action::Race),
    command("host",    "[NAME]",          "Open a room and race your friends", Action::Host),
    command("class",   "[NAME]",          "Open a class that keeps its pupils' results", Action::Class),
    command("join",    "CODE [NAME]",     "Join a room or a class", Action::Join),
    command("projector", "KEY",           "Show a class what it may see, by its host key", Action::Projector),
    command("match",   "[N|turns|off]",   "Play N rounds, or take turns to set the word",
        Action::Room(RoomAction::Match)),
    command("rematch", "",                "Play the same match again", Action::Room(RoomAction::Rematch)),
    command("bot",     "[LEVEL]",         "Add a house player", Action::Room(RoomAction::Bot)),
    command("start",   "[LEVEL] [TOPIC]", "Deal a word to everyone", Action::Room(RoomAction::Start)),
    command("deal",    "[LEVEL] [TOPIC]", "Deal a word to everyone but you", Action::Room(RoomAction::Deal)),
    command("set",     "WORD[: HINT]",    "Deal your own word to the others", Action::Room(RoomAction::Set)),
    command("game",    "GAME",            "Choose hangman, hello, spell or wheel", Action::Room(RoomAction::Game)),
    command("topic",   "TOPIC",           "Choose the usual topic, or all", Action::Room(RoomAction::Topic)),
    command("timer",   "SECONDS",         "Limit each round, or 0 for no limit", Action::Room(RoomAction::Timer)),
    command("stop",    "",                "End this round", Action::Room(RoomAction::Stop)),
    command("kick",    "NAME",            "Send someone out", Action::Room(RoomAction::Kick)),
    command("ban",     "[NAME]",          "Keep a name out, or see those kept out", Action::Room(RoomAction::Ban)),
    command("unban",   "NAME",            "Let a name back in", Action::Room(RoomAction::Unban)),
    command("handover", "NAME",           "Make someone else the host", Action::Room(RoomAction::Handover)),
    command("lock",    "",                "Keep new names out", Action::Room(RoomAction::Lock)),
    command("unlock",  "",                "Let new names in", Action::Room(RoomAction::Unlock)),
    command("practice", "[TOPIC]",        "Practise the class's words", Action::Room(RoomAction::Practice)),
    command("test",    "[TOPIC]",         "Give a spelling test", Action::Room(RoomAction::Test)),
    command("next",    "[NUMBER]",        "Move the test on from this word", Action::Room(RoomAction::Next)),
    command("answer",  "NUMBER WORD",     "Answer any word of the test so far", Action::Room(RoomAction::Answer)),
    command("report",  "[TOPIC]",         "See the hard words, and who needs help", Action::Room(RoomAction::Report)),
    command("progress", "[NAME]",         "See who has done each topic, or one pupil's words",
        Action::Room(RoomAction::Progress)),
    command("title",   "TEXT",            "Name the class", Action::Room(RoomAction::Title)),
    command("language", "TAG",            "Set the language for speech, such as fr-FR",
        Action::Room(RoomAction::Language)),
    command("remove",  "NAME",            "Erase a pupil and their results", Action::Room(RoomAction::Remove)),
    command("rekey",   "[new|KEY]",       "Replace the host key", Action::Room(RoomAction::Rekey)),
    command("recode",  "",                "Replace the class's code", Action::Room(RoomAction::Recode)),
    command("disband", "[yes]",           "Erase the whole class", Action::Room(RoomAction::Disband)),
    command("watch",   "[off]",           "Be sent the room's state as it changes", Action::Room(RoomAction::Watch)),
    command("results", "",                "Get the rounds so far, as CSV", Action::Room(RoomAction::Results)),
    command("who",     "",                "See who is here, and how they are doing", Action::Room(RoomAction::Who)),
    command("react",   "NAME",            "Say hi, wow, nice, oops or gg", Action::Room(RoomAction::React)),
    command("link",    "",                "Get the link for joining in a browser", Action::Room(RoomAction::Link)),
    command("leave",   "",                "Leave the room", Action::Room(RoomAction::Leave)),
    command("hint",    "",                "Get a clue to the word", Action::Hint),
    command("board",   "",                "Show the game again", Action::Board),
    command("giveup",  "",                "Give up on this word", Action::GiveUp),
    command("review",  "",                "Go over your last hangman with the solver", Action::Review),
    command("share",   "",                "See your last daily again, with its line to share", Action::Share),
    command("topics",  "[PAGE]",          "List the topics", Action::Topics),
    command("score",   "",                "See your wins, losses and streak", Action::Score),
    command("stats",   "",                "See your whole record, with a chart", Action::Stats),
    command("save",    "",                "Get a key that keeps your record", Action::Key(KeyAction::Save)),
    command("hold",    "",                "Get a key that only reconnects", Action::Key(KeyAction::Hold)),
    command("resume",  "KEY",             "Come back to your record and your game", Action::Key(KeyAction::Resume)),
    command("forget",  "",                "Erase your record and its key", Action::Key(KeyAction::Forget)),
    command("style",   "STYLE",           "Choose plain, color, spoken or json", Action::Style),
    command("view",    "[off]",           "Be sent the whole screen with each reply", Action::View),
    command("listen",  "[off]",           "Be sent each word in spell, to speak aloud", Action::Listen),
    command("help",    "[PAGE]",          "See what you can type here", Action::Help),
    command("menu",    "",                "Go back to the menu", Action::Menu),
    command("quit",    "",                "Say goodbye", Action::Quit),
];

pub fn all() -> impl Iterator<Item = Command> {
    let games =
        CATALOGUE.iter().map(|kind| command(kind.name, kind.arguments, kind.summary, Action::Start(kind)));
    games.chain(COMMANDS.iter().copied())
}

pub fn named(name: &str) -> Option<Command> {
    all().find(|command| command.name.eq_ignore_ascii_case(name))
}

impl Action {
    pub fn needs_server(self) -> bool {
        matches!(self, Self::Race | Self::Host | Self::Class | Self::Join | Self::Projector | Self::Key(_))
    }
}

impl Command {
    pub fn is_reserved(&self) -> bool {
        RESERVED.contains(&self.name)
    }

    /// Whether it runs without its `/` even in the middle of a game.
    pub fn runs_bare(&self) -> bool {
        matches!(self.action, Action::Help | Action::Hint | Action::Menu | Action::Quit)
    }

    /// Whether it takes `arguments` in a game, without its `/`. There `daily bread` is a guess, as a program
    /// that plays phrases may expect.
    pub fn accepts_bare(&self, arguments: &str) -> bool {
        arguments.is_empty() || !["", "[DATE]", "[PAGE]"].contains(&self.arguments)
    }

    pub fn accepts(&self, arguments: &str) -> bool {
        arguments.is_empty() || !self.arguments.is_empty()
    }
}
