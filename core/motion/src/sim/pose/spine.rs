//! The head and the tail, which give way to the floor.

use glam::{FloatExt, Quat, Vec3};

use super::chain::{least_share, pitch, roll, yaw};
use crate::sim::dial::{Dial, Pose};
use crate::sim::{Build, Joint, Skeleton};

/// Degrees below level. Past the vertical, a tail that met the floor would have to flip to clear it.
const STEEPEST_TAIL: f32 = 75.0;

/// Sets the neck and the head on the chest. The neck takes back `levelled` degrees of the trunk's pitch.
pub fn head(build: &Build, pose: &Pose, skeleton: &mut Skeleton, levelled: f32, floor: Option<f32>) {
    let (rest, chest) = (&build.rest, skeleton.chest);
    let posed = |raised: f32, turned: f32| {
        let neck_pitch = (pose[Dial::NeckPitch] - levelled).lerp(-30.0, raised);
        let neck = Joint { rotation: chest.rotation * yaw(pose[Dial::NeckYaw] * turned) * pitch(neck_pitch), ..chest };
        let nod = pitch(pose[Dial::HeadPitch] * (1.0 - raised)) * roll(pose[Dial::HeadRoll] * turned);
        let head = neck.child(&rest.neck, &rest.head, yaw(pose[Dial::HeadYaw] * turned) * nod);
        let [skull, nose] = [&rest.skull, &rest.nose].map(|joint| head.child(&rest.head, joint, Quat::IDENTITY));
        [neck, head, skull, nose]
    };
    let clears = |floor: f32, raised: f32| {
        let [_, head, skull, nose] = posed(raised, 0.0).map(|joint| joint.position);
        // A muzzle that is tucked under had to pass straight down to get there.
        let lowest = if nose.z < head.z { head.y - head.distance(nose) } else { nose.y };
        skull.y >= floor + build.head_radius && lowest >= floor + 0.3 * build.head_radius
    };
    let raised = floor.map_or(0.0, |floor| least_share(|raised| clears(floor, raised)));
    [skeleton.neck, skeleton.head, skeleton.skull, skeleton.nose] = posed(raised, 1.0);
}

pub fn tail(build: &Build, pose: &Pose, skeleton: &mut Skeleton, floor: f32) {
    let (rest, pelvis) = (&build.rest, skeleton.pelvis);
    let (trailing, up) = (rest.tail[0].position - rest.tail[2].position, pelvis.rotation * Vec3::Y);
    let level = (trailing.y.atan2(trailing.z) - up.z.atan2(up.y)).to_degrees();
    let said = pose[Dial::TailPitch].max(level - STEEPEST_TAIL);
    let posed = |raised: f32| {
        let rise = said.lerp(said.max(level + 20.0), raised);
        // A tail that stands or hangs curls by leaning, and one that trails by turning.
        let (upright, curl) = (0.7 * (rise - level).to_radians().sin(), pose[Dial::TailYaw]);
        let turn = |curled: f32, risen: f32| yaw(-curl * curled) * roll(curl * curled * upright) * pitch(rise * risen);
        let base = pelvis.child(&rest.pelvis, &rest.tail[0], turn(0.7, 0.8));
        let middle = base.child(&rest.tail[0], &rest.tail[1], turn(0.3, 0.2));
        [base, middle, middle.child(&rest.tail[1], &rest.tail[2], Quat::IDENTITY)]
    };
    let lowest = floor + 0.2 * build.trunk_radius;
    skeleton.tail = posed(least_share(|raised| posed(raised)[1..].iter().all(|joint| joint.position.y >= lowest)));
}
