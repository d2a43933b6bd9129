//! A path on the command line that Windows would find and this system does not.

use std::path::{Path, PathBuf};
use std::{env, fs};

use retablo_base::{Locale, suggest};

use super::explain::file_and_line;

/// Adds a note for each argument that `failure` names and that is spelt otherwise on the disk.
pub fn annotate(failure: &str) {
    let words: Vec<String> = env::args_os().skip(1).flat_map(|word| word.into_string()).collect();
    let is_for_mesa = words.iter().any(|word| word == "mesa" || word.ends_with(".mesa"));
    let locale = if is_for_mesa { super::mesa::locale() } else { Locale::English };
    let note = |written: &str| {
        let meant = on_disk(written).filter(|meant| meant != Path::new(written))?;
        let cause = if written.contains('\\') && cfg!(not(windows)) {
            locale.pick("aquí las carpetas se separan con `/`", "folders are separated with `/` here")
        } else {
            locale.pick("aquí cuentan las mayúsculas y los acentos", "letter case and accents count here")
        };
        let meant = meant.display();
        Some(locale.pick(format!("nota: {cause}; escribe {meant}"), format!("note: {cause}; write {meant}")))
    };
    let paths = words.iter().flat_map(|word| paths_in(word));
    paths.filter(|path| failure.contains(path) && !Path::new(path).exists()).filter_map(note).for_each(super::note);
}

/// A path may be a whole argument, or come in `--flag=PATH`, `PATH:LINE` or a chain of materias.
fn paths_in(argument: &str) -> impl Iterator<Item = &str> {
    let value = argument.split_once('=').filter(|_| argument.starts_with("--")).map_or(argument, |(_, value)| value);
    let file = file_and_line(value).and_then(|(path, _)| path.to_str()).unwrap_or(value);
    file.split('>').map(|link| link.find(".wgsl(").map_or(link, |at| &link[..at + ".wgsl".len()]).trim())
}

/// The last name may be that of a file still to be written, but its folder must be there.
fn on_disk(written: &str) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for name in Path::new(&written.replace('\\', "/")) {
        if !path.join(name).exists() {
            let wanted = suggest::fold(&name.to_string_lossy());
            let names = fs::read_dir(Path::new(".").join(&path)).ok()?.flatten().map(|entry| entry.file_name());
            if let Some(alike) = names.filter(|other| suggest::fold(&other.to_string_lossy()) == wanted).min() {
                path.push(alike);
                continue;
            }
        }
        path.push(name);
    }
    if written.ends_with(['/', '\\']) {
        path.push("");
    }
    Some(path)
}
