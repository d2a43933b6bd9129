//! The text side of motion, through the `Language` trait alone.

mod definitions;
mod explain;
mod names;
mod program;
mod properties;
mod reading;
mod renaming;
mod reuse;
mod signatures;

use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Db, Diagnostic, File, Language, TextSize};
use retablo_motion::Motion;

const SOLO: &str = include_str!("solo.motion");
const SCENE: &str = include_str!("scene.motion");

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut project = Project::default();
    let file = project.write("main.motion", text);
    project.ask(|db| Motion.diagnostics(db, file))
}

/// Asks about a text in which `$0` may mark the cursor.
fn ask<T>(marked: &str, query: impl Fn(&dyn Db, File, TextSize) -> T) -> T {
    let (text, cursor) = split_cursor(marked);
    let mut project = Project::default();
    let file = project.write("main.motion", &text);
    project.ask(|db| query(db, file, cursor.unwrap_or_default()))
}

#[test]
fn conformance() {
    retablo_conformance::run("motion", &Motion, None);
}

#[test]
fn half_typed_text_is_always_answered() {
    for sample in [SOLO, SCENE] {
        assert_eq!(diagnostics(sample), []);
        retablo_conformance::check_half_typed(Project::default(), &Motion, sample, 3);
    }
}

#[test]
fn a_flood_of_errors_is_reported_whole_with_fixes_for_the_first() {
    for header in ["", "together:\n"] {
        let indentation = if header.is_empty() { "" } else { "  " };
        let lines: String = (0..150).map(|angle| format!("{indentation}nod haed {angle}\n")).collect();
        let found = diagnostics(&format!("{header}{lines}"));
        assert_eq!((found.len(), found.iter().filter(|error| !error.fixes.is_empty()).count()), (150, 100));
    }
}

#[test]
fn deep_nesting_is_refused_by_name() {
    let deep = [
        format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000)),
        format!("x = 1{}", " + 1".repeat(5000)),
        format!("{}nod", "nod and ".repeat(5000)),
        format!("x = {}1", "-".repeat(5000)),
        format!("if {}it would fall:\n  nod", "not ".repeat(5000)),
        format!("{}nod\n{}", "repeat 2:\n".repeat(5000), "end\n".repeat(5000)),
    ];
    let check = move || {
        for text in deep {
            let found = diagnostics(&text);
            assert!(matches!(&found[..], [only] if only.message.contains("limit of 256")), "{found:?}");
        }
    };
    std::thread::Builder::new().stack_size(retablo_base::limits::STACK_BYTES).spawn(check).unwrap().join().unwrap();
}
