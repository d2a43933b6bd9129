//! The `ver:` visualizations and the map.

use std::collections::BTreeMap;

use retablo_canvas::{DisplayList, digest};
use retablo_mesa::ir::PieceKind;
use retablo_mesa::timeline::Beat;

use super::{SMALL, film, frame, words};
use crate::canon::CANON;
use crate::charts;
use crate::film::Film;
use crate::material::{Art, Dice, Finish};
use crate::moment::Moment;

/// One beat for each key, in the vocabulary's order.
fn catalogue(body: &str) -> Film {
    let dash = if body.is_empty() { "" } else { " —" };
    let clips: String = words("CLAVE_VIS").map(|key| format!("\n* general\nver: {key}{dash}{body}\n")).collect();
    film(&format!("== UNO ===\n{clips}"))
}

fn shown(art: &Art) -> u128 {
    let mut list = DisplayList::new();
    art.show(Finish::lit(glam::vec2(4.0, 5.0), 0.3), &mut list);
    digest(format!("{list:?}"))
}

/// Each key's art from the same seed, without its text.
fn wordless(body: &str) -> Vec<u128> {
    let film = catalogue(body);
    let drawn = |beat: &Beat| {
        let piece = &beat.pieces.last().unwrap().piece;
        let PieceKind::Chart { key, sides, .. } = &piece.kind else { panic!("{piece:?}") };
        let mut art = Art::new(Dice::new(7));
        charts::draw(&mut art, key, sides, CANON.blue);
        art.hide_text();
        shown(&art)
    };
    film.timeline.beats.iter().map(drawn).collect()
}

#[test]
fn no_two_keys_look_the_same_without_their_text() {
    let mut seen = BTreeMap::new();
    for (key, picture) in words("CLAVE_VIS").zip(wordless("sí: 7 · no: 4 · tal vez: 2")) {
        assert_eq!(seen.insert(picture, key), None, "{key}");
    }
    assert_eq!(seen.len(), 68);
}

#[test]
fn every_key_changes_with_its_data() {
    let (one, other) = (wordless("sí: 1 · no: 4"), wordless("sí: 6 · no: 2 · tal vez: 3"));
    for (key, (one, other)) in words("CLAVE_VIS").zip(one.into_iter().zip(other)) {
        assert_ne!(one, other, "{key}");
    }
}

#[test]
fn what_measures_follows_the_numbers_alone() {
    let measuring = "ancla, balanza, barras, brujula, comparacion, constelacion, curva, dado, diana, dispersion, domino, \
        engranaje, escalera, espectro, espiral, fraccion, globo, grieta, huella, interruptor, isla, laberinto, medidor, \
        moneda, monton, multitud, onda, orbita, papeleta, pendulo, pila, ping pong, porcentaje, puente, reloj, \
        semaforo, termometro, versus, votos";
    let (one, other) = (wordless("a: 1 · a: 6"), wordless("a: 6 · a: 2"));
    let keys: Vec<String> = words("CLAVE_VIS").map(retablo_mesa::text::normalize).collect();
    for key in measuring.split(", ") {
        let index = keys.iter().position(|known| known == key).unwrap();
        assert_ne!(one[index], other[index], "{key}");
    }
}

#[test]
fn every_key_builds_itself_and_then_rests() {
    let film = catalogue("sí: 6 · no: 4 · tal vez: 2");
    for (beat, key) in words("CLAVE_VIS").enumerate() {
        let layout = film.layout(beat);
        let actor = layout.actors.last().unwrap();
        let entrance = actor.presence.enters.unwrap();
        let at = |share: f64| charts::at(&Moment::new(&film, beat, entrance.start + entrance.length() * share), actor);
        let [early, late] = [0.3, 0.6].map(|share| shown(&at(share).unwrap()));
        assert!(early != late && late != shown(&actor.art), "{key}");
        assert!(at(1.001).is_none(), "{key}");
        let built = charts::built(&Moment::new(&film, beat, entrance.end), actor, 1.0).unwrap();
        assert_eq!(shown(&built), shown(&actor.art), "{key}");
    }
}

#[test]
fn awkward_data_builds_without_a_fault() {
    for body in
        ["", "0", "a: -5 · b: 0 · c: 99999999999999999999999999999999999999999", "1·2·3·4·5·6·7·8·9·10·11·12·13"]
    {
        let film = catalogue(body);
        for (beat, key) in words("CLAVE_VIS").enumerate() {
            let (moment, layout) = (Moment::new(&film, beat, 0.0), film.layout(beat));
            let actor = layout.actors.last().unwrap();
            for progress in [0.0, 0.5] {
                assert!(charts::built(&moment, actor, progress).unwrap().is_paper(), "{key} —{body}");
            }
        }
    }
}

const ORDERS: [&str; 10] = [
    "línea desde «horno»",
    "línea desde «horno» hacia «plaza»",
    "la línea de «horno» llega a otro igual",
    "la línea de «horno» se hunde",
    "la línea de «horno» vuelve",
    "conecta «horno» · «MOLINO»",
    "el círculo se abre",
    "en fila abajo",
    "en columna izquierda",
    "mira a «plaza»",
];

/// The last frame of one beat, where a map is followed by `line`, and then by a beat that only talks.
fn after(line: &str, beat: usize) -> Vec<u8> {
    let map = "mapa: territorio «EL BARRIO» · con horno · molino · plaza";
    let talk = "* general\n> dura 4";
    let film = film(&format!("== UNO ===\n\n-- A --\n\n{talk}\n{map}\n\n{talk}\n{line}\n\n{talk}\n\n{talk}\n"));
    frame(&film, film.timeline.beats[beat].span.start + 3.0, SMALL).rgba
}

#[test]
fn a_line_starts_from_a_territory_of_an_earlier_beat() {
    assert_ne!(after("mapa: la línea de «EL BARRIO» vuelve", 1), after("", 1));
}

#[test]
fn a_map_stays_until_it_is_sent_away() {
    let film = film(
        "== UNO ===\n\n* general\nmapa: territorio «A»\n\n* prueba\npon: dymo «B»\n\n* prueba\nmapa: se va\n\n* prueba\npon: dymo «C»\n",
    );
    let has_map = |beat: &Beat| beat.pieces.iter().any(|presence| matches!(presence.piece.kind, PieceKind::Map { .. }));
    assert_eq!(film.timeline.beats.iter().map(has_map).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn each_order_of_the_map_shows_and_stays() {
    for (beat, orders) in [(1, &ORDERS[..]), (2, &ORDERS[..9])] {
        let mut seen = BTreeMap::from([(after("", beat), "no order")]);
        for order in orders {
            assert_eq!(seen.insert(after(&format!("mapa: {order}"), beat), order), None, "{order} in beat {beat}");
        }
    }
}
