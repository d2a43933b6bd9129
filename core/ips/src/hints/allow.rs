//! `// retablo: allow CODE…`, which quiets hints.

use retablo_base::{Db, Diagnostic, File, TextRange, TextSize, offset};

use crate::items::{Declares, Placed, items, summary};
use crate::syntax::{Kind, lex};

const MARK: &str = "retablo: allow";

pub fn apply(db: &dyn Db, file: File, hints: &mut Vec<Diagnostic>) {
    let text = file.text(db);
    if hints.is_empty() || !text.contains(MARK) {
        return;
    }
    let tokens = lex(text);
    for (at, comment) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Comment) {
        let Some(codes) = text[comment.range].trim_start_matches(['/', '*', ' ']).strip_prefix(MARK) else { continue };
        let line = line_at(text, comment.range.start());
        let is_alone = text[TextRange::new(line.start(), comment.range.start())].trim().is_empty();
        let next = tokens[at..].iter().find(|token| !token.kind.is_trivia()).filter(|_| is_alone);
        let reach = next.map_or(line, |next| reach_from(db, file, next.range.start()));
        let names = |code| codes.split([' ', '\t', ',', ':', '*']).any(|word| word.eq_ignore_ascii_case(code));
        hints.retain(|hint| !(reach.contains(hint.range.start()) && names(hint.code)));
    }
}

/// What a comment above `start` covers: the file, a declaration or a line.
fn reach_from(db: &dyn Db, file: File, start: TextSize) -> TextRange {
    let (text, placed) = (file.text(db), &items(db, file).placed);
    let starts_here = |placed: &&Placed<'_>| {
        placed.range.contains(start) && text[TextRange::new(placed.range.start(), start)].trim().is_empty()
    };
    match placed.iter().find(starts_here) {
        Some(placed) if summary(db, placed.item).declares == Declares::Asset => TextRange::up_to(offset(text.len())),
        Some(placed) => placed.range,
        None => line_at(text, start),
    }
}

fn line_at(text: &str, at: TextSize) -> TextRange {
    let (before, after) = text.split_at(at.into());
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    TextRange::new(offset(start), at + offset(after.find('\n').unwrap_or(after.len())))
}
