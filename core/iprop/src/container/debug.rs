//! The debug section, whose layout the format leaves to each compiler (§7).
//!
//! Ours is a signature, a table of file names, and for each function a table of spans: a file index
//! (all ones for none), a start and an end. Any other contents are ignored.

use super::NONE;
use super::bytes::{Parsed, Reader, Writer};
use crate::{Module, Span, limits};

const SIGNATURE: [u8; 8] = *b"retablo1";

pub fn write(module: &Module, writer: &mut Writer) {
    writer.bytes.extend(SIGNATURE);
    writer.table(module.files.iter(), |writer, name| writer.string(name));
    for function in &module.functions {
        writer.table(function.spans.iter(), |writer, span| {
            let Span { file, start, end } = span.unwrap_or(Span { file: NONE, start: 0, end: 0 });
            writer.put(file).put(start).put(end);
        });
    }
}

/// Fills in the module's files and spans, if the section is ours and is whole.
pub fn read(section: Reader, module: &mut Module) {
    let contents = section.all(|reader| {
        reader.array().and_then(|signature| reader.require(signature == SIGNATURE, "another compiler's"))?;
        let files = reader.table::<u32, _>(limits::POOL_ENTRIES, |reader| reader.string().map(str::to_owned))?;
        let maps = module.functions.iter().map(|function| read_spans(reader, function.code.len(), files.len()));
        Ok((maps.collect::<Parsed<Vec<_>>>()?, files))
    });
    if let Ok((maps, files)) = contents {
        module.files = files;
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
