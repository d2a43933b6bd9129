//! The soundtrack of a pliego (§8.2).
//!
//! A [`Score`] says what sounds when, and opens no file. A [`Mix`] decodes what the score names,
//! once, to a scratch file, with rooms and the radio colour already in it. So mixing keeps no
//! state: any stretch comes out the same, to the bit, whatever was mixed before it. A [`Plan`] tells
//! which files a stretch needs, so that [`monitor`] can start anywhere.

mod container;
pub mod curves;
mod decode;
mod dub;
mod envelope;
mod fault;
mod feed;
mod library;
mod limiter;
mod master;
mod mix;
mod monitor;
mod plan;
mod recording;
mod report;
mod resample;
mod score;
mod scratch;
mod seam;
mod slabs;
mod treatment;
pub mod voice;
mod wav;

pub use dub::dub;
pub use feed::Feed;
pub use master::{Mastered, master, stems};
pub use mix::{Bus, Mix};
pub use monitor::monitor;
pub use plan::{Plan, Spot, examine};
pub use report::report;
pub use score::{Score, score_of};

/// Frames a second, of everything past the decoder.
pub const RATE: u32 = 48_000;

/// Left and right.
pub type Frame = [f32; 2];

/// Why no mix or master was made.
#[derive(Debug)]
pub enum Error {
    Cancelled,
    /// Of the scratch file or the output. A fault of a sound's own file is a diagnostic.
    Io(std::io::Error),
}

impl From<retablo_base::Cancelled> for Error {
    fn from(_: retablo_base::Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

fn frames(seconds: f64) -> i64 {
    (seconds.clamp(-1e9, 1e9) * f64::from(RATE)).round() as i64
}

fn seconds(frames: i64) -> f64 {
    frames as f64 / f64::from(RATE)
}

fn amplitude(decibels: f64) -> f32 {
    10_f64.powf(decibels / 20.0) as f32
}
