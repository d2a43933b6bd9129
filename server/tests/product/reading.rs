//! What an editor lays over the text.
