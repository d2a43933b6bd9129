//! The header, the section table and compression (§2, §16).

use std::borrow::Cow;

use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};
use miniz_oxide::{deflate, inflate};

use super::bytes::{Parsed, Reader, Writer};
use super::{SECTION_NAMES, SECTIONS, Section};

const MAGIC: [u8; 4] = *b"IPRP";
const HEADER: &str = "the header";
const HEADER_BYTES: usize = 20;
const ENTRY_BYTES: usize = 12;
/// The largest section, and the largest file on either side of compression.
const MOST_BYTES: usize = 64 * 1024 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Header {
    has_debug: bool,
    is_compressed: bool,
    sections: usize,
}

impl Header {
    fn read(reader: &mut Reader) -> Parsed<Header> {
        reader.require(reader.rest().starts_with(&MAGIC), "this is not an .iprop file")?;
        reader.part(MAGIC.len())?;
        let has_version = reader.other_version("this .iprop is from before 0.7, and must be rebuilt from its source");
        if reader.get::<u32>()? != 0 {
            return Err(has_version);
        }
        let has_unknown_flags = reader.other_version("the file has unknown flags");
        let (flags, sections) = (reader.get::<u32>()?, reader.get::<u32>()?);
        if flags >= 4 {
            return Err(has_unknown_flags);
        }
        reader.require((1..=255).contains(&sections), "a file has from 1 to 255 sections")?;
        reader.reserved(4)?;
        Ok(Header { has_debug: flags & 1 != 0, is_compressed: flags & 2 != 0, sections: sections as usize })
    }

    fn write(self) -> Writer {
        let mut writer = Writer { bytes: MAGIC.to_vec() };
        let flags = u32::from(self.has_debug) | (u32::from(self.is_compressed) << 1);
        writer.reserved(4).put(flags).long(self.sections).reserved(4);
        writer
    }

    fn table_end(self) -> usize {
        HEADER_BYTES + ENTRY_BYTES * self.sections
    }
}

/// The plain file, which is `bytes` itself unless that is compressed.
pub fn expand(bytes: &[u8]) -> Parsed<Cow<'_, [u8]>> {
    let mut reader = Reader::new(bytes, HEADER, 0);
    let header = Header::read(&mut reader)?;
    if !header.is_compressed {
        return Ok(Cow::Borrowed(bytes));
    }
    let size = reader.get::<u32>()? as usize;
    reader.require(size.max(bytes.len()) <= MOST_BYTES, "a compressed file is over 64 MiB")?;
    reader.require(size >= header.table_end(), "the expanded size is too small for the sections")?;
    let mut plain = vec![0; size];
    let flags = inflate_flags::TINFL_FLAG_PARSE_ZLIB_HEADER | inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let outcome = decompress(&mut DecompressorOxide::new(), reader.rest(), &mut plain, 0, flags);
    Reader::new(reader.rest(), "the zlib stream", HEADER_BYTES + 4).require(
        outcome == (inflate::TINFLStatus::Done, reader.rest().len(), size),
        "the compressed data is damaged",
    )?;
    let inner = Header::read(&mut Reader::new(&plain, HEADER, 0))?;
    reader.require(inner == Header { is_compressed: false, ..header }, "the two headers disagree")?;
    Ok(Cow::Owned(plain))
}

/// The sections of a plain file, indexed by [`Section`]. The first three are always there.
pub fn split(plain: &[u8]) -> Parsed<[Option<Reader<'_>>; SECTIONS]> {
    let mut reader = Reader::new(plain, HEADER, 0);
    let header = Header::read(&mut reader)?;
    let mut sections = [const { None }; SECTIONS];
    let mut taken = vec![(0, header.table_end())];
    for _ in 0..header.sections {
        let entry = reader.clone();
        let [id, start, size] = [reader.get::<u32>()?, reader.get()?, reader.get()?].map(|field| field as usize);
        let index = id.wrapping_sub(1);
        let name = SECTION_NAMES.get(index).ok_or(entry.other_version("a section is of an unknown kind"))?;
        entry.require(size <= MOST_BYTES, "a section is over 64 MiB")?;
        let end = start.saturating_add(size);
        let bytes = plain.get(start..end).ok_or(entry.error("a section lies outside the file"))?;
        entry.require(taken.iter().all(|&(from, to)| end.min(to) <= start.max(from)), "two sections overlap")?;
        entry.require(sections[index].replace(Reader::new(bytes, name, start)).is_none(), "a section comes twice")?;
        taken.push((start, end));
    }
    for (id, message) in [
        (Section::Meta, "the meta section is missing"),
        (Section::Constants, "the const section is missing"),
        (Section::Code, "the code section is missing"),
    ] {
        reader.require(sections[id as usize].is_some(), message)?;
    }
    let end = taken.iter().fold(0, |last, &(_, end)| end.max(last));
    let tail = Reader::new(&plain[end..], "the padding", end);
    let is_padding = plain.len() <= end.next_multiple_of(4) && tail.rest().iter().all(|&byte| byte == 0);
    tail.require(is_padding, "there are bytes after the last section")?;
    let has_debug = sections[Section::Debug as usize].is_some();
    reader.require(has_debug == header.has_debug, "the debug flag and the sections disagree")?;
    Ok(sections)
}

/// A file of these sections, indexed by [`Section`]. Empty ones are left out.
pub fn join(sections: &[Writer; SECTIONS], compress: bool) -> Vec<u8> {
    let present = || (1u32..).zip(sections).filter(|(_, section)| !section.bytes.is_empty());
    let has_debug = !sections[Section::Debug as usize].bytes.is_empty();
    let header = Header { has_debug, is_compressed: false, sections: present().count() };
    let mut plain = header.write();
    let mut start = header.table_end();
    for (id, section) in present() {
        plain.put(id).long(start).long(section.bytes.len());
        start += section.bytes.len().next_multiple_of(4);
    }
    for (_, section) in present() {
        plain.bytes.resize(plain.bytes.len().next_multiple_of(4), 0);
        plain.bytes.extend(&section.bytes);
    }
    if !compress || plain.bytes.len() > MOST_BYTES {
        return plain.bytes;
    }
    let mut packed = Header { is_compressed: true, ..header }.write();
    packed.long(plain.bytes.len()).bytes.extend(deflate::compress_to_vec_zlib(&plain.bytes, 9));
    if packed.bytes.len() < plain.bytes.len() { packed.bytes } else { plain.bytes }
}
