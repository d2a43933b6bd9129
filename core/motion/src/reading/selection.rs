//! What a selection grows through: a word, a value, a clause, a line, then each block around it.

use std::ops::Range;

use retablo_base::{TextRange, TextSize};

use crate::grammar::{Parsed, Role};
use crate::survey::{Row, Survey};
use crate::syntax::{self, Head, TokenKind};

pub fn enclosing(survey: &Survey<'_>, cursor: TextSize) -> Vec<TextRange> {
    let mut ranges: Vec<TextRange> = syntax::comments(survey.text).collect();
    if let Some(index) = survey.rows.partition_point(|row| row.whole().start() <= cursor).checked_sub(1) {
        let row = &survey.rows[index];
        let phrases = phrases(survey, row, cursor).into_iter().filter(|tokens| !tokens.is_empty());
        ranges.extend(phrases.map(|tokens| row.range(tokens)));
        ranges.extend([row.code(), TextRange::new(row.code().start(), row.whole().end())]);
        survey.outwards(index).for_each(|header| ranges.extend(blocks(survey, header)));
    }
    ranges.push(TextRange::up_to(TextSize::of(survey.text)));
    ranges.retain(|range| range.contains_inclusive(cursor));
    ranges.sort_by_key(|range| range.len());
    ranges.dedup_by(|wider, narrower| wider == narrower || !wider.contains_range(*narrower));
    ranges
}

/// Runs of tokens that belong together.
fn phrases(survey: &Survey<'_>, row: &Row<'_>, cursor: TextSize) -> Vec<Range<usize>> {
    let (line, count) = (row.line, row.line.tokens.len());
    let touched = (0..count).filter(|&token| row.range(token..token + 1).contains_inclusive(cursor));
    let Some(at) = touched.max_by_key(|&token| line.tokens[token].kind != TokenKind::Symbol) else { return Vec::new() };
    let run = |belongs: &dyn Fn(usize) -> bool| match belongs(at) {
        true => {
            (0..at).rev().take_while(|&token| belongs(token)).last().unwrap_or(at)
                ..(at..count).find(|&token| !belongs(token)).unwrap_or(count)
        }
        false => 0..0,
    };
    let keyword = |token: usize| matches!(row.role(token), Some(Role::Keyword(_)));
    let begins_header = |token: usize| token == 0 && line.head != Head::Plain;
    let in_part = |token: usize| matches!(row.role(token), Some(Role::End | Role::Side | Role::Part(_)));
    let in_clause = |token: usize| match line.word(token) {
        "over" => row.role(token) != Some(&Role::Keyword("line")),
        "and" | "or" => !keyword(token),
        word => word != ":" && !begins_header(token),
    };
    let mut phrases = vec![at..at + 1, value(row, at), run(&in_part), run(&in_clause)];
    phrases.extend(survey.uses_in(row).iter().map(|one| one.tokens.clone()));
    phrases.extend(row.reading.iter().flat_map(|reading| &reading.arguments).map(|argument| argument.tokens.clone()));
    phrases.extend((0..count).find(|&token| line.word(token) == "over" && !in_clause(token)).map(|over| over..count));
    match row.parsed() {
        Some(Parsed::Character(..)) => phrases.push(2..count),
        Some(Parsed::Define(_)) if at > 2 => {
            phrases.push(run(&|token| (3..count - 2).contains(&token) && line.word(token) != ","))
        }
        _ => phrases.push(run(&|token| line.word(token) != ":" && !begins_header(token))),
    }
    let mut open = Vec::new();
    for token in 0..count {
        match line.word(token) {
            "(" => open.push(token),
            ")" => phrases.extend(open.pop().into_iter().flat_map(|from| [from + 1..token, from..token + 1])),
            _ => {}
        }
    }
    phrases.retain(|tokens| tokens.contains(&at));
    phrases
}

/// The sum around a token, with its unit, as far as the nearest brackets.
fn value(row: &Row<'_>, at: usize) -> Range<usize> {
    let is_operator = |token: usize| matches!(row.line.word(token), "+" | "-" | "*" | "/");
    let joins_next = |token: usize| {
        let is_bracket = |token: usize| matches!(row.line.word(token), "(" | ")");
        let next_goes_on = matches!(row.role(token + 1), Some(Role::Unit))
            || (is_operator(token + 1) && row.role(token + 1) == Some(&Role::Symbol));
        token + 1 < row.line.tokens.len()
            && (is_operator(token) || next_goes_on)
            && !is_bracket(token)
            && !is_bracket(token + 1)
    };
    let start = (0..at).rev().take_while(|&token| joins_next(token)).last().unwrap_or(at);
    let end = (at..).find(|&token| !joins_next(token)).unwrap_or(at);
    if is_operator(end) || (is_operator(start) && row.role(start) != Some(&Role::Sign)) { 0..0 } else { start..end + 1 }
}

/// A header's block, the two together, and for a branch all of its `if`.
fn blocks(survey: &Survey<'_>, header: usize) -> Vec<TextRange> {
    let (rows, extent) = (&survey.rows, survey.extent(header));
    if rows[header].block_end == header + 1 {
        return Vec::new();
    }
    let goes_on = |row: usize| rows.get(row).is_some_and(|row| matches!(row.line.head, Head::Else | Head::ElseIf));
    let earlier = |&row: &usize| {
        let above = row.checked_sub(1).filter(|_| goes_on(row))?;
        survey.outwards(above).find(|&above| rows[above].parent == rows[row].parent)
    };
    let later =
        |&row: &usize| Some(rows[row].block_end).filter(|&next| goes_on(next) && rows[next].parent == rows[row].parent);
    let branches = std::iter::successors(Some(header), earlier).chain(std::iter::successors(Some(header), later));
    let chain = branches.fold(extent, |chain, branch| chain.cover(survey.extent(branch)));
    vec![TextRange::new(rows[header + 1].code().start(), extent.end()), extent, chain]
}
