//! What has been learnt of each version of a file. It lasts as long as the process, within a
//! budget, so an edit of the pliego decodes nothing again.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use retablo_base::{Cancel, Stamp};
use retablo_media::Cache;
use retablo_mesa::ir::Word;

use crate::decode::{self, Sink};
use crate::fault::{Fault, Stop};
use crate::recording::{Contour, Listener, Recording};
use crate::{Frame, RATE};

/// Of the scratch file, besides what a mix holds.
const RECORDING_BYTES: usize = 512 << 20;
const CONTOUR_BYTES: usize = 16 << 20;

/// `None` if the making was stopped.
type Shelf<K, V> = LazyLock<Cache<K, Option<Result<V, Fault>>>>;
type Lengths = HashMap<PathBuf, (Option<Stamp>, Option<f64>)>;

static RECORDINGS: Shelf<(Source, Treatment, i64), Recording> = LazyLock::new(|| {
    Cache::new(RECORDING_BYTES, |made| match made {
        // A very long song must not be crowded out by the takes that sound over it.
        Some(Ok(recording)) => (recording.length as usize * size_of::<Frame>()).clamp(1 << 16, RECORDING_BYTES / 4),
        _ => 1 << 16,
    })
});
static CONTOURS: Shelf<Source, Arc<Contour>> = LazyLock::new(|| {
    Cache::new(CONTOUR_BYTES, |made| match made {
        Some(Ok(contour)) => 512 + size_of_val(&contour.powers[..]),
        _ => 512,
    })
});
static LENGTHS: LazyLock<Mutex<Lengths>> = LazyLock::new(Mutex::default);

/// A file as it is on the disk.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// The start and length of the stretch of a video, in frames.
    clip: Option<(i64, i64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Treatment {
    Plain,
    Room {
        name: Word,
        side: u32,
    },
    Radio,
    Seam,
    /// A few seconds of it, by their number.
    Slab(i64),
    /// The seam of its slabs, when it is taken to be this long.
    SlabSeam(i64),
}

impl Source {
    pub fn new(path: &Path, clip: Option<(i64, i64)>) -> Self {
        Self { path: path.to_owned(), stamp: path.metadata().ok().as_ref().map(Stamp::from), clip }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its first `most` frames.
    pub fn plain(&self, most: i64, cancel: &Cancel) -> Result<Recording, Stop> {
        let recording = self.treated(Treatment::Plain, most, cancel, |sink| self.decode(sink))?;
        if CONTOURS.peek(self).is_none() {
            CONTOURS.get(self, || Some(Ok(recording.contour.clone())));
        }
        Ok(recording)
    }

    pub fn treated(
        &self,
        treatment: Treatment,
        most: i64,
        cancel: &Cancel,
        make: impl Fn(Sink<'_>) -> Result<(), Stop>,
    ) -> Result<Recording, Stop> {
        kept(&RECORDINGS, &(self.clone(), treatment, most), || Recording::new(most, cancel, &make))
    }

    /// Reads it all, at its own rate, and keeps none of its sound.
    pub fn contour(&self, cancel: &Cancel) -> Result<Arc<Contour>, Stop> {
        kept(&CONTOURS, self, || {
            let mut listener = None;
            let mut hear = |rate: u32, frames: &[Frame]| -> Result<(), Stop> {
                listener.get_or_insert_with(|| Listener::new(rate)).hear(frames);
                Ok(cancel.check()?)
            };
            match self.clip {
                Some(_) => self.decode(&mut |frames| hear(RATE, frames))?,
                None => decode::at_own_rate(&self.path, &mut hear)?,
            }
            Ok(Arc::new(listener.map(Listener::finish).unwrap_or_default()))
        })
    }

    /// `None` if it has not been read yet.
    pub fn known_contour(&self) -> Option<Result<Arc<Contour>, Fault>> {
        CONTOURS.peek(self).flatten()
    }

    /// Its seconds, if its header tells them.
    pub fn stated_length(&self) -> Option<f64> {
        if let Some((_, length)) = self.clip {
            return Some(crate::seconds(length));
        }
        let lengths = || LENGTHS.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lengths().get(&self.path).copied().filter(|(stamp, _)| *stamp == self.stamp);
        let (_, length) = known.unwrap_or_else(|| {
            let stated = (self.stamp, decode::stated_length(&self.path));
            lengths().insert(self.path.clone(), stated);
            stated
        });
        length
    }

    fn decode(&self, sink: Sink<'_>) -> Result<(), Stop> {
        match self.clip {
            Some((from, length)) => decode::clip(&self.path, from, length, sink),
            None => decode::sound(&self.path, sink),
        }
    }
}

/// If another thread was making it and is stopped, this one starts again.
fn kept<K: Clone + Eq + Hash, V: Clone>(
    shelf: &Shelf<K, V>,
    key: &K,
    make: impl Fn() -> Result<V, Stop>,
) -> Result<V, Stop> {
    loop {
        let mut stopped = None;
        let made = shelf.get(key, || match make() {
            Ok(made) => Some(Ok(made)),
            Err(Stop::Fault(fault)) => Some(Err(fault)),
            Err(stop) => {
                stopped = Some(stop);
                None
            }
        });
        // Permissions and ffmpeg can be put right with no change to the stamp.
        if matches!(made, None | Some(Err(Fault::Unreadable(_) | Fault::NoFfmpeg))) {
            shelf.forget(key);
        }
        match (made, stopped) {
            (Some(made), _) => return Ok(made?),
            (None, Some(stop)) => return Err(stop),
            (None, None) => {}
        }
    }
}
