//! Runs other programs, retablo among them, and tells their time and memory.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Result;

pub const NO_FFMPEG: &str = "install it";

/// The binary that was built beside this one.
pub fn retablo() -> Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name("retablo");
    if path.exists() { Ok(path) } else { Err("retablo is not built; run `cargo build --release` first".into()) }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// How long a command takes, if it succeeds.
pub fn elapsed(command: &mut Command, remedy: &str) -> Result<Duration> {
    let start = Instant::now();
    output(command, remedy).map(|_| start.elapsed())
}

/// What a command prints, if it succeeds. `remedy` says how to get the program if it is missing.
pub fn output(command: &mut Command, remedy: &str) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("`{program}` is not on PATH; {remedy}"),
        _ => format!("`{program}` did not start: {error}"),
    })?;
    if !output.status.success() {
        return Err(format!("`{program}` failed: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    Ok(output.stdout)
}

/// In bytes.
pub fn peak_memory(command: &mut Command) -> Result<u64> {
    let mut child = command.stderr(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        peak = peak.max(high_water_mark(child.id()));
        std::thread::sleep(Duration::from_millis(1));
    }
    if !child.wait()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(peak.ok_or("reading a process's memory needs Linux")?)
}

pub fn high_water_mark(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
