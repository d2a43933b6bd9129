//! Tórculo's portable files: packages (§14), láminas (§17) and takes (§19).
//!
//! They come from other people, so nothing that one says of itself is believed until it is measured (§20).

pub mod archive;
mod codes;
pub mod names;
pub mod package;
mod wording;

pub use codes::explain;
