//! The sentence for each message. One that needs more than a line or two has a function in a file beside this.

use super::grammar::counted;
use super::sentence::{Sentence, bad, good, plain, refusal, title};
use super::speech::spelled_out;
use super::wheel::{self, Actor};
use super::{daily, games, matches, progress, projector, rooms, spelling_test, visit};
use crate::protocol::cases::*;
use crate::protocol::message::Message;
use crate::words::MAX_LENGTH;

#[rustfmt::skip]
pub fn sentence(message: &Message) -> Sentence {
    use Message as M;
    match message {
        // The visit
        M::Welcome => title("Welcome to Wordhall!"),
        M::Online { players } => {
            plain(format!("{} here now.", counted(*players, "other player is", "other players are")))
        }
        M::Styles => plain("For a screen reader, type style spoken. For colour, type style color."),
        M::Choose => plain("Type 1 to start playing, help for more, or quit."),
        M::Help(place) => visit::help(*place),
        M::MoreHelp { commands, pages, slash } => visit::more_help(commands, pages, slash),
        M::Examples => visit::examples(),
        M::WhatNext(step) => visit::next_step(step),
        M::Topics(topics) => visit::topics(topics),
        M::Score { wins, losses, streak } => plain(format!("Wins: {wins}. Losses: {losses}. Streak: {streak}.")),
        M::Style { style } => plain(format!("The style is now {style}.")),
        M::ViewSet { on: true } => plain("Each reply in the JSON style now ends with a view."),
        M::ViewSet { on: false } => plain("Replies now have no view."),
        M::ListenSet { on: true } => plain("Spell now sends you each word, for your device to speak."),
        M::ListenSet { on: false } => plain("Spell now gives you a hint, or the letters shuffled."),
        M::Interrupted => plain("Line cleared. To leave, type /quit."),
        M::StillHere => plain("Yes, Wordhall is here."),
        M::Goodbye { reason } => plain(visit::goodbye(*reason)),

        // Games
        M::GameStarted { date: Some(date), is_utc: true, .. } => title(format!("The daily word for {date} (UTC).")),
        M::GameStarted { date: Some(date), .. } => title(format!("The daily word for {date}.")),
        M::GameStarted { date: None, opening, .. } => title(*opening),
        &M::HowToPlay { letters, letters_spelled_out, is_in_a_to_z, has_jamo, has_hint } => {
            games::how_to_play(letters, letters_spelled_out, is_in_a_to_z, has_jamo, has_hint)
        }
        M::Hint { hint, shuffled } => games::hint(hint, shuffled.as_deref()),
        M::AskLetter { tries_left, .. } => plain(format!(
            "Type a letter to see if it is in the word, or guess WORD. ({} left)",
            counted(*tries_left, "try", "tries")
        )),
        M::AskWord { .. } => plain("What is the word?"),
        &M::LetterTried { letter, hit, tries_left } => games::letter_tried(letter, hit, tries_left),
        M::AlsoRight => good("That fits the hint too."),
        M::NoMisses => good("Flawless: not a single miss!"),
        M::LastGuess => good("Phew! That was your very last guess."),
        M::CloseAnswer => good("Close! Is it one, or more than one? Have another go."),
        M::Lineup { words } => games::in_columns("The secret is one of these:", words),
        M::StillPossible { words, tries_left } if words.len() == 1 && *tries_left > 0 => {
            games::in_columns("That leaves one. Type guess and the word:", words)
        }
        M::StillPossible { words, .. } => games::in_columns(&format!("That leaves {}:", words.len()), words),
        &M::AskSpelling { letters, tries_left, words, is_shuffled, .. } => {
            games::ask_spelling(letters, words, is_shuffled, tries_left)
        }
        M::NotThatOne { is_anagram: true, .. } => good("A real word, but not that one! Have another go, for free."),
        M::NotThatOne { is_anagram: false, .. } => {
            good("It fits the hint, but not that one! Have another go, for free.")
        }
        M::Say(speech) => plain(format!("The word to spell: {}", speech.word)),
        M::Misspelt(misspelling) => games::misspelt(misspelling),
        M::TurningPoint { number, turn } => games::turning_point(number.unwrap_or_default(), turn),
        M::Share(result) => daily::share(result),
        M::DailyCompared(comparison) => daily::compared(comparison),
        M::Replay => plain("You have played this day already, so this is a replay that does not count."),
        M::DailyMoved => plain("You have played this daily further elsewhere, so that move was not made."),
        M::PlayAgain => plain("Would you like to play again? (yes or no)"),
        M::LastGame { result, word, is_puzzle } => games::last_game(*result, word.as_deref(), *is_puzzle),

        // The finder
        M::AskLength => plain("How many letters are in the word?"),
        M::AskChoice => plain("Do you want me to look for letters or a pattern?\n1. Letters\n2. Pattern"),
        M::AskLetters => plain("What letters are in the word?"),
        M::AskPattern => plain("What pattern is in the word?"),
        M::PhraseWord { number } => plain(format!("Word {number} of the phrase:")),
        M::Tip(text) => plain(text.clone()),
        M::Best { letter, total } => {
            plain(format!("Best letter: {letter}\n{}.", counted(*total, "word fits", "words fit")))
        }
        M::NoWords => plain("No words that I know fit that, so I cannot help."),
        M::NothingLeft => plain("No words that fit have a letter left to guess."),

        // A player's key and record
        M::Saved { key } => title(format!("Player key: {key}"))
            .spoken(format!("Player key: {key}\nIt is spelled {}.", spelled_out(key))),
        M::Held { key } => plain(format!("If you are cut off, type within 10 minutes: resume {key}")),
        M::HandedOver { command, is_in_room } => visit::handed_over(command.as_deref(), *is_in_room),
        M::Resumed { to, .. } => title(match to {
            Returning::Visit => "Welcome back. This is where you were.",
            Returning::VisitWithoutClass => "Welcome back. To teach your class again, type join and its host key.",
            Returning::VisitWithoutSeat => "Welcome back. Your seat could not be given back, so join the room again.",
            Returning::Record => "Welcome back. Type stats to see your record.",
        }),
        M::Forgotten { was_saved: true } => plain("Your record and its key are erased."),
        M::Forgotten { was_saved: false } => plain("Nothing was stored about you."),
        M::Stats(stats) => visit::stats(stats),
        M::NotKept(Doubt::Late) => bad("Sorry, that could not be kept in time, and may be missing later."),
        M::NotKept(Doubt::NotHandedOver) => {
            bad("Sorry, your place could not be kept. An unfinished game counts for nothing.")
        }
        M::NotKept(Doubt::Unconfirmed) => bad(
            "The database has not confirmed this yet. It takes effect as soon as it does.\n\
             Until then, keep any old key or code as well.",
        ),
        M::NotLasting(Lasting::Record) => plain(
            "This server has no database, so your record lasts only until it stops.\n\
             Until then, if you leave or are cut off, come back with: resume KEY",
        ),
        M::NotLasting(Lasting::Class) => bad("This server has no database, so the class lasts only until it stops."),

        // Rooms and classes
        M::RoomOpened { room, key, .. } => rooms::opened(room, key),
        M::RoomJoined { public: true, name, .. } => title(format!("You are at a public table as {name}.")),
        M::RoomJoined { room, name, class, title, .. } => rooms::joined(room, name, *class, title.as_deref()),
        M::JoinLink { link: Some(link), .. } => plain(format!("To join in a browser: {link}")),
        M::JoinLink { link: None, .. } => plain(
            "There is no page that other machines can reach.\n\
             For one, start the server with --web 0.0.0.0:4080.",
        ),
        M::LeftRoom => plain("You have left the room."),
        M::Kicked { banned: true, .. } => bad("The host has removed you from the room, and is keeping your name out."),
        M::Kicked { reason, .. } => bad(rooms::removal(*reason)),
        M::NowHost => plain("You are the host now. Type /help to see what you can do."),
        M::MemberJoined { name, members } => plain(format!("{name} has joined. {members} in the room.")),
        M::MemberFinished { name, status, misses, players } => rooms::finished(name, *status, *misses, *players),
        M::MemberKicked { name } => plain(format!("{name} is out of the room.")),
        M::MemberBanned { name } => plain(format!("{name} is kept out. To undo that, type: /unban {name}")),
        M::MemberUnbanned { name } => plain(format!("{name} may join again.")),
        M::Bans { names } => rooms::bans(names),
        M::HostSet { name } => plain(format!("{name} is the host now.")),
        M::PupilRemoved { name } => plain(format!("{name} and their results are erased.")),
        M::Timer { seconds: Some(seconds) } => {
            plain(format!("New rounds last {}.", counted(*seconds, "second", "seconds")))
        }
        M::Timer { seconds: None } => plain("New rounds have no time limit."),
        M::GameSet { game, without_hint } => rooms::game_set(game, *without_hint),
        M::TopicSet { topic } => plain(format!("Words now come from {}.", topic.as_deref().unwrap_or("all topics"))),
        M::LockSet { locked: true } => plain("Locked: only names that have been here can join."),
        M::LockSet { locked: false } => plain("Unlocked: anyone with the code can join."),
        M::TitleSet { title } => plain(format!("The class is now called {title}.")),
        M::LanguageSet { language } => plain(format!("The class's words are now spoken in {language}.")),
        M::KeyOffered { key } => rooms::key_offered(key),
        M::Rekeyed { key } => rooms::rekeyed(key),
        M::Recoded { room } => rooms::recoded(room),
        M::ConfirmDisband { title } => rooms::confirm_disband(title.as_deref()),
        M::Countdown { label: round, seconds, .. } => {
            title(format!("Get ready: round {round} opens in {}.", counted(*seconds, "second", "seconds")))
        }
        M::CalledOff => plain("That round is called off."),
        &M::RoundStarted { label, players, seconds, .. } => rooms::round_started(label, players, seconds),
        M::TimeLeft { seconds } => plain(format!("{} left.", counted(*seconds, "second", "seconds"))),
        M::Waiting { players, sees_boards: true } => {
            plain(format!("{players} still playing. Type who to see their boards, or react wow."))
        }
        M::Waiting { players, .. } => plain(format!(
            "Waiting for {} to finish. Type who to see how they are doing.",
            counted(*players, "player", "players")
        )),
        M::TimeUp => plain("Time is up."),
        M::RoundStopped => plain("The host has stopped the round."),
        M::RoundEnded { label, word, has_read_word, is_puzzle, .. } => {
            rooms::round_ended(*label, word, *has_read_word, *is_puzzle)
        }
        &M::Counts { pupils, players, solved, playing } => rooms::counts(pupils, players, solved, playing),
        M::PracticeWord(word) => rooms::practice_word(word),
        M::PracticeDone { solved, words } => {
            title(format!("Practice is over: you solved {solved} of {}.", counted(*words, "word", "words")))
        }
        M::Report { topic, words_left_out, is_empty, .. } => {
            progress::report(topic.as_deref(), *words_left_out, *is_empty)
        }
        &M::ClassProgress { topics_left_out, is_empty } => progress::of_class(topics_left_out, is_empty),
        M::PupilProgress { name, words_left_out, is_empty } => progress::of_pupil(name, *words_left_out, *is_empty),
        M::RoomState(state) => plain(format!(
            "Room {}: {} on {}.",
            state.room, state.game, state.topic.as_deref().unwrap_or("all topics")
        )),
        M::Projecting { room } => {
            title(format!("This is a projector for class {room}. Clear your key off the screen."))
        }
        M::Projection(state) => projector::projection(state),
        M::WatchOff => plain("You will be told only the room's main news."),

        // A spelling test
        M::TestStarted { words, .. } => spelling_test::started(*words),
        M::TestWord(word) => spelling_test::word(word),
        M::TestQuestion { number, words } => title(format!("Word {number} of {words}.")),
        M::AnswerTaken { number } => plain(format!("Your answer to word {number} is in.")),
        M::TestAnswered { number, answered, players, waiting_for } => {
            spelling_test::answered(*number, *answered, *players, waiting_for)
        }
        M::TestMarked { right, words } => spelling_test::marked(*right, *words),
        M::TestEnded { words, .. } => title(format!("The test is over, after {}.", counted(*words, "word", "words"))),

        // Matches
        &M::MatchStarted { rounds, is_wheel: true, .. } => {
            let puzzles = counted(rounds, "puzzle", "puzzles");
            title(format!("The wheel: {puzzles}, 20 seconds a move. Bank the most money."))
        }
        &M::MatchStarted { rounds, turns, .. } => matches::started(rounds, turns),
        &M::YourTurn { seconds } => matches::your_turn(seconds),
        M::TheirTurn { name, .. } => plain(format!("{name} is choosing a word.")),
        M::MemberLeft { name } => plain(format!("{name} has left.")),
        M::HintCharged => plain("In a match, the hint ranks as one more miss."),
        M::MemberBoard { name, board, missed } => matches::board(name, board.as_deref(), missed),
        M::MatchEnded { winners, points, is_you } => matches::ended(winners, *points, *is_you),
        M::BotSeated { name, level } => plain(format!("{name} has joined, and plays at the {level} level.")),
        M::Reaction { name, reaction } => matches::reaction(name, *reaction),

        // The wheel, its bonus round and the audition
        &M::Spun { ref player, value, is_you } => wheel::spun(Actor { name: player, is_you }, value),
        &M::LetterCalled { ref player, letter, count, stake, is_you } => {
            wheel::letter_called(Actor { name: player, is_you }, letter, count, stake)
        }
        &M::TurnPassed { ref player, reason, is_you } => wheel::turn_passed(Actor { name: player, is_you }, reason),
        &M::PuzzleSolved { ref player, ref phrase, prize, is_you } => {
            wheel::solved(Actor { name: player, is_you }, phrase, prize)
        }
        M::PuzzleUnsolved { phrase } => plain(format!("Nobody can solve it. It was {phrase}.")),
        M::AskPicks => plain("Pick three more consonants and a vowel, as in: c d m a"),
        M::AskPhrase => plain("What is the phrase? Try as often as you like."),
        M::WrongAnswer => plain("No. Keep trying!"),
        M::BestPicks(picks) => wheel::best_picks(picks),
        M::BoardSolved { number, solved, boards } => {
            good(format!("Yes, number {number}! That is {solved} of {boards}."))
        }
        M::AuditionDone { solved, boards, pass_mark } => {
            title(format!("You solved {solved} of {boards}. The pass mark is {pass_mark}."))
        }
        M::NotYourTurn { turn } => refusal(format!("Wait for your turn. {turn} is to move.")),
        &M::CannotAfford { money } => wheel::cannot_afford(money),
        &M::BadMove(flaw) => wheel::bad_move(flaw),
        M::BadPicks => refusal("Pick three consonants and a vowel, other than R S T L N E, as in: c d m a"),
        M::TooFewForWheel => refusal("The wheel needs two players. Invite a friend, or type bot."),
        M::NotInWheel => refusal("The wheel deals its own puzzles to everyone. Type start, or change the game."),

        // Refusals of a line or a command
        M::TooLong => refusal("That line is too long. Keep it to 512 bytes."),
        M::BadEncoding => refusal("That line is not UTF-8 text. Please type it again."),
        M::UnknownCommand { suggestion, advice, is_blank } => {
            let advice = visit::command_advice(*advice, suggestion.as_deref());
            refusal(if *is_blank { advice } else { format!("Unknown command. {advice}") })
        }
        M::UnknownTopic { nearest_length: Some(nearest), .. } => {
            refusal(format!("There is no word of that length. The nearest length is {nearest}."))
        }
        M::UnknownTopic { suggestion: Some(name), .. } => {
            refusal(format!("There is no such topic or level. Did you mean {name}?"))
        }
        M::UnknownTopic { .. } => refusal("There is no such topic or level. Try easy, medium, hard, or see /topics."),
        M::NeedsSlash { suggestion, as_answer } => visit::needs_slash(suggestion, as_answer.as_deref()),
        M::BadArguments(case) => visit::bad_arguments(case),
        M::UnknownStyle => refusal("Choose /style plain, color, spoken or json."),
        M::Busy => refusal("Too many long tables are waiting to be read at your address. Try again soon."),

        // Refusals in a game
        M::NoGame { is_in_room: true } => refusal("You are not in a game. Wait for the next round."),
        M::NoGame { is_in_room: false } => refusal("You are not in a game. Type /hangman to start one."),
        M::NoHint(NoHint::Unsettled) => {
            refusal("There is no hint while the host can still change the word. Try /best.")
        }
        M::NoHint(NoHint::Lineup) => refusal("A line-up has no hint. Type /board to see the words again."),
        M::NoHint(NoHint::Puzzle) => refusal("The category is the only hint."),
        M::NoHint(NoHint::Test) => refusal("A test has no hints. Type your best guess, or wait for the next word."),
        M::NoReview(NoReview::NoGame) => refusal("A review comes after a game of hangman. Finish one first."),
        M::NoReview(NoReview::NoGuesses) => refusal("That game had no guesses to review."),
        M::NoDaily => refusal("There is no finished daily to share. Type daily to play today's."),
        M::NotALetter => refusal("Type one letter, or the whole word, or /help."),
        M::NotASyllable => refusal("That is part of a syllable. Type a whole syllable."),
        M::NeedsGuess { suggestion: Some(line) } => refusal(format!("To make that your answer, type: {line}")),
        M::NeedsGuess { suggestion: None } => refusal("Type one letter to try it, or guess WORD to answer."),
        M::NotAWord(NotAWord::OutOfTries) => refusal("You have no tries left. Type the whole word."),
        M::NotAWord(NotAWord::NoLetters) => refusal("That is not a word. Spell your guess in letters."),
        M::NotAWord(NotAWord::NoSpelling) => refusal("Type the whole word, or /giveup to see it."),
        M::NotAWord(NotAWord::NoAnswer) => refusal("Type just the word that you heard."),
        M::AlreadyGuessed(repeat) => games::already_guessed(repeat),
        M::CannotFit(case) => games::cannot_fit(*case),

        // The finder's refusals
        M::BadLength(BadLength::Finder) => refusal(format!("Type a number from 1 to {MAX_LENGTH}, such as 5.")),
        M::BadLength(BadLength::Evil { shortest, longest }) => {
            refusal(format!("The host has no words of that length. Its words run from {shortest} to {longest}."))
        }
        M::BadChoice => refusal("Type 1 for letters, or 2 for a pattern."),
        M::BadQuery(BadQuery::Letters) => refusal("Type some letters from A to Z, such as at."),
        M::BadQuery(BadQuery::Pattern { length }) => {
            refusal(format!("Type a run of letters, such as pp, or a board of {length}, with _ for a blank."))
        }
        M::BadQuery(BadQuery::Unreadable(error)) => refusal(error.to_string()),
        M::NoMore => refusal("There are no more words to show. Start a search with /find."),
        M::CannotHelp(case) => refusal(match case {
            CannotHelp::OtherAlphabet => "I cannot help here: I only know words in the letters A to Z.",
            CannotHelp::OtherLanguage => "I cannot help here: I only know my dictionary's words, not this list's.",
            CannotHelp::ReviewInOtherAlphabet => "A review needs a word in the letters A to Z.",
        }),
        M::FinderOff => refusal("The finder and the solver are off until the round ends."),

        // Refusals about keys, rooms and classes
        M::NoSuchKey => refusal("No player has that key. Check it. A host key goes with join instead."),
        M::TooMany(case) => refusal(match case {
            TooMany::KeysToday => "No more keys can be made from here today. Try again tomorrow.",
            TooMany::ClassesToday => "No more classes can be opened from here today. Try again tomorrow.",
            TooMany::Classes => "This server holds all the classes that it can. Tell whoever runs it.",
            TooMany::HousePlayers => "The room has all the house players that it can take.",
            TooMany::Reactions => "That is enough reactions for the moment.",
            TooMany::Projectors => "Too many projectors are open from here. Close one first.",
            TooMany::Bans => "No more names can be kept out. Let one back in, or lock the room.",
            TooMany::Lists => "Too many classes with long lists are open from here. Try again later.",
        }),
        M::Unavailable => refusal("The server cannot reach its records just now. Try again in a moment."),
        M::NoRooms => refusal("That needs a server. Run wordhall, and connect with nc."),
        M::NoRoom => refusal("That works only in a room. Open one with /host, or use /join CODE."),
        M::InRoom => refusal("That is not possible in a room. Type /leave first."),
        M::ChooseForRoom { game } => {
            refusal(format!("To play that here, type /game {game}. To play alone, type /leave first."))
        }
        M::NotSetter => refusal("It is not your turn to set a word."),
        M::NoSuchRoom => refusal("No room has that code. Check it with the host."),
        M::Elsewhere { address } => rooms::elsewhere(address.as_deref()),
        M::RoomFull(RoomFull::Members(most)) => {
            refusal(format!("That room is full: it holds {most}. Try again later."))
        }
        M::RoomFull(RoomFull::Pupils(most)) => {
            refusal(format!("That class has its {most} names. Ask the teacher to remove an old one."))
        }
        M::Banned => refusal("The host sent you out of that room, so you cannot rejoin."),
        M::Locked => refusal("That room is locked to new names. Use your usual one, or ask the host."),
        M::BadName(case) => refusal(match case {
            BadName::Malformed => "A name is up to 24 letters and digits: Ann, Emma B., Mrs Patel, O'Neil.",
            BadName::NotOneWord => "At a public table, a name is one word of up to 12 letters.",
            BadName::Rude => "That name cannot be used here. Please choose another.",
            BadName::Missing => "A class needs your name. Type: join CODE YOURNAME",
        }),
        M::NameTaken => refusal("That name is taken in this room. Join with another."),
        M::NotHost => refusal("Only the host can do that. Type /help to see what you can do."),
        M::NoClass => refusal("That works only in a class, which a teacher opens with class."),
        M::RoundRunning => refusal("A round is still going. It ends by itself, or when the host types /stop."),
        M::NoRound => refusal("There is no round to stop. Type start to begin one."),
        M::TestRunning => {
            refusal("The test is still going. It ends after the last word, or when it is stopped.")
        }
        M::NoTest => refusal("No test is going on. The teacher starts one by typing test."),
        M::NobodyToTest => refusal("No pupil is here yet. Wait for them to join, and type test again."),
        M::MatchRunning => refusal("A match is on, and runs by itself. To end it, type /match off."),
        M::NoMatch => refusal("There is no match to end. Type match to begin one."),
        M::NoPublic => refusal("This server has no public tables. To play with friends, type host."),
        M::RoundOver { suggestion, why } => visit::round_over(*why, suggestion.as_deref()),
        M::NobodyToPlay => refusal("Nobody else is here to play. Wait for someone, or type start."),
        M::BadWord(flaw) => refusal(format!("Sorry, {flaw}. Try: set otter: Floats on its back")),
        M::NoSuchMember { is_name_missing: true } => refusal("Type a name after that. For the names, type /who."),
        M::NoSuchMember { is_name_missing: false } => refusal("Nobody here has that name. Type /who for the list."),
        M::NotBanned => refusal("That name is not kept out. To see those that are, type /ban."),
        M::FriendsOnly => refusal("That works only in a room of friends."),
        M::ReadOnly => refusal("A projector only shows the class. Use another connection, or type leave."),
        M::Paused => refusal("A restart has paused the round. Try again once someone is back in the class."),
        M::OwnName => refusal("You cannot send yourself out. Type /leave to go."),
    }
}
