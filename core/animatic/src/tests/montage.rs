//! Transitions, formats and split screens.
