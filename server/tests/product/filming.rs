//! Moves and scenes as films, sheets, captures and links.
