//! What the original compiler's command line asks of a prop: its bytes, or what is wrong in each
//! of its files, and a description of the language.

mod description;
mod findings;

use std::path::PathBuf;

use retablo_base::{Db, File};
use retablo_iprop::WriteOptions;

pub use self::description::description;
pub use self::findings::{Finding, Stage};
pub use crate::canonical::canonical_at;
use crate::{Optimization, compile};

/// The major and minor version of the source language.
pub const LANGUAGE_VERSION: (u32, u32) = (0, 7);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub optimize: bool,
    /// Keep the map from instructions to the source.
    pub debug: bool,
    pub compress: bool,
}

pub struct Build {
    /// The entry, then each file that it imports at any depth, readable or not.
    pub sources: Vec<PathBuf>,
    /// The errors, then the warnings.
    pub findings: Vec<Finding>,
    /// The `.iprop` file, unless there is an error.
    pub bytes: Option<Vec<u8>>,
}

pub fn build(db: &dyn Db, entry: File, settings: Settings) -> Build {
    let (files, mut findings) = findings::gather(db, entry);
    let optimization = if settings.optimize { Optimization::On } else { Optimization::Off };
    let is_sound = !findings.iter().any(|finding| finding.diagnostic.is_error());
    let bytes = match is_sound.then(|| compile(db, entry, optimization)).flatten() {
        Some(Ok(prop)) => Some(retablo_iprop::write(
            &prop.program,
            WriteOptions { debug: settings.debug, compress: settings.compress },
        )),
        Some(Err(refusal)) => {
            findings.push(Finding::new(db, entry, *refusal));
            None
        }
        None => None,
    };
    findings.sort_by_key(|finding| finding.diagnostic.severity);
    Build { sources: files.iter().map(|file| file.path(db).to_owned()).collect(), findings, bytes }
}
