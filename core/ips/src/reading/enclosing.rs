//! The ranges through which a selection grows.

use retablo_base::{Db, File, TextRange, TextSize};

use crate::items::parse;
use crate::names::Names;
use crate::syntax::ast::{Declaration, ExprKind};
use crate::syntax::{Kind, lex};
use crate::walk;

pub fn enclosing(db: &dyn Db, file: File, cursor: TextSize) -> Vec<TextRange> {
    let text = file.text(db);
    let touched = Names::at(db, file, cursor).map(|(names, at)| names.range(at));
    let is_here = |token: &crate::syntax::Token| super::is_comment(token.kind) && token.range.contains(cursor);
    let narrowest = touched.or_else(|| lex(text).into_iter().find(is_here).map(|comment| comment.range));
    let narrowest = narrowest.unwrap_or(TextRange::empty(cursor));
    let mut ranges = vec![narrowest, TextRange::up_to(TextSize::of(text))];
    ranges.extend(super::asset(db, file));
    if let Some(&placed) = crate::items::items(db, file).placed.iter().find(|item| item.range.contains_range(narrowest))
    {
        ranges.extend(within(&Names::new(db, file, placed)).into_iter().map(|range| range + placed.range.start()));
    }
    ranges.retain(|range| range.contains_range(narrowest) && !range.is_empty());
    ranges.sort_by_key(|range| range.len());
    ranges.dedup_by(|wider, kept| wider == kept || !wider.contains_range(*kept));
    ranges
}

fn within(names: &Names<'_>) -> Vec<TextRange> {
    let tokens = names.tokens;
    let between = |first: usize, end: usize| (first < end).then(|| tokens.range(first).cover(tokens.range(end - 1)));
    let mut ranges = parse(names.db, names.placed.item).statements.clone();
    if !matches!(names.declaration(), Declaration::Header { .. }) {
        ranges.extend(between(0, tokens.len()));
    }
    for expr in walk::written(names.declaration()) {
        ranges.push(expr.range);
        if let ExprKind::Points { points, .. } = &expr.kind {
            ranges.extend(points.iter().map(|[key, weight]| key.range.cover(weight.range)));
        }
    }
    for (opener, closer) in tokens.brackets() {
        if tokens.kind(opener) == Kind::OpenParen {
            ranges.extend(tokens.separated(opener).into_iter().filter_map(|piece| between(piece.start, piece.end)));
        }
        ranges
            .extend(closer.into_iter().flat_map(|end| [between(opener + 1, end), between(opener, end + 1)]).flatten());
    }
    ranges
}
