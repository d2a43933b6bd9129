//! Tórculo's portable files: packages (§14), láminas (§17) and takes (§19).
//!
//! They come from other people, so nothing that one says of itself is believed until it is measured (§20).

pub mod archive;
mod codes;
mod findings;
mod json;
pub mod lamina;
pub mod names;
pub mod package;
#[cfg(test)]
mod standard;
pub mod take;
mod wording;

pub use codes::explain;
