//! The order of completions, and `explain`. What is offered is pinned by the conformance cases.

use retablo_base::testing::split_cursor;
use retablo_base::{Language, range};
use retablo_ips::Ips;

use crate::{SAMPLE, project};

fn first(body: &str, count: usize) -> Vec<String> {
    let (text, cursor) = split_cursor(&format!(
        "asset A {{\n  size 8x8\n  input color tint = #fff\n  draw {{\n    n = 2\n    w = 2.5\n    {body}\n  }}\n}}"
    ));
    let mut project = project();
    let file = project.write("main.ips", &text);
    project
        .ask(|db| Ips.completions(db, file, cursor.unwrap()))
        .into_iter()
        .take(count)
        .map(|completion| completion.label)
        .collect()
}

#[test]
fn values_of_the_right_type_come_first_and_then_the_labels() {
    assert_eq!(first("oval($0", 7), ["w", "n", "x =", "y =", "rx =", "ry =", "color ="]);
    assert_eq!(first("oval(1, 2, 3, 4, $0)", 2), ["tint", "color ="]);
    assert_eq!(first("pixel($0, 1, tint)", 2), ["n", "x ="]);
    assert_eq!(first("x = 0 to 1 with $0", 1), ["gaussian"]);
    assert_eq!(first("if (n) {}\n    $0", 1), ["else"]);
}

#[test]
fn every_subject_is_explained() {
    for subject in Ips.subjects() {
        assert!(!project().ask(|db| Ips.explain(db, &subject)).is_empty(), "{subject}");
    }
}

#[test]
fn a_line_is_explained_word_by_word() {
    let heads = |found: Vec<retablo_base::Explanation>| {
        found.into_iter().map(|found| found.subject.split(['(', ' ']).next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let mut project = project();
    assert_eq!(heads(project.ask(|db| Ips.explain(db, "c = color.mix(a, b, 0.0 to 1.0)"))), ["color.mix", "lower"]);
    assert_eq!(heads(project.ask(|db| Ips.explain(db, "x = 1 to 3"))), ["lower"]);
    assert_eq!(heads(project.ask(|db| Ips.explain(db, "shade"))), ["color.shade"]);
    assert_eq!(project.ask(|db| Ips.explain(db, "turn to the left")), []);
    let (file, line) = (project.write("main.ips", SAMPLE), "tint = clays[index(3)]");
    let start = SAMPLE.find(line).unwrap();
    assert_eq!(
        heads(project.ask(|db| Ips.explain_line(db, file, range(start, start + line.len())))),
        ["tint:", "palette", "index"]
    );
}

#[test]
fn every_word_of_the_sample_has_a_hover() {
    let mut project = project();
    let file = project.write("main.ips", SAMPLE);
    let code = SAMPLE.lines().map(|line| line.split(['/', '"']).next().unwrap());
    for word in code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#')) {
        let at = word.as_ptr().addr() - SAMPLE.as_ptr().addr();
        let has_hover = project.ask(|db| Ips.hover(db, file, retablo_base::offset(at))).is_some();
        assert!(has_hover || !word.starts_with(char::is_alphabetic), "{word} after {:?}", &SAMPLE[at - 20..at]);
    }
}
