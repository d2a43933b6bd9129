//! The paper that everything lies on, with its ruling and its template's ornament.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_base::TextRange;
use retablo_canvas::{Color, DisplayList, Group, PathBuilder, shapes};
use retablo_mesa::ir::{Look, Script, Word};

use super::workshop;
use crate::camera;
use crate::canon::CANON;
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Dice, Finish, curve, disc, outline, svg};
use crate::page::Page;

/// Everything that decides a sheet of paper, so that equal ones can share their pixels.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub page: Page,
    look: Arc<Look>,
    template: Word,
    is_slate: bool,
    /// The titles of its chapter and scene.
    identity: String,
    range: Option<TextRange>,
}

impl Hash for Backdrop {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let stock = (self.look.words("materia"), self.look.workshop.get("papel"));
        (&self.page, stock, self.template, &self.identity, self.range).hash(state);
    }
}

impl Backdrop {
    pub fn of_beat(script: &Script, index: usize, page: Page) -> Self {
        let beat = &script.beats[index];
        let (unit, scene) = (&script.units[beat.unit], &script.scenes[beat.scene]);
        let titles = [&unit.title, &scene.title].map(|title| title.as_deref().unwrap_or_default());
        let is_plain = script.bare_page || page.is_busy || page.figure.is_some();
        Self {
            page,
            look: beat.look.clone(),
            template: if is_plain { "general" } else { beat.template.value },
            is_slate: script.room == "pizarra",
            identity: titles.join("/"),
            range: Some(scene.range),
        }
    }

    /// For what is outside every beat.
    pub fn plain(script: &Script) -> Self {
        Self {
            page: Page::plain(script),
            look: script.look.clone(),
            template: if script.bare_page { "general" } else { "orla" },
            is_slate: script.room == "pizarra",
            identity: String::new(),
            range: None,
        }
    }

    /// A list to draw more on, whose paper is kept.
    pub fn draw(&self, take: u32) -> DisplayList {
        let mut list = DisplayList::new();
        list.group(Group::new(self.sheet(take).kept()));
        list
    }

    pub fn sheet(&self, take: u32) -> DisplayList {
        let (page, mut art) = (&self.page, Art::new(Dice::of(&self.identity, take)));
        let reach = camera::reach(page.sheet).grown(4.0, 4.0);
        art.paper(reach.path(), page.ground, 0.0);
        if self.is_slate && page.figure.is_none() {
            chalk_dust(&mut art, reach);
        }
        pulp(&mut art, page, reach, &self.look);
        if !page.is_bathed {
            ruling(&mut art, page, reach, self.look.words("materia"));
        }
        ornament(&mut art, page, reach, self.template);
        // The ground has taken its hour already.
        art.shown(Finish { light: Color::WHITE, ..page.finish() }, self.range)
    }
}

/// The sweeps of a duster.
fn chalk_dust(art: &mut Art, reach: Area) {
    for _ in 0..44 {
        let from = reach.at(art.dice.between(0.0, 1.0), art.dice.between(0.0, 1.0));
        let (along, rise) = (art.dice.between(160.0, 330.0), art.dice.jitter(70.0));
        let sweep = [from, from + vec2(along, rise - 50.0), from + vec2(along * 2.0, rise)];
        let width = art.dice.between(70.0, 130.0);
        art.brush(curve(sweep), CANON.leaf.with_alpha(0.012), width);
    }
}

/// The flecks and fibres in the sheet, as `#TALLER` has them.
fn pulp(art: &mut Art, page: &Page, reach: Area, look: &Look) {
    let grain = workshop::number(look, "papel", "grano").unwrap_or(0.25).clamp(0.0, 1.0);
    let (count, length) = match workshop::field(look, "papel", "fibra") {
        Some("ninguna" | "no" | "0") => (0, 0.0),
        Some("larga") => (700, 26.0),
        Some("corta") => (900, 6.0),
        _ => (260, 9.0),
    };
    // Short paths, each in its own patch, so that a tile draws only its own.
    for patch in (0..64).map(|index| reach.column(index % 8, 8).row(index / 8, 8)) {
        let (mut flecks, mut fibres) = (PathBuilder::new(), PathBuilder::new());
        for _ in 0..(grain * grain * 160.0) as usize {
            let at = patch.at(art.dice.between(0.0, 1.0), art.dice.between(0.0, 1.0));
            flecks.push_circle(at.x, at.y, art.dice.between(0.5, 0.9 + grain));
        }
        for _ in 0..count / 64 {
            let from = patch.at(art.dice.between(0.0, 1.0), art.dice.between(0.0, 1.0));
            let to = from + clock(art.dice.between(0.0, 1.0)) * length * art.dice.between(0.6, 1.4);
            let bend = from.midpoint(to) + art.dice.nudge(length * 0.4);
            fibres.move_to(from.x, from.y);
            fibres.quad_to(bend.x, bend.y, to.x, to.y);
        }
        art.ink(flecks.finish(), page.ink().with_alpha(0.13));
        art.wire(fibres.finish(), page.ink().with_alpha(0.09), 0.8);
    }
}

/// The lines of exercise-book and laid papers.
fn ruling(art: &mut Art, page: &Page, reach: Area, material: &[Word]) {
    let blue = CANON.blue.mix(page.ground, 0.8);
    if material.contains(&"cuaderno") {
        grid(art, reach, vec2(0.0, 44.0), blue, 1.3);
        art.ink(shapes::rect(43.0, reach.y, 1.6, reach.height), CANON.red.with_alpha(0.45));
    } else if material.contains(&"escolar") {
        grid(art, reach, Vec2::splat(30.0), blue, 1.3);
    } else if material.contains(&"verjurado") {
        grid(art, reach, vec2(120.0, 6.0), page.ink().with_alpha(0.04), 1.3);
    }
}

/// Lines `step` apart, from the sheet's corner. A step of zero leaves out those that way.
fn grid(art: &mut Art, area: Area, step: Vec2, color: Color, width: f32) {
    let stops = |from: f32, to: f32, step: f32| {
        let lines = if step > 0.0 { (from / step) as i32..(to / step).ceil() as i32 } else { 0..0 };
        lines.map(move |index| index as f32 * step)
    };
    for x in stops(area.x, area.right(), step.x) {
        art.ink(shapes::rect(x, area.y, width, area.height), color);
    }
    for y in stops(area.y, area.bottom(), step.y) {
        art.ink(shapes::rect(area.x, y, area.width, width), color);
    }
}

/// A quiet sign of the template (§6.5), faint enough to write over.
fn ornament(art: &mut Art, page: &Page, reach: Area, template: Word) {
    let (sheet, stage) = (page.sheet, page.stage());
    let second_paper =
        if page.is_dark() { page.ground.mix(CANON.leaf, 0.06) } else { page.ground.mix(CANON.kraft, 0.26) };
    let (middle, radius, tinted) =
        (stage.center(), stage.size().min_element() * 0.56, page.ground.mix(page.accent, 0.15));
    match template {
        "orla" => border(art, page),
        "primerisimo" => {
            art.counter(middle, radius + 22.0, page.ground.mix(tinted, 0.4), 0.0);
            art.counter(middle, radius, tinted, 0.0);
        }
        "cartel" => {
            for ray in 0..18 {
                let [from, to] = [0.0, 0.5].map(|edge| clock((ray as f32 + edge) / 18.0) * reach.size().length());
                let corners = [middle, middle + from, middle + to];
                art.ink(outline(corners), page.ground.mix(tinted, 0.36));
            }
            art.counter(middle, radius, tinted, 0.0);
        }
        "contraplano" => {
            let corners = if page.is_upright() {
                [reach.at(0.0, 0.56), reach.at(1.0, 0.46), reach.at(1.0, 1.0), reach.at(0.0, 1.0)]
            } else {
                [reach.at(0.58, 0.0), reach.at(1.0, 0.0), reach.at(1.0, 1.0), reach.at(0.48, 1.0)]
            };
            second_sheet(art, page, &corners, second_paper);
        }
        "mapa" => {
            grid(art, reach, Vec2::splat(40.0), page.ink().with_alpha(0.055), 1.2);
            grid(art, reach, Vec2::splat(200.0), page.ink().with_alpha(0.06), 1.8);
            compass(art, vec2(sheet.right() - 70.0, page.floor() - 50.0), page.ground.mix(page.accent, 0.3));
        }
        "documento" => {
            let top = page.floor() - 6.0;
            second_sheet(art, page, &area(reach.x, top, reach.width, reach.bottom() - top).corners(), second_paper);
        }
        _ => {}
    }
}

/// The white core of a tear would glare on a dark page.
fn second_sheet(art: &mut Art, page: &Page, corners: &[Vec2], color: Color) {
    if page.is_dark() {
        let edge = art.dice.torn(corners);
        art.paper(edge, color, 0.0);
    } else {
        art.torn(corners, color, 0.0);
    }
}

fn compass(art: &mut Art, at: Vec2, color: Color) {
    art.wire(disc(at, 30.0), color, 1.5);
    let reach = |point: usize| [46.0, 8.0, 24.0, 8.0][point % 4];
    art.ink(outline((0..16).map(|point| at + clock(point as f32 / 16.0) * reach(point))), color);
}

/// A double printer's rule with a lozenge and two leaves at each corner.
fn border(art: &mut Art, page: &Page) {
    let color = page.ground.mix(page.ink(), 0.3);
    for (inset, width) in [(14.0, 3.0), (21.0, 1.2)] {
        let corners = page.sheet.grown(-inset, -inset).corners();
        for side in 0..4 {
            art.rule(corners[side], corners[(side + 1) % 4], color, width);
        }
    }
    for (turn, corner) in page.sheet.grown(-17.0, -17.0).corners().into_iter().enumerate() {
        art.with(placed(corner, turn as f32 * 90.0), |art| {
            art.ink(svg("M12 10q12-4 24 3q-14 6-24-3zM10 12q-4 12 3 24q6-14-3-24z"), color);
            art.paper(svg("M12 0L0 12L-12 0L0-12z"), page.accent, 0.0);
        });
    }
}
