//! Decoded sound, kept in a scratch file so that memory does not grow with the film.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use ebur128::{EbuR128, Mode};
use retablo_base::Cancel;

use crate::decode::{Sink, from_bytes};
use crate::fault::Stop;
use crate::{Frame, RATE};

const FRAME_BYTES: i64 = 8;
/// −50 dBFS.
const AUDIBLE: f32 = 0.003;
/// Loudness is measured over windows of 0.4 s.
const WINDOW: usize = RATE as usize * 4 / 10;

pub struct Library {
    file: Mutex<File>,
    length: i64,
}

/// A stretch of the library.
#[derive(Clone, Copy, Debug)]
pub struct Recording {
    first: i64,
    pub length: i64,
    /// In LUFS. `None` for silence.
    pub loudness: Option<f64>,
    /// Without the silence at either end.
    pub audible: (i64, i64),
}

impl Library {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: Mutex::new(tempfile::tempfile()?), length: 0 })
    }

    /// Keeps the first `most` frames that `make` gives. It may read the library as it goes.
    pub fn add(
        &mut self,
        most: i64,
        cancel: &Cancel,
        make: impl FnOnce(&Self, Sink<'_>) -> Result<(), Stop>,
    ) -> Result<Recording, Stop> {
        let mut meter = EbuR128::new(2, RATE, Mode::I | Mode::HISTOGRAM).expect("the format is valid");
        let (mut length, mut audible) = (0, None::<(i64, i64)>);
        let mut writer = BufWriter::with_capacity(1 << 18, Appender { library: self, at: self.length * FRAME_BYTES });
        make(self, &mut |frames| {
            cancel.check()?;
            let frames = &frames[..frames.len().min((most - length) as usize)];
            let is_audible = |frame: &Frame| frame[0].abs().max(frame[1].abs()) > AUDIBLE;
            if let Some((first, last)) = frames.iter().position(is_audible).zip(frames.iter().rposition(is_audible)) {
                audible = Some((audible.map_or(length + first as i64, |known| known.0), length + last as i64 + 1));
            }
            meter.add_frames_f32(frames.as_flattened()).expect("frames are whole");
            length += frames.len() as i64;
            Ok(frames.as_flattened().iter().try_for_each(|sample| writer.write_all(&sample.to_le_bytes()))?)
        })?;
        writer.flush()?;
        drop(writer);
        meter.add_frames_f32(&vec![0.0; 2 * WINDOW.saturating_sub(length as usize)]).expect("frames are whole");
        let loudness = meter.loudness_global().ok().filter(|loudness| loudness.is_finite());
        let audible = audible.unwrap_or((0, if loudness.is_some() { length } else { 0 }));
        let recording = Recording { first: self.length, length, loudness, audible };
        self.length += length;
        Ok(recording)
    }

    /// Past the recording's end is silence.
    pub fn read(&self, recording: &Recording, from: i64, frames: &mut [Frame]) -> io::Result<()> {
        let count = (recording.length - from).clamp(0, frames.len() as i64) as usize;
        let mut bytes = vec![0; count * FRAME_BYTES as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(((recording.first + from) * FRAME_BYTES) as u64))?;
        file.read_exact(&mut bytes)?;
        frames.iter_mut().zip(bytes.as_chunks().0).for_each(|(frame, bytes)| *frame = from_bytes(bytes));
        frames[count..].fill([0.0; 2]);
        Ok(())
    }

    /// A whole recording and `tail` frames of silence, a block at a time.
    pub fn stream(
        &self,
        recording: &Recording,
        tail: i64,
        mut each: impl FnMut(&mut [Frame]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut block, length) = (vec![[0.0; 2]; 1 << 14], recording.length + tail);
        for from in (0..length).step_by(block.len()) {
            block.truncate((length - from) as usize);
            self.read(recording, from, &mut block)?;
            each(&mut block)?;
        }
        Ok(())
    }
}

/// Reads move the file's cursor between its writes.
struct Appender<'a> {
    library: &'a Library,
    at: i64,
}

impl Write for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.library.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.at as u64))?;
        file.write(bytes).inspect(|&written| self.at += written as i64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
