//! Every message teaches, in both languages.
