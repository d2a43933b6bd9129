//! The forms that the line at the cursor may take, each with the place that is being written.

use std::cmp::Reverse;

use retablo_base::{Db, Explanation, File, Signature, TextRange, TextSize};

use super::notation;
use super::position::Region;
use super::typing::{forms_in, names_something, past_prefixes, unfinished_start};
use super::words::with_line;
use crate::project::bestiary;
use crate::spec::line_example;
use crate::syntax::classify::Classifier;
use crate::syntax::grammar::{Form, Op};
use crate::syntax::matcher::{Expected, Matcher};
use crate::syntax::names::Names;
use crate::syntax::queries::{known, speakers};
use crate::syntax::shape::Shape;
use crate::syntax::token::Tokens;
use crate::syntax::{Kind, Phrase, Role, outline, parse};
use crate::text::{is_space, normalize, trim};

/// In bytes. No instruction is this long but for its free text.
const LONGEST_LINE: usize = 1000;

pub(crate) fn signatures(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Signature> {
    let (text, end, locale) = (file.text(db), usize::from(cursor), db.locale());
    let row_start = text[..end].rfind('\n').map_or(0, |newline| newline + 1);
    if end - row_start > LONGEST_LINE || trim(&text[row_start..end]).is_empty() {
        return Vec::new();
    }
    let (region, servilleta) = (Region::of(db, file, row_start), outline(db, file).servilleta);
    let names = Names { speakers: speakers(db, file), placed: &|key| known(db, file, key) };
    let classifier =
        Classifier { names: &names, locale, servilleta, in_preamble: region == Region::Preamble, on_trial: true };
    let line_start = classifier.columns(text, row_start..end).last().map_or(row_start, |column| column.start);
    let tokens = Tokens::new(text, line_start..line_start + unfinished_start(&text[line_start..end]));
    let matcher = past_prefixes(&tokens, &names);
    let phrase = phrase_at(db, file, cursor);
    let kind = phrase.map(|(_, phrase)| phrase.kind);
    if kind.is_some_and(|kind| kind.is_comment() || kind == Kind::Colophon || (servilleta && kind == Kind::Prose)) {
        return Vec::new();
    }
    let mut readings: Vec<Reading> =
        forms_in(&region).into_iter().filter_map(|form| read(matcher, form, end, kind)).collect();
    if readings.iter().any(|reading| Some(reading.form.kind) == kind) {
        readings.retain(|reading| Some(reading.form.kind) == kind);
    }
    if readings.iter().any(|reading| reading.is_in_text) {
        return Vec::new();
    }
    readings.sort_by_key(|reading| (reading.fit, reading.form.kind != Kind::Movement));
    let explained = |reading: &Reading| {
        let kind = reading.form.kind;
        let about = with_line(Explanation::new(line_example(kind).unwrap_or_default()), kind, None, locale);
        Signature { explanation: Some(about), ..notation::signature(reading.form, &reading.path, locale) }
    };
    let own = phrase.and_then(|(start, phrase)| of_drawing(db, file, phrase, cursor - start));
    own.into_iter().chain(readings.iter().map(explained)).collect()
}

/// The prefix or the body that is being written, and where its item starts.
fn phrase_at(db: &dyn Db, file: File, cursor: TextSize) -> Option<(TextSize, &Phrase)> {
    let written = file.text(db)[..cursor.into()].trim_end_matches(|c| c != '\n' && is_space(c));
    let (outline, at) = (outline(db, file), TextSize::of(written));
    let placed = outline.items[outline.index_at(at)];
    let line = parse(db, placed.item).lines.iter().find(|line| (line.range + placed.start).contains_inclusive(at))?;
    let prefix = line.prefixes.iter().find(|prefix| at < placed.start + prefix.range.end());
    Some((placed.start, prefix.unwrap_or(&line.body)))
}

struct Reading {
    form: &'static Form,
    /// The instructions that the line has gone through, and the one at the cursor.
    path: Vec<usize>,
    fit: Fit,
    /// The author is writing free text, which no help should cover.
    is_in_text: bool,
}

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// What is typed starts one of the place's words.
    Word,
    Next,
    /// A mark must be written first, or the place is seldom used.
    AfterMark,
    /// The cursor is past the first word of a name or a text.
    Within,
    Misspelt,
}

/// How a form reads the line up to `cursor`, if the line has begun to be of that form.
fn read(matcher: Matcher<'_>, form: &'static Form, cursor: usize, kind: Option<Kind>) -> Option<Reading> {
    let Matcher { tokens, start, .. } = matcher;
    let is_begun = |expected: &&Expected| match expected.steps.first() {
        None => kind == Some(form.kind) && cursor > tokens.start(start),
        _ if kind == Some(form.kind) => true,
        Some(first) if first.role() == Role::Subject => names_something(matcher, first),
        Some(first) => first.role() != Role::Letter,
    };
    let fit = |expected: &Expected| {
        let typed = normalize(&tokens.text[tokens.start(expected.at)..cursor]);
        let is_last = expected.at == tokens.len();
        let is_open = !tokens.text[..cursor].ends_with(is_space);
        let starts = |key: &str| key.strip_prefix(&typed).is_some_and(|rest| is_open || rest.starts_with(' '));
        let fit = match expected.op() {
            Op::Keyword(_) | Op::Words(_) if typed.is_empty() => Fit::Next,
            Op::Keyword(literal) if starts(&literal.key) => Fit::Word,
            Op::Words(choice) if choice.members().any(|literal| starts(&literal.key)) => Fit::Word,
            Op::Keyword(_) | Op::Words(_) if is_last => Fit::Misspelt,
            Op::Slot(_, Shape::Quote | Shape::Latin) if is_last && typed.starts_with('«') => Fit::Word,
            Op::Slot(Role::Id, Shape::Beat) if is_last => Fit::AfterMark,
            Op::Slot(..) if is_last => Fit::Next,
            Op::Slot(_, Shape::Rest) => Fit::Word,
            Op::Slot(_, Shape::Quote | Shape::Latin | Shape::Number) => return None,
            Op::Slot(..) if !typed.contains(['·', ':']) && expected.committed => Fit::Within,
            _ => return None,
        };
        match expected.lead.len() {
            0 => Some(fit),
            1 if is_last => Some(fit.max(Fit::AfterMark)),
            _ => None,
        }
    };
    let all = matcher.expected(form, start);
    let fitting = all.iter().filter(is_begun).filter(|expected| !expected.instruction().quiet);
    let fitting = fitting.filter_map(|expected| Some((fit(expected)?, expected)));
    // The grammar lists the ordinary events and verbs after those that take something of their own.
    let is_opening =
        |expected: &Expected| matches!(form.kind, Kind::Event | Kind::Movement) && expected.steps.len() == 1;
    let order =
        |expected: &Expected| Reverse((expected.steps.len(), is_opening(expected).then_some(expected.instruction)));
    let (fit, best) = fitting.min_by_key(|(fit, expected)| (*fit, order(expected)))?;
    let index = |instruction| form.program.iter().position(|other| std::ptr::eq(other, instruction));
    let path = best.steps.iter().filter_map(|step| index(step.instruction?)).chain([best.instruction]).collect();
    let is_in_text = all.iter().filter(is_begun).any(|expected| {
        let is_text = matches!(expected.op(), Op::Slot(_, Shape::Rest)) && expected.lead.is_empty();
        is_text && expected.committed && !trim(&tokens.text[tokens.start(expected.at)..cursor]).is_empty()
    });
    Some(Reading { form, path, fit, is_in_text })
}

/// The parameters of the `def` that a line calls. `at` is in the line's item.
fn of_drawing(db: &dyn Db, file: File, phrase: &Phrase, at: TextSize) -> Option<Signature> {
    let keyword = match phrase.kind {
        Kind::Drawing => "python:",
        Kind::Backdrop => "FONDO",
        Kind::Foreground => "DELANTE",
        _ => return None,
    };
    let name = phrase.part(Role::Name).filter(|name| name.range.end() < at)?;
    let piece = bestiary(db, file).find(&name.key())?;
    let own = piece.signature.as_ref().filter(|own| !own.parameters.is_empty())?;
    let before: Vec<_> = phrase.parts.iter().filter(|part| part.range.start() <= at).collect();
    if before.iter().any(|part| part.value == "·") {
        return None;
    }
    let (mut label, mut parameters) = (format!("{keyword} {}", piece.drawing.name), Vec::new());
    for (parameter, default) in own.parameters.iter().zip(&own.defaults) {
        let start = TextSize::of(&label) + TextSize::of(' ');
        label += &format!(" {parameter}{}", default.as_ref().map(|default| format!("={default}")).unwrap_or_default());
        let poses = piece.poses.as_ref().filter(|_| parameter == "pose").map(|poses| poses.join(" · "));
        parameters.push((TextRange::new(start, TextSize::of(&label)), poses.unwrap_or_default()));
    }
    let position = |key: String| own.parameters.iter().position(|parameter| normalize(parameter) == key);
    let named = || before.iter().filter(|part| part.role == Role::Parameter).map(|part| position(part.key()));
    let by_position = before.iter().filter(|part| part.role == Role::Argument && part.range.end() < at).count();
    let is_in_named = before.last().is_some_and(|last| last.role != Role::Argument && at <= last.range.end());
    let active = match named().next_back() {
        Some(named) if is_in_named => named,
        _ => (by_position..parameters.len()).find(|&index| named().all(|taken| taken != Some(index))),
    };
    let about = piece.drawing.description.as_ref().or(piece.docstring.as_ref());
    let explanation = about.map(|about| Explanation::new(&piece.drawing.name).prose(about));
    Some(Signature { label, parameters, active, explanation })
}
