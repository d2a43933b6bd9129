//! Definitions, and hovers that tell of a run.
