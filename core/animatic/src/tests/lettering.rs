//! Pieces made of words, marks, subtitles, the river and the colophon.

use std::collections::HashSet;

use retablo_base::testing::Project;
use retablo_base::{Locale, Picture};
use retablo_canvas::{DisplayList, ItemKind};
use retablo_mesa::timeline::timeline;

use super::{SMALL, assert_all_differ, film, frame, holds, one_beat, words};
use crate::film::Film;
use crate::geometry::Area;
use crate::material::{Art, Finish};
use crate::moment::Moment;
use crate::page::{self, Page, river, standing, voice};
use crate::pieces::marks;

const FORMATS: [&str; 2] = ["16:9", "9:16"];

fn pliego(format: &str, preamble: &str, lines: &str) -> Film {
    film(&format!(
        "formato {format}\nREPARTO ANA: rosa\nREPARTO BLAS: verde\n{preamble}\n\n== UNO ===\n\n* prueba · sereno\n{lines}\n"
    ))
}

fn poster(film: &Film) -> Picture {
    frame(film, film.timeline.beats[0].poster, SMALL)
}

fn subtitle(film: &Film, at: f64) -> DisplayList {
    let (moment, mut list) = (Moment::new(film, 0, at), DisplayList::new());
    page::subtitle(&moment, &moment.layout.page, &mut list);
    list
}

fn shown(art: &Art, written: f32) -> DisplayList {
    let mut list = DisplayList::new();
    art.show(Finish { written, ..Finish::lit(glam::Vec2::ONE, 0.3) }, &mut list);
    list
}

#[test]
fn every_type_register_and_mark_is_itself() {
    let types = words("TIPO_PIEZA").filter(|kind| *kind != "python").map(|kind| format!("pon: {kind} «Pan de ayer»"));
    let quotations = ["cita", "cita máquina", "cita moderna"].map(|kind| format!("letrero ({kind}): Pan de ayer"));
    let others = ["terminal", "arriba", "pie", "nota"].map(|line| format!("{line}: Pan de ayer"));
    let marks = words("GESTO_MARCA").map(|mark| format!("pon: texto «Pan de ayer»\nmarca: {mark} «ayer»"));
    let lines = types.chain(quotations).chain(others).chain(marks).chain(["«Pan de ayer»".to_owned()]);
    assert_all_differ(lines.map(|line| (line.clone(), poster(&film(&one_beat("16:9", &line))))));
}

#[test]
fn the_workshop_changes_a_card() {
    let stocks =
        ["acetato", "ficha", "foto", "kraft", "milimetrado", "periódico", "pijama", "polaroid", "postit", "vegetal"];
    let lines = (stocks.map(|stock| format!("materia {stock} · masa 1")).into_iter())
        .chain(["troquel", "rasgado", "limpio"].map(|edge| format!("canto · por defecto: {edge}")))
        .chain(words("ANCLA").map(|anchor| format!("ancla · por defecto: {anchor}")))
        .chain([String::new()]);
    assert_all_differ(lines.map(|line| {
        let film = pliego("16:9", &format!("#TALLER\n{line}\n#FIN"), "pon: cartulina «PAN»");
        (line, shown(&film.layout(0).actors[0].art, 1.0).digest())
    }));
    assert_all_differ(["", "tinta · color: verde", "tinta · grosor 2"].map(|line| {
        let film = pliego("16:9", &format!("#TALLER\n{line}\n#FIN"), "pon: mano «pan»\nmarca: rodea «pan»");
        (line.to_owned(), poster(&film))
    }));
}

#[test]
fn what_is_punched_pasted_or_typed_comes_letter_by_letter() {
    for line in ["pon: dymo «MASA»", "pon: rescate «MASA»", "pon: apunte «MASA»", "terminal: MASA"] {
        let layout = film(&one_beat("16:9", line)).layout(0);
        let art = &layout.actors[0].art;
        let counts = [0.0, 0.2, 0.45, 0.7, 1.0].map(|written| shown(art, written).items().len());
        assert!(art.writes_itself() && counts.is_sorted_by(|one, next| one < next), "{line}: {counts:?}");
    }
}

#[test]
fn a_mark_draws_itself_on_boils_and_follows_its_piece() {
    let film = pliego("16:9", "", "> dura 6\npon: texto «Pan de ayer»\nmarca: subraya «ayer»");
    let span = film.timeline.beats[0].pieces[0].cues[0].span;
    let mark = |at: f64, by: f32| {
        let moment = Moment::new(&film, 0, at);
        let (actor, mut spot) = (&moment.layout.actors[0], moment.layout.actors[0].home);
        spot.center.x += by;
        marks::draw(&moment, actor, spot)
    };
    let bounds = |at, by| Area::from(mark(at, by).bounds().unwrap());
    assert!(bounds(span.start.midpoint(span.end), 0.0).width < bounds(span.end, 0.0).width * 0.75);
    assert_ne!(mark(span.end + 0.5, 0.0).digest(), mark(span.end + 0.625, 0.0).digest());
    assert!((bounds(span.end, 90.0).x - bounds(span.end, 0.0).x - 90.0).abs() < 0.1);
}

#[test]
fn each_kind_of_voice_has_its_own_subtitle() {
    let voices = ["di", "ANA", "ANA / BLAS", "canta", "fuera de campo", "fuera de campo por la izquierda"];
    assert_all_differ(voices.map(|voice| {
        let list = subtitle(&pliego("16:9", "", &format!("{voice}: Ya sale el pan")), 0.3);
        assert!(list.bounds().is_some(), "{voice}");
        (voice.to_owned(), list.digest())
    }));
}

#[test]
fn no_speech_overflows_its_subtitles_or_loses_a_letter() {
    let speeches =
        ["Una palabra tras otra, sin parar. ".repeat(25), "春眠不觉晓，处处闻啼鸟。".repeat(20), "w".repeat(300)];
    for (format, speech) in FORMATS.into_iter().flat_map(|format| speeches.iter().map(move |speech| (format, speech))) {
        let (film, mut written) = (pliego(format, "", &format!("ANA / BLAS: {speech}")), String::new());
        let page = &film.layout(0).page;
        let words: Vec<_> = film.timeline.beats[0].subtitles.iter().flat_map(voice::words).collect();
        for run in voice::runs(&words, 84) {
            let text: String = run.iter().map(|word| word.text.as_str()).collect();
            let slip = Area::from(subtitle(&film, run[0].start).bounds().unwrap());
            assert!(text.chars().count() <= 85 && holds(page.sheet, slip), "{format}: {text}");
            assert!(slip.y >= page.stage().bottom() - 8.0, "{format}: {text}");
            written += &text;
        }
        assert_eq!(written, speech.replace(' ', ""));
    }
}

#[test]
fn subtitles_withdraw_for_a_clip_that_is_waited_for() {
    let mut project = Project::default();
    let file = project.write("prueba.mesa", &one_beat("16:9", "clip: tren.mp4 de 0:00 a 0:03\n> espera al clip"));
    let film = Film::new(project.ask(|db| timeline(db, file)), 1, Locale::Spanish);
    let start = film.timeline.beats[0].pieces[0].enters.unwrap().start;
    assert!(subtitle(&film, start - 0.01).bounds().is_some());
    assert!(subtitle(&film, start + 0.01).bounds().is_none());
}

#[test]
fn the_river_keeps_to_the_sheet_and_clear_of_the_pieces() {
    for (format, mode) in FORMATS.into_iter().flat_map(|format| words("RIO_MODO").map(move |mode| (format, mode))) {
        for pieces in ["", "pon: cartulina «HARINA»\npon: sello «SAL»"] {
            let lines = format!("di: La noche entera cabe en un GRAN horno, y aún sobra sitio.\n{pieces}");
            let film = pliego(format, &format!("RÍO TIPOGRÁFICO · {mode}"), &lines);
            for word in film.timeline.beats[0].words() {
                let moment = Moment::new(&film, 0, word.span.start);
                let drops = river::phrase(&moment, standing::river(&moment).unwrap()).unwrap();
                let area = drops.iter().find(|drop| drop.start == word.span.start).unwrap().area();
                let mut pieces = moment.layout.actors.iter().map(|actor| actor.area(actor.home));
                assert!(holds(moment.layout.page.sheet, area), "{format}, {mode}: {}", word.text);
                assert!(!pieces.any(|piece| piece.overlaps(area)), "{format}, {mode}: {}", word.text);
                assert!(subtitle(&film, word.span.start).bounds().is_none());
            }
        }
    }
}

#[test]
fn the_modes_differ_and_a_word_grows_in_capitals_and_more_when_it_bursts() {
    let river = |mode: &str, lines: &str| pliego("16:9", &format!("RÍO TIPOGRÁFICO · {mode}"), lines);
    let modes = words("RIO_MODO").chain(["no"]);
    assert_all_differ(modes.map(|mode| (mode.to_owned(), frame(&river(mode, "di: Sale el pan"), 1.2, SMALL))));
    let heights = ["di: Sale el pan.", "di: Sale el PAN.", "di: Sale el pan.\n> revienta «Pan»"].map(|lines| {
        let film = river("en fila", lines);
        let drops = river::phrase(&Moment::new(&film, 0, 1.2), "en fila").unwrap();
        drops[2].area().height / drops[0].area().height
    });
    assert!(heights.is_sorted_by(|one, next| one * 1.2 < *next), "{heights:?}");
}

#[test]
fn a_river_and_a_chapter_that_are_announced_last_to_the_end_of_the_scene() {
    let film = pliego(
        "16:9",
        "",
        "di: Primero se habla y luego se escribe.\nal decir «luego»: > río tipográfico\nal decir «luego»: > capítulo «La masa»\n\n\
         * prueba\ndi: Sigue.\n\n-- OTRA\n* prueba\ndi: Ya no.",
    );
    let standing = |beat, at| {
        let moment = Moment::new(&film, beat, at);
        (standing::river(&moment), standing::chapter(&moment))
    };
    let (before, after) = ((None, None), (Some("en fila"), Some("La masa")));
    assert_eq!(
        [standing(0, 0.1), standing(0, 60.0), standing(1, 0.0), standing(2, 0.5)],
        [before, after, after, before]
    );
}

#[test]
fn a_colophon_plays_and_shows_every_line_inside_the_sheet() {
    for (format, count) in [("16:9", 2), ("16:9", 60), ("9:16", 60)] {
        let lines: String = (0..count).map(|line| format!("Gracias {line}\n")).collect();
        let film = pliego(format, "", &format!("di: Adiós.\n\n== FIN ===\n{lines}> silencio 2"));
        let (page, length) = (Page::plain(&film.timeline.script), film.timeline.ending.length());
        let closing = |at: f64| {
            let mut list = DisplayList::new();
            page::closing(&film, &page, at, &mut list);
            list
        };
        assert_ne!(closing(0.2).digest(), closing(length).digest());
        let mut seen = HashSet::new();
        for list in (0..=20).map(|step| closing(length * f64::from(step) / 20.0)) {
            for item in list.items() {
                let ItemKind::Group(group) = &item.kind else { continue };
                if group.opacity > 0.99 && group.list.rest().is_some() {
                    assert!(holds(page.sheet, Area::from(group.list.bounds().unwrap()).transformed(group.transform)));
                    seen.insert(group.list.digest());
                }
            }
        }
        assert!(seen.len() > count, "{format}: {} of {count} lines", seen.len());
    }
}
