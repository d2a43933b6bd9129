//! The geometry that all bodies share: turning, chaining and reaching.

use glam::{Quat, Vec3};

use crate::sim::{Joint, Limb};

/// Tips what is upright forward, and what hangs backward.
pub fn pitch(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

/// Turns to the right.
pub fn yaw(degrees: f32) -> Quat {
    Quat::from_rotation_y(-degrees.to_radians())
}

/// Tips what is upright to the right, and what hangs to the left.
pub fn roll(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

impl Joint {
    /// The joint at the far end of the bone that, standing, runs from `own` to `child`.
    pub(super) fn child(&self, own: &Self, child: &Self, turn: Quat) -> Self {
        Self { position: self.point(child.position - own.position), rotation: self.rotation * turn, moved_by: None }
    }
}

impl Limb {
    /// Hangs from `root`, turning at the middle, the lower joint and the ball.
    pub(super) fn chained(rest: &Self, root: Joint, turns: [Quat; 3]) -> Self {
        let middle = root.child(&rest.root, &rest.middle, turns[0]);
        let lower = middle.child(&rest.middle, &rest.lower, turns[1]);
        let ball = lower.child(&rest.lower, &rest.ball, turns[2]);
        Self { root, middle, lower, ball, tip: ball.child(&rest.ball, &rest.tip, Quat::IDENTITY) }
    }

    /// The lengths of its two long bones.
    pub(in crate::sim) fn bones(&self) -> [f32; 2] {
        [self.root.position.distance(self.middle.position), self.middle.position.distance(self.lower.position)]
    }

    pub(super) fn lowest(&self) -> f32 {
        self.joints().iter().map(|joint| joint.position.y).fold(f32::INFINITY, f32::min)
    }

    /// Gives the hand or foot, and then the fingers or toes, these rotations in the world.
    pub(super) fn orient_end(&mut self, rest: &Self, lower: Quat, ball: Quat) {
        self.lower.rotation = lower;
        self.ball = Joint { rotation: ball, ..self.lower.child(&rest.lower, &rest.ball, Quat::IDENTITY) };
        self.tip = self.ball.child(&rest.ball, &rest.tip, Quat::IDENTITY);
    }

    /// Brings the wrist to `target`, or as near as it reaches, with the elbow bent the way it already is.
    pub(super) fn reach(&mut self, target: Vec3) {
        self.reach_bending(target, Vec3::ZERO);
    }

    /// As [`Self::reach`], but the elbow or knee is also drawn `towards` one side.
    pub(super) fn reach_bending(&mut self, target: Vec3, towards: Vec3) {
        let before = (self.lower.position - self.root.position).normalize_or(Vec3::NEG_Y);
        let after = (target - self.root.position).normalize_or(before);
        let bend = (self.middle.position - self.root.position).reject_from_normalized(before);
        let bend = (Quat::from_rotation_arc(before, after) * bend + towards).reject_from_normalized(after);
        self.solve(target, bend.normalize_or(after.any_orthonormal_vector()));
    }

    /// Brings the ankle to `target`, bending about `hinge`: +X bends the knee forward. A knee that would
    /// go below `floor` swings out towards `outward` instead.
    pub(super) fn stand_on(&mut self, target: Vec3, hinge: Vec3, outward: f32, floor: f32) {
        let along = (target - self.root.position).normalize_or(Vec3::NEG_Y);
        let bend = along.cross(hinge).normalize_or(Vec3::Z);
        self.solve(target, bend);
        if self.middle.position.y >= floor {
            return;
        }
        let centre = self.root.position + (self.middle.position - self.root.position).project_onto_normalized(along);
        let radius = centre.distance(self.middle.position);
        let aside = (Vec3::X * outward).reject_from_normalized(along).reject_from_normalized(bend).normalize_or_zero();
        let swung = |share: f32| {
            let (sin, cos) = (share * std::f32::consts::FRAC_PI_2).sin_cos();
            bend * cos + aside * sin
        };
        self.solve(target, swung(least_share(|share| centre.y + swung(share).y * radius >= floor)));
    }

    /// `bend` is a unit vector square to the line from the root to `target`.
    fn solve(&mut self, target: Vec3, bend: Vec3) {
        let [upper, lower] = self.bones();
        let root = self.root.position;
        let along = (target - root).normalize_or(Vec3::NEG_Y);
        let span = root.distance(target).clamp((upper - lower).abs() + 0.05 * lower, upper + lower);
        let near = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let middle = root + along * near + bend * (upper * upper - near * near).max(0.0).sqrt();
        let end = root + along * span;
        let swing = |from: Vec3, to: Vec3| Quat::from_rotation_arc(from.normalize(), to.normalize());
        let upper_swing = swing(self.middle.position - root, middle - root);
        let lower_swing = swing(upper_swing * (self.lower.position - self.middle.position), end - middle);
        self.root.rotation = upper_swing * self.root.rotation;
        self.middle.rotation = lower_swing * upper_swing * self.middle.rotation;
        self.middle.position = middle;
        let moved = end - self.lower.position;
        for joint in [&mut self.lower, &mut self.ball, &mut self.tip] {
            joint.position += moved;
        }
    }
}

/// The least share from 0 to 1 that is `enough`, or 1 if none is.
pub fn least_share(enough: impl Fn(f32) -> bool) -> f32 {
    if enough(0.0) {
        return 0.0;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..10 {
        let middle = (low + high) / 2.0;
        if enough(middle) { high = middle } else { low = middle }
    }
    high
}
