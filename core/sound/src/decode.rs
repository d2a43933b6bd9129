//! A file as stereo frames at the mix's rate.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::Stdio;

use retablo_base::limits::FILM_SECONDS;
use retablo_media::ffmpeg;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_ALAC, CODEC_ID_FLAC, CODEC_ID_MP3};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use crate::fault::{Fault, Stop};
use crate::resample::Resampler;
use crate::{Frame, RATE, container, seconds};

pub type Sink<'a> = &'a mut dyn FnMut(&[Frame]) -> Result<(), Stop>;
/// The same, told their rate.
type RatedSink<'a> = &'a mut dyn FnMut(u32, &[Frame]) -> Result<(), Stop>;

const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
/// A WAV that was written to a pipe claims about this many bytes, or more.
const UNKNOWN_BYTES: u64 = 0x7ff0_0000;
/// Compressed formats may count their delay and padding in their length.
const CODEC_SLACK: u64 = 4096;
/// A track that starts after its picture is padded, and so keeps its place. Mono goes whole to both
/// sides, as in [`downmix`]: `-ac 2` would take 3 dB off it.
const TO_STEREO: &str = "aresample=async=1:first_pts=0,aformat=sample_fmts=flt:channel_layouts=mono|stereo,\
                         pan=stereo|FL=FL+FC|FR=FR+FC";

pub fn sound(path: &Path, sink: Sink<'_>) -> Result<(), Stop> {
    let mut resampler = None::<Resampler>;
    at_own_rate(path, &mut |rate, frames| {
        if let Some(earlier) = resampler.take_if(|resampler| resampler.rate != rate) {
            earlier.finish(sink)?;
        }
        let resampler = match &mut resampler {
            Some(resampler) => resampler,
            none => none.insert(Resampler::new(rate)?),
        };
        resampler.push(frames, sink)
    })?;
    resampler.map_or(Ok(()), |resampler| resampler.finish(sink))
}

/// In seconds, from the header alone. `None` if that does not tell, or only guesses.
pub fn stated_length(path: &Path) -> Option<f64> {
    let (track, rate) = header(path)?;
    let is_stated = promised_frames(&track, true).0 > 0;
    track.num_frames.filter(|_| is_stated).map(|frames| frames as f64 / f64::from(rate))
}

/// In seconds, of uncompressed sound whose header claims so much that it may never have been finished.
fn length_by_size(path: &Path) -> Option<f64> {
    let (track, rate) = header(path)?;
    let held = fs::metadata(path).ok()?.len().checked_div(uncompressed_frame_bytes(&track)?)?;
    Some(held.min(track.num_frames?) as f64 / f64::from(rate))
}

/// The sound track and its rate.
fn header(path: &Path) -> Option<(Track, u32)> {
    let track = probe(open(path).ok()?).ok()?.default_track(TrackType::Audio)?.clone();
    let rate = track.codec_params.as_ref()?.audio()?.sample_rate.filter(|rate| RATES.contains(rate))?;
    Some((track, rate))
}

pub fn at_own_rate(path: &Path, sink: RatedSink<'_>) -> Result<(), Stop> {
    let outline = container::outline(&mut open(path)?).map_err(Fault::of)?;
    if outline.is_cut_short {
        return Err(Fault::Truncated.into());
    }
    // A second is for an encoder's padding, a header's own bytes and the rounding of a sum.
    let is_too_long = |seconds: f64| seconds > FILM_SECONDS + 1.0;
    let stated = stated_length(path);
    let counted = outline.seconds.or_else(|| stated.is_none().then(|| length_by_size(path))?);
    if stated.is_some_and(|stated| stated > FILM_SECONDS) || counted.is_some_and(is_too_long) {
        return Err(Fault::TooLong.into());
    }
    let mut heard = 0.0;
    let mut sink = |rate: u32, frames: &[Frame]| {
        heard += frames.len() as f64 / f64::from(rate);
        if is_too_long(heard) { Err(Fault::TooLong.into()) } else { sink(rate, frames) }
    };
    let Some(mut reader) = Reader::open(path)? else {
        return through_ffmpeg(path, None, &mut |frames| sink(RATE, frames));
    };
    reader.passes_over_faults = outline.has_inner_tag;
    let (promised, is_endless) = promised_frames(&reader.track, reader.priming.is_some());

    // A FLAC that was written to a pipe states no length, and half a frame at its end is passed over.
    let is_bare_flac = is_endless && reader.format.format_info().short_name == "flac";
    let (mut last_packet, mut decoded, priming) = (Box::<[u8]>::default(), 0, reader.priming.unwrap_or(0.0));
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            Err(Fault::Truncated) if is_endless => break,
            Err(fault) => return Err(fault.into()),
        };
        let (rate, frames) = reader.decode(&packet)?;
        let skipped = ((priming * f64::from(rate)).round() as u64).saturating_sub(decoded).min(frames.len() as u64);
        decoded += frames.len() as u64;
        if !frames.is_empty() {
            sink(rate, &frames[skipped as usize..])?;
        }
        last_packet = packet.data;
    }
    if is_bare_flac && !container::ends_with(&mut open(path)?, &last_packet).map_err(Fault::of)? {
        return Err(Fault::Truncated.into());
    }
    match decoded {
        _ if decoded < promised => Err(Fault::Truncated.into()),
        0 => Err(Fault::Empty.into()),
        _ => Ok(()),
    }
}

/// What [`sound`] gives for `length` seconds from second `first`, or a little more. Nothing before it is decoded.
pub fn stretch(path: &Path, first: u32, length: u32, sink: Sink<'_>) -> Result<(), Stop> {
    let mut reader = Reader::open(path)?.ok_or(Fault::NotSound)?;
    // It is for the reading of the whole to tell damage from a tag.
    reader.passes_over_faults = reader.is_mp3();
    let tick = f64::from(reader.track.time_base.ok_or(Fault::NotSound)?);
    let time = |packet: &Packet| packet.pts.saturating_add(packet.trim_start).get() as f64 * tick;
    let mut next = reader.next_packet()?;
    // Decoders and the resampler need a run-up. One of a whole second keeps the resampler's phase.
    let run_up = first.min(1);
    // An encoder's delay has negative times, and may fill more than one packet.
    let start = next.as_ref().map_or(0.0, time).max(0.0) + reader.priming.unwrap_or(0.0) + f64::from(first - run_up);
    if first > run_up {
        let to = SeekTo::Timestamp { ts: Timestamp::new((start / tick) as i64), track_id: reader.track.id };
        reader.format.seek(SeekMode::Accurate, to).map_err(|_| Fault::Damaged)?;
        reader.decoder.reset();
        next = reader.next_packet()?;
    }
    let (mut resampler, mut placed, mut to_skip) = (None::<Resampler>, 0, (run_up * RATE) as usize);
    let mut keep = |frames: &[Frame]| {
        let skipped = to_skip.min(frames.len());
        to_skip -= skipped;
        sink(&frames[skipped..])
    };
    let is_near = |packet: &Packet| time(packet) < start + f64::from(run_up + length) + 0.2;
    while let Some(packet) = next.take().filter(is_near) {
        next = reader.next_packet()?;
        let (rate, frames @ [_, ..]) = reader.decode(&packet)? else { continue };
        let resampler = match &mut resampler {
            Some(resampler) => resampler,
            none => none.insert(Resampler::new(rate)?),
        };
        // The first packets after a seek may give nothing, and those before the start are not wanted.
        let gap = ((time(&packet) - start) * f64::from(resampler.rate)).round() as i64 - placed;
        let (blank, skipped) = (gap.max(0), (-gap).clamp(0, frames.len() as i64));
        resampler.push(&vec![[0.0; 2]; blank as usize], &mut keep)?;
        resampler.push(&frames[skipped as usize..], &mut keep)?;
        placed += blank + frames.len() as i64 - skipped;
    }
    resampler.map_or(Ok(()), |resampler| resampler.finish(&mut keep))
}

/// `length` frames of a video's sound, from frame `from`. One with no sound gives none.
pub fn clip(path: &Path, from: i64, length: i64, sink: Sink<'_>) -> Result<(), Stop> {
    open(path)?;
    let mut probe = ffmpeg::ffprobe();
    probe.args(["-select_streams", "a", "-show_entries", "stream=index:format=format_name", "-of", "default=nw=1"]);
    let probed = probe.args(ffmpeg::input(path)).stdin(Stdio::null()).output().map_err(|_| Fault::NoFfmpeg)?;
    let listed = String::from_utf8_lossy(&probed.stdout);
    let format = listed.lines().find_map(|line| line.strip_prefix("format_name=")).ok_or(Fault::Damaged)?;
    if !listed.contains("index=") {
        return Ok(());
    }
    through_ffmpeg(path, Some(Excerpt { from, length, is_broadcast: ffmpeg::is_broadcast(format) }), sink)
}

/// In frames of the mix.
#[derive(Clone, Copy)]
struct Excerpt {
    from: i64,
    length: i64,
    is_broadcast: bool,
}

/// The sound track of a file that symphonia can decode.
struct Reader {
    format: Box<dyn FormatReader>,
    track: Track,
    decoder: Box<dyn AudioDecoder>,
    /// The seconds that an M4A's edit list skips.
    priming: Option<f64>,
    passes_over_faults: bool,
    samples: Vec<f32>,
    frames: Vec<Frame>,
}

impl Reader {
    /// `None` for Opus, CAF and HE-AAC that says what it is, among others.
    fn open(path: &Path) -> Result<Option<Self>, Fault> {
        let mut file = open(path)?;
        let ticks = container::priming(&mut file);
        file.rewind().map_err(Fault::of)?;
        let format = match probe(file) {
            Ok(format) => format,
            Err(Error::IoError(error)) => return Err(Fault::of(error)),
            Err(_) => return Ok(None),
        };
        let track = format.default_track(TrackType::Audio).ok_or(Fault::NotSound)?.clone();
        let priming = ticks.zip(track.time_base).map(|(ticks, base)| ticks as f64 * f64::from(base));
        let (samples, frames) = Default::default();
        let reader = |decoder| Self {
            format,
            track: track.clone(),
            decoder,
            priming,
            passes_over_faults: false,
            samples,
            frames,
        };
        Ok(decoder_of(&track).map(reader))
    }

    fn is_mp3(&self) -> bool {
        self.format.format_info().short_name == "mp3"
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(packet) => return Ok(packet.map(|packet| self.kept_past_the_end(packet))),
                // The next of a chain of Oggs.
                Err(Error::ResetRequired) => {
                    self.track = self.format.default_track(TrackType::Audio).ok_or(Fault::Damaged)?.clone();
                    self.decoder = decoder_of(&self.track).ok_or(Fault::Damaged)?;
                }
                Err(Error::IoError(error)) => return Err(Fault::of(error)),
                Err(_) => return Err(Fault::Damaged),
            }
        }
    }

    /// symphonia trims all that follows an MP3's length, which may be a guess, or only that of the first of several.
    fn kept_past_the_end(&self, mut packet: Packet) -> Packet {
        if self.is_mp3() && packet.trim_end.get() > u64::from(self.track.padding.unwrap_or(0)) {
            packet.trim_end = Duration::ZERO;
        }
        packet
    }

    /// Answers with their rate too.
    fn decode(&mut self, packet: &Packet) -> Result<(u32, &[Frame]), Fault> {
        if self.decoder.decode(packet).is_err() {
            // An MP3's decoder refuses a change of rate or of channels, which a joint may bring.
            let mut fresh = decoder_of(&self.track).filter(|_| self.is_mp3()).ok_or(Fault::Damaged)?;
            match fresh.decode(packet) {
                Ok(_) => self.decoder = fresh,
                Err(_) if self.passes_over_faults => return Ok((self.decoder.last_decoded().spec().rate(), &[])),
                Err(_) => return Err(Fault::Damaged),
            }
        }
        let buffer = self.decoder.last_decoded();
        let (rate, weights) = (buffer.spec().rate(), downmix(buffer.spec().channels()));
        buffer.copy_to_vec_interleaved(&mut self.samples);
        if weights.is_empty() || !RATES.contains(&rate) || !self.samples.iter().all(|sample| sample.abs() < 1e6) {
            return Err(Fault::Damaged);
        }
        self.frames.clear();
        self.frames.extend(self.samples.chunks_exact(weights.len()).map(|channels| {
            let add =
                |[left, right]: Frame, (sample, to): (&f32, &Frame)| [left + sample * to[0], right + sample * to[1]];
            channels.iter().zip(&weights).fold([0.0; 2], add)
        }));
        Ok((rate, &self.frames))
    }
}

fn decoder_of(track: &Track) -> Option<Box<dyn AudioDecoder>> {
    symphonia::default::get_codecs().make_audio_decoder(track.codec_params.as_ref()?.audio()?, &Default::default()).ok()
}

fn probe(mut file: File) -> Result<Box<dyn FormatReader>, Error> {
    // symphonia would search their samples, and find frames of other formats in them.
    if matches!(container::read_at(&mut file, 0).as_ref(), Some(b"caff" | b"RF64" | b"BW64" | b"riff")) {
        return Err(Error::Unsupported("a container that is left to ffmpeg"));
    }
    file.rewind()?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())
}

fn open(path: &Path) -> Result<File, Fault> {
    // Opening a pipe would wait for ever.
    match fs::metadata(path).map_err(Fault::of)? {
        facts if !facts.is_file() => Err(Fault::NotSound),
        facts if facts.len() == 0 => Err(Fault::Empty),
        _ => File::open(path).map_err(Fault::of),
    }
}

/// The least that a whole file holds, and whether it is one whose header was never finished.
fn promised_frames(track: &Track, has_edits: bool) -> (u64, bool) {
    let Some((codec, frames)) = track.codec_params.as_ref().and_then(|codec| codec.audio()).zip(track.num_frames)
    else {
        return (0, true);
    };
    let is_unfinished =
        uncompressed_frame_bytes(track).is_some_and(|bytes| frames.saturating_mul(bytes) >= UNKNOWN_BYTES);
    match (codec.codec, codec.bits_per_sample) {
        // With no header of its own, the length is a guess from the bit rate.
        (CODEC_ID_MP3, _) if track.delay.is_none() => (0, false),
        (CODEC_ID_AAC, _) if !has_edits => (0, false),
        _ if is_unfinished => (0, true),
        (CODEC_ID_AAC, _) | (_, None) => (frames.saturating_sub(CODEC_SLACK), false),
        _ => (frames, false),
    }
}

fn uncompressed_frame_bytes(track: &Track) -> Option<u64> {
    let codec = track.codec_params.as_ref()?.audio()?;
    let bits =
        codec.bits_per_sample.filter(|_| ![CODEC_ID_FLAC, CODEC_ID_ALAC, CODEC_ID_AAC].contains(&codec.codec))?;
    Some(codec.channels.as_ref().map_or(1, Channels::count) as u64 * u64::from(bits / 8))
}

/// How much of each channel goes left and right, as in ITU-R BS.775.
fn downmix(channels: &Channels) -> Vec<Frame> {
    let (count, half) = (channels.count(), FRAC_1_SQRT_2);
    let left = Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER;
    let right = Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER;
    let weight = |position: Position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 => [0.0, 0.0],
        _ if left.contains(position) => [half, 0.0],
        _ if right.contains(position) => [0.0, half],
        _ => [half, half],
    };
    match channels {
        _ if count == 1 => vec![[1.0, 1.0]],
        Channels::Positioned(positions) => positions.iter().map(weight).collect(),
        _ => (0..count).map(|index| if index % 2 == 0 { [1.0, 0.0] } else { [0.0, 1.0] }).collect(),
    }
}

fn through_ffmpeg(path: &Path, excerpt: Option<Excerpt>, sink: Sink<'_>) -> Result<(), Stop> {
    let time = |frames: i64| format!("{:.6}", seconds(frames));
    let range = excerpt.iter().flat_map(|it| ["-ss".into(), time(it.from), "-t".into(), time(it.length)]);
    let broadcast = excerpt.filter(|excerpt| excerpt.is_broadcast);
    let mut command = ffmpeg::ffmpeg();
    // A broadcast may begin inside a frame, and a seek lands inside one, so it is read from its start and forgiven.
    match broadcast {
        Some(_) => command.args(ffmpeg::input(path)).args(range),
        None => command.args(range).arg("-xerror").args(ffmpeg::input(path)),
    };
    command.args(["-map", "0:a:0", "-af", TO_STEREO, "-ar", &RATE.to_string(), "-f", "f32le", "pipe:1"]);
    if let Some(Excerpt { from, length, .. }) = broadcast {
        command.args(["-t", &time(from + length)]).args(ffmpeg::KEEP_IN_STEP);
    }
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = child.map_err(|_| Fault::NoFfmpeg)?;
    let (mut output, mut bytes, mut is_empty) = (child.stdout.take().expect("it is piped"), Vec::new(), true);
    let mut pump = || {
        while output.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
            let frames: Vec<Frame> = bytes.as_chunks().0.iter().map(from_bytes).collect();
            if !frames.as_flattened().iter().all(|sample| sample.abs() < 1e6) {
                return Err(Fault::Damaged.into());
            }
            sink(&frames)?;
            is_empty = false;
            bytes.clear();
        }
        Ok::<(), Stop>(())
    };
    let pumped = pump();
    if pumped.is_err() {
        let _ = child.kill();
    }
    let status = child.wait()?;
    pumped?;
    match (status.success(), excerpt) {
        (false, None) => Err(Fault::NotSound.into()),
        (false, Some(_)) => Err(Fault::Damaged.into()),
        (true, None) if is_empty => Err(Fault::Empty.into()),
        (true, _) => Ok(()),
    }
}

pub fn from_bytes(&[a, b, c, d, e, f, g, h]: &[u8; 8]) -> Frame {
    [f32::from_le_bytes([a, b, c, d]), f32::from_le_bytes([e, f, g, h])]
}
