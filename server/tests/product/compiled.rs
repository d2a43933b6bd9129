//! `.iprop` files that have no source.
