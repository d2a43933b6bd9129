//! Slips that concern a whole line, which no single wrong word explains: the habits of Markdown,
//! of screenplays and of code, and parts that are right but out of their order.

use retablo_base::{Diagnostic, Fix, TextEdit, offset, range};

use super::classify::Draft;
use super::pattern::literals;
use super::shape::is_article;
use super::suggest::{change, shown};
use super::token::unquote;
use super::{Kind, Role};
use crate::spec::vocabulary;
use crate::text::{is_capitals, say};

impl Draft<'_> {
    /// Improves what was found, once the line has been read.
    pub fn reconsider(&mut self) {
        if self.classifier.on_trial || self.found.is_empty() || self.at == self.tokens.len() {
            return;
        }
        if self.trailing_comment().or_else(|| self.nested_quotes()).is_some() {
            return;
        }
        let (body, locale) = (self.tokens.range(self.at, self.tokens.len()), self.classifier.locale);
        let is_open = |found: &Diagnostic| {
            body.contains_range(found.range)
                && (found.is_error() || found.code == "W125")
                && !found.fixes.iter().any(|fix| fix.certain)
        };
        let Some(index) = self.found.iter().position(is_open) else { return };
        if let Some(line) = self.rewritings().into_iter().flatten().find(|line| self.is_sound(line)) {
            self.found[index].fixes.insert(0, change(body, &line, locale));
        }
    }

    /// Whether a text would be a good line in place of this one's body.
    fn is_sound(&self, text: &str) -> bool {
        self.trial(self.at, self.tokens.len(), text).is_some_and(|line| {
            let subject = line.body.part(Role::Subject).filter(|_| line.kind() != Kind::ClipHead);
            subject.is_none_or(|subject| self.classifier.names.known(&subject.value).is_some())
        })
    }

    /// What the line might have been meant to be, the likeliest first.
    fn rewritings(&self) -> [Option<String>; 5] {
        let head = (self.at == 0).then(|| self.as_head()).flatten();
        [head, self.with_other_opening(), self.with_place_first(), self.with_subject_quoted(), self.with_affect_last()]
    }

    fn as_head(&self) -> Option<String> {
        let (rest, first) = (self.rest(), self.tokens.key(self.at));
        let title = rest.trim_matches(['#', '=', ' ']);
        match first {
            "fin" if title.len() == first.len() => Some("== FIN ===".to_owned()),
            "#" | "=" if rest.trim_start_matches(['#', '=']).starts_with(' ') && !title.is_empty() => {
                Some(format!("== {title} ==="))
            }
            _ if rest.contains('·') && first != "*" => Some(format!("* {}", rest.trim_start_matches(['-', '•', ' ']))),
            _ => None,
        }
    }

    fn with_other_opening(&self) -> Option<String> {
        let (tokens, at) = (&self.tokens, self.at);
        let from = |skipped: usize| tokens.source((at + skipped).min(tokens.len()), tokens.len());
        Some(match [0, 1, 2].map(|index| tokens.key(at + index)) {
            [">", ..] => from(1).to_owned(),
            ["narrador" | "narradora", ":", _] => format!("di: {}", from(2).trim_start_matches(['—', ' '])),
            ["pon", ":", _] if tokens.is_quote(at + 2) => format!("pon: cartulina {}", from(2)),
            ["pon", ":", kind @ ("foto" | "recorte" | "clip")] => format!("{kind}: {}", from(3)),
            ["marca", ":", _] if tokens.is_quote(at + 2) => format!("marca: rodea {}", from(2)),
            ["materia", ..] if vocabulary("PAPEL").contains(from(1)) => format!("MATERIA papel {}", from(1)),
            ["musica" | "ambiente" | "espacio" | "paleta", ":", _] if !is_capitals(tokens.source(at, at + 1)) => {
                format!("{} {}", tokens.source(at, at + 1).to_uppercase(), from(2))
            }
            ["musica", ..] if tokens.is_quote(at + 1) => format!("MÚSICA {}", unquote(from(1))),
            _ => return None,
        })
    }

    /// Where the longest word of these vocabularies that ends the line starts.
    fn closing_word(&self, vocabularies: &[&str]) -> Option<usize> {
        let end = self.tokens.len();
        let words = || vocabularies.iter().flat_map(|name| literals(name));
        (end.saturating_sub(4).max(self.at + 1)..end)
            .find(|&at| words().any(|word| word.fits(&self.tokens, at) == Some(end)))
    }

    /// `pon: tira «SOL» · a la izquierda`
    fn with_place_first(&self) -> Option<String> {
        let tokens = &self.tokens;
        let place = self.closing_word(&["PISTA_LADO", "DISTANCIA"]).filter(|_| tokens.key(self.at + 1) == ":")?;
        let line = tokens.source(self.at, place - usize::from(tokens.key(place - 1) == "·"));
        Some(format!("{}: {line}", tokens.source(place, tokens.len())))
    }

    /// `la prensa se estampa`
    fn with_subject_quoted(&self) -> Option<String> {
        let (tokens, verb) = (&self.tokens, self.closing_word(&["VERBO_SIGNO"])?);
        let name = self.at + usize::from(is_article(tokens.key(self.at)));
        let subject = tokens.source(name, verb).to_uppercase();
        Some(format!("«{subject}» {}", tokens.source(verb, tokens.len())))
    }

    /// `* seco · tesis`
    fn with_affect_last(&self) -> Option<String> {
        let (affect, rest) = self.rest().strip_prefix('*')?.split_once('·')?;
        Some(format!("* {} · {}", rest.trim(), affect.trim()))
    }

    /// Puts one error in the place of all those that reach past a byte.
    fn sum_up(&mut self, from: usize, error: impl FnOnce(&'static str) -> Diagnostic) -> Option<()> {
        let is_caused = |found: &Diagnostic| found.is_error() && found.range.end() > offset(from);
        let code = self.found.iter().filter(|found| is_caused(found)).min_by_key(|found| found.range.start())?.code;
        self.found.retain(|found| !is_caused(found));
        self.found.push(error(code));
        Some(())
    }

    fn trailing_comment(&mut self) -> Option<()> {
        let (tokens, locale) = (&self.tokens, self.classifier.locale);
        let opens = |&at: &usize| tokens.source(at, at + 2) == "//" && !tokens.touches(at);
        let at = (self.at + 1..tokens.len() - 1).find(opens)?;
        let (comment, gap) = (tokens.range(at, tokens.len()), range(tokens.list[at - 1].end, tokens.start(at)));
        self.trial(at, tokens.len(), "")?;
        self.sum_up(comment.start().into(), |code| {
            let message = say!(locale, "un comentario va en su propia línea", "a comment goes on a line of its own");
            let why = say!(
                locale,
                "`//` solo abre un comentario al principio de una línea.",
                "`//` opens a comment only at the start of a line."
            );
            let fix = Fix::replace(say!(locale, "Bajar el comentario", "Move the comment down"), gap, "\n");
            Diagnostic::error(code, comment, message).with_help(why).with_fix(fix.certain_if(true))
        })
    }

    fn nested_quotes(&mut self) -> Option<()> {
        let (tokens, locale) = (&self.tokens, self.classifier.locale);
        let is_unclosed =
            |at: usize| tokens.source(at, at + 1).starts_with('«') && !tokens.source(at, at + 1).ends_with('»');
        let outer = (self.at..tokens.len()).find(|&at| is_unclosed(at))?;
        let closer = (outer + 1..tokens.len()).find(|&at| tokens.key(at) == "»")?;
        let inner: Vec<usize> = (outer + 1..closer).filter(|&at| tokens.is_quote(at)).collect();
        let requote = |&at: &usize| {
            TextEdit::replace(tokens.range(at, at + 1), format!("“{}”", unquote(tokens.source(at, at + 1))))
        };
        let first = *inner.first()?;
        let (at, found) = (tokens.range(first, first + 1), shown(tokens.source(first, first + 1)));
        let fix = Fix::new(say!(locale, "Usar `“”` dentro", "Use `“”` inside"), inner.iter().map(requote).collect());
        self.sum_up(tokens.start(outer), |_| {
            let message = say!(locale, "{found} está dentro de otras `«»`", "{found} is inside another pair of `«»`");
            let why = say!(
                locale,
                "Un texto termina en su primer `»`. Dentro de él, cita con `“”`.",
                "A text ends at its first `»`. Within it, quote with `“”`."
            );
            Diagnostic::error("E090", at, message).with_help(why).with_fix(fix)
        })
    }
}
