//! Pieces that a poster takes out of the common flow (§8.3): those that bleed, are cut by the edge,
//! enclose the others or cross the figures. Each claims its part of the sheet, and leaves the rest.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{PieceKind, Side, Word};
use retablo_mesa::timeline::Span;

use super::blocks::Block;
use super::setup::Setup;
use super::{Actor, GAP, Layout, Spot, zones};
use crate::cast::puppet::BODY;
use crate::geometry::{Area, area};
use crate::material::Art;
use crate::poster::letters::Sign;
use crate::poster::story::{PAST, Swap};
use crate::poster::{fields, shapes};

/// Nothing more is claimed of a stage with a side shorter than this.
const SMALLEST_STAGE: f32 = 330.0;

/// Under the cast, and over every other piece.
const BEHIND: f32 = -3.5;
const IN_FRONT: f32 = 0.5;

/// Places the blocks that claim part of the stage, and returns the others.
pub fn stake(layout: &mut Layout, setup: &Setup, mut blocks: Vec<Block>, is_crossed: bool) -> Vec<Block> {
    let mut left = blocks.len() + usize::from(is_crossed);
    blocks.retain(|block| {
        let is_alone = left == 1 && !setup.has_forest && !setup.has("centro vacio");
        let mut claim = Claim { layout, block, setup, is_alone };
        let is_placed = claim.layout.stage.size().min_element() >= SMALLEST_STAGE && claim.stake().is_some();
        if is_placed {
            left -= 1;
            block.0.iter().for_each(|&index| layout.actors[index].is_staged = true);
        }
        !is_placed
    });
    blocks
}

struct Claim<'a> {
    layout: &'a mut Layout,
    block: &'a Block,
    setup: &'a Setup<'a>,
    is_alone: bool,
}

impl Claim<'_> {
    fn actor(&self) -> &Actor {
        &self.layout.actors[self.block.0[0]]
    }

    fn stake(&mut self) -> Option<()> {
        let (actor, is_single) = (self.actor(), self.block.0.len() == 1);
        let (placement, sign) = (&actor.presence.placement, actor.sign.as_ref());
        let is_photograph = matches!(actor.presence.piece.kind, PieceKind::Photo(_) | PieceKind::Video(_));
        let is_masked = self.layout.actors.iter().any(|actor| actor.role() == Some("mascara"));
        let is_broken = sign.is_some_and(|sign| sign.has("rota por el borde"));
        match (placement.crop, placement.size) {
            // A puppet's body already runs off the foot of the frame.
            (Some(crop), _) if actor.puppet.is_some() && crop.ends_with("abajo") => None,
            (Some(crop), _) => self.cut(crop),
            _ if is_broken => self.cut("borde"),
            _ if sign.is_some() && is_single => self.sign(),
            (_, size) if is_photograph && is_single && (size == Some("a sangre") || is_masked) => self.cover(),
            (_, Some("gigante" | "a sangre")) if actor.is_picture() && actor.puppet.is_none() && is_single => {
                self.tower()
            }
            _ => None,
        }
    }

    fn sign(&mut self) -> Option<()> {
        let (stage, sheet, side) = (self.layout.stage, self.layout.page.sheet, zones::side(self.actor()));
        let sign = self.actor().sign.as_ref()?;
        let bleeds = sign.has("a sangre") || self.actor().presence.placement.size == Some("a sangre");
        let column = self.setup.compositions.iter().find(|word| word.starts_with("columna"));
        let short = stage.size().min_element();
        let across = |part: Area| {
            if stage.width > sheet.width * 0.8 { Area { x: 0.0, width: sheet.width, ..part } } else { part }
        };
        let (room, stretch) = match (sign.role().map(|(role, _)| role), sign.shape(), column) {
            (_, Some(shape), _) if shapes::encloses(shape) => {
                self.layout.stage = shapes::mouth(shape, stage);
                (stage, 1.0)
            }
            (Some("cielo"), ..) => (across(self.take(Side::Top, short * 0.4, 6.0)), 1.0),
            (Some("suelo"), ..) => (across(self.take(Side::Bottom, short * 0.27, 0.0)), 1.0),
            (Some(_), ..) => return None,
            (_, _, Some(column)) if sign.has("en columna") => {
                let (width, is_left) = (sheet.width * fields::COLUMN, column.ends_with("izquierda"));
                let taken = width + GAP - (stage.x - sheet.x).min(width);
                let part = self.take(if is_left { Side::Left } else { Side::Right }, taken, GAP);
                let x = if is_left { part.x - self.layout.page.stage().x } else { part.x + GAP };
                (Area { x, width, ..part }.grown(-GAP, 0.0), 1.0)
            }
            _ if !bleeds => return None,
            _ if self.is_alone && !matches!(side, Some(Side::Top | Side::Bottom)) => (across(stage), 1.7),
            _ if sign.has("en columna") => (
                self.take(side.filter(|side| *side == Side::Right).unwrap_or(Side::Left), stage.width * 0.24, GAP),
                1.0,
            ),
            _ => {
                let edge = side.filter(|side| *side == Side::Bottom).unwrap_or(Side::Top);
                (across(self.take(edge, (stage.height * 0.5).min(sheet.width * 0.45), GAP * 0.6)), 2.2)
            }
        };
        fill(self.layout, self.block.0[0], room, stretch);
        Some(())
    }

    /// A photograph that bleeds lies under everything, and fills the sheet.
    fn cover(&mut self) -> Option<()> {
        let (sheet, actor) = (self.layout.page.sheet, &mut self.layout.actors[self.block.0[0]]);
        let scale = (sheet.size() / actor.art.bounds().size()).max_element() * 1.12;
        (actor.home, actor.layer) = (Spot { center: sheet.center(), scale, degrees: 0.0 }, BEHIND * 2.0);
        Some(())
    }

    /// A picture out of all scale: its top is in the frame, and the rest runs off the foot and the side.
    fn tower(&mut self) -> Option<()> {
        let (sheet, stage, size) =
            (self.layout.page.sheet, self.layout.stage, self.block.area(&self.layout.actors).size());
        let flank = zones::side(self.actor()).filter(|side| *side == Side::Left).unwrap_or(Side::Right);
        let is_beside = !self.is_alone && !self.layout.page.is_upright();
        let part = match self.is_alone {
            true => stage,
            false if is_beside => self.take(flank, stage.width * 0.48, GAP),
            false => self.take(Side::Bottom, stage.height * 0.55, GAP),
        };
        let scale = ((sheet.bottom() - part.y) * 1.25 / size.y).min(part.width * 1.45 / size.x);
        let outwards = if flank == Side::Left { -1.0 } else { 1.0 } * f32::from(is_beside);
        let x = part.center().x + outwards * (size.x * scale - part.width).max(0.0) / 2.0;
        let top = part.y.max(sheet.bottom() - size.y * scale * 0.85);
        self.block.put(&mut self.layout.actors, vec2(x, top + size.y * scale / 2.0), scale);
        self.layout.actors[self.block.0[0]].layer = BEHIND;
        Some(())
    }

    /// Enlarges the block and pushes it over an edge of the sheet, as far as the safeguard allows.
    fn cut(&mut self, crop: Word) -> Option<()> {
        let (sheet, stage, side) = (self.layout.page.sheet, self.layout.stage, zones::side(self.actor()));
        let flank = side.filter(|side| *side == Side::Left).unwrap_or(Side::Right);
        let edge = match crop.rsplit(' ').next()? {
            "izquierda" => Side::Left,
            "derecha" => Side::Right,
            "arriba" | "frente" => Side::Top,
            "abajo" => Side::Bottom,
            _ => flank,
        };
        // The way to an edge that another piece has taken is shut.
        let whole = self.layout.page.stage();
        let distance = |stage: Area| match edge {
            Side::Left => stage.x,
            Side::Right => stage.right(),
            Side::Top => stage.y,
            _ => stage.bottom(),
        };
        if (distance(stage) - distance(whole)).abs() > GAP {
            return None;
        }
        let root = &mut self.layout.actors[self.block.0[0]];
        if let Some(puppet) = &mut root.puppet {
            puppet.shows_name = !crop.ends_with("frente");
            root.art.crop(Area { height: BODY.height * if puppet.shows_name { 0.62 } else { 0.4 }, ..BODY });
        }
        let (actor, size) = (self.actor(), self.block.area(&self.layout.actors).size());
        let is_sideways = matches!(edge, Side::Left | Side::Right);
        let extent = if is_sideways { size.x } else { size.y };
        let must_be_read = |&index: &usize| self.layout.actors[index].must_be_read();
        let must_be_read = self.block.0.iter().any(must_be_read);
        if must_be_read && (self.block.0.len() > 1 || edge == Side::Bottom && self.setup.has_subtitles) {
            return None;
        }
        let lost = match &actor.sign {
            Some(sign) if must_be_read && is_sideways => (sign.end_letter() * 0.4 * actor.home.scale / extent).min(0.2),
            Some(_) if must_be_read => 0.14,
            _ if must_be_read => (10.0 * actor.home.scale / extent).min(0.06),
            _ if actor.puppet.is_some() && is_sideways => 0.2,
            _ if crop.ends_with("frente") => 0.2,
            _ if actor.puppet.is_some() => 0.07,
            _ => 0.28,
        };
        let (stands, most) = (actor.stands(), if actor.is_picture() || actor.sign.is_some() { 6.0 } else { 1.6 });
        let is_wide = size.x > size.y * 1.5 || self.layout.page.is_upright() && !stands;
        let part = match edge {
            _ if self.is_alone => stage,
            Side::Top | Side::Bottom if is_wide => self.take(edge, stage.height * 0.42, GAP),
            _ if is_wide => {
                self.take(side.filter(|side| *side == Side::Bottom).unwrap_or(Side::Top), stage.height * 0.5, GAP)
            }
            _ => self.take(
                if is_sideways { edge } else { flank },
                stage.width * if is_sideways { 0.42 } else { 0.5 },
                GAP,
            ),
        };
        let reaching = part.union(match edge {
            Side::Left => Area { x: sheet.x, width: 0.0, ..part },
            Side::Right => Area { x: sheet.right(), width: 0.0, ..part },
            Side::Top => Area { y: sheet.y, height: 0.0, ..part },
            _ => Area { y: sheet.bottom(), height: 0.0, ..part },
        });
        let axis = if is_sideways { Vec2::X } else { Vec2::Y };
        let scale = reaching.scale_for(size * (Vec2::ONE - axis * lost)).min(most);
        let outwards = if matches!(edge, Side::Left | Side::Top) { -axis } else { axis };
        let mut center = reaching.center() + outwards * (reaching.size() / 2.0 - size * scale * (0.5 - lost));
        if stands && is_sideways {
            center.y = part.bottom() - size.y * scale / 2.0;
        }
        self.block.put(&mut self.layout.actors, center, scale);
        if is_sideways && !is_wide && !self.is_alone {
            // What it does not fill of its column goes back to the others.
            let used = reaching.width.min(size.x * scale * (1.0 - lost)) - (reaching.width - part.width);
            self.layout.stage = stage;
            self.take(edge, used.max(0.0), GAP);
        }
        Some(())
    }

    /// A strip along one side of the stage, which shrinks by that and by `gap`.
    fn take(&mut self, side: Side, depth: f32, gap: f32) -> Area {
        let Area { x, y, width, height } = self.layout.stage;
        let taken = depth + gap;
        let (strip, rest) = match side {
            Side::Left => (area(x, y, depth, height), area(x + taken, y, width - taken, height)),
            Side::Right => (area(x + width - depth, y, depth, height), area(x, y, width - taken, height)),
            Side::Bottom => (area(x, y + height - depth, width, depth), area(x, y, width, height - taken)),
            _ => (area(x, y, width, depth), area(x, y + taken, width, height - taken)),
        };
        self.layout.stage = rest;
        strip
    }
}

/// Sets a sign anew for `room`, and lays it there.
fn fill(layout: &mut Layout, index: usize, room: Area, stretch: f32) {
    let actor = &mut layout.actors[index];
    let Some(sign) = &mut actor.sign else { return };
    sign.stretch = stretch;
    sign.set(room.size());
    actor.art = Art::new(actor.art.dice.clone());
    sign.draw_at_rest(&mut actor.art);
    actor.home =
        Spot { center: room.center(), scale: room.scale_for(actor.art.bounds().size()).min(1.0), degrees: 0.0 };
    actor.is_staged = true;
}

/// The sign that lies across the figures, and where: from and to how far down them, and how near.
pub struct Crossing {
    index: usize,
    down: (f32, f32),
    layer: f32,
}

impl Crossing {
    /// Takes it out of `blocks`. A sign in front keeps under the faces.
    pub fn among(layout: &Layout, setup: &Setup, blocks: &mut Vec<Block>) -> Option<Self> {
        let has_picture = blocks.iter().any(|block| layout.actors[block.0[0]].is_picture());
        let crossing = |block: &Block| {
            let [index] = block.0[..] else { return None };
            let sign = layout.actors[index].sign.as_ref().filter(|sign| !sign.shape().is_some_and(shapes::encloses))?;
            let (down, layer) = match (sign.role().map(|(role, _)| role), sign.covers()) {
                (Some("barandilla"), _) => ((0.62, 1.0), IN_FRONT),
                (Some("cuchilla"), _) => ((0.4, 1.0), IN_FRONT),
                (Some("persiana" | "mascara"), _) => ((0.0, 1.0), IN_FRONT),
                (Some(_), _) => return None,
                _ if !has_picture => return None,
                (_, Some(true)) => ((0.42, 1.0), IN_FRONT),
                (_, Some(false)) => ((0.0, 0.72), BEHIND),
                _ if setup.has("la letra corta a la figura") => ((0.44, 0.78), IN_FRONT),
                _ if setup.has("la letra delante de la figura") => ((0.42, 1.0), IN_FRONT),
                _ if setup.has("figura delante de la letra") => ((0.0, 0.72), BEHIND),
                _ => return None,
            };
            Some(Self { index, down, layer })
        };
        let (place, crossing) = blocks.iter().enumerate().find_map(|(place, block)| Some((place, crossing(block)?)))?;
        blocks.remove(place);
        Some(crossing)
    }

    /// `body` is where the figures are. Every other text is outside it.
    pub fn lay(&self, layout: &mut Layout, setup: &Setup, body: Area) {
        let (from, to) = self.down;
        let pictures = layout.actors.iter().filter(|actor| actor.is_picture() && !actor.is_background());
        let figures = pictures.map(|actor| actor.area(actor.home)).reduce(Area::union).unwrap_or(body);
        // What starts at the top spans the stage. The rest is measured on the figures, whatever their size.
        let (top, foot) = match from > 0.0 {
            true => (figures.y.clamp(body.y, body.center().y.max(body.bottom() - 200.0)), body.bottom()),
            false if to < 1.0 => (body.y.max(figures.y - figures.height * 0.8), body.bottom()),
            false => (body.y.max(body.bottom() - body.width * 1.1), body.bottom()),
        };
        let room = Area { y: top + (foot - top) * from, height: (foot - top) * (to - from), ..body };
        let sign = layout.actors[self.index].sign.as_mut();
        let cuts = setup.has("la letra corta a la figura");
        sign.into_iter().for_each(|sign| sign.has_band = cuts && sign.role().is_none() && sign.covers().is_none());
        fill(layout, self.index, room, 1.8);
        for actor in layout.actors.iter_mut().filter(|actor| actor.must_be_read() && actor.carrier.is_none()) {
            actor.layer = IN_FRONT * 2.0;
        }
        layout.actors[self.index].layer = self.layer;
    }
}

/// The actors that take the place of a letter.
pub fn stand_ins(layout: &Layout) -> Vec<usize> {
    let signs = layout.actors.iter().filter_map(|actor| actor.sign.as_ref());
    let pieces = signs.flat_map(Sign::swaps).filter_map(|(piece, ..)| layout.index_of(piece));
    pieces.filter(|&index| layout.actors[index].sign.is_none()).collect()
}

/// Stands each of them in its letter's place, from when it is turned into until it turns back.
pub fn swap(layout: &mut Layout) {
    for index in 0..layout.actors.len() {
        let word = &layout.actors[index];
        let (transform, layer) = (word.transform(word.home), word.layer);
        for (piece, cell, way, span) in word.sign.iter().flat_map(Sign::swaps).collect::<Vec<_>>() {
            let Some(other) = layout.index_of(piece).filter(|&other| layout.actors[other].sign.is_none()) else {
                continue;
            };
            let (actor, cell) = (&mut layout.actors[other], cell.transformed(transform));
            if actor.puppet.is_some() {
                actor.art.crop(BODY);
            }
            let size = actor.art.bounds().size();
            let scale = cell.grown(cell.width * 0.03, cell.height * 0.06).scale_for(size);
            let scale = if actor.puppet.is_some() { cell.height * 1.08 / size.y } else { scale };
            let center =
                if actor.stands() { cell.at(0.5, 1.0) - vec2(0.0, size.y * scale / 2.0) } else { cell.center() };
            (actor.home, actor.is_staged, actor.layer) = (Spot { center, scale, degrees: 0.0 }, true, layer + 2.5);
            let half = Span { end: span.start.midpoint(span.end), ..span };
            match way {
                Swap::ToFigure if span != PAST => actor.presence.enters = Some(Span { start: half.end, ..span }),
                Swap::ToLetter => actor.presence.leaves = Some(half),
                _ => {}
            }
        }
    }
}
