//! What a kind of binary document answers about its bytes.

use std::fmt::Display;
use std::sync::Arc;

use crate::{Blob, Db, Diagnostic, Work};

/// A file that is built from a source, and plays without it.
///
/// It has no text, so every range that it or its runs report is empty and at 0, and each message
/// names its own place. Each `blob` is readable.
pub trait BinaryFormat: Send + Sync {
    /// Without the dot.
    fn extension(&self) -> &'static str;

    /// Whether the bytes start as such a file does, be it whole or not.
    fn recognises(&self, bytes: &[u8]) -> bool;

    /// The work that the file holds, or the error that keeps it from playing.
    fn open(&self, db: &dyn Db, blob: Blob) -> Result<Arc<dyn Work>, Box<Diagnostic>>;

    /// The contents for a person to read, safe to print. `None` if they cannot even be decoded.
    fn listing(&self, db: &dyn Db, blob: Blob, with_source: bool) -> Option<Listing>;
}

pub struct Listing {
    /// It can be many times the size of the file, so it is made as it is printed.
    pub text: Box<dyn Display + Send>,
    /// Sentences on what was asked for and could not be given.
    pub notes: Vec<String>,
}
