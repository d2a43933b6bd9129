//! The `.mesapack` (§14.2): a project in a ZIP, with a manifest that vouches for each file.

mod digest;
mod manifest;
mod plan;
mod sections;
mod sidecar;
mod unpack;
mod verify;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Cancel, Halt, Inventory, Locale, Packed, Showing, StreamedFormat};

pub use self::plan::{Plan, Survey};
pub use self::unpack::{Obstacle, Refusal};
pub use self::verify::{Examined, Verified, examine};
pub use self::write::Unwritten;

pub const EXTENSION: &str = "mesapack";

pub struct Package;

impl StreamedFormat for Package {
    fn extension(&self) -> &'static str {
        EXTENSION
    }

    fn read(&self, path: &Path, locale: Locale, cancel: &Cancel) -> Result<Inventory, Halt> {
        let Examined { diagnostics, sections, verified } = examine(path, locale, cancel)?;
        Ok(Inventory { diagnostics, sections, showing: verified.map(|verified| Showing::Project(Arc::new(verified))) })
    }
}

impl Packed for Verified {
    fn unpack(&self, folder: &Path, cancel: &Cancel) -> Result<PathBuf, Halt> {
        self.unpack_into(folder, cancel).map_err(|refusal| match refusal {
            Refusal::Cancelled => Halt::Cancelled,
            Refusal::Unreadable(error) | Refusal::Unwritable(_, error) => Halt::Io(error),
            Refusal::InTheWay(_) => Halt::Io(io::ErrorKind::AlreadyExists.into()),
            Refusal::Changed => Halt::Io(io::Error::other("it changed while it was being read")),
        })
    }
}
