//! What the animatic does not realize, told once (§8).

use retablo_base::Diagnostic;

use crate::film::Film;

pub fn notices(_film: &Film) -> Vec<Diagnostic> {
    Vec::new()
}
