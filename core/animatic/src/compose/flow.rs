//! Boxes packed in their order into rows or columns, whichever lets them be largest.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::GAP;
use crate::geometry::Area;

/// How much larger a less natural packing must be to win: one column reads in order, and one row
/// is how figures stand.
const PREFERENCE: f32 = 1.12;

#[derive(Clone, Debug, Default)]
pub struct Flow {
    /// Around the origin, at full size.
    pub centers: Vec<Vec2>,
    pub size: Vec2,
    /// At most 1.
    pub scale: f32,
}

impl Flow {
    pub fn best(sizes: &[Vec2], room: Area, prefers_row: bool) -> Self {
        let transposed: Vec<Vec2> = sizes.iter().map(|size| size.yx()).collect();
        let in_rows = measures(sizes).map(|measure| Self::shelves(sizes, measure));
        let in_columns = measures(&transposed).map(|measure| Self::shelves(&transposed, measure).transposed());
        let natural = if prefers_row { Self::shelves(sizes, f32::MAX) } else { Self::shelves(sizes, 0.0) };
        let scaled = |flow: Self| Self { scale: room.scale_for(flow.size).min(1.0), ..flow };
        let natural = scaled(natural);
        let others = in_rows.chain(in_columns).map(scaled).filter(|flow| flow.scale > natural.scale * PREFERENCE);
        let roominess = |flow: &Self| room.scale_for(flow.size);
        others.max_by(|one, other| roominess(one).total_cmp(&roominess(other))).unwrap_or(natural)
    }

    /// Centred rows no wider than `measure`, unless one box is.
    fn shelves(sizes: &[Vec2], measure: f32) -> Self {
        let mut flow = Self { scale: 1.0, ..Self::default() };
        let mut rest = sizes;
        while !rest.is_empty() {
            let count = widths(rest).take_while(|width| *width <= measure).count().max(1);
            let (row, after) = rest.split_at(count);
            let extent = vec2(widths(row).last().unwrap_or(0.0), row.iter().map(|size| size.y).fold(0.0, f32::max));
            let top = if flow.centers.is_empty() { 0.0 } else { flow.size.y + GAP };
            let center =
                |(size, right): (&Vec2, f32)| vec2(right - size.x / 2.0 - extent.x / 2.0, top + extent.y / 2.0);
            flow.centers.extend(row.iter().zip(widths(row)).map(center));
            flow.size = vec2(flow.size.x.max(extent.x), top + extent.y);
            rest = after;
        }
        flow.centers.iter_mut().for_each(|center| center.y -= flow.size.y / 2.0);
        flow
    }

    fn transposed(self) -> Self {
        Self { centers: self.centers.iter().map(|center| center.yx()).collect(), size: self.size.yx(), ..self }
    }
}

/// The width of the first box, of the first two, and so on.
fn widths(sizes: &[Vec2]) -> impl Iterator<Item = f32> {
    sizes.iter().scan(-GAP, |width, size| {
        *width += GAP + size.x;
        Some(*width)
    })
}

/// The row widths worth trying: from the widest box to all in one row.
fn measures(sizes: &[Vec2]) -> impl Iterator<Item = f32> {
    let widest = sizes.iter().map(|size| size.x).fold(1.0, f32::max);
    let whole = widths(sizes).last().unwrap_or(1.0).max(widest) + 1.0;
    (0..=24).map(move |step| widest * (whole / widest).powf(step as f32 / 24.0))
}
