//! `retablo ipc`, and the compiler that `retablo build` shares with it.

mod compiler;
pub(super) mod destination;
mod protocol;
mod snapshot;

use std::env;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use retablo_analysis::ipc::{Finding, Settings, description};
use retablo_base::limits;

pub(super) use self::compiler::Compiler;
use self::protocol::{Fault, Status};
use super::{Exit, Failure, counted, lookalike, note, print};
use crate::disk;
use crate::live::{INTERNAL_ERROR, guarded};

const MOST_DIAGNOSTICS: usize = 20;

pub const AFTER_HELP: &str = "Examples: retablo ipc lantern.ips -o lantern.iprop
          retablo ipc lantern.ips --check --diagnostics=json
          retablo ipc lantern.ips --format canonical.ips --format-only

Exit status: 0 fine, 1 an invalid source or failed I/O, 2 wrong usage, 3 an internal error.";

// Paths are strings, since the protocol refuses arguments that are not UTF-8.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Options {
    /// The prop to compile, with all that it imports
    #[arg(value_name = "ENTRY.ips", required_unless_present = "describe_language", value_parser = path)]
    entry: Option<String>,
    /// Where the compiled prop goes [default: beside the entry]
    #[arg(short, long, value_name = "OUT.iprop", value_parser = path)]
    output: Option<String>,
    /// Keep the map from instructions to the source
    #[arg(long, overrides_with = "strip")]
    debug: bool,
    /// Leave that map out, as by default; the last of the two flags wins
    #[arg(long, overrides_with = "debug")]
    strip: bool,
    /// Do not optimize
    #[arg(long)]
    no_opt: bool,
    /// Do not compress
    #[arg(long)]
    no_compress: bool,
    /// Text on standard error, or one JSON object on standard output
    #[arg(long, value_enum, value_name = "FORM", default_value = "text")]
    diagnostics: Form,
    /// Compile in memory, and write nothing
    #[arg(long, conflicts_with_all = ["output", "format", "format_only"])]
    check: bool,
    /// Also write the entry in canonical form, to another file
    #[arg(long, value_name = "OUT.ips", value_parser = path)]
    format: Option<String>,
    /// With --format, write no compiled prop
    #[arg(long, requires = "format", conflicts_with = "output")]
    format_only: bool,
    /// Print the language's rules and builtins as JSON
    #[arg(long, conflicts_with_all = ["entry", "output", "check", "format", "format_only"])]
    describe_language: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    Text,
    Json,
}

fn path(text: &str) -> Result<String, &'static str> {
    if text.is_empty() { Err("a path cannot be empty") } else { Ok(text.to_owned()) }
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let Some(entry) = options.entry.as_deref().map(Path::new) else {
        return print(format_args!("{:#}\n", description())).map(|()| Exit::Fine);
    };
    let mut compiler = Compiler::default();
    let mut findings = Vec::new();
    let done = guarded(|| compile(&mut compiler, entry, options, &mut findings));
    let fault = done.unwrap_or_else(|| Err(Fault::internal(INTERNAL_ERROR))).err();
    let untold = findings.split_off(findings.len().min(MOST_DIAGNOSTICS - usize::from(fault.is_some()))).len();
    let status = match &fault {
        Some(fault) => fault.status,
        None if findings.iter().any(|finding| finding.diagnostic.is_error()) => Status::InvalidSource,
        None => Status::Ok,
    };
    if options.diagnostics == Form::Json {
        let diagnostics = findings.iter().map(|finding| protocol::diagnostic(&compiler, finding));
        return protocol::publish(status, fault.iter().map(Fault::json).chain(diagnostics).collect());
    }
    findings.iter().for_each(|finding| compiler.tell(finding));
    if untold > 0 {
        note(format_args!("{} not shown.", counted(untold, "more diagnostic")));
    }
    lookalike::annotate(&entry.to_string_lossy());
    if let Some(fault) = fault {
        note(&fault);
        lookalike::annotate(&fault.to_string());
    }
    Ok(status.exit())
}

/// Answers a command line that cannot be parsed, if it asked for JSON.
pub fn refuse_in_json(error: &clap::Error) -> Option<Result<Exit, Failure>> {
    let arguments: Vec<String> = env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let flags = arguments.split(|argument| argument == "--").next()?;
    let form = flags.windows(2).rev().find_map(|pair| match pair[1].strip_prefix("--diagnostics=") {
        None => (pair[0] == "--diagnostics").then_some(pair[1].as_str()),
        form => form,
    });
    (error.use_stderr() && form == Some("json"))
        .then(|| protocol::publish(Status::CliError, vec![Fault::unparsed(error).json()]))
}

fn compile(compiler: &mut Compiler, entry: &Path, options: &Options, findings: &mut Vec<Finding>) -> Result<(), Fault> {
    let binary = options.output.as_ref().map_or_else(|| entry.with_extension("iprop"), PathBuf::from);
    let binary = Some(binary.as_path()).filter(|_| !options.check && !options.format_only);
    let canonical = options.format.as_deref().map(Path::new);
    let settings = Settings { optimize: !options.no_opt, debug: options.debug, compress: !options.no_compress };
    let build = compiler.build(entry, settings);
    if compiler.has_read(&build.sources[0]) {
        refuse_overlap(&build.sources, binary, canonical)?;
    }
    *findings = build.findings;
    let Some(bytes) = build.bytes else { return Ok(()) };
    let text = canonical.map(|path| compiler.canonical(entry, path).ok_or_else(|| too_large(entry))).transpose()?;
    // The source goes last, so that no failure can follow its replacement.
    if let Some(path) = binary {
        disk::write_atomically(path, &bytes).map_err(|error| Fault::unwritable(path, &error))?;
    }
    if let Some((path, text)) = canonical.zip(text) {
        destination::replace(path, text.as_bytes()).map_err(|error| Fault::unwritable(path, &error))?;
    }
    Ok(())
}

/// No output may replace a source, or the other output.
fn refuse_overlap(sources: &[PathBuf], binary: Option<&Path>, canonical: Option<&Path>) -> Result<(), Fault> {
    if let Some(path) = binary
        && let Some(reason) = destination::binary_refusal(path, sources)
    {
        return Err(Fault::usage(format!("cannot write {}: {reason}", path.display())));
    }
    let mut taken = sources.iter().map(PathBuf::as_path).chain(binary);
    match canonical.filter(|path| taken.any(|other| destination::is_same(path, other))) {
        Some(path) => Err(Fault::usage(format!(
            "--format {} must differ from the entry, its imports and the compiled output",
            path.display()
        ))),
        None => Ok(()),
    }
}

fn too_large(entry: &Path) -> Fault {
    let (levels, megabytes) = (limits::NESTING, limits::SOURCE_BYTES >> 20);
    Fault::limit(entry, format!("its canonical form would nest over {levels} levels deep, or pass {megabytes} MiB"))
}
