//! What a run answers: its cues and its pixels.

use std::collections::BTreeSet;

use retablo_base::testing::Project;
use retablo_base::{
    Cancel, Cancelled, FrameRequest, Lens, Locale, Picture, Previewer, Run, RunError, RunOptions, Size,
};
use retablo_mesa::spec::vocabulary;

use super::{BREAD, SEVEN_MINUTES, SMALL, compile, film, frame, one_beat, timing, words};
use crate::Animatic;
use crate::canon::{CANON, named};
use crate::film::Film;

fn poster(text: &str) -> Picture {
    let film = film(text);
    frame(&film, timing(&film).cues[0].poster, SMALL)
}

fn pixel(picture: &Picture, x: u32, y: u32) -> &[u8] {
    &picture.rgba[((y * picture.size.width + x) * 4) as usize..][..4]
}

#[test]
fn seeking_gives_the_same_bytes_as_playing() {
    let played = film(SEVEN_MINUTES);
    let times: Vec<f64> = timing(&played).cues.iter().flat_map(|cue| [cue.start + 0.1, cue.poster]).collect();
    let frames: Vec<Picture> = times.iter().map(|&at| frame(&played, at, SMALL)).collect();
    let sought = film(SEVEN_MINUTES);
    for (at, expected) in times.iter().zip(&frames).rev() {
        assert!(frame(&sought, *at, SMALL) == *expected, "at {at}");
    }
    assert!(frames.windows(2).filter(|pair| pair[0] != pair[1]).count() >= frames.len() - 2);
}

#[test]
fn a_take_changes_the_material_and_not_the_times() {
    let [first, second] = [1, 2].map(|take| Film::new(compile(BREAD), take, Locale::Spanish));
    assert_eq!(timing(&first), timing(&second));
    assert!(frame(&first, timing(&first).poster, SMALL) != frame(&second, timing(&first).poster, SMALL));
}

#[test]
fn an_earlier_beat_does_not_change_how_a_later_one_looks() {
    let pliego = |earlier: &str| {
        format!(
            "== UNO ===\n\n* tesis\npon: dymo «A»\n{earlier}\n== DOS ===\n\n* prueba\npon: rescate «IGUAL»\n> dura 3\n"
        )
    };
    let [plain, longer] = ["", "\n* eco\npon: sello «OTRO»\n"].map(|earlier| {
        let film = film(&pliego(earlier));
        frame(&film, timing(&film).cues.iter().rfind(|cue| cue.id.is_some()).unwrap().poster, SMALL)
    });
    assert!(plain == longer);
}

#[test]
fn cues_cover_the_film_and_lead_to_their_clips() {
    let timing = timing(&film(SEVEN_MINUTES));
    assert_eq!(timing.size, Size { width: 1280, height: 720 });
    assert!((40.0..=60.0).contains(&timing.length), "{}", timing.length);
    assert!(timing.cues.windows(2).all(|pair| pair[0].end == pair[1].start));
    assert!(timing.cues.iter().all(|cue| (cue.start..cue.end).contains(&cue.poster)));
    let (first, last) = (&timing.cues[0], timing.cues.last().unwrap());
    assert_eq!((first.id.as_deref(), first.group.as_deref()), (Some("b01"), Some("EL RETRASO")));
    assert_eq!(first.label, "En Valdeluna, el reloj de la plaza atrasa desde…");
    assert!(SEVEN_MINUTES[first.range].starts_with("* apertura"));
    assert_eq!((last.label.as_str(), last.end), ("FIN", timing.length));
}

#[test]
fn a_piece_appears_on_its_word_and_remembers_its_line() {
    let text = "== UNO ===\n\n* prueba\ndi: Pasaron muchos días hasta que llegó la carta.\nal decir «carta»: pon: cartulina «CARTA»\n";
    let (timeline, film) = (compile(text), film(text));
    let said = timeline.beats[0].words().last().unwrap().span.start;
    let source = |at: f64, y: f32| {
        let request = FrameRequest { at, size: Size { width: 640, height: 360 } };
        film.source_at(Lens::default(), request, [320.0, y / 2.0]).map(|range| &text[range])
    };
    assert_eq!(source(said - 0.2, 340.0), Some("== UNO ==="));
    assert!(source(said + 0.2, 340.0).unwrap().ends_with("pon: cartulina «CARTA»"));
    assert!(source(said, 660.0).unwrap().ends_with("llegó la carta."));
}

#[test]
fn a_scene_by_day_has_a_light_sky_even_on_the_slate() {
    let sky = |hour| {
        let picture =
            poster(&format!("formato sala pizarra\n-- FUERA · {hour} --\nFONDO cielo · en el cielo\n*\n> dura 2"));
        pixel(&picture, 80, 30)[1]
    };
    assert!(sky("diurna") > 128 && sky("nocturna") < 128);
}

#[test]
fn the_words_of_a_silhouette_stay_readable() {
    let picture = poster("* prueba\nen silueta: pon: cartulina «MUNDO» · enorme");
    let is_dark: Vec<bool> = (0..SMALL.width).map(|x| pixel(&picture, x, 42)[1] < 128).collect();
    assert!(is_dark.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 10);
}

#[test]
fn any_size_is_drawn_and_another_shape_is_letterboxed() {
    let film = film(BREAD);
    assert_eq!(timing(&film).size, Size { width: 720, height: 1280 });
    for (width, height) in [(1, 1), (1, 900), (900, 1), (3, 2), (4000, 30)] {
        let picture = frame(&film, timing(&film).poster, Size { width, height });
        assert_eq!(picture.rgba.len() as u32, width * height * 4);
        assert!(picture.rgba.chunks(4).all(|pixel| pixel[3] == 255));
    }
    let (picture, ink) = (frame(&film, timing(&film).poster, SMALL), CANON.night);
    for x in [0, 53, 106, 159] {
        assert_eq!(pixel(&picture, x, 3), [ink.red, ink.green, ink.blue, 255]);
    }
    assert!(pixel(&picture, 56, 3)[0] > 150);
}

#[test]
fn an_empty_pliego_shows_a_note_on_paper() {
    let picture = frame(&film(""), 0.0, Size { width: 320, height: 180 });
    assert!(pixel(&picture, 40, 90)[0] > 220);
    assert!(picture.rgba.chunks(4).filter(|pixel| pixel[0] < 90).count() > 200);
}

#[test]
fn inputs_are_refused_and_a_frame_can_be_cancelled() {
    let mut project = Project::default();
    let file = project.write("prueba.mesa", "Llueve.");
    let (work, cancel) = (project.ask(|db| Animatic.work(db, file)).unwrap(), Cancel::default());
    let options = RunOptions { inputs: vec![("color".into(), "rojo".into())], ..RunOptions::default() };
    assert!(matches!(work.clone().run(&options, &cancel), Err(RunError::Usage(message)) if message.contains("color")));
    let run = work.run(&RunOptions::default(), &cancel).unwrap();
    cancel.cancel();
    assert_eq!(run.frame(FrameRequest { at: 0.5, size: SMALL }, &cancel), Err(Cancelled));
}

#[test]
fn every_word_of_the_language_has_its_form_and_its_colour() {
    let keys = |name| vocabulary(name).words.iter().map(|word| word.key.as_str());
    assert_eq!(crate::charts::keys().collect::<BTreeSet<_>>(), keys("CLAVE_VIS").collect());
    for colour in keys("TAMBOR").chain(keys("COLOR_CARTEL")).filter(|colour| *colour != "tinta") {
        assert_ne!(named(colour), CANON.ink, "{colour}");
    }
}

#[test]
fn every_visualization_draws_any_data_within_its_sheet() {
    let many: Vec<String> = (0..40).map(|index| format!("barrio {index}: {}", index * 37 % 11)).collect();
    let bodies = [
        "",
        " —0",
        " —a: -5 · b: 0 · c: 99999999999999999999999999999999999999999",
        " —3/0",
        " —| | ·",
        " —norte | sur",
        &format!(" —{}", many.join(" · ")),
    ];
    for body in bodies {
        let clips: String = words("CLAVE_VIS").map(|key| format!("\n* general\nver: {key}{body}\n")).collect();
        let film = film(&format!("== UNO ===\n{clips}"));
        for (beat, key) in words("CLAVE_VIS").enumerate() {
            let size = film.layout(beat).actors.last().unwrap().art.bounds().size();
            assert!((300.0..900.0).contains(&size.x) && (150.0..560.0).contains(&size.y), "{key}{body}: {size}");
        }
    }
}

#[test]
fn no_two_words_of_a_drawn_vocabulary_look_the_same() {
    let sets =
        ["cielo", "sierra", "agua", "arcada", "celosia", "ciudad", "farola", "lluvia", "arboleda", "cuarto", "luna"];
    let scene = |head: String| format!("== UNO ===\n\n{head}\n\n* prueba\npon: cartulina «HOLA»\n");
    let families: [Vec<String>; 4] = [
        sets.iter().map(|set| scene(format!("-- A --\nFONDO {set} · cerca"))).collect(),
        words("HORA").map(|hour| scene(format!("-- A · {hour} --"))).collect(),
        words("DIRECCION_LUZ").map(|light| scene(format!("-- A --\nLUZ {light}"))).collect(),
        words("GESTO_MARCA")
            .map(|gesture| one_beat("16:9", &format!("pon: texto «HOLA»\nmarca: {gesture} «HOLA»")))
            .collect(),
    ];
    for family in families {
        let pictures: BTreeSet<Vec<u8>> = family.iter().map(|text| poster(text).rgba).collect();
        assert_eq!(pictures.len(), family.len(), "{}", family[0]);
    }
}

#[test]
fn absurd_numbers_and_crowds_are_drawn() {
    let huge = "9".repeat(30);
    let cases = [
        format!("* prueba\nver: fracción —1/{huge}"),
        format!("FONDO sierra · en el horizonte\nMUNDO avanza {huge}\n* prueba"),
        format!("* prueba\n{}", "> capítulo «Uno»\n".repeat(1000)),
        format!("* prueba\n{}", (0..300).map(|index| format!("pon: dymo «D{index}»\n> barre\n")).collect::<String>()),
    ];
    for case in cases {
        let film = film(&format!("== UNO ===\n{case}\n> dura 3\n"));
        assert_eq!(frame(&film, 1.0, SMALL).size, SMALL);
    }
}
