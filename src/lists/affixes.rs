//! The part of a Hunspell `.aff` file that says which entries of its `.dic` are not words.

use std::collections::HashSet;

/// Each names a flag: for a known misspelling, a stem that needs an affix, or a piece of compounds.
/// `PSEUDOROOT` is the former name of `NEEDAFFIX`.
const NO_WORD_DIRECTIVES: [&str; 4] = ["FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND"];

/// The default marks nothing.
#[derive(Debug, Default)]
pub struct Affixes {
    format: FlagFormat,
    no_word_flags: HashSet<String>,
    /// With `AF` lines, an entry has a number in place of its flags. This tells whether each marks no word.
    aliases: Vec<bool>,
}

/// How the flags after an entry's `/` are told apart.
#[derive(Clone, Copy, Debug, Default)]
enum FlagFormat {
    #[default]
    OneCharacter,
    TwoCharacters,
    /// With commas between.
    Numbers,
}

impl Affixes {
    pub fn parse(text: &str) -> Self {
        let mut affixes = Self::default();
        let mut aliases = Vec::new();
        for line in text.lines() {
            let mut fields = line.split_whitespace();
            match (fields.next(), fields.next()) {
                (Some("FLAG"), Some("long")) => affixes.format = FlagFormat::TwoCharacters,
                (Some("FLAG"), Some("num")) => affixes.format = FlagFormat::Numbers,
                (Some("AF"), Some(flags)) => aliases.push(flags),
                (Some(directive), Some(flag)) if NO_WORD_DIRECTIVES.contains(&directive) => {
                    affixes.no_word_flags.insert(flag.to_owned());
                }
                _ => {}
            }
        }
        // The first `AF` line only counts the others.
        affixes.aliases = aliases.iter().skip(1).map(|flags| affixes.has_no_word_flag(flags)).collect();
        affixes
    }

    /// Whether an entry with `flags` after its `/` is no word by itself.
    pub fn marks_no_word(&self, flags: &str) -> bool {
        if self.aliases.is_empty() {
            return self.has_no_word_flag(flags);
        }
        let index = flags.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| self.aliases.get(index)) == Some(&true)
    }

    fn has_no_word_flag(&self, flags: &str) -> bool {
        let width = match self.format {
            FlagFormat::OneCharacter => 1,
            FlagFormat::TwoCharacters => 2,
            FlagFormat::Numbers => return flags.split(',').any(|flag| self.no_word_flags.contains(flag)),
        };
        let characters: Vec<char> = flags.chars().collect();
        characters.chunks(width).any(|flag| self.no_word_flags.contains(&String::from_iter(flag)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_read_in_each_of_their_formats() {
        for (text, marked, unmarked) in [
            ("NEEDAFFIX h", "Sh", "SH"),
            ("FLAG UTF-8\nFORBIDDENWORD é # note", "aé", "ae"),
            ("FLAG long\nONLYINCOMPOUND Cx", "AbCx", "ACxb"),
            ("PSEUDOROOT 12\nFLAG num", "3,12", "1,2,120"),
            ("AF 2\nAF S # 1\nAF S! # 2\nFORBIDDENWORD !", "2", "1"),
            ("AF 1\nAF !\nFORBIDDENWORD !", "1", "0"),
        ] {
            let affixes = Affixes::parse(text);
            assert!(affixes.marks_no_word(marked), "{text}");
            assert!(!affixes.marks_no_word(unmarked) && !affixes.marks_no_word(""), "{text}");
        }
    }
}
