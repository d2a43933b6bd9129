//! The check of a piece (§15.6), as far as reading its file can take it. Nothing is run (§20).

mod card;
mod essentials;
mod files;
mod identity;
mod repertoire;
mod rules;

use std::path::{Path, PathBuf};

use retablo_base::{Db, Diagnostic, Explanation, File, Locale, Related, TextRange};
use rustc_hash::FxHashMap;

use self::rules::RULES;
use super::{bestiary, cards, props};
use crate::text::{normalize, say};

/// The codes with which a pliego is told how it misuses its pieces (§15.6).
const IN_THE_PLIEGO: [&str; 7] = ["E018", "E024", "E050", "E051", "E052", "E053", "E054"];

/// What came of checking one file.
#[derive(Debug, Default)]
pub struct Verdict {
    pub pieces: Vec<Piece>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Piece {
    pub name: String,
    pub level: Option<&'static str>,
    /// Where it is named.
    pub range: TextRange,
    pub unchecked: Vec<Unchecked>,
}

/// Something that the standard asks of a piece, and that reading cannot tell.
#[derive(Debug)]
pub struct Unchecked {
    pub check: &'static str,
    /// The keys of the card that it is about, if it is about some.
    pub keys: Vec<String>,
}

impl Unchecked {
    fn new(check: &'static str) -> Self {
        Self { check, keys: Vec::new() }
    }

    pub fn describe(&self, locale: Locale) -> &'static str {
        RULES.unchecked[self.check].get(locale)
    }
}

/// The kinds of file that can be checked, which their names tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Python,
    Toml,
    /// The portable form of a card, which no pliego loads.
    Json,
    Prop,
    Pliego,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Some(Self::Python),
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            "mesa" => Some(Self::Pliego),
            _ => props::is_prop(path).then_some(Self::Prop),
        }
    }
}

/// The files that `PIEZAS` takes from a folder.
pub fn files_in(db: &dyn Db, folder: &Path) -> Vec<PathBuf> {
    cards::bestiary_files(db, folder).iter().map(|file| file.path(db).to_owned()).collect()
}

/// The files of a pliego's bestiary.
pub fn files_of(db: &dyn Db, pliego: File) -> Vec<PathBuf> {
    bestiary(db, pliego).files.iter().map(|file| file.path(db).to_owned()).collect()
}

/// `file` is readable. Of a `.ips` this checks the name and the description: its caller can run it.
pub fn check(db: &dyn Db, file: File, format: Format) -> Verdict {
    match format {
        Format::Python => files::module(db, file),
        Format::Toml => files::declarative(db, file),
        Format::Json => files::portable(db, file),
        Format::Prop => files::prop(db, file),
        Format::Pliego => {
            let mut diagnostics = crate::diagnostics::diagnostics(db, file);
            diagnostics.retain(|one| IN_THE_PLIEGO.contains(&one.code));
            Verdict { pieces: files::puppets(db, file), diagnostics }
        }
    }
}

/// Warns of each piece that takes the name of an earlier one, among files that are loaded together in this order.
pub fn find_namesakes<'a>(files: impl IntoIterator<Item = (&'a Path, &'a mut Verdict)>, locale: Locale) {
    let mut seen: FxHashMap<String, (&Path, TextRange)> = FxHashMap::default();
    for (path, verdict) in files {
        for Piece { name, range, .. } in &verdict.pieces {
            let Some((other, other_range)) = seen.insert(normalize(name), (path, *range)) else { continue };
            let message = say!(locale, "ya hay otra pieza «{name}»", "there is already another piece «{name}»");
            let help = say!(
                locale,
                "Un pliego solo ve una de las dos. Cambia el nombre de una.",
                "A pliego sees only one of the two. Rename one.",
            );
            let path = (other != path).then(|| other.to_owned());
            let other = Related { path, range: other_range, message: say!(locale, "la otra", "the other one") };
            verdict
                .diagnostics
                .push(Diagnostic::warning("PZA-013", *range, message).with_help(help).with_related(other));
        }
    }
}

/// For a `.ips` piece whose run painted nothing.
pub fn blank(piece: &Piece, seed: u32, locale: Locale) -> Diagnostic {
    let name = &piece.name;
    let message =
        say!(locale, "«{name}» no dibuja nada con la semilla {seed}", "«{name}» draws nothing with seed {seed}");
    let help = say!(
        locale,
        "Su lienzo queda transparente. `retablo preview` lo muestra mientras lo editas.",
        "Its canvas is left transparent. `retablo preview` shows it while you edit.",
    );
    Diagnostic::error("PZA-012", piece.range, message).with_help(help)
}

/// For a file that was named as a piece, and holds none.
pub fn no_piece(locale: Locale) -> Diagnostic {
    let message = say!(locale, "este archivo no define ninguna pieza", "this file defines no piece");
    let help = say!(
        locale,
        "Es pieza cada `def` del nivel superior cuyo nombre no empieza por `_`.",
        "Each top-level `def` whose name does not start with `_` is a piece.",
    );
    Diagnostic::error("PZA-002", TextRange::default(), message).with_help(help)
}

/// `None` if `code`, in any letter case, is none of this check's.
pub fn explain(code: &str, locale: Locale) -> Option<Explanation> {
    let (code, about) = RULES.codes.get_key_value(&code.to_ascii_uppercase())?;
    Some(Explanation::new(code).prose(about.get(locale)))
}
