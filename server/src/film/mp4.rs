//! H.264 video, which ffmpeg encodes.

use std::env;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use retablo_base::Size;

use super::{Error, Reel, Watch};
use crate::disk::Draft;

/// The environment variable that names an ffmpeg other than the one on `PATH`.
const SETTING: &str = "RETABLO_FFMPEG";
const LONGEST_SIDE: u32 = 8192;
const MOST_FRAMES: usize = 1_000_000;
const LINES_TOLD: usize = 6;

/// Frames are sRGB. Left alone, ffmpeg would convert them by one matrix and players would guess another.
const FILTERS: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,\
                       setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
const ENCODING: &str = "-c:v libx264 -preset medium -crf 20 -color_range tv -colorspace bt709 -color_primaries bt709 \
                        -color_trc iec61966-2-1 -fflags +bitexact -flags:v +bitexact -movflags +faststart -f mp4 -y";

/// An ffmpeg that was seen to have libx264.
pub struct Ffmpeg(OsString);

impl Ffmpeg {
    pub fn find() -> Result<Self, Error> {
        let setting = env::var_os(SETTING).filter(|program| !program.is_empty());
        let ffmpeg = Self(setting.clone().unwrap_or_else(|| "ffmpeg".into()));
        let name = ffmpeg.0.display();
        let problem = match ffmpeg.command().arg("-encoders").stdin(Stdio::null()).output() {
            Ok(listed) if String::from_utf8_lossy(&listed.stdout).contains(" libx264 ") => return Ok(ffmpeg),
            Ok(listed) if listed.status.success() => format!("`{name}` has no libx264 encoder"),
            Ok(listed) => format!("`{name}` failed ({}){}", listed.status, last_words(&listed.stderr)),
            Err(error) if setting.is_some() => format!("{SETTING} names `{name}`, which cannot be run: {error}"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => "there is none on PATH".to_owned(),
            Err(error) => format!("`{name}` cannot be run: {error}"),
        };
        let install = match env::consts::OS {
            "macos" => "brew install ffmpeg",
            "windows" => "winget install Gyan.FFmpeg",
            _ => "apt install ffmpeg",
        };
        Err(Error::Failed(format!(
            "an MP4 needs ffmpeg, and {problem}\n  help: install it (`{install}`, or see https://ffmpeg.org/download.html), \
             or set {SETTING} to its path; a .gif needs nothing"
        )))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]);
        // Ctrl+C is ours to answer. If we die, ffmpeg's input ends and so does it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }
}

/// The size that is filmed when `size` is asked for, since colour is stored for pairs of pixels.
pub fn even(size: Size) -> Size {
    Size { width: size.width.next_multiple_of(2), height: size.height.next_multiple_of(2) }
}

pub fn write(ffmpeg: &Ffmpeg, reel: &Reel<'_>, path: &Path, watch: Watch<'_>) -> Result<(), Error> {
    reel.check("an MP4", LONGEST_SIDE, MOST_FRAMES)?;
    let reel = Reel { size: even(reel.size), ..*reel };
    let draft = Draft::of(path)?;
    // With its protocol named, no path can be taken for an option or an address.
    let mut destination = OsString::from("file:");
    destination.push(draft.path());
    let Size { width, height } = reel.size;
    let mut command = ffmpeg.command();
    command.args(["-f", "rawvideo", "-pixel_format", "rgba", "-video_size", &format!("{width}x{height}")]);
    command.args(["-framerate", &reel.fps.to_string(), "-i", "pipe:0", "-vf", FILTERS]);
    command.args(ENCODING.split_whitespace()).arg(destination);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let (mut input, mut complaints) = child.stdin.take().zip(child.stderr.take()).expect("both are piped");
    let listener = thread::spawn(move || {
        let mut said = Vec::new();
        let _ = complaints.read_to_end(&mut said);
        said
    });

    let fed = reel.play(watch, |picture| picture.rgba, |_, rgba| Ok(input.write_all(&rgba)?));
    drop(input);
    if watch.cancel.is_cancelled() {
        let _ = child.kill();
    }
    let status = child.wait()?;
    watch.cancel.check()?;
    if !status.success() {
        let said = listener.join().unwrap_or_default();
        return Err(Error::Failed(format!("ffmpeg failed ({status}){}", last_words(&said))));
    }
    fed?;
    Ok(draft.publish()?)
}

fn last_words(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let lines: Vec<String> = said.lines().map(|line| format!("\n  {}", line.trim())).collect();
    lines[lines.len().saturating_sub(LINES_TOLD)..].concat()
}
