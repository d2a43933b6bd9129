//! What a hand can hold. Any word names a thing, and these words name one of a known shape.

use std::sync::Arc;

use glam::{Quat, Vec3};

/// The words for each shape, the first of which is its name, and how far a long one sticks out ahead of its grip.
const SHAPES: &[(&[&str], f32)] = &[
    (&["bat", "club", "baton"], 0.63),
    (&["sword", "sabre", "saber", "blade", "katana"], 0.8),
    (&["knife", "dagger"], 0.27),
    (&["spear", "javelin", "lance"], 1.0),
    (&["axe", "ax", "hatchet"], 0.56),
    (&["hammer", "mallet"], 0.34),
    (&["stick", "staff", "cane", "pole", "rod", "branch"], 0.66),
    (&["wand"], 0.42),
    (&["umbrella", "parasol"], 1.14),
    (&["flower", "rose", "daisy"], 0.33),
    (&["bone"], 0.14),
    (&["racket", "racquet", "paddle"], 0.56),
    (&["broom", "mop"], 0.91),
    (&["spade", "shovel", "oar"], 0.8),
    (&["spoon", "ladle"], 0.23),
    (&["pan", "skillet"], 0.42),
    (&["pencil", "pen", "brush", "crayon"], 0.15),
    (&["microphone", "mic"], 0.17),
    (&["torch"], 0.36),
    (&["flag", "banner"], 0.82),
    (&["key"], 0.2),
    (&["guitar", "ukulele"], 0.24),
    (&["apple", "tomato"], Thing::RADIUS),
    (&["cup", "mug", "glass", "coffee", "tea", "drink"], Thing::RADIUS),
    (&["bottle"], Thing::RADIUS),
    (&["sandwich", "burger", "bun"], Thing::RADIUS),
    (&["icecream", "ice_cream", "cone"], Thing::RADIUS),
    (&["banana"], Thing::RADIUS),
    (&["fish"], Thing::RADIUS),
    (&["ball", "baseball"], Thing::RADIUS),
    (&["basketball"], Thing::RADIUS),
    (&["football", "volleyball"], Thing::RADIUS),
    (&["snowball"], Thing::RADIUS),
    (&["stone", "rock", "pebble"], Thing::RADIUS),
    (&["book", "notebook", "diary"], Thing::RADIUS),
    (&["phone", "smartphone", "mobile", "remote"], Thing::RADIUS),
    (&["paper", "letter", "map", "note", "newspaper", "card"], Thing::RADIUS),
    (&["shield"], Thing::RADIUS),
    (&["balloon"], Thing::RADIUS),
    (&["bag", "suitcase", "briefcase", "case"], Thing::RADIUS),
    (&["bucket", "pail", "basket"], Thing::RADIUS),
    (&["lantern", "lamp"], Thing::RADIUS),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// The author's word for it.
    pub name: Arc<str>,
    /// Where it is gripped. On the floor, this is [`Thing::RADIUS`] times the character's size high.
    pub position: Vec3,
    /// A long thing points along `rotation * Vec3::Z`, out of the thumb's side of the fist.
    pub rotation: Quat,
    pub held: bool,
}

impl Thing {
    /// Half the thickness that a loose thing is taken to have.
    pub const RADIUS: f32 = 0.06;

    pub fn shapes() -> impl Iterator<Item = &'static str> {
        SHAPES.iter().map(|(words, _)| words[0])
    }

    /// One of [`Self::shapes`], or else `name` itself.
    pub fn shape_of(name: &str) -> &str {
        entry(name).map_or(name, |(words, _)| words[0])
    }

    /// How far it sticks out ahead of its grip, at size 1.
    pub fn reach(&self) -> f32 {
        Self::reach_of(&self.name)
    }

    pub fn reach_of(name: &str) -> f32 {
        entry(name).map_or(Self::RADIUS, |&(_, reach)| reach)
    }
}

fn entry(name: &str) -> Option<&'static (&'static [&'static str], f32)> {
    SHAPES.iter().find(|(words, _)| words.contains(&name))
}
