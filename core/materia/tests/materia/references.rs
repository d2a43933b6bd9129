//! Every built-in materia against a small picture of it. `UPDATE_EXPECT=1` draws them again.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use retablo_base::{Cancel, Picture, Size, suggest};
use retablo_materia::{Chain, Moment, ParameterKind, builtin, builtins, test_frame};

use crate::{host, is_set};

/// Fine textures fade in a smaller frame, so it is drawn at this size and every other pixel is kept.
const DRAWN: Size = Size { width: 320, height: 180 };
const SIZE: Size = Size { width: 160, height: 90 };
const MOMENT: Moment = Moment { time: 1.0, frame: 24, seed: 7 };
/// Adapters round differently, which moves every pixel a little and flips a few at a threshold.
const MEAN_DIFFERENCE: f64 = 0.5;
const FAR: u8 = 16;
const SHARE_FAR: f64 = 0.005;

/// Each materia with its defaults, each paper, each screen, and each event under way.
fn cases() -> Vec<(String, String)> {
    let mut cases: Vec<_> =
        builtins().filter(|&name| name != "papel").map(|name| (name.to_owned(), name.to_owned())).collect();
    let papel = builtin("papel").unwrap();
    let ParameterKind::Choice(papers) = &papel.parameters()[0].kind else { panic!("the paper comes first") };
    assert_eq!(papers.len(), 11);
    let slug = |name: &str| suggest::fold(name).replace(' ', "-");
    let paper = |name: &String| (format!("papel-{}", slug(name)), format!("papel(tipo={name})"));
    cases.extend(papers.iter().map(paper));
    let risografia = builtin("risografia").unwrap();
    let trama = risografia.parameters().iter().find(|parameter| parameter.name == "trama").unwrap();
    for screen in (0..3u8).map(f32::from).filter(|&index| index != trama.default).map(|index| trama.spell(index)) {
        cases.push((format!("risografia-{}", slug(&screen)), format!("risografia(trama={screen})")));
    }
    let events = [
        ("acuarela-moja", "acuarela(moja=0)"),
        ("acuarela-florece", "acuarela(florece=0)"),
        ("acuarela-lava", "acuarela(lava=0)"),
        ("noticiario-deshecho", "noticiario(deshecho=0.4)"),
        ("tejido-teje", "tejido(teje=0, tinte=1, tambor=bermellon)"),
        ("tinta-cubre", "tinta(cubre=0.2)"),
    ];
    cases.extend(events.map(|(name, chain)| (name.to_owned(), chain.to_owned())));
    cases
}

#[test]
fn every_materia_looks_as_its_reference_does() {
    let Some(host) = host() else { return };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references");
    let clean = test_frame(DRAWN);
    let (mut seen, mut failures) = (vec![thinned(&clean).rgba], Vec::new());
    for (name, chain) in cases() {
        let draw = || thinned(&host.apply(&Chain::parse(&chain).unwrap(), &clean, MOMENT, &Cancel::default()).unwrap());
        let (picture, path) = (draw(), folder.join(format!("{name}.png")));
        assert!(picture == draw(), "{chain} differs from one run to the next");
        assert!(!seen.contains(&picture.rgba), "{chain} is the clean frame, or another case's");
        if is_set("UPDATE_EXPECT") {
            fs::write(&path, retablo_canvas::encode_png(&picture)).unwrap();
        }
        let reference = decode(&fs::read(&path).unwrap_or_else(|error| panic!("{name}.png: {error}")));
        let differences = || picture.rgba.iter().zip(&reference).map(|(one, other)| one.abs_diff(*other));
        let count = picture.rgba.len() as f64;
        let mean = differences().map(f64::from).sum::<f64>() / count;
        let far = differences().filter(|&difference| difference > FAR).count() as f64 / count;
        if mean > MEAN_DIFFERENCE || far > SHARE_FAR {
            failures.push(format!("{chain}: off by {mean:.2} levels on average, and far off in {:.1}%", 100.0 * far));
        }
        seen.push(picture.rgba);
    }
    assert!(failures.is_empty(), "on {}:\n{}", host.adapter().name, failures.join("\n"));
}

#[test]
fn a_paint_leaves_the_picture_alone_until_its_event() {
    let Some(host) = host() else { return };
    let mut clean = Picture::clone(&test_frame(SIZE));
    clean.rgba.chunks_mut(4).for_each(|pixel| pixel[3] = 255);
    for chain in ["acuarela(pintura=0, moja=5)", "tinta(dibujo=0, cubre=5)", "tejido(teje=5)"] {
        let picture = host.apply(&Chain::parse(chain).unwrap(), &clean, MOMENT, &Cancel::default()).unwrap();
        assert!(picture.rgba.iter().zip(&clean.rgba).all(|(one, other)| one.abs_diff(*other) <= 1), "{chain}");
    }
}

fn thinned(picture: &Picture) -> Picture {
    let rows = picture.rgba.chunks(4 * DRAWN.width as usize).step_by(2);
    Picture { size: SIZE, rgba: rows.flat_map(|row| row.chunks(4).step_by(2).flatten()).copied().collect() }
}

fn decode(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!((frame.width, frame.height, frame.color_type), (SIZE.width, SIZE.height, png::ColorType::Rgba));
    rgba
}
