//! Who and what the camera is pointed at.

use retablo_mesa::ir::{PieceId, PieceKind, Stratum};
use retablo_mesa::text::{file_name, normalize};
use retablo_mesa::timeline::{Beat, Presence, Span, reading_seconds};

use crate::cast::puppet::BODY;
use crate::compose::{Actor, Spot, drawn_pieces};
use crate::geometry::Area;

/// The share of a puppet's height that is its head.
const HEAD: f32 = 0.35;

/// The remoteness of a piece that is `delante`.
pub const IN_FRONT: f32 = -0.2;

/// A caption is printed on the film, like a subtitle, so the camera does not move it.
pub fn is_on_the_film(presence: &Presence) -> bool {
    matches!(presence.piece.kind, PieceKind::Caption { .. })
}

pub fn can_be_framed(presence: &Presence) -> bool {
    !is_on_the_film(presence) && presence.placement.stratum != Stratum::Background
}

pub fn is_text(presence: &Presence) -> bool {
    !matches!(presence.piece.kind, PieceKind::Figure(_) | PieceKind::Photo(_) | PieceKind::Video(_))
}

pub fn is_there(presence: &Presence, at: f64) -> bool {
    presence.enters.is_none_or(|span| span.start <= at) && presence.leaves.is_none_or(|span| at < span.end)
}

pub fn remoteness(actor: &Actor) -> f32 {
    if actor.presence.placement.distance == Some("delante") { IN_FRONT } else { actor.remoteness() }
}

/// All of it, even where a close shot leaves a puppet's legs out.
pub fn body(actor: &Actor, spot: Spot) -> Area {
    if actor.puppet.is_some() { BODY.transformed(actor.transform(spot)) } else { actor.area(spot) }
}

/// A puppet's head, or the whole of anything else.
pub fn face(actor: &Actor, spot: Spot) -> Area {
    let body = body(actor, spot);
    if actor.puppet.is_some() { Area { height: body.height * HEAD, ..body } } else { body }
}

/// Who is speaking at a time, or spoke last, or will speak first.
pub fn speaker(beat: &Beat, at: f64) -> Option<PieceId> {
    let spoken = || beat.subtitles.iter().filter(|subtitle| subtitle.speaker.is_some());
    let member = spoken().rfind(|subtitle| subtitle.span.start <= at).or_else(|| spoken().next())?.speaker;
    beat.pieces.iter().find(|presence| presence.piece.member() == member).map(|presence| presence.piece.id)
}

/// What the eye is on when no line says: whoever speaks, else what acted or came last.
pub fn evident(beat: &Beat, at: f64) -> Option<PieceId> {
    let last_stir = |presence: &Presence| {
        let starts = presence.cues.iter().map(|cue| cue.span).chain(presence.enters).map(|span| span.start);
        starts.filter(|start| *start <= at).fold(if is_there(presence, at) { -1.0 } else { -2.0 }, f64::max)
    };
    let candidates = drawn_pieces(beat).iter().filter(|presence| can_be_framed(presence));
    let latest = candidates.max_by(|one, other| last_stir(one).total_cmp(&last_stir(other)));
    speaker(beat, at).or(latest.map(|presence| presence.piece.id))
}

/// The texts that are still being read at some time of a span, but for one piece.
pub fn unread(beat: &Beat, during: Span, but: Option<PieceId>) -> Vec<PieceId> {
    let is_unread = |presence: &&Presence| {
        let Some((enters, text)) = presence.enters.zip(presence.piece.kind.text()) else { return false };
        enters.start < during.end && during.start < enters.start + reading_seconds(&text)
    };
    drawn_pieces(beat)
        .iter()
        .filter(is_unread)
        .map(|presence| presence.piece.id)
        .filter(|piece| Some(*piece) != but)
        .collect()
}

/// The pieces that a list such as `ANA, la carta y BLAS` names, in its order.
pub fn named_in(beat: &Beat, list: &str) -> Vec<PieceId> {
    let words = |text: &str| -> Vec<String> {
        normalize(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
    };
    let name = |presence: &Presence| match &presence.piece.kind {
        PieceKind::Figure(figure) => figure.name.clone(),
        PieceKind::Photo(photo) => file_name(&photo.key).split('.').next().unwrap_or_default().to_owned(),
        PieceKind::Chart { key, .. } => (*key).to_owned(),
        kind => kind.text().unwrap_or_default(),
    };
    let names: Vec<_> = drawn_pieces(beat).iter().map(|presence| (words(&name(presence)), presence.piece.id)).collect();
    let (list, mut found) = (words(list), Vec::new());
    let mut rest = list.as_slice();
    while !rest.is_empty() {
        let matches = names.iter().filter(|(name, _)| !name.is_empty() && rest.starts_with(name));
        let longest = matches.max_by_key(|(name, _)| name.len());
        found.extend(longest.map(|(_, piece)| *piece));
        rest = &rest[longest.map_or(1, |(name, _)| name.len())..];
    }
    found
}
