//! A drawing as layers of paper and ink, kept apart from the light and the moment that show it.

use glam::{Vec2, vec2};
use retablo_base::TextRange;
use retablo_canvas::{Align, Color, DisplayList, Font, Image, Path, Sampling, TextStyle, Texture, Transform};

use super::finish::{Layer, Line, Text, Tool};
use super::writing::fold;
use super::{Dice, Finish, Writing, curve, polyline};
use crate::canon::CANON;
use crate::geometry::{Area, area, placed};

#[derive(Clone, Debug)]
pub struct Art {
    pub dice: Dice,
    pub(super) layers: Vec<Layer>,
    /// Every character written, folded, with its box.
    letters: Vec<(char, Area)>,
    bounds: Option<Area>,
    /// Applied to whatever is added.
    transform: Transform,
    /// Picks its grain and its tremor.
    seed: u32,
}

impl Art {
    pub fn new(mut dice: Dice) -> Self {
        let seed = (dice.below(1 << 16) << 16 | dice.below(1 << 16)) as u32;
        Self { dice, layers: Vec::new(), letters: Vec::new(), bounds: None, transform: Transform::identity(), seed }
    }

    pub fn seed(&self) -> u32 {
        self.seed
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

    /// Starts the next of the parts that arrive one by one.
    pub fn step(&mut self) {
        self.layers.push(Layer::Step);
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
                let color = CANON.ink.with_alpha(0.16);
                self.layers.push(Layer::Line(Line { path: path.clone(), color, width: 2.2, tool: Tool::Rim }));
            } else if color.alpha == 255 {
                self.layers.push(Layer::Edge(path.clone(), color));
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

    /// A polygon of paper torn by hand, whose white core shows along the tear.
    pub fn torn(&mut self, corners: &[Vec2], color: Color, lift: f32) {
        let (core, face) = self.dice.torn_with_core(corners);
        self.paper(core, CANON.leaf.mix(color, 0.1), lift);
        self.paper(face, color, 0.0);
    }

    /// A piece of masking tape.
    pub fn tape(&mut self, center: Vec2, degrees: f32, color: Color) {
        let edge = self.dice.strip(Area::around(Vec2::ZERO, 104.0, 30.0));
        let turn = placed(center, degrees + self.dice.jitter(4.0));
        self.with(turn, |art| art.ink(edge, color.with_alpha(0.66)));
    }

    /// A printed shape, which the tooth of the paper shows through.
    pub fn ink(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Ink(path, color));
        }
    }

    /// The outlines of letters, which a lens spares as it does all text.
    pub fn lettering(&mut self, path: Option<Path>, color: Color) {
        let outlines = Vec::from_iter(self.admit(path));
        self.layers.push(Layer::Text(Text { outlines, color, writes_itself: false, tremor: 0.0 }));
    }

    pub fn glow(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Glow(path, color));
        }
    }

    /// A shape painted with a brush, which runs a little over its edge.
    pub fn gouache(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = self.admit(path) {
            let upright = if path.bounds().height() > path.bounds().width() * 1.4 { 90.0 } else { 0.0 };
            self.layers.push(Layer::Gouache(path, color, upright - 8.0 + self.dice.jitter(14.0)));
        }
    }

    /// `image`, stretched over `area` and cut to `path`.
    pub fn image(&mut self, path: Option<Path>, image: &Image, area: Area, sampling: Sampling) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Image(path, self.texture(image, area, sampling)));
        }
    }

    /// `image`, stretched over `area`, whose opaque parts cast a shadow from the height `lift`.
    pub fn cutout(&mut self, image: &Image, area: Area, sampling: Sampling, lift: f32) {
        if let Some(path) = self.admit(area.path()).filter(|_| lift > 0.0) {
            self.layers.push(Layer::ImageShadow(path, self.texture(image, area, sampling), lift));
        }
        self.image(area.path(), image, area, sampling);
    }

    /// A line of ink, which boils.
    pub fn line(&mut self, path: Option<Path>, color: Color, width: f32) {
        self.trace(path, color, width, Tool::Pen);
    }

    /// A line that no hand drew, and that never boils.
    pub fn wire(&mut self, path: Option<Path>, color: Color, width: f32) {
        self.trace(path, color, width, Tool::Wire);
    }

    /// A streaky pass of a felt tip, which does not quite hide what it crosses.
    pub fn marker(&mut self, path: Option<Path>, color: Color, width: f32) {
        self.trace(path, color, width, Tool::Marker);
    }

    /// One stroke of gouache.
    pub fn brush(&mut self, path: Option<Path>, color: Color, width: f32) {
        self.trace(path, color, width, Tool::Brush);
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
        self.line(curve(points.iter().copied()), color, width);
        self.line(polyline(head), color, width);
    }

    /// Prints `writing` with its top left corner at `at`.
    pub fn print(&mut self, writing: &Writing, at: Vec2, color: Color) {
        let path = self.admit(writing.block.path(at.x, at.y));
        let (outlines, tremor) = (Vec::from_iter(path), self.tremor(writing));
        self.layers.push(Layer::Text(Text { outlines, color, writes_itself: false, tremor }));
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
        let tremor = self.tremor(writing);
        self.layers.push(Layer::Text(Text { outlines: glyphs, color, writes_itself: true, tremor }));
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
        self.layers.iter().any(|layer| matches!(layer, Layer::Paper(..) | Layer::Image(..)))
    }

    /// Whether it is typed or handwritten as it arrives.
    pub fn writes_itself(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer, Layer::Step | Layer::Text(Text { writes_itself: true, .. })))
    }

    /// Whether the pose of a boil changes it.
    pub fn boils(&self) -> bool {
        self.layers.iter().any(Layer::boils)
    }

    pub fn show(&self, finish: Finish, list: &mut DisplayList) {
        finish.apply(&self.layers, self.seed, list);
    }

    /// On a list of its own, which leads back to `source`.
    pub fn shown(&self, finish: Finish, source: impl Into<Option<TextRange>>) -> DisplayList {
        let mut list = DisplayList::new();
        list.set_source(source.into());
        self.show(finish, &mut list);
        list
    }

    fn trace(&mut self, path: Option<Path>, color: Color, width: f32, tool: Tool) {
        if let Some(path) = self.admit(path) {
            self.layers.push(Layer::Line(Line { path, color, width: width * self.scale(), tool }));
        }
    }

    fn texture(&self, image: &Image, area: Area, sampling: Sampling) -> Texture {
        let scale = area.size() / vec2(image.size().width as f32, image.size().height as f32);
        let transform = self.transform.pre_translate(area.x, area.y).pre_scale(scale.x, scale.y);
        Texture { sampling, ..Texture::new(image.clone(), transform) }
    }

    /// Handwriting boils, and less when it is small, so that it can still be read.
    fn tremor(&self, writing: &Writing) -> f32 {
        if writing.is_by_hand() { (writing.block.size * self.scale() / 80.0).min(0.9) } else { 0.0 }
    }

    fn scale(&self) -> f32 {
        self.transform.get_scale().0
    }

    fn admit(&mut self, path: Option<Path>) -> Option<Path> {
        let path = path?.transform(self.transform)?;
        let bounds = Area::from(path.compute_tight_bounds()?);
        self.bounds = Some(self.bounds.map_or(bounds, |known| known.union(bounds)));
        Some(path)
    }
}
