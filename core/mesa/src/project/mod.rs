//! The project around a pliego: sound folders, media, sidecar, imported sections and bestiary.
//! All of it comes through the database's inputs, so it stays live, and none of it is run.

pub mod belongings;
mod cards;
mod declarations;
pub mod files;
mod literal;
mod matching;
mod places;
mod props;
mod python;
mod sections;
mod sidecar;
mod sounds;
pub mod vetting;

use std::path::PathBuf;

use retablo_base::{Db, Diagnostic, File, ReadError, Related, TextRange, TextSize, offset};

pub use cards::BestiaryPiece;
pub use declarations::{Bestiary, CastEntry, bestiary, declarations, is_bestiary_file, names_drawings};
pub use matching::{Allotment, Found, Wording, allotment, reworded, spoken};
pub use places::{Places, places_of};
pub use python::Stranger;
pub use sections::imported_lines;
pub use sidecar::{
    LOOSE, Registered, Sidecar, Take, is_loose, says_otherwise, sidecar, sidecar_file, sidecar_name, text_hash,
};
pub use sounds::{Sounds, sound_folder, sound_stem, sound_stems, sounds_in};

use crate::meaning::report::fault;
use crate::text::say;

/// Why another file of the project could not be used, in the current language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    path: PathBuf,
    at: Option<TextSize>,
    pub reason: String,
}

impl Fault {
    fn unreadable(db: &dyn Db, file: File, error: &ReadError) -> Self {
        Self { path: file.path(db).to_owned(), at: None, reason: error.describe(db.locale()) }
    }

    fn malformed(db: &dyn Db, file: File, at: TextSize, language: &str, detail: Option<String>) -> Self {
        let at = offset(file.text(db).floor_char_boundary(at.into()));
        let line = file.line_number(db, at);
        let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
        let reason = say!(
            db.locale(),
            "la línea {line} no es {language} válido{detail}",
            "line {line} is not valid {language}{detail}"
        );
        Self { path: file.path(db).to_owned(), at: Some(at), reason }
    }

    /// Tells of it on the line of the pliego that brings the file in.
    pub fn diagnostic(&self, db: &dyn Db, code: &'static str, range: TextRange, help: String) -> Diagnostic {
        let (name, reason) = (self.path.file_name().unwrap_or_default().display(), &self.reason);
        let message = say!(db.locale(), "no se puede leer «{name}»: {reason}", "cannot read «{name}»: {reason}");
        let related = self.at.map(|at| Related {
            path: Some(self.path.clone()),
            range: TextRange::empty(at),
            message: reason.clone(),
        });
        Diagnostic { related: related.into_iter().collect(), ..fault(code, range, message, help) }
    }
}
