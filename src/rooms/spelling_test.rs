//! The spelling test: the teacher reads out words in turn, and every paper is marked at the end.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::{Consequences, Contest, Played, SeatView};
use super::round::{Correction, Dictation, Ending, Entry, Round};
use crate::games::Progress;
use crate::protocol::{BadArguments, Block, Message, NotAWord, Outcome};
use crate::words::{MAX_WORD_CHARS, Secret, first_word};

pub const MAX_TEST_WORDS: usize = 20;

/// A test that stays on one word for this long has been forgotten. It ends, so that the class can practise again.
const MAX_TIME_ON_A_WORD: Duration = Duration::from_secs(30 * 60);

/// An answer may run a little over the longest word.
const MAX_ANSWER_CHARS: usize = MAX_WORD_CHARS + 10;

/// Nothing is marked until the end, so there is no verdict that could reach a pupil before then.
#[derive(Debug, Serialize, Deserialize)]
pub struct SpellingTest {
    /// In the order in which they are asked.
    words: Vec<Arc<Secret>>,
    /// When each word so far was asked. The last of them is the current word.
    asked_at: Vec<Duration>,
    /// One for each player.
    papers: Vec<Paper>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Paper {
    /// One for each word of the test.
    answers: Vec<Option<Answer>>,
    /// The indexes of the words from the one at which the pupil arrived to the last that they sat through.
    /// A gap in between is not taken off, since a pupil whose link drops still hears the teacher.
    attended: Range<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Answer {
    text: String,
    /// Since the word was asked.
    time: Duration,
}

impl SpellingTest {
    /// Asks the first of `words`, of which there must be at least one.
    pub fn new(words: Vec<Arc<Secret>>, now: Duration) -> Self {
        Self { words, asked_at: vec![now], papers: Vec::new() }
    }

    /// Whether its parts agree, as they must in one that has been read back.
    pub fn is_whole(&self) -> bool {
        let is_whole = |paper: &Paper| paper.answers.len() == self.words.len();
        (1..=self.words.len()).contains(&self.number()) && self.papers.iter().all(is_whole)
    }

    /// The number of the current word, from 1.
    pub fn number(&self) -> usize {
        self.asked_at.len()
    }

    /// What everyone may know of it while it runs.
    pub fn dictation(&self) -> Dictation {
        Dictation { number: self.number(), words: self.words.len(), revealed: Vec::new() }
    }

    /// Asks the next word, or ends the test after the last.
    pub fn next(&mut self, round: &mut Round, now: Duration) -> Consequences {
        let finished_words = self.number();
        if finished_words == self.words.len() {
            return Consequences { ending: Some(Ending::AllDone), ..Consequences::default() };
        }
        for (paper, entry) in self.papers.iter_mut().zip(&mut round.entries) {
            entry.progress.has_guessed = false;
            if entry.outcome.is_none() {
                paper.attended.end = finished_words;
            }
        }
        self.asked_at.push(now);
        round.test = Some(self.dictation());
        Consequences { concerns_everyone: true, ..Consequences::default() }
    }

    /// Reads `N TEXT` into the index of a word and the answer to it.
    fn read_move<'a>(&self, line: &'a str) -> Result<(usize, &'a str), Message> {
        let (number, text) = first_word(line);
        match number.parse() {
            Ok(number) if (1..=self.number()).contains(&number) => match text.chars().count() {
                1..=MAX_ANSWER_CHARS => Ok((number - 1, text)),
                _ => Err(Message::NotAWord(NotAWord::NoAnswer)),
            },
            _ => Err(Message::BadArguments(BadArguments::Answer { asked: self.number() })),
        }
    }

    /// Marks the words that a pupil was there for, and any others that they answered.
    fn mark_paper(&self, paper: &Paper, entry: &Entry) -> Vec<Correction> {
        let has_left = entry.outcome == Some(Outcome::Abandoned);
        let end = if has_left { paper.attended.end } else { self.number() };
        let attended = paper.attended.start..end;
        let mut corrections = Vec::new();
        for (index, (word, answer)) in self.words.iter().zip(&paper.answers).enumerate() {
            if answer.is_some() || attended.contains(&index) {
                corrections.push(Correction {
                    index,
                    answer: answer.as_ref().map(|answer| answer.text.clone()),
                    is_right: answer.as_ref().is_some_and(|answer| word.is_spelt_by(&answer.text)),
                    time: answer.as_ref().map_or(Duration::ZERO, |answer| answer.time),
                });
            }
        }
        corrections
    }
}

impl Contest for SpellingTest {
    fn player_count(&self) -> usize {
        self.papers.len()
    }

    fn add_player(&mut self) {
        let current = self.number() - 1;
        self.papers.push(Paper { answers: vec![None; self.words.len()], attended: current..current });
    }

    fn remove_player(&mut self, player: usize) {
        self.papers.remove(player);
    }

    fn ends_together(&self) -> bool {
        true
    }

    /// A move is `N TEXT`: the number of a word that has been asked, and an answer in place of any before.
    fn play(
        &mut self,
        round: &mut Round,
        player: usize,
        line: &str,
        now: Duration,
        out: &mut Vec<Block>,
    ) -> Option<Consequences> {
        let (index, text) = match self.read_move(line) {
            Ok(answer) => answer,
            Err(refusal) => {
                out.push(refusal.into());
                return None;
            }
        };
        let current = self.number() - 1;
        let answers = &mut self.papers[player].answers;
        answers[index] =
            Some(Answer { text: text.to_owned(), time: now.saturating_sub(self.asked_at[index]) });
        out.push(Message::AnswerTaken { number: index + 1 }.into());

        let was_waiting = round.answered() < round.still_playing();
        round.entries[player].progress.has_guessed = answers[current].is_some();
        let concerns_host = was_waiting && round.answered() == round.still_playing();
        Some(Consequences { concerns_host, ..Consequences::default() })
    }

    fn common_view(&self) -> SeatView {
        SeatView::Paper(Vec::new())
    }

    fn view(&self, player: usize) -> SeatView {
        let answers = self.papers[player].answers.iter().take(self.number());
        SeatView::Paper(answers.map(|answer| Some(answer.as_ref()?.text.clone())).collect())
    }

    fn read_out(&self) -> &[Arc<Secret>] {
        &self.words[..self.number()]
    }

    fn next_deadline(&self, _round: &Round) -> Option<Duration> {
        Some(*self.asked_at.last()? + MAX_TIME_ON_A_WORD)
    }

    fn tick(&mut self, _round: &mut Round, _now: Duration) -> Consequences {
        Consequences { ending: Some(Ending::TimeUp), ..Consequences::default() }
    }

    fn secrets(&self) -> &[Arc<Secret>] {
        &self.words
    }

    fn results(&self, round: &Round, player: usize) -> Vec<Played> {
        let result = |Correction { index, answer, is_right, time }| {
            let has_guessed = answer.is_some();
            let wrong_answers: Vec<String> = answer.into_iter().filter(|_| !is_right).collect();
            Played {
                game: round.game,
                secret: Arc::clone(&self.words[index]),
                outcome: if is_right { Outcome::Won } else { Outcome::Lost },
                progress: Progress { has_guessed, misses: wrong_answers.len() as u8, found: 0 },
                time,
                wrong_answers,
            }
        };
        self.mark_paper(&self.papers[player], &round.entries[player]).into_iter().map(result).collect()
    }

    /// A test has no places and earns no points. Its entries go by name, as in a register.
    fn conclude(&self, round: &mut Round) -> Vec<u32> {
        round.test = Some(Dictation { revealed: self.read_out().to_vec(), ..self.dictation() });
        for (paper, entry) in self.papers.iter().zip(&mut round.entries) {
            entry.corrections = self.mark_paper(paper, entry);
        }
        round.entries.retain(|entry| !entry.corrections.is_empty());
        round.entries.sort_by(|one, other| one.member.name.key().cmp(other.member.name.key()));
        Vec::new()
    }
}
