//! What ffprobe reads in the header of a clip or a sound.

use std::fs::File;
use std::io::{BufReader, Read};
use std::process::Stdio;
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use retablo_base::{Size, limits};
use serde::Deserialize;

use crate::{Cache, Fault, Version, ffmpeg, format};

const PATIENCE: Duration = Duration::from_secs(20);
const ENTRIES: &str = "format=format_name,start_time,duration:stream=index,codec_type,codec_name,width,height,\
                       sample_aspect_ratio,start_time,duration,pix_fmt,color_space:stream_tags=alpha_mode\
                       :stream_disposition=attached_pic:stream_side_data=rotation";

static PROBED: LazyLock<Cache<Version, Result<Probe, Fault>>> = LazyLock::new(|| Cache::new(4096, |_| 1));

#[derive(Clone, Copy, Debug)]
enum Probe {
    Sound(Option<Duration>),
    Video(Footage),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footage {
    /// As it is shown: upright, in square pixels.
    pub size: Size,
    /// `None` for a recording that was never closed.
    pub duration: Option<Duration>,
    /// The stream that holds the pictures.
    pub(crate) stream: u32,
    /// A seek lands on a whole picture before the time that is asked for. Other files are read from their start.
    pub(crate) is_indexed: bool,
    /// It names no colour matrix. Players take such a clip for BT.709 by its size, and ffmpeg for BT.601.
    pub(crate) is_untagged_hd: bool,
    pub(crate) is_broadcast: bool,
    /// For a transparent WebM, whose alpha ffmpeg's own decoders drop.
    pub(crate) decoder: Option<&'static str>,
}

pub fn footage(file: &Version) -> Result<Footage, Fault> {
    match probe(file)? {
        Probe::Video(Footage { size, .. }) if u64::from(size.width) * u64::from(size.height) > limits::IMAGE_PIXELS => {
            Err(Fault::TooLarge(size))
        }
        Probe::Video(footage) => Ok(footage),
        Probe::Sound(_) => Err(Fault::IsSound),
    }
}

/// Of a clip or a sound.
pub fn duration(file: &Version) -> Option<Duration> {
    let (Probe::Video(Footage { duration, .. }) | Probe::Sound(duration)) = probe(file).ok()?;
    duration
}

/// ffprobe runs once for each version of a file.
fn probe(file: &Version) -> Result<Probe, Fault> {
    let probe = PROBED.get(file, || ask(file));
    // It may be installed by the next time.
    if matches!(probe, Err(Fault::NoFfmpeg)) {
        PROBED.forget(file);
    }
    probe
}

fn ask(file: &Version) -> Result<Probe, Fault> {
    format::check_video(BufReader::new(File::open(&file.path)?), file.stamp.bytes)?;
    if !ffmpeg::is_installed() {
        return Err(Fault::NoFfmpeg);
    }
    let mut command = ffmpeg::ffprobe();
    command.args(["-show_entries", ENTRIES, "-of", "json"]).args(ffmpeg::input(&file.path));
    let Ok(mut child) = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn() else {
        return Err(Fault::NoFfmpeg);
    };
    let (mut output, (send, said)) = (child.stdout.take().expect("it is piped"), mpsc::channel());
    thread::spawn(move || {
        let mut json = Vec::new();
        let _ = send.send(output.read_to_end(&mut json).map(|_| json));
    });
    let json = said.recv_timeout(PATIENCE).ok().and_then(Result::ok).unwrap_or_default();
    let _ = child.kill();
    let _ = child.wait();
    serde_json::from_slice(&json).ok().and_then(read).ok_or(Fault::OtherFormat(None))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Report {
    streams: Vec<Stream>,
    format: Stream,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stream {
    index: u32,
    codec_type: String,
    codec_name: String,
    format_name: String,
    width: u32,
    height: u32,
    sample_aspect_ratio: String,
    pix_fmt: String,
    color_space: Option<String>,
    start_time: String,
    duration: String,
    tags: Tags,
    disposition: Disposition,
    side_data_list: Vec<SideData>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tags {
    #[serde(alias = "ALPHA_MODE")]
    alpha_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Disposition {
    attached_pic: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideData {
    rotation: f64,
}

impl Stream {
    fn duration(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.duration.parse().ok()?).ok().filter(|duration| !duration.is_zero())
    }

    /// From the start of its file, which its sound may have alone for a while.
    fn end(&self, file: &Self) -> Option<Duration> {
        let [own, first] = [self, file].map(|stream| stream.start_time.parse::<f64>().unwrap_or(0.0));
        Some(self.duration()?.saturating_add(Duration::try_from_secs_f64(own - first).unwrap_or_default()))
    }

    fn alpha_decoder(&self) -> Option<&'static str> {
        let (_, decoder) =
            [("vp8", "libvpx"), ("vp9", "libvpx-vp9")].into_iter().find(|(codec, _)| *codec == self.codec_name)?;
        (self.tags.alpha_mode == "1" && ffmpeg::has_decoder(decoder)).then_some(decoder)
    }

    fn is_untagged_hd(&self) -> bool {
        let is_hd = self.width.max(self.height) >= 1280 || self.width.min(self.height) > 576;
        is_hd && self.pix_fmt.starts_with("yuv") && self.color_space.as_ref().is_none_or(|name| name == "unknown")
    }

    fn shown_size(&self) -> Size {
        let ratio = self.sample_aspect_ratio.split_once(':');
        let stretch = ratio.and_then(|(wide, tall)| Some(wide.parse::<f64>().ok()? / tall.parse::<f64>().ok()?));
        let width = (f64::from(self.width) * stretch.filter(|by| (0.1..10.0).contains(by)).unwrap_or(1.0)).round();
        let (width, height) = ((width as u32).max(1), self.height);
        let is_on_its_side =
            self.side_data_list.iter().any(|data| (data.rotation.rem_euclid(180.0) - 90.0).abs() < 1.0);
        if is_on_its_side { Size { width: height, height: width } } else { Size { width, height } }
    }
}

fn read(Report { streams, format }: Report) -> Option<Probe> {
    let moves = |stream: &&Stream| {
        stream.codec_type == "video" && stream.disposition.attached_pic == 0 && stream.width > 0 && stream.height > 0
    };
    match streams.iter().find(moves) {
        Some(video) => Some(Probe::Video(Footage {
            size: video.shown_size(),
            duration: video.end(&format).or(format.duration()),
            stream: video.index,
            is_indexed: ["mov", "matroska"].iter().any(|name| format.format_name.starts_with(name)),
            is_untagged_hd: video.is_untagged_hd(),
            is_broadcast: ffmpeg::is_broadcast(&format.format_name),
            decoder: video.alpha_decoder(),
        })),
        None if streams.iter().any(|stream| stream.codec_type == "audio") => Some(Probe::Sound(format.duration())),
        None => None,
    }
}
