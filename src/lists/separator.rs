//! Finds what stands between a word and its hint, and what stands before the word.

use std::ops::Range;

use super::header::{self, MAX_TITLE_ROWS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Dash,
    Colon,
}

impl Separator {
    /// In order of preference, should they tie.
    pub const ALL: [Self; 5] = [Self::Tab, Self::Dash, Self::Colon, Self::Semicolon, Self::Comma];

    /// The CSV delimiter of `text`: that of its header, or else the one that comes first on most
    /// of its first `lines`. `None` if rows are single cells, which a dash or colon may yet split.
    pub fn detect(text: &str, lines: usize) -> Option<Self> {
        let lines: Vec<&str> = text
            .lines()
            .map(|line| without_marker(line.trim_start()))
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .take(lines)
            .collect();
        let of_header = lines.iter().take(MAX_TITLE_ROWS).find_map(|line| Self::of_header(line));
        let winner = of_header.or_else(|| {
            let firsts: Vec<Self> = lines.iter().filter_map(|line| Self::of_line(line)).collect();
            let lines_with =
                |separator: Self| lines.iter().filter(|line| separator.find(line).is_some()).count();
            let votes = |separator: Self| firsts.iter().filter(|&&first| first == separator).count();
            let candidates = Self::ALL.into_iter().rev().filter(|&separator| votes(separator) > 0);
            candidates.max_by_key(|&separator| (votes(separator), lines_with(separator)))
        });
        winner.filter(|separator| separator.delimiter().is_some())
    }

    fn of_header(line: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|separator| header::is_certain(separator.split(line, header::MAX_COLUMNS)))
    }

    /// Hints hold punctuation and words seldom do, so the first separator is the likely one.
    /// A tab, or a delimiter that ends the line, is surer still: it comes from a spreadsheet.
    fn of_line(line: &str) -> Option<Self> {
        let past_quotes = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let line = past_quotes.map_or(line, |(_, rest)| rest);
        if line.contains('\t') {
            return Some(Self::Tab);
        }
        let ends_line = |separator: &Self| separator.delimiter().is_some_and(|end| line.ends_with(end));
        let first = Self::first_in(line, &Self::ALL)?;
        match first.delimiter() {
            Some(_) => Some(first),
            None => Self::ALL.into_iter().find(ends_line).or(Some(first)),
        }
    }

    pub fn first_in(text: &str, among: &[Self]) -> Option<Self> {
        let places = among.iter().filter_map(|&separator| Some((separator, separator.find(text)?.start)));
        places.min_by_key(|&(_, start)| start).map(|(separator, _)| separator)
    }

    /// Its character, if spreadsheets write it.
    pub fn delimiter(self) -> Option<char> {
        match self {
            Self::Tab => Some('\t'),
            Self::Semicolon => Some(';'),
            Self::Comma => Some(','),
            Self::Dash | Self::Colon => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tab => "tab",
            Self::Semicolon => "semicolon",
            Self::Comma => "comma",
            Self::Dash => "dash",
            Self::Colon => "colon",
        }
    }

    /// Where it first stands in `text`. The hyphen of "yo-yo" and the colon of "9:30" do not count.
    pub fn find(self, text: &str) -> Option<Range<usize>> {
        let place = |mark: &str| text.find(mark).map(|start| start..start + mark.len());
        let first = |marks: &[&str]| marks.iter().copied().filter_map(place).min_by_key(|place| place.start);
        match self {
            Self::Tab => place("\t"),
            Self::Semicolon => place(";"),
            Self::Comma => place(","),
            Self::Dash => first(&[" - ", " – ", " -- ", "—"]).or_else(|| first(&["- ", "– "])),
            Self::Colon => text.match_indices(':').map(|(start, _)| start..start + 1).find(|colon| {
                let rest = &text[colon.end..];
                !rest.trim_start().is_empty() && !rest.starts_with(|next: char| next.is_ascii_digit())
            }),
        }
    }

    /// Cuts `text` into at most `limit` pieces, without regard to quotes.
    pub fn split(self, mut text: &str, limit: usize) -> Vec<&str> {
        let mut pieces = Vec::new();
        while pieces.len() + 1 < limit
            && let Some(place) = self.find(text)
        {
            pieces.push(&text[..place.start]);
            text = &text[place.end..];
        }
        pieces.push(text);
        pieces
    }
}

/// `text` without a leading bullet, or a number such as `1.`, `2)`, `(3)` or `d)`.
pub fn without_marker(text: &str) -> &str {
    let bulleted = || {
        let typed = text.strip_prefix(['-', '–', '—', '*', '+']).filter(|rest| rest.starts_with([' ', '\t']));
        // The last is the bullet of Word's Symbol font.
        typed.or_else(|| text.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '○', '■', '☐', '\u{f0b7}']))
    };
    let numbered = || {
        let label = text.strip_prefix('(').unwrap_or(text);
        let past_digits = label.trim_start_matches(|character: char| character.is_ascii_digit());
        let rest = if past_digits.len() < label.len() {
            past_digits.strip_prefix(".)").or_else(|| past_digits.strip_prefix(['.', ')']))
        } else {
            text.strip_prefix(|character: char| character.is_ascii_alphabetic())?.strip_prefix(") ")
        };
        // "1.5 litres" starts with a number, not with a marker.
        rest.filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    bulleted().or_else(numbered).map_or(text, |rest| rest.trim_start_matches(' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_go_and_their_lookalikes_stay() {
        for marked in ["1. owl", "12) owl", "(3) owl", "4.owl", "5.) owl", "b) owl", "- owl", "* owl", "•owl"]
        {
            assert_eq!(without_marker(marked), "owl");
        }
        for plain in ["1.5 litres", "3 blind mice", "-ing", "e. coli", "(to) run", "3d"] {
            assert_eq!(without_marker(plain), plain);
        }
    }
}
