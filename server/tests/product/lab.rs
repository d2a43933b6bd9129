//! The questions that a move's pane asks.
