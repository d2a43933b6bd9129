//! Movement and the craft.
