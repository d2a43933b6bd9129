//! A browser that asks the preview for frames.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

/// That of the pane beside an editor.
pub const PANE: &str = "size=672x378";
const FRAME: Duration = Duration::from_micros(33_333);

pub fn frame(address: &str, query: &str) -> Result<Vec<u8>> {
    let (host, path) = address.trim_start_matches("http://").split_once('/').ok_or("the address has no path")?;
    let mut stream = TcpStream::connect(host)?;
    stream.write_all(format!("GET /{path}frame.png?{query} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes())?;
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply)?;
    let picture = reply.windows(4).position(|bytes| bytes == b"\x89PNG");
    Ok(reply.split_off(picture.ok_or_else(|| format!("no frame: {}", String::from_utf8_lossy(&reply)))?))
}

/// Does the work while frames are asked for, thirty a second and one at a time.
pub fn while_playing<T>(address: &str, query: impl Fn(u32) -> String + Sync, work: impl FnOnce() -> T) -> T {
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            for number in (0..).take_while(|_| !done.load(Ordering::Relaxed)) {
                let start = Instant::now();
                // While the typo stands there may be no picture.
                _ = frame(address, &query(number));
                thread::sleep(FRAME.saturating_sub(start.elapsed()));
            }
        });
        let result = work();
        done.store(true, Ordering::Relaxed);
        result
    })
}
