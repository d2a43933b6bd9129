//! The `ver:` visualizations. Each key is one of a few forms, drawn from its data on a sheet of
//! graph paper; `spec/mesa/charts.toml` says which.

mod amounts;
mod building;
mod catalogue;
mod data;
mod duels;
mod graphs;
mod instruments;
mod lists;
pub mod map;
mod mechanisms;
mod pairs;
mod plots;
pub mod routes;
mod sequences;
mod shares;

use std::ops::Range;

use glam::Vec2;
use retablo_canvas::{Color, Font, shapes};
use retablo_mesa::ir::{Datum, PieceKind};

use crate::canon::{CANON, ink_on, named};
use crate::compose::Actor;
use crate::geometry::{Area, area};
use crate::material::{Art, Writing};
use crate::moment::Moment;
use crate::pieces;
#[cfg(test)]
pub use catalogue::keys;
use catalogue::{Form, Picture};
use data::Entry;
use map::{Order, Site};

/// Its art at a moment, where that is not its art at rest.
pub fn at(moment: &Moment, actor: &Actor) -> Option<Art> {
    let progress = building::progress(moment, actor);
    let is_map = matches!(actor.presence.piece.kind, PieceKind::Map { .. });
    (progress < 1.0 || is_map).then(|| built(moment, actor, progress))?
}

/// Its art at `progress` of its building. `None` for a finished map whose places have not moved.
pub fn built(moment: &Moment, actor: &Actor, progress: f32) -> Option<Art> {
    let piece = &actor.presence.piece;
    let accent = piece.colour.map_or(actor.accent, named);
    let mut art = pieces::blank(piece, moment.take);
    match &piece.kind {
        PieceKind::Chart { key, body, sides } => {
            let measure = || figure(&mut art.clone(), key, sides, accent, 1.0);
            let drawn = *moment.film.keep(("chart", key, body, piece.seed), measure);
            build(&mut art, key, sides, accent, progress, Some(drawn));
        }
        PieceKind::Map { territory, places } => {
            let count = places.len().min(map::MOST_PLACES);
            let moved = routes::sites(moment, actor, count);
            if moved.is_none() && progress >= 1.0 {
                return None;
            }
            let site = |index| moved.as_ref().map_or(Site::new(Order::Scattered, index, count), |sites| sites[index]);
            map::build(&mut art, accent, territory, places, site, progress);
        }
        _ => return None,
    }
    art.crop(actor.art.bounds());
    Some(art)
}

/// What every form draws within.
const PLOT: Area = area(0.0, 0.0, 720.0, 390.0);

/// The size of a label that has room.
const LABEL: f32 = 36.0;

struct Chart<'a> {
    art: &'a mut Art,
    /// The accent, then colours that can be told from it.
    inks: &'a [Color],
    picture: Option<&'static Picture>,
    /// The largest that a label may be. It is less for many entries, so that theirs come out alike.
    type_size: f32,
    /// How much of it is built, from 0 to 1.
    progress: f32,
    /// The layers that have a movement of their own.
    moving: Vec<Range<usize>>,
}

pub fn draw(art: &mut Art, key: &str, sides: &[Vec<Datum>], accent: Color) {
    build(art, key, sides, accent, 1.0, None);
}

/// `at_rest` is what the finished figure takes up, which the sheet is cut to.
fn build(art: &mut Art, key: &str, sides: &[Vec<Datum>], accent: Color, progress: f32, at_rest: Option<Area>) {
    let dice = art.dice.clone();
    let drawn = figure(art, key, sides, accent, progress);
    art.dice = dice;
    art.behind(|art| graph_paper(art, at_rest.unwrap_or(drawn)));
}

/// Draws all but the sheet, and returns what it takes up.
fn figure(art: &mut Art, key: &str, sides: &[Vec<Datum>], accent: Color, progress: f32) -> Area {
    let (form, picture) = catalogue::find(key);
    let (entries, sides) = (&data::entries(sides)[..], &data::sides(sides)[..]);
    let type_size = (LABEL * 1.3 - 1.9 * entries.len() as f32).min(LABEL * 1.1);
    let chart = &mut Chart { art, inks: &inks(accent), picture, type_size, progress, moving: Vec::new() };
    match form {
        Form::Columns => amounts::columns(chart, entries),
        Form::Bars => amounts::bars(chart, entries),
        Form::Tally => amounts::tally(chart, entries),
        Form::Crowd => amounts::crowd(chart, entries),
        Form::Heap => amounts::heap(chart, entries),
        Form::Piles => amounts::piles(chart, entries),
        Form::Figures => amounts::figures(chart, entries),
        Form::Curve => plots::curve(chart, entries),
        Form::Wave => plots::wave(chart, entries),
        Form::Scatter => plots::scatter(chart, entries),
        Form::Histogram => plots::histogram(chart, entries),
        Form::Axes => plots::named_axes(chart, entries),
        Form::Percent => shares::percent(chart, entries),
        Form::Fraction => shares::fraction(chart, entries),
        Form::Gauge => shares::gauge(chart, entries),
        Form::Spectrum => shares::spectrum(chart, entries),
        Form::Versus => duels::versus(chart, sides),
        Form::Crack => duels::crack(chart, sides),
        Form::Switch => duels::switch(chart, sides),
        Form::Coin => duels::coin(chart, sides),
        Form::Pendulum => duels::pendulum(chart, sides),
        Form::Rally => duels::rally(chart, sides),
        Form::Bridge => duels::bridge(chart, sides),
        Form::Pictograms => instruments::pictograms(chart, entries),
        Form::Balloons => instruments::balloons(chart, entries),
        Form::Clocks => instruments::clocks(chart, entries),
        Form::Thermometers => instruments::thermometers(chart, entries),
        Form::Dice => instruments::dice(chart, entries),
        Form::Targets => instruments::targets(chart, entries),
        Form::Signals => instruments::signals(chart, entries),
        Form::Notes => instruments::notes(chart, entries),
        Form::Dominoes => mechanisms::dominoes(chart, entries),
        Form::Gears => mechanisms::gears(chart, entries),
        Form::Carton => mechanisms::carton(chart, entries),
        Form::Lens => mechanisms::lens(chart, entries),
        Form::Marionettes => mechanisms::marionettes(chart, entries),
        Form::Spiral => mechanisms::spiral(chart, entries),
        Form::Maze => mechanisms::maze(chart, entries),
        Form::Compass => graphs::compass(chart, entries),
        Form::Orbit => graphs::orbit(chart, entries),
        Form::Cobweb => graphs::cobweb(chart, entries),
        Form::Itinerary => map::itinerary(chart, entries),
        Form::Balance => pairs::balance(chart, sides),
        Form::Venn => pairs::venn(chart, sides),
        Form::Quadrants => pairs::quadrants(chart, entries),
        Form::Steps => sequences::steps(chart, entries),
        Form::Chevrons => sequences::chevrons(chart, entries),
        Form::Chain => sequences::chain(chart, entries),
        Form::Timeline => sequences::timeline(chart, entries),
        Form::Route => sequences::route(chart, entries),
        Form::Stairs => sequences::stairs(chart, entries),
        Form::Funnel => sequences::tiers(chart, entries, [1.0, 0.3]),
        Form::Pyramid => sequences::tiers(chart, entries, [0.2, 1.0]),
        Form::Cycle => graphs::cycle(chart, entries),
        Form::Network => graphs::network(chart, entries),
        Form::Constellation => graphs::constellation(chart, entries),
        Form::Convergence => graphs::convergence(chart, entries),
        Form::Tree => graphs::tree(chart, entries),
        Form::Struck => lists::struck(chart, entries),
        Form::Ballot => lists::ballot(chart, entries),
        Form::Formula => lists::formula(chart, entries),
        Form::Theorem => lists::theorem(chart, entries),
        Form::Cancel => lists::cancel(chart, entries),
        Form::Addition => lists::operation(chart, entries, "+"),
        Form::Subtraction => lists::operation(chart, entries, "−"),
    }
    chart.art.assemble(progress, &chart.moving);
    art.bounds()
}

fn graph_paper(art: &mut Art, drawn: Area) {
    let drawn = drawn.grown(34.0, 34.0).moved(Vec2::NEG_Y * 4.0);
    let sheet = Area::around(drawn.center(), drawn.width.max(360.0), drawn.height.max(180.0));
    art.card(sheet, CANON.leaf.lighter(0.4), 1.0);
    let (ruled, color) = (sheet.grown(-6.0, -6.0), CANON.blue.with_alpha(0.075));
    for step in 1..=(ruled.width / 26.0) as usize {
        art.ink(shapes::rect(ruled.x + step as f32 * 26.0 - 1.0, ruled.y, 1.2, ruled.height), color);
    }
    for step in 1..=(ruled.height / 26.0) as usize {
        art.ink(shapes::rect(ruled.x, ruled.y + step as f32 * 26.0 - 1.0, ruled.width, 1.2), color);
    }
    art.tape(sheet.at(0.5, 0.0), 0.0, named("arena"));
}

fn inks(accent: Color) -> Vec<Color> {
    let rgb = |color: Color| glam::vec3(color.red.into(), color.green.into(), color.blue.into());
    let accent = if accent.contrast(CANON.leaf) < 1.3 { CANON.red } else { accent };
    let others = [CANON.yellow, CANON.red, CANON.blue, named("verde").darker(0.12), named("violeta")];
    std::iter::once(accent).chain(others.into_iter().filter(|&other| rgb(other).distance(rgb(accent)) > 85.0)).collect()
}

impl Chart<'_> {
    /// The inks come round again paler, so that no two entries share a colour.
    fn ink(&self, index: usize) -> Color {
        self.inks[index % self.inks.len()].lighter(0.35 * (index / self.inks.len()) as f32)
    }

    fn label(&mut self, text: &str, area: Area) -> Area {
        self.art.label(text, Font::Sans, self.type_size, area, CANON.ink)
    }

    /// An entry's value, in poster figures.
    fn figure(&mut self, text: &str, size: f32, area: Area) {
        self.art.label(text, Font::Poster, size, area, CANON.ink);
    }

    /// A lone entry: its value large, over its label.
    fn headline(&mut self, entry: &Entry, room: Area) {
        if entry.value.is_empty() {
            self.art.label(&entry.label, Font::Sans, 56.0, room, CANON.ink);
        } else if entry.label.is_empty() {
            self.figure(&entry.value, 130.0, room);
        } else {
            self.figure(&entry.value, 130.0, Area { height: room.height * 0.62, ..room });
            self.art.label(&entry.label, Font::Sans, 44.0, room.row(2, 3), CANON.ink);
        }
    }

    /// A card cut to its text, in the middle of `room`. Returns the card.
    fn node(&mut self, text: &str, room: Area, color: Color) -> Area {
        let margin = (room.size().min_element() * 0.14).min(16.0);
        let style = retablo_canvas::TextStyle::new(Font::Sans).leading(1.05);
        let writing = Writing::fit(text, style, self.type_size, room.width - 2.0 * margin, room.height - 1.4 * margin);
        let size = writing.area().size().max(Vec2::splat(margin * 2.0));
        let card = Area::around(room.center(), size.x, size.y).grown(margin, margin * 0.7);
        self.art.card(card, color, 0.5);
        self.art.print(&writing, room.center() - writing.area().center(), ink_on(color));
        card
    }

    /// The key's picture, if it has one.
    fn picture(&mut self, center: Vec2, radius: f32, accent: Color) {
        if let Some(picture) = self.picture {
            picture.draw(self.art, center, radius, accent);
        }
    }
}
