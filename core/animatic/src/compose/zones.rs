//! Shares the stage among blocks: a band at the top, one at the foot, and between them the left,
//! the middle and the right.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{PieceKind, Place, Side};

use super::blocks::{Block, place_of};
use super::flow::Flow;
use super::setup::{self, Setup};
use super::{Actor, GAP, Layout, travel};
use crate::geometry::{Area, area};
use crate::page::Page;
use crate::poster::{self, fields};

/// The air about a figure that stands at one side of something.
const MARK: f32 = 110.0;

#[derive(Default)]
struct Zones {
    top: Vec<Block>,
    bottom: Vec<Block>,
    left: Vec<Block>,
    middle: Vec<Block>,
    right: Vec<Block>,
}

/// Returns what the bands leave of the stage. If a sign `is_crossed` over that, the texts keep to the top.
pub fn place(layout: &mut Layout, setup: &Setup, blocks: Vec<Block>, is_crossed: bool) -> Area {
    let (page, actors) = (&layout.page, &mut layout.actors);
    let (mut stage, is_narrow) = (clear_of_columns(layout.stage, page, setup, actors, &blocks), page.is_narrow());
    // A wall stands between the figures however narrow the page is.
    let is_narrow = is_narrow && !actors.iter().any(|actor| actor.role() == Some("muro"));
    let zones = Zones::sort(actors, setup, blocks.clone(), is_crossed, is_narrow);
    let has_body = is_crossed || [&zones.left, &zones.middle, &zones.right].iter().any(|zone| !zone.is_empty());
    let has_headline =
        zones.top.iter().chain(&zones.bottom).any(|block| !setup::is_caption(&actors[block.0[0]].presence));
    let has_both = !zones.top.is_empty() && !zones.bottom.is_empty();
    let most = stage.height
        * match (has_body, has_both) {
            (true, false) if has_headline => 0.38,
            (true, _) => 0.28,
            (false, true) => 0.47,
            (false, false) => 0.62,
        };
    let has_feet = blocks.iter().any(|block| block.has_feet(actors));
    // A band at the foot would lift the figures off the floor, so among them it keeps to the middle.
    let middle_foot = if has_feet { &zones.bottom[..] } else { &[] };
    if !zones.top.is_empty() {
        let height = fill_band(actors, &zones.top, Area { height: most, ..stage }, 0.0) + GAP * 0.6;
        stage = Area { y: stage.y + height, height: stage.height - height, ..stage };
    }
    if !zones.bottom.is_empty() && !has_feet {
        let most = most.min(stage.height);
        stage.height -=
            fill_band(actors, &zones.bottom, Area { y: stage.bottom() - most, height: most, ..stage }, 1.0) + GAP * 0.6;
    }
    let middle = [&zones.middle[..], middle_foot].concat();
    let keeps_middle = setup.keeps_middle && !zones.left.is_empty() && !zones.right.is_empty();
    let flank = |from: f32, share: f32| Area { x: stage.at(from, 0.0).x, width: stage.width * share, ..stage };
    let rooms = match (middle.is_empty() && !is_narrow, setup.has("centro vacio"), setup.has("tercios")) {
        (true, true, _) => [flank(0.0, 0.34), stage, flank(0.66, 0.34)],
        (true, _, true) => [flank(0.0, 0.65), stage, flank(0.7, 0.3)],
        _ => share(actors, [&zones.left, &middle, &zones.right], stage, is_narrow, keeps_middle),
    };
    let rise = poster::rise(setup.compositions, page.sheet);
    for (blocks, room) in [&zones.left, &middle, &zones.right].into_iter().zip(rooms) {
        let is_in_halves = setup.template == "contraplano"
            && blocks.iter().all(|block| actors[block.0[0]].sign.is_none())
            && blocks.len() == 2
            && room.width > room.height * 1.5;
        fill(actors, blocks, room, is_in_halves || setup.template == "mapa" || rise.is_some());
        for (place, block) in blocks.iter().enumerate() {
            let wanted = nudge(actors, setup, blocks, place, stage, rise);
            slide(actors, blocks, block, wanted, room);
        }
    }
    for block in middle_foot.iter().rev() {
        slide(actors, &middle, block, Vec2::Y * stage.height, rooms[1]);
    }
    pin(layout, &blocks);
    stage
}

/// Texts keep off a poster's column, unless there is a picture to stand on it.
fn clear_of_columns(stage: Area, page: &Page, setup: &Setup, actors: &[Actor], blocks: &[Block]) -> Area {
    let (width, mut left, mut right) = (page.sheet.width * fields::COLUMN + GAP * 1.8, stage.x, stage.right());
    if setup.has("columna a sangre a la izquierda") {
        left = left.max(width);
    }
    if setup.has("columna a sangre a la derecha") {
        right = right.min(page.sheet.width - width);
    }
    let has_picture = blocks.iter().any(|block| actors[block.0[0]].is_picture());
    let is_roomy = right - left > stage.width / 2.0 && !has_picture && !setup.has("centro vacio");
    if is_roomy { Area { x: left, width: right - left, ..stage } } else { stage }
}

/// How a template or a diagonal would have one block of a zone lie, from where it is.
fn nudge(actors: &[Actor], setup: &Setup, blocks: &[Block], place: usize, stage: Area, rise: Option<f32>) -> Vec2 {
    let (own, alternate) = (blocks[place].area(actors), if place.is_multiple_of(2) { -1.0 } else { 1.0 });
    let is_led = |&index: &usize| actors[index].presence.cues.iter().any(travel::goes_somewhere);
    match (rise, setup.template) {
        _ if blocks[place].has_feet(actors) || blocks.iter().flat_map(|block| &block.0).any(is_led) => Vec2::ZERO,
        (Some(rise), _) => Vec2::Y * rise * (stage.center().x - own.center().x),
        _ if blocks.len() == 1 => Vec2::ZERO,
        (_, "mapa") => Vec2::Y * alternate * stage.height * (0.26 - 0.07 * (place % 3) as f32),
        (_, "contraplano") => Vec2::Y * alternate * stage.height * 0.06,
        (_, "documento") => {
            let margin = blocks.iter().map(|block| block.area(actors).x).fold(own.x, f32::min);
            Vec2::X * (margin - own.x)
        }
        _ => Vec2::ZERO,
    }
}

/// Moves a block within `room`, if nothing is in its way.
fn slide(actors: &mut [Actor], blocks: &[Block], block: &Block, by: Vec2, room: Area) {
    let own = block.area(actors);
    let wanted = own.moved(by).kept_in(room);
    let is_clear =
        |other: &Block| other.0 == block.0 || !other.area(actors).grown(6.0, 6.0).overlaps(own.union(wanted));
    if by != Vec2::ZERO && blocks.iter().all(is_clear) {
        block.put(actors, wanted.center(), 1.0);
    }
}

impl Zones {
    fn sort(actors: &[Actor], setup: &Setup, mut blocks: Vec<Block>, is_crossed: bool, is_narrow: bool) -> Self {
        blocks.sort_by_key(|block| block.0.iter().min().copied());
        let mut zones = Self::default();
        let mut unplaced_figures = Vec::new();
        let is_only = blocks.len() == 1;
        for block in blocks {
            let actor = &actors[block.0[0]];
            let by_poster = || match actor.is_picture() {
                false if setup.has_forest => Some(Side::Top),
                false if setup.has("centro vacio") && is_narrow => {
                    Some(if zones.top.is_empty() { Side::Top } else { Side::Bottom })
                }
                _ if setup.has("centro vacio") => {
                    Some(if zones.left.len() <= zones.right.len() { Side::Left } else { Side::Right })
                }
                true if setup.has("tercios") || setup.has("columna a sangre a la derecha") => Some(Side::Right),
                true if setup.has("columna a sangre a la izquierda") => Some(Side::Left),
                false if setup.has("tercios") && (!is_narrow || is_only) => Some(Side::Left),
                _ => None,
            };
            let is_cleared = is_crossed && !actor.is_picture();
            match if is_cleared { Some(Side::Top) } else { side(actor).or_else(by_poster) } {
                Some(Side::Top) => zones.top.push(block),
                Some(Side::Bottom) => zones.bottom.push(block),
                Some(Side::Left) => zones.left.push(block),
                Some(Side::Right) => zones.right.push(block),
                None if actors[block.0[0]].stands() => unplaced_figures.push(block),
                Some(Side::Centre) | None => zones.middle.push(block),
            }
        }
        let is_alone = unplaced_figures.len() == 1 && zones.left.is_empty() && zones.right.is_empty();
        let gather = zones.middle.is_empty() && (is_alone || unplaced_figures.len() > 2);
        for block in unplaced_figures {
            let side = if zones.left.len() <= zones.right.len() { &mut zones.left } else { &mut zones.right };
            if gather { zones.middle.push(block) } else { side.push(block) }
        }
        zones
    }
}

/// The side that the pliego asks for, in any of its ways.
pub fn side(actor: &Actor) -> Option<Side> {
    if let Some(Place::Side(side)) = place_of(&actor.presence) {
        return Some(if actor.stands() && side == Side::Bottom { Side::Centre } else { side });
    }
    let named = |word: &&str| match *word {
        "arriba" | "en el cielo" => Some(Side::Top),
        "abajo" | "pie" => Some(Side::Bottom),
        "en el centro" => Some(Side::Centre),
        "a la izquierda" => Some(Side::Left),
        "a la derecha" | "nota" => Some(Side::Right),
        _ => None,
    };
    let own = match &actor.presence.piece.kind {
        PieceKind::Caption { position, .. } => named(position),
        _ if actor.role() == Some("muro") => Some(Side::Centre),
        PieceKind::Letters { words, .. } => words.iter().find_map(named),
        _ => None,
    };
    own.or_else(|| named(&actor.presence.placement.distance?))
}

fn sizes(actors: &[Actor], blocks: &[Block]) -> Vec<Vec2> {
    blocks.iter().map(|block| block.area(actors).size()).collect()
}

/// Puts blocks against the top (0) or the foot (1) of `room`, and returns the height that they take.
fn fill_band(actors: &mut [Actor], blocks: &[Block], room: Area, edge: f32) -> f32 {
    let flow = Flow::best(&sizes(actors, blocks), room, false);
    let height = flow.size.y * flow.scale;
    let middle = room.at(0.5, edge) + Vec2::Y * height * (0.5 - edge);
    for (block, center) in blocks.iter().zip(&flow.centers) {
        block.put(actors, middle + *center * flow.scale, flow.scale);
    }
    height
}

/// The rooms of the left, the middle and the right.
fn share(actors: &[Actor], zones: [&Vec<Block>; 3], stage: Area, is_narrow: bool, keeps_middle: bool) -> [Area; 3] {
    let [left, middle, right] = zones.map(|blocks| !blocks.is_empty());
    // A narrow stage has no room for three abreast, so the sides go under the middle.
    if middle && (left || right) && is_narrow {
        let half = stage.column(0, 2);
        let tallest = [zones[0], zones[2]].map(|blocks| {
            let flow = Flow::best(&sizes(actors, blocks), half, prefers_row(actors, blocks));
            flow.size.y * flow.scale
        });
        let upper =
            Area { height: (stage.height - tallest[0].max(tallest[1]) - GAP).max(stage.height * 0.42), ..stage };
        let lower = area(stage.x, upper.bottom() + GAP, stage.width, stage.height - upper.height - GAP);
        let [left, _, right] = share(actors, [zones[0], &Vec::new(), zones[2]], lower, is_narrow, false);
        return [left, upper, right];
    }
    let wanted = zones.map(|blocks| {
        let flow = Flow::best(&sizes(actors, blocks), stage, prefers_row(actors, blocks));
        if blocks.is_empty() { 0.0 } else { flow.size.x * flow.scale + GAP }
    });
    let spare = stage.width + GAP - wanted.iter().sum::<f32>();
    let widths = if spare < 0.0 {
        // What is narrow gives up less than what is wide.
        let weights = wanted.map(|width| width * width);
        let shrunk = [0, 1, 2]
            .map(|zone| (wanted[zone] + spare * weights[zone] / weights.iter().sum::<f32>()).max(wanted[zone] * 0.2));
        shrunk.map(|width| width * (stage.width + GAP) / shrunk.iter().sum::<f32>())
    } else {
        let shares = match (left, middle, right) {
            (_, false, _) if left != right => [f32::from(left) * 0.3, 0.7, f32::from(right) * 0.3],
            (_, false, _) if !keeps_middle => [0.46, 0.08, 0.46],
            _ => {
                // Figures keep to their marks, whatever comes and goes between them.
                let has_feet = |zone: usize| zones[zone].iter().any(|block| block.has_feet(actors));
                let flank = |zone: usize| if has_feet(zone) { (MARK / spare.max(1.0)).min(0.4) } else { 0.3 };
                let sides = [f32::from(left) * flank(0), f32::from(right) * flank(2)];
                [sides[0], 1.0 - sides[0] - sides[1], sides[1]]
            }
        };
        [0, 1, 2].map(|zone| wanted[zone] + spare * shares[zone])
    };
    let lefts = [0.0, widths[0], widths[0] + widths[1]];
    let mut rooms =
        [0, 1, 2].map(|zone| area(stage.x + lefts[zone], stage.y, (widths[zone] - GAP).max(1.0), stage.height));
    // With one side taken, the middle still keeps to the centre of the sheet if it can.
    let centred = 2.0 * (stage.center().x - rooms[1].x).min(rooms[1].right() - stage.center().x);
    if centred >= wanted[1] {
        rooms[1] = Area::around(stage.center(), centred, stage.height);
    }
    rooms
}

fn prefers_row(actors: &[Actor], blocks: &[Block]) -> bool {
    let mut members = blocks.iter().flat_map(|block| &block.0).map(|&index| &actors[index]);
    members.any(|actor| actor.stands() || actor.presence.cues.iter().any(travel::goes_somewhere))
}

/// Centres blocks in `room`, lets them breathe, and stands on its floor those that have feet.
fn fill(actors: &mut [Actor], blocks: &[Block], room: Area, is_abreast: bool) {
    // One block that is too large shrinks alone, or it would take the others with it.
    for block in blocks {
        block.put(actors, room.center(), room.scale_for(block.area(actors).size()).min(1.0));
    }
    let is_row = prefers_row(actors, blocks);
    let mut flow = Flow::best(&sizes(actors, blocks), room, is_row || is_abreast);
    // A handful of small things would be lost on the page, so they are shown closer.
    if !is_row && blocks.iter().flat_map(|block| &block.0).count() > 1 {
        flow.scale = flow.scale.max((room.scale_for(flow.size) * 0.72).min(1.6));
    }
    let air = (room.size() / (flow.size * flow.scale).max(Vec2::ONE))
        .min(vec2(
            if is_row {
                1.9
            } else if is_abreast {
                1.25
            } else {
                1.1
            },
            1.1,
        ))
        .max(Vec2::ONE);
    for (block, center) in blocks.iter().zip(&flow.centers) {
        block.put(actors, room.center() + *center * flow.scale * air, flow.scale);
    }
    for block in blocks.iter().rev() {
        let (own, root) = (block.area(actors), &actors[block.0[0]]);
        let floor = room.bottom() - 80.0 * root.remoteness();
        let fall = Area { height: floor - own.y, ..own };
        let is_clear = blocks.iter().all(|other| other.0 == block.0 || !other.area(actors).overlaps(fall));
        if block.has_feet(actors) && is_clear && floor > own.bottom() {
            block.put(actors, vec2(own.center().x, floor - own.height / 2.0), 1.0);
        }
    }
}

/// Takes what has coordinates to them, or to the nearest free spot.
fn pin(layout: &mut Layout, blocks: &[Block]) {
    for block in blocks {
        let Some(Place::At { x, y }) = place_of(&layout.actors[block.0[0]].presence) else { continue };
        let sheet = layout.page.sheet;
        let wanted = sheet.center() + vec2(x as f32, -y as f32).clamp_length_max(20.0) * sheet.height / 8.0;
        let others: Vec<Area> =
            blocks.iter().filter(|other| other.0 != block.0).map(|other| other.area(&layout.actors)).collect();
        let size = block.area(&layout.actors).size();
        if let Some(center) = travel::nearest_free(wanted, size, layout.stage, &others) {
            block.put(&mut layout.actors, center, 1.0);
        }
    }
}
