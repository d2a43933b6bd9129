//! A long file decoded a few seconds at a time, as they are wanted, so that listening starts at once.

use std::io;
use std::sync::Arc;

use retablo_base::Cancel;
use retablo_base::limits::FILM_SECONDS;

use crate::fault::Stop;
use crate::library::{Source, Treatment};
use crate::recording::{Contour, Recording};
use crate::{Error, Frame, RATE, decode, frames};

const SECONDS: u32 = 4;
const FRAMES: i64 = (SECONDS * RATE) as i64;
/// In seconds. A shorter file is decoded whole.
const LONG: f64 = 30.0;
/// In seconds. A file whose header is further out, such as a chain of Oggs, cannot be sought in.
const HEADER_SLACK: f64 = 0.5;

/// `None` if the file is better decoded whole. Until it has been read through, the loudest of three slabs gives its level.
pub fn open(source: &Source, cancel: &Cancel) -> Result<Option<Recording>, Stop> {
    let (known, stated) = (source.known_contour().transpose()?, source.stated_length());
    let agrees = |seconds: f64| stated.is_none_or(|stated| (stated - seconds).abs() < HEADER_SLACK);
    let seconds = known.as_ref().map(|contour| contour.seconds).or(stated);
    let Some(seconds) = seconds.filter(|&seconds| (LONG..FILM_SECONDS).contains(&seconds) && agrees(seconds)) else {
        return Ok(None);
    };
    let mut levels = Vec::new();
    for quarter in 1..4 {
        match slab(source, frames(seconds) * quarter / 4 / FRAMES, cancel) {
            Ok(slab) => levels.extend(slab.loudness()),
            Err(Stop::Fault(_)) => return Ok(None),
            Err(error) => return Err(error),
        }
    }
    let guess = || Arc::new(Contour { seconds, loudness: levels.into_iter().reduce(f64::max), powers: Vec::new() });
    Ok(Some(Recording::of_slabs(source.clone(), known.unwrap_or_else(guess))))
}

/// A slab that cannot be decoded is silent, until reading the file through finds it broken and tells.
pub fn read(source: &Source, mut from: i64, mut frames: &mut [Frame]) -> io::Result<()> {
    while !frames.is_empty() {
        let (now, later) = frames.split_at_mut(((FRAMES - from % FRAMES) as usize).min(frames.len()));
        match slab(source, from / FRAMES, &Cancel::default()) {
            Ok(slab) => slab.read(from % FRAMES, now)?,
            Err(Stop::Error(Error::Io(error))) => return Err(error),
            Err(_) => now.fill([0.0; 2]),
        }
        (from, frames) = (from + now.len() as i64, later);
    }
    Ok(())
}

fn slab(source: &Source, index: i64, cancel: &Cancel) -> Result<Recording, Stop> {
    let first = (index as u32).saturating_mul(SECONDS);
    source.treated(Treatment::Slab(index), FRAMES, cancel, |sink| decode::stretch(source.path(), first, SECONDS, sink))
}
