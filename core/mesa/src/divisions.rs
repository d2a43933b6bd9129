//! How far each chapter, scene, clip and block reaches, for the outline, the folds and the selection.

use retablo_base::{Db, File, TextRange};

use crate::syntax::{ItemKind, Kind, Line, Placed, outline, parse};

pub(crate) struct Division<'db> {
    pub placed: Placed<'db>,
    /// In the file, with all that it holds and without the comments that follow it.
    pub range: TextRange,
    /// The index of the chapter or the scene that holds it.
    pub parent: Option<usize>,
}

/// One for each item that has more than comments, in the order of the text.
pub(crate) fn divisions(db: &dyn Db, file: File) -> Vec<Division<'_>> {
    let (mut all, mut chapter, mut scene) = (Vec::<Division<'_>>::new(), None, None);
    for &placed in &outline(db, file).items {
        let mut lines = parse(db, placed.item).lines.iter().filter(|line| line.kind() != Kind::Comment);
        let Some(first) = lines.next() else { continue };
        let range = first.range.cover(lines.next_back().unwrap_or(first).range) + placed.start;
        match placed.kind {
            ItemKind::Chapter | ItemKind::End => (chapter, scene) = (None, None),
            ItemKind::Scene => scene = None,
            _ => {}
        }
        for holder in [chapter, scene].into_iter().flatten() {
            let holder: &mut Division<'_> = &mut all[holder];
            holder.range = holder.range.cover(range);
        }
        let parent = scene.or(chapter);
        match placed.kind {
            ItemKind::Chapter => chapter = Some(all.len()),
            ItemKind::Scene => scene = Some(all.len()),
            _ => {}
        }
        all.push(Division { placed, range, parent });
    }
    all
}

/// The section blocks and the `dentro:` blocks of an item: each one's first line, and all of it.
pub(crate) fn blocks(lines: &[Line]) -> impl Iterator<Item = (&Line, TextRange)> {
    lines.iter().enumerate().filter_map(|(index, head)| {
        let below = lines[index + 1..].iter();
        let last = match head.kind() {
            Kind::Inside => below.take_while(|line| line.depth > head.depth).last(),
            Kind::SectionHead => {
                let mut own = below.take_while(|line| line.kind() != Kind::SectionHead);
                own.find(|line| line.kind() == Kind::SectionEnd)
            }
            _ => return None,
        };
        Some((head, head.range.cover(last.unwrap_or(head).range)))
    })
}
