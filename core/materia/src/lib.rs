//! Materias (Part 6): WGSL compute passes over a finished frame.
