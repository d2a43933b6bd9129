//! `retablo ipgen`.

use std::path::PathBuf;

use retablo_analysis::Workspace;
use retablo_base::{Cancel, Diagnostic, FrameRequest, RunError, RunOptions, Severity, Size, Still, Summary};

use super::Compiled;
use crate::cli::render::{parse_input, parse_seed};
use crate::cli::{Exit, Failure, print_json, targets};
use crate::preview::parse_size;

#[derive(clap::Args)]
pub struct Generate {
    /// A .iprop file
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_seed, allow_negative_numbers = true)]
    seed: u32,
    /// A value for one of the inputs; repeat it for more
    #[arg(long = "uniform", value_name = "NAME=VALUE", value_parser = parse_input)]
    uniforms: Vec<(String, String)>,
    /// The size in pixels [default: the prop's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
}

pub fn generate(workspace: &Workspace, options: &Generate) -> Result<Exit, Failure> {
    targets::require_png(&options.output)?;
    let compiled = Compiled::open(workspace, &options.file)?;
    let Some(work) = compiled.work.clone() else { return Ok(compiled.refuse()) };

    let never = Cancel::default();
    let asked = RunOptions {
        seed: Some(options.seed),
        inputs: options.uniforms.clone(),
        size: options.size,
        ..RunOptions::default()
    };
    let run = match work.run(&asked, &never) {
        Ok(run) => run,
        Err(RunError::Usage(reason)) => return Err(Failure(reason)),
        Err(RunError::Trap(trap)) => {
            compiled.report(&[Diagnostic { severity: Severity::Error, ..*trap }]);
            return Ok(Exit::Trapped);
        }
        Err(RunError::Cancelled) => unreachable!("nothing holds the flag"),
    };
    let Summary::Still(still) = run.summary() else { unreachable!("a prop is one picture") };
    let picture = run.frame(FrameRequest { at: 0.0, size: still.size }, &never).expect("nothing holds the flag");
    targets::write(&options.output, &retablo_canvas::encode_png(&picture))?;

    let Still { size: Size { width, height }, fuel, origin, .. } = still;
    let [x, y] = origin.map(|value| if value.is_finite() { value.to_string() } else { "null".to_owned() });
    let (seed, outputs) = (options.seed, run.outputs_json());
    let report = format_args!(
        r#"{{"seed":{seed},"width":{width},"height":{height},"origin":[{x},{y}],"fuel":{fuel},"outputs":{outputs}}}"#
    );
    print_json(report)?;
    Ok(Exit::Fine)
}
