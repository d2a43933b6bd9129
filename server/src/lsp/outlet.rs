//! Writes to the editor. Tokio's own standard output goes to a worker twice for each message, to
//! write it and to flush it, and waking threads is much of what a keystroke costs.

use std::io::{self, Write};

use tokio::io::{AsyncRead, BufReader};

use super::envelope;
use super::spellings::Spellings;

/// Passes `messages` on until either side ends.
pub async fn relay(messages: impl AsyncRead + Unpin, spellings: &Spellings) -> io::Result<()> {
    let mut messages = BufReader::new(messages);
    while let Some(body) = envelope::unwrap(&mut messages).await? {
        let bytes = envelope::wrap(&spellings.restored(body));
        let written = write_at_once(&bytes);
        if written < bytes.len() {
            let write = move || io::stdout().write_all(&bytes[written..]).and_then(|()| io::stdout().flush());
            tokio::task::spawn_blocking(write).await??;
        }
    }
    Ok(())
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
