//! What a display list looks like, as a hash. Where its items came from is no part of that.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use tiny_skia::{Path, Point, Stroke, Transform};

use crate::{Color, DisplayList, Item, ItemKind, Paint};

pub(crate) struct Content<'a, T: ?Sized>(pub &'a T);

fn floats(values: impl IntoIterator<Item = f32>, state: &mut impl Hasher) {
    values.into_iter().for_each(|value| state.write_u32(value.to_bits()));
}

impl Hash for Content<'_, DisplayList> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.items().len());
        self.0.items().iter().for_each(|item| Content(item).hash(state));
    }
}

impl Hash for Content<'_, Item> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (discriminant(&self.0.kind), self.0.is_lettering).hash(state);
        match &self.0.kind {
            ItemKind::Fill(path, paint) => (Content(path), Content(paint)).hash(state),
            ItemKind::Stroke(path, paint, stroke) => (Content(path), Content(paint), Content(stroke)).hash(state),
            ItemKind::Group(group) => {
                (group.list.digest(), Content(&group.transform), group.opacity.to_bits()).hash(state);
                (group.clip.as_ref().map(Content), group.blend as u8).hash(state);
            }
        }
    }
}

impl Hash for Content<'_, Path> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.len());
        self.0.verbs().iter().for_each(|verb| state.write_u8(*verb as u8));
        floats(self.0.points().iter().flat_map(|point| [point.x, point.y]), state);
    }
}

impl Hash for Content<'_, Transform> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Transform { sx, kx, ky, sy, tx, ty } = *self.0;
        floats([sx, kx, ky, sy, tx, ty], state);
    }
}

impl Hash for Content<'_, Stroke> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Stroke { width, miter_limit, line_cap, line_join, dash } = self.0;
        floats([*width, *miter_limit], state);
        // A dash shows its lengths in no other way.
        (*line_cap as u8, *line_join as u8, dash.as_ref().map(|dash| format!("{dash:?}"))).hash(state);
    }
}

impl Hash for Content<'_, [(f32, Color)]> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.len());
        self.0.iter().for_each(|(at, color)| (at.to_bits(), color).hash(state));
    }
}

impl Hash for Content<'_, Paint> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |point: &Point| (point.x.to_bits(), point.y.to_bits());
        discriminant(self.0).hash(state);
        match self.0 {
            Paint::Solid(color) => color.hash(state),
            Paint::Linear { from, to, stops } => (bits(from), bits(to), Content(&stops[..])).hash(state),
            Paint::Radial { center, radius, stops } => {
                (bits(center), radius.to_bits(), Content(&stops[..])).hash(state)
            }
            Paint::Grained { color, grain, transform } => (color, grain, Content(transform)).hash(state),
            Paint::Texture(texture) => {
                (texture.image.digest(), Content(&texture.transform), texture.sampling).hash(state);
                (texture.tint.0, texture.tint.1.to_bits(), texture.opacity.to_bits()).hash(state);
            }
        }
    }
}
