//! The four bodies: their closed words, their parts, and what a joint clause does to each.

mod resolve;
mod table;
mod words;

pub use resolve::{ARM_UP, Effect, Misfit, Said};
pub(crate) use table::Bodies;
pub use table::Row;
pub use words::{Action, Axis, Body, End, Feeling, Floor, Part, Side, Species, Unit, Way};
