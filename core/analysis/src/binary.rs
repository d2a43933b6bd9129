//! Opening a binary document, and what can be wrong with one of any format.

use std::sync::Arc;

use retablo_base::{Blob, Db, Diagnostic, Source, TextRange, Work};

use crate::FormatId;
use crate::unreadable::MISNAMED;

const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";
/// Enough to tell text from anything else.
const SAMPLE_BYTES: usize = 4096;

/// `blob` is readable, and `format` is one that is held.
#[salsa::tracked(returns(clone), no_eq)]
pub(crate) fn open(db: &dyn Db, blob: Blob, format: FormatId) -> Result<Arc<dyn Work>, Box<Diagnostic>> {
    let held = format.held().expect("a streamed document is never a blob");
    match impostor(blob.bytes(db), format).filter(|_| !held.recognises(blob.bytes(db))) {
        Some(error) => Err(Box::new(error)),
        None => held.open(db, blob),
    }
}

/// The files that most often stand where a binary should.
fn impostor(bytes: &[u8], format: FormatId) -> Option<Diagnostic> {
    let (extension, source) = (format.extension(), format.language().name());
    let (message, help) = if bytes.is_empty() {
        (format!("the file is empty, so it is no .{extension}"), "build or copy it again".to_owned())
    } else if bytes.starts_with(LFS_POINTER) {
        (
            format!("this is a Git LFS pointer, not the .{extension} that it stands for"),
            "fetch the file itself with `git lfs pull`".to_owned(),
        )
    } else if is_text(bytes) {
        (
            format!("this is text, not a compiled .{extension}"),
            format!("a source is a .{source} file, and renaming one does not compile it; `retablo build` does"),
        )
    } else {
        return None;
    };
    Some(Diagnostic::error(MISNAMED, TextRange::default(), message).with_help(help))
}

fn is_text(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    // Accents may be in any encoding, or cut in two at the end of the sample.
    let has_controls = sample.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    !has_controls || Source::decode(sample).is_ok_and(|source| source.had_mark())
}
