//! `wordhall licences`: the notices that must go wherever the binary does.

use std::io::{self, Write};
use std::process::ExitCode;

use super::output::{Failure, unless_closed};

const NOTICES: [&str; 4] = [
    "Wordhall",
    include_str!("../../LICENSE"),
    include_str!("../../data/NOTICES.txt"),
    include_str!("../../licences/linked.txt"),
];

pub fn run() -> Result<ExitCode, Failure> {
    unless_closed(io::stdout().write_all(NOTICES.join("\n\n").as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
