//! One endless plane of a set. Its size, height, speed and colour come from its distance and from
//! nothing else (§7.7). It is cut in tiles, each drawn from its own number, so it never repeats.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Group, Transform};
use retablo_mesa::ir::random::{seed, seed_in_take};

use super::hour::Hour;
use super::journey::Clock;
use crate::camera;
use crate::canon::CANON;
use crate::easing::ease;
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Finish, outline};
use crate::moment::Moment;
use crate::page::Page;

pub const TILE: f32 = 640.0;

/// How far the floor goes in a second, at cruising speed.
const FLOOR_PACE: f32 = 380.0;

/// Faster than this, a move by whole units looks smooth, and its pixels are only copied.
const SMOOTH_PACE: f64 = 70.0;

#[derive(Clone)]
pub struct Flat<'a> {
    pub moment: &'a Moment<'a>,
    /// At the hour that is being drawn.
    pub page: &'a Page,
    pub name: &'a str,
    /// From 0 at the foot to 1 in the sky.
    pub far: f32,
    pub is_in_front: bool,
    /// The size that the author gave it, as a share of its own.
    pub stature: f32,
    /// How far apart its things stand, where the author says.
    pub spacing: Option<f32>,
    pub dye: Option<Color>,
    pub is_mirrored: bool,
    pub is_indoors: bool,
    /// That of the sky behind it, if there is one.
    pub weather: Option<Weather>,
    pub seed: u32,
    pub clock: Clock,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Weather {
    Clear,
    Overcast,
}

/// How one row of a set lives.
#[derive(Clone, Copy)]
pub struct Life {
    pub shift: Vec2,
    /// To the left, in units a second.
    pub drift: f32,
    pub opacity: f32,
}

pub const STILL: Life = Life { shift: Vec2::ZERO, drift: 0.0, opacity: 1.0 };

/// One tile of one row, being drawn. Its left edge is at 0.
pub struct Tile<'a> {
    pub art: Art,
    pub flat: &'a Flat<'a>,
    left: f64,
    /// Each land overlaps the next tile by a step more than the last, and so hides that one's edge.
    lands: i32,
}

impl<'a> Flat<'a> {
    pub fn new(moment: &'a Moment<'a>, page: &'a Page, name: &'a str, far: f32, clock: Clock) -> Self {
        let title = moment.script().title.as_deref().unwrap_or_default();
        Self {
            moment,
            page,
            name,
            far,
            is_in_front: false,
            stature: 1.0,
            spacing: None,
            dye: None,
            is_mirrored: false,
            is_indoors: false,
            weather: None,
            seed: seed_in_take(seed(&format!("{title}/{name}/{far}")), moment.take),
            clock,
        }
    }

    pub fn hour(&self) -> Hour {
        self.page.time()
    }

    pub fn remoteness(&self) -> f32 {
        if self.is_in_front { -0.25 + 0.2 * self.far } else { self.far }
    }

    pub fn scale(&self) -> f32 {
        let sheet = self.page.sheet;
        let (near, room) = match self.is_in_front {
            true => (2.2 - 0.9 * self.far, (sheet.width / 1280.0).min(1.0)),
            false => (1.4 * (-1.7 * self.far).exp(), sheet.height / 720.0),
        };
        near * self.stature * room.sqrt()
    }

    /// For what is so large that it would fill the sheet when near, and be lost when far.
    pub fn gentle_scale(&self) -> f32 {
        (self.scale() * self.stature * (self.page.sheet.height / 720.0).sqrt()).sqrt()
    }

    /// The height on the sheet at which it stands.
    pub fn base(&self) -> f32 {
        if self.is_in_front { self.page.sheet.height + 24.0 } else { self.page.floor() * (1.0 - 0.2 * self.far) - 40.0 }
    }

    /// How far it goes in a second, at cruising speed.
    pub fn pace(&self) -> f32 {
        FLOOR_PACE * ((1.0 - self.remoteness()) / (1.0 + self.remoteness())).powf(1.3) + 2.0
    }

    pub fn reach(&self) -> Area {
        camera::reach(self.page.sheet).grown(8.0, 24.0)
    }

    /// From -1 to 1 and back, once in `period` seconds.
    pub fn swing(&self, period: f64, phase: f64) -> f32 {
        ((self.moment.scene_time() / period + phase) * std::f64::consts::TAU).sin() as f32
    }

    /// The side of its things that is in shade, in their own coordinates.
    pub fn shaded_side(&self) -> f32 {
        self.page.light.shaded_side() * if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// One of the set's main colours, in the author's dye if there is one.
    pub fn dyed(&self, color: Color) -> Color {
        self.dye.map_or(color, |dye| color.mix(dye, 0.62))
    }

    /// A colour of the sky, in this weather.
    pub fn clouded(&self, color: Color) -> Color {
        let grey = if self.hour() == Hour::Night {
            CANON.blue.darker(0.45)
        } else {
            CANON.pencil.mix(CANON.blue, 0.3).lighter(0.35)
        };
        color.mix(grey, if self.weather == Some(Weather::Overcast) { 0.6 } else { 0.0 })
    }

    pub fn finish(&self) -> Finish {
        let (page, lit) = (self.page, self.page.finish());
        let mut light = self.hour().on_sets();
        if page.is_theatre() {
            light = light.lighter(0.6);
        } else if self.is_indoors && self.hour().lamps() > 0.0 {
            light = light.mix(CANON.yellow.mix(CANON.red, 0.4).lighter(0.42), 0.66);
        } else if self.weather == Some(Weather::Overcast) {
            light = light.times(Color::hex(0xd3d8e0));
        }
        if self.is_in_front || page.light.is_behind {
            light = light.mix(CANON.blue.darker(0.6), if page.light.is_behind { 0.75 } else { 0.5 - 0.3 * self.far });
        }

        let air = match self.hour() {
            hour if self.weather.is_some() && page.figure.is_none() => self.clouded(hour.air()),
            Hour::Night => page.ground.mix(Hour::Night.air(), 0.6),
            _ => page.ground,
        };
        // Moonlight leaves little of any colour, however near.
        let least = if self.hour() == Hour::Night && !self.is_indoors && !page.is_theatre() { 0.26 } else { 0.04 };
        let haze =
            if self.is_in_front { 0.0 } else { least + self.far * if self.is_indoors { 0.3 } else { 0.72 - least } };
        let across = if self.is_mirrored { -1.0 } else { 1.0 };
        let shadow = lit.shadow * vec2(across, 1.0) * (1.0 - 0.75 * self.far);
        let shade = lit.shade.with_alpha((page.light.depth * (0.85 - 0.55 * self.far)).min(1.0));
        Finish { shadow, shade, light: page.light.gelled(light), tint: (air, haze), ..lit }
    }

    /// A drawing that does not go by with the world. `name` tells it from the set's others.
    pub fn fixture(&self, name: &str, draw: impl FnOnce(&mut Art)) -> Group {
        self.kept(name, 0, |mut art| {
            draw(&mut art);
            art
        })
    }

    /// Adds the tiles of one row that the camera could see.
    pub fn row(&self, list: &mut DisplayList, name: &str, life: Life, draw: impl Fn(&mut Tile)) {
        let (pace, tile, reach) = (f64::from(self.pace()), f64::from(TILE), self.reach());
        let gone =
            self.clock.travelled * pace + self.moment.scene_time() * f64::from(life.drift) - f64::from(life.shift.x);
        let gone = if self.is_mirrored { -gone } else { gone };
        let speed = (self.clock.speed * pace).abs();
        let is_whole = speed > SMOOTH_PACE || speed == 0.0 && life.drift == 0.0 && life.shift.x == 0.0;
        let gone = if is_whole { gone.round() } else { gone };
        let [first, last] =
            [reach.x - TILE / 2.0, reach.right() + TILE / 2.0].map(|x| ((gone + f64::from(x)) / tile).floor() as i64);
        for index in first..=last {
            let left = index as f64 * tile;
            let group = self.kept(name, index, |art| {
                let mut tile = Tile { art, flat: self, left, lands: 0 };
                draw(&mut tile);
                tile.art
            });
            let mut transform = placed(((left - gone) as f32, life.shift.y), 0.0);
            if self.is_mirrored {
                transform = transform.post_scale(-1.0, 1.0).post_translate(self.page.sheet.width, 0.0);
            }
            list.group(group.transform(transform).opacity(life.opacity));
        }
    }

    fn kept(&self, name: &str, index: i64, draw: impl FnOnce(Art) -> Art) -> Group {
        let numbers = [self.far, self.stature, self.spacing.unwrap_or(0.0)].map(f32::to_bits);
        let flags = (self.is_in_front, self.is_mirrored, self.is_indoors);
        let key = ("flat", self.page, (self.name, self.seed, name, index), numbers, flags, self.dye, self.weather);
        Group::new(self.moment.film.keep_list(key, || {
            let mut list = DisplayList::new();
            draw(Art::new(self.dice(seed(name), index))).show(self.finish(), &mut list);
            list
        }))
    }

    /// The chance of one place along the set, for one purpose.
    pub fn dice(&self, purpose: u32, place: i64) -> Dice {
        Dice::new(self.scrambled(purpose, place))
    }

    /// From -1 to 1, and smooth over distances under 1.
    pub fn noise(&self, purpose: u32, along: f64) -> f32 {
        let at = |place: i64| self.scrambled(purpose, place) as f32 / u32::MAX as f32 * 2.0 - 1.0;
        let (place, share) = (along.floor() as i64, ease((along - along.floor()) as f32));
        at(place) + (at(place.wrapping_add(1)) - at(place)) * share
    }

    fn scrambled(&self, purpose: u32, place: i64) -> u32 {
        let bits =
            (u64::from(self.seed) << 32 | u64::from(purpose)) ^ (place as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let stir = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (stir(stir(bits)) >> 32) as u32
    }
}

impl Tile<'_> {
    /// Stands a thing every `step`, one of them at `first`, each up to `scatter` steps off its place.
    /// `draw` is given its number, and draws upwards from the origin.
    pub fn stand(&mut self, (first, step): (f32, f32), scatter: f32, scale: f32, draw: impl Fn(&mut Art, i64)) {
        let (first, step) = (f64::from(first), f64::from(step.max(12.0)));
        let [from, to] = [self.left, self.left + f64::from(TILE)].map(|x| ((x - first) / step).ceil() as i64);
        for number in from..to {
            let x = (first + number as f64 * step - self.left) as f32 + self.art.dice.jitter(scatter) * step as f32;
            let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, self.flat.base());
            self.art.with(transform, |art| draw(art, number));
        }
    }

    /// Paper from an edge down past the foot of the sheet. `edge` gives its height at a place along
    /// the whole set, so that it meets the next tile's.
    pub fn land(&mut self, color: Color, rim: (Color, f32), edge: impl Fn(f64) -> f32) {
        self.lands += 1;
        let overlap = self.lands as f32 * 4.0;
        let points: Vec<Vec2> = (-self.lands..=TILE as i32 / 4 + self.lands)
            .map(|step| step as f32 * 4.0)
            .map(|x| vec2(x, edge(self.along(x))))
            .collect();
        let bottom = self.flat.reach().bottom();
        let foot = [vec2(TILE + overlap, bottom), vec2(-overlap, bottom)];
        self.art.paper(outline(points.iter().copied().chain(foot)), color, 0.0);
        let width = |point: &Vec2| rim.1 * (1.0 + 0.6 * self.flat.noise(7, self.along(point.x) / 19.0));
        let under: Vec<Vec2> = points.iter().rev().map(|point| *point + Vec2::Y * width(point)).collect();
        self.art.paper(outline(points.iter().map(|point| *point - Vec2::Y * 0.6).chain(under)), rim.0, 0.0);
    }

    /// Torn land that rises and falls by `swell` about the height `level`.
    pub fn hills(&mut self, color: Color, level: f32, swell: f32, length: f32) {
        let (flat, purpose) = (self.flat, level.to_bits());
        self.land(color, (color.mix(CANON.leaf, 0.35), 2.4), |x| {
            level + swell * flat.noise(purpose, x / f64::from(length)) + 0.9 * flat.noise(purpose + 1, x / 7.0)
        });
    }

    /// Strips of `colors` across the plain that lies between a far set and the floor.
    pub fn fields(&mut self, colors: [Color; 2]) {
        let (base, scale) = (self.flat.base(), self.flat.scale());
        let plain = self.flat.page.floor() - 26.0 - base;
        for (strip, down) in [14.0, 38.0, 74.0, 126.0].into_iter().enumerate().filter(|(_, down)| down + 30.0 < plain) {
            self.hills(colors[strip % 2], base + down + 10.0 * scale, 3.0 + down * 0.1, 170.0 + down * 2.0);
        }
    }

    /// Strews `count` small things from `top` down, clear of the tile's edges and larger as they come nearer.
    pub fn strew(&mut self, count: usize, top: f32, scale: f32, draw: impl Fn(&mut Art)) {
        let depth = (self.flat.page.sheet.height + 120.0 - top).max(1.0);
        for _ in 0..count {
            let down = self.art.dice.between(0.0, 1.0).powf(1.5) * depth;
            let (x, scale) = (self.art.dice.between(30.0, TILE - 30.0), scale * (1.0 + (down / 260.0).min(0.8)));
            self.art.with(Transform::from_row(scale, 0.0, 0.0, scale, x, top + down), &draw);
        }
    }

    pub fn along(&self, x: f32) -> f64 {
        self.left + f64::from(x)
    }
}
