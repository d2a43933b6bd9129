//! A pliego whose project changes on disk.
