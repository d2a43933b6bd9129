//! The preview in an editor that has no web views.
