//! The `.iprop` reader, disassembler, validator, writer and machine.

use std::sync::atomic::AtomicBool;

use retablo_iprop::assembly::Listing;
use retablo_iprop::{Invocation, Program, Rendering, RunError, Trap, WriteOptions, read, run, trace, validate, write};

const FUEL: u64 = 20_000;
const LONGEST_SIDE: u32 = 24;
/// The most bytes that one mutation adds to a section.
const GROWTH: usize = 64;

pub fn check(bytes: &[u8]) {
    let Ok(module) = read(bytes) else { return };
    let listing = Listing { module: &module, sources: Some(&[Some("asset A {\n  señal\n}")]) }.to_string();
    assert!(!listing.contains(|c: char| c.is_control() && c != '\n'), "the listing is not safe to print");
    let Ok(program) = validate(module) else { return };
    let module = program.module();
    assert!(read(&write(&program, WriteOptions { debug: true, compress: false })).as_ref() == Ok(module));
    let outcome = run_briefly(&program);
    if let Err(trap) = &outcome {
        assert!(trap.stack.iter().all(|at| at.instruction <= module.functions[at.function].code.len()));
    }
    // A traced run takes none of the machine's shortcuts.
    let (_, traced) = trace(&program, &brief(&program), &AtomicBool::new(false)).expect("it is small");
    let essence = |drawn: Rendering| (drawn.image, drawn.stream, drawn.fuel_used);
    assert!(traced.map(essence) == outcome.map(essence), "tracing changes the run");
}

pub(crate) fn run_briefly(program: &Program) -> Result<Rendering, Trap> {
    run(program, &brief(program), &AtomicBool::new(false)).map_err(|error| match error {
        RunError::Trap(trap) => trap,
        other => panic!("{other}"),
    })
}

/// A small canvas, and little fuel.
fn brief(program: &Program) -> Invocation {
    let root = &program.module().root;
    let size = Some((root.width.min(LONGEST_SIDE), root.height.min(LONGEST_SIDE)));
    Invocation { seed: 7, inputs: Vec::new(), size, fuel: Some(FUEL) }
}

/// libFuzzer's own mutation: it changes the first `size` bytes into at most `most`, and says how many.
type Mutation = fn(bytes: &mut [u8], size: usize, most: usize) -> usize;

/// Applies `mutation` to one section, or one time in four to the whole file. There, nearly every
/// change of length is refused at the table of sections.
pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: usize, mutation: Mutation) -> usize {
    let edit = |contents: &mut Vec<u8>| {
        let (size, most) = (contents.len(), contents.len() + GROWTH);
        contents.resize(most, 0);
        let size = mutation(contents, size, most);
        contents.truncate(size);
    };
    match (!seed.is_multiple_of(4)).then(|| with_section_edited(&bytes[..size], seed / 4, edit)).flatten() {
        Some(file) if file.len() <= most => {
            bytes[..file.len()].copy_from_slice(&file);
            file.len()
        }
        _ => mutation(bytes, size, most),
    }
}

/// A plain file with one section edited, and its table of sections mended to match.
fn with_section_edited(file: &[u8], choice: usize, edit: impl FnOnce(&mut Vec<u8>)) -> Option<Vec<u8>> {
    const HEADER_BYTES: usize = 20;
    const ENTRY_BYTES: usize = 12;
    let field = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let entries = (0..field(12)?).map(|index| HEADER_BYTES + ENTRY_BYTES * index);
    let section = |entry| Some((entry, file.get(field(entry + 4)?..)?.get(..field(entry + 8)?)?.to_vec()));
    let mut sections: Vec<_> = entries.map(section).collect::<Option<_>>()?;
    // Half of the edits go to the third, which is the code as retablo writes it.
    let chosen = if choice.is_multiple_of(2) { 2 } else { (choice / 2).checked_rem(sections.len())? };
    edit(&mut sections.get_mut(chosen)?.1);
    let mut edited = file[..HEADER_BYTES + ENTRY_BYTES * sections.len()].to_vec();
    for (entry, contents) in sections {
        edited.resize(edited.len().next_multiple_of(4), 0);
        let place = [edited.len(), contents.len()].map(|number| (number as u32).to_le_bytes());
        edited[entry + 4..entry + ENTRY_BYTES].copy_from_slice(place.as_flattened());
        edited.extend(contents);
    }
    Some(edited)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_section_is_reached_by_the_reader() {
        let file = include_bytes!("../../server/tests/product/stored/debug.iprop");
        assert_eq!(with_section_edited(file, 0, |_| {}).unwrap(), file);
        let grown = with_section_edited(file, 1, |meta| meta.push(0)).unwrap();
        assert_eq!(read(&grown).unwrap_err().message, "a section has bytes left over");
    }
}
