//! Pieces made of words, marks, and the voice in writing.
