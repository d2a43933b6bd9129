//! Laws that the three languages keep on every file of the showcase.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use retablo_base::testing::Project;
use retablo_base::{Cancel, File, FrameRequest, Move, Picture, RunOptions, Severity, Size, Summary, apply_edits};

use crate::LanguageId;

/// By their names in the language's folder. A file that is not text is empty.
fn fixtures(language: LanguageId) -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(language.name());
    let (mut texts, mut folders) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
                texts.insert(name, fs::read_to_string(&path).unwrap_or_default());
            }
        }
    }
    texts
}

/// The project, and its sources.
fn project(language: LanguageId, texts: &BTreeMap<String, String>) -> (Project, Vec<File>) {
    let mut project = Project::default();
    let files = texts.iter().map(|(name, text)| (name, project.write(name, text)));
    let sources = files.filter(|(name, _)| name.ends_with(language.name())).map(|(_, file)| file).collect();
    (project, sources)
}

fn pictures(language: LanguageId, project: &mut Project, file: File) -> Vec<Picture> {
    let work = project.ask(|db| language.previewer().work(db, file)).unwrap();
    let run = work.run(&RunOptions::default(), &Cancel::default()).unwrap();
    let moments = match run.summary() {
        Summary::Still(_) => vec![0.0],
        Summary::Timed(timing) => (1..=4).map(|step| timing.length * f64::from(step) / 4.0).collect(),
    };
    // Too small for a label, which would show a character's name.
    let size = Size { width: 64, height: 48 };
    moments.into_iter().map(|at| run.frame(FrameRequest { at, size }, &Cancel::default()).unwrap()).collect()
}

fn every_rename_keeps_the_files_valid(id: LanguageId, keeps_picture: bool) {
    let (language, texts) = (id.language(), fixtures(id));
    let (mut before, files) = project(id, &texts);
    let (mut after, twins) = project(id, &texts);
    let drawn: Vec<_> = files.iter().filter(|_| keeps_picture).map(|&file| pictures(id, &mut before, file)).collect();
    let hints_of = |&file: &File| -> Vec<&str> {
        let found = before.ask(|db| language.diagnostics(db, file));
        found.iter().filter(|one| one.severity == Severity::Hint).map(|one| one.code).collect()
    };
    let hints: Vec<_> = files.iter().map(hints_of).collect();
    let name_of = |path: &Path| path.strip_prefix("/project").unwrap().to_str().unwrap().to_owned();
    let mut renamed = HashSet::new();
    for &file in &files {
        for token in before.ask(|db| language.tokens(db, file)) {
            let cursor = token.range.start();
            let Some(Ok(range)) = before.ask(|db| language.renamable(db, file, cursor)) else { continue };
            let definition = before.ask(|db| language.definition(db, file, cursor)).unwrap();
            if !renamed.insert(format!("{:?} {:?}", definition.home, definition.name)) {
                continue;
            }
            let name = before.ask(|db| format!("{}zz", &file.text(db)[range]));
            let change = before.ask(|db| language.rename(db, file, cursor, &name, &files));
            let change = change.unwrap_or_else(|reason| panic!("{name}: {reason}"));
            assert!(!change.edits.is_empty(), "{name}");
            for (path, edits) in &change.edits {
                after.write(&name_of(path), &apply_edits(&texts[&name_of(path)], edits));
            }
            for Move { from, to } in &change.moves {
                after.remove(&name_of(from));
                after.write(&name_of(to), &texts[&name_of(from)]);
            }
            for (index, &twin) in twins.iter().enumerate() {
                let mut found = after.ask(|db| language.diagnostics(db, twin));
                found.retain(|one| !hints[index].contains(&one.code));
                assert_eq!(found, [], "{name}");
                let is_edited = after.ask(|db| change.edits.iter().any(|(path, _)| path == twin.path(db)));
                assert!(!(keeps_picture && is_edited) || pictures(id, &mut after, twin) == drawn[index], "{name}");
            }
            change.moves.iter().for_each(|one| after.remove(&name_of(&one.to)));
            for path in change.edits.iter().map(|(path, _)| path).chain(change.moves.iter().map(|one| &one.from)) {
                after.write(&name_of(path), &texts[&name_of(path)]);
            }
        }
    }
    assert!(renamed.len() > files.len(), "only {} names", renamed.len());
}

/// Each is cut a third of the way in, with its blocks and its last line unfinished.
fn every_position_of_a_half_typed_file_is_answered(id: LanguageId) {
    let texts = fixtures(id);
    for (_, text) in texts.iter().filter(|(name, _)| name.ends_with(id.name())) {
        let typed = &text[..text.floor_char_boundary(text.len() / 3)];
        retablo_conformance::check_every_position(project(id, &texts).0, id.language(), typed);
    }
}

#[test]
fn every_rename_in_a_prop_keeps_it_valid_and_keeps_its_picture() {
    every_rename_keeps_the_files_valid(LanguageId::Ips, true);
}

#[test]
fn every_rename_in_a_move_keeps_it_valid_and_keeps_its_picture() {
    every_rename_keeps_the_files_valid(LanguageId::Motion, true);
}

#[test]
fn every_rename_in_a_film_keeps_it_valid() {
    every_rename_keeps_the_files_valid(LanguageId::Mesa, false);
}

#[test]
fn every_position_of_a_half_typed_prop_is_answered() {
    every_position_of_a_half_typed_file_is_answered(LanguageId::Ips);
}

#[test]
fn every_position_of_a_half_typed_move_is_answered() {
    every_position_of_a_half_typed_file_is_answered(LanguageId::Motion);
}

#[test]
fn every_position_of_a_half_typed_film_is_answered() {
    every_position_of_a_half_typed_file_is_answered(LanguageId::Mesa);
}
