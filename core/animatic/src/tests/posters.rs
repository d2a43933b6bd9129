//! The cartel profile: each of its words shows, and a sign keeps what was done to it.

use retablo_base::Picture;

use super::{SMALL, film, frame, words};
use crate::compose::Layout;
use crate::geometry::Area;

/// A blank line would open another clip.
const NOTHING: &str = "// nada";

const SIGN: &str = "LETRA «PUERTA»";

fn poster(format: &str, lines: &str) -> String {
    format!(
        "formato {format}\nREPARTO ANA: rosa\nREPARTO BLAS: verde\n\n== UNO ===\n\n\
         * cartel\nPALETA crema, negro y rojo\n{lines}\n> dura 4\n"
    )
}

fn layout(lines: &str) -> Layout {
    Layout::new(&film(&poster("16:9", lines)), 0)
}

fn areas(layout: &Layout) -> Vec<Area> {
    layout.actors.iter().map(|actor| actor.area(actor.home)).collect()
}

/// Whether more than a few pixels have plainly changed.
fn differ(one: &Picture, other: &Picture) -> bool {
    one.rgba.iter().zip(&other.rgba).filter(|(one, other)| one.abs_diff(**other) > 24).count() > 60
}

/// `#` in `lines` is each of `choices` in turn. Any two must differ at one of `times`.
#[track_caller]
fn check_distinct<'a>(lines: &str, choices: impl IntoIterator<Item = &'a str>, times: &[f64]) {
    let mut seen: Vec<(&str, Vec<Picture>)> = Vec::new();
    for choice in choices {
        let film = film(&poster("16:9", &lines.replace('#', choice)));
        let frames: Vec<Picture> = times.iter().map(|&at| frame(&film, at, SMALL)).collect();
        for (other, known) in &seen {
            assert!(
                known.iter().zip(&frames).any(|(one, other)| differ(one, other)),
                "`{choice}` looks like `{other}`"
            );
        }
        seen.push((choice, frames));
    }
    assert!(seen.len() > 2);
}

#[test]
fn every_composition_and_ink_is_itself() {
    check_distinct(&format!("CARTEL #\nANA: —Sí.\n{SIGN}"), words("COMPOSICION"), &[3.5]);
    let inks = words("COLOR_CARTEL").filter(|ink| !["tinta", "crema", "minio"].contains(ink));
    check_distinct(&format!("{SIGN} · de #"), inks, &[3.5]);
}

#[test]
fn every_typeface_arrangement_place_and_size_is_itself() {
    check_distinct(&format!("{SIGN} · en #"), words("TIPO_LETRA"), &[3.5]);
    check_distinct(&format!("{SIGN} · #"), words("DISPOSICION_SIGNO").chain(words("SITIO_SIGNO")), &[3.5]);
    check_distinct(&format!("{SIGN} · #"), words("TAMANO_PIEZA"), &[3.5]);
}

#[test]
fn every_verb_role_and_shape_is_itself() {
    check_distinct(&format!("{SIGN}\n«PUERTA» #"), words("VERBO_SIGNO"), &[1.15, 3.5]);
    check_distinct(&format!("{SIGN}\n«PUERTA» es un #"), words("PAPEL_SIGNO"), &[3.5]);
    check_distinct(&format!("{SIGN}\n«PUERTA» forma #"), words("FORMA_PALABRA"), &[3.5]);
    let phrases = [
        NOTHING,
        "la raya corta «PUERTA»",
        "el ojo completa «PUERTA»",
        "la T de «PUERTA» es ANA",
        "«PUERTA» tapa a ANA",
        "ANA tapa «PUERTA»",
    ];
    check_distinct(&format!("{SIGN}\n#"), phrases, &[3.5]);
}

#[test]
fn every_forest_cut_and_event_of_the_cloth_is_itself() {
    check_distinct("BOSQUE de #", words("BOSQUE"), &[3.5]);
    let cuts = words("CORTE").filter(|cut| cut.starts_with("cortada") && !cut.ends_with("borde"));
    check_distinct("foto: retrato · #", cuts, &[3.5]);
    let events = [
        NOTHING,
        "> se desteje",
        "> la tela se enreda",
        "> la tela se desenreda",
        "> la mancha deja ANA",
        "> la costura se mueve hacia ANA",
    ];
    check_distinct("TEJE «PUERTA»\n#", events, &[0.65, 3.5]);
    let arrivals = [SIGN, "TEJE «PUERTA»", "SINTONIZA «PUERTA»", "SINTONIZA «PUERTA» · con la aguja del dial"];
    check_distinct("#", arrivals, &[0.9]);
}

#[test]
fn a_sign_keeps_what_earlier_beats_did_to_it() {
    let after = |first: &str, second: &str| {
        let text = poster("16:9", first) + &format!("\n* cartel\nPALETA crema, negro y rojo\n{second}\n> dura 4\n");
        frame(&film(&text), 7.5, SMALL)
    };
    assert!(differ(&after(&format!("{SIGN}\n«PUERTA» se rompe"), NOTHING), &after(SIGN, NOTHING)));
    let (woven, stopped) = ("TEJE «PUERTA»", "TEJE «PUERTA»\n«PUERTA» se interrumpe en «PUER»");
    assert!(differ(&after(stopped, NOTHING), &after(woven, NOTHING)));
    assert!(!differ(&after(stopped, "«PUERTA» sigue"), &after(woven, NOTHING)));
}

#[test]
fn a_cut_spares_what_must_be_read_unless_it_has_permission() {
    let lost = |line: &str| {
        let layout = layout(line);
        let word = areas(&layout)[0];
        (word.right() - layout.page.sheet.right()) / word.width
    };
    assert!((0.02..0.08).contains(&lost("LETRA «PUERTA» · rota por el borde")), "less than half a letter of six");
    assert!(lost("LETRA «PUERTA» · rota por el borde · sin leer") > 0.2);
}

#[test]
fn figures_walk_on_a_floor_stand_inside_a_frame_and_fill_a_letter() {
    let word_and_figure = |lines: &str| {
        let layout = layout(&format!("{SIGN}\n{lines}"));
        let find = |is_sign: bool| layout.actors.iter().position(|actor| actor.sign.is_some() == is_sign).unwrap();
        (areas(&layout)[find(true)], areas(&layout)[find(false)])
    };
    let (word, ana) = word_and_figure("ANA: —Sí.\n«PUERTA» es un suelo");
    assert!((ana.bottom() - word.y).abs() < 1.0);
    let (word, ana) = word_and_figure("ANA: —Sí.\n«PUERTA» forma un marco");
    let mouth = word.grown(-80.0, -80.0);
    assert!(mouth.union(ana).size().abs_diff_eq(mouth.size(), 0.1));
    let (word, ana) = word_and_figure("la T de «PUERTA» es ANA");
    assert!((0.7..0.8).contains(&((ana.center().x - word.x) / word.width)));
}

#[test]
fn a_scale_gives_one_piece_the_height_of_another() {
    let areas = areas(&layout("pon: dymo «LLAVE»\npon: cartulina «PUERTA»\nESCALA llave como puerta"));
    assert!((areas[0].height - areas[1].height).abs() < 1.0);
}

#[test]
fn a_window_shows_its_scene_and_may_face_another_window() {
    let scenes = |ink: &str| {
        format!(
            "== UNO ===\n\n-- CASA --\n* cartel\n{SIGN}\n«PUERTA» es una ventana a «CALLE»\n> dura 4\n\n\
             -- CALLE --\nPALETA {ink}, negro y crema\n* cartel\nLETRA «SOL»\n«SOL» es una ventana a «CASA»\n> dura 4\n"
        )
    };
    let [red, green] = ["rojo", "verde"].map(|ink| frame(&film(&scenes(ink)), 3.5, SMALL));
    assert!(differ(&red, &green));
}

#[test]
fn odd_texts_play_through_every_deed() {
    let deeds =
        "«#» forma el patio\n«#» se rompen\nla raya corta «#»\n«#» se apilan\nel ojo completa «#»\n«#» es una persiana";
    for text in ["I", ".", "a b", "Ñ 中文", &"muy largo ".repeat(30)] {
        for (line, format) in [("LETRA «#» · en columna", "9:16"), ("TEJE «#»", "16:9"), ("SINTONIZA «#»", "1:1")]
        {
            let film = film(&poster(format, &format!("{line}\n{deeds}").replace('#', text.trim())));
            assert!(areas(&Layout::new(&film, 0)).iter().all(|area| area.size().is_finite()), "{text}");
            frame(&film, 0.5, SMALL);
            frame(&film, 3.9, SMALL);
        }
    }
}
