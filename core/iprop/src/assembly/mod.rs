//! A module as text, in the manner of the `.ipa` fragments of §10.6, §27, §29, §32 and §34.
//!
//! The module need not be valid: an index that leads nowhere is printed as it is. Whatever a file
//! names is escaped, and what is repeated is cut short, so a listing grows only with its module.

mod code;
mod declarations;
mod name;
mod values;

use std::fmt;

pub use self::name::{Name, escape};
use crate::Module;

pub struct Listing<'a> {
    pub module: &'a Module,
    /// `Some` interleaves the line map. It holds the text of each of [`Module::files`] that is at hand.
    pub sources: Option<&'a [Option<&'a str>]>,
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        declarations::write(f, self.module)?;
        code::write(f, self)
    }
}

/// The column at which comments start, if the line leaves room.
const COMMENTS: usize = 44;

fn commented(f: &mut fmt::Formatter<'_>, line: impl fmt::Display, comment: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{:<width$} ; {comment}", line.to_string(), width = COMMENTS - 1)
}
