//! What an edit makes the queries do again.

use retablo_base::Language;
use retablo_base::testing::Project;
use retablo_ips::Ips;

use crate::{LEAF, SAMPLE, project};

/// How many items were parsed and checked for these diagnostics, and how many diagnostics there are.
fn work(project: &mut Project, text: &str) -> (usize, usize, usize) {
    let file = project.write("main.ips", text);
    let found = crate::faults(project, file).len();
    let executions = project.take_executions();
    let count = |query| executions.get(query).copied().unwrap_or(0);
    (count("parse"), count("check_item"), found)
}

fn after(edited: &str) -> (usize, usize, usize) {
    assert_ne!(edited, SAMPLE);
    let mut project = project();
    assert!(work(&mut project, SAMPLE).1 > 15);
    work(&mut project, edited)
}

#[test]
fn an_edit_inside_a_helper_rechecks_only_it() {
    assert_eq!(after(&SAMPLE.replace("poly(outline", "poly(outlin")), (1, 1, 1));
}

#[test]
fn an_edit_inside_a_helper_keeps_the_scope() {
    let mut project = project();
    work(&mut project, SAMPLE);
    let file = project.write("main.ips", &SAMPLE.replace("poly(outline", "poly(outlin"));
    project.ask(|db| Ips.diagnostics(db, file));
    let executions = project.take_executions();
    assert_eq!((executions.get("summaries"), executions.get("scope")), (Some(&1), None));
}

#[test]
fn an_edit_lexes_only_its_paragraph() {
    let mut project = project();
    let text = SAMPLE.replace("  draw {", "\n  draw {");
    work(&mut project, &text);
    let file = project.write("main.ips", &text.replace("poly(outline", "poly(outlin"));
    project.ask(|db| Ips.diagnostics(db, file));
    assert_eq!(project.take_executions().get("lex_paragraph"), Some(&1));
}

#[test]
fn an_unclosed_brace_leaves_the_other_items_alone() {
    assert_eq!(after(&SAMPLE.replace("(body)\n  }", "(body)")), (1, 1, 1));
}

#[test]
fn a_line_at_the_top_redoes_nothing() {
    assert_eq!(after(&format!("// A new line.\n{SAMPLE}")), (0, 0, 0));
}

#[test]
fn a_new_helper_rechecks_no_other() {
    assert_eq!(after(&SAMPLE.replace("  draw {", "  spare() {}\n  draw {")), (1, 1, 0));
}

#[test]
fn a_new_value_of_a_constant_rechecks_only_its_readers() {
    assert_eq!(after(&SAMPLE.replace("{19, 14}", "{20, 14}")), (1, 2, 0));
}

#[test]
fn an_edit_to_a_part_rechecks_its_callers_only_if_they_can_see_it() {
    let mut project = project();
    work(&mut project, SAMPLE);
    project.write("leaf.ips", &LEAF.replace("3, 2, tint", "3, 3, tint"));
    assert_eq!(work(&mut project, SAMPLE), (1, 1, 0));
    project.write("leaf.ips", &LEAF.replace("tint", "shade"));
    assert_eq!(work(&mut project, SAMPLE), (2, 3, 1));
    project.remove("leaf.ips");
    assert_eq!(work(&mut project, SAMPLE).2, 1);
}
