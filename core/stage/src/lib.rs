//! Draws the bodies and scenes of .motion.
