//! Paths inside a portable file, which must stay inside a folder and each mean one file.

use std::collections::{BTreeSet, HashMap};

use retablo_base::{Locale, limits, say};
use retablo_mesa::text::nfc;

use crate::wording::quoted;

/// In bytes, on every common disk.
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 4096;
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Why a path cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    Absolute,
    Climbs,
    Backslash,
    Drive,
    /// Windows forbids it, or takes it for a hidden stream of another file.
    Forbidden(char),
    Control,
    Reserved,
    /// Windows drops a last dot or space, and so writes under another name.
    Trailing,
    Empty,
    TooLong,
    NotPlain,
    /// With this other path.
    Collides(String),
}

/// The path with one `/` between its names and none around them.
pub fn safe(written: &str) -> Result<String, Danger> {
    let names: Vec<&str> = written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
    let is_long = written.len() > LONGEST_PATH || names.iter().any(|name| name.len() > LONGEST_NAME);
    let dangers = [
        (written.starts_with('/'), Danger::Absolute),
        (names.iter().any(|name| is_drive(name)), Danger::Drive),
        (written.contains('\\'), Danger::Backslash),
        (names.contains(&".."), Danger::Climbs),
        (written.contains(char::is_control), Danger::Control),
        (names.is_empty(), Danger::Empty),
        (is_long || names.len() > limits::NESTING, Danger::TooLong),
    ];
    let danger = dangers.into_iter().find(|(applies, _)| *applies).map(|(_, danger)| danger);
    let path = names.join("/");
    danger.or_else(|| on_windows(&path).filter(|_| cfg!(windows))).map_or(Ok(path), Err)
}

/// What keeps a path that the standard allows from being written there. Elsewhere it does no harm.
pub fn on_windows(path: &str) -> Option<Danger> {
    path.split('/').find_map(|name| match name.chars().find(|&letter| r#"<>:"|?*"#.contains(letter)) {
        Some(letter) => Some(Danger::Forbidden(letter)),
        None if is_device(name) => Some(Danger::Reserved),
        None => name.ends_with(['.', ' ']).then_some(Danger::Trailing),
    })
}

/// The same for two paths that some disk takes for one.
pub fn folded(path: &str) -> String {
    nfc(&nfc(path).to_uppercase().to_lowercase())
}

fn is_drive(name: &str) -> bool {
    matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    DEVICES.contains(&stem.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && "123456789¹²³".contains(port))
}

/// The paths that are spoken for.
#[derive(Default)]
pub struct Taken {
    files: HashMap<String, String>,
    /// That of each entry, with a `/` at its end. Those above it are found as its prefixes.
    folders: BTreeSet<String>,
}

impl Taken {
    /// `path` is [`safe`]. Any number of entries may share a folder.
    pub fn claim(&mut self, path: &str, is_folder: bool) -> Result<(), Danger> {
        let key = folded(path);
        let above = key.match_indices('/').map(|(slash, _)| &key[..slash]);
        if let Some(other) = above.chain([key.as_str()]).find_map(|key| self.files.get(key)) {
            return Err(Danger::Collides(other.clone()));
        }
        let as_folder = format!("{key}/");
        if !is_folder && self.folders.range(as_folder.clone()..).next().is_some_and(|next| next.starts_with(&as_folder))
        {
            return Err(Danger::Collides(format!("{path}/")));
        }
        if is_folder {
            self.folders.insert(as_folder);
        } else {
            self.folders.extend(key.rfind('/').map(|slash| key[..=slash].to_owned()));
            self.files.insert(key, path.to_owned());
        }
        Ok(())
    }
}

impl Danger {
    /// A phrase to follow the path.
    pub fn describe(&self, locale: Locale) -> String {
        let phrase = match self {
            Self::Absolute => locale.pick("es una ruta absoluta", "is an absolute path"),
            Self::Climbs => locale.pick("sube de carpeta con `..`", "climbs out of a folder with `..`"),
            Self::Backslash => locale.pick("lleva una barra invertida", "has a backslash"),
            Self::Drive => locale.pick("lleva una letra de unidad", "has a drive letter"),
            Self::Forbidden(letter) => {
                return say!(
                    locale,
                    "lleva `{letter}`, que Windows no admite",
                    "has a `{letter}`, which Windows forbids"
                );
            }
            Self::Control => locale.pick("lleva un carácter de control", "has a control character"),
            Self::Reserved => locale.pick("es un nombre que Windows reserva", "is a name that Windows reserves"),
            Self::Trailing => locale.pick(
                "acaba en un punto o un espacio, que Windows quita",
                "ends in a dot or a space, which Windows drops",
            ),
            Self::Empty => locale.pick("no tiene nombre", "has no name"),
            Self::TooLong => locale.pick("es demasiado larga para un disco", "is too long for a disk"),
            Self::NotPlain => {
                locale.pick("es un enlace o un dispositivo, no un archivo", "is a link or a device, not a file")
            }
            Self::Collides(other) => {
                let other = quoted(other);
                return say!(locale, "ocuparía el mismo sitio que {other}", "would take the same place as {other}");
            }
        };
        phrase.to_owned()
    }
}
