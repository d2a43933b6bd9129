//! Labelled stand-ins for what comes from other files: photographs, clips and bestiary drawings.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, Font, TextStyle};
use retablo_mesa::ir::{Figure, Photo, Video};
use retablo_mesa::text::file_name;

use super::Brief;
use super::cuttings::pin;
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, Writing, disc, outline, svg};
use crate::page::Page;

const BUST: &str = "M-130 150C-128 84-92 62-38 48L-34 22C-58 4-68-26-66-62C-64-112-36-138 0-138S64-112 66-62C68-26 58 4 34 22\
                    L38 48C92 62 128 84 130 150z";
/// Two loops, which end under the pencil's point.
const DOODLE: &str = "M-78 132C-44 140-22 84-44 80C-66 76-58 138-24 134C4 130 18 76-4 74C-28 72-14 146 40 128";

/// A print with a sepia view or, without its background, a cut-out bust.
pub fn photo(art: &mut Art, brief: &Brief, photo: &Photo) {
    let has = |modifier| photo.modifiers.contains(&modifier);
    let lift = if has("sin sombra") {
        0.0
    } else if has("sombra pegada") {
        0.4
    } else if has("sombra levantada") {
        2.0
    } else {
        1.0
    };
    if photo.kind == "recorte" || has("sin fondo") {
        cut_out(art, file_name(&photo.key), CANON.faded_ink, lift);
    } else {
        let view = area(0.0, 0.0, 400.0, 290.0);
        let print = area(-20.0, -20.0, 440.0, 376.0);
        let edge = match () {
            () if has("canto rasgado") => art.dice.torn(&print.corners()),
            () if has("canto de troquel") => print.rounded(22.0),
            () if has("canto limpio") => print.path(),
            () => art.dice.cut(print),
        };
        art.paper(edge, CANON.leaf.lighter(0.5), lift);
        landscape(art, view, CANON.soft_ink, named("crema"));
        art.label(file_name(&photo.key), Font::Hand, 44.0, area(0.0, 296.0, 400.0, 52.0), CANON.ink);
    }
    let top = art.bounds().at(0.5, 0.0);
    if has("con chincheta") {
        pin(art, top + vec2(0.0, 14.0), brief.accent());
    } else if has("con cinta") || has("con celo") {
        art.tape(top + vec2(0.0, 4.0), -4.0, if has("con celo") { CANON.rule.lighter(0.4) } else { named("arena") });
    }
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

/// A sketchbook card with a doodle, and what the bestiary says of the drawing.
pub fn drawing(art: &mut Art, brief: &Brief, figure: &Figure) {
    let drawing = figure.drawing.as_ref();
    let title = drawing.and_then(|drawing| drawing.title.clone()).unwrap_or_else(|| figure.name.replace('_', " "));
    let description = drawing.and_then(|drawing| drawing.description.as_deref());
    let color = brief.color.unwrap_or(brief.page.accent);
    let card = area(-140.0, 0.0, 280.0, if description.is_some() { 350.0 } else { 262.0 });
    art.card(card, CANON.leaf.lighter(0.5), 1.0);
    let splash = art.dice.blob(area(-104.0, 26.0, 208.0, 162.0), 9, 0.14);
    art.paper(splash, color.lighter(0.55), 0.0);
    art.line(svg(DOODLE), color.mix(CANON.ink, 0.25), 5.0);
    art.with(placed((40.0, 128.0), -52.0), pencil);
    art.label(&title, Font::Hand, 52.0, area(-124.0, 188.0, 248.0, 60.0), CANON.ink);
    if let Some(description) = description {
        art.label(description, Font::SerifItalic, 24.0, area(-122.0, 250.0, 244.0, 86.0), CANON.soft_ink);
    }
    art.tape(vec2(-4.0, 2.0), -4.0, named("arena"));
}

/// Its point is at the origin, and it lies to the right.
fn pencil(art: &mut Art) {
    art.paper(svg("M0 0L26-11H112V11H26z"), named("crema"), 0.4);
    art.paper(svg("M26-11H96V11H26z"), named("amarillo"), 0.0);
    art.paper(svg("M98-11H112V11H98z"), named("rosa"), 0.0);
    art.ink(svg("M0 0L10-4.2V4.2z"), CANON.ink);
}

/// A territory with its places pinned on it.
pub fn map(art: &mut Art, brief: &Brief, territory: &str, places: &[String]) {
    let sea = area(0.0, 0.0, 700.0, 440.0);
    art.card(sea, named("celeste").lighter(0.4), 1.0);
    let coast = art.dice.blob(area(20.0, 66.0, 660.0, 366.0), 15, 0.2);
    art.line(coast.clone(), CANON.leaf.with_alpha(0.6), 16.0);
    art.paper(coast, named("crema"), 0.3);
    art.aligned(
        &territory.to_uppercase(),
        TextStyle::new(Font::SerifBold).tracking(0.14),
        38.0,
        area(30.0, 14.0, 640.0, 52.0),
        CANON.blue,
    );
    let places = &places[..places.len().min(36)];
    let columns = (places.len() as f32).sqrt().ceil() as usize;
    for (index, place) in places.iter().enumerate() {
        let cell = area(120.0, 130.0, 460.0, 240.0)
            .column(index % columns, columns)
            .row(index / columns, places.len().div_ceil(columns));
        let spot = cell.at(0.5, 0.3) + art.dice.nudge(cell.height * 0.1);
        pin(art, spot, brief.accent());
        art.label(
            place,
            Font::Hand,
            38.0,
            area(cell.x, spot.y + 12.0, cell.width, (cell.height * 0.45).min(48.0)),
            CANON.ink,
        );
    }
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
