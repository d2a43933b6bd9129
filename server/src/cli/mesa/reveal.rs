//! `mesa escribe`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::mesa::tools::{relocation, reveal};
use retablo_analysis::{Document, LanguageId};
use retablo_base::Source;

use super::pliego::Pliego;
use super::wording::{cannot_write, say, words};
use super::{File, note};
use crate::cli::{Failure, targets, terminal};
use crate::disk;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(short = 'o', long = "salida", alias = "output", value_name = words("SALIDA", "OUT"))]
    #[arg(help = words("El archivo que escribir, en vez de mostrar el pliego", "The file to write, in place of printing the pliego"))]
    output: Option<PathBuf>,
    #[arg(long = "reemplaza", alias = "force", requires = "output", help = words("Reemplaza SALIDA si ya existe", "Replace OUT if it exists"))]
    force: bool,
}

pub fn run(pliego: &Pliego, options: &Options) -> Result<(), Failure> {
    let text = pliego.ask(reveal::reveal).map_err(Failure)?;
    match options.output.as_deref().filter(|output| *output != Path::new("-")) {
        Some(output) => write(pliego, text, output, options.force),
        None => terminal::print_source(LanguageId::Mesa, &pliego.source.with_line_ending(&text)),
    }
}

fn write(pliego: &Pliego, text: String, output: &Path, force: bool) -> Result<(), Failure> {
    let (path, name) = (targets::absolute(output)?, output.display().to_string());
    let is_in_place = same_file::is_same_file(&path, pliego.target.document.path()).unwrap_or(false);
    let moved = if is_in_place { None } else { relocated(pliego, &text, &path) };
    let contents = pliego.with_habits(moved.as_ref().unwrap_or(&text));
    if !force && !is_in_place && would_lose_something(&path, &contents) {
        return Err(Failure(say!(
            "{name} ya existe; elige otro nombre, o añade --reemplaza",
            "{name} exists; choose another name, or add --reemplaza",
        )));
    }
    disk::write_atomically(&path, contents.as_bytes()).map_err(|error| cannot_write(&name, &error))?;
    note(match moved {
        Some(_) => say!(
            "Escrito {name}, con las rutas cambiadas para que lleguen a los mismos archivos desde su carpeta.",
            "Wrote {name}, with its paths changed to reach the same files from its folder.",
        ),
        None => say!("Escrito {name}.", "Wrote {name}."),
    });
    let [voice, wanted] = [Path::new(&pliego.target.name), output].map(|path| path.with_extension("tiempos.json"));
    if voice.is_file() && !wanted.exists() {
        let (voice, wanted) = (voice.display(), wanted.display());
        note(say!(
            "Para que conserve los tiempos de la voz, copia {voice} a {wanted}.",
            "For it to keep the voice's timing, copy {voice} to {wanted}.",
        ));
    }
    Ok(())
}

fn would_lose_something(path: &Path, contents: &str) -> bool {
    let Some(length) = path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()) else { return false };
    length > 0 && (length != contents.len() as u64 || std::fs::read(path).ok().as_deref() != Some(contents.as_bytes()))
}

/// The text with the paths that it needs at `destination`. `None` if those it has will do.
fn relocated(pliego: &Pliego, text: &str, destination: &Path) -> Option<String> {
    let (workspace, original) = (pliego.workspace, pliego.target.document.path());
    let document = Document::new(destination, LanguageId::Mesa);
    workspace.set_buffer(destination, Source::new(text).map(Arc::new));
    workspace.ask(|analysis| analysis.with_pliego(&document, |db, copy| relocation::relink(db, copy, original)))?
}
