//! From a move to a link to Jabbertoon's lab, and back.
