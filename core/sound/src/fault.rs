//! Why a file gives no sound.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use retablo_base::{Cancelled, Diagnostic, Locale, TextRange};
use retablo_media::ffmpeg;

use crate::Error;
use crate::score::Kind;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Missing,
    Unreadable(String),
    Truncated,
    Damaged,
    Empty,
    TooLong,
    NotSound,
    NoFfmpeg,
}

/// What ends the reading of a file: a fault of its own, or something that ends the whole mix.
pub enum Stop {
    Fault(Fault),
    Error(Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Error(Error::Cancelled)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Error(Error::Io(error))
    }
}

impl Fault {
    pub fn of(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error.to_string()),
        }
    }

    pub(crate) fn diagnostic(&self, kind: Kind, path: &Path, range: TextRange, locale: Locale) -> Diagnostic {
        let code = match kind {
            Kind::Cue | Kind::Song => "E040",
            Kind::Effect | Kind::Jingle => "E041",
            Kind::Ambience | Kind::Bed => "E042",
            Kind::Voice | Kind::Clip => "E090",
        };
        let (name, reason) = (path.file_name().unwrap_or_default().display(), self.reason(locale));
        let message =
            locale.pick(format!("no se puede oír `{name}`: {reason}"), format!("`{name}` cannot be played: {reason}"));
        Diagnostic::error(code, range, message).with_help(self.help(locale))
    }

    pub fn reason(&self, locale: Locale) -> &str {
        match self {
            Self::Missing => locale.pick("no existe", "there is no such file"),
            Self::Unreadable(reason) => reason,
            Self::Truncated => locale.pick("el archivo está cortado", "the file is cut short"),
            Self::Damaged => locale.pick("el archivo está dañado", "the file is damaged"),
            Self::Empty => locale.pick("el archivo está vacío", "the file is empty"),
            Self::TooLong => locale.pick("dura más del límite de 4 horas", "it lasts more than the limit of 4 hours"),
            Self::NotSound => locale.pick("no es un sonido, o está dañado", "it is not a sound, or it is damaged"),
            Self::NoFfmpeg => locale.pick("su formato necesita ffmpeg", "its format needs ffmpeg"),
        }
    }

    pub fn help(&self, locale: Locale) -> String {
        let install = ffmpeg::how_to_install();
        match self {
            Self::NoFfmpeg => locale.pick(
                format!("Instálalo (`{install}`). WAV, FLAC, MP3, Ogg Vorbis y M4A no lo necesitan."),
                format!("Install it (`{install}`). WAV, FLAC, MP3, Ogg Vorbis and M4A do not need it."),
            ),
            Self::Missing | Self::Unreadable(_) => {
                locale.pick("Comprueba su ruta y sus permisos.", "Check its path and its permissions.").to_owned()
            }
            Self::TooLong => locale.pick("Recórtalo.", "Trim it.").to_owned(),
            _ => locale.pick("Cópialo o expórtalo de nuevo.", "Copy or export it again.").to_owned(),
        }
    }
}

/// In the pliego's order. A line that the film repeats is told once.
pub fn tidy(diagnostics: &mut Vec<Diagnostic>) {
    let mut told = HashSet::new();
    diagnostics.retain(|one| told.insert((one.range, one.message.clone())));
    diagnostics.sort_by_key(|one| one.range.start());
}
