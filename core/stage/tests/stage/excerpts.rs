//! Functions played alone, and on other bodies.
