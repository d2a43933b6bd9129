//! Who painted what.
