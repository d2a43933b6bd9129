//! Slips that concern a whole line, which no single wrong word explains: the habits of Markdown,
//! of screenplays and of code, and parts that are right but out of their order.

use retablo_base::{Diagnostic, Fix, TextEdit, offset, range};

use super::classify::Draft;
use super::pattern::literals;
use super::shape::{is_article, word_ends};
use super::suggest::{change, shown};
use super::token::unquote;
use super::wording::{Example, taught};
use super::{Kind, Line, Role};
use crate::spec::vocabulary;
use crate::text::{is_capitals, say};

impl Draft<'_> {
    /// Improves what was found, once the line has been read.
    pub fn reconsider(&mut self, line: &Line) {
        if self.classifier.on_trial || self.found.is_empty() || self.at == self.tokens.len() {
            return;
        }
        if self.trailing_comment().or_else(|| self.nested_quotes()).or_else(|| self.full_stop()).is_some() {
            return;
        }
        let (body, locale) = (self.tokens.range(self.at, self.tokens.len()), self.classifier.locale);
        let is_open = |found: &Diagnostic| {
            body.contains_range(found.range)
                && (found.is_error() || found.code == "W125")
                && !found.fixes.iter().any(|fix| fix.certain)
        };
        // A prefix with no colon points at the word after it, but the body is not at fault.
        let is_closed = line.prefixes.last().is_none_or(|prefix| self.tokens.text[prefix.range].ends_with(':'));
        let Some(index) = self.found.iter().position(is_open).filter(|_| is_closed) else { return };
        if let Some(line) = self.rewritings().into_iter().flatten().find(|line| self.is_sound(line)) {
            self.found[index].fixes.insert(0, change(body, &line, locale));
            // One fix mends them all, so they were one fault.
            let (code, at) = (self.found[index].code, self.found[index].range);
            self.found.retain(|found| found.code != code || found.range == at || !body.contains_range(found.range));
        }
    }

    /// Whether a text would be a good line in place of this one's body.
    fn is_sound(&self, text: &str) -> bool {
        self.trial(self.at, self.tokens.len(), text).filter(|_| !text.is_empty()).is_some_and(|line| {
            let subject = line.body.part(Role::Subject).filter(|_| line.kind() != Kind::ClipHead);
            subject.is_none_or(|subject| self.classifier.names.known(&subject.value).is_some())
        })
    }

    /// What the line might have been meant to be, the likeliest first.
    fn rewritings(&self) -> [Option<String>; 12] {
        let head = (self.at == 0).then(|| self.as_head()).flatten();
        [
            head,
            self.with_other_opening(),
            self.as_speech(),
            self.with_prefix_closed(),
            self.with_colour_first(),
            self.with_range(),
            self.with_place_first(),
            self.with_subject_quoted(),
            self.with_affect_last(),
            self.with_path_last(),
            self.with_until_last(),
            self.with_preposition(),
        ]
    }

    /// `INÉS.—Hola`, as a play is printed, or `INÉS dice: Hola`.
    fn as_speech(&self) -> Option<String> {
        let tokens = &self.tokens;
        let speaks = |&end: &usize| self.classifier.names.speaks(tokens.source(self.at, end));
        let name = word_ends(tokens, self.at).into_iter().rfind(speaks)?;
        let opening = match [0, 1].map(|ahead| tokens.key(name + ahead)) {
            ["." | "-" | "–" | "—", _] => name,
            [_, ":"] => name + 2,
            _ => return None,
        };
        let speech = tokens.source(opening, tokens.len()).trim_start_matches(['.', '-', '–', '—', ' ']);
        (!speech.is_empty()).then(|| format!("{}: —{speech}", tokens.source(self.at, name)))
    }

    /// `a la izquierda pon: tira «SOL»`
    fn with_prefix_closed(&self) -> Option<String> {
        let (tokens, colon) = (&self.tokens, self.tokens.find(self.at, |at| self.tokens.key(at) == ":"));
        let directive = colon.checked_sub(1).filter(|&word| word > self.at && colon < tokens.len())?;
        let line = format!("{}: {}", tokens.source(self.at, directive), tokens.source(directive, tokens.len()));
        self.trial(self.at, tokens.len(), &line).filter(|read| !read.prefixes.is_empty()).map(|_| line)
    }

    /// `REPARTO EVA: cita_f, rosa`
    fn with_colour_first(&self) -> Option<String> {
        let (name, fields) = self.rest().split_once(':').filter(|_| self.tokens.key(self.at) == "reparto")?;
        let mut fields: Vec<&str> = fields.split(',').map(str::trim).collect();
        fields
            .sort_by_key(|field| !vocabulary("TAMBOR").contains(field) && !vocabulary("COLOR_CARTEL").contains(field));
        Some(format!("{name}: {}", fields.join(", ")))
    }

    /// `clip: calle.mp4 0:02-0:05`
    fn with_range(&self) -> Option<String> {
        let (line, times) = self.rest().rsplit_once(' ').filter(|_| self.tokens.key(self.at) == "clip")?;
        let (from, to) = times.split_once(['-', '–'])?;
        Some(format!("{} de {from} a {to}", line.strip_suffix(" de").unwrap_or(line)))
    }

    /// `la llave rueda por el suelo hasta el borde`
    fn with_path_last(&self) -> Option<String> {
        let (tokens, end) = (&self.tokens, self.tokens.len());
        let fields = || ["TRAYECTO", "MANERA"].into_iter().flat_map(literals);
        let (from, to) = (self.at + 2..end.min(self.at + 16)).find_map(|at| {
            let leads_on = |&to: &usize| vocabulary("PREPOSICION").contains(tokens.key(to));
            Some((at, fields().filter_map(|word| word.fits(tokens, at)).find(leads_on)?))
        })?;
        let verb_end = from - usize::from(tokens.key(from - 1) == "·");
        Some(format!("{} {} · {}", tokens.source(self.at, verb_end), tokens.source(to, end), tokens.source(from, to)))
    }

    /// `la llave cae hasta decir «fin» · pesado`
    fn with_until_last(&self) -> Option<String> {
        let (line, until) = self.rest().split_once(" hasta decir ")?;
        let (quote, fields) = until.split_once('·')?;
        Some(format!("{line} ·{fields} hasta decir {}", quote.trim()))
    }

    /// `INÉS cruza la calle`
    fn with_preposition(&self) -> Option<String> {
        let (tokens, end) = (&self.tokens, self.tokens.len());
        let stray = self.found.iter().find(|found| found.code == "E012" && found.fixes.len() == 1)?;
        let at = tokens.find(self.at, |at| offset(tokens.start(at)) == stray.range.start());
        let name = tokens.source(at, tokens.find(at, |next| tokens.key(next) == "·"));
        self.classifier.names.known(name).filter(|_| tokens.key(at.saturating_sub(1)) != "·")?;
        Some(format!("{} hasta {}", tokens.source(self.at, at), tokens.source(at, end)))
    }

    fn as_head(&self) -> Option<String> {
        let (rest, first) = (self.rest(), self.tokens.key(self.at));
        let title = rest.trim_matches(['#', '=', ' ']);
        match first {
            "fin" if title.len() == first.len() => Some("== FIN ===".to_owned()),
            "#" | "=" if rest.trim_start_matches(['#', '=']).starts_with(' ') && !title.is_empty() => {
                Some(format!("== {title} ==="))
            }
            // A word processor turns `--` into a dash.
            "—" | "–" if rest.ends_with(first) && self.tokens.len() > 2 => {
                Some(format!("-- {} --", rest.trim_matches(['—', '–', ' '])))
            }
            _ if rest.contains('·') && first != "*" && self.tokens.key(self.at + 1) != ":" => {
                Some(format!("* {}", rest.trim_start_matches(['-', '•', ' '])))
            }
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
            ["clip", "de", "fondo"] => format!("clip de fondo: {}", from(3)),
            ["clip", "mudo", _] => format!("clip mudo: {}", from(2)),
            ["letrero", _, ":"] => format!("letrero ({}): {}", tokens.source(at + 1, at + 2), from(3)),
            ["fondo", ..] => {
                let distance = self.closing_word(&["LEJANIA"])?;
                format!("{} · {}", tokens.source(at, distance), tokens.source(distance, tokens.len()))
            }
            ["eco", ..] if self.rest().contains(" a ") => self.rest().replacen(" a ", " → ", 1),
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
            let why = taught([Some(why)], Example::Lines("la llave cae", "// aquí suena el golpe"), locale);
            Diagnostic::error(code, comment, message).with_help(why).with_fix(fix.certain_if(true))
        })
    }

    /// `la llave cae.` is an error, but `INÉS se sienta.` is a sentence, and would be printed.
    fn full_stop(&mut self) -> Option<()> {
        let (locale, last) = (self.classifier.locale, self.tokens.len() - 1);
        // Any words at all pass for an action of a piece's own.
        let has_known_verb = || self.trial(last, last + 1, "").is_some_and(|line| line.body.part(Role::Verb).is_none());
        if self.tokens.key(last) != "." || !has_known_verb() || !self.is_sound(self.tokens.source(self.at, last)) {
            return None;
        }
        let gap = range(self.tokens.list[last - 1].end, self.tokens.start(last + 1));
        let fix = Fix::new(say!(locale, "Quitar el punto", "Remove the full stop"), vec![TextEdit::delete(gap)]);
        let line = shown(self.tokens.source(self.at, last));
        let speaks = |&end: &usize| self.classifier.names.speaks(self.tokens.source(self.at, end));
        let is_of_the_cast = word_ends(&self.tokens, self.at).iter().any(speaks);
        if let Some(prose) = self.found.iter_mut().find(|found| found.code == "W125") {
            let why = say!(
                locale,
                "Con mayúscula y punto final es una frase, no una instrucción. Para que ocurra, quítale el punto; para que lo diga la voz, ponle `di:` delante.",
                "With a capital and a full stop it is a sentence, not an instruction. To make it happen, drop the full stop; for the voice to say it, put `di:` before it."
            );
            prose.help = Some(taught([Some(why)], Example::Line(line.trim_matches('`')), locale));
            // Of someone of the cast it is likelier an action; of a thing, a narration.
            prose.fixes.insert(usize::from(!is_of_the_cast), fix);
            return Some(());
        }
        let at = self.tokens.range(last, last + 1);
        self.sum_up(at.start().into(), |code| {
            let message = say!(locale, "una instrucción no acaba en punto", "an instruction takes no full stop");
            let why = say!(
                locale,
                "Solo se puntúa el texto libre, como el de `di:`.",
                "Only free text, such as that of `di:`, is punctuated."
            );
            let help = taught([Some(why)], Example::Line(line.trim_matches('`')), locale);
            Diagnostic::error(code, at, message).with_help(help).with_fix(fix.certain_if(true))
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
            let why = taught([Some(why)], Example::Line("pon: tira «Dijo “no” y se fue»"), locale);
            Diagnostic::error("E090", at, message).with_help(why).with_fix(fix)
        })
    }
}
