//! The third stage: makes secrets of rows, and says which rows it left out or has doubts about.

use std::collections::HashMap;

use super::error::{Cause, Rejection};
use super::headings::{self, Part};
use super::labels;
use super::layout::Layout;
use super::markup::{HANGING_SEPARATORS, escaped_word, plain_word, unescaped};
use super::options::Fields;
use super::sense::{self, Tally};
use super::separator::Separator;
use super::shape::Shape;
use super::sheet::{Origin, Row, Sheet, has_letter};
use super::warning::{Reason, Warnings};
use crate::words::{MAX_TOPIC_CHARS, Secret, Secrets};

/// What may stand between the other answers of an entry.
pub const ANSWER_SEPARATORS: [char; 3] = [';', '/', ','];

/// The entries of one list, which may come from several sheets and files.
pub struct Entries {
    secrets: Vec<Secret>,
    max_entries: usize,
    /// Where each word first stood.
    words: HashMap<Box<str>, Place>,
    /// Where a word stood under each of its other topics, by its first place in `secrets` and the topic's key.
    other_topics: HashMap<(u32, u64), Place>,
}

/// Where an entry is.
#[derive(Clone, Copy)]
pub struct Place {
    /// In `secrets`.
    index: u32,
    pub line: u32,
}

impl Entries {
    pub fn new(max_entries: usize) -> Self {
        Self { secrets: Vec::new(), max_entries, words: HashMap::new(), other_topics: HashMap::new() }
    }

    /// Adds the entries of `sheet`, unless they make no sense, and returns how many rows could be played.
    /// Those without a topic of their own or from a heading get `topic`.
    pub fn read(
        &mut self,
        sheet: &Sheet,
        layout: &Layout,
        topic: &str,
        warnings: &mut Warnings,
    ) -> Result<usize, Rejection> {
        for warning in sheet.warnings.iter().chain(&layout.warnings) {
            warnings.add(warning.line, warning.reason);
        }
        let sheet_topic = shortened(topic);
        let header = layout.header.map(|header| sheet.row(header));
        let (first_index, tally) = (self.secrets.len(), Tally::default());
        let mut reader = SheetReader {
            entries: self,
            sheet,
            layout,
            header,
            names: header
                .iter()
                .flat_map(|header| header.cells())
                .map(|name| shortened(plain_word(name)))
                .collect(),
            warnings,
            first_index,
            topic: sheet_topic,
            tally,
        };
        for row in sheet.rows() {
            match layout.parts[row.index] {
                Part::Entry => reader.read(layout.trim(row)),
                Part::Heading => reader.topic = shortened(headings::topic(row)),
                Part::Title => reader.warnings.skip(row.line(), Reason::Title),
                Part::Prose => reader.warnings.skip(row.line(), Reason::Prose),
                Part::AboveHeader => reader.warnings.skip(row.line(), Reason::AboveHeader),
                Part::Ignored => {}
            }
            if reader.entries.secrets.len() > reader.entries.max_entries {
                let cause = Cause::TooManyEntries(reader.entries.max_entries);
                return Err(Rejection { rows: sheet.preview(), ..cause.into() });
            }
        }
        reader.tally.check(sheet, layout)
    }

    /// In file order. A word that is listed under two topics is there twice.
    pub fn into_secrets(self) -> Vec<Secret> {
        self.secrets
    }

    /// Keeps `secret`, unless the list has its word already under the same topic. Then it tells where.
    pub fn add(&mut self, secret: &Secret, line: usize) -> Option<Place> {
        let place = Place { index: self.secrets.len() as u32, line: line as u32 };
        let first = *self.words.entry(secret.word().into()).or_insert(place);
        if let Some(earlier) = self.secrets.get(first.index as usize) {
            let topic = Secrets::topic_key(secret.topic());
            if secret.topic().is_empty() || topic == Secrets::topic_key(earlier.topic()) {
                return Some(first);
            }
            let listed = *self.other_topics.entry((first.index, topic)).or_insert(place);
            if listed.index < place.index {
                return Some(listed);
            }
        }
        self.secrets.push(secret.clone());
        None
    }

    /// The entry that the word of `secret` first had, and its place in the list.
    fn first_of(&self, secret: &Secret) -> Option<(usize, &Secret)> {
        let index = self.words.get(secret.word())?.index as usize;
        Some((index, &self.secrets[index]))
    }
}

/// `earlier` with whatever meaning and other answers `repeat` adds, or `None` if its hint would be too long.
fn merged(earlier: &Secret, repeat: &Secret) -> Option<Secret> {
    let meanings = |secret: &Secret| -> Vec<String> {
        secret.hint().split([';', ',']).map(|meaning| meaning.trim().to_lowercase()).collect()
    };
    let known = meanings(earlier);
    let hint = if meanings(repeat).iter().all(|meaning| meaning.is_empty() || known.contains(meaning)) {
        earlier.hint().to_owned()
    } else if earlier.hint().is_empty() {
        repeat.hint().to_owned()
    } else {
        format!("{}; {}", earlier.hint(), repeat.hint())
    };
    let new_answers = repeat.also().filter(|&answer| earlier.also().all(|known| known != answer));
    let secret = Secret::new(earlier.word(), &hint, earlier.topic()).ok()?;
    Some(secret.with_also(earlier.also().chain(new_answers)))
}

struct SheetReader<'a> {
    entries: &'a mut Entries,
    sheet: &'a Sheet,
    layout: &'a Layout,
    header: Option<Row<'a>>,
    /// The header's cells, cut short, since every row looks at them.
    names: Vec<&'a str>,
    warnings: &'a mut Warnings,
    /// Where this sheet's entries start among those of the list.
    first_index: usize,
    /// For entries that have none.
    topic: &'a str,
    tally: Tally,
}

/// The parts of one entry, as written.
#[derive(Default)]
struct Written<'a> {
    word: &'a str,
    hint: &'a str,
    topic: &'a str,
    also: &'a str,
    has_extra_cells: bool,
}

impl<'a> SheetReader<'a> {
    fn read(&mut self, row: Row<'a>) {
        match self.layout.shape {
            Shape::Phrases => self.keep(row, Written::word(row.rest(0))),
            Shape::Words => {
                for cell in row.filled() {
                    self.keep(row, Written::word(cell.trim_end_matches('.')));
                }
            }
            Shape::Topics => {
                for (column, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                    let topic = self.names.get(column).copied().unwrap_or_default();
                    // A column with no name may only count the rows.
                    if topic.contains(char::is_alphanumeric) || has_letter(cell) {
                        self.keep(row, Written { topic, ..Written::word(cell) });
                    }
                }
            }
            Shape::Columns { fields, count } => match self.written(row, fields, count) {
                Ok(written) => self.keep(row, written),
                Err(reason) => self.skip(row, reason),
            },
        }
    }

    fn written(&self, row: Row<'a>, fields: Fields<usize>, count: usize) -> Result<Written<'a>, Reason> {
        let mut word = row.cell(fields.word);
        if let Some(header) = self.header
            && repeats_header(row, &self.names, fields.word)
        {
            return Err(Reason::Repeats(header.line()));
        }
        if word.is_empty() && (self.header.is_some() || self.layout.is_chosen) {
            return Err(Reason::NoWord);
        }
        if row.width() == 1 && escaped_word(word).is_none() {
            word = HANGING_SEPARATORS.iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        }
        let cell = |column: Option<usize>| column.map_or("", |column| unescaped(row.cell(column)));
        let mut written = Written {
            hint: cell(fields.hint),
            topic: cell(fields.topic),
            also: cell(fields.also),
            ..Written::word(word)
        };
        if row.width() > count {
            // Whoever types a list puts no quotes around a last cell that holds the separator.
            let last = count - 1;
            let is_typed = row.separator().is_some_and(|separator| *separator != Separator::Tab);
            if is_typed && fields.hint == Some(last) && !written.hint.is_empty() {
                written.hint = row.rest(last);
            } else if is_typed && fields.also == Some(last) {
                written.also = row.rest(last);
            } else if self.header.is_some()
                && row.separator().is_some()
                && fields.hint.is_some_and(|hint| hint < fields.word)
            {
                return Err(Reason::UnclearWord);
            } else {
                written.has_extra_cells = self.header.is_some() || !self.layout.is_chosen;
            }
        }
        Ok(written)
    }

    fn keep(&mut self, row: Row<'a>, written: Written<'a>) {
        let topic = if written.topic.is_empty() { self.topic } else { written.topic };
        let mut secret = match Secret::new(written.word, written.hint, topic) {
            Ok(secret) => secret,
            Err(flaw) => return self.skip(row, Reason::Unplayable(flaw)),
        };
        if !written.also.is_empty() {
            secret = secret.with_also(written.also.split(ANSWER_SEPARATORS));
        }
        let leftover = if self.is_delimited(row) { None } else { sense::separator_in(written.word, row) };
        let has_other_hint = self
            .entries
            .first_of(&secret)
            .is_some_and(|(index, first)| index >= self.first_index && first.hint() != secret.hint());
        self.tally.count_playable(leftover.as_deref(), has_other_hint);
        match self.entries.add(&secret, row.line()) {
            Some(place) => self.merge(row, &secret, place),
            None => {
                // Two spaces in one word are only a slip.
                let holds_separator =
                    leftover.is_some_and(|text| text != "  " || written.word.contains("   "));
                if let Some(doubt) = self.doubt(row, &written, holds_separator) {
                    self.warnings.add(row.line(), doubt);
                }
            }
        }
    }

    /// A word that is listed twice is one entry with both meanings.
    fn merge(&mut self, row: Row<'a>, repeat: &Secret, place: Place) {
        let line = (place.index as usize >= self.first_index).then_some(place.line as usize);
        let earlier = &mut self.entries.secrets[place.index as usize];
        match merged(earlier, repeat) {
            Some(both) if both != *earlier => {
                *earlier = both;
                self.warnings.add(row.line(), line.map_or(Reason::MergedWithEarlier, Reason::Merged));
            }
            Some(_) => self.warnings.skip(row.line(), line.map_or(Reason::RepeatsEarlier, Reason::Repeats)),
            None => self.warnings.skip(row.line(), Reason::NoRoomForMeaning),
        }
    }

    fn skip(&mut self, row: Row<'a>, reason: Reason) {
        self.warnings.skip(row.line(), reason);
        self.tally.count_skipped(reason, row);
        let last_line = row.info().last_line as usize;
        if last_line > row.line() {
            self.warnings.add(row.line(), Reason::LongQuote(last_line));
        }
    }

    /// Whether there is no doubt about where the word of `row` ends.
    fn is_delimited(&self, row: Row<'a>) -> bool {
        let is_under_header =
            self.header.is_some() && (row.written_width() > 1 || self.layout.shape == Shape::Phrases);
        let is_typed = matches!(row.separator(), Some(Separator::Comma | Separator::Dash | Separator::Colon));
        is_under_header
            || self.layout.is_chosen
            || (row.has_several_cells() && !is_typed)
            || matches!(self.sheet.origin, Origin::Anki { .. })
    }

    fn doubt(&self, row: Row<'a>, written: &Written<'a>, holds_separator: bool) -> Option<Reason> {
        let opens_quote = |text: &str| text.starts_with('"') && text.matches('"').count() == 1;
        let last_line = row.info().last_line as usize;
        if last_line > row.line() && self.swallows_rows(row) {
            Some(Reason::LongQuote(last_line))
        } else if [written.word, written.hint, written.topic].into_iter().any(opens_quote) {
            Some(Reason::OpenQuote)
        } else if written.has_extra_cells {
            Some(Reason::ExtraCells)
        } else if holds_separator {
            Some(Reason::SeparatorInWord)
        } else if [written.hint, written.topic].iter().any(|&text| self.sheet.unformatted.contains(text)) {
            Some(Reason::Unformatted)
        } else {
            [written.hint, written.topic]
                .iter()
                .any(|text| text.contains('\u{fffd}'))
                .then_some(Reason::Damaged)
        }
    }

    /// Whether the later lines of a quoted cell look like rows, as they do between two stray quotes.
    fn swallows_rows(&self, row: Row<'a>) -> bool {
        let Some(separator) = self.sheet.separator() else { return false };
        let mut later_lines = row.filled().flat_map(|cell| cell.lines().skip(1));
        matches!(self.layout.shape, Shape::Columns { .. })
            && later_lines.any(|line| separator.find(line).is_some())
    }
}

impl<'a> Written<'a> {
    fn word(cell: &'a str) -> Self {
        Self { word: escaped_word(cell).unwrap_or_else(|| plain_word(cell)), ..Self::default() }
    }
}

/// Two lists that were pasted together have the header twice.
fn repeats_header(row: Row<'_>, names: &[&str], word_column: usize) -> bool {
    let is_copy = row.width() == names.len()
        && row.cells().zip(names).all(|(own, name)| own.eq_ignore_ascii_case(name));
    (is_copy && row.has_several_cells())
        || (labels::names_words(row.cell(word_column)) && labels::is_certain_header(row.filled()))
}

/// A topic that is taken from a name or a heading is cut to the length that a secret allows.
fn shortened(topic: &str) -> &str {
    topic.char_indices().nth(MAX_TOPIC_CHARS).map_or(topic, |(end, _)| &topic[..end])
}
