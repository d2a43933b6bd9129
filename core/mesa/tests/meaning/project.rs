//! The files around a pliego, and the reports on its names.
