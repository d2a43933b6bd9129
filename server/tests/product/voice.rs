//! `mesa graba`, and how its takes follow their text.

use std::f64::consts::TAU;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use retablo_sound::voice::{Contour, Span};
use serde_json::{Value, json};

use crate::support::{Folder, Ran};

const RATE: f64 = 8000.0;
const LINES: [&str; 3] = ["di: Sale el sol.", "ANA: —Buenos días, vecino.", "di: Cae la noche."];

struct Booth(Folder);

pub fn has_espeak() -> bool {
    let is_there = Command::new("espeak-ng").arg("--version").output().is_ok();
    assert!(is_there || std::env::var_os("REQUIRE_ESPEAK").is_none(), "espeak-ng is required, and missing");
    if !is_there {
        // The harness would hide what `eprintln!` says of a test that passes.
        io::stderr().write_all(b"SKIPPED: a test of the scratch voice, since espeak-ng is not on PATH\n").unwrap();
    }
    is_there
}

/// Bursts of a tone, as `(start, end)`, over a little hum and an offset.
pub fn bursts(bursts: &[(f64, f64)]) -> Vec<u8> {
    with_breaths(bursts, &[])
}

fn with_breaths(bursts: &[(f64, f64)], breaths: &[(f64, f64)]) -> Vec<u8> {
    let sample = |index: usize| {
        let at = index as f64 / RATE;
        let holds = |spans: &[(f64, f64)]| spans.iter().any(|&(start, end)| (start..end).contains(&at));
        let level = if holds(bursts) {
            9000.0
        } else if holds(breaths) {
            700.0
        } else {
            60.0
        };
        ((level * (TAU * 300.0 * at).sin() + 500.0) as i16).to_le_bytes()
    };
    let data: Vec<u8> = (0..((bursts[bursts.len() - 1].1 + 0.2) * RATE) as usize).flat_map(sample).collect();
    let size = |more: usize| ((data.len() + more) as u32).to_le_bytes();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data";
    [&b"RIFF"[..], &size(36), format, &size(0), &data].concat()
}

impl Booth {
    fn new(clips: &[&str]) -> Self {
        let booth = Self(Folder::new());
        booth.write(clips);
        booth
    }

    /// Its takes last 1 s, 1.25 s, 1.5 s…
    fn voiced(clips: &[&str]) -> Self {
        let booth = Self::new(clips);
        for index in 0..clips.len() {
            booth.0.write(&format!("mia/toma {}.WAV", index + 9), bursts(&[(0.1, 0.8 + index as f64 / 4.0)]));
        }
        booth.mesa("graba --desde mia").assert(0, "Clips recorded");
        booth
    }

    fn write(&self, clips: &[&str]) {
        let cast = "REPARTO EVA: verde, cita_f\nREPARTO ANA: ultramar, cita_f\nREPARTO LEO: minio\n";
        let clips: String = clips.iter().map(|clip| format!("\n* prueba\n{clip}\n")).collect();
        self.0.write("año 1.mesa", format!("MESA v2 «Voces»\n{cast}{clips}\n== FIN ===\n> silencio 0.1\n"));
    }

    fn mesa(&self, line: &str) -> Ran {
        self.0.run(&["--lang", "en", "mesa"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
    }

    fn sidecar(&self) -> Value {
        serde_json::from_str(&self.0.read("año 1.tiempos.json")).unwrap()
    }

    fn amend(&self, change: impl FnOnce(&mut Value)) {
        let mut sidecar = self.sidecar();
        change(&mut sidecar);
        self.0.write("año 1.tiempos.json", sidecar.to_string());
    }

    fn file(&self, id: &str) -> String {
        self.sidecar()["wavs"][id].as_str().unwrap().to_owned()
    }

    fn take(&self, id: &str) -> Vec<u8> {
        fs::read(self.0.root.join(self.file(id))).unwrap()
    }

    /// Each take in the mix, as its beat and its length.
    fn heard(&self) -> String {
        self.mesa("suena -o f.wav").assert(0, "");
        let report: Value = serde_json::from_str(&self.0.read("f.banda.json")).unwrap();
        let told = |take: &Value| format!("{} {:.2}", take["nombre"].as_str().unwrap(), take["d"].as_f64().unwrap());
        report["voces"].as_array().unwrap().iter().map(told).collect::<Vec<_>>().join(", ")
    }

    fn words(&self, id: &str) -> Vec<(f64, f64)> {
        let span =
            |word: &Value| (word["t"].as_f64().unwrap(), word["t"].as_f64().unwrap() + word["d"].as_f64().unwrap());
        self.sidecar()["beats"][id]["palabras"].as_array().unwrap().iter().map(span).collect()
    }
}

#[test]
fn the_scratch_voice_redoes_only_what_changed_and_keeps_the_rest_of_the_sidecar() {
    if !has_espeak() {
        return;
    }
    let booth = Booth::new(&LINES);
    booth.0.write("año 1.tiempos.json", r#"{"nota": [0.30000000000000004], "beats": {"otro": {"dur": 1}}}"#);
    booth.mesa("graba").assert(0, "3 of 3");
    booth.mesa("graba").assert(0, "Nothing to record");
    booth.amend(|sidecar| sidecar["beats"]["b03"]["pause"] = json!(2.0));
    let (before, old) = (booth.sidecar(), booth.file("b03"));

    booth.write(&["EVA: —Buenos días, vecino.", LINES[0], LINES[1], "di: Cae la tarde."]);
    booth.mesa("lee").assert(0, "The take says «Cae la noche.»");
    booth.mesa("graba").assert(0, "2 of 4 (b01, b04)");
    let after = booth.sidecar();
    assert_eq!((&after["beats"]["b03"], &after["wavs"]["b03"]), (&before["beats"]["b02"], &before["wavs"]["b02"]));
    assert_eq!((&after["nota"], &after["beats"]["otro"]), (&json!([0.1 + 0.2]), &json!({ "dur": 1 })));
    assert_eq!(after["beats"]["b04"]["pause"], 2.0);
    assert!(booth.take("b01") != booth.take("b03"), "two roles sound alike");
    assert!(!booth.0.root.join(old).exists());
    assert!(!booth.mesa("lee").stdout.contains("W199"));
}

#[test]
fn the_scratch_voice_times_its_words_and_takes_no_orders_from_them() {
    if !has_espeak() {
        return;
    }
    let booth = Booth::new(&["di: Sol, 1154, y mar.\nLEO: --help [[a::::::]] \u{1}10S <break/> fin.", "di: -w x.wav"]);
    booth.mesa("graba").assert(0, "2 of 2");
    assert!(!booth.0.root.join("x.wav").exists());
    let (words, take) = (booth.words("b01"), booth.take("b01"));
    assert!(words.len() == 9 && words.windows(2).all(|two| two[0].1 <= two[1].0 + 0.002), "{words:?}");
    assert!(words[1].1 - words[1].0 > 1.0 && words[2].1 - words[2].0 < 0.2 && words[8].1 < 9.0, "{words:?}");
    let samples: Vec<i16> = take[44..].as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes)).collect();
    let peak = |from: f64, to: f64| samples[(from * 22050.0) as usize..(to * 22050.0) as usize].iter().max().copied();
    assert!(words.iter().all(|&(start, end)| peak(start, end) > Some(1000)), "{words:?}");
    for after in [0, 1, 3] {
        assert!(peak(words[after].1 + 0.02, words[after + 1].0 - 0.02).unwrap() < 600, "{after} of {words:?}");
    }
}

#[test]
fn a_written_pause_is_in_the_scratch_take_and_counts_once() {
    if !has_espeak() {
        return;
    }
    let booth = Booth::new(&[]);
    let [short, long] = [1, 3].map(|seconds| {
        booth.write(&[&format!("di: Sol.\n> silencio {seconds}\nANA: Mar.")]);
        booth.mesa("graba").assert(0, "1 of 1");
        booth.mesa("graba").assert(0, "Nothing to record");
        booth.heard();
        let report: Value = serde_json::from_str(&booth.0.read("f.banda.json")).unwrap();
        (booth.words("b01")[1].0, report["dur"].as_f64().unwrap())
    });
    assert!((long.0 - short.0 - 2.0).abs() < 0.01 && (long.1 - short.1 - 2.0).abs() < 0.01, "{short:?} {long:?}");
}

#[test]
fn another_language_is_remembered_and_a_missing_program_is_told_first() {
    if !has_espeak() {
        return;
    }
    let booth = Booth::new(&["di: Nine."]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
    let ran =
        command.args(["mesa", "graba"]).current_dir(&booth.0.root).env("RETABLO_ESPEAK", "./no").output().unwrap();
    assert!(ran.status.code() == Some(2) && String::from_utf8(ran.stderr).unwrap().contains("instálalo"));
    booth.mesa("graba --idioma=-w").assert(2, "does not speak");
    assert_eq!(fs::read_dir(&booth.0.root).unwrap().count(), 1);
    booth.mesa("graba").assert(0, "1 of 1");
    let spanish = booth.take("b01");
    booth.mesa("graba --idioma en-US").assert(0, "1 of 1");
    booth.mesa("graba").assert(0, "Nothing to record");
    assert!(booth.take("b01") != spanish);
}

#[test]
fn no_recording_of_the_author_is_replaced() {
    if !has_espeak() {
        return;
    }
    let booth = Booth::new(&[LINES[0], LINES[1], LINES[2], "di: Fin."]);
    let (own, foreign) = (bursts(&[(0.1, 0.8)]), json!({ "dur": 1, "palabras": [{ "w": "Fin", "t": 0 }] }));
    booth.0.write("fin.wav", &own);
    booth
        .0
        .write("año 1.tiempos.json", json!({ "beats": { "b04": foreign }, "wavs": { "b04": "fin.wav" } }).to_string());
    booth.mesa("graba").assert(0, "3 of 4");
    booth.0.write(&booth.file("b01"), &own);
    booth.0.write(&booth.file("b02"), &own);
    booth.amend(|sidecar| sidecar["wavs"]["b03"] = json!("fin.wav"));

    booth.write(&[LINES[0], "ANA: —Buenas tardes, vecino.", "di: Cae la tarde.", "di: Otra cosa."]);
    booth.mesa("graba").assert(0, "the recording of b02, b03, b04 says another text");
    assert!(["b01", "b02", "b03", "b04"].iter().all(|id| booth.take(id) == own));
    assert_eq!((booth.heard(), &booth.sidecar()["beats"]["b04"]), ("b01 1.00".into(), &foreign));

    booth.mesa("graba --aparta").assert(0, "3 of 4");
    assert!(["b01", "suelta-1", "suelta-2", "suelta-3"].iter().all(|id| booth.take(id) == own));
    booth.write(&[LINES[1]]);
    assert_eq!(booth.heard(), "b01 1.00");
}

#[test]
fn takes_follow_their_text_and_a_reworded_clip_plays_none() {
    let booth = Booth::voiced(&LINES);
    let anchored = "di: CAE la noche…\npon: sello «N»\nal decir «noche»: > respira";
    booth.write(&["di: Algo nuevo.", anchored, LINES[0], LINES[1]]);
    assert_eq!(booth.heard(), "b02 1.50, b03 1.00, b04 1.25");
    let said = booth.mesa("lee").stdout;
    assert!(!said.contains("W120") && !said.contains("W199"), "{said}");

    booth.write(&[LINES[1], "di: Sale el sol de invierno.", LINES[2]]);
    assert_eq!(booth.heard(), "b01 1.25, b03 1.50");
    booth.mesa("lee").assert(0, "The take says «Sale el sol.»");
    booth.mesa("graba --desde mia").assert(0, "registered with another text");
    assert_eq!(booth.heard(), "b01 1.25, b03 1.50");
}

#[test]
fn repeats_of_a_line_keep_their_own_takes() {
    let (no, ana) = ("di: No.", "ANA: No.");
    let booth = Booth::voiced(&[no, LINES[0], no, LINES[2], ana]);
    booth.write(&[ana, "di: Algo nuevo.", no, LINES[0], no, LINES[2]]);
    assert_eq!(booth.heard(), "b01 2.00, b03 1.00, b04 1.25, b05 1.50, b06 1.75");
    booth.write(&[LINES[0], no, LINES[2], ana]);
    assert_eq!(booth.heard(), "b01 1.25, b02 1.50, b03 1.75, b04 2.00");
    booth.write(&[no, LINES[0], no, LINES[2], ana, no]);
    assert_eq!(booth.heard(), "b01 1.00, b02 1.25, b03 1.50, b04 1.75, b05 2.00");
}

#[test]
fn one_take_is_split_at_its_pauses_or_the_counts_are_told() {
    let booth = Booth::new(&LINES);
    let sounds = [(0.5, 1.3), (2.3, 3.0), (3.35, 3.9), (4.9, 5.8), (6.8, 7.5)];
    booth.0.write("corta.wav", bursts(&sounds[..3]));
    booth.0.write("larga.wav", bursts(&sounds));
    booth.0.write("rota.wav", &bursts(&sounds)[..5000]);
    booth.0.write("justa.wav", bursts(&sounds[..4]));
    booth.mesa("graba --desde corta.wav").assert(2, "has 2 parts between pauses, and 3 clips");
    booth.mesa("graba --desde larga.wav").assert(2, "has 4 parts between pauses, and 3 clips");
    booth.mesa("graba --desde rota.wav").assert(2, "cut short");
    booth.mesa("graba --desde .").assert(2, "has 4 sounds, and 3 clips");
    assert_eq!(fs::read_dir(&booth.0.root).unwrap().count(), 5);

    booth.mesa("graba --desde justa.wav").assert(0, "3 of 3");
    booth.mesa("graba --desde justa.wav").assert(0, "Nothing to record");
    let cut = booth.0.root.join(booth.file("b02"));
    let Ok(contour) = Contour::of(&cut, (&Default::default(), Default::default())) else { panic!("it is unreadable") };
    let (words, Span { end, .. }) = (booth.words("b02"), contour.whole());
    let times = [(words[0].0, 0.15), (words[1].1, 0.85), (words[2].0, 1.2), (words[2].1, 1.75), (end, 1.95)];
    assert!(times.iter().all(|(found, due)| (found - due).abs() < 0.025), "{times:?}");

    booth.0.write("otra/B03 la buena.wav", bursts(&[(0.1, 0.8)]));
    booth.mesa("graba --desde otra").assert(0, "1 of 3 (b03)");
    booth.mesa("graba --desde corta.wav --clip b01").assert(0, "1 of 3 (b01)");
}

#[test]
fn breaths_and_knocks_are_no_clips_but_a_quiet_word_is() {
    let booth = Booth::new(&LINES);
    let lengths = || ["b01", "b02", "b03"].map(|id| booth.sidecar()["beats"][id]["dur"].as_f64().unwrap());
    let (sounds, breaths) = ([(1.5, 2.3), (4.3, 5.9), (6.8, 6.9), (7.9, 8.8)], [(0.3, 0.6), (3.1, 3.5), (7.4, 7.7)]);
    booth.0.write("falta.wav", with_breaths(&sounds[..2], &[(3.2, 3.4)]));
    booth.mesa("graba --desde falta.wav").assert(2, "has 2 parts between pauses, and 3 clips");
    booth.0.write("toma.wav", with_breaths(&sounds, &breaths));
    booth.mesa("graba --desde toma.wav").assert(0, "3 of 3");
    assert_eq!((lengths(), booth.words("b03")[0].0), ([1.15, 1.95, 1.75], 0.65));

    booth.write(&[LINES[0], "di: Sí.", LINES[2]]);
    booth.0.write("queda.wav", with_breaths(&[(0.5, 1.4), (3.7, 4.7)], &[(2.4, 2.7)]));
    booth.mesa("graba --desde queda.wav").assert(0, "3 of 3");
    assert_eq!(lengths(), [1.25, 0.65, 1.35]);
}

#[test]
fn an_editors_padding_is_not_taken_for_the_room() {
    let booth = Booth::new(&LINES[..2]);
    let mut take = with_breaths(&[(1.5, 2.4), (3.4, 4.9)], &[(0.0, 9.0)]);
    take[44..44 + 2 * RATE as usize].fill(0);
    booth.0.write("toma.wav", take);
    booth.mesa("graba --desde toma.wav").assert(0, "2 of 2");
}

#[test]
fn the_same_recordings_are_not_dealt_again_to_other_texts() {
    let booth = Booth::voiced(&LINES);
    booth.write(&[LINES[0], "ANA: —Buenas tardes, vecino.", LINES[2]]);
    booth.mesa("graba --desde mia").assert(0, "the take that falls to b02 is not used");
    assert_eq!(booth.heard(), "b01 1.00, b03 1.50");
    booth.mesa("graba --desde mia --clip b01,b02,b03").assert(0, "1 of 3 (b02)");

    booth.write(&LINES);
    booth.0.write("toma.wav", bursts(&[(0.5, 1.3), (2.3, 3.9), (4.9, 5.8)]));
    booth.mesa("graba --desde toma.wav").assert(0, "3 of 3");
    booth.write(&[LINES[1], LINES[0], LINES[2], "di: …"]);
    booth.mesa("graba --desde toma.wav").assert(0, "the take that falls to b01, b02 is not used");
    assert_eq!(booth.heard(), "b01 1.95, b02 1.15, b03 1.25");
    assert_eq!(serde_json::from_str::<Value>(&booth.0.read("f.banda.json")).unwrap()["sin_voz"], json!([]));
}

#[test]
fn a_sidecar_that_cannot_be_read_is_left_alone() {
    let booth = Booth::new(&LINES);
    for text in ["{\"beats\": {", "{\"wavs\": 3}", "[]"] {
        booth.0.write("año 1.tiempos.json", text);
        booth.mesa("graba").assert(2, "left as it is");
        assert_eq!(booth.0.read("año 1.tiempos.json"), text);
    }
}

/// The sample was written by the first `mesa graba`, and is never made again.
#[test]
fn a_stored_sidecar_still_follows_its_text() {
    let (booth, stored) = (Booth::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/stored/voice"));
    for entry in walkdir::WalkDir::new(&stored).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let name = entry.path().strip_prefix(&stored).unwrap().to_str().unwrap();
        booth.0.write(&name.replace("sol.tiempos", "año 1.tiempos"), fs::read(entry.path()).unwrap());
    }
    booth.write(&["di: Mar.", "di: Sol.", "ANA: Sí."]);
    assert_eq!(booth.heard(), "b01 0.30, b02 0.57, b03 0.54");
    if has_espeak() {
        booth.mesa("graba").assert(0, "with no new take");
    }
}

#[test]
fn dura_does_not_take_a_broken_sidecar_for_none() {
    let booth = Booth::new(&[]);
    booth.write(&["di: Sol."]);
    booth.0.write("año 1.tiempos.json", "{ \"beats\": {}, }");
    assert!(booth.mesa("dura").stdout.contains("«año 1.tiempos.json» cannot be read"));
}
