//! A body's joints in the world.

use glam::{Quat, Vec3};
use retablo_base::TextRange;

/// Where every joint of one body is. All species share this layout.
///
/// The world is right-handed, in metres: +Y is up, the floor is Y = 0, and a body that faces 0 looks
/// along +Z with its own left hand towards +X. A scene's `at x z` counts across to that body's
/// right, so it is at X = -x and Z = z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skeleton {
    /// Between the hips; on four legs, the rump.
    pub pelvis: Joint,
    /// Where the trunk bends.
    pub waist: Joint,
    /// The top of the trunk, between the shoulders; on four legs, the withers.
    pub chest: Joint,
    /// At the chest, but turned with the neck.
    pub neck: Joint,
    /// The top of the neck, where the head pivots.
    pub head: Joint,
    /// The middle of the head.
    pub skull: Joint,
    /// The tip of the nose, muzzle or beak.
    pub nose: Joint,
    /// Base, middle and tip. A person's lie at the pelvis.
    pub tail: [Joint; 3],
    /// Left, then right: arms, front legs or wings.
    pub arms: [Limb; 2],
    /// Left, then right: legs or back legs.
    pub legs: [Limb; 2],
}

/// A chain of five joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    /// The shoulder or the hip.
    pub root: Joint,
    /// The elbow, knee or stifle.
    pub middle: Joint,
    /// The wrist, ankle or hock. A heel is [`Build::heel`](super::Build::heel) away, in this frame.
    pub lower: Joint,
    /// The knuckles, the ball of the foot, or the paw.
    pub ball: Joint,
    /// The tip of the fingers, toes or wing.
    pub tip: Joint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub position: Vec3,
    /// How the bone that starts here has turned from standing at the origin, where it is the identity.
    ///
    /// So on any species `rotation * Vec3::Z` is where the face, the chest or the toes point, and
    /// `rotation * Vec3::Y` is their up. Standing, palms face the thighs and thumbs point along +Z.
    pub rotation: Quat,
    /// The line of the file that last moved this joint's own angles.
    pub moved_by: Option<TextRange>,
}

impl Skeleton {
    pub fn joints(&self) -> impl Iterator<Item = &Joint> {
        let spine = [&self.pelvis, &self.waist, &self.chest, &self.neck, &self.head, &self.skull, &self.nose];
        spine.into_iter().chain(&self.tail).chain(self.arms.iter().chain(&self.legs).flat_map(Limb::joints))
    }

    pub(super) fn joints_mut(&mut self) -> impl Iterator<Item = &mut Joint> {
        let Self { pelvis, waist, chest, neck, head, skull, nose, tail, arms, legs } = self;
        let limbs = arms.iter_mut().chain(legs).flat_map(Limb::joints_mut);
        [pelvis, waist, chest, neck, head, skull, nose].into_iter().chain(tail).chain(limbs)
    }
}

impl Limb {
    pub fn joints(&self) -> [&Joint; 5] {
        [&self.root, &self.middle, &self.lower, &self.ball, &self.tip]
    }

    pub(super) fn joints_mut(&mut self) -> [&mut Joint; 5] {
        [&mut self.root, &mut self.middle, &mut self.lower, &mut self.ball, &mut self.tip]
    }
}

impl Joint {
    pub(super) fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, moved_by: None }
    }

    /// The point that lies `offset` from this joint on a standing body.
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.position + self.rotation * offset
    }
}
