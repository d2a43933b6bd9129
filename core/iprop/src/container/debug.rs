//! The debug section, whose layout the format leaves to each compiler (§7).
//!
//! Ours is a stored format: a change to it takes a new version, and the old ones must still be read.
//! Numbers are little-endian `u32`s unless marked, and a table is a count followed by that many entries.
//!
//! | Field | Version 1 |
//! | --- | --- |
//! | magic | The 8 bytes `retablo\0` |
//! | version | 1 |
//! | files | A table of names, each a byte length and then UTF-8 |
//! | lines | A table, empty or in step with the files, of tables of the byte offsets at which lines start |
//! | digests | A table, empty or in step with the files, of `u64`s that tell whether a source has changed |
//! | spans | For each function of the code section, a table that is empty or has one span for each instruction |
//!
//! A span is the index of a file (all ones for no source), then its start and its end in that file's bytes.
//!
//! Debug data cannot affect a run, so a section with another magic, another version or any damage is ignored.

use super::NONE;
use super::bytes::{Parsed, Reader, Writer};
use crate::{Module, Span, limits};

const MAGIC: [u8; 8] = *b"retablo\0";
const VERSION: u32 = 1;

pub fn write(module: &Module, writer: &mut Writer) {
    writer.bytes.extend(MAGIC);
    writer.put(VERSION);
    writer.table(module.files.iter(), |writer, name| writer.string(name));
    writer.table(module.lines.iter(), |writer, starts| {
        writer.table(starts.iter(), |writer, &start| _ = writer.put(start));
    });
    writer.table(module.digests.iter(), |writer, &digest| _ = writer.put(digest));
    for function in &module.functions {
        writer.table(function.spans.iter(), |writer, span| {
            let Span { file, start, end } = span.unwrap_or(Span { file: NONE, start: 0, end: 0 });
            writer.put(file).put(start).put(end);
        });
    }
}

/// Fills in the module's debug data, if the section is ours and is whole.
pub fn read(section: Reader, module: &mut Module) {
    let contents = section.all(|reader| {
        let header = (reader.array()?, reader.get()?);
        reader.require(header == (MAGIC, VERSION), "the debug data is another compiler's")?;
        let files = reader.table::<u32, _>(limits::POOL_ENTRIES, |reader| reader.string().map(str::to_owned))?;
        let lines = reader.table::<u32, _>(files.len(), |reader| reader.table::<u32, _>(usize::MAX, Reader::get))?;
        let digests = reader.table::<u32, _>(files.len(), Reader::get)?;
        let maps = module.functions.iter().map(|function| read_spans(reader, function.code.len(), files.len()));
        Ok((maps.collect::<Parsed<Vec<_>>>()?, files, lines, digests))
    });
    if let Ok((maps, files, lines, digests)) = contents {
        (module.files, module.lines, module.digests) = (files, lines, digests);
        module.functions.iter_mut().zip(maps).for_each(|(function, spans)| function.spans = spans);
    }
}

fn read_spans(reader: &mut Reader, instructions: usize, files: usize) -> Parsed<Vec<Option<Span>>> {
    let spans = reader.table::<u32, _>(instructions, |reader| {
        let span = Span { file: reader.get()?, start: reader.get()?, end: reader.get()? };
        Ok(((span.file as usize) < files && span.start <= span.end).then_some(span))
    })?;
    reader.require(spans.is_empty() || spans.len() == instructions, "the spans do not match the code")?;
    Ok(spans)
}
