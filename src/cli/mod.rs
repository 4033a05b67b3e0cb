//! The command line.

mod arguments;
mod check;
mod logging;
mod lookup;
mod play;
mod serve;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use lookup::QUERY_TERMS;

/// Its text is one line that names the cause and the remedy.
type Failure = Box<dyn Error>;

/// Runs the `wordhall` command with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let (result, failure_code) = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(arguments) => (serve::run(arguments), 1),
        Command::Play(arguments) => (play::run(&arguments), 1),
        // For these two, as for grep, 1 means no match.
        Command::Find(arguments) => (lookup::find(&arguments), 2),
        Command::Best(arguments) => (lookup::best(&arguments), 2),
        Command::Check { file } => (check::run(&file), 1),
    };
    result.unwrap_or_else(|failure| {
        complain(failure);
        ExitCode::from(failure_code)
    })
}

/// Unlike `eprintln!`, this does not panic on a closed pipe.
fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "wordhall: {message}");
}

/// A reader that has seen enough, such as `head`, is no failure.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
