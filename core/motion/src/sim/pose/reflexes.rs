//! What a body on two legs does unasked as it walks, squats, sits and flies.
//!
//! A reflex fades from a limb as lines give that limb angles of their own.

use crate::body::Body;
use crate::sim::Build;
use crate::sim::curve::smooth;
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose};

/// The angles that lines set, with the reflexes added.
pub fn added(build: &Build, said: &Pose) -> Pose {
    let mut pose = said.clone();
    for leg in LimbId::LEGS {
        add_to_leg(said, leg, &mut pose);
    }
    if build.body == Body::Wings {
        pose[Dial::BodyRoll] -= said[Dial::Waddle] / build.leg * 120.0;
        // A bird tips forward to reach down.
        let tip = (0.9 * said[Dial::NeckPitch] - said[Dial::BodyPitch].abs()).max(0.0);
        pose[Dial::BodyPitch] += tip;
        pose[Dial::HeadPitch] -= tip;
        return pose;
    }
    add_to_trunk(build, said, &mut pose);
    for arm in LimbId::ARMS {
        add_to_arm(build, said, arm, &mut pose);
        go_round_the_trunk(arm, &mut pose);
    }
    pose
}

/// Degrees that the pelvis hangs from the standing leg. The waist takes them back.
pub fn pelvic_list(build: &Build, pose: &Pose) -> f32 {
    if build.body == Body::Wings { 0.0 } else { (pose[Dial::Waddle] / build.leg * 130.0).clamp(-6.0, 6.0) }
}

/// From 1 to 0 as the largest of a limb's own angles grows to `degrees`.
fn idleness(said: &Pose, limb: LimbId, angles: &[LimbDial], degrees: f32) -> f32 {
    1.0 - smooth(angles.iter().map(|&dial| said[(limb, dial)].abs()).fold(0.0, f32::max) / degrees)
}

fn add_to_leg(said: &Pose, leg: LimbId, pose: &mut Pose) {
    use LimbDial::*;
    let [airborne, tuck, star, seated] = [Dial::Airborne, Dial::Tuck, Dial::Star, Dial::Seated].map(|dial| said[dial]);
    let dangling = airborne * (1.0 - star) * idleness(said, leg, &[Flex, Spread, Middle], 30.0);
    pose[(leg, Flex)] += (12.0 + said[(leg, Swing)]) * dangling + 70.0 * seated;
    pose[(leg, Middle)] += (24.0 + said[(leg, Carry)]) * dangling + 70.0 * seated;
    pose.blend((leg, Flex), 120.0, tuck);
    pose.blend((leg, Middle), 130.0, tuck);
    pose.blend((leg, Spread), 45.0, star);
}

fn add_to_trunk(build: &Build, said: &Pose, pose: &mut Pose) {
    let [tuck, seated, riding, stride, coil] =
        [Dial::Tuck, Dial::Seated, Dial::Riding, Dial::Stride, Dial::Coil].map(|dial| said[dial]);
    // The hips turn with the legs and the shoulders with the arms, while the head looks where it did.
    let [left, right] = LimbId::ARMS.map(|arm| said[(arm, LimbDial::Swing)]);
    let shoulders = 0.13 * (left - right) + coil;
    pose[Dial::HipsYaw] += stride + 0.4 * coil;
    pose[Dial::BodyYaw] += shoulders - stride - 0.4 * coil;
    pose[Dial::NeckYaw] += said[Dial::Glance] - shoulders;
    pose[Dial::BodyRoll] -= pelvic_list(build, said);

    let sunk = (said[Dial::Squat] + said[Dial::Dip] * 0.5) / build.leg;
    let lean = sunk * 70.0 + said[Dial::Lean] + 120.0 * seated * (1.0 - seated) + 28.0 * riding;
    let lean = (lean.abs() - said[Dial::HipsPitch].abs()).max(0.0).copysign(lean);
    pose[Dial::HipsPitch] += lean;
    pose[Dial::NeckPitch] += 20.0 * tuck - 0.7 * lean;
    pose[Dial::BodyPitch] += 35.0 * tuck;
    // In a cartwheel it looks at its hands.
    pose[Dial::NeckPitch] -= 40.0 * said[Dial::Star];

    // A tail trails behind what the hips do.
    pose[Dial::TailYaw] += said[Dial::Waddle] / build.leg * 400.0 - coil;
    // Seated, it is swept round to one side, clear of the seat's back, and wags there.
    pose[Dial::TailYaw] -= (120.0 + 0.6 * said[Dial::TailYaw]) * seated;
    pose[Dial::TailPitch] += said[Dial::Dip] / build.leg * 100.0;
}

fn add_to_arm(build: &Build, said: &Pose, arm: LimbId, pose: &mut Pose) {
    use LimbDial::*;
    let [tuck, star, seated, riding] = [Dial::Tuck, Dial::Star, Dial::Seated, Dial::Riding].map(|dial| said[dial]);
    let idle = idleness(said, arm, &[Flex, Spread], 45.0);
    // In a squat a hand goes towards its knee, however far the trunk tips.
    let squatting = smooth(said[Dial::Squat] / (0.3 * build.leg));
    let hanging = 0.5 * (pose[Dial::HipsPitch] + said[Dial::BodyPitch]).clamp(0.0, 100.0) * squatting;
    // On one leg, an arm that has nothing else to do comes out for balance.
    let [left, right] = LimbId::LEGS.map(|leg| said[(leg, Free)] * smooth(said[(leg, Flex)].abs() / 70.0));
    let balancing = (left - right).abs() * idleness(said, arm, &[Flex, Spread], 20.0) * (1.0 - seated);
    let swing = said[(arm, Swing)] * (1.0 - tuck) + 22.0 * tuck + 12.0 * seated + hanging;
    let carry = said[(arm, Carry)] * (1.0 - tuck) + 60.0 * tuck + 35.0 * seated + 2.3 * hanging + 35.0 * balancing;
    pose[(arm, Flex)] += swing * idle;
    pose[(arm, Spread)] += (said[(arm, Flare)] * (1.0 - tuck) + 0.2 * hanging + 22.0 * balancing) * idle;
    pose[(arm, Middle)] += (carry - said[(arm, Middle)]).max(0.0) * idle;
    for (dial, wheeling, cycling) in [(Flex, 0.0, 60.0), (Spread, 162.0, 5.0), (Middle, 0.0, 25.0)] {
        pose.blend((arm, dial), wheeling, star);
        pose.blend((arm, dial), cycling, riding);
    }
}

/// An arm that is taken across the body passes in front of it, or behind it if it is well back.
/// Between the two it can only go round by the side.
fn go_round_the_trunk(arm: LimbId, pose: &mut Pose) {
    use LimbDial::*;
    let [flex, spread, twist, elbow] = [Flex, Spread, Twist, Middle].map(|dial| pose[(arm, dial)]);
    let folded_in = smooth((-twist - 20.0) / 50.0) * smooth(elbow / 60.0) * smooth(1.0 - spread / 30.0);
    let clear = (40.0 * smooth(-spread / 25.0)).max(22.0 * folded_in);
    let (in_front, behind) = (smooth(1.0 + flex / 15.0), smooth(-1.0 - flex / 15.0));
    pose[(arm, Flex)] += (clear - flex).max(0.0) * in_front - (clear + flex).max(0.0) * behind;
    if spread < 0.0 {
        pose[(arm, Spread)] *= in_front + behind;
    }
}
