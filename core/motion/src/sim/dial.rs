//! The numbers that a pose is made of: the angles that lines name, and what actions work behind them.
//!
//! Angles are degrees. Lengths are metres on a body of size 1.

use std::ops::{Index, IndexMut};

use glam::{Quat, Vec2};

use crate::body::{Axis, Body, End, Part, Row, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    HeadPitch,
    HeadYaw,
    HeadRoll,
    NeckPitch,
    NeckYaw,
    Mouth,
    BodyPitch,
    BodyRoll,
    BodyYaw,
    HipsPitch,
    HipsYaw,
    TailPitch,
    TailYaw,
    /// The point of the floor that the body stands over.
    X,
    Z,
    /// Right is more.
    Heading,
    /// Forward is more.
    Flip,
    /// Right is more.
    Cartwheel,
    /// 1 when a flip or a cartwheel has left it lying on the floor.
    Fallen,
    /// The height of a flight.
    Flight,
    /// 1 while the feet hang from the hips.
    Airborne,
    Tuck,
    /// 1 with arms and legs spread for a cartwheel.
    Star,
    /// 1 in a whole cartwheel on the floor, whose hands and feet take turns to carry it.
    Wheeling,
    Squat,
    /// How far a step or a landing lowers the hips.
    Dip,
    /// How far a step carries the hips to the left.
    Waddle,
    /// How far a jump carries the hips ahead of the feet.
    Surge,
    /// How far a step turns the hips to the right; a throw or a spin, the shoulders; and a spin, the head.
    Stride,
    Coil,
    Glance,
    /// How far running leans the trunk; on four legs, how far a leap pitches it.
    Lean,
    /// 1 while it cannot sway sideways to keep its balance.
    Unsteady,
    Seated,
    SeatHeight,
    Riding,
    /// The distance ridden.
    Ridden,
    BothHands,
    /// Where a held thing is pointed: right of ahead, and above level.
    AimYaw,
    AimPitch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimbDial {
    Flex,
    Spread,
    Twist,
    /// The elbow, knee or stifle.
    Middle,
    /// The wrist, ankle, hock or wing tip.
    Lower,
    /// The fingers or the paw.
    Tip,
    /// The shoulder, heel or wing.
    Rise,
    Palm,
    Fist,
    Thumb,
    /// The ear on this arm's side.
    Ear,
    /// The foot's place: where its ball is on the floor, or over it.
    FootX,
    FootZ,
    FootHeading,
    /// How far the foot is lifted by a length.
    Lift,
    /// How high the foot is in a step.
    Arc,
    /// How far a step tips the toes up.
    Rock,
    /// 1 when the foot follows the leg's angles, 0 when it keeps to its place.
    Free,
    /// How far a gait or a jump swings the limb, bends its elbow or knee, and holds it out to the side.
    Swing,
    Carry,
    Flare,
    /// 1 when the hand points what it holds.
    Aim,
    Pointing,
    ThumbOut,
}

const DIALS: usize = Dial::AimPitch as usize + 1;
pub const CHANNELS: usize = DIALS + (LimbDial::ThumbOut as usize + 1) * 4;
const _: () = assert!(DIALS + (LimbDial::Lift as usize + 1) * 4 <= u128::BITS as usize);

/// The left and right leg, then the left and right arm, front leg or wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimbId(pub usize);

impl LimbId {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    pub const LEGS: [Self; 2] = [Self(0), Self(1)];
    pub const ARMS: [Self; 2] = [Self(2), Self(3)];

    pub fn leg(side: Side, end: Option<End>) -> Self {
        if end == Some(End::Front) { Self::arm(side) } else { Self(side as usize) }
    }

    pub fn arm(side: Side) -> Self {
        Self(2 + side as usize)
    }

    /// The limbs that a body stands on.
    pub fn feet(body: Body) -> &'static [Self] {
        if body == Body::FourLegs { &Self::ALL } else { &Self::LEGS }
    }

    pub fn partner(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn side(self) -> Side {
        Side::ALL[self.0 % 2]
    }

    pub fn is_front(self) -> bool {
        self.0 >= 2
    }

    /// The sign of X on its side.
    pub fn outward(self) -> f32 {
        if self.side() == Side::Left { 1.0 } else { -1.0 }
    }
}

/// One dial of the body, or of one limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel(pub usize);

impl From<Dial> for Channel {
    fn from(dial: Dial) -> Self {
        Self(dial as usize)
    }
}

impl From<(LimbId, LimbDial)> for Channel {
    fn from((limb, dial): (LimbId, LimbDial)) -> Self {
        Self(DIALS + dial as usize * 4 + limb.0)
    }
}

impl Channel {
    /// The angle that `row` turns. A part that has no side or end ignores them.
    pub fn of(row: &Row, side: Side, end: Option<End>) -> Self {
        let (arm, leg) = (LimbId::arm(side), LimbId::leg(side, end));
        let swung = match row.axis {
            Axis::Spread => LimbDial::Spread,
            Axis::Twist => LimbDial::Twist,
            Axis::Rise => LimbDial::Rise,
            _ => LimbDial::Flex,
        };
        match (row.joint(), row.axis) {
            (Part::Head, Axis::Pitch) => Dial::HeadPitch.into(),
            (Part::Head, Axis::Yaw) => Dial::HeadYaw.into(),
            (Part::Head, _) => Dial::HeadRoll.into(),
            (Part::Neck, Axis::Pitch) => Dial::NeckPitch.into(),
            (Part::Neck, _) => Dial::NeckYaw.into(),
            (Part::Mouth | Part::Beak, _) => Dial::Mouth.into(),
            (Part::Body, Axis::Pitch) => Dial::BodyPitch.into(),
            (Part::Body, Axis::Yaw) => Dial::BodyYaw.into(),
            (Part::Body, _) => Dial::BodyRoll.into(),
            (Part::Hips, Axis::Pitch) => Dial::HipsPitch.into(),
            (Part::Hips, _) => Dial::HipsYaw.into(),
            (Part::Tail, Axis::Pitch) => Dial::TailPitch.into(),
            (Part::Tail, _) => Dial::TailYaw.into(),
            (Part::Shoulder | Part::Arm | Part::Wing, _) => (arm, swung).into(),
            (Part::Elbow, _) => (arm, LimbDial::Middle).into(),
            (Part::Wrist | Part::Tip, _) => (arm, LimbDial::Lower).into(),
            (Part::Palm, _) => (arm, LimbDial::Palm).into(),
            (Part::Hand, _) => (arm, LimbDial::Fist).into(),
            (Part::Finger, _) => (arm, LimbDial::Tip).into(),
            (Part::Thumb, _) => (arm, LimbDial::Thumb).into(),
            (Part::Ear, _) => (arm, LimbDial::Ear).into(),
            (Part::Leg | Part::Heel, _) => (leg, swung).into(),
            (Part::Knee | Part::Stifle, _) => (leg, LimbDial::Middle).into(),
            (Part::Foot | Part::Ankle | Part::Toe | Part::Hock, _) => (leg, LimbDial::Lower).into(),
            (Part::Paw, _) => (leg, LimbDial::Tip).into(),
        }
    }

    pub fn limb(self) -> Option<LimbId> {
        self.0.checked_sub(DIALS).map(|index| LimbId(index % 4))
    }

    /// Its place in a set of channels. Those that no track can own may have none.
    pub fn bit(self) -> u128 {
        1_u128.checked_shl(self.0 as u32).unwrap_or(0)
    }
}

/// Every dial at one moment.
#[derive(Clone, Debug)]
pub struct Pose(pub [f32; CHANNELS]);

impl Pose {
    pub fn ground(&self) -> Vec2 {
        Vec2::new(self[Dial::X], self[Dial::Z])
    }

    pub fn facing(&self) -> Quat {
        Quat::from_rotation_y(-self[Dial::Heading].to_radians())
    }

    pub fn place(&self, foot: LimbId) -> Vec2 {
        Vec2::new(self[(foot, LimbDial::FootX)], self[(foot, LimbDial::FootZ)])
    }

    /// Brings a dial `share` of the way to `value`.
    pub fn blend(&mut self, channel: impl Into<Channel>, value: f32, share: f32) {
        let dial = &mut self[channel];
        *dial += (value - *dial) * share;
    }
}

impl<C: Into<Channel>> Index<C> for Pose {
    type Output = f32;

    fn index(&self, channel: C) -> &f32 {
        &self.0[channel.into().0]
    }
}

impl<C: Into<Channel>> IndexMut<C> for Pose {
    fn index_mut(&mut self, channel: C) -> &mut f32 {
        &mut self.0[channel.into().0]
    }
}

/// From a body's own left and ahead to X and Z, when it faces `heading`.
pub fn turned(offset: Vec2, heading: f32) -> Vec2 {
    Vec2::from_angle(heading.to_radians()).rotate(offset)
}
