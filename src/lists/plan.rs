//! Decides which sheets of a workbook are lists, and how to read each.
//!
//! A workbook often has a sheet of notes, or sheets of different shapes. Whatever can be read is read, and each
//! sheet that is left out gets a warning. The workbook is refused only if no sheet can be read.

use super::advice::Advice;
use super::entries::Entries;
use super::error::{Cause, Rejection};
use super::header::word_count;
use super::layout::Layout;
use super::options::{ColumnChoice, Options};
use super::sheet::{Row, SAMPLE_ROWS, Sheet, most};
use super::warning::{Reason, Warnings};
use crate::words::MAX_WORD_CHARS;

/// Words in the names that people give to a sheet which is about the others. Any of them may also name a topic.
const NAMES_OF_NOTES: &str = "notes note instructions readme read about info information help guide how cover \
                              contents intro introduction licence license credits sources changelog \
                              hinweise notizen anleitung consignes remarques notas instrucciones";

/// What to do with one sheet.
pub enum Plan {
    /// With any doubt that it is a list.
    Read(Layout, Option<Reason>),
    LeaveOut(Reason),
}

/// A plan for each of `sheets`, at least one of which is to be read.
pub fn for_sheets(sheets: &[Sheet], options: &Options) -> Result<Vec<Plan>, Rejection> {
    let chosen = options.sheet.as_ref().filter(|_| !sheets[0].name.is_empty());
    let only = match chosen {
        Some(chosen) => find(sheets, chosen).ok_or(Cause::NoSuchSheet(sheets.len()))?,
        None if sheets.len() == 1 => 0,
        None => return for_several(sheets, options),
    };
    let layout = Layout::settle(&sheets[only], options.columns.as_ref());
    let layout = layout.map_err(|refusal| Rejection { sheet: Some(only + 1), ..refusal })?;
    let mut plans: Vec<Plan> = sheets.iter().map(|_| Plan::LeaveOut(Reason::OtherSheet)).collect();
    plans[only] = Plan::Read(layout, None);
    Ok(plans)
}

/// A number comes before a name, so that advice and the page can rely on numbers.
fn find(sheets: &[Sheet], chosen: &str) -> Option<usize> {
    let chosen = chosen.trim().to_lowercase();
    let numbered = chosen.parse::<usize>().ok().filter(|number| (1..=sheets.len()).contains(number));
    let named = || sheets.iter().position(|sheet| sheet.name.trim().to_lowercase() == chosen);
    numbered.map(|number| number - 1).or_else(named)
}

fn for_several(sheets: &[Sheet], options: &Options) -> Result<Vec<Plan>, Rejection> {
    let trials: Vec<_> = sheets.iter().map(|sheet| try_sheet(sheet, options)).collect();
    let has_header = |trial: &Result<Layout, Rejection>| match trial {
        Ok(layout) => layout.header.is_some(),
        Err(refusal) => matches!(refusal.cause, Cause::UnclearHeader(_)),
    };
    let any_has_header = trials.iter().any(has_header);
    let judge = |(sheet, trial): (&Sheet, _)| as_notes(sheet, any_has_header).filter(|_| !has_header(trial));
    let mut notes: Vec<Option<Reason>> = sheets.iter().zip(&trials).map(judge).collect();
    // Notes are about something, so a workbook is never all notes.
    if notes.iter().all(|&verdict| verdict == Some(Reason::Notes)) {
        notes.fill(None);
    }

    let (mut plans, mut refusals) = (Vec::new(), Vec::new());
    for ((number, trial), verdict) in (1..).zip(trials).zip(notes) {
        plans.push(match trial {
            _ if verdict == Some(Reason::Notes) => Plan::LeaveOut(Reason::Notes),
            Ok(layout) => Plan::Read(layout, verdict),
            Err(refusal) if matches!(refusal.cause, Cause::TooManyEntries(_)) => return Err(refusal),
            Err(refusal) => {
                refusals.push(Rejection { sheet: Some(number), ..refusal });
                Plan::LeaveOut(Reason::UnclearSheet)
            }
        });
    }
    let has_list = plans.iter().any(|plan| matches!(plan, Plan::Read(_, None)));
    if has_list || refusals.is_empty() { Ok(plans) } else { Err(ask_about_one(sheets, refusals)) }
}

/// The layout of a sheet that can be read. Columns that it lacks were chosen for another, so it is read without.
fn try_sheet(sheet: &Sheet, options: &Options) -> Result<Layout, Rejection> {
    let layout = match Layout::settle(sheet, options.columns.as_ref()) {
        Err(refusal) if matches!(refusal.cause, Cause::NoSuchColumn(_)) => {
            Layout::settle(sheet, None).or(Err(refusal))?
        }
        settled => settled?,
    };
    Entries::new(options.max_entries).read(sheet, &layout, "", &mut Warnings::default())?;
    Ok(layout)
}

/// The refusal of the longest sheet. `refusals` is not empty.
fn ask_about_one(sheets: &[Sheet], mut refusals: Vec<Rejection>) -> Rejection {
    let rows = |refusal: &Rejection| refusal.sheet.map_or(0, |number| sheets[number - 1].rows().len());
    refusals.sort_by_key(|refusal| std::cmp::Reverse(rows(refusal)));
    let mut longest = refusals.remove(0);
    // Names fit only the sheets that have them. Anything else would be forced on every sheet.
    let is_forced = |advice: &&Advice| !matches!(advice, Advice::Columns(choice) if has_names(choice));
    let spoils_others = |advice: &Advice| refusals.iter().any(|other| !other.advice.contains(advice));
    longest.is_for_one_sheet = longest.advice.iter().filter(is_forced).any(spoils_others);
    longest
}

fn has_names(choice: &ColumnChoice) -> bool {
    !choice.names().is_empty()
}

/// `Notes` if a sheet with no header has two signs of being notes, and `MaybeNotes` if it has one.
///
/// The signs are its name, its sentences, and its lack of the header that other sheets have. The last only adds to
/// one of the others.
fn as_notes(sheet: &Sheet, others_have_header: bool) -> Option<Reason> {
    let name = sheet.name.to_lowercase();
    let first_word = name.split(|character: char| !character.is_alphabetic()).find(|word| !word.is_empty());
    let is_named = NAMES_OF_NOTES.split(' ').any(|word| Some(word) == first_word);

    let rows: Vec<Row<'_>> = sheet.rows_without_comments().take(SAMPLE_ROWS).collect();
    let start = |row: Row<'_>| row.filled().next().unwrap_or_default().to_owned();
    let is_sentence = |row: Row<'_>| word_count(&start(row)) > 3;
    let is_finished =
        |row: Row<'_>| start(row).ends_with(['.', ':']) || start(row).chars().count() > MAX_WORD_CHARS;
    // Beside a translation, a sentence is a phrase to learn.
    let is_prose = |row: Row<'_>| is_sentence(row) && is_finished(row) && !row.has_several_cells();
    let has_prose = rows.iter().filter(|&&row| is_prose(row)).count() * 2 >= rows.len();

    let has_sentence =
        rows.iter().any(|&row| is_sentence(row) && (row.is_split() || !row.has_several_cells()));
    let is_too_long = most(&rows, |row| is_prose(row) && start(row).chars().count() > MAX_WORD_CHARS);
    if (is_named && (has_sentence || others_have_header))
        || (has_prose && (others_have_header || is_too_long))
    {
        Some(Reason::Notes)
    } else {
        (is_named || has_prose).then_some(Reason::MaybeNotes)
    }
}
