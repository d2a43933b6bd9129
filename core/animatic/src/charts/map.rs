//! A paper map of a territory, with its places pinned on it. The coast is the seed's: no place is where it really is.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Font, TextStyle, shapes};

use super::Chart;
use super::data::Entry;
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, curve, dashed, outline, svg};
use crate::pieces::Brief;

const SEA: Area = area(0.0, 0.0, 700.0, 440.0);

/// More places than this cannot be read.
pub const MOST_PLACES: usize = 36;

/// How the places lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Scattered,
    Row,
    Column,
}

/// A place's pin, and the room for its name.
#[derive(Clone, Copy)]
pub struct Site {
    pub pin: Vec2,
    name: Area,
}

impl Site {
    pub fn new(order: Order, index: usize, count: usize) -> Self {
        let under = |pin: Vec2, width: f32, height: f32| Self {
            pin,
            name: area(pin.x - width / 2.0, pin.y + 3.0, width, height),
        };
        match order {
            Order::Scattered => {
                let columns = (count as f32 * 1.4).sqrt().ceil().min(count as f32) as usize;
                let (row, rows) = (index / columns, count.div_ceil(columns));
                // The rows wind to and fro, so that a route in order does not cross itself.
                let column = if row % 2 == 0 { index % columns } else { columns - 1 - index % columns };
                let cell = area(90.0, 120.0, 520.0, 270.0).column(column, columns).row(row, rows);
                let pin = cell.at(0.5, 0.42) + Vec2::Y * cell.height * 0.16 * (index as f32 * 2.4 + 0.8).cos();
                under(pin, cell.width - 8.0, (cell.height * 0.4).min(64.0))
            }
            Order::Row => {
                let cell = area(30.0, 0.0, 640.0, 1.0).column(index, count);
                under(vec2(cell.center().x, 356.0), cell.width - 6.0, 56.0)
            }
            Order::Column => {
                let cell = area(100.0, 100.0, 220.0, 320.0).row(index, count);
                let pin = vec2(80.0, cell.center().y + (cell.height * 0.3).min(18.0));
                Self { pin, name: Area::around(cell.center(), cell.width, cell.height.min(60.0)) }
            }
        }
    }

    pub fn lerp(self, other: Self, progress: f32) -> Self {
        let size = self.name.size().lerp(other.name.size(), progress);
        let name = Area::around(self.name.center().lerp(other.name.center(), progress), size.x, size.y);
        Self { pin: self.pin.lerp(other.pin, progress), name }
    }
}

/// `mapa: territorio`, at rest.
pub fn draw(art: &mut Art, brief: &Brief, territory: &str, places: &[String]) {
    let count = places.len().min(MOST_PLACES);
    build(art, brief.accent(), territory, places, |index| Site::new(Order::Scattered, index, count), 1.0);
}

pub fn build(
    art: &mut Art,
    accent: Color,
    territory: &str,
    places: &[String],
    site: impl Fn(usize) -> Site,
    progress: f32,
) {
    let (first, places) = (art.next_layer(), &places[..places.len().min(MOST_PLACES)]);
    land(art);
    let ground = first..art.next_layer();
    let room =
        if places.is_empty() { Area::around((350.0, 245.0), 440.0, 190.0) } else { area(90.0, 16.0, 520.0, 56.0) };
    let style = TextStyle::new(Font::SerifBold).tracking(0.14);
    art.aligned(&territory.to_uppercase(), style, room.height.min(72.0), room, CANON.blue.darker(0.2));
    for (index, place) in places.iter().enumerate() {
        pinned(art, site(index), place, accent, places.len());
    }
    art.assemble(progress, &[ground]);
    art.crop(SEA);
}

/// `ver: mapa`: a route through the entries, in order.
pub(super) fn itinerary(chart: &mut Chart, entries: &[Entry]) {
    chart.standing(|chart| land(chart.art));
    let site = |index: usize| Site::new(Order::Scattered, index, entries.len());
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 {
            let (from, to) = (site(index - 1).pin, site(index).pin);
            // Round the outside where it goes down a row, clear of the name under the pin.
            let bend = if to.x == from.x { Vec2::X * (from.x - 350.0).signum() * 84.0 } else { Vec2::NEG_Y * 26.0 };
            let way = curve([from, from.midpoint(to) + bend, to]);
            chart.art.line(dashed(way, 9.0, 10.0), CANON.red, 3.5);
        }
        let color = chart.ink(index);
        pinned(chart.art, site(index), &entry.text(), color, entries.len());
    }
}

/// The sea, a coast with its hills, the folds and the wind rose.
fn land(art: &mut Art) {
    art.card(SEA, named("celeste").lighter(0.4), 1.0);
    let shore: Vec<Vec2> = (0..44)
        .map(|step| {
            let heading = clock(step as f32 / 44.0);
            let squared = heading / heading.abs().powf(3.0).element_sum().cbrt();
            let bay = if step % 5 == 0 { 0.8 } else { 0.92 };
            vec2(350.0, 252.0) + squared * vec2(322.0, 172.0) * art.dice.between(bay, 1.0)
        })
        .collect();
    let coast = shapes::blob(&shore.into_iter().map(Into::into).collect::<Vec<_>>());
    art.wire(coast.clone(), CANON.leaf.with_alpha(0.5), 16.0);
    art.paper(coast, named("crema"), 0.3);
    for hills in [vec2(120.0, 160.0), vec2(520.0, 350.0), vec2(400.0, 128.0)] {
        let at = placed(hills + art.dice.nudge(10.0), 0.0);
        art.with(at, |art| art.wire(svg("M0 0l14-20l14 20M22-8l12-20l18 28M48-6l9-12l12 18"), CANON.kraft, 2.5));
    }
    for fold in [1, 3] {
        art.ink(SEA.grown(-3.0, -3.0).column(fold, 4).path(), CANON.ink.with_alpha(0.05));
    }
    let rose =
        (0..8).map(|point| vec2(654.0, 48.0) + clock(point as f32 / 8.0) * if point % 2 == 0 { 30.0 } else { 8.0 });
    art.ink(outline(rose), CANON.blue);
}

fn pinned(art: &mut Art, site: Site, name: &str, color: Color, count: usize) {
    let scale = (2.2 / (count as f32).sqrt()).min(1.1);
    let color = if color.contrast(named("crema")) < 1.8 { CANON.red } else { color };
    let head = svg("M0 0L-14-24a16 16 0 1 1 28 0zM-6-32a6 6 0 1 0 12 0a6 6 0 1 0-12 0");
    art.with(placed(site.pin, 0.0).pre_scale(scale, scale), |art| art.paper(head, color, 0.5));
    art.label(name, Font::Hand, 44.0 * scale, site.name, CANON.ink);
}
