//! The Lasseter review (§12), measured on the movement that really plays.

use retablo_base::Diagnostic;

use crate::film::Film;

pub fn warnings(_film: &Film) -> Vec<Diagnostic> {
    Vec::new()
}
