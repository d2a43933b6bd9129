//! The guide's canonical form.
