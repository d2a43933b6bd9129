//! The questions that a prop's pane asks.
