//! Tells what the parser understood of a line (§12.1).

use retablo_base::{Diagnostic, Explanation, Locale};

use super::words::{noun, place, with_line};
use crate::spec::{self, vocabulary};
use crate::syntax::{Kind, Line, Part, Role};
use crate::text::nfc;

/// `text` and `diagnostics` are those of the line's item.
pub(super) fn understood(line: &Line, text: &str, diagnostics: &[Diagnostic], locale: Locale) -> Explanation {
    let code = |source: &str| format!("`{}`", nfc(source).replace('`', "'"));
    let mut explanation = with_line(Explanation::new(nfc(&text[line.range])), line.kind(), None, locale);
    for prefix in &line.prefixes {
        if let Some(entry) = spec::lines().get(&prefix.kind) {
            explanation = explanation.fact(entry.title.get(locale), code(text[prefix.range].trim_end_matches(':')));
        }
    }
    let parts = &line.body.parts;
    for (index, part) in parts.iter().enumerate() {
        let stands_alone = parts.get(index + 1).is_none_or(|next| next.value == "·" || next.value == ")");
        let name = match part.role {
            Role::Keyword if index > 0 && stands_alone => Some(locale.pick("opción", "option")),
            _ => name_of(part, line.kind(), locale),
        };
        if let Some(name) = name {
            explanation = explanation.fact(name, code(part.spelling.unwrap_or(&text[part.range])));
        }
    }
    if let Some(at) = place(line.place, locale).filter(|_| !matches!(line.kind(), Kind::Unknown | Kind::Prose)) {
        explanation = explanation.fact(locale.pick("dónde va", "where it goes"), at);
    }
    for diagnostic in diagnostics.iter().filter(|diagnostic| line.range.contains_range(diagnostic.range)) {
        let help = diagnostic.help.as_deref().unwrap_or_default();
        explanation = explanation.prose(format!("{}: {}. {help}", diagnostic.code, diagnostic.message));
    }
    explanation
}

fn name_of(part: &Part, kind: Kind, locale: Locale) -> Option<&'static str> {
    let (spanish, english) = match (part.role, kind) {
        (Role::Word("PREPOSICION"), _) | (Role::Keyword | Role::Mark | Role::Article | Role::Error, _) => return None,
        (Role::Word(name), _) => return Some(noun(vocabulary(name), locale)),
        (Role::Subject, _) => ("sujeto", "subject"),
        (Role::Object, Kind::Movement) => ("destino", "destination"),
        (Role::Object, _) => ("se refiere a", "refers to"),
        (Role::Verb, _) => ("acción de su ficha", "action of its card"),
        (Role::Speaker, Kind::Dialogue) => ("habla", "speaker"),
        (Role::Speaker | Role::Name, _) => ("nombre", "name"),
        (Role::Alias, _) => ("alias", "alias"),
        (Role::Id, _) => ("identificador", "id"),
        (Role::Quote, Kind::Event) | (Role::Argument, _) => ("argumento", "argument"),
        (Role::Quote | Role::Text, _) => ("texto", "text"),
        (Role::Anchor, _) => ("al decir", "on saying"),
        (Role::Until, _) => ("dura hasta decir", "lasts until saying"),
        (Role::Scene, _) => ("escena", "scene"),
        (Role::Title, _) => ("título", "title"),
        (Role::Path, _) => ("ruta", "path"),
        (Role::Sound | Role::Cue, _) => ("sonido", "sound"),
        (Role::Number, _) => ("número", "number"),
        (Role::Time, _) => ("instante", "time"),
        (Role::Epoch, _) => ("época", "epoch"),
        (Role::Letter, _) => ("letra", "letter"),
        (Role::Parameter, _) => ("clave", "key"),
        (Role::Value, _) => ("valor", "value"),
    };
    Some(locale.pick(spanish, english))
}
