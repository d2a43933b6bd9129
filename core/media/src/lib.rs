//! Opens the files that queries know only by their stamps. It knows no language and no database.

mod cache;
pub mod ffmpeg;
mod format;
pub mod photo;
mod probe;
mod shrink;
mod silhouette;
pub mod video;
pub mod yuv;

use std::path::PathBuf;

use retablo_base::Stamp;

pub use cache::Cache;
pub use format::Fault;
pub use probe::{Footage, duration, footage};
pub use silhouette::Silhouette;

/// One version of a file, by which all that is learnt of it is kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// Absolute.
    pub path: PathBuf,
    pub stamp: Stamp,
}
