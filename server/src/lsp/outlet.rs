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
        let write = move || io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush());
        tokio::task::spawn_blocking(write).await??;
    }
}
