//! The layers of a drawing, and how a light and a moment turn them into paths and paints.

use glam::Vec2;
use retablo_canvas::{Color, DisplayList, Grain, LineCap, Paint, Path, Stroke, Texture, Transform, paths, pen};

use super::Boil;
use crate::canon::CANON;
use crate::geometry::placed;

/// How thick the cut edge of a card looks on the side that faces the light.
const EDGE: f32 = 1.1;

#[derive(Clone, Debug)]
pub(super) enum Layer {
    /// What the path casts from this height. A card lies at 1.
    Shadow(Path, f32),
    /// The same for the opaque parts of an image.
    ImageShadow(Path, Texture, f32),
    /// The cut edge of a paper of this colour.
    Edge(Path, Color),
    Paper(Path, Color),
    Ink(Path, Color),
    /// Ink that neither distance nor the dark dims.
    Glow(Path, Color),
    /// With the heading of its passes, in degrees.
    Gouache(Path, Color, f32),
    Image(Path, Texture),
    Line(Line),
    Text(Text),
    /// What follows waits its turn while the art is being written.
    Step,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub path: Path,
    pub color: Color,
    pub width: f32,
    pub tool: Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Pen,
    Marker,
    Brush,
    /// It does not boil.
    Wire,
    /// Part of a paper: it does not boil, and it is there before anything is drawn.
    Rim,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    /// In the order in which they are written.
    pub outlines: Vec<Path>,
    pub color: Color,
    pub writes_itself: bool,
    /// Its share of the boil. Type has none.
    pub tremor: f32,
}

impl Layer {
    pub fn boils(&self) -> bool {
        match self {
            Self::Line(line) => line.tremor() > 0.0,
            Self::Text(text) => text.tremor > 0.0,
            _ => false,
        }
    }

    fn drawn_length(&self) -> f32 {
        match self {
            Self::Line(line) if line.tool != Tool::Rim => paths::length(&line.path),
            _ => 0.0,
        }
    }
}

impl Line {
    fn tremor(&self) -> f32 {
        match self.tool {
            Tool::Pen | Tool::Marker => 1.0,
            Tool::Brush | Tool::Wire | Tool::Rim => 0.0,
        }
    }
}

/// How art is shown.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// Where the shadow of a card falls, in the art's own coordinates.
    pub shadow: Vec2,
    pub shade: Color,
    /// A colour that every other is taken towards, and how far: distance, the hour, a silhouette.
    pub tint: (Color, f32),
    /// The colour of the light, which multiplies every other before the tint.
    pub light: Color,
    /// The colour of all words on paper, where the tint would drown them.
    pub lettering: Option<Color>,
    /// How much of what is typed or handwritten is there yet, from 0 to 1.
    pub written: f32,
    /// The same for its lines, by their length.
    pub drawn: f32,
    pub boil: Boil,
}

impl Finish {
    /// Whole and untinted, under a light that throws a card's shadow by `shadow`.
    pub fn lit(shadow: Vec2, strength: f32) -> Self {
        Self {
            shadow,
            // A strong shadow is for a dark page, on which a warm one would glow.
            shade: CANON.ink.mix(CANON.red, 0.12).darker((strength - 0.27) * 3.5).with_alpha(strength),
            tint: (CANON.paper, 0.0),
            light: Color::WHITE,
            lettering: None,
            written: 1.0,
            drawn: 1.0,
            boil: Boil::default(),
        }
    }

    /// `seed` gives the layers their own grain and tremor.
    pub(super) fn apply(&self, layers: &[Layer], seed: u32, list: &mut DisplayList) {
        let is_paper = layers.iter().any(|layer| matches!(layer, Layer::Paper(..)));
        let mut ink_left = (self.drawn < 1.0).then(|| self.drawn * layers.iter().map(Layer::drawn_length).sum::<f32>());
        let steps = layers.iter().filter(|layer| matches!(layer, Layer::Step)).count();
        let mut steps_left = (steps as f32 * self.written).ceil() as usize;
        let cast = |lift: f32| placed(self.shadow * lift, 0.0);
        for (index, layer) in (0..).zip(layers) {
            // Each paper is cut from another part of the sheet, so that two of one colour do not merge.
            let grained = |color, grain| grained(color, grain, seed.wrapping_add(index), 0.0);
            match layer {
                Layer::Step if steps_left == 0 => break,
                Layer::Step => steps_left -= 1,
                Layer::Shadow(path, lift) => list.fill(path.clone().transform(cast(*lift)), self.shade),
                Layer::ImageShadow(path, texture, lift) => {
                    let (tint, opacity) = ((self.shade, 1.0), f32::from(self.shade.alpha) / 255.0);
                    let transform = texture.transform.post_concat(cast(*lift));
                    let shadow = Texture { tint, opacity, transform, ..texture.clone() };
                    list.fill(path.clone().transform(cast(*lift)), shadow);
                }
                Layer::Edge(path, color) => {
                    let towards_light = placed(-self.shadow.normalize_or_zero() * EDGE, 0.0);
                    let core = color.mix(Color { alpha: color.alpha, ..CANON.leaf }, 0.42);
                    list.fill(path.clone().transform(towards_light), self.tinted(core));
                }
                Layer::Paper(path, color) => list.fill(path.clone(), grained(self.tinted(*color), Grain::Paper)),
                Layer::Ink(path, color) => list.fill(path.clone(), grained(self.tinted(*color), Grain::Print)),
                Layer::Glow(path, color) => list.fill(path.clone(), grained(*color, Grain::Paper)),
                Layer::Gouache(path, color, heading) => self.gouache(path, *color, *heading, seed ^ index, list),
                Layer::Image(path, texture) => {
                    list.fill(
                        path.clone(),
                        Paint::from(texture.clone()).lit(self.light).tinted(self.tint.0, self.tint.1),
                    );
                }
                Layer::Line(line) => {
                    let allowed = ink_left.filter(|_| line.tool != Tool::Rim);
                    ink_left = ink_left.map(|left| left - layer.drawn_length());
                    self.line(line, allowed.filter(|_| ink_left < Some(0.0)), seed, list);
                }
                Layer::Text(text) => {
                    let color = self.lettering.filter(|_| is_paper).unwrap_or_else(|| self.tinted(text.color));
                    let written = if text.writes_itself { self.written } else { 1.0 };
                    for outline in text.outlines.iter().take((text.outlines.len() as f32 * written).ceil() as usize) {
                        list.lettering(self.boil.shake(outline, seed, text.tremor), grained(color, Grain::Print));
                    }
                }
            }
        }
    }

    fn tinted(&self, color: Color) -> Color {
        color.times(self.light).mix(Color { alpha: color.alpha, ..self.tint.0 }, self.tint.1)
    }

    /// A thin first coat that runs over the edge, then the body of the paint, which misses it.
    fn gouache(&self, path: &Path, color: Color, heading: f32, seed: u32, list: &mut DisplayList) {
        let (color, bounds) = (self.tinted(color), path.bounds());
        let overflow = (bounds.width().min(bounds.height()) * 0.04).min(4.0);
        let thin = grained(faded(color, 0.6), Grain::Felt, !seed, heading + 14.0);
        list.stroke(paths::trembled(path, u64::from(!seed), overflow), thin, pen(overflow * 1.6));
        list.fill(paths::trembled(path, seed.into(), overflow * 0.6), grained(color, Grain::Bristle, seed, heading));
    }

    /// Only `length` of it, if it is not yet whole.
    fn line(&self, line: &Line, length: Option<f32>, seed: u32, list: &mut DisplayList) {
        let path = self.boil.shake(&line.path, seed, line.tremor());
        let path = path.and_then(|path| length.map_or(Some(path.clone()), |length| paths::beginning(&path, length)));
        let (Some(path), color) = (path, self.tinted(line.color)) else { return };
        let along = |color, grain| grained(color, grain, seed, heading(&line.path));
        match line.tool {
            Tool::Wire | Tool::Rim => list.stroke(path, color, pen(line.width)),
            Tool::Pen => list.stroke(path, grained(color, Grain::Print, seed, 0.0), pen(line.width)),
            Tool::Marker => {
                let tip = Stroke { line_cap: LineCap::Square, ..pen(line.width) };
                list.stroke(path, along(color, Grain::Felt), tip);
            }
            Tool::Brush => {
                // Stray bristles wander either side of the loaded middle.
                for stray in 1..3 {
                    let strayed = paths::trembled(&path, u64::from(seed) + stray, (line.width * 0.14).min(4.0));
                    list.stroke(strayed, along(faded(color, 0.7), Grain::Felt), pen(line.width * 0.92));
                }
                list.stroke(path, along(color, Grain::Bristle), pen(line.width * 0.8));
            }
        }
    }
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha(f32::from(color.alpha) / 255.0 * opacity)
}

/// From a place in the grain that `seed` picks.
fn grained(color: Color, grain: Grain, seed: u32, degrees: f32) -> Paint {
    let [across, down] = [197, 331].map(|stride| (seed.wrapping_mul(stride) % 509) as f32);
    Paint::Grained { color, grain, transform: Transform::from_rotate(degrees).pre_translate(across, down) }
}

/// From its first point to the farthest from that, in degrees.
fn heading(path: &Path) -> f32 {
    let points = path.points().iter().map(|point| Vec2::new(point.x, point.y));
    let first = points.clone().next().unwrap_or_default();
    let reach = points.map(|point| point - first).max_by(|one, other| one.length().total_cmp(&other.length()));
    reach.unwrap_or(Vec2::X).to_angle().to_degrees()
}
