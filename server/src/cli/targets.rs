//! From the paths on a command line to documents.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

use retablo_analysis::{Document, FormatId, LanguageId, Unreadable};
use retablo_base::paths;

use super::{Exit, Failure};
use crate::disk;
use crate::live::{INTERNAL_ERROR, guarded};

pub struct Target {
    pub document: Document,
    /// The path as the user would write it.
    pub name: String,
}

impl Target {
    /// The file need not exist.
    pub fn named(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let absolute = absolute(path)?;
        match Document::from_path(&absolute).or_else(|| Document::materia(&absolute)) {
            Some(document) => Ok(Self { document, name }),
            None if path.is_dir() => Err(Failure(format!("{name} is a folder; name one of its files"))),
            None if !path.exists() => Err(Failure(format!("cannot read {name}: it does not exist"))),
            None => Err(Failure(format!(
                "{name} is not a .ips, .motion, .mesa, .wgsl, .iprop, .mesapack, .lamina or .take file"
            ))),
        }
    }

    /// Refuses a binary document, for a command that needs text to `verb`.
    pub fn source_only(&self, verb: &str) -> Result<(), Failure> {
        if self.document.language() == LanguageId::Wgsl {
            return Err(Failure(format!("cannot {verb} {}: retablo only checks and draws a .wgsl", self.name)));
        }
        let Some(format) = self.document.format() else { return Ok(()) };
        if matches!(format, FormatId::Lamina | FormatId::Take) {
            return Err(Failure(format!("cannot {verb} {}: a .{} has no source", self.name, format.extension())));
        }
        let (name, source) = (&self.name, format.language().name());
        let state = if self.document.is_streamed() { "packed" } else { "compiled" };
        Err(Failure(format!("cannot {verb} {name}: it is already {state}, and has no text; name its .{source} source")))
    }

    /// The source that was unpacked from this one, named as if this were its folder.
    pub fn holding(&self, inner: &Document) -> Self {
        let name = inner.path().file_name().unwrap_or_default().display();
        Self { document: inner.clone(), name: format!("{}/{name}", self.name) }
    }

    pub fn cannot_read(&self, unreadable: &Unreadable) -> Failure {
        Failure(unreadable.sentence(Some(&self.name)))
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        disk::write_atomically(self.document.path(), text.as_bytes())
            .map_err(|error| cannot_write(self.name.as_ref(), error))
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    disk::write_atomically(path, bytes).map_err(|error| cannot_write(path, error))
}

pub fn cannot_write(path: &Path, reason: impl Display) -> Failure {
    Failure(format!("cannot write {}: {reason}", path.display()))
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn require_png(output: &Path) -> Result<(), Failure> {
    if has_extension(output, "png") { Ok(()) } else { Err(cannot_write(output, "the output must be a .png")) }
}

pub fn absolute(path: &Path) -> Result<PathBuf, Failure> {
    let absolute = std::path::absolute(path).map_err(|error| Failure(format!("{}: {error}", path.display())))?;
    // After a link, `..` leads where the disk says, which the text alone cannot tell.
    let climb = absolute.ancestors().find(|start| start.ends_with(Component::ParentDir));
    let resolved =
        climb.and_then(|climb| Some(dunce::canonicalize(climb).ok()?.join(absolute.strip_prefix(climb).ok()?)));
    Ok(paths::normalize(&resolved.unwrap_or(absolute)))
}

/// Visits each document that `paths` name or hold, once. A failure is told and the rest go on.
pub fn for_each(paths: &[PathBuf], visit: impl FnMut(&Target) -> Result<Exit, Failure>) -> Exit {
    visit_all(paths, |_| true, visit)
}

/// Like [`for_each`], but it passes over the binary documents of a folder, and refuses to `verb` a named one.
pub fn for_each_source(paths: &[PathBuf], verb: &str, mut visit: impl FnMut(&Target) -> Result<Exit, Failure>) -> Exit {
    let is_sought = |document: &Document| !document.is_binary() && document.language() != LanguageId::Wgsl;
    visit_all(paths, is_sought, |target| target.source_only(verb).and_then(|()| visit(target)))
}

fn visit_all(
    paths: &[PathBuf],
    is_sought: fn(&Document) -> bool,
    mut visit: impl FnMut(&Target) -> Result<Exit, Failure>,
) -> Exit {
    let mut seen = HashSet::new();
    let targets = paths.iter().flat_map(|path| {
        if path.is_dir() && !Document::names_a_folder(path) {
            in_folder(path, is_sought)
        } else {
            vec![Target::named(path)]
        }
    });
    let exits = targets.map(|target| match target {
        Ok(target) if seen.insert(target.document.clone()) => {
            let failed = || Err(Failure(format!("{}: {INTERNAL_ERROR}", target.name)));
            guarded(|| visit(&target)).unwrap_or_else(failed).unwrap_or_else(Failure::report)
        }
        Ok(_) => Exit::Fine,
        Err(failure) => failure.report(),
    });
    exits.max().unwrap_or(Exit::Fine)
}

fn in_folder(folder: &Path, is_sought: fn(&Document) -> bool) -> Vec<Result<Target, Failure>> {
    let root = match absolute(folder) {
        Ok(root) => root,
        Err(failure) => return vec![Err(failure)],
    };
    let mut contents = disk::search(&root);
    contents.documents.retain(is_sought);
    if contents.documents.is_empty() && contents.failures.is_empty() {
        super::note(format_args!("note: {} has no .ips, .motion or .mesa files", folder.display()));
    }
    let targets = contents.documents.into_iter().map(|document| {
        let inside = document.path().strip_prefix(&root).unwrap_or(document.path());
        let name = folder.strip_prefix(Component::CurDir).unwrap_or(folder).join(inside).display().to_string();
        Ok(Target { document, name })
    });
    targets.chain(contents.failures.iter().map(|failure| Err(Failure(failure.to_string())))).collect()
}
