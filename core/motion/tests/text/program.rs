//! What the simulator is handed.

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_motion::program::{Deed, Play, Program, Stmt, StmtKind};

fn linked(text: &str) -> Arc<Program> {
    let mut project = Project::default();
    let file = project.write("main.motion", text);
    project.ask(|db| retablo_motion::program(db, file))
}

/// The text of every statement that plays, with those of its blocks after it.
fn playing(text: &str) -> Vec<&str> {
    fn collect<'a>(statements: &[Stmt], text: &'a str) -> Vec<&'a str> {
        let with_blocks = |statement: &Stmt| {
            let inner = statement.kind.blocks().into_iter().flat_map(|block| collect(block, text));
            std::iter::once(&text[statement.range]).chain(inner).collect::<Vec<_>>()
        };
        statements.iter().flat_map(with_blocks).collect()
    }
    let Play::Solo(statements) = &linked(text).play else { panic!("a scene") };
    collect(statements, text)
}

#[test]
fn a_faulty_line_is_left_out_with_its_block_and_the_rest_plays() {
    let text = "nod  # first\nrepeat 2:\n  nood\n  shrug\nrepeat left:\n  clap\nwait 1\n";
    assert_eq!(playing(text), ["nod", "repeat 2:", "shrug", "wait 1"]);
}

#[test]
fn what_leans_on_a_faulty_line_is_left_out_too() {
    assert_eq!(playing("far = 1 m + 1\nsquat far\ndefine dip(:\n  nod\ndip\nyes\n"), ["yes"]);
    assert_eq!(playing("if it wuold fall:\n  nod\nelse:\n  shrug\n"), [""; 0]);
}

#[test]
fn arguments_are_bound_by_label_and_then_by_kind() {
    let program = linked("walk 0.7 30 cm pace 0.4\n");
    let Play::Solo(statements) = &program.play else { panic!("a scene") };
    let StmtKind::Line(line) = &statements[0].kind else { panic!("no line") };
    let Deed::Call(call) = &line.clauses[0].deed else { panic!("no call") };
    let given: Vec<String> =
        call.arguments.iter().map(|value| value.as_ref().map_or("-".into(), ToString::to_string)).collect();
    assert_eq!(given, ["30 cm", "0.4", "0.7", "-", "-", "-"]);
    assert!(program.actors[0].called(call).is_some_and(|function| function.in_library));
}

#[test]
fn characters_without_a_place_stand_apart() {
    let program = linked("cast:\n  ada = rose\n  bo = dog\n  cy = cat at -3 -1\n");
    let places: Vec<[f64; 2]> = program.actors.iter().map(|actor| actor.at).collect();
    assert_eq!(places, [[0.0, 0.0], [1.2, 0.0], [-3.0, -1.0]]);
}
