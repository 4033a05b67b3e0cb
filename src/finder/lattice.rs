//! The search for the likeliest ways to fill a row of words: the k shortest paths through a word lattice.
//!
//! A backward pass, as in Viterbi's algorithm, finds for each word the least cost of finishing the phrase after
//! it. The forward pass is a beam search that ranks each partial path by its cost so far plus that exact cost to
//! finish. So a beam as wide as the number of answers wanted loses none of the best.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::model::{Cost, Model, START, Token};

/// One place in the phrase.
#[derive(Debug)]
pub struct Column {
    /// The words that may stand here, in order. Never empty.
    pub tokens: Vec<Token>,
    /// The board shows the whole word.
    pub is_given: bool,
}

/// A word for each column, or for the first few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub tokens: Vec<Token>,
    pub cost: Cost,
}

/// What the backward pass learns of a column.
struct CostsToFinish {
    /// Covers the column's tokens, and those between them.
    span: Range<Token>,
    /// For each token of `span` that is in the column, the least cost of all that comes after it.
    rest: Vec<Option<Cost>>,
    /// The best words to back off to, in order, each with its own cost and its rest together.
    fallbacks: Vec<(Cost, Token)>,
}

/// A path with one more word. The derived order compares `whole_cost` first, so the best is least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Extension {
    /// The cost of the best whole phrase that begins with this path.
    whole_cost: Cost,
    path: usize,
    token: Token,
}

/// The `count` cheapest paths through `columns`, in order.
pub fn cheapest(model: &Model, columns: &[Column], count: usize) -> Vec<Path> {
    let mut costs_by_column: Vec<CostsToFinish> = Vec::new();
    for column in columns.iter().rev() {
        costs_by_column.push(CostsToFinish::new(model, column, costs_by_column.last(), count));
    }
    let mut paths = vec![Path { tokens: Vec::new(), cost: 0 }];
    for (index, costs) in costs_by_column.iter().rev().enumerate() {
        // An excluded pair is allowed if the board shows both words, since the player typed them.
        let is_given = index > 0 && columns[index - 1].is_given && columns[index].is_given;
        paths = extend(model, &paths, costs, is_given, count);
    }
    for path in &mut paths {
        path.cost += Cost::from(model.facts(path.last()).end);
    }
    paths
}

/// The `count` best of the paths that are one word longer than `paths`.
fn extend(model: &Model, paths: &[Path], costs: &CostsToFinish, is_given: bool, count: usize) -> Vec<Path> {
    // The worst of the best so far is on top.
    let mut best: BinaryHeap<Extension> = BinaryHeap::new();
    for (index, path) in paths.iter().enumerate() {
        let last = path.last();
        // Returns whether the extension was good enough, even if it was not allowed.
        let mut offer = |token, onward: Cost| {
            let extension = Extension { whole_cost: path.cost + onward, path: index, token };
            if best.len() == count && best.peek().is_some_and(|worst| extension > *worst) {
                return false;
            }
            if is_given || !model.is_excluded(last, token) {
                best.push(extension);
            }
            if best.len() > count {
                best.pop();
            }
            true
        };
        let followers = model.followers(last, costs.span.clone());
        for follower in followers {
            if let Some(rest) = costs.rest(follower.token) {
                offer(follower.token, follower.cost + rest);
            }
        }
        let backoff = Cost::from(model.facts(last).backoff);
        for &(onward, token) in &costs.fallbacks {
            let is_follower = followers.binary_search_by_key(&token, |follower| follower.token).is_ok();
            if !is_follower && !offer(token, backoff + onward) {
                break;
            }
        }
    }
    let longer = |extension: Extension| {
        let path = &paths[extension.path];
        let cost = path.cost + model.cost(path.last(), extension.token);
        Path { tokens: [&path.tokens[..], &[extension.token]].concat(), cost }
    };
    best.into_sorted_vec().into_iter().map(longer).collect()
}

impl Path {
    /// A whole phrase, with its cost.
    pub fn through(model: &Model, tokens: &[Token]) -> Self {
        let (mut cost, mut last) = (0, START);
        for &token in tokens {
            cost += model.cost(last, token);
            last = token;
        }
        Self { tokens: tokens.to_vec(), cost: cost + Cost::from(model.facts(last).end) }
    }

    fn last(&self) -> Token {
        self.tokens.last().copied().unwrap_or(START)
    }
}

impl CostsToFinish {
    fn new(model: &Model, column: &Column, next: Option<&Self>, count: usize) -> Self {
        let span = column.tokens[0]..column.tokens[column.tokens.len() - 1] + 1;
        let mut rest = vec![None; span.len()];
        let mut fallbacks = Vec::with_capacity(column.tokens.len());
        for &token in &column.tokens {
            let facts = model.facts(token);
            let cost = next.map_or(facts.end.into(), |next| next.least_after(model, token));
            rest[(token - span.start) as usize] = Some(cost);
            fallbacks.push((Cost::from(facts.cost) + cost, token));
        }
        // A follower costs less than its back-off, so no word past these can make the best `count`.
        if fallbacks.len() > count {
            fallbacks.select_nth_unstable(count);
            fallbacks.truncate(count);
        }
        fallbacks.sort_unstable();
        Self { span, rest, fallbacks }
    }

    /// `token` is within the span.
    fn rest(&self, token: Token) -> Option<Cost> {
        self.rest[(token - self.span.start) as usize]
    }

    /// The least cost of this column and all later ones, after `token`.
    fn least_after(&self, model: &Model, token: Token) -> Cost {
        let backed_off = Cost::from(model.facts(token).backoff) + self.fallbacks[0].0;
        let followers = model.followers(token, self.span.clone()).iter();
        followers
            .filter_map(|follower| Some(follower.cost + self.rest(follower.token)?))
            .fold(backed_off, Cost::min)
    }
}
