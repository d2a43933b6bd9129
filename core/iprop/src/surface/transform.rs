//! The eight ways to turn and mirror a rectangle (§10.5).

use super::Area;
use crate::Vec2;

/// One of the eight ways to turn and mirror a part, in the order of §10.5. Turns are counterclockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    Identity,
    Rotate90,
    Rotate180,
    Rotate270,
    MirrorX,
    MirrorY,
    Transpose,
    AntiTranspose,
}

impl Transform {
    /// Indexed by kind.
    pub const ALL: [Transform; 8] = {
        use Transform::*;
        [Identity, Rotate90, Rotate180, Rotate270, MirrorX, MirrorY, Transpose, AntiTranspose]
    };

    /// The transform of a part call's `rot` (divided by 90), `mirror_x` and `mirror_y`.
    pub fn new(quarter_turns: usize, mirror_x: bool, mirror_y: bool) -> Transform {
        Transform::ALL[quarter_turns % 4].then(Transform::from_steps(mirror_x, mirror_y, false))
    }

    /// Each transform reverses x or not, reverses y or not, and then swaps the axes or not.
    fn from_steps(reverse_x: bool, reverse_y: bool, swap: bool) -> Transform {
        match (reverse_x, reverse_y, swap) {
            (false, false, false) => Transform::Identity,
            (true, false, true) => Transform::Rotate90,
            (true, true, false) => Transform::Rotate180,
            (false, true, true) => Transform::Rotate270,
            (true, false, false) => Transform::MirrorX,
            (false, true, false) => Transform::MirrorY,
            (false, false, true) => Transform::Transpose,
            (true, true, true) => Transform::AntiTranspose,
        }
    }

    fn reverses(self) -> (bool, bool) {
        use Transform::*;
        (
            matches!(self, Rotate90 | Rotate180 | MirrorX | AntiTranspose),
            matches!(self, Rotate180 | Rotate270 | MirrorY | AntiTranspose),
        )
    }

    fn swaps(self) -> bool {
        matches!(self, Transform::Rotate90 | Transform::Rotate270 | Transform::Transpose | Transform::AntiTranspose)
    }

    /// The pair, exchanged if this transform exchanges the axes.
    pub(crate) fn orient<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.swaps() { (y, x) } else { (x, y) }
    }

    pub(crate) fn orient_scale(self, scale: Vec2) -> Vec2 {
        let (x, y) = self.orient((scale.x, scale.y));
        Vec2::new(x, y)
    }

    pub(crate) fn then(self, next: Transform) -> Transform {
        let ((x, y), (next_x, next_y)) = (self.reverses(), self.orient(next.reverses()));
        Transform::from_steps(x != next_x, y != next_y, self.swaps() != next.swaps())
    }

    /// Where a point of a rectangle of this `size` goes.
    pub(crate) fn point(self, point: Vec2, size: Vec2) -> Vec2 {
        let (reverse_x, reverse_y) = self.reverses();
        let x = if reverse_x { size.x - point.x } else { point.x };
        let y = if reverse_y { size.y - point.y } else { point.y };
        let (x, y) = self.orient((x, y));
        Vec2::new(x, y)
    }

    /// Where an area of a canvas of this size goes.
    pub(crate) fn area(self, area: Area, width: i64, height: i64) -> Area {
        let (reverse_x, reverse_y) = self.reverses();
        let x = if reverse_x { width - area.columns().end } else { area.x };
        let y = if reverse_y { height - area.rows().end } else { area.y };
        let ((x, y), (width, height)) = (self.orient((x, y)), self.orient((area.width, area.height)));
        Area { x, y, width, height }
    }

    /// Which pixel of a canvas of this size comes to `(x, y)`.
    #[inline]
    pub(crate) fn source(self, x: i64, y: i64, width: i64, height: i64) -> (i64, i64) {
        let ((x, y), (reverse_x, reverse_y)) = (self.orient((x, y)), self.reverses());
        (if reverse_x { width - 1 - x } else { x }, if reverse_y { height - 1 - y } else { y })
    }
}
