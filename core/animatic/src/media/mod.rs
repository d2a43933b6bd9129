//! What a film shows from other files: photographs, clips and `.ips` props.
//!
//! Art holds images whose pixels are fetched only when they are drawn, at the size that is drawn.
//! So a layout reads headers alone, but for a cut-out, whose shape is in its pixels.

mod clips;
mod faults;
mod figures;
mod library;
mod mount;
mod photos;
mod placeholders;
mod props;
mod sets;
mod store;
mod waiting;

use retablo_canvas::Transform;
use retablo_mesa::ir::{Piece, PieceKind, Video};

use self::clips::Clip;
pub use self::faults::diagnostics;
use self::figures::Cutting;
pub use self::library::Library;
pub use self::sets::{set_prop, set_version};
#[cfg(test)]
pub use self::store::DECODED;
pub use self::waiting::{cancellable, wait};
use crate::canon::named;
use crate::compose::Actor;
use crate::film::Film;
use crate::material::Art;
use crate::moment::Moment;
use crate::pieces::{self, Brief};

/// Draws `piece` at rest if it comes from a file, and says whether it does.
pub fn draw(art: &mut Art, brief: &Brief, piece: &Piece, film: &Film) -> bool {
    match &piece.kind {
        PieceKind::Photo(photo) => {
            photos::draw(art, brief, photo, film.media.file(piece).and_then(Result::ok).as_ref())
        }
        PieceKind::Video(video) => match clip(piece, video, film) {
            Some(clip) => clip.draw(art, brief.page, brief.accent(), 0.0),
            None if video.background => placeholders::screen(art, brief.page, video),
            None => placeholders::clip(art, brief, video),
        },
        PieceKind::Figure(figure) if let Some(cutting) = Cutting::of(piece, figure, film) => {
            cutting.draw(art, Transform::identity());
        }
        _ => return false,
    }
    true
}

/// Its art at a moment, where that is not its art at rest.
pub fn at(moment: &Moment, actor: &Actor) -> Option<Art> {
    let piece = &actor.presence.piece;
    let mut art = pieces::blank(piece, moment.take);
    match &piece.kind {
        PieceKind::Video(video) => {
            // One that stays from the beat before has ended.
            let seconds = actor.presence.enters.map_or(f64::INFINITY, |enters| moment.at - enters.start);
            let page = &moment.layout.page;
            clip(piece, video, moment.film)?.draw(&mut art, page, piece.colour.map_or(page.accent, named), seconds);
        }
        PieceKind::Figure(figure) => {
            let cutting = Cutting::of(piece, figure, moment.film)?;
            cutting.draw(&mut art, cutting.pose(moment, actor)?);
        }
        _ => return None,
    }
    Some(art)
}

fn clip<'a>(piece: &Piece, video: &'a Video, film: &Film) -> Option<Clip<'a>> {
    let file = film.media.file(piece)?.ok()?;
    let footage = *film.keep(("footage", &file), || retablo_media::footage(&file).ok());
    Some(Clip { video, footage: footage?, file })
}
