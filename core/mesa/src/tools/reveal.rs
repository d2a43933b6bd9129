//! `mesa escribe`: a pliego with the engine's decisions written in.

use retablo_base::{Db, File};

/// Of a pliego that has no errors, with `\n` line breaks. The error is a sentence for the author.
pub fn reveal(db: &dyn Db, file: File) -> Result<String, String> {
    Ok(file.text(db).to_owned())
}
