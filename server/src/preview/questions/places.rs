//! Places in a work's files, as the pane shows them and an editor finds them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::Document;
use retablo_base::{Source, TextSize, WideEncoding};
use serde::{Deserialize, Serialize};

use crate::live::Studio;

/// A pane is a web page, whatever the editor around it counts in.
const ENCODING: Option<WideEncoding> = Some(WideEncoding::Utf16);
const LONGEST_TEXT: usize = 200;
/// Of a longer chain of calls, only the innermost are told.
const LONGEST_CHAIN: usize = 32;

pub struct Places<'a> {
    studio: &'a Studio,
    document: &'a Document,
    source: Arc<Source>,
}

#[derive(Serialize)]
pub struct Place {
    /// `None` is the previewed file.
    path: Option<String>,
    file: String,
    start: Position,
    end: Position,
    /// Its first line.
    text: String,
}

/// Both count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
pub struct Position {
    pub line: u32,
    column: u32,
}

impl Position {
    pub fn of(source: &Source, at: TextSize) -> Self {
        let (line, column) = source.position(at, ENCODING);
        Self { line: line + 1, column: column + 1 }
    }
}

#[derive(Deserialize)]
pub struct Cursor {
    pub path: Option<PathBuf>,
    #[serde(flatten)]
    pub position: Position,
}

impl<'a> Places<'a> {
    pub fn new(studio: &'a Studio, document: &'a Document, source: Arc<Source>) -> Self {
        Self { studio, document, source }
    }

    /// `None` if its file has just gone.
    pub fn describe(&self, place: &retablo_base::Place) -> Option<Place> {
        let source = self.source_of(place.path.as_deref())?;
        let text = source.text().get(std::ops::Range::<usize>::from(place.range))?;
        Some(Place {
            path: place.path.as_ref().map(|path| path.display().to_string()),
            file: place.path.as_deref().unwrap_or(self.document.path()).file_name()?.display().to_string(),
            start: Position::of(&source, place.range.start()),
            end: Position::of(&source, place.range.end()),
            text: text.chars().take_while(|&c| c != '\n').take(LONGEST_TEXT).collect(),
        })
    }

    pub fn chain(&self, places: &[retablo_base::Place]) -> Vec<Place> {
        places.iter().take(LONGEST_CHAIN).filter_map(|place| self.describe(place)).collect()
    }

    /// The offset at a position, kept within what its line has written, and where that starts.
    /// `None` on a blank line.
    pub fn offsets(&self, path: Option<&Path>, Position { line, column }: Position) -> Option<[TextSize; 2]> {
        let source = self.source_of(path)?;
        let whole = source.line_range(line.checked_sub(1)?)?;
        let text = &source.text()[whole];
        let start = whole.end() - TextSize::of(text.trim_start());
        let last = whole.start() + TextSize::try_from(text.trim_end().char_indices().last()?.0).ok()?;
        Some([source.offset(line - 1, column.saturating_sub(1), ENCODING).clamp(start, last), start])
    }

    fn source_of(&self, path: Option<&Path>) -> Option<Arc<Source>> {
        let Some(path) = path else { return Some(self.source.clone()) };
        self.studio.workspace.ask(|analysis| analysis.source_at(path))
    }
}
