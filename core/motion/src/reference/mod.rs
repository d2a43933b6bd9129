//! Tests that hold the spec to the grammar, and write the files that are generated from it.

mod page;
mod textmate;

use expect_test::expect_file;
use retablo_base::Language;
use retablo_base::testing::Project;

use crate::body::{Action, Bodies, Body, End, Feeling, Floor, Side, Species, Unit, Way};
use crate::editor::glossary;
use crate::spec::{self, Class, SPEC, Within};
use crate::{Motion, library};

const CAST: &str = "cast:\n  ada = rose at 0 0\n  bo = dog at 2 0\n";

fn codes(source: &str) -> Vec<&'static str> {
    let mut project = Project::default();
    let file = project.write("main.motion", source);
    project.ask(|db| Motion.diagnostics(db, file)).iter().map(|diagnostic| diagnostic.code).collect()
}

/// An example as a whole file.
fn staged(example: &str, body: Body, within: Option<Within>) -> String {
    match within {
        Some(Within::Cast) => format!("{CAST}  {example}"),
        Some(Within::Beats) => format!("{CAST}{example}"),
        Some(Within::Character) => format!("{CAST}ada: {example}"),
        None if body == Body::Person => example.to_owned(),
        None => format!("on a {}\n{example}", Species::typical_of(body).word()),
    }
}

#[track_caller]
fn check_example(example: &str, bodies: Bodies, within: Option<Within>) {
    let first_only = if bodies == Bodies::default() { 1 } else { Body::ALL.len() };
    for body in bodies.iter().take(first_only) {
        let source = staged(example, body, within);
        assert_eq!(codes(&source), [""; 0], "in:\n{source}");
    }
}

#[test]
fn every_example_compiles() {
    SPEC.forms.iter().for_each(|form| check_example(&form.example, form.on, form.within));
    for word in &SPEC.words {
        check_example(&word.example, word.on, word.within);
        assert!(word.example.split(|c: char| !c.is_alphanumeric()).any(|used| used == word.word), "{}", word.word);
    }
    for &body in Body::ALL {
        let parts = body.all_rows().map(|row| glossary::part_example(row, body));
        let calls = library::signatures(body).keys().map(|name| glossary::library_example(name, body));
        parts.chain(calls).for_each(|example| check_example(&example, Bodies::only(body), None));
    }
}

#[test]
fn every_code_is_raised_by_its_wrong_example_only() {
    let needs_a_run = ["MOT-013", "MOT-101", "MOT-102", "MOT-103", "MOT-104", "MOT-106", "MOT-107"];
    for code in &SPEC.codes {
        let expected = Some(code.code.as_str()).filter(|code| !needs_a_run.contains(code));
        assert_eq!(codes(&code.wrong), expected.as_slice(), "{}", code.code);
        assert_eq!(codes(&code.right), [""; 0], "{}", code.code);
    }
}

#[test]
fn every_library_is_clean_and_documented() {
    for &body in Body::ALL {
        assert_eq!(codes(library::source(body)), [""; 0]);
        assert_eq!(library::functions(body).len(), library::source(body).matches("\ndefine ").count());
        for function in library::functions(body).values() {
            assert!(
                !glossary::function_at(library::source(body), function.range).blocks.is_empty(),
                "{}",
                function.name
            );
        }
    }
}

#[test]
fn the_enums_and_the_spec_have_the_same_words() {
    fn words<T: Copy>(all: &[T], word: fn(T) -> &'static str) -> Vec<&'static str> {
        all.iter().map(|&one| word(one)).collect()
    }
    let classes = [
        (Class::Action, words(Action::ALL, Action::word)),
        (Class::Way, words(&Way::ALL[..7], Way::word)),
        (Class::Side, [words(Side::ALL, Side::word), vec!["both", "other"]].concat()),
        (Class::End, [words(End::ALL, End::word), vec!["all"]].concat()),
        (Class::Unit, [words(Unit::ALL, Unit::word), vec!["s"]].concat()),
        (Class::Feeling, words(Feeling::ALL, Feeling::word)),
        (Class::Floor, words(Floor::ALL, Floor::word)),
        (Class::Species, words(&Species::ALL[1..], Species::word)),
    ];
    for (class, mut expected) in classes {
        let mut found: Vec<&str> =
            SPEC.words.iter().filter(|word| word.class == class).map(|word| &*word.word).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
    assert!(SPEC.reserved.iter().all(|word| spec::bodies_with(word).is_some()));
}

#[test]
fn every_word_of_an_example_has_a_hover() {
    let forms = SPEC.forms.iter().map(|form| (&form.example, form.on, form.within));
    for (example, bodies, within) in forms.chain(SPEC.words.iter().map(|word| (&word.example, word.on, word.within))) {
        let source = staged(example, bodies.iter().next().unwrap(), within);
        let mut project = Project::default();
        let file = project.write("main.motion", &source);
        let tokens = crate::syntax::Item::parse(&source).lines.into_iter().flat_map(|line| line.tokens);
        for token in tokens.filter(|token| spec::bodies_with(&token.text).is_some()) {
            let hover = project.ask(|db| Motion.hover(db, file, token.range.start()));
            assert!(hover.is_some_and(|hover| hover.explanations.len() > 1), "`{}` in:\n{source}", token.text);
        }
    }
}

#[test]
fn every_subject_is_explained() {
    for subject in glossary::subjects() {
        assert!(!crate::editor::explain(&subject).is_empty(), "{subject}");
    }
}

#[test]
fn the_generated_files_are_fresh() {
    expect_file!["../../../../docs/reference/motion.md"].assert_eq(&page::page());
    expect_file!["../../../../vscode-extension/syntaxes/motion.tmLanguage.json"].assert_eq(&textmate::grammar());
}
