//! The place on the disk of one server's live PNG.
//!
//! On Linux, Zed watches a file from outside the project by its inode, and goes blind once a rename
//! has unlinked that. So the picture is always a hard link to one of two files that are never removed:
//! the one that is out of sight is written, and then linked into place.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::preview::placard;

const PICTURE: &str = "preview.png";
const FACES: [&str; 2] = [".front", ".back"];
const NEXT: &str = ".next";
const LOCK: &str = ".lock";
const STOPPED: &str = "The live PNG is stopped.\nIts code action starts it again.";

/// A numbered folder that one server holds by a lock. The lowest free one is taken, so an open tab
/// serves from day to day, and there are never more than there have been servers at once.
pub struct Slot {
    folder: PathBuf,
    _lock: File,
}

impl Slot {
    /// Also clears away the pictures of servers that were killed.
    pub fn take(root: &Path) -> io::Result<Self> {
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

    pub fn picture(&self) -> PathBuf {
        self.folder.join(PICTURE)
    }

    pub fn show(&self, png: &[u8]) -> io::Result<()> {
        let (picture, next) = (self.picture(), self.folder.join(NEXT));
        if fs::read(&picture).is_ok_and(|shown| shown == png) {
            return Ok(());
        }
        // The user may empty a cache at any time.
        fs::create_dir_all(&self.folder)?;
        let _ = fs::remove_file(&next);
        let hidden = self.hidden_face();
        let turned = fs::write(&hidden, png).and_then(|()| fs::hard_link(&hidden, &next));
        // Not every file system has hard links.
        turned.and_then(|()| fs::rename(&next, &picture)).or_else(|_| disk::write_atomically(&picture, png))
    }

    fn hidden_face(&self) -> PathBuf {
        let [front, back] = FACES.map(|face| self.folder.join(face));
        if same_file::is_same_file(&front, self.picture()).unwrap_or(false) { back } else { front }
    }
}

/// Were the file removed, its tab would go on showing the last picture as if it were live.
impl Drop for Slot {
    fn drop(&mut self) {
        let _ = self.show(&retablo_canvas::encode_png_fast(&placard(STOPPED)));
        let _ = File::create(self.hidden_face());
    }
}

#[cfg(test)]
mod tests {
    use same_file::Handle;

    use super::*;

    #[test]
    fn servers_never_share_a_slot_and_leave_no_picture_behind() {
        let root = tempfile::tempdir().unwrap();
        let picture = |number: &str| fs::read(root.path().join(number).join(PICTURE)).unwrap();
        let notice = retablo_canvas::encode_png_fast(&placard(STOPPED));
        let [first, second] = [(); 2].map(|()| Slot::take(root.path()).unwrap());
        first.show(b"one").unwrap();
        second.show(b"two").unwrap();
        drop(first);
        assert!(picture("1") == notice);
        assert_eq!(fs::read(root.path().join("1").join(FACES[0])).unwrap(), b"");

        fs::create_dir(root.path().join("3")).unwrap();
        fs::write(root.path().join("3").join(PICTURE), "left by a server that was killed").unwrap();
        assert_eq!(Slot::take(root.path()).unwrap().folder, root.path().join("1"));
        assert_eq!(picture("2"), b"two");
        assert!(picture("3") == notice);
    }

    #[test]
    fn the_picture_alternates_between_two_files_for_ever() {
        let root = tempfile::tempdir().unwrap();
        let mut shown = Vec::new();
        for _server in 0..2 {
            let slot = Slot::take(root.path()).unwrap();
            for png in ["one", "two", "three"] {
                slot.show(png.as_bytes()).unwrap();
                assert_eq!(fs::read_to_string(slot.picture()).unwrap(), png);
                shown.push(Handle::from_path(slot.picture()).unwrap());
            }
        }
        assert!(shown[0] != shown[1] && shown.iter().all(|file| shown[..2].contains(file)));
    }
}
