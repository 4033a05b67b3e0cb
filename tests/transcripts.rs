//! Whole dialogues, compared with the readable files in `tests/snapshots`.

use std::io::Write;
use std::time::{Duration, SystemTime};

use insta::assert_snapshot;
use wordhall::{Dialogue, Library, Style};

const HAPPY: &str = "happy\tHow a dog with two tails feels\tfeelings";
const CAT: &str = "cat\tPurrs on your lap and ignores its name\tanimals";

/// One second before the end of 2030-06-30, UTC.
const ALMOST_MIDNIGHT: Duration = Duration::from_secs(1_909_094_399);

fn dialogue(words: &str, seed: u64, style: Style) -> Dialogue {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "word\thint\ttopic\n{words}").unwrap();
    let library = Library::embedded().with_words(file.path(), |warning| panic!("{warning}")).unwrap();
    Dialogue::new(library.into(), seed, style)
}

/// `script` has `|` between its lines.
fn transcript(words: &str, style: Style, script: &str) -> String {
    let mut dialogue = dialogue(words, 1, style);
    let now = SystemTime::UNIX_EPOCH + ALMOST_MIDNIGHT;
    let turns: String =
        script.split('|').map(|line| format!("{line}\n{}", dialogue.say(line, now))).collect();
    format!("menu> {turns}").replace('\x1b', "\\e")
}

fn plain(words: &str, script: &str) -> String {
    transcript(words, Style::Plain, script)
}

#[test]
fn menu() {
    let greeting = dialogue(CAT, 1, Style::Plain).greeting();
    let script = "|hangmna|xyzzy|help|topics|hangman animols|hint|score now|more|who|host|style loud|quit";
    assert_snapshot!(greeting + "\n" + &plain(CAT, script));
}

#[test]
fn hangman_won() {
    assert_snapshot!(plain(
        HAPPY,
        "1|p|A|e|p|e|7||cat|hippy|pappy|sappy|hint|help|board|/board|happy|score|n"
    ));
}

#[test]
fn hangman_lost() {
    assert_snapshot!(plain(HAPPY, "hangman easy feelings|p|b|c|d|e|f|g|i|j|maybe|y"));
}

#[test]
fn abandoning_ends_a_streak_only_after_a_guess() {
    assert_snapshot!(plain(CAT, "2|guess cat|yes|/hello|/score|z|/hello nonsense|menu|score|2|quit"));
}

#[test]
fn the_secret_wins_even_if_it_is_a_command() {
    assert_snapshot!(plain("quit", "1|quit|2|guess|quit|2|quit"));
}

#[test]
fn phrases_and_other_alphabets() {
    let phrase = plain("Crème brûlée for 2", "1|e|/best|/find|creme brulee for");
    let long = plain("the quick brown fox jumps over a dog", "1|o");
    assert_snapshot!([phrase, long, plain("Οδός", "1|σ|Ο|/best|δ")].join("\n\n"));
}

#[test]
fn hello_word() {
    let script = "2|a|z|a|7|cat|help|/board|b|c|d||42|guess|cat|y|guess|guess dog|y|/guess CAT";
    assert_snapshot!(plain(CAT, script));
}

#[test]
fn plain_meanings_are_understood() {
    let script = "animols|play|exit|clue|give up|skip|?|guess cat|yes please|/give up|hello word|/skip|no thanks|\
                  animals|/hangman 3|/hangman 9|/evil hard|/clue|menu|giveup|CDF234|exit";
    assert_snapshot!(plain(CAT, script));
}

#[test]
fn a_new_command_is_still_a_guess_and_a_plea_may_be_the_secret() {
    assert_snapshot!(plain("skip\tHop along", "1|play|skip|2|skip|guess|exit|skip|spell|review|skip"));
}

#[test]
fn fair_answers_win_hello_word() {
    let script = "2|couch|guess couches|guess settee|y|a|b|c|d|e|f|exit|sofa";
    let built_in = |seed| Dialogue::new(Library::embedded().into(), seed, Style::Plain);
    let mut with_bicycle = (0..2000).map(built_in).find_map(|mut dialogue| {
        dialogue.say("hello travel", SystemTime::now()).contains("two pedals").then_some(dialogue)
    });
    let other_answer = with_bicycle.as_mut().unwrap().say("guess bike", SystemTime::now());
    assert_snapshot!(plain("sofa/couch/settee\tLong soft seat", script) + "\n\n" + &other_answer);
}

#[test]
fn spell() {
    let script = "spell|e|eleve|ELEVE|help|éléve|/board|ÉLÈVE|y|élèv|élèves|élèwe";
    let shuffled = plain("ice cream", "spell|ice creem|/giveup");
    assert_snapshot!(plain("élève\tpupil", script) + "\n\n" + &shuffled);
}

#[test]
fn spell_counts_no_punctuation_as_a_word() {
    let said = plain("ça va ?\thow are you", "spell");
    assert!(said.contains("4 letters in 2 words"), "{said}");
}

#[test]
fn lineup() {
    let words = "ant bat bee cat cod cow dog eel elk fox gnu hen owl pig ram rat yak".replace(' ', "\n");
    assert_snapshot!(plain(&words, "lineup|hint|guess zebra|a|o|w|/board|help|g|d|dog"));
}

#[test]
fn review() {
    let script = "review|1|/review|e|z|a|p|sappy|happy|review|y|q|x|j|z|v|k|w|f|review|2|/giveup|review";
    assert_snapshot!(plain(HAPPY, script));
}

#[test]
fn new_games_spoken_and_in_json() {
    let script = "spell|hapy|/giveup|lineup|guess happy|1|z|p|happy|review";
    assert_snapshot!([Style::Spoken, Style::Json].map(|style| transcript(HAPPY, style, script)).join("\n\n"));
}

#[test]
fn finder_dialogue() {
    let script =
        "3|many|0|score|help|3|3|1|42|a t|more|find|5|2|_a_|pp|find|4|1|help|find|5|pattern|_ A P P _|more";
    assert_snapshot!(plain(CAT, script));
}

#[test]
fn finder_queries() {
    let script = "find ?uiz|find 3 letters qz|find 5 cat|best _app_ not et|best _qq_|best|\
                  1|a|p|h|/find|/best|/find 3 pattern zz|y";
    assert_snapshot!(plain(HAPPY, script));
}

#[test]
fn evil() {
    assert_snapshot!(plain(CAT, "evil 40|evil 4|hint|e|a|menu"));
}

#[test]
fn daily() {
    assert_snapshot!(plain(CAT, "share|daily|z|menu|daily|/daily|cat|daily|cat|share|y|/daily|menu"));
}

#[test]
fn a_daily_for_a_date() {
    let script = "daily 2030-06-29|daily 2030-07-02|daily soon|daily 2030-07-01|daily bread|cat|\
                  daily 2030-06-30|cat|stats|style spoken|share";
    assert_snapshot!(plain(CAT, script));
}

#[test]
fn leaving_a_daily_costs_nothing_and_a_streak_lasts_while_its_next_day_can_be_played() {
    let mut dialogue = dialogue(CAT, 1, Style::Plain);
    let mut after_hours = |hours: u64, script: &str| {
        let now = SystemTime::UNIX_EPOCH + ALMOST_MIDNIGHT + Duration::from_secs(hours * 3600);
        script.split('|').map(|line| dialogue.say(line, now)).collect::<Vec<_>>().pop().unwrap()
    };
    let stats = after_hours(0, "daily|cat|daily 2030-07-01|z|/hangman|menu|stats");
    assert!(stats.starts_with("Played: 1.") && stats.contains("Streak: 1. Best streak: 1. Daily streak: 1."));
    assert!(after_hours(0, "score").contains("Streak: 1."));
    assert!(after_hours(36, "stats").contains("Daily streak: 1."));
    assert!(after_hours(37, "stats").contains("Daily streak: 0."));
}

#[test]
fn spoken() {
    let script = "help|1|p|z|/board|hint|/find|/best|sappy|happy|2|h|menu|daily|quit";
    assert_snapshot!(transcript("happy\tHappy as a clam\tfeelings", Style::Spoken, script));
}

#[test]
fn color() {
    assert_snapshot!(plain(HAPPY, "style colour|1|p|z|z|happy"));
}

#[test]
fn json() {
    let script = "style json|style json|1|p|e|7|/best|/find ?uiz|happy|2|h|menu|quit";
    assert_snapshot!(plain(HAPPY, script));
}

#[test]
fn a_daily_game_keeps_its_date_past_midnight_and_the_next_day_is_new() {
    let before = SystemTime::UNIX_EPOCH + ALMOST_MIDNIGHT;
    let after = before + Duration::from_secs(2);
    let finish = |dialogue: &mut Dialogue| {
        let ending = dialogue.say("cat", after) + &dialogue.say("dog", after);
        let word = ending.split_once("The word was ").unwrap().1[..3].to_owned();
        (word, ending.split_once("daily ").unwrap().1[..10].to_owned())
    };
    let mut days = Vec::new();
    for seed in [1, 2] {
        let mut dialogue = dialogue("cat\ndog", seed, Style::Plain);
        assert!(dialogue.say("daily", before).contains("2030-06-30"));
        let first = finish(&mut dialogue);
        dialogue.say("daily", after);
        let second = finish(&mut dialogue);
        assert_eq!((first.1.as_str(), second.1.as_str()), ("2030-06-30", "2030-07-01"));
        assert_ne!(first.0, second.0);
        days.push((first, second));
    }
    assert_eq!(days[0], days[1]);
}

/// A line that is a number of seconds, such as `+31`, only lets that time pass.
fn with_puzzles(puzzles: &str, style: Style, script: &str) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "word\ttopic\n{puzzles}").unwrap();
    let library = Library::embedded().with_puzzles(file.path(), |warning| panic!("{warning}")).unwrap();
    let (mut dialogue, mut now) = (Dialogue::new(library.into(), 1, style), SystemTime::UNIX_EPOCH);
    let mut screen = "menu> ".to_owned();
    for line in script.split('|') {
        match line.strip_prefix('+') {
            Some(seconds) => now += Duration::from_secs(seconds.parse().unwrap()),
            None => screen += &format!("{line}\n{}", dialogue.say(line, now)),
        }
    }
    screen
}

const PARTY: &str = "don't miss the birthday party\tPhrase";

#[test]
fn wheel() {
    let solve = "solve dont miss the birthday party";
    let script =
        format!("wheel fast|wheel easy|t|buy e|spin|e|t|buy i|solve no|{solve}|{solve}|{solve}|stats");
    assert_snapshot!(with_puzzles(PARTY, Style::Plain, &script));
}

#[test]
fn wheel_for_programs_and_listeners() {
    let screens =
        [Style::Json, Style::Spoken].map(|style| with_puzzles(PARTY, style, "wheel|spin|t|t|/giveup"));
    assert_snapshot!(screens.join("\n"));
}

#[test]
fn bonus() {
    let answer = "Don't miss the birthday party";
    let script = format!(
        "bonus|cdm|cdme|+99|c, d, m, a|+10|no idea|+19|solve {answer}|yes|bhyi|+31|{answer}|yes|/done"
    );
    assert_snapshot!(with_puzzles(PARTY, Style::Plain, &script));
}

#[test]
fn audition() {
    let puzzles =
        format!("{PARTY}\nhot chocolate\tFood & Drink\nfind your feet\tPhrase\nsea otter\tLiving Thing");
    let script = "audition|hot coffee|+60|solve hot chocolate|2 find your feet|/guess sea otter|/done|\
                  yes|sea otter|+301|hot chocolate";
    assert_snapshot!(with_puzzles(&puzzles, Style::Plain, script));
}

#[test]
fn an_audition_has_16_boards_and_none_comes_twice_until_all_have_been_seen() {
    let mut dialogue = Dialogue::new(Library::embedded().into(), 1, Style::Json);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..100 {
        dialogue.say("audition", SystemTime::UNIX_EPOCH);
        let reply: serde_json::Value =
            serde_json::from_str(&dialogue.say("/done", SystemTime::UNIX_EPOCH)).unwrap();
        seen.extend(
            reply["blocks"][0]["rows"].as_array().unwrap().iter().map(|row| row["board"].to_string()),
        );
    }
    assert_eq!(seen.len(), 1600);
}
