//! Source in colour, in the terminal and in HTML.
