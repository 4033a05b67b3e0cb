//! What stands between the cells of a row.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// What stands between a word and its hint. Parse one from its name (`tab`) or from the text itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Pipe,
    /// Any other fixed text, such as `///`.
    Text(String),
    /// As in `hen - Lays`. Like the colon, it is typed in many ways, and quotes do not hide it.
    Dash,
    Colon,
}

impl Separator {
    /// The common ones, in order of preference should they tie.
    pub const USUAL: [Self; 6] =
        [Self::Tab, Self::Dash, Self::Colon, Self::Semicolon, Self::Comma, Self::Pipe];

    /// Its text, if that is fixed, so that it can cut rows as the comma of a CSV does.
    pub fn delimiter(&self) -> Option<&str> {
        match self {
            Self::Tab => Some("\t"),
            Self::Semicolon => Some(";"),
            Self::Comma => Some(","),
            Self::Pipe => Some("|"),
            Self::Text(text) => Some(text),
            Self::Dash | Self::Colon => None,
        }
    }

    /// Where it first stands in `text`. The hyphen of "yo-yo" and the colon of "9:30" do not count.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let place = |mark: &str| text.find(mark).map(|start| start..start + mark.len());
        let first = |marks: &[&str]| marks.iter().copied().filter_map(place).min_by_key(|place| place.start);
        match self {
            Self::Dash => first(&[" - ", " – ", " -- ", "—"]).or_else(|| first(&["- ", "– "])),
            Self::Colon => {
                let (start, _) = text.match_indices(':').find(|&(start, _)| {
                    let rest = &text[start + 1..];
                    !rest.trim_start().is_empty() && !rest.starts_with(|next: char| next.is_ascii_digit())
                })?;
                // In `**hen:** Lays`, the colon stands inside Markdown's bold.
                let mark = if text[start..].starts_with(":** ") { ":**" } else { ":" };
                Some(start..start + mark.len())
            }
            _ => place(self.delimiter()?),
        }
    }

    /// The one of `among` that comes first in `text`. In a tie, the earlier in `among`.
    pub fn first_in<'a>(text: &str, among: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let places = among.into_iter().filter_map(|separator| Some((separator, separator.find(text)?.start)));
        places.min_by_key(|&(_, start)| start).map(|(separator, _)| separator)
    }

    /// Where the pieces of `text` are when it is cut into at most `limit`, without regard to quotes.
    pub fn split(&self, text: &str, limit: usize) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        let mut start = 0;
        while pieces.len() + 1 < limit
            && let Some(place) = self.find(&text[start..])
        {
            pieces.push(start..start + place.start);
            start += place.end;
        }
        pieces.push(start..text.len());
        pieces
    }

    /// The first run of punctuation inside `text` that no sentence would hold, such as `///` or `=>`.
    pub fn run_in(text: &str) -> Option<Self> {
        let is_symbol = |character: char| "/\\|=:~<>-#@*^$%&→⇒↔".contains(character);
        let mut rest = text.trim_start_matches(is_symbol);
        while let Some(start) = rest.find(is_symbol) {
            let after = rest[start..].trim_start_matches(is_symbol);
            let run = &rest[start..rest.len() - after.len()];
            // Dashes, Markdown's bold, web addresses and HTML have runs of their own.
            let is_ordinary =
                ["--", "**", "***", "://", ":**", "**:", "</", "/>", "><", "></"].contains(&run);
            let is_spaced_equals = run == "=" && rest[..start].ends_with(' ') && after.starts_with(' ');
            // The length is in bytes, so one arrow such as `→` is enough, while one ASCII symbol is not.
            let is_long_enough = (2..=8).contains(&run.len());
            if (is_long_enough && !is_ordinary && !after.is_empty()) || is_spaced_equals {
                return Some(Self::Text(run.to_owned()));
            }
            rest = after;
        }
        None
    }
}

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "\t" | "\\t" | "tab" => Self::Tab,
            ";" | "semicolon" => Self::Semicolon,
            "," | "comma" => Self::Comma,
            "|" | "pipe" => Self::Pipe,
            "colon" => Self::Text(":".to_owned()),
            "space" => Self::Text(" ".to_owned()),
            _ if text.is_empty() || text.len() > 32 || text.contains(['\n', '\r', '"']) => {
                return Err("give the few characters between two cells, such as ; or ///, or the word tab");
            }
            _ => Self::Text(text.to_owned()),
        })
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Tab => "tab",
            Self::Semicolon => "semicolon",
            Self::Comma => "comma",
            Self::Pipe => "pipe",
            Self::Text(text) => return write!(formatter, "{text:?}"),
            Self::Dash => "dash",
            Self::Colon => "colon",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_punctuation_is_told_from_prose() {
        for run in ["///", "=>", "::", "||", "->", "→", "="] {
            assert_eq!(Separator::run_in(&format!("yo-yo {run} Up/down")), Some(Separator::Text(run.into())));
        }
        for text in
            ["well... yes", "**hen** lays", "see http://x", "c++ or c#", "a -- b", "sofa/couch", "a=b"]
        {
            assert_eq!(Separator::run_in(text), None, "{text}");
        }
    }
}
