//! Display lists, type and image encoding.
