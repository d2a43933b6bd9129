//! The fields of one message, which no read can go past.

use std::io::{self, Read, Take};

use retablo_base::{Cancel, Cancelled, Halt};

const CHUNK_BYTES: u64 = 1 << 20;

pub struct Fields<'a> {
    rest: Take<&'a mut dyn Read>,
    pub cancel: &'a Cancel,
}

/// Why a message was not read through.
pub enum Stop {
    /// Its fields need more bytes than it has.
    Short,
    /// Nothing after it is read either, for a reason that has been told.
    Refused,
    Halt(Halt),
}

impl<'a> Fields<'a> {
    pub fn new(stream: &'a mut dyn Read, bytes: u64, cancel: &'a Cancel) -> Self {
        Self { rest: stream.take(bytes), cancel }
    }

    pub fn left(&self) -> u64 {
        self.rest.limit()
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Stop> {
        self.require(N as u64)?;
        let mut bytes = [0; N];
        self.rest.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Stop> {
        self.array().map(u32::from_le_bytes)
    }

    /// The length of a `bytes` field, once it is known to fit.
    pub fn length(&mut self) -> Result<u64, Stop> {
        let length = self.u32()?.into();
        self.require(length).map(|()| length)
    }

    pub fn bytes(&mut self, count: u64) -> Result<Vec<u8>, Stop> {
        self.require(count)?;
        let mut bytes = vec![0; count as usize];
        self.rest.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn stream(&mut self, count: u64) -> Take<impl Read> {
        self.rest.by_ref().take(count)
    }

    pub fn skip(&mut self, mut count: u64) -> Result<(), Stop> {
        self.require(count)?;
        while count > 0 {
            self.cancel.check()?;
            match io::copy(&mut self.stream(count.min(CHUNK_BYTES)), &mut io::sink())? {
                0 => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                skipped => count -= skipped,
            }
        }
        Ok(())
    }

    fn require(&self, count: u64) -> Result<(), Stop> {
        if count <= self.left() { Ok(()) } else { Err(Stop::Short) }
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Halt(error.into())
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Halt(Halt::Cancelled)
    }
}
