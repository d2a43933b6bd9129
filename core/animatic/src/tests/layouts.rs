//! The composer's promises: inside the frame, clear of each other, legible and where it was asked.

mod reading;

use retablo_mesa::ir::{PieceKind, Place};

use super::{BREAD, SEVEN_MINUTES, film, one_beat, words};
use crate::compose::{Actor, Layout};
use crate::geometry::Area;
use crate::material::Dice;

fn layout(format: &str, lines: &str) -> Layout {
    Layout::new(&film(&one_beat(format, lines)), 0)
}

fn named<'a>(layout: &'a Layout, name: &str) -> &'a Actor {
    let is_named = |actor: &&Actor| match &actor.presence.piece.kind {
        PieceKind::Figure(figure) => figure.name == name,
        kind => kind.text().as_deref() == Some(name),
    };
    layout.actors.iter().find(is_named).unwrap_or_else(|| panic!("no {name}"))
}

fn resting(layout: &Layout, name: &str) -> Area {
    layout.resting_area(named(layout, name))
}

fn asks_to_overlap(actor: &Actor) -> bool {
    matches!(
        actor.presence.placement.place,
        Some(Place::Body { .. } | Place::Beside { relation: "delante de" | "detras de", .. })
    )
}

/// Checks the pieces where they land, and again when every movement is over.
#[track_caller]
fn check_tidy(layout: &Layout, context: &str) {
    let stage = layout.page.stage().grown(0.5, 0.5);
    assert!(!stage.overlaps(layout.page.subtitle_band()));
    for has_moved in [false, true] {
        let present = layout.actors.iter().filter(|actor| !(has_moved && actor.presence.leaves.is_some()));
        let areas: Vec<_> = present
            .map(|actor| (actor, if has_moved { layout.resting_area(actor) } else { actor.area(actor.home) }))
            .collect();
        for (index, (actor, area)) in areas.iter().enumerate() {
            let name = &actor.presence.piece.identity;
            assert!(
                stage.union(*area).size().abs_diff_eq(stage.size(), 0.01),
                "{name} at {area:?} is off the stage in\n{context}"
            );
            for (other, other_area) in
                areas[..index].iter().filter(|(other, _)| !asks_to_overlap(actor) && !asks_to_overlap(other))
            {
                assert!(
                    !area.grown(-0.5, -0.5).overlaps(*other_area),
                    "{name} covers {} in\n{context}",
                    other.presence.piece.identity
                );
            }
        }
    }
}

fn smallest_capital(actor: &Actor) -> f32 {
    actor.art.smallest_letter().unwrap() * actor.home.scale
}

#[test]
fn the_fixtures_are_tidy_and_legible() {
    for film in [SEVEN_MINUTES, BREAD].map(film) {
        let timeline = &film.timeline;
        assert!(timeline.beats.len() >= 5);
        for beat in 0..timeline.beats.len() {
            let (layout, id) = (Layout::new(&film, beat), &timeline.direction(beat).id);
            check_tidy(&layout, id);
            assert!(layout.actors.iter().all(|actor| smallest_capital(actor) >= 11.0), "small print in {id}");
        }
    }
}

#[test]
fn any_mix_of_pieces_is_tidy_in_every_format() {
    let prefixes = [
        "",
        "",
        "",
        "a la izquierda: ",
        "a la derecha: ",
        "lejos: ",
        "en el cielo: ",
        "bajo «P0»: ",
        "sobre «P0»: ",
        "junto a «P0»: ",
        "delante de «P0»: ",
        "en las manos de ANA: ",
        "en 3 -2: ",
    ];
    let pieces = [
        "pon: cartulina «#»",
        "pon: rescate «# Y MÁS»",
        "pon: dymo «#»",
        "pon: sello «#»",
        "pon: mano «# con calma»",
        "letrero (cita): # es lo que dijo aquella tarde al volver del mercado",
        "terminal: #: 12",
        "ver: barras —#: 3 · sur: 5",
        "LETRA «#» · gigante",
        "foto: #",
        "arriba: #",
        "pie: #",
        "nota: #",
    ];
    let extras = [
        "",
        "ANA: —Hola.",
        "ANA: —Hola.\nBLAS: —Adiós.",
        "P0 va hasta el borde",
        "P0 salta hasta P1",
        "juntos: P0 · P1 —en fila",
    ];
    let (mut dice, formats) = (Dice::new(7), words("FORMATO").collect::<Vec<_>>());
    for _ in 0..150 {
        let mut lines = "pon: cartulina «P0»\npon: tira «P1»\n".to_owned();
        let count = dice.below(7);
        for index in 2..2 + count {
            lines += &format!("{}{}\n", dice.pick(&prefixes), dice.pick(&pieces).replace('#', &format!("P{index}")));
        }
        lines += dice.pick(&extras);
        let format = dice.pick(&formats);
        let layout = layout(format, &lines);
        assert!(layout.actors.len() >= 2 + count, "{lines}");
        check_tidy(&layout, &format!("{format}\n{lines}"));
    }
}

#[test]
fn a_crowded_beat_shrinks_to_fit() {
    let lines: String = (0..60).map(|index| format!("pon: cartulina «FICHA {index}»\n")).collect();
    for format in words("FORMATO") {
        let layout = layout(format, &lines);
        assert_eq!(layout.actors.len(), 60);
        check_tidy(&layout, format);
        assert!(layout.actors.iter().all(|actor| smallest_capital(actor) >= 9.0), "{format}");
    }
}

#[test]
fn a_long_text_wraps_and_stays_legible_in_every_register() {
    let text = "la lluvia vuelve sobre los tejados ".repeat(10);
    let lines = words("TIPO_PIEZA").filter(|kind| *kind != "python").map(|kind| format!("pon: {kind} «{text}»"));
    for line in lines.chain(words("REGISTRO_LETRERO").map(|register| format!("letrero ({register}): {text}"))) {
        for format in ["16:9", "9:16", "1:1"] {
            let layout = layout(format, &line);
            check_tidy(&layout, &line);
            assert!(smallest_capital(&layout.actors[0]) >= 11.0, "{format} {line}");
        }
    }
}

#[test]
fn relations_are_obeyed() {
    let lines = "pon: cartulina «MESA»\nbajo «MESA»: pon: dymo «GATO»\nsobre «MESA»: pon: tira «JARRA»\n\
                 junto a «MESA»: pon: sello «SILLA»\na la izquierda: pon: mano «PUERTA»\na la derecha: pon: mano «BALCÓN»";
    for format in words("FORMATO") {
        let layout = layout(format, lines);
        let [table, cat, jug, chair, door, balcony] =
            ["MESA", "GATO", "JARRA", "SILLA", "PUERTA", "BALCÓN"].map(|name| resting(&layout, name));
        assert!(cat.y >= table.bottom() && (cat.center().x - table.center().x).abs() < 1.0);
        assert!(jug.bottom() <= table.y && (jug.center().x - table.center().x).abs() < 1.0);
        assert!(chair.x >= table.right() && (chair.center().y - table.center().y).abs() < 1.0);
        assert!(door.center().x < layout.page.sheet.center().x && balcony.center().x > layout.page.sheet.center().x);
    }
}

#[test]
fn every_arrangement_of_a_group_is_different_and_only_a_heap_overlaps() {
    let mut seen = Vec::new();
    for arrangement in words("DISPOSICION") {
        let layout = layout(
            "16:9",
            &format!("pon: dymo «UNO»\npon: dymo «DOS»\npon: dymo «TRES»\njuntos: uno · dos · tres —{arrangement}"),
        );
        if arrangement != "amontonados" {
            check_tidy(&layout, arrangement);
        }
        let spots: Vec<_> = layout.actors.iter().map(|actor| actor.home).collect();
        assert!(!seen.contains(&spots), "{arrangement}");
        seen.push(spots);
    }
}

#[test]
fn the_cast_stands_on_the_floor_and_carries_what_it_holds() {
    let layout =
        layout("16:9", "ANA: —Toma.\nBLAS: —Trae.\nen las manos de ANA: pon: cartulina «PAN»\nANA camina hasta BLAS");
    let [ana, blas, bread] = ["ANA", "BLAS", "PAN"].map(|name| resting(&layout, name));
    assert!([ana, blas].iter().all(|figure| (figure.bottom() - layout.page.floor()).abs() < 1.0));
    assert!(named(&layout, "ANA").home.center.x < ana.center().x && ana.right() <= blas.x);
    assert!(bread.overlaps(ana) && !bread.overlaps(blas));
}

#[test]
fn a_movement_ends_beside_its_destination() {
    let layout = layout("16:9", "pon: cartulina «RANA»\npon: sello «CHARCA»\nla rana salta hasta la charca");
    let (frog, pond) = (resting(&layout, "RANA"), resting(&layout, "CHARCA"));
    assert!((0.0..12.0).contains(&(pond.x - frog.right())));
    assert!(frog.center().x - named(&layout, "RANA").home.center.x > 80.0);
}

#[test]
fn a_mark_finds_the_whole_word_before_a_part_of_one() {
    let layout = layout("16:9", "terminal: sacos: 100, rotos: 0\npon: rescate «ÁRBOL SECO»");
    let art = &layout.actors[0].art;
    assert!(art.find("0")[0].x > art.find("rotos")[0].x);
    assert!(art.find("harina").is_empty());
    let note = &layout.actors[1].art;
    assert!(note.find("arbol")[0].width < note.bounds().width);
}

#[test]
fn pieces_hold_still_while_a_shot_brings_nothing_new() {
    let lines = "pon: cartulina «UNO»\npon: dymo «DOS»\npon: tira «TRES»\njuntos: uno · dos · tres —en corro\n\n\
                 * giro · solemne\ndi: Sigue.\nmarca: subraya «UNO»\n> queda";
    let film = film(&one_beat("16:9", lines));
    let spots = |beat| Layout::new(&film, beat).actors.iter().map(|actor| actor.home).collect::<Vec<_>>();
    assert_eq!(spots(0).len(), 3);
    assert_eq!(spots(0), spots(1));
}

#[test]
fn every_template_lays_the_same_pieces_out_its_own_way() {
    let mut seen = Vec::new();
    for function in ["apertura", "giro", "respiro", "contrapunto", "digresión", "tesis"] {
        let film = film(&format!("== UNO ===\n\n* {function} · seco\npon: cartulina «SOL»\npon: dymo «LUNA NUEVA»\n"));
        let spots: Vec<_> = Layout::new(&film, 0).actors.iter().map(|actor| actor.home).collect();
        assert!(!seen.contains(&spots), "{function}");
        seen.push(spots);
    }
}

#[test]
fn a_piece_alone_is_no_speck() {
    for line in ["pon: dymo «SOL»", "pon: sello «SÍ»", "pon: cartulina «A»", "terminal: 12"] {
        let layout = layout("16:9", line);
        let share = layout.actors[0].area(layout.actors[0].home).size() / layout.stage.size();
        assert!(share.max_element() > 0.25, "{line}");
    }
}

#[test]
fn the_axis_gives_each_figure_its_side() {
    for (left, right) in [("ANA", "BLAS"), ("BLAS", "ANA")] {
        let text = one_beat("9:16", "ANA: —Toma.\nBLAS: —Trae.\npon: sello «PAN»");
        let layout = Layout::new(&film(&text.replace("===\n", &format!("===\nEJE de {left} a {right}\n"))), 0);
        assert!(resting(&layout, left).right() <= resting(&layout, right).x);
    }
}

#[test]
fn a_foot_caption_keeps_to_the_foot_among_figures() {
    let layout = layout("16:9", "ANA: —Me voy.\npie: Camino de Soria");
    let (caption, figure) = (resting(&layout, "Camino de Soria"), resting(&layout, "ANA"));
    assert!(caption.y > layout.stage.at(0.5, 0.75).y && !caption.overlaps(figure), "{caption:?}");
}
