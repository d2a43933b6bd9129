//! Many seeds of one prop: running them on all cores, and packing them into a sprite sheet.

mod atlas;
mod encode;
mod gate;
mod grid;
mod traps;

use std::convert::Infallible;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;

use retablo_base::{Cancel, Cancelled, FrameRequest, Picture, Run, RunError, RunOptions, Still, Summary, Work, limits};

use self::atlas::Atlas;
pub use self::atlas::is_atlas;
pub use self::gate::{BACKGROUND_RUN_BYTES, GATE, GLANCE, Lease, Urgency};
use self::grid::Grid;
pub use self::grid::Layout;
pub use self::traps::{SeedTrap, Traps, is_same_trap};

pub const MOST_SPRITES: u64 = 65_536;

pub struct Sheet {
    pub png: Vec<u8>,
    /// JSON, ready to be written beside the picture.
    pub atlas: String,
}

/// Runs `seeds` with the inputs, size and fuel of `options`, and packs them row by row. The atlas
/// calls the picture `image_name`. The bytes do not depend on the number of cores.
///
/// A trap is that of the lowest seed that has one, and names it. A work that is no prop, and a
/// sheet past a limit, are [`RunError::Usage`].
pub fn make(
    work: &Arc<dyn Work>,
    options: &RunOptions,
    seeds: RangeInclusive<u32>,
    layout: Layout,
    image_name: &str,
    cancel: &Cancel,
) -> Result<Sheet, RunError> {
    let controls = work.controls().ok_or_else(|| RunError::Usage("only a prop has a sheet of seeds".to_owned()))?;
    let count = (u64::from(*seeds.end()) + 1).saturating_sub(u64::from(*seeds.start()));
    let grid = Grid::new(count, options.size.unwrap_or(controls.size), layout).map_err(RunError::Usage)?;
    let atlas = Atlas::new(image_name, grid, controls.size);
    let sprites = in_parallel(count as usize, |index| {
        let seed = seeds.start() + index as u32;
        with_run(work, options, seed, Urgency::Awaited, cancel, |run| {
            let (still, picture) = still_of(run, cancel)?;
            Ok((picture, atlas.entry(index, seed, &still, run)?))
        })
    })?;
    let (pictures, entries): (Vec<Picture>, Vec<String>) = sprites.into_iter().unzip();
    Ok(Sheet { png: encode::png(grid, &pictures, cancel)?, atlas: atlas.text(&entries) })
}

/// The traps of seeds 0 to `count - 1`, all of which are run. `options` must fit the work.
pub fn try_seeds(work: &Arc<dyn Work>, options: &RunOptions, count: u32) -> Traps {
    /// Traps are grouped after each batch, so that a million of them are never held.
    const BATCH: u32 = 4096;
    let (mut traps, never) = (Traps::default(), Cancel::default());
    for first in (0..count).step_by(BATCH as usize) {
        let Ok(batch) = in_parallel::<_, Infallible>(BATCH.min(count - first) as usize, |index| {
            Ok(match with_run(work, options, first + index as u32, Urgency::Awaited, &never, |_| Ok(())) {
                Err(RunError::Trap(trap)) => Some(trap),
                _ => None,
            })
        });
        for (seed, trap) in (first..).zip(batch) {
            traps.note(seed, trap.as_deref());
        }
    }
    traps
}

/// Runs one seed under the memory cap, which holds until `keep` has taken what it wants.
pub fn with_run<T>(
    work: &Arc<dyn Work>,
    options: &RunOptions,
    seed: u32,
    urgency: Urgency,
    cancel: &Cancel,
    keep: impl FnOnce(&dyn Run) -> Result<T, RunError>,
) -> Result<T, RunError> {
    let _pass = GATE.admit(bytes_to_run(&**work, options), urgency, cancel)?;
    let run = work.clone().run(&RunOptions { seed: Some(seed), ..options.clone() }, cancel)?;
    keep(&*run)
}

/// What a run can hold, and the copy of its picture that it hands over.
pub fn bytes_to_run(work: &dyn Work, options: &RunOptions) -> u64 {
    let size = options.size.or_else(|| Some(work.controls()?.size));
    work.memory_bound(options) + size.map_or(0, |size| 4 * u64::from(size.width) * u64::from(size.height))
}

pub fn still_of(run: &dyn Run, cancel: &Cancel) -> Result<(Still, Picture), Cancelled> {
    let Summary::Still(still) = run.summary() else { unreachable!("a work with controls draws a still") };
    let picture = run.frame(FrameRequest { at: 0.0, size: still.size }, cancel)?;
    Ok((still, picture))
}

pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// `job` for each index, in order, or the failure of the lowest index that fails. Indices are taken
/// in order and every job that starts is finished, so that does not depend on timing.
fn in_parallel<T: Send, E: Send>(count: usize, job: impl Fn(usize) -> Result<T, E> + Sync) -> Result<Vec<T>, E> {
    let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = || {
        let mut done = Vec::new();
        while !failed.load(Ordering::Relaxed) {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                break;
            }
            let result = job(index);
            failed.fetch_or(result.is_err(), Ordering::Relaxed);
            done.push((index, result));
        }
        done
    };
    let mut done = thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..cores().min(count)).filter_map(start).collect();
        let mut done = work();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
