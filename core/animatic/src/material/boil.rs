//! The boil (§7.8): ink takes three poses by turns, with the same geometry and another tremor.

use retablo_canvas::{Path, paths};
use retablo_mesa::ir::Word;

use super::Dice;

/// The canon's `hervor_fps` and `hervor_poses`.
const POSES_A_SECOND: f64 = 8.0;
const POSES: usize = 3;

/// No pose follows itself, and the lengths are primes, so that neighbours seldom fall into step.
const ROUNDS: [&[usize]; 4] =
    [&[0, 1, 2], &[0, 1, 2, 0, 2], &[0, 2, 1, 2, 0, 1, 2], &[0, 1, 2, 1, 0, 2, 1, 2, 0, 2, 1]];

/// One pose of the ink. The default is the drawing as it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boil {
    pose: u8,
    /// How far the ink strays, in tenths of a unit.
    reach: u8,
}

impl Boil {
    /// `seed` picks the round and where it starts. `manner` is a `HERVOR`, and gentle if there is none.
    pub fn at(seconds: f64, seed: u32, manner: Option<Word>) -> Self {
        let reach = match manner {
            Some("no") => return Self::default(),
            Some("dibujado") => 22,
            _ => 10,
        };
        let mut dice = Dice::new(seed);
        let (round, first_pose) = (dice.pick(&ROUNDS), dice.below(POSES));
        // A frame that falls on a change takes the new pose, however its time was rounded.
        let step = (seconds.max(0.0) * POSES_A_SECOND + 1e-6) as usize + dice.below(round.len());
        Self { pose: ((round[step % round.len()] + first_pose) % POSES) as u8, reach }
    }

    /// `share` is how much of the tremor the path takes.
    pub(super) fn shake(self, path: &Path, seed: u32, share: f32) -> Option<Path> {
        if self.reach == 0 || share == 0.0 {
            return Some(path.clone());
        }
        paths::trembled(path, u64::from(seed) << 8 | u64::from(self.pose), f32::from(self.reach) / 10.0 * share)
    }
}
