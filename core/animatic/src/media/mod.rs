//! What a film shows from other files: photographs, clips and `.ips` props.

mod placeholders;

use retablo_base::{Db, Diagnostic};
use retablo_mesa::ir::{Piece, PieceKind};
use retablo_mesa::timeline::Timeline;

use crate::compose::Actor;
use crate::film::Film;
use crate::material::Art;
use crate::moment::Moment;
use crate::pieces::Brief;

/// All that the database knows of a film's files.
#[derive(Debug, Default)]
pub struct Library {}

impl Library {
    pub fn gather(_db: &dyn Db, _timeline: &Timeline) -> Self {
        Self {}
    }
}

/// Draws `piece` at rest if it comes from a file, and says whether it does.
pub fn draw(art: &mut Art, brief: &Brief, piece: &Piece, _film: &Film) -> bool {
    match &piece.kind {
        PieceKind::Photo(photo) => placeholders::photo(art, brief, photo),
        PieceKind::Video(video) if video.background => placeholders::screen(art, brief.page, video),
        PieceKind::Video(video) => placeholders::clip(art, brief, video),
        _ => return false,
    }
    true
}

/// Its art at a moment, where that is not its art at rest.
pub fn at(_moment: &Moment, _actor: &Actor) -> Option<Art> {
    None
}

/// The files that cannot be shown, and what to do about each.
pub fn diagnostics(_film: &Film) -> Vec<Diagnostic> {
    Vec::new()
}
