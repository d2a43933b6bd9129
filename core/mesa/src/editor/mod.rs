//! What an editor asks at a position, and what `explain` prints.

mod beats;
mod completion;
mod english;
mod explain;
mod line;
mod notation;
mod position;
mod sequel;
mod signature;
mod snippets;
mod typing;
mod values;
mod words;

pub(crate) use beats::{illustration, inlays};
pub(crate) use completion::completions;
pub(crate) use explain::{explain, explain_line, hover, subjects};
pub(crate) use signature::signatures;
pub(crate) use words::{EVENT_FAMILIES, noun};
