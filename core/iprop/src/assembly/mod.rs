//! A module as text, for people to read.
