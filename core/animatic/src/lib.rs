//! Lays out and draws the beats of a pliego.
