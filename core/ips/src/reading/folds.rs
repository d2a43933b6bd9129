//! What can be folded: brackets, the asset, comments and the imports.

use retablo_base::{Db, File, Fold, FoldKind, TextRange, TextSize, offset};

use crate::items::{items, parse};
use crate::syntax::{ItemKind, Kind, Role, Token, Tokens, lex};

pub fn folds(db: &dyn Db, file: File) -> Vec<Fold> {
    let (text, placed) = (file.text(db), &items(db, file).placed);
    let mut blocks = Vec::new();
    for placed in placed.iter().filter(|placed| placed.item.kind(db) == ItemKind::Declaration) {
        let tokens = Tokens::new(placed.item.text(db), parse(db, placed.item));
        let inside = tokens.brackets().into_iter().filter_map(|(opener, closer)| bracketed(tokens, opener, closer));
        blocks.extend(inside.map(|range| range + placed.range.start()));
    }
    blocks.extend(super::asset(db, file).map(|asset| {
        let is_closed = placed.last().is_some_and(|last| last.range.end() < asset.end());
        let above = is_closed.then(|| line_above(text, asset.end() - offset(1))).flatten();
        TextRange::new(asset.start(), above.unwrap_or(asset.end()).max(asset.start()))
    }));
    let imports = placed.chunk_by(|a, b| a.item.kind(db) == b.item.kind(db));
    let imports = imports.filter(|run| run[0].item.kind(db) == ItemKind::Import);
    let imports = imports.map(|run| run[0].range.cover(run[run.len() - 1].range));
    let mut folds: Vec<Fold> = (blocks.into_iter().map(|range| Fold { range, kind: FoldKind::Block }))
        .chain(imports.map(|range| Fold { range, kind: FoldKind::Imports }))
        .chain(comments(text).into_iter().map(|range| Fold { range, kind: FoldKind::Comment }))
        .filter(|fold| text[fold.range].contains('\n'))
        .collect();
    // An editor has one handle for each line, and the outermost gets it.
    folds.sort_by_key(|fold| fold.range.start());
    folds.dedup_by(|later, first| !text[TextRange::new(first.range.start(), later.range.start())].contains('\n'));
    folds
}

/// A closer that starts its line stays in sight, and so does what follows it, as in `} else {`.
fn bracketed(tokens: Tokens<'_>, opener: usize, closer: Option<usize>) -> Option<TextRange> {
    let start = tokens.range(opener).start();
    let Some(closer) = closer else {
        return (tokens.role(opener) == Role::Block).then(|| TextRange::new(start, TextSize::of(tokens.text)));
    };
    let heads_block = tokens.kind(closer + 1) == Kind::OpenBrace || tokens.kind(closer + 1) == Kind::Arrow;
    let end = line_above(tokens.text, tokens.range(closer).start());
    Some(TextRange::new(start, end.or((!heads_block).then(|| tokens.range(closer).end()))?))
}

/// The end of the line above, if only white space precedes `at` on its own.
fn line_above(text: &str, at: TextSize) -> Option<TextSize> {
    text[..at.into()].trim_end_matches([' ', '\t']).strip_suffix('\n').map(TextSize::of)
}

/// Each block comment, and each run of lines that hold only a comment.
fn comments(text: &str) -> Vec<TextRange> {
    let tokens = lex(text);
    let is_line = |token: &Token| token.indent.is_some() && text[token.range].starts_with("//");
    let runs = tokens.chunk_by(|a, b| {
        is_line(a) && is_line(b) && text[TextRange::new(a.range.end(), b.range.start())].matches('\n').count() == 1
    });
    runs.filter(|run| super::is_comment(run[0].kind)).map(|run| run[0].range.cover(run[run.len() - 1].range)).collect()
}
