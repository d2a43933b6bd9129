//! Closure and the mirror (§11).
