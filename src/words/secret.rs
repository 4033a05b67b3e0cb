//! A word to be guessed, with its hint and topic.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::answers::{after_english_article, fair_answers, first_within, forms, has_other_number};
use super::clue::{blanked, says_nothing};
use super::letter::{Letter, cells, letters, upper};
use super::marking::{Marking, mark};
use super::spelling::{Spelling, is_same_word};
use super::text::tidy;

pub const MAX_WORD_CHARS: usize = 40;
const MAX_HINT_CHARS: usize = 200;
pub const MAX_TOPIC_CHARS: usize = 60;
const MAX_ALSO: usize = 16;

/// How well a guess answers a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right,
    /// Another answer that fits the hint.
    AlsoRight,
    /// The singular of an answer that is plural, or the reverse.
    Close,
    Wrong,
}

/// Why an entry cannot be played. The text never quotes the entry, so it may be logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the word has no letter to guess")]
    NoLetter,
    #[error("the word is over {MAX_WORD_CHARS} characters")]
    LongWord,
    #[error("the hint is over {MAX_HINT_CHARS} characters")]
    LongHint,
    #[error("the topic is over {MAX_TOPIC_CHARS} characters")]
    LongTopic,
    #[error("the word holds a control character or a damaged one")]
    Unprintable,
}

/// A word or phrase that can be won and is safe to print. `Debug` does not show it.
///
/// It is serialised whole, so a saved game does not depend on the list that it was dealt from.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    word: Box<str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    hint: Box<str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    topic: Box<str>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    also: Box<[Box<str>]>,
}

impl Secret {
    /// An empty `hint` or `topic` means that there is none.
    pub fn new(word: &str, hint: &str, topic: &str) -> Result<Self, Flaw> {
        if word.trim().chars().any(|character| character.is_control() || character == '\u{fffd}') {
            return Err(Flaw::Unprintable);
        }
        // On a board, an underscore would pass for a hidden letter.
        let word = tidy(&word.to_lowercase().replace('_', " ")).into_owned();
        let (hint, topic) = (tidy(hint), tidy(topic));
        if letters(&word).next().is_none() {
            Err(Flaw::NoLetter)
        } else if word.chars().count() > MAX_WORD_CHARS {
            Err(Flaw::LongWord)
        } else if hint.chars().count() > MAX_HINT_CHARS {
            Err(Flaw::LongHint)
        } else if topic.chars().count() > MAX_TOPIC_CHARS {
            Err(Flaw::LongTopic)
        } else {
            Ok(Self { word: word.into(), hint: hint.into(), topic: topic.into(), also: Box::default() })
        }
    }

    /// Adds other answers that fit the hint. Any that could not be played is left out.
    pub fn with_also<'a>(mut self, answers: impl IntoIterator<Item = &'a str>) -> Self {
        let playable = answers.into_iter().filter_map(|answer| Self::new(answer, "", "").ok());
        self.also = playable.map(|answer| answer.word).take(MAX_ALSO).collect();
        self
    }

    /// The other answers that fit the hint, in lower case.
    pub fn also(&self) -> impl Iterator<Item = &str> {
        self.also.iter().map(Box::as_ref)
    }

    /// In lower case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// As it was written; see [`Self::clue`] for what a player is told.
    pub fn hint(&self) -> &str {
        &self.hint
    }

    pub fn topic(&self) -> &str {
        &self.topic
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        letters(&self.word)
    }

    pub fn contains(&self, letter: Letter) -> bool {
        cells(&self.word).any(|cell| Letter::any_of_cell(cell, |own| own == letter))
    }

    /// In capitals, with `_` for each letter that is not `shown`.
    pub fn masked(&self, shown: impl Fn(Letter) -> bool) -> String {
        let mut masked = String::with_capacity(self.word.len());
        for cell in cells(&self.word) {
            match Letter::of_cell(cell) {
                Some(_) if !Letter::any_of_cell(cell, &shown) => masked.push('_'),
                // Lower-casing took İ apart, and this puts it together again.
                _ if cell == "i\u{307}" => masked.push('İ'),
                _ => cell.chars().for_each(|character| masked.push(upper(character))),
            }
        }
        masked
    }

    pub fn revealed(&self) -> String {
        self.masked(|_| true)
    }

    /// Whether `guess` is this word, give or take case, spaces, punctuation and accents left off.
    /// Digits may be left out, since a board shows them, but may not be wrong.
    pub fn is(&self, guess: &str) -> bool {
        is_same_word(&self.word, guess)
    }

    /// Each way to say this word, the plainest first: `sofa/couch` has two, and so has `(to) knit`.
    /// The last is the word as it is written.
    pub fn forms(&self) -> Vec<String> {
        forms(&self.word)
    }

    /// The form that a spelling game asks for. Its other forms, such as `to knit` for `knit`, are right too.
    pub fn wanted(&self) -> String {
        self.forms().swap_remove(0)
    }

    /// Marks `attempt` as a spelling of the form that it comes closest to, and says which form that is.
    pub fn mark(&self, attempt: &str) -> (String, Marking) {
        let forms = self.forms();
        let mut best = (&forms[0], mark(&forms[0], attempt));
        for (index, form) in forms.iter().enumerate().skip(1) {
            let marking = mark(form, attempt);
            // The last form is the entry as it is written, brackets and all: right, but nothing to aim at.
            let is_closer = index + 1 < forms.len() && marking.right > best.1.right;
            if best.1.slip.is_some() && (marking.slip.is_none() || is_closer) {
                best = (form, marking);
            }
        }
        (best.0.clone(), best.1)
    }

    /// Whether `attempt` is a right spelling of one of its forms.
    pub fn is_spelt_by(&self, attempt: &str) -> bool {
        self.mark(attempt).1.slip.is_none()
    }

    /// Whether `attempt` is a right spelling of another answer that fits the hint.
    pub fn has_synonym_spelt_by(&self, attempt: &str) -> bool {
        self.other_answers(forms).any(|answer| mark(&answer, attempt).slip.is_none())
    }

    /// Judges `guess` as an answer to the hint, where no board says which word is wanted.
    pub fn judge(&self, guess: &str) -> Verdict {
        let guess = guess.to_lowercase();
        let readings: Vec<&str> =
            [Some(&*guess), after_english_article(&guess)].into_iter().flatten().collect();
        let spellings: Vec<Spelling> = readings.iter().map(|reading| Spelling::new(reading)).collect();
        let is_given = |answer: &Spelling| spellings.iter().any(|spelling| answer.accepts(spelling));

        let mut answers: Vec<Spelling> =
            fair_answers(&self.word).iter().map(|form| Spelling::new(form)).collect();
        if answers.iter().any(is_given) {
            return Verdict::Right;
        }
        answers.extend(self.other_answers(fair_answers).map(|form| Spelling::new(&form)));
        if answers.iter().any(is_given) {
            Verdict::AlsoRight
        } else if readings.last().is_some_and(|reading| has_other_number(&answers, reading)) {
            Verdict::Close
        } else {
            Verdict::Wrong
        }
    }

    /// Every other answer counts if each has only one form, and otherwise as many as fit in the same room.
    fn other_answers(&self, forms_of: fn(&str) -> Vec<String>) -> impl Iterator<Item = String> {
        first_within(MAX_ALSO * MAX_WORD_CHARS, self.also().flat_map(forms_of))
    }

    /// Whether `guess` is one of its forms, give or take what [`Self::is`] allows.
    pub fn has_form(&self, guess: &Spelling) -> bool {
        self.forms().iter().any(|form| Spelling::new(form).accepts(guess))
    }

    /// The hint without its answer; `None` if there is no hint, or the answer was all of it.
    pub fn safe_hint(&self) -> Option<String> {
        Some(blanked(&self.hint, &self.forms())).filter(|hint| !says_nothing(hint))
    }

    /// The hint without its answer, or one made from the topic or the first letter.
    pub fn clue(&self) -> String {
        if let Some(hint) = self.safe_hint() {
            return hint;
        }
        if !self.topic.is_empty() && blanked(&self.topic, &self.forms()) == *self.topic {
            return format!("The topic is {}", self.topic);
        }
        let mut written = self.word.chars().filter(|&character| Letter::new(character).is_some());
        match (written.next(), written.next()) {
            (Some(first), Some(_)) => {
                // A to Z is named as it is guessed, and any other letter as it is written.
                let plain = Letter::new(first).filter(|letter| letter.index().is_some());
                format!("Its first letter is {}", plain.map_or(upper(first), Letter::upper))
            }
            _ => "It has only one letter".to_owned(),
        }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Secrets;

    fn secret(word: &str) -> Secret {
        Secret::new(word, "", "").unwrap()
    }

    fn clue(word: &str, hint: &str, topic: &str) -> String {
        Secret::new(word, hint, topic).unwrap().clue()
    }

    #[test]
    fn only_letters_are_hidden() {
        assert_eq!(secret("Rock 'n' roll-2").masked(|_| false), "____ '_' ____-2");
    }

    #[test]
    fn capitals_keep_one_cell_a_letter() {
        assert_eq!(secret("Straße").revealed(), "STRAßE");
        assert_eq!(secret("İzmir ılık").revealed(), "İZMIR ILIK");
        assert_eq!(secret("ΟΔΌΣ").word(), "οδός");
    }

    #[test]
    fn a_fair_answer_is_right_and_the_wrong_number_is_close() {
        let sofa = secret("sofa/couch").with_also(["settee", "(the) divan"]);
        for (guess, verdict) in [
            ("SOFA", Verdict::Right),
            ("couch", Verdict::Right),
            ("sofa / couch", Verdict::Right),
            ("settee", Verdict::AlsoRight),
            ("divan", Verdict::AlsoRight),
            ("couches", Verdict::Close),
            ("settees", Verdict::Close),
            ("chair", Verdict::Wrong),
        ] {
            assert_eq!(sofa.judge(guess), verdict, "{guess}");
        }
    }

    #[test]
    fn an_article_may_be_left_off_and_one_of_several_synonyms_will_do() {
        for (word, guess, verdict) in [
            ("the cat", "cat", Verdict::Right),
            ("the cat", "A cat", Verdict::Right),
            ("the cat", "cats", Verdict::Close),
            ("the cat", "the", Verdict::Wrong),
            ("to run", "run", Verdict::Right),
            ("run", "to run", Verdict::Right),
            ("big, large", "big", Verdict::Right),
            ("to go; to walk", "walk", Verdict::Right),
            ("l'école", "ecole", Verdict::Right),
            ("le chat", "chat", Verdict::Right),
            ("le chat", "la chat", Verdict::Wrong),
            ("well, i never did", "well", Verdict::Wrong),
            ("km/h", "h", Verdict::Wrong),
        ] {
            assert_eq!(secret(word).judge(guess), verdict, "{guess} for {word}");
        }
    }

    #[test]
    fn a_hint_loses_an_answer_of_five_letters_even_inside_a_word() {
        assert_eq!(clue("appear", "It is in disappear", ""), "It is in dis___");
        assert_eq!(clue("happy", "Not unhappy", ""), "Not un___");
        assert_eq!(clue("rain", "It drains away", ""), "It drains away");
    }

    #[test]
    fn the_built_in_secrets_take_other_answers_that_their_hints_do_not_give_away() {
        let secrets = Secrets::embedded();
        let all: Vec<_> = (0..secrets.len() as u32).map(|index| secrets.get(index)).collect();
        for pair in ["hippopotamus hippo", "bicycle bike", "truck lorry", "autumn fall", "barbecue barbeque"]
        {
            let (word, answer) = pair.split_once(' ').unwrap();
            let secret = all.iter().find(|secret| secret.word() == word).unwrap();
            assert_eq!(secret.judge(answer), Verdict::AlsoRight, "{pair}");
        }
        for secret in &all {
            for answer in secret.also() {
                assert_eq!(secret.judge(answer), Verdict::AlsoRight, "{answer}");
                let is_in_hint = secret.hint().split([' ', ',']).any(|word| is_same_word(answer, word));
                assert!(!is_in_hint, "{answer}");
            }
        }
    }

    #[test]
    fn a_hint_loses_its_answer_where_that_starts_a_word() {
        assert_eq!(clue("art", "Art for an artist's party", ""), "___ for an ___ist's party");
        assert_eq!(clue("yo-yo", "A yo yo, or yoyo", ""), "A ___, or ___");
        assert_eq!(clue("café", "A CAFE", ""), "A ___");
        assert_eq!(clue("toy", "Give it to your dog", ""), "Give it to your dog");
    }

    #[test]
    fn a_hint_loses_every_form_of_its_answer() {
        assert_eq!(clue("sofa/couch", "A couch potato's sofa", ""), "A ___ potato's ___");
        assert_eq!(clue("(to) knit", "Grandmas knit", ""), "Grandmas ___");
        assert_eq!(clue("sœur", "Ma soeur", ""), "Ma ___");
    }

    #[test]
    fn a_hint_loses_its_answer_where_no_space_comes_first() {
        for (word, hint, expected) in [
            ("猫", "我的猫很可爱", "我的___很可爱"),
            ("cat", "我的cat很可爱", "我的___很可爱"),
            ("ねこ", "これはねこです", "これは___です"),
            ("ข้าว", "เรากินข้าวทุกวัน", "เรากิน___ทุกวัน"),
            ("ข้าว", "สีขาว", "สีขาว"),
            ("كتاب", "قرأت الكتاب", "قرأت ال___"),
            ("أب", "هذا كتاب", "هذا كتاب"),
            ("לחם", "אכלתי מהלחם", "אכלתי מה___"),
            ("바다", "푸른바다가", "푸른___가"),
            ("किताब", "दो किताबें", "दो ___"),
            ("दिल", "दाल नहीं", "दाल नहीं"),
        ] {
            assert_eq!(clue(word, hint, ""), expected);
        }
    }

    #[test]
    fn a_hint_that_is_only_its_answer_is_no_hint() {
        assert_eq!(clue("otter", "Otter!", "animals"), "The topic is animals");
        assert_eq!(clue("がっこう", "がっこう。", ""), "Its first letter is が");
        assert_eq!(clue("猫", "猫", ""), "It has only one letter");
        assert_eq!(clue("cat", "cat 🐈", ""), "___ 🐈");
        assert_eq!(clue("question mark", "?", ""), "?");
    }

    #[test]
    fn a_missing_hint_is_made_without_spoiling() {
        assert_eq!(clue("otter", "", "animals"), "The topic is animals");
        assert_eq!(clue("animal", "", "animals"), "Its first letter is A");
        assert_eq!(clue("3d print", "", ""), "Its first letter is D");
    }

    #[test]
    fn unplayable_entries_are_refused() {
        assert_eq!(Secret::new("1234", "", ""), Err(Flaw::NoLetter));
        assert_eq!(Secret::new(&"é".repeat(41), "", ""), Err(Flaw::LongWord));
        assert_eq!(Secret::new("cat", &"x".repeat(201), ""), Err(Flaw::LongHint));
        assert_eq!(Secret::new("c\x1bat", "", ""), Err(Flaw::Unprintable));
        assert_eq!(Secret::new("caf\u{fffd}", "", ""), Err(Flaw::Unprintable));
    }

    #[test]
    fn debug_output_keeps_the_secret() {
        assert_eq!(format!("{:?}", secret("otter")), "Secret(..)");
    }
}
