//! The texts to compare on, each inside its project.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Diagnostic, File, Language, Token};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::ROOT;

/// A text with no error, and its tokens as the language's own parser sees them.
pub struct Sample {
    pub name: String,
    pub text: String,
    pub tokens: Vec<Token>,
}

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    source: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    fixed: Option<String>,
    formatted: Option<String>,
}

/// The showcase and the conformance cases.
pub fn own(language: &dyn Language) -> Vec<Sample> {
    let mut samples = in_folder(language, &Path::new(ROOT).join("fixtures"));
    let conformance = Path::new(ROOT).join("conformance");
    let is_its_own = |path: &PathBuf| {
        let path = path.strip_prefix(&conformance).unwrap().to_string_lossy();
        path.starts_with(language.id()) && path.ends_with(".toml")
    };
    for path in files(&conformance).into_iter().filter(is_its_own) {
        for case in toml::from_str::<Cases>(&fs::read_to_string(path).unwrap()).unwrap().case {
            let mut project = Project::default();
            for (name, text) in &case.files {
                project.write(name, text);
            }
            for text in [Some(split_cursor(&case.source).0), case.fixed, case.formatted].into_iter().flatten() {
                let file = project.write(&format!("main.{}", language.id()), &text);
                samples.extend(if_valid(language, &mut project, file, &case.name));
            }
        }
    }
    samples
}

pub fn in_folder(language: &dyn Language, folder: &Path) -> Vec<Sample> {
    let (mut project, mut sources) = (Project::default(), Vec::new());
    for path in files(folder) {
        let name = path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
        // Of media, only that they exist matters.
        let file = project.write(&name, &fs::read_to_string(&path).unwrap_or_default());
        if path.extension().is_some_and(|extension| extension == language.id()) {
            sources.push((file, name));
        }
    }
    sources.into_iter().filter_map(|(file, name)| if_valid(language, &mut project, file, &name)).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

fn if_valid(language: &dyn Language, project: &mut Project, file: File, name: &str) -> Option<Sample> {
    project.ask(|db| {
        let is_valid = !language.diagnostics(db, file).iter().any(Diagnostic::is_error);
        is_valid.then(|| Sample {
            name: name.to_owned(),
            text: file.text(db).to_owned(),
            tokens: language.tokens(db, file),
        })
    })
}
