//! The visualizations.
