//! Where in the pliego a line is being written, which decides what it may start with.

use retablo_base::{Db, File, offset};

use crate::syntax::{ItemKind, Kind, Place, Role, outline, parse};
use crate::text::is_space;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Preamble,
    /// Right under the head of a chapter or a scene.
    Unit,
    Clip,
    /// After a blank line, where a unit line and a clip line are both possible.
    Open,
    /// In the block of that section, normalized.
    Section(String),
    Colophon,
}

impl Region {
    /// Judged by the lines above, since a half-typed line reads as prose and would open a clip.
    pub fn of(db: &dyn Db, file: File, row_start: usize) -> Self {
        let before = &file.text(db)[..row_start];
        let above = before.trim_end_matches(is_space).len();
        let outline = outline(db, file);
        let placed = outline.items[outline.index_at(offset(above.saturating_sub(1)))];
        let lines = parse(db, placed.item).lines.iter().filter(|line| placed.start + line.range.end() <= offset(above));
        let block = lines.rev().find(|line| matches!(line.kind(), Kind::SectionHead | Kind::SectionEnd));
        if let Some(name) = block.and_then(|line| line.body.part(Role::Word("NOMBRE_SECCION"))) {
            return Self::Section(name.value.clone());
        }
        match placed.kind {
            _ if above == 0 => Self::Preamble,
            ItemKind::Preamble => Self::Preamble,
            ItemKind::End => Self::Colophon,
            _ if before[above..].matches('\n').count() > 1 => Self::Open,
            ItemKind::Clip | ItemKind::Sentence => Self::Clip,
            ItemKind::Chapter | ItemKind::Scene | ItemKind::Unit => Self::Unit,
        }
    }

    /// Whether a line of that kind is worth offering here.
    pub fn takes(&self, kind: Kind, place: Place, servilleta: bool) -> bool {
        match (self, place) {
            (Self::Section(_), _) => true,
            (Self::Colophon, _) => kind == Kind::Event,
            _ if kind == Kind::SectionEnd => false,
            (Self::Clip, _) if kind == Kind::SectionHead => false,
            (Self::Preamble, Place::Clip) => servilleta && matches!(kind, Kind::Narration | Kind::Dialogue),
            (_, Place::Preamble) => *self == Self::Preamble,
            (Self::Unit, Place::Clip) | (Self::Clip, Place::Scene) => false,
            _ => true,
        }
    }
}
