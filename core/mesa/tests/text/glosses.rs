//! Every word is explained, and is accepted where it belongs.
