//! Revealing, splitting and merging a pliego in an editor.
