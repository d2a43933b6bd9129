//! Mends each message before the library reads it. The library stops serving at the first one that
//! it cannot decode, and editors do send those: half an emoji, or the raw bytes of an older file.

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{self, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};

use super::envelope;

/// The method of what stands in for a message past mending. Its parameters are the error to answer with.
const UNREADABLE: &str = "$/retablo/unreadable";

/// As the library decodes it.
#[derive(Deserialize)]
#[serde(untagged)]
enum Message {
    Response(#[expect(dead_code, reason = "all that matters is whether it decodes")] Response),
    Request(Request),
}

/// Passes messages on until `exit`, or until either side ends. Left to itself, the library would
/// wait after `exit` for every reply that the editor owes.
pub async fn relay(input: impl AsyncRead + Unpin, mut output: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut input = BufReader::new(input);
    while let Some(mut body) = envelope::unwrap(&mut input).await? {
        mend_bytes(&mut body);
        mend_escapes(&mut body);
        let message = serde_json::from_slice::<Message>(&body);
        match &message {
            // A reply from a client that leaves out a result of `null`.
            Ok(Message::Request(reply)) if reply.method().is_empty() => {
                body = json!({ "jsonrpc": "2.0", "id": reply.id(), "result": null }).to_string().into_bytes();
            }
            Ok(_) => {}
            Err(_) => body = stand_in(&body).to_string().into_bytes(),
        }
        output.write_all(&envelope::wrap(&body)).await?;
        if matches!(message, Ok(Message::Request(request)) if request.method() == "exit") {
            break;
        }
    }
    Ok(())
}

fn stand_in(body: &[u8]) -> Value {
    let (id, error) = match serde_json::from_slice::<Value>(body) {
        Ok(message) if message["method"].is_null() => (Id::Null, Error::invalid_request()),
        Ok(message) => (Id::deserialize(&message["id"]).unwrap_or_default(), Error::invalid_request()),
        Err(_) => (Id::Null, Error::parse_error()),
    };
    json!({ "jsonrpc": "2.0", "id": id, "method": UNREADABLE, "params": error })
}

/// The answer to a stand-in, or to a request that the library would leave without one: the protocol lets a
/// notification that starts with `$/` be ignored, but not a request.
pub fn refusal(request: &Request) -> Option<Response> {
    let id = request.id().filter(|_| request.method().starts_with("$/"))?;
    let carried = request.params().filter(|_| request.method() == UNREADABLE);
    let error = carried.and_then(|error| Error::deserialize(error).ok()).unwrap_or_else(Error::method_not_found);
    Some(Response::from_error(id.clone(), error))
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
