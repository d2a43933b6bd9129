//! The `mesa` commands.
