//! What every language shares: sources as salsa inputs, diagnostics and edits as data, and the
//! traits through which the rest of retablo sees a language and the files built from it.
//!
//! Positions here are byte offsets into [`Source::text`], which has no byte order mark and only
//! `\n` line breaks. Lines, columns, URIs and UTF-16 belong to the server.

mod binary;
mod cancel;
mod completion;
mod database;
mod diagnostic;
mod edit;
mod explanation;
mod illustration;
mod input;
mod inspection;
mod lab;
mod language;
pub mod limits;
mod materias;
mod media;
mod navigation;
pub mod paths;
mod picture;
mod preview;
mod reading;
mod screenplay;
mod source;
mod streamed;
pub mod suggest;
mod summary;
pub mod testing;
pub mod wording;

pub use binary::{BinaryFormat, Listing};
pub use cancel::{Cancel, Cancelled};
pub use completion::{Completion, CompletionKind};
pub use database::{Database, Db, Wanted};
pub use diagnostic::{Diagnostic, Fix, Related, Severity, TrapFacts};
pub use edit::{TextEdit, apply_edits, minimal_edits};
pub use explanation::{Block, Explanation, Hover};
pub use illustration::{Illustration, Subject};
pub use input::{Blob, Entry, EntryKind, File, Folder, Locale, ReadError};
pub use inspection::{Footprint, Inspection, Place, Reach};
pub use lab::{Account, Capture, Excerpt, Lens, Parameter, ParameterKind, Repertoire, View};
pub use language::{Language, Prospect, Rewrite};
pub use line_index::WideEncoding;
pub use materias::{Materias, Pace};
pub use media::{Media, MediaDepth, MediaFacts, Stamp};
pub use navigation::{Access, Change, Definition, Home, Link, Mention, Move, Navigator, Symbol, SymbolKind};
pub use picture::{FrameRequest, Picture, Size};
pub use preview::{Control, ControlKind, Controls, Previewer, Run, RunError, RunOptions, Work};
pub use reading::{Fold, FoldKind, Inlay, InlayKind, Reader, Signature, Swatch, Token, TokenClass};
pub use screenplay::{Part, Screenplay, Subtitle};
pub use source::{LineEnding, Source, lines};
pub use streamed::{Halt, Inventory, Packed, Section, Showing, StreamedFormat};
pub use summary::{Cue, CueKind, Still, Summary, Timing};
pub use text_size::{TextLen, TextRange, TextSize};

/// The range between two byte offsets, which [`limits::SOURCE_BYTES`] keeps within 32 bits.
pub fn range(start: usize, end: usize) -> TextRange {
    TextRange::new(offset(start), offset(end))
}

/// A byte offset, which [`limits::SOURCE_BYTES`] keeps within 32 bits.
pub fn offset(bytes: usize) -> TextSize {
    TextSize::new(bytes as u32)
}
