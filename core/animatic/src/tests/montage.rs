//! What joins, splits and frames the shots.

use std::collections::HashMap;

use retablo_base::{FrameRequest, Lens, Picture, Run, Size};
use retablo_canvas::Color;

use super::{SMALL, film, frame, timing, words};
use crate::canon::CANON;
use crate::page;

const TINY: Size = Size { width: 96, height: 54 };

/// When the second scene starts.
const JOIN: f64 = 2.0;

const EVENTS: [&str; 17] = [
    "a la vez",
    "asoma «ANTES» en el hueco",
    "el cuadro gira",
    "el fotograma se descarrila",
    "formato 4:3",
    "la pista se desborda",
    "las bandas bajan",
    "las bandas suben",
    "se parte la pantalla",
    "se rasga el papel",
    "se rasga el papel y asoma «ANTES»",
    "se rasga la banda",
    "se ven las perforaciones",
    "simultáneo en abanico",
    "simultáneo en abanico que gira",
    "simultáneo en rejilla",
    "vuelve el espejo",
];

/// A green scene, and then one of five seconds with these unit lines and these lines in its clip.
fn pliego(unit: &str, clip: &str) -> String {
    let clip = if clip.is_empty() { "> corta" } else { clip };
    format!(
        "formato 16:9 · página desnuda\n\n== UNO ===\n\n-- ANTES --\nPALETA verde, crema y negro\n\n\
         * prueba\npon: cartulina «AYER»\n> dura 2\n\n-- AHORA --\n{unit}\n\n* prueba\n{clip}\n\
         mientras: a la izquierda: pon: cartulina «HOY» · bermellón\na la derecha: pon: dymo «MAÑANA»\n> dura 5\n"
    )
}

fn shown(unit: &str, clip: &str, at: f64) -> Picture {
    frame(&film(&pliego(unit, clip)), JOIN + at, TINY)
}

fn pixel(picture: &Picture, x: u32, y: u32) -> Color {
    let [red, green, blue, alpha] = picture.rgba.as_chunks().0[(y * picture.size.width + x) as usize];
    Color { red, green, blue, alpha }
}

fn share(picture: &Picture, is_wanted: impl Fn(&[u8; 4]) -> bool) -> f32 {
    let pixels = picture.rgba.as_chunks().0;
    pixels.iter().filter(|pixel| is_wanted(pixel)).count() as f32 / pixels.len() as f32
}

/// The share of it that is the first scene's field.
fn green(picture: &Picture) -> f32 {
    share(picture, |&[red, green, ..]| green > red.saturating_add(40))
}

/// The share of the pixels that differ plainly.
fn difference(one: &[u8], other: &[u8]) -> f32 {
    let differs = |(one, other): &(&[u8], &[u8])| one.iter().zip(*other).any(|(one, other)| one.abs_diff(*other) > 16);
    one.chunks(4).zip(other.chunks(4)).filter(differs).count() as f32 / (one.len() / 4) as f32
}

fn assert_all_differ(cases: impl IntoIterator<Item = (String, String)>, times: &[f64]) {
    let mut seen: HashMap<(String, String), Vec<u8>> = HashMap::new();
    for case in cases {
        let film = film(&pliego(&case.0, &case.1));
        let frames: Vec<u8> = times.iter().flat_map(|at| frame(&film, JOIN + at, TINY).rgba).collect();
        assert!(frames.chunks(4).all(|pixel| pixel[3] == 255), "{case:?}");
        for (other, theirs) in &seen {
            assert!(difference(&frames, theirs) > 0.004, "{case:?} and {other:?}");
        }
        seen.insert(case, frames);
    }
}

fn source(text: &str, at: f64, point: [f32; 2]) -> &str {
    let request = FrameRequest { at: JOIN + at, size: Size { width: 1280, height: 720 } };
    film(text).source_at(Lens::default(), request, point).map_or("", |range| &text[range])
}

#[test]
fn no_two_transitions_look_the_same() {
    assert_all_differ(words("TRANSICION").map(|word| (String::new(), format!("> {word}"))), &[0.1, 0.45, 4.7]);
}

#[test]
fn no_two_unit_lines_or_events_look_the_same() {
    let lines = [("FORMATO", "FORMATO"), ("FORMATO 4:3 ·", "FORMATO_MODO"), ("ESPEJO", "ESPEJO_LADO")];
    let more = [("PANTALLA PARTIDA ·", "PANTALLA"), ("SIMULTÁNEO", "SIMULTANEO"), ("PISTA ÓPTICA", "PISTA_LADO")];
    let filled = |(line, vocabulary)| words(vocabulary).map(move |word| (format!("{line} {word}"), String::new()));
    assert_all_differ(lines.into_iter().chain(more).flat_map(filled), &[3.0]);
    assert_all_differ(
        EVENTS.into_iter().chain(["queda"]).map(|event| (String::new(), format!("> {event}"))),
        &[0.6, 3.0],
    );
    assert_all_differ(words("BANDA_CUADRO").map(|band| (String::new(), format!("> se rasga la banda {band}"))), &[3.0]);
    let line = ["queda", "la línea se mueve", "la línea se inclina", "la línea se rompe"];
    assert_all_differ(line.map(|event| ("PANTALLA PARTIDA".to_owned(), format!("> {event}"))), &[3.0]);
}

#[test]
fn a_transition_starts_on_the_last_frame_and_ends_on_the_new_shot() {
    let is_between_two = |word: &&str| !word.starts_with("funde") && !["corta", "corta en la acción"].contains(word);
    let cut = film(&pliego("", "> corta"));
    for word in words("TRANSICION").filter(is_between_two) {
        let film = film(&pliego("", &format!("> {word}")));
        let end = JOIN + film.timeline.beats[1].opens_with.unwrap().span.end;
        let [last, first, closing] = [JOIN - 0.002, JOIN + 0.002, end - 0.002].map(|at| frame(&film, at, TINY).rgba);
        assert!(difference(&last, &first) < 0.08, "{word} starts with a jump");
        assert!(difference(&closing, &frame(&cut, end - 0.002, TINY).rgba) < 0.08, "{word} ends with a jump");
        assert!(frame(&film, end + 0.002, TINY) == frame(&cut, end + 0.002, TINY), "{word}");
    }
}

#[test]
fn fades_reach_their_colour_and_the_colophon_follows_them() {
    for (colour, ink) in [("negro", CANON.night), ("blanco", CANON.leaf)] {
        let is_ink = |picture: Picture| share(&picture, |pixel| *pixel == [ink.red, ink.green, ink.blue, 255]) == 1.0;
        assert!(is_ink(shown("", &format!("> funde desde {colour}"), 0.01)));
        assert!(is_ink(shown("", &format!("> funde a {colour}"), 4.99)));
        assert!(is_ink(shown("", &format!("> funde a {colour}"), 5.0)));
        assert!(!is_ink(shown("", &format!("> funde a {colour}"), 6.5)));
    }
    let turning = [5.01, 5.5, 6.5].map(|at| green(&shown("PALETA verde, crema y negro", "", at)));
    assert!(turning[0] > 0.7 && (0.05..0.6).contains(&turning[1]) && turning[2] < 0.02, "{turning:?}");
}

#[test]
fn a_cut_on_action_finds_the_gesture_under_way() {
    let [plain, on_action] = ["corta", "corta en la acción"].map(|cut| {
        film(&format!(
            "REPARTO ANA: verde\n\n* prueba\n> dura 2\n\n* prueba\n> {cut}\nANA entra por la izquierda\n> dura 5"
        ))
    });
    assert!(green(&frame(&plain, JOIN, SMALL)) < 0.004 && green(&frame(&on_action, JOIN, SMALL)) > 0.008);
    assert!(frame(&plain, JOIN + 3.0, TINY) == frame(&on_action, JOIN + 3.0, TINY));
}

#[test]
fn an_order_holds_until_it_is_undone_or_the_scene_ends() {
    let pairs = [
        ("el cuadro gira", "el cuadro se endereza"),
        ("la pista se desborda", "la pista vuelve"),
        ("las bandas bajan", "las bandas suben"),
        ("se parte la pantalla", "se junta la pantalla"),
        ("se ven las perforaciones", "se van las perforaciones"),
        ("simultáneo en rejilla", "un solo plano"),
        ("vuelve el espejo", "se rompe el espejo"),
    ];
    let later = |order: &str, head: &str, line: &str| {
        let text =
            pliego("", &format!("> {order}")) + &format!("\n{head}\n* prueba\npon: sello «LUEGO»\n> dura 4\n{line}\n");
        frame(&film(&text), JOIN + 8.0, TINY).rgba
    };
    let (plain, elsewhere) = (later("seco", "", ""), later("seco", "-- LUEGO --", ""));
    for (order, undoing) in pairs {
        assert!(difference(&later(order, "", ""), &plain) > 0.02, "{order}");
        assert!(later(order, "", &format!("> {undoing}")) == plain, "{undoing}");
        assert!(later(order, "-- LUEGO --", "") == elsewhere, "{order}");
    }
}

#[test]
fn a_format_has_bands_of_ink_unless_the_film_changes_it_and_then_a_viewer() {
    let fixed = frame(&film("FORMATO 4:3\n\n* prueba\n> dura 2"), 1.0, SMALL);
    assert!([2, 17, 142, 157].iter().all(|&x| pixel(&fixed, x, 45).luminance() < 0.03));
    assert!([24, 135].iter().all(|&x| pixel(&fixed, x, 45).luminance() > 0.5));
    let changing = film(&pliego("PALETA verde, crema y negro", "> formato 1:1"));
    let widths = [-0.5, 0.3, 3.0].map(|at| green(&frame(&changing, JOIN + at, SMALL)));
    assert!(widths[0] > widths[1] && widths[1] > widths[2] && widths[2] < 0.54, "{widths:?}");
    assert!(pixel(&frame(&changing, 1.0, SMALL), 2, 2).luminance() > 0.5);
    assert_eq!(changing.layout(1).page.sheet, page::sheet("1:1"));
}

#[test]
fn a_format_later_in_the_film_changes_the_fingerprint_of_the_first_beat() {
    assert_ne!(film(&pliego("", "")).fingerprint(0), film(&pliego("FORMATO 4:3", "")).fingerprint(0));
}

#[test]
fn a_mirror_repeats_the_half_that_it_names() {
    for (side, line) in [("de la izquierda", "«HOY» · bermellón"), ("de la derecha", "«MAÑANA»")] {
        let (text, picture) = (pliego(&format!("ESPEJO {side}"), ""), shown(&format!("ESPEJO {side}"), "", 3.0));
        assert!((0..47).all(|x| (0..54).all(|y| pixel(&picture, x, y) == pixel(&picture, 95 - x, y))), "{side}");
        let center = film(&text).layout(1).actors[usize::from(side == "de la derecha")].home.center;
        assert!([center.x, 1280.0 - center.x].iter().all(|&x| source(&text, 3.0, [x, center.y]).ends_with(line)));
    }
}

#[test]
fn a_click_finds_its_line_in_each_half_and_through_a_tear() {
    let split = pliego("PANTALLA PARTIDA", "");
    assert!(source(&split, 3.0, [320.0, 340.0]).ends_with("«HOY» · bermellón"));
    assert!(source(&split, 3.0, [960.0, 340.0]).ends_with("«MAÑANA»"));
    let captioned = pliego("PANTALLA PARTIDA", "pie: Plaza Mayor");
    let caption = film(&captioned).layout(1).actors[0].home.center;
    assert!(source(&captioned, 3.0, caption.into()).ends_with("Plaza Mayor"));
    let torn = pliego("", "> se rasga el papel y asoma «antes»");
    assert!((1..7).any(|row| {
        (1..12).any(|column| source(&torn, 3.5, [column as f32, row as f32].map(|at| at * 105.0)).ends_with("«AYER»"))
    }));
}

#[test]
fn the_scene_that_peeks_is_the_one_named_and_an_unknown_one_leaves_paper() {
    assert!(green(&shown("", "> se rasga el papel y asoma «ANTES»", 3.0)) > 0.04);
    assert!(green(&shown("", "> se rasga el papel\n> asoma «ANTES» en el hueco", 3.0)) > 0.04);
    let unknown = shown("", "> se rasga el papel y asoma «NADIE»", 3.0);
    assert!(unknown == shown("", "> se rasga el papel", 3.0));
}

#[test]
fn nothing_covers_a_subtitle() {
    let size = Size { width: 256, height: 144 };
    let slip = |event: &str| {
        let film = film(&pliego("", &format!("di: Una frase que hay que poder leer siempre.\n> {event}")));
        let picture = frame(&film, JOIN + 0.6, size);
        (129..135).flat_map(|y| (96..160).map(move |x| (x, y))).map(|(x, y)| pixel(&picture, x, y)).collect::<Vec<_>>()
    };
    let plain = slip("seco");
    assert!(plain.iter().any(|color| color.luminance() > 0.2) && plain.iter().any(|color| color.luminance() < 0.03));
    for event in EVENTS.into_iter().chain(["iris", "la mano tapa", "formato 9:16", "funde desde negro"]) {
        assert!(slip(event) == plain, "{event}");
    }
}

#[test]
fn everything_at_once_plays_in_any_shape_and_seeking_equals_playing() {
    let events = EVENTS.map(|event| format!("> {event}")).join(" · ");
    for (format, transition) in words("FORMATO").zip(words("TRANSICION").skip(9)) {
        let text = pliego("PISTA ÓPTICA", &format!("> {transition}\n{events}")).replace("16:9", format);
        let (played, sought) = (film(&text), film(&text));
        let times = [JOIN, JOIN + 0.3, JOIN + 2.0, timing(&played).length - 2.9];
        let frames = times.map(|at| frame(&played, at, Size { width: 48, height: 48 }));
        for (at, expected) in times.iter().zip(frames).rev() {
            assert!(frame(&sought, *at, expected.size) == expected, "{format} at {at}");
        }
        assert_eq!(frame(&played, JOIN + 0.3, Size { width: 1, height: 1 }).rgba[3], 255);
    }
    for transition in words("TRANSICION") {
        let alone = film(&format!("* prueba\n> {transition}\n> a la vez\n> dura 1"));
        assert!(
            [0.0, 0.2, 0.99, 1.1].iter().all(|&at| frame(&alone, at, Size { width: 7, height: 30 }).rgba[3] == 255)
        );
    }
}
