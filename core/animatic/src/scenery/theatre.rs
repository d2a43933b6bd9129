//! `TABLAS`, the paper theatre, and `ESCENARIO`, a fixed set that is told in words (§5.4).

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Font, Transform, shapes};
use retablo_mesa::ir::{Layer, Look, Setting};
use retablo_mesa::text::normalize;

use super::changes::Change;
use super::flat::Flat;
use super::journey::Clock;
use super::{Set, Stack};
use crate::canon::{CANON, named};
use crate::easing::ease;
use crate::geometry::{Area, area, carried, clock, placed};
use crate::material::{Art, disc, outline, pierced, polyline, svg};
use crate::moment::Moment;

const STRIKING_SECONDS: f64 = 1.0;

/// The screen is 8 scene units high.
const UNITS: f32 = 8.0;

/// The house sets that a description calls for, each with its distance and the words that do.
const SCENES: [(&str, &str, &str); 11] = [
    ("cielo", "en el cielo", "cielo nube campo playa calle plaza monte bosque mar jardin puerto camino"),
    ("luna", "en el cielo", "luna"),
    ("sierra", "en el horizonte", "sierra monte montana cordillera valle"),
    ("agua", "lejos", "agua mar rio lago playa puerto muelle"),
    ("ciudad", "a media distancia", "ciudad calle plaza pueblo barrio"),
    ("arboleda", "a media distancia", "arboleda arbol bosque parque jardin campo huerto"),
    ("arcada", "cerca", "arcada arco patio claustro soportal palacio"),
    ("celosia", "cerca", "celosia verja"),
    ("cuarto", "al paso", "cuarto sala salon habitacion dormitorio cocina despacho zaguan comedor taller oficina"),
    ("farola", "al paso", "farola"),
    ("lluvia", "al paso", "lluvia tormenta"),
];

/// What `TABLAS` makes of the sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boards {
    /// What the arch leaves open. `a sangre` has no arch.
    pub opening: Option<Area>,
    pub floor: f32,
}

impl Boards {
    /// `floor` is where figures stand on a bare page.
    pub fn of(look: &Look, sheet: Area, floor: f32) -> Option<Self> {
        let setting = look.setting("tablas")?;
        let measure = |name: &str| {
            let measures = setting.words.iter().filter(|word| matches!(**word, "suelo" | "ancho" | "alto"));
            let (_, units) = measures.zip(&setting.numbers).find(|(word, _)| **word == name)?;
            Some(units.abs() as f32 * sheet.height / UNITS)
        };
        let floor = measure("suelo").map_or(floor, |drop| (sheet.center().y + drop).clamp(sheet.height * 0.62, floor));
        let width = measure("ancho")
            .unwrap_or(f32::MAX)
            .clamp(520.0, sheet.width - if sheet.width > 800.0 { 120.0 } else { 56.0 });
        let tallest = floor - if sheet.height > sheet.width * 1.4 { 120.0 } else { 30.0 };
        let height = measure("alto").unwrap_or(f32::MAX).clamp(380.0_f32.min(tallest), tallest);
        let opening = area((sheet.width - width) / 2.0, floor + 26.0 - height, width, height);
        Some(Self {
            opening: Some(opening).filter(|_| !setting.words.iter().any(|word| word.ends_with("sangre"))),
            floor,
        })
    }

    /// What the curtains leave clear for the pieces.
    pub fn clear(self) -> Option<Area> {
        let opening = self.opening?;
        let side = drape(opening) * 0.75;
        Some(area(opening.x + side, opening.y + 56.0, opening.width - 2.0 * side, self.floor - opening.y - 56.0))
    }
}

/// How far a curtain reaches into the opening where it is tied back, and a little more.
fn drape(opening: Area) -> f32 {
    (opening.width * 0.085).min(100.0)
}

/// The line of a set, and how far it has been struck from 0 to 1, unless it is gone.
fn standing<'a>(moment: &Moment<'a>, keyword: &str, strike: Change) -> Option<(&'a Setting, f32)> {
    let struck = strike.in_force(moment, STRIKING_SECONDS).map_or(0.0, |(_, progress)| ease(progress));
    moment.look().setting(keyword).filter(|_| struck < 1.0).map(|setting| (setting, struck))
}

fn boards<'a>(moment: &Moment<'a>) -> Option<(&'a Setting, f32)> {
    // With no `ESCENARIO`, to strike the stage is to strike the boards.
    let is_struck_as_stage = moment.look().setting("escenario").is_none()
        && Change::StageStruck.in_force(moment, STRIKING_SECONDS).is_some();
    standing(moment, "tablas", if is_struck_as_stage { Change::StageStruck } else { Change::BoardsStruck })
}

pub fn has_boards(moment: &Moment) -> bool {
    boards(moment).is_some_and(|(_, struck)| struck == 0.0)
}

/// The house sets that the words of `ESCENARIO` call for. They stay when the world moves.
pub(super) fn described(moment: &Moment) -> Vec<Set> {
    let Some((setting, struck)) = standing(moment, "escenario", Change::StageStruck) else { return Vec::new() };
    let text = normalize(&setting.texts.join(" "));
    let says = |noun: &str| {
        let mut words = text.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| matches!(word.strip_prefix(noun), Some("" | "s" | "es")))
    };
    let is_mounted = |key: &str| moment.look().backdrop.iter().any(|layer| layer.value.key == key);
    let called = SCENES.into_iter().filter(|(key, _, nouns)| nouns.split(' ').any(says) && !is_mounted(key));
    let set = |(key, distance, _): (&str, &'static str, &str)| {
        let layer =
            Layer { key: key.to_owned(), drawing: None, arguments: Vec::new(), distance: Some(distance), number: None };
        Set { opacity: 1.0 - struck, ..Set::new(layer, setting.range, Clock::default()) }
    };
    called.map(set).collect()
}

pub(super) fn behind(stack: &mut Stack) {
    let moment = stack.moment;
    let is_bare = moment.look().backdrop.is_empty() && described(moment).is_empty();
    if let Some((setting, struck)) = boards(moment) {
        if is_bare {
            hang(stack, setting, "backcloth", -struck, backcloth);
        }
        hang(stack, setting, "boards", struck * 0.4, planks);
    }
    if let Some((setting, struck)) = standing(moment, "escenario", Change::StageStruck) {
        if is_bare && moment.look().setting("tablas").is_none() {
            hang(stack, setting, "screens", -struck, screens);
            hang(stack, setting, "boards", struck * 0.4, planks);
        }
        let text = setting.texts.join(" ");
        hang(stack, setting, &format!("placard {text}"), -struck, |art, flat| placard(art, flat, &text));
    }
}

pub(super) fn in_front(stack: &mut Stack) {
    let Some((setting, struck)) = boards(stack.moment) else { return };
    let Some(opening) = stack.moment.layout.page.boards.and_then(|boards| boards.opening) else { return };
    let moment = stack.moment;
    // It is struck by passing round the camera.
    let (scale, middle) = (1.0 + struck * 0.9, opening.center());
    let swollen = carried(middle, middle, scale, 0.0);
    stack.add(-0.02, setting.range, 1.0 - struck * struck, |page, list| {
        let flat = Flat { is_indoors: true, ..Flat::new(moment, page, "tablas", 0.0, Clock::default()) };
        list.group(flat.fixture("arch", |art| arch(art, &flat, opening)).transform(swollen));
    });
}

/// Adds a part of a set, flown down by `drop` heights of the sheet.
fn hang(stack: &mut Stack, setting: &Setting, name: &str, drop: f32, draw: impl Fn(&mut Art, &Flat)) {
    let moment = stack.moment;
    let add = |page: &crate::page::Page, list: &mut DisplayList| {
        let flat = Flat { is_indoors: true, ..Flat::new(moment, page, "tablas", 0.0, Clock::default()) };
        let flown = placed((0.0, (drop * page.sheet.height).round()), 0.0);
        list.group(flat.fixture(name, |art| draw(art, &flat)).transform(flown));
    };
    stack.add(0.0, setting.range, 1.0, add);
}

/// A painted cloth of rays, stars and hills.
fn backcloth(art: &mut Art, flat: &Flat) {
    let (reach, page) = (flat.reach(), flat.page);
    let (cloth, middle) =
        (named("crema").mix(named("celeste"), 0.42), vec2(page.sheet.center().x, page.floor() - 60.0));
    art.paper(area(reach.x, reach.y, reach.width, page.floor() - reach.y).path(), cloth, 0.0);
    for ray in 0..13 {
        let edge = |share: f32| middle + clock((ray as f32 + share) / 26.0 - 0.25) * page.sheet.size().length();
        art.ink(outline([middle, edge(0.25), edge(0.75)]), cloth.mix(CANON.leaf, 0.4));
    }
    art.paper(
        svg(&format!("M{} {}v-50a190 190 0 0 1 380 0v50z", middle.x - 190.0, page.floor())),
        named("crema").mix(CANON.yellow, 0.4),
        0.2,
    );
}

/// Boards that run back to one vanishing point.
fn planks(art: &mut Art, flat: &Flat) {
    let (reach, page, wood) = (flat.reach(), flat.page, CANON.gold.mix(CANON.soft_ink, 0.3).mix(named("arena"), 0.3));
    let (top, middle) = (page.floor() - 52.0, page.sheet.center().x);
    art.paper(area(reach.x, top, reach.width, reach.bottom() - top).path(), wood.darker(0.35), 0.0);
    let (count, spread) = ((reach.width / 116.0) as i32 + 1, 1.0 + (reach.bottom() - top) / 300.0);
    for plank in -count..count {
        let (left, right) = (plank as f32 * 58.0 + 0.8, plank as f32 * 58.0 + 57.2);
        let corners =
            [(left, top + 4.0), (right, top + 4.0), (right * spread, reach.bottom()), (left * spread, reach.bottom())];
        let tone = art.dice.between(0.0, 0.14);
        art.paper(shapes::polygon(corners.map(|(x, y)| (middle + x, y))), wood.lighter(tone), 0.0);
    }
}

/// Folding screens, for a place that the house has no picture of.
fn screens(art: &mut Art, flat: &Flat) {
    let (page, cloth) = (flat.page, named("crema").mix(flat.page.accent, 0.22));
    for (side, x) in [(1.0, -20.0), (-1.0, page.sheet.width + 20.0)] {
        let size = (page.sheet.width / 1280.0).max(0.6);
        art.with(Transform::from_row(side * size, 0.0, 0.0, page.floor() / 604.0, x, page.floor() - 46.0), |art| {
            for leaf in (0..3).rev() {
                let (x, top) = (leaf as f32 * 92.0, -450.0 + 44.0 * leaf as f32);
                let panel = |inset: f32| {
                    svg(&format!("M{} 0V{}q46 -70 {} 14V0z", x + inset, top + inset * 1.6, 92.0 - 2.0 * inset))
                };
                art.paper(panel(0.0), CANON.faded_ink, 0.8);
                art.paper(panel(6.0), cloth.darker(0.08 * (leaf % 2) as f32), 0.0);
                for lozenge in 1..(-top / 64.0) as usize {
                    art.with(placed((x + 46.0, lozenge as f32 * -64.0), 0.0), |art| {
                        art.ink(svg("M0-15L10 0L0 15L-10 0z"), cloth.mix(page.accent, 0.4))
                    });
                }
            }
        });
    }
}

/// The description, on a card hung from the flies.
fn placard(art: &mut Art, flat: &Flat, text: &str) {
    let text: String = text.chars().take(120).collect();
    let (stage, width) = (flat.page.stage(), (text.chars().count() as f32 * 12.0 + 50.0).clamp(140.0, 420.0));
    let card = Area::around((stage.center().x, stage.y - 12.0), width, 44.0);
    for across in [0.15, 0.85] {
        let hook = card.at(across, 0.1);
        art.wire(polyline([hook.with_y(flat.reach().y), hook]), CANON.faded_ink, 1.4);
    }
    art.card(card, CANON.leaf, 0.6);
    art.label(&text, Font::Hand, 28.0, card.grown(-10.0, -2.0), CANON.ink);
}

/// The front of a toy theatre: curtains, valance, pilasters, crest and footlights.
fn arch(art: &mut Art, flat: &Flat, opening: Area) {
    let (velvet, gold, wall) =
        (CANON.red.darker(0.06), CANON.yellow.mix(CANON.gold, 0.5), CANON.blue.mix(named("verde"), 0.16).darker(0.22));
    let (drape, height) = (drape(opening), opening.height);
    for (side, x) in [(1.0, opening.x), (-1.0, opening.right())] {
        art.with(Transform::from_row(side, 0.0, 0.0, 1.0, x, opening.y), |art| {
            let tie = height * 0.62;
            let fold = |share: f32| {
                let (top, waist, hem) = (drape * 1.5 * share, drape * 0.3 * share, drape * 0.7 * share);
                svg(&format!(
                    "M-9 0H{top}Q{} {} {waist} {tie}Q{hem} {} {hem} {height}H-9z",
                    top * 0.8,
                    tie * 0.62,
                    tie + 70.0
                ))
            };
            art.paper(fold(1.0), velvet, 1.0);
            for (index, share) in [0.84, 0.72, 0.54, 0.42, 0.24, 0.12].into_iter().enumerate() {
                art.paper(fold(share), if index % 2 == 0 { velvet.darker(0.24) } else { velvet }, 0.0);
            }
            art.paper(area(-4.0, tie - 5.0, drape * 0.3 + 9.0, 10.0).rounded(5.0), gold, 0.3);
            art.paper(svg(&format!("M{} {tie}l7 40h-14z", drape * 0.3)), gold, 0.3);
        });
    }
    let swags = (opening.width / 170.0).round() as usize;
    for swag in (0..swags).map(|swag| opening.column(swag, swags)) {
        let hem = |sag: f32| {
            svg(&format!("M{} {}v16q{} {sag} {} 0v-16z", swag.x, swag.y - 4.0, swag.width / 2.0, swag.width))
        };
        art.paper(hem(84.0), gold, 0.7);
        for (sag, color) in [(72.0, velvet), (48.0, velvet.darker(0.24)), (38.0, velvet), (14.0, velvet.darker(0.24))] {
            art.paper(hem(sag), color, 0.0);
        }
    }
    art.paper(pierced(flat.reach(), outline(opening.corners())), wall, 0.0);
    art.wire(opening.grown(4.0, 4.0).path(), gold, 8.0);
    art.wire(opening.grown(13.0, 13.0).path(), gold.darker(0.2), 2.0);
    let sheet = flat.page.sheet;
    let studs = (0..(sheet.width / 56.0) as usize + 2)
        .flat_map(|x| (0..(sheet.height / 56.0) as usize + 2).map(move |y| (x, y)));
    for at in studs.map(|(x, y)| vec2(x as f32 * 56.0 + (y % 2) as f32 * 28.0, y as f32 * 56.0 + 16.0)) {
        if !opening.grown(58.0, 26.0).overlaps(Area::around(at, 1.0, 1.0)) {
            art.ink(
                outline((0..8).map(|point| at + clock(point as f32 / 8.0) * [7.0, 2.2][point % 2])),
                wall.mix(gold, 0.45),
            );
        }
    }
    for x in [opening.x - 37.0, opening.right() + 37.0] {
        art.paper(shapes::rect(x - 15.0, opening.y, 30.0, height), named("crema"), 0.0);
        [-8.0, 0.0, 8.0]
            .into_iter()
            .for_each(|flute| art.ink(shapes::rect(x + flute - 1.2, opening.y, 2.4, height), CANON.kraft));
        for y in [opening.y, opening.bottom()] {
            art.paper(Area::around((x, y), 40.0, 24.0).rounded(5.0), gold, 0.0);
        }
    }
    shell(art, opening.at(0.5, 0.0) + Vec2::Y * 10.0, 46.0, gold);
    for lamp in (0..swags).map(|lamp| opening.column(lamp, swags).at(0.5, 1.0)) {
        for radius in [46.0, 30.0] {
            let pool = format!("M{} {}a{radius} {radius} 0 0 1 {} 0z", lamp.x - radius, lamp.y, radius * 2.0);
            art.glow(svg(&pool), named("ambar").lighter(0.4).with_alpha(0.14 + 0.2 * flat.hour().lamps()));
        }
        shell(art, lamp + Vec2::Y * 3.0, 17.0, gold);
    }
}

fn shell(art: &mut Art, hinge: Vec2, radius: f32, gold: retablo_canvas::Color) {
    for rib in [-3, 3, -2, 2, -1, 1, 0] {
        let (turns, color) = (rib as f32 / 14.0, if rib % 2 == 0 { gold.lighter(0.25) } else { gold.darker(0.1) });
        let edge = |side: f32| hinge + clock(turns + side / 28.0) * radius * 0.8;
        art.paper(outline([hinge, edge(-1.0), edge(1.0)]), color, 0.0);
        art.paper(disc(edge(-1.0).midpoint(edge(1.0)), radius * 0.18), color, 0.0);
    }
}
