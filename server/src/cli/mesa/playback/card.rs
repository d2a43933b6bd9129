//! The system's sound output, through cpal.

use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, Error, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream};

/// Silence after the last sample has left the card's buffer, so that closing it cuts nothing.
const TAIL: Duration = Duration::from_millis(100);

pub struct Card {
    device: Device,
    config: cpal::SupportedStreamConfig,
}

impl Card {
    pub fn open() -> Result<Self, Error> {
        let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        Ok(Self { config: device.default_output_config()?, device })
    }

    /// Its rate and its number of channels.
    pub fn format(&self) -> (u32, usize) {
        (self.config.sample_rate(), self.config.channels().into())
    }

    /// Plays the blocks until their sender is gone, and tells `ended` once all has been heard, or cannot be.
    pub fn play(&self, blocks: Receiver<Vec<f32>>, ended: Sender<Result<(), Error>>) -> Result<Stream, Error> {
        let build = match self.config.sample_format() {
            SampleFormat::F32 => Self::build::<f32>,
            SampleFormat::F64 => Self::build::<f64>,
            SampleFormat::I8 => Self::build::<i8>,
            SampleFormat::I16 => Self::build::<i16>,
            SampleFormat::I24 => Self::build::<cpal::I24>,
            SampleFormat::I32 => Self::build::<i32>,
            SampleFormat::U8 => Self::build::<u8>,
            SampleFormat::U16 => Self::build::<u16>,
            SampleFormat::U24 => Self::build::<cpal::U24>,
            SampleFormat::U32 => Self::build::<u32>,
            _ => return Err(ErrorKind::UnsupportedConfig.into()),
        };
        let stream = build(self, blocks, ended)?;
        stream.play()?;
        Ok(stream)
    }

    fn build<T: SizedSample + FromSample<f32>>(
        &self,
        blocks: Receiver<Vec<f32>>,
        ended: Sender<Result<(), Error>>,
    ) -> Result<Stream, Error> {
        let ((rate, channels), failed) = (self.format(), ended.clone());
        // It waits for a mix that is late. The card falls silent either way, and this way nothing is skipped.
        let (mut samples, mut silent, mut ended) = (blocks.into_iter().flatten(), 0, Some(ended));
        let fill = move |output: &mut [T], info: &OutputCallbackInfo| {
            let latency = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
            let heard = silent as f64 / channels as f64 / f64::from(rate) > (latency + TAIL).as_secs_f64();
            if let Some(ended) = ended.take_if(|_| heard) {
                let _ = ended.send(Ok(()));
            }
            for slot in output {
                let sample = samples.next();
                silent += usize::from(sample.is_none());
                *slot = T::from_sample(sample.unwrap_or(0.0));
            }
        };
        let fail = move |error: Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                let _ = failed.send(Err(error));
            }
        };
        self.device.build_output_stream(self.config.config(), fill, fail, None)
    }
}
