//! Materias: the `.wgsl` files that are retablo's, and chains of them.

use std::sync::Arc;

pub use retablo_materia::{
    Chain, ChainError, Failure, Link, Materia, Moment, ParameterKind, builtin, builtins, host, is_materia, test_frame,
};

use crate::{Analysis, Document, LanguageId};

impl Analysis {
    /// `None` if the document has errors.
    pub fn materia(&self, document: &Document) -> Option<Arc<Materia>> {
        retablo_materia::materia_in(&self.db, self.readable(document)?)
    }

    /// Whether it is WGSL that shows no sign of being a materia. Unasked, retablo says nothing of one.
    pub fn is_foreign(&self, document: &Document) -> bool {
        document.language() == LanguageId::Wgsl && !self.source(document).is_ok_and(|source| is_materia(source.text()))
    }
}
