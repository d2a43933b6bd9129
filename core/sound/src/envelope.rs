//! A value over the film's time, in straight lines between points.

use crate::frames;

#[derive(Clone, Debug)]
pub struct Envelope {
    /// Never empty, and in order of their frames.
    points: Vec<(i64, f32)>,
}

impl Envelope {
    pub fn flat(value: f32) -> Self {
        Self { points: vec![(i64::MIN / 2, value)] }
    }

    /// Sets off for `value` at `from`, from wherever it is then, and forgets what it was to do later.
    pub fn glide(&mut self, from: f64, seconds: f64, value: f32) {
        let (start, now) = (frames(from), self.at(frames(from)));
        self.points.truncate(self.points.partition_point(|point| point.0 < start));
        self.points.extend([(start, now), (start + frames(seconds).max(1), value)]);
    }

    pub fn at(&self, frame: i64) -> f32 {
        self.before(self.points.partition_point(|point| point.0 <= frame), frame)
    }

    /// Its values from a frame on.
    pub fn from(&self, start: i64) -> impl Iterator<Item = f32> {
        let mut next = self.points.partition_point(|point| point.0 <= start);
        (start..).map(move |frame| {
            while self.points.get(next).is_some_and(|point| point.0 <= frame) {
                next += 1;
            }
            self.before(next, frame)
        })
    }

    pub fn is_ever(&self, value: f32) -> bool {
        self.points.iter().any(|point| point.1 == value)
    }

    /// One minus it.
    pub fn complement(&self) -> Self {
        Self { points: self.points.iter().map(|&(frame, value)| (frame, 1.0 - value)).collect() }
    }

    #[inline]
    fn before(&self, next: usize, frame: i64) -> f32 {
        let (start, from) = self.points[next - 1];
        match self.points.get(next) {
            Some(&(end, to)) if to != from => from + (to - from) * ((frame - start) as f32 / (end - start) as f32),
            _ => from,
        }
    }
}
