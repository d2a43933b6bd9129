//! A module as text.
