//! The head in its five views, without its features. It is drawn about its middle and faces right.

use retablo_canvas::{Color, Transform, shapes};

use super::posture::View;
use super::puppet::{Haircut, Puppet, Whiskers};
use crate::canon::CANON;
use crate::material::{Art, svg};

const SKULL: &str = "M-54-4C-54-40-30-58 0-58S54-40 54-4C54 32 30 57 0 57S-54 32-54-4z";
const TURNED_SKULL: &str = "M-54-4C-54-40-30-58 0-58S54-40 53-6C59 26 40 57 12 57C-26 57-54 32-54-4z";
const PROFILE: &str =
    "M-54-4C-54-40-30-58 0-58S52-40 51-4Q68 12 66 17Q63 22 53 22C53 44 40 57 18 57C-22 57-54 32-54-4z";

/// Hair that is combed flat: from the side, from behind the ear, and from the back.
const SIDE: &str = "M50-30C44-58 18-66-4-65C-46-64-66-30-57 8Q-52 32-36 38L-20 14L-4 8L0-18Q20-34 50-30z";
const BEHIND_THE_EAR: &str = "M48-34C38-58 18-66-4-65C-46-64-64-32-57 6Q-50 40-14 44Q10 40 16 14L30 4L32-20z";
const NAPE: &str = "M-57 0C-60-44-32-65 0-65S60-44 57 0Q52 40 0 44Q-52 40-57 0z";

/// The hair that hangs behind the neck, or over it from the back.
pub fn mane(art: &mut Art, puppet: &Puppet, view: View) {
    let back = -view.yaw().to_radians().sin();
    let (shape, shift, narrowing) = match puppet.haircut {
        Haircut::Bob => ("M-70 50C-80-26-54-70 0-70S80-26 70 50Q0 64-70 50z", 16.0, 0.2),
        Haircut::Bun => ("M-25-62a25 23 0 1 1 50 0a25 23 0 1 1-50 0z", 40.0, 0.0),
        Haircut::Curls => (
            "M-52 46a24 24 0 0 1-18-40a26 26 0 0 1 10-46a28 28 0 0 1 38-26a30 30 0 0 1 44 0a28 28 0 0 1 38 26\
             a26 26 0 0 1 10 46a24 24 0 0 1-18 40z",
            14.0,
            0.12,
        ),
        Haircut::Ponytail => ("M14-50C-20-70-34-30-26 6Q-22 44-34 66C4 58 16 20 12-10z", 62.0, 0.0),
        _ => return,
    };
    let aside = if puppet.haircut == Haircut::Ponytail && view == View::Front { -46.0 } else { back * shift };
    let place = Transform::from_translate(aside, 0.0).pre_scale(1.0 + back * narrowing, 1.0);
    art.with(place, |art| art.paper(svg(shape), puppet.hair.darker(0.12), 0.6));
}

pub fn head(art: &mut Art, puppet: &Puppet, view: View) {
    let (skull, ears): (_, &[f32]) = match view {
        View::Front | View::Back => (SKULL, &[-55.0, 55.0]),
        View::Quarter => (TURNED_SKULL, &[-46.0]),
        View::Profile => (PROFILE, &[-14.0]),
        View::BackQuarter => (TURNED_SKULL, &[24.0]),
    };
    if view == View::BackQuarter {
        art.paper(svg("M50-2Q64 12 62 16Q58 20 50 20z"), puppet.skin, 0.3);
    }
    art.paper(svg(skull), puppet.skin, 0.6);
    if puppet.whiskers == Whiskers::Beard {
        let beard = match view {
            View::Front => "M-54 4Q-40 30-20 22Q0 16 20 22Q40 30 54 4C58 46 30 70 0 70S-58 46-54 4z",
            View::Quarter => "M-42 4Q-26 30-4 22Q18 16 36 22Q48 24 55 12C58 46 42 70 16 70S-44 48-42 4z",
            View::Profile => "M-8 4Q8 30 30 22L54 22C60 50 50 70 32 70S-14 48-8 4z",
            View::BackQuarter => "M28 8Q42 26 55 18C58 46 46 66 26 66Q16 40 28 8z",
            View::Back => "",
        };
        art.paper(svg(beard), puppet.hair, 0.2);
    }
    let covers_ears = matches!(puppet.haircut, Haircut::Bob | Haircut::Curls);
    art.paper(svg(hair(puppet.haircut, view)), puppet.hair, if covers_ears { 0.0 } else { 0.2 });
    if !covers_ears {
        for &across in ears {
            art.paper(shapes::ellipse(across, 7.0, 8.5, 11.5), puppet.skin.darker(0.05), 0.15);
            art.ink(shapes::ellipse(across, 7.0, 3.5, 6.0), puppet.skin.mix(CANON.red, 0.25).darker(0.12));
            if puppet.is_woman {
                art.ink(shapes::circle(across, 21.0, 4.0), CANON.gold);
            }
        }
    }
    headgear(art, puppet, view);
}

fn hair(haircut: Haircut, view: View) -> &'static str {
    match (haircut, view) {
        (Haircut::Bald, View::Front) => "M-55 8Q-64-22-46-36Q-44-14-48 8zM55 8Q64-22 46-36Q44-14 48 8z",
        (Haircut::Bald, View::Quarter) => "M-53 20Q-66-18-46-36Q-32-24-36 6z",
        (Haircut::Bald, View::Profile) => "M-52-26Q-20-26-2-16L-4 8L-20 14L-36 38Q-64 16-52-26z",
        (Haircut::Bald, View::BackQuarter) => "M-54-20Q-10-8 32-20L30 4L16 14Q10 40-14 44Q-62 34-54-20z",
        (Haircut::Bald, View::Back) => "M-55-20Q0-4 55-20Q62 38 0 44Q-62 38-55-20z",
        (Haircut::Bob | Haircut::Curls, View::Profile) => {
            "M54-24C48-58 18-68-4-67C-50-66-68-26-62 20Q-58 56-30 56L4 52Q12 10 6-20Q26-30 54-24z"
        }
        (_, View::Profile) => SIDE,
        (_, View::BackQuarter) => BEHIND_THE_EAR,
        (_, View::Back) => NAPE,
        (Haircut::Bob, View::Front) => "M-60 30C-70-44-34-68 0-68S70-44 60 30L48 22L44-28Q0-36-44-28L-48 22z",
        (Haircut::Bob, _) => "M-60 48C-74-44-34-68 0-68S62-46 57-24Q16-36-26-28L-32 50z",
        (Haircut::Curls, View::Front) => {
            "M-58 14C-66-50-26-66 0-66S66-50 58 14L46-20a17 17 0 0 1-30-16a19 19 0 0 1-32 0a17 17 0 0 1-30 16z"
        }
        (Haircut::Curls, _) => {
            "M-56 36C-72-46-26-66 2-66S60-48 56-24a17 17 0 0 1-28-12a19 19 0 0 1-32 0a17 17 0 0 1-24 14\
             a18 18 0 0 1-6 30a16 16 0 0 1-22 28z"
        }
        (Haircut::Bun | Haircut::Ponytail, View::Front) => {
            "M-56 4C-64-44-32-65 0-65S64-44 56 4C46-24 16-28 0-46C-16-28-46-24-56 4z"
        }
        (Haircut::Bun | Haircut::Ponytail, _) => {
            "M-54 20C-70-40-34-65 0-65S60-42 54-14C44-28 28-32 20-46C4-26-28-26-38 2z"
        }
        (_, View::Front) => "M-55 4C-64-42-34-65 0-65S64-42 55 4L44-30Q0-42-44-30z",
        _ => "M-53 20C-70-38-36-65 0-65S58-46 53-24Q14-42-28-30L-36 4z",
    }
}

/// What stands on top of the head, and turns little with it.
fn headgear(art: &mut Art, puppet: &Puppet, view: View) {
    let felt = puppet.trousers.mix(Color::hex(0x8a7558), 0.45);
    match puppet.haircut {
        Haircut::Quiff => {
            let quiff = svg("M-40-50C-30-76 10-70 28-78Q58-82 58-54Q52-34 20-36Q-10-36-40-50z");
            art.paper(quiff, puppet.hair, if view < View::BackQuarter { 0.2 } else { 0.0 });
        }
        Haircut::Beret => {
            art.paper(svg("M0-72l2-12h7l-1 12z"), CANON.ink, 0.0);
            art.paper(svg("M-56-30C-80-52-40-76 4-75S82-54 60-38Q6-44-56-30z"), puppet.trousers.darker(0.3), 0.4);
        }
        Haircut::Hat => {
            art.paper(svg("M-50-42L-42-82Q-18-86 0-77Q18-86 42-82L50-42z"), felt, 0.5);
            art.ink(svg("M-50-44L-47-58H47L50-44z"), puppet.coat.darker(0.15));
            art.paper(svg("M-78-44Q0-50 82-44Q86-34 70-33H-66Q-82-34-78-44z"), felt.darker(0.14), 0.4);
        }
        _ => {}
    }
}
