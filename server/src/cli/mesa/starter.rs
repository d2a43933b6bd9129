//! `mesa nuevo`.

use std::path::{Path, PathBuf};

use retablo_analysis::mesa::tools::starter::{MEDIA_FOLDER, Starter};

use super::show;
use super::wording::{cannot_read, cannot_write, locale, say, words};
use crate::cli::{Failure, targets};
use crate::disk::{self, Additions};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_name = words("TÍTULO", "TITLE"), required_unless_present = "text")]
    #[arg(help = words("El de la película. Con --desde puede faltar", "The film's. With --desde it may be left out"))]
    title: Vec<String>,
    #[arg(long = "desde", alias = "from", value_name = words("TEXTO", "TEXT"))]
    #[arg(help = words("Un texto, llano o en Markdown, del que sacar el borrador", "A text, plain or Markdown, to draft the pliego from"))]
    text: Option<PathBuf>,
    #[arg(short = 'o', long = "salida", alias = "output", value_name = words("CARPETA", "FOLDER"))]
    #[arg(help = words("La carpeta del proyecto; si falta, se llama como el título", "The project's folder, else named after the title"))]
    folder: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let title = options.title.join(" ");
    let starter = match &options.text {
        Some(path) => drafted(path, Some(title.as_str()).filter(|title| !title.trim().is_empty()))?,
        None => Starter::template(&title, locale()),
    };
    let folder = options.folder.clone().unwrap_or_else(|| PathBuf::from(&starter.name));
    let (root, files) = (targets::absolute(&folder)?, starter.files());
    let name = |inside: &str| folder.join(inside).display().to_string();
    if let Some((taken, _)) = files.iter().find(|(inside, _)| root.join(inside).symlink_metadata().is_ok()) {
        let taken = name(taken);
        return Err(Failure(say!(
            "{taken} ya existe, y no se toca; elige otro título, u otra carpeta con -o",
            "{taken} exists, and is left alone; choose another title, or another folder with -o",
        )));
    }
    let mut additions = Additions::default();
    for (inside, bytes) in &files {
        additions.add(&root.join(inside), bytes).map_err(|error| cannot_write(&name(inside), &error))?;
    }
    additions.add_folder(&root.join(MEDIA_FOLDER)).map_err(|error| cannot_write(&name(MEDIA_FOLDER), &error))?;
    additions.keep();
    let pliego = name(&files[0].0);
    let typed = if pliego.contains(' ') { format!("\"{pliego}\"") } else { pliego.clone() };
    show(say!(
        "Creado {pliego}, con su bestiario y sus sonidos.\n  Míralo:       retablo preview {typed}\n  Compruébalo:  retablo mesa lee {typed}",
        "Created {pliego}, with its bestiary and its sounds.\n  Watch it:  retablo preview {typed}\n  Check it:  retablo mesa lee {typed} --lang en",
    ))
}

fn drafted(path: &Path, title: Option<&str>) -> Result<Starter, Failure> {
    let name = path.display().to_string();
    let file = disk::open_plain_file(path).map_err(|error| cannot_read(&name, &error))?;
    let text = disk::read_source(file).map_err(|error| {
        let reason = error.describe(locale());
        Failure(say!("no se puede leer {name}: {reason}", "cannot read {name}: {reason}"))
    })?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Starter::drafted(text.text(), title, &stem, locale()).map_err(Failure)
}
