//! What unit lines leave in force: the scene over the chapter, the chapter over the preamble (§5.4).

use crate::ir::Authority;
use crate::syntax::ItemKind;

#[derive(Default)]
pub struct Scoped<T> {
    film: T,
    chapter: Option<T>,
    scene: Option<T>,
}

impl<T: Clone> Scoped<T> {
    /// Opens the unit that an item opens, if any. Whatever follows the preamble is in a chapter.
    pub fn enter(&mut self, kind: ItemKind) {
        if kind == ItemKind::Chapter || (kind != ItemKind::Preamble && self.chapter.is_none()) {
            (self.chapter, self.scene) = (Some(self.film.clone()), None);
        }
        if kind == ItemKind::Scene {
            self.scene.clone_from(&self.chapter);
        }
    }

    pub fn film(&self) -> &T {
        &self.film
    }

    pub fn current(&mut self) -> &mut T {
        self.scene.as_mut().or(self.chapter.as_mut()).unwrap_or(&mut self.film)
    }

    pub fn authority(&self) -> Authority {
        match (&self.scene, &self.chapter) {
            (Some(_), _) => Authority::Scene,
            (None, Some(_)) => Authority::Chapter,
            (None, None) => Authority::Declared,
        }
    }
}
