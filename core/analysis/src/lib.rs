//! The one facade over the three languages.
