//! Values over time. A run is recorded as these, so any moment can be read back exactly.

use retablo_base::TextRange;

/// Two times closer than this are one moment.
pub const INSTANT: f64 = 1e-7;

/// A stretch of time, and the line of the file that asked for it.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: f64,
    pub end: f64,
    pub line: TextRange,
}

impl Span {
    pub fn seconds(self) -> f64 {
        self.end - self.start
    }

    pub fn at(self, share: f64) -> f64 {
        self.start + self.seconds() * share
    }

    pub fn part(self, from: f64, to: f64) -> Self {
        Self { start: self.at(from), end: self.at(to), ..self }
    }

    /// The `seconds` that follow this span.
    pub fn after(self, seconds: f64) -> Self {
        Self { start: self.end, end: self.end + seconds, ..self }
    }

    /// Its start, for at most `seconds`.
    pub fn first(self, seconds: f64) -> Self {
        Self { end: self.end.min(self.start + seconds), ..self }
    }
}

/// A number that moves in cubic pieces. Each piece starts from wherever the curve then is and drops
/// whatever was planned for later, so the curve never jumps and a plan can always be overruled.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// Ordered by their start.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    span: Span,
    from: f32,
    to: f32,
    /// At its start and its end, in change per whole span.
    slopes: [f32; 2],
    glides: bool,
}

impl Piece {
    fn value(&self, time: f64) -> f32 {
        if time >= self.span.end - INSTANT {
            return self.to;
        }
        let share = ((time - self.span.start) / self.span.seconds()).max(0.0) as f32;
        let rest = 1.0 - share;
        self.from
            + (self.to - self.from) * smooth(share)
            + share * rest * (self.slopes[0] * rest - self.slopes[1] * share)
    }
}

impl Curve {
    pub fn value(&self, time: f64) -> f32 {
        self.piece_at(time).map_or(0.0, |piece| piece.value(time))
    }

    /// Where it ends up.
    pub fn goal(&self) -> f32 {
        self.pieces.last().map_or(0.0, |piece| piece.to)
    }

    /// The last piece that is planned, if it is not over at `time`.
    pub fn under_way(&self, time: f64) -> Option<Span> {
        self.pieces.last().map(|piece| piece.span).filter(|span| span.end > time + INSTANT)
    }

    /// The piece that it is in at `time`, or else the one that left it there.
    pub fn last_move(&self, time: f64) -> Option<Span> {
        self.piece_at(time).map(|piece| piece.span)
    }

    /// Moves to `to`, leaving and arriving with these slopes, in change per whole span.
    pub fn shape(&mut self, span: Span, to: f32, slopes: [f32; 2]) {
        let from = self.value(span.start);
        let kept = self.pieces.partition_point(|piece| piece.span.start < span.start - INSTANT);
        self.pieces.truncate(kept);
        let rests_there = self.under_way(span.start).is_none() && self.goal() == to && from == to;
        if !rests_there || slopes != [0.0; 2] {
            self.pieces.push(Piece { span, from, to, slopes, glides: false });
        }
    }

    /// Eases to `to`, but takes over the speed of a glide that ends as this one starts. That one is
    /// reshaped to arrive moving, which is how steps add up to a walk without knowing what comes next.
    pub fn glide(&mut self, span: Span, to: f32) {
        self.shape(span, to, [0.0; 2]);
        let Some((new, older)) = self.pieces.split_last_mut().filter(|(new, _)| new.span.start == span.start) else {
            return;
        };
        new.glides = true;
        let Some(old) = older.last_mut().filter(|old| old.glides && (old.span.end - span.start).abs() < INSTANT) else {
            return;
        };
        let seconds = [old.span.seconds() as f32, span.seconds() as f32];
        let speeds = [(old.to - old.from) / seconds[0], (new.to - new.from) / seconds[1]];
        // The harmonic mean is at most twice the slower speed, so neither piece overshoots.
        let speed = 2.0 * speeds[0] * speeds[1] / (speeds[0] + speeds[1]);
        if speeds[0] * speeds[1] > 0.0 && speed.is_finite() {
            old.slopes[1] = speed * seconds[0];
            new.slopes[0] = speed * seconds[1];
        }
    }

    /// A copy that forgets what was over before `time`.
    pub fn since(&self, time: f64) -> Self {
        Self { pieces: self.pieces[self.begun(time).saturating_sub(1)..].to_vec() }
    }

    fn piece_at(&self, time: f64) -> Option<&Piece> {
        self.pieces[..self.begun(time)].last()
    }

    fn begun(&self, time: f64) -> usize {
        match self.pieces.last() {
            Some(last) if last.span.start > time + INSTANT => {
                self.pieces.partition_point(|piece| piece.span.start <= time + INSTANT)
            }
            _ => self.pieces.len(),
        }
    }
}

/// A value that changes at once, at given times. As with a curve, a change drops those planned for later.
#[derive(Clone, Debug, Default)]
pub struct Marks<T> {
    first: T,
    changes: Vec<(f64, T)>,
}

impl<T: Clone + PartialEq> Marks<T> {
    pub fn new(first: T) -> Self {
        Self { first, changes: Vec::new() }
    }

    pub fn at(&self, time: f64) -> &T {
        self.changes[..self.made(time)].last().map_or(&self.first, |(_, value)| value)
    }

    /// When the value that holds at `time` was set.
    pub fn changed(&self, time: f64) -> f64 {
        self.changes[..self.made(time)].last().map_or(0.0, |&(at, _)| at)
    }

    pub fn set(&mut self, time: f64, value: T) {
        self.changes.truncate(self.made(time));
        if *self.at(time) != value {
            self.changes.push((time, value));
        }
    }

    /// Whether it changed to `value` after `from` and no later than `to`.
    pub fn became(&self, value: &T, from: f64, to: f64) -> bool {
        self.changes[self.made(from.min(to))..self.made(to)].iter().any(|(_, changed)| changed == value)
    }

    /// A copy that forgets what was over well before `time`.
    pub fn since(&self, time: f64) -> Self {
        let kept = self.made(time).saturating_sub(4);
        let first = self.changes[..kept].last().map_or(&self.first, |(_, value)| value).clone();
        Self { first, changes: self.changes[kept..].to_vec() }
    }

    fn made(&self, time: f64) -> usize {
        self.changes.partition_point(|&(at, _)| at <= time + INSTANT)
    }
}

/// From 0 to 1, leaving and arriving at rest.
pub fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(start: f64, end: f64) -> Span {
        Span { start, end, line: TextRange::default() }
    }

    #[test]
    fn a_new_piece_starts_from_where_the_old_one_had_got_to() {
        let mut curve = Curve::default();
        curve.shape(span(0.0, 2.0), 10.0, [0.0; 2]);
        curve.shape(span(2.0, 3.0), 99.0, [0.0; 2]);
        curve.shape(span(1.0, 2.0), -5.0, [0.0; 2]);
        assert_eq!([0.0, 1.0, 1.5, 2.0, 9.0].map(|time| curve.value(time)), [0.0, 5.0, 0.0, -5.0, -5.0]);
    }

    #[test]
    fn glides_in_a_row_keep_their_speed() {
        let mut curve = Curve::default();
        for second in 0..4 {
            curve.glide(span(second.into(), (second + 1).into()), (second + 1) as f32);
        }
        assert_eq!([1.25, 2.0, 2.75].map(|time| curve.value(time)), [1.25, 2.0, 2.75]);
        assert!(curve.value(0.1) < 0.05 && curve.value(3.9) > 3.95);
    }
}
