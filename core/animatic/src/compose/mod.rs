//! The composer: where each piece of a beat rests, and where its movements take it.
//!
//! Pieces that name each other are first joined into rigid [`blocks`]. The blocks then share out
//! the stage by [`zones`], and shrink together until they fit, so nothing overlaps unless the
//! pliego asks for it. [`travel`] finds a free spot at the end of each movement.

mod blocks;
mod flow;
mod travel;
mod zones;

use glam::{Vec2, vec2};
use retablo_canvas::Transform;
use retablo_mesa::ir::{self, PieceId, PieceKind, Place, Stratum, Word};
use retablo_mesa::timeline::Presence;

use crate::cast::puppet::{BODY, Puppet};
use crate::film::Film;
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice};
use crate::page::Page;
use crate::pieces::{self, piece_remoteness};
pub use travel::Leg;

/// Of a beat with more pieces than this, only the latest are drawn: the rest would be specks.
const MOST_PIECES: usize = 96;

/// The space between neighbours.
const GAP: f32 = 30.0;

pub struct Layout {
    pub page: Page,
    /// In order of arrival.
    pub actors: Vec<Actor>,
}

/// One piece during one beat.
pub struct Actor {
    pub presence: Presence,
    pub art: Art,
    /// Drawn anew for each frame, in place of the art.
    pub puppet: Option<Puppet>,
    pub home: Spot,
    /// Its movements, in order.
    pub legs: Vec<Leg>,
    /// The actor that carries it on its body.
    pub carrier: Option<usize>,
}

/// Where the middle of some art is, and how it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub center: Vec2,
    pub scale: f32,
    pub degrees: f32,
}

impl Spot {
    pub fn lerp(self, other: Self, progress: f32) -> Self {
        Self {
            center: self.center.lerp(other.center, progress),
            scale: self.scale + (other.scale - self.scale) * progress,
            degrees: self.degrees + (other.degrees - self.degrees) * progress,
        }
    }
}

impl Actor {
    /// What takes its art to `spot`.
    pub fn transform(&self, spot: Spot) -> Transform {
        let middle = self.art.bounds().center();
        placed(spot.center, spot.degrees).pre_scale(spot.scale, spot.scale).pre_translate(-middle.x, -middle.y)
    }

    pub fn area(&self, spot: Spot) -> Area {
        self.art.bounds().transformed(self.transform(spot))
    }

    /// Where it is once all its movements are over.
    pub fn last_spot(&self) -> Spot {
        self.legs.last().map_or(self.home, |leg| leg.to)
    }

    /// It rests on the floor rather than hanging on the page.
    pub fn stands(&self) -> bool {
        matches!(self.presence.piece.kind, PieceKind::Figure(_))
            && self.presence.placement.distance != Some("en el cielo")
    }

    pub fn is_background(&self) -> bool {
        self.presence.placement.stratum == Stratum::Background
    }

    /// 0 in front and 1 on the horizon.
    pub fn remoteness(&self) -> f32 {
        self.presence.placement.distance.map_or(0.0, piece_remoteness)
    }
}

impl Layout {
    pub fn new(film: &Film, beat: usize) -> Self {
        let (timeline, take) = (&film.timeline, film.take);
        let (script, direction, played) = (&timeline.script, timeline.direction(beat), &timeline.beats[beat]);
        let presences = &played.pieces[played.pieces.len().saturating_sub(MOST_PIECES)..];
        let has_screen = presences.iter().any(|presence| presence.placement.stratum == Stratum::Background);
        let page = Page::of_beat(script, beat);
        let page = if has_screen { page.busy() } else { page };
        let (room, on_a_body) = (room(&page, presences), page.clone().busy());
        let actor = |presence: &Presence| {
            let is_carried = matches!(presence.placement.place, Some(Place::Body { .. }));
            let (page, room) = if is_carried { (&on_a_body, vec2(420.0, 300.0)) } else { (&page, room) };
            let art = pieces::draw(&presence.piece, film, page, room);
            let home = Spot { center: page.sheet.center(), scale: 1.0, degrees: 0.0 };
            Actor {
                presence: presence.clone(),
                art,
                puppet: Puppet::of(&presence.piece, script),
                home,
                legs: Vec::new(),
                carrier: None,
            }
        };
        let actors = presences.iter().map(actor).collect();
        let mut layout = Self { page, actors };
        layout.size_pieces(direction, take);
        let blocks = blocks::join(&mut layout, &played.cues);
        zones::place(&mut layout, blocks);
        travel::plan(&mut layout, film, beat);
        layout
    }

    pub fn index_of(&self, piece: PieceId) -> Option<usize> {
        self.actors.iter().position(|actor| actor.presence.piece.id == piece)
    }

    /// Gives each piece the size and the tilt that it would have with room to spare.
    fn size_pieces(&mut self, direction: &ir::Beat, take: u32) {
        let stage = self.page.stage();
        let shot = direction.shot.as_ref().and_then(|shot| shot.size);
        let subject = direction.shot.as_ref().and_then(|shot| shot.subject.as_ref()?.piece());
        let is_alone = self.actors.iter().filter(|actor| !actor.is_background()).count() == 1;
        let has_travel = self.actors.iter().any(|actor| actor.presence.cues.iter().any(travel::goes_somewhere));
        for actor in self.actors.iter_mut().filter(|actor| !actor.is_background()) {
            let piece = actor.presence.piece.clone();
            let by_direction = match &piece.kind {
                PieceKind::Caption { .. } => 1.0,
                PieceKind::Figure(figure) if actor.puppet.is_none() => {
                    let height = figure.drawing.as_ref().and_then(|drawing| drawing.height).unwrap_or(3.6) as f32;
                    (height * 90.0).clamp(290.0, 460.0) / actor.art.bounds().height * shot.map_or(1.0, closeness)
                }
                PieceKind::Figure(_) => {
                    let (shown, height) = framing(shot);
                    actor.art.crop(Area { height: BODY.height * shown, ..BODY });
                    actor.puppet.iter_mut().for_each(|puppet| puppet.shows_name = shown > 0.5);
                    let is_aside = subject.is_some_and(|subject| subject != piece.id);
                    height / (BODY.height * shown) * if is_aside { 0.84 } else { 1.0 }
                }
                _ if has_travel => 0.72,
                _ => shot.map_or(emphasis(direction.template.value), closeness) * if is_alone { 1.15 } else { 1.0 },
            };
            let is_tilted =
                !matches!(piece.kind, PieceKind::Figure(_) | PieceKind::Letters { .. }) && actor.art.is_paper();
            let tilt = restlessness(direction.affect.value) * (500.0 / actor.art.bounds().width).min(1.0);
            let mut dice = Dice::of(&piece.identity, take);
            actor.home.degrees = if is_tilted { dice.between(0.35, 1.0) * dice.pick(&[-tilt, tilt]) } else { 0.0 };
            let wanted = by_direction * declared_size(&actor.presence) * (1.0 - 0.55 * actor.remoteness());
            let largest = stage.scale_for(actor.area(actor.home).size());
            actor.home.scale = wanted.min(largest).max(largest.min(0.05));
        }
    }
}

/// The box that each text wraps to, which is smaller the more there is to share the stage with.
fn room(page: &Page, presences: &[Presence]) -> Vec2 {
    let count =
        |wanted: fn(&PieceKind) -> bool| presences.iter().filter(|presence| wanted(&presence.piece.kind)).count();
    let figures = count(|kind| matches!(kind, PieceKind::Figure(_)));
    let texts = count(|kind| !matches!(kind, PieceKind::Figure(_) | PieceKind::Caption { .. }));
    let stage = page.stage().size();
    if page.is_narrow() {
        return vec2(stage.x, stage.y * if texts > 1 || figures > 0 { 0.62 } else { 0.94 });
    }
    let pictures =
        count(|kind| kind.text().is_none() || matches!(kind, PieceKind::Chart { .. } | PieceKind::Map { .. }));
    let share = match (texts, figures) {
        (..=1, 0) => 0.8,
        (..=3, 0) if pictures == 0 => 0.8,
        (..=1, 1) | (_, 0) => 0.62,
        _ => 0.54,
    };
    vec2(stage.x.min(1240.0) * share, stage.y * 0.94)
}

fn declared_size(presence: &Presence) -> f32 {
    let bleeds = matches!(&presence.piece.kind, PieceKind::Letters { words, .. } if words.contains(&"a sangre"));
    let by_word = match presence.placement.size {
        Some("grande") => 1.3,
        Some("enorme") => 1.7,
        Some("gigante") => 2.2,
        Some(_) => 4.0,
        None if bleeds => 4.0,
        None => 1.0,
    };
    by_word * presence.placement.scale.map_or(1.0, |scale| (scale as f32).clamp(0.3, 4.0))
}

/// How large a template shows its pieces.
fn emphasis(template: Word) -> f32 {
    match template {
        "primerisimo" | "cartel" => 1.3,
        "orla" => 1.12,
        "general" | "mapa" => 0.86,
        _ => 1.0,
    }
}

/// How large a shot size shows what is not a puppet.
fn closeness(size: Word) -> f32 {
    match size {
        "general" => 0.8,
        "conjunto" => 0.9,
        "corto" => 1.1,
        "primer" => 1.25,
        "detalle" => 1.45,
        _ => 1.0,
    }
}

/// How much of a puppet a shot size keeps above the subtitles, and how tall that is.
fn framing(size: Option<Word>) -> (f32, f32) {
    match size {
        Some("general") => (1.0, 290.0),
        Some("conjunto") => (1.0, 370.0),
        Some("americano") => (0.76, 490.0),
        Some("medio") => (0.66, 470.0),
        Some("corto") => (0.55, 490.0),
        Some("primer") => (0.45, 510.0),
        Some("detalle") => (0.37, 530.0),
        _ => (1.0, 424.0),
    }
}

/// The most degrees that an affect tilts a card.
fn restlessness(affect: Word) -> f32 {
    match affect {
        "seco" | "solemne" => 0.9,
        "nervioso" | "jugueton" | "euforico" => 4.5,
        _ => 2.4,
    }
}
