//! The part of the screen that the pieces leave free.

use retablo_mesa::timeline::Span;

use crate::camera;
use crate::geometry::{Area, area};
use crate::moment::Moment;

const MARGIN: f32 = 14.0;

/// How many times the pieces are looked at, since they and the camera move.
const LOOKS: usize = 5;

/// The most boxes that the search carries along.
const CANDIDATES: usize = 48;

/// What the pieces cover at any time of `span`. Backgrounds may be written on.
pub fn taken(moment: &Moment, span: Span) -> Vec<Area> {
    let actors = moment.layout.actors.iter().filter(|actor| {
        let presence = &actor.presence;
        let is_screen = actor.is_background() || actor.is_picture() && presence.placement.size == Some("a sangre");
        !is_screen
            && presence.enters.is_none_or(|enters| enters.start < span.end)
            && presence.leaves.is_none_or(|leaves| leaves.end > span.start)
    });
    let time = |look: usize| span.start + span.length() * look as f64 / (LOOKS - 1) as f64;
    let looks: Vec<Moment> = (0..LOOKS).map(|look| Moment::new(moment.film, moment.index, time(look))).collect();
    let swept = actors.filter_map(|actor| {
        looks.iter().filter_map(|look| camera::piece_on_screen(look, actor.presence.piece.id)).reduce(Area::union)
    });
    swept.map(|area| area.grown(MARGIN, MARGIN)).collect()
}

/// The box in `within` that is best to write in, of those that touch nothing `taken`.
pub fn largest(within: Area, taken: &[Area]) -> Option<Area> {
    let worth = |room: &Area| room.width * room.height.min(room.width * 1.5) * (room.width / 420.0).min(1.0);
    let mut rooms = vec![within];
    for &piece in taken {
        let around = |room: Area| {
            if !room.overlaps(piece) {
                return vec![room];
            }
            vec![
                area(room.x, piece.bottom(), room.width, room.bottom() - piece.bottom()),
                Area { height: piece.y - room.y, ..room },
                Area { width: piece.x - room.x, ..room },
                area(piece.right(), room.y, room.right() - piece.right(), room.height),
            ]
        };
        rooms = rooms.into_iter().flat_map(around).filter(|room| room.width >= 200.0 && room.height >= 60.0).collect();
        rooms.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        rooms.truncate(CANDIDATES);
    }
    rooms.first().copied()
}
