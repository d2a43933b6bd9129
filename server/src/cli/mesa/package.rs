//! `mesa empaqueta`, `mesa desempaqueta` and `mesa comprueba`.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use retablo_analysis::mesa::package::{self, Examined, Obstacle, Plan, Refusal, Unwritten, Verified};
use retablo_analysis::{Checked, Document, FormatId, LanguageId, Workspace};
use retablo_base::{Halt, limits};

use super::pliego::Pliego;
use super::wording::{self, locale, say, words};
use super::{File, Stop, note, show};
use crate::cli::targets::{self, Target};
use crate::cli::{Exit, Failure, interrupt, print, streamed, terminal};
use crate::disk;

const MOST_OBSTACLES: usize = 10;

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    pub file: File,
    #[arg(short, long = "salida", alias = "output", value_name = words("PAQUETE", "PACKAGE"))]
    #[arg(help = words("El .mesapack que escribir; si no se da, uno junto al pliego", "The .mesapack to write [default: beside the pliego]"))]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Unpack {
    #[arg(value_name = words("PAQUETE", "PACKAGE"), help = words("Un archivo .mesapack", "A .mesapack file"))]
    package: PathBuf,
    #[arg(value_name = words("CARPETA", "FOLDER"))]
    #[arg(help = words("Dónde dejarlo; si no se da, en una carpeta con su nombre", "Where to put it [default: a folder of its name]"))]
    folder: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Verify {
    #[arg(value_name = words("ARCHIVO", "FILE"))]
    #[arg(help = words("Un .mesapack, .lamina o .take; o un pliego o su carpeta, para saber si es portable", "A .mesapack, .lamina or .take; or a pliego or its folder, to learn whether it is portable"))]
    path: PathBuf,
}

pub fn pack(pliego: &Pliego<'_>, options: &Pack) -> Result<Exit, Failure> {
    let plan = plan(pliego)?;
    let output = options.output.clone().unwrap_or_else(|| options.file.path.with_extension(package::EXTENSION));
    let (name, source) = (output.display(), &pliego.target.name);
    if plan.paths().any(|path| same_file::is_same_file(path, &output).unwrap_or(false)) {
        return Err(Failure(say!(
            "{name} es parte del proyecto: elige otra salida",
            "{name} is part of the project: choose another output"
        )));
    }
    if plan.bytes() > limits::UNPACKED_BYTES {
        let limit = limits::UNPACKED_BYTES >> 30;
        return Err(Failure(say!(
            "el proyecto de {source} supera los {limit} GiB que caben en un paquete",
            "the project of {source} is over the {limit} GiB that a package may hold",
        )));
    }
    print(format_args!("{}\n", terminal::tables(&plan.sections(locale()))))?;
    if !plan.has_its_pliego() {
        return Err(Failure(say!("{source} no puede viajar con ese nombre", "{source} cannot travel under that name")));
    }
    let cancel = interrupt::cancel_on_signal();
    let mut draft = wording::draft(&output)?;
    match plan.write(BufWriter::new(draft.file()), &cancel) {
        Ok(()) => {}
        Err(Unwritten::Cancelled) => return Ok(wording::interrupted()),
        Err(Unwritten::Unreadable(path, error)) => {
            return Err(wording::cannot_read(&pliego.name_of(&path), &error));
        }
        Err(Unwritten::Unwritable(error)) => return Err(wording::cannot_write(&output, &error)),
    }
    wording::publish(draft, &output)?;
    let (files, verdict) = (files(plan.paths().len()), portability(&plan));
    note(say!("Escrito {name}, con {files}: {verdict}.", "Wrote {name}, with {files}: {verdict}."));
    Ok(Exit::Fine)
}

pub fn unpack(workspace: &Workspace, options: &Unpack) -> Result<Exit, Failure> {
    let target = target(&options.package)?;
    let own_name = || PathBuf::from(options.package.file_stem().unwrap_or_default());
    let folder = options.folder.clone().unwrap_or_else(own_name);
    disk::check_new_folders(&folder).map_err(|error| wording::cannot_write(&folder, &error))?;
    let (name, there, cancel) = (&target.name, folder.display(), interrupt::cancel_on_signal());
    let Examined { diagnostics, verified, .. } = match package::examine(target.document.path(), locale(), &cancel) {
        Ok(examined) => examined,
        Err(Halt::Cancelled) => return Ok(wording::interrupted()),
        Err(Halt::Io(error)) => return Err(wording::cannot_read(name, &error)),
    };
    terminal::Report::new(workspace, &target, &Checked::without_text(&diagnostics).source).to_stderr(&diagnostics);
    let Some(verified) = verified else {
        let errors = wording::errors(diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count());
        note(say!("{name} tiene {errors}; no se ha escrito nada.", "{name} has {errors}; nothing was written."));
        return Ok(Exit::SourceErrors);
    };
    let pliego = match verified.unpack_into(&folder, &cancel) {
        Ok(pliego) => pliego,
        Err(Refusal::Cancelled) => return Ok(wording::interrupted()),
        Err(Refusal::Unreadable(error)) => return Err(wording::cannot_read(name, &error)),
        Err(Refusal::Unwritable(path, error)) => return Err(wording::cannot_write(&path, &error)),
        Err(Refusal::Changed) => {
            return Err(Failure(say!(
                "{name} ha cambiado mientras se leía; no se ha escrito nada",
                "{name} changed while it was read; nothing was written"
            )));
        }
        Err(Refusal::InTheWay(obstacles)) => {
            let line = |(path, obstacle): (&String, &Obstacle)| match obstacle {
                Obstacle::Exists => say!("\n  {path} ya existe", "\n  {path} already exists"),
                Obstacle::Link => say!(
                    "\n  {path} es un enlace, que podría llevar fuera",
                    "\n  {path} is a link, which could lead outside"
                ),
            };
            let listed: String = obstacles.iter().take(MOST_OBSTACLES).map(line).collect();
            let more = if obstacles.len() > MOST_OBSTACLES { "\n  …" } else { "" };
            return Err(Failure(say!(
                "no se ha escrito nada en {there}, para no reemplazar lo que hay; elige otra carpeta{listed}{more}",
                "nothing was written in {there}, so as to replace nothing there; choose another folder{listed}{more}",
            )));
        }
    };
    let (files, main) = (files(verified.file_count()), pliego.display());
    note(say!("Escritos {files} en {there}. El pliego es {main}.", "Wrote {files} in {there}. The pliego is {main}."));
    review(workspace, &pliego, &verified);
    Ok(Exit::Fine)
}

pub fn verify(workspace: &Workspace, options: &Verify) -> Result<Exit, Failure> {
    let is_pliego = |document: Document| document.language() == LanguageId::Mesa && !document.is_binary();
    let is_project = options.path.is_dir() && !Document::names_a_folder(&options.path);
    if is_project || Document::from_path(&options.path).is_some_and(is_pliego) {
        let exit = |path: Result<PathBuf, Failure>| {
            path.and_then(|path| rehearse(workspace, &path).or_else(Stop::exit)).unwrap_or_else(Failure::report)
        };
        return Ok(super::check::pliegos(&options.path).into_iter().map(exit).max().unwrap_or(Exit::Fine));
    }
    let target = match Document::from_path(&targets::absolute(&options.path)?) {
        Some(document) if document.is_streamed() && options.path.exists() => {
            Target { document, name: options.path.display().to_string() }
        }
        _ => target(&options.path)?,
    };
    let inventory = streamed::inventory(workspace, &target)?;
    streamed::show(workspace, &target, &inventory, true)?;
    let errors = inventory.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let is_package = target.document.format() == Some(FormatId::Package);
    let sound = if is_package { words("íntegro", "intact") } else { words("sin errores", "no errors") };
    let verdict = if errors == 0 { sound.to_owned() } else { wording::errors(errors) };
    show(format!("{}: {verdict}", target.name))?;
    Ok(if errors == 0 { Exit::Fine } else { Exit::SourceErrors })
}

/// Says what packing a pliego would do.
fn rehearse(workspace: &Workspace, path: &Path) -> Result<Exit, Stop> {
    let pliego = Pliego::open(workspace, path)?.valid()?;
    let plan = plan(&pliego)?;
    print(format_args!("{}\n", terminal::tables(&plan.sections(locale()))))?;
    show(format!("{}: {}", pliego.target.name, portability(&plan)))?;
    Ok(if plan.stray_count() == 0 { Exit::Fine } else { Exit::SourceErrors })
}

/// A file of any name is taken for a package, since mail and browsers rename them.
fn target(path: &Path) -> Result<Target, Failure> {
    let name = path.display().to_string();
    disk::open_plain_file(path).map_err(|error| wording::cannot_read(&name, &error))?;
    Ok(Target { document: Document::binary(&targets::absolute(path)?, FormatId::Package), name })
}

fn plan(pliego: &Pliego<'_>) -> Result<Plan, Failure> {
    Plan::new(pliego.ask(retablo_analysis::mesa::survey)).map_err(|(path, error)| wording::cannot_read(&path, &error))
}

/// Checks what was unpacked as a packager would (§14.2). It is all there by now, so nothing here is a failure.
fn review(workspace: &Workspace, path: &Path, verified: &Verified) {
    if let Some(maker) = &verified.other_maker {
        note(say!(
            "aviso: se hizo con otras versiones, {maker}, y aquí la película puede verse distinta.",
            "warning: it was made with other versions, {maker}, so the film may look different here.",
        ));
    }
    let (name, pliego) = (path.display(), Pliego::open(workspace, path).ok());
    let checked = pliego.as_ref().and_then(|it| workspace.ask(|analysis| analysis.check(&it.target.document)).ok());
    if checked.is_none_or(|checked| checked.diagnostics.iter().any(|diagnostic| diagnostic.is_error())) {
        note(say!(
            "aviso: el pliego tiene errores; `retablo mesa lee {name}` los da.",
            "warning: the pliego has errors; `retablo mesa lee {name}` gives them."
        ));
    } else if let Some(plan) = pliego.and_then(|pliego| plan(&pliego).ok()).filter(|plan| plan.stray_count() > 0) {
        let verdict = portability(&plan);
        note(say!(
            "aviso: {verdict}; `retablo mesa comprueba {name}` da el detalle.",
            "warning: {verdict}; `retablo mesa comprueba {name}` gives the details."
        ));
    }
}

fn portability(plan: &Plan) -> String {
    match plan.stray_count() {
        0 => words("es portable", "it is portable").to_owned(),
        1 => words("1 ruta no es portable", "1 path is not portable").to_owned(),
        count => say!("{count} rutas no son portables", "{count} paths are not portable"),
    }
}

fn files(count: usize) -> String {
    let plural = if count == 1 { "" } else { "s" };
    say!("{count} archivo{plural}", "{count} file{plural}")
}
