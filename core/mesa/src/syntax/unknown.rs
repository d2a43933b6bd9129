//! What no form claims: a line that only looks like an instruction (§12.2), or prose.

use retablo_base::{Diagnostic, Fix, Locale, TextEdit, TextRange, offset};

use super::classify::{Claim, Classifier, Draft};
use super::grammar::{Form, grammar};
use super::phrase::verbatim;
use super::shape::word_ends;
use super::suggest::{Suggestions, shown, suggest};
use super::token::Class;
use super::wording::{Example, help, misquoted, taught};
use super::{Kind, Line, Phrase, Role};
use crate::spec::vocabulary;
use crate::text::{is_capitals, normalize, say};

/// Each unknown speaker is compared with this many of the cast at most.
const MOST_SPEAKERS: usize = 200;

fn openers(forms: &'static [Form]) -> impl Iterator<Item = &'static str> {
    forms.iter().filter(|form| form.kind != Kind::Draft).flat_map(Form::openers).map(|literal| literal.spelling)
}

impl Draft<'_> {
    pub fn unknown(&mut self) -> Claim {
        let Classifier { servilleta, on_trial, .. } = self.classifier;
        let is_sentence = self.is_sentence();
        let is_lenient = servilleta && self.prefixes.is_empty();
        if on_trial {
            return self.whole(Kind::Prose, Role::Text);
        }
        if let Some(claim) = (!is_sentence).then(|| self.misspelt_keyword()).flatten() {
            return claim;
        }
        if let Some(claim) = (!is_lenient).then(|| self.before_a_colon()).flatten() {
            return claim;
        }
        if is_lenient || (self.prefixes.is_empty() && (is_sentence || !self.looks_like_an_instruction())) {
            return self.prose();
        }
        self.not_an_instruction()
    }

    /// The line with other text in place of some tokens, if that has no error and is no prose.
    pub fn trial(&self, from: usize, to: usize, text: &str) -> Option<Line> {
        let (source, bytes) = (self.tokens.text, self.tokens.bytes(from, to));
        let (start, end) = (self.tokens.start(self.at), self.tokens.start(self.tokens.len()));
        let mended = format!("{}{text}{}", &source[start..bytes.start], &source[bytes.end..end]);
        let classifier = Classifier { on_trial: true, ..self.classifier };
        let line = classifier.line(&mended, 0..mended.trim_end().len(), &mut Vec::new());
        (!line.faulty && line.kind() != Kind::Prose).then_some(line)
    }

    /// A directive or a speaker whose colon was left out: where that goes, and whether the line is
    /// then more than free text.
    pub fn missing_colon(&self) -> Option<(usize, bool)> {
        let end = self.tokens.identifier_end(self.at).filter(|&end| end < self.tokens.len())?;
        let first = self.tokens.source(self.at, end);
        let speaks = self.classifier.names.speaks(first) && matches!(self.tokens.key(end), "—" | "-" | "¿" | "¡");
        let key = self.tokens.key(self.at);
        let directs = || grammar().directive.iter().flat_map(Form::openers).any(|keyword| keyword.key == key);
        if self.classifier.on_trial || !(speaks || directs()) {
            return None;
        }
        let line = self.trial(self.at, end, &format!("{first}:"))?;
        Some((
            end,
            speaks
                || key == "di"
                || self.tokens.is_quote(end)
                || line.body.part(Role::Text).is_none()
                || line.kind() == Kind::Chart,
        ))
    }

    fn looks_like_an_instruction(&self) -> bool {
        let (rest, ends) = (self.rest(), word_ends(&self.tokens, self.at));
        rest.contains('·')
            || rest.contains(": ")
            || rest.starts_with('«')
            || self.missing_colon().is_some_and(|(_, is_certain)| is_certain)
            || self.misspelt_opening().is_some_and(|(_, found)| found.certain)
            || self.classifier.names.known_end(&self.tokens, self.at, &ends).is_some()
    }

    /// Reads the line as if its first word were `keyword`, so that it still declares its names.
    fn read_as(&mut self, keyword: &str) -> Claim {
        let (reported, key) = (self.found.len(), normalize(keyword));
        let written = std::mem::replace(&mut self.tokens.list[self.at].key, key);
        let claim = self.known_form();
        self.tokens.list[self.at].key = written;
        self.found.truncate(reported);
        claim.unwrap_or_else(|| self.unread())
    }

    fn report(&mut self, to: usize, message: String, why: String, kind: Kind, suggestions: &Suggestions<'_>) {
        let (locale, at) = (self.classifier.locale, self.tokens.range(self.at, to));
        let meant = suggestions.words.first().and_then(|word| self.trial(self.at, to, word)).map(|line| line.kind());
        let kind = if kind == Kind::Unknown { meant.unwrap_or(Kind::Narration) } else { kind };
        let help = help(kind, locale, [suggestions.question(locale), Some(why)]);
        self.found
            .push(Diagnostic::error("E023", at, message).with_help(help).with_fixes(suggestions.fixes(at, locale)));
    }

    /// A first word of four capitals or more that is one edit from a keyword.
    fn misspelt_keyword(&mut self) -> Option<Claim> {
        let (locale, first) = (self.classifier.locale, self.tokens.source(self.at, self.at + 1));
        let is_name = || self.tokens.key(self.at + 1) == ":" || self.classifier.names.speaks(first);
        if !self.tokens.is_word(self.at)
            || !is_capitals(first)
            || self.tokens.key(self.at).chars().count() < 4
            || is_name()
        {
            return None;
        }
        let first_words =
            openers(&grammar().keyword).filter(|word| is_capitals(word)).filter_map(|word| word.split(' ').next());
        let near = retablo_base::suggest::nearest(first, first_words, 1);
        let keyword = near.first().filter(|near| near.distance == 1)?.word;
        let suggestions = Suggestions {
            words: near.iter().map(|near| near.word).collect(),
            certain: near.len() == 1 && self.trial(self.at, self.at + 1, keyword).is_some(),
        };
        let found = shown(first);
        let message = say!(locale, "{found} no es una palabra clave", "{found} is not a keyword");
        let claim = self.read_as(keyword);
        let (Claim::Prefix(Phrase { kind, .. }) | Claim::Body(Phrase { kind, .. }, _)) = &claim;
        self.report(self.at + 1, message, would_be_printed(locale), *kind, &suggestions);
        Some(claim)
    }

    /// An undeclared speaker, or a directive or a prefix that does not exist.
    fn before_a_colon(&mut self) -> Option<Claim> {
        let (locale, names, at) = (self.classifier.locale, self.classifier.names, self.at);
        let colon = self.tokens.find(at, |next| self.tokens.key(next) == ":");
        if colon == at || colon == self.tokens.len() {
            return None;
        }
        let (head, has_dash) = (self.tokens.source(at, colon), self.tokens.key(colon + 1) == "—");
        let is_one_word = word_ends(&self.tokens, at).first() == Some(&colon);
        let is_prefix = !has_dash && !self.is_sentence() && self.trial(at, colon + 1, "mientras:").is_some();
        let is_split = (at..colon).any(|next| self.tokens.key(next) == "/") && !self.is_sentence();
        if !(is_one_word || has_dash || is_prefix || is_split) {
            return None;
        }
        if let Some(claim) = self.stage_direction(colon) {
            return Some(claim);
        }
        let steps = grammar();
        let mut valid: Vec<&str> = openers(&steps.directive).chain(openers(&steps.prefix)).collect();
        valid.extend(names.speakers.values().take(MOST_SPEAKERS).map(String::as_str));
        let mut suggestions = suggest(head, &valid);
        suggestions.words.retain(|word| self.trial(at, colon, word).is_some());
        let is_speaker = |word: &&str| names.speaks(word);
        let is_name = head.starts_with(char::is_uppercase) && !suggestions.certain && !is_prefix;
        if (has_dash || is_split || is_name || suggestions.words.first().is_some_and(is_speaker))
            && let Some(claim) = self.stranger()
        {
            return Some(claim);
        }
        let found = shown(&format!("{head}:"));
        if is_prefix {
            let opening = self.misspelt_opening().filter(|_| suggestions.words.is_empty());
            let (to, suggestions) = opening.unwrap_or((colon, suggestions));
            let why = say!(
                locale,
                "Se coloca con `a la izquierda:`, `a la derecha:`, una distancia (`lejos:`) o una relación (`junto a «X»:`); sin prefijo, el sitio lo elige el compositor.",
                "Place with `a la izquierda:`, `a la derecha:`, a distance (`lejos:`) or a relation (`junto a «X»:`); with no prefix, the composer chooses."
            );
            let message = say!(locale, "{found} no es un prefijo", "{found} is not a prefix");
            self.report(to, message, why, Kind::Beside, &suggestions);
            let edit = TextEdit::delete(retablo_base::range(self.tokens.start(at), self.tokens.start(colon + 1)));
            self.found.last_mut()?.fixes.push(Fix::new(say!(locale, "Quitar {found}", "Remove {found}"), vec![edit]));
            let part = verbatim(Role::Error, &self.tokens, at, colon + 1);
            return Some(Claim::Prefix(Phrase { kind: Kind::Unknown, range: part.range, parts: vec![part] }));
        }
        let claim = match suggestions.words.first() {
            Some(keyword) if is_one_word => self.read_as(keyword),
            _ => self.unread(),
        };
        let why = say!(
            locale,
            "Antes de `:` va una instrucción (`di`, `pon`, `ver`, `marca`, `sonido`…) o alguien del `REPARTO`.",
            "Before a `:` goes an instruction (`di`, `pon`, `ver`, `marca`, `sonido`…) or someone of the `REPARTO`."
        );
        let (Claim::Prefix(Phrase { kind, .. }) | Claim::Body(Phrase { kind, .. }, _)) = &claim;
        self.report(
            colon,
            say!(locale, "{found} no es una instrucción", "{found} is not an instruction"),
            why,
            *kind,
            &suggestions,
        );
        Some(claim)
    }

    /// `EVA (en voz baja): —…`, as a screenplay would have it.
    fn stage_direction(&mut self, colon: usize) -> Option<Claim> {
        let (locale, open) = (self.classifier.locale, self.tokens.find(self.at, |next| self.tokens.key(next) == "("));
        if open >= colon || !self.classifier.names.speaks(self.tokens.source(self.at, open)) {
            return None;
        }
        let at = self.tokens.range(open, colon);
        let found = shown(self.tokens.source(open, colon));
        let message =
            say!(locale, "el diálogo no lleva acotaciones como {found}", "dialogue takes no direction such as {found}");
        let why = say!(
            locale,
            "El tono lo da el afecto del clip; la voz, el `REPARTO`. Un aparte entre paréntesis va en su propia línea.",
            "The clip's affect gives the tone, and the `REPARTO` the voice. An aside in brackets goes on a line of its own."
        );
        let edit = TextEdit::delete(TextRange::new(self.tokens.range(self.at, open).end(), at.end()));
        let fix = Fix::new(say!(locale, "Quitar {found}", "Remove {found}"), vec![edit]);
        self.found.push(
            Diagnostic::error("E023", at, message).with_help(help(Kind::Dialogue, locale, [Some(why)])).with_fix(fix),
        );
        Some(self.unread())
    }

    /// Dialogue by someone who is not in the cast.
    fn stranger(&mut self) -> Option<Claim> {
        let Classifier { locale, names, .. } = self.classifier;
        let reading = self.attempt(&grammar().stranger).ok()?;
        let cast: Vec<&str> = names.speakers.values().take(MOST_SPEAKERS).map(String::as_str).collect();
        for step in reading.steps.iter().filter(|step| step.role() == Role::Speaker) {
            let (at, name) = (self.tokens.range(step.from, step.to), self.tokens.source(step.from, step.to));
            if names.speaks(name) {
                continue;
            }
            let (suggestions, found) = (suggest(name, &cast), shown(name));
            let line = format!("REPARTO {}: ámbar", found.trim_matches('`'));
            let why = say!(
                locale,
                "Solo habla quien se declara en el preámbulo; la narración va tras `di:`.",
                "Only those declared in the preamble speak; narration goes after `di:`."
            );
            let message = say!(locale, "{found} no está en el `REPARTO`", "{found} is not in the `REPARTO`");
            let help = taught([suggestions.question(locale), Some(why)], Example::Line(&line), locale);
            // A name near another may still be someone else.
            let fixes = suggestions.fixes(at, locale).into_iter().map(|fix| fix.certain_if(false));
            self.found.push(Diagnostic::error("E023", at, message).with_help(help).with_fixes(fixes));
        }
        self.settle(Ok(reading))
    }

    /// The first few words, if they are a slip for how some line starts.
    fn misspelt_opening(&self) -> Option<(usize, Suggestions<'static>)> {
        let steps = grammar();
        let valid: Vec<&str> = [&steps.prefix, &steps.directive, &steps.keyword, &steps.phrase]
            .into_iter()
            .flat_map(|forms| openers(forms))
            .collect();
        word_ends(&self.tokens, self.at).into_iter().take(5).find_map(|end| {
            let mut found = suggest(self.tokens.source(self.at, end), &valid);
            let first = found.words.first().copied();
            // Whatever ends in free text would take any line.
            let is_closed = |line: Line| {
                line.body.parts.get(1).is_none_or(|part| {
                    !matches!(part.role, Role::Text | Role::Title | Role::Path | Role::Sound | Role::Cue)
                })
            };
            found.words.retain(|word| self.trial(self.at, end, word).is_some_and(is_closed));
            found.certain &= first == found.words.first().copied();
            (!found.words.is_empty()).then_some((end, found))
        })
    }

    fn not_an_instruction(&mut self) -> Claim {
        let (locale, at, end) = (self.classifier.locale, self.at, self.tokens.len());
        let is_misquoted = self.tokens.class(at) == Some(Class::FalseQuote);
        if self.found.iter().any(Diagnostic::is_error) && !(is_misquoted && at + 1 == end) {
            return self.unread();
        }
        if is_misquoted && (at + 1 == end || self.rest().starts_with('«')) {
            self.found.push(misquoted(
                self.tokens.source(at, at + 1),
                self.tokens.range(at, at + 1),
                Kind::Shout,
                locale,
            ));
        } else if let Some((colon, _)) = self.missing_colon() {
            let found = shown(self.tokens.source(at, colon));
            let message =
                say!(locale, "faltan los dos puntos después de {found}", "the colon is missing after {found}");
            let meant = self.trial(at, colon, &format!("{}:", self.tokens.source(at, colon)));
            let kind =
                meant.map_or(Kind::Unknown, |line| line.phrases().next().map_or(line.kind(), |first| first.kind));
            self.report(colon, message, would_be_printed(locale), kind, &Suggestions::default());
            let fix = self.colon_fix(colon);
            self.found.last_mut().into_iter().for_each(|last| last.fixes.push(fix.clone()));
        } else if let Some(verb) = self.sign_verb_end().filter(|&verb| verb < end) {
            let (found, action) = (shown(self.tokens.source(verb, end)), shown(self.tokens.source(at + 1, verb)));
            let message = say!(locale, "{found} sobra después de {action}", "{found} does not belong after {action}");
            let why = say!(
                locale,
                "El verbo de un signo va solo: no lleva destino ni manera.",
                "A sign's verb stands alone: it takes no destination or manner."
            );
            let edit = TextEdit::delete(retablo_base::range(self.tokens.list[verb - 1].end, self.tokens.start(end)));
            self.found.push(
                Diagnostic::error("E023", self.tokens.range(verb, end), message)
                    .with_help(help(Kind::SignVerb, locale, [Some(why)]))
                    .with_fix(Fix::new(say!(locale, "Quitar {found}", "Remove {found}"), vec![edit])),
            );
        } else if self.tokens.is_quote(at) && at + 1 < end {
            let valid: Vec<&str> = vocabulary("VERBO_SIGNO").spellings().chain(["sigue"]).collect();
            let (verb, found) = (self.tokens.range(at + 1, end), self.tokens.source(at + 1, end));
            let (suggestions, found) = (suggest(found, &valid), shown(found));
            let message =
                say!(locale, "{found} no es algo que haga un signo", "{found} is not something that a sign does");
            let verbs = say!(
                locale,
                "Un signo `cae`, `se abre`, `se apila`, `se estampa`, `se rompe`, `se separa` o `se va`.",
                "A sign's verbs are `cae`, `se abre`, `se apila`, `se estampa`, `se rompe`, `se separa` and `se va`."
            );
            let help = help(Kind::SignVerb, locale, [suggestions.question(locale), Some(verbs)]);
            self.found.push(
                Diagnostic::error("E023", verb, message).with_help(help).with_fixes(suggestions.fixes(verb, locale)),
            );
        } else {
            let (to, suggestions) = self.misspelt_opening().unwrap_or((end, Suggestions::default()));
            let found = shown(self.tokens.source(at, to));
            let message = match self.prefixes.is_empty() {
                true => say!(
                    locale,
                    "{found} parece una instrucción y no lo es",
                    "{found} looks like an instruction and is not one"
                ),
                false => say!(
                    locale,
                    "tras un prefijo va una instrucción, y {found} no lo es",
                    "a prefix takes an instruction, and {found} is not one"
                ),
            };
            self.report(to, message, would_be_printed(locale), Kind::Unknown, &suggestions);
            let fixes = self.event_fix().into_iter().chain(self.text_fixes()).collect::<Vec<_>>();
            self.found.last_mut().into_iter().for_each(|last| last.fixes.extend(fixes.clone()));
        }
        self.unread()
    }

    /// Where the verb ends, if the line starts with a sign and one of its verbs.
    fn sign_verb_end(&self) -> Option<usize> {
        let verbs = super::pattern::literals("VERBO_SIGNO").iter().filter(|_| self.tokens.is_quote(self.at));
        verbs.filter_map(|verb| verb.fits(&self.tokens, self.at + 1)).max()
    }

    fn prose(&mut self) -> Claim {
        let Classifier { locale, servilleta, in_preamble, .. } = self.classifier;
        if !servilleta && !in_preamble {
            let (at, end) = (self.tokens.range(self.at, self.tokens.len()), self.tokens.len());
            let shout = (self.tokens.is_quote(self.at) && self.at + 1 == end)
                .then(|| misquoted(self.rest(), at, Kind::Shout, locale).fixes);
            let colon = self
                .missing_colon()
                .filter(|&(_, is_likely)| is_likely || !self.is_sentence())
                .map(|(colon, _)| self.colon_fix(colon));
            let fixes =
                shout.into_iter().flatten().map(|fix| fix.certain_if(false)).chain(colon).chain(self.event_fix());
            let message = say!(locale, "esta línea saldrá escrita en el papel", "this line will be typed on the paper");
            let why = say!(
                locale,
                "No es ninguna instrucción, así que es texto en pantalla. Para que lo diga la voz, ponle `di:` delante; para dejar claro que es un rótulo, `letrero:`; si es una nota tuya, `//`.",
                "It is no instruction, so it is text on screen. For the voice to say it, put `di:` before it; to make clear that it is a caption, `letrero:`; if it is a note to yourself, `//`."
            );
            let help = help(Kind::Narration, locale, [Some(why)]);
            let warning =
                Diagnostic::warning("W125", at, message).with_help(help).with_fixes(fixes.chain(self.text_fixes()));
            self.found.push(warning);
        }
        self.whole(Kind::Prose, Role::Text)
    }

    fn insertion(&self, title: String, text: &str) -> Fix {
        Fix::new(title, vec![TextEdit::insert(offset(self.tokens.start(self.at)), text)])
    }

    fn colon_fix(&self, colon: usize) -> Fix {
        let edit = TextEdit::insert(self.tokens.range(self.at, colon).end(), ":");
        Fix::new(say!(self.classifier.locale, "Escribir `:`", "Write `:`"), vec![edit])
    }

    /// For an event that lacks its `>`.
    fn event_fix(&self) -> Option<Fix> {
        let title = say!(self.classifier.locale, "Hacerlo un evento, con `>`", "Make it an event, with `>`");
        (!self.is_sentence()).then(|| self.trial(self.at, self.at, "> "))?.map(|_| self.insertion(title, "> "))
    }

    fn text_fixes(&self) -> [Fix; 2] {
        let locale = self.classifier.locale;
        [
            self.insertion(say!(locale, "Que lo diga la voz, con `di:`", "Have the voice say it, with `di:`"), "di: "),
            self.insertion(say!(locale, "Hacerlo un `letrero:`", "Make it a `letrero:`"), "letrero: "),
        ]
    }
}

fn would_be_printed(locale: Locale) -> String {
    say!(
        locale,
        "Lo que parece una instrucción y no lo es acabaría escrito en la película sin querer.",
        "What looks like an instruction and is not one would end up printed in the film by accident."
    )
}
