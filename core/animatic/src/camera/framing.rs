//! From a setup in words to a rig in numbers, for one layout.

use glam::{Vec2, vec2};
use retablo_mesa::ir::Word;

use super::hand;
use super::rig::Rig;
use super::setup::{Aim, Framing, Grip, Setup};
use super::subject::{self, body, face};
use crate::cast::puppet::BODY;
use crate::compose::{Actor, Layout, Spot};
use crate::geometry::Area;
use crate::moment::Moment;
use crate::play::motion;

/// What is left between text and the frame's edge, for the operator's hand to use up.
const MARGIN: f32 = 26.0;

const WIDEST: f32 = 0.62;
const TIGHTEST: f32 = 12.0;

pub const FISH_EYE: f32 = 0.5;

/// `moment.at` is the time of the action. `spin` is how far a horizon that turns has turned.
pub fn rig(moment: &Moment, setup: &Setup, spin: f32) -> Rig {
    let (aim, page) = (&setup.aim, &moment.layout.page);
    let (mut rig, mut scale) = (Rig::REST, 1.0);
    scale *= fit_lens(&mut rig, moment, setup) * take_angle(&mut rig, setup);
    rig.roll += match setup.horizon.or(moment.look().words("horizonte").first().copied()) {
        Some("se inclina") => 8.0,
        Some("gira") => {
            scale *= if aim.subject.is_none() { room_to_spin(&moment.layout) } else { 1.0 };
            spin
        }
        _ => 0.0,
    };
    let held = match aim.grip {
        Grip::Still { beat, .. } => moment.film.layout(beat),
        _ => moment.layout.clone(),
    };
    let actor = aim.subject.and_then(|piece| held.actor(piece));
    let target = match actor {
        Some(actor) => Target::on(moment, &held, actor, aim, &mut rig),
        None => Target::general(&moment.layout, aim),
    };
    rig.approach((scale * target.scale).clamp(WIDEST, TIGHTEST) / target.zoom, target.remoteness);
    rig.focal *= target.zoom;
    rig.aim(page.sheet, target.point + aim.stray * page.sheet.size(), target.anchor, target.remoteness);
    let step = page.sheet.height / rig.scale(0.0);
    rig.truck.y -= step * (0.24 * aim.crane + 0.1 * aim.tilt);
    rig.pan.y -= page.sheet.height * (0.12 * aim.tilt - 0.07 * aim.crane);
    let is_steady = matches!(aim.grip, Grip::Framed { .. } | Grip::Still { .. }) && aim.stray == Vec2::ZERO;
    if let Some(actor) = actor.filter(|_| is_steady && matches!(aim.framing, Framing::Loose | Framing::Size(_))) {
        let spot = whereabouts(moment, &held, actor, aim.grip);
        spare_texts(&mut rig, &moment.layout, actor, spot, aim.framing == Framing::Loose && aim.zoom == 1.0);
    }
    if let Some(drift) = setup.drift {
        hand::drift(&mut rig, moment, drift);
    }
    if rig != Rig::REST {
        keep_legible(&mut rig, moment, aim, actor.is_some());
    }
    rig
}

/// Gives how much the lens enlarges the action, which a dolly has all but made up for.
fn fit_lens(rig: &mut Rig, moment: &Moment, setup: &Setup) -> f32 {
    let is_lens = |word: &Word| matches!(*word, "gran angular" | "normal" | "ojo de pez" | "teleobjetivo");
    let is_cramped = setup.aim.grip == Grip::Mounted || setup.aim.framing == Framing::LookingOut;
    let declared = moment.look().words("camara").iter().copied().rfind(is_lens);
    let (focal, scale, bulge) = match setup.lens.or(declared).or(is_cramped.then_some("gran angular")) {
        Some("gran angular") => (0.66, 0.92, 0.0),
        Some("ojo de pez") => (0.6, 0.94, FISH_EYE),
        Some("teleobjetivo") => (1.9, 1.12, 0.0),
        _ => (1.0, 1.0, 0.0),
    };
    rig.focal = (focal * setup.aim.vertigo).clamp(0.4, 4.0);
    rig.distortion.bulge = bulge;
    scale
}

/// The shot's height, front and mode. Gives how much they enlarge the action.
fn take_angle(rig: &mut Rig, setup: &Setup) -> f32 {
    let (sink, lean) = match setup.height {
        Some("contrapicado") => (120.0, 0.13),
        Some("nadir") => (320.0, 0.26),
        Some("picado") => (-130.0, -0.13),
        Some("cenital") => (-340.0, -0.24),
        _ => (0.0, 0.0),
    };
    let (slide, turn) = match setup.front {
        Some("tres cuartos") => (110.0, 0.0),
        Some("escorzo") => (210.0, 0.13),
        Some("perfil") => (330.0, 0.0),
        Some("espalda") => (-330.0, 0.0),
        _ => (0.0, 0.0),
    };
    rig.swing = vec2(slide * (1.0 - setup.aim.orbit.abs()) + 380.0 * setup.aim.orbit, sink);
    rig.distortion.keystone = vec2((turn + 0.16 * setup.aim.orbit).clamp(-0.2, 0.2), lean);
    rig.roll = if setup.is_dutch { -14.0 } else { 0.0 };
    let (relief, askew, scale) = match setup.mode {
        Some("cartel") => (0.0, 0.0, 1.04),
        Some("documento") => (0.0, -1.2, 0.95),
        _ => (1.0, 0.0, 1.0),
    };
    (rig.relief, rig.roll) = (relief, rig.roll + askew);
    scale
}

/// A point of a plane, where it is to be on the screen, and how large.
struct Target {
    point: Vec2,
    remoteness: f32,
    anchor: Vec2,
    scale: f32,
    /// The part of `scale` that the lens gives.
    zoom: f32,
}

impl Target {
    /// On nobody.
    fn general(layout: &Layout, aim: &Aim) -> Self {
        let (stage, mut scale) = (layout.page.stage(), aim.push * aim.zoom);
        let mut point = stage.center();
        match aim.framing {
            Framing::Size(size) => scale *= fill(size) / fill("conjunto"),
            Framing::Awkward("cuadro vacio") => {
                scale = 1.7;
                point = vacancy(layout, scale, point, |actor| subject::can_be_framed(&actor.presence));
            }
            _ if aim.subject.is_some() => scale = 1.0,
            _ => {}
        }
        // Closing in on puppets loses their feet, not their heads.
        let heads = layout.actors.iter().filter(|actor| actor.puppet.is_some()).map(|actor| body(actor, actor.home).y);
        if let Some(top) = heads.reduce(f32::min).filter(|_| !matches!(aim.framing, Framing::Awkward(_))) {
            point.y = point.y.min(top.max(stage.y) + stage.height / 2.0 / scale.max(1.0));
        }
        Self { point, remoteness: 0.0, anchor: stage.center(), scale, zoom: aim.zoom }
    }

    fn on(moment: &Moment, layout: &Layout, actor: &Actor, aim: &Aim, rig: &mut Rig) -> Self {
        let (sheet, stage) = (layout.page.sheet, under_captions(layout));
        let spot = whereabouts(moment, layout, actor, aim.grip);
        // Its size at rest, so that the lens does not pump as it squashes and turns.
        let steady = Spot { center: spot.center.clamp(Vec2::ZERO, sheet.size().max(actor.home.center)), ..actor.home };
        let (body, face) = (body(actor, steady), face(actor, steady));
        let of_size = |size| match actor.puppet {
            Some(_) => {
                (stage.height / (BODY.height * shown(size)) * BODY.height / body.height).min(stage.width / body.width)
            }
            None => stage.scale_for(body.size()) * fill(size),
        };
        let tall = |share: f32| sheet.size().min_element() * share / face.height;
        let faces_right = if actor.home.center.x <= sheet.center().x { 1.0 } else { -1.0 };
        let (mut point, mut anchor) = (None, stage.center());
        let scale = match aim.framing {
            Framing::Loose | Framing::LookingOut => 1.0,
            Framing::Size(size) => of_size(size),
            Framing::Inside => {
                (point, anchor) = (Some(face.center()), sheet.center());
                (sheet.size() / face.size()).max_element() * 1.4
            }
            Framing::Awkward("cortado por la barbilla") => {
                (point, anchor) = (Some(face.at(0.5, 0.97)), sheet.at(0.5, 1.0));
                tall(0.7)
            }
            Framing::Awkward("cortado por la frente") => {
                (point, anchor) = (Some(face.at(0.5, 0.4)), sheet.at(0.5, 0.0));
                tall(0.7)
            }
            Framing::Awkward("demasiado cerca de") => {
                (point, anchor) = (Some(face.at(0.5, 0.72)), sheet.center());
                tall(1.7)
            }
            Framing::Awkward("aire al reves") => {
                let scale = of_size("corto");
                anchor.x += faces_right * (sheet.width - face.width * scale * 0.8).max(0.0) / 2.0;
                scale
            }
            Framing::Awkward("mirando fuera de campo") => {
                let scale = of_size("primer");
                anchor.x -= faces_right * sheet.width * 0.08;
                scale
            }
            Framing::Awkward(_) => {
                let is_speaker = |other: &Actor| other.presence.piece.id == actor.presence.piece.id;
                let others =
                    layout.actors.iter().filter(|other| !is_speaker(other) && subject::can_be_framed(&other.presence));
                let listener = others.min_by_key(|other| other.puppet.is_none());
                let wanted = listener.map_or(stage.center(), |other| subject::face(other, other.home).at(0.5, 0.8));
                (point, anchor) = (Some(vacancy(layout, 1.9, wanted, is_speaker)), sheet.center());
                1.9
            }
        };
        let mut scale = scale * aim.push * aim.zoom;
        if subject::is_text(&actor.presence) && matches!(aim.framing, Framing::Loose | Framing::Size(_)) {
            scale = short_of(scale, safe_area(layout).scale_for(body.size()));
        }
        if aim.grip == Grip::Mounted {
            rig.roll += actor.home.degrees - spot.degrees + hand::lurch(moment);
        }
        if aim.framing == Framing::LookingOut {
            let point = stage.center().lerp(body.center(), 0.3);
            return Self { point, remoteness: 0.0, anchor, scale, zoom: aim.zoom };
        }
        let under_its_crown =
            (body.y + 0.47 * stage.height / scale).clamp(face.center().y, body.center().y.max(face.center().y));
        let point = point.unwrap_or(vec2(body.center().x, under_its_crown));
        Self { point, remoteness: subject::remoteness(actor), anchor, scale, zoom: aim.zoom }
    }
}

/// The stage, less the captions at its top, which stay on the screen wherever the camera goes.
fn under_captions(layout: &Layout) -> Area {
    let stage = layout.page.stage();
    let captions = layout.actors.iter().filter(|actor| subject::is_on_the_film(&actor.presence));
    let feet = captions.map(|actor| actor.area(actor.home).bottom()).filter(|foot| *foot < stage.at(0.5, 0.35).y);
    let top = feet.map(|foot| foot + MARGIN / 2.0).fold(stage.y, f32::max);
    Area { y: top, height: stage.bottom() - top, ..stage }
}

/// Slides or backs off until each other text is wholly in the frame or wholly out, if the subject stays well inside.
fn spare_texts(rig: &mut Rig, layout: &Layout, actor: &Actor, spot: Spot, may_open: bool) {
    let sheet = layout.page.sheet;
    let seen = |rig: &Rig, actor: &Actor, spot| rig.project_area(sheet, face(actor, spot), subject::remoteness(actor));
    let is_other_text = |other: &&Actor| {
        let presence = &other.presence;
        presence.piece.id != actor.presence.piece.id && subject::can_be_framed(presence) && subject::is_text(presence)
    };
    let edges = [sheet.x, sheet.right()];
    let cut = |rig: &Rig| -> Vec<Area> {
        let resting = |other: &Actor| seen(rig, other, other.legs.last().map_or(other.home, |leg| leg.to));
        let is_cut = |text: &Area| text.overlaps(sheet) && edges.iter().any(|x| (text.x..text.right()).contains(x));
        layout.actors.iter().filter(is_other_text).map(resting).filter(is_cut).collect()
    };
    let ways_out = |text: Area| edges.map(|edge| [edge - text.x + MARGIN, edge - text.right() - MARGIN]);
    let mut shifts: Vec<f32> = cut(rig).into_iter().flat_map(ways_out).flatten().collect();
    shifts.retain(|shift| shift.abs() < sheet.width * 0.3);
    shifts.sort_by(|one, other| one.abs().total_cmp(&other.abs()));
    let across = Vec2::from_angle(-rig.roll.to_radians()) / rig.scale(0.0);
    let holds_subject = |rig: &Rig| {
        let own = seen(rig, actor, spot);
        own.x > sheet.x + 2.0 * MARGIN && own.right() < sheet.right() - 2.0 * MARGIN
    };
    let slid = |shift: &f32| Rig { truck: rig.truck - across * *shift, ..*rig };
    // A long slide leaves the subject against the edge that it looks at, so opening up a little comes first.
    let (short, long) = shifts.split_at(shifts.partition_point(|shift| shift.abs() < sheet.width * 0.14));
    let opened = (!shifts.is_empty() && may_open).then(|| {
        let is_seen = |other: &&Actor| seen(rig, other, other.home).overlaps(sheet);
        let texts = layout.actors.iter().filter(is_other_text).filter(is_seen).map(|other| (other, other.home));
        let kept = texts.chain([(actor, spot)]).map(|(actor, spot)| (face(actor, spot), subject::remoteness(actor)));
        let mut opened = *rig;
        opened.include(sheet, &kept.collect::<Vec<_>>(), under_captions(layout).grown(-MARGIN / 2.0, 0.0));
        // It slides instead of turning, so that the sky stays put.
        Rig { truck: opened.truck + (opened.pan - rig.pan) / opened.scale(0.0), pan: rig.pan, ..opened }
    });
    let opened = opened.filter(|opened| opened.scale(0.0) > 1.2);
    let others = short.iter().map(slid).chain(opened).chain(long.iter().map(slid)).filter(holds_subject);
    *rig = std::iter::once(*rig).chain(others).min_by_key(|rig| cut(rig).len()).unwrap_or(*rig);
}

/// Where the camera takes its subject to be.
fn whereabouts(moment: &Moment, layout: &Layout, actor: &Actor, grip: Grip) -> Spot {
    let course = |at: f64| motion::course(layout, actor, at.max(0.0));
    match grip {
        Grip::Framed { at } | Grip::Still { at, .. } => course(at),
        Grip::Travels => course(moment.at),
        Grip::Mounted => motion::pose(moment, actor).map_or_else(|| course(moment.at), |pose| pose.spot),
        Grip::Follows => {
            let lag = hand::lag(moment.look());
            let trail: Vec2 = (1..=6).map(|step| course(moment.at - lag * f64::from(step) / 3.5).center).sum();
            Spot { center: trail / 6.0, ..actor.home }
        }
    }
}

/// The share of a puppet's height that the stage holds in a shot size.
fn shown(size: Word) -> f32 {
    match size {
        "general" => 1.8,
        "conjunto" => 1.2,
        "americano" => 0.82,
        "medio" => 0.68,
        "corto" => 0.55,
        "primer" => 0.43,
        _ => 0.27,
    }
}

/// The share of the stage that any other piece fills.
fn fill(size: Word) -> f32 {
    match size {
        "general" => 0.36,
        "conjunto" => 0.5,
        "americano" => 0.6,
        "medio" => 0.7,
        "corto" => 0.82,
        "primer" => 0.96,
        _ => 1.25,
    }
}

/// `scale`, eased off so as never to reach `limit`. A greater one is still a little greater.
fn short_of(scale: f32, limit: f32) -> f32 {
    let room = (limit - 1.0).max(0.04);
    if scale <= 1.0 { scale } else { 1.0 + room * ((scale - 1.0) / room).tanh() }
}

/// The middle of the window nearest to `wanted` that shows least of what is to be avoided.
fn vacancy(layout: &Layout, scale: f32, wanted: Vec2, avoids: impl Fn(&Actor) -> bool) -> Vec2 {
    let (sheet, size) = (layout.page.sheet, layout.page.sheet.size() / scale);
    let avoided = layout.actors.iter().filter(|actor| avoids(actor));
    let boxes: Vec<_> = avoided.map(|actor| body(actor, actor.home).grown(30.0, 40.0)).collect();
    let cost = |middle: &Vec2| {
        let overlap = |area: &Area| {
            ((size + area.size()) / 2.0 - (*middle - area.center()).abs()).max(Vec2::ZERO).min(size).element_product()
        };
        boxes.iter().map(overlap).sum::<f32>() + ((*middle - wanted) * vec2(1.0, 2.0)).length()
    };
    let range = sheet.grown(size.x * 0.45, 0.0);
    let grid = (0..=32).flat_map(|across| (0..=12).map(move |down| range.at(across as f32 / 32.0, down as f32 / 16.0)));
    grid.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(wanted)
}

/// The scale at which the pieces stay in frame whichever way is up.
fn room_to_spin(layout: &Layout) -> f32 {
    let pieces = layout.actors.iter().filter(|actor| subject::can_be_framed(&actor.presence));
    let corners = pieces.flat_map(|actor| face(actor, actor.home).corners());
    let radius = corners.map(|corner| corner.distance(layout.page.sheet.center())).fold(1.0, f32::max);
    (safe_area(layout).size().min_element() / 2.0 / radius).min(1.0)
}

/// Where text may be: inside the frame and above the subtitles.
fn safe_area(layout: &Layout) -> Area {
    let inner = layout.page.sheet.grown(-MARGIN, -MARGIN);
    Area { height: layout.page.subtitle_band().y - inner.y, ..inner }
}

/// A camera that is on nobody keeps every text in frame, and every face unless it has closed in.
/// One that is on someone keeps what has come since.
fn keep_legible(rig: &mut Rig, moment: &Moment, aim: &Aim, has_subject: bool) {
    let (layout, sheet) = (&moment.layout, moment.layout.page.sheet);
    let is_chosen = has_subject && aim.framing != Framing::LookingOut || matches!(aim.framing, Framing::Awkward(_));
    if moment.direction().has_event("sin leer") {
        return;
    }
    let is_wide = aim.push * aim.zoom <= 1.0 && aim.framing == Framing::Loose;
    let mut boxes = Vec::new();
    for actor in layout.actors.iter().filter(|actor| subject::can_be_framed(&actor.presence)) {
        let (piece, is_text) = (actor.presence.piece.id, subject::is_text(&actor.presence));
        let is_subject = aim.subject == Some(piece);
        let is_whole = matches!(aim.framing, Framing::Loose | Framing::Size(_)) && aim.stray == Vec2::ZERO;
        let is_at_rest = matches!(aim.grip, Grip::Framed { .. }) && actor.legs.is_empty();
        let is_kept = match is_chosen {
            true if is_subject => !aim.company.is_empty() || is_text && is_whole && is_at_rest,
            true => aim.company.contains(&piece),
            false => !is_subject && (is_text || actor.puppet.is_some() && is_wide),
        };
        if is_kept {
            let stops = std::iter::once(actor.home).chain(actor.legs.iter().map(|leg| leg.to));
            let areas = stops.map(|spot| face(actor, spot)).filter(|area| area.overlaps(layout.page.stage()));
            boxes.extend(areas.map(|area| (area, subject::remoteness(actor))));
        }
    }
    // What the composer lets bleed may go on bleeding.
    rig.include(sheet, &boxes, boxes.iter().map(|(area, _)| *area).fold(safe_area(layout), Area::union));
}
