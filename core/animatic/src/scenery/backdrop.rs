//! All that holds still under the pieces: the paper, the template's ornament, a poster's fields
//! and the set.

use std::sync::Arc;

use glam::{Vec2, vec2};
use retablo_base::TextRange;
use retablo_canvas::{Color, DisplayList, Font, shapes};
use retablo_mesa::ir::{Look, Script, Word};

use super::sets;
use crate::canon::CANON;
use crate::geometry::{Area, area};
use crate::material::{Art, Dice, outline};
use crate::page::Page;

/// Everything that decides a backdrop, so that equal ones can share their pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    pub page: Page,
    look: Arc<Look>,
    template: Word,
    giant: Option<String>,
    /// The titles of its chapter and scene.
    identity: String,
    range: Option<TextRange>,
}

impl Backdrop {
    pub fn of_beat(script: &Script, index: usize) -> Self {
        let beat = &script.beats[index];
        let (unit, scene) = (&script.units[beat.unit], &script.scenes[beat.scene]);
        let titles = [&unit.title, &scene.title].map(|title| title.as_deref().unwrap_or_default());
        Self {
            page: Page::of_beat(script, index),
            look: beat.look.clone(),
            template: if script.bare_page { "general" } else { beat.template.value },
            giant: unit.giant.clone(),
            identity: titles.join("/"),
            range: Some(scene.range),
        }
    }

    pub fn plain(script: &Script) -> Self {
        let template = if script.bare_page { "general" } else { "orla" };
        Self {
            page: Page::plain(script),
            look: Arc::default(),
            template,
            giant: None,
            identity: String::new(),
            range: None,
        }
    }

    pub fn draw(&self, take: u32) -> DisplayList {
        let page = &self.page;
        let mut art = Art::new(Dice::of(&self.identity, take));
        art.paper(page.sheet.grown(4.0, 4.0).path(), page.ground, 0.0);
        ruling(&mut art, page, self.look.words("materia"));
        if !page.is_busy && page.figure.is_none() {
            ornament(&mut art, page, self.template);
        }
        if let Some(word) = &self.giant {
            art.label(
                &word.to_uppercase(),
                Font::Poster,
                620.0,
                page.stage().grown(20.0, 60.0),
                page.accent.with_alpha(0.11),
            );
        }
        let mut list = DisplayList::new();
        list.set_source(self.range);
        art.show(page.finish(), &mut list);
        sets::draw(page, &self.look, take, &mut list);
        list
    }
}

/// The lines of exercise-book and laid papers.
fn ruling(art: &mut Art, page: &Page, material: &[Word]) {
    let blue = CANON.blue.mix(page.ground, 0.8);
    if material.contains(&"cuaderno") {
        grid(art, page.sheet, vec2(0.0, 44.0), blue);
        art.line(shapes::polyline([(44.0, 0.0), (44.0, page.sheet.height)]), CANON.red.with_alpha(0.45), 1.6);
    } else if material.contains(&"escolar") {
        grid(art, page.sheet, Vec2::splat(30.0), blue);
    } else if material.contains(&"verjurado") {
        grid(art, page.sheet, vec2(120.0, 6.0), page.ink().with_alpha(0.04));
    }
}

/// Lines `step` apart. A step of zero leaves out those that way.
fn grid(art: &mut Art, area: Area, step: Vec2, color: Color) {
    let stops = |length: f32, step: f32| {
        let count = if step > 0.0 { (length / step).ceil() as usize } else { 0 };
        (1..count).map(move |index| index as f32 * step)
    };
    for x in stops(area.width, step.x) {
        art.ink(shapes::rect(area.x + x, area.y, 1.3, area.height), color);
    }
    for y in stops(area.height, step.y) {
        art.ink(shapes::rect(area.x, area.y + y, area.width, 1.3), color);
    }
}

/// A quiet sign of the template (§6.5), faint enough to write over.
fn ornament(art: &mut Art, page: &Page, template: Word) {
    let (sheet, stage) = (page.sheet, page.stage());
    let second_paper =
        page.ground.mix(if page.is_dark() { CANON.leaf } else { CANON.kraft }, if page.is_dark() { 0.05 } else { 0.2 });
    match template {
        "orla" => border(art, page),
        "primerisimo" | "cartel" => {
            let radius = stage.size().min_element() * 0.56;
            art.counter(stage.center(), radius, page.ground.mix(page.accent, 0.15), 0.0);
        }
        "contraplano" => {
            let sheet = sheet.grown(20.0, 20.0);
            let corners = if page.is_upright() {
                [sheet.at(0.0, 0.56), sheet.at(1.0, 0.48), sheet.at(1.0, 1.0), sheet.at(0.0, 1.0)]
            } else {
                [sheet.at(0.6, 0.0), sheet.at(1.0, 0.0), sheet.at(1.0, 1.0), sheet.at(0.52, 1.0)]
            };
            let edge = art.dice.torn(&corners);
            art.paper(edge, second_paper, 0.0);
        }
        "mapa" => grid(art, sheet, Vec2::splat(40.0), page.ink().with_alpha(0.07)),
        "documento" => {
            let edge = art.dice.torn(&area(-20.0, page.floor() - 6.0, sheet.width + 40.0, sheet.height).corners());
            art.paper(edge, second_paper, 0.0);
        }
        _ => {}
    }
}

/// A double printer's rule with a lozenge at each corner.
fn border(art: &mut Art, page: &Page) {
    let color = page.ground.mix(page.ink(), 0.3);
    for (inset, width) in [(14.0, 3.0), (21.0, 1.2)] {
        let corners = page.sheet.grown(-inset, -inset).corners();
        for side in 0..4 {
            art.rule(corners[side], corners[(side + 1) % 4], color, width);
        }
    }
    for corner in page.sheet.grown(-17.0, -17.0).corners() {
        let points = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|direction| corner + direction * 12.0);
        art.paper(outline(points), page.accent, 0.0);
    }
}
