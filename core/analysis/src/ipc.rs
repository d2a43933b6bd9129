//! What the original compiler's command line asks of a prop.

use std::path::Path;

use retablo_base::Db;
pub use retablo_ips::ipc::{Build, Finding, LANGUAGE_VERSION, Settings, Stage, description};

use crate::Analysis;

impl Analysis {
    /// Compiles the prop at `entry`, whatever its extension. It need not be readable.
    pub fn build_prop(&self, entry: &Path, settings: Settings) -> Build {
        retablo_ips::ipc::build(&self.db, self.db.file(entry), settings)
    }

    /// The canonical form of a prop with no errors, for a file at `destination`, with `\n` line breaks.
    pub fn canonical_prop(&self, entry: &Path, destination: &Path) -> Option<String> {
        retablo_ips::ipc::canonical_at(&self.db, self.db.file(entry), destination)
    }
}
