//! Renaming names and moving files.
