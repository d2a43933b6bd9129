//! `retablo motion`: links to Jabbertoon's lab, made and read with no connection.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use retablo_analysis::{LanguageId, Workspace, lab_link};
use retablo_base::limits;

use super::targets::Target;
use super::{Exit, Failure, note, print, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the link that opens a move or a scene in Jabbertoon's lab
    #[command(after_help = "Example: retablo motion to-link hello.motion")]
    ToLink {
        /// A .motion file
        file: PathBuf,
    },
    /// Take the program out of a link to Jabbertoon's lab
    #[command(
        after_help = "Example: retablo motion from-link 'jabbertoon.com/motion/?on=dog#program=wag' -o wag.motion"
    )]
    FromLink {
        /// The link, in quotes, or - to read it from standard input
        link: String,
        /// The .motion file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace FILE if it exists
        #[arg(long, requires = "output")]
        force: bool,
    },
}

pub fn run(workspace: &Workspace, command: &Command) -> Result<Exit, Failure> {
    match command {
        Command::ToLink { file } => to_link(workspace, file),
        Command::FromLink { link, output, force } => from_link(link, output.as_deref(), *force).map(|()| Exit::Fine),
    }
}

/// A file with errors gets its link too, since that may be how its author asks for help.
fn to_link(workspace: &Workspace, file: &Path) -> Result<Exit, Failure> {
    let target = motion_file(file)?;
    let document = &target.document;
    let (checked, link) = workspace.ask(|analysis| (analysis.check(document), analysis.lab_link(document)));
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let errors: Vec<_> = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
    terminal::Report::new(workspace, &target, &checked.source).to_stderr(&errors);
    print(format_args!("{}\n", link.expect("a readable .motion file has a link")))?;
    Ok(if errors.is_empty() { Exit::Fine } else { Exit::SourceErrors })
}

fn from_link(link: &str, output: Option<&Path>, force: bool) -> Result<(), Failure> {
    let target = output.map(motion_file).transpose()?;
    let link = if link == "-" { standard_input()? } else { link.to_owned() };
    let text = lab_link::from_link(&link).map_err(Failure)?;
    let Some(target) = target else {
        return terminal::print_source(LanguageId::Motion, &text);
    };
    if !force && target.document.path().symlink_metadata().is_ok() {
        return Err(Failure(format!("{} exists; choose another name, or replace it with --force", target.name)));
    }
    target.write(&text)?;
    note(format_args!("Wrote {}.", target.name));
    Ok(())
}

fn motion_file(path: &Path) -> Result<Target, Failure> {
    let target = Target::named(path).ok().filter(|target| lab_link::has_a_lab(&target.document));
    target.ok_or_else(|| Failure(format!("{} is not the name of a .motion file", path.display())))
}

fn standard_input() -> Result<String, Failure> {
    let (mut link, limit) = (String::new(), limits::SOURCE_BYTES);
    match io::stdin().take(limit as u64 + 1).read_to_string(&mut link) {
        Ok(length) if length > limit => Err(Failure(format!("that link is over the limit of {} MiB", limit >> 20))),
        Ok(_) => Ok(link.trim_start_matches('\u{feff}').to_owned()),
        Err(error) => Err(Failure(format!("cannot read standard input: {error}"))),
    }
}
