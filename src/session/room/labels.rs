//! Reading what a teacher gives as her class's title and as its language.

use std::sync::Arc;

use crate::protocol::{BadArguments, Message};

const MAX_TITLE_CHARS: usize = 40;

/// The length that BCP 47 asks every program to allow for.
const MAX_TAG_BYTES: usize = 35;

/// `typed` is part of a line, so it has been tidied already.
pub fn title(typed: &str) -> Result<Arc<str>, Message> {
    if (1..=MAX_TITLE_CHARS).contains(&typed.chars().count()) {
        Ok(typed.into())
    } else {
        Err(Message::BadArguments(BadArguments::Title { max_characters: MAX_TITLE_CHARS }))
    }
}

/// Reads a BCP 47 tag, and gives it its usual case, as in `zh-Hant-TW`. Only its form is checked, since which
/// languages can be spoken depends on each device. A locale such as `fr_FR` is taken too.
pub fn language(typed: &str) -> Result<Arc<str>, Message> {
    let lower = typed.to_ascii_lowercase();
    let mut subtags = lower.split(['-', '_']);
    let primary = subtags.next().unwrap_or_default();
    let rest: Vec<&str> = subtags.collect();
    let is_language =
        (2..=3).contains(&primary.len()) && primary.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_subtag = |subtag: &&str| {
        (2..=8).contains(&subtag.len()) && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if typed.len() > MAX_TAG_BYTES || !is_language || !rest.iter().all(is_subtag) {
        return Err(Message::BadArguments(BadArguments::Language));
    }
    let mut tag = primary.to_owned();
    for subtag in rest {
        // A region has two letters, and a script has four.
        let capitals = match subtag.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        tag += &format!("-{}{}", subtag[..capitals].to_ascii_uppercase(), &subtag[capitals..]);
    }
    Ok(tag.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_has_one_to_forty_characters() {
        assert!(title(&"é".repeat(40)).is_ok());
        assert!(title(&"é".repeat(41)).is_err() && title("").is_err());
    }

    #[test]
    fn a_language_tag_gets_its_usual_form() {
        for (typed, tag) in
            [("FR", "fr"), ("fr_fr", "fr-FR"), ("ZH-HANT-tw", "zh-Hant-TW"), ("es-419", "es-419")]
        {
            assert_eq!(&*language(typed).unwrap(), tag);
        }
        for typed in ["", "french", "f", "fr-", "fr FR", "fr-é", "é", "12", &["fr"; 13].join("-")] {
            assert!(language(typed).is_err(), "{typed}");
        }
    }
}
