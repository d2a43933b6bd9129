//! Relational placement (§5.6): pieces that name each other are joined into one rigid block.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Destination, Place, Side, Target, Verb, Word};
use retablo_mesa::timeline::{Cue, Presence};

use super::{Actor, GAP, Layout};
use crate::cast::puppet::{BODY, body_part};
use crate::geometry::{Area, clock};

/// How far one piece tucks under another that is `delante de` it: margins, not words.
const TUCK: f32 = 20.0;

/// Indices of actors. The first is the one that the others were placed by.
#[derive(Clone, Debug, Default)]
pub struct Block(pub Vec<usize>);

impl Block {
    pub fn area(&self, actors: &[Actor]) -> Area {
        self.0.iter().map(|&index| actors[index].area(actors[index].home)).reduce(Area::union).unwrap_or_default()
    }

    pub fn has_feet(&self, actors: &[Actor]) -> bool {
        self.0.iter().any(|&index| actors[index].stands() || matches!(actors[index].role(), Some("muro" | "porteria")))
    }

    /// Scales it about its middle, which then goes to `center`.
    pub fn put(&self, actors: &mut [Actor], center: Vec2, scale: f32) {
        let middle = self.area(actors).center();
        for &index in &self.0 {
            let home = &mut actors[index].home;
            home.center = center + (home.center - middle) * scale;
            home.scale *= scale;
        }
    }

    fn shift(&self, actors: &mut [Actor], by: Vec2) {
        self.0.iter().for_each(|&index| actors[index].home.center += by);
    }
}

/// `own` are the beat's cues and `earlier` its shot's, latest first. The actors that are `apart` are left out.
pub fn join(layout: &mut Layout, own: &[Cue], earlier: &[&Cue], apart: &[usize]) -> Vec<Block> {
    let loose =
        (0..layout.actors.len()).filter(|index| !layout.actors[*index].is_background() && !apart.contains(index));
    let mut joiner = Joiner { blocks: loose.map(|index| Block(vec![index])).collect(), layout };
    for index in 0..joiner.layout.actors.len() {
        joiner.relate(index);
    }
    // A group holds for the rest of its shot, until a later one takes a member or a member walks off.
    let mut grouped: Vec<&Target> = Vec::new();
    for (index, cue) in own.iter().chain(earlier.iter().copied()).enumerate() {
        let Verb::Group { members, arrangement } = &cue.verb else { continue };
        let actor = |member: &Target| joiner.layout.actor(member.piece()?);
        let has_left = |member: &Target| actor(member).is_some_and(|actor| actor.presence.moved_to.is_some());
        if index < own.len() || !members.iter().any(|member| grouped.contains(&member) || has_left(member)) {
            joiner.group(members, arrangement);
            grouped.extend(members);
        }
    }
    joiner.blocks.into_iter().filter(|block| !block.0.is_empty()).collect()
}

/// Its placement's place, unless an earlier beat moved it.
pub fn place_of(presence: &Presence) -> Option<Place> {
    match &presence.moved_to {
        None | Some(Destination::OffScreen(_)) => presence.placement.place.clone(),
        Some(Destination::Target(target)) => {
            Some(Place::Beside { relation: "junto a", target: target.clone(), gap: None })
        }
        Some(Destination::Side(side)) => Some(Place::Side(*side)),
        Some(Destination::Place("borde")) => Some(Place::Side(Side::Right)),
        Some(Destination::Place("suelo")) => Some(Place::Side(Side::Bottom)),
        Some(Destination::Place("cielo")) => Some(Place::Side(Side::Top)),
        Some(Destination::Place(_)) => Some(Place::Side(Side::Centre)),
    }
}

struct Joiner<'a> {
    layout: &'a mut Layout,
    /// One that was joined to another is left empty.
    blocks: Vec<Block>,
}

impl Joiner<'_> {
    fn block_of(&self, actor: usize) -> Option<usize> {
        self.blocks.iter().position(|block| block.0.contains(&actor))
    }

    fn relate(&mut self, index: usize) -> Option<()> {
        let place = place_of(&self.layout.actors[index].presence)?;
        let (Place::Beside { target, .. } | Place::Body { owner: target, .. } | Place::Flight { to: target, .. }) =
            &place
        else {
            return None;
        };
        let target = self.layout.index_of(target.piece()?)?;
        let (from, to) = (self.block_of(index)?, self.block_of(target)?);
        if from == to {
            return None;
        }
        let joined = std::mem::take(&mut self.blocks[from]);
        let (center, way_out) = match place {
            Place::Body { part, .. } => self.carry(index, &joined, target, part),
            Place::Beside { relation, gap, .. } => self.beside(index, target, relation, gap),
            _ => self.beside(index, target, "sobre", None),
        };
        let actors = &mut self.layout.actors;
        let shift = center - actors[index].home.center;
        joined.shift(actors, shift);
        let collides = |actors: &[Actor]| {
            let area = |index: usize| actors[index].area(actors[index].home).grown(GAP / 4.0, GAP / 4.0);
            let mut pairs = joined.0.iter().flat_map(|&one| self.blocks[to].0.iter().map(move |&other| (one, other)));
            pairs.any(|(one, other)| (one, other) != (index, target) && area(one).overlaps(area(other)))
        };
        let mut step = 8.0;
        while collides(actors) {
            joined.shift(actors, way_out * step);
            step *= 1.2;
        }
        self.blocks[to].0.extend(joined.0);
        Some(())
    }

    /// Where a piece goes by its target, and the way to look for room if that is taken.
    fn beside(&self, index: usize, target: usize, relation: Word, gap: Option<f64>) -> (Vec2, Vec2) {
        let (actor, target) = (&self.layout.actors[index], &self.layout.actors[target]);
        let (own, other) = (actor.area(actor.home), target.area(target.home));
        let gap = gap.map_or(GAP * 0.7, |units| (units as f32 * 90.0).clamp(0.0, 400.0));
        let apart = (own.size() + other.size()) / 2.0;
        let inwards = if place_of(&target.presence) == Some(Place::Side(Side::Right)) { -1.0 } else { 1.0 };
        let feet_level = if actor.stands() || target.stands() && own.height > other.height {
            (other.height - own.height) / 2.0
        } else {
            0.0
        };
        let (offset, way_out) = match relation {
            "bajo" => (vec2(0.0, apart.y + gap), Vec2::Y),
            "sobre" => (vec2(0.0, -apart.y - gap), Vec2::NEG_Y),
            "delante de" | "detras de" if actor.stands() || target.stands() => {
                (vec2(inwards * (apart.x - TUCK * 1.5), (other.height - own.height) / 2.0), Vec2::X * inwards)
            }
            "delante de" => (vec2(other.width * 0.3, apart.y - TUCK), Vec2::X),
            "detras de" => {
                (vec2(-other.width * 0.3, -apart.y + if actor.art.is_paper() { TUCK } else { 0.0 }), Vec2::NEG_X)
            }
            _ => (vec2(inwards * (apart.x + gap), feet_level), Vec2::X * inwards),
        };
        (other.center() + offset, way_out)
    }

    /// Shrinks a piece to a size that a body can hold, and finds its part.
    fn carry(&mut self, index: usize, block: &Block, owner: usize, part: Word) -> (Vec2, Vec2) {
        let actors = &mut self.layout.actors;
        let carrier = &actors[owner];
        let body = if carrier.puppet.is_some() {
            BODY.transformed(carrier.transform(carrier.home))
        } else {
            carrier.area(carrier.home)
        };
        let shown = carrier.area(carrier.home);
        let inwards = if place_of(&carrier.presence) == Some(Place::Side(Side::Right)) { -1.0 } else { 1.0 };
        let scale =
            Area::around(Vec2::ZERO, 230.0, 150.0).scale_for(actors[index].area(actors[index].home).size()).min(0.8);
        block.put(actors, Vec2::ZERO, scale);
        actors[index].carrier = Some(owner);
        let (own, along) = (actors[index].area(actors[index].home), body_part(part));
        let outwards = (along.x - 0.5) * (body.width + own.width * 0.7);
        let (across, up) = actors[index].presence.placement.offset.unwrap_or_default();
        let nudge = (vec2(across as f32, -up as f32) * 90.0).clamp_length_max(body.height / 2.0);
        let outwards = outwards + inwards * nudge.x;
        let y = nudge.y + body.at(0.5, along.y).y - if along.y < 0.0 { own.height * 0.35 } else { 0.0 };
        (vec2(body.center().x + inwards * outwards, y.min(shown.bottom() - own.height / 2.0)), Vec2::X * inwards)
    }

    fn group(&mut self, members: &[Target], arrangement: Word) {
        let mut indices: Vec<usize> = Vec::new();
        for block in members.iter().filter_map(|member| self.block_of(self.layout.index_of(member.piece()?)?)) {
            if !indices.contains(&block) {
                indices.push(block);
            }
        }
        let Some(&first) = indices.first() else { return };
        let members: Vec<Block> = indices.iter().map(|&index| std::mem::take(&mut self.blocks[index])).collect();
        let actors = &mut self.layout.actors;
        for (place, block) in members.iter().enumerate() {
            if let ([only], Some(degrees)) = (&block.0[..], turn(arrangement, place, members.len())) {
                actors[*only].home.degrees = degrees;
            }
        }
        let sizes: Vec<Vec2> = members.iter().map(|block| block.area(actors).size()).collect();
        let is_standing = members.iter().any(|block| actors[block.0[0]].stands());
        for (block, center) in members.iter().zip(arrange(arrangement, &sizes, is_standing)) {
            block.put(actors, center, 1.0);
        }
        self.blocks[first] = Block(members.into_iter().flat_map(|block| block.0).collect());
    }
}

/// From -1 for the first of `count` to 1 for the last.
fn spread(place: usize, count: usize) -> f32 {
    if count > 1 { place as f32 / (count - 1) as f32 * 2.0 - 1.0 } else { 0.0 }
}

fn turn(arrangement: Word, place: usize, count: usize) -> Option<f32> {
    let alternate = if place.is_multiple_of(2) { -1.0 } else { 1.0 };
    match arrangement {
        "en abanico" => Some(spread(place, count) * 16.0),
        "como flores" => Some(alternate * 9.0),
        "amontonados" => Some(alternate * 5.0),
        _ => None,
    }
}

/// On a ring that is wider than it is tall, as the stage is.
fn on_ring(place: usize, count: usize) -> Vec2 {
    clock(place as f32 / count as f32) * vec2(1.5, 1.0)
}

/// The least at which no two boxes on a ring touch, and its middle is clear.
fn ring_radius(sizes: &[Vec2]) -> f32 {
    let count = sizes.len();
    let parting = |apart: Vec2, extent: Vec2| (extent / apart.abs().max(Vec2::splat(1e-4))).min_element();
    let of_one = |one: usize| {
        let from =
            |other| parting(on_ring(one, count) - on_ring(other, count), (sizes[one] + sizes[other]) / 2.0 + GAP);
        (0..one).map(from).fold(parting(on_ring(one, count), sizes[one] / 2.0 + GAP * 1.5), f32::max)
    };
    (0..count).map(of_one).fold(0.0, f32::max)
}

/// The centres of boxes of these sizes in a `DISPOSICION`.
fn arrange(arrangement: Word, sizes: &[Vec2], is_standing: bool) -> Vec<Vec2> {
    let (count, cell) = (sizes.len(), sizes.iter().copied().fold(Vec2::ZERO, Vec2::max) + GAP * 0.6);
    let (mut before, radius) = (Vec2::ZERO, ring_radius(sizes));
    let center = |(place, &size): (usize, &Vec2)| {
        let (along, order, odd) = (before + size / 2.0, place as f32, (place % 2) as f32);
        before += size;
        match arrangement {
            "en columna" => vec2(0.0, along.y + order * GAP * 0.6),
            "amontonados" => {
                // Each covers only the margin of the one under it.
                let tucked: f32 = sizes[..=place].windows(2).map(|pair| pair[0].y.min(pair[1].y) * 0.34).sum();
                vec2((odd - 0.5) * cell.x * 0.24, tucked - along.y)
            }
            "en abanico" => {
                vec2(along.x + order * 4.0, spread(place, count).powi(2) * cell.x * 0.14 * count as f32 / 2.0)
            }
            "como flores" => vec2(order * cell.x * 0.55, -odd * cell.y),
            "en corro" => on_ring(place, count) * radius,
            "en rejilla" => {
                let columns = (count as f32).sqrt().ceil() as usize;
                vec2((place % columns) as f32, (place / columns) as f32) * cell
            }
            _ => {
                let gap = if arrangement == "en fila holgados" { GAP * 3.5 } else { GAP * 0.7 };
                vec2(along.x + order * gap, if is_standing { -size.y / 2.0 } else { 0.0 })
            }
        }
    };
    sizes.iter().enumerate().map(center).collect()
}
