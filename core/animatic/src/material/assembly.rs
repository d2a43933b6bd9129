//! Art that is partway through being put together.

use std::ops::Range;

use retablo_canvas::{Color, Path, paths};

use super::Art;
use super::finish::{Layer, Text, Tool};
use crate::easing::ease;
use crate::geometry::{Area, carried};

/// The share of the whole time that one part takes.
const PART: f32 = 0.35;

impl Art {
    /// Where the next layer will be, for [`Art::assemble`].
    pub fn next_layer(&self) -> usize {
        self.layers.len()
    }

    #[cfg(test)]
    pub fn hide_text(&mut self) {
        self.layers.retain(|layer| !matches!(layer, Layer::Text(_)));
    }

    /// Takes it back to `progress` of its making, in the order in which it was drawn: paper springs from its
    /// middle, lines draw on, and print comes up. The layers in `spared` stay, and 1 changes nothing.
    pub fn assemble(&mut self, progress: f32, spared: &[Range<usize>]) {
        if progress >= 1.0 {
            return;
        }
        let is_spared = |index: usize| spared.iter().any(|range| range.contains(&index));
        let ends_part = |index: usize, layer: &Layer| !is_spared(index) && !lies_under_paper(layer);
        let parts = self.layers.iter().enumerate().filter(|(index, layer)| ends_part(*index, layer)).count();
        let mut part = 0;
        for (index, layer) in self.layers.iter_mut().enumerate().filter(|(index, _)| !is_spared(*index)) {
            let start = (1.0 - PART) * part as f32 / parts.saturating_sub(1).max(1) as f32;
            part += usize::from(ends_part(index, layer));
            take_back(layer, ((progress - start) / PART).clamp(0.0, 1.0));
        }
    }
}

fn lies_under_paper(layer: &Layer) -> bool {
    matches!(layer, Layer::Shadow(..) | Layer::Edge(..)) || matches!(layer, Layer::Line(line) if line.tool == Tool::Rim)
}

/// A layer that has not come keeps its place, since that picks the grain of those after it.
fn take_back(layer: &mut Layer, progress: f32) {
    match layer {
        _ if progress >= 1.0 => {}
        Layer::Shadow(path, _) | Layer::Edge(path, _) | Layer::Paper(path, _) if progress > 0.0 => {
            spring(path, progress)
        }
        Layer::Line(line) if progress > 0.0 && line.tool == Tool::Rim => spring(&mut line.path, progress),
        Layer::Line(line) => match paths::beginning(&line.path, paths::length(&line.path) * ease(progress)) {
            Some(begun) if progress > 0.0 => line.path = begun,
            _ => *layer = Layer::absent(),
        },
        Layer::Ink(_, color) | Layer::Glow(_, color) | Layer::Gouache(_, color, _) if progress > 0.0 => {
            color.alpha = (f32::from(color.alpha) * ease(progress)) as u8;
        }
        Layer::Text(text) if progress > 0.4 => {
            text.color.alpha = (f32::from(text.color.alpha) * ease((progress - 0.4) / 0.6)) as u8;
        }
        _ => *layer = Layer::absent(),
    }
}

impl Layer {
    fn absent() -> Self {
        let color = Color::WHITE;
        Self::Text(Text { outlines: Vec::new(), color, writes_itself: false, tremor: 0.0 })
    }
}

/// Grows from its middle to a little over its size, and back.
fn spring(path: &mut Path, progress: f32) {
    let (middle, left) = (Area::from(path.bounds()).center(), 1.0 - progress);
    let scale = (1.0 - 2.2 * left.powi(3) + 1.2 * left * left).max(0.01);
    if let Some(swollen) = path.clone().transform(carried(middle, middle, scale, 0.0)) {
        *path = swollen;
    }
}
