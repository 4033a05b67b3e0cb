//! A list as plain data, such as the page's table. Nothing about it is guessed, merged or skipped.

use serde::{Deserialize, Serialize};

use super::entries::{ANSWER_SEPARATORS, Entries};
use crate::words::{Flaw, Secret};

/// One entry as it is written, which may not be playable.
#[derive(Debug, Deserialize, Serialize)]
pub struct Entry {
    word: String,
    #[serde(default)]
    hint: String,
    #[serde(default)]
    topic: String,
    #[serde(default)]
    also: Vec<String>,
}

/// Why an entry cannot be in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    Unplayable(Flaw),
    #[error("one of the other answers cannot be played, or there are too many")]
    BadAnswer,
    #[error("the word is listed again, so drop one of the two or give each its own topic")]
    Repeated,
}

impl From<&Secret> for Entry {
    fn from(secret: &Secret) -> Self {
        Self {
            word: secret.word().to_owned(),
            hint: secret.hint().to_owned(),
            topic: secret.topic().to_owned(),
            also: secret.also().map(str::to_owned).collect(),
        }
    }
}

impl Entry {
    /// The entry as it is played, with its word in lower case.
    pub fn to_secret(&self) -> Result<Secret, Problem> {
        let secret = Secret::new(&self.word, &self.hint, &self.topic).map_err(Problem::Unplayable)?;
        // They are divided as in a file, so that the list reads back the same from its download.
        let answers = self.also.iter().flat_map(|text| text.split(ANSWER_SEPARATORS));
        let answers = answers.filter(|answer| !answer.trim().is_empty());
        let secret = secret.with_also(answers.clone());
        if secret.also().count() == answers.count() { Ok(secret) } else { Err(Problem::BadAnswer) }
    }
}

/// One secret for each entry, in order; or else every problem, after its entry's index.
pub fn check_entries(entries: Vec<Entry>) -> Result<Vec<Secret>, Vec<(usize, Problem)>> {
    let mut list = Entries::new(entries.len());
    let mut problems = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        // An entry's index stands in for its line.
        match entry.to_secret().map(|secret| list.add(&secret, index)) {
            Ok(None) => {}
            Ok(Some(first)) => {
                problems.extend([(first.line as usize, Problem::Repeated), (index, Problem::Repeated)]);
            }
            Err(problem) => problems.push((index, problem)),
        }
    }
    problems.sort_by_key(|&(index, _)| index);
    problems.dedup();
    if problems.is_empty() { Ok(list.into_secrets()) } else { Err(problems) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    fn check(entries: Value) -> Result<Vec<Secret>, Vec<(usize, Problem)>> {
        check_entries(from_value(entries).unwrap())
    }

    #[test]
    fn what_a_file_would_lose_is_kept() {
        let words = ["word", "week 1:", "# note", "1. first", "\"hen\"", "'=sum"];
        let secrets = check(words.map(|word| json!({ "word": word, "hint": "<b>Hint</b>" })).into()).unwrap();
        assert_eq!(secrets, words.map(|word| Secret::new(word, "<b>Hint</b>", "").unwrap()));
    }

    #[test]
    fn every_entry_that_would_be_lost_is_a_problem() {
        let problems = check(json!([
            { "word": "hen", "topic": "Farm" },
            { "word": "42" },
            { "word": "hen", "topic": "Birds", "also": ["fowl", ""] },
            { "word": "HEN", "topic": "farm" },
            { "word": "hen" },
            { "word": "owl", "also": ["7"] },
        ]));
        let repeated = Problem::Repeated;
        assert_eq!(
            problems.unwrap_err(),
            [
                (0, repeated),
                (1, Problem::Unplayable(Flaw::NoLetter)),
                (3, repeated),
                (4, repeated),
                (5, Problem::BadAnswer)
            ]
        );
    }
}
