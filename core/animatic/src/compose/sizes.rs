//! How large each piece would be with room to spare, and how it is tilted.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{PieceKind, Verb, Word};
use retablo_mesa::timeline::{Presence, Timeline};

use super::setup::{Setup, affect_on_arrival, is_caption};
use super::{Actor, Layout};
use crate::cast::puppet::BODY;
use crate::film::Film;
use crate::geometry::Area;
use crate::material::Dice;
use crate::page::Page;
use crate::poster::letters::Sign;
use crate::poster::story;

/// Paper that is enlarged more than this shows a coarse edge.
const MOST_ENLARGED: f32 = 1.9;

pub fn give(layout: &mut Layout, setup: &Setup, film: &Film, beat: usize) {
    let (stage, is_narrow) = (layout.stage, layout.page.is_narrow());
    let counts = |actor: &&Actor| !actor.is_background() && !is_caption(&actor.presence);
    let is_alone = layout.actors.iter().filter(counts).count() == 1;
    let first = |wanted: fn(&Actor) -> bool| layout.actors.iter().filter(counts).find(|actor| wanted(actor));
    let lead = first(Actor::is_picture).filter(|_| setup.has("enorme")).or(first(|actor| !actor.stands()));
    let lead = setup.subject.or(lead.map(|actor| actor.presence.piece.id));
    for actor in layout.actors.iter_mut().filter(|actor| !actor.is_background()) {
        let piece = actor.presence.piece.clone();
        let is_lead = lead == Some(piece.id);
        let size = actor.presence.placement.size.or((is_lead && setup.has("enorme")).then_some("enorme"));
        if !matches!(piece.kind, PieceKind::Figure(_) | PieceKind::Letters { .. }) && actor.art.is_paper() {
            let affect = affect_on_arrival(&film.timeline, beat, piece.id);
            let tilt = restlessness(affect) * (500.0 / actor.art.bounds().width).min(1.0);
            let mut dice = Dice::of(&piece.identity, film.take);
            actor.home.degrees = dice.between(0.35, 1.0) * dice.pick(&[-tilt, tilt]);
        }
        let closeness = setup.shot.map(closeness);
        let wanted = match &piece.kind {
            PieceKind::Caption { .. } => enlargement(size),
            PieceKind::Letters { .. } if actor.role().is_some() => 1.0,
            PieceKind::Letters { .. } => {
                let usual = share(size).unwrap_or(0.72);
                let is_cramped = !is_alone || is_narrow || actor.sign.as_ref().is_some_and(Sign::is_tall);
                (if is_cramped { usual.midpoint(1.0) } else { usual }) * if setup.has_travel { 0.6 } else { 1.0 }
            }
            PieceKind::Figure(figure) if actor.puppet.is_none() => {
                let height = figure.drawing.as_ref().and_then(|drawing| drawing.height).unwrap_or(3.6) as f32;
                (height * 90.0).clamp(290.0, 460.0) / actor.art.bounds().height
                    * closeness.unwrap_or(1.0)
                    * enlargement(size)
            }
            PieceKind::Figure(_) => {
                let is_aside = setup.subject.is_some() && !is_lead;
                frame_puppet(actor, setup.shot, size, stage) * if is_aside { 0.84 } else { 1.0 }
            }
            _ if setup.has_travel => 0.72 * enlargement(size),
            _ if is_alone => {
                let (fitting, emphasis) = (
                    stage.scale_for(actor.area(actor.home).size()),
                    closeness.unwrap_or(emphasis(setup.template, true)),
                );
                let usual = (fitting * 0.56).clamp(1.0, MOST_ENLARGED) * emphasis;
                share(size).map_or(usual, |share| (fitting * share).max(usual.min(fitting * 0.8) * 1.1))
            }
            _ => closeness.unwrap_or(emphasis(setup.template, is_lead)) * enlargement(size),
        };
        let by_number = actor.presence.placement.scale.map_or(1.0, |scale| (scale as f32).clamp(0.3, 4.0));
        let largest = stage.scale_for(actor.area(actor.home).size());
        let wanted = (wanted * by_number).min(largest) * (1.0 - 0.55 * actor.remoteness());
        actor.home.scale = wanted.max(largest.min(0.05));
    }
    for (one, model) in likenesses(layout, &film.timeline, beat) {
        let height = layout.actors[model].area(layout.actors[model].home).height;
        let actor = &mut layout.actors[one];
        let own = actor.area(actor.home).size();
        actor.home.scale *= (height / own.y).min(stage.scale_for(own));
    }
}

/// Once pieces have shrunk to fit, the taller of each `ESCALA` comes down to the other.
pub fn match_likenesses(layout: &mut Layout, timeline: &Timeline, beat: usize) {
    for (one, model) in likenesses(layout, timeline, beat) {
        let height = [one, model].map(|index| layout.actors[index].area(layout.actors[index].home).height);
        for (index, own) in [one, model].into_iter().zip(height) {
            let (actor, least) = (&mut layout.actors[index], height[0].min(height[1]));
            actor.home.scale *= least / own;
            actor.home.center.y += if actor.stands() { (own - least) / 2.0 } else { 0.0 };
        }
    }
}

/// Each `ESCALA A como B` of the shot, as two indices of actors.
fn likenesses(layout: &Layout, timeline: &Timeline, beat: usize) -> Vec<(usize, usize)> {
    let pair = |verb: &Verb| {
        let Verb::Phrase(phrase) = verb else { return None };
        let actor = |place: usize| layout.index_of(phrase.targets.get(place)?.piece()?);
        if phrase.form == "escala" { actor(0).zip(actor(1)) } else { None }
    };
    story::of_shot(timeline, beat).filter_map(|(cue, _)| pair(&cue.verb)).collect()
}

/// The box that each text wraps to, which is smaller the more there is to share the stage with.
pub fn room(page: &Page, presences: &[Presence], setup: &Setup) -> Vec2 {
    let count =
        |wanted: fn(&PieceKind) -> bool| presences.iter().filter(|presence| wanted(&presence.piece.kind)).count();
    let figures = count(|kind| matches!(kind, PieceKind::Figure(_)));
    let texts = count(|kind| !matches!(kind, PieceKind::Figure(_) | PieceKind::Caption { .. }));
    let stage = page.stage().size();
    if page.is_narrow() {
        return vec2(stage.x, stage.y * if texts > 1 || figures > 0 { 0.62 } else { 0.94 });
    }
    let pictures =
        count(|kind| kind.text().is_none() || matches!(kind, PieceKind::Chart { .. } | PieceKind::Map { .. }));
    let share = match (texts, figures) {
        _ if setup.has("centro vacio") => 0.42,
        (2, 0) if pictures == 0 && setup.template == "contraplano" => 0.5,
        (..=1, 0) => 0.8,
        (..=3, 0) if pictures == 0 => 0.8,
        (..=1, 1) | (_, 0) => 0.62,
        _ => 0.54,
    };
    vec2(stage.x.min(1240.0) * share, stage.y * 0.94)
}

/// The box that a sign's letters fill. `room` is that of any other text.
pub fn room_of_sign(sign: &Sign, stage: Area, room: Vec2, presences: &[Presence]) -> Vec2 {
    let signs = presences.iter().filter(|presence| matches!(presence.piece.kind, PieceKind::Letters { .. })).count();
    let is_alone = presences.iter().filter(|presence| !is_caption(presence)).count() == signs;
    // Two words abreast would read as one, so each gets a line of the poster.
    let line = if sign.is_tall() { 1.0 } else { 1.0 / signs.clamp(1, 4) as f32 };
    let is_wide = stage.width > stage.height;
    let share = match sign.role().map(|(role, _)| role) {
        Some("muro") => vec2(0.44, if is_wide { 1.0 } else { 0.6 }),
        Some("porteria") if is_wide => vec2(0.52, 0.9),
        Some("ventana") if is_wide => vec2(if is_alone { 0.85 } else { 0.62 }, 0.85),
        Some(_) => vec2(1.0, 0.5),
        None if sign.has("arriba") || sign.has("abajo") => vec2(1.0, if is_alone { 0.6 } else { 0.46 }),
        None if sign.has("a la izquierda") || sign.has("a la derecha") => vec2(0.66, 1.0),
        None if is_alone => vec2(1.0, line),
        None => return (room * vec2(1.2, line)).min(stage.size()),
    };
    stage.size() * share
}

/// Crops a puppet to the shot and returns its scale. One that is larger than the stage runs off its foot.
fn frame_puppet(actor: &mut Actor, shot: Option<Word>, size: Option<Word>, stage: Area) -> f32 {
    let (shown, height) = framing(shot);
    let is_sunk = actor.presence.placement.crop.is_some_and(|crop| crop.ends_with("abajo"));
    let scale = height / (BODY.height * shown) * enlargement(size).min(2.8) * if is_sunk { 1.9 } else { 1.0 };
    // An upright page has height to spare.
    let scale = scale * (stage.height / 750.0).clamp(1.0, 1.25);
    // The safeguard: however large it is asked to be, its face stays in the frame.
    let shown = shown.min(stage.height / (BODY.height * scale)).max(framing(Some("detalle")).0);
    actor.art.crop(Area { height: BODY.height * shown, ..BODY });
    actor.puppet.iter_mut().for_each(|puppet| puppet.shows_name = shown > 0.5);
    scale
}

/// How much larger a `TAMANO_PIEZA` makes a piece among others.
fn enlargement(size: Option<Word>) -> f32 {
    match size {
        Some("grande") => 1.3,
        Some("enorme") => 1.7,
        Some("gigante") => 2.2,
        Some(_) => 4.0,
        None => 1.0,
    }
}

/// How much of its room it makes a piece fill that has that room to itself.
fn share(size: Option<Word>) -> Option<f32> {
    size.map(|size| match size {
        "grande" => 0.82,
        "enorme" => 0.93,
        _ => 1.0,
    })
}

/// How large a template shows the piece that leads, and the rest.
fn emphasis(template: Word, is_lead: bool) -> f32 {
    match template {
        "primerisimo" | "cartel" if is_lead => 1.3,
        "orla" if is_lead => 1.15,
        "primerisimo" | "cartel" | "orla" => 0.88,
        "general" => 0.78,
        "mapa" => 0.86,
        _ => 1.0,
    }
}

/// How large a shot size shows what is not a puppet.
fn closeness(size: Word) -> f32 {
    match size {
        "general" => 0.8,
        "conjunto" => 0.9,
        "corto" => 1.1,
        "primer" => 1.25,
        "detalle" => 1.45,
        _ => 1.0,
    }
}

/// How much of a puppet a shot size keeps above the subtitles, and how tall that is.
fn framing(size: Option<Word>) -> (f32, f32) {
    match size {
        Some("general") => (1.0, 290.0),
        Some("conjunto") => (1.0, 370.0),
        Some("americano") => (0.76, 490.0),
        Some("medio") => (0.66, 470.0),
        Some("corto") => (0.55, 490.0),
        Some("primer") => (0.45, 510.0),
        Some("detalle") => (0.37, 530.0),
        _ => (1.0, 424.0),
    }
}

/// The most degrees that an affect tilts a card.
fn restlessness(affect: Word) -> f32 {
    match affect {
        "seco" | "solemne" => 0.9,
        "nervioso" | "jugueton" | "euforico" => 4.5,
        _ => 2.4,
    }
}
