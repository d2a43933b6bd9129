//! The pieces of paper that a puppet is pinned together from. Each is drawn about its pin, for a puppet
//! that faces right, and a limb hangs straight down.

use glam::Vec2;
use retablo_canvas::{Color, Font, TextStyle, Transform};

use super::head;
use super::posture::{Hand, View};
use super::puppet::{Outfit, Puppet};
use crate::canon::{CANON, ink_on, named};
use crate::geometry::{Area, area};
use crate::material::{Art, disc, svg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Head(View),
    Mane(View),
    Trunk(View),
    Skirt(View),
    /// With the length that shows of it.
    Limb(Limb, u8),
    Hand(Hand),
    Shoe(View),
    Badge,
    Stool,
    Railing,
    Radio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limb {
    UpperArm,
    Forearm,
    Thigh,
    /// A thigh under the skirt of someone seated.
    Lap,
    Shin,
}

impl Part {
    pub fn draw(self, art: &mut Art, puppet: &Puppet) {
        match self {
            Self::Head(view) => head::head(art, puppet, view),
            Self::Mane(view) => head::mane(art, puppet, view),
            Self::Trunk(view) => art.with(narrowed(puppet, view), |art| trunk(art, puppet, view)),
            Self::Skirt(view) => art.with(narrowed(puppet, view), |art| skirt(art, puppet, view)),
            Self::Limb(kind, length) => limb(art, puppet, kind, f32::from(length)),
            Self::Hand(shape) => art.paper(svg(hand(shape)), puppet.skin, 0.35),
            Self::Shoe(View::Front | View::Back) => {
                art.paper(svg("M-10-4H10Q19 4 18 14H-16Q-17 4-10-4z"), puppet.shoes, 0.6);
            }
            Self::Shoe(_) => art.paper(svg("M-12-5H9Q14 1 26 3Q37 6 36 14H2L0 11L-2 14H-14z"), puppet.shoes, 0.6),
            Self::Badge => {
                let badge = Area::around(Vec2::ZERO, 76.0, 29.0);
                art.card(badge, CANON.leaf, 0.2);
                let style = TextStyle::new(Font::Gothic).tracking(0.04);
                art.aligned(&puppet.name, style, 25.0, badge.grown(-4.0, -0.5), CANON.ink);
            }
            Self::Stool => {
                let legs = "M-36-62h11L-36 0h-10zM36-62h-11L36 0h10zM-36-30h72v8h-72z";
                art.paper(svg(legs), wood().darker(0.2), 0.6);
                art.card(area(-48.0, -72.0, 96.0, 14.0), wood(), 0.6);
            }
            Self::Railing => {
                for post in -2..=2 {
                    art.card(area(post as f32 * 36.0 - 4.0, -168.0, 8.0, 168.0), CANON.soft_ink, 0.6);
                }
                art.card(area(-84.0, -30.0, 168.0, 8.0), CANON.soft_ink, 0.4);
                art.card(area(-92.0, -176.0, 184.0, 14.0), wood(), 0.6);
            }
            Self::Radio => {
                art.paper(svg("M-14 26V-12Q-14-34 10-34H48Q72-34 72-12V26z"), wood().darker(0.15), 0.6);
                art.paper(area(22.0, -22.0, 40.0, 38.0).rounded(8.0), named("crema"), 0.0);
                art.wire(svg("M32-18v30M42-18v30M52-18v30"), wood().darker(0.4), 2.5);
                art.counter(Vec2::ZERO, 10.0, CANON.gold, 0.3);
            }
        }
    }
}

fn wood() -> Color {
    Color::hex(0xa9743f)
}

fn narrowed(puppet: &Puppet, view: View) -> Transform {
    let share = match view {
        View::Front | View::Back => 1.0,
        View::Quarter | View::BackQuarter => 0.9,
        View::Profile => 0.7,
    };
    Transform::from_scale(share * puppet.girth(), 1.0)
}

/// How far from the middle the buttons are.
fn midline(view: View) -> f32 {
    [0.0, 13.0, 36.0, 0.0, 0.0][view as usize]
}

/// About the hips.
fn trunk(art: &mut Art, puppet: &Puppet, view: View) {
    let (coat, linen) = (puppet.coat, CANON.leaf);
    art.paper(svg("M-14-160h28v36h-28z"), puppet.skin.darker(0.12), 0.0);
    let shape = if puppet.wears_skirt() {
        "M-16-136Q0-126 16-136L42-128Q52-122 50-100L38-44L42-10H-42L-38-44L-50-100Q-52-122-42-128z"
    } else {
        art.paper(svg("M-44-20H44V8Q40 22 22 22H-22Q-40 22-44 8z"), puppet.trousers, 0.5);
        "M-16-137Q0-130 16-137L44-129Q54-124 53-100L50 2Q0 10-50 2L-53-100Q-54-124-44-129z"
    };
    art.paper(svg(shape), coat, 0.8);
    match puppet.outfit {
        Outfit::Stripes => {
            for top in [-104.0, -78.0, -52.0, -26.0] {
                art.ink(svg(&format!("M-51 {top}q51 7 102 0v10q-51 7-102 0z")), linen.with_alpha(0.8));
            }
        }
        Outfit::Spotted => spots(art, &[(-30.0, -108.0), (30.0, -108.0), (-20.0, -62.0), (22.0, -60.0), (0.0, -88.0)]),
        _ => {}
    }
    if view > View::Profile {
        return art.ink(svg("M-20-138Q0-132 20-138L23-128Q0-121-23-128z"), linen);
    }
    let front = Transform::from_translate(midline(view), 0.0).pre_scale(1.0 - midline(view) / 70.0, 1.0);
    art.with(front, |art| match puppet.outfit {
        Outfit::Jacket | Outfit::Waistcoat => {
            art.paper(svg("M-20-135Q0-130 20-135L0-72z"), linen, 0.0);
            if puppet.outfit == Outfit::Jacket {
                art.paper(svg("M-20-136L0-70L-32-112zM20-136L0-70L32-112z"), coat.darker(0.22), 0.15);
                art.ink(svg("M-5-130H5L3-121L7-94L0-82L-7-94L-3-121z"), puppet.trousers.darker(0.2));
            } else {
                art.ink(svg("M0-125L-15-133V-117zM0-125L15-133V-117z"), CANON.red.darker(0.2));
            }
            art.wire(svg("M0-70V5"), coat.darker(0.3), 1.8);
            for down in [-42.0, -18.0] {
                art.ink(disc((7.0, down), 4.0), ink_on(coat).with_alpha(0.8));
            }
        }
        Outfit::Stripes => art.paper(svg("M-22-138Q0-128 22-138L24-128Q0-114-24-128z"), coat.darker(0.3), 0.15),
        Outfit::Apron => art.paper(svg("M-26-132h7l3 28h32l3-28h7L24-40H-24z"), linen, 0.15),
        Outfit::Dress | Outfit::Spotted => {
            art.paper(svg("M0-128L-16-138Q-34-130-26-116Q-10-108 0-128Q10-108 26-116Q34-130 16-138z"), linen, 0.15);
        }
    });
}

/// About the waist.
fn skirt(art: &mut Art, puppet: &Puppet, view: View) {
    art.paper(svg("M-39-4H39Q60 40 74 96Q0 112-74 96Q-60 40-39-4z"), puppet.coat, 0.7);
    match puppet.outfit {
        Outfit::Spotted => {
            spots(
                art,
                &[(-26.0, 28.0), (24.0, 30.0), (-2.0, 52.0), (-44.0, 62.0), (44.0, 64.0), (-22.0, 84.0), (20.0, 86.0)],
            );
        }
        Outfit::Apron if view <= View::Profile => {
            let front = Transform::from_translate(midline(view), 0.0).pre_scale(1.0 - midline(view) / 70.0, 1.0);
            art.with(front, |art| art.paper(svg("M-26 4H26L38 70Q0 88-38 70z"), CANON.leaf, 0.15));
        }
        _ => art.ink(svg("M-69 78Q0 93 69 78L71 86Q0 102-71 86z"), CANON.leaf.with_alpha(0.8)),
    }
    art.ink(svg("M-39-5H39L44 7H-44z"), puppet.coat.darker(0.35));
}

fn spots(art: &mut Art, centers: &[(f32, f32)]) {
    centers.iter().for_each(|&center| art.ink(disc(center, 5.5), CANON.leaf.with_alpha(0.85)));
}

fn limb(art: &mut Art, puppet: &Puppet, kind: Limb, length: f32) {
    let sleeve = if puppet.outfit == Outfit::Waistcoat { CANON.leaf } else { puppet.coat.darker(0.16) };
    let is_skirted = puppet.wears_skirt();
    let (top, bottom, color) = match kind {
        Limb::UpperArm => (14.0, 12.0, sleeve),
        Limb::Forearm if is_skirted => (10.0, 7.5, puppet.skin),
        Limb::Forearm => (12.0, 10.0, sleeve),
        Limb::Lap => (26.0, 19.0, puppet.coat),
        Limb::Thigh if is_skirted => (14.0, 11.5, puppet.trousers),
        Limb::Shin if is_skirted => (11.5, 7.5, puppet.trousers),
        Limb::Thigh => (21.0, 16.0, puppet.trousers),
        Limb::Shin => (16.0, 12.0, puppet.trousers),
    };
    let is_last = matches!(kind, Limb::Forearm | Limb::Shin);
    let end = if is_last { format!("H-{bottom}") } else { format!("a{bottom} {bottom} 0 0 1-{} 0", 2.0 * bottom) };
    art.paper(svg(&format!("M-{top} 0a{top} {top} 0 0 1 {} 0L{bottom} {length}{end}z", 2.0 * top)), color, 0.45);
    if kind == Limb::Forearm && !is_skirted {
        art.ink(area(-10.5, length - 6.0, 21.0, 7.0).path(), CANON.leaf);
    }
    if !matches!(kind, Limb::Thigh | Limb::Lap) {
        art.ink(disc(Vec2::ZERO, 3.8), CANON.gold.darker(0.25));
        art.ink(disc((-0.6, -0.6), 2.6), CANON.gold.lighter(0.25));
    }
}

/// About the wrist, with the thumb to the right.
fn hand(shape: Hand) -> &'static str {
    match shape {
        Hand::Loose => "M-7-3H7Q14 4 17 13Q16 19 10 14Q11 28 0 28Q-13 27-11 10z",
        Hand::Open => {
            "M-7-3H7L20 8Q23 15 16 14L11 12L15 29Q12 35 8 30L5 21L4 34Q0 39-3 34L-3 21L-8 32Q-13 34-13 28L-10 17\
             L-16 23Q-21 22-18 17L-11 6z"
        }
        Hand::Fist => "M-7-3H7Q16 4 14 15Q12 24 0 24Q-14 23-13 10z",
        Hand::Pointing => "M-7-3H7Q17 4 16 12L10 14L10 38Q6 44 2 38L1 23Q-14 24-13 10z",
        Hand::Pinch => "M-7-3H7Q18 8 14 24Q10 28 8 22Q9 12 2 13Q-4 18 4 26Q4 32-3 29Q-16 20-11 6z",
    }
}
