//! The documents that the editor has open, and the edits that it sends for them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use retablo_analysis::{Analysis, Buffers, Document, LanguageId};
use retablo_base::{ReadError, Source, WideEncoding};
use ropey::Rope;
use tokio::sync::watch;
use tower_lsp_server::ls_types::{
    Diagnostic, DidChangeTextDocumentParams, Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri,
};

use super::uris::path_of;
use crate::live::Studio;

pub struct Documents {
    studio: Arc<Studio>,
    open: Mutex<HashMap<PathBuf, Buffer>>,
    /// Open files of other languages, such as a film's bestiary. They only stand in for the disk.
    companions: Mutex<HashMap<PathBuf, Companion>>,
    /// The texts of both kinds, as the workspace has them.
    shared: Mutex<Buffers>,
    openings: AtomicU64,
    unread_changes: watch::Sender<()>,
}

struct Buffer {
    /// Exactly as the editor has it, line endings included.
    text: Rope,
    state: Open,
    edited: Instant,
}

struct Companion {
    text: Rope,
    version: i32,
}

/// One version of an open document.
#[derive(Clone)]
pub struct Open {
    /// As the client spelt it when it opened the document.
    pub uri: Uri,
    pub document: Document,
    /// Tells a document from an earlier one of the same URI, whose versions it may repeat.
    pub opening: u64,
    pub version: i32,
    /// `None` if the text is too large.
    pub source: Option<Arc<Source>>,
}

impl Open {
    /// Whether `analysis` still sees this version's text.
    pub fn is_current(&self, analysis: &Analysis) -> bool {
        analysis.source(&self.document).ok() == self.source
    }
}

impl Documents {
    pub fn new(studio: Arc<Studio>) -> Self {
        Self {
            studio,
            open: Mutex::default(),
            companions: Mutex::default(),
            shared: Mutex::default(),
            openings: AtomicU64::new(0),
            unread_changes: watch::Sender::default(),
        }
    }

    /// Wakes when a companion changes that no open document reads. A closed file may.
    pub fn unread_changes(&self) -> watch::Receiver<()> {
        self.unread_changes.subscribe()
    }

    pub fn get(&self, uri: &Uri) -> Option<Open> {
        self.open.lock().get(&path_of(uri)).map(|buffer| buffer.state.clone())
    }

    /// An open file of another language that declares names for the sources.
    pub fn section(&self, uri: &Uri) -> Option<(Document, Arc<Source>)> {
        let path = path_of(uri);
        Some((Document::section(&path)?, self.shared.lock().get(&path)?.clone().ok()?))
    }

    /// As the client spelt it, if it has the document open.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.open.lock().get(path).map(|buffer| buffer.state.uri.clone()).or_else(|| Uri::from_file_path(path))
    }

    /// Gives `uri` the client's own spelling, if that has its document open.
    pub fn respell(&self, uri: &mut Uri) {
        if let Some(open) = self.get(uri) {
            *uri = open.uri;
        }
    }

    /// The same, for the other places that diagnostics name.
    pub fn respell_related(&self, diagnostics: &mut [Diagnostic]) {
        let related = diagnostics.iter_mut().flat_map(|diagnostic| diagnostic.related_information.iter_mut().flatten());
        related.for_each(|related| self.respell(&mut related.location.uri));
    }

    pub fn buffers(&self) -> Buffers {
        self.shared.lock().clone()
    }

    /// Those of the companions too.
    pub fn versions(&self) -> HashMap<PathBuf, i32> {
        let mut versions: HashMap<_, _> =
            self.open.lock().iter().map(|(path, it)| (path.clone(), it.state.version)).collect();
        versions.extend(self.companions.lock().iter().map(|(path, it)| (path.clone(), it.version)));
        versions
    }

    /// The one edited last comes first.
    pub fn all(&self) -> Vec<Open> {
        let open = self.open.lock();
        let mut buffers: Vec<&Buffer> = open.values().collect();
        buffers.sort_by_key(|buffer| std::cmp::Reverse(buffer.edited));
        buffers.into_iter().map(|buffer| buffer.state.clone()).collect()
    }

    pub fn open(&self, item: TextDocumentItem) {
        let path = path_of(&item.uri);
        let by_id = LanguageId::from_name(&item.language_id).map(|language| Document::new(&path, language));
        let by_name = Document::from_path(&path).or_else(|| Document::materia(&path));
        // An editor's text of a binary file is not its bytes, whatever language it is opened as.
        if by_name.as_ref().is_some_and(Document::is_binary) {
            return;
        }
        let document = by_id.or(by_name);
        // Some clients tell of a change of language by opening the document again.
        if self.get(&item.uri).is_some_and(|open| Some(open.document) != document) {
            self.close(&item.uri);
        }
        let Some(document) = document else {
            let text = Rope::from_str(&item.text);
            self.share_companion(&path, &text);
            self.companions.lock().insert(path, Companion { text, version: item.version });
            return;
        };
        let opening = self.openings.fetch_add(1, Ordering::Relaxed);
        let state = Open { uri: item.uri, document, opening, version: item.version, source: None };
        let mut buffer = Buffer { text: Rope::from_str(&item.text), state, edited: Instant::now() };
        self.share(&mut buffer, item.version);
        self.open.lock().insert(path, buffer);
        self.studio.announce();
    }

    /// Says where the last edit of a document ends, which is where its author is typing.
    pub fn change(&self, params: DidChangeTextDocumentParams, encoding: Option<WideEncoding>) -> Option<Position> {
        let path = path_of(&params.text_document.uri);
        if let Some(buffer) = self.open.lock().get_mut(&path) {
            let end = edit(&mut buffer.text, params.content_changes, encoding);
            self.share(buffer, params.text_document.version);
            self.studio.announce();
            return end.map(|end| position(&buffer.text, end, encoding));
        } else if let Some(Companion { text, version }) = self.companions.lock().get_mut(&path) {
            *version = params.text_document.version;
            edit(text, params.content_changes, encoding);
            self.share_companion(&path, text);
        }
        None
    }

    pub fn close(&self, uri: &Uri) {
        let path = path_of(uri);
        let (buffer, companion) = (self.open.lock().remove(&path), self.companions.lock().remove(&path));
        if buffer.is_none() && companion.is_none() {
            return;
        }
        self.shared.lock().remove(&path);
        self.studio.workspace.close_buffer(&path);
        if let Some(buffer) = buffer {
            self.studio.release(&buffer.state.document);
        }
        self.studio.announce();
    }

    fn share_companion(&self, path: &Path, text: &Rope) {
        if self.studio.workspace.offer_buffer(path, self.source(path, text)) {
            self.studio.announce();
        } else {
            self.unread_changes.send_replace(());
        }
    }

    fn source(&self, path: &Path, text: &Rope) -> Result<Arc<Source>, ReadError> {
        let source = Source::new(&String::from(text)).map(Arc::new);
        self.shared.lock().insert(path.to_owned(), source.clone());
        source
    }

    fn share(&self, buffer: &mut Buffer, version: i32) {
        let source = self.source(buffer.state.document.path(), &buffer.text);
        buffer.state.source = source.clone().ok();
        buffer.state.version = version;
        buffer.edited = Instant::now();
        self.studio.workspace.set_buffer(buffer.state.document.path(), source);
    }
}

/// Returns the character at which the last change ends, unless it is a whole new text.
fn edit(
    text: &mut Rope,
    changes: Vec<TextDocumentContentChangeEvent>,
    encoding: Option<WideEncoding>,
) -> Option<usize> {
    let mut last_end = None;
    for change in changes {
        let Some(range) = change.range else {
            (*text, last_end) = (Rope::from_str(&change.text), None);
            continue;
        };
        let [start, end] = [range.start, range.end].map(|position| char_index(text, position, encoding));
        text.remove(start.min(end)..start.max(end));
        text.insert(start.min(end), &change.text);
        last_end = Some(start.min(end) + change.text.chars().count());
    }
    last_end
}

fn position(text: &Rope, char_index: usize, encoding: Option<WideEncoding>) -> Position {
    let line = text.char_to_line(char_index);
    let before = text.slice(text.line_to_char(line)..char_index);
    let column = match encoding {
        None => before.len_bytes(),
        Some(WideEncoding::Utf32) => before.len_chars(),
        Some(_) => before.len_utf16_cu(),
    };
    Position::new(line as u32, column as u32)
}

/// A column past its line means the line's end, as the protocol says.
fn char_index(text: &Rope, position: Position, encoding: Option<WideEncoding>) -> usize {
    let Some(line) = text.get_line(position.line as usize) else { return text.len_chars() };
    let line_break = line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\r' | '\n')).count();
    let line = line.slice(..line.len_chars() - line_break);
    let column = position.character as usize;
    let within = match encoding {
        None => line.byte_to_char(column.min(line.len_bytes())),
        Some(WideEncoding::Utf32) => column.min(line.len_chars()),
        Some(_) => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
    };
    text.line_to_char(position.line as usize) + within
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tower_lsp_server::ls_types::{Range, TextDocumentContentChangeEvent, VersionedTextDocumentIdentifier};

    use super::*;

    const TEXT: &str = "([añ😀\u{301}\u{c}\u{85}\u{2028}\n\r]|\r\n){0,8}";

    /// Every place that an editor's cursor can be, with its position.
    fn places(text: &str, encoding: Option<WideEncoding>) -> Vec<(usize, Position)> {
        let boundaries = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        let places = boundaries.filter(|&at| !(text[..at].ends_with('\r') && text[at..].starts_with('\n'))).map(|at| {
            let before = text[..at].replace("\r\n", "\n");
            let last_line = before.rsplit(['\n', '\r']).next().unwrap();
            let column = encoding.map_or(last_line.len(), |encoding| encoding.measure(last_line));
            (at, Position::new(before.matches(['\n', '\r']).count() as u32, column as u32))
        });
        places.collect()
    }

    #[test]
    fn a_binary_file_is_never_opened_as_text() {
        let documents = Documents::new(Studio::new());
        for (name, language, is_open) in [("a.iprop", "ips", false), ("b.iprop", "", false), ("c.ips", "", true)] {
            let uri = Uri::from_file_path(std::env::temp_dir().join(name)).unwrap();
            documents.open(TextDocumentItem::new(uri.clone(), language.into(), 1, "IPRP".into()));
            assert_eq!(documents.get(&uri).is_some(), is_open, "{name}");
        }
    }

    #[test]
    fn a_file_of_another_language_wakes_nobody_until_it_is_read() {
        let studio = Studio::new();
        let (documents, changes) = (Documents::new(studio.clone()), studio.changes());
        let uri: Uri = "untitled:beasts.py".parse().unwrap();
        let open = |text: &str| documents.open(TextDocumentItem::new(uri.clone(), "python".into(), 1, text.into()));
        open("a = 1");
        assert!(!changes.has_changed().unwrap());
        assert_eq!(studio.workspace.ask(|analysis| analysis.source_at(&path_of(&uri))).unwrap().text(), "a = 1");
        open("a = 2");
        assert!(changes.has_changed().unwrap());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn incremental_edits_give_the_editors_text(
            encoding in prop::sample::select(vec![None, Some(WideEncoding::Utf16), Some(WideEncoding::Utf32)]),
            mut text in TEXT,
            edits in prop::collection::vec((any::<[prop::sample::Index; 2]>(), TEXT), 1..6),
        ) {
            let documents = Documents::new(Studio::new());
            let uri: Uri = "untitled:a".parse().unwrap();
            documents.open(TextDocumentItem::new(uri.clone(), "mesa".into(), 1, text.clone()));
            let content_changes = edits.into_iter().map(|(picks, new)| {
                let places = places(&text, encoding);
                let mut ends = picks.map(|pick| *pick.get(&places));
                ends.sort();
                text.replace_range(ends[0].0..ends[1].0, &new);
                TextDocumentContentChangeEvent { range: Some(Range::new(ends[0].1, ends[1].1)), range_length: None, text: new }
            });
            let text_document = VersionedTextDocumentIdentifier::new(uri.clone(), 2);
            documents.change(DidChangeTextDocumentParams { text_document, content_changes: content_changes.collect() }, encoding);
            prop_assert_eq!(documents.get(&uri).unwrap().source, Source::new(&text).ok().map(Arc::new));
        }
    }
}
