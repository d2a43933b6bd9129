//! Runs the cases of this folder against a language. `README.md` describes their format.

mod case;
mod editor_laws;
mod laws;
mod subject;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use retablo_base::{Language, Previewer};
use serde::Deserialize;

use crate::case::Case;
pub use crate::laws::{check_every_position, check_half_typed};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    case: Vec<Case>,
}

/// Runs every case of `conformance/<folder>`, and panics with all that fail.
///
/// With a previewer, each case is also run, and what the run reports counts as diagnostics.
pub fn run(folder: &str, language: &dyn Language, previewer: Option<&dyn Previewer>) {
    let only = std::env::var("CASE").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut paths: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let (mut ran, mut failures) = (0, Vec::new());
    for path in paths {
        let file_name = path.file_name().unwrap().display().to_string();
        let file: CaseFile =
            toml::from_str(&fs::read_to_string(&path).unwrap()).unwrap_or_else(|error| panic!("{file_name}: {error}"));
        for case in file.case.iter().filter(|case| file_name.contains(&only) || case.name.contains(&only)) {
            ran += 1;
            let verdict = catch_unwind(AssertUnwindSafe(|| case.judge(language, previewer)));
            if let Err(reason) = verdict.unwrap_or_else(|_| Err("panicked".to_owned())) {
                failures.push(format!("{file_name}: {}\n    {reason}", case.name));
            }
        }
    }
    assert!(ran > 0 || !only.is_empty(), "no cases in {}", folder.display());
    assert!(failures.is_empty(), "{} of {ran} cases failed:\n{}", failures.len(), failures.join("\n"));
}

type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn require_equal<T: PartialEq + std::fmt::Debug + ?Sized>(what: &str, found: &T, expected: &T) -> Verdict {
    require(found == expected, || format!("{what}:\n      found    {found:?}\n      expected {expected:?}"))
}
