//! A file's tokens, kept by paragraph, so that an edit lexes only its own.

use retablo_base::{Db, TextSize, offset};

use crate::syntax::{Kind, Token, lex};

#[salsa::interned]
struct Paragraph<'db> {
    #[returns(deref)]
    text: String,
}

#[derive(PartialEq)]
struct Lexed {
    tokens: Vec<Token>,
    /// A later paragraph may close its comment, which is the only token that can span lines.
    is_open: bool,
}

#[salsa::tracked]
fn lex_paragraph<'db>(db: &'db dyn Db, paragraph: Paragraph<'db>) -> Lexed {
    let tokens = lex(paragraph.text(db));
    Lexed { is_open: tokens.iter().any(|token| token.kind == Kind::UnclosedComment), tokens }
}

/// The same as [`lex`] gives. Only for a query to call, or salsa would keep the paragraphs for good.
pub fn tokens<'db>(db: &'db dyn Db, text: &str) -> impl Iterator<Item = Token> + use<'db> {
    let lexed = |text: &str| lex_paragraph(db, Paragraph::new(db, text));
    let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    let ends = breaks.filter(|&next| text[next..].starts_with('\n')).chain([text.len()]);
    let (mut paragraphs, mut start) = (Vec::<(TextSize, &Lexed)>::new(), 0);
    for end in ends {
        let paragraph = lexed(&text[start..end]);
        if paragraph.is_open {
            paragraphs.push((offset(start), lexed(&text[start..])));
            break;
        }
        paragraphs.push((offset(start), paragraph));
        start = end;
    }
    paragraphs.into_iter().flat_map(|(start, Lexed { tokens, .. })| {
        tokens.iter().map(move |&token| Token { range: token.range + start, ..token })
    })
}

#[cfg(test)]
mod tests {
    use retablo_base::Database;

    use super::*;

    #[test]
    fn paragraphs_give_the_tokens_of_the_whole() {
        const PIECES: [&str; 8] = ["\n", "\n\n", " a", "/*", "*/", "//", "\"", "\u{a0}"];
        let db = Database::default();
        for number in 0..PIECES.len().pow(5) {
            let text = [0, 1, 2, 3, 4].map(|place| PIECES[number / PIECES.len().pow(place) % PIECES.len()]).concat();
            assert_eq!(tokens(&db, &text).collect::<Vec<_>>(), lex(&text), "{text:?}");
        }
    }
}
