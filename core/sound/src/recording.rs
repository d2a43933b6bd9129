//! Decoded sound, and what is measured of it on the way.

use std::io;
use std::sync::Arc;

use ebur128::{EbuR128, Mode};
use retablo_base::Cancel;

use crate::decode::Sink;
use crate::fault::Stop;
use crate::library::Source;
use crate::scratch::{PAGE, Pages};
use crate::{Frame, RATE, frames, slabs};

/// −50 dBFS.
const AUDIBLE: f32 = 0.003;
/// How many of [`Contour::powers`] make a second.
pub const STEPS: usize = 10;
/// The meter's filter needs this rate at least.
const LOWEST_RATE: u32 = 8_000;

#[derive(Clone, Debug)]
pub struct Recording {
    store: Store,
    pub length: i64,
    /// Without the silence at either end.
    pub audible: (i64, i64),
    /// Of all that was decoded, kept or not.
    pub contour: Arc<Contour>,
}

#[derive(Clone, Debug)]
enum Store {
    Pages(Arc<Pages>),
    Slabs(Source),
}

/// How long and how loud a sound is.
#[derive(Debug, Default)]
pub struct Contour {
    pub seconds: f64,
    /// In LUFS. `None` for silence.
    pub loudness: Option<f64>,
    /// The loudness of each step, as a power.
    pub powers: Vec<f32>,
}

pub struct Listener {
    meter: EbuR128,
    rate: u32,
    heard: usize,
    powers: Vec<f32>,
}

impl Recording {
    /// Keeps the first `most` frames that `make` gives.
    pub fn new(most: i64, cancel: &Cancel, make: impl FnOnce(Sink<'_>) -> Result<(), Stop>) -> Result<Self, Stop> {
        let (mut listener, mut pages, mut waiting) = (Listener::new(RATE), Pages::default(), Vec::new());
        let (mut length, mut audible) = (0, None::<(i64, i64)>);
        make(&mut |frames| {
            cancel.check()?;
            listener.hear(frames);
            let frames = &frames[..frames.len().min((most - length) as usize)];
            let is_audible = |frame: &Frame| frame[0].abs().max(frame[1].abs()) > AUDIBLE;
            if let Some((first, last)) = frames.iter().position(is_audible).zip(frames.iter().rposition(is_audible)) {
                audible = Some((audible.map_or(length + first as i64, |known| known.0), length + last as i64 + 1));
            }
            length += frames.len() as i64;
            waiting.extend_from_slice(frames);
            waiting.chunks_exact(PAGE).try_for_each(|page| pages.push(page))?;
            waiting.drain(..waiting.len() / PAGE * PAGE);
            Ok(())
        })?;
        pages.push(&waiting)?;
        let contour = listener.finish();
        let audible = audible.unwrap_or((0, if contour.loudness.is_some() { length } else { 0 }));
        Ok(Self { store: Store::Pages(Arc::new(pages)), length, audible, contour: Arc::new(contour) })
    }

    pub fn of_slabs(source: Source, contour: Arc<Contour>) -> Self {
        let length = frames(contour.seconds);
        Self { store: Store::Slabs(source), length, audible: (0, length), contour }
    }

    /// In LUFS. `None` for silence.
    pub fn loudness(&self) -> Option<f64> {
        self.contour.loudness
    }

    /// Past its end is silence.
    pub fn read(&self, from: i64, frames: &mut [Frame]) -> io::Result<()> {
        let (inside, past) = frames.split_at_mut((self.length - from).clamp(0, frames.len() as i64) as usize);
        past.fill([0.0; 2]);
        match &self.store {
            Store::Pages(pages) => pages.read(from as usize, inside),
            Store::Slabs(source) => slabs::read(source, from, inside),
        }
    }

    /// All of it and `tail` frames of silence, a block at a time.
    pub fn stream(&self, tail: i64, mut each: impl FnMut(&mut [Frame]) -> Result<(), Stop>) -> Result<(), Stop> {
        let (mut block, length) = (vec![[0.0; 2]; 2 * PAGE], self.length + tail);
        for from in (0..length).step_by(block.len()) {
            block.truncate((length - from) as usize);
            self.read(from, &mut block)?;
            each(&mut block)?;
        }
        Ok(())
    }
}

impl Listener {
    pub fn new(rate: u32) -> Self {
        let meter = EbuR128::new(2, rate.max(LOWEST_RATE), Mode::I | Mode::HISTOGRAM).expect("the format is valid");
        Self { meter, rate, heard: 0, powers: Vec::new() }
    }

    pub fn hear(&mut self, mut frames: &[Frame]) {
        let step = self.step();
        while !frames.is_empty() {
            let (now, later) = frames.split_at((step - self.heard % step).min(frames.len()));
            self.meter.add_frames_f32(now.as_flattened()).expect("frames are whole");
            (self.heard, frames) = (self.heard + now.len(), later);
            if self.heard.is_multiple_of(step) {
                let loudness = self.meter.loudness_window(1000 / STEPS as u32).expect("the meter keeps four steps");
                self.powers.push(10_f64.powf(loudness / 10.0) as f32);
            }
        }
    }

    pub fn finish(mut self) -> Contour {
        let (seconds, steps) = (self.heard as f64 / f64::from(self.rate), self.heard.div_ceil(self.step()));
        // Loudness is measured over windows of four steps.
        self.hear(&vec![[0.0; 2]; (4 * self.step()).saturating_sub(self.heard)]);
        self.powers.truncate(steps);
        let loudness = self.meter.loudness_global().ok().filter(|loudness| loudness.is_finite());
        Contour { seconds, loudness, powers: self.powers }
    }

    fn step(&self) -> usize {
        self.rate as usize / STEPS
    }
}
