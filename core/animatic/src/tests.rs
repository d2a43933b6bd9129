//! Behaviour of whole pliegos, from their text to their layouts and frames.
