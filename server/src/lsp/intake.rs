//! Mends each message before the library reads it. The library stops serving at the first one that
//! is not Unicode, and editors do send those: half an emoji, or the raw bytes of an older file.

use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};

/// Passes messages on until either side ends.
pub async fn relay(input: impl AsyncRead + Unpin, mut output: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut input = BufReader::new(input);
    loop {
        let (mut message, mut length) = (Vec::new(), 0);
        loop {
            let mut header = String::new();
            if input.read_line(&mut header).await? == 0 {
                return Ok(());
            }
            message.extend(header.as_bytes());
            match header.split_once(':') {
                Some(("Content-Length", value)) => length = value.trim().parse().unwrap_or(0),
                Some(_) => {}
                None => break,
            }
        }
        let body = message.len();
        (&mut input).take(length).read_to_end(&mut message).await?;
        mend_bytes(&mut message[body..]);
        mend_escapes(&mut message[body..]);
        output.write_all(&message).await?;
    }
}

/// One `?` for each bad byte, so that lengths and columns hold.
fn mend_bytes(mut json: &mut [u8]) {
    while let Err(error) = str::from_utf8(json) {
        json = &mut json[error.valid_up_to()..];
        json[0] = b'?';
    }
}

/// A surrogate with no partner becomes U+FFFD, which is as wide in UTF-16.
fn mend_escapes(mut json: &mut [u8]) {
    const WIDTH: usize = br"\u0000".len();
    while let Some(start) = json.iter().position(|&byte| byte == b'\\') {
        json = &mut json[start..];
        let unit = |at: usize| {
            let digits = json.get(at..at + WIDTH)?.strip_prefix(br"\u")?;
            u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
        };
        let passed = match (unit(0), unit(WIDTH)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 2 * WIDTH,
            (Some(0xD800..=0xDFFF), _) => {
                json[..WIDTH].copy_from_slice(br"\ufffd");
                WIDTH
            }
            _ => json.len().min(2),
        };
        json = &mut json[passed..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lone_surrogate_is_replaced() {
        let mut json = *br"\ud83d\ude00 \ud83d\ud83d\ude00 \ude00 \\ud83d \u00f1 \";
        mend_escapes(&mut json);
        assert_eq!(&json, br"\ud83d\ude00 \ufffd\ud83d\ude00 \ufffd \\ud83d \u00f1 \");
    }
}
