//! `ciudad` and `farola`.

use glam::vec2;
use retablo_canvas::{Color, DisplayList, Path, shapes};

use super::{coral, flame, olive, plum, shade, slate, teal, wings};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, placed};
use crate::material::{Art, disc, outline, svg};
use crate::scenery::flat::{Flat, Life, STILL};

const STOREY: f32 = 52.0;

/// Where a street lamp's flame is.
const LANTERN: f32 = -318.0;

pub fn city(flat: &Flat, list: &mut DisplayList) {
    let scale = flat.scale().powf(0.8);
    let step = flat.spacing.unwrap_or(108.0 * scale);
    flat.row(list, "towers", STILL, |tile| tile.stand((step * 0.5, step * 1.7), 0.3, scale, |art, _| tower(art, flat)));
    flat.row(list, "houses", STILL, |tile| {
        tile.stand((0.0, step), 0.06, scale, |art, _| {
            let width = art.dice.between(98.0, 126.0);
            house(art, flat, width);
        });
    });
    street(flat, list);
}

fn street(flat: &Flat, list: &mut DisplayList) {
    flat.row(list, "street", STILL, |tile| {
        let (stone, scale) = (CANON.kraft.mix(slate(), 0.3), flat.scale());
        tile.hills(stone, flat.base() - 2.0, 0.0, 100.0);
        tile.fields([olive().mix(CANON.yellow, 0.35), olive()]);
        tile.strew(if flat.far > 0.3 { 0 } else { 60 }, flat.base() + 12.0 * scale, scale.clamp(0.4, 1.0), |art| {
            let color = art.dice.pick(&[stone.darker(0.12), stone.lighter(0.16)]);
            art.ink(area(-11.0, -3.0, 22.0, 6.0).rounded(3.0), color);
        });
    });
}

/// A belfry, a dome or a block, seen over the roofs.
fn tower(art: &mut Art, flat: &Flat) {
    let color = flat.dyed(slate().mix(named("lila"), art.dice.between(0.35, 0.7)));
    let (top, kind) = (-art.dice.between(190.0, 300.0), art.dice.below(4));
    let (half, crown) = match kind {
        0 => (26.0, "M-31 1L-5-62L0-104L5-62L31 1z"),
        1 => (50.0, "M-54 1v-8h8C-46-50-14-56-7-66v-16l7-20l7 20v16C14-56 46-50 46-7h8v8z"),
        2 => (30.0, "M-22 1C-50-34-6-44 0-84C6-44 50-34 22 1z"),
        _ => (46.0, "M-46 1v-14h14v8h12v-8h14v8h12v-8h14v8h12v-8h14v14z"),
    };
    art.paper(area(-half, top, half * 2.0, 6.0 - top).path(), color, 0.4);
    art.with(placed((0.0, top), 0.0), |art| art.paper(svg(crown), color.mix(plum(), 0.35), 0.0));
    for index in 0..6 {
        let at = vec2((index % 2) as f32 - 0.5, 0.0) * half * 0.8 + vec2(0.0, top + 28.0 + (index / 2) as f32 * 42.0);
        pane(art, flat, arched(Area::around(at, 10.0, 24.0)), color.darker(0.25));
    }
}

pub fn house(art: &mut Art, flat: &Flat, width: f32) {
    let walls = [coral(), CANON.yellow, named("crema"), teal().lighter(0.3), CANON.red, named("arena"), CANON.leaf];
    let wall = flat.dyed(art.dice.pick(&walls)).mix(CANON.kraft, art.dice.between(0.0, 0.25));
    let (storeys, tiles) = (2 + art.dice.below(3), art.dice.pick(&[plum(), CANON.red.darker(0.25), CANON.blue]));
    let height = STOREY * storeys as f32 + art.dice.between(8.0, 26.0);
    let front = area(-width / 2.0, -height, width, height + 6.0);
    roof(art, flat, front, wall, tiles);
    art.card(front, wall, 0.55);
    art.paper(area(front.x - 3.0, front.y - 2.0, width + 6.0, 6.0).path(), wall.mix(CANON.leaf, 0.6), 0.25);
    let (columns, is_arched, has_shutters) = (2 + art.dice.below(2), art.dice.below(2) == 0, art.dice.below(2) == 0);
    let (door, has_awning) = (art.dice.below(columns), art.dice.below(3) == 0);
    for (storey, column) in (0..storeys).flat_map(|storey| (0..columns).map(move |column| (storey, column))) {
        let x = front.grown(-8.0, 0.0).column(column, columns).center().x;
        let glass = Area::around((x, -30.0 - STOREY * storey as f32), 16.0, 28.0);
        if (storey, column) == (0, door) {
            art.paper(arched(area(x - 11.0, -42.0, 22.0, 46.0)), tiles.darker(0.2), 0.0);
            continue;
        }
        let shape = |glass: Area| if is_arched { arched(glass) } else { glass.path() };
        if has_shutters && columns == 2 {
            art.paper(glass.grown(10.0, -1.0).path(), tiles.mix(teal(), 0.6), 0.0);
        }
        art.paper(shape(glass.grown(2.2, 2.2)), CANON.leaf.mix(wall, 0.2), 0.0);
        pane(art, flat, shape(glass), CANON.blue.darker(0.3));
        art.ink(svg(&format!("M{} {}h1.6v28h-1.6zm-7.2 11h16v1.6h-16z", x - 0.8, glass.y)), CANON.leaf.mix(wall, 0.4));
        if storey == 1 && !has_shutters {
            let rail = format!("M{} {}h26v12h-26zm6.5 0v12m6.5-12v12m6.5-12v12", x - 13.0, glass.bottom() - 9.0);
            art.wire(svg(&rail), CANON.ink, 1.4);
        }
    }
    for stripe in (0..7).filter(|_| has_awning) {
        let cloth = area(front.x + 4.0, -58.0, width - 8.0, 14.0).column(stripe, 7);
        let scallop = format!("M{} -58h{1}v12a{2} {2} 0 0 1 -{1} 0z", cloth.x, cloth.width, cloth.width / 2.0);
        art.paper(svg(&scallop), if stripe % 2 == 0 { CANON.red } else { CANON.leaf }, 0.0);
    }
    if flat.shaded_side() != 0.0 {
        art.ink(
            Area::around((flat.shaded_side() * (width / 2.0 - 6.0), front.center().y), 10.0, front.height).path(),
            shade(flat),
        );
    }
}

fn roof(art: &mut Art, flat: &Flat, front: Area, wall: Color, tiles: Color) {
    let (half, chimney) = (front.width / 2.0, art.dice.pick(&[-0.6, 0.45]));
    art.with(placed((0.0, front.y + 3.0), 0.0), |art| {
        art.paper(svg(&format!("M{} 0v-48h-2v-6h16v6h-2v48z", half * chimney)), CANON.red.darker(0.35), 0.0);
        let (side, rise) = ((half - 12.0) / 3.0, 17.0);
        let (shape, color) = match art.dice.below(5) {
            0 | 1 => (format!("M{} 0L0-{}L{} 0z", -half - 7.0, art.dice.between(48.0, 80.0), half + 7.0), tiles),
            2 => (format!("M{} 0l18-42H{}l18 42z", -half - 5.0, half - 13.0), tiles),
            3 => {
                let (up, down) = (format!("v-{rise}h{side}").repeat(3), format!("h{side}v{rise}").repeat(3));
                (format!("M-{half} 0{up}v-12h24v12{down}z"), wall)
            }
            _ => (format!("M-{half} 0v-10Q-26-12-24-40a24 24 0 0 1 48 0Q26-12 {half}-10v10z"), wall),
        };
        art.paper(svg(&shape), color, 0.5);
        art.paper(disc((0.0, -23.0), 9.5), CANON.leaf, 0.0);
        pane(art, flat, disc((0.0, -23.0), 7.0), CANON.blue.darker(0.3));
    });
}

/// A window that is lit at night is drawn from the same chance as by day, so that the house stays the same.
fn pane(art: &mut Art, flat: &Flat, shape: Option<Path>, unlit: Color) {
    let chance = art.dice.between(0.0, 1.0);
    if chance < flat.hour().lamps() {
        art.glow(shape, flame().mix(named("naranja"), chance * 0.4));
    } else {
        art.paper(shape, unlit, 0.0);
    }
}

pub fn arched(opening: Area) -> Option<Path> {
    let (Area { x, width, .. }, radius) = (opening, opening.width / 2.0);
    svg(&format!("M{x} {}V{}a{radius} {radius} 0 0 1 {width} 0V{0}z", opening.bottom(), opening.y + radius))
}

pub fn lamps(flat: &Flat, list: &mut DisplayList) {
    let (scale, width) = (flat.scale() * if flat.is_in_front { 0.85 } else { 1.0 }, flat.page.sheet.width);
    let step = flat.spacing.unwrap_or(width * 0.74 * flat.scale().min(1.1));
    let places = if flat.is_in_front { wings(flat) } else { ((width - step) / 2.0, step) };
    if flat.hour().lamps() > 0.2 {
        let flicker = 0.88 + 0.07 * flat.swing(1.9, 0.0) + 0.05 * flat.swing(0.53, 0.3);
        flat.row(list, "glow", Life { opacity: flicker, ..STILL }, |tile| {
            tile.stand(places, 0.0, scale, |art, _| glow(art, flat))
        });
    }
    flat.row(list, "posts", STILL, |tile| tile.stand(places, 0.0, scale, |art, _| lamp(art, flat)));
    if !flat.is_in_front {
        street(flat, list);
    }
}

pub fn lit_lamp(art: &mut Art, flat: &Flat) {
    if flat.hour().lamps() > 0.2 {
        glow(art, flat);
    }
    lamp(art, flat);
}

fn glow(art: &mut Art, flat: &Flat) {
    let tissue = flame().with_alpha(flat.hour().lamps() * 0.2);
    if !flat.is_in_front {
        art.glow(outline([vec2(-12.0, LANTERN), vec2(12.0, LANTERN), vec2(120.0, 2.0), vec2(-120.0, 2.0)]), tissue);
    }
    for radius in [104.0, 74.0, 48.0] {
        let ring = art.dice.cut_disc((0.0, LANTERN), radius);
        art.glow(ring, tissue);
    }
}

fn lamp(art: &mut Art, flat: &Flat) {
    let iron = flat.dyed(CANON.ink.mix(teal(), 0.22));
    let post = "M-20 8v-16l7-6l3-46l-4-5l8-8L-3.5-270l-6-5l6-6v-10h7v10l6 6l-6 5L6-73l8 8l-4 5l3 46l7 6v16z";
    art.paper(svg(post), iron, 0.6);
    art.wire(
        svg("M-30-258H30M-3-214C-6-240-30-232-28-248c2-9 14-7 12 1M3-214C6-240 30-232 28-248c-2-9-14-7-12 1"),
        iron,
        3.0,
    );
    let glass = svg("M-14-292l-11-50h50l-11 50z");
    if flat.hour().lamps() > 0.2 {
        art.glow(glass, flame());
        art.glow(svg("M0-298q-12-12 0-32q12 20 0 32z"), CANON.leaf);
    } else {
        art.paper(glass, named("crema").mix(named("celeste"), 0.3), 0.0);
    }
    art.wire(svg("M-14-292l-11-50h50l-11 50zM-6-292l-4-50M6-292l4-50"), iron, 2.4);
    art.paper(svg("M-33-340Q-10-350-6-368h12Q10-350 33-340z"), iron, 0.0);
    art.paper(shapes::ellipse(0.0, -373.0, 4.5, 7.0), iron, 0.0);
    // One in a few has flowers, or a bird.
    match art.dice.below(4) {
        0 => art.paper(svg("M16-259l-9-9l10 2q3-8 9-9a5 5 0 0 1 9-1l5 2l-5 2q0 12-12 13z"), CANON.blue, 0.0),
        1 => {
            art.wire(svg("M-28-258l-11 34h22z"), iron, 1.2);
            for (x, color) in [(-38.0, coral()), (-19.0, coral()), (-28.0, CANON.red)] {
                art.paper(disc((x, -227.0), 6.5), color, 0.0);
            }
            art.paper(svg("M-42-224a14 14 0 0 0 28 0z"), teal(), 0.0);
        }
        _ => {}
    }
}
