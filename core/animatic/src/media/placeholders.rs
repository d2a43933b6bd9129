//! What stands for a photograph or a clip that cannot be shown.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Font, TextStyle};
use retablo_mesa::ir::{Photo, Video};
use retablo_mesa::text::file_name;

use super::mount::{Mount, white};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Writing, disc, outline, svg};
use crate::page::Page;
use crate::pieces::Brief;

const BUST: &str = "M-130 150C-128 84-92 62-38 48L-34 22C-58 4-68-26-66-62C-64-112-36-138 0-138S64-112 66-62C68-26 58 4 34 22\
                    L38 48C92 62 128 84 130 150z";

/// A print with a sepia view or, without its background, a cut-out bust.
pub fn photo(art: &mut Art, mount: Mount, photo: &Photo, is_cut_out: bool) {
    if is_cut_out {
        return cut_out(art, file_name(&photo.key), CANON.faded_ink, mount.lift);
    }
    mount.backing(art, area(-8.0, -8.0, 416.0, 356.0), white());
    landscape(art, area(0.0, 0.0, 400.0, 290.0), CANON.soft_ink, named("crema"));
    art.label(file_name(&photo.key), Font::Hand, 44.0, area(0.0, 294.0, 400.0, 52.0), CANON.ink);
}

/// For a puppet's photograph, or a prop, that cannot be shown.
pub fn figure(art: &mut Art, name: &str) {
    cut_out(art, name, CANON.faded_ink, 1.0);
}

/// A frame of film or, without its background, a cut-out bust.
pub fn clip(art: &mut Art, brief: &Brief, video: &Video) {
    if video.modifiers.contains(&"sin fondo") {
        cut_out(art, &slate(video), CANON.blue, 1.0);
        return play_sign(art, vec2(0.0, -56.0), 36.0);
    }
    let (film, view) = (area(-22.0, -46.0, 524.0, 404.0), area(0.0, 0.0, 480.0, 270.0));
    art.card(film, named("humo"), 1.0);
    for hole in 0..24 {
        let y = if hole < 12 { film.y + 14.0 } else { film.bottom() - 30.0 };
        art.ink(
            Area { y, height: 17.0, ..film.column(hole % 12, 12).grown(-11.0, 0.0) }.rounded(3.0),
            brief.page.ground.lighter(0.2),
        );
    }
    landscape(art, view, CANON.blue, named("celeste").lighter(0.5));
    play_sign(art, view.center(), 46.0);
    art.label(&slate(video), Font::Typewriter, 28.0, area(0.0, 276.0, 480.0, 46.0), CANON.leaf);
}

/// `clip de fondo:` fills the sheet.
pub fn screen(art: &mut Art, page: &Page, video: &Video) {
    landscape(
        art,
        page.sheet.grown(4.0, 4.0),
        CANON.blue.mix(CANON.night, 0.3),
        named("celeste").mix(CANON.pencil, 0.4),
    );
    let text = Writing::fit(
        &format!("▶ {}", slate(video)),
        TextStyle::new(Font::Typewriter),
        22.0,
        page.sheet.width * 0.6,
        28.0,
    );
    let at = vec2(page.stage().x, page.stage().y + 4.0);
    art.card(text.area().moved(at).grown(14.0, 6.0), named("humo"), 0.0);
    art.print(&text, at, CANON.leaf);
    art.crop(page.sheet);
}

fn cut_out(art: &mut Art, name: &str, color: Color, lift: f32) {
    art.with(placed(Vec2::ZERO, 0.0).pre_scale(1.2, 1.2), |art| {
        art.paper(svg(BUST), CANON.leaf.lighter(0.5), lift);
        art.with(placed((0.0, 1.0), 0.0).pre_scale(0.91, 0.93), |art| art.paper(svg(BUST), color, 0.0));
    });
    let tag = Area::around((0.0, 128.0), 230.0, 54.0);
    art.card(tag, CANON.leaf, 0.3);
    art.label(name, Font::Hand, 38.0, tag.grown(-10.0, -3.0), CANON.ink);
}

/// Hills and a sun in two inks: the sign for "a picture goes here".
fn landscape(art: &mut Art, view: Area, dark: Color, light: Color) {
    art.paper(view.path(), light.mix(dark, 0.14), 0.0);
    let sun = view.at(art.dice.between(0.62, 0.82), 0.28);
    art.ink(disc(sun, view.size().min_element() * 0.12), light.lighter(0.4));
    for (level, depth) in [(0.52, 0.4), (0.68, 0.65), (0.84, 0.9)] {
        let ridge = (0..=5).map(|point| {
            view.at(point as f32 / 5.0, level + art.dice.between(0.02, 0.12) * if point % 2 == 0 { 1.0 } else { -1.0 })
        });
        let ridge: Vec<Vec2> = ridge.chain([view.at(1.0, 1.0), view.at(0.0, 1.0)]).collect();
        art.paper(outline(ridge), light.mix(dark, depth), 0.0);
    }
}

fn play_sign(art: &mut Art, at: Vec2, radius: f32) {
    art.counter(at, radius, CANON.leaf, 0.4);
    art.ink(outline([0.25, 0.583, 0.917].map(|turns| at + clock(turns) * radius * 0.55)), CANON.red);
}

fn slate(video: &Video) -> String {
    let time = |seconds: f64| format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60);
    let name = file_name(&video.key);
    video.range.map_or(name.to_owned(), |(from, to)| format!("{name} {}–{}", time(from), time(to)))
}
