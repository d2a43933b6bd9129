//! Sets, light and the journey.
