//! `build` and `ipc`.
