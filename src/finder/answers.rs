//! A phrase's whole answers, likeliest first.

use super::board::Phrase;
use super::bonuses;
use super::dictionary::Dictionary;
use super::lattice::{self, Column, Path};
use super::model::{Cost, Model, Token, UNKNOWN};
use super::query::{Query, key_of};
use crate::words::LetterSet;

const MAX_ANSWERS: usize = 100;

#[derive(Clone, Debug)]
pub struct Answers {
    /// At least one, and at most a hundred.
    pub likeliest: Vec<Filling>,
    /// The words that keep their blanks in every answer, by their places in the phrase.
    pub unfilled: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Filling {
    /// In lower case, with the board's punctuation.
    pub text: String,
    /// Its chance as a multiple of the first answer's.
    pub(super) weight: f64,
}

impl Answers {
    /// For the embedded dictionary, which is the one that `model` knows.
    pub(super) fn ranked(phrase: &Phrase, dictionary: &Dictionary, model: &Model) -> Self {
        let (mut columns, mut places) = (Vec::new(), Vec::new());
        for (word, mark) in phrase.words.iter().zip(&phrase.marks) {
            if mark.contains('&') {
                columns.push(Column { tokens: vec![model.and()], is_given: true });
            }
            places.push(columns.len());
            columns.push(column(word, dictionary, model));
        }
        // The lattice can weigh only pairs, so triples reorder what it finds.
        let found = lattice::cheapest(model, &columns, MAX_ANSWERS);
        let paths =
            with_listed(found.into_iter().map(|path| with_bonus(path, model)).collect(), &columns, model);
        // Only an excluded pair fits, so nothing is offered.
        let Some(least_cost) = paths.first().map(|path| path.cost) else {
            return Self::unanswered(phrase);
        };

        let boards: Vec<String> = phrase.words.iter().map(Query::board).collect();
        let filling = |path: &Path| {
            let spelling = |(&place, board): (&usize, &String)| match path.tokens[place] {
                UNKNOWN => board.clone(),
                token => model.facts(token).spelling.to_owned(),
            };
            let words: Vec<String> = places.iter().zip(&boards).map(spelling).collect();
            Filling {
                text: phrase.filled(&words),
                weight: 10_f64.powf(-f64::from(path.cost - least_cost) / 100.0),
            }
        };
        let is_unfilled = |column: &Column| !column.is_given && column.tokens == [UNKNOWN];
        Self {
            likeliest: paths.iter().map(filling).collect(),
            unfilled: (0..places.len()).filter(|&index| is_unfilled(&columns[places[index]])).collect(),
        }
    }

    /// For an operator's dictionary, which has no frequencies. The answers are in the order of its words.
    pub(super) fn in_order(phrase: &Phrase, dictionary: &Dictionary) -> Self {
        let mut rows: Vec<Vec<String>> = vec![Vec::new()];
        let mut unfilled = Vec::new();
        for (index, word) in phrase.words.iter().enumerate() {
            let matches = dictionary.find(word);
            let mut choices: Vec<String> =
                matches.by_length().take(MAX_ANSWERS).map(|word| word.spelling.to_owned()).collect();
            if choices.is_empty() {
                choices.push(word.board());
                if word.has_blanks() {
                    unfilled.push(index);
                }
            }
            let longer = rows.iter().flat_map(|row| {
                choices.iter().map(move |choice| [&row[..], std::slice::from_ref(choice)].concat())
            });
            rows = longer.take(MAX_ANSWERS).collect();
        }
        let likeliest = rows.iter().map(|row| Filling { text: phrase.filled(row), weight: 1.0 }).collect();
        Self { likeliest, unfilled }
    }

    fn unanswered(phrase: &Phrase) -> Self {
        let boards: Vec<String> = phrase.words.iter().map(Query::board).collect();
        Self {
            likeliest: vec![Filling { text: phrase.filled(&boards), weight: 1.0 }],
            unfilled: (0..boards.len()).filter(|&index| phrase.words[index].has_blanks()).collect(),
        }
    }

    /// The letter, not yet `guessed`, that the answer most probably has; of equals, the one it has most of.
    pub(super) fn safest_letter(&self, guessed: LetterSet) -> Option<usize> {
        let (mut chances, mut counts) = ([0.0_f64; 26], [0.0_f64; 26]);
        for filling in &self.likeliest {
            let key = key_of(&filling.text).unwrap_or_default();
            for letter in LetterSet::of_key(&key).indices() {
                chances[letter] += filling.weight;
            }
            for byte in key.bytes() {
                counts[usize::from(byte - b'a')] += filling.weight;
            }
        }
        let open = (LetterSet::ALL - guessed).indices().filter(|&letter| chances[letter] > 0.0);
        // `min_by` keeps the first of equals, so the comparison is reversed.
        open.min_by(|&one, &other| {
            chances[other].total_cmp(&chances[one]).then(counts[other].total_cmp(&counts[one]))
        })
    }
}

fn column(word: &Query, dictionary: &Dictionary, model: &Model) -> Column {
    let is_given = !word.has_blanks();
    let mut tokens = Vec::new();
    if let Some(first) = model.first_token(word) {
        let matches = dictionary.find(word);
        let all = matches.indices().map(|index| first + index as Token);
        tokens.extend(all.filter(|&token| is_given || !model.facts(token).is_sensitive));
    }
    if tokens.is_empty() {
        tokens.push(UNKNOWN);
    }
    Column { tokens, is_given }
}

fn with_bonus(path: Path, model: &Model) -> Path {
    let bonus = bonuses::of_phrase(path.tokens.iter().map(|&token| model.facts(token).spelling));
    Path { cost: path.cost.saturating_sub(bonus), ..path }
}

/// Merges the everyday phrases that fit into `paths`, and sorts them. The model makes any long phrase unlikely, so a
/// listed one is given at least the chance of being drawn at random from the list.
fn with_listed(mut paths: Vec<Path>, columns: &[Column], model: &Model) -> Vec<Path> {
    let fits = |tokens: &&Vec<Token>| {
        tokens.len() == columns.len()
            && tokens.iter().zip(columns).all(|(token, column)| column.tokens.binary_search(token).is_ok())
    };
    let mut listed: Vec<Path> = model
        .phrases()
        .iter()
        .filter(fits)
        .map(|tokens| with_bonus(Path::through(model, tokens), model))
        .collect();
    listed.sort_by_key(|path| path.cost);
    listed.dedup();
    listed.truncate(MAX_ANSWERS);

    let listed_cost = (100.0 * (model.phrases().len() as f64).log10()) as Cost;
    for path in &mut listed {
        path.cost = path.cost.min(listed_cost);
    }
    paths.retain(|path| listed.iter().all(|other| other.tokens != path.tokens));
    paths.extend(listed);
    paths.sort_by_key(|path| path.cost);
    paths.truncate(MAX_ANSWERS);
    paths
}
