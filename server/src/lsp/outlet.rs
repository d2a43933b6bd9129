//! Writes to the editor. Tokio's own standard output goes to a worker twice for each message, to
//! write it and to flush it, and waking threads is much of what a keystroke costs.

use std::io::{self, Write};

use tokio::io::{AsyncRead, AsyncReadExt};

const BYTES: usize = 64 * 1024;

/// Passes `messages` on until either side ends.
pub async fn relay(mut messages: impl AsyncRead + Unpin) -> io::Result<()> {
    loop {
        let mut bytes = Vec::with_capacity(BYTES);
        if messages.read_buf(&mut bytes).await? == 0 {
            return Ok(());
        }
        let written = write_at_once(&bytes);
        if written < bytes.len() {
            let write = move || io::stdout().write_all(&bytes[written..]).and_then(|()| io::stdout().flush());
            tokio::task::spawn_blocking(write).await??;
        }
    }
}

/// How much was written with no worker: a short message, if the editor has room for it.
#[cfg(unix)]
fn write_at_once(bytes: &[u8]) -> usize {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdout = io::stdout();
    let mut asked = [PollFd::new(&stdout, PollFlags::OUT)];
    let cannot_block = bytes.len() <= rustix::pipe::PIPE_BUF
        && poll(&mut asked, Some(&Timespec::default())).is_ok()
        && asked[0].revents() == PollFlags::OUT;
    // The worker meets any failure again, and tells it.
    if cannot_block { rustix::io::write(&stdout, bytes).unwrap_or(0) } else { 0 }
}

#[cfg(not(unix))]
fn write_at_once(_: &[u8]) -> usize {
    0
}
