//! What holds for mangled and garbled programs: no panic, sound fixes, and formatting that changes no meaning.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Language, Navigator, Reader, apply_edits, offset};
use retablo_motion::{Motion, program};

use crate::{SCENE, SOLO};

const PIECES: &[&str] = &[
    "",
    " ",
    "  ",
    "\t",
    "\u{a0}",
    "\n",
    "\n\n",
    "\n  ",
    "\nend\n",
    "\n  end\n",
    "\nelse:\n",
    "\nrepeat 2:\n",
    ":",
    "#",
    "\n   # aside\n",
    "\"",
    "“",
    "-",
    " -",
    "/",
    "(",
    ")",
    ",",
    "=",
    ">=",
    ".",
    "7",
    " cm",
    " in ",
    " and ",
    " over ",
    " left ",
    " other ",
    " back ",
    " FOREVER ",
    " define ",
    "\ncast:\n",
    "é",
    "e\u{301}",
    "😀",
    "_",
];

fn mangled() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..12_usize, select(PIECES));
    (select(&[SOLO, SCENE][..]), prop::collection::vec(edit, 1..5)).prop_map(|(sample, edits)| {
        edits.into_iter().fold(sample.to_owned(), |mut text, (at, cut, piece)| {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + cut.saturating_sub(6)), piece);
            text
        })
    })
}

/// Short lines at any depth, which is where blocks go wrong.
fn scrambled_blocks() -> impl Strategy<Value = String> {
    let lines = &[
        "nod",
        "nood",
        "repeat 2:",
        "repeat 2",
        "if it would fall:",
        "else:",
        "end",
        "end # x",
        "break",
        "# c",
        "",
        "arms:",
    ];
    let line = (select(&["", "", "", "  ", "  ", "    ", " ", "\t"][..]), select(&lines[..]));
    prop::collection::vec(line, 1..9)
        .prop_map(|lines| lines.iter().map(|(indent, line)| format!("{indent}{line}\n")).collect())
}

fn garbage() -> impl Strategy<Value = String> {
    let words: Vec<String> = Motion.subjects().into_iter().map(|word| word + " ").collect();
    let piece = prop_oneof![select(words), select(PIECES).prop_map(str::to_owned)];
    prop::collection::vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

fn formatted(project: &mut Project, text: &str) -> String {
    let file = project.write("main.motion", text);
    project.ask(|db| Motion.format(db, file))
}

fn diagnostics(project: &mut Project, text: &str) -> Vec<Diagnostic> {
    let file = project.write("main.motion", text);
    project.ask(|db| Motion.diagnostics(db, file))
}

/// The program and the errors, without their places.
fn meaning(project: &mut Project, text: &str) -> (String, Vec<&'static str>) {
    let file = project.write("main.motion", text);
    let program = project.ask(|db| program(db, file));
    let mut functions: Vec<_> = program.actors.iter().flat_map(|actor| actor.functions.values()).collect();
    functions.sort_by_key(|function| function.range.start());
    let shown = format!("{:?}{functions:?}", program.play);
    let placeless =
        shown.split("range: ").map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    (placeless.collect(), diagnostics(project, text).iter().map(|diagnostic| diagnostic.code).collect())
}

/// Everything but space, case and `end`.
fn substance(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect::<String>().replace("e\u{301}", "é").replace("end", "")
}

fn check(text: &str, cursor: Index) -> Result<(), TestCaseError> {
    let project = &mut Project::default();
    let once = formatted(project, text);
    prop_assert_eq!(&formatted(project, &once), &once);
    prop_assert_eq!(substance(&once), substance(text));
    prop_assert_eq!(meaning(project, &once), meaning(project, text), "formatted:\n{}", once);
    let found = diagnostics(project, text);
    for diagnostic in found.iter().take(3) {
        prop_assert!(diagnostic.help.as_ref().is_some_and(|help| !help.is_empty()), "{:?}", diagnostic);
        let alike = |list: &[Diagnostic]| list.iter().filter(|other| other.message == diagnostic.message).count();
        for fix in &diagnostic.fixes {
            let left = diagnostics(project, &apply_edits(text, &fix.edits));
            prop_assert!(!left.contains(diagnostic) || alike(&left) < alike(&found), "{:?}", diagnostic);
        }
    }
    let file = project.write("main.motion", text);
    let cursor = offset(text.floor_char_boundary(cursor.index(text.len() + 1)));
    project.ask(|db| (Motion.hover(db, file, cursor), Motion.explain(db, text)));
    for completion in project.ask(|db| Motion.completions(db, file, cursor)) {
        prop_assert!(completion.range.contains_inclusive(cursor));
    }
    project.ask(|db| crate::reading::check_laws(db, file, cursor));
    let tokens = project.ask(|db| Motion.tokens(db, file));
    let name = tokens.iter().find(|token| token.is_declaration && token.range.end() >= cursor);
    let at = name.map_or(cursor, |name| name.range.start());
    if let Ok(change) = project.ask(|db| Motion.rename(db, file, at, "fresh_name", &[file])) {
        let renamed = apply_edits(text, &change.edits[0].1);
        let is_valid = |found: &[Diagnostic]| !found.iter().any(Diagnostic::is_error);
        prop_assert_eq!(is_valid(&diagnostics(project, &renamed)), is_valid(&found), "renamed:\n{}", renamed);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 96,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mangled_programs(text in mangled(), cursor: Index) {
        check(&text, cursor)?;
    }

    #[test]
    fn scrambled_indentation(text in scrambled_blocks(), cursor: Index) {
        check(&text, cursor)?;
    }

    #[test]
    fn words_in_any_order(text in garbage(), cursor: Index) {
        check(&text, cursor)?;
    }
}

#[test]
fn canonical_text_is_left_alone() {
    let libraries = retablo_motion::body::Body::ALL.iter().map(|&body| retablo_motion::library::source(body));
    for text in libraries.chain([SOLO, SCENE]) {
        assert_eq!(formatted(&mut Project::default(), text), text);
    }
}
