//! The fonts of the machine, for the scripts that no embedded face has. They are listed when a
//! character first needs one, and read only if they have it.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use skrifa::{FontRef, MetadataProvider};

use super::font::Face;

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    Installed::new(database)
});

struct Installed {
    database: Database,
    /// Best first, so that a character's face does not depend on which were needed before.
    candidates: Vec<Candidate>,
}

struct Candidate {
    id: ID,
    characters: OnceLock<Vec<RangeInclusive<u32>>>,
    face: OnceLock<Option<Face>>,
}

pub(super) fn covering(character: char) -> Option<&'static Face> {
    INSTALLED.covering(character)
}

impl Installed {
    fn new(database: Database) -> Self {
        // macOS has a font that draws a box for every character.
        let mut faces: Vec<_> = database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
        faces.sort_by_key(|face| rank(face));
        let candidate = |face: &FaceInfo| Candidate { id: face.id, characters: OnceLock::new(), face: OnceLock::new() };
        Self { candidates: faces.into_iter().map(candidate).collect(), database }
    }

    fn covering(&self, character: char) -> Option<&Face> {
        let lists = |candidate: &&Candidate| {
            let ranges = candidate.characters.get_or_init(|| self.characters(candidate.id).unwrap_or_default());
            let first = ranges.partition_point(|range| *range.end() < character.into());
            ranges.get(first).is_some_and(|range| range.contains(&character.into()))
        };
        let mut faces = self.candidates.iter().filter(lists).filter_map(|candidate| {
            let load = |bytes: &[u8], index| Face::load(bytes.to_vec().leak(), index);
            candidate.face.get_or_init(|| self.database.with_face_data(candidate.id, load)?).as_ref()
        });
        faces.find(|face| face.draws(character))
    }

    /// `None` for a font of bitmaps, or a file that cannot be read.
    fn characters(&self, id: ID) -> Option<Vec<RangeInclusive<u32>>> {
        self.database.with_face_data(id, |bytes, index| {
            let file = FontRef::from_index(bytes, index).ok()?;
            file.outline_glyphs().format()?;
            let mut codes: Vec<u32> = file.charmap().mappings().map(|(code, _)| code).collect();
            codes.sort_unstable();
            Some(codes.chunk_by(|code, next| code + 1 >= *next).map(|run| run[0]..=run[run.len() - 1]).collect())
        })?
    }
}

/// Upright, bold and without serifs, as most of the embedded faces are.
fn rank(face: &FaceInfo) -> impl Ord + '_ {
    let is_odd = face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
    (is_odd, face.weight.0.abs_diff(700), !face.post_script_name.contains("Sans"), &face.post_script_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_boldest_upright_face_that_has_a_character_draws_it() {
        let mut database = Database::new();
        database.load_font_data(b"not a font".to_vec());
        database.load_fonts_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fonts"));
        let installed = Installed::new(database);
        let name = |character| {
            let face = installed.covering(character)?;
            let is_it = |candidate: &&Candidate| candidate.face.get().is_some_and(|known| known.as_ref() == Some(face));
            Some(installed.database.face(installed.candidates.iter().find(is_it)?.id)?.post_script_name.as_str())
        };
        assert_eq!(name('a'), Some("AlegreyaSans-Bold"));
        assert_eq!(installed.candidates.iter().filter(|candidate| candidate.face.get().is_some()).count(), 1);
        assert!(name('∮').is_some_and(|name| name.starts_with("DejaVu")));
        assert_eq!(name('猫'), None);
    }
}
