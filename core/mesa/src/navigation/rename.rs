//! Renames a thing in every pliego that names it, or says why it cannot be done.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::{Access, Change, Db, File, Move, TextEdit, TextRange, TextSize};

use super::index::{Occurrence, Sort, Thing, occurrence_at, occurrences};
use super::proof::Proof;
use super::spelling::Respelling;
use crate::project::files::entries;
use crate::project::{sidecar, sound_stem};
use crate::syntax::token::unquote;
use crate::text::{file_name, is_space, nfc, normalize, say, trim};

/// In bytes, so that a sound's file stays within any disk's limit.
const LONGEST_STEM: usize = 240;

pub(super) fn renamable(db: &dyn Db, file: File, cursor: TextSize) -> Option<Result<TextRange, String>> {
    let origin = occurrence_at(db, file, cursor)?;
    Some(tied(db, origin, &[file]).map(|_| origin.range))
}

pub(super) fn rename(
    db: &dyn Db,
    file: File,
    cursor: TextSize,
    name: &str,
    project: &[File],
) -> Result<Change, String> {
    let locale = db.locale();
    let Some(origin) = occurrence_at(db, file, cursor) else {
        return Err(say!(locale, "aquí no hay ningún nombre", "there is no name here"));
    };
    let others = project.iter().copied().filter(|&other| other != file);
    // Only a cast and a sound can be shared between pliegos.
    let is_shared = matches!(origin.thing.sort, Sort::Speaker | Sort::Alias | Sort::Puppet | Sort::Sound);
    let project: Vec<File> = [file].into_iter().chain(others.filter(|_| is_shared)).collect();
    let things = tied(db, origin, &project)?;
    let (typed, old) = (checked(db, name, origin.thing.sort)?, &origin.thing.text);
    let respelling = Respelling::typed_over(file.text(db), origin, old, &typed);
    let is_renamed = |occurrence: &&Occurrence| things.contains(&occurrence.thing);
    let key = normalize(&respelling.new);
    // A sound's new name may hide another sound from a pliego that never names this one.
    let is_hidden = |other: &Occurrence| origin.thing.sort == Sort::Sound && normalize(&other.thing.text) == key;
    let is_affected = |file: &&File| occurrences(db, **file).iter().any(|found| is_renamed(&found) || is_hidden(found));
    let affected: Vec<File> = project.iter().filter(is_affected).copied().collect();

    let mut edits: BTreeMap<PathBuf, Vec<TextEdit>> = BTreeMap::new();
    for &pliego in &affected {
        demand_free(db, pliego, &things, &respelling.new)?;
        for occurrence in occurrences(db, pliego).iter().filter(is_renamed) {
            demand_fragment(db, occurrence, &respelling.new)?;
            if let Some(edit) = respelling.edit(occurrence.file.text(db), occurrence) {
                edits.entry(occurrence.file.path(db).to_owned()).or_default().push(edit);
            }
        }
    }
    for edits in edits.values_mut() {
        edits.sort_by_key(|edit| edit.range.start());
        edits.dedup_by_key(|edit| edit.range.end());
    }
    let moves = if origin.thing.sort == Sort::Sound { sound_moves(db, &origin.thing, &typed)? } else { Vec::new() };
    let change = Change { edits: edits.into_iter().collect(), moves };
    if change != Change::default() {
        let proof = Proof::new(db, &change, &things, &respelling.new);
        affected.iter().try_for_each(|&pliego| proof.holds_for(pliego, pliego == file)).map_err(|why| {
            say!(locale, "«{old}» no puede llamarse «{typed}»: {why}", "«{old}» cannot be called «{typed}»: {why}")
        })?;
    }
    Ok(change)
}

/// All that must change together: an alias names its puppet, which another pliego's cast may name too.
fn tied(db: &dyn Db, origin: &Occurrence, project: &[File]) -> Result<Vec<Arc<Thing>>, String> {
    let (mut things, mut next) = (vec![origin.thing.clone()], 0);
    while let Some(thing) = things.get(next).cloned() {
        next += 1;
        if let Some(why) = fixed(db, &thing, &origin.thing) {
            return Err(why);
        }
        let is_cast = |thing: &Thing| matches!(thing.sort, Sort::Speaker | Sort::Alias | Sort::Puppet | Sort::Drawing);
        for all in project.iter().filter(|_| is_cast(&thing)).map(|&file| occurrences(db, file)) {
            let together = all.chunk_by(|a, b| (a.file, a.range) == (b.file, b.range));
            for other in together.filter(|same| same.iter().any(|one| one.thing == thing)).flatten() {
                if !things.contains(&other.thing) {
                    things.push(other.thing.clone());
                }
            }
        }
    }
    Ok(things)
}

/// Why a thing's name is not the pliego's to change.
fn fixed(db: &dyn Db, thing: &Thing, origin: &Thing) -> Option<String> {
    let (locale, text, speaker) = (db.locale(), &thing.text, &origin.text);
    let home = thing.home.file_name().unwrap_or_default().display();
    Some(match thing.sort {
        Sort::Drawing if origin.sort == Sort::Speaker => say!(
            locale,
            "{speaker} es la pieza «{text}» por llamarse como ella. Añade antes `, alias: {text}` a su línea del reparto.",
            "{speaker} is the piece «{text}» because it has its name. First add `, alias: {text}` to its cast line."
        ),
        Sort::Drawing if thing.name.is_empty() => say!(
            locale,
            "«{text}» se llama como su ficha. Cambia el nombre del archivo «{home}», y el pliego lo seguirá.",
            "«{text}» is named after its card. Rename the file «{home}», and the pliego will follow."
        ),
        Sort::Drawing | Sort::Trait => say!(
            locale,
            "«{text}» se define en «{home}», y retablo no cambia un bestiario: no ve qué otro código usa ese nombre.",
            "«{text}» is defined in «{home}», and retablo does not edit a bestiary: it cannot see what other code uses that name."
        ),
        Sort::Media | Sort::File => {
            let name = file_name(text);
            say!(
                locale,
                "«{name}» es un archivo. Cámbiale el nombre en el explorador del editor, y el pliego lo seguirá.",
                "«{name}» is a file. Rename it in the editor's explorer, and the pliego will follow."
            )
        }
        Sort::Spoken => say!(
            locale,
            "«{text}» es parte de lo que dice la voz: cambiarlo cambia la película.",
            "«{text}» is part of what the voice says: changing it changes the film."
        ),
        Sort::Passage => say!(
            locale,
            "Son palabras de una frase o de un diagrama, no un nombre: cambiarlas cambia la película.",
            "These are words of a sentence or a chart, not a name: changing them changes the film."
        ),
        Sort::Set => say!(
            locale,
            "«{text}» dice qué se dibuja: con otro nombre sería otra cosa.",
            "«{text}» says what is drawn: with another name it would be something else."
        ),
        Sort::Ordinal => say!(
            locale,
            "«{text}» es el lugar de su clip. Para darle un nombre, escríbelo en su cabecera: `* llegada_1 giro`.",
            "«{text}» is its clip's position. To give it a name, write one in its head: `* llegada_1 giro`."
        ),
        _ => return None,
    })
}

/// The name as it would be written.
fn checked(db: &dyn Db, name: &str, sort: Sort) -> Result<String, String> {
    let (locale, name) = (db.locale(), trim(name));
    let name = if name.starts_with('«') && name.ends_with('»') { unquote(name) } else { name };
    let is_illegal =
        |c: &char| c.is_control() || "«»".contains(*c) || (sort == Sort::Sound && "/\\:*?\"<>|".contains(*c));
    if let Some(illegal) = name.chars().find(is_illegal) {
        let illegal = if illegal.is_control() { illegal.escape_default().to_string() } else { illegal.to_string() };
        return Err(say!(locale, "un nombre no puede llevar `{illegal}`", "a name cannot hold `{illegal}`"));
    }
    let name = nfc(&name.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "));
    if name.is_empty() {
        return Err(say!(locale, "el nombre está vacío", "the name is empty"));
    }
    if sort == Sort::Sound && (name.len() > LONGEST_STEM || name.starts_with('.') || sound_stem(&name).is_some()) {
        return Err(say!(
            locale,
            "un sonido se llama como su archivo: sin extensión, sin punto delante y en {LONGEST_STEM} bytes como mucho",
            "a sound is named as its file is: with no extension, no leading dot, and at most {LONGEST_STEM} bytes"
        ));
    }
    Ok(name)
}

/// Refuses a name that something of the same sort has, even if no line would yet confuse the two.
fn demand_free(db: &dyn Db, pliego: File, things: &[Arc<Thing>], new: &str) -> Result<(), String> {
    let (locale, key, thing) = (db.locale(), normalize(new), &things[0]);
    let is_recorded = |id| sidecar(db, pliego).is_some_and(|sidecar| sidecar.take(id).is_some());
    if let Some(id) = [&*thing.text, new].into_iter().find(|id| thing.sort == Sort::Beat && is_recorded(id)) {
        return Err(say!(
            locale,
            "hay una voz grabada para «{id}», y el clip la encuentra por ese nombre",
            "there is a recorded voice for «{id}», and a clip finds it by that name"
        ));
    }
    let family = |sort| match sort {
        Sort::Chapter => Sort::Scene,
        Sort::Alias | Sort::Puppet => Sort::Speaker,
        other => other,
    };
    // A speaker may have its own alias or puppet for a name.
    let is_apart = |other: &Thing| {
        other.sort == thing.sort || things.iter().all(|own| own.whole != other.whole) && other.sort != Sort::Puppet
    };
    let is_rival = |other: &&Occurrence| {
        let is_alike = other.access == Access::Declaration && family(other.thing.sort) == family(thing.sort);
        is_alike && !things.contains(&other.thing) && normalize(&other.thing.text) == key && is_apart(&other.thing)
    };
    let may_repeat = thing.sort == Sort::Text || key == normalize(&thing.text);
    let Some(rival) = occurrences(db, pliego).iter().find(is_rival).filter(|_| !may_repeat) else { return Ok(()) };
    let (place, text) = (place(db, rival), &rival.thing.text);
    Err(say!(locale, "«{text}» ya existe, en {place}", "«{text}» already exists, at {place}"))
}

fn demand_fragment(db: &dyn Db, occurrence: &Occurrence, new: &str) -> Result<(), String> {
    let holds = |name: &str, fragment: &str| normalize(name).contains(fragment);
    let lost = occurrence
        .fragment
        .as_ref()
        .filter(|fragment| holds(&occurrence.thing.text, fragment) && !holds(new, fragment));
    let Some(fragment) = lost.map(|fragment| fragment.to_uppercase()) else { return Ok(()) };
    let place = place(db, occurrence);
    Err(say!(
        db.locale(),
        "{place} necesita «{fragment}», que no está en «{new}»",
        "{place} needs «{fragment}», which is not in «{new}»"
    ))
}

/// Every file of that sound, whatever its extension: one left behind would still answer to the old name.
fn sound_moves(db: &dyn Db, sound: &Thing, stem: &str) -> Result<Vec<Move>, String> {
    let Some(folder) = sound.home.parent() else { return Ok(Vec::new()) };
    let (old, new, mut moves) = (normalize(&sound.text), normalize(stem), Vec::<Move>::new());
    for entry in entries(db, folder) {
        let (name, Some(own)) = (&entry.name, sound_stem(&entry.name)) else { continue };
        let to = folder.join(format!("{stem}{}", &name[own.len()..]));
        let is_own = normalize(own) == old;
        if if is_own { moves.iter().any(|other| other.to == to) } else { normalize(own) == new } {
            return Err(say!(
                db.locale(),
                "ya hay un archivo «{name}» en esa carpeta",
                "that folder already has a file «{name}»"
            ));
        }
        moves.extend(is_own.then(|| Move { from: folder.join(name), to }));
    }
    moves.retain(|one| one.from != one.to);
    Ok(moves)
}

/// `casa.mesa:12`
pub(super) fn place(db: &dyn Db, occurrence: &Occurrence) -> String {
    let line = occurrence.file.line_number(db, occurrence.range.start());
    format!("{}:{line}", occurrence.file.path(db).file_name().unwrap_or_default().display())
}
