//! What queries can know of a photograph, a clip or a sound: never its bytes.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::ReadError;

/// A file that only renderers open. They key what they decode by its path and its [`Stamp`].
#[salsa::input(debug)]
pub struct Media {
    #[returns(deref)]
    pub path: PathBuf,
    #[returns(copy)]
    pub depth: MediaDepth,
    pub facts: Result<MediaFacts, ReadError>,
}

/// How much is asked of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MediaDepth {
    /// It is not opened.
    Stamp,
    /// Its header is read too, once for each stamp. That may start a program.
    Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MediaFacts {
    pub stamp: Stamp,
    /// `None` if it was not asked for, or cannot be told.
    pub duration: Option<Duration>,
}

/// Tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub bytes: u64,
    pub modified: Option<SystemTime>,
}

impl From<&std::fs::Metadata> for Stamp {
    fn from(metadata: &std::fs::Metadata) -> Self {
        Self { bytes: metadata.len(), modified: metadata.modified().ok() }
    }
}
