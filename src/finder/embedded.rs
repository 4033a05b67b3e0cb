//! The built-in word files, whose formats `data/README.md` gives.

/// Lines of `word tier cost`: by length, and then in the order of search results.
pub const WORDS: &str = include_str!("../../data/dictionary/words.txt");
/// The same, for the words that have an apostrophe.
pub const CONTRACTIONS: &str = include_str!("../../data/dictionary/contractions.txt");
/// One word a line: by length, and then alphabetically.
pub const FAMILIAR: &str = include_str!("../../data/familiar.txt");
pub const PAIRS: &str = include_str!("../../data/dictionary/pairs.txt");
pub static BONUSES: &[u8] = include_bytes!("../../data/dictionary/bonuses.bin");
pub const PHRASES: &str = include_str!("../../data/phrases.txt");
pub const SENSITIVE: &str = include_str!("../../data/sensitive.txt");
pub const EXCLUDED_PAIRS: &str = include_str!("../../data/excluded-pairs.txt");

/// What follows a word in [`WORDS`] and [`CONTRACTIONS`], as in ` 1 324`.
pub const FIELDS_WIDTH: usize = 6;

/// A line of [`WORDS`] or [`CONTRACTIONS`].
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub spelling: &'static str,
    /// 0 is the commonest.
    pub tier: u8,
    /// -100 times the logarithm of the word's share of all words.
    pub cost: u16,
}

impl Entry {
    #[inline]
    pub fn parse(line: &'static str) -> Self {
        let (spelling, fields) = line.split_at(line.len() - FIELDS_WIDTH);
        let digit = |at: usize| u16::from(fields.as_bytes()[at] - b'0');
        Self { spelling, tier: digit(1) as u8 - 1, cost: 100 * digit(3) + 10 * digit(4) + digit(5) }
    }
}

/// The lines of `width` bytes, in text whose lines only grow. The others are not read.
pub fn lines_of_width(text: &str, width: usize) -> impl ExactSizeIterator<Item = &str> {
    let lines = &text[first_line_of_width(text, width)..first_line_of_width(text, width + 1)];
    (0..lines.len()).step_by(width + 1).map(move |start| &lines[start..start + width])
}

/// The offset of the first line with at least `width` bytes.
fn first_line_of_width(text: &str, width: usize) -> usize {
    first_index(text.len(), |offset| {
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        text[start..].find('\n').is_none_or(|line_width| line_width >= width)
    })
}

/// Binary search for the first index below `end` that has `reached` its goal.
pub fn first_index(mut end: usize, reached: impl Fn(usize) -> bool) -> usize {
    let mut start = 0;
    while start < end {
        let middle = start.midpoint(end);
        if reached(middle) { end = middle } else { start = middle + 1 }
    }
    start
}
