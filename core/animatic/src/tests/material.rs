//! Paper, paint and ink, by their pixels and their paths.

use std::collections::BTreeSet;

use glam::vec2;
use retablo_base::{Cancel, Run, Size};
use retablo_canvas::{DisplayList, Font, ItemKind, Memo, Path, Surface, Transform, paths};

use super::{film, frame, one_beat};
use crate::canon::CANON;
use crate::geometry::{Area, area};
use crate::material::{Art, Boil, Defocus, Dice, Finish, svg};

const PATCH: Area = area(-20.0, -20.0, 200.0, 140.0);

fn lit() -> Finish {
    Finish::lit(vec2(5.0, 6.0), 0.3)
}

fn shown(finish: Finish, draw: impl FnOnce(&mut Art)) -> DisplayList {
    let mut art = Art::new(Dice::new(7));
    draw(&mut art);
    art.shown(finish, None)
}

fn greens(list: &DisplayList, scale: f32) -> Vec<u8> {
    let mut surface = Surface::new(Size { width: (160.0 * scale) as u32, height: (90.0 * scale) as u32 }, CANON.leaf);
    surface.draw(list, Transform::from_scale(scale, scale), &Cancel::default()).unwrap();
    surface.pixels().iter().map(|pixel| pixel[1]).collect()
}

fn strokes(list: &DisplayList) -> Vec<&Path> {
    let kinds = list.items().iter().map(|item| &item.kind);
    kinds.filter_map(|kind| if let ItemKind::Stroke(path, ..) = kind { Some(path) } else { None }).collect()
}

#[test]
fn nothing_is_a_flat_fill_and_paper_keeps_its_colour_at_any_size() {
    let registers: [fn(&mut Art); 4] = [
        |art| art.paper(PATCH.path(), CANON.blue, 0.0),
        |art| art.ink(PATCH.path(), CANON.blue),
        |art| art.gouache(PATCH.path(), CANON.blue),
        |art| art.marker(svg("M0 45H160"), CANON.blue, 120.0),
    ];
    let patches = registers.map(|draw| greens(&shown(lit(), draw), 1.0));
    assert!(patches.iter().all(|patch| patch.iter().collect::<BTreeSet<_>>().len() > 8));
    assert_eq!(patches.iter().collect::<BTreeSet<_>>().len(), 4);
    for scale in [0.1, 1.0, 1.5, 4.0] {
        let patch = greens(&shown(lit(), registers[0]), scale);
        let mean = patch.iter().map(|&green| f32::from(green)).sum::<f32>() / patch.len() as f32;
        assert!((mean - f32::from(CANON.blue.green)).abs() < 2.0, "{mean} at {scale}");
    }
}

#[test]
fn ink_takes_three_isomorphic_poses_eight_times_a_second() {
    for seed in 0..12 {
        let boil = |at: f64| Boil::at(at, seed, Some("dibujado"));
        let frames: Vec<Boil> = (0..96).map(|frame| boil(f64::from(frame) / 24.0)).collect();
        assert!(frames.chunk_by(PartialEq::eq).all(|held| held.len() == 3));
        let pose = |boil: &Boil| {
            let draw = |art: &mut Art| art.line(svg("M0 0H90C120 0 120 60 90 60z"), CANON.ink, 3.0);
            strokes(&shown(Finish { boil: *boil, ..lit() }, draw))[0].clone()
        };
        let poses: Vec<Path> = frames.iter().step_by(3).map(pose).collect();
        assert_eq!(poses.iter().map(|path| format!("{:?}", path.points())).collect::<BTreeSet<_>>().len(), 3);
        for path in &poses {
            assert_eq!(path.verbs(), poses[0].verbs());
            assert!(path.points().iter().zip(poses[0].points()).all(|(one, other)| one.distance(*other) < 6.3));
        }
    }
}

#[test]
fn each_hervor_boils_in_its_own_way() {
    let frames = |hervor: &str| {
        let film = film(&format!("formato página desnuda\nHERVOR {hervor}\n\n* prueba\npon: mano «hola»\n> dura 6\n"));
        [4.01, 4.14].map(|at| frame(&film, at, Size { width: 320, height: 180 }).rgba)
    };
    let [still, gentle, drawn] = ["no", "suave", "dibujado"].map(frames);
    assert!(still[0] == still[1] && gentle[0] != gentle[1] && drawn[0] != drawn[1] && gentle != drawn);
}

#[test]
fn lines_draw_themselves_on_one_after_another() {
    let lengths = |drawn| {
        let list = shown(Finish { drawn, ..lit() }, |art| {
            art.line(svg("M0 0H100"), CANON.ink, 3.0);
            art.marker(svg("M0 9H200M0 20H100"), CANON.red, 9.0);
        });
        strokes(&list).into_iter().map(|path| paths::length(path).round() as u32).collect::<Vec<_>>()
    };
    assert_eq!([0.0, 0.1, 0.9, 1.0].map(lengths), [vec![], vec![40], vec![100, 260], vec![100, 300]]);
}

#[test]
fn out_of_focus_paper_is_paler_and_larger_and_its_text_is_as_it_was() {
    let sharp = shown(lit(), |art| {
        art.paper(area(10.0, 10.0, 60.0, 60.0).path(), CANON.blue, 0.0);
        art.label("Ojo", Font::Sans, 30.0, area(90.0, 10.0, 60.0, 60.0), CANON.ink);
    });
    let soft = Defocus { amount: 1.0, haze: CANON.paper, spares_text: true }.apply(&sharp, &Memo::new(1));
    let (sharp, soft) = (greens(&sharp, 1.0), greens(&soft, 1.0));
    let (middle, outside) = (40 * 160 + 40, 40 * 160 + 71);
    assert!(soft[middle] > sharp[middle] + 20 && soft[outside] < sharp[outside] && soft[outside] > soft[middle]);
    assert!(sharp.chunks(160).zip(soft.chunks(160)).all(|(sharp, soft)| sharp[85..] == soft[85..]));
}

#[test]
fn a_character_that_no_font_has_is_told_on_its_line() {
    let text = one_beat("16:9", "pon: cartulina «λ → \u{3fffd}\u{3fffd}»");
    let told: Vec<_> = film(&text).diagnostics().into_iter().filter(|told| told.message.contains("U+")).collect();
    assert_eq!(told.len(), 1);
    assert!(text[told[0].range].starts_with("pon: cartulina") && told[0].message.matches("U+3FFFD").count() == 1);
}
