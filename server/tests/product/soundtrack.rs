//! `mesa suena` and `--sonido`, heard on synthetic tones.

mod editor;
mod formats;

use std::f64::consts::TAU;
use std::fs;
use std::process::Command;

use retablo_base::Cancel;
use retablo_base::testing::Project;
use retablo_sound::{Bus, Frame, Mix, Score};
use serde_json::{Value, json};

use crate::filming::has_ffmpeg;
use crate::support::{Folder, Ran};
use crate::voice::has_espeak;

const RATE: f64 = 48_000.0;
const PREAMBLE: &str = "MESA v2 «Tonos»\nBANDA s\nEFECTOS s\n";

struct Studio(Folder);

struct Track(Vec<Frame>);

impl Studio {
    fn new() -> Self {
        let studio = Self(Folder::new());
        // Its pitch tells whether it has started again.
        studio.sound("uno", 20.0, |at| tone(if at < 3.0 { 400.0 } else { 600.0 }, at));
        studio.sound("dos", 20.0, |at| tone(900.0, at));
        studio.sound("aire", 1.237, |at| tone(210.0, at));
        studio.sound("golpe", 0.1, |at| tone(2000.0, at));
        studio.sound("largo", 3.0, |at| tone(1500.0, at));
        studio.sound("voz", 2.0, |at| (tone(120.0, at) + tone(1000.0, at)) / 2.0);
        studio
    }

    fn sound(&self, name: &str, seconds: f64, wave: impl Fn(f64) -> f64) {
        let samples = (0..(seconds * RATE) as usize).flat_map(|at| (wave(at as f64 / RATE) as f32).to_le_bytes());
        let data: Vec<u8> = samples.collect();
        let size = |more: usize| ((data.len() + more) as u32).to_le_bytes();
        let format = b"WAVEfmt \x10\0\0\0\x03\0\x01\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x20\0data";
        self.0.write(&format!("s/{name}.wav"), [&b"RIFF"[..], &size(36), format, &size(0), &data].concat());
    }

    /// Each of these beats says «Hola mundo» for two seconds.
    fn record(&self, wavs: Value) {
        let take = json!({ "dur": 2, "pause": 0, "metodo": "silabas",
            "palabras": [{ "w": "Hola", "t": 0, "d": 0.9 }, { "w": "mundo", "t": 1, "d": 0.9 }] });
        let beats: Value = wavs.as_object().unwrap().keys().map(|id| (id.clone(), take.clone())).collect();
        self.0.write("f.tiempos.json", json!({ "beats": beats, "wavs": wavs }).to_string());
    }

    fn try_mix(&self, body: &str) -> Ran {
        let mix = if body.contains("MEZCLA") { "" } else { "MEZCLA para la web · con stems\n" };
        self.0.write("f.mesa", format!("{PREAMBLE}{mix}{body}\n\n== FIN ===\n> silencio 1\n"));
        self.mesa("suena f.mesa -o f.wav --lang en")
    }

    #[track_caller]
    fn mix(&self, body: &str) -> Value {
        self.try_mix(body).assert(0, "Wrote f.wav");
        serde_json::from_str(&self.0.read("f.banda.json")).unwrap()
    }

    fn mesa(&self, line: &str) -> Ran {
        self.0.mesa(line)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        self.0.bytes(name)
    }

    fn stem(&self, name: &str) -> Track {
        let bytes = self.bytes(&format!("f.stems/{name}.wav"));
        let samples: Vec<f32> = bytes[44..].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        Track(samples.as_chunks().0.to_vec())
    }

    fn ffmpeg(&self, line: &str) -> String {
        let ran = Command::new("ffmpeg")
            .args(["-nostdin", "-y"])
            .args(line.split(' '))
            .current_dir(&self.0.root)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&ran.stderr).into_owned();
        assert!(ran.status.success(), "{said}");
        said
    }

    /// Loudness and true peak, by ffmpeg's meter.
    fn judge(&self, name: &str) -> (f64, f64) {
        let said = self.ffmpeg(&format!("-i {name} -vn -af ebur128=peak=true -f null -"));
        let after = |label| said.rsplit_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
        (after(" I:"), after(" Peak:"))
    }
}

impl Track {
    fn between(&self, from: f64, to: f64) -> &[Frame] {
        &self.0[(from * RATE) as usize..(to * RATE) as usize]
    }

    /// The level of one pitch in each channel, in decibels, over a tenth of a second.
    fn levels(&self, hertz: f64, at: f64) -> [f64; 2] {
        let frames = self.between(at, at + 0.1);
        [0, 1].map(|channel| {
            let along = |wave: fn(f64) -> f64| -> f64 {
                let product = |(index, frame): (usize, &Frame)| {
                    f64::from(frame[channel]) * wave(TAU * hertz * index as f64 / RATE)
                };
                frames.iter().enumerate().map(product).sum()
            };
            20.0 * (2.0 * along(f64::sin).hypot(along(f64::cos)) / frames.len() as f64).max(1e-9).log10()
        })
    }

    fn level(&self, hertz: f64, at: f64) -> f64 {
        self.levels(hertz, at)[0]
    }

    fn has(&self, hertz: f64, at: f64) -> bool {
        self.level(hertz, at) > -45.0
    }

    fn lean(&self, hertz: f64, at: f64) -> f64 {
        let [left, right] = self.levels(hertz, at);
        right - left
    }

    fn is_silent(&self, from: f64, to: f64) -> bool {
        self.between(from, to).iter().all(|frame| *frame == [0.0; 2])
    }

    fn onset(&self) -> f64 {
        self.0.iter().position(|frame| frame[0].abs() > 0.02).unwrap() as f64 / RATE
    }
}

fn tone(hertz: f64, at: f64) -> f64 {
    0.3 * (TAU * hertz * at).sin()
}

fn noise(at: f64) -> f64 {
    ((at * RATE * 12.9898).sin() * 43758.5453).fract()
}

#[track_caller]
fn near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

#[test]
fn an_outside_meter_finds_each_master_on_target_and_under_its_ceiling() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.sound("fuerte", 8.0, noise);
    studio.sound("flojo", 8.0, |at| tone(300.0, at) * 0.0005);
    studio.sound("picos", 8.0, |at| if at % 0.5 < 0.004 { noise(at) } else { tone(300.0, at) * 0.02 });
    // Its samples all miss its crests.
    studio.sound(
        "entre",
        8.0,
        |at| if at % 1.0 < 0.01 { (TAU * (12_000.0 * at + 0.125)).sin() } else { noise(at) * 0.02 },
    );
    for cue in ["fuerte", "flojo", "picos", "entre"] {
        for (mix, target) in [("para la web", -14.0), ("para cine", -24.0)] {
            let report = studio.mix(&format!("MEZCLA {mix}\nMÚSICA {cue}\n\n*\n> dura 8"));
            let (loudness, peak) = studio.judge("f.wav");
            assert!((loudness - target).abs() <= 0.5 && peak < -1.0, "{cue} {mix}: {loudness} LUFS, {peak} dBTP");
            near(report["lufs"].as_f64().unwrap(), loudness, 0.2);
        }
    }
    assert!(!studio.0.root.join("f.stems").exists());
    assert!(studio.ffmpeg("-i f.wav -f null -").contains("pcm_s24le"));

    let report = studio.mix("\n*\n> dura 2");
    assert!(report["lufs"].is_null() && studio.bytes("f.wav")[44..] == vec![0; 3 * 48_000 * 6]);
    assert_eq!(studio.judge("f.wav"), (-70.0, f64::NEG_INFINITY));
}

#[test]
fn speech_over_music_is_on_target_too() {
    if !has_ffmpeg() || !has_espeak() {
        return;
    }
    let studio = Studio::new();
    let mut espeak = Command::new("espeak-ng");
    espeak.args(["-v", "es", "-w", "s/habla.wav", "¡Pepe, para! ¿Quién toca?"]).current_dir(&studio.0.root);
    assert!(espeak.status().unwrap().success());
    studio.record(json!({ "b01": "s/habla.wav", "b03": "s/habla.wav" }));
    for preamble in ["", "MÚSICA uno\nAMBIENTE aire\n"] {
        studio.mix(&format!("{preamble}\n*\ndi: Hola mundo.\n\n*\n> dura 2\n\n*\ndi: Hola mundo."));
        let (loudness, peak) = studio.judge("f.wav");
        assert!((loudness + 14.0).abs() <= 0.5 && peak < -1.0, "{loudness} LUFS, {peak} dBTP");
    }
}

#[test]
fn music_ducks_more_than_ambience_and_an_effect_falls_on_its_word() {
    let studio = Studio::new();
    studio.record(json!({ "b02": "s/voz.wav" }));
    let film = "MÚSICA dos\nAMBIENTE aire\n\n*\n> dura 2\n\n*\ndi: Hola mundo.\nal decir «mundo»: sonido: golpe a la derecha\n\n*\n> dura 4";
    let report = studio.mix(film);
    let [voices, music, effects, air] = Bus::ALL.map(|bus| studio.stem(bus.name()));
    near(music.level(900.0, 1.0) - music.level(900.0, 3.0), 12.0, 0.1);
    near(air.level(210.0, 1.0) - air.level(210.0, 3.0), 4.0, 0.5);
    near(music.level(900.0, 5.0), music.level(900.0, 1.0), 0.1);
    assert!(voices.level(1000.0, 3.0) > music.level(900.0, 3.0) + 10.0);
    near(effects.onset(), 3.0, 0.002);
    near(effects.lean(2000.0, 3.0), 9.5, 0.2);
    assert!(music.is_silent(8.0, 9.0) && air.is_silent(8.0, 9.0));
    assert_eq!(report["efectos"], json!([{ "nombre": "golpe", "t": 3.0, "d": 0.1 }]));
    assert_eq!((&report["cuentas"]["voces"], &report["omitido"]), (&json!(1), &json!(["foley"])));

    let first = studio.bytes("f.wav");
    studio.mix(film);
    assert!(first == studio.bytes("f.wav"));
}

#[test]
fn a_cue_carries_on_across_scenes_and_crossfades_into_another() {
    let studio = Studio::new();
    let scene =
        |title: &str, cue: &str, seconds: u32| format!("\n-- {title} --\nMÚSICA {cue}\n\n*\n> dura {seconds}\n");
    let report = studio
        .mix(&[scene("A", "uno", 3), scene("B", "UNO", 3), scene("C", "dos", 4), scene("D", "golpe", 3)].concat());
    let music = studio.stem("musica");
    assert!(music.has(400.0, 2.8) && music.has(600.0, 3.1) && !music.has(400.0, 3.1));
    assert!(music.has(600.0, 6.7) && music.has(900.0, 6.7) && !music.has(600.0, 7.6));
    assert!(music.is_silent(11.5, 14.0), "a short cue does not loop");
    assert_eq!(report["cues"][0], json!({ "nombre": "uno", "t": 0.0, "d": 7.5 }));
}

#[test]
fn events_bring_music_in_cut_it_and_fade_it() {
    let studio = Studio::new();
    let clips = [
        "",
        "> entra la música «dos»\n",
        "",
        "> la música se corta\n",
        "> entra la música «uno»\n",
        "> la música se apaga\n",
        "",
    ];
    studio.mix(&format!("MÚSICA ninguna\n{}", clips.map(|event| format!("\n*\n{event}> dura 2\n")).concat()));
    let music = studio.stem("musica");
    assert!(music.is_silent(0.0, 2.0) && music.has(900.0, 2.1) && music.is_silent(6.0, 8.0));
    near(music.level(900.0, 5.85), music.level(900.0, 2.1), 0.1);
    assert!(
        music.has(600.0, 11.5)
            && music.level(600.0, 12.0) < music.level(400.0, 9.0) - 6.0
            && music.is_silent(12.5, 15.0)
    );
}

#[test]
fn a_loop_has_no_click_and_no_dip() {
    let studio = Studio::new();
    studio.mix("AMBIENTE aire\n\n*\n> dura 8");
    let air = studio.stem("ambientes");
    let level = air.level(210.0, 0.6);
    (12..148).for_each(|step| near(air.level(210.0, f64::from(step) * 0.05), level, 0.5));
    let steepest = 10_f64.powf(level / 20.0) * TAU * 210.0 / RATE;
    assert!(air.0.windows(2).all(|pair| f64::from(pair[1][0] - pair[0][0]).abs() < steepest * 1.1));
}

#[test]
fn true_silence_cuts_all_but_the_effect_that_starts_with_it() {
    let studio = Studio::new();
    studio.record(json!({ "b01": "s/voz.wav" }));
    studio.mix(
        "MÚSICA dos\nAMBIENTE aire\n\n*\ndi: Hola mundo.\nsonido: largo\nal decir «mundo»: > silencio de verdad\n\
         al decir «mundo»: sonido: golpe\n> dura 4\n\n*\n> dura 3",
    );
    let [_, music, effects, air] = Bus::ALL.map(|bus| studio.stem(bus.name()));
    assert!(music.is_silent(1.0, 4.0) && air.is_silent(1.0, 4.0) && music.has(900.0, 4.1) && air.has(210.0, 4.1));
    assert!(effects.has(1500.0, 0.8) && effects.has(2000.0, 1.0) && effects.is_silent(1.1, 8.0));
    assert!(studio.bytes("f.wav")[44 + 6 * 96_000..44 + 6 * 192_000].iter().all(|&byte| byte == 0));
}

#[test]
fn voices_keep_their_sides_meet_and_turn_to_radio() {
    let studio = Studio::new();
    studio.sound("media", 1.0, |at| tone(1000.0, at));
    let at_once = json!([{ "ruta": "s/media.wav", "desde": 0.5 }, { "ruta": "s/golpe.wav", "desde": 0.7 }]);
    studio.record(json!({ "b01": ["s/media.wav", "s/media.wav"], "b02": "s/voz.wav", "b03": "s/voz.wav", "b04": "s/voz.wav", "b05": "s/voz.wav", "b06": at_once }));
    studio.mix(
        "REPARTO ANA: ultramar, cita_f, seca, a la izquierda\nREPARTO LEO: ultramar, cita, con radio, a la derecha\n\n\
         *\nANA / LEO: Hola mundo.\n\n*\nANA: Hola\nLEO: mundo.\n\n*\n> las voces se juntan en el centro\nANA: Hola mundo.\n\n\
         *\n> cada voz a su lado\nANA: Hola mundo.\n\n*\ndi: Hola mundo.\nal decir «mundo»: > la voz se vuelve radio\n\n*\ndi: Hola mundo.",
    );
    let voices = studio.stem("voces");
    for (at, lean) in [(0.5, -9.5), (1.5, 9.5), (2.5, -9.5), (3.5, 9.5), (5.0, 0.0), (7.0, -9.5), (8.5, 0.0)] {
        near(voices.lean(1000.0, at), lean, 0.2);
    }
    let bass = |at| voices.level(120.0, at) - voices.level(1000.0, at);
    assert!(bass(2.5) > -1.0 && bass(3.5) < -30.0 && bass(8.5) > -1.0 && bass(9.5) < -30.0);
    assert!(voices.is_silent(10.0, 10.5) && voices.has(1000.0, 10.7) && voices.has(2000.0, 10.7));
}

#[test]
fn a_take_of_another_text_is_told_and_never_played() {
    let studio = Studio::new();
    studio.record(json!({ "b01": "s/voz.wav", "b02": "s/voz.wav" }));
    studio.try_mix("\n*\ndi: ¡HOLA, mundo!\n\n*\ndi: Hola mando.").assert(0, "the take of `b02` says another text");
    assert!(studio.stem("voces").has(1000.0, 1.0) && studio.stem("voces").is_silent(2.0, 4.5));
    studio.0.run(&["--lang", "en", "check", "f.mesa"]).assert(0, "the take of `b02` says another text");
    studio.record(json!({ "b01": "s/nada.wav", "b02": 7 }));
    let ran = studio.try_mix("\n*\ndi: Hola mundo.\n\n*\ndi: Hola mundo.");
    ran.assert(1, "`nada.wav` cannot be played: there is no such file");
    ran.assert(1, "the entry of `b02` in `wavs`");
}

#[test]
fn a_larger_room_rings_for_longer() {
    let studio = Studio::new();
    let rings = ["seco", "radio", "estudio", "patio", "estadio"].map(|room| {
        studio.mix(&format!("ESPACIO {room}\n\n*\nsonido: golpe\n> dura 4"));
        studio.stem("efectos").0.iter().rposition(|frame| frame[0].abs() > 1e-4).unwrap() as f64 / RATE
    });
    assert!(rings[0] <= 0.1 && rings.is_sorted_by(|a, b| a + 0.03 < *b) && rings[4] > 1.0, "{rings:?}");
}

#[test]
fn split_cuts_move_the_bed_and_a_jingle_opens_its_unit() {
    let studio = Studio::new();
    let report = studio.mix(
        "\n-- A --\n\n*\n> dura 3\n\n-- B --\nCAMA aire\nJINGLE golpe\n\n*\nsonido: adelanta\n> dura 2\n\n*\n> dura 2\n\n\
         -- C --\n\n*\nsonido: retiene 2\n> dura 3",
    );
    assert_eq!(report["ambientes"], json!([{ "nombre": "aire", "t": 2.0, "d": 7.0 }]));
    assert_eq!(report["jingles"], json!([{ "nombre": "golpe", "t": 3.0, "d": 0.1 }]));
    studio.try_mix("\n*\nsonido: adelanta\n> dura 2").assert(0, "moves no sound");
}

#[test]
fn a_song_plays_from_the_start() {
    let studio = Studio::new();
    studio.mix("MÚSICA s/uno.wav\n\n*\ncanta: La la.\n> dura 6");
    assert!(studio.stem("musica").has(400.0, 0.1) && studio.stem("musica").has(600.0, 3.1));

    studio.0.write("F.Tiempos.json", json!({ "beats": { "b01": { "dur": 2, "t_abs": 1.5 } } }).to_string());
    let ran = studio.try_mix("// Suena s/uno.wav\nMÚSICA s/uno.wav\n\n*\ncanta: La la.");
    ran.assert(0, "does not lead the edit");
    ran.assert(0, "f.mesa:6:");
    assert!(studio.0.read("f.banda.json").contains("t_abs"));
}

#[test]
fn what_cannot_be_done_is_refused_and_leaves_nothing() {
    let studio = Studio::new();
    studio.0.write("s/vacio.wav", "");
    studio.0.write("s/texto.mp3", "no es un sonido");
    let ran = studio.try_mix("MÚSICA vacio\nAMBIENTE texto\n\n*\n> dura 2");
    ran.assert(1, "E040");
    ran.assert(1, "E042");
    assert_eq!(fs::read_dir(&studio.0.root).unwrap().count(), 2);
    studio.mix("MÚSICA uno\n\n*\n> dura 2");
    studio.mesa("suena f.mesa -o f.mp3").assert(2, "la salida es un .wav");
    studio.mesa("suena f.mesa -o no/f.wav").assert(2, "su carpeta no existe");
    studio.mesa("suena f.mesa -o s/uno.wav").assert(2, "uno de los sonidos");
    studio.mesa("animatica f.mesa --sonido -o f.html").assert(2, "--sonido");
}

#[test]
fn a_clip_joins_the_mix_and_the_mix_joins_the_video() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-f lavfi -i color=s=32x32:r=5:d=6 -i s/uno.wav -t 6 v.mp4");
    studio.ffmpeg("-i v.mp4 -an -c copy m.mp4");
    let report = studio.mix("\n*\nclip: m.mp4 de 0:00 a 0:01\n> dura 1\n\n*\nclip: v.mp4 de 0:02 a 0:04\n> dura 2\n\n*\nclip mudo: v.mp4 de 0:00 a 0:01\n> dura 1");
    let effects = studio.stem("efectos");
    assert!(
        effects.is_silent(0.0, 1.0)
            && effects.has(400.0, 1.85)
            && effects.has(600.0, 2.05)
            && effects.is_silent(3.0, 5.0)
    );
    assert_eq!(report["cuentas"]["clips"], 1);
    for command in ["toca", "animatica"] {
        studio
            .mesa(&format!("{command} f.mesa --motor gx --sonido --size 64x36 -o {command}.mp4"))
            .assert(0, ".banda.json");
        near(studio.judge(&format!("{command}.mp4")).0, -14.0, 0.5);
        assert!(studio.bytes(&format!("{command}.master.wav")) == studio.bytes("f.wav"));
    }
}

#[test]
fn a_mix_from_any_instant_equals_the_whole() {
    let (studio, mut project) = (Studio::new(), Project::default());
    let inside = |name: &str| studio.0.root.join(name).display().to_string();
    for name in ["uno", "aire", "golpe"] {
        project.write(&inside(&format!("s/{name}.wav")), "");
    }
    let text = format!("{PREAMBLE}MÚSICA uno\nAMBIENTE aire\nESPACIO estadio\n\n*\nsonido: golpe\n> dura 4\n");
    let pliego = project.write(&inside("f.mesa"), &text);
    let mix = Mix::load(project.ask(|db| Score::of(db, pliego)), &Cancel::default()).unwrap();
    let render = |buses: &[Bus], start: usize, length: usize| {
        let mut frames = vec![[0.0; 2]; length];
        mix.render(buses, start as i64, &mut frames).unwrap();
        frames
    };
    assert!(Bus::ALL[1..].iter().all(|&bus| render(&[bus], 48_000, 100) != [[0.0; 2]; 100]));
    let whole = render(&Bus::ALL, 0, mix.length() as usize);
    for start in (0..200_000).step_by(7_919).rev() {
        assert!(render(&Bus::ALL, start, 3_001) == whole[start..start + 3_001], "from {start}");
    }
}
