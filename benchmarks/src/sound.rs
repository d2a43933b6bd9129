//! Soundtracks: mixing and mastering one against ffmpeg's `loudnorm` alone, and the memory that length takes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::measure::{Comparison, Target, compare};
use crate::process::{NO_FFMPEG, elapsed, output, peak_memory, retablo};

const BEAT_SECONDS: usize = 6;
/// Files as they come: at three rates, compressed or not.
const SOUNDS: [(&str, &str); 6] = [
    ("uno.mp3", "anoisesrc=c=pink:r=44100:d=120:seed=1,tremolo=f=2,pan=stereo|c0=c0|c1=c0"),
    ("dos.flac", "anoisesrc=c=brown:r=44100:d=120:seed=2,tremolo=f=3,pan=stereo|c0=c0|c1=c0"),
    ("aire.ogg", "anoisesrc=c=pink:r=48000:d=20:seed=3"),
    ("lluvia.wav", "anoisesrc=c=white:r=48000:d=13:seed=4"),
    ("golpe.wav", "anoisesrc=r=44100:d=0.3:seed=5,afade=t=out:d=0.3:curve=exp"),
    ("voz.wav", "anoisesrc=c=pink:r=24000:d=4:seed=6,tremolo=f=4:d=1"),
];

pub fn run() -> Result<Vec<Comparison>> {
    let (retablo, folder) = (retablo()?, tempfile::tempdir()?);
    let ffmpeg = |arguments: &[&str]| {
        let mut command = Command::new("ffmpeg");
        command.args(["-nostdin", "-y"]).args(arguments).current_dir(&folder);
        command
    };
    for (name, source) in SOUNDS {
        output(&mut ffmpeg(&["-f", "lavfi", "-i", source, name]), NO_FFMPEG)?;
    }
    let suena = || {
        let mut command = Command::new(&retablo);
        command.args(["mesa", "suena", "film.mesa", "-o", "film.wav"]).current_dir(&folder);
        command
    };
    let loudnorm =
        || ffmpeg(&["-i", "film.wav", "-af", "loudnorm=I=-14:TP=-1", "-ar", "48000", "-c:a", "pcm_s24le", "alone.wav"]);
    let timed = |mut command: Command| elapsed(&mut command, NO_FFMPEG);
    write_film(folder.path(), 10)?;
    let short = peak_memory(&mut suena())?;
    let speed = compare("10 min", Target::AtMost(1.0), 1, || timed(suena()), || timed(loudnorm()))?;
    write_film(folder.path(), 60)?;
    Ok(vec![speed, Comparison::of_bytes("60 / 10 min", Target::AtMost(2.0), [peak_memory(&mut suena())?, short])])
}

/// A scene a minute. Each beat has an effect, and a take in a file of its own.
fn write_film(folder: &Path, minutes: usize) -> Result<()> {
    let mut pliego =
        "MESA v2 «Larga»\nBANDA .\nEFECTOS .\nMEZCLA para la web\nAMBIENTE aire · lluvia\nESPACIO patio\n".to_owned();
    let (mut beats, mut wavs) = (Vec::new(), Vec::new());
    fs::create_dir_all(folder.join("takes"))?;
    for beat in 0..minutes * 60 / BEAT_SECONDS {
        if (beat * BEAT_SECONDS).is_multiple_of(60) {
            pliego += &format!("\n-- ESCENA {beat} --\nMÚSICA {}\n", ["uno", "dos"][beat * BEAT_SECONDS / 120 % 2]);
        }
        pliego += &format!("\n* t{beat} respiro\ndi: Suena el golpe.\nal decir «golpe»: sonido: golpe\n");
        fs::copy(folder.join("voz.wav"), folder.join(format!("takes/{beat}.wav")))?;
        beats.push(format!(r#""t{beat}": {{"dur": 4, "pause": {}}}"#, BEAT_SECONDS - 4));
        wavs.push(format!(r#""t{beat}": "takes/{beat}.wav""#));
    }
    fs::write(folder.join("film.mesa"), pliego + "\n== FIN ===\n> silencio 2\n")?;
    let sidecar = format!(r#"{{"beats": {{{}}}, "wavs": {{{}}}}}"#, beats.join(","), wavs.join(","));
    Ok(fs::write(folder.join("film.tiempos.json"), sidecar)?)
}
