//! The `.ips` front end, through the traits that the rest of retablo uses.

mod canonical;
mod completion;
mod equivalence;
mod formatting;
mod generator;
mod hints;
mod illustration;
mod inspection;
mod navigation;
mod reading;
mod renaming;
mod reuse;
mod robustness;
mod running;

use retablo_base::testing::Project;
use retablo_base::{
    Cancel, Diagnostic, File, FrameRequest, Language, Previewer, RunError, RunOptions, Severity, Size, Summary,
};
use retablo_ips::Ips;

/// Uses every construct of the language.
const SAMPLE: &str = include_str!("sample.ips");
const LEAF: &str = "asset Leaf {\n  size 4x4\n  input color tint = #4a4\n  output point tip\n  draw {\n    rect(0, 0, 3, 2, tint)\n    tip = {3, 1}\n  }\n}\n";

#[test]
fn conformance() {
    retablo_conformance::run("ips", &Ips, Some(&Ips));
}

/// A project in which `leaf.ips` can be imported.
fn project() -> Project {
    let mut project = Project::default();
    project.write("leaf.ips", LEAF);
    project
}

/// A file that imports `leaf`, with these members from its third line on.
fn asset(members: &str) -> String {
    format!("import leaf from \"leaf.ips\"\nasset A {{ size 8x8\n{members}\n}}\n")
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut project = project();
    let file = project.write("main.ips", text);
    faults(&mut project, file)
}

/// The diagnostics that are more than hints.
fn faults(project: &mut Project, file: File) -> Vec<Diagnostic> {
    let mut found = project.ask(|db| Ips.diagnostics(db, file));
    found.retain(|diagnostic| diagnostic.severity != Severity::Hint);
    found
}

#[derive(Debug, PartialEq)]
struct Report {
    size: Size,
    fuel: u64,
    outputs: serde_json::Map<String, serde_json::Value>,
}

fn run_in(mut project: Project, text: &str, options: &RunOptions) -> Result<(Report, Vec<u8>), RunError> {
    let file = project.write("main.ips", text);
    assert_eq!(faults(&mut project, file), [], "{text}");
    let run = project.ask(|db| Ips.work(db, file)).unwrap().run(options, &Cancel::default())?;
    let Summary::Still(still) = run.summary() else { panic!("a prop is a still") };
    let picture = run.frame(FrameRequest { at: 0.0, size: still.size }, &Cancel::default())?;
    Ok((Report { size: still.size, fuel: still.fuel, outputs: run.outputs() }, picture.rgba))
}

fn run(text: &str, options: &RunOptions) -> Result<(Report, Vec<u8>), RunError> {
    run_in(project(), text, options)
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
