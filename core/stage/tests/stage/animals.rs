//! What the animals must show.
