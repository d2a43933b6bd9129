//! How four legs and wings move.
