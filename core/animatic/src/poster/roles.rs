//! The parts that a sign plays in the scene (`PAPEL_SIGNO`): how its letters lie, and their props.

use glam::{Vec2, vec2};
use retablo_base::suggest::fold;
use retablo_base::{Cancel, Size};
use retablo_canvas::{Color, Image, PathBuilder, Sampling};
use retablo_mesa::ir::Word;

use super::glyphs::{self, Letter};
use super::letters::Inks;
use super::shapes;
use crate::canon::{CANON, ink_on, named};
use crate::compose::Layout;
use crate::geometry::{Area, area};
use crate::material::{Art, outline};
use crate::moment::Moment;
use crate::shot;

const SLATS: usize = 7;

/// Degrees that a blade climbs.
const BLADE: f32 = -6.0;

/// Lays the letters out in `room` for a role.
pub fn cast(letters: &mut Vec<Letter>, role: Word, room: Area) {
    let along = |letters: &[Letter], band: Area| {
        shapes::run(&shapes::in_a_row(letters), band.at(0.0, 0.5), band.at(1.0, 0.5), band.height)
    };
    match role {
        "suelo" | "barandilla" => *letters = along(letters, room.grown(-4.0, -room.height * 0.1)),
        "cielo" => {
            glyphs::fit(letters, room.grown(-room.width * 0.06, -room.height * 0.14), 2.0);
            for letter in letters {
                let across = (letter.cell.center.x - room.center().x) / room.width * 2.0;
                letter.cell.center.y += (across * across - 0.35) * room.height * 0.26;
                letter.cell.degrees += across * room.height / room.width * 50.0;
            }
        }
        "porteria" => glyphs::fit(letters, Area { height: room.height * 0.36, ..room }, 2.2),
        "cuchilla" => {
            glyphs::fit(letters, Area::around(Vec2::ZERO, room.width * 0.6, room.height * 0.42), 1.6);
            shapes::turn(letters, BLADE);
        }
        "muro" => glyphs::fit(letters, room.grown(-room.width * 0.07, -room.height * 0.08), 2.6),
        "mascara" => glyphs::fit(letters, room, 2.2),
        _ => glyphs::fit(letters, room.grown(-room.width * 0.07, -room.height * 0.12), 1.9),
    }
}

pub struct Props<'a> {
    pub room: Area,
    pub inks: Inks,
    /// How far it has taken up its role.
    pub progress: f32,
    /// What a window opens onto.
    pub view: Option<&'a Image>,
}

/// Draws a role's props, and says whether that has drawn the letters too.
pub fn dress(art: &mut Art, letters: &[Letter], role: Word, props: &Props) -> bool {
    let &Props { room, inks, progress, .. } = props;
    let plate = inks.plate();
    match role {
        _ if progress <= 0.0 => return false,
        "muro" => bricks(art, room, plate, progress),
        "suelo" => {
            let slab = area(room.x - 60.0, room.y, (room.width + 120.0) * progress, room.height + 400.0);
            art.card(slab, plate, 0.0);
            art.card(Area { height: room.height * 0.05, ..slab }, inks.face, 0.0);
        }
        "barandilla" => {
            for down in [0.05, 0.95] {
                let rail = Area::around(room.at(0.5, down), (room.width + 80.0) * progress, room.height * 0.11);
                art.card(rail, inks.face, 1.0);
            }
        }
        "cielo" => {
            for (across, down, size) in [(0.08, 0.5, 0.8), (0.36, 0.72, 0.5), (0.66, 0.3, 0.6), (0.93, 0.62, 0.7)] {
                let height = room.height * size * progress;
                let edge = art.dice.blob(Area::around(room.at(across, down), height * 2.4, height * 0.8), 11, 0.22);
                let vapour = if inks.ground.luminance() > 0.6 { named("celeste") } else { CANON.leaf };
                art.paper(edge, inks.ground.mix(vapour, 0.35), 0.3);
            }
        }
        "porteria" => goal(art, room, inks, progress),
        "cuchilla" => blade(art, room, plate),
        "persiana" => blind(art, letters, props),
        "mascara" => stencil(art, letters, room.grown(1500.0, 1500.0), inks.face.with_alpha(progress), 0.0),
        "ventana" => window(art, letters, props),
        _ => {}
    }
    matches!(role, "persiana" | "mascara" | "ventana")
}

/// Where a blade is on its way in.
pub fn thrust(role: Word, room: Area, progress: f32) -> Vec2 {
    let back = if role == "cuchilla" { (1.0 - progress).powi(3) } else { 0.0 };
    -Vec2::from_angle(BLADE.to_radians()) * room.width * 1.1 * back
}

fn bricks(art: &mut Art, room: Area, color: Color, progress: f32) {
    let courses = 10;
    for course in 0..(courses as f32 * progress).ceil() as usize {
        let band = room.row(courses - 1 - course, courses);
        let length = band.width / (band.width / band.height / 2.2).round().max(1.0);
        let mut left = band.x - length * (course % 2) as f32 / 2.0;
        while left < band.right() - 1.0 {
            let (from, to) = (left.max(band.x), (left + length).min(band.right()));
            let color = color.darker(art.dice.between(0.0, 0.14));
            art.card(Area { x: from, width: to - from, ..band }.grown(-1.5, -1.5), color, 0.5);
            left += length;
        }
    }
}

fn goal(art: &mut Art, room: Area, inks: Inks, progress: f32) {
    let top = room.at(0.0, 0.37).y;
    let net = area(room.x, top, room.width, (room.bottom() - top) * progress);
    for column in 1..12 {
        art.rule(net.at(column as f32 / 12.0, 0.0), net.at(column as f32 / 12.0, 0.94), inks.face, 2.0);
    }
    for row in 1..7 {
        art.rule(net.at(0.0, row as f32 / 6.4), net.at(1.0, row as f32 / 6.4), inks.face, 2.0);
    }
    let post = room.width * 0.045;
    for bar in
        [Area { width: post, ..net }, Area { x: net.right() - post, width: post, ..net }, Area { height: post, ..net }]
    {
        art.card(bar, inks.face, 1.0);
    }
}

fn blade(art: &mut Art, room: Area, color: Color) {
    let turned = |&(x, y): &(f32, f32)| Vec2::from_angle(BLADE.to_radians()).rotate(vec2(x, y) * room.size());
    let steel = [(-1.0, -0.27), (0.35, -0.27), (0.5, 0.34), (-1.0, 0.34)];
    art.paper(outline(steel.iter().map(turned)), color, 1.4);
    let edge = [(-1.0, 0.26), (0.45, 0.26), (0.33, -0.27), (0.35, -0.27), (0.5, 0.34), (-1.0, 0.34)];
    art.paper(outline(edge.iter().map(turned)), color.mix(ink_on(color), 0.55), 0.0);
}

/// The slats come down from a stack at the top, each with its slice of the word.
fn blind(art: &mut Art, letters: &[Letter], &Props { room, inks, progress, .. }: &Props) {
    for across in [0.035, 0.965] {
        art.rule(room.at(across, 0.0), room.at(across, progress), inks.face, 3.0);
    }
    for index in (0..SLATS).rev() {
        let slat = room.row(index, SLATS).grown(0.0, -room.height / SLATS as f32 * 0.12);
        let raised = Vec2::Y * (room.y - slat.y).min(0.0) * (1.0 - progress) * 0.92;
        let slice = |letter: &Letter| {
            let mut slice = letter.cut(slat.at(0.0, 0.0), Vec2::Y)?.cut(slat.at(0.0, 1.0), Vec2::NEG_Y)?;
            slice.cell.center += raised;
            Some(slice)
        };
        art.card(slat.moved(raised), inks.plate(), 0.8);
        art.paper(glyphs::path(&letters.iter().filter_map(slice).collect::<Vec<_>>()), inks.face, 0.0);
    }
}

/// A sheet with the letters cut out. Its edge runs against theirs, which leaves them empty.
fn stencil(art: &mut Art, letters: &[Letter], sheet: Area, color: Color, lift: f32) {
    let mut path = PathBuilder::new();
    let mut corners = sheet.corners();
    corners.reverse();
    outline(corners).iter().for_each(|edge| path.push_path(edge));
    letters.iter().for_each(|letter| letter.trace(&mut path));
    art.paper(path.finish(), color, lift);
}

fn window(art: &mut Art, letters: &[Letter], &Props { room, inks, progress, view }: &Props) {
    let (wood, glass) = (inks.plate().mix(CANON.night, 0.6), room.grown(-14.0, -14.0));
    art.card(room, inks.face, 1.2);
    art.card(glass, wood, 0.0);
    let path = glyphs::path(letters);
    art.paper(path.clone(), named("celeste"), 0.0);
    if let Some(view) = view {
        let size = vec2(view.size().width as f32, view.size().height as f32);
        let size = size * (glass.size() / size).max_element();
        art.image(path.clone(), view, Area::around(glass.center(), size.x, size.y), Sampling::Smooth);
    }
    art.wire(path.clone(), CANON.leaf, 3.0);
    art.ink(path.filter(|_| progress < 1.0), inks.face.with_alpha(1.0 - progress));
    art.card(Area::around(room.at(0.5, 1.0) - Vec2::Y * 8.0, room.width + 30.0, 16.0), inks.face, 1.2);
}

/// The first beat of the scene of that title.
pub fn view(moment: &Moment, title: &str) -> Option<Image> {
    let (film, script) = (moment.film, moment.script());
    let is_named = |known: &String| fold(known) == fold(title);
    let scene = script.scenes.iter().find(|scene| scene.title.as_ref().is_some_and(is_named))?;
    let beat = film.timeline.beats.get(scene.beats.start).filter(|_| !scene.beats.is_empty())?;
    let photograph = || {
        let mut seen = Moment::new(film, scene.beats.start, beat.poster);
        // A window seen through a window would never end, so the place is shown without its pieces.

        if seen.layout.actors.iter().any(|actor| actor.sign.as_ref().is_some_and(|sign| sign.scene().is_some())) {
            seen.layout = Layout::bare(seen.layout.page.clone()).into();
            seen.before = None;
        }
        let sheet = seen.layout.page.sheet;
        let size = Size { width: (sheet.width * 0.6) as u32, height: (sheet.height * 0.6) as u32 };
        shot::expose(&seen, size, &Cancel::default()).ok().map(|surface| surface.into_image())
    };
    film.keep(("view through a window", scene.beats.start), photograph).as_ref().clone()
}
