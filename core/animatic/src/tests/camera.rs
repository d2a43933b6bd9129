//! The camera: its words, its perspective and its continuity.

use glam::{Vec2, vec2};
use retablo_base::{Cancel, Size};
use retablo_canvas::{DisplayList, ItemKind};
use retablo_mesa::ir::PieceId;

use super::{film, holds, words};
use crate::canon::CANON;
use crate::film::Film;
use crate::geometry::Area;
use crate::moment::Moment;
use crate::plane::Plane;
use crate::{camera, shot};

const TINY: Size = Size { width: 64, height: 36 };

/// One shot of a street, with `scene` under the scene's head and `lines` after the pieces have come.
fn street(scene: &str, head: &str, lines: &str) -> String {
    // A blank line would open another clip.
    let lines = if lines.is_empty() { "> queda" } else { lines };
    format!(
        "REPARTO ANA: rosa\nREPARTO BLAS: verde\n== UNO ===\n-- LA CALLE --\nFONDO sierra · lejos\n{scene}\n\
         * {head}\na la izquierda: ANA mira a BLAS\na la derecha: BLAS mira a ANA\npon: cartulina «PAN»\n> queda\n> dura 3\n\
         *\nANA: —Mira, mira bien esto que traigo.\n{lines}\n> dura 4\n"
    )
}

fn piece(film: &Film, name: &str) -> PieceId {
    let pieces = &film.timeline.script.pieces;
    pieces.iter().find(|piece| piece.identity.to_uppercase().contains(name)).expect(name).id
}

fn on_screen(film: &Film, name: &str, beat: usize, at: f64) -> Area {
    camera::piece_on_screen(&Moment::new(film, beat, at), piece(film, name)).unwrap()
}

/// Each of `words` gives other pictures than the rest, and than none.
fn assert_all_differ<'a>(words: impl IntoIterator<Item = &'a str>, beat: usize, pliego: impl Fn(&str) -> String) {
    let mut seen: Vec<(&str, Vec<[u8; 4]>)> = Vec::new();
    for word in words {
        let film = film(&pliego(word));
        let still =
            |at| shot::expose(&Moment::new(&film, beat, at), TINY, &Cancel::default()).unwrap().pixels().to_vec();
        let pixels = [0.04, 0.3, 1.0, 1.8, 2.9].map(still).concat();
        for (other, theirs) in &seen {
            let is_changed = |(one, other): &(&[u8; 4], &[u8; 4])| one[1].abs_diff(other[1]) > 6;
            assert!(pixels.iter().zip(theirs).filter(is_changed).count() > 6, "`{word}` looks like `{other}`");
        }
        seen.push((word, pixels));
    }
}

#[test]
fn heights_fronts_and_modes_differ() {
    for vocabulary in ["ALTURA", "FRENTE", "MODO"] {
        assert_all_differ(words(vocabulary), 0, |word| street("", &format!("conjunto {word}"), ""));
    }
}

#[test]
fn the_scenes_camera_lines_differ() {
    let lenses =
        ["CÁMARA normal", "CÁMARA gran angular", "CÁMARA teleobjetivo", "CÁMARA ojo de pez", "CÁMARA al hombro"];
    let others = [
        "CÁMARA ligera",
        "CÁMARA con masa",
        "CÁMARA pesada",
        "CÁMARA poca profundidad",
        "HORIZONTE gira",
        "HORIZONTE se inclina",
    ];
    assert_all_differ(lenses.into_iter().chain(others), 1, |line| {
        street(line, "conjunto", "> la cámara se acerca a ANA")
    });
    let montages =
        ["", "al pulso", "al ritmo de las palabras", "cada vez más cerca", "la cámara no para", "se acelera"];
    let line = |word: &str| if word.is_empty() { String::new() } else { format!("MONTAJE {word}") };
    assert_all_differ(montages, 1, |word| street(&line(word), "conjunto", ""));
}

#[test]
fn the_rostrums_orders_differ() {
    let orders = [
        "baja",
        "busca a ANA",
        "encuadra a ANA",
        "se acerca",
        "se acerca a ANA",
        "se queda",
        "sigue a ANA",
        "sube",
        "viaja con ANA",
        "se aleja",
    ];
    assert_all_differ(orders, 1, |order| street("", "conjunto", &format!("la truca {order}")));
}

/// All that move the camera, with a subject where they take one.
const MOVES: [&str; 36] = [
    "aire al revés",
    "barrido",
    "barrido a la derecha",
    "barrido a la izquierda",
    "barrido hacia abajo",
    "barrido hacia arriba",
    "cortado por la barbilla",
    "cortado por la frente",
    "cuadro vacío",
    "demasiado cerca de ANA",
    "el horizonte se inclina",
    "el que habla fuera de campo",
    "gran angular",
    "la cámara atraviesa «PAN»",
    "la cámara baja",
    "la cámara entra en «PAN»",
    "la cámara gira alrededor de ANA",
    "la cámara mira desde dentro de «PAN»",
    "la cámara no para",
    "la cámara sale de «PAN»",
    "la cámara se acerca a ANA",
    "la cámara se aleja",
    "la cámara sube",
    "la cámara va a ANA",
    "la cámara va montada en ANA",
    "la cámara va pegada a ANA",
    "mirando fuera de campo",
    "ojo de pez",
    "plano holandés",
    "plano secuencia por BLAS, «PAN» y ANA",
    "salto axial a ANA",
    "teleobjetivo",
    "tiempo bala sobre ANA",
    "triple salto axial a ANA",
    "vértigo",
    "vértigo al revés",
];

#[test]
fn the_camera_events_differ() {
    let others = [
        "queda",
        "temblor",
        "zoom de golpe",
        "la tensión sube",
        "la tensión rompe",
        "pasa por delante",
        "fotograma de impacto",
        "fotograma en blanco",
        "congela la imagen",
    ];
    assert_all_differ(MOVES.into_iter().chain(others), 1, |event| street("", "conjunto", &format!("> {event}")));
}

#[test]
fn every_move_is_finite_in_every_format_even_with_nothing_to_look_at() {
    for format in ["16:9", "9:16", "2,39:1"] {
        let all: String = MOVES.iter().map(|event| format!("> {event}\n")).collect();
        for pliego in [street("", "conjunto", &all), format!("== UNO ===\n*\n{all}> dura 4\n")] {
            let film = film(&format!("formato {format}\n{pliego}"));
            for step in 0..80 {
                let moment = Moment::new(&film, film.timeline.beats.len() - 1, f64::from(step) / 20.0);
                assert!(camera::to_screen(&moment, Vec2::ZERO, 0.3).is_finite(), "{format} at {}", moment.at);
            }
        }
    }
}

#[test]
fn parallax_comes_from_remoteness_and_the_sky_is_at_infinity() {
    let film = film(&street("", "conjunto", "> la cámara se acerca a ANA"));
    let (moment, point) = (Moment::new(&film, 1, 3.0), vec2(900.0, 300.0));
    let shifts = [0.0, 0.3, 0.7, 1.0].map(|far| camera::to_screen(&moment, point, far).distance(point));
    assert!(shifts.is_sorted_by(|near, far| near > far) && shifts[3] < 0.01, "{shifts:?}");
}

#[test]
fn a_dolly_zoom_keeps_its_subject_and_changes_the_set() {
    for (event, grows) in [("vértigo", false), ("vértigo al revés", true)] {
        let film = film(&street("", "conjunto", &format!("> salto axial a ANA · > {event}")));
        let far_width = |at| camera::seen(&Moment::new(&film, 1, at), 0.8).width;
        assert!((on_screen(&film, "ANA", 1, 0.0).height - on_screen(&film, "ANA", 1, 3.0).height).abs() < 0.5);
        assert_eq!(far_width(3.0) < far_width(0.0), grows);
    }
}

#[test]
fn the_framing_carries_across_beats_and_the_cut_does_not_travel() {
    let more = "la truca se acerca a ANA\n> dura 3\n*\nANA: —Sigo.\n* conjunto\nANA: —Corte.";
    let (film, point) = (film(&street("", "conjunto", more)), vec2(300.0, 200.0));
    let seen = |beat, at| camera::to_screen(&Moment::new(&film, beat, at), point, 0.0);
    assert!(seen(1, 99.0).distance(point) > 50.0);
    assert!(seen(1, 99.0).distance(seen(2, 0.0)) < 0.5);
    assert!(seen(2, 1.0).distance(point) > 50.0);
    assert!(seen(3, 0.0).distance(point) < 0.01);
}

#[test]
fn text_stays_in_frame_unless_the_camera_is_sent_to_something_else() {
    let text = "letrero (cita): Una frase larga que ocupa el cuadro de lado a lado y hay que leer entera";
    let general = [
        "la truca sube",
        "la truca baja",
        "la truca se acerca",
        "> la cámara sube",
        "> teleobjetivo",
        "> ojo de pez",
        "> plano holandés",
        "> zoom de golpe",
    ];
    for format in ["16:9", "9:16"] {
        let alone = general.map(|line| (format!("== UNO ===\n*\n{text}\n{line}\n> dura 5\n"), 0));
        let later = (street("", "conjunto", &format!("la truca se acerca a ANA\n{text}")), 1);
        for (pliego, beat) in alone.into_iter().chain([later]) {
            let film = film(&format!("formato {format}\n{pliego}"));
            let moment = Moment::new(&film, beat, 3.9);
            let sign =
                moment.beat.pieces.iter().find(|it| it.piece.kind.text().is_some_and(|text| text.contains("frase")));
            let seen = camera::piece_on_screen(&moment, sign.unwrap().piece.id).unwrap();
            assert!(holds(moment.layout.page.sheet, seen), "{format}: {pliego}: {seen:?}");
        }
    }
}

#[test]
fn an_empty_frame_and_a_speaker_off_screen_leave_them_out() {
    let (empty, off) = (
        film(&street("", "conjunto", "> cuadro vacío")),
        film(&street("", "conjunto", "> el que habla fuera de campo")),
    );
    let is_seen = |film: &Film, name| on_screen(film, name, 1, 1.0).overlaps(film.layout(1).page.sheet);
    assert_eq!(["ANA", "BLAS", "PAN"].map(|name| is_seen(&empty, name)), [false; 3]);
    assert_eq!(["ANA", "BLAS"].map(|name| is_seen(&off, name)), [false, true]);
}

#[test]
fn a_long_take_visits_its_stops_in_order() {
    let film = film(&street("", "conjunto", "> plano secuencia por BLAS, «PAN» y ANA"));
    let span = film.timeline.beats[1].cues[0].span;
    for (stop, name) in (1..).zip(["BLAS", "PAN", "ANA"]) {
        let seen = on_screen(&film, name, 1, span.start + span.length() * (f64::from(stop) - 0.05) / 3.0);
        assert!((seen.center().x - 640.0).abs() < 30.0, "{name}: {seen:?}");
    }
}

#[test]
fn each_layer_has_its_own_clock() {
    let time = |scene, lines, layer, at| {
        camera::clock::layer(&Moment::new(&film(&street(scene, "conjunto", lines)), 1, at), layer).at
    };
    let cadence = "CADENCIA todo en dos · el fondo en cuatro";
    assert!((time(cadence, "", "el fondo", 0.3) - 4.0 / 24.0).abs() < 1e-9);
    assert!((time(cadence, "", "lo de delante", 0.3) - 6.0 / 24.0).abs() < 1e-9);
    assert!((time("", "> cámara lenta", "el fondo", 2.0) - 0.7).abs() < 1e-9);
    assert_eq!(
        time("", "> cámara lenta a saltos", "el fondo", 1.05),
        time("", "> cámara lenta a saltos", "el fondo", 1.2)
    );
    assert_eq!(time("", "> congela la imagen", "el fondo", 3.0), 0.0);
    assert_eq!(time("", "> se para en seco\n> arranca de golpe", "el fondo", 3.0), 3.0);
}

#[test]
fn slow_motion_is_given_the_room_to_finish_slowly() {
    let film = film(&street("", "conjunto", "> cámara lenta\nANA salta\n> velocidad normal"));
    let jump = film.timeline.beats[1].presence(piece(&film, "ANA")).unwrap().cues.last().unwrap().span;
    let played = |at| jump.progress(camera::clock::layer(&Moment::new(&film, 1, at), "el fondo").at);
    assert!((0.3..0.45).contains(&played(jump.end)), "{}", played(jump.end));
    assert_eq!(played(jump.start + 3.0 * jump.length()), 1.0);
}

#[test]
fn a_plane_that_bleeds_never_shows_its_edge() {
    for event in MOVES {
        let film = film(&street("", "conjunto", &format!("> {event}")));
        for at in [0.2, 3.0] {
            let moment = Moment::new(&film, 1, at);
            let (sheet, mut paper) = (moment.layout.page.sheet, DisplayList::new());
            paper.fill(sheet.grown(4.0, 4.0).path(), CANON.red);
            let list = camera::photograph(&moment, vec![Plane::new(paper)], Vec::new()).list;
            let ItemKind::Group(laid) = &list.items()[0].kind else { panic!("a plane is a group") };
            assert!(
                holds(sheet.grown(4.0, 4.0), sheet.transformed(laid.transform.invert().unwrap())),
                "{event} at {at}"
            );
        }
    }
}

#[test]
fn a_freeze_spares_the_piece_that_it_names() {
    let runs = |event| format!("ANA corre hasta «PAN»\nmientras: BLAS corre hasta «PAN»\nmientras: > {event}");
    let film = film(&street("", "conjunto", &runs("todo se para menos ANA")));
    let moves = |name| on_screen(&film, name, 1, 0.0).center().distance(on_screen(&film, name, 1, 2.0).center()) > 1.0;
    assert_eq!(["ANA", "BLAS"].map(moves), [true, false]);
}

#[test]
fn focus_and_blows_differ() {
    let focus = ["todo en foco", "el foco en ANA", "el foco pasa a BLAS", "el foco en ANA y en BLAS"];
    assert_all_differ(focus, 1, |line| street("", "conjunto", line));
    let digests = ["", "GOLPES con impacto", "GOLPES con borrón"].map(|line| {
        let film = film(&street(line, "conjunto", "ANA salta"));
        (0..20).map(|frame| shot::list(&Moment::new(&film, 1, f64::from(frame) / 24.0)).digest()).collect::<Vec<_>>()
    });
    assert!(digests[0] != digests[1] && digests[1] != digests[2] && digests[0] != digests[2]);
}

#[test]
fn a_mix_cuts_to_the_scene_that_it_names() {
    let film = film(
        "== UNO ===\n-- AQUÍ --\nMONTAJE mezcla «ALLÍ»\n*\n> dura 4\n-- ALLÍ --\n*\npon: cartulina «OTRO»\n> dura 4\n",
    );
    let shown = [0.5, 2.0, 3.5].map(|at| camera::intercut(&Moment::new(&film, 0, at)).map(|other| other.index));
    assert_eq!(shown, [None, Some(1), None]);
}

#[test]
fn a_camera_worked_by_hand_backs_up_overshoots_and_trembles() {
    let track = |hand| {
        let film =
            film(&format!("#MANO\ntoca la truca: {hand}\n#FIN\n{}", street("", "conjunto", "la truca sigue a ANA")));
        (0..72).map(|frame| on_screen(&film, "ANA", 1, f64::from(frame) / 24.0).center().x).collect::<Vec<_>>()
    };
    let (steady, by_hand) = (track("no"), track("sí"));
    assert!(steady.is_sorted_by(|one, next| *one <= next + 0.01) && steady[60] == steady[71]);
    assert!(by_hand.iter().any(|x| *x < steady[0] - 10.0) && by_hand.iter().any(|x| *x > steady[71] + 10.0));
    assert_ne!(by_hand[60], by_hand[61]);
}

#[test]
fn moves_never_jump_within_a_beat_or_into_the_next() {
    let cuts = [
        "axial",
        "barrido",
        "cortado",
        "cerca de",
        "vacío",
        "campo",
        "aire",
        "holandés",
        "sale de",
        "dentro",
        "montada",
    ];
    for event in MOVES.iter().filter(|event| !cuts.iter().any(|cut| event.contains(cut))) {
        let more = format!("> {event}\n> dura 3\n*\npon: dymo «MÁS»");
        let film = film(&street("CÁMARA con masa · al hombro", "conjunto", &more));
        let seen = |step: u32| {
            let at = f64::from(step) / 100.0;
            let beat = film.beat_at(at).unwrap();
            let moment = Moment::new(&film, beat, at - film.timeline.beats[beat].span.start);
            camera::seen(&moment, 0.0).center()
        };
        let path: Vec<_> = (290..720).map(seen).collect();
        let leap = path.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max);
        assert!(leap < 30.0, "{event}: {leap}");
    }
}

#[test]
fn figures_keep_their_cadence() {
    let film = film(&street("CADENCIA las figuras en cuatro", "conjunto", "ANA camina hasta «PAN»"));
    let [first, held, next] = [24.0, 27.0, 28.0].map(|frame| on_screen(&film, "ANA", 1, frame / 24.0));
    assert!(first == held && held != next);
}

#[test]
fn a_camera_on_someone_keeps_her_clear_of_captions_and_cuts_no_text_in_half() {
    for quote in ["Prohibido", "Se prohíbe soñar", "Se prohíbe soñar en horas de oficina"] {
        let film = film(&format!(
            "REPARTO ANA: rosa\n== UNO ===\n* general\nANA: —Mira el bando.\nletrero (cita): {quote}\narriba: Madrid\n\
             > la cámara se acerca a ANA\n> dura 6\n"
        ));
        let moment = Moment::new(&film, 0, 5.0);
        let seen = |index: usize| camera::piece_on_screen(&moment, moment.layout.actors[index].presence.piece.id);
        let is_text = |index: &usize| !moment.layout.actors[*index].is_picture();
        let texts: Vec<Area> = (0..3).filter(is_text).filter_map(seen).collect();
        let (sheet, sign, caption) = (moment.layout.page.sheet, texts[0], texts[1]);
        assert!(holds(sheet, sign) || !sheet.overlaps(sign), "{quote}: {sign:?}");
        assert!(!on_screen(&film, "ANA", 0, 5.0).overlaps(caption), "{quote}");
    }
}
