//! The last check, on the whole reading of a sheet: a wrong separator or column spoils most rows alike.

use super::advice::Advice;
use super::error::{Cause, Rejection};
use super::layout::Layout;
use super::separator::Separator;
use super::shape::Shape;
use super::sheet::{Row, Sheet};
use super::warning::Reason;

/// With fewer rows than this that fail in one way, they are slips and not a misreading.
const TELLING_ROWS: usize = 3;

/// How the rows of one sheet fared.
#[derive(Default)]
pub struct Tally {
    playable: usize,
    /// Playable rows whose word came before with another hint, as when the "words" are the topics.
    clashing: usize,
    /// Playable rows whose word holds what may be a separator.
    uncut: usize,
    /// The first such separator, in any row.
    leftover: Option<String>,
    /// How many rows could not be played, for each reason.
    unplayable: Vec<(Reason, usize)>,
}

impl Tally {
    pub fn count_playable(&mut self, leftover: Option<&str>, has_other_hint: bool) {
        self.playable += 1;
        self.clashing += usize::from(has_other_hint);
        if let Some(leftover) = leftover {
            self.uncut += 1;
            self.leftover.get_or_insert_with(|| leftover.to_owned());
        }
    }

    pub fn count_skipped(&mut self, reason: Reason, row: Row<'_>) {
        if !matches!(reason, Reason::Unplayable(_) | Reason::UnclearWord) {
            return;
        }
        match self.unplayable.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, count)) => *count += 1,
            None => self.unplayable.push((reason, 1)),
        }
        if self.leftover.is_none() && !row.has_several_cells() {
            self.leftover = separator_in(row.text(), row);
        }
    }

    /// Refuses a reading that makes no sense, and otherwise returns how many rows were playable.
    pub fn check(self, sheet: &Sheet, layout: &Layout) -> Result<usize, Rejection> {
        // A column that is named as the words may list one word in many senses.
        let is_named = layout.is_chosen || layout.header.is_some();
        let clashing =
            if is_named || !matches!(layout.shape, Shape::Columns { .. }) { 0 } else { self.clashing };
        let counts = self.unplayable.iter().map(|&(_, count)| count).chain([clashing]);
        let (lost, worst) = (counts.clone().sum::<usize>(), counts.max().unwrap_or(0));

        let cause = if self.uncut * 2 > self.playable {
            Cause::SeparatorInWords
        } else if lost > self.playable - clashing && worst >= TELLING_ROWS {
            Cause::MostRowsSkipped
        } else {
            return Ok(self.playable);
        };
        let mut refusal = layout.refuse(sheet, cause);
        refusal.advice.splice(..0, self.leftover.map(Advice::Separator));
        Err(refusal)
    }
}

/// Text in `word` that may be a separator. The row's own gets there only by quoting, which shows it is meant.
pub fn separator_in(word: &str, row: Row<'_>) -> Option<String> {
    if word.chars().all(|character| character.is_alphanumeric() || character == ' ') && !word.contains("  ") {
        return None;
    }
    let others = ["=", " ~ ", " > ", "  "].map(|text| Separator::Text(text.to_owned()));
    let is_meant = |separator: &Separator| {
        // In one column of cells, a comma is as much part of a phrase as it is inside quotes.
        let is_in_cell = row.info().is_quoted || row.is_in_workbook();
        Some(separator) == row.separator() || (*separator == Separator::Comma && is_in_cell)
    };
    let candidates: Vec<Separator> = Separator::run_in(word)
        .into_iter()
        .chain(Separator::USUAL)
        .chain(others)
        .filter(|one| !is_meant(one))
        .collect();
    let place = Separator::first_in(word, &candidates)?.find(word)?;
    Some(word[place].to_owned())
}
