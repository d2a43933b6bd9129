//! Every valid pliego of a folder plays to its end, with its real media, and the same way twice.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, Diagnostic, File, Language, Picture, Previewer, RunOptions, Work};
use retablo_media::Version;
use retablo_mesa::Mesa;

use super::{SMALL, frame, timing};
use crate::Animatic;

/// Adds a folder's files under their real paths, and returns its pliegos.
fn load(project: &mut Project, folder: &Path) -> Vec<(String, File)> {
    let mut pliegos = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_str().unwrap().to_owned();
        if path.is_dir() {
            pliegos.extend(load(project, &path));
        } else if let Ok(text) = fs::read_to_string(&path) {
            let file = project.write(&name, &text);
            pliegos.extend(name.ends_with(".mesa").then_some((name, file)));
        } else {
            let file = Version { stamp: (&fs::metadata(&path).unwrap()).into(), path };
            let duration = name.ends_with(".mp4").then(|| retablo_media::duration(&file)).flatten();
            project.write_media(&name, file.stamp, duration);
        }
    }
    pliegos
}

/// One run plays forwards and the other backwards, so that no cache can make them agree.
fn plays_alike(work: Arc<dyn Work>) -> bool {
    let [first, second] = [(); 2].map(|()| work.clone().run(&RunOptions::default(), &Cancel::default()).unwrap());
    let timing = timing(&*first);
    let times =
        timing.cues.iter().flat_map(|cue| [0.05, 0.5, 0.99].map(|part| cue.start + (cue.end - cue.start) * part));
    let times: Vec<f64> = times.chain([timing.length]).collect();
    let frames: Vec<Picture> = times.iter().map(|&at| frame(&*first, at, SMALL)).collect();
    let is_opaque = |picture: &Picture| picture.rgba.chunks(4).all(|pixel| pixel[3] == 255);
    frames.iter().all(is_opaque)
        && times.iter().zip(&frames).rev().all(|(&at, expected)| frame(&*second, at, SMALL) == *expected)
}

/// Returns how many pliegos it played.
fn play_folder(folder: &Path) -> usize {
    let mut project = Project::default();
    let (mut failed, mut played) = (Vec::new(), 0);
    for (name, file) in load(&mut project, &folder.canonicalize().unwrap()) {
        if project.ask(|db| Mesa.diagnostics(db, file)).iter().any(Diagnostic::is_error) {
            continue;
        }
        let work = project.ask(|db| Animatic.work(db, file)).unwrap();
        match catch_unwind(AssertUnwindSafe(|| plays_alike(work))) {
            Ok(true) => played += 1,
            Ok(false) => failed.push(format!("{name}: two runs differ, or a frame is not opaque")),
            Err(_) => failed.push(format!("{name}: panics")),
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    played
}

#[test]
fn every_film_of_the_fixtures_plays_to_its_end_and_twice_alike() {
    assert!(play_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/mesa")) >= 3);
}

#[test]
#[ignore = "needs the folder of pliegos that MESA_CORPUS names"]
fn every_film_of_the_corpus_plays_to_its_end_and_twice_alike() {
    let played = play_folder(Path::new(&std::env::var_os("MESA_CORPUS").expect("MESA_CORPUS is set")));
    println!("{played} pliegos played");
    assert!(played > 0);
}
