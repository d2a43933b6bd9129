//! How a picture lies on the table: its edge, its shadow and its fastening (§15.8).

use glam::{Vec2, vec2};
use retablo_base::Size;
use retablo_canvas::{Color, Image, Path, Sampling};
use retablo_media::Silhouette;
use retablo_mesa::ir::Word;

use crate::canon::{CANON, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, Dice, disc, outline};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Scissors,
    Die,
    Torn,
    Clean,
}

#[derive(Clone, Copy)]
pub struct Mount {
    pub edge: Edge,
    pub lift: f32,
    pub fastening: Option<Word>,
    pub sampling: Sampling,
}

impl Mount {
    /// Of two words of a kind, the later counts.
    pub fn of(modifiers: &[Word]) -> Self {
        let mut mount = Self { edge: Edge::Scissors, lift: 1.0, fastening: None, sampling: Sampling::Smooth };
        for &modifier in modifiers {
            match modifier {
                "canto de tijera" => mount.edge = Edge::Scissors,
                "canto de troquel" => mount.edge = Edge::Die,
                "canto rasgado" => mount.edge = Edge::Torn,
                "canto limpio" => mount.edge = Edge::Clean,
                "sin sombra" => mount.lift = 0.0,
                "sombra pegada" => mount.lift = 0.35,
                "sombra levantada" => mount.lift = 2.6,
                "con cinta" | "con celo" | "con chincheta" => mount.fastening = Some(modifier),
                _ => {}
            }
        }
        mount
    }

    /// The paper of a print whose picture is `view`. Returns the outline of the picture.
    pub fn backing(self, art: &mut Art, view: Area, paper: Color) -> Option<Path> {
        let (sheet, window) = match self.edge {
            Edge::Scissors => (art.dice.cut(view.grown(15.0, 15.0)), view.path()),
            Edge::Die => (view.grown(12.0, 12.0).rounded(34.0), view.rounded(23.0)),
            Edge::Torn => {
                (art.dice.torn(&view.grown(3.0, 3.0).corners()), art.dice.torn(&view.grown(-6.0, -6.0).corners()))
            }
            Edge::Clean => (view.path(), view.path()),
        };
        art.paper(sheet, paper, self.lift);
        window
    }

    pub fn print(self, art: &mut Art, image: &Image, view: Area) {
        let window = self.backing(art, view, white());
        art.image(window, image, view, self.sampling);
    }

    /// A figure on paper that is cut around it. It is `height` high, and its feet are at the origin.
    pub fn cut_out(self, art: &mut Art, image: &Image, figure: &Silhouette, height: f32) {
        let [low, high] = figure.extent.map(Vec2::from);
        let scale = height / (high.y - low.y);
        let origin = -vec2(low.x.midpoint(high.x), high.y) * scale;
        let size = shape(image.size()) * scale;
        let view = area(origin.x, origin.y, size.x, size.y);
        let solid = Area::around((0.0, -height / 2.0), (high.x - low.x) * scale, height);
        if self.edge == Edge::Clean {
            art.cutout(image, view, self.sampling, self.lift);
            return art.crop(solid);
        }
        for island in &figure.outlines {
            let points: Vec<Vec2> = island.iter().map(|&point| origin + Vec2::from(point) * scale).collect();
            let edge = self.edge.along(&points, solid.size().max_element(), &mut art.dice);
            art.paper(edge, white(), self.lift);
        }
        let paper = art.bounds().union(solid);
        art.image(solid.path(), image, view, self.sampling);
        art.crop(paper);
    }

    /// Over a print, or at the `top` of a figure.
    pub fn fasten(self, art: &mut Art, top: Option<Vec2>, accent: Color) {
        let sheet = art.bounds();
        let middle = top.unwrap_or(sheet.at(0.5, 0.0));
        match self.fastening {
            Some("con cinta") if top.is_none() => {
                masking_tape(art, sheet.at(0.0, 0.0) + 16.0, -40.0);
                masking_tape(art, sheet.at(1.0, 1.0) - 16.0, -40.0);
            }
            Some("con cinta") => masking_tape(art, middle + vec2(0.0, 4.0), -8.0),
            Some("con celo") => {
                let (strip, turn) = (Area::around(Vec2::ZERO, 128.0, 40.0), art.dice.jitter(7.0));
                let edge = art.dice.strip(strip);
                art.with(placed(middle + vec2(0.0, 8.0), turn), |art| {
                    art.glow(edge.clone(), CANON.yellow.lighter(0.7).with_alpha(0.34));
                    art.wire(edge, CANON.ink.with_alpha(0.2), 1.0);
                    art.glow(strip.grown(-8.0, 0.0).row(1, 7).path(), Color::WHITE.with_alpha(0.45));
                });
            }
            Some(_) => {
                let head = middle + vec2(art.dice.jitter(6.0), 19.0);
                art.paper(disc(head, 14.0), accent.mix(CANON.ink, 0.3), 0.7);
                art.paper(disc(head - 1.0, 10.5), accent, 0.0);
                art.glow(disc(head - 4.5, 3.2), Color::WHITE.with_alpha(0.7));
            }
            None => {}
        }
    }
}

impl Edge {
    /// `points` are close together, around a figure whose longer side is `span`.
    fn along(self, points: &[Vec2], span: f32, dice: &mut Dice) -> Option<Path> {
        match self {
            Self::Die | Self::Clean => outline(points.iter().copied()),
            Self::Scissors => outline(snipped(points, span * 0.016, dice)),
            Self::Torn => {
                let corners = snipped(points, span * 0.003, dice);
                let ragged: Vec<Vec2> = corners.into_iter().map(|corner| corner + dice.nudge(span * 0.011)).collect();
                dice.torn(&ragged)
            }
        }
    }
}

/// Straight runs, each going on until the line strays about `slack` from it.
fn snipped(points: &[Vec2], slack: f32, dice: &mut Dice) -> Vec<Vec2> {
    let (mut corners, mut from) = (Vec::new(), 0);
    while from < points.len() {
        let (start, slack) = (points[from], slack * dice.between(0.5, 1.2));
        let strays = |to: &usize| {
            let heading = (points[*to] - start).normalize_or_zero();
            points[from..*to].iter().step_by(2).any(|point| heading.perp_dot(*point - start).abs() > slack)
        };
        let furthest = from + (points.len() / 6).clamp(2, 60);
        corners.push(start);
        from = (from + 2..furthest.min(points.len())).step_by(2).find(strays).unwrap_or(furthest);
    }
    corners
}

fn masking_tape(art: &mut Art, center: Vec2, degrees: f32) {
    let (edge, turn) = (art.dice.strip(Area::around(Vec2::ZERO, 118.0, 36.0)), art.dice.jitter(6.0));
    art.with(placed(center, degrees + turn), |art| art.paper(edge, named("arena").mix(CANON.kraft, 0.35), 0.15));
}

pub fn white() -> Color {
    CANON.leaf.lighter(0.5)
}

/// With 1 as its longer side.
pub fn shape(size: Size) -> Vec2 {
    let size = vec2(size.width as f32, size.height as f32);
    size / size.max_element()
}

/// A picture of any shape covers as much of the table as any other, if there is room.
pub fn fitted(shape: Vec2, room: Vec2) -> Vec2 {
    let even = shape * (190_000.0 / (shape.x * shape.y)).sqrt();
    even * ((room - 30.0).max(Vec2::splat(160.0)) / even).min_element().min(1.0)
}

pub fn view(size: Size, room: Vec2) -> Area {
    let size = fitted(shape(size), room).max(Vec2::splat(16.0));
    area(0.0, 0.0, size.x, size.y)
}
