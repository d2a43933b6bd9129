//! Ctrl+C, for a command that has unfinished files to clear away.

use std::{io, thread};

use retablo_base::Cancel;

/// From now on, being told to stop sets this flag and does not end the process. A second time does.
pub fn cancel_on_signal() -> Cancel {
    let cancel = Cancel::default();
    // If signals cannot be caught, they still end the process.
    let _ = listen(cancel.clone());
    cancel
}

/// Ends when the process is told to stop, which from this call on does not end the process.
pub fn signalled() -> impl Future<Output = ()> {
    let signals = signals();
    async {
        // If signals cannot be caught, they still end the process.
        let Ok((mut interrupt, mut terminate)) = signals else { return std::future::pending().await };
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    }
}

fn listen(cancel: Cancel) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let (mut interrupt, mut terminate) = runtime.block_on(async { signals() })?;
    let wait = async move {
        loop {
            tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
            if cancel.is_cancelled() {
                crate::live::Scratch::remove_all();
                std::process::exit(super::Exit::Interrupted as i32);
            }
            cancel.cancel();
        }
    };
    thread::Builder::new().spawn(move || runtime.block_on(wait)).map(drop)
}

#[cfg(unix)]
fn signals() -> io::Result<(tokio::signal::unix::Signal, tokio::signal::unix::Signal)> {
    use tokio::signal::unix::{SignalKind, signal};
    Ok((signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
}

#[cfg(windows)]
fn signals() -> io::Result<(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlBreak)> {
    Ok((tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?))
}
