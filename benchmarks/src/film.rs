//! Films: exporting one against ffmpeg alone, seeking in a long one, and the memory that length takes.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use cpu_time::ThreadTime;
use retablo_animatic::Animatic;
use retablo_base::testing::Project;
use retablo_base::{Cancel, FrameRequest, Previewer, RunOptions, Size, Summary};

use crate::Result;
use crate::measure::{Comparison, Target, compare};
use crate::process::{NO_FFMPEG, elapsed, in_repository, output, peak_memory, retablo};

/// From the root of the repository.
const SHOWCASE: &str = "fixtures/mesa/la-cometa.mesa";
const SIZE: Size = Size { width: 1280, height: 720 };

/// Stands in for ffmpeg, to keep the very frames that it would have been fed.
const RECORDER: &str = "#!/bin/sh\ncase \"$*\" in *pipe:0*) exec cat > frames.yuv;; esac\nexec ffmpeg \"$@\"\n";

/// Each scene lasts [`SCENE_SECONDS`], and differs from the others only in its number.
const SCENE: &str = include_str!("../programs/scene.mesa");
const SCENE_SECONDS: usize = 15;

/// ffmpeg is given its frames drawn and converted, from a file, so it does nothing but encode.
pub fn export() -> Result<Vec<Comparison>> {
    let (retablo, folder) = (retablo()?, tempfile::tempdir()?);
    let (film, size) = (in_repository(SHOWCASE), format!("{}x{}", SIZE.width, SIZE.height));
    let toca = || {
        let mut command = Command::new(&retablo);
        command.args(["mesa", "toca"]).arg(&film).args(["--size", &size, "-o", "film.mp4"]).current_dir(&folder);
        command
    };
    let alone = || {
        let mut command = Command::new("ffmpeg");
        command.args("-nostdin -f rawvideo -pixel_format yuv420p -framerate 24 -video_size".split(' ')).arg(&size);
        command.args("-i frames.yuv -c:v libx264 -preset medium -crf 20 -y alone.mp4".split(' ')).current_dir(&folder);
        command
    };
    let recorder = folder.path().join("recorder");
    fs::write(&recorder, RECORDER)?;
    output(Command::new("chmod").arg("+x").arg(&recorder), "this benchmark needs Unix")?;
    output(toca().env("RETABLO_FFMPEG", &recorder), NO_FFMPEG)?;
    let timed = |mut command: Command| elapsed(&mut command, NO_FFMPEG);
    Ok(vec![compare("720p24", Target::AtMost(1.5), 3, || timed(toca()), || timed(alone()))?])
}

/// Each seek is the first of a new run, which has no layout or index yet. Tiles outlive a run, on both sides alike.
pub fn seek() -> Result<Vec<Comparison>> {
    let mut project = Project::default();
    let file = project.write("long.mesa", &film_of(30));
    let (work, cancel) =
        (project.ask(|db| Animatic.work(db, file)).ok_or("the film does not play")?, Cancel::default());
    let seek = |at: f64| {
        let run = work.clone().run(&RunOptions::default(), &cancel).map_err(|_| "the film does not play")?;
        if !matches!(run.summary(), Summary::Timed(timing) if timing.length >= 1800.0) {
            return Err("the film is under 30 minutes".into());
        }
        let start = ThreadTime::now();
        black_box(run.frame(FrameRequest { at, size: SIZE }, &cancel).map_err(|_| "the frame was cancelled")?);
        Ok(start.elapsed())
    };
    let last_scene = (1800 - SCENE_SECONDS) as f64;
    let into_scene =
        |(name, at): (_, f64)| compare(name, Target::AtMost(2.0), 15, || seek(last_scene + at), || seek(at));
    [("first beat", 2.0), ("last beat", 13.0)].into_iter().map(into_scene).collect()
}

/// That of retablo's own process. Both films are long enough to fill its caches.
pub fn memory() -> Result<Vec<Comparison>> {
    let (retablo, folder) = (retablo()?, tempfile::tempdir()?);
    let peak = |minutes: usize| -> Result<u64> {
        fs::write(folder.path().join("film.mesa"), film_of(minutes))?;
        let mut command = Command::new(&retablo);
        command.args(["mesa", "toca", "film.mesa", "--size", "320x180"]).current_dir(&folder);
        peak_memory(&mut command)
    };
    Ok(vec![Comparison::of_bytes("30 / 10 min", Target::AtMost(1.25), [peak(30)?, peak(10)?])])
}

fn film_of(minutes: usize) -> String {
    let scenes: String =
        (1..=minutes * 60 / SCENE_SECONDS).map(|number| SCENE.replace("000", &format!("{number:03}"))).collect();
    format!("MESA v2 «Larga»\n\n{scenes}== FIN ===\n> silencio 2\n")
}
