//! Functions played alone, and on other bodies.

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, FrameRequest, ParameterKind, Previewer, Run, RunError, RunOptions, Summary, Timing, Work};
use retablo_stage::Stage;

const MOVE: &str = "\
slow = 0.25
slow = slow * 2
define bob(times = 2, deep = 15, rest = slow / 2):
  repeat times:
    nod head down deep over slow s
  wait rest
define greet(side, high = 20cm, thing = ball, far):
  raise side arm out far over 1 s
  bob
wait 5
greet right far 80
slow = 9
";

const SCENE: &str = "\
cast:
  ana = rose at -1 0 facing gus
  rex = dog at 2 0
  gus = gull at 0 3
ana:
  define call:
    says \"Rex, come on over here!\"
    turns to rex
  define bob:
    nod over 1 s
rex:
  define bob:
    nod over 2 s
    walk
";

fn work(text: &str) -> Arc<dyn Work> {
    let mut project = Project::default();
    let file = project.write("test.motion", text);
    project.ask(|db| Stage.work(db, file)).unwrap()
}

/// An empty excerpt or body is not asked for.
fn play(text: &str, excerpt: &str, body: &str, inputs: &[(&str, &str)]) -> Result<Arc<dyn Run>, RunError> {
    let said = |choice: &str| (!choice.is_empty()).then(|| choice.to_owned());
    let inputs = inputs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let options = RunOptions { excerpt: said(excerpt), body: said(body), inputs, ..RunOptions::default() };
    work(text).run(&options, &Cancel::default())
}

fn timing(run: Result<Arc<dyn Run>, RunError>) -> Timing {
    let Summary::Timed(timing) = run.unwrap().summary() else { panic!("a move is timed") };
    timing
}

#[test]
fn the_repertoire_gives_each_function_with_values_that_play() {
    let repertoire = work(MOVE).repertoire().unwrap();
    assert_eq!(repertoire.bodies, ["person", "fox", "dog", "cat", "horse", "gull"]);
    assert_eq!(repertoire.body.as_deref(), Some("person"));
    let [bob, greet] = &repertoire.excerpts[..] else { panic!("{repertoire:?}") };
    assert!(MOVE[bob.range].starts_with("define bob") && MOVE[bob.range].ends_with("wait rest"));
    assert_eq!(bob.parameters[2].default, "0.25");
    let values: Vec<_> = greet.parameters.iter().map(|it| (it.name.as_str(), it.default.as_str())).collect();
    assert_eq!(values, [("side", "right"), ("high", "20 cm"), ("thing", "ball"), ("far", "80")]);
    assert_eq!(greet.parameters[1].kind, ParameterKind::Length);
    assert_eq!(timing(play(MOVE, "greet", "", &values)), timing(play(MOVE, "greet", "", &[])));
}

#[test]
fn a_function_plays_alone_with_the_variables_of_its_first_call() {
    let alone = timing(play(MOVE, "bob", "", &[]));
    assert_eq!(alone.duration, Some(1.25));
    assert_eq!(&MOVE[alone.cues.last().unwrap().range], "wait rest");
    assert_eq!(timing(play(MOVE, "Bob", "", &[("TIMES", "2 * 2"), ("rest", "1")])).duration, Some(3.0));
    assert_eq!(timing(play(MOVE, "bob", "", &[("times", "forever")])).duration, None);
    let looped = "define f:\n  raise side arm out 20 * i over 1 s\nfor side in left, right:\n  repeat 2 as i:\n    f\n";
    assert_eq!(play(looped, "f", "", &[]).unwrap().diagnostics(), []);
    assert_eq!(timing(play(looped, "f", "", &[])).duration, Some(1.0));
}

#[test]
fn an_error_elsewhere_does_not_hide_a_functions_warning() {
    let run = play("nod haed\ndefine topple:\n  lift left foot 10 cm\n  wait 1\n", "topple", "", &[]).unwrap();
    assert_eq!(run.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>(), ["MOT-101"]);
}

#[test]
fn another_body_reads_the_lines_with_its_own_words() {
    let request = FrameRequest { at: 0.3, size: super::SQUARE };
    let frame = |run: Result<Arc<dyn Run>, RunError>| run.unwrap().frame(request, &Cancel::default()).unwrap();
    assert!(frame(play("on rose\nwalk\n", "", "a cat", &[])) == frame(play("on a cat\nwalk\n", "", "", &[])));
    assert_eq!(timing(play("wag\n", "", "dog", &[])).duration, timing(play("on a dog\nwag\n", "", "", &[])).duration);

    for excerpt in ["", "greet"] {
        let found = play(MOVE, excerpt, "gull", &[]).unwrap().diagnostics();
        let [misfit] = &found[..] else { panic!("{found:?}") };
        assert_eq!((misfit.code, &MOVE[misfit.range], misfit.is_error()), ("MOT-003", "arm", false));
        assert!(misfit.message.starts_with("this plays nothing on a gull") && misfit.fixes.is_empty());
    }
    assert_eq!(timing(play(MOVE, "greet", "gull", &[])).duration, Some(1.25));
    assert_eq!(play(MOVE, "bob", "gull", &[]).unwrap().diagnostics(), []);
}

#[test]
fn a_characters_function_keeps_only_those_it_names() {
    let repertoire = work(SCENE).repertoire().unwrap();
    let ids: Vec<_> = repertoire.excerpts.iter().map(|it| (it.id.as_str(), it.body.as_str())).collect();
    assert_eq!(
        (repertoire.body.clone(), ids),
        (None, vec![("ana.call", "person"), ("ana.bob", "person"), ("rex.bob", "dog")])
    );
    let mut project = Project::default();
    let file = project.write("test.motion", SCENE);
    let (program, source) = project.ask(|db| (retablo_motion::program(db, file), file.source(db).clone().unwrap()));
    let cast = |excerpt: &str| {
        let options = RunOptions { excerpt: Some(excerpt.to_owned()), ..RunOptions::default() };
        retablo_motion::excerpt::stage(&program, &source, &options).unwrap().program.actors.len()
    };
    assert_eq!((cast("call"), cast("ana.bob")), (2, 1));
    assert!(timing(play(SCENE, "call", "fox", &[])).duration.unwrap() > 2.0);
    assert_eq!(timing(play(SCENE, "rex.bob", "horse", &[])).duration, None);
}

#[test]
fn a_bad_choice_is_told_with_the_good_ones() {
    let refusals = [
        (play(MOVE, "bop", "", &[]), "`bop` is not a function of this file: choose `bob` or `greet`"),
        (play("wave\n", "wave", "", &[]), "it defines none"),
        (play(SCENE, "bob", "", &[]), "choose `ana.call`, `ana.bob` or `rex.bob`"),
        (play(SCENE, "", "dog", &[]), "a scene's cast chooses its bodies"),
        (play(MOVE, "", "dgo", &[]), "`dgo` is not a body: choose `person`, `fox`, `dog`, `cat`, `horse` or `gull`"),
        (play(MOVE, "", "", &[("times", "2")]), "`times` cannot be set"),
        (play(MOVE, "bob", "", &[("time", "2")]), "`bob` has no parameter `time`: it has `times`, `deep` and `rest`"),
        (play(MOVE, "bob", "", &[("times", "1/0")]), "`times` takes a number"),
        (play(MOVE, "bob", "", &[("times", "")]), "`times` takes a number"),
        (play(MOVE, "greet", "", &[("high", "20")]), "`high` takes a length"),
        (play(MOVE, "greet", "", &[("side", "up")]), "`side` takes `left` or `right`, not `up`"),
    ];
    for (run, expected) in refusals {
        assert!(matches!(&run, Err(RunError::Usage(said)) if said.contains(expected)), "{expected}: {:?}", run.err());
    }
}
