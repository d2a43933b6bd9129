//! `mesa parte`.

use retablo_base::{Db, File, paths};

use super::names::Namer;
use super::{Rearrangement, Section, checked, demand_sound, edited, removal, sections, whole_rows};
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
        let later = sections.iter().filter(|other| other.range.start > block.range.start);
        let overridden = later.take_while(|other| other.item == block.item);
        let overridden = overridden.filter(|other| !other.is_block() && other.competes_with(block)).last();
        // A block ends the clip above it, and an import needs a blank line to do that.
        let gap = if ends_a_clip(db, file, block) { "\n" } else { "" };
        match overridden {
            Some(other) => {
                let below = whole_rows(text, &other.range).end;
                edits.push((removal(text, &block.range), gap.to_owned()));
                edits.push((below..below, format!("\n{import}")));
            }
            None => edits.push((whole_rows(text, &block.range), format!("{gap}{import}"))),
        }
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
