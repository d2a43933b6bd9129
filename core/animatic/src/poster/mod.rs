//! The cartel profile (§8.3): a shot composed as a poster.
//!
//! A sign's [`story`] is folded over its [`glyphs`] to give its [`letters`] at a moment. The composer
//! asks it only for its bounds, and keeps the room that its role or its shape needs.

mod cloth;
mod crowd;
pub mod fields;
mod glyphs;
pub mod letters;
mod roles;
pub mod shapes;
pub mod story;
mod tuning;
mod verbs;

use retablo_mesa::ir::Word;

pub use self::crowd::in_force;
use crate::geometry::Area;
use crate::moment::Moment;
use crate::plane::Plane;

/// What lies between the sets and the pieces.
pub fn fields(moment: &Moment) -> Vec<Plane> {
    fields::plane(moment).into_iter().chain(crowd::threads(moment)).chain(crowd::forest(moment)).collect()
}

/// How much the poster's diagonal climbs for each unit to the right.
pub fn rise(compositions: &[Word], sheet: Area) -> Option<f32> {
    let diagonal = compositions.iter().find(|word| word.starts_with("diagonal"))?;
    let steepness = (sheet.height / sheet.width * 0.55).min(0.6);
    Some(if diagonal.starts_with("diagonal de abajo") { steepness } else { -steepness })
}
