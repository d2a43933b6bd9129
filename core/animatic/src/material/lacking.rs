//! A warning on each line that has a character for which this machine has no font.

use retablo_base::{Diagnostic, Locale, TextRange};
use retablo_canvas::missing_characters;
use retablo_mesa::ir::{Script, Verb};

/// The most characters that one warning names.
const NAMED: usize = 6;

pub fn missing_glyphs(script: &Script, locale: Locale) -> Vec<Diagnostic> {
    let mut lines: Vec<(TextRange, Vec<char>)> = Vec::new();
    let mut read = |text: &str, range: TextRange| {
        let missing: Vec<char> = missing_characters(text).collect();
        lines.extend((!missing.is_empty()).then_some((range, missing)));
    };
    script.cast.iter().for_each(|member| read(&member.name, member.range));
    for unit in &script.units {
        unit.title.iter().chain(&unit.giant).for_each(|text| read(text, unit.range));
    }
    script.scenes.iter().for_each(|scene| read(scene.title.as_deref().unwrap_or_default(), scene.range));
    script.pieces.iter().for_each(|piece| read(&piece.kind.text().unwrap_or_default(), piece.range));
    for action in script.beats.iter().flat_map(|beat| &beat.actions) {
        if let Verb::Say(speech) = &action.verb {
            read(&speech.text, action.range);
        }
    }
    // The title and the colophon are drawn together, on the last page.
    script.title.iter().chain(&script.colophon).for_each(|text| read(text, script.final_silence.range));
    lines.sort_by_key(|(range, _)| (range.start(), range.end()));
    let warn = |same: &[(TextRange, Vec<char>)]| warning(same[0].0, same.iter().flat_map(|line| &line.1), locale);
    lines.chunk_by(|one, next| one.0 == next.0).map(warn).collect()
}

fn warning<'a>(range: TextRange, missing: impl Iterator<Item = &'a char>, locale: Locale) -> Diagnostic {
    let mut names: Vec<String> = Vec::new();
    for name in missing.map(|character| format!("`{character}` (U+{:04X})", u32::from(*character))) {
        if !names.contains(&name) && names.len() < NAMED {
            names.push(name);
        }
    }
    let names = names.join(", ");
    let message = locale.pick(
        format!("Ninguna fuente de este equipo dibuja {names}: en su lugar sale una caja vacía"),
        format!("No font on this machine draws {names}, so an empty box shows instead"),
    );
    Diagnostic::warning("W199", range, message).with_help(locale.pick(
        "Instala una fuente que tenga esa escritura, como las Noto, y reinicia retablo. Los emojis en color no sirven.",
        "Install a font that has that script, such as one of the Noto family, and restart retablo. Colour emoji fonts do not count.",
    ))
}
