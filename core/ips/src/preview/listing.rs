//! An `.iprop` as assembly, with the lines of whichever of its sources lie beside it unchanged.

use std::fmt;
use std::sync::Arc;

use retablo_base::{Blob, Db, Listing, Source, paths};
use retablo_iprop::assembly::{self, Name};
use retablo_iprop::{Module, limits};

use super::compile::digest;

struct Assembly {
    module: Module,
    sources: Option<Vec<Option<Arc<Source>>>>,
}

pub fn listing(db: &dyn Db, blob: Blob, module: Module, with_source: bool) -> Listing {
    let mut notes = Vec::new();
    if with_source && module.lines.is_empty() {
        notes.push("it has no line map that retablo can read; `retablo ipc --debug` writes one".to_owned());
    }
    let mut found = |file: usize| {
        let name = Name::brief(&module.files[file]);
        source(db, blob, &module, file).map_err(|reason| notes.push(format!("{name} is not quoted: {reason}"))).ok()
    };
    // A real program has no more files than assets.
    let files = module.files.len().min(1 + limits::PARTS);
    let sources = with_source.then(|| (0..files).map(&mut found).collect());
    Listing { text: Box::new(Assembly { module, sources }), notes }
}

fn source(db: &dyn Db, blob: Blob, module: &Module, file: usize) -> Result<Arc<Source>, String> {
    let name = &module.files[file];
    if !stays_beside(name) {
        return Err("only a .ips in the folder of the .iprop, or under it, is read".to_owned());
    }
    let source = db.file(&paths::beside(blob.path(db), name)).source(db).clone().map_err(|error| error.to_string())?;
    let is_unchanged = module.digests.get(file) == Some(&digest(source.text()));
    is_unchanged.then_some(source).ok_or_else(|| "it has changed since the build".to_owned())
}

/// The name comes from a file that anyone may have made, so it must lead nowhere else on any system.
fn stays_beside(name: &str) -> bool {
    let is_plain = |step: &str| {
        !step.trim_matches(['.', ' ']).is_empty() && !step.contains(|c: char| c.is_control() || c == '\\' || c == ':')
    };
    name.len() <= 1024 && name.to_ascii_lowercase().ends_with(".ips") && name.split('/').all(is_plain)
}

impl fmt::Display for Assembly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Option<Vec<Option<&str>>> =
            self.sources.as_ref().map(|all| all.iter().map(|source| source.as_deref().map(Source::text)).collect());
        assembly::Listing { module: &self.module, sources: texts.as_deref() }.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::stays_beside;

    #[test]
    fn a_named_source_cannot_lead_out_of_the_folder() {
        for name in ["well.ips", "parts/la cuerda.IPS", "a..b.ips"] {
            assert!(stays_beside(name), "{name}");
        }
        let elsewhere = ["/a.ips", "../a.ips", "a/../../b.ips", "a/.. /b.ips", "..\\a.ips", "C:a.ips", "//host/a.ips"];
        for name in elsewhere.into_iter().chain(["", "notes.txt", "a.ips/b", "a\n.ips"]) {
            assert!(!stays_beside(name), "{name}");
        }
    }
}
