//! Just enough HTTP to ask the test's own preview for a page, with any headers.

use std::io::{Read, Write};
use std::net::TcpStream;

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

impl Reply {
    #[track_caller]
    pub fn picture(&self) -> Picture {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        Picture::decode(&self.body)
    }
}
