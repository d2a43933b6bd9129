//! The hints' examples, what their fixes promise, and what an edit makes them do again.

use proptest::prelude::*;
use retablo_base::{Diagnostic, Language, RunOptions, Severity, apply_edits};
use retablo_ips::Ips;

use crate::{SAMPLE, project, run, seeded};

/// Every diagnostic, hints included.
fn told(text: &str) -> Vec<Diagnostic> {
    let mut project = project();
    let file = project.write("main.ips", text);
    project.ask(|db| Ips.diagnostics(db, file))
}

fn assert_valid(text: &str) {
    let faults: Vec<_> = told(text).into_iter().filter(|found| found.severity != Severity::Hint).collect();
    assert_eq!(faults, [], "{text}");
}

#[test]
fn every_hint_has_an_example_that_gives_it_and_a_mended_one_that_gives_none() {
    let spec: toml::Table = include_str!("../../../../spec/ips/hints.toml").parse().unwrap();
    let entries = spec["diagnostic"].as_array().unwrap();
    let in_use = include_str!("../../src/hints/code.rs").split('"').filter(|piece| piece.starts_with("IPS-"));
    assert!(in_use.eq(entries.iter().map(|entry| entry["code"].as_str().unwrap())));
    for entry in entries {
        let source = |key: &str| match (entry.get("place").and_then(toml::Value::as_str), entry[key].as_str().unwrap())
        {
            (Some("file"), example) => example.to_owned(),
            (Some(_), example) => format!("asset Example {{\nsize 16x16\n{example}\n}}"),
            (None, example) => format!("asset Example {{\nsize 16x16\ndraw {{\n{example}\n}}\n}}"),
        };
        let (wrong, right) = (source("wrong"), source("right"));
        let found = told(&wrong);
        assert_eq!(found.iter().map(|hint| hint.code).collect::<Vec<_>>(), [entry["code"].as_str().unwrap()]);
        found[0].fixes.iter().for_each(|fix| assert_valid(&apply_edits(&wrong, &fix.edits)));
        assert_eq!(told(&right), [], "{right}");
        assert!(run(&right, &RunOptions::default()).is_ok(), "{right}");
    }
}

#[test]
fn the_showcase_has_no_hints() {
    let files = [
        ("parts/lantern.ips", include_str!("../../../../fixtures/ips/parts/lantern.ips")),
        ("parts/potion.ips", include_str!("../../../../fixtures/ips/parts/potion.ips")),
        ("market-stall.ips", include_str!("../../../../fixtures/ips/market-stall.ips")),
        ("potion-shelf.ips", include_str!("../../../../fixtures/ips/potion-shelf.ips")),
        ("sky-island.ips", include_str!("../../../../fixtures/ips/sky-island.ips")),
    ];
    let mut project = project();
    for (name, text) in files {
        let file = project.write(name, text);
        assert_eq!(project.ask(|db| Ips.diagnostics(db, file)), [], "{name}");
    }
}

#[test]
fn an_edit_looks_again_only_at_its_item() {
    let mut project = project();
    let mut searched = |text: &str| {
        let file = project.write("main.ips", text);
        project.ask(|db| Ips.diagnostics(db, file));
        project.take_executions().get("hint_item").copied().unwrap_or(0)
    };
    assert!(searched(SAMPLE) > 15);
    assert_eq!(searched(&format!("// A new line.\n{SAMPLE}")), 0);
    assert_eq!(searched(&SAMPLE.replace("poly(outline", "spare = 1 poly(outline")), 1);
    assert_eq!(searched(&SAMPLE.replace("  draw {", "  spare() {}\n  draw {")), 1);
}

const DECLARATIONS: &str = "import leaf from \"leaf.ips\"
asset Prop {
  size 16x16
  output list point marks
  const i32 two = 2
  palette widths = [1, 2, 3]
  // Paints, draws and writes an output.
  dab() -> i32 {
    x = 0 to 15
    pixel(x, 15, #fc9)
    marks = {x, 0}
    return x
  }";

/// Integers that are inert, draw, paint or may trap.
const VALUES: &[&str] = &[
    "3",
    "010",
    "two",
    "n * 2",
    "hash(seed) & 7",
    "1 to 9",
    "pick(1, 5)",
    "dab()",
    "(dab())",
    "1 + dab()",
    "12 / n",
    "widths[index(4)]",
    "widths[3]",
    "[4, 5][n]",
    "sampler(1 to 6).pick()",
    "choose(seed, 1, 2)",
    "n > 0 && chance(0.5)",
    "unit() < 0.4",
    "(unit() < n * 0.3) + 1",
    "unit() < (seed & 1)",
    "unit() < unit()",
    "2 + index(5)",
    "3 * int(range(1, 4))",
    "int(lerp(n, 9, unit()))",
    "n & 1 == 0",
];

const STATEMENTS: &[&str] = &[
    "a = $",
    "b = $;",
    "c = $ // A note.",
    "if (chance(0.5)) { a = $ }",
    "for i in 0..2 { b = $; b = 1 }",
    "pixel($, 0 to 14, #9dc)",
    "c = $ pixel(c, 3, #f00)",
    "layer spare { marks = {$, 1} }",
    "rect($, 0, 2, 2, #fff8)",
];

fn prop() -> impl Strategy<Value = String> {
    let statement = (prop::sample::select(STATEMENTS), prop::sample::select(VALUES));
    prop::collection::vec(statement, 1..6).prop_map(|statements| {
        let body: String =
            statements.iter().map(|(form, value)| format!("    {}\n", form.replace('$', value))).collect();
        format!("{DECLARATIONS}\n  draw {{\n    n = 0 to 3\n{body}    marks = {{n, seed & 65535}}\n  }}\n}}\n")
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_fix_leaves_the_file_valid_and_keeps_the_picture_unless_it_says_otherwise(text in prop()) {
        let results = |text: &str| [1, 2, 3, 26].map(|seed| {
            let ran = run(text, &RunOptions { seed: Some(seed), ..RunOptions::default() });
            ran.ok().map(|(report, pixels)| (report.outputs, pixels))
        });
        let before = results(&text);
        for fix in told(&text).into_iter().flat_map(|hint| hint.fixes) {
            let fixed = apply_edits(&text, &fix.edits);
            prop_assert!(!fix.certain, "{}", fix.title);
            assert_valid(&fixed);
            if !fix.title.contains("(may change the ") {
                prop_assert!(results(&fixed) == before, "{}:\n{fixed}", fix.title);
            }
        }
    }
}
