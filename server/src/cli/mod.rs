//! The command line: its grammar, its exit statuses, and what its commands share.

mod build;
mod check;
mod completions;
mod explain;
mod fmt;
mod interrupt;
mod ipc;
mod iprop_tools;
mod json;
mod lookalike;
mod materia;
mod mesa;
mod motion;
mod output;
mod preview;
mod progress;
mod render;
mod streamed;
mod targets;
mod terminal;

use std::env;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use retablo_analysis::Workspace;
use retablo_base::Locale;

use self::output::{counted, note, print, print_json, show};
use crate::disk::SystemDisk;
use crate::live::{INTERNAL_ERROR, guarded};

const EXIT_STATUSES: &str =
    "Exit status: 0 fine, 1 the source has errors, 2 wrong usage or I/O, 3 the program trapped.";

const EXAMPLES: &str = "Examples: retablo preview props/       see a folder's pictures, and follow its edits
          retablo check walk.motion    find its mistakes
          retablo render --help        a command's own options and examples";

/// A language server with live previews for .ips, .motion and .mesa.
#[derive(Parser)]
#[command(name = "retablo", version, after_help = format!("{EXAMPLES}\n\n{EXIT_STATUSES}"))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of .mesa messages [default: es, or the editor's]
    #[arg(long, global = true, value_enum)]
    lang: Option<Tongue>,
}

#[derive(Subcommand)]
enum Command {
    /// Report the mistakes in files or folders
    #[command(after_help = "Example: retablo check props/ walk.motion --json")]
    Check(check::Options),
    /// Rewrite files or folders in their canonical layout
    #[command(after_help = "Example: retablo fmt film.mesa")]
    Fmt(fmt::Options),
    /// Draw a prop, a move or a film: to a PNG, a GIF, an MP4, numbered frames or a BVH
    #[command(after_help = render::EXAMPLES)]
    Render(Box<render::Options>),
    /// Compile props to the .iprop files that a game loads
    #[command(after_help = "Example: retablo build props/ -o build/")]
    Build(build::Options),
    /// Show a file, or a gallery of a folder, in the browser, following changes on disk
    #[command(after_help = "Example: retablo preview props/")]
    Preview(preview::Options),
    /// Explain a word, a line, a diagnostic code, or FILE:LINE
    #[command(after_help = "Examples: retablo explain oval\n          retablo explain film.mesa:12 --lang en")]
    Explain(explain::Options),
    /// Tórculo's tools for .mesa pliegos: lee, explica, nuevo, cuenta, ir…
    #[command(subcommand)]
    Mesa(mesa::Command),
    /// Draw a chain of materias over a test frame or a photograph, or list them
    #[command(after_help = materia::EXAMPLES)]
    Materia(materia::Options),
    /// Turn a .motion file into a link to Jabbertoon's lab, or back
    #[command(subcommand, after_help = "Example: retablo motion to-link hello.motion")]
    Motion(motion::Command),
    /// Compile, check or format a prop, as Infinite Props' `ipc` does
    #[command(after_help = ipc::AFTER_HELP)]
    Ipc(ipc::Options),
    /// Draw a .iprop to a PNG, as Infinite Props' `ipgen` does
    #[command(after_help = "Example: retablo ipgen lantern.iprop --seed 7 -o lantern.png")]
    Ipgen(iprop_tools::Generate),
    /// Validate a .iprop, as Infinite Props' `ipval` does
    #[command(after_help = "Example: retablo ipval lantern.iprop")]
    Ipval(iprop_tools::Validate),
    /// Disassemble a .iprop, as Infinite Props' `ipdis` does
    #[command(after_help = "Example: retablo ipdis lantern.iprop --source")]
    Ipdis(iprop_tools::Disassemble),
    /// Print the script that completes retablo's commands in a shell
    #[command(after_help = "Example: retablo completions fish > ~/.config/fish/completions/retablo.fish")]
    Completions(completions::Options),
    /// Serve an editor over standard input and output
    #[command(after_help = "Example: retablo lsp --lang en")]
    Lsp {
        /// Some clients always pass this.
        #[arg(long, hide = true)]
        stdio: bool,
        /// The protocol recommends it. `initialize` says the same.
        #[arg(long = "clientProcessId", hide = true)]
        client_process_id: Option<u32>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Tongue {
    Es,
    En,
}

/// When several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Fine = 0,
    SourceErrors = 1,
    UsageOrIo = 2,
    Trapped = 3,
    /// As a shell reports a process that Ctrl+C ended.
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Wrong usage or failed I/O, as a sentence for the user.
struct Failure(String);

impl Failure {
    fn report(self) -> Exit {
        note(format_args!("error: {}", self.0));
        lookalike::annotate(&self.0);
        Exit::UsageOrIo
    }
}

pub fn run() -> Exit {
    let mut grammar = Arguments::command().color(terminal::help_colour());
    let mut line: Vec<_> = env::args_os().collect();
    // `--lang` and its value are all that can come before the command.
    let command = line.iter().skip(1).flat_map(|word| word.to_str()).find(|word| Command::has_subcommand(word));
    let command = command.map(str::to_owned);
    if command.as_deref() == Some("mesa") {
        grammar = mesa::translated(grammar);
        mesa::turn_help_into_a_flag(&mut line);
    }
    let arguments = match grammar.try_get_matches_from(line).and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(error) => return refuse(&error, command.as_deref()),
    };
    let locale = arguments.lang.map(|tongue| match tongue {
        Tongue::Es => Locale::Spanish,
        Tongue::En => Locale::English,
    });
    let workspace = Workspace::new(SystemDisk);
    workspace.set_locale(locale.unwrap_or_default());
    let done = guarded(|| match arguments.command {
        Command::Check(options) => check::run(&workspace, &options),
        Command::Fmt(options) => fmt::run(&workspace, &options),
        Command::Render(options) => render::run(&workspace, &options),
        Command::Mesa(command) => mesa::run(&workspace, &command),
        Command::Materia(options) => materia::run(&workspace, &options),
        Command::Motion(command) => motion::run(&workspace, &command),
        Command::Build(options) => build::run(&options),
        Command::Ipc(options) => ipc::run(&options),
        Command::Ipgen(options) => iprop_tools::generate(&workspace, &options),
        Command::Ipval(options) => iprop_tools::validate(&workspace, &options),
        Command::Ipdis(options) => iprop_tools::disassemble(&workspace, &options),
        Command::Explain(options) => explain::run(&workspace, &options),
        Command::Preview(options) => preview::run(&options, locale.unwrap_or_default()),
        Command::Completions(options) => completions::run(&options),
        Command::Lsp { .. } => match crate::lsp::serve(locale) {
            Ok(was_shut_down) => Ok(if was_shut_down { Exit::Fine } else { Exit::SourceErrors }),
            Err(error) => Err(Failure(format!("cannot start the server: {error}"))),
        },
    });
    done.unwrap_or_else(|| Err(Failure(INTERNAL_ERROR.to_owned()))).unwrap_or_else(Failure::report)
}

/// Answers a command line that asks for help, or that cannot be parsed.
fn refuse(error: &clap::Error, command: Option<&str>) -> Exit {
    let answer = match command {
        Some("ipc") => ipc::refuse_in_json(error),
        Some("mesa") => mesa::refuse(error).map(Err),
        _ => None,
    };
    let in_its_own_words = || {
        let outcome = error.print();
        if error.use_stderr() { Ok(Exit::UsageOrIo) } else { output::printed(outcome).map(|()| Exit::Fine) }
    };
    answer.unwrap_or_else(in_its_own_words).unwrap_or_else(Failure::report)
}
