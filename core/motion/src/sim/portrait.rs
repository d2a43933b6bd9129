//! Reading one moment out of a character's record.

use glam::Quat;

use super::curve::{INSTANT, smooth};
use super::dial::{Channel, Dial, LimbDial, LimbId, Pose};
use super::figure::Figure;
use super::{Character, Hand, Seat, Skeleton, pose};
use crate::body::Body;

/// Degrees at which a mouth is wide open.
const GAPE: f32 = 40.0;
/// Metres that a person sinks into a floor that gives. Nothing may go a centimetre below any floor.
const SINKING: f32 = 0.008;

impl Figure {
    pub fn portrait(&self, time: f64) -> Character {
        let pose = self.pose(time);
        let posed = pose::solve(self.build, &pose);
        let mut skeleton = posed.skeleton;
        let sunk = self.sunk(time);
        for joint in skeleton.joints_mut() {
            joint.position *= self.size;
            joint.position.y -= sunk;
        }
        self.credit_lines(&mut skeleton, time);
        let speech = self.speech.at(time).clone().filter(|speech| time < speech.end - INSTANT);
        let seat = self.props.seat.at(time).as_ref().map(|seat| Seat {
            name: seat.name.clone(),
            top: pose::on_floor(seat.at).with_y(seat.height) * self.size,
            facing: Quat::from_rotation_y(-seat.heading.to_radians()),
        });
        let has_wings = self.build.body == Body::Wings;
        Character {
            name: self.name.clone(),
            drawn_as: self.drawn_as.clone(),
            model: self.model.clone(),
            species: self.species,
            size: self.size,
            skeleton,
            facing: pose.facing(),
            hands: LimbId::ARMS.map(|arm| hand(&pose, arm)),
            mouth: pose[Dial::Mouth] / GAPE,
            ears: LimbId::ARMS.map(|arm| pose[(arm, LimbDial::Ear)]),
            wings: LimbId::ARMS.map(|arm| if has_wings { pose::arms::wing_spread(&pose, arm) } else { 0.0 }),
            feeling: *self.feeling.at(time),
            speech,
            things: self.things(time, &posed.skeleton),
            seat,
            bicycle: (pose[Dial::Riding] > 0.0).then(|| pose::bicycle(self.build, &pose, self.size)),
            floor: *self.floor.at(time),
            centre_of_mass: posed.centre_of_mass * self.size,
            support: self.support(time, &pose, &posed).corners().iter().map(|&corner| corner * self.size).collect(),
            planted: LimbId::ALL.map(|foot| self.feet().contains(&foot) && self.is_planted(foot, &pose, time)),
        }
    }

    fn sunk(&self, time: f64) -> f32 {
        let depth = |time| match self.floor.at(time) {
            Some(floor) if floor.gives() => SINKING * (self.build.leg * self.size / 0.8).min(1.0),
            _ => 0.0,
        };
        let changed = self.floor.changed(time);
        let before = depth(changed - 1e-3);
        before + (depth(time) - before) * smooth((time - changed) as f32 / 0.3)
    }

    /// A foot that shuffles to suit a new pose still counts as down, but is off the floor.
    fn is_planted(&self, foot: LimbId, pose: &Pose, time: f64) -> bool {
        let raised = [LimbDial::Arc, LimbDial::Lift, LimbDial::Free].into_iter().any(|dial| pose[(foot, dial)] > 0.0);
        let carried = [Dial::Airborne, Dial::Riding, Dial::Fallen].into_iter().any(|dial| pose[dial] > 0.0);
        self.is_down(foot, time) && !raised && !carried
    }

    fn credit_lines(&self, skeleton: &mut Skeleton, time: f64) {
        use Dial::*;
        let of_body = |dials: &[Dial]| self.mover(dials.iter().map(|&dial| dial.into()), time);
        skeleton.pelvis.moved_by =
            of_body(&[HipsPitch, HipsYaw, X, Z, Heading, Flip, Cartwheel, Flight, Squat, Seated]);
        skeleton.waist.moved_by = of_body(&[BodyPitch, BodyRoll, BodyYaw]);
        skeleton.chest.moved_by = skeleton.waist.moved_by;
        skeleton.neck.moved_by = of_body(&[NeckPitch, NeckYaw]);
        skeleton.head.moved_by = of_body(&[HeadPitch, HeadYaw, HeadRoll]);
        skeleton.skull.moved_by = skeleton.head.moved_by;
        skeleton.nose.moved_by = of_body(&[Mouth]).or(skeleton.head.moved_by);
        for joint in &mut skeleton.tail {
            joint.moved_by = of_body(&[TailPitch, TailYaw]);
        }
        for id in LimbId::ALL {
            use LimbDial::*;
            let of_limb = |dials: &[LimbDial]| {
                self.mover(dials.iter().chain(&[FootX, FootZ, Lift]).map(|&dial| Channel::from((id, dial))), time)
            };
            let limb = skeleton.limb_mut(id);
            limb.root.moved_by = of_limb(&[Flex, Spread, Twist, Rise, Swing]);
            limb.middle.moved_by = of_limb(&[Middle, Carry]);
            limb.lower.moved_by = of_limb(&[Lower, Palm, Aim]);
            limb.ball.moved_by = of_limb(&[Tip, Fist, Thumb]);
            limb.tip.moved_by = limb.ball.moved_by;
        }
    }
}

fn hand(pose: &Pose, arm: LimbId) -> Hand {
    let dial = |dial| pose[(arm, dial)];
    let fist = pose::arms::fist(pose, arm);
    Hand {
        fist: fist.max(dial(LimbDial::Tip) / 130.0),
        thumb: (dial(LimbDial::Thumb) / 90.0).max(fist * (1.0 - dial(LimbDial::ThumbOut))),
        pointing: dial(LimbDial::Pointing),
    }
}
