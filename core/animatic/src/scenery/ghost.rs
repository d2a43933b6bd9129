//! `FANTASMA`: the chapter's photograph, title or number, as a watermark behind the pieces.

use std::hash::Hash;

use retablo_canvas::{DisplayList, Font, Group};
use retablo_mesa::ir::{Look, Piece, PieceKind, Word};

use super::{Stack, workshop};
use crate::film::Film;
use crate::geometry::Area;
use crate::material::{Art, Dice, Finish};
use crate::pieces;

/// From back to front.
const KINDS: [Word; 3] = ["foto", "texto", "numeral"];

pub fn draw(stack: &mut Stack) {
    let (moment, film) = (stack.moment, stack.moment.film);
    let (script, unit) = (moment.script(), moment.direction().unit);
    for kind in KINDS {
        let Some(opacity) = opacity(moment.look(), kind) else { continue };
        let range = line(moment.look(), kind).map_or(script.units[unit].range, |line| line.range);
        stack.add(0.0, range, opacity, |page, list| {
            list.group(Group::new(film.keep_list(("ghost", kind, unit, page), || {
                let (mut art, mut list) = (Art::new(Dice::of(kind, film.take)), DisplayList::new());
                let (stage, finish) = (page.stage(), Finish { shadow: glam::Vec2::ZERO, ..page.finish() });
                match kind {
                    "numeral" => {
                        let room = Area { x: stage.center().x, width: stage.width / 2.0, ..stage }.grown(0.0, 70.0);
                        art.label(&script.units[unit].number.to_string(), Font::SerifBold, 760.0, room, page.ink());
                    }
                    "texto" => {
                        let title = script.units[unit].title.as_deref().or(script.title.as_deref());
                        art.label(title.unwrap_or_default(), Font::SerifItalic, 260.0, stage, page.ink());
                    }
                    _ => {
                        let Some(photo) = photograph(film, unit) else { return list };
                        let (art, mut print) = (pieces::draw(photo, film, page, stage.size()), DisplayList::new());
                        art.show(finish, &mut print);
                        list.group(Group::new(print).transform(stage.grown(20.0, 20.0).framing(art.bounds())));
                    }
                }
                art.show(finish, &mut list);
                list
            })));
        });
    }
}

/// The photograph may be another beat's.
pub fn inherited(film: &Film, beat: usize) -> Option<impl Hash> {
    let direction = film.timeline.direction(beat);
    let photo = opacity(&direction.look, "foto").and_then(|_| photograph(film, direction.unit))?;
    Some((format!("{:?}", photo.kind), photo.seed, photo.colour, film.media.version(photo)))
}

/// The workshop's figure prevails, since the line belongs to the preamble.
fn opacity(look: &Look, kind: Word) -> Option<f32> {
    let written = || Some(*line(look, kind)?.numbers.first()? as f32);
    workshop::number(look, "fantasma", kind).or_else(written).filter(|share| *share > 0.0).map(|share| share.min(1.0))
}

fn line(look: &Look, kind: Word) -> Option<&retablo_mesa::ir::Setting> {
    look.settings.iter().find(|line| line.keyword == "fantasma" && line.words.contains(&kind))
}

/// The chapter's first.
fn photograph(film: &Film, unit: usize) -> Option<&Piece> {
    let beats = film.timeline.script.units[unit].beats.clone().filter_map(|beat| film.timeline.beats.get(beat));
    let mut pieces = beats.flat_map(|beat| &beat.pieces).map(|presence| &*presence.piece);
    pieces.find(|piece| matches!(&piece.kind, PieceKind::Photo(photo) if photo.kind == "foto" && photo.path.is_some()))
}
