//! A message in words.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Title,
    Good,
    Bad,
    /// The input cost nothing and changed nothing.
    Refusal,
}

pub struct Sentence {
    /// Lines are divided by `\n`.
    pub text: Cow<'static, str>,
    /// Other words for a screen reader, where the text would be hard to listen to.
    pub spoken: Option<String>,
    pub tone: Tone,
}

impl Sentence {
    pub(super) fn spoken(self, text: impl Into<String>) -> Self {
        Self { spoken: Some(text.into()), ..self }
    }
}

pub fn plain(text: impl Into<Cow<'static, str>>) -> Sentence {
    Sentence { text: text.into(), spoken: None, tone: Tone::Plain }
}

pub fn title(text: impl Into<Cow<'static, str>>) -> Sentence {
    Sentence { tone: Tone::Title, ..plain(text) }
}

pub fn good(text: impl Into<Cow<'static, str>>) -> Sentence {
    Sentence { tone: Tone::Good, ..plain(text) }
}

pub fn bad(text: impl Into<Cow<'static, str>>) -> Sentence {
    Sentence { tone: Tone::Bad, ..plain(text) }
}

/// One line that says what was wrong and what would work.
pub fn refusal(text: impl Into<Cow<'static, str>>) -> Sentence {
    Sentence { tone: Tone::Refusal, ..plain(text) }
}
