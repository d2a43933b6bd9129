//! Many seeds of one prop: running them on all cores, and packing them into a sprite sheet.
