//! A drawing as layers of paper and ink, kept apart from the light and the moment that show it.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Color, DisplayList, Font, Path, TextStyle, Transform, pen, shapes};

use super::writing::fold;
use super::{Dice, Writing, grain};
use crate::canon::CANON;
use crate::geometry::{Area, area, placed};

#[derive(Clone, Debug)]
pub struct Art {
    pub dice: Dice,
    layers: Vec<Layer>,
    /// Every character written, folded, with its box.
    letters: Vec<(char, Area)>,
    bounds: Option<Area>,
    /// Applied to whatever is added.
    transform: Transform,
    grain: Vec2,
}

#[derive(Clone, Debug)]
enum Layer {
    /// What the path casts from this height. A card lies at 1.
    Shadow(Path, f32),
    Paper(Path, Color),
    Ink(Path, Color),
    Print(Path, Color),
    Line(Path, Color, f32),
    /// Ink that neither distance nor the dark dims.
    Glow(Path, Color),
    /// Glyph by glyph, in the order in which they are written.
    Script(Vec<Path>, Color),
}

/// How art is shown.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// Where the shadow of a card falls, in the art's own coordinates.
    pub shadow: Vec2,
    pub shade: Color,
    /// A colour that every other is taken towards, and how far: distance, the hour, a silhouette.
    pub tint: (Color, f32),
    /// The colour of all words on paper, where the tint would drown them.
    pub lettering: Option<Color>,
    /// How much of what is typed or handwritten is there yet, from 0 to 1.
    pub written: f32,
}

impl Art {
    pub fn new(mut dice: Dice) -> Self {
        let grain = dice.nudge(grain::TILE as f32).round();
        Self { dice, layers: Vec::new(), letters: Vec::new(), bounds: None, transform: Transform::identity(), grain }
    }

    pub fn bounds(&self) -> Area {
        self.bounds.unwrap_or(area(0.0, 0.0, 1.0, 1.0))
    }

    /// Declares the part that matters, whatever else is drawn.
    pub fn crop(&mut self, bounds: Area) {
        self.bounds = Some(bounds);
    }

    /// Draws through `transform`.
    pub fn with(&mut self, transform: Transform, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(transform);
        draw(self);
        self.transform = outer;
    }

    /// Draws behind all that is there.
    pub fn behind(&mut self, draw: impl FnOnce(&mut Self)) {
        let front = std::mem::take(&mut self.layers);
        draw(self);
        self.layers.extend(front);
    }

    /// Grained paper that casts a shadow from the height `lift`, or none from 0.
    pub fn paper(&mut self, path: Option<Path>, color: Color, lift: f32) {
        let Some(path) = self.admit(path) else { return };
        if lift > 0.0 {
            self.layers.push(Layer::Shadow(path.clone(), lift));
            // Pale paper on pale paper would lose its lit sides without its edge.
            if color.luminance() > 0.7 {
                self.layers.push(Layer::Line(path.clone(), CANON.ink.with_alpha(0.16), 2.2));
            }
        }
        self.layers.push(Layer::Paper(path, color));
    }

    /// A box of paper cut with scissors.
    pub fn card(&mut self, area: Area, color: Color, lift: f32) {
        let edge = self.dice.cut(area);
        self.paper(edge, color, lift);
    }

    /// A disc of paper cut with scissors.
    pub fn counter(&mut self, center: impl Into<Vec2>, radius: f32, color: Color, lift: f32) {
        let edge = self.dice.cut_disc(center, radius);
        self.paper(edge, color, lift);
    }

    /// A piece of masking tape.
    pub fn tape(&mut self, center: Vec2, degrees: f32, color: Color) {
        let edge = self.dice.strip(Area::around(Vec2::ZERO, 104.0, 30.0));
        let turn = placed(center, degrees + self.dice.jitter(4.0));
        self.with(turn, |art| art.ink(edge, color.with_alpha(0.66)));
    }

    pub fn ink(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Ink(path, color));
        }
    }

    pub fn glow(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Glow(path, color));
        }
    }

    pub fn line(&mut self, path: Option<Path>, color: Color, width: f32) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Line(path, color, width * self.transform.get_scale().0));
        }
    }

    /// A straight line drawn by hand.
    pub fn rule(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color, width: f32) {
        let path = self.dice.ruled(from, to);
        self.line(path, color, width);
    }

    /// A curve through `points`, with a head at the last.
    pub fn arrow(&mut self, points: &[Vec2], color: Color, width: f32) {
        let [.., before, tip] = *points else { return };
        let back = (before - tip).normalize_or_zero() * (8.0 + width * 2.2);
        let head = [tip + back + back.perp() * 0.6, tip, tip + back - back.perp() * 0.6];
        self.line(shapes::curve(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()), color, width);
        self.line(shapes::polyline(head.map(Into::into)), color, width);
    }

    /// Prints `writing` with its top left corner at `at`.
    pub fn print(&mut self, writing: &Writing, at: Vec2, color: Color) {
        let path = self.admit(writing.block.path(at.x, at.y));
        self.layers.extend(path.map(|path| Layer::Print(path, color)));
        self.spell(writing, at);
        self.end_word();
    }

    /// Types or handwrites `writing`, letter after letter, each up to `unevenness` ems off its place.
    pub fn inscribe(&mut self, writing: &Writing, at: Vec2, color: Color, unevenness: f32) {
        let mut glyphs = Vec::new();
        for glyph in writing.block.glyphs() {
            let at = at + self.dice.nudge(unevenness * writing.block.size) * vec2(0.4, 1.0);
            glyphs.extend(self.admit(glyph.path(placed(at, 0.0))));
        }
        self.layers.push(Layer::Script(glyphs, color));
        self.spell(writing, at);
        self.end_word();
    }

    /// Prints `text` in the middle of `area`, as large as fits up to `size`. Returns where it fell.
    pub fn label(&mut self, text: &str, font: Font, size: f32, area: Area, color: Color) -> Area {
        self.aligned(text, TextStyle::new(font), size, area, color)
    }

    /// A label that keeps to the side of `area` that its style names.
    pub fn aligned(&mut self, text: &str, style: TextStyle, size: f32, area: Area, color: Color) -> Area {
        let writing = Writing::fit(text, style, size, area.width, area.height);
        let across = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let at = area.at(across, 0.5) - writing.area().at(across, 0.5);
        self.print(&writing, at, color);
        writing.area().moved(at)
    }

    /// Notes where the letters of `writing` are, so that a mark can find them.
    pub fn spell(&mut self, writing: &Writing, at: Vec2) {
        let transform = self.transform.pre_translate(at.x, at.y);
        self.letters.extend(writing.letters().into_iter().map(|(letter, area)| (letter, area.transformed(transform))));
    }

    pub fn end_word(&mut self) {
        self.letters.push((' ', Area::default()));
    }

    /// Where `words` are written, as a box for each line. Whole words are preferred to parts of one.
    pub fn find(&self, words: &str) -> Vec<Area> {
        let wanted: Vec<char> = words.chars().filter_map(fold).filter(|letter| *letter != ' ').collect();
        let inked: Vec<usize> = (0..self.letters.len()).filter(|&index| self.letters[index].0 != ' ').collect();
        let is_edge = |index: usize| self.letters.get(index).is_none_or(|(letter, _)| !letter.is_alphanumeric());
        let found = inked
            .windows(wanted.len().max(1))
            .filter(|run| run.iter().map(|&index| &self.letters[index].0).eq(&wanted))
            .min_by_key(|run| !(is_edge(run[0].wrapping_sub(1)) && is_edge(run[run.len() - 1] + 1)));
        let mut lines: Vec<Area> = Vec::new();
        for letter in found.into_iter().flatten().map(|&index| self.letters[index].1) {
            match lines.last_mut() {
                Some(line) if letter.center().y < line.bottom() => *line = line.union(letter),
                _ => lines.push(letter),
            }
        }
        lines
    }

    /// The height of its smallest letters.
    #[cfg(test)]
    pub fn smallest_letter(&self) -> Option<f32> {
        self.letters.iter().filter(|(letter, _)| *letter != ' ').map(|(_, area)| area.height).reduce(f32::min)
    }

    /// Whether it is a thing that lies on the page, rather than ink on the page itself.
    pub fn is_paper(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Paper(..)))
    }

    /// Whether it is typed or handwritten as it arrives.
    pub fn writes_itself(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Script(..)))
    }

    pub fn show(&self, finish: Finish, list: &mut DisplayList) {
        let tinted = |color: Color| color.mix(Color { alpha: color.alpha, ..finish.tint.0 }, finish.tint.1);
        let lettered = |color: Color| finish.lettering.filter(|_| self.is_paper()).unwrap_or_else(|| tinted(color));
        for layer in &self.layers {
            match layer {
                Layer::Shadow(path, lift) => {
                    list.fill(path.clone().transform(placed(finish.shadow * *lift, 0.0)), finish.shade)
                }
                Layer::Paper(path, color) => {
                    list.fill(path.clone(), tinted(*color));
                    list.fill(path.clone(), grain::paint(self.grain));
                }
                Layer::Ink(path, color) => list.fill(path.clone(), tinted(*color)),
                Layer::Print(path, color) => list.fill(path.clone(), lettered(*color)),
                Layer::Glow(path, color) => list.fill(path.clone(), *color),
                Layer::Line(path, color, width) => list.stroke(path.clone(), tinted(*color), pen(*width)),
                Layer::Script(glyphs, color) => {
                    let written = (glyphs.len() as f32 * finish.written).ceil() as usize;
                    glyphs.iter().take(written).for_each(|glyph| list.fill(glyph.clone(), lettered(*color)));
                }
            }
        }
    }

    fn admit(&mut self, path: Option<Path>) -> Option<Path> {
        let path = path?.transform(self.transform)?;
        let bounds = Area::from(path.compute_tight_bounds()?);
        self.bounds = Some(self.bounds.map_or(bounds, |known| known.union(bounds)));
        Some(path)
    }
}

impl Finish {
    /// Whole and untinted, under a light that throws a card's shadow by `shadow`.
    pub fn lit(shadow: Vec2, strength: f32) -> Self {
        Self {
            shadow,
            shade: CANON.ink.mix(CANON.red, 0.12).with_alpha(strength),
            tint: (CANON.paper, 0.0),
            lettering: None,
            written: 1.0,
        }
    }
}
