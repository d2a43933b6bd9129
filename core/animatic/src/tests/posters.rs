//! Posters and their letters.
