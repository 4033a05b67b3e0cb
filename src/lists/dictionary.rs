//! Reads a dictionary: a plain list of words, a crossword list of `WORD;SCORE`, or a Hunspell `.dic` file.

use std::collections::HashMap;
use std::path::Path;

use super::affixes::Affixes;
use super::error::{Cause, ListError};
use super::file;
use crate::words::{Letter, MAX_LENGTH, cells, tidy};

/// A `--dictionary` file.
#[derive(Debug, Default)]
pub struct DictionaryList {
    /// In file order and lower case, with their accents. Never empty, and may hold repeats.
    pub words: Vec<String>,
    /// The best score of each word that has one.
    pub scores: HashMap<String, i32>,
    /// How many entries were too long, or held anything but Latin letters.
    pub skipped: usize,
}

/// Reads a `--dictionary` file, and the Hunspell `.aff` file beside it if there is one.
pub fn read_dictionary(path: &Path) -> Result<DictionaryList, ListError> {
    // The words are of use without their affix file, so one that cannot be read is no failure.
    let affix_path = path.with_extension("aff");
    let affix_text = if affix_path.is_file() { file::read(&affix_path).ok() } else { None };
    let affixes = affix_text.map(|text| Affixes::parse(&text.content)).unwrap_or_default();
    file::read(path)
        .and_then(|text| parse_with(&text.content, &affixes))
        .map_err(|cause| ListError::new(path, cause))
}

#[cfg(test)]
pub(super) fn parse(text: &str) -> Result<DictionaryList, Cause> {
    parse_with(text, &Affixes::default())
}

fn parse_with(text: &str, affixes: &Affixes) -> Result<DictionaryList, Cause> {
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with(['#', '/']);
    let mut lines = text.lines().filter(|line| !is_comment(line)).peekable();
    let is_hunspell = lines.next_if(|line| is_count(line)).is_some();

    let mut list = DictionaryList::default();
    // Hunspell takes an indented line for a comment.
    for line in lines.filter(|line| !(is_hunspell && line.starts_with(['\t', ' ']))) {
        if affixes.marks_no_word(flags(line)) {
            continue;
        }
        let Some((word, score)) = entry(stem(line)) else {
            list.skipped += 1;
            continue;
        };
        if let Some(score) = score {
            let best = list.scores.entry(word.clone()).or_insert(score);
            *best = score.max(*best);
        }
        list.words.push(word);
    }
    if list.words.is_empty() { Err(Cause::NoDictionaryWords) } else { Ok(list) }
}

fn is_count(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|count| count.parse::<usize>().is_ok())
}

/// The entry without its `/FLAGS`, its comment, and fields such as `po:noun`.
fn stem(line: &str) -> &str {
    let entry = line.trim().split(['/', '\t']).next().unwrap_or_default();
    let is_note = |rest: &str| rest.starts_with('#') || rest.as_bytes().get(2) == Some(&b':');
    match entry.split_once(' ') {
        Some((word, rest)) if is_note(rest.trim_start()) => word,
        _ => entry,
    }
}

/// What follows the entry's `/`, without the fields after it.
fn flags(line: &str) -> &str {
    let entry = line.split_whitespace().next().unwrap_or_default();
    entry.split_once('/').map_or("", |(_, flags)| flags)
}

/// The word and its score, from `WORD`, `WORD;SCORE` or `WORD;SCORE;NOTE`.
fn entry(stem: &str) -> Option<(String, Option<i32>)> {
    let mut fields = stem.split(';').map(str::trim);
    let word = fields.next()?;
    let score = match fields.next() {
        None => return Some((spelling(stem)?, None)),
        Some("") => None,
        Some(score) => Some(score.parse().ok()?),
    };
    // A crossword's grid has AT SEA as ATSEA.
    Some((spelling(&tidy(word).replace([' ', '-', '\'', '’'], ""))?, score))
}

fn spelling(stem: &str) -> Option<String> {
    let word = tidy(&stem.to_lowercase()).into_owned();
    let is_latin = |cell| Letter::of_cell(cell).and_then(Letter::index).is_some();
    let is_usable = !stem.contains(char::is_control)
        && (1..=MAX_LENGTH).contains(&cells(&word).count())
        && cells(&word).all(is_latin);
    is_usable.then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, usize) {
        let list = parse(text).unwrap();
        (list.words.join(" "), list.skipped)
    }

    #[test]
    fn only_words_of_latin_letters_are_kept() {
        let text =
            format!("Zebra\n\n  E\u{301}clair \nzebra's\nice age\nсова\nb2b\nh\x07en\n{}", "a".repeat(65));
        assert_eq!(read(&text), ("zebra éclair".into(), 6));
    }

    #[test]
    fn hunspell_loses_its_count_flags_fields_and_comments() {
        let text = "6\n\tLicence\n# note\nwalk/DGS\n\
                    ran po:verb st:run\nmice\tis:plural\nfox/S po:noun\nowl # bird\nkm\\/h";
        assert_eq!(read(text), ("walk ran mice fox owl".into(), 1));
    }

    #[test]
    fn entries_that_the_affix_file_marks_as_no_words_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("de.dic");
        std::fs::write(&path, "5\nwiederruf/dhke\nWiderruf/S\narbeits/o\nAmt/h\nAmt/S po:d\n").unwrap();
        assert_eq!(read_dictionary(&path).unwrap().words.len(), 5);

        std::fs::write(path.with_extension("aff"), "FORBIDDENWORD d\nONLYINCOMPOUND o\nNEEDAFFIX h\n")
            .unwrap();
        let list = read_dictionary(&path).unwrap();
        assert_eq!((list.words.join(" "), list.skipped), ("widerruf amt".into(), 0));
    }

    #[test]
    fn a_crossword_list_gives_each_word_its_best_score() {
        let text = "word;score\nATSEA;50\nAt sea ; 60\natsea;40\nO'ER;-5;poetic, and/or old\nETUI;\nR2D2;50\n;50\nEMU";
        assert_eq!(read(text), ("atsea atsea atsea oer etui emu".into(), 3));
        assert_eq!(parse(text).unwrap().scores, HashMap::from([("atsea".into(), 60), ("oer".into(), -5)]));
    }

    #[test]
    fn a_dictionary_needs_a_word() {
        assert!(matches!(parse("2\nсова\nёж\n"), Err(Cause::NoDictionaryWords)));
    }
}
