//! One temporary file, lent out by the page, so that memory does not grow with the film.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Frame;
use crate::decode::from_bytes;

/// In frames.
pub const PAGE: usize = 1 << 13;
const FRAME_BYTES: usize = 8;

static SCRATCH: Mutex<Scratch> = Mutex::new(Scratch { file: None, pages: 0, free: Vec::new() });

struct Scratch {
    file: Option<File>,
    pages: u32,
    free: Vec<u32>,
}

/// Frames in the file. Their pages are free again once this is dropped.
#[derive(Debug, Default)]
pub struct Pages(Vec<u32>);

impl Pages {
    /// Adds one page. Only the last may be short.
    pub fn push(&mut self, frames: &[Frame]) -> io::Result<()> {
        let bytes: Vec<[u8; 4]> = frames.as_flattened().iter().map(|sample| sample.to_le_bytes()).collect();
        let scratch = &mut *scratch();
        let page = scratch.free.pop().unwrap_or(scratch.pages);
        scratch.pages = scratch.pages.max(page + 1);
        self.0.push(page);
        scratch.at(page, 0)?.write_all(bytes.as_flattened())
    }

    pub fn read(&self, mut from: usize, mut frames: &mut [Frame]) -> io::Result<()> {
        let mut bytes = Vec::new();
        while !frames.is_empty() {
            let (now, later) = frames.split_at_mut((PAGE - from % PAGE).min(frames.len()));
            bytes.resize(now.len() * FRAME_BYTES, 0);
            scratch().at(self.0[from / PAGE], from % PAGE)?.read_exact(&mut bytes)?;
            now.iter_mut().zip(bytes.as_chunks().0).for_each(|(frame, bytes)| *frame = from_bytes(bytes));
            (from, frames) = (from + now.len(), later);
        }
        Ok(())
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        scratch().free.extend(self.0.iter().rev());
    }
}

impl Scratch {
    fn at(&mut self, page: u32, frame: usize) -> io::Result<&mut File> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start((u64::from(page) * PAGE as u64 + frame as u64) * FRAME_BYTES as u64))?;
        Ok(file)
    }
}

fn scratch() -> MutexGuard<'static, Scratch> {
    SCRATCH.lock().unwrap_or_else(PoisonError::into_inner)
}
