//! The `retablo` program: the command line, the language server and the preview.

mod cli;
mod disk;
mod film;
mod live;
mod lsp;
mod preview;
mod sheet;

use std::env;
use std::process::ExitCode;
use std::thread;

use retablo_base::limits;

fn main() -> ExitCode {
    skip_choosing_a_gpu_by_its_screen();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_the_language_server_one_heap();
    // The main thread's own stack is too small, on some systems, for the deepest nesting allowed.
    let command = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(cli::run);
    let ended = command.expect("a process can start its first thread").join();
    live::Scratch::remove_all();
    match ended {
        Ok(exit) => exit.into(),
        Err(panic) => std::panic::resume_unwind(panic),
    }
}

/// With glibc's heap for each thread, every worker that once laid out a long film would keep that much memory.
/// The commands that draw on all cores keep theirs, so as not to wait on one lock.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "only glibc's own call sets this, and only before the first thread")]
fn give_the_language_server_one_heap() {
    if env::args_os().nth(1).is_some_and(|command| command == "lsp") {
        // SAFETY: it takes two numbers, and no other thread has started yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// With no desktop session, the layer by which Mesa ranks GPUs prints errors as it looks for a Wayland display.
#[expect(unsafe_code, reason = "the Vulkan loader takes this only from the environment")]
fn skip_choosing_a_gpu_by_its_screen() {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].into_iter().any(is_set) {
        // SAFETY: no other thread has started yet.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
}
