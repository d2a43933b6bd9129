//! Where a name gets its meaning, and every place that uses it.

use retablo_base::{Access, Db, Definition, File, Home, Mention, TextSize};

use super::index::{occurrence_at, occurrences};

pub(super) fn definition(db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
    let found = occurrence_at(db, file, cursor)?;
    let thing = &found.thing;
    Some(Definition { origin: found.range, home: Home::File(thing.home.clone()), name: thing.name, whole: thing.whole })
}

pub(super) fn mentions(db: &dyn Db, file: File, definition: &Definition) -> Vec<Mention> {
    let Home::File(home) = &definition.home else { return Vec::new() };
    let all = occurrences(db, file).iter();
    let own =
        all.filter(|found| found.file == file && found.thing.name == definition.name && found.thing.home == *home);
    let mut mentions: Vec<Mention> = own.map(|found| Mention { range: found.range, access: found.access }).collect();
    mentions.dedup_by_key(|mention| mention.range);
    // A bestiary's file is no pliego, and has only the definition.
    if mentions.is_empty() && file.path(db) == home && !definition.name.is_empty() {
        mentions.push(Mention { range: definition.name, access: Access::Declaration });
    }
    mentions
}
