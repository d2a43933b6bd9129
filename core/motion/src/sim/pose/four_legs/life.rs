//! What an animal does unasked: it sways in a gait or a wag, and stretches and gathers in a leap.
//!
//! Each of these fades out as a line gives that joint an angle of its own.

use crate::sim::Build;
use crate::sim::curve::smooth;
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId, Pose};
use crate::sim::pose::place;

/// A joint that a line has turned this many degrees is left alone.
const SAID: f32 = 15.0;
/// The pitch of a leap at which the legs are at full stretch.
const FULL_LEAP: f32 = 14.0;
/// Degrees added at a leg's top, middle, hock and paw. The back legs, then the front.
const RISING: [[f32; 4]; 2] = [[-62.0, -30.0, -45.0, 30.0], [25.0, 50.0, 0.0, 75.0]];
const FALLING: [[f32; 4]; 2] = [[22.0, 30.0, 20.0, 0.0], [52.0, -25.0, 0.0, 0.0]];

pub fn enlivened(build: &Build, said: &Pose) -> Pose {
    let mut pose = said.clone();
    let mut add =
        |channel: Channel, degrees: f32| pose[channel] += degrees * (1.0 - smooth(said[channel].abs() / SAID));

    // Steps lower the hips, and let them up again once the last has landed.
    let stepping = smooth(said[Dial::Dip] / (0.025 * build.leg));
    if stepping > 0.0 {
        let [back, front] = [LimbId::LEGS, LimbId::ARMS].map(|pair| left_lead(build, said, pair));
        // A hip or a shoulder goes forward with its own leg, and the head keeps to the way.
        let bend = 7.0 * (front - back) * stepping;
        let nod = (1.0 - 2.0 * front * front) * stepping;
        add(Dial::BodyYaw.into(), bend);
        add(Dial::NeckYaw.into(), -0.5 * bend);
        add(Dial::NeckPitch.into(), 7.0 * stepping + 4.5 * nod);
        add(Dial::HeadPitch.into(), -6.0 * stepping - 2.0 * nod);
        add(Dial::TailYaw.into(), -13.0 * back * stepping);
        add(Dial::TailPitch.into(), 7.0 * (1.0 - 2.0 * back * back) * stepping);
    }

    // The rump swings with a wag.
    let wag = 0.2 * said[Dial::TailYaw];
    add(Dial::BodyYaw.into(), wag);
    add(Dial::NeckYaw.into(), -0.5 * wag);

    let leap = (said[Dial::Lean] / FULL_LEAP).clamp(-1.0, 1.0) * said[Dial::Airborne] * (1.0 - said[Dial::Tuck]);
    if leap != 0.0 {
        let angles = if leap < 0.0 { RISING } else { FALLING };
        for id in LimbId::ALL {
            let dials = [LimbDial::Flex, LimbDial::Middle, LimbDial::Lower, LimbDial::Tip];
            for (dial, degrees) in dials.into_iter().zip(angles[id.0 / 2]) {
                add((id, dial).into(), degrees * leap.abs());
            }
        }
        add(Dial::NeckPitch.into(), -10.0 * leap);
        add(Dial::TailPitch.into(), 22.0 * leap);
    }
    add(Dial::NeckPitch.into(), 25.0 * said[Dial::Tuck]);
    add(Dial::TailPitch.into(), -60.0 * said[Dial::Tuck]);
    pose
}

/// From -1 to 1 as the left paw of a pair goes from a step behind the right to a step ahead.
fn left_lead(build: &Build, pose: &Pose, [left, right]: [LimbId; 2]) -> f32 {
    ((place(pose, left) - place(pose, right)).z / build.natural_step()).clamp(-1.0, 1.0)
}
