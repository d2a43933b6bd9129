//! Free text is never parsed, so an instruction written into a caption would be printed (§12.2).

use retablo_base::{Diagnostic, Fix, TextEdit, range};

use super::classify::Draft;
use super::suggest::shown;
use super::token::Class;
use super::wording::{Example, taught};
use super::{Kind, Line, Role};
use crate::text::say;

impl Draft<'_> {
    /// The warning for `arriba: pon: tira «SOL»`, or for `letrero: Hola hasta decir «adiós»`.
    pub fn printed_instruction(&self, line: &Line) -> Option<Diagnostic> {
        let (tokens, locale, end) = (&self.tokens, self.classifier.locale, self.tokens.len());
        if self.classifier.on_trial || !matches!(line.kind(), Kind::Caption | Kind::Placard | Kind::Terminal) {
            return None;
        }
        let text = line.body.part(Role::Text)?.range;
        let first = tokens.find(self.at, |at| tokens.start(at) == usize::from(text.start()));
        let places = || {
            let is_piece = |line: Line| matches!(line.kind(), Kind::Piece | Kind::Drawing | Kind::Chart | Kind::Sign);
            tokens.key(self.at) == "arriba" && self.trial(self.at, first, "").is_some_and(is_piece)
        };
        let until = end.checked_sub(3).filter(|&at| {
            at > first && tokens.source(at, at + 2) == "hasta decir" && tokens.class(at + 2) == Some(Class::Quote)
        });
        let (from, removed, why, example) = match until {
            _ if places() => (
                first,
                range(tokens.start(self.at), tokens.start(first)),
                say!(
                    locale,
                    "`arriba:` es un rótulo, no un sitio. Una pieza se coloca con una relación o a un lado.",
                    "`arriba:` is a caption, not a place. A piece is placed by a relation or to one side."
                ),
                "sobre «PUERTA»: pon: tira «SOL»",
            ),
            Some(at) => (
                at,
                range(tokens.list[at - 1].end, tokens.start(end)),
                say!(
                    locale,
                    "Tras los dos puntos todo es texto. Para que dure hasta una palabra, ponlo con `pon:`.",
                    "After the colon all is text. For it to last until a word, place it with `pon:`."
                ),
                "pon: texto «Vuelvo» hasta decir «adiós»",
            ),
            None => return None,
        };
        let (found, dropped) = (shown(tokens.source(from, end)), shown(&tokens.text[removed]));
        let message = say!(locale, "{found} saldrá escrito en pantalla", "{found} will be printed on screen");
        let fix = Fix::new(say!(locale, "Quitar {dropped}", "Remove {dropped}"), vec![TextEdit::delete(removed)]);
        let help = taught([Some(why)], Example::Line(example), locale);
        Some(Diagnostic::warning("W199", tokens.range(from, end), message).with_help(help).with_fix(fix))
    }
}
