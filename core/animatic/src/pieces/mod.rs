//! Each kind of piece as art, at its natural size. The composer scales it from there.

mod cards;
pub mod craft;
pub mod cuttings;
pub mod marks;

use glam::Vec2;
use retablo_canvas::{Color, TextStyle};
use retablo_mesa::ir::random::seed_in_take;
use retablo_mesa::ir::{Piece, PieceKind, Word};

use crate::canon::named;
use crate::compose::Actor;
use crate::film::Film;
use crate::material::{Art, Dice, Writing};
use crate::moment::Moment;
use crate::page::Page;
use crate::poster::letters;
use crate::{cast, charts, media};

/// What a piece is drawn for.
pub struct Brief<'a> {
    pub page: &'a Page,
    /// The most that it should take up. Text wraps to it.
    pub room: Vec2,
    /// The colour that the author gave it.
    pub color: Option<Color>,
}

impl Brief<'_> {
    pub fn accent(&self) -> Color {
        self.color.unwrap_or(self.page.accent)
    }

    /// Sets `text` to fit the room less a margin on every side. A few words come out at `size`,
    /// and a longer text smaller.
    pub fn set(&self, text: &str, style: TextStyle, size: f32, margin: f32) -> Writing {
        let size = size * (14.0 / text.chars().count().max(14) as f32).powf(0.26);
        let room = (self.room - 2.0 * margin).max(Vec2::splat(60.0));
        Writing::fit(if text.trim().is_empty() { "…" } else { text }, style, size.max(38.0), room.x, room.y)
    }
}

pub fn draw(piece: &Piece, film: &Film, page: &Page, room: Vec2) -> Art {
    let brief = &Brief { page, room, color: piece.colour.map(named) };
    let mut drawn = blank(piece, film.take);
    let art = &mut drawn;
    if media::draw(art, brief, piece, film) {
        return drawn;
    }
    match &piece.kind {
        PieceKind::Card { kind, text } => lettered(art, brief, kind, text),
        PieceKind::Sign { register, lines } => lettered(art, brief, register, &lines.join("\n")),
        PieceKind::Terminal { text } => cards::terminal(art, brief, text),
        PieceKind::Caption { position, text } => cards::caption(art, brief, position, text),
        PieceKind::Shout { text } => cuttings::shout(art, brief, text),
        PieceKind::Letters { text, words } => letters::draw(art, brief, text, words),
        PieceKind::Chart { key, sides, .. } => charts::draw(art, key, sides, brief.accent()),
        PieceKind::Map { territory, places } => charts::map::draw(art, brief, territory, places),
        PieceKind::Figure(figure) => cast::draw(art, brief, piece, figure, &film.timeline.script),
        PieceKind::Photo(_) | PieceKind::Video(_) => {}
    }
    drawn
}

/// A piece's art at a moment, where that is not its art at rest. Both have the same coordinates.
pub fn at(moment: &Moment, actor: &Actor) -> Option<Art> {
    media::at(moment, actor).or_else(|| match actor.presence.piece.kind {
        PieceKind::Chart { .. } | PieceKind::Map { .. } => charts::at(moment, actor),
        PieceKind::Letters { .. } => letters::at(moment, actor),
        _ => None,
    })
}

/// Empty art with the material of `piece` in one take.
pub fn blank(piece: &Piece, take: u32) -> Art {
    Art::new(Dice::new(seed_in_take(piece.seed, take)))
}

/// A piece type (§6.6) or a sign's register.
fn lettered(art: &mut Art, brief: &Brief, kind: Word, text: &str) {
    match kind {
        "dymo" => cards::dymo(art, brief, text),
        "sello" => cards::stamp(art, brief, text),
        "tira" => cards::strip(art, brief, text),
        "texto" => cards::plain(art, brief, text),
        "mano" => cards::handwritten(art, brief, text),
        "apunte" | "maquina" => cards::index_card(art, brief, text),
        "rescate" => cuttings::ransom(art, brief, text, 104.0),
        "cita" => cuttings::newspaper(art, brief, text),
        "cita maquina" => cuttings::typescript(art, brief, text),
        "cita moderna" => cuttings::pull_quote(art, brief, text),
        _ => cards::cartulina(art, brief, text),
    }
}

/// As [`remoteness`], in the order of DISTANCIA, where `cerca` comes before `al paso`.
pub fn piece_remoteness(distance: Word) -> f32 {
    remoteness(match distance {
        "cerca" => "al paso",
        "al paso" => "cerca",
        other => other,
    })
}

/// How far off a set's LEJANIA is: 0 at the foot of the camera and 1 in the sky.
pub fn remoteness(distance: Word) -> f32 {
    match distance {
        "al paso" => 0.1,
        "cerca" => 0.2,
        "a media distancia" => 0.4,
        "lejos" => 0.6,
        "al fondo" => 0.75,
        "en el horizonte" => 0.9,
        "en el cielo" => 1.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use retablo_mesa::spec::vocabulary;

    use super::{piece_remoteness, remoteness};

    #[test]
    fn sets_and_pieces_each_recede_in_the_order_of_their_own_list() {
        assert!(vocabulary("LEJANIA").spellings().map(remoteness).is_sorted_by(|near, far| near < far));
        let past_the_proscenium = vocabulary("DISTANCIA").spellings().skip(1);
        assert!(past_the_proscenium.map(piece_remoteness).is_sorted_by(|near, far| near < far));
    }
}
