//! Compiles props from the disk, and remembers the bytes and the names that its findings refer to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::ipc::{Build, Finding, Settings};
use retablo_analysis::{Document, LanguageId, Workspace};

use super::destination::physical;
use super::snapshot::{RecordingDisk, Snapshot};
use crate::cli::targets::Target;
use crate::cli::{note, terminal};

pub struct Compiler {
    workspace: Workspace,
    disk: RecordingDisk,
    /// Each entry, as the user wrote it.
    entries: HashMap<PathBuf, PathBuf>,
}

impl Default for Compiler {
    fn default() -> Self {
        let disk = RecordingDisk::default();
        Self { workspace: Workspace::new(disk.clone()), disk, entries: HashMap::new() }
    }
}

impl Compiler {
    pub fn build(&mut self, entry: &Path, settings: Settings) -> Build {
        let path = physical(entry);
        self.entries.insert(path.clone(), entry.to_owned());
        self.workspace.ask(|analysis| analysis.build_prop(&path, settings))
    }

    /// With the entry's own line ending.
    pub(super) fn canonical(&self, entry: &Path, destination: &Path) -> Option<String> {
        let (entry, destination) = (physical(entry), physical(destination));
        let text = self.workspace.ask(|analysis| analysis.canonical_prop(&entry, &destination))?;
        Some(self.snapshot(&entry)?.source()?.with_line_ending(&text))
    }

    pub(super) fn snapshot(&self, path: &Path) -> Option<Arc<Snapshot>> {
        self.disk.snapshot(path)
    }

    /// Whether the file's bytes could be had, be they text or not.
    pub fn has_read(&self, path: &Path) -> bool {
        self.snapshot(path).is_some()
    }

    /// A path that opens the file from the current folder.
    pub fn name(&self, path: &Path) -> String {
        let here = dunce::canonicalize(".").ok();
        let inside = here.and_then(|here| path.strip_prefix(here).ok());
        self.entries.get(path).map(PathBuf::as_path).or(inside).unwrap_or(path).display().to_string()
    }

    /// Draws a finding on standard error, under its line if it has one.
    pub fn tell(&self, Finding { path, diagnostic, .. }: &Finding) {
        let (name, snapshot) = (self.name(path), self.snapshot(path));
        if let Some(source) = snapshot.as_ref().and_then(|snapshot| snapshot.source()) {
            let target = Target { document: Document::new(path, LanguageId::Ips), name };
            return terminal::Report::new(&self.workspace, &target, source).to_stderr(std::slice::from_ref(diagnostic));
        }
        let start = snapshot.map(|snapshot| snapshot.span(diagnostic.range).start);
        let place = start.map(|start| format!(":{}:{}", start.line, start.column)).unwrap_or_default();
        note(format_args!("{name}{place}: error[{}]: {}", diagnostic.code, diagnostic.message));
    }
}
