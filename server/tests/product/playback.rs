//! `mesa suena` aloud. No test reaches a sound card: ALSA is given a file in its place.

use retablo_base::Cancel;
use retablo_sound::Feed;

use crate::support::Folder;
use crate::voice::bursts;

fn film(seconds: f64) -> String {
    let clip = format!("* prueba\nsonido: tono a la izquierda\n> dura {seconds}");
    format!("MESA v2 «Tono»\nEFECTOS s\n\n{clip}\n\n== FIN ===\n> silencio 0.5\n")
}

fn project(seconds: f64) -> Folder {
    let folder = Folder::new();
    folder.write("s/tono.wav", bursts(&[(0.0, 0.6), (0.8, 1.7)]));
    folder.write("f.mesa", film(seconds));
    folder
}

#[test]
fn the_mix_is_poured_at_any_rate_into_any_channels() {
    let folder = project(2.0);
    let mut project = retablo_base::testing::Project::default();
    project.write(folder.root.join("s/tono.wav").to_str().unwrap(), "");
    let file = project.write(folder.root.join("f.mesa").to_str().unwrap(), &film(2.0));
    let feed = Feed(project.ask(|db| retablo_sound::score_of(db, file)));
    for (rate, channels) in [(44_100, 6), (8_000, 1), (96_000, 2)] {
        let mut samples = Vec::new();
        feed.pour((rate, channels), &Cancel::default(), |block| samples.extend(block)).unwrap();
        assert_eq!(samples.len(), rate as usize * channels * 5 / 2);
        assert!(samples.chunks(channels).all(|frame| frame.iter().skip(2).all(|sample| *sample == 0.0)));
        // Half a second of 300 Hz, across the joint of two blocks.
        let left: Vec<f32> = samples.into_iter().step_by(channels).skip(rate as usize * 9 / 10).collect();
        let rises = left[..rate as usize / 2].windows(2).filter(|two| two[0] < 0.0 && two[1] >= 0.0).count();
        assert!(rises.abs_diff(150) <= 1, "{rises} at {rate} Hz");
    }
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "playback")))]
fn a_build_without_playback_says_what_to_do() {
    project(2.0).run(&["mesa", "suena", "f.mesa"]).assert(2, "--features playback");
}

#[cfg(all(target_os = "linux", feature = "playback"))]
mod aloud {
    use std::fs;
    use std::process::{Command, Stdio};

    use super::project;
    use crate::support::{Folder, Process, eventually};

    const CAPTURE: &str = "pcm.!default { type file; slave.pcm { type null }; file \"heard.raw\"; format raw }";

    fn play(folder: &Folder, alsa: &str) -> Command {
        // ALSA parts its list of files at spaces, and the folder's name has some.
        folder.write("alsa.conf", alsa);
        let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
        command.args(["mesa", "suena", "f.mesa"]).current_dir(&folder.root).env("ALSA_CONFIG_PATH", "./alsa.conf");
        command
    }

    #[test]
    fn what_is_played_is_the_master() {
        let folder = project(2.0);
        folder.run(&["mesa", "suena", "f.mesa", "-o", "f.wav"]).assert(0, "");
        assert!(play(&folder, CAPTURE).output().unwrap().status.success());
        let [master, heard] = ["f.wav", "heard.raw"].map(|name| fs::read(folder.root.join(name)).unwrap());
        let widen = |&[low, middle, high]: &[u8; 3]| i32::from_le_bytes([0, low, middle, high]) as f32 / 2_f32.powi(31);
        let master: Vec<f32> = master[44..].as_chunks().0.iter().map(widen).collect();
        let heard: Vec<f32> = heard.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        assert!(heard.len() > master.len() && heard[master.len()..].iter().all(|sample| *sample == 0.0));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let gain = dot(&heard, &master) / dot(&master, &master);
        let worst = master.iter().zip(&heard).map(|(master, heard)| (master * gain - heard).abs()).fold(0.0, f32::max);
        assert!((20.0 * gain.log10()).abs() < 1.0 && worst < 0.001, "a gain of {gain}, and off by {worst}");
    }

    #[test]
    fn an_interrupt_stops_a_long_film() {
        let folder = project(14_000.0);
        let mut player = Process(play(&folder, CAPTURE).stderr(Stdio::null()).spawn().unwrap());
        eventually(|| fs::metadata(folder.root.join("heard.raw")).is_ok_and(|heard| heard.len() > 0));
        Command::new("kill").args(["-INT", &player.0.id().to_string()]).status().unwrap();
        assert_eq!(player.0.wait().unwrap().code(), Some(130));
    }

    #[test]
    fn no_card_and_a_broken_file_are_told() {
        let folder = project(2.0);
        let told = |alsa, status, says| {
            let ran = play(&folder, alsa).output().unwrap();
            let said = String::from_utf8(ran.stderr).unwrap();
            assert!(ran.status.code() == Some(status) && said.contains(says), "{said}");
        };
        told("", 2, "-o SALIDA.wav");
        folder.write("s/tono.wav", &fs::read(folder.root.join("s/tono.wav")).unwrap()[..999]);
        told(CAPTURE, 1, "E041");
    }
}
