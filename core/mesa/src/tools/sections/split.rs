//! `mesa parte`.

use retablo_base::{Db, File, paths};

use super::names::Namer;
use super::{Rearrangement, Section, checked, demand_sound, edited, lifted, sections, whole_rows};
use crate::syntax::{ItemKind, outline};

/// Moves each block to a new file beside the pliego, and imports it. The error is a sentence for the author.
pub fn split(db: &dyn Db, file: File) -> Result<Rearrangement, String> {
    let (text, sections) = (file.text(db), sections(db, file));
    let blocks: Vec<&Section<'_>> = sections.iter().filter(|section| section.is_block()).collect();
    demand_sound(db, file, &blocks)?;
    let (mut namer, mut edits, mut created) = (Namer::new(db, file), Vec::new(), Vec::new());
    for block in blocks {
        let name = namer.name(block);
        let import = format!("{} {name}", block.keyword());
        created.push((paths::beside(file.path(db), &name), contents(text, block)));
        // A block ends the clip above it, and an import needs a blank line to do that.
        let rows = whole_rows(text, &block.range);
        edits.extend(ends_a_clip(db, file, block).then(|| (rows.start..rows.start, "\n".to_owned())));
        edits.push((rows, import));
    }
    for import in sections.iter().filter(|section| !section.is_block()) {
        edits.extend(lifted(text, &sections, import, &text[import.range.clone()]).into_iter().flatten());
    }
    checked(db, file, Rearrangement { text: edited(text, edits), created, ..Rearrangement::default() })
}

/// The lines between a block's head and its `#FIN`, and those two as well if they say anything more.
fn contents(text: &str, block: &Section<'_>) -> String {
    let rows: Vec<&str> = text[block.range.clone()].split('\n').collect();
    let is_plain = block.line.body.parts.len() == 2 && !rows[rows.len() - 1].contains('(');
    let kept = if is_plain { &rows[1..rows.len() - 1] } else { &rows[..] };
    kept.iter().flat_map(|row| [row, "\n"]).collect()
}

fn ends_a_clip(db: &dyn Db, file: File, block: &Section<'_>) -> bool {
    let Some(above) = block.item.checked_sub(1).map(|item| &outline(db, file).items[item]) else { return false };
    let between = &file.text(db)[above.range(db).end().into()..block.range.start];
    matches!(above.kind, ItemKind::Clip | ItemKind::Sentence) && between.matches('\n').count() == 1
}
