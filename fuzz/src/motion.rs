//! The `.motion` parser, checker and formatter.

use retablo_base::File;
use retablo_base::testing::Project;
use retablo_motion::{Motion, program};
use unicode_normalization::UnicodeNormalization;

use crate::text;

pub fn check(bytes: &[u8]) {
    let (text, formatted) = text::check(&Motion, &mut Project::default(), &text::decode(bytes), meaning);
    assert_eq!(substance(&formatted), substance(&text), "formatting loses a word or a comment");
}

/// The program, without its places in the text.
fn meaning(project: &mut Project, file: File) -> String {
    let program = project.ask(|db| program(db, file));
    let mut functions: Vec<_> = program.actors.iter().flat_map(|actor| actor.functions.values()).collect();
    functions.sort_by_key(|function| function.range.start());
    let shown = format!("{:?}{functions:?}", program.play);
    shown.split("range: ").map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')).collect()
}

/// All but space, case, the form of accents and the `end` that opens a line.
fn substance(text: &str) -> String {
    // Which sigma is the small one depends on what follows.
    let folded = text.to_lowercase().replace('ς', "σ");
    folded
        .lines()
        .map(|line| text::ink(line.trim_start().trim_start_matches("end")))
        .collect::<String>()
        .nfd()
        .collect()
}
