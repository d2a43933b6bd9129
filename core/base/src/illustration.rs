//! The picture in a hover, as a language asks for it. Whatever is slow to draw is left to the server.

use std::path::PathBuf;

use crate::Picture;

#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    /// A few words for what it shows. The hover's own text tells a client without pictures the rest.
    pub caption: String,
    pub subject: Subject,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Ready to show, at its own size.
    Drawn(Picture),
    /// The poster of another source or compiled file.
    Document(PathBuf),
    /// This document's own frame, at a time in seconds.
    Frame(f64),
}
