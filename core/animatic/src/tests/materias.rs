//! From a pliego to the chains of its frames. Nothing here needs a graphics adapter.

use std::sync::Arc;

use expect_test::expect;
use retablo_base::{Cancel, FrameRequest, Lens, Locale, Run};
use retablo_canvas::Transform;
use retablo_materia::Failure;
use retablo_mesa::ir::Verb;

use super::{BREAD, SMALL, film, frame, words};
use crate::film::Film;
use crate::materias::{self, Bath};
use crate::moment::Moment;

fn twin(text: &str) -> Arc<Film> {
    film(text).twin().expect("it names a materia")
}

fn scene(head: &str, lines: &str) -> Arc<Film> {
    twin(&format!("== UNO === tambor verde\n{head}\n\n* prueba\ndi: Mira cómo cae el agua.\n{lines}\n"))
}

fn moment(film: &Film, beat: usize, at: f64) -> Moment<'_> {
    Moment::new(film, beat, at)
}

fn bath(film: &Film, beat: usize, at: f64) -> Bath {
    materias::of_shot(&moment(film, beat, at), Transform::from_scale(1.0 / 1280.0, 1.0 / 720.0))
}

fn names(bath: &Bath) -> String {
    bath.chain.links.iter().map(|link| link.name()).collect::<Vec<_>>().join(" > ")
}

/// A parameter of the last pass, unless it has its default.
fn number(bath: &Bath, parameter: &str) -> Option<f64> {
    let written = bath.chain.links.last()?.to_string();
    let mut settings = written.split(['(', ',', ')']).filter_map(|setting| setting.trim().split_once('='));
    settings.find(|(name, _)| *name == parameter)?.1.parse().ok()
}

fn told_at(film: &Film, beat: usize, name: &str) -> f64 {
    let mut cues = film.timeline.beats[beat].cues.iter();
    cues.find(|cue| matches!(&cue.verb, Verb::Event(event) if event.name == name)).unwrap().span.start
}

const END: f64 = f64::INFINITY;

#[test]
fn each_line_is_a_pass_with_its_words() {
    let lines = [
        "MATERIA papel Torchón",
        "MATERIA ninguna sobre papel kraft",
        "MATERIA acuarela sobre papel khadi",
        "MATERIA risografía ámbar, tinta y azurita · desregistrada · trama de líneas sobre papel washi",
        "MATERIA risografía verde · en registro · de puntos",
        "MATERIA pincel",
        "MATERIA tejido rosa",
        "MATERIA tinta sobre papel verjurado",
        "MATERIA papel kraft\n#TALLER\npapel · grano: 1\n#FIN",
    ];
    let chains = lines.map(|line| format!("{}\n", bath(&scene(line, ""), 0, 0.0).chain));
    expect![[r#"
        papel(tipo=torchón)
        papel(tipo=kraft)
        acuarela(papel=khadi)
        risografia(tambor1=#F2C744, tambor2=#2C1810, tambor3=#2B4C7E, trama=de líneas, desregistro=1, papel=washi)
        risografia(tambor1=#00A95C, tambor2=#FFFFFF, trama=de puntos, desregistro=0)
        pincel
        tejido(tambor=#FF48B0, tinte=1)
        tinta(papel=verjurado)
        papel(tipo=kraft, fuerza=1.75)
    "#]]
    .assert_eq(&chains.concat());
}

#[test]
fn every_word_of_the_language_changes_its_pass() {
    let forms = [
        ("PAPEL", "MATERIA papel {}"),
        ("PAPEL", "MATERIA acuarela sobre papel {}"),
        ("PAPEL", "MATERIA pincel sobre papel {}"),
        ("PAPEL", "MATERIA tinta sobre papel {}"),
        ("PAPEL", "MATERIA risografía rosa y humo sobre papel {}"),
        ("TAMBOR_RISO", "MATERIA risografía {}"),
        ("TAMBOR_RISO", "MATERIA tejido {}"),
        ("TRAMA", "MATERIA risografía rosa y humo · trama {}"),
        ("DESREGISTRO", "MATERIA risografía rosa y humo · {}"),
    ];
    for (list, form) in forms {
        let scenes =
            words(list).map(|word| format!("-- {word} --\n{}\n\n* prueba\ndi: Sí.\n", form.replace("{}", word)));
        let film = twin(&format!("== UNO ===\n\n{}", scenes.collect::<String>()));
        let mut chains: Vec<String> =
            (0..words(list).count()).map(|beat| bath(&film, beat, 0.0).chain.to_string()).collect();
        chains.sort();
        chains.dedup();
        assert!(chains.len() == words(list).count() && !chains[0].is_empty(), "{form}: {chains:#?}");
    }
}

#[test]
fn the_scene_prevails_and_a_film_that_names_none_has_none() {
    let film = twin(
        "baño truca\nMATERIA papel khadi\n\n== UNO ===\n\n* prueba\ndi: Uno.\n\n== DOS ===\nMATERIA pincel\n\n\
         -- A --\nBOBINA noticiario\n\n* prueba\ndi: Dos.\n\n-- B --\nMATERIA ninguna\nBOBINA sin grano\n\n* prueba\ndi: Tres.\n",
    );
    let passes = |beat| {
        let moment = moment(&film, beat, 0.0);
        [bath(&film, beat, 0.0), materias::newsreel(&moment), materias::grain(&moment)].map(|bath| names(&bath))
    };
    assert_eq!([0, 1, 2].map(passes), [["papel", "", "truca"], ["pincel", "noticiario", ""], ["", "", ""]]);
    assert_eq!(names(&materias::of_ending(&film, 0.0)), "papel > truca");
    for text in [BREAD, "MATERIA ninguna\nBOBINA sin grano\n\n* prueba\nen ninguna: pon: tira «A»\n"] {
        assert!(super::film(text).materias().is_none());
    }
}

#[test]
fn an_event_starts_on_its_word_and_ends_with_its_scene() {
    let lines = "pon: tira «A»\nal decir «cae»: > se moja\n\n* eco\ndi: Y se va.\nal decir «va»: > la tinta lo cubre todo rosa\n\n\
                 -- OTRA --\n\n* eco\ndi: Ya.";
    let film = scene("MATERIA papel kraft", lines);
    let (wets, floods) = (told_at(&film, 0, "se moja"), told_at(&film, 1, "la tinta lo cubre todo"));
    assert!(wets > 0.3);
    let chains = [(0, wets - 0.01), (0, wets + 0.01), (1, floods - 0.01), (1, END), (2, END)];
    let expected = ["papel", "papel > acuarela", "papel > acuarela", "papel > acuarela > tinta", "papel"];
    assert_eq!(chains.map(|(beat, at)| names(&bath(&film, beat, at))), expected);
    assert_eq!(number(&bath(&film, 0, wets + 0.01), "debajo"), Some(1.0));
    assert_eq!(bath(&film, 1, END).sparing, 2);
    let flooded = number(&bath(&film, 1, END), "cubre").unwrap();
    assert!((flooded - film.timeline.beats[1].span.start - floods).abs() < 1e-3);
    assert_eq!(bath(&film, 2, 0.25).time, 0.25);
    assert!(
        bath(&film, 0, 0.0).seed == bath(&film, 1, 0.0).seed && bath(&film, 1, 0.0).seed != bath(&film, 2, 0.0).seed
    );
}

#[test]
fn the_water_has_a_clock_that_stops_while_it_is_still() {
    let film = scene(
        "MATERIA acuarela",
        "> dura 60\n\n* eco\n> se moja\n> dura 60\n\n* eco\n> se seca\n> dura 60\n\n* eco\n> se moja",
    );
    let clock = |beat, at| bath(&film, beat, at).chain.links[0].time.unwrap();
    let wets = told_at(&film, 1, "se moja");
    assert_eq!([clock(0, END), clock(1, END), clock(2, END)], [0.0, 8.0, 16.0]);
    assert!((clock(1, wets + 2.0) - 2.0).abs() < 1e-5);
    assert_eq!([2, 3].map(|beat| number(&bath(&film, beat, END), "seca")), [Some(8.0), None]);
}

#[test]
fn a_bloom_falls_on_its_piece_in_its_drum_or_the_chapters() {
    let bloom = |event: &str| {
        let pieces = "a la izquierda: pon: tira «SOL»\na la derecha: pon: tira «ROSA»";
        bath(&scene("MATERIA acuarela", &format!("{pieces}\nal decir «agua»: > florece {event}")), 0, END)
    };
    assert!(number(&bloom("ámbar en «SOL»"), "x").unwrap() < 0.4 && number(&bloom("en «ROSA»"), "x").unwrap() > 0.6);
    assert!(bloom("en «ROSA»") == bloom("verde en «ROSA»") && bloom("en «ROSA»") != bloom("rosa en «ROSA»"));
    assert_eq!(number(&bloom("rosa"), "x"), number(&bloom(""), "x"));
}

#[test]
fn wool_waits_for_its_event_and_the_fingerprint_knows() {
    let [knitted, waiting] =
        ["", "> se teje"].map(|event| scene("MATERIA tejido", &format!("\n* eco\ndi: Ya.\n{event}")));
    assert_eq!(number(&bath(&knitted, 0, 0.0), "teje"), None);
    assert!(number(&bath(&waiting, 0, 0.0), "teje").unwrap() >= waiting.timeline.beats[1].span.start - 1e-3);
    assert_ne!(knitted.fingerprint(0), waiting.fingerprint(0));
}

#[test]
fn beats_with_one_fingerprint_have_the_same_passes() {
    let text = "baño truca\nMATERIA papel khadi\n\n== UNO ===\n\n* prueba\ndi: Uno.\npon: tira «A»\n> florece rosa en «A»\n\n\
                * prueba\ndi: Dos.\n> se teje\n\n* eco\ndi: Tres.\nen pincel: pon: tira «B»\n\n\
                -- B --\nMATERIA acuarela\nBOBINA noticiario\n\n* eco\ndi: Cuatro.\n> se lava\n\n* eco\ndi: Cinco.\n\n== FIN ===\nFin.\n";
    let passes = |film: &Film, beat: usize| {
        if beat == film.timeline.beats.len() {
            return vec![materias::of_ending(film, 0.5)];
        }
        let moment = moment(film, beat, 0.5);
        let pieces = moment.layout.actors.iter().filter_map(|actor| materias::piece::bath(&moment, actor));
        pieces.chain([bath(film, beat, 0.5), materias::newsreel(&moment), materias::grain(&moment)]).collect()
    };
    let (whole, mut kept) = (twin(text), 0);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with(['*', '=', '-'])) {
        let edited = twin(&text.replacen(line, "", 1));
        for beat in (0..=5).filter(|&beat| whole.fingerprint(beat) == edited.fingerprint(beat)) {
            let [before, after] = [&whole, &edited].map(|film| {
                passes(film, beat).into_iter().filter(|bath| !bath.chain.links.is_empty()).collect::<Vec<_>>()
            });
            assert_eq!(before, after, "beat {beat} without {line}");
            kept += 1;
        }
    }
    assert!(kept > 15, "{kept}");
}

#[test]
fn a_piece_has_a_materia_of_its_own() {
    let film = scene("", "en risografía rosa: pon: tira «A»\npon: tira «B»\nen papel washi: pon: tira «C»");
    let moment = moment(&film, 0, END);
    let baths = moment.layout.actors.iter().map(|actor| materias::piece::bath(&moment, actor).map(|it| names(&it)));
    assert_eq!(baths.collect::<Vec<_>>(), [Some("risografia".into()), None, Some("papel".into())]);
    assert_eq!(names(&bath(&film, 0, END)), "");
}

#[test]
fn a_newsreel_shows_eighteen_pictures_a_second() {
    let pictures = |film: &Film| {
        let mut times: Vec<f64> =
            (0..120).map(|step| materias::held(&moment(film, 0, f64::from(step) / 120.0)).at).collect();
        times.dedup_by(|one, other| (*one - *other).abs() < 1e-5);
        times.len()
    };
    assert_eq!(["BOBINA noticiario", "BOBINA truca"].map(|line| pictures(&scene(line, ""))), [18, 120]);
}

#[test]
fn after_a_failure_frames_are_clean_and_the_run_says_why() {
    let film = film("MATERIA papel kraft\n\n* prueba\nen tinta: pon: tira «A»\n");
    let press = materias::press(&film).unwrap();
    press.note(Failure::Rejected("no memory".to_owned()));
    let (lens, request) = (Lens { materias: true, ..Lens::default() }, FrameRequest { at: 1.0, size: SMALL });
    assert!(film.frame_through(lens, request, &Cancel::default()) == Ok(frame(&film, 1.0, SMALL)));
    assert!(film.materias().unwrap().mishap(Locale::English).unwrap().contains("no memory"));
}
