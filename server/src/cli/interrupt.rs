//! Ctrl+C, or the closing of the terminal, for a command that has unfinished files to clear away.

use std::{future, io, thread};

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
    let (signals, hung_up) = (signals(), hung_up());
    async {
        // If signals cannot be caught, they still end the process.
        let Ok((mut interrupt, mut terminate)) = signals else { return hung_up.await };
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, () = hung_up => {} }
    }
}

fn listen(cancel: Cancel) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let entered = runtime.enter();
    let ((mut interrupt, mut terminate), hung_up) = (signals()?, hung_up());
    drop(entered);
    let wait = async move {
        // The terminal and the shell each send a hang-up, so a second one is no sign of impatience.
        let on_hang_up = async {
            hung_up.await;
            cancel.cancel();
        };
        let on_request = async {
            loop {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
                if cancel.is_cancelled() {
                    crate::live::Scratch::remove_all();
                    std::process::exit(super::Exit::Interrupted as i32);
                }
                cancel.cancel();
            }
        };
        tokio::join!(on_hang_up, on_request);
    };
    thread::Builder::new().spawn(move || runtime.block_on(wait)).map(drop)
}

fn hung_up() -> impl Future<Output = ()> {
    let signal = hang_up();
    async {
        let Some(mut signal) = signal else { return future::pending().await };
        signal.recv().await;
    }
}

#[cfg(unix)]
fn signals() -> io::Result<(tokio::signal::unix::Signal, tokio::signal::unix::Signal)> {
    use tokio::signal::unix::{SignalKind, signal};
    Ok((signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
}

/// `None` under `nohup`, whose command is meant to outlive the terminal.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only `sigaction` tells whether a signal is ignored")]
fn hang_up() -> Option<tokio::signal::unix::Signal> {
    use tokio::signal::unix::{SignalKind, signal};
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    if handler == libc::SIG_IGN { None } else { signal(SignalKind::hangup()).ok() }
}

#[cfg(windows)]
fn signals() -> io::Result<(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlBreak)> {
    Ok((tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?))
}

#[cfg(windows)]
fn hang_up() -> Option<tokio::signal::windows::CtrlClose> {
    tokio::signal::windows::ctrl_close().ok()
}
