//! Seeded chance, from the canon's series.

use glam::{Vec2, vec2};
use retablo_mesa::ir::random::{Series, seed, seed_in_take};

#[derive(Clone, Debug)]
pub struct Dice(Series);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Series::new(seed))
    }

    /// The material of `identity` in one take.
    pub fn of(identity: &str, take: u32) -> Self {
        Self::new(seed_in_take(seed(identity), take))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.next_unit() as f32
    }

    /// Up to `reach` either side of zero.
    pub fn jitter(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn nudge(&mut self, reach: f32) -> Vec2 {
        vec2(self.jitter(reach), self.jitter(reach))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_unit() * count as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
