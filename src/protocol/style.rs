//! The four ways to write a reply.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How replies are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// ASCII apart from the words themselves, with no escape codes.
    #[default]
    Plain,
    /// The plain text with ANSI colour.
    Color,
    /// Short sentences for screen readers, with no pictures.
    Spoken,
    /// One JSON object a line, for programs.
    Json,
}

/// A name that is not a [`Style`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the styles are plain, color, spoken and json")]
#[non_exhaustive]
pub struct UnknownStyle;

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        match name.to_ascii_lowercase().as_str() {
            "plain" => Ok(Self::Plain),
            "color" | "colour" => Ok(Self::Color),
            "spoken" => Ok(Self::Spoken),
            "json" => Ok(Self::Json),
            _ => Err(UnknownStyle),
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Plain => "plain",
            Self::Color => "color",
            Self::Spoken => "spoken",
            Self::Json => "json",
        })
    }
}
