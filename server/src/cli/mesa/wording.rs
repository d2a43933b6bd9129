//! The `mesa` commands speak Spanish, or English with `--lang en`.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::LazyLock;

use retablo_base::Locale;

use crate::cli::{Exit, Failure, note};
use crate::disk::Draft;

/// It is read from the raw command line, since the help is worded before that is parsed.
pub fn locale() -> Locale {
    static ASKED: LazyLock<Locale> = LazyLock::new(|| {
        let line: Vec<_> = std::env::args_os().collect();
        let is_english =
            line.iter().any(|word| word == "--lang=en") || line.windows(2).any(|two| two == ["--lang", "en"]);
        if is_english { Locale::English } else { Locale::Spanish }
    });
    *ASKED
}

pub fn words(spanish: &'static str, english: &'static str) -> &'static str {
    locale().pick(spanish, english)
}

/// `say!("falta {x}", "{x} is missing")`.
macro_rules! say {
    ($spanish:literal, $english:literal $(,)?) => {
        $crate::cli::mesa::wording::locale().pick(format!($spanish), format!($english))
    };
}
pub(super) use say;

/// `1 error`, `2 errores`.
pub fn errors(count: usize) -> String {
    if count == 1 { "1 error".to_owned() } else { say!("{count} errores", "{count} errors") }
}

pub fn interrupted() -> Exit {
    note(words("Interrumpido; no se ha escrito nada.", "Interrupted; nothing was written."));
    Exit::Interrupted
}

pub fn wrote(path: &Path, what: &str) -> String {
    let name = path.display();
    say!("Escrito {name}: {what}.", "Wrote {name}: {what}.")
}

pub fn draft(path: &Path) -> Result<Draft, Failure> {
    Draft::of(path).map_err(|error| cannot_write(path, &error))
}

pub fn publish(draft: Draft, path: &Path) -> Result<(), Failure> {
    draft.publish().map_err(|error| cannot_write(path, &error))
}

pub fn cannot_read(path: &(impl AsRef<Path> + ?Sized), error: &io::Error) -> Failure {
    let (name, reason) = (path.as_ref().display(), reason(error, "no existe", "it does not exist"));
    Failure(say!("no se puede leer {name}: {reason}", "cannot read {name}: {reason}"))
}

pub fn cannot_write(path: &(impl AsRef<Path> + ?Sized), error: &io::Error) -> Failure {
    unwritable(path.as_ref(), &reason(error, "su carpeta no existe", "its folder does not exist"))
}

pub fn unwritable(path: &Path, reason: &str) -> Failure {
    let name = path.display();
    Failure(say!("no se puede escribir {name}: {reason}", "cannot write {name}: {reason}"))
}

/// A mix keeps its decoded sounds in the system's temporary folder.
pub fn cannot_mix(error: &io::Error) -> Failure {
    let (folder, reason) = (std::env::temp_dir(), reason(error, "no existe", "it does not exist"));
    let name = folder.display();
    Failure(say!(
        "no se puede mezclar en la carpeta temporal, {name}: {reason}",
        "cannot mix in the temporary folder, {name}: {reason}",
    ))
}

fn reason(error: &io::Error, not_found: &'static str, not_found_in_english: &'static str) -> String {
    let known = match error.kind() {
        ErrorKind::NotFound => words(not_found, not_found_in_english),
        ErrorKind::NotADirectory => words("parte de su ruta no es una carpeta", "part of its path is not a folder"),
        ErrorKind::IsADirectory => words("no es un archivo", "it is not a file"),
        ErrorKind::AlreadyExists => words("ya existe", "it already exists"),
        // A draft's own refusal, which the system did not give.
        ErrorKind::PermissionDenied if error.to_string() == "it is read-only" => {
            words("es de solo lectura", "it is read-only")
        }
        ErrorKind::ResourceBusy => words("otro programa lo tiene abierto", "another program has it open"),
        ErrorKind::PermissionDenied => words("falta el permiso", "permission is denied"),
        ErrorKind::ReadOnlyFilesystem => words("el disco es de solo lectura", "the disk is read-only"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => words("el disco está lleno", "the disk is full"),
        ErrorKind::InvalidFilename if error.to_string() == "its name has a backslash" => {
            words("su nombre lleva una barra invertida", "its name has a backslash")
        }
        ErrorKind::InvalidFilename => words("ese nombre no vale para un archivo", "that is no name for a file"),
        _ => return error.to_string(),
    };
    known.to_owned()
}
