//! The oído profile, on tones that are made here.

use std::f64::consts::TAU;
use std::fs;
use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, Locale, Picture, Previewer, Run, RunOptions, Severity, Stamp};
use retablo_sound::curves::{BANDS, Ear, Sample, Track};
use tempfile::TempDir;

use super::{SMALL, film, frame, timing};
use crate::Animatic;

const RATE: f64 = 48_000.0;
const FRAME: f64 = 1.0 / 24.0;

struct Studio {
    folder: TempDir,
    project: Project,
}

impl Studio {
    /// `pulso` is silent but for its second second.
    fn new() -> Self {
        let mut studio = Self { folder: TempDir::new().unwrap(), project: Project::default() };
        studio.project.set_locale(Locale::English);
        studio.sound("pulso", 3.0, |at| if (1.0..2.0).contains(&at) { tone(440.0, at) } else { 0.0 });
        studio
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn sound(&mut self, name: &str, seconds: f64, mut wave: impl FnMut(f64) -> f64) {
        let samples = (0..(seconds * RATE) as usize).flat_map(|at| (wave(at as f64 / RATE) as f32).to_le_bytes());
        let data: Vec<u8> = samples.collect();
        let size = |more: usize| ((data.len() + more) as u32).to_le_bytes();
        let format = b"WAVEfmt \x10\0\0\0\x03\0\x01\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x20\0data";
        let path = self.path(&format!("s/{name}.wav"));
        fs::create_dir_all(self.path("s")).unwrap();
        fs::write(&path, [&b"RIFF"[..], &size(36), format, &size(0), &data].concat()).unwrap();
        self.project.write_media(&path, Stamp::from(&fs::metadata(&path).unwrap()), None);
    }

    /// The first beat says «hola mundo» in the file `name`, a word a second.
    fn record(&mut self, name: &str) {
        let id = timing(&*self.film("* prueba\ndi: hola mundo")).cues[0].id.clone().unwrap();
        let words = r#"[{"w": "hola", "t": 0, "d": 0.9}, {"w": "mundo", "t": 1, "d": 0.9}]"#;
        let take = format!(r#"{{"dur": 3, "pause": 0, "metodo": "silabas", "palabras": {words}}}"#);
        let sidecar = format!(r#"{{"beats": {{"{id}": {take}}}, "wavs": {{"{id}": "s/{name}.wav"}}}}"#);
        self.project.write(&self.path("f.tiempos.json"), &sidecar);
    }

    fn write(&mut self, body: &str) -> retablo_base::File {
        let text = format!(
            "MESA v2 «Tonos»\nBANDA s\nEFECTOS s\nREPARTO ANA: rosa · con radio\n\n== UNO ===\nHERVOR no\n{body}\n"
        );
        self.project.write(&self.path("f.mesa"), &text)
    }

    fn film(&mut self, body: &str) -> Arc<dyn Run> {
        let file = self.write(body);
        self.project.ask(|db| Animatic.work(db, file)).unwrap().run(&RunOptions::default(), &Cancel::default()).unwrap()
    }

    /// The first six seconds of a track.
    fn hear(&mut self, body: &str, track: Track) -> Vec<Sample> {
        let file = self.write(body);
        self.project.ask(|db| Ear::of(db, file)).hear(&track, 0.0, 600, &Cancel::default()).unwrap()
    }

    fn hints(&mut self, body: &str) -> Vec<String> {
        let found = self.film(body).diagnostics().into_iter().filter(|one| one.severity == Severity::Hint);
        found.map(|hint| hint.message).collect()
    }
}

fn tone(hertz: f64, at: f64) -> f64 {
    0.04 * (TAU * hertz * at).sin()
}

const CARD: &str = "* prueba\npon: cartulina «LLAVE»\n> dura 6\n";

/// The mean difference of a channel.
fn distance(one: &Picture, other: &Picture) -> f64 {
    one.rgba.iter().zip(&other.rgba).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.rgba.len() as f64
}

fn apart(one: &dyn Run, other: &dyn Run, at: f64) -> f64 {
    distance(&frame(one, at, SMALL), &frame(other, at, SMALL))
}

fn brightness(picture: &Picture) -> f64 {
    picture.rgba.iter().map(|channel| f64::from(*channel)).sum::<f64>() / picture.rgba.len() as f64
}

fn loudest_band(sample: &Sample) -> usize {
    (0..BANDS).max_by(|a, b| sample.bands[*a].total_cmp(&sample.bands[*b])).unwrap()
}

#[test]
fn each_curve_answers_to_its_own_stimulus() {
    let (mut studio, mut noise) = (Studio::new(), 1_u32);
    // A second each: a tone, half as loud, an octave up, with overtones, and noise.
    studio.sound("escala", 5.0, |at| match at as u32 {
        0 => tone(220.0, at),
        1 => tone(220.0, at) / 2.0,
        2 => tone(440.0, at),
        3 => (tone(220.0, at) + tone(440.0, at) + tone(1760.0, at)) / 3_f64.sqrt(),
        _ => {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(noise.cast_signed()) / f64::from(i32::MAX) * 0.049
        }
    });
    let heard = studio.hear(&format!("MÚSICA escala\n{CARD}\n{CARD}"), Track::Music);
    let [plain, soft, high, bright, noisy] = [50, 150, 250, 350, 450].map(|at| heard[at]);
    let is_near = |found: f32, wanted: f32| (found / wanted - 1.0).abs() < 0.04;
    for (sample, level, pitch, centroid) in [
        (plain, 0.0283, 2.0, 220.0),
        (soft, 0.0141, 2.0, 220.0),
        (high, 0.0283, 3.0, 440.0),
        (bright, 0.0283, 2.0, 807.0),
    ] {
        assert!(is_near(sample.level, level) && is_near(sample.centroid, centroid), "{sample:?}");
        assert!((sample.pitch.unwrap() - pitch).abs() < 0.01 && sample.attack == 0.0, "{sample:?}");
    }
    assert!(is_near(noisy.level, 0.0283) && noisy.pitch.is_none() && noisy.centroid > 9000.0, "{noisy:?}");
    assert!(heard[420..490].iter().all(|sample| sample.attack < 0.05));
    assert!(plain.relative > 0.9 && high.relative > 0.9 && soft.relative < 0.5);
    // Four bands to an octave.
    assert_eq!([plain, soft, high].map(|sample| loudest_band(&sample)), [8, 8, 12]);
    let attack = |at: usize| heard[at - 3..at + 4].iter().map(|sample| sample.attack).fold(0.0, f32::max);
    assert!(attack(200) > 0.8 && attack(100) < 0.1, "a new note is an attack, and a drop is none");
    assert_eq!(heard[550], Sample::default());
}

#[test]
fn a_sound_is_on_its_own_tracks_and_no_other() {
    let mut studio = Studio::new();
    studio.record("pulso");
    let named = || Track::Named("pulso".into());
    let all = [Track::Voice, Track::Music, Track::Bed, Track::Effects, Track::Radio, named()];
    for (body, tracks) in [
        ("* prueba\ndi: hola mundo", vec![Track::Voice]),
        ("* prueba\nANA: hola mundo", vec![Track::Voice, Track::Radio]),
        ("MÚSICA pulso\n* prueba\ndi: otra cosa\n> dura 6", vec![Track::Music, named()]),
        ("CAMA pulso\n* prueba\ndi: otra cosa\n> dura 6", vec![Track::Bed, named()]),
        ("* prueba\nsonido: pulso\ndi: otra cosa\n> dura 6", vec![Track::Effects, named()]),
    ] {
        let mut sounds = |track: &Track| studio.hear(body, track.clone()).iter().any(|sample| sample.relative > 0.9);
        assert_eq!(all.iter().filter(|track| sounds(track)).cloned().collect::<Vec<_>>(), tracks, "{body}");
    }
}

#[test]
fn a_loop_is_heard_on_every_turn_but_not_in_a_true_silence() {
    let mut studio = Studio::new();
    studio.sound("aire", 1.237, |at| tone(210.0, at));
    let heard = studio
        .hear("AMBIENTE aire\n* prueba\n> dura 3\n\n* prueba\n> silencio de verdad\n\n* eco\n> dura 4", Track::Bed);
    assert!(heard[60..295].iter().all(|sample| sample.relative > 0.8));
    assert!(heard[350].level == 0.0 && heard[590].relative > 0.8);
}

#[test]
fn the_picture_moves_within_a_frame_of_the_sound() {
    let mut studio = Studio::new();
    let card = "* prueba\npon: cartulina «LLAVE»\n> queda\n> dura 2\n\n* prueba\n> queda\n> dura 6";
    studio.sound("tarde", 5.0, |at| if (3.5..4.0).contains(&at) { tone(440.0, at) } else { 0.0 });
    for line in ["la cámara respira con la música", "la luz sube con tarde", "INTENSIDAD furiosa · con la música"] {
        let film = studio.film(&format!("MÚSICA tarde\n{line}\n{card}"));
        let [earlier, before, after] = [3.3, 3.5 - FRAME, 3.5 + FRAME].map(|at| frame(&*film, at, SMALL));
        assert_eq!(distance(&earlier, &before), 0.0, "{line}");
        assert!(distance(&before, &after) > 0.3, "{line}");
        assert!(!line.contains("luz") || brightness(&after) > brightness(&before) + 10.0);
        assert!(distance(&before, &frame(&*film, 7.2, SMALL)) < 0.05, "{line}: it comes back to rest");
    }
}

#[test]
fn seeking_equals_playing() {
    let body =
        format!("MÚSICA pulso\nla cámara respira con la música\nINTENSIDAD viva · con pulso\nSOPORTE sucio\n{CARD}");
    // Each studio's files are its own, so nothing measured for one serves the other.
    let (mut one, mut other) = (Studio::new(), Studio::new());
    let (played, sought) = (one.film(&body), other.film(&body));
    let frames: Vec<_> = (0..=6).map(|step| frame(&*played, f64::from(step) * 0.375, SMALL)).collect();
    assert!(frames[6].rgba == frame(&*sought, 2.25, SMALL).rgba && frames[6].rgba != frames[5].rgba);
}

#[test]
fn events_tie_and_free_the_camera_and_draw_spectrograms() {
    let mut studio = Studio::new();
    studio.sound("nota", 20.0, |at| tone(440.0, at));
    let mut film = |first: &str, second: &str| {
        studio.film(&format!(
            "MÚSICA nota\n{CARD}> queda\n{first}\n\n* eco\n> queda\n> dura 4\n{second}\n\n== DOS ===\n{CARD}"
        ))
    };
    let plain = film("", "");
    let tied = film("> la cámara respira con nota", "");
    let freed = film("> la cámara respira con la música", "> la cámara deja de respirar");
    assert!(apart(&*plain, &*tied, 9.0) > 1.0 && apart(&*plain, &*freed, 5.0) > 1.0);
    assert_eq!([apart(&*plain, &*freed, 9.0), apart(&*plain, &*tied, 14.0)], [0.0; 2]);
    let (piece, sheet) = (film("LLAVE es el espectrograma de la música", ""), film("> espectrograma de nota", ""));
    assert!(apart(&*plain, &*piece, 9.0) > 2.0 && apart(&*plain, &*sheet, 5.0) > 2.0);
    assert_eq!(apart(&*plain, &*sheet, 9.0), 0.0);
}

#[test]
fn the_river_sets_a_loud_word_larger_than_a_soft_one() {
    let mut studio = Studio::new();
    let mut widths = |name: &str, gains: [f64; 2]| {
        studio.sound(name, 2.0, |at| tone(150.0, at) * gains[at as usize]);
        studio.record(name);
        let file = studio.write("RÍO TIPOGRÁFICO\nel río mide la voz\n* prueba\ndi: hola mundo");
        let (timeline, ear) = studio.project.ask(|db| (retablo_mesa::timeline::timeline(db, file), Ear::of(db, file)));
        let film = crate::Film::new(timeline, 1, Locale::English).with_ear(Some(Arc::new(ear)));
        let drops = crate::page::river::phrase(&crate::moment::Moment::new(&film, 0, 1.8), "en fila").unwrap();
        drops[0].area().width / drops[1].area().width
    };
    assert!(widths("fuerte", [1.0, 0.2]) > 3.0 * widths("floja", [0.2, 1.0]));
}

#[test]
fn with_no_audio_the_picture_rests_and_a_hint_says_why() {
    let mut studio = Studio::new();
    let clip = "* prueba\ndi: hola mundo\npon: cartulina «LLAVE»\n> dura 4";
    let plain = studio.film(clip);
    for (line, track) in [
        ("la cámara respira con la voz", "la voz"),
        ("la luz sube con la música", "la música"),
        ("INTENSIDAD rota · extraña · con pulso", "pulso"),
    ] {
        let body = format!("{line}\n{clip}");
        assert_eq!(apart(&*plain, &*studio.film(&body), 2.0), 0.0, "{line}");
        assert_eq!(studio.hints(&body), [format!("Nothing of `{track}` is heard here, so the picture rests.")]);
    }
    studio.record("pulso");
    assert_eq!(studio.hints(&format!("la cámara respira con la voz\n{clip}")), [""; 0]);
    assert_eq!(studio.hints(&format!("el río mide la voz\n{clip}")), ["No river flows here to measure the voice."]);
    // A file that is no sound is the soundtrack's to report.
    fs::write(studio.path("s/pulso.wav"), "RIFF").unwrap();
    let [deaf, plain] = ["la cámara respira con la voz\n", ""].map(|line| studio.film(&format!("{line}{clip}")));
    assert_eq!(apart(&*plain, &*deaf, 1.5), 0.0);
}

#[test]
fn a_fingerprint_covers_the_sound_that_its_frames_follow() {
    let mut studio = Studio::new();
    studio.sound("otro", 1.0, |at| tone(300.0, at));
    let body = format!("{CARD}\n== DOS ===\nMÚSICA pulso\nAMBIENTE otro\nla luz sube con la música\n{CARD}");
    let prints = |studio: &mut Studio, body: &str| [0, 1].map(|cue| studio.film(body).fingerprint(cue));
    let first = prints(&mut studio, &body);
    assert_eq!(prints(&mut studio, &body.replacen("dura 6", "dura 7.3", 1))[1], first[1], "it has only moved");
    assert_ne!(prints(&mut studio, &body.replace("MÚSICA pulso", "MÚSICA otro"))[1], first[1]);
    studio.sound("otro", 1.1, |at| tone(300.0, at));
    assert_eq!(prints(&mut studio, &body), first, "nothing follows the ambience");
    studio.sound("pulso", 2.0, |at| tone(300.0, at));
    let again = prints(&mut studio, &body);
    assert!(again[0] == first[0] && again[1] != first[1]);
}

#[test]
fn intensity_grows_by_its_words_its_ramp_and_its_events() {
    let with = |line: &str, event: &str| film(&format!("== UNO ===\n{line}\n{CARD}{event}"));
    let plain = with("", "");
    let stir = |line: &str, event: &str, at: f64| apart(&plain, &with(line, event), at);
    let levels = ["nula", "serena", "tensa", "rota"].map(|word| stir(&format!("INTENSIDAD {word}"), "", 5.0));
    assert!(levels[0] == 0.0 && levels.is_sorted_by(|a, b| a < b), "{levels:?}");
    let ramp = [2.0, 5.0].map(|at| stir("INTENSIDAD de nula a rota", "", at));
    assert!(ramp[0] * 2.0 < ramp[1], "{ramp:?}");
    assert_eq!(stir("INTENSIDAD rota", "> la intensidad cae a nula", 5.0), 0.0);
    assert_eq!(stir("", "> la intensidad salta a rota", 5.0), levels[3]);
    assert_ne!(stir("INTENSIDAD rota · extraña", "", 5.0), levels[3]);
}

#[test]
fn the_support_lasts_the_whole_film() {
    let with = |line: &str, event: &str| {
        film(&format!("SOPORTE limpio\n== UNO ===\n{line}\n{CARD}{event}\n\n== DOS ===\n{CARD}"))
    };
    let plain = with("", "");
    let wear = |line: &str, event: &str| apart(&plain, &with(line, event), 10.0);
    let grades = ["limpio", "usado", "gastado", "sucio", "roto"].map(|word| wear(&format!("SOPORTE {word}"), ""));
    assert!(grades[0] == 0.0 && grades.is_sorted_by(|a, b| a < b), "{grades:?}");
    assert_eq!(wear("SOPORTE usado", "> el soporte empeora"), grades[2]);
    assert_eq!(wear("SOPORTE roto", "> el soporte se limpia"), 0.0);
    assert!(wear("", "> el soporte se deshace") > grades[4]);
    assert_ne!(plain.fingerprint(1), with("", "> el soporte empeora").fingerprint(1));
}

#[test]
fn colour_drains_and_bursts_and_the_dial_runs() {
    let is_grey = |lines: &str, event: &str| {
        let picture = frame(&film(&format!("== UNO ===\n{lines}\n{CARD}{event}")), 5.0, SMALL);
        picture.rgba.chunks(4).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
    };
    assert!(is_grey("COLOR monocromo", "") && is_grey("", "> el color se apaga"));
    assert!(!is_grey("COLOR monocromo", "> estalla el color") && !is_grey("COLOR monocromo verde", ""));
    let dial = film(&format!("el dial es la línea de tiempo\n== UNO ===\n{CARD}\n{CARD}"));
    let size = retablo_base::Size { width: 640, height: 360 };
    for share in [0.3, 0.7] {
        let picture = frame(&dial, timing(&dial).length * share, size);
        let row = &picture.rgba.as_chunks::<4>().0[640..1280];
        let needle = (40..640).max_by_key(|&x| i32::from(row[x][0]) - i32::from(row[x][1])).unwrap();
        assert!((needle as f64 - (20.0 + 600.0 * share)).abs() < 2.5, "{needle}");
    }
}

#[test]
fn the_optical_track_draws_the_recorded_voice() {
    let (mut studio, body) = (Studio::new(), "PISTA ÓPTICA\n* prueba\ndi: hola mundo");
    let guessed = studio.film(body);
    studio.record("pulso");
    let late = studio.film(body);
    studio.sound("pronto", 3.0, |at| if at < 1.0 { tone(440.0, at) } else { 0.0 });
    studio.record("pronto");
    let early = studio.film(body);
    // The track's width of light where it passes the head, which is the present.
    let light = |film: &dyn Run, at: f64| {
        let picture = frame(film, at, retablo_base::Size { width: 640, height: 360 });
        let rows = picture.rgba.as_chunks::<4>().0.chunks(640).skip(172).take(16);
        rows.flat_map(|row| &row[620..]).filter(|pixel| pixel[2] > 150).count()
    };
    assert!(light(&*early, 0.6) > 2 * light(&*late, 0.6) && light(&*late, 1.6) > 2 * light(&*early, 1.6));
    assert!(early.fingerprint(0) != late.fingerprint(0) && apart(&*guessed, &*late, 0.6) > 0.0);
}
