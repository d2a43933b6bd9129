//! What people, their things and their speech must show.
