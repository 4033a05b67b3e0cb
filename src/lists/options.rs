//! What the reader can be told about a list, instead of finding it out.

use std::fmt;
use std::str::FromStr;

use super::separator::Separator;

/// The size limit for files.
pub const MAX_BYTES: usize = 64 << 20;

/// How to read a list. The default finds out what it can, and takes up to 64 MiB.
#[derive(Clone, Debug)]
pub struct Options {
    pub columns: Option<ColumnChoice>,
    pub separator: Option<Separator>,
    /// The only sheet to read, by its name or its number. It makes no difference to a text file.
    pub sheet: Option<String>,
    /// The limit on the file, and on the text in a workbook's cells. It cannot be raised above 64 MiB.
    pub max_bytes: usize,
    /// The limit on what a workbook unpacks to, which is mostly markup.
    pub max_unpacked_bytes: usize,
    pub max_entries: usize,
    /// Leaves out a workbook's styles, which tell a date from a number, and refuses one that may be costly
    /// to read. It is for a stranger's file, in a process that cannot be stopped.
    pub restricts_workbooks: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            columns: None,
            separator: None,
            sheet: None,
            max_bytes: MAX_BYTES,
            max_unpacked_bytes: MAX_BYTES,
            max_entries: usize::MAX,
            restricts_workbooks: false,
        }
    }
}

/// What the columns hold. Its text is that of `--columns`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnChoice {
    /// `word=French,hint=2`
    Fields(Fields<Column>),
    /// `topics`: the header names topics, and each column is that topic's words.
    Topics,
    /// `words`: every cell is a word.
    Words,
}

/// One `T` for each part of an entry that a list has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fields<T> {
    pub word: T,
    pub hint: Option<T>,
    pub topic: Option<T>,
    pub also: Option<T>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// Counted from 0, though written from 1.
    Index(usize),
    /// As its header has it, in any case.
    Name(String),
}

impl<T> Fields<T> {
    /// Those that are there, each with its name.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &T)> {
        let others = [("hint", &self.hint), ("topic", &self.topic), ("also", &self.also)];
        let others = others.into_iter().filter_map(|(name, field)| Some((name, field.as_ref()?)));
        std::iter::once(("word", &self.word)).chain(others)
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Fields<U> {
        Fields {
            word: convert(&self.word),
            hint: self.hint.as_ref().map(&convert),
            topic: self.topic.as_ref().map(&convert),
            also: self.also.as_ref().map(&convert),
        }
    }
}

impl ColumnChoice {
    /// The header names that it uses.
    pub fn names(&self) -> Vec<&str> {
        let Self::Fields(fields) = self else { return Vec::new() };
        let mut names = Vec::new();
        for (_, column) in fields.iter() {
            if let Column::Name(name) = column {
                names.push(name.as_str());
            }
        }
        names
    }
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USAGE: &str = "give word=COLUMN, and if you like hint=, topic= and also=, with commas between \
                             (word=French,hint=2); or give topics, or words";
        match text.trim().to_ascii_lowercase().as_str() {
            "topics" => return Ok(Self::Topics),
            "words" => return Ok(Self::Words),
            _ => {}
        }
        let (mut word, mut hint, mut topic, mut also) = (None, None, None, None);
        for part in text.split(',') {
            let (name, column) = part.split_once('=').ok_or(USAGE)?;
            let field = match name.trim().to_ascii_lowercase().as_str() {
                "word" => &mut word,
                "hint" => &mut hint,
                "topic" => &mut topic,
                "also" => &mut also,
                _ => return Err(USAGE),
            };
            if field.is_some() {
                return Err("give each of word, hint, topic and also at most once");
            }
            *field = Some(match (column.trim(), column.trim().parse::<u16>()) {
                ("", _) => return Err(USAGE),
                (_, Ok(0)) => return Err("columns are counted from 1"),
                (_, Ok(number)) => Column::Index(usize::from(number) - 1),
                (name, Err(_)) => Column::Name(name.to_owned()),
            });
        }
        Ok(Self::Fields(Fields { word: word.ok_or(USAGE)?, hint, topic, also }))
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = match self {
            Self::Fields(fields) => fields,
            Self::Topics => return formatter.write_str("topics"),
            Self::Words => return formatter.write_str("words"),
        };
        let written = |(field, column): (&str, &Column)| match column {
            Column::Index(index) => format!("{field}={}", index + 1),
            Column::Name(name) => format!("{field}={name}"),
        };
        formatter.write_str(&fields.iter().map(written).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_reads_back_as_it_is_written() {
        for text in ["word=1", "word=French,hint=Part of speech,topic=3,also=4", "topics", "words"] {
            assert_eq!(text.parse::<ColumnChoice>().unwrap().to_string(), text);
        }
        for text in ["", "hint=2", "word=0", "word=", "word=1,word=2", "word=1,clue=2", "French"] {
            assert!(text.parse::<ColumnChoice>().is_err(), "{text}");
        }
    }
}
