//! The preview for an editor that has no web views: code actions, and the cursor that they follow.

mod frame_file;
mod opener;
mod slot;

use std::collections::HashMap;
use std::sync::OnceLock;

use parking_lot::Mutex;
use retablo_analysis::Document;
use serde_json::{Value, json};
use tokio::sync::watch;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command, InitializeParams,
    Position, Uri,
};

use self::frame_file::FrameFile;
use self::opener::Opener;
use super::backend::{Backend, internal_error};
use super::convert::Mapper;
use super::documents::Open;
use crate::preview::Caret;

const OPEN_PREVIEW: &str = "retablo.openInBrowser";
const START_FRAME: &str = "retablo.startFrameFile";
const STOP_FRAME: &str = "retablo.stopFrameFile";
pub const COMMANDS: [&str; 3] = [OPEN_PREVIEW, START_FRAME, STOP_FRAME];

/// Outside `source.retablo`, whose actions users run on each save.
const KIND: &str = "source.preview";

#[derive(Default)]
pub struct Companion {
    opener: OnceLock<Opener>,
    has_own_preview: OnceLock<bool>,
    caret: watch::Sender<Option<Caret>>,
    /// Where the cursor last was in each open document.
    places: Mutex<HashMap<Document, Caret>>,
    frame_file: Mutex<Option<FrameFile>>,
    /// Held while the file is started or stopped, so that those commands take effect in their order.
    turn: tokio::sync::Mutex<()>,
}

impl Companion {
    pub fn meet(&self, params: &InitializeParams) {
        let options = params.initialization_options.as_ref();
        self.has_own_preview.get_or_init(|| options.is_some_and(|options| options["hasOwnPreview"] == true));
        self.opener.get_or_init(|| Opener::new(params));
    }

    fn opener(&self) -> Opener {
        self.opener.get().copied().unwrap_or_default()
    }

    pub fn carets(&self) -> watch::Receiver<Option<Caret>> {
        self.caret.subscribe()
    }

    pub fn stop_frame_file(&self) {
        self.frame_file.lock().take();
    }
}

impl Backend {
    /// The actions that go after all others. The request also tells where the cursor is.
    pub fn preview_actions(&self, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
        let CodeActionParams { text_document, range, context, .. } = params;
        let (companion, uri) = (&self.panes.companion, &text_document.uri);
        // On saving, an editor asks for a few kinds over the whole text, wherever the cursor is.
        let is_narrow = context.only.as_ref().is_some_and(|only| !only.contains(&CodeActionKind::QUICKFIX));
        let is_for_saving = is_narrow && range.start == Position::default() && range.end != range.start;
        if !is_for_saving {
            self.note_cursor(uri, range.start);
        }
        let covers = |kind: &CodeActionKind| ["", "source", KIND].contains(&kind.as_str());
        let is_wanted = context.only.as_ref().is_none_or(|only| only.iter().any(covers) && !is_for_saving);
        // A client that knows of no kinds could not tell these from fixes.
        let is_named = context.only.iter().flatten().any(|kind| kind.as_str() == KIND);
        let is_wanted = is_wanted && (is_named || self.profile().action_literals);
        if !is_wanted || companion.has_own_preview.get() == Some(&true) || self.documents.get(uri).is_none() {
            return Vec::new();
        }
        let mut offers = vec![(OPEN_PREVIEW, "Preview in the browser"), (START_FRAME, "Preview as a live PNG")];
        offers.extend(companion.frame_file.lock().is_some().then_some((STOP_FRAME, "Stop the live PNG")));
        let action = |(command, title): (&str, &str)| CodeAction {
            title: title.to_owned(),
            kind: Some(CodeActionKind::new(KIND)),
            command: Some(Command::new(title.to_owned(), command.to_owned(), Some(vec![json!(uri)]))),
            ..CodeAction::default()
        };
        offers.into_iter().map(|offer| action(offer).into()).collect()
    }

    /// Auditions go with the preview's actions. An editor that has its own pane gets them with no
    /// kind, which puts them in its light bulb. `None` if they are not wanted.
    pub fn audition_kind(&self, wanted: &CodeActionContext, has_previews: bool) -> Option<CodeActionKind> {
        let has_own = self.panes.companion.has_own_preview.get() == Some(&true);
        let kind = has_previews.then(|| CodeActionKind::new(KIND));
        kind.or((has_own && wanted.only.is_none()).then_some(CodeActionKind::EMPTY))
    }

    /// The protocol has no cursor, so this is told of the positions that go with it.
    pub fn note_cursor(&self, uri: &Uri, position: Position) {
        let Some(open) = self.documents.get(uri) else { return };
        let Some(source) = &open.source else { return };
        let at = Mapper { source, encoding: self.profile().encoding }.offset(position);
        let (companion, document) = (&self.panes.companion, &open.document);
        let mut places = companion.places.lock();
        // Zed asks again for every tab when its settings change, which says nothing of where the author is.
        let Some(caret) = Caret::after(places.get(document), document, source, at) else { return };
        if places.insert(document.clone(), caret.clone()).is_none() {
            let open = self.documents.all();
            places.retain(|document, _| open.iter().any(|open| open.document == *document));
        }
        companion.caret.send_replace(Some(caret));
    }

    /// A command shows that the author is in its document, even if the cursor has not moved there.
    fn turn_to(&self, open: &Open) {
        let companion = &self.panes.companion;
        let known = companion.places.lock().get(&open.document).cloned();
        match known {
            Some(caret) => drop(companion.caret.send_replace(Some(caret))),
            None => self.note_cursor(&open.uri, Position::default()),
        }
    }

    fn open_as(&self, document: &Document) -> Option<Open> {
        self.documents.all().into_iter().find(|open| open.document == *document && open.source.is_some())
    }

    /// `None` if the command is not one of [`COMMANDS`].
    pub async fn companion_command(&self, command: &str, arguments: &[Value]) -> Option<Result<Value>> {
        Some(match command {
            OPEN_PREVIEW => self.open_in_browser(arguments).await,
            START_FRAME => self.start_frame_file(arguments).await,
            STOP_FRAME => {
                let _turn = self.panes.companion.turn.lock().await;
                self.panes.companion.stop_frame_file();
                Ok(Value::Null)
            }
            _ => return None,
        })
    }

    /// It waits for no answer, which some clients give only once their own request has been answered.
    pub fn open_address(&self, url: &str, subject: String) {
        tokio::spawn(self.panes.companion.opener().open_address(self.client.clone(), url.to_owned(), subject));
    }

    async fn open_in_browser(&self, arguments: &[Value]) -> Result<Value> {
        let document = self.meant(arguments)?;
        if let Some(open) = self.open_as(&document) {
            self.turn_to(&open);
        }
        let url = self.site().await?.address_of(&document);
        self.open_address(&url, "The preview".into());
        Ok(json!({ "url": url }))
    }

    /// If it is running already, this only opens the file again.
    async fn start_frame_file(&self, arguments: &[Value]) -> Result<Value> {
        let (companion, document) = (&self.panes.companion, self.meant(arguments)?);
        let open = self.open_as(&document).ok_or_else(|| Error::invalid_params("the document must be open"))?;
        self.turn_to(&open);
        let _turn = companion.turn.lock().await;
        let running = companion.frame_file.lock().as_ref().map(|file| file.path.clone());
        let path = match running {
            Some(path) => path,
            None => {
                let (client, studio, documents) = (self.client.clone(), self.studio.clone(), self.documents.clone());
                let file = FrameFile::start(client, studio, documents, companion.carets()).await;
                let file =
                    file.map_err(|error| internal_error(format!("cannot write in the cache folder: {error}")))?;
                companion.frame_file.lock().insert(file).path.clone()
            }
        };
        tokio::spawn(companion.opener().open_picture(self.client.clone(), path.clone()));
        Ok(json!({ "path": path.display().to_string() }))
    }
}
