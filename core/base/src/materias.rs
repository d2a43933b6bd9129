//! What a viewer must know to decide whether a film's frames get their materias.

use crate::Locale;

/// The passes of a run that asks for some. [`crate::Lens::materias`] puts them on a frame.
pub trait Materias: Send + Sync {
    /// Starts the graphics adapter if nothing has yet, which takes a moment.
    fn pace(&self) -> Pace;

    /// The same with no wait: `None` until something has started the adapter.
    fn known_pace(&self) -> Option<Pace>;

    /// Why a frame that asked for them has come out clean, if one has, as a sentence.
    fn mishap(&self, locale: Locale) -> Option<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A GPU runs them.
    Quick,
    /// A software adapter does.
    Slow,
    /// Nothing does, and frames are clean.
    Stopped,
}
