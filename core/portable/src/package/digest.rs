//! What a manifest vouches for.

use std::io::{self, Write};

use sha2::{Digest, Sha256};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// In lower-case hexadecimal.
    pub sha256: String,
    pub bytes: u64,
}

/// Takes the fingerprint of what passes through it.
pub struct Measuring<W> {
    sink: W,
    hasher: Sha256,
    bytes: u64,
}

impl<W: Write> Measuring<W> {
    pub fn new(sink: W) -> Self {
        Self { sink, hasher: Sha256::new(), bytes: 0 }
    }

    pub fn finish(self) -> Fingerprint {
        Fingerprint { sha256: format!("{:x}", self.hasher.finalize()), bytes: self.bytes }
    }
}

impl<W: Write> Write for Measuring<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.sink.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self { sha256: format!("{:x}", Sha256::digest(bytes)), bytes: bytes.len() as u64 }
    }
}
