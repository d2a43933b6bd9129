//! What a puppet does at one moment: how it stands, then where it looks, speaks, walks, holds and acts.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::Transform;
use retablo_mesa::ir::{PieceKind, Target, Verb};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::Cue;

use super::bearing::{self, Bearing, Openings};
use super::gestures::{self, Course};
use super::posture::{Hand, Posture, View};
use super::puppet::BODY;
use super::{gait, speech};
use crate::camera::subject;
use crate::compose::Actor;
use crate::easing::ease;
use crate::geometry::{Area, mapped};
use crate::moment::Moment;
use crate::play::{motion, track};

/// Where the eyes and the shoulders are in a puppet's art.
const EYES: Vec2 = vec2(0.0, -342.0);
const SHOULDERS: Vec2 = vec2(0.0, -255.0);

/// `transform` takes its art to the sheet.
pub fn posture(moment: &Moment, actor: &Actor, transform: Transform) -> Posture {
    let at = motion::grain(moment.script(), moment.direction(), actor).hold(moment.at);
    let player = Player { moment, actor, at, transform };
    let mut posture = Posture::default();
    let held = motion::grip(moment, actor).map(|(verb, area)| (verb, player.own_area(area)));
    let towards = held.map_or_else(|| player.interest(), |(_, area)| (area.center().x / 30.0).clamp(-1.0, 1.0));
    let bearing = player.stand(&mut posture, towards);
    player.look(&mut posture, bearing);
    let is_still = |cue: &Cue| matches!(&cue.verb, Verb::Act { action, .. } if action.starts_with("se queda quiet"));
    let stillness = player.begun().last().filter(|cue| is_still(cue)).map_or(0.0, |cue| player.within(cue, 0.25));
    let (member, mut lively) = (actor.presence.piece.member(), posture);
    speech::gesture(&mut lively, moment.beat, member, moment.direction().affect.value, at);
    player.idle(&mut lively);
    if stillness < 0.5 {
        posture = lively;
    }
    if let Some(stride) = motion::stride(moment, actor) {
        gait::travel(&mut posture, &stride, transform.get_scale().1.max(0.01));
    }
    if let Some((verb, area)) = held {
        hold(&mut posture, verb, area);
    }
    player.act(&mut posture);
    if let Some(mouth) = speech::mouth(moment.beat, member, at) {
        posture.face.mouth = mouth.lerp(posture.face.mouth, if mouth.gap > 0.0 { 0.2 } else { 0.0 });
    }
    player.breathe(&mut posture);
    // A close shot is framed on the face, so there the seat comes up to the puppet.
    if actor.art.bounds().height < BODY.height * 0.55 {
        posture.rise += posture.hips.y * 0.85;
    }
    posture
}

/// Whether a puppet shows `action` well enough to need no note.
pub fn knows(action: &str) -> bool {
    gestures::perform(&mut Posture::default(), action, Course { progress: 0.5, seconds: 0.5 })
        || Bearing::default().asked(action).is_some()
        || action.starts_with("se queda quiet")
}

struct Player<'a> {
    moment: &'a Moment<'a>,
    actor: &'a Actor,
    /// The moment's time, held as long as its drawings are.
    at: f64,
    transform: Transform,
}

impl Player<'_> {
    fn begun(&self) -> impl Iterator<Item = &Cue> {
        self.actor.presence.cues.iter().take_while(|cue| cue.span.start <= self.at)
    }

    /// From 0 to 1 over the first `seconds` of a cue.
    fn within(&self, cue: &Cue, seconds: f64) -> f32 {
        ease(((self.at - cue.span.start) / seconds) as f32)
    }

    /// A box of the sheet, in the puppet's art.
    fn own_area(&self, area: Area) -> Area {
        area.transformed(self.transform.invert().unwrap_or_default())
    }

    /// From its eyes to the face of another piece, in the units of its art.
    fn sightline(&self, other: &Actor) -> Vec2 {
        let face = subject::face(other, track::course(&self.moment.layout, other, self.moment.at)).center();
        (face - mapped(self.transform, EYES)) / self.transform.get_scale().1.max(0.01)
    }

    fn find(&self, target: &Target) -> Option<&Actor> {
        self.moment.layout.actor(target.piece()?)
    }

    fn others(&self) -> impl Iterator<Item = &Actor> {
        let is_other = |other: &&Actor| other.presence.piece.id != self.actor.presence.piece.id;
        self.moment.layout.actors.iter().filter(is_other).filter(|other| subject::is_there(&other.presence, self.at))
    }

    /// The side that it faces unasked, from -1 to 1: that of its company, else across the axis, else inwards.
    fn interest(&self) -> f32 {
        let company = self.others().filter(|other| other.puppet.is_some());
        let sides: Vec<f32> = company.map(|other| (self.sightline(other).x / 80.0).clamp(-1.0, 1.0)).collect();
        let pull: f32 = sides.iter().sum();
        if pull != 0.0 {
            return pull.clamp(-1.0, 1.0);
        }
        let PieceKind::Figure(figure) = &self.actor.presence.piece.kind else { return 1.0 };
        let is_called = |name: &str| normalize(name) == normalize(&figure.name);
        match self.moment.look().axis.as_ref().map(|axis| &axis.value) {
            Some(axis) if is_called(&axis.left) => 1.0,
            Some(axis) if is_called(&axis.right) => -1.0,
            _ => {
                let across = track::course(&self.moment.layout, self.actor, self.moment.at).center.x;
                if across > self.moment.layout.page.sheet.center().x + 30.0 { -1.0 } else { 1.0 }
            }
        }
    }

    /// Takes it through each change of bearing so far, and returns the last.
    fn stand(&self, posture: &mut Posture, mut towards: f32) -> Bearing {
        let Moment { film, beat, index, .. } = *self.moment;
        let place = beat.pieces.iter().position(|presence| presence.piece.id == self.actor.presence.piece.id);
        let openings = film.index(|| Openings::new(&film.timeline));
        let mut bearing = place.map_or_else(Bearing::default, |place| openings.of(index)[place]);
        (posture.yaw, posture.face) = (bearing.yaw(towards), bearing.mood.face());
        let mut shares = vec![(bearing, 1.0)];
        for cue in self.begun() {
            let (mut next, progress) = (bearing.after(&cue.verb), cue.span.progress(self.at) as f32);
            let (amount, target) = match &cue.verb {
                Verb::Move(movement) if movement.verb == "se sienta" && movement.destination.is_some() => {
                    (ease((progress - 0.75) * 4.0), None)
                }
                Verb::Move(movement) if matches!(movement.verb, "se sienta" | "se levanta") => (ease(progress), None),
                Verb::Act { action, target: None, .. } if bearing::approach(action).is_some() => (ease(progress), None),
                Verb::Act { target, .. } => (ease((progress - 0.05) / 0.35), target.as_ref()),
                _ => (self.within(cue, 0.2), None),
            };
            if let Some(other) = target.and_then(|target| self.find(target)) {
                (towards, next.is_averted) = (1.0_f32.copysign(self.sightline(other).x), false);
            }
            // The head leads a turn.
            posture.turn(next.yaw(towards), amount);
            posture.turn_head(next.yaw(towards), ease(amount * 2.0));
            posture.face = posture.face.lerp(next.mood.face(), ease(amount * 1.5));
            shares.iter_mut().for_each(|(_, share)| *share *= 1.0 - amount);
            match shares.last_mut().filter(|_| next == bearing) {
                Some((_, share)) => *share += amount,
                None => shares.push((next, amount)),
            }
            bearing = next;
        }
        shares.into_iter().filter(|(_, share)| *share > 0.0).for_each(|(bearing, share)| bearing.bear(posture, share));
        bearing
    }

    fn look(&self, posture: &mut Posture, bearing: Bearing) {
        posture.face.gaze.x += 0.55 * posture.yaw.to_radians().sin();
        let is_free = bearing.view.is_none() && bearing.front.is_none();
        if bearing.view.is_none() && bearing.front == Some("escorzo") {
            posture.turn_head(View::Profile.yaw() * posture.side(), 1.0);
        }
        // A listener looks at whoever speaks.
        for other in self.others().filter(|_| is_free) {
            let lines = speech::lines(self.moment.beat, other.presence.piece.member());
            let heed =
                lines.map(|line| (self.at - line.span.start).min(line.span.end + 0.6 - self.at)).fold(0.0, f64::max);
            glance(posture, self.sightline(other), View::Quarter, ease(heed as f32 * 4.0));
        }
        for cue in self.begun() {
            let amount = self.within(cue, 0.25);
            match &cue.verb {
                Verb::Look { target: None, .. } => {
                    posture.turn(posture.yaw.clamp(-45.0, 45.0), amount);
                    posture.turn_head(0.0, amount);
                    posture.face.gaze *= 1.0 - amount;
                }
                Verb::Look { target: Some(target), .. } => {
                    let unseen = Vec2::X * 400.0_f32.copysign(self.interest());
                    let line = self.find(target).map_or(unseen, |other| self.sightline(other));
                    posture.turn(posture.yaw.abs().copysign(line.x), self.within(cue, 0.45));
                    glance(
                        posture,
                        line,
                        if line.y.abs() < line.x.abs() { View::Profile } else { View::Quarter },
                        amount,
                    );
                }
                // A view that is asked for later ends the look.
                Verb::Act { action, .. } if Bearing::default().asked(action).is_some_and(|it| it.view.is_some()) => {
                    let turned = ease((cue.span.progress(self.at) as f32 - 0.4) * 5.0);
                    posture.head_yaw *= 1.0 - turned;
                }
                _ => {}
            }
        }
        for cue in self.moment.beat.cues.iter().take_while(|cue| cue.span.start <= self.at) {
            let Verb::Event(event) = &cue.verb else { continue };
            let who = || event.piece.or(self.moment.direction().subject());
            if event.name == "mirando fuera de campo" && who().is_none_or(|who| who == self.actor.presence.piece.id) {
                let outwards = self.transform.tx - self.moment.layout.page.sheet.center().x;
                posture.turn(View::Quarter.yaw().copysign(outwards), self.within(cue, 0.45));
                glance(posture, vec2(400.0_f32.copysign(outwards), -30.0), View::Profile, self.within(cue, 0.25));
            }
        }
    }

    fn act(&self, posture: &mut Posture) {
        if let Some(pose) = bearing::argument(&self.actor.presence, "pose") {
            // It is held until the first thing that the puppet is asked for.
            let progress = self.begun().next().map_or(0.5, |cue| 0.5.lerp(Course::OVER, self.within(cue, 0.4)));
            gestures::perform(posture, &pose, Course { progress, seconds: self.at as f32 });
        }
        let length = self.moment.beat.span.length();
        for cue in self.begun() {
            let Verb::Act { action, target, .. } = &cue.verb else { continue };
            // It settles after its window, but within its beat.
            let room = ((length - cue.span.start) / f64::from(Course::OVER)).max(cue.span.length() * 0.8);
            let seconds = self.at - cue.span.start;
            let course =
                Course { progress: (seconds / cue.span.length().min(room).max(0.01)) as f32, seconds: seconds as f32 };
            if course.progress >= Course::OVER {
                continue;
            }
            match bearing::approach(action).filter(|_| target.is_some()) {
                Some(sense) => gestures::lunge(posture, sense, course),
                None => _ = gestures::perform(posture, action, course),
            }
            if let Some(other) = target.as_ref().and_then(|target| self.find(target)).filter(|_| action == "senala") {
                let line = self.sightline(other) + EYES - SHOULDERS;
                posture.arms[0].aim = (SHOULDERS + line.normalize_or(Vec2::X) * 260.0, course.held().clamp(0.0, 1.0));
                glance(posture, self.sightline(other), View::Quarter, course.held().clamp(0.0, 1.0));
            }
        }
    }

    /// 1 in the course of a beat and 0 at its ends, where it meets its neighbours.
    fn midbeat(&self) -> f32 {
        ease((self.at.min(self.moment.beat.span.length() - self.at) / 0.5) as f32)
    }

    fn wave(&self, seconds: f32) -> f32 {
        let own = (self.actor.presence.piece.seed.wrapping_add(self.moment.take) % 97) as f32;
        (self.at as f32 / seconds * TAU + own).sin() * self.midbeat()
    }

    fn idle(&self, posture: &mut Posture) {
        posture.tilt += 1.3 * self.wave(5.3);
        posture.arms.iter_mut().for_each(|arm| arm.wrist.z += 2.0 * self.wave(4.1));
    }

    /// And blinks, though never in the frame that stands for the beat.
    fn breathe(&self, posture: &mut Posture) {
        posture.shrug += 1.6 * self.wave(3.2);
        let offset = f64::from(self.actor.presence.piece.seed % 100) / 50.0;
        if (self.at + offset) % 3.4 > 3.27 && (self.at - self.moment.beat.poster).abs() > 0.2 {
            posture.face.lids = 1.0;
        }
    }
}

/// Turns the eyes along `line`, and the head as far as `view`.
fn glance(posture: &mut Posture, line: Vec2, view: View, amount: f32) {
    let direction = line.normalize_or_zero();
    posture.turn_head(view.yaw().copysign(line.x), amount);
    posture.nod += direction.y * 18.0 * amount;
    posture.face.gaze = posture.face.gaze.lerp(direction, amount);
}

/// Puts the hands to the near edge of a piece, which is at `area` of the puppet's art.
fn hold(posture: &mut Posture, verb: &str, area: Area) {
    let side = area.center().x.signum();
    let edge = if side > 0.0 { area.x } else { area.right() };
    let height = (-185.0_f32).clamp(area.y, area.bottom().max(area.y));
    // It lets go of what is out of reach.
    let amount = ease((330.0 - vec2(edge, height).distance(SHOULDERS)) / 90.0);
    let is_trailing = side != posture.side();
    for (index, arm) in posture.arms.iter_mut().enumerate().skip(usize::from(is_trailing || verb == "arrastra")) {
        let down = if index == 0 { -8.0 } else { 24.0 };
        arm.aim = (vec2(edge - side * 14.0, height + down), amount);
        arm.hand = if verb == "empuja" { Hand::Open } else { Hand::Loose };
    }
    posture.bow += if verb == "empuja" { 14.0 * amount } else { 0.0 };
}
