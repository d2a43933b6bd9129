//! The one facade over the three languages. The command line, the language server and the pane
//! all ask it, and none of them has code for a particular language.

mod analysis;
mod binary;
mod explain;
#[cfg(test)]
mod fixture_tests;
pub mod ipc;
pub mod lab_link;
mod languages;
pub mod materia;
#[cfg(test)]
mod memory_tests;
mod mending;
pub mod mesa;
mod navigation;
mod reading;
mod streamed;
mod unreadable;
mod workspace;

pub use analysis::{Analysis, Checked};
pub use explain::Explained;
pub use languages::{Document, FormatId, LanguageId};
pub use mending::{Mended, certain_fix};
pub use streamed::Stamped;
pub use unreadable::Unreadable;
pub use workspace::{Buffers, Disk, Workspace};
