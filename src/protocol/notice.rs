//! A sentence for people that carries its facts for programs.

use std::borrow::Cow;

use serde_json::Value;

use super::code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Title,
    Good,
    Bad,
    /// The input cost nothing and changed nothing.
    Refusal,
}

/// Codes and field names are promised to bots, and `docs/protocol.md` lists them all.
#[derive(Clone, Debug)]
pub struct Notice {
    pub(super) code: Code,
    /// Lines are divided by `\n`.
    pub(super) text: Cow<'static, str>,
    pub(super) tone: Tone,
    pub(super) fields: Vec<(&'static str, Value)>,
    pub(super) spoken: Option<Box<str>>,
}

impl Notice {
    pub fn new(code: Code, text: impl Into<Cow<'static, str>>) -> Self {
        Self { code, text: text.into(), tone: Tone::Plain, fields: Vec::new(), spoken: None }
    }

    /// One line that says what was wrong and what would work.
    pub fn refusal(code: Code, text: impl Into<Cow<'static, str>>) -> Self {
        Self::new(code, text).tone(Tone::Refusal)
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn field(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push((name, value.into()));
        self
    }

    /// Other words for a screen reader, where the text would be hard to listen to.
    pub fn spoken(self, text: String) -> Self {
        Self { spoken: Some(text.into()), ..self }
    }
}

/// "1 try", "2 tries".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A code or a key for a screen reader, which would otherwise try to pronounce it: "C, D, 4".
pub fn spelled_out(code: &str) -> String {
    code.chars().map(String::from).collect::<Vec<String>>().join(", ")
}
