//! What has been decoded and measured, which outlives the film that asked for it.

use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use retablo_base::{Cancel, Cancelled};
use retablo_media::Cache;

use super::Sample;
use super::measure::{self, HOP, MARGINS};
use crate::{Bus, Error, Mix, RATE, Score};

/// The samples that are measured at a go.
pub const CHUNK: usize = 200;

/// A loop's range is that of its first minutes.
const SURVEYED: i64 = 600 * RATE as i64;

/// Loudness grows as this power of the level (Stevens's law).
const LOUDNESS: f32 = 0.6;

type Kept<K, V> = LazyLock<Cache<K, Result<V, Arc<Error>>>>;

/// The last few, so that the next chunk of a sound finds it ready.
static MIXES: Kept<u64, Arc<Mix>> = LazyLock::new(|| Cache::new(4, |_| 1));
static RANGES: Kept<u64, Range> = LazyLock::new(|| Cache::new(4096, |_| 1));
/// 32 MB, or half an hour of sound.
static CHUNKS: Kept<(u64, usize), Arc<[Sample]>> = LazyLock::new(|| Cache::new(1024, |_| 1));

/// How far a sound goes, in time and in loudness.
#[derive(Clone, Copy, Default)]
pub struct Range {
    pub samples: usize,
    quiet: f32,
    loud: f32,
}

impl Range {
    fn of(mix: &Mix, cancel: &Cancel) -> Result<Self, Error> {
        let length = mix.plays.iter().map(|play| play.end).max().unwrap_or(0);
        let (mut block, mut levels) = (vec![[0.0; 2]; RATE as usize], Vec::new());
        for start in (0..length.min(SURVEYED)).step_by(block.len()) {
            cancel.check()?;
            block.truncate((length - start) as usize);
            mix.render(&Bus::ALL, start, &mut block)?;
            let level = |run: &[f32]| (run.iter().map(|sample| sample * sample).sum::<f32>() / run.len() as f32).sqrt();
            levels.extend(block.as_flattened().chunks(5 * HOP).map(level));
        }
        levels.sort_by(f32::total_cmp);
        // A long silence must not lower what counts as loud.
        let sounding = &levels[levels.partition_point(|level| *level < levels[levels.len() - 1] / 30.0)..];
        let at = |levels: &[f32], share: f32| {
            levels.get((levels.len() as f32 * share) as usize).map_or(0.0, |level| level.powf(LOUDNESS))
        };
        // Music that never rests has its lulls taken for rest, but a steady tone is loud throughout.
        let loud = at(sounding, 0.97);
        Ok(Self { samples: (length as usize).div_ceil(HOP), quiet: at(&levels, 0.05).min(loud * 0.6), loud })
    }

    pub fn relative(self, level: f32) -> f32 {
        ((level.powf(LOUDNESS) - self.quiet) / (self.loud - self.quiet).max(1e-3)).clamp(0.0, 1.0)
    }
}

/// A sound that plays alone from second 0. `key` stands for all that `score` would give, and for its files' stamps.
pub struct Solo<'a> {
    pub key: u64,
    pub score: &'a dyn Fn() -> Score,
    pub cancel: &'a Cancel,
}

impl Solo<'_> {
    pub fn range(&self) -> Result<Range, Cancelled> {
        heard(self.kept(&RANGES, self.key, || Ok(Range::of(&*self.mix()?, self.cancel)?)))
    }

    pub fn chunk(&self, index: usize) -> Result<Arc<[Sample]>, Cancelled> {
        heard(self.kept(&CHUNKS, (self.key, index), || {
            let mut frames = vec![[0.0; 2]; MARGINS.0 + (CHUNK - 1) * HOP + MARGINS.1];
            let start = (index * CHUNK * HOP) as i64 - MARGINS.0 as i64;
            self.mix()?.render(&Bus::ALL, start, &mut frames).map_err(Error::Io)?;
            Ok(measure::samples(&frames).into())
        }))
    }

    fn mix(&self) -> Result<Arc<Mix>, Arc<Error>> {
        self.kept(&MIXES, self.key, || Ok(Arc::new(Mix::load((self.score)(), self.cancel)?)))
    }

    /// A failure is not kept, and work that another thread gave up is taken over.
    fn kept<K: Clone + Eq + Hash, V: Clone>(
        &self,
        cache: &Kept<K, V>,
        key: K,
        make: impl Fn() -> Result<V, Arc<Error>>,
    ) -> Result<V, Arc<Error>> {
        loop {
            match cache.get(&key, &make).inspect_err(|_| cache.forget(&key)) {
                Err(error) if matches!(*error, Error::Cancelled) && self.cancel.check().is_ok() => {}
                made => return made,
            }
        }
    }
}

/// With no room for a scratch file nothing is heard, and the picture is drawn all the same.
fn heard<V: Default>(made: Result<V, Arc<Error>>) -> Result<V, Cancelled> {
    made.or_else(|error| if matches!(*error, Error::Cancelled) { Err(Cancelled) } else { Ok(V::default()) })
}
