//! Many seeds at once: sheets, and the traps that they find.
