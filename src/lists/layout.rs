//! The second stage: what each row and each column of a sheet means.

use super::advice;
use super::error::{Cause, Rejection};
use super::header::{self, Header};
use super::headings::{self, Part};
use super::labels::{self, Label};
use super::markup::{is_marked, without_marker};
use super::options::{Column, ColumnChoice, Fields};
use super::shape::{self, Ambiguous, Shape};
use super::sheet::{Origin, Row, RowKind, SAMPLE_ROWS, Sheet, TOP_ROWS, has_letter, most};
use super::warning::{Reason, Warning};

/// How one sheet is to be read.
#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    /// The index of the row that names the columns.
    pub header: Option<usize>,
    /// Whether the columns were chosen by the user.
    pub is_chosen: bool,
    /// One for each row.
    pub parts: Vec<Part>,
    /// Where the likelier of two readings was taken.
    pub warnings: Vec<Warning>,
    /// Empty columns to the left of a list without a header.
    margin: usize,
    is_numbered: bool,
}

impl Layout {
    /// Takes the columns of `choice`. With none, recognises what is certain and refuses the rest.
    pub fn settle(sheet: &Sheet, choice: Option<&ColumnChoice>) -> Result<Self, Rejection> {
        let mut layout = Self {
            shape: Shape::Phrases,
            header: None,
            is_chosen: choice.is_some(),
            parts: headings::parts(sheet),
            warnings: Vec::new(),
            margin: 0,
            is_numbered: false,
        };
        layout.shape = match choice {
            Some(choice) => layout.follow(sheet, choice)?,
            None => layout.recognise(sheet)?,
        };
        Ok(layout)
    }

    /// `row` without the columns on its left that [`Self::shape`] does not count.
    pub fn trim<'a>(&self, row: Row<'a>) -> Row<'a> {
        let is_number = self.is_numbered && is_number(row.cell(self.margin));
        row.skip(row.indent().min(self.margin) + usize::from(is_number))
    }

    /// The rows that decide the columns: the first entries.
    pub fn sample<'a>(&self, sheet: &'a Sheet) -> Vec<Row<'a>> {
        sheet.rows().filter(|row| self.parts[row.index] == Part::Entry).take(SAMPLE_ROWS).collect()
    }

    /// A refusal of `sheet`, with the columns that might be meant.
    pub fn refuse(&self, sheet: &Sheet, cause: Cause) -> Rejection {
        let rows = self.sample(sheet);
        let advice = match self.header {
            Some(header) => advice::under_header(sheet.row(header), &rows),
            None => advice::without_header(&rows),
        };
        Rejection { rows: sheet.preview(), advice, ..cause.into() }
    }

    /// The choice of columns that stands for this reading, for a user to start from.
    pub fn as_choice(&self, sheet: &Sheet) -> ColumnChoice {
        let fields = match self.shape {
            Shape::Words => return ColumnChoice::Words,
            Shape::Topics => return ColumnChoice::Topics,
            Shape::Phrases => Fields { word: 0, hint: None, topic: None, also: None },
            Shape::Columns { fields, .. } => fields,
        };
        let fields = fields.map(|column| column + self.margin + usize::from(self.is_numbered));
        match self.header {
            Some(header) => advice::by_name(sheet.row(header), fields),
            None => ColumnChoice::Fields(fields.map(|&column| Column::Index(column))),
        }
    }

    /// The separator and the columns, for people.
    pub fn describe(&self, sheet: &Sheet) -> String {
        let is_split =
            self.shape != Shape::Phrases && sheet.rows_without_comments().any(Row::has_several_cells);
        let mut parts = vec![match sheet.separator() {
            _ if sheet.origin == Origin::Markdown => "Markdown table".to_owned(),
            Some(separator) if is_split => format!("{separator}-separated"),
            None if is_split => "cells".to_owned(),
            _ => "no separator".to_owned(),
        }];
        parts.extend(self.header.map(|header| format!("header on line {}", sheet.row(header).line())));
        match self.shape {
            Shape::Words if self.is_chosen => parts.push("a word in each cell".to_owned()),
            Shape::Words => parts.push("one row of words".to_owned()),
            Shape::Topics => parts.push("a topic in each column".to_owned()),
            Shape::Columns { fields, .. } if is_split => {
                let first = 1 + self.margin + usize::from(self.is_numbered);
                parts.extend(
                    fields.iter().map(|(name, column)| format!("{name} in column {}", first + column)),
                );
            }
            Shape::Phrases | Shape::Columns { .. } => parts.push("one word or phrase a row".to_owned()),
        }
        if self.parts.contains(&Part::Heading) {
            parts.push("topics from headings".to_owned());
        }
        parts.join(", ")
    }

    /// The shape that the user has chosen.
    fn follow(&mut self, sheet: &Sheet, choice: &ColumnChoice) -> Result<Shape, Rejection> {
        let rows = self.sample(sheet);
        let header = self.pass_header(sheet, &rows, choice);
        match choice {
            ColumnChoice::Words => Ok(Shape::Words),
            ColumnChoice::Topics => Ok(Shape::Topics),
            ColumnChoice::Fields(chosen) => self.chosen_columns(sheet, &rows, header, chosen),
        }
    }

    /// Moves past any titles and header. Returns the header, if it is one that `choice` can refer to.
    fn pass_header<'a>(&mut self, sheet: &Sheet, rows: &[Row<'a>], choice: &ColumnChoice) -> Option<Row<'a>> {
        let names = choice.names();
        let known = match header::find(rows) {
            Header::Known(place) => Some(place),
            _ => rows.first().is_some_and(|first| labels::names_words(first.text())).then_some(0),
        };
        let place = match choice {
            ColumnChoice::Words => None,
            ColumnChoice::Topics => widest(&rows[..rows.len().min(TOP_ROWS)]),
            ColumnChoice::Fields(_) if names.is_empty() => known,
            ColumnChoice::Fields(_) => header::find_named(rows, &names),
        };
        match place.or(known.filter(|_| !names.is_empty())) {
            Some(place) => self.take_header(sheet, rows, place),
            None => self.pass_over_titles(sheet),
        }
        place.map(|place| rows[place])
    }

    fn chosen_columns(
        &self,
        sheet: &Sheet,
        rows: &[Row<'_>],
        header: Option<Row<'_>>,
        chosen: &Fields<Column>,
    ) -> Result<Shape, Rejection> {
        let width = rows.iter().map(|row| row.written_width()).max().unwrap_or(0);
        let index_of = |column: &Column| match column {
            Column::Index(index) => Some(*index).filter(|&index| index < width),
            Column::Name(name) => header::column_named(header?, name),
        };
        // With no row that has all the names, blame one that no row has.
        let is_missing = |column: &Column| match column {
            Column::Name(name) if header.is_none() => header::find_named(rows, &[name]).is_none(),
            _ => index_of(column).is_none(),
        };
        if chosen.iter().any(|(_, column)| index_of(column).is_none()) {
            let field =
                chosen.iter().find(|(_, column)| is_missing(column)).map_or("word", |(field, _)| field);
            return Err(self.refuse(sheet, Cause::NoSuchColumn(field)));
        }
        let fields = chosen.map(|column| index_of(column).unwrap_or_default());
        let narrowest =
            rows.iter().filter(|row| row.has_several_cells()).map(|row| row.written_width()).min();
        let count = header.map(Row::written_width).or(narrowest).unwrap_or(0);
        let needed = fields.iter().map(|(_, column)| column + 1).max().unwrap_or(1);
        Ok(Shape::Columns { fields, count: count.max(needed) })
    }

    fn recognise(&mut self, sheet: &Sheet) -> Result<Shape, Rejection> {
        let rows = self.sample(sheet);
        match header::find(&rows) {
            Header::Known(place) => {
                self.take_header(sheet, &rows, place);
                if let Some(shape) = self.under_header(sheet, rows[place], &rows[place + 1..])? {
                    return Ok(shape);
                }
            }
            Header::Doubtful(place) => {
                let mut refusal = self.refuse(sheet, Cause::Ambiguous(rows[place].line()));
                let named = advice::under_header(rows[place], &rows[place + 1..]);
                refusal.advice.retain(|advice| !named.contains(advice));
                refusal.advice.splice(..0, named);
                return Err(refusal);
            }
            Header::None => {}
        }
        let shape =
            self.infer(sheet).map_err(|Ambiguous(line)| self.refuse(sheet, Cause::Ambiguous(line)))?;
        if let (Shape::Columns { fields, .. }, None) = (shape, self.header) {
            self.pass_over_likely_header(sheet, fields.word);
        }
        Ok(shape)
    }

    /// For a first row such as `Vocabulary,Info`. A list that starts so has always loaded, so it gets a warning
    /// and not a question, and its columns still go by their order.
    fn pass_over_likely_header(&mut self, sheet: &Sheet, word_column: usize) {
        if let [first, below @ ..] = &self.trimmed_sample(sheet)[..]
            && header::may_name_words(*first, below, word_column)
        {
            self.header = Some(first.index);
            self.parts[first.index] = Part::Ignored;
            self.warnings.retain(|warning| warning.reason != Reason::MaybeTitle);
            self.warnings.push(Warning::new(first.line(), Reason::MaybeEntry));
        }
    }

    /// `None` if the file calls this row a header but its names say nothing, so that only the order can tell.
    fn under_header(
        &mut self,
        sheet: &Sheet,
        header: Row<'_>,
        rows: &[Row<'_>],
    ) -> Result<Option<Shape>, Rejection> {
        if header::names_topics(header) {
            return Ok(Some(Shape::Topics));
        }
        let Some(mut fields) = header::fields(header, rows) else {
            let has_labels = header::labels_of(header).iter().any(Option::is_some);
            let goes_by_order = matches!(sheet.origin, Origin::Anki { .. }) || !has_labels;
            if header.kind() == RowKind::Header && goes_by_order {
                return Ok(None);
            }
            return Err(self.refuse(sheet, Cause::UnclearHeader(header.line())));
        };
        if let Origin::Anki { tags_column, .. } = sheet.origin {
            fields = Fields { topic: fields.topic.or(tags_column), ..fields };
        }
        self.warnings
            .extend(header::warning(header, fields).map(|reason| Warning::new(header.line(), reason)));
        Ok(Some(Shape::Columns { fields, count: header.written_width() }))
    }

    fn infer(&mut self, sheet: &Sheet) -> Result<Shape, Ambiguous> {
        let rows = self.sample(sheet);
        if let Origin::Anki { own_columns, tags_column } = &sheet.origin
            && (tags_column.is_some() || !own_columns.is_empty())
        {
            return shape::of_anki(own_columns, *tags_column, &rows);
        }
        self.margin = rows.iter().map(|row| row.indent()).min().unwrap_or(0);
        self.is_numbered = is_numbered(&rows, self.margin);

        if let [first, others @ ..] = &self.trimmed_sample(sheet)[..]
            && first.width() == 1
            && labels::names_words(first.cell(0))
            && !headings::is_item(*first)
            && !most(others, |row| row.width() > 1)
        {
            self.header = Some(first.index);
            self.parts[first.index] = Part::Ignored;
            return Ok(Shape::Phrases);
        }
        self.pass_over_titles(sheet);
        let rows = self.trimmed_sample(sheet);
        if let Some(first) = rows.first().filter(|_| self.header.is_none() && may_start_with_title(&rows)) {
            self.warnings.push(Warning::new(first.line(), Reason::MaybeTitle));
        }
        shape::infer(sheet, &rows, &mut self.warnings)
    }

    fn trimmed_sample<'a>(&self, sheet: &'a Sheet) -> Vec<Row<'a>> {
        self.sample(sheet).into_iter().map(|row| self.trim(row)).collect()
    }

    /// Makes `rows[place]` the header, and passes over whatever stands above it.
    fn take_header(&mut self, sheet: &Sheet, rows: &[Row<'_>], place: usize) {
        let header = rows[place];
        self.header = Some(header.index);
        for part in self.parts[..header.index].iter_mut().filter(|part| **part == Part::Title) {
            *part = Part::Ignored;
        }
        for above in &rows[..place] {
            self.parts[above.index] = Part::AboveHeader;
        }
        // One short row is a title. Anything more could be entries, which must not vanish unnoticed.
        if rows[0].filled().count() < header.filled().count() {
            self.parts[rows[0].index] = Part::Ignored;
        }
        self.parts[header.index] = Part::Ignored;
        // Each table of a Markdown file has a header of its own.
        let names = header.text();
        for later in sheet.rows().skip(header.index + 1).filter(|row| row.kind() == RowKind::Header) {
            self.parts[later.index] = Part::Ignored;
            if !later.text().eq_ignore_ascii_case(names) {
                self.warnings.push(Warning::new(later.line(), Reason::OtherHeader(header.line())));
            }
        }
    }

    /// For a list without a header.
    fn pass_over_titles(&mut self, sheet: &Sheet) {
        if sheet.origin == Origin::Markdown || matches!(sheet.origin, Origin::Anki { .. }) {
            return;
        }
        let rows = self.sample(sheet);
        if let Some(&first) = rows.first()
            && self.parts[..first.index].iter().all(|&part| part == Part::Ignored)
            && !headings::is_item(first)
            && !is_number(first.cell(self.margin))
            && self.starts_with_title(sheet)
        {
            self.parts[first.index] = Part::Title;
        }
        headings::mark_prose(sheet, &mut self.parts);
    }

    fn starts_with_title(&self, sheet: &Sheet) -> bool {
        let rows = self.trimmed_sample(sheet);
        let [first, second, others @ ..] = &rows[..] else { return false };
        if let Some(heading) = (first.index..second.index).find(|&index| self.parts[index] == Part::Heading) {
            let stands_apart = sheet.row(heading).info().follows_gap || first.text().contains(' ');
            return stands_apart && (first.width() == 1 || second.width() == 1);
        }
        // Of two rows that look alike, neither is set off more than the other.
        let has_body = !others.is_empty() || second.width() > first.width();
        let is_set_off =
            has_body && second.info().follows_gap && !others.iter().any(|row| row.info().follows_gap);
        // A row that is split as others are is an entry, whatever follows it.
        let is_like_first = |row: &Row<'_>| row.has_several_cells() && row.separator() == first.separator();
        let is_like_others = first.has_several_cells() && rows[1..].iter().any(is_like_first);
        let is_name = labels::names_words(first.cell(0))
            || (Label::of(first.cell(0)) == Some(Label::LikeWord)
                && header::has_only_capital(*first, &rows[1..], 0));
        (first.width() == 1 && is_name) || (is_set_off && !is_like_others)
    }
}

/// The place of the first row that is as wide as any.
fn widest(rows: &[Row<'_>]) -> Option<usize> {
    let width = rows.iter().map(|row| row.width()).max()?;
    rows.iter().position(|row| row.width() == width)
}

/// Whether `column` holds bullets or counts the rows. Other numbers may be meant as the words.
fn is_numbered(rows: &[Row<'_>], column: usize) -> bool {
    let mut previous: u64 = 0;
    most(rows, |row| {
        let cell = row.cell(column);
        let number = cell.parse().ok();
        let counts_on = number == Some(previous.saturating_add(1));
        previous = number.unwrap_or(previous);
        counts_on || (is_marked(cell) && is_number(cell))
    })
}

fn is_number(cell: &str) -> bool {
    !has_letter(cell) || (cell.len() == 2 && without_marker(&format!("{cell} ")).is_empty())
}

/// Whether the first row, though it is kept, is unlike the others or is named like a column.
fn may_start_with_title(rows: &[Row<'_>]) -> bool {
    let [first, others @ ..] = rows else { return false };
    let is_only_short_row =
        first.width() == 1 && others.len() > 1 && others.iter().all(|row| row.width() > 1);
    let labels = header::labels_of(*first);
    let is_named = match labels[..] {
        [Some(Label::Word | Label::LikeWord), _, ..] | [Some(Label::Level), Some(Label::Level)] => true,
        [Some(Label::Language(_) | Label::LikeWord)] => first.cell(0).starts_with(char::is_uppercase),
        _ => false,
    };
    let has_capitals = first.width() > 1
        && first.filled().all(|cell| cell.starts_with(char::is_uppercase) && header::word_count(cell) <= 2)
        && header::has_only_capital(*first, others, 0);
    is_only_short_row || has_capitals || (is_named && !others.is_empty())
}
