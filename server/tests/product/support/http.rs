//! Just enough HTTP to ask the test's own preview for a page, with any headers.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use super::{PATIENCE, Picture};

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

/// The host with its port, and the path.
pub fn split(url: &str) -> (&str, &str) {
    let rest = url.strip_prefix("http://").unwrap();
    rest.split_at(rest.find('/').unwrap())
}

pub fn get(url: &str) -> Reply {
    get_with(url, &format!("Host: {}", split(url).0))
}

pub fn get_with(url: &str, headers: &str) -> Reply {
    let (host, path) = split(url);
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    let body = reply.split_off(reply.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(reply).unwrap();
    Reply { status: head[9..12].parse().unwrap(), head, body }
}

/// A browser's pane, as far as its socket goes.
pub struct Pane {
    socket: WebSocket<TcpStream>,
    work: Option<u32>,
}

impl Pane {
    /// `url` is that of a document's page, or of the gallery.
    pub fn open(url: &str) -> Self {
        let (host, path) = split(url);
        let (token, work) = path[1..].split_once('/').unwrap();
        let work = work.trim_end_matches('/').parse().ok();
        let query = work.map(|work| format!("?work={work}")).unwrap_or_default();
        let request =
            tungstenite::ClientRequestBuilder::new(format!("ws://{host}/{token}/socket{query}").parse().unwrap());
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (socket, _) = tungstenite::client(request.with_header("Origin", format!("http://{host}")), stream).unwrap();
        Self { socket, work }
    }

    pub fn send(&mut self, message: &Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    pub fn ask(&mut self, question: &Value) {
        self.send(&json!({ "id": 1, "type": "ask", "work": self.work, "question": question }));
    }

    /// The next message of that type. Those before it are dropped.
    pub fn next(&mut self, kind: &str) -> Value {
        let messages =
            std::iter::repeat_with(|| serde_json::from_slice::<Value>(&self.socket.read().unwrap().into_data()));
        messages.flatten().find(|message| message["type"] == kind).unwrap()
    }
}

impl Reply {
    #[track_caller]
    pub fn picture(&self) -> Picture {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        Picture::decode(&self.body)
    }
}
