//! An edit costs the items that it touches, and no others.

use retablo_base::testing::Project;
use retablo_base::{Language, Reader};
use retablo_motion::Motion;

use crate::{SCENE, SOLO};

/// How many items are parsed and checked after `old` becomes `new`.
fn work(old: &str, new: &str) -> [usize; 2] {
    assert_ne!(old, new);
    let mut project = Project::default();
    let mut executions = |text: &str| {
        let file = project.write("main.motion", text);
        project.ask(|db| Motion.diagnostics(db, file));
        project.take_executions()
    };
    executions(old);
    let counts = executions(new);
    ["parse_item", "check_item"].map(|query| counts.get(query).copied().unwrap_or(0))
}

#[test]
fn an_edit_inside_a_function_rechecks_only_that_function() {
    assert_eq!(work(SOLO, &SOLO.replace("down by 5", "down by 6")), [1, 1]);
}

#[test]
fn a_line_at_the_top_reparses_no_other_item() {
    assert_eq!(work(SOLO, &format!("# more\n\n{SOLO}")), [0, 0]);
    let plain = SOLO.replace("on sunny\n", "");
    assert_eq!(work(&plain, &format!("unused = 1\n{plain}")), [1, 1]);
}

#[test]
fn a_new_parameter_rechecks_the_callers() {
    assert_eq!(work(SOLO, &SOLO.replace("thing = cup", "thing = cup, extra = 1 m")), [1, 2]);
}

#[test]
fn functions_that_begin_alike_are_unrelated() {
    let text = "define dip_low(n = 1):\n  nod\ndefine dip_high(n = 1):\n  nod\ndip_low\ndip_high\n";
    assert_eq!(work(text, &text.replace("low(n = 1)", "low(k = 1)")), [1, 2]);
}

#[test]
fn a_variable_rechecks_its_readers_only_when_its_kind_changes() {
    assert_eq!(work(SOLO, &SOLO.replace("reach = 20 cm", "reach = 30 cm")), [1, 1]);
    assert!(work(SOLO, &SOLO.replace("reach = 20 cm", "reach = 20"))[1] > 1);
}

#[test]
fn an_edit_to_one_beat_rechecks_no_other() {
    assert_eq!(work(SCENE, &SCENE.replace("feels happy", "feels smug")), [1, 1]);
    assert_eq!(work(SCENE, &SCENE.replace("at -1 0", "at -2 0")), [1, 1]);
}

#[test]
fn only_an_editors_question_reads_lines_again_and_only_the_edited_item() {
    let mut project = Project::default();
    let file = project.write("main.motion", SOLO);
    project.ask(|db| Motion.tokens(db, file));
    project.write("main.motion", &SOLO.replace("down by 5", "down by 6"));
    project.take_executions();
    project.ask(|db| Motion.diagnostics(db, file));
    assert_eq!(project.take_executions().get("read_item"), None);
    project.ask(|db| Motion.tokens(db, file));
    assert_eq!(project.take_executions().get("read_item"), Some(&1));
}

/// Many functions that begin with `turn`, a word that each of them also uses.
fn long_file() -> String {
    let defines = (0..200).map(|n| format!("define turn_{n}_times(much = 1):\n  turn head left {n}\n"));
    defines.chain((0..200).map(|n| format!("turn {n} times\n"))).collect()
}

#[test]
fn an_edit_to_a_long_file_has_only_its_own_passages_looked_into() {
    let (text, mut project) = (long_file(), Project::default());
    let mut check = |text: &str| {
        let file = project.write("main.motion", text);
        let errors = project.ask(|db| Motion.diagnostics(db, file)).len();
        (errors, project.take_executions())
    };
    let (errors, counts) = check(&text);
    assert_eq!(errors, 0);
    assert!(counts["check_passage"] > 12);
    let (errors, counts) = check(&text.replace("head left 77\n", "haed left 77\n"));
    assert_eq!((errors, counts["parse_item"]), (1, 1));
    assert!(counts["check_passage"] <= 2, "{counts:?}");
}

#[test]
fn of_many_functions_that_begin_alike_a_line_depends_on_few() {
    let text = long_file();
    assert_eq!(work(&text, &text.replace("turn_77_times(much", "turn_77_times(far")), [1, 2]);
}
