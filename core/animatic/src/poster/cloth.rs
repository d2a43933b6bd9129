//! Woven text (`TEJE`), the cloth of two characters' threads, and what the cloth's events do to both.

use glam::{Vec2, vec2};
use retablo_base::{Cancel, Size};
use retablo_canvas::{Color, DisplayList, PathBuilder, Surface};
use retablo_mesa::ir::PieceId;

use super::glyphs::{self, Letter};
use super::story::{Deed, DeedKind};
use crate::canon::{CANON, ink_on};
use crate::easing::ease;
use crate::geometry::{Area, area};
use crate::material::{Art, curve, polyline};

const MOST_STITCHES: f32 = 4200.0;

/// The rows in a capital: as many as look knitted, and the fewest that can be read.
const ROWS: f32 = 19.0;
const FEWEST_ROWS: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloth {
    area: Area,
    /// Left and right of the seam.
    yarns: [Color; 2],
    /// How far across it the two weaves meet.
    pub seam: f32,
    tangle: f32,
    unravelled: f32,
    /// How far across it a stain lies, and how much of it is left.
    stain: Option<(f32, f32)>,
}

/// The cloth or the dial around some letters.
pub fn margin(letters: Area, capital: f32) -> Area {
    letters.grown((capital * 0.3).max(letters.width * 0.05), capital * 0.26)
}

impl Cloth {
    pub fn new(area: Area, yarns: [Color; 2]) -> Self {
        Self { area, yarns, seam: 1.2, tangle: 0.0, unravelled: 0.0, stain: None }
    }

    /// As its events have left it. `across` says how far across it a piece that they name is.
    pub fn after(mut self, deeds: &[Deed], at: f64, across: impl Fn(Option<PieceId>) -> f32) -> Self {
        for deed in deeds {
            let DeedKind::Cloth(event, piece) = deed.kind else { continue };
            let progress = ease(deed.progress(at));
            match event {
                "la tela se enreda" => self.tangle += (1.0 - self.tangle) * progress,
                // One that nobody tangled starts its beat in a tangle, or there would be nothing to undo.
                "la tela se desenreda" => self.tangle = 1.0 - progress,
                "se desteje" => self.unravelled = self.unravelled.max(deed.progress(at)),
                "la mancha deja" => self.stain = Some((across(piece), 1.0 - progress)),
                _ => self.seam += (across(piece).clamp(0.2, 0.8) - self.seam) * progress,
            }
        }
        self
    }

    /// Knitted from the left as far as `woven` of the letters, which are in the yarn `color`.
    pub fn draw_with(&self, art: &mut Art, letters: &[Letter], color: Color, woven: f32) {
        let capital = letters.iter().map(|letter| letter.cell.size.y).fold(0.0, f32::max);
        let finest = (self.area.width * self.area.height / MOST_STITCHES).sqrt();
        let stitch = if letters.is_empty() { 17.0 } else { capital / ROWS }.max(finest).max(1.0);
        let grid = (self.area.size() / stitch).round().max(Vec2::ONE);
        let is_knitted_in = capital / stitch >= FEWEST_ROWS;
        let pattern = self.pattern(if is_knitted_in { letters } else { &[] }, grid);
        let (columns, rows, size) = (grid.x as usize, grid.y as usize, self.area.size() / grid);
        let reach = self.reach(letters, woven);
        let left = 1.0 - self.unravelled;

        let mut yarns = [(); 3].map(|()| PathBuilder::new());
        for (index, &is_letter) in pattern.iter().enumerate().take((pattern.len() as f32 * left) as usize) {
            let place = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) / grid;
            let ragged = ((index / columns) % 3) as f32 / grid.x;
            if place.x + ragged * f32::from(reach < 1.0) <= reach {
                let is_right = place.x + (ragged - 1.0 / grid.x) * 2.0 > self.seam;
                let yarn = &mut yarns[if is_letter { 2 } else { usize::from(is_right) }];
                knit(yarn, self.warped(place), size, self.tangle * (place.x * 23.0 + place.y * 9.0).sin());
            }
        }
        let backing = Area { width: self.area.width * reach, height: self.area.height * left, ..self.area };
        let backing = backing.grown(-size.x * 0.4, -size.y * 0.4).path().filter(|_| reach > 0.02 && left > 0.02);
        art.paper(
            backing,
            self.yarns[0].mix(ink_on(self.yarns[0]), 0.2).with_alpha(1.0 - self.tangle),
            0.8 * (1.0 - self.tangle),
        );
        for row in (0..rows).step_by(2).filter(|_| reach < 1.0 && left >= 1.0) {
            let down = (row as f32 + 0.5) / grid.y;
            art.wire(polyline([self.area.at(reach, down), self.area.at(1.0, down)]), self.yarns[1], 1.5);
        }
        for (yarn, color) in yarns.into_iter().zip([self.yarns[0], self.yarns[1], color]) {
            art.paper(yarn.finish(), color, 0.0);
        }
        if !is_knitted_in {
            let count = (letters.len() as f32 * woven * left) as usize;
            art.paper(glyphs::path(letters.iter().take(count)), color, 0.0);
        }
        self.loose_ends(art, color, size.y);
    }

    /// How far across the cloth the letters that are woven so far go.
    fn reach(&self, letters: &[Letter], woven: f32) -> f32 {
        let along = woven * letters.len() as f32;
        let is_one_line = letters.is_sorted_by(|one, next| one.cell.center.x <= next.cell.center.x);
        let Some(next) = letters.get(along as usize).filter(|_| is_one_line && along >= 1.0) else { return woven };
        (next.cell.area().at(along.fract(), 0.0).x - self.area.x) / self.area.width
    }

    fn warped(&self, place: Vec2) -> Vec2 {
        let knots = vec2((place.y * 11.0 + place.x * 17.0).sin() * 0.6, (place.x * 21.0 + place.y * 5.0).sin());
        self.area.at(place.x, place.y) + knots * self.tangle * self.area.size().min_element() * 0.13
    }

    /// Row by row, whether each stitch is part of a letter.
    fn pattern(&self, letters: &[Letter], grid: Vec2) -> Vec<bool> {
        let mut list = DisplayList::new();
        list.fill(glyphs::path(letters), Color::hex(0xffffff));
        let mut surface = Surface::new(Size { width: grid.x as u32, height: grid.y as u32 }, Color::hex(0));
        let scale = grid / self.area.size();
        let view = retablo_canvas::Transform::from_scale(scale.x, scale.y).pre_translate(-self.area.x, -self.area.y);
        // Nothing can cancel it.
        let _ = surface.draw(&list, view, &Cancel::default());
        surface.pixels().iter().map(|pixel| pixel[0] > 120).collect()
    }

    /// The stain, the strands of a tangle, and the thread that unravels it.
    fn loose_ends(&self, art: &mut Art, color: Color, stitch: f32) {
        if let Some((across, left)) = self.stain.filter(|(_, left)| *left > 0.0) {
            let size = self.area.size().min_element() * 0.95 * left;
            let edge = art.dice.clone().blob(Area::around(self.area.at(across, 0.5), size * 1.2, size), 13, 0.35);
            art.ink(edge, CANON.night.with_alpha(0.85));
        }
        let strand = |band: Area, loops: f32, phase: f32| {
            let point = |step: usize| {
                let (along, angle) = (step as f32 / 60.0, step as f32 / 60.0 * loops * std::f32::consts::TAU + phase);
                band.at(along, 0.5) + Vec2::from_angle(angle) * band.height * 0.5 * (along * 9.0 + phase).sin()
            };
            curve((0..=60).map(point))
        };
        for (phase, yarn) in
            [self.yarns[0], color, self.yarns[1]].into_iter().enumerate().filter(|_| self.tangle > 0.02)
        {
            let band = Area::around(self.area.center(), self.area.width * 0.9, self.area.height * self.tangle);
            art.wire(strand(band, 5.0 + phase as f32, phase as f32 * 2.0), yarn, stitch * 0.45 * self.tangle);
        }
        if self.unravelled > 0.0 {
            let height = self.area.height * 0.3 * self.unravelled;
            let band = area(self.area.x, self.area.bottom() - height, self.area.width, height);
            art.wire(strand(band, 11.0, 0.0), self.yarns[0], stitch * 0.4);
            art.wire(strand(band, 8.0, 1.0), color, stitch * 0.4);
        }
    }
}

/// One V of stocking stitch.
fn knit(yarn: &mut PathBuilder, center: Vec2, size: Vec2, radians: f32) {
    const V: [(f32, f32); 6] = [(-0.46, -0.72), (0.0, -0.2), (0.46, -0.72), (0.46, 0.1), (0.0, 0.66), (-0.46, 0.1)];
    let turn = Vec2::from_angle(radians);
    for (index, point) in V.iter().map(|&corner| center + turn.rotate(Vec2::from(corner) * size)).enumerate() {
        if index == 0 { yarn.move_to(point.x, point.y) } else { yarn.line_to(point.x, point.y) }
    }
    yarn.close();
}
