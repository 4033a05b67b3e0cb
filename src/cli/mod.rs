//! The command line.

mod arguments;
mod check;
mod classroom;
mod export;
mod licences;
mod logging;
mod lookup;
mod output;
mod play;
mod query_terms;
mod reload;
mod serve;
mod signals;
mod word_list;

use std::process::ExitCode;

use arguments::{Arguments, Command, hide_passwords};
use clap::Parser;
use output::{Failure, complain, unless_closed, wants_color};
use query_terms::QUERY_TERMS;

use crate::server::run_reader;

/// Runs the `wordhall` command with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| hide_passwords(error).exit());
    let (result, failure_code) = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(arguments) => (serve::run(arguments), 1),
        Command::Classroom(arguments) => (classroom::run(arguments), 1),
        Command::Play(arguments) => (play::run(&arguments), 1),
        // For these two, as for grep, 1 means no match.
        Command::Find(arguments) => (lookup::find(&arguments), 2),
        Command::Best(arguments) => (lookup::best(&arguments), 2),
        Command::Check(arguments) => (check::run(&arguments), 1),
        Command::Export(arguments) => (export::run(arguments.database()), 1),
        Command::Licences => (licences::run(), 1),
        Command::ReadUpload => (run_reader().map(|()| ExitCode::SUCCESS).map_err(Failure::from), 1),
    };
    result.unwrap_or_else(|failure| {
        complain(failure);
        ExitCode::from(failure_code)
    })
}
