//! Opens an `.iprop` that has no source.

use std::sync::Arc;

use retablo_base::{BinaryFormat, Blob, Db, Diagnostic, Listing, TextRange, Work};
use retablo_iprop::assembly::escape;
use retablo_iprop::{self as iprop, Input, Invalid, Malformed, Uniform};

use super::{Prop, listing};
use crate::code;
use crate::trap::SourceMap;
use crate::types::InputType;

const DAMAGED: &str = "IPS-LOAD-001";
const OTHER_VERSION: &str = "IPS-LOAD-002";
const REBUILD: &str = "it may have been cut short or copied as text; fetch it again, or build it from its source";
/// In characters. The validator's message can quote a name of any length.
const LONGEST_MESSAGE: usize = 200;

pub struct Iprop;

impl BinaryFormat for Iprop {
    fn extension(&self) -> &'static str {
        "iprop"
    }

    fn recognises(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(b"IPRP")
    }

    fn open(&self, db: &dyn Db, blob: Blob) -> Result<Arc<dyn Work>, Box<Diagnostic>> {
        let bytes = blob.bytes(db);
        if !self.recognises(bytes) {
            let message = "this is not an .iprop file: its first four bytes are not `IPRP`".to_owned();
            return Err(error(DAMAGED, message, "check that it is the right file; `retablo build` writes one"));
        }
        let module = iprop::read(bytes).map_err(malformed)?;
        let program = iprop::validate(module).map_err(invalid)?;
        let input_types = program.module().root.inputs.iter().map(input_type).collect();
        Ok(Arc::new(Prop { program, input_types, map: SourceMap::default(), file: blob.contents(db).clone().ok() }))
    }

    fn listing(&self, db: &dyn Db, blob: Blob, with_source: bool) -> Option<Listing> {
        Some(listing::listing(db, blob, iprop::read(blob.bytes(db)).ok()?, with_source))
    }
}

/// The file does not tell `i32` from `u32`. The program sees an `i32` either way, and that type takes both spellings.
fn input_type(input: &Input) -> InputType {
    match input.default {
        Uniform::Color(_) => InputType::Color,
        Uniform::F32(_) => InputType::F32,
        Uniform::U32(_) => InputType::I32,
    }
}

fn malformed(malformed: Malformed) -> Box<Diagnostic> {
    if malformed.other_version {
        let help = "retablo reads the files of Infinite Props 0.7 and 0.8; build it again from a 0.7.1 source";
        return error(OTHER_VERSION, format!("another version of the format: {malformed}"), help);
    }
    error(DAMAGED, format!("the file is damaged: {malformed}"), REBUILD)
}

fn invalid(Invalid { message, location, exceeds_limit, .. }: Invalid) -> Box<Diagnostic> {
    let place = location.map(|at| format!(" (in function {}, at instruction {})", at.function, at.instruction));
    let message = format!("the program is invalid: {}{}", escape(&message, LONGEST_MESSAGE), place.unwrap_or_default());
    let code = if exceeds_limit { code::LIMIT } else { DAMAGED };
    error(code, message, "`retablo ipdis` lists what it holds; build it again from its source")
}

fn error(code: &'static str, message: String, help: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(code, TextRange::default(), message).with_help(help))
}
