//! `retablo materia`: a chain of materias over the test frame or a photograph, or the list of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::materia::{self, Chain, ChainError, Link, Moment, ParameterKind};
use retablo_analysis::{Document, Workspace};
use retablo_base::{Cancel, Picture, Size, Stamp, limits};
use retablo_media::{Fault, Version, photo};

use super::render::parse_seed;
use super::targets::{self, Target};
use super::{Exit, Failure, note, print, terminal};
use crate::preview::{parse_seconds, parse_size};

pub const EXAMPLES: &str = "Examples: retablo materia
          retablo materia \"papel(tipo=khadi) > truca\" -o khadi.png
          retablo materia \"mine.wgsl > noticiario\" --over photo.jpg --at 2 -o old.png";

const SIZE: Size = Size { width: 1280, height: 720 };

#[derive(clap::Args)]
pub struct Options {
    /// NAME(KEY=VALUE, …) > NAME > …, where a name may be a .wgsl file [default: list the materias]
    #[arg(requires = "output")]
    chain: Option<String>,
    /// The .png to write
    #[arg(short, long, value_name = "OUT", requires = "chain")]
    output: Option<PathBuf>,
    /// A photograph to use in place of the test frame
    #[arg(long, value_name = "PHOTO", requires = "chain", conflicts_with = "size")]
    over: Option<PathBuf>,
    /// The size of the test frame [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "chain")]
    size: Option<Size>,
    /// The scene's time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    #[arg(default_value = "1")]
    at: f64,
    /// The seed of its grain and its accidents
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true, default_value = "0")]
    seed: u32,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let Some((chain, output)) = options.chain.as_ref().zip(options.output.as_ref()) else { return list() };
    targets::require_png(output)?;
    if options.at > limits::FILM_SECONDS {
        return Err(Failure(format!("--at is at most {} seconds", limits::FILM_SECONDS)));
    }
    let mut has_errors = false;
    let chain = match Chain::parse_with(chain, |name| link(workspace, name, &mut has_errors)) {
        Ok(chain) => chain,
        Err(_) if has_errors => return Ok(Exit::SourceErrors),
        Err(ChainError(reason)) => return Err(Failure(reason)),
    };
    let clean = match &options.over {
        Some(path) => Arc::new(photograph(path)?),
        None => materia::test_frame(options.size.unwrap_or(SIZE)),
    };
    let moment = Moment::at(options.at, options.seed);
    let picture = match materia::host().and_then(|host| host.apply(&chain, &clean, moment, &Cancel::default())) {
        Ok(picture) => picture,
        Err(failure @ (materia::Failure::NoAdapter | materia::Failure::Lost(_))) => {
            note(format_args!("note: the frame is clean: {failure}"));
            Arc::unwrap_or_clone(clean)
        }
        Err(failure) => return Err(Failure(failure.to_string())),
    };
    targets::write(output, &retablo_canvas::encode_png(&picture))?;
    Ok(Exit::Fine)
}

fn link(workspace: &Workspace, name: &str, has_errors: &mut bool) -> Result<Link, ChainError> {
    if Document::materia(Path::new(name)).is_none() {
        return Link::builtin(name);
    }
    let target = Target::named(Path::new(name)).map_err(|failure| ChainError(failure.0))?;
    let (checked, materia) =
        workspace.ask(|analysis| (analysis.check(&target.document), analysis.materia(&target.document)));
    let checked = checked.map_err(|unreadable| ChainError(target.cannot_read(&unreadable).0))?;
    terminal::Report::new(workspace, &target, &checked.source).to_stderr(&checked.diagnostics);
    *has_errors = materia.is_none();
    materia.map(Link::new).ok_or_else(|| ChainError(format!("{name} has errors")))
}

fn photograph(path: &Path) -> Result<Picture, Failure> {
    let cannot_read = |reason: String| Failure(format!("cannot read {}: {reason}", path.display()));
    let metadata = crate::disk::open_plain_file(path).and_then(|file| file.metadata());
    let bytes = metadata.map_err(|error| cannot_read(error.to_string()))?.len();
    let version = Version { path: targets::absolute(path)?, stamp: Stamp { bytes, modified: None } };
    photo::decode(&version).map_err(|fault| match fault {
        Fault::TooLarge(_) => {
            cannot_read(format!("it is over the limit of {} megapixels", limits::IMAGE_PIXELS / 1_000_000))
        }
        _ => cannot_read("it is not a whole PNG, JPEG or WebP".to_owned()),
    })
}

fn list() -> Result<Exit, Failure> {
    for materia in materia::builtins().filter_map(materia::builtin) {
        print(format_args!("{}  {}\n", terminal::heading(materia.name()), materia.about()))?;
        for parameter in materia.parameters() {
            let setting = format!("{}={}", parameter.name, parameter.spell(parameter.default));
            let takes = match parameter.kind {
                ParameterKind::Number(None) | ParameterKind::Color => String::new(),
                _ => format!("({})", parameter.takes()),
            };
            let about = format!("{} {takes}", parameter.about);
            print(format_args!("{}\n", format!("  {setting:22} {}", about.trim()).trim_end()))?;
        }
        print("\n")?;
    }
    match materia::host().map(|host| host.adapter().clone()) {
        Ok(adapter) => {
            print(format_args!("Adapter: {} ({})\n", adapter.name, if adapter.software { "software" } else { "GPU" }))?
        }
        Err(failure) => print(format_args!("Adapter: none; {failure}\n"))?,
    }
    Ok(Exit::Fine)
}
