//! The composer: where each piece of a beat rests, and where its movements take it.
//!
//! Each piece gets its [`sizes`] from the beat's [`setup`], and those that name each other are joined
//! into rigid [`blocks`]. A poster's [`claims`] take their part of the sheet. The other blocks share
//! out the rest by [`zones`], and shrink together until they fit, so nothing overlaps unless the
//! pliego asks for it. [`travel`] finds a free spot at the end of each movement.

mod blocks;
mod claims;
mod flow;
mod setup;
mod sizes;
mod travel;
mod zones;

use glam::{Vec2, vec2};
use retablo_canvas::Transform;
use retablo_mesa::ir::{PieceId, PieceKind, Place, Stratum, Word};
use retablo_mesa::timeline::{Beat, Presence};

use self::claims::Crossing;
use self::setup::Setup;
use crate::cast::puppet::Puppet;
use crate::film::Film;
use crate::geometry::{Area, carried};
use crate::material::Art;
use crate::page::Page;
use crate::pieces::{self, piece_remoteness};
use crate::poster::{self, letters::Sign};

pub use travel::Leg;

/// Of a beat with more pieces than this, only the latest are drawn: the rest would be specks.
const MOST_PIECES: usize = 96;

pub fn drawn_pieces(beat: &Beat) -> &[Presence] {
    &beat.pieces[beat.pieces.len().saturating_sub(MOST_PIECES)..]
}

/// The space between neighbours.
const GAP: f32 = 30.0;

pub struct Layout {
    pub page: Page,
    /// What a poster has left of the page's stage. Figures stand on its foot.
    pub stage: Area,
    /// In order of arrival.
    pub actors: Vec<Actor>,
}

/// One piece during one beat.
pub struct Actor {
    pub presence: Presence,
    pub art: Art,
    /// Drawn anew for each frame, in place of the art.
    pub puppet: Option<Puppet>,
    /// Its letters, if it is made of a poster's.
    pub sign: Option<Sign>,
    pub home: Spot,
    /// Its movements, in order.
    pub legs: Vec<Leg>,
    /// The actor that carries it on its body.
    pub carrier: Option<usize>,
    /// How much nearer than its stratum a poster puts it.
    pub layer: f32,
    /// A poster put it where it is, which may be over an edge or across other pieces.
    pub is_staged: bool,
    /// The page's accent, as its art was given it.
    pub accent: retablo_canvas::Color,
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
        carried(middle, spot.center, spot.scale, spot.degrees)
    }

    pub fn area(&self, spot: Spot) -> Area {
        self.art.bounds().transformed(self.transform(spot))
    }

    /// Its `PAPEL_SIGNO`.
    pub fn role(&self) -> Option<Word> {
        Some(self.sign.as_ref()?.role()?.0)
    }

    /// It rests on the floor rather than hanging on the page.
    pub fn stands(&self) -> bool {
        matches!(self.presence.piece.kind, PieceKind::Figure(_))
            && self.presence.placement.distance != Some("en el cielo")
    }

    /// A width by which its size in two beats can be compared. A sign's bounds grow with what it does.
    pub fn breadth(&self) -> f32 {
        self.sign.as_ref().map_or(self.art.bounds().width, Sign::breadth)
    }

    pub fn is_picture(&self) -> bool {
        self.presence.piece.kind.text().is_none()
    }

    /// It is made of words, and has no `sin leer`.
    pub fn must_be_read(&self) -> bool {
        !self.is_picture() && !self.presence.placement.unread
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
        let (timeline, played) = (&*film.timeline, &film.timeline.beats[beat]);
        let setup = Setup::of(timeline, beat);
        let mut layout = Self::gather(film, beat, &setup);
        sizes::give(&mut layout, &setup, film, beat);
        let stand_ins = claims::stand_ins(&layout);
        let cues: Vec<_> = poster::story::of_shot(timeline, beat).map(|(cue, _)| cue).collect();
        let mut blocks = blocks::join(&mut layout, &played.cues, &cues, &stand_ins);
        let crossing = Crossing::among(&layout, &setup, &mut blocks);
        let blocks = claims::stake(&mut layout, &setup, blocks, crossing.is_some());
        let body = zones::place(&mut layout, &setup, blocks, crossing.is_some());
        crossing.iter().for_each(|crossing| crossing.lay(&mut layout, &setup, body));
        sizes::match_likenesses(&mut layout, timeline, beat);
        claims::swap(&mut layout);
        travel::plan(&mut layout, film, beat);
        layout
    }

    /// A page with nothing on it.
    pub fn bare(page: Page) -> Self {
        Self { stage: page.stage(), page, actors: Vec::new() }
    }

    pub fn index_of(&self, piece: PieceId) -> Option<usize> {
        self.actors.iter().position(|actor| actor.presence.piece.id == piece)
    }

    pub fn actor(&self, piece: PieceId) -> Option<&Actor> {
        Some(&self.actors[self.index_of(piece)?])
    }

    /// Draws the pieces of a beat, each at its natural size in the middle of the sheet.
    fn gather(film: &Film, beat: usize, setup: &Setup) -> Self {
        let (script, presences) = (&film.timeline.script, drawn_pieces(&film.timeline.beats[beat]));
        let is_screen = |presence: &Presence| {
            let bleeds = presence.placement.size == Some("a sangre") && presence.piece.kind.text().is_none();
            bleeds || presence.placement.stratum == Stratum::Background
        };
        let page = Page::of_beat(script, beat, film.press.is_some());
        let is_busy = setup.has_forest || setup.has_threads || presences.iter().any(is_screen);
        let page = if is_busy { page.busy() } else { page };
        // A card in the accent would be lost on a field of it.
        let mut on_a_field = page.clone();
        on_a_field.accent = page.figure.filter(|_| setup.has_field()).unwrap_or(page.accent);
        let (room, on_a_body) = (sizes::room(&page, presences, setup), on_a_field.clone().busy());
        let actor = |presence: &Presence| {
            let is_carried = matches!(presence.placement.place, Some(Place::Body { .. }));
            let (paper, room) = if is_carried { (&on_a_body, vec2(420.0, 300.0)) } else { (&on_a_field, room) };
            let mut sign = Sign::of(film, beat, presence, &page, setup.has_field().then_some(page.accent));
            let art = match &mut sign {
                Some(sign) => {
                    let rise = poster::rise(setup.compositions, page.sheet).filter(|_| !sign.has("en columna"));
                    sign.degrees = -rise.unwrap_or(0.0).atan().to_degrees();
                    let is_drawn_out =
                        presence.placement.size == Some("gigante") || page.is_upright() && !sign.is_tall();
                    sign.stretch = if is_drawn_out { 1.4 } else { 1.0 };
                    sign.set(sizes::room_of_sign(sign, page.stage(), room, presences));
                    let mut art = pieces::blank(&presence.piece, film.take);
                    sign.draw_at_rest(&mut art);
                    art
                }
                None => pieces::draw(&presence.piece, film, paper, room),
            };
            let mut presence = presence.clone();
            let is_figure = matches!(presence.piece.kind, PieceKind::Figure(_));
            let is_dark = presence.placement.silhouette || is_figure && setup.has("en silueta");
            // A sign in silhouette has been cut from the dark ink already.
            presence.placement.silhouette = is_dark && sign.is_none();
            Actor {
                puppet: Puppet::of(&presence.piece, script),
                presence,
                art,
                sign,
                home: Spot { center: page.sheet.center(), scale: 1.0, degrees: 0.0 },
                legs: Vec::new(),
                carrier: None,
                layer: 0.0,
                is_staged: false,
                accent: paper.accent,
            }
        };
        let actors = presences.iter().map(actor).collect();
        Self { actors, ..Self::bare(page) }
    }
}
