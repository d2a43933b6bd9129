//! The scene's one light (§7.9): where its shadows fall, and the pools and beams that it makes.

use std::hash::{Hash, Hasher};

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Group, Transform};
use retablo_mesa::ir::{Look, PieceKind, Word};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::text::normalize;

use super::hour::Daytime;
use super::workshop;
use crate::camera;
use crate::canon::{CANON, drum, named};
use crate::compose::Actor;
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, Finish, outline, pierced};
use crate::moment::Moment;
use crate::page::Page;
use crate::plane::Plane;

/// A piece is drawn again for each step of a change of hour, and for each bearing of its shadow.
const HOUR_STEPS: f32 = 4.0;
const BEARINGS: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the shadow of a card falls.
    pub shadow: Vec2,
    /// How dark shadows are on pale paper.
    pub depth: f32,
    pub source: Source,
    /// The drum that it is gelled with.
    pub color: Option<Color>,
    pub is_behind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Day,
    Piece,
    Floodlights,
    Studio,
}

impl Light {
    pub fn of(look: &Look) -> Self {
        let light = look.light.as_ref().map(|light| light.value.clone()).unwrap_or_default();
        let has = |quality: &str| light.qualities.iter().any(|word| word.ends_with(quality));
        let source = match () {
            () if light.source.is_some() => Source::Piece,
            () if has("focos") => Source::Floodlights,
            () if has("estudio") => Source::Studio,
            () => Source::Day,
        };
        let is_behind = has("contraluz");
        let unsaid = if is_behind { Some("de atras") } else { (source == Source::Floodlights).then_some("cenital") };
        let (reach, depth) = match () {
            () if has("plana") => (0.0, 0.0),
            () if has("blanda") => (0.8, 0.45),
            () if has("dura") => (1.0, 1.4),
            () => (1.0, 1.0),
        };
        let is_drum = |word: &&Word| vocabulary("TAMBOR_RISO").spellings().any(|drum| same_word(drum, word));
        Self {
            shadow: shadow(light.direction.or(unsaid))
                * reach
                * if has("rasante") { vec2(2.6, 1.7) } else { Vec2::ONE },
            depth: depth * workshop::number(look, "sombra", "opacidad").map_or(0.27, |share| share.clamp(0.0, 1.0)),
            source,
            color: light.qualities.iter().find(is_drum).map(|word| drum(word)),
            is_behind,
        }
    }

    /// It darkens all that it does not reach.
    pub fn is_local(&self) -> bool {
        matches!(self.source, Source::Piece | Source::Floodlights)
    }

    /// Which side of a thing is in shade: 1 for its right, -1 for its left and 0 for neither.
    pub fn shaded_side(&self) -> f32 {
        if self.shadow.x.abs() < 3.0 { 0.0 } else { self.shadow.x.signum() }
    }

    /// `daylight` once it has gone through the gel.
    pub fn gelled(&self, daylight: Color) -> Color {
        self.color.map_or(daylight, |gel| daylight.mix(gel.lighter(0.4), 0.25))
    }
}

impl Hash for Light {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let numbers = [self.shadow.x, self.shadow.y, self.depth].map(f32::to_bits);
        (numbers, self.source, self.color, self.is_behind).hash(state);
    }
}

fn shadow(direction: Option<Word>) -> Vec2 {
    match direction {
        Some("de la izquierda" | "desde la izquierda") => vec2(10.0, 5.0),
        Some("de la derecha" | "desde la derecha") => vec2(-10.0, 5.0),
        Some("cenital" | "desde arriba") => vec2(0.0, 9.0),
        Some("de frente") => vec2(2.0, 3.0),
        Some("de atras") => vec2(0.0, 15.0),
        Some("desde abajo") => vec2(0.0, -9.0),
        _ => vec2(6.0, 7.0),
    }
}

/// `finish` as the light falls now on `actor`, which lies under `transform`.
pub fn lit(moment: &Moment, actor: &Actor, transform: Transform, mut finish: Finish) -> Finish {
    let (page, time) = (&moment.layout.page, Daytime::of(moment));
    let progress = (time.progress * HOUR_STEPS).round() / HOUR_STEPS;
    if (time.from, time.to) != (page.time(), page.time()) {
        finish.light = page.light.gelled(time.from.on_pieces().mix(time.to.on_pieces(), progress));
    }
    let lamp = lamp(moment);
    if lamp.is_some_and(|lamp| lamp.presence.piece.id == actor.presence.piece.id) {
        return Finish { light: Color::WHITE, shadow: Vec2::ZERO, ..finish };
    }
    if page.light.is_behind {
        let is_figure = matches!(actor.presence.piece.kind, PieceKind::Figure(_));
        finish.light = finish.light.mix(named("morado").darker(0.6), if is_figure { 0.8 } else { 0.22 });
    }
    let has_direction = moment.look().light.as_ref().is_some_and(|light| light.value.direction.is_some());
    if let Some(lamp) = lamp.filter(|_| !has_direction) {
        let away = actor.art.bounds().transformed(transform).center() - place(moment, lamp);
        let step = std::f32::consts::TAU / BEARINGS;
        let turn = (away.to_angle() / step).round() * step - page.light.shadow.to_angle();
        finish.shadow = Vec2::from_angle(turn).rotate(finish.shadow) * 1.5;
    }
    finish
}

/// The piece of a `LUZ de «…»`, while it is on the table.
fn lamp<'a>(moment: &'a Moment) -> Option<&'a Actor> {
    let name = moment.look().light.as_ref()?.value.source.as_deref()?;
    let is_called = |actor: &&Actor| match &actor.presence.piece.kind {
        PieceKind::Figure(figure) => same_word(&figure.name, name),
        kind => kind.text().is_some_and(|text| same_word(&text, name)),
    };
    let mut actors = moment.layout.actors.iter();
    actors.clone().find(is_called).or_else(|| actors.find(|actor| !actor.art.find(name).is_empty()))
}

fn same_word(one: &str, other: &str) -> bool {
    normalize(one) == normalize(other)
}

fn place(moment: &Moment, lamp: &Actor) -> Vec2 {
    super::whereabouts(moment, lamp).unwrap_or_else(|| lamp.area(lamp.home)).center()
}

/// What the light does to all that is behind the pieces.
pub fn wash(moment: &Moment) -> Option<Plane> {
    let page = &moment.layout.page;
    let mut list = DisplayList::new();
    list.set_source(moment.look().light.as_ref().map(|light| light.range));
    let keep = |name: &str, draw: fn(&mut Art, &Page)| {
        Group::new(moment.film.keep_list((name, page), || {
            let mut art = Art::new(Dice::of(name, moment.take));
            draw(&mut art, page);
            art.shown(page.finish(), None)
        }))
    };
    match page.light.source {
        Source::Day => return None,
        Source::Studio => list.group(keep("cyclorama", cyclorama)),
        Source::Floodlights => list.group(keep("floodlights", floodlights)),
        Source::Piece => {
            let outside = page.stage().center() - page.light.shadow.normalize_or_zero() * page.stage().size() * 0.45;
            let at = lamp(moment).map_or(outside, |lamp| place(moment, lamp));
            list.group(keep("pool", pool).transform(placed(at.round(), 0.0)));
        }
    }
    Some(Plane::new(list))
}

fn gloom(strength: f32) -> Color {
    CANON.blue.mix(named("morado"), 0.5).darker(0.62).with_alpha(strength)
}

fn glare(page: &Page, strength: f32) -> Color {
    page.light.color.unwrap_or(named("ambar").lighter(0.1)).lighter(0.3).with_alpha(strength)
}

/// Rings of tissue round the origin, and the dark beyond them.
fn pool(art: &mut Art, page: &Page) {
    let reach = camera::reach(page.sheet);
    let all = Area::around(Vec2::ZERO, reach.width * 2.0, reach.height * 2.0);
    let veil = if page.is_dark() { 0.12 } else { 0.3 };
    for radius in [290.0, 400.0, 530.0, 690.0] {
        let hole = art.dice.cut_disc(Vec2::ZERO, radius);
        art.glow(pierced(all, hole), gloom(veil));
    }
    for radius in [530.0, 400.0, 290.0, 200.0, 130.0] {
        let disc = art.dice.cut_disc(Vec2::ZERO, radius);
        art.glow(disc, glare(page, if page.light.is_behind { 0.3 } else { 0.17 }));
    }
}

/// Three beams that cross on the stage.
fn floodlights(art: &mut Art, page: &Page) {
    let (stage, reach) = (page.stage(), camera::reach(page.sheet));
    art.glow(reach.path(), gloom(if page.is_dark() { 0.3 } else { 0.8 }));
    let heading = page.light.shadow.try_normalize().unwrap_or(Vec2::Y);
    for spread in [-1.0_f32, 1.0, 0.0] {
        let aim = vec2(stage.center().x + spread * stage.width * 0.2, page.floor() - 4.0);
        let aim = if heading.y < 0.0 { aim.with_y(stage.y + 90.0) } else { aim };
        let from = aim - Vec2::from_angle(spread * 0.42).rotate(heading) * stage.size().max_element() * 0.95;
        for radius in [250.0, 200.0] {
            let (across, strength) = (vec2(radius, 0.0), if page.light.is_behind { 0.3 } else { 0.24 });
            let rim = (0..=16).map(|step| {
                let turn = Vec2::from_angle(step as f32 / 16.0 * std::f32::consts::PI);
                aim + turn * vec2(across.x, 46.0_f32.copysign(heading.y))
            });
            art.glow(outline(rim.chain([from])), glare(page, strength));
        }
    }
}

/// A photographer's roll of pale paper, which curves into the floor.
fn cyclorama(art: &mut Art, page: &Page) {
    let reach = camera::reach(page.sheet);
    art.glow(reach.path(), CANON.leaf.with_alpha(if page.is_dark() { 0.08 } else { 0.45 }));
    for height in [150.0, 100.0, 50.0] {
        let curve = area(reach.x, page.floor() - 60.0 - height / 2.0, reach.width, height);
        art.glow(curve.path(), CANON.pencil.with_alpha(0.07));
    }
}
