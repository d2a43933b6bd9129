//! The preview: one pane, whose files are in `pane/`, and what answers it.
//!
//! The pane is told that something changed, and asks for a [`view()`] at its own size. In VS Code
//! those messages travel over LSP; anywhere else, over the socket of a [`Site`].

mod assets;
mod framing;
mod gallery;
mod guard;
mod site;
mod socket;
mod view;

pub use assets::ASSETS;
pub use framing::{moment, parse_seconds, parse_size};
pub use site::Site;
pub use view::{View, ViewRequest, view};
