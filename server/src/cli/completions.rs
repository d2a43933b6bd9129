//! `retablo completions`: the script that teaches a shell retablo's commands and flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use retablo_analysis::LanguageId;
use retablo_base::View;

use super::{Arguments, Exit, Failure, print};

#[derive(Args)]
pub struct Options {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    // Written straight to a closed pipe, it would panic.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut with_word_lists(Arguments::command()), "retablo", &mut script);
    print(String::from_utf8_lossy(&script)).map(|()| Exit::Fine)
}

/// These flags take more than their lists, so their own parsers cannot name them.
fn with_word_lists(program: clap::Command) -> clap::Command {
    let (languages, views) = (LanguageId::ALL.map(LanguageId::name), View::NAMED.map(|(name, _)| name));
    program
        .mut_subcommand("explain", |explain| explain.mut_arg("language", |flag| flag.value_parser(languages)))
        .mut_subcommand("render", |render| render.mut_arg("view", |flag| flag.value_parser(views)))
}
