//! The rows of a text, and the little that their first characters tell before any parsing.

use std::ops::Range;

use super::ItemKind;
use crate::spec::vocabulary;
use crate::text::{STOPS, is_abbreviation, is_letter, is_space, normalize, trim};

/// A line of more bytes than this is refused unread.
pub(crate) const LONGEST_ROW: usize = 100_000;

/// An ordinary pliego has no fewer, so its rows are never moved to make room.
const BYTES_PER_ROW: usize = 20;

/// One line of text, which may hold several instructions.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// Where it starts, indentation and all.
    pub start: usize,
    pub indentation: &'a str,
    /// Without the white space around it.
    pub text: &'a str,
}

pub(crate) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(text.len() / BYTES_PER_ROW + 1);
    rows.extend(retablo_base::lines(text).map(|(start, line)| {
        let is_plain = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
        let rest = if is_plain(line.as_bytes().first()) { line } else { line.trim_start_matches(is_space) };
        let text = if is_plain(rest.as_bytes().last()) { rest } else { rest.trim_end_matches(is_space) };
        Row { start, indentation: &line[..line.len() - rest.len()], text }
    }));
    rows
}

impl Row<'_> {
    pub fn range(&self) -> Range<usize> {
        let start = self.start + self.indentation.len();
        start..start + self.text.len()
    }

    pub fn width(&self) -> usize {
        self.indentation.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    /// The kind of item that it opens, if it is a head.
    pub fn head(&self) -> Option<ItemKind> {
        match self.text.as_bytes() {
            [b'*', ..] => Some(ItemKind::Clip),
            [b'-', b'-', ..] => Some(ItemKind::Scene),
            [b'=', b'=', ..] => {
                let title = self.text.trim_start_matches('=').trim_end_matches('=');
                Some(if trim(title).eq_ignore_ascii_case("FIN") { ItemKind::End } else { ItemKind::Chapter })
            }
            _ => None,
        }
    }

    /// The word after a `#`, normalized.
    pub fn section(&self) -> Option<String> {
        self.text.strip_prefix('#').map(|name| normalize(trim(name).split(|c| !is_letter(c)).next().unwrap_or("")))
    }

    pub fn opens_block(&self) -> bool {
        self.text.starts_with('#') && self.section().is_some_and(|name| name != "fin")
    }
}

/// How many rows the block that opens at the first takes, and whether `#FIN` closes it.
/// One that is not closed ends with its paragraph.
pub(crate) fn block(rows: &[Row<'_>]) -> (usize, bool) {
    let stop = rows.iter().skip(1).position(|row| row.head().is_some() || row.text.starts_with('#'));
    let stop = stop.map_or(rows.len(), |index| index + 1);
    if rows.get(stop).is_some_and(|row| row.section().as_deref() == Some("fin")) {
        return (stop + 1, true);
    }
    let is_section = rows[0].section().is_some_and(|name| vocabulary("NOMBRE_SECCION").contains(&name));
    (if is_section { rows[..stop].iter().take_while(|row| !row.text.is_empty()).count() } else { 1 }, false)
}

/// Where each sentence of a line of prose lies in it.
pub(crate) fn sentences(line: &str) -> Vec<Range<usize>> {
    let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
    // Most lines are one sentence, with no stop before their end.
    let has_inner_stop = line.trim_end_matches(STOPS).contains(STOPS);
    for word in line.split_inclusive(is_space).take_while(|_| has_inner_stop) {
        let (end, bare) = (at + trim(word).len(), trim(word).trim_end_matches(['»', '"', '”', ')']));
        at += word.len();
        let abbreviates = bare.trim_start_matches(|c| !is_letter(c)).strip_suffix('.').is_some_and(is_abbreviation);
        let next = if bare.is_empty() { "" } else { line[at..].trim_start_matches(is_space) };
        if crate::text::closes_sentence(bare) && !abbreviates && next.starts_with(crate::text::opens_sentence) {
            found.push(start..end);
            start = line.len() - next.len();
        }
    }
    found.push(start..line.len());
    found
}
