//! How a selection grows: word, quotation, name, field, phrase, line, block, clip, scene, chapter.

use retablo_base::{Db, File, TextRange, TextSize, range};

use crate::divisions::{blocks, divisions};
use crate::syntax::token::unquoted;
use crate::syntax::{Line, Part, Role, outline, parse};
use crate::text::word_at;

pub(super) fn enclosing(db: &dyn Db, file: File, cursor: TextSize) -> Vec<TextRange> {
    let (text, outline) = (file.text(db), outline(db, file));
    let placed = outline.items[outline.index_at(cursor)];
    let (lines, word) = (&parse(db, placed.item).lines, word_at(text, cursor.into()));
    let touched = lines.iter().filter(|line| (line.range + placed.start).contains_inclusive(cursor));
    let in_item = touched.flat_map(|line| of_line(placed.item.text(db), line)).chain(blocks(lines).map(|(_, all)| all));
    let mut all: Vec<TextRange> = in_item.map(|range| range + placed.start).collect();
    all.extend(divisions(db, file).iter().map(|division| division.range));
    all.extend([range(word.start, word.end), range(0, text.len())]);
    all.retain(|range| !range.is_empty() && range.contains_inclusive(cursor));
    // A mark that touches the word must not be where the selection starts.
    all.retain(|range| range.contains_range(retablo_base::range(word.start, word.end)));
    all.sort_by_key(|range| range.len());
    all.dedup_by(|wider, kept| wider == kept || !wider.contains_range(*kept));
    all
}

fn of_line(text: &str, line: &Line) -> Vec<TextRange> {
    let cover = |parts: &[Part]| Some(parts.first()?.range.cover(parts.last()?.range));
    let mut ranges = vec![line.range];
    for phrase in line.phrases() {
        ranges.push(phrase.range);
        ranges.extend(phrase.parts.iter().map(|part| part.range));
        ranges.extend(phrase.parts.iter().filter(|part| part.quoted).map(|part| unquoted(text, part.range)));
        ranges.extend(phrase.parts.windows(2).filter(|pair| pair[0].role == Role::Article).filter_map(cover));
        ranges.extend(phrase.parts.split(|part| part.role == Role::Mark && part.value == "·").filter_map(cover));
    }
    ranges
}
