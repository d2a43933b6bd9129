//! Renaming any name leaves a file as valid as it was, and its pictures as they were.

use retablo_base::testing::Project;
use retablo_base::{Language, Navigator, Picture, Reader, Size, apply_edits};
use retablo_motion::Motion;

use crate::{perform, picture, timing};

const SMALL: Size = Size { width: 160, height: 90 };

fn pictures(text: &str) -> Vec<Picture> {
    let performance = perform(text);
    [0.2, 0.5, 0.9].map(|share| picture(&performance, share * timing(&performance).length, SMALL)).into()
}

/// Renames each name in turn, and gives the reasons for those that are refused.
fn check(original: &str) -> (usize, Vec<String>) {
    let mut project = Project::default();
    let mut file = project.write("main.motion", original);
    let codes = |project: &mut Project, file| {
        project.ask(|db| Motion.diagnostics(db, file)).iter().map(|found| found.code).collect::<Vec<_>>()
    };
    let expected = codes(&mut project, file);
    let (mut text, mut renamed, mut refusals) = (original.to_owned(), 0, Vec::new());
    for index in 0.. {
        let tokens = project.ask(|db| Motion.tokens(db, file));
        let Some(name) = tokens.iter().filter(|token| token.is_declaration).nth_back(index) else { break };
        let (cursor, new) = (name.range.start(), format!("Name{index}"));
        match project.ask(|db| Motion.rename(db, file, cursor, &new, &[file])) {
            Ok(change) => (text, renamed) = (apply_edits(&text, &change.edits[0].1), renamed + 1),
            Err(reason) => refusals.push(reason),
        }
        file = project.write("main.motion", &text);
        assert_eq!(codes(&mut project, file), expected, "{text}");
    }
    let same = |(one, other): (&Picture, &Picture)| one.rgba == other.rgba;
    assert!(pictures(original).iter().zip(&pictures(&text)).all(same), "{text}");
    assert_eq!(timing(&perform(original)).length, timing(&perform(&text)).length);
    (renamed, refusals)
}

#[test]
fn every_name_of_the_fixtures_can_change() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/motion");
    let fixtures =
        std::fs::read_dir(folder).unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let samples = [
        include_str!("../../../motion/tests/text/solo.motion"),
        include_str!("../../../motion/tests/text/scene.motion"),
    ];
    for text in fixtures.chain(samples.map(str::to_owned)) {
        let (renamed, refusals) = check(&text);
        assert!(renamed > 0 && refusals.is_empty(), "{refusals:?}\n{text}");
    }
}

#[test]
fn the_note_is_what_keeps_a_characters_looks() {
    let [before, kept, lost] = ["ana = rose", "bea = rose  # retablo: drawn as ana", "bea = rose"]
        .map(|member| pictures(&format!("cast:\n  {member}\nwait 1")).remove(0).rgba);
    assert!(before == kept && before != lost);
}
