//! What every subcommand needs in order to print and to fail.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

/// Why a subcommand failed. Its text names the cause and the remedy, in one line unless it shows the rows
/// of a word list.
pub type Failure = Box<dyn Error>;

/// Prints an error on stderr. Unlike `eprintln!`, this does not panic on a closed pipe.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "wordhall: {message}");
}

/// Treats a broken pipe as success, since a reader such as `head` closes it once it has enough.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Whether to write colours to `stream`. A Windows console prints escape sequences as text until it is asked to
/// interpret them, so this asks it, and gives up colour if it refuses.
pub fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
