//! The .mesa language: syntax, meaning, IR, timeline and editor queries.
