//! The header that the protocol puts before each message.

use tokio::io::{self, AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

/// The body of the next message, or `None` at the end of the input.
pub async fn unwrap(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    let length = loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // After a length that was too short, the rest of that message comes first on the line.
        match (line.rsplit_once("content-length:"), length) {
            (Some((_, value)), _) => length = Some(value.trim().parse().unwrap_or(0)),
            (None, Some(length)) if line.trim().is_empty() => break length,
            (None, _) => {}
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).await?;
    Ok(Some(body))
}

pub fn wrap(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}
