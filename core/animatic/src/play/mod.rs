//! One moment of a beat: its layout and a time become a display list.

mod acting;
mod marks;
mod motion;

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Font, Group, TextStyle};
use retablo_mesa::ir::{Place, Stratum, Verb};
use retablo_mesa::timeline::Beat;

use crate::canon::CANON;
use crate::compose::{Actor, Layout, Spot};
use crate::geometry::{Area, placed};
use crate::material::{Art, Dice, Finish, Writing};
use crate::pieces;

/// How long the note of an action that is not drawn stays up, at least.
const NOTE_SECONDS: f64 = 1.0;

pub struct Moment<'a> {
    pub beat: &'a Beat,
    pub layout: &'a Layout,
    /// That of the beat before, unless there is a cut between them.
    pub before: Option<&'a Layout>,
    /// In seconds from the beat's start.
    pub at: f64,
    pub take: u32,
}

impl Moment<'_> {
    /// The pieces from back to front, then what annotates them (§7.1).
    pub fn draw(&self, list: &mut DisplayList) {
        let mut shown: Vec<_> =
            self.layout.actors.iter().filter_map(|actor| Some((actor, motion::pose(self, actor)?))).collect();
        shown.sort_by(|(one, _), (other, _)| self.depth(one).total_cmp(&self.depth(other)));
        for (actor, pose) in &shown {
            list.set_source(Some(actor.presence.piece.range));
            list.group(Group::new(self.piece(actor, pose)).transform(actor.transform(pose.spot)).opacity(pose.opacity));
        }
        for (actor, pose) in &shown {
            list.group(Group::new(marks::draw(self, actor, pose.spot)).opacity(pose.opacity));
            self.note(actor, pose.spot, list);
        }
    }

    fn piece(&self, actor: &Actor, pose: &motion::Pose) -> DisplayList {
        let (page, lit) = (&self.layout.page, self.layout.page.finish());
        let tint = if actor.presence.placement.silhouette {
            (page.ink(), 0.92)
        } else {
            (page.ground, actor.remoteness().min(0.75) * 0.3)
        };
        let lettering = actor.presence.placement.silhouette.then_some(page.ground);
        // Shadows obey the scene's light however the piece is turned, and shrink with it.
        let shadow =
            Vec2::from_angle(-pose.spot.degrees.to_radians()).rotate(lit.shadow) * pose.lift / pose.spot.scale.max(1.0);
        let finish = Finish { shadow, tint, lettering, written: pose.written, ..lit };
        let mut list = DisplayList::new();
        match &actor.puppet {
            Some(puppet) => {
                let mut art = pieces::blank(&actor.presence.piece, self.take);
                puppet.draw(&mut art, &acting::of(self, actor, pose.spot));
                art.show(finish, &mut list);
            }
            None => actor.art.show(finish, &mut list),
        }
        list
    }

    /// Greater is nearer. Pieces that are equally near keep their order of arrival.
    fn depth(&self, actor: &Actor) -> f32 {
        let of_stratum = |actor: &Actor| {
            let stratum = match actor.presence.placement.stratum {
                Stratum::Background => -10.0,
                Stratum::World => 0.0,
                Stratum::Document => 2.0,
            };
            stratum - actor.remoteness() + f32::from(actor.presence.placement.distance == Some("delante")) * 3.0
        };
        let beside = |target: &retablo_mesa::ir::Target| {
            Some(of_stratum(&self.layout.actors[self.layout.index_of(target.piece()?)?]))
        };
        let related = match &actor.presence.placement.place {
            Some(
                Place::Beside { relation: "detras de", target, .. } | Place::Body { part: "la espalda", owner: target },
            ) => beside(target).map(|depth| depth - 0.01),
            Some(Place::Beside { relation: "delante de", target, .. } | Place::Body { owner: target, .. }) => {
                beside(target).map(|depth| depth + 0.01)
            }
            _ => None,
        };
        related.unwrap_or_else(|| of_stratum(actor))
    }

    /// Pencils in the name of an action that nothing here can draw, as a storyboard would.
    fn note(&self, actor: &Actor, spot: Spot, list: &mut DisplayList) {
        let current = actor.presence.cues.iter().rev().find_map(|cue| match &cue.verb {
            Verb::Act { action, .. }
                if (cue.span.start..cue.span.end.max(cue.span.start + NOTE_SECONDS)).contains(&self.at) =>
            {
                Some((cue, action))
            }
            _ => None,
        });
        let Some((cue, action)) = current.filter(|(_, action)| !acting::is_drawn(actor, action)) else { return };
        let writing = Writing::fit(action, TextStyle::new(Font::Hand), 36.0, 300.0, 44.0);
        let slip = writing.area().grown(14.0, 3.0);
        let above = Area::around(actor.area(spot).at(0.8, 0.0) - vec2(0.0, 18.0), slip.width, slip.height);
        let mut art = Art::new(Dice::of(action, self.take));
        art.with(
            placed(above.kept_in(self.layout.page.stage().grown(20.0, 10.0)).center() - slip.center(), -3.0),
            |art| {
                art.card(slip, CANON.yellow.lighter(0.5), 0.5);
                art.print(&writing, Vec2::ZERO, CANON.ink);
            },
        );
        list.set_source(Some(cue.range));
        art.show(self.layout.page.finish(), list);
    }
}
