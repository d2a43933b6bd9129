//! `cuarto`: a papered wall, whose windows show the sets that are farther off.

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, shapes};

use super::city::arched;
use super::{coral, flame, olive, plum, teal};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, disc, outline, pierced, polyline, svg};
use crate::scenery::flat::{Flat, STILL};

const BAY: f32 = 420.0;
const DADO: f32 = 104.0;
const WINDOW: Area = area(-104.0, -420.0, 208.0, 270.0);

pub fn room(flat: &Flat, list: &mut DisplayList) {
    let sheet = flat.page.sheet;
    if flat.is_in_front {
        let step = flat.spacing.unwrap_or(sheet.width).min(sheet.width);
        return flat.row(list, "casement", STILL, |tile| {
            tile.stand((sheet.width / 2.0, step), 0.0, 1.0, |art, _| casement(art, flat, step));
        });
    }
    let scale = flat.spacing.map_or(flat.gentle_scale().powf(0.7), |spacing| (spacing / BAY).clamp(0.4, 1.5));
    let places = (sheet.width / 2.0 + BAY * scale * if flat.page.is_narrow() { 0.4 } else { 0.85 }, BAY * scale);
    let has_window = |number: i64| number.rem_euclid(3) == 0;
    flat.row(list, "wall", STILL, |tile| {
        tile.stand(places, 0.0, scale, |art, number| wall(art, flat, scale, has_window(number)))
    });
    flat.row(list, "furniture", STILL, |tile| {
        tile.stand(places, 0.0, scale, |art, number| match (number.rem_euclid(3), art.dice.below(2)) {
            (0, _) => window(art),
            (1, 0) => bookcase(art),
            (1, _) => door(art),
            (_, choice) => {
                picture(art);
                sideboard(art, flat, choice == 0 || number == -1);
            }
        });
    });
}

fn wallpaper(flat: &Flat) -> Color {
    flat.dyed(named("crema").mix(teal(), 0.2).mix(olive(), 0.1))
}

fn wall(art: &mut Art, flat: &Flat, scale: f32, has_window: bool) {
    let [top, bottom] = [flat.reach().y, flat.reach().bottom()].map(|y| (y - flat.base()) / scale);
    let (bay, paper) = (area(-BAY / 2.0, top, BAY, bottom - top), wallpaper(flat));
    art.paper(pierced(bay.grown(1.5, 0.0), outline(WINDOW.corners()).filter(|_| has_window)), paper, 0.0);
    let mut sprigs = String::new();
    for stripe in 0..6 {
        let x = bay.column(stripe, 6).center().x;
        let is_cut = has_window && x.abs() < WINDOW.right() + 20.0;
        let spans = if is_cut { vec![(top, WINDOW.y), (WINDOW.bottom(), 0.0)] } else { vec![(top, 0.0)] };
        for (from, to) in spans {
            art.paper(shapes::rect(x - 17.0, from, 34.0, to - from), paper.mix(CANON.leaf, 0.4), 0.0);
            let heights = (0..).map(|sprig| -DADO - 30.0 - 64.0 * sprig as f32 - 32.0 * (stripe % 2) as f32);
            for y in heights.take_while(|y| *y > from + 12.0).filter(|y| *y < to - 12.0) {
                sprigs += &format!("M{x} {y}q-9-2-9-9q7 0 9 7q-5-8 0-15q5 7 0 15q2-7 9-7q0 7-9 9z");
            }
        }
    }
    art.ink(svg(&sprigs), coral().mix(paper, 0.35));
    let wood = flat.dyed(teal().mix(named("crema"), 0.25));
    art.paper(area(bay.x - 5.0, -DADO, BAY + 10.0, bottom + DADO).path(), wood, 0.0);
    for panel in 0..4 {
        art.wire(area(bay.x, -DADO, BAY, DADO).column(panel, 4).grown(-14.0, -24.0).path(), wood.darker(0.2), 2.5);
    }
    for (y, height) in [(-DADO - 4.0, 10.0), (-12.0, 16.0)] {
        art.paper(area(bay.x - 9.0, y, BAY + 18.0, height).path(), named("crema"), 0.0);
    }
}

fn window(art: &mut Art) {
    art.paper(pierced(WINDOW.grown(13.0, 13.0), outline(WINDOW.grown(-1.0, -1.0).corners())), CANON.leaf, 0.5);
    art.paper(svg("M-3-420h6v270h-6zM-104-333h208v5h-208zM-104-243h208v5h-208z"), CANON.leaf, 0.0);
    art.card(area(-130.0, -146.0, 260.0, 13.0), CANON.leaf, 0.6);
    for side in [-1.0, 1.0] {
        art.with(retablo_canvas::Transform::from_scale(side, 1.0), |art| {
            art.paper(
                svg("M44-446H152V-112q-22 8-44 0Q112-200 128-240Q50-320 44-446z"),
                CANON.red.mix(coral(), 0.4),
                0.6,
            );
            art.wire(
                svg("M78-440Q84-320 136-242Q126-180 124-116M116-440Q118-320 144-242L140-116"),
                CANON.red.darker(0.2),
                2.4,
            );
            art.paper(area(122.0, -246.0, 33.0, 10.0).rounded(4.0), CANON.yellow, 0.0);
            art.paper(disc((170.0, -447.0), 8.0), CANON.gold, 0.0);
        });
    }
    art.paper(area(-168.0, -451.0, 336.0, 7.0).path(), CANON.gold, 0.4);
    art.with(placed((-44.0, -146.0), 0.0).pre_scale(0.6, 0.6), plant);
}

fn plant(art: &mut Art) {
    for leaf in -2..=2 {
        let green = teal().mix(olive(), art.dice.between(0.0, 0.8));
        art.with(placed((0.0, -34.0), leaf as f32 * 26.0), |art| {
            art.paper(svg("M0 0q-18-40 0-76q18 36 0 76z"), green, 0.3)
        });
    }
    art.paper(svg("M-16 0l-7-40h46l-7 40z"), coral(), 0.3);
}

fn picture(art: &mut Art) {
    let canvas = Area::around(vec2(0.0, -340.0) + art.dice.nudge(12.0), art.dice.between(120.0, 170.0), 104.0);
    art.wire(polyline([canvas.at(0.2, 0.0), canvas.at(0.5, -0.42), canvas.at(0.8, 0.0)]), CANON.soft_ink, 1.5);
    art.card(canvas.grown(11.0, 11.0), CANON.gold, 0.7);
    art.paper(canvas.path(), named("crema"), 0.0);
    let (sun, hill) = (art.dice.between(0.2, 0.8), art.dice.pick(&[CANON.blue, teal(), plum()]));
    art.counter(canvas.at(sun, 0.32), 15.0, CANON.red, 0.0);
    for (across, down, color) in [(1.0 - sun, 0.3, hill.lighter(0.35)), (sun, 0.6, hill)] {
        art.paper(
            outline([
                canvas.at(0.0, 1.0),
                canvas.at(0.0, 0.8),
                canvas.at(across, down),
                canvas.at(1.0, 0.85),
                canvas.at(1.0, 1.0),
            ]),
            color,
            0.0,
        );
    }
}

fn sideboard(art: &mut Art, flat: &Flat, has_lamp: bool) {
    let wood = CANON.soft_ink.mix(CANON.gold, 0.3);
    art.paper(svg("M-110-130h220v10h-8v54h-10l6 76h-5l-15-76h-156l-15 76h-5l6-76h-10v-54h-8z"), wood, 0.6);
    for x in [-50.0, 50.0] {
        art.wire(Area::around((x, -94.0), 84.0, 34.0).path(), wood.darker(0.3), 2.0);
        art.paper(disc((x, -94.0), 4.0), CANON.yellow, 0.0);
    }
    art.with(placed((58.0, -130.0), 0.0).pre_scale(0.8, 0.8), plant);
    art.with(placed((-62.0, -130.0), 0.0), |art| {
        art.paper(svg("M-10 0C-32-24-6-40-4-58h8C6-40 32-24 10 0z"), CANON.blue, 0.4);
        let shade = svg("M-36-56l14-48h44l14 48z").filter(|_| has_lamp);
        if has_lamp && flat.hour().lamps() > 0.2 {
            [150.0, 108.0, 70.0]
                .into_iter()
                .for_each(|radius| art.glow(disc((0.0, -78.0), radius), flame().with_alpha(0.13)));
            art.glow(shade, flame());
        } else {
            art.paper(shade, CANON.yellow, 0.4);
        }
    });
}

fn bookcase(art: &mut Art) {
    let (case, wood) = (area(-90.0, -350.0, 180.0, 356.0), CANON.soft_ink.mix(CANON.gold, 0.3));
    art.card(case, wood, 0.8);
    for shelf in 0..4 {
        let space = case.grown(-4.0, -8.0).row(shelf, 4).grown(-6.0, -5.0);
        art.paper(space.path(), wood.darker(0.45), 0.0);
        let (mut x, end) = (space.x + 2.0, space.right() - art.dice.between(20.0, 70.0));
        while x < end {
            let (width, height) = (art.dice.between(10.0, 19.0), art.dice.between(46.0, 68.0));
            let cloth = art.dice.pick(&[coral(), teal(), CANON.yellow, named("crema"), CANON.blue, CANON.red]);
            art.paper(shapes::rect(x, space.bottom() - height, width - 1.0, height), cloth, 0.0);
            art.ink(shapes::rect(x, space.bottom() - height + 8.0, width - 1.0, 3.0), CANON.leaf.with_alpha(0.6));
            x += width;
        }
    }
    wall_clock(art, vec2(0.0, -412.0));
}

fn door(art: &mut Art) {
    let (leaf, paint) =
        (area(-76.0, -360.0, 152.0, 364.0), art.dice.pick(&[CANON.yellow.mix(CANON.kraft, 0.3), coral()]));
    art.paper(arched(leaf.grown(13.0, 6.0).moved(vec2(0.0, -6.0))), CANON.leaf, 0.5);
    art.paper(arched(leaf), paint, 0.0);
    art.wire(arched(area(-52.0, -334.0, 104.0, 150.0)), paint.darker(0.2), 3.0);
    art.wire(area(-52.0, -146.0, 104.0, 120.0).path(), paint.darker(0.2), 3.0);
    art.counter((60.0, -166.0), 7.0, CANON.soft_ink, 0.3);
    wall_clock(art, vec2(0.0, -432.0));
}

fn wall_clock(art: &mut Art, at: Vec2) {
    art.counter(at, 36.0, CANON.red.darker(0.15), 0.6);
    art.counter(at, 28.0, CANON.leaf, 0.0);
    let hands = [at + clock(art.dice.between(0.0, 1.0)) * 15.0, at, at + clock(art.dice.between(0.0, 1.0)) * 22.0];
    art.wire(polyline(hands), CANON.ink, 2.6);
}

/// The room from outside: one great window, through which the action is seen.
fn casement(art: &mut Art, flat: &Flat, width: f32) {
    let (reach, up) = (flat.reach(), vec2(0.0, -flat.base()));
    let inset = 30.0 + 16.0 * (1.0 - flat.far);
    let opening = area(-width / 2.0, 0.0, width, flat.page.sheet.height).grown(-inset, -inset).moved(up);
    let bay = area(-width / 2.0 - 1.5, reach.y, width + 3.0, reach.height).moved(up);
    art.paper(pierced(bay, outline(opening.corners())), wallpaper(flat), 0.0);
    art.paper(pierced(opening.grown(12.0, 12.0), outline(opening.grown(-2.0, -2.0).corners())), CANON.leaf, 0.8);
    let curtain: Color = CANON.red.mix(coral(), 0.4);
    for side in [-1.0, 1.0] {
        let corner = placed((side * opening.width / 2.0, opening.y), 0.0).pre_scale(side, 1.0);
        art.with(corner, |art| art.paper(svg("M-130-14H20V380H-12Q-8 300 2 250Q-110 150-130-14z"), curtain, 0.8));
    }
}
