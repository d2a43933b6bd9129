//! `textDocument/hover`: what the text says at once, and what its run adds if that comes soon.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::{Account, Cancel, FrameRequest, Lens, Run, RunOptions, Size};
use tokio::time::{Instant, timeout_at};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Hover, HoverContents, Position, Uri};

use super::backend::{Backend, Context};
use super::convert::{self, Mapper};
use crate::live::on_worker;

/// How long a hover waits for the run and its picture, in all.
const PATIENCE: Duration = Duration::from_millis(400);
/// It leaves half of VS Code's usual hover to the text.
const THUMBNAIL: Size = Size { width: 176, height: 132 };
/// VS Code cuts Markdown off here, and would show what is left of a picture as text.
const MOST_CHARACTERS: usize = 100_000;

impl Backend {
    pub async fn hover_at(&self, uri: &Uri, position: Position) -> Result<Option<Hover>> {
        let Some(open) = self.documents.get(uri) else { return Ok(None) };
        let Some(source) = open.source else { return Ok(None) };
        let (studio, player, profile) = (self.studio.clone(), self.studio.player(&open.document), self.profile());
        let mapper = Mapper { source: &source, encoding: profile.encoding };
        let cursor = mapper.offset(position);
        let read = move |context: &Context<'_>| {
            Some((context.analysis.hover(context.document, cursor)?, context.analysis.has_accounts(context.document)))
        };
        let Some((mut hover, has_accounts)) = self.answer(uri, read).await? else { return Ok(None) };

        let (deadline, hovered) = (Instant::now() + PATIENCE, source.clone());
        let played = move || {
            let take = player.play(&studio.workspace, &RunOptions::default()).ok()?.run?.ok()?;
            (take.source == hovered).then(|| Some((take.run.account(cursor)?, take.run.clone())))?
        };
        let mut picture = None;
        if has_accounts && let Some((account, run)) = by(deadline, played).await {
            account.add_to(&mut hover.explanations, &source);
            if profile.pictures_in_hovers {
                picture = thumbnail(run, &account, deadline).await;
            }
        }
        let mut markup = convert::markup(&hover.explanations, open.document.language(), profile.markdown_in_hovers);
        if let Some(picture) = picture.filter(|picture| picture.len() + markup.value.len() < MOST_CHARACTERS) {
            markup.value.insert_str(0, &picture);
        }
        Ok(Some(Hover { contents: HoverContents::Markup(markup), range: Some(mapper.range(hover.range)) }))
    }
}

/// A paragraph of Markdown that shows the line's pose.
async fn thumbnail(run: Arc<dyn Run>, account: &Account, deadline: Instant) -> Option<String> {
    let (at, character) = account.pose?;
    let cancel = Cancel::default();
    let drawing = cancel.clone();
    let draw = move || {
        let lens = Lens { portrait_of: Some(character), ..Lens::default() };
        let picture = run.frame_through(lens, FrameRequest { at, size: THUMBNAIL }, &drawing).ok()?;
        Some(format!(
            "![The pose](data:image/png;base64,{})\n\n",
            STANDARD.encode(retablo_canvas::encode_png(&picture))
        ))
    };
    let drawn = by(deadline, draw).await;
    cancel.cancel();
    drawn
}

/// Work that is late goes on unheard. A run is then ready for the next hover.
async fn by<T: Send + 'static>(deadline: Instant, work: impl FnOnce() -> Option<T> + Send + 'static) -> Option<T> {
    timeout_at(deadline, on_worker(work)).await.ok()??
}
