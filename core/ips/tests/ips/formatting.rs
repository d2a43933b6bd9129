//! The formatter's laws, over the sample with its white space scrambled.

use proptest::prelude::*;
use proptest::sample::select;
use retablo_base::{Language, RunOptions};
use retablo_ips::Ips;

use crate::{SAMPLE, project, run, seeded};

fn format(text: &str) -> String {
    let mut project = project();
    let file = project.write("main.ips", text);
    project.ask(|db| Ips.format(db, file))
}

#[test]
fn the_sample_is_canonical() {
    assert_eq!(format(SAMPLE), SAMPLE);
}

/// The sample with something new wherever white space may go, comments and paths aside.
fn scrambled(gaps: &[&str]) -> String {
    let mut gaps = gaps.iter().cycle();
    let mut text = String::new();
    for line in SAMPLE.lines() {
        let (code, comment) = line.split_at(line.find("//").or(line.find("/*")).unwrap_or(line.len()));
        for c in code.trim_start().chars() {
            let gap = gaps.next().unwrap();
            match c {
                ' ' => text += &format!(" {gap}"),
                '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' => text += &format!("{gap}{c}{}", gaps.next().unwrap()),
                _ => text.push(c),
            }
        }
        text += comment;
        text += if comment.is_empty() && gaps.next().unwrap().is_empty() { " " } else { "\n" };
    }
    text
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn only_white_space_changes_and_only_once(gaps in prop::collection::vec(select(&["", "", "", "", " ", "\t", "\n", "\n\n\n   ", "/* a */", "// b\n", "/* c\n */"][..]), 1..60)) {
        let text = scrambled(&gaps) + "\n\n";
        let formatted = format(&text);
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_ne!(&formatted, &text);
        prop_assert_eq!(ink(&formatted), ink(&text));
        prop_assert_eq!(&format(&formatted), &formatted);
        prop_assert_eq!(run(&formatted, &RunOptions::default()).unwrap(), run(SAMPLE, &RunOptions::default()).unwrap());
    }
}
