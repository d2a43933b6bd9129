//! Standard output and standard error, either of which may be closed or full.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::{Failure, terminal};

/// Writes to standard output, as it is.
pub fn print(text: impl Display) -> Result<(), Failure> {
    // Standard output alone is written line by line, and a listing can have millions.
    let mut stdout = BufWriter::new(io::stdout().lock());
    printed(write!(stdout, "{text}").and_then(|()| stdout.flush()))
}

/// A reader that has left, as `head` does, is no failure.
pub fn printed(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

/// Prints lines that may quote anything that a file holds, or its name.
pub fn show(text: impl Display) -> Result<(), Failure> {
    print(terminal::printable(text.to_string().trim_end()) + "\n")
}

/// Prints JSON, with the line breaks that it has and one at its end.
pub fn print_json(json: impl Display) -> Result<(), Failure> {
    print(json.to_string().lines().map(|line| terminal::printable_json(line) + "\n").collect::<String>())
}

/// As [`show`], on standard error.
pub fn note(text: impl Display) {
    note_in_colour(&terminal::printable(&text.to_string()));
}

/// For what is printable already, but for its colours. A failure here has nowhere left to be told.
pub fn note_in_colour(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
