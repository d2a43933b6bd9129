//! A PNG in the user's cache folder that follows the unsaved text and the cursor.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::MessageType;

use super::slot::Slot;
use crate::disk;
use crate::live::{Studio, guarded, on_worker};
use crate::lsp::documents::Documents;
use crate::preview::{Caret, Easel};

/// A viewer decodes the whole file each time, so a burst of keys makes only a few.
const REST: Duration = Duration::from_millis(80);

/// Dropping it stops the drawing, and leaves a notice in the file.
pub struct FrameFile {
    pub path: PathBuf,
    /// Emptied when it stops, so that a picture that is still being drawn cannot cover the notice.
    slot: Arc<Mutex<Option<Slot>>>,
    painter: JoinHandle<()>,
}

#[derive(Clone)]
struct Painter {
    studio: Arc<Studio>,
    documents: Arc<Documents>,
    easel: Arc<Mutex<Easel>>,
    slot: Arc<Mutex<Option<Slot>>>,
}

impl FrameFile {
    /// Returns once the first picture is on the disk.
    pub async fn start(
        client: Client,
        studio: Arc<Studio>,
        documents: Arc<Documents>,
        mut carets: watch::Receiver<Option<Caret>>,
    ) -> io::Result<Self> {
        let slot = Slot::take(&disk::cache_folder()?.join("frames"))?;
        let (path, slot) = (slot.picture(), Arc::new(Mutex::new(Some(slot))));
        let (mut changes, mut seeds) = (studio.changes(), studio.seed_changes());
        let painter = Painter { studio, documents, easel: Arc::default(), slot: slot.clone() };
        painter.paint(&mut carets).await?;
        let painter = tokio::spawn(async move {
            let mut was_written = true;
            loop {
                tokio::select! {
                    Ok(()) = changes.changed() => {}
                    Ok(()) = seeds.changed() => {}
                    Ok(()) = carets.changed() => {}
                    else => return,
                }
                let written = painter.paint(&mut carets).await;
                if was_written && let Err(error) = &written {
                    client.show_message(MessageType::WARNING, format!("Cannot update the live PNG: {error}")).await;
                }
                was_written = written.is_ok();
                tokio::time::sleep(REST).await;
            }
        });
        Ok(Self { path, slot, painter })
    }
}

impl Drop for FrameFile {
    fn drop(&mut self) {
        self.painter.abort();
        self.slot.lock().take();
    }
}

impl Painter {
    async fn paint(&self, carets: &mut watch::Receiver<Option<Caret>>) -> io::Result<()> {
        let (Self { studio, documents, easel, slot }, caret) = (self.clone(), carets.borrow_and_update().clone());
        // Running a document that has been closed would bring back all that closing it released.
        let caret = caret.filter(|caret| documents.all().iter().any(|open| open.document == caret.document));
        let painted = on_worker(move || {
            let mut easel = easel.lock();
            let Some(picture) = guarded(|| easel.redraw(&studio, &caret?)).flatten() else { return Ok(()) };
            let show = |picture| {
                let png = retablo_canvas::encode_png_fast(&picture);
                slot.lock().as_ref().map_or(Ok(()), |slot| slot.show(&png))
            };
            let written = show(picture).and_then(|()| guarded(|| easel.finish()).flatten().map_or(Ok(()), show));
            written.inspect_err(|_| *easel = Easel::default())
        });
        painted.await.unwrap_or(Ok(()))
    }
}
