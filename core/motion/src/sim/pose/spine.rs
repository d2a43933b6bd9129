//! The head and the tail, which give way to the floor.

use glam::{FloatExt, Quat};

use super::chain::{least_share, pitch, roll, yaw};
use crate::sim::dial::{Dial, Pose};
use crate::sim::{Build, Joint, Skeleton};

/// Sets the neck and the head on the chest. The neck takes back `levelled` degrees of the trunk's pitch.
pub fn head(build: &Build, pose: &Pose, skeleton: &mut Skeleton, levelled: f32, floor: f32) {
    let (rest, chest) = (&build.rest, skeleton.chest);
    let posed = |raised: f32| {
        let neck_pitch = (pose[Dial::NeckPitch] - levelled).lerp(-30.0, raised);
        let neck = Joint { rotation: chest.rotation * yaw(pose[Dial::NeckYaw]) * pitch(neck_pitch), ..chest };
        let nod = pitch(pose[Dial::HeadPitch] * (1.0 - raised));
        let head = neck.child(&rest.neck, &rest.head, yaw(pose[Dial::HeadYaw]) * nod * roll(pose[Dial::HeadRoll]));
        let [skull, nose] = [&rest.skull, &rest.nose].map(|joint| head.child(&rest.head, joint, Quat::IDENTITY));
        [neck, head, skull, nose]
    };
    let raised = least_share(|raised| {
        let [.., skull, nose] = posed(raised);
        skull.position.y >= floor + build.head_radius && nose.position.y >= floor + 0.3 * build.head_radius
    });
    [skeleton.neck, skeleton.head, skeleton.skull, skeleton.nose] = posed(raised);
}

pub fn tail(build: &Build, pose: &Pose, skeleton: &mut Skeleton, floor: f32) {
    let (rest, pelvis) = (&build.rest, skeleton.pelvis);
    let posed = |raised: f32| {
        let rise = pose[Dial::TailPitch].lerp(90.0, raised);
        // A tail that stands up curls by leaning, and one that trails by turning: a share of each serves both.
        let curl =
            |share: f32| yaw(-pose[Dial::TailYaw] * share) * roll(pose[Dial::TailYaw] * share * build.tail_lean(rise));
        let base = pelvis.child(&rest.pelvis, &rest.tail[0], curl(0.7) * pitch(rise * 0.8));
        let middle = base.child(&rest.tail[0], &rest.tail[1], curl(0.3) * pitch(rise * 0.2));
        [base, middle, middle.child(&rest.tail[1], &rest.tail[2], Quat::IDENTITY)]
    };
    let lowest = floor + 0.2 * build.trunk_radius;
    skeleton.tail = posed(least_share(|raised| posed(raised)[1..].iter().all(|joint| joint.position.y >= lowest)));
}

impl Build {
    /// From -1 for a tail that hangs, once raised by `rise`, to 1 for one that stands up.
    fn tail_lean(&self, rise: f32) -> f32 {
        (pitch(rise) * (self.rest.tail[2].position - self.rest.tail[0].position)).normalize_or_zero().y * 0.7
    }
}
