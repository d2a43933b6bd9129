//! The sets, the journey, the theatre and the light.

use std::collections::HashMap;

use retablo_base::{Cancel, Picture, Run, Size};
use retablo_canvas::{DisplayList, ItemKind};

use super::{SMALL, film, frame, words};
use crate::film::Film;
use crate::moment::Moment;
use crate::scenery::hour::{Daytime, Hour};
use crate::scenery::journey::Clock;
use crate::scenery::{behind, in_front};
use crate::{camera, shot};

const TINY: Size = Size { width: 96, height: 54 };
const LAND: &str = "FONDO cielo · en el cielo\nFONDO sierra · al fondo";

/// One scene, with a silent beat of six seconds for each of `clips`.
fn scene(head: &str, lines: &str, clips: &[&str]) -> String {
    let clips: String = clips.iter().map(|clip| format!("\n* respiro · sereno\n> dura 6\n{clip}\n")).collect();
    format!("\n-- {head} --\n{lines}\n{clips}")
}

fn pliego(scenes: &str) -> Film {
    film(&format!("REPARTO ANA: rosa\n\n== UNO ===\n{scenes}"))
}

fn place(lines: &str, clips: &[&str]) -> Film {
    pliego(&scene("AQUÍ", lines, clips))
}

/// Without the folio or the subtitles.
fn picture(film: &Film, beat: usize, at: f64) -> Picture {
    shot::expose(&Moment::new(film, beat, at), TINY, &Cancel::default()).unwrap().into_picture()
}

fn clock(film: &Film, beat: usize, at: f64) -> Clock {
    Clock::of(&Moment::new(film, beat, at))
}

#[track_caller]
fn all_differ(choices: impl IntoIterator<Item = &'static str>, film: impl Fn(&str) -> Film) {
    let mut seen = HashMap::new();
    for word in choices {
        if let Some(twin) = seen.insert(picture(&film(word), 0, 4.0).rgba, word) {
            panic!("`{word}` looks like `{twin}`");
        }
    }
}

#[test]
fn every_set_is_itself_behind_and_in_front() {
    all_differ(words("DECORADO"), |set| place(&format!("FONDO {set} · cerca"), &[""]));
    all_differ(words("DECORADO"), |set| place(&format!("DELANTE {set}"), &[""]));
}

#[test]
fn every_distance_hour_and_argument_shows() {
    all_differ(words("LEJANIA"), |distance| place(&format!("FONDO farola · {distance}"), &[""]));
    all_differ(words("HORA"), |hour| pliego(&scene(&format!("AQUÍ · {hour}"), "", &[""])));
    let arguments = ["· lejos", "· lejos · 2", "alto=6 · lejos", "espejo · lejos", "rosa · lejos", "id=otra · lejos"];
    all_differ(arguments, |arguments| place(&format!("FONDO sierra {arguments}"), &[""]));
}

#[test]
fn every_light_shows() {
    let lit = |light: &str| place(&format!("LUZ {light}"), &["pon: cartulina «VELA»\npon: cartulina «MESA»"]);
    all_differ(words("DIRECCION_LUZ"), lit);
    all_differ(words("DIRECCION_FUENTE"), |direction| lit(&format!("de los focos · {direction}")));
    let lights = [
        "cenital",
        "cenital · dura",
        "cenital · blanda",
        "cenital · rasante",
        "plana",
        "plana · de estudio",
        "de «VELA»",
        "de «MESA»",
        "de «VELA» · rosa",
        "de «VELA» · en contraluz",
        "de los focos",
    ];
    all_differ(lights, lit);
}

#[test]
fn templates_stages_and_papers_show() {
    let headed = |head: &str| film(&format!("== UNO === {head}\n{}", scene("AQUÍ", "", &[""])));
    all_differ(words("PLANTILLA"), |template| headed(&format!("plano fijo {template}")));
    all_differ(["", "gigante HOLA"], headed);
    let stages = ["", "TABLAS", "TABLAS · a sangre", "TABLAS · ancho 9", "TABLAS · alto 5", "TABLAS · suelo 2"];
    let others = ["ESCENARIO un limbo", "ESCENARIO una sala", "#TALLER\npapel · grano 1\n#FIN"];
    let tones = ["#TALLER\npapel · tono rosa\n#FIN", "#TALLER\npapel · fibra larga\n#FIN"];
    all_differ(stages.into_iter().chain(others).chain(tones), |lines| place(lines, &[""]));
}

#[test]
fn the_world_runs_on_through_beats_scenes_and_chapters() {
    let first = scene("AQUÍ", &format!("{LAND}\nMUNDO avanza"), &["", "el mundo acelera a 3", "el mundo frena"]);
    let film = film(&format!(
        "{LAND}\n\n== UNO ===\n{first}{}\n== DOS ===\n{}",
        scene("ALLÍ", "", &[""]),
        scene("ALLÁ", "", &[""])
    ));
    for beat in 1..5 {
        let (before, after) = (clock(&film, beat - 1, 99.0), clock(&film, beat, 0.0));
        assert_eq!((before.travelled, before.speed), (after.travelled, after.speed), "into beat {beat}");
    }
    assert_eq!([0, 1, 2, 4].map(|beat| clock(&film, beat, 5.9).speed), [1.0, 3.0, 1.5, 1.5]);
    assert!((1.0..3.0).contains(&clock(&film, 1, 0.8).speed), "it takes time to obey");
}

#[test]
fn a_new_place_stands_still_and_backwards_is_the_other_way() {
    let moving = scene("AQUÍ", &format!("{LAND}\nMUNDO avanza · de espaldas"), &[""]);
    let film = pliego(&(moving + &scene("ALLÍ", "FONDO cuarto · cerca", &[""])));
    assert_eq!(clock(&film, 0, 2.0).travelled, -2.0);
    assert_eq!((clock(&film, 1, 2.0).travelled, clock(&film, 1, 0.0).speed), (0.0, 0.0));
}

#[test]
fn jolts_are_at_once_and_last() {
    let film = place("MUNDO avanza 2", &["> se para en seco", "", "> arranca de golpe", "> congela", ""]);
    assert_eq!([0, 1, 2, 3, 4].map(|beat| clock(&film, beat, 0.6).speed), [0.0, 0.0, 2.0, 0.0, 0.0]);
}

#[test]
fn a_rider_moves_a_world_that_was_given_no_order() {
    let speeds = |lines| {
        let film = place(lines, &["ANA viaja", "", "ANA se apea"]);
        [0, 1, 2].map(|beat| clock(&film, beat, 5.9).speed)
    };
    assert_eq!(speeds(LAND), [1.0, 1.0, 0.0]);
    assert_eq!(speeds("MUNDO para"), [0.0; 3]);
    assert_eq!(speeds("MUNDO avanza"), [1.0; 3]);
}

/// The pixels and the place of each tile of a plane.
type Tiles = Vec<(u128, f32)>;

fn tiles(list: &DisplayList) -> Tiles {
    let groups =
        list.items().iter().filter_map(|item| if let ItemKind::Group(group) = &item.kind { Some(group) } else { None });
    groups
        .inspect(|group| assert!(group.list.rest().is_some()))
        .map(|group| (group.list.digest(), group.transform.tx))
        .collect()
}

#[test]
fn a_journey_only_slides_kept_tiles_and_the_nearer_go_faster() {
    let sets: String = words("LEJANIA").map(|distance| format!("FONDO sierra · {distance}\n")).collect();
    let film = place(&format!("{sets}DELANTE arboleda · cada 1\nMUNDO avanza"), &[""]);
    let planes = |at| {
        let moment = Moment::new(&film, 0, at);
        let sets: Vec<_> = behind(&moment).into_iter().skip(1).take(8).chain(in_front(&moment)).collect();
        sets.iter().map(|plane| tiles(&plane.list)).collect::<Vec<_>>()
    };
    let gone = |(before, after): (Tiles, Tiles)| {
        let (tile, x) = before[3];
        x - after.iter().find(|(other, _)| *other == tile).expect("the tile is kept").1
    };
    let gone: Vec<f32> = planes(1.0).into_iter().zip(planes(1.5)).map(gone).collect();
    assert!(gone[0] > 0.0 && gone.is_sorted_by(|far, near| far < near), "{gone:?}");
}

#[test]
fn no_edge_shows_however_far_the_world_has_gone() {
    for format in ["16:9", "9:16", "2,39:1"] {
        let film = film(&format!(
            "formato {format}\n== UNO ===\n{}",
            scene("AQUÍ", &format!("{LAND}\nMUNDO avanza 1000"), &["", ""])
        ));
        let moment = Moment::new(&film, 1, 5.0);
        let reach = camera::reach(moment.layout.page.sheet);
        let planes = behind(&moment);
        for plane in planes[planes.len() - 2..].iter().chain(&planes[..1]) {
            let mut drawn = DisplayList::new();
            let tiles = plane.list.items().iter().filter(|item| matches!(item.kind, ItemKind::Group(_)));
            tiles.for_each(|tile| drawn.add(tile.clone()));
            let bounds = drawn.bounds().unwrap();
            assert!(bounds.left() <= reach.x && bounds.right() >= reach.right() && bounds.bottom() >= reach.bottom());
        }
    }
}

#[test]
fn rain_and_water_move_in_a_still_world_and_mountains_do_not() {
    for (set, moves) in [("lluvia", true), ("agua", true), ("sierra", false)] {
        let film = place(&format!("FONDO {set} · cerca"), &[""]);
        assert_eq!(picture(&film, 0, 2.0).rgba != picture(&film, 0, 3.0).rgba, moves, "{set}");
    }
}

#[test]
fn night_falls_by_way_of_dusk_and_is_there_when_the_beat_ends() {
    let film = place("FONDO ciudad · lejos", &["> anochece", ""]);
    let mut hours: Vec<Hour> =
        (0..60).map(|step| Daytime::of(&Moment::new(&film, 0, f64::from(step) / 10.0)).to).collect();
    hours.dedup();
    assert!(hours.ends_with(&[Hour::Dusk, Hour::Night]), "{hours:?}");
    assert!(picture(&film, 0, 6.0).rgba == picture(&film, 1, 0.0).rgba);
}

#[test]
fn what_a_clip_does_to_the_place_lasts_its_scene() {
    for (lines, clip) in [("", "> empapela"), ("", "> gigante FIN"), ("TABLAS", "retira: las tablas")] {
        let two = |clip| pliego(&(scene("AQUÍ", lines, &[clip, ""]) + &scene("ALLÍ", lines, &[""])));
        let (changed, plain) = (two(clip), two(""));
        assert!(picture(&changed, 1, 3.0).rgba != picture(&plain, 1, 3.0).rgba, "{clip}");
        assert!(picture(&changed, 2, 3.0).rgba == picture(&plain, 2, 3.0).rgba, "{clip}");
    }
}

#[test]
fn what_parades_goes_by() {
    let parade = |things: &str| place("", &[&format!("por la ventanilla: {things} desfilan")]);
    all_differ(["farola", "arboleda", "vaca"], parade);
    assert!(picture(&parade("farola"), 0, 2.0).rgba != picture(&parade("farola"), 0, 3.0).rgba);
}

#[test]
fn seeking_equals_playing() {
    let journey = || place(&format!("{LAND}\nFONDO agua · cerca\nMUNDO avanza"), &["el mundo frena", "> anochece"]);
    let played = journey();
    (0..4).for_each(|step| drop(frame(&played, f64::from(step) * 2.0, SMALL)));
    assert!(frame(&played, 7.5, SMALL).rgba == frame(&journey(), 7.5, SMALL).rgba);
}

#[test]
fn an_earlier_scene_that_moves_the_world_redraws_a_later_one() {
    let later = |order| {
        let first = scene("AQUÍ", &format!("{LAND}\nMUNDO avanza"), &[order, "el mundo avanza", ""]);
        pliego(&(first + &scene("ALLÍ", &format!("{LAND}\nMUNDO avanza"), &["", ""]))).fingerprint(4)
    };
    assert_ne!(later("el mundo frena"), later("el mundo acelera"));
}
