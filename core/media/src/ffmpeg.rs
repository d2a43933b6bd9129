//! The one place that finds ffmpeg and ffprobe, and hands them a file.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

/// The environment variable that names an ffmpeg other than the one on `PATH`.
pub const SETTING: &str = "RETABLO_FFMPEG";

/// Formats that hold their own data. ffmpeg picks one by a file's contents, and others (playlists,
/// lists to concatenate, numbered images) would have it open files that the pliego never named.
const CONTAINERS: &str = "mov,matroska,avi,mpegts,mpeg,ogg,flv,asf,mxf,dv,gif,ivf,yuv4mpegpipe,\
                          wav,w64,flac,mp3,aac,aiff,caf";

/// A second output, for a [broadcast](is_broadcast): ffmpeg counts its time from the first of the streams in use.
pub const KEEP_IN_STEP: [&str; 9] = ["-map", "0:v:0?", "-map", "0:a:0?", "-c", "copy", "-f", "null", "-"];

/// Whether ffprobe's name for a format is that of MPEG's streams: `.ts`, `.mts`, `.mpg`, `.vob`.
pub fn is_broadcast(format_name: &str) -> bool {
    matches!(format_name, "mpeg" | "mpegts")
}

/// What the user set, if anything.
pub fn setting() -> Option<OsString> {
    env::var_os(SETTING).filter(|program| !program.is_empty())
}

/// An ffmpeg that says nothing but errors.
pub fn ffmpeg() -> Command {
    let mut command = quiet(setting().unwrap_or_else(|| "ffmpeg".into()));
    command.arg("-nostdin");
    command
}

/// Once it is seen to run, it is not tried again.
pub fn is_installed() -> bool {
    static SEEN: AtomicBool = AtomicBool::new(false);
    let runs = || ffmpeg().arg("-version").stdin(Stdio::null()).output().is_ok_and(|ran| ran.status.success());
    let is_installed = SEEN.load(Ordering::Relaxed) || runs();
    SEEN.store(is_installed, Ordering::Relaxed);
    is_installed
}

pub(crate) fn has_decoder(name: &str) -> bool {
    let listed = ffmpeg().arg("-decoders").stdin(Stdio::null()).output();
    listed.is_ok_and(|listed| String::from_utf8_lossy(&listed.stdout).split_whitespace().any(|word| word == name))
}

/// The ffprobe beside the ffmpeg that the user set, else the one on `PATH`.
pub fn ffprobe() -> Command {
    let name = format!("ffprobe{}", env::consts::EXE_SUFFIX);
    let beside = setting().map(|ffmpeg| Path::new(&ffmpeg).with_file_name(&name));
    quiet(beside.filter(|path| path.components().count() > 1 && path.is_file()).map_or(name.into(), Into::into))
}

/// The arguments that open one local file, and nothing that it refers to.
pub fn input(path: &Path) -> [OsString; 6] {
    let [a, b, c, d, e] = ["-protocol_whitelist", "file", "-format_whitelist", CONTAINERS, "-i"].map(Into::into);
    [a, b, c, d, e, file(path)]
}

/// With its protocol named, no path can be taken for an option or an address.
pub fn file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

/// The command that installs both programs on this system.
pub fn how_to_install() -> &'static str {
    match env::consts::OS {
        "macos" => "brew install ffmpeg",
        "windows" => "winget install Gyan.FFmpeg",
        _ => "apt install ffmpeg",
    }
}

fn quiet(program: OsString) -> Command {
    let mut command = Command::new(program);
    command.args(["-hide_banner", "-loglevel", "error"]);
    // Ctrl+C is ours to answer. If we die, the program's pipes close and it ends.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}
