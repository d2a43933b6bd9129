//! What an editor asks at a position, and what `explain` prints.

mod completion;
mod english;
mod explain;
mod line;
mod position;
mod sequel;
mod values;
mod words;

pub(crate) use completion::completions;
pub(crate) use explain::{explain, explain_line, hover, subjects};
pub(crate) use words::{EVENT_FAMILIES, noun};
