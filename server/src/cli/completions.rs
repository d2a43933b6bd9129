//! `retablo completions`: the script that teaches a shell retablo's commands and flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Exit, Failure, print};

#[derive(Args)]
pub struct Options {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    // Written straight to a closed pipe, it would panic.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "retablo", &mut script);
    print(String::from_utf8_lossy(&script)).map(|()| Exit::Fine)
}
