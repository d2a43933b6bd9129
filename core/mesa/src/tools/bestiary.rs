//! `mesa bestiario`: the pieces that a pliego can see, and the exact lines that ask for them (§12.1).

use retablo_base::{Db, File, Locale, Severity};

use crate::meaning::report::Report;
use crate::meaning::{Cast, cast_line, is_keyword};
use crate::project::{BestiaryPiece, bestiary, declarations};
use crate::spec::vocabulary;
use crate::text::{normalize, say};

/// Only the lines to copy into a pliego are indented this far.
const LINE: &str = "\n    ";

pub fn report(db: &dyn Db, file: File) -> String {
    let (locale, bestiary) = (db.locale(), bestiary(db, file));
    let cast = Cast::gather(db, file, &mut Report::new(locale));
    let mut paragraphs = Vec::new();
    if bestiary.has_gap {
        let told = declarations(db, file).flat_map(|(_, declared)| &declared.diagnostics);
        let told = told.filter(|diagnostic| diagnostic.severity != Severity::Hint);
        let reasons: String = told.map(|diagnostic| format!("\n  {}", diagnostic.message)).collect();
        paragraphs.push(say!(
            locale,
            "Pueden faltar piezas, porque el bestiario no se ha leído entero.{reasons}",
            "Pieces may be missing, since not all of the bestiary could be read.{reasons}"
        ));
    }
    for piece in bestiary.names().filter_map(|name| bestiary.find(&normalize(name))) {
        let is_its_piece = |own: &std::sync::Arc<BestiaryPiece>| own.drawing.name == piece.drawing.name;
        let actor = cast.members.iter().find(|member| member.piece.is_some_and(is_its_piece));
        paragraphs.push(describe(locale, piece, actor.map(|member| member.name.text.as_str())));
    }
    if paragraphs.is_empty() {
        paragraphs.push(say!(
            locale,
            "Este pliego no ve ninguna pieza propia. Cada `def` de un bestiario es una, y se declara en el preámbulo con `PIEZAS piezas/`. Una foto basta para hacer otra: `MARIONETA abuela · de la foto abuela.jpg`.",
            "This pliego sees no pieces of its own. Each `def` of a bestiary is one, declared in the preamble with `PIEZAS piezas/`. A photograph is enough for another: `MARIONETA abuela · de la foto abuela.jpg`."
        ));
    }
    let house = vocabulary("DECORADO").spellings().filter(|set| bestiary.find(&normalize(set)).is_none());
    let sets: String = house.map(|set| format!("{LINE}FONDO {set} · {}", distance(set))).collect();
    paragraphs.push(say!(
        locale,
        "Decorados de la casa\n  No necesitan bestiario. Van bajo la cabecera de un capítulo o de una escena:{sets}",
        "The house's sets\n  They need no bestiary. They go under the head of a chapter or a scene:{sets}"
    ));
    paragraphs.join("\n\n") + "\n"
}

fn distance(set: &str) -> &'static str {
    match set {
        "cielo" | "luna" => "en el cielo",
        "sierra" | "ciudad" => "al fondo",
        _ => "a media distancia",
    }
}

/// `actor` is its name in the cast, if it has one.
fn describe(locale: Locale, piece: &BestiaryPiece, actor: Option<&str>) -> String {
    let drawing = &piece.drawing;
    let title = drawing.title.as_ref().map(|title| format!(", «{title}»")).unwrap_or_default();
    let mut lines = vec![format!("{}{title} ({})", drawing.name, kind(locale, piece))];
    let description = drawing.description.as_ref().or(piece.docstring.as_ref());
    lines.extend(description.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")));
    let listed = |title: &str, items: &[String]| (!items.is_empty()).then(|| format!("{title}: {}", items.join(" · ")));
    lines.extend(listed(locale.pick("Parámetros", "Parameters"), &parameters(locale, piece)));
    lines.extend(listed(locale.pick("Partes", "Parts"), &drawing.parts));
    let call = call(piece);
    lines.push(say!(locale, "Para ponerla, en un clip:{LINE}{call}", "To place it, in a clip:{LINE}{call}"));
    let is_born = |pose: &&String| !piece.stills.contains(&pose.replace('_', " "));
    if let Some(pose) = piece.poses.iter().flatten().min_by_key(is_born).filter(|pose| is_writable(pose)) {
        let pose = pose.replace(' ', "_");
        lines.push(say!(
            locale,
            "Para que empiece en una pose:{LINE}{call} pose={pose}",
            "To start it in a pose:{LINE}{call} pose={pose}"
        ));
    }
    lines.extend(acting(locale, piece, actor));
    lines.join("\n  ")
}

fn kind(locale: Locale, piece: &BestiaryPiece) -> &'static str {
    match piece.drawing.level.as_deref().map(normalize).as_deref() {
        _ if piece.drawing.prop.is_some() => {
            locale.pick("dibujo .ips, solo en retablo", ".ips drawing, only in retablo")
        }
        Some("marioneta") if piece.signature.is_none() => locale.pick("marioneta de foto", "photo puppet"),
        Some("marioneta") => locale.pick("marioneta", "puppet"),
        Some("personaje") => locale.pick("personaje", "character"),
        Some("partes") => locale.pick("dibujo con partes", "drawing with parts"),
        _ if piece.actions.as_ref().is_some_and(|actions| !actions.is_empty()) => locale.pick("marioneta", "puppet"),
        _ => locale.pick("dibujo", "drawing"),
    }
}

fn parameters(locale: Locale, piece: &BestiaryPiece) -> Vec<String> {
    let Some(signature) = &piece.signature else { return Vec::new() };
    let shown = |(name, default): (&String, &Option<String>)| match default {
        Some(default) => format!("{name}={default}"),
        None => say!(locale, "{name} (obligatorio)", "{name} (required)"),
    };
    let mut all: Vec<String> = signature.parameters.iter().zip(&signature.defaults).map(shown).collect();
    all.extend(signature.positional.is_none().then(|| say!(locale, "más, sin nombre", "more, by position")));
    all.extend(signature.takes_any_name.then(|| say!(locale, "más, con nombre", "more, by name")));
    all
}

/// The line that places it, with a blank for each parameter that has no default.
fn call(piece: &BestiaryPiece) -> String {
    let parameters = piece.signature.iter().flat_map(|signature| signature.parameters.iter().zip(&signature.defaults));
    let required = parameters.filter(|(name, default)| default.is_none() && *name != "pose");
    required.fold(format!("python: {}", piece.drawing.name), |call, (name, _)| format!("{call} {name}=«…»"))
}

fn is_writable(name: &str) -> bool {
    !name.trim().is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == ' ' || c == '_')
}

fn acting(locale: Locale, piece: &BestiaryPiece, actor: Option<&str>) -> Vec<String> {
    let actions = match &piece.actions {
        Some(actions) if !actions.is_empty() => actions,
        Some(_) => {
            return vec![say!(locale, "No declara acciones: solo se mueve.", "It declares no actions: it only moves.")];
        }
        None => {
            return vec![say!(
                locale,
                "No tiene una ficha que se pueda leer, así que sus poses y acciones no se comprueban.",
                "It has no card that can be read, so its poses and actions are not checked."
            )];
        }
    };
    let (new_name, declaration) = cast_line(&piece.drawing.name);
    let mut lines = Vec::new();
    if actor.is_none() {
        lines.push(say!(
            locale,
            "Para actuar necesita un nombre, en el preámbulo:{LINE}{declaration}",
            "To act it needs a name, in the preamble:{LINE}{declaration}"
        ));
    }
    // An article keeps a line from being read as a keyword's.
    let actor = match actor {
        Some(name) if is_keyword(name) => {
            let is_feminine = normalize(name).ends_with(['a', 'z']) || normalize(name) == "mano";
            format!("{} {name}", if is_feminine { "la" } else { "el" })
        }
        Some(name) => name.to_owned(),
        None => new_name,
    };
    let mut groups = [const { String::new() }; 3];
    for action in actions.iter().filter(|action| is_writable(action)) {
        let group = if piece.cycles.contains(action) { 1 } else { 2 * usize::from(piece.stills.contains(action)) };
        groups[group] += &format!("{LINE}{actor} {action}");
    }
    let titles = [locale.pick("Acciones", "Actions"), locale.pick("Ciclos", "Cycles"), "Poses"];
    let groups = titles.into_iter().zip(groups).filter(|(_, group)| !group.is_empty());
    lines.extend(groups.map(|(title, group)| format!("{title}:{group}")));
    lines
}
