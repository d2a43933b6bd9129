//! Hints and their fixes.
