//! A PNG in the user's cache folder that follows the unsaved text and the cursor.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use etcetera::BaseStrategy;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::MessageType;

use crate::disk;
use crate::live::{Studio, guarded, on_worker};
use crate::lsp::documents::Documents;
use crate::preview::{Caret, Easel};

const PICTURE: &str = "preview.png";
const LOCK: &str = ".lock";
/// A viewer decodes the whole file each time, so a burst of keys makes only a few.
const REST: Duration = Duration::from_millis(80);

/// Dropping it stops the drawing and removes the file.
pub struct FrameFile {
    pub path: PathBuf,
    /// Emptied when it stops, so that a picture that is still being drawn cannot bring the file back.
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
        let cache = etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir();
        let slot = Slot::take(&cache.join("retablo").join("frames"))?;
        let (path, slot) = (slot.folder.join(PICTURE), Arc::new(Mutex::new(Some(slot))));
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
                    client.show_message(MessageType::WARNING, format!("Cannot update {PICTURE}: {error}")).await;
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
            let png = retablo_canvas::encode_png_fast(&picture);
            let written = slot.lock().as_ref().map_or(Ok(()), |slot| slot.show(&png));
            written.inspect_err(|_| *easel = Easel::default())
        });
        painted.await.unwrap_or(Ok(()))
    }
}

/// A numbered folder that one server holds by a lock. The lowest free one is taken, so the path is
/// the same from day to day, and there are never more than there have been servers at once.
struct Slot {
    folder: PathBuf,
    _lock: File,
}

impl Slot {
    /// Also clears away what servers that were killed have left.
    fn take(root: &Path) -> io::Result<Self> {
        let folders = (1u32..).map(|number| root.join(number.to_string()));
        let mut free = folders.clone().filter_map(|folder| Self::claim(folder).transpose());
        let slot = free.next().expect("the numbers never end")?;
        folders.take_while(|folder| folder.is_dir()).for_each(|folder| drop(Self::claim(folder)));
        Ok(slot)
    }

    /// `None` if it is held.
    fn claim(folder: PathBuf) -> io::Result<Option<Self>> {
        fs::create_dir_all(&folder)?;
        let lock = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { folder, _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn show(&self, png: &[u8]) -> io::Result<()> {
        let path = self.folder.join(PICTURE);
        if fs::read(&path).is_ok_and(|shown| shown == png) {
            return Ok(());
        }
        // The user may empty a cache at any time.
        fs::create_dir_all(&self.folder)?;
        disk::write_atomically(&path, png)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name == PICTURE || name.to_string_lossy().starts_with(disk::DRAFT_PREFIX) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn servers_never_share_a_slot_and_leave_nothing_behind() {
        let root = tempfile::tempdir().unwrap();
        let picture = |number: &str| root.path().join(number).join(PICTURE);
        let [first, second] = [(); 2].map(|()| Slot::take(root.path()).unwrap());
        first.show(b"one").unwrap();
        second.show(b"two").unwrap();
        drop(first);
        assert!(!picture("1").exists());

        fs::create_dir(root.path().join("3")).unwrap();
        fs::write(picture("3"), "left by a server that was killed").unwrap();
        assert_eq!(Slot::take(root.path()).unwrap().folder, root.path().join("1"));
        assert_eq!(fs::read(picture("2")).unwrap(), b"two");
        assert!(!picture("3").exists());
    }
}
