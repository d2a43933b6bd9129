//! Focus is not blur (§7.9): what is out of it is paler, with a softer edge that makes it larger.

use std::sync::Arc;

use retablo_canvas::{Color, DisplayList, Group, Item, ItemKind, Memo, Paint, Stroke, pen};

/// Wholly out of focus, a colour goes this far towards the haze, and an edge spreads this many units.
const PALING: f32 = 0.36;
const SPREAD: f32 = 4.5;

/// An edge fades out in rings: how far each reaches, and how opaque it is.
const RINGS: [(f32, f32); 3] = [(1.0, 0.14), (0.62, 0.24), (0.3, 0.42)];

#[derive(Clone, Copy, Debug)]
pub struct Defocus {
    /// From 0 to 1.
    pub amount: f32,
    pub haze: Color,
    pub spares_text: bool,
}

impl Defocus {
    /// The soft form of a kept list is kept too, and `memo` saves making it again.
    pub fn apply(self, sharp: &DisplayList, memo: &Memo) -> Arc<DisplayList> {
        let Some(rest) = sharp.rest() else { return self.soften(sharp, memo).into() };
        let source = sharp.items().first().map(|item| item.source);
        let numbers = [rest.sx, rest.kx, rest.ky, rest.sy, rest.tx, rest.ty, self.amount].map(f32::to_bits);
        let key = ("defocused", sharp.digest(), source, numbers, self.haze, self.spares_text);
        memo.keep(key, || self.soften(sharp, memo).kept_at(rest))
    }

    fn soften(self, sharp: &DisplayList, memo: &Memo) -> DisplayList {
        let (spread, mut soft) = (SPREAD * self.amount, DisplayList::new());
        for item in sharp.items() {
            let mut add = |kind| soft.add(Item { kind, source: item.source, is_lettering: item.is_lettering });
            let (path, paint, stroke) = match &item.kind {
                kind if item.is_lettering && self.spares_text => {
                    add(kind.clone());
                    continue;
                }
                ItemKind::Group(group) => {
                    add(ItemKind::Group(Group { list: self.apply(&group.list, memo), ..group.clone() }));
                    continue;
                }
                ItemKind::Fill(path, paint) => (path, paint, None),
                ItemKind::Stroke(path, paint, stroke) => (path, paint, Some(stroke)),
            };
            let paint = paint.tinted(self.haze, PALING * self.amount);
            if let Paint::Solid(color) | Paint::Grained { color, .. } = paint {
                // A speck or a hair that spread as far as a hill does would be a blot.
                let girth =
                    stroke.map_or(path.bounds().width().min(path.bounds().height()), |stroke| stroke.width * 2.0);
                let spread = spread.min(girth * 0.3) * if item.is_lettering { 0.5 } else { 1.0 };
                for (reach, opacity) in RINGS {
                    let ring = stroke.cloned().unwrap_or_else(|| pen(0.0));
                    let ring = Stroke { width: ring.width + 2.0 * spread * reach, ..ring };
                    let faint = color.with_alpha((f32::from(color.alpha) / 255.0).powf(1.6) * opacity);
                    add(ItemKind::Stroke(path.clone(), faint.into(), ring));
                }
            }
            add(match stroke {
                Some(stroke) => ItemKind::Stroke(path.clone(), paint, stroke.clone()),
                None => ItemKind::Fill(path.clone(), paint),
            });
        }
        soft
    }
}
