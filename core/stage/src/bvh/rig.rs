//! The hierarchy of bones that stands for each body.

use retablo_motion::body::Body;
use retablo_motion::sim::{Joint, Skeleton, Species};

/// One of a skeleton's joints.
#[derive(Clone, Copy)]
pub enum Spot {
    Trunk(fn(&Skeleton) -> &Joint),
    Tail(usize),
    /// A side, and a place along the limb.
    Arm(usize, usize),
    Leg(usize, usize),
}

pub struct Bone {
    pub name: String,
    /// It comes earlier in the rig.
    pub parent: Option<usize>,
    pub start: Spot,
    /// What it points at: the start of its main child, or its end site.
    pub end: Spot,
}

impl Spot {
    pub fn of(self, skeleton: &Skeleton) -> &Joint {
        match self {
            Self::Trunk(joint) => joint(skeleton),
            Self::Tail(place) => &skeleton.tail[place],
            Self::Arm(side, place) => skeleton.arms[side].joints()[place],
            Self::Leg(side, place) => skeleton.legs[side].joints()[place],
        }
    }
}

/// Depth first, as a BVH file lists them. No bone has a length of 0, which Blender cannot hold.
pub fn bones(species: Species) -> Vec<Bone> {
    const SIDES: [&str; 2] = ["Left", "Right"];
    const LEG: [&str; 4] = ["UpLeg", "Leg", "Foot", "ToeBase"];
    let (arm, leg) = match species.body() {
        Body::FourLegs => {
            (["FrontUpLeg", "FrontLeg", "FrontFoot", "FrontPaw"], ["BackUpLeg", "BackLeg", "BackFoot", "BackPaw"])
        }
        Body::Wings => (["Wing", "ForeWing", "WingHand", "WingTip"], LEG),
        _ => (["Arm", "ForeArm", "Hand", "Fingers"], LEG),
    };
    let mut bones = Vec::new();
    let mut add = |name: String, parent, start, end| {
        bones.push(Bone { name, parent, start, end });
        Some(bones.len() - 1)
    };
    let (waist, chest, head) = (Spot::Trunk(|s| &s.waist), Spot::Trunk(|s| &s.chest), Spot::Trunk(|s| &s.head));
    let face = if species.body().is_upright() { Spot::Trunk(|s| &s.skull) } else { Spot::Trunk(|s| &s.nose) };
    let hips = add("Hips".into(), None, Spot::Trunk(|s| &s.pelvis), waist);
    let spine = add("Spine".into(), hips, waist, chest);
    let neck = add("Neck".into(), spine, Spot::Trunk(|s| &s.neck), head);
    add("Head".into(), neck, head, face);
    for (side, word) in SIDES.into_iter().enumerate() {
        let mut parent = add(format!("{word}Shoulder"), spine, chest, Spot::Arm(side, 0));
        for (place, name) in arm.into_iter().enumerate() {
            parent = add(format!("{word}{name}"), parent, Spot::Arm(side, place), Spot::Arm(side, place + 1));
        }
    }
    for (side, word) in SIDES.into_iter().enumerate() {
        let mut parent = hips;
        for (place, name) in leg.into_iter().enumerate() {
            parent = add(format!("{word}{name}"), parent, Spot::Leg(side, place), Spot::Leg(side, place + 1));
        }
    }
    if species != Species::Person {
        let base = add("Tail1".into(), hips, Spot::Tail(0), Spot::Tail(1));
        add("Tail2".into(), base, Spot::Tail(1), Spot::Tail(2));
    }
    bones
}
