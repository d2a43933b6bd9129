//! The one facade over the three languages. The command line, the language server and the pane
//! all ask it, and none of them has code for a particular language.

mod analysis;
mod binary;
mod explain;
pub mod ipc;
pub mod lab_link;
mod languages;
pub mod mesa;
mod unreadable;
mod workspace;

pub use analysis::{Analysis, Checked};
pub use explain::Explained;
pub use languages::{Document, FormatId, LanguageId};
pub use unreadable::Unreadable;
pub use workspace::{Disk, Workspace};
