//! What things are made of (§7.8): cut paper with its grain and shadow, ink and lettering.

mod art;
mod assembly;
mod boil;
mod dice;
mod edges;
mod finish;
mod focus;
mod lacking;
mod outlines;
mod writing;

pub use art::Art;
pub use boil::Boil;
pub use dice::Dice;
pub use finish::Finish;
pub use focus::Defocus;
pub use lacking::missing_glyphs;
pub use outlines::{curve, dashed, disc, joined, outline, pierced, polyline, ring, svg};
pub use writing::Writing;
