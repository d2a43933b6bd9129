//! `textDocument/hover`: what the text says at once, and what a run adds if that comes soon.

use std::sync::Arc;
use std::time::Duration;

use retablo_analysis::Document;
use retablo_base::{Cancel, Illustration, Lens, Picture, RunOptions, Subject};
use tokio::time::{Instant, timeout_at};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Hover, HoverContents, Position, Uri};

use super::backend::{Backend, Context};
use super::convert::{self, Mapper};
use super::illustration;
use crate::live::{Crew, Player, Studio, Take};

/// How long a hover waits for the run and its picture, in all.
const PATIENCE: Duration = Duration::from_millis(400);
/// VS Code cuts Markdown off here, and would show what is left of a picture as text.
const MOST_CHARACTERS: usize = 100_000;

type Drawing = Box<dyn FnOnce(&Cancel) -> Option<Picture> + Send>;

impl Backend {
    pub async fn hover_at(&self, uri: &Uri, position: Position) -> Result<Option<Hover>> {
        let Some(open) = self.documents.get(uri) else { return Ok(None) };
        let Some(source) = open.source else { return Ok(None) };
        let (studio, player, profile) = (self.studio.clone(), self.studio.player(&open.document), self.profile());
        let mapper = Mapper { source: &source, encoding: profile.encoding };
        let cursor = mapper.offset(position);
        let read = move |context: &Context<'_>| {
            let Context { analysis, document, .. } = *context;
            let hover = analysis.hover(document, cursor)?;
            let illustration = profile.pictures_in_hovers.then(|| analysis.illustration(document, cursor)).flatten();
            Some((hover, illustration, analysis.has_accounts(document)))
        };
        let Some((mut hover, illustration, has_accounts)) = self.answer(uri, read).await? else { return Ok(None) };

        let (deadline, hovered, crew) = (Instant::now() + PATIENCE, source.clone(), player.crew.clone());
        let mut drawing = illustration.and_then(|illustration| self.drawing(illustration, player.clone()));
        let played = move || {
            let take = take(&studio, &player).filter(|take| take.source == hovered)?;
            Some((take.run.account(cursor)?, take))
        };
        if has_accounts && let Some((account, take)) = by(deadline, &crew, played).await {
            account.add_to(&mut hover.explanations, &source);
            if let (Some((at, character)), None, true) = (account.pose, &drawing, profile.pictures_in_hovers) {
                let lens = Lens { portrait_of: Some(character), ..Lens::default() };
                let pose: Drawing = Box::new(move |cancel| illustration::pose(&take, at, lens, cancel));
                drawing = Some(("The pose".to_owned(), pose));
            }
        }
        let mut markup = convert::markup(&hover.explanations, open.document.language(), profile.markdown_in_hovers);
        if let Some((caption, draw)) = drawing {
            let (cancel, room) = (Cancel::default(), MOST_CHARACTERS.saturating_sub(markup.value.len()));
            let watched = cancel.clone();
            let paragraph =
                by(deadline, &crew, move || illustration::paragraph(&caption, &draw(&watched)?, room)).await;
            cancel.cancel();
            markup.value.insert_str(0, &paragraph.unwrap_or_default());
        }
        Ok(Some(Hover { contents: HoverContents::Markup(markup), range: Some(mapper.range(hover.range)) }))
    }

    fn drawing(&self, Illustration { caption, subject }: Illustration, own: Arc<Player>) -> Option<(String, Drawing)> {
        let (player, at) = match subject {
            Subject::Drawn(picture) => return Some((caption, Box::new(move |_| Some(picture)))),
            Subject::Frame(at) => (own, Some(at)),
            Subject::Document(path) => (self.studio.glance(&Document::from_path(&path)?), None),
        };
        let studio = self.studio.clone();
        Some((caption, Box::new(move |cancel| illustration::frame(&*take(&studio, &player)?, at, cancel))))
    }
}

fn take(studio: &Studio, player: &Player) -> Option<Arc<Take>> {
    player.play(&studio.workspace, &RunOptions::default()).ok()?.take()
}

/// Work that is late goes on unheard. A run is then ready for the next hover.
async fn by<T: Send + 'static>(
    deadline: Instant,
    crew: &Crew,
    work: impl FnOnce() -> Option<T> + Send + 'static,
) -> Option<T> {
    timeout_at(deadline, crew.clone().run(work)).await.ok()??
}
