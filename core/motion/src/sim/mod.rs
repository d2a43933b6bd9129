//! Plays a checked program: from its lines to 3D skeletons at any time.

mod build;
mod skeleton;
mod snapshot;

pub use build::Build;
pub use skeleton::{Joint, Limb, Skeleton};
pub use snapshot::{Bicycle, Character, Hand, Seat, Snapshot, Speech, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Species {
    Person,
    Fox,
    Dog,
    Cat,
    Horse,
    Gull,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Feeling {
    #[default]
    Normal,
    Happy,
    Sad,
    Angry,
    Surprised,
    Scared,
    Sleepy,
    Laughing,
    Worried,
    Smug,
    Disgusted,
    Thinking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Floor {
    Sand,
    Snow,
    Mud,
    Ice,
    Grass,
}

/// The numbers are places in the cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Camera {
    Wide,
    CloseOn(usize),
    Follows(usize),
}
