//! `python:`, `FONDO` and `DELANTE` against the bestiary (§12.2, §15.8).

use retablo_base::{Db, Diagnostic, Locale};

use super::lists::{DIRECTION, entry};
use super::report::{Name, fault, guessing, listing};
use crate::project::{Bestiary, BestiaryPiece, Stranger, bestiary};
use crate::spec::vocabulary;
use crate::syntax::{Item, Kind, Line, Phrase, Role};
use crate::text::{normalize, say};

/// Each unknown name is compared with this many pieces at most.
const MOST_CANDIDATES: usize = 1000;

pub fn check(db: &dyn Db, item: Item<'_>, line: &Line) -> Option<Diagnostic> {
    let is_set = matches!(line.kind(), Kind::Backdrop | Kind::Foreground);
    if line.faulty || !(is_set || line.kind() == Kind::Drawing) {
        return None;
    }
    let (name, bestiary) = (Name::from(line.body.part(Role::Name)?), bestiary(db, item.file(db)));
    match bestiary.find(&name.key) {
        Some(piece) => arguments(db.locale(), piece, &line.body).or_else(|| pose(db.locale(), piece, &line.body)),
        None if bestiary.has_gap => None,
        None if is_set => entry("DECORADO", &name.key).is_none().then(|| unknown_set(db.locale(), &name, bestiary)),
        None => Some(unknown_piece(db.locale(), &name, bestiary)),
    }
}

fn unknown_set(locale: Locale, name: &Name, bestiary: &Bestiary) -> Diagnostic {
    let (text, house) = (&name.text, vocabulary("DECORADO").spellings());
    let sets = listing(house.clone());
    let message = say!(locale, "no hay ningún decorado «{text}»", "there is no set «{text}»");
    let help = say!(
        locale,
        "Un decorado es una pieza del bestiario o uno de los de la casa: {sets}. Por ejemplo: `FONDO sierra · lejos`.",
        "A set is a piece of the bestiary or one of the house's: {sets}. For example: `FONDO sierra · lejos`.",
    );
    guessing(fault("E022", name.range, message, help), locale, name, house.chain(bestiary.names()))
}

fn unknown_piece(locale: Locale, name: &Name, bestiary: &Bestiary) -> Diagnostic {
    let (text, pieces) = (&name.text, listing(bestiary.names()));
    let key = name.key.replace(' ', "_");
    let message = say!(locale, "«{text}» no está en el bestiario", "«{text}» is not in the bestiary");
    let help = match (pieces.is_empty(), bestiary.is_declared) {
        _ if let Some(Stranger::Class) = bestiary.stranger(&name.key) => say!(
            locale,
            "Es una clase, y solo es pieza un `def` de primer nivel. Añade uno que la construya: `def {key}(alto=2.0):`.",
            "It is a class, and only a top-level `def` is a piece. Add one that builds it: `def {key}(alto=2.0):`.",
        ),
        _ if let Some(Stranger::Imported(module)) = bestiary.stranger(&name.key) => say!(
            locale,
            "El bestiario lo importa de `{module}`, pero se lee sin ejecutarlo y solo cuentan sus propios `def`. Declara también ese archivo, o su carpeta entera: `PIEZAS piezas/`.",
            "The bestiary imports it from `{module}`, but it is read without being run, and only its own `def`s count. Declare that file too, or its whole folder: `PIEZAS piezas/`.",
        ),
        (false, _) => say!(
            locale,
            "`python:` pone una pieza del bestiario, y las suyas son: {pieces}. Para tener esta, añádele `def {key}(alto=2.0):`.",
            "`python:` places a piece of the bestiary, and its pieces are: {pieces}. To have this one, add `def {key}(alto=2.0):` to it.",
        ),
        (true, true) => say!(
            locale,
            "El bestiario no tiene piezas. Cada `def` de primer nivel es una: `def {text}(alto=2.0):`.",
            "The bestiary has no pieces. Each top-level `def` is one: `def {text}(alto=2.0):`.",
        ),
        (true, false) => say!(
            locale,
            "El pliego no declara ninguno. Añade `PIEZAS piezas/` al preámbulo, o haz una marioneta: `MARIONETA {text} · de la foto {text}.jpg`.",
            "The pliego declares none. Add `PIEZAS piezas/` to the preamble, or make a puppet: `MARIONETA {text} · de la foto {text}.jpg`.",
        ),
    };
    guessing(fault("E050", name.range, message, help), locale, name, bestiary.names().take(MOST_CANDIDATES))
}

fn arguments(locale: Locale, piece: &BestiaryPiece, call: &Phrase) -> Option<Diagnostic> {
    let (signature, name) = (piece.signature.as_ref()?, &piece.drawing.name);
    let own = || signature.parameters.iter().map(String::as_str);
    let help = || match listing(own()) {
        list if list.is_empty() => {
            say!(locale, "Basta con su nombre: `python: {name}`.", "Its name is enough: `python: {name}`.")
        }
        list => say!(
            locale,
            "Sus parámetros son: {list}. Van tras el nombre, por orden o con su `=`: `python: {name} alto=2`.",
            "Its parameters are: {list}. They follow the name, in order or with their `=`: `python: {name} alto=2`.",
        ),
    };
    if let Some(most) = signature.positional
        && let Some(extra) = call.all(Role::Argument).nth(most)
    {
        let message = say!(
            locale,
            "sobra este argumento: «{name}» admite {most} sin nombre",
            "one argument too many: «{name}» takes {most} by position"
        );
        return Some(fault("E052", extra.range, message, help()));
    }
    let accepted = || own().chain(DIRECTION.common_arguments.iter().map(String::as_str));
    let mut named = call.all(Role::Parameter).filter(|_| !signature.takes_any_name).map(Name::from);
    let stray = named.find(|parameter| accepted().all(|known| normalize(known) != parameter.key))?;
    let text = &stray.text;
    let message = say!(locale, "«{name}» no tiene el parámetro «{text}»", "«{name}» has no parameter «{text}»");
    Some(guessing(fault("E052", stray.range, message, help()), locale, &stray, accepted()))
}

fn pose(locale: Locale, piece: &BestiaryPiece, call: &Phrase) -> Option<Diagnostic> {
    let mut from_pose = call.parts.iter().skip_while(|part| part.role != Role::Parameter || part.key() != "pose");
    let pose = Name::from(from_pose.find(|part| part.role == Role::Value)?);
    let (poses, name, text) = (piece.poses.as_ref()?, &piece.drawing.name, &pose.text);
    if poses.iter().any(|known| normalize(known) == pose.key.trim_matches(['"', '\''])) {
        return None;
    }
    let message = say!(locale, "«{name}» no tiene la pose «{text}»", "«{name}» has no pose «{text}»");
    let help = match listing(poses.iter().map(String::as_str)) {
        list if list.is_empty() => say!(
            locale,
            "Su ficha no declara ninguna. Quita `pose=`, o añádela a las `poses` de la ficha.",
            "Its card declares none. Drop `pose=`, or add it to the card's `poses`.",
        ),
        list => {
            let first = poses[0].replace(' ', "_");
            say!(
                locale,
                "Una pieza solo empieza en una pose de su ficha: {list}. Por ejemplo: `python: {name} pose={first}`.",
                "A piece starts only in a pose of its card: {list}. For example: `python: {name} pose={first}`.",
            )
        }
    };
    let writable: Vec<String> = poses.iter().map(|pose| pose.replace(' ', "_")).collect();
    Some(guessing(
        fault(piece.code("E051"), pose.range, message, help),
        locale,
        &pose,
        writable.iter().map(String::as_str),
    ))
}
