//! Shares the stage among blocks: a band at the top, one at the foot, and between them the left,
//! the middle and the right.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{PieceKind, Place, Side};

use super::blocks::{Block, place_of};
use super::flow::Flow;
use super::{Actor, GAP, Layout, travel};
use crate::geometry::{Area, area};

#[derive(Default)]
struct Zones {
    top: Vec<Block>,
    bottom: Vec<Block>,
    left: Vec<Block>,
    middle: Vec<Block>,
    right: Vec<Block>,
}

pub fn place(layout: &mut Layout, blocks: Vec<Block>) {
    let (mut stage, is_narrow) = (layout.page.stage(), layout.page.is_narrow());
    let actors = &mut layout.actors;
    let zones = Zones::sort(actors, blocks.clone());
    let has_body = [&zones.left, &zones.middle, &zones.right].iter().any(|zone| !zone.is_empty());
    let most = stage.height * if has_body { 0.3 } else { 0.6 };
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
    let rooms = share(actors, [&zones.left, &middle, &zones.right], stage, is_narrow);
    for (blocks, room) in [&zones.left, &middle, &zones.right].into_iter().zip(rooms) {
        fill(actors, blocks, room);
    }
    pin(layout, &blocks);
}

impl Zones {
    fn sort(actors: &[Actor], mut blocks: Vec<Block>) -> Self {
        blocks.sort_by_key(|block| block.0.iter().min().copied());
        let mut zones = Self::default();
        let mut unplaced_figures = Vec::new();
        for block in blocks {
            match side(&actors[block.0[0]]) {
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
fn side(actor: &Actor) -> Option<Side> {
    if let Some(Place::Side(side)) = place_of(&actor.presence) {
        return Some(if actor.stands() && side == Side::Bottom { Side::Centre } else { side });
    }
    let named = |word: &&str| match *word {
        "arriba" | "en el cielo" => Some(Side::Top),
        "abajo" | "pie" => Some(Side::Bottom),
        "a la izquierda" => Some(Side::Left),
        "a la derecha" | "nota" => Some(Side::Right),
        _ => None,
    };
    let own = match &actor.presence.piece.kind {
        PieceKind::Caption { position, .. } => named(position),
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
fn share(actors: &[Actor], zones: [&Vec<Block>; 3], stage: Area, is_narrow: bool) -> [Area; 3] {
    let [left, middle, right] = zones.map(|blocks| !blocks.is_empty());
    // A narrow stage has no room for three abreast, so the sides go under the middle.
    if middle && (left || right) && is_narrow {
        let half = stage.column(0, 2);
        let tallest = [zones[0], zones[2]].map(|blocks| {
            let flow = Flow::best(&sizes(actors, blocks), half, prefers_row(actors, blocks));
            flow.size.y * flow.scale
        });
        let upper =
            Area { height: (stage.height - tallest[0].max(tallest[1]) - GAP).max(stage.height * 0.56), ..stage };
        let lower = area(stage.x, upper.bottom() + GAP, stage.width, stage.height - upper.height - GAP);
        let [left, _, right] = share(actors, [zones[0], &Vec::new(), zones[2]], lower, is_narrow);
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
            (_, false, _) => [0.46, 0.08, 0.46],
            _ => {
                let sides = [f32::from(left) * 0.3, f32::from(right) * 0.3];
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
fn fill(actors: &mut [Actor], blocks: &[Block], room: Area) {
    // One block that is too large shrinks alone, or it would take the others with it.
    for block in blocks {
        block.put(actors, room.center(), room.scale_for(block.area(actors).size()).min(1.0));
    }
    let is_row = prefers_row(actors, blocks);
    let mut flow = Flow::best(&sizes(actors, blocks), room, is_row);
    // A handful of small things would be lost on the page, so they are shown closer.
    if !is_row && blocks.iter().flat_map(|block| &block.0).count() > 1 {
        flow.scale = flow.scale.max((room.scale_for(flow.size) * 0.72).min(1.6));
    }
    let air = (room.size() / (flow.size * flow.scale).max(Vec2::ONE))
        .min(vec2(if is_row { 1.9 } else { 1.1 }, 1.1))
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
        if let Some(center) = travel::nearest_free(wanted, size, layout.page.stage(), &others) {
            block.put(&mut layout.actors, center, 1.0);
        }
    }
}
