//! From a source to a prop.

use std::sync::Arc;

use retablo_base::{Cancel, Db, Diagnostic, File, Run, RunError, RunOptions, Work};
use retablo_iprop::{self as iprop, Invalid};
use sha2::{Digest, Sha256};

use super::Prop;
use crate::items::{Declares, items, summaries, summary};
use crate::lower::{self, Optimization, range_of};
use crate::trap::SourceMap;
use crate::{code, diagnostics};

/// A file with no error of its own that still passes a limit once it is linked. Finding that out
/// takes lowering, which is kept off the path of every keystroke, so it is told when this runs.
struct Refused(Diagnostic);

pub fn work(db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
    Some(match compile(db, file, Optimization::On)? {
        Ok(prop) => Arc::new(prop),
        Err(refusal) => Arc::new(Refused(*refusal)),
    })
}

/// `None` if the file has errors.
pub fn compile(db: &dyn Db, file: File, optimization: Optimization) -> Option<Result<Prop, Box<Diagnostic>>> {
    if diagnostics::all(db, file).iter().any(Diagnostic::is_error) {
        return None;
    }
    let placed = &items(db, file).placed;
    let header = placed.iter().find(|placed| summary(db, placed.item).declares == Declares::Asset)?.name_range(db);
    let Some(mut lowered) = lower::lower(db, file, optimization) else {
        let message = format!("the program needs more than {} instructions", iprop::limits::INSTRUCTIONS);
        return Some(Err(Box::new(Diagnostic::error(code::LIMIT, header, message))));
    };
    let input_types = summaries(db, file).iter().filter_map(|summary| match summary.declares {
        Declares::Input(ty) => ty,
        _ => None,
    });
    lowered.module.digests = lowered.files.iter().map(|file| digest(file.text(db))).collect();
    let paths = lowered.files.iter().map(|file| file.path(db).to_owned()).collect();
    let map = SourceMap { paths, loops: lowered.loops, statements: lowered.statements };
    Some(match iprop::validate(lowered.module) {
        Ok(program) => Ok(Prop { program, input_types: input_types.collect(), map, file: None }),
        Err(Invalid { message, span, exceeds_limit, .. }) => {
            let range = span.filter(|span| span.file == 0).map_or(header, range_of);
            Err(Box::new(Diagnostic::error(if exceeds_limit { code::LIMIT } else { code::INVALID }, range, message)))
        }
    })
}

impl Work for Refused {
    fn run(self: Arc<Self>, _: &RunOptions, _: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        Err(RunError::Trap(Box::new(self.0.clone())))
    }
}

/// How debug data knows a source again. Built files hold it, so it must never change.
pub fn digest(text: &str) -> u64 {
    let hash = Sha256::digest(text);
    u64::from_be_bytes(std::array::from_fn(|index| hash[index]))
}
