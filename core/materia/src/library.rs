//! The materias and the modules that come with retablo.

use std::sync::{Arc, LazyLock};

use retablo_base::suggest;

use crate::Materia;
use crate::expand::Expansion;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

static BUILT: LazyLock<Vec<Arc<Materia>>> = LazyLock::new(|| {
    let build = |(name, text): &(&str, &str)| Arc::new(Materia::new(name, text, Expansion::new(text, &|_| None).text));
    MATERIAS.iter().map(build).collect()
});

/// The names of retablo's own materias, in alphabetical order.
pub fn builtins() -> impl Iterator<Item = &'static str> + Clone {
    MATERIAS.iter().map(|&(name, _)| name)
}

/// In any letter case, with or without accents.
pub fn builtin(name: &str) -> Option<Arc<Materia>> {
    let name = suggest::fold(name.trim()).replace(' ', "_");
    builtins().position(|known| known == name).map(|index| BUILT[index].clone())
}

pub fn modules() -> impl Iterator<Item = &'static str> + Clone {
    MODULES.iter().map(|&(name, _)| name)
}

pub fn module(name: &str) -> Option<&'static str> {
    MODULES.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
}
