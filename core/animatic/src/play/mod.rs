//! One moment of a beat: its layout and a time become a display list.

mod entrances;
mod morph;
pub mod motion;
mod routes;
pub mod temper;
pub mod track;
mod trails;
pub mod way;

use glam::Vec2;
use retablo_canvas::{DisplayList, Group};
use retablo_mesa::ir::{Place, Stratum};

use crate::cast;
use crate::compose::Actor;
use crate::geometry::Area;
use crate::material::Finish;
use crate::moment::Moment;
use crate::pieces::{self, marks};
use crate::plane::Plane;

/// Those on the table, from back to front (§7.1).
pub fn pieces(moment: &Moment) -> Vec<Plane> {
    let mut planes = Vec::new();
    for (actor, pose) in moment.shown() {
        let plane = moment.piece(actor, &pose);
        planes.extend(trails::behind(moment, actor, &pose).map(|list| plane_of(actor, &pose, list)));
        planes.extend(trails::ghosts(moment, actor).into_iter().map(|(spot, opacity)| Plane {
            transform: actor.transform(spot),
            opacity: plane.opacity * opacity,
            ..plane.clone()
        }));
        planes.push(plane);
    }
    planes
}

/// The marks and notes, which lie over everything.
pub fn annotations(moment: &Moment) -> Vec<Plane> {
    let plane = |(actor, pose): (&Actor, motion::Pose)| {
        let mut list = marks::draw(moment, actor, pose.spot);
        cast::note(moment, actor, pose.spot, &mut list);
        trails::pin(moment, actor, &pose, &mut list);
        let opacity = pose.opacity * (pose.shown.end - pose.shown.start);
        Plane { transform: pose.shape, opacity, ..plane_of(actor, &pose, list) }
    };
    let shown = moment.shown();
    let lying: Vec<_> = shown.iter().map(|(actor, pose)| (*actor, pose.transform(actor), pose.opacity)).collect();
    crate::charts::routes::planes(moment, &lying).into_iter().chain(shown.into_iter().map(plane)).collect()
}

fn plane_of(actor: &Actor, pose: &motion::Pose, list: DisplayList) -> Plane {
    let (opacity, remoteness, piece) = (pose.opacity, actor.remoteness(), Some(actor.presence.piece.id));
    Plane { opacity, remoteness, piece, ..Plane::new(list) }
}

impl Moment<'_> {
    fn shown(&self) -> Vec<(&Actor, motion::Pose)> {
        let mut shown: Vec<_> =
            self.layout.actors.iter().filter_map(|actor| Some((actor, motion::pose(self, actor)?))).collect();
        let depth = |(actor, pose): &(&Actor, motion::Pose)| self.depth(actor) + pose.nearer;
        shown.sort_by(|one, other| depth(one).total_cmp(&depth(other)));
        shown
    }

    fn piece(&self, actor: &Actor, pose: &motion::Pose) -> Plane {
        let (page, lit) = (&self.layout.page, self.layout.page.finish());
        let tint = if actor.presence.placement.silhouette {
            (page.figure.unwrap_or(page.ink()), 0.92)
        } else {
            (page.ground, actor.remoteness().min(0.75) * 0.3)
        };
        let lettering = actor.presence.placement.silhouette.then_some(page.ground);
        // Shadows obey the scene's light however the piece is turned, and shrink with it.
        let shadow =
            Vec2::from_angle(-pose.spot.degrees.to_radians()).rotate(lit.shadow) * pose.lift / pose.spot.scale.max(1.0);
        let finish = Finish { shadow, tint, lettering, written: pose.written, ..lit };
        let now = pieces::at(self, actor);
        let mut plane = Plane::of_actor(self, actor, now.as_ref(), pose.transform(actor), finish);
        plane.list = crate::listening::piece(self, actor, plane.list);
        if pose.shown != (0.0..1.0) {
            let (whole, mut list) = (actor.art.bounds().grown(14.0, 60.0), DisplayList::new());
            let width = (whole.width * (pose.shown.end - pose.shown.start)).max(0.01);
            list.group(
                Group::new(plane.list).clip(Area { x: whole.at(pose.shown.start, 0.0).x, width, ..whole }.path()),
            );
            plane.list = list.into();
        }
        Plane { opacity: pose.opacity, ..plane }
    }

    /// Greater is nearer. Pieces that are equally near keep their order of arrival.
    fn depth(&self, actor: &Actor) -> f32 {
        let of_stratum = |actor: &Actor| {
            let stratum = match actor.presence.placement.stratum {
                Stratum::Background => -10.0,
                Stratum::World => 0.0,
                Stratum::Document => 2.0,
            };
            stratum + actor.layer - actor.remoteness()
                + f32::from(actor.presence.placement.distance == Some("delante")) * 3.0
        };
        let beside = |target: &retablo_mesa::ir::Target| Some(of_stratum(self.layout.actor(target.piece()?)?));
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
}
