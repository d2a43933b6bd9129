//! A `.ips` file as a piece of the bestiary: its name is the file's, and its parameters are its inputs.
//! Only those are read here. The animatic compiles and runs it.

use std::path::Path;

use retablo_base::{Db, Diagnostic, File, Severity, TextRange, range};

use super::cards::BestiaryPiece;
use super::python::Signature;
use crate::ir::Drawing;
use crate::meaning::report::listing;
use crate::text::{nfc, say};

#[derive(Default)]
pub struct Outline<'a> {
    /// Where each is named, and its default as a pliego writes it.
    pub inputs: Vec<(TextRange, String)>,
    /// The first paragraph of the comment that opens the file.
    about: Vec<&'a str>,
}

pub fn is_prop(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ips"))
}

pub fn piece(db: &dyn Db, file: File) -> BestiaryPiece {
    let (path, text) = (file.path(db), file.text(db));
    let Outline { inputs, about } = outline(text);
    let name =
        nfc(&path.file_stem().unwrap_or_default().to_string_lossy()).replace(|c: char| !c.is_alphanumeric(), "_");
    let signature = Signature {
        positional: Some(inputs.len()),
        parameters: inputs.iter().map(|(name, _)| text[*name].to_owned()).collect(),
        defaults: inputs.into_iter().map(|(_, default)| Some(default)).collect(),
        takes_any_name: false,
    };
    BestiaryPiece {
        drawing: Drawing { name, prop: Some(path.to_owned()), ..Drawing::default() },
        signature: Some(signature),
        actions: Some(Vec::new()),
        docstring: (!about.is_empty()).then(|| about.join(" ")),
        ..BestiaryPiece::default()
    }
}

/// For the line that brings `files` in.
pub fn hint(db: &dyn Db, files: &[File], range: TextRange) -> Option<Diagnostic> {
    let props = files.iter().map(|file| file.path(db)).filter(|path| is_prop(path));
    let names: Vec<String> = props.filter_map(|path| Some(nfc(&path.file_name()?.to_string_lossy()))).collect();
    let (locale, listed) = (db.locale(), listing(names.iter().map(String::as_str)));
    let message =
        say!(locale, "solo retablo carga las piezas `.ips`: {listed}", "only retablo loads `.ips` pieces: {listed}");
    let help = say!(
        locale,
        "Otros intérpretes no las encontrarán. Para llevar allí el pliego, guarda cada una con `retablo render pieza.ips -o pieza.png` y ponla con `recorte:`.",
        "Other interpreters will not find them. To take the pliego there, save each with `retablo render piece.ips -o piece.png` and place it with `recorte:`.",
    );
    (!names.is_empty()).then(|| Diagnostic::new(Severity::Hint, "W199", range, message).with_help(help))
}

pub fn outline(text: &str) -> Outline<'_> {
    let comments =
        text.trim_start().lines().map_while(|line| Some(line.trim().strip_prefix("//")?.trim_matches(['/', ' '])));
    let mut outline = Outline { about: comments.take_while(|line| !line.is_empty()).collect(), ..Outline::default() };
    let tokens = tokens(text);
    for (index, window) in tokens.windows(4).enumerate() {
        let &[keyword, kind, name, equals] = window else { continue };
        if (&text[keyword], &text[equals]) == ("input", "=") && matches!(&text[kind], "i32" | "u32" | "f32" | "color") {
            let mut value =
                tokens[index + 4..].iter().map(|&token| &text[token]).filter(|token| !matches!(*token, "(" | "#"));
            let default = match value.next() {
                Some("-") => format!("-{}", value.next().unwrap_or_default()),
                literal => literal.unwrap_or_default().to_owned(),
            };
            outline.inputs.push((name, default));
        }
    }
    outline
}

/// Words, numbers and single signs, without comments or strings.
fn tokens(text: &str) -> Vec<TextRange> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        if let Some((open, close)) =
            [("//", "\n"), ("/*", "*/"), ("\"", "\"")].into_iter().find(|(open, _)| rest.starts_with(open))
        {
            at += rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len());
            continue;
        }
        let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        tokens.extend((!first.is_whitespace()).then(|| range(at, at + length)));
        at += length;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_are_found_outside_comments_and_strings() {
        let text = "// A lamp,\n// lit.\n//\n// More.\nimport \"input i32 a = 1\" as b\nasset lamp { /* input u32 c = 2 */\n\
                    input f32 glow=-(0.5); input color\n glass = #9dc // input i32 d = 3\n input u32 é";
        let outline = outline(text);
        let inputs: Vec<_> = outline.inputs.iter().map(|(name, default)| (&text[*name], default.as_str())).collect();
        assert_eq!((inputs, outline.about), (vec![("glow", "-0.5"), ("glass", "9dc")], vec!["A lamp,", "lit."]));
    }
}
