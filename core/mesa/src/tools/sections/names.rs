//! Names for the files that blocks move to.

use retablo_base::{Db, File, paths};
use rustc_hash::FxHashSet;

use super::Section;
use crate::project::files::entries;
use crate::syntax::{ItemKind, Role, outline, parse};
use crate::text::normalize;

/// In characters, so that two parts of the widest stay within any disk's 255 bytes.
const LONGEST_PART: usize = 28;

pub struct Namer<'db> {
    db: &'db dyn Db,
    file: File,
    /// Normalized, since some disks tell neither case nor the form of an accent apart.
    taken: FxHashSet<String>,
}

impl<'db> Namer<'db> {
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        let neighbours = file.path(db).parent().map(|folder| entries(db, folder)).unwrap_or_default();
        Self { db, file, taken: neighbours.iter().map(|entry| normalize(&entry.name)).collect() }
    }

    /// `pliego.taller`, or `pliego-el-puerto.taller` after the block's name or its unit's title, and
    /// with a number if that is taken.
    pub fn name(&mut self, block: &Section<'db>) -> String {
        let pliego = self.file.path(self.db);
        let own = Some(slug(&pliego.file_stem().unwrap_or_default().to_string_lossy())).filter(|own| !own.is_empty());
        let detail = block.line.body.part(Role::Name).map(|name| name.value.as_str()).or_else(|| self.title(block));
        let parts = [own.unwrap_or_else(|| "pliego".to_owned()), slug(detail.unwrap_or_default())];
        let (stem, extension) = (parts.join("-"), block.keyword().to_lowercase());
        let stem = stem.trim_end_matches('-');
        let mut name = format!("{stem}.{extension}");
        // A buffer that was never saved is in no folder.
        let is_free = |name: &str| {
            let source = self.db.file(&paths::beside(pliego, name)).source(self.db);
            !self.taken.contains(&normalize(name)) && source.is_err()
        };
        for number in 2.. {
            if is_free(&name) {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        self.taken.insert(normalize(&name));
        name
    }

    fn title(&self, block: &Section<'db>) -> Option<&'db str> {
        let above = &outline(self.db, self.file).items[..=block.item];
        let unit = above.iter().rfind(|placed| matches!(placed.kind, ItemKind::Chapter | ItemKind::Scene))?;
        Some(&parse(self.db, unit.item).lines.first()?.body.part(Role::Title)?.value)
    }
}

/// Words that any disk stores and an import reads back.
fn slug(text: &str) -> String {
    let plain = normalize(text).replace('é', "e");
    let words: Vec<&str> = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(LONGEST_PART).collect();
    slug.trim_end_matches('-').to_owned()
}
