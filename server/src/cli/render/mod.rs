//! `retablo render`. The name of the output picks a [`Format`], and each format has a module.

mod capture;
mod compiled;
mod contact_sheet;
mod export;
mod flags;
mod format;
mod frame;
mod materia;
mod movie;
mod sprites;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use retablo_analysis::{FormatId, LanguageId, Workspace};
use retablo_base::{
    Cancel, Diagnostic, Lens, Locale, Run, RunError, RunOptions, Severity, Size, Source, Summary, View, Work,
};

pub(super) use self::flags::{first_given, parse_fuel, parse_input, parse_seed};
use self::flags::{parse_duration, parse_fps, parse_moments, parse_seeds, parse_zoom};
use self::format::Format;
use super::targets::{self, Target};
use super::{Exit, Failure, json, print_json, streamed, terminal};
use crate::film::materias::{self, Finish, Purpose};
use crate::live::Opened;
use crate::preview::{parse_seconds, parse_size, parse_view};

pub const EXAMPLES: &str = "Examples: retablo render lantern.ips -o lantern.png --seed 7
          retablo render walk.motion -o walk.gif --view side --duration 2
          retablo render flip.motion -o flip.png --contact-sheet
          retablo render flip.motion -o frames/ --transparent --fps 12";

const OVER_TIME: &str = "Moves and films";
const OF_A_FILM: &str = "Films only";
const ON_A_STAGE: &str = "Moves only";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sheet").args(["seeds", "contact_sheet"]))]
pub struct Options {
    /// A .ips, .iprop, .motion, .mesa, .mesapack, .lamina or .wgsl file
    file: PathBuf,
    /// The .png, .gif, .mp4, .bvh or .iprop to write, or a FOLDER/ for numbered frames
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A prop's seed, or a film's take
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Write a sprite sheet of a prop, and its atlas beside it as .json. B is left out, as in a
    /// `for`: 0..64 is seeds 0 to 63, and so is 0..=63
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u32>>,
    /// Pictures in each row of a sheet [default: about as many as it has rows]
    #[arg(long, value_name = "N", requires = "sheet", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Transparent pixels between the sprites and around them [default: 2]
    #[arg(long, value_name = "PIXELS", requires = "seeds", conflicts_with_all = ["seed", "contact_sheet"])]
    padding: Option<u32>,
    /// A value for one of a prop's inputs, or a parameter of a materia or of --function; repeat it for more
    #[arg(long = "input", value_name = "NAME=VALUE", value_parser = parse_input)]
    inputs: Vec<(String, String)>,
    /// The size in pixels; in a sheet, that of each picture [default: the work's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The fuel that a game gives a prop [default: the prop's own]
    #[arg(long, value_name = "N", value_parser = parse_fuel, allow_negative_numbers = true)]
    fuel: Option<u64>,
    /// The moment to draw [default: one that stands for the whole]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    at: Option<f64>,
    /// Print a prop's outputs and fuel, a sheet's atlas, or when each line or beat plays
    #[arg(long)]
    json: bool,
    /// Write N evenly spaced moments, labelled, on one .png [default: 12]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "12", help_heading = OVER_TIME)]
    #[arg(value_parser = parse_moments)]
    contact_sheet: Option<u32>,
    /// Frames a second [default: 24, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = parse_fps, allow_negative_numbers = true, help_heading = OVER_TIME)]
    fps: Option<f64>,
    /// How much to export [default: all of it, or a sample of an endless move]
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration, allow_negative_numbers = true)]
    #[arg(help_heading = OVER_TIME)]
    duration: Option<f64>,
    /// Put the materias and the film stock in a video even with no GPU, which is slow
    #[arg(long, overrides_with = "no_materias", help_heading = OF_A_FILM)]
    materias: bool,
    /// Leave the frames clean, with no materias or film stock
    #[arg(long, alias = "sin-materias", help_heading = OF_A_FILM)]
    no_materias: bool,
    /// front, side, left, right, back or top, or degrees AROUND,ABOVE [default: the work's camera]
    #[arg(long, value_name = "VIEW", value_parser = parse_view, allow_hyphen_values = true, help_heading = ON_A_STAGE)]
    view: Option<View>,
    /// How many times larger to show the --view [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_zoom, requires = "view", help_heading = ON_A_STAGE)]
    zoom: Option<f32>,
    /// Leave out the ground and the sky
    #[arg(long, help_heading = ON_A_STAGE)]
    transparent: bool,
    /// Add ghosts of the poses just before and after
    #[arg(long, help_heading = ON_A_STAGE)]
    onion_skin: bool,
    /// Add the centre of mass over the support
    #[arg(long, help_heading = ON_A_STAGE)]
    balance: bool,
    /// Play it on another body, such as dog or sunny
    #[arg(long, value_name = "NAME", help_heading = ON_A_STAGE)]
    body: Option<String>,
    /// Play one function alone; in a scene, CHARACTER.NAME
    #[arg(long, value_name = "NAME", help_heading = ON_A_STAGE)]
    function: Option<String>,
}

impl Options {
    fn lens_flags(&self) -> [(&'static str, bool); 4] {
        [
            ("--view", self.view.is_some()),
            ("--transparent", self.transparent),
            ("--onion-skin", self.onion_skin),
            ("--balance", self.balance),
        ]
    }
}

/// A work with no errors, and what is wanted of it.
struct Job<'a> {
    options: &'a Options,
    target: &'a Target,
    source: &'a Source,
    work: Arc<dyn Work>,
    report: terminal::Report<'a>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let format = Format::of(options)?;
    format.check(options)?;
    let target = Target::named(&options.file)?;
    if !target.document.is_streamed() {
        return write(workspace, target, None, format, options);
    }
    let Some(opened) = streamed::open(workspace, &target)? else { return Ok(Exit::Interrupted) };
    match &opened.project {
        Some(project) => write(&project.workspace, target.holding(&project.document), None, format, options),
        None => write(workspace, target, Some(&opened), format, options),
    }
}

/// `opened` is the target itself, if it is streamed.
fn write(
    workspace: &Workspace,
    target: Target,
    opened: Option<&Opened>,
    format: Format,
    options: &Options,
) -> Result<Exit, Failure> {
    let document = &target.document;
    let (checked, work) = match opened {
        Some(opened) => (Ok(opened.checked.clone()), opened.work.clone()),
        None => workspace.ask(|analysis| (analysis.check(document), analysis.work(document))),
    };
    if opened.is_some_and(|opened| work.is_none() && !opened.inventory.has_errors()) {
        let reason = "retablo does not draw a take's frames, since the standard does not give their whole layout";
        return Err(Failure(format!("cannot render {}: {reason}; `retablo check` says what it holds", target.name)));
    }
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let report = terminal::Report::new(workspace, &target, &checked.source);
    report.to_stderr(&without_hints(&checked.diagnostics));
    let Some(work) = work.filter(|_| !checked.diagnostics.iter().any(Diagnostic::is_error)) else {
        return Ok(Exit::SourceErrors);
    };
    let job = Job { options, target: &target, source: &checked.source, work, report };
    let for_props = [("--seeds", options.seeds.is_some()), ("--fuel", options.fuel.is_some())];
    let is_prop = job.work.controls().is_some();
    if let Some(flag) = first_given(&for_props).filter(|_| !is_prop) {
        return job.not_a_prop(flag);
    }
    let chosen = [("--body", options.body.is_some()), ("--function", options.function.is_some())];
    let for_moves = [&options.lens_flags()[..], &chosen, &[("a .bvh", format == Format::Capture)]].concat();
    if let Some(asked) = first_given(&for_moves).filter(|_| job.work.repertoire().is_none()) {
        return Err(Failure(format!("{asked} is for .motion files, and {} is not one", target.name)));
    }
    let for_films = [("--materias", options.materias), ("--no-materias", options.no_materias)];
    if let Some(flag) = first_given(&for_films).filter(|_| document.language() != LanguageId::Mesa || opened.is_some())
    {
        return Err(Failure(format!("{flag} is for .mesa files, and {} is not one", target.name)));
    }
    if document.language() == LanguageId::Wgsl || document.format() == Some(FormatId::Lamina) {
        return materia::write(job, format);
    }
    write_as(&job, format)
}

fn write_as(job: &Job<'_>, format: Format) -> Result<Exit, Failure> {
    let is_prop = job.work.controls().is_some();
    match format {
        _ if is_prop && format.is_timed() => Err(job.is_still()),
        Format::Picture => frame::write(job),
        Format::Sprites(seeds) => sprites::write(job, seeds),
        Format::ContactSheet(count) => contact_sheet::write(job, count),
        Format::Gif => movie::gif(job),
        Format::Mp4 => movie::mp4(job),
        Format::Frames => movie::frames(job),
        Format::Capture => capture::write(job),
        Format::Compiled => compiled::write(job),
    }
}

/// Advice is for `check`. Here it would bury a trap, and fill a build's log at every run.
fn without_hints(diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Hint).cloned().collect()
}

impl Job<'_> {
    fn run_options(&self) -> RunOptions {
        let Options { seed, size, fuel, ref inputs, ref body, ref function, .. } = *self.options;
        let excerpt = function.clone();
        RunOptions { seed, inputs: inputs.clone(), size, fuel, excerpt, body: body.clone(), sample: None }
    }

    fn finish(&self, run: &dyn Run) -> Finish {
        let is_video = matches!(Format::of(self.options), Ok(Format::Gif | Format::Mp4 | Format::Frames));
        let purpose = if is_video { Purpose::Motion } else { Purpose::Still };
        Finish::of(run, purpose, materias::asked(self.options.materias, self.options.no_materias))
    }

    fn lens(&self, run: &dyn Run) -> Lens {
        let Options { view, zoom, transparent, onion_skin, balance, .. } = *self.options;
        let view = view.map(|view| View { zoom: zoom.unwrap_or(view.zoom), ..view });
        self.finish(run).lens(Lens { view, transparent, onion_skin, balance, ..Lens::default() })
    }

    /// Runs the work and tells what that found. The error is how the command ends.
    fn play(&self) -> Result<Arc<dyn Run>, Result<Exit, Failure>> {
        let start = |sample| {
            let options = RunOptions { sample, ..self.run_options() };
            self.work.clone().run(&options, &Cancel::default()).map_err(|error| self.stopped(error))
        };
        let mut run = start(None)?;
        // The camera is planned for the whole run, so a shorter sample would not be framed as the preview is.
        let outlasts = |seconds: &f64| matches!(run.summary(), Summary::Timed(timing) if timing.duration.is_none() && timing.length < *seconds);
        if let Some(seconds) = self.options.duration.filter(outlasts) {
            run = start(Some(Duration::from_secs_f64(seconds)))?;
        }
        let diagnostics = run.diagnostics();
        // What a film leaves out is only a hint, but whoever exports it must know.
        let is_told = |found: &&Diagnostic| found.severity != Severity::Hint || found.code == "W199";
        self.report.to_stderr(&diagnostics.iter().filter(is_told).cloned().collect::<Vec<_>>());
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Ok(Exit::SourceErrors)) } else { Ok(run) }
    }

    /// Says why a film came out without its materias, if it did.
    fn account_for_materias(&self, run: &dyn Run) {
        if let Some(reason) = self.finish(run).note(Locale::English, "--materias") {
            super::note(reason);
        }
    }

    fn print_summary(&self, run: &dyn Run) -> Result<Exit, Failure> {
        if self.options.json {
            print_json(json::summary(self.source, run))?;
        }
        Ok(Exit::Fine)
    }

    fn is_still(&self) -> Failure {
        Failure(format!("{} is a prop, which does not move; write a .png, or a sheet of --seeds", self.target.name))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        targets::write(&self.options.output, bytes)
    }

    fn stopped(&self, error: RunError) -> Result<Exit, Failure> {
        match error {
            RunError::Usage(reason) => Err(Failure(reason)),
            RunError::Trap(trap) => {
                let exit = if trap.is_error() { Exit::SourceErrors } else { Exit::Trapped };
                self.report.to_stderr(&[Diagnostic { severity: Severity::Error, ..*trap }]);
                Ok(exit)
            }
            RunError::Cancelled => unreachable!("nothing holds the flag"),
        }
    }

    /// A prop that passes a limit of its bytecode looks like any other work until it is run.
    fn not_a_prop(&self, asked: &str) -> Result<Exit, Failure> {
        match self.work.clone().run(&RunOptions::default(), &Cancel::default()) {
            Err(error @ RunError::Trap(_)) => self.stopped(error),
            _ => Err(Failure(format!("{asked} is for props, and {} is not one", self.target.name))),
        }
    }
}
