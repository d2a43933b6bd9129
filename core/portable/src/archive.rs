//! A ZIP from a stranger. No size that it states is allocated, and no entry yields more than it states.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use lzma_rust2::LzmaReader;
use retablo_base::{Cancel, Cancelled, Halt};
use zip::read::{ArchiveOffset, Config};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::names::{self, Danger, Taken};

pub const MOST_ENTRIES: u64 = 100_000;

/// The end record, its longest comment and the ZIP64 locator before it.
const TAIL_BYTES: u64 = 22 + 0xffff + 20;
const CHUNK_BYTES: usize = 64 << 10;
/// Those that Python's `zipfile` writes.
const METHODS: [CompressionMethod; 4] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::BZIP2, CompressionMethod::LZMA];
/// That of LZMA's highest level.
const DICTIONARY_BYTES: u32 = 64 << 20;
const FILE_TYPE: u32 = 0o170_000;
/// None stated, a file and a folder.
const PLAIN_TYPES: [u32; 3] = [0, 0o100_000, 0o040_000];

pub struct Archive<R> {
    zip: ZipArchive<R>,
}

pub struct Member {
    /// As the archive spells it.
    pub written: String,
    /// Where it goes inside a folder.
    pub path: Result<String, Danger>,
    pub is_folder: bool,
    /// What it claims to unpack to.
    pub bytes: u64,
    index: usize,
    method: CompressionMethod,
}

#[derive(Debug)]
pub enum Flaw {
    Damaged,
    /// Entries that share their bytes are how a few kilobytes unpack to terabytes.
    Overlapping,
    Encrypted,
    UnknownMethod,
    /// It has more than [`MOST_ENTRIES`].
    TooMany,
    /// An entry, or its dictionary, has more than this many bytes.
    TooLarge(u64),
    /// An entry does not unpack to the size that it claims.
    WrongSize,
    Halt(Halt),
}

impl Archive<BufReader<File>> {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        Self::new(BufReader::new(open_plain_file(path).map_err(Halt::Io)?))
    }
}

impl<R: Read + Seek> Archive<R> {
    pub fn new(mut reader: R) -> Result<Self, Flaw> {
        if claimed_entries(&mut reader)? > MOST_ENTRIES {
            return Err(Flaw::TooMany);
        }
        let mut zip = ZipArchive::with_config(Config { archive_offset: ArchiveOffset::Known(0) }, reader)?;
        if zip.has_overlapping_entries()? {
            return Err(Flaw::Overlapping);
        }
        Ok(Self { zip })
    }

    /// Of entries with exactly the same name, [`Self::members`] has only the last.
    pub fn has_twins(&self) -> bool {
        self.zip.has_duplicate_names()
    }

    /// In the archive's order.
    pub fn members(&self) -> Result<Vec<Member>, Flaw> {
        let (mut members, mut taken) = (Vec::new(), Taken::default());
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_data(index)?;
            let method = entry.compression();
            if entry.encrypted() {
                return Err(Flaw::Encrypted);
            } else if !METHODS.contains(&method) {
                return Err(Flaw::UnknownMethod);
            }
            let written = entry.name()?.into_owned();
            let is_folder = written.ends_with('/');
            let is_plain = PLAIN_TYPES.contains(&(entry.external_attributes() >> 16 & FILE_TYPE));
            let path = match names::safe(&written) {
                // Some programs list the root itself.
                Err(Danger::Empty) if is_folder => continue,
                Ok(_) if !is_plain => Err(Danger::NotPlain),
                path => path.and_then(|path| taken.claim(&path, is_folder).map(|()| path)),
            };
            members.push(Member { written, path, is_folder, bytes: entry.size(), index, method });
        }
        Ok(members)
    }

    /// Unpacks an entry into `sink`, which never gets more than [`Member::bytes`].
    pub fn copy(&mut self, member: &Member, sink: &mut impl Write, cancel: &Cancel) -> Result<(), Flaw> {
        let (mut entry, mut left, mut chunk) = (self.unpacking(member)?, member.bytes, vec![0; CHUNK_BYTES]);
        loop {
            cancel.check()?;
            let length = entry.read(&mut chunk)?;
            if length == 0 {
                return if left == 0 { Ok(()) } else { Err(Flaw::WrongSize) };
            }
            left = left.checked_sub(length as u64).ok_or(Flaw::WrongSize)?;
            sink.write_all(&chunk[..length]).map_err(Halt::Io)?;
        }
    }

    /// A whole entry, if it has at most `limit` bytes.
    pub fn read(&mut self, member: &Member, limit: usize, cancel: &Cancel) -> Result<Vec<u8>, Flaw> {
        if member.bytes > limit as u64 {
            return Err(Flaw::TooLarge(limit as u64));
        }
        let mut bytes = Vec::new();
        self.copy(member, &mut bytes, cancel).map(|()| bytes)
    }

    fn unpacking(&mut self, member: &Member) -> Result<Box<dyn Read + '_>, Flaw> {
        if member.method != CompressionMethod::LZMA {
            return Ok(Box::new(self.zip.by_index(member.index)?));
        }
        // APPNOTE 5.8.8: a version, the size of the properties, and then those, which end with the dictionary's size.
        let (mut raw, mut header) = (BufReader::new(self.zip.by_index_raw(member.index)?), [0; 9]);
        raw.read_exact(&mut header)?;
        let [_, _, 5, 0, properties, dictionary @ ..] = header else { return Err(Flaw::Damaged) };
        match u32::from_le_bytes(dictionary) {
            dictionary @ ..=DICTIONARY_BYTES => {
                Ok(Box::new(LzmaReader::new_with_props(raw, member.bytes, properties, dictionary, None)?))
            }
            _ => Err(Flaw::TooLarge(DICTIONARY_BYTES.into())),
        }
    }
}

/// Refuses anything else, since opening a pipe or a device could block for ever.
pub fn open_plain_file(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::new(ErrorKind::IsADirectory, "it is not a file"))
    }
}

/// The most entries that any ZIP64 end record claims. The library reserves room for them before it reads one.
fn claimed_entries(reader: &mut (impl Read + Seek)) -> io::Result<u64> {
    let number = |bytes: &[u8]| u64::from_le_bytes(bytes.try_into().expect("it is given eight bytes"));
    let length = reader.seek(SeekFrom::End(0))?;
    reader.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES + 1)))?;
    let (mut tail, mut record, mut most) = (Vec::new(), [0; 40], 0);
    reader.by_ref().take(TAIL_BYTES + 1).read_to_end(&mut tail)?;
    for locator in tail.windows(16).filter(|window| window.starts_with(b"PK\x06\x07")) {
        let start = number(&locator[8..]);
        if start.saturating_add(record.len() as u64) <= length {
            reader.seek(SeekFrom::Start(start))?;
            reader.read_exact(&mut record)?;
            if record.starts_with(b"PK\x06\x06") {
                most = most.max(number(&record[24..32])).max(number(&record[32..]));
            }
        }
    }
    Ok(most)
}

impl From<Halt> for Flaw {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Cancelled> for Flaw {
    fn from(_: Cancelled) -> Self {
        Self::Halt(Halt::Cancelled)
    }
}

impl From<io::Error> for Flaw {
    /// A seek to where no file reaches is refused by the system, but is the archive's doing.
    fn from(error: io::Error) -> Self {
        if error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput {
            Self::Halt(Halt::Io(error))
        } else {
            Self::Damaged
        }
    }
}

impl From<ZipError> for Flaw {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            _ => Self::Damaged,
        }
    }
}
