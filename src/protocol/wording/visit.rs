//! The longer sentences of help, advice, commands and a player's record.

use strum::VariantNames;

use super::grammar::{counted, fitted};
use super::sentence::{Sentence, plain, refusal};
use crate::protocol::cases::{BadArguments, CommandAdvice, Farewell, HelpFor, HelpPage, NextStep, RoundOver};
use crate::protocol::matches::Reaction;
use crate::protocol::state::{Stats, Topics};

const LIST_WIDTH: usize = 78;

/// The longest bar of the chart in `stats`.
const BAR_WIDTH: u32 = 30;

pub fn help(place: HelpFor) -> Sentence {
    match place {
        HelpFor::Page(page) => plain(match page {
            HelpPage::Games => "In a game, a command needs its slash. LEVEL is easy, medium or hard.",
            HelpPage::Find => "Type find alone to be asked questions, or follow it with a query.",
            HelpPage::Rooms => "In a room, everyone races on the same word. Its host starts the rounds.",
            HelpPage::Host => "These are for the host of a room or a class.",
            HelpPage::Class => "A class is a room that is kept. Pupils practise, and answer tests.",
            HelpPage::Record => "Your record lasts for this visit, unless you save it.",
        }),
        HelpFor::Menu => plain("Type one of these. Brackets mean optional. LEVEL is easy, medium or hard.")
            .spoken("Here is what you can type. A level is easy, medium or hard."),
        HelpFor::Again => plain("Type yes to play again, no for the menu, or one of these."),
        HelpFor::Finder => plain(
            "Give the length, then either letters that the word has in any order (at),\n\
             or a pattern: a run of letters (pp), a board (_app_) or a slot (?app?).",
        ),
        HelpFor::Room => plain("In each round, everyone races on the same word. The fewest misses wins."),
        HelpFor::Test => plain(
            "Type each word as your teacher reads it out. To change it, type it again.\n\
             Accents and apostrophes count, but capitals do not. Marks come at the end.",
        ),
        HelpFor::GivingTest => next_step(&NextStep::GiveTest),
        HelpFor::Projector => plain("This screen follows the class, and shows only what all of it may see."),
        HelpFor::Game { rules } => plain(rules),
    }
}

pub fn more_help(commands: &[String], pages: &[&str], slash: &str) -> Sentence {
    let mut lines = listed("Also:", commands);
    lines.push(format!("For more, type {slash}help and one of: {}.", pages.join(", ")));
    plain(lines.join("\n"))
}

/// A label and a list, on as many lines as that takes.
fn listed(label: &str, names: &[String]) -> Vec<String> {
    let mut lines = vec![label.to_owned()];
    for (number, name) in (1..).zip(names) {
        let item = format!(" {name}{}", if number < names.len() { "," } else { "" });
        match lines.last_mut().filter(|line| line.chars().count() + item.chars().count() <= LIST_WIDTH) {
            Some(line) => line.push_str(&item),
            None => lines.push(format!("{}{item}", " ".repeat(label.len()))),
        }
    }
    lines
}

/// What `help` shows of the query language.
pub fn examples() -> Sentence {
    let text = "Crossword:     find ?a??i??          Wheel:    find T_E _EST called rstlne\n\
                Anagram:       find anagram listen   Hangman:  best _app_ not et\n\
                Scrabble:      find from retain?     Wordle:   find crane=-gy--\n\
                Letters:       find 5 letters at     Bee:      find 4+ only adehnty letters h";
    // Screen readers pass over most punctuation, so it is named.
    let spoken = "For example: find 5 letters at. Or: find pattern pp. Or: best _app_ not et.\n\
                  For Wheel of Fortune: find, the board, called, and the letters called.\n\
                  For a crossword: find, and the slot, with a question mark for each blank.\n\
                  For an anagram: find anagram listen.\n\
                  For a Scrabble rack: find from retain. A question mark is a blank tile.\n\
                  For a Spelling Bee: find only, the seven letters, letters, and the middle one.\n\
                  For Wordle: find, your guess, an equals sign, and a mark for each tile.\n\
                  The marks are G for green, Y for yellow, and a hyphen for grey.";
    plain(text).spoken(spoken)
}

pub fn next_step(step: &NextStep) -> Sentence {
    match step {
        NextStep::Review => plain("Type review to see where the game turned."),
        NextStep::KeepPlayerKey => plain(
            "Your results are kept from now on. Write the key down, and keep it to yourself.\n\
             Next time, or if you are cut off, type: resume KEY",
        ),
        NextStep::KeepHostKey => plain(
            "Write the key down now, and keep it from the class: it is not shown again.\n\
             To come back, on any day, type: join KEY",
        ),
        NextStep::InviteFriends { name, code } => plain(format!(
            "{}\n\
             Keep the key to yourself. If you drop out, join with it to be host again.\n\
             When they are in, type match for five rounds, or match turns to set the words.\n\
             Type start for a single round, or bot to add a house player.",
            fitted(
                &format!("You are {name}."),
                &format!("Tell the others to connect and type: join {code} THEIRNAME")
            )
        )),
        NextStep::InvitePupils { code } => plain(format!(
            "Pupils connect and type: join {code} THEIRNAME\n\
             They can then type practice, at any time. For a lesson, type game spell\n\
             if you like, and then deal. Afterwards, report shows who needs help."
        )),
        NextStep::Host => plain("You are the host. Type who to see the room, or help."),
        NextStep::WaitForHost { host } => plain(format!(
            "The word will appear when {} starts a round.",
            host.as_deref().unwrap_or("the host")
        )),
        NextStep::PractiseOrWait { host } => plain(fitted(
            "Type practice to work on the words,",
            &format!("or wait for {} to start a round.", host.as_deref().unwrap_or("the host")),
        )),
        NextStep::WaitOutRound => plain("A round is under way. You will play in the next one."),
        NextStep::SitOutRound => plain("You will play in the next one."),
        NextStep::OverseeRound => plain("Type who to see how they are doing, or stop to end the round."),
        NextStep::GiveTest => plain(
            "Only you see the words. Read each one out, and type next to move on.\n\
             Type who to see who has answered, or stop to mark the words so far.",
        ),
        NextStep::TakeTest => plain(
            "Listen, and type each word. To change your answer, type it again.\n\
             To go back to word 2, say, type /answer 2 and the word. /board shows them all.",
        ),
        NextStep::AnotherRound => plain("For another round, type start, deal or set WORD. Or try a match."),
        NextStep::Rematch => plain("For the same again, type rematch."),
        NextStep::AtPublicTable => plain(
            "A name with (bot) is a house player. Type /who to see the table, or /leave.\n\
             If you make no move for 45 seconds, you give up your seat.",
        ),
        NextStep::NextPublicMatch => plain("Another match begins in a moment. Type react gg, or leave."),
        NextStep::WaitForMatchRound => plain("You will play in its next round, in a moment."),
        NextStep::WatchGuessers => plain("The others are guessing. Type who to see their boards."),
        NextStep::AnotherClassRound => {
            plain("For another round, type deal or set WORD. To see what was hard, type report.")
        }
        NextStep::PracticeInterrupted => plain("Practice stops here for a round. That word does not count."),
        NextStep::ProjectAgain => {
            plain("When the server is back, connect and type projector and the host key.")
        }
        NextStep::ClassStays => plain("The class stays as it is."),
    }
}

pub fn topics(Topics { topics: names, total, skipped, next_page, needs_quotes, .. }: &Topics) -> Sentence {
    let mut lines = listed(if names.is_empty() { "This list has no topics." } else { "Topics:" }, names);
    if let Some(page) = next_page {
        lines.push(format!("There are {} more.", total - skipped - names.len()));
        lines.push(format!("For the next, type: /topics {page}"));
    }
    lines.push("Levels: easy, medium, hard".to_owned());
    if *needs_quotes {
        lines.push("A topic named like a level, or all, is taken for that topic.".to_owned());
        lines.push("Empty quotes mean every topic, as in: hangman hard \"\"".to_owned());
    }
    let example = format!("For example: hangman easy {}", names.first().map_or("", String::as_str));
    lines.push(example.trim_end().to_owned());
    plain(lines.join("\n"))
}

pub fn goodbye(reason: Farewell) -> &'static str {
    match reason {
        Farewell::Quit => "Thanks for playing. Goodbye!",
        Farewell::Idle => "You have been idle for too long. Goodbye, and come back soon!",
        Farewell::Shutdown => "The server is shutting down. Goodbye, and thanks for playing!",
        Farewell::Full => "Sorry, the server is full. Please try again in a few minutes.",
        Farewell::AddressFull => "Sorry, the server is full for your address: too many connections from it.",
        Farewell::Protocol => "Your client sent a message or a negotiation that is too long. Goodbye.",
        Farewell::ProxyHeader => "This address is a trusted proxy's, so it must send a PROXY header first.",
        Farewell::Panic => "Sorry, the server hit a fault and has to end this visit. Please reconnect.",
        Farewell::Replaced => "Your key has been used on another connection, so play goes on there.",
    }
}

pub fn stats(stats: &Stats) -> Sentence {
    let &Stats { played, wins, losses, streak, best_streak, daily_streak, wins_by_misses, saved, .. } = stats;
    let totals = format!(
        "Played: {played}. Wins: {wins}. Losses: {losses}.\n\
         Streak: {streak}. Best streak: {best_streak}. Daily streak: {daily_streak}."
    );
    let (mut text, mut spoken) = (totals.clone(), totals);
    let most = wins_by_misses.into_iter().max().unwrap_or(0);
    if most > 0 {
        text += "\nWins by misses, in hangman:";
        spoken += "\nIn hangman:";
        let worst = wins_by_misses.iter().rposition(|&count| count > 0).unwrap_or(0);
        for (misses, count) in wins_by_misses.into_iter().enumerate().take(worst + 1) {
            let width = (u64::from(count) * u64::from(BAR_WIDTH.min(most))).div_ceil(most.into());
            text += &format!("\n  {misses} |{} {count}", "#".repeat(width as usize));
            if count > 0 {
                spoken += &format!(
                    "\n{} with {}.",
                    counted(count, "win", "wins"),
                    counted(misses, "miss", "misses")
                );
            }
        }
    }
    let advice = if saved { "" } else { "\nThese are for this visit. To keep them, type /save." };
    plain(text + advice).spoken(spoken + advice)
}

pub fn command_advice(advice: CommandAdvice, suggestion: Option<&str>) -> String {
    match (advice, suggestion) {
        (CommandAdvice::Slashed, Some(name)) => format!("Did you mean /{name}?"),
        (_, Some(name)) => format!("Did you mean {name}?"),
        (CommandAdvice::Slashed, None) => "Type /help for the list.".to_owned(),
        (CommandAdvice::Again, None) => "Type yes to play again, or no for the menu.".to_owned(),
        (CommandAdvice::Room, None) => "Type who to see the players, or help.".to_owned(),
        (CommandAdvice::Menu, None) => "Type 1 for hangman, 2 for Hello Word, 3 to find, or help.".to_owned(),
    }
}

pub fn round_over(why: RoundOver, suggestion: Option<&str>) -> Sentence {
    let advice = match why {
        RoundOver::MayBeCommand => "If you meant the command, type it again.".to_owned(),
        RoundOver::Wait => "Wait for the next, or type help.".to_owned(),
        RoundOver::Advise(advice) => command_advice(advice, suggestion),
    };
    refusal(format!("You have no word to guess now. {advice}"))
}

pub fn needs_slash(command: &str, as_answer: Option<&str>) -> Sentence {
    let mut text = format!("That is a command. To use it here, type /{command}.");
    if let Some(answer) = as_answer {
        text += &format!("\nTo make it your answer, type: guess {answer}");
    }
    refusal(text)
}

pub fn bad_arguments(case: &BadArguments) -> Sentence {
    match case {
        BadArguments::Unwanted { command, has_slash } => {
            refusal(format!("Type just {}{command}, on its own.", if *has_slash { "/" } else { "" }))
        }
        BadArguments::Date { choices } => {
            refusal(format!("Type daily alone, or with one of these dates:\n{}.", choices.join(", ")))
        }
        BadArguments::NoKey => refusal("Type resume and then the key that save gave you."),
        BadArguments::NoHostKey => refusal("Type projector and then the class's host key."),
        BadArguments::NoCode => refusal("Ask the host for the code: join CODE NAME"),
        BadArguments::NewKey => refusal("That cannot be the key. Type rekey, or rekey new to see one first."),
        BadArguments::Title { max_characters } => refusal(format!(
            "Give a title of up to {max_characters} characters, as in: title Year 4 spelling"
        )),
        BadArguments::Language => {
            refusal("Give a language tag, as in language fr-FR, or en-GB, es, de or zh-CN.")
        }
        BadArguments::Answer { asked: 1 } => {
            refusal("Only word 1 has been asked. Type /answer 1 and your answer.")
        }
        BadArguments::Answer { asked } => {
            refusal(format!("Type /answer, a word's number from 1 to {asked}, and your answer."))
        }
        BadArguments::NextWord => refusal("Type next alone, or with the number of the word that you are on."),
        BadArguments::Match { fewest, most } => refusal(format!(
            "Type match, or match and {fewest} to {most} rounds, or match turns, or match off."
        )),
        BadArguments::Level { command } => {
            refusal(format!("Type {command}, or {command} and a level: easy, medium or hard."))
        }
        BadArguments::SettersWord => refusal("To set your word, type set first: set WORD, or set WORD: HINT"),
        BadArguments::Reaction => {
            refusal(format!("Type react and one of these: {}.", Reaction::VARIANTS.join(", ")))
        }
        BadArguments::NoTopic => refusal("Type topic NAME, or topic all. For the names, type topics."),
        BadArguments::Game { choices } => {
            refusal(format!("Type game and one of these: {}.", choices.join(", ")))
        }
        BadArguments::Timer { max_seconds } => {
            refusal(format!("Give up to {max_seconds} seconds, as in timer 60, or 0 for no limit."))
        }
    }
}

/// With no `command`, it is for a teacher.
pub fn handed_over(command: Option<&str>, is_in_room: bool) -> Sentence {
    let mut text = "Your place is kept for 10 minutes.".to_owned();
    if is_in_room {
        text += " Once anyone is back, the room waits a minute.";
    }
    if command.is_none() {
        text += "\nBelow, KEY stands for your host key.";
    }
    plain(format!("{text}\nWhen the server is back, connect and type:\n{}", command.unwrap_or("join KEY")))
}
