//! Eyes, brows and mouths, painted on a head that is a ball of radius 1.

use super::SIGNS;
use super::expression::{Drop, Expression, Eyes, Lips};
use crate::color::{INK, Rgb, WHITE};
use crate::decal::{Curve, Decal, Region};
use crate::solid::Place;

pub const THROAT: Rgb = Rgb::hex(0x5e1f2e);
pub const TONGUE: Rgb = Rgb::hex(0xef7583);
const WATER: Rgb = Rgb::hex(0x6cc6f5);
const BLUSH: Rgb = Rgb::hex(0xf0605d);

pub struct EyeStyle {
    /// Degrees round from the front, and up.
    pub apart: f32,
    pub high: f32,
    pub radius: f32,
    pub iris: Rgb,
    pub brow: Rgb,
}

pub fn eyes(head: Place, style: &EyeStyle, expression: &Expression) -> [Decal; 2] {
    lashed_eyes(head, style, expression, false)
}

pub fn lashed_eyes(head: Place, style: &EyeStyle, expression: &Expression, lashes: bool) -> [Decal; 2] {
    [0, 1].map(|side| {
        let sign = SIGNS[side];
        let socket = head.yawed(sign * style.apart).pitched(-style.high).at(0.0, 0.0, 1.0);
        let decal = Decal::near(socket.scaled(style.radius * expression.eye_size), 3.2);
        let decal = match expression.eyes {
            Eyes::Open if lashes => open_eye(lash(decal, sign, expression), sign, style, expression),
            Eyes::Open => open_eye(decal, sign, style, expression),
            Eyes::Shut => decal.with(INK, &[Curve::new([0.0, -0.45], 0.0, 0.35).stroke(0.8, 0.15)]),
            Eyes::Creased => decal.with(INK, &[Curve::new([0.0, 0.35], 0.0, -0.9).stroke(0.78, 0.17)]),
        };
        let [rise, slope] = expression.brows[side];
        let brow = Curve::new([0.0, 1.68 + rise], sign * slope, -expression.brow_arch);
        let decal = decal.with(style.brow, &[brow.stroke(0.78, 0.19)]);
        match expression.drop {
            Some(Drop::Tear) => water(decal, [sign * 0.55, -1.75]),
            Some(Drop::Sweat) => water(decal, [sign * 1.75, 0.5]),
            None => decal,
        }
    })
}

/// A flick at the outer corner of the upper lid.
fn lash(decal: Decal, sign: f32, expression: &Expression) -> Decal {
    let [lid, slope] = expression.lid;
    let height = (lid + 0.9 * slope + 0.08).min(0.68);
    decal.with(INK, &[Curve::new([sign * 0.9, height], sign * 0.5, 0.6).stroke(0.26, 0.1)])
}

fn open_eye(decal: Decal, sign: f32, style: &EyeStyle, expression: &Expression) -> Decal {
    let [lid, slope] = expression.lid;
    let opening = |rim: f32, lash: f32| {
        [
            Region::oval([0.0, 0.0], [0.9 + rim, 1.1 + rim]),
            Region::Under(Curve::new([0.0, lid + lash], sign * slope, -0.1)),
            Region::Over(Curve::new([0.0, expression.lower_lid - rim], 0.0, -0.12)),
        ]
    };
    let [ball, under, over] = opening(0.0, 0.0);
    // Eyes on the sides of a head still look ahead.
    let [x, y] = [expression.gaze[0] - sign * style.apart * 0.005, expression.gaze[1]];
    let disc = |[dx, dy]: [f32; 2], radius: f32| {
        let size = expression.pupil;
        [Region::oval([x + dx * size, y + dy * size], [radius * size, 1.2 * radius * size]), ball, under, over]
    };
    decal
        .with(INK, &opening(0.07, 0.26))
        .with(WHITE, &opening(0.0, 0.0))
        .with(style.iris, &disc([0.0, 0.0], 0.7))
        .with(INK, &disc([0.0, 0.0], 0.5))
        .with(WHITE, &disc([-0.22, 0.3], 0.2))
}

fn water(decal: Decal, [x, y]: [f32; 2]) -> Decal {
    let flank = |sign: f32| Region::Under(Curve::new([x, y + 0.8], sign * 2.2, 0.0));
    let above = Region::beyond([0.0, 1.0, 0.0], y + 0.13);
    decal.with(WATER, &[Region::oval([x, y], [0.33, 0.36])]).with(WATER, &[above, flank(1.0), flank(-1.0)])
}

pub fn cheeks(head: Place, skin: Rgb, expression: &Expression) -> [Decal; 2] {
    SIGNS.map(|sign| {
        let cheek = head.yawed(sign * 42.0).pitched(20.0).at(0.0, 0.0, 1.0);
        Decal::near(cheek, 0.3).with(skin.mix(BLUSH, expression.flush), &[Region::oval([0.0, 0.0], [0.17, 0.11])])
    })
}

/// A mouth seen from the front, whose half width is about one unit of `at`.
pub fn mouth(at: Place, expression: &Expression) -> Decal {
    let Expression { smile, smirk, open, mouth_width: width, .. } = *expression;
    let decal = Decal::near(at, 2.6);
    let through = |middle: f32, corner: f32| Curve::new([0.0, middle], smirk, (corner - middle) / (width * width));
    if open < 0.08 {
        return decal.with(INK, &[through(-0.16 * smile, 0.26 * smile).stroke(width, 0.085)]);
    }
    let corner = 0.34 * smile - 0.1;
    let (top, bottom) = (0.06 + 0.22 * open, -0.12 - 0.95 * open);
    let (top, bottom) = (top - 0.1 * smile, bottom - 0.14 * smile + 0.1);
    let gap = |rim: f32| match expression.lips {
        Lips::Round => [Region::oval([0.0, -0.25 * open], [width * 0.75 + rim, 0.1 + 0.62 * open + rim]); 3],
        Lips::Plain | Lips::Bared => [
            Region::oval([0.0, 0.0], [width + rim, 4.0]),
            Region::Under(through(top + rim, corner + 0.08 + rim)),
            Region::Over(through(bottom - rim, corner - 0.08 - rim)),
        ],
    };
    let inside = |region: Region| {
        let [sides, under, over] = gap(0.0);
        [sides, under, over, region]
    };
    let decal = decal.with(INK, &gap(0.08));
    if expression.lips == Lips::Bared && open < 0.45 {
        let bite = through((top + bottom) / 2.0, corner).stroke(width, 0.025);
        return decal.with(WHITE, &gap(0.0)).with(INK, &[bite]);
    }
    if expression.tongue_out {
        let hanging = |rim: f32| {
            [Region::oval([0.1, -0.3], [0.42 + rim, 0.62 + rim]), Region::Under(through(top - 0.16, corner))]
        };
        let groove = Region::oval([0.1, -0.3], [0.035, 0.3]);
        return decal
            .with(THROAT, &gap(0.0))
            .with(INK, &hanging(0.07))
            .with(TONGUE, &hanging(0.0))
            .with(THROAT, &[groove]);
    }
    let tongue = Region::oval([0.0, bottom], [0.6 * width, 0.1 + 0.42 * open]);
    let decal = decal.with(THROAT, &gap(0.0)).with(TONGUE, &inside(tongue));
    match expression.lips {
        Lips::Round => decal,
        Lips::Plain | Lips::Bared => decal.with(WHITE, &inside(Region::Over(through(top - 0.2, corner)))),
    }
}
