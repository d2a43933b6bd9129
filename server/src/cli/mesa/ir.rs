//! `mesa ir`.

use retablo_analysis::mesa::tools::ir;

use super::File;
use super::pliego::Pliego;
use super::wording::words;
use crate::cli::{Failure, print, print_json};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(long = "canonica", aliases = ["canónica", "canonical"], conflicts_with = "digest")]
    #[arg(help = words("La forma canónica (JCS), sin salto de línea al final", "The canonical form (JCS), with no line break after it"))]
    canonical: bool,
    #[arg(long = "resumen", alias = "digest", help = words("Solo el SHA-256 de la forma canónica", "Only the SHA-256 of the canonical form"))]
    digest: bool,
    #[arg(long = "proyeccion", aliases = ["proyección", "projection"])]
    #[arg(help = words("La proyección normativa: solo los campos obligatorios", "The normative projection: only the required fields"))]
    projection: bool,
    #[arg(long = "sin-origen", alias = "no-provenance")]
    #[arg(help = words("Sin quién decidió cada cosa ni en qué línea: lo que `escribe` conserva", "Without who decided each thing or on which line: what `escribe` keeps"))]
    no_provenance: bool,
}

pub fn run(pliego: &Pliego, options: &Options) -> Result<(), Failure> {
    let mut json = pliego.ask(ir::json);
    if options.projection {
        json = ir::projection(&json);
    }
    if options.no_provenance {
        json = ir::without_provenance(&json);
    }
    if options.digest {
        print(format_args!("{}\n", ir::digest(&json)))
    } else if options.canonical {
        print(ir::canonical(&json))
    } else {
        print_json(format_args!("{json:#}"))
    }
}
