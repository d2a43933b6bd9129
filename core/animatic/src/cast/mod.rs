//! The cast, as paper puppets, and the stand-ins of a bestiary.

mod acting;
pub mod puppet;
mod stand_in;

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Font, TextStyle};
use retablo_mesa::ir::{Figure, Piece, Script, Verb};

use self::puppet::{Acting, Puppet};
use crate::canon::CANON;
use crate::compose::{Actor, Spot};
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Writing};
use crate::moment::Moment;
use crate::pieces::{self, Brief};

/// How long the note of an action that is not drawn stays up, at least.
const NOTE_SECONDS: f64 = 1.0;

/// A figure at rest.
pub fn draw(art: &mut Art, brief: &Brief, piece: &Piece, figure: &Figure, script: &Script) {
    match Puppet::of(piece, script) {
        Some(puppet) => puppet.draw(art, &Acting::default()),
        None => stand_in::drawing(art, brief, figure),
    }
}

/// Its art at a moment, where that is not its art at rest.
pub fn at(moment: &Moment, actor: &Actor, spot: Spot) -> Option<Art> {
    let mut art = pieces::blank(&actor.presence.piece, moment.take);
    actor.puppet.as_ref()?.draw(&mut art, &acting::of(moment, actor, spot));
    Some(art)
}

/// Pencils in the name of an action that nothing here can draw, as a storyboard would.
pub fn note(moment: &Moment, actor: &Actor, spot: Spot, list: &mut DisplayList) {
    let current = actor.presence.cues.iter().rev().find_map(|cue| match &cue.verb {
        Verb::Act { action, .. }
            if (cue.span.start..cue.span.end.max(cue.span.start + NOTE_SECONDS)).contains(&moment.at) =>
        {
            Some((cue, action))
        }
        _ => None,
    });
    let Some((cue, action)) = current.filter(|(_, action)| actor.sign.is_none() && !acting::is_drawn(actor, action))
    else {
        return;
    };
    let writing = Writing::fit(action, TextStyle::new(Font::Hand), 36.0, 300.0, 44.0);
    let slip = writing.area().grown(14.0, 3.0);
    let above = Area::around(actor.area(spot).at(0.8, 0.0) - vec2(0.0, 18.0), slip.width, slip.height);
    let mut art = Art::new(Dice::of(action, moment.take));
    art.with(
        placed(above.kept_in(moment.layout.page.stage().grown(20.0, 10.0)).center() - slip.center(), -3.0),
        |art| {
            art.card(slip, CANON.yellow.lighter(0.5), 0.5);
            art.print(&writing, Vec2::ZERO, CANON.ink);
        },
    );
    list.set_source(Some(cue.range));
    art.show(moment.layout.page.finish(), list);
}
