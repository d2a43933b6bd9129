//! `mesa parte` and `mesa funde`: a pliego's sections, out to files of their own and back.
//!
//! Within an item, blocks override imports wherever they stand (§5.3). Once all are of one kind only
//! their order counts, so an import that stands below a block is lifted above it.

mod merge;
mod names;
mod split;

use std::ops::Range;
use std::path::PathBuf;

use retablo_base::{Db, File, TextRange};

pub use merge::merge;
pub use split::split;

use crate::rehearsal::{Outcome, demand_no_error};
use crate::syntax::{Kind, Line, Placed, outline, parse};
use crate::text::say;

/// Texts have `\n` line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rearrangement {
    pub text: String,
    /// Files to create. None exists yet.
    pub created: Vec<(PathBuf, String)>,
    /// Files whose lines are now in the pliego. They are left on the disk.
    pub absorbed: Vec<PathBuf>,
    /// Sentences for the author, about imports that are shared or were left as they are.
    pub notes: Vec<String>,
}

/// Some bytes, and what takes their place.
type Edit = (Range<usize>, String);

/// A block or an import.
struct Section<'db> {
    /// The index of its item.
    item: usize,
    placed: &'db Placed<'db>,
    /// A block's head, or the import.
    line: &'db Line,
    /// In the file, to the end of a block's `#FIN`.
    range: Range<usize>,
}

impl Section<'_> {
    fn is_block(&self) -> bool {
        self.line.kind() == Kind::SectionHead
    }

    /// `TALLER`, `MANO`…
    fn keyword(&self) -> &'static str {
        self.line.body.word("NOMBRE_SECCION").and_then(|word| word.spelling).unwrap_or_default()
    }

    /// Whether a line of one may override a line of the other. The two crafts take each other's lines.
    fn competes_with(&self, other: &Self) -> bool {
        [self, other].iter().all(|section| is_craft(section.keyword()))
    }
}

fn is_craft(keyword: &str) -> bool {
    matches!(keyword, "TALLER" | "MANO")
}

/// In the order of the text.
fn sections(db: &dyn Db, file: File) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    for (item, placed) in outline(db, file).items.iter().enumerate() {
        for line in &parse(db, placed.item).lines {
            let range: Range<usize> = (line.range + placed.start).into();
            match (line.kind(), sections.last_mut()) {
                (Kind::SectionHead | Kind::Import, _) => sections.push(Section { item, placed, line, range }),
                (Kind::SectionEnd, Some(block)) if !line.faulty => block.range.end = range.end,
                _ => {}
            }
        }
    }
    sections
}

/// The rest of the pliego may be half written, but what is moved must be sound.
fn demand_sound(db: &dyn Db, file: File, moved: &[&Section<'_>]) -> Result<(), String> {
    let lies_in_one = |error: TextRange| moved.iter().any(|section| section.range.contains(&error.start().into()));
    demand_no_error(db, file, lies_in_one)
}

/// Puts `new` for an import above the first block that overrides it, if one comes before it.
fn lifted(text: &str, sections: &[Section<'_>], import: &Section<'_>, new: &str) -> Option<[Edit; 2]> {
    let before = sections[..sections.partition_point(|other| other.range.start < import.range.start)].iter();
    let of_its_item = before.rev().take_while(|other| other.item == import.item);
    let block = of_its_item.filter(|other| other.is_block() && other.competes_with(import)).last()?;
    let (above, row) = (above_comments(text, block), whole_rows(text, &import.range));
    let (comments, removed) = if text[row.clone()].trim() == &text[import.range.clone()] {
        let start = above_comments(text, import);
        (&text[start..row.start], start - 1..row.end)
    } else {
        ("", text[..import.range.start].trim_end_matches([' ', '\t']).len()..import.range.end)
    };
    Some([(above..above, format!("{comments}{new}\n")), (removed, String::new())])
}

/// Where a section starts, with the comments that stand right over it.
fn above_comments(text: &str, section: &Section<'_>) -> usize {
    let start = whole_rows(text, &section.range).start;
    let above = text[start.min(section.placed.start.into())..start].split_inclusive('\n').rev();
    start - above.take_while(|row| row.trim_start().starts_with("//")).map(str::len).sum::<usize>()
}

/// Without the last line break.
fn whole_rows(text: &str, range: &Range<usize>) -> Range<usize> {
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[range.end..].find('\n').map_or(text.len(), |length| range.end + length)
}

/// Edits may touch but not overlap, and insertions at one place keep their order.
fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut at) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        result += &text[at..range.start.max(at)];
        result += &new;
        at = range.end.max(at);
    }
    result + &text[at..]
}

/// Hands it over if it is the same film.
fn checked(db: &dyn Db, file: File, rearrangement: Rearrangement) -> Result<Rearrangement, String> {
    if rearrangement.text == file.text(db) {
        return Ok(rearrangement);
    }
    let rehearsed = Outcome::rehearsed(db, file, &rearrangement.text, &rearrangement.created);
    let [before, after] = [Outcome::of(db, file), rehearsed].map(|mut outcome| {
        // The IR lists the asides that the pliego itself holds, and a section's travel with it.
        for asides in ["digresiones", "derivas"] {
            outcome.ir[asides].take();
        }
        outcome
    });
    before.difference(db, &after).map_or(Ok(rearrangement), |why| {
        Err(say!(
            db.locale(),
            "las secciones no se pueden mover, porque {why}",
            "the sections cannot be moved, because {why}"
        ))
    })
}
