//! The `retablo` program: the command line, the language server and the preview.

mod cli;
mod disk;
mod film;
mod live;
mod lsp;
mod preview;
mod sheet;

use std::process::ExitCode;
use std::thread;

use retablo_base::limits;

fn main() -> ExitCode {
    // The main thread's own stack is too small, on some systems, for the deepest nesting allowed.
    let command = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(cli::run);
    let ended = command.expect("a process can start its first thread").join();
    live::Scratch::remove_all();
    match ended {
        Ok(exit) => exit.into(),
        Err(panic) => std::panic::resume_unwind(panic),
    }
}
