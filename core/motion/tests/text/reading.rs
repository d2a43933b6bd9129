//! Tokens, folds, selections, parameter names and snippets.

use expect_test::expect;
use retablo_base::testing::Project;
use retablo_base::{
    Db, File, Language, Navigator, Reader, Symbol, TextEdit, TextRange, TextSize, Token, apply_edits, offset,
};
use retablo_motion::Motion;

use crate::{SCENE, SOLO, ask, diagnostics};

/// What holds of every answer, on any text.
pub fn check_laws(db: &dyn Db, file: File, cursor: TextSize) {
    fn check_symbols(symbols: &[Symbol], within: TextRange) {
        for symbol in symbols {
            assert!(within.contains_range(symbol.whole) && symbol.whole.contains_range(symbol.name), "{symbol:?}");
            assert!(!symbol.label.trim().is_empty());
            check_symbols(&symbol.children, symbol.whole);
        }
    }
    let text = file.text(db);
    let all = TextRange::up_to(TextSize::of(text));
    let tokens = Motion.tokens(db, file);
    assert!(tokens.iter().all(|token| !text[token.range].is_empty()), "{text}");
    assert!(tokens.is_sorted_by(|one, next| one.range.end() <= next.range.start()), "{text}");
    assert!(Motion.folds(db, file).iter().all(|fold| text[fold.range].contains('\n')), "{text}");
    assert!(Motion.inlays(db, file, all).iter().all(|inlay| text.is_char_boundary(inlay.at.into())));
    check_symbols(&Motion.symbols(db, file), all);
    check_position(db, file, cursor);
}

fn check_position(db: &dyn Db, file: File, cursor: TextSize) {
    let (text, ranges) = (file.text(db), Motion.enclosing(db, file, cursor));
    drop(Motion.renamable(db, file, cursor));
    assert!(ranges[0].contains_inclusive(cursor) && ranges.is_sorted_by(|one, next| next.contains_range(*one)));
    for signature in Motion.signatures(db, file, cursor) {
        assert!(signature.active.is_none_or(|active| active < signature.parameters.len()));
        assert!(signature.parameters.iter().all(|&(range, _)| range.end() <= TextSize::of(&signature.label)));
    }
    if let Some(definition) = Motion.definition(db, file, cursor) {
        let mentions = Motion.mentions(db, file, &definition);
        let is_other = text[definition.origin].eq_ignore_ascii_case("other");
        assert!(is_other || mentions.iter().any(|mention| mention.range == definition.origin), "{text}");
    }
}

#[test]
fn a_text_is_answered_as_it_is_typed_and_at_every_offset() {
    let mut project = Project::default();
    for sample in [SOLO, SCENE] {
        for end in (0..=sample.len()).filter(|&end| sample.is_char_boundary(end)) {
            let file = project.write("main.motion", &sample[..end]);
            project.ask(|db| check_laws(db, file, offset(end)));
        }
        let file = project.write("main.motion", sample);
        (0..sample.len()).for_each(|at| project.ask(|db| check_position(db, file, offset(at))));
    }
}

/// Each line as `text:Class`, with `*` for a declaration and `'` for what is built in.
fn tokens(text: &str) -> String {
    let mark = |token: &Token| {
        let marks = [("*", token.is_declaration), ("'", token.is_builtin)];
        let marks: String = marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| *mark).collect();
        TextEdit::insert(token.range.end(), format!("·{:?}{marks}", token.class))
    };
    apply_edits(text, &ask(text, |db, file, _| Motion.tokens(db, file)).iter().map(mark).collect::<Vec<_>>())
}

#[test]
fn a_word_is_classed_by_where_it_stands() {
    expect![[r#"
        lift·Variable* =·Operator -·Operator2·Number cm·Number  # low·Comment
        define·Keyword hop·Function*(side·Parameter*):
          lift·Function' side·Parameter foot·Member' lift·Variable
        hop·Function side·Member left·Word' and·Keyword big·Function' shrug·Function'
        nod·Function' haed lift·Function' and·Keyword turn·Function' body·Member'
    "#]].assert_eq(&tokens(
        "lift = -2 cm  # low\ndefine hop(side):\n  lift side foot lift\nhop side left and big shrug\nnod haed lift and turn body\n",
    ));
    expect![[r##"
        cast·Keyword:
          rose·Name* =·Operator rose·Word
        rose·Name: says·Function' "# hi"·String and·Keyword walk·Function' steps·Member' forever·Constant'
    "##]]
    .assert_eq(&tokens("cast:\n  rose = rose\nrose: says \"# hi\" and walk steps forever\n"));
}

#[test]
fn blocks_and_runs_of_comments_fold() {
    let text = "# a\n# b\n\n# c\nif it would fall:  # d\n  repeat 2:\n    nod\n\nelse:\n  bow\nrepeat 2:\nnod\nend\n";
    let folds = ask(text, |db, file, _| Motion.folds(db, file));
    let hidden: Vec<_> = folds.iter().map(|fold| &text[fold.range]).collect();
    assert_eq!(hidden, ["\n# b", "  # d\n  repeat 2:\n    nod", "\n    nod", "\n  bow", "\nnod"]);
}

#[test]
fn a_selection_grows_by_meaning() {
    let grown = |marked: &str| {
        let text = marked.replace("$0", "");
        let ranges = ask(marked, |db, file, cursor| Motion.enclosing(db, file, cursor));
        ranges.iter().map(|&range| format!("{:?}\n", &text[range])).collect::<String>()
    };
    expect![[r#"
        "30"
        "2 * 30 cm"
        "stride 2 * 30 cm"
        "walk stride 2 * 30 cm"
        "nod and walk stride 2 * 30 cm over 1 s"
        "bow\n  nod and walk stride 2 * 30 cm over 1 s"
        "else:\n  bow\n  nod and walk stride 2 * 30 cm over 1 s"
        "if it would fall:\n  nod\nelse:\n  bow\n  nod and walk stride 2 * 30 cm over 1 s"
        "if it would fall:\n  nod\nelse:\n  bow\n  nod and walk stride 2 * 30 cm over 1 s\n"
    "#]]
    .assert_eq(&grown("if it would fall:\n  nod\nelse:\n  bow\n  nod and walk stride 2 * $030 cm over 1 s\n"));
    expect![[r#"
        "left"
        "left arm"
        "raise left arm up"
        "raise left arm up  # high"
    "#]]
    .assert_eq(&grown("raise $0left arm up  # high"));
    expect![[r#"
        "x"
        "2 + x"
        "(2 + x)"
        "y = (2 + x) / 2"
        "x = 1, y = (2 + x) / 2"
        "(x = 1, y = (2 + x) / 2)"
        "bob(x = 1, y = (2 + x) / 2)"
        "define bob(x = 1, y = (2 + x) / 2):"
        "define bob(x = 1, y = (2 + x) / 2):\n  nod"
    "#]]
    .assert_eq(&grown("define bob(x = 1, y = (2 + $0x) / 2):\n  nod"));
}

#[test]
fn a_value_with_no_label_is_told_its_parameter() {
    let cases = [
        "walk «pace:»4",
        "walk «lift:»30 pace 1 «stride:»50 cm and wave left «times:»2",
        "pace = 1\nwalk pace and yes «times:»pace",
        "define cross(a1 = left, b1 = left):\n  nod\ncross «a1:»right «b1:»left",
        "on a dog\nsit up 25\nsit «time:»0.8",
        "wave «times:»2 haed",
    ];
    for case in cases {
        let text: String = case.split(['«', '»']).step_by(2).collect();
        let inlays = ask(&text, |db, file, _| Motion.inlays(db, file, TextRange::up_to(TextSize::of(&text))));
        let edits: Vec<_> =
            inlays.iter().map(|inlay| TextEdit::insert(inlay.at, format!("«{}»", inlay.label))).collect();
        assert_eq!(apply_edits(&text, &edits), case);
    }
}

fn snippet(marked: &str, label: &str) -> Option<String> {
    let completions = ask(marked, |db, file, cursor| Motion.completions(db, file, cursor));
    completions.into_iter().find(|completion| completion.label == label).expect(label).snippet
}

/// With each stop at its default, and a line where the cursor ends.
fn filled(snippet: &str) -> String {
    let mut pieces = snippet.split("${");
    let first = pieces.next().unwrap().to_owned();
    let stops = pieces.map(|piece| {
        let (stop, rest) = piece.split_once('}').unwrap();
        format!("{}{rest}", if stop.ends_with('|') { stop[2..].split(',').next().unwrap() } else { &stop[2..] })
    });
    (first + &stops.collect::<String>()).replace("$0", "nod")
}

#[test]
fn every_snippet_is_right_as_it_comes() {
    let headers = ["define", "repeat", "for", "forever", "together", "if", "while", "until", "when"];
    let on_bodies = ["", "on a dog\n", "on a gull\n"].into_iter().flat_map(|body| headers.map(|word| (body, word)));
    let others = [
        ("", "cast"),
        ("", "hold"),
        ("cast:\n  rex = dog\nrex: ", "says"),
        ("define hop(side, far, high = 2):\n  nod\n", "hop"),
    ];
    for (before, label) in on_bodies.chain(others) {
        let text = format!("{before}{}", filled(&snippet(&format!("{before}$0"), label).expect(label)));
        assert_eq!(diagnostics(&text), [], "{text}");
    }
}

#[test]
fn a_snippet_adds_nothing_that_is_there_already() {
    assert_eq!(snippet("rep$0\n  nod", "repeat").as_deref(), Some("repeat ${1:2}:"));
    assert_eq!(snippet("rep$0 2:\n  nod", "repeat"), None);
    assert_eq!(snippet("bend left knee unt$0", "until"), None);
}
