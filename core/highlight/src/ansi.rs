//! Source for a terminal, in the colours of its own theme. Red is left for errors.

use retablo_base::TokenClass;

use crate::Grammar;

/// The text with escape sequences added, and nothing else changed. Each line closes its own, so it
/// can be indented or shown alone. Controls in the text are the caller's to remove.
pub fn coloured(grammar: &Grammar, text: &str) -> String {
    grammar.pieces(text).into_iter().map(|(piece, class)| painted(piece, class)).collect()
}

pub fn painted(text: &str, class: Option<TokenClass>) -> String {
    let Some(style) = class.and_then(style) else { return text.to_owned() };
    let line =
        |line: &str| if line.trim().is_empty() { line.to_owned() } else { format!("\x1b[{style}m{line}\x1b[0m") };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

fn style(class: TokenClass) -> Option<&'static str> {
    Some(match class {
        TokenClass::Comment => "2",
        TokenClass::Keyword => "35",
        TokenClass::String => "32",
        TokenClass::Number | TokenClass::Constant => "33",
        TokenClass::Word | TokenClass::Type => "36",
        // Plain blue is too dark to read in many themes.
        TokenClass::Function => "94",
        TokenClass::Parameter | TokenClass::Member => "3",
        TokenClass::Name | TokenClass::Heading => "1",
        TokenClass::Operator | TokenClass::Variable => return None,
    })
}
