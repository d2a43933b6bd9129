//! Puts a master in a video.

use std::io;
use std::path::Path;
use std::process::Stdio;

use retablo_media::ffmpeg;

const DUBBING: &str = "-map 0:v -map 1:a -c:v copy -c:a aac -b:a 256k \
                       -fflags +bitexact -flags:a +bitexact -movflags +faststart -f mp4 -y";

/// Writes an MP4. The inner error is the last line that ffmpeg said.
pub fn dub(video: &Path, master: &Path, output: &Path) -> io::Result<Result<(), String>> {
    let mut command = ffmpeg::ffmpeg();
    command.args(ffmpeg::input(video)).args(ffmpeg::input(master));
    let ran = command.args(DUBBING.split_whitespace()).arg(ffmpeg::file(output)).stdin(Stdio::null()).output()?;
    let said = || String::from_utf8_lossy(&ran.stderr).lines().last().unwrap_or("").to_owned();
    Ok(if ran.status.success() { Ok(()) } else { Err(said()) })
}
