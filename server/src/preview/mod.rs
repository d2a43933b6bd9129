//! The preview: one pane, whose files are in `pane/`, and what answers it.
//!
//! The pane is told that something changed, and asks a [`Question`] for each thing that it shows.
//! In VS Code those messages travel over LSP; anywhere else, over the socket of a [`Site`].

mod assets;
mod caret;
mod easel;
mod frame;
mod framing;
mod gallery;
mod guard;
mod questions;
mod site;
mod socket;

pub use assets::ASSETS;
pub use caret::Caret;
pub use easel::{Easel, placard};
pub use framing::{LONGEST_ASKED_SIDE, moment, parse_seconds, parse_size, parse_view};
pub use questions::{Question, skeleton_path};
pub use site::Site;
