//! What things are made of (§7.8): cut paper with its grain and shadow, ink and lettering.

mod art;
mod dice;
mod edges;
mod grain;
mod writing;

pub use art::{Art, Finish};
pub use dice::Dice;
pub use edges::{disc, outline, svg};
pub use writing::Writing;
