//! Source for a web page.

use retablo_base::TokenClass;

use crate::Grammar;

/// Colours for the classes of [`coloured`], which follow the page's `color-scheme`.
pub const STYLESHEET: &str = include_str!("highlight.css");

/// The contents of a `<pre>`: the text, escaped, in spans with classes such as `hl-keyword`. No span
/// crosses a line break, so the result may be cut into lines.
pub fn coloured(grammar: &Grammar, text: &str) -> String {
    let mut html = String::new();
    for (piece, class) in grammar.pieces(text) {
        for (index, line) in piece.split('\n').enumerate() {
            html += if index > 0 { "\n" } else { "" };
            match class.filter(|_| !line.is_empty()) {
                Some(class) => html += &format!("<span class=\"hl-{}\">{}</span>", name(class), escaped(line)),
                None => html += &escaped(line),
            }
        }
    }
    html
}

/// Text for an element or for an attribute.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            _ => escaped.push(c),
        }
    }
    escaped
}

fn name(class: TokenClass) -> String {
    format!("{class:?}").to_lowercase()
}
