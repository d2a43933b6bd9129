//! Completion, hover and `explain`.

mod completion;
pub mod describe;
mod explain;
mod hover;
mod import_paths;
mod values;

pub use completion::completions;
pub use explain::{explain, explain_line, subjects};
pub use hover::hover;
