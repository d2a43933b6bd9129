//! Says what is wrong at one place of a line, why, how to mend it, and how such a line looks.

use retablo_base::{Diagnostic, Fix, Locale, TextEdit, TextRange, offset, range};

use super::grammar::Op;
use super::matcher::Expected;
use super::pattern::literals;
use super::repair::Fault;
use super::shape::Shape;
use super::suggest::{change, joined, listed, shown, suggest};
use super::token::{Tokens, unquote};
use super::wording::{describe, help, misquoted, purpose, spaced, why_mark};
use super::{Kind, Role};
use crate::spec::{self, State, Vocabulary, vocabularies};
use crate::text::{normalize, say};

/// Up to this many valid words are listed in a message.
const FEW: usize = 20;

pub(crate) struct Teacher<'a> {
    pub tokens: &'a Tokens<'a>,
    pub fault: &'a Fault,
    pub kind: Kind,
    pub locale: Locale,
}

impl Teacher<'_> {
    pub fn diagnostic(&self) -> Diagnostic {
        let step = self.fault.step;
        match step.instruction.map(|instruction| &instruction.op) {
            Some(Op::Mark("·")) if self.is_early_affect() => self.early_affect(),
            Some(Op::Mark(mark)) => self.wrong_mark(mark),
            _ if step.from == step.to => self.missing(),
            Some(Op::Keyword(literal)) if literal.key == "y" => self.wrong_mark("y"),
            Some(Op::Slot(_, Shape::Quote)) => misquoted(self.written(), self.range(), self.kind, self.locale),
            Some(Op::Slot(role, shape)) => self.wrong_value(*role, *shape),
            _ if self.kind == Kind::Drawing && self.written().contains(['(', ')']) => self.call(),
            _ => self.wrong_word(),
        }
    }

    pub(super) fn written(&self) -> &str {
        self.tokens.source(self.fault.step.from, self.fault.step.to)
    }

    pub(super) fn range(&self) -> TextRange {
        self.tokens.range(self.fault.step.from, self.fault.step.to)
    }

    /// From the end of the token before the fault to the start of the one after it.
    fn surroundings(&self) -> TextRange {
        let step = self.fault.step;
        range(self.previous_end(), self.tokens.start(step.to).max(self.tokens.bytes(step.from, step.to).end))
    }

    pub(super) fn previous_end(&self) -> usize {
        let from = self.fault.step.from;
        from.checked_sub(1).map_or(self.tokens.start(from), |before| self.tokens.list[before].end)
    }

    /// What may be written at the fault as it stands or, with `led`, after a mark.
    fn options(&self, led: bool) -> impl Iterator<Item = &Expected> {
        self.fault
            .expected
            .iter()
            .filter(move |expected| !expected.instruction().quiet && (led || expected.lead.is_empty()))
    }

    fn vocabularies(&self, led: bool) -> Vec<&'static Vocabulary> {
        let mut found: Vec<&Vocabulary> = Vec::new();
        for expected in self.options(led) {
            if let Op::Words(choice) = expected.op()
                && choice.vocabulary.words[0].state == State::Alive
                && !found.iter().any(|other| other.name == choice.vocabulary.name)
            {
                found.push(choice.vocabulary);
            }
        }
        found
    }

    /// Each valid word, with the marks that go before it.
    fn words(&self, led: bool) -> Vec<(&'static str, &[&'static str])> {
        let mut found: Vec<(&str, &[&str])> = Vec::new();
        let mut options: Vec<&Expected> = self.options(led).collect();
        options.sort_by_key(|expected| expected.lead.len());
        for expected in options {
            let literals = match expected.op() {
                Op::Keyword(literal) => vec![literal],
                Op::Words(choice) => choice.members().collect(),
                _ => Vec::new(),
            };
            for literal in
                literals.into_iter().filter(|literal| literal.word.is_none_or(|word| word.state == State::Alive))
            {
                if !found.iter().any(|(word, _)| *word == literal.spelling) {
                    found.push((literal.spelling, &expected.lead));
                }
            }
        }
        found
    }

    fn valid_here(&self, led: bool) -> Option<String> {
        let locale = self.locale;
        let words: Vec<&str> =
            self.words(led).into_iter().map(|(word, _)| word).filter(|&word| word != "hasta decir").collect();
        let vocabularies = self.vocabularies(led);
        let choices = match words.len() {
            0 => return None,
            1..=FEW => listed(&words, locale.pick("o", "or")),
            _ => {
                let sample = |vocabulary: &&Vocabulary| {
                    let some: Vec<String> = vocabulary.spellings().take(3).map(|word| format!("`{word}`")).collect();
                    let more = if vocabulary.words.len() > 3 { "…" } else { "" };
                    format!("{} ({}{more})", vocabulary.title.get(locale), some.join(", "))
                };
                let is_keyword = |word: &&&str| !vocabularies.iter().any(|vocabulary| vocabulary.contains(word));
                let keywords = words.iter().filter(is_keyword).map(|word| format!("`{word}`"));
                let whole = match vocabularies[..] {
                    [Vocabulary { name, .. }] => say!(
                        locale,
                        "; `retablo explain {name}` da la lista",
                        "; `retablo explain {name}` gives the list"
                    ),
                    _ => String::new(),
                };
                joined(&vocabularies.iter().map(sample).chain(keywords).collect::<Vec<_>>(), locale.pick("o", "or"))
                    + &whole
            }
        };
        let has_dot = self.options(false).any(|expected| matches!(expected.op(), Op::Mark("·")));
        Some(match led && has_dot && self.vocabularies(false).len() < vocabularies.len() {
            true => say!(
                locale,
                "Puede seguir, con `·` entre campos, {choices}.",
                "Each further field goes after a `·`, and is {choices}."
            ),
            false => say!(locale, "Aquí va {choices}.", "Here you can write {choices}."),
        })
    }

    fn code(&self) -> &'static str {
        let step = self.fault.step;
        if self.kind == Kind::Cast && self.fault.after.is_some_and(|after| self.tokens.key(after.from) == ",") {
            // A side starts with `a` or `al`, and the field after the colour is the voice.
            let first = self.tokens.key(step.from);
            let is_second = (0..step.from).filter(|&at| self.tokens.key(at) == ",").count() == 1;
            return if matches!(first, "a" | "al") || (is_second && first != "con") { "E019" } else { "E016" };
        }
        let own = step.instruction.filter(|instruction| !matches!(instruction.op, Op::Mark(_)));
        let has_words = || self.words(true).iter().any(|(word, _)| *word != "hasta decir");
        let follows_a_word = || self.fault.after.is_some_and(|after| matches!(after.role(), Role::Word(_)));
        let is_a_mark = step.instruction.is_none() && !(step.from..step.to).any(|at| self.tokens.is_word(at));
        let fallback = if own.is_some() || (!is_a_mark && (has_words() || follows_a_word())) { "E019" } else { "E090" };
        step.instruction
            .or(self.fault.after.and_then(|after| after.instruction))
            .and_then(|from| from.code)
            .unwrap_or(fallback)
    }

    fn wrong_word(&self) -> Diagnostic {
        let (locale, found) = (self.locale, shown(self.written()));
        let is_stray = self.fault.step.instruction.is_none();
        let valid = self.words(is_stray);
        let mut suggestions =
            suggest(unquote(self.written()), &valid.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        suggestions.words.retain(|word| normalize(word) != normalize(self.written()) || is_stray);
        let titles = self.titles();
        let is_listed = |word: &&str| self.vocabularies(false).iter().any(|vocabulary| vocabulary.contains(word));
        let message = match &titles[..] {
            _ if self.kind == Kind::ClipHead && self.code() == "E011" && !self.opens_a_clip() => {
                say!(
                    locale,
                    "{found} no es una función ni parte de un plano",
                    "{found} is neither a function nor part of a shot"
                )
            }
            _ if is_stray && self.vocabularies(false).iter().any(|list| list.name == "PREPOSICION") => {
                say!(locale, "{found} no es un destino", "{found} is not a destination")
            }
            _ if is_stray && suggestions.words.is_empty() => {
                say!(locale, "{found} sobra aquí", "{found} does not belong here")
            }
            [_, ..] if !is_stray && titles.len() <= 5 && suggestions.words.first().is_none_or(is_listed) => {
                let titles = joined(&titles, locale.pick("ni", "or"));
                say!(locale, "{found} no es {titles}", "{found} is not {titles}")
            }
            _ => say!(locale, "{found} no vale aquí", "{found} is not valid here"),
        };
        let fix = |(index, word): (usize, &&str)| {
            let lead = valid.iter().find(|(other, _)| other == word).map_or(&[][..], |(_, lead)| lead);
            let fix = match lead {
                [] => change(self.range(), word, locale),
                _ => change(
                    range(self.previous_end(), self.range().end().into()),
                    &format!("{}{word}", spaced(lead)),
                    locale,
                ),
            };
            fix.certain_if(suggestions.certain && index == 0)
        };
        let mut fixes: Vec<Fix> = suggestions.words.iter().enumerate().map(fix).collect();
        if is_stray && self.fault.step.from > 0 {
            let whole = range(self.previous_end(), self.range().end().into());
            fixes.push(Fix::new(say!(locale, "Quitar {found}", "Remove {found}"), vec![TextEdit::delete(whole)]));
        }
        let listing = self.valid_here(is_stray && self.kind != Kind::ClipHead);
        let help = help(self.kind, locale, [suggestions.question(locale), self.why(), listing]);
        Diagnostic::error(self.code(), self.range(), message).with_help(help).with_fixes(fixes)
    }

    /// Whether the words would be a function or part of a shot, were it not for those before them.
    fn opens_a_clip(&self) -> bool {
        let lists = ["FUNCION", "TALLA", "ALTURA", "FRENTE", "MODO"];
        self.kind == Kind::ClipHead && lists.into_iter().any(|name| spec::vocabulary(name).contains(self.written()))
    }

    fn titles(&self) -> Vec<String> {
        self.vocabularies(false).iter().map(|vocabulary| vocabulary.title.get(self.locale).to_owned()).collect()
    }

    /// What the word is, if it is something elsewhere; else the rule that it breaks.
    fn why(&self) -> Option<String> {
        let (locale, written) = (self.locale, self.written());
        if self.kind == Kind::SectionHead {
            return Some(say!(
                locale,
                "`#` abre un bloque de ajustes; un comentario empieza por `//`, y un capítulo, por `==`.",
                "`#` opens a block of settings; a comment starts with `//`, and a chapter with `==`."
            ));
        }
        let (here, key) = (self.vocabularies(true), normalize(written));
        let elsewhere = vocabularies().iter().find(|vocabulary| {
            vocabulary.example.is_some()
                && vocabulary.words.iter().any(|word| word.key == key)
                && !here.iter().any(|own| own.name == vocabulary.name)
        });
        if let Some(vocabulary) = elsewhere.filter(|_| self.code() != "E011" || !self.opens_a_clip()) {
            let (found, title) = (shown(written), vocabulary.title.get(locale));
            return Some(say!(
                locale,
                "{found} es {title}, y va en otro sitio.",
                "{found} is {title}, which goes elsewhere."
            ));
        }
        if written.starts_with(|c: char| c.is_ascii_digit()) && !written.contains(':') {
            return Some(say!(
                locale,
                "El pliego dice las cosas con palabras; las cifras las pone el motor.",
                "A pliego says things in words; the engine sets the figures."
            ));
        }
        let rule = spec::code(self.code()).and_then(|code| code.rule.as_ref());
        rule.map(|rule| rule.get(locale).to_owned()).or_else(|| purpose(self.kind, locale))
    }

    fn is_early_affect(&self) -> bool {
        let step = self.fault.step;
        self.kind == Kind::ClipHead && step.from == 1 && step.to == 1 && self.tokens.key(2) == "·"
    }

    /// `* seco · tesis`
    fn early_affect(&self) -> Diagnostic {
        let (locale, found) = (self.locale, shown(self.tokens.source(1, 2)));
        let message = say!(locale, "{found} es un afecto, y va al final", "{found} is an affect, and goes last");
        Diagnostic::error(self.code(), self.tokens.range(1, 2), message).with_help(help(
            self.kind,
            locale,
            [purpose(self.kind, locale)],
        ))
    }

    /// Where the word after an omission ends, however many tokens it has.
    fn next_word_end(&self) -> usize {
        let from = self.fault.step.from;
        let words = self.vocabularies(true).into_iter().flat_map(|vocabulary| literals(&vocabulary.name));
        let closed = words.filter_map(|word| word.fits(self.tokens, from)).max();
        closed.or(self.tokens.identifier_end(from)).unwrap_or(from + 1)
    }

    fn wrong_mark(&self, mark: &'static str) -> Diagnostic {
        let (locale, step, found) = (self.locale, self.fault.step, shown(self.written()));
        let (at, message) = if step.from == step.to {
            let next = self.next_word_end();
            let word = shown(self.tokens.source(step.from, next));
            (
                self.tokens.range(step.from, next),
                say!(locale, "falta `{mark}` antes de {word}", "`{mark}` is missing before {word}"),
            )
        } else {
            (self.range(), say!(locale, "aquí va `{mark}`, no {found}", "`{mark}` goes here, not {found}"))
        };
        let why = why_mark(mark, locale).or_else(|| purpose(self.kind, locale));
        let after_a_mark = self.fault.after.is_some_and(|after| after.role() == Role::Mark) && mark == ">";
        let text = if after_a_mark { " > ".to_owned() } else { spaced(&[mark]) };
        let fix = Fix::replace(say!(locale, "Escribir `{mark}`", "Write `{mark}`"), self.surroundings(), text);
        let code = if mark == "·" { self.code() } else { "E090" };
        let certain = step.from < step.to && mark != ":";
        Diagnostic::error(code, at, message).with_help(help(self.kind, locale, [why])).with_fix(fix.certain_if(certain))
    }

    fn missing(&self) -> Diagnostic {
        let (locale, step) = (self.locale, self.fault.step);
        let (from, to) = self.fault.after.map_or((step.from, step.from), |after| (after.from, after.to));
        let from = from - usize::from(self.tokens.key(from) == ":" && self.tokens.touches(from));
        let keyword = step.instruction.and_then(|instruction| match &instruction.op {
            Op::Keyword(literal) => Some(literal.spelling),
            _ => None,
        });
        let wanted = keyword.map_or_else(|| self.wanted(), |word| format!("`{word}`"));
        let fix = keyword.map(|word| {
            let edit = TextEdit::insert(offset(self.tokens.start(step.from)), format!("{word} "));
            Fix::new(say!(locale, "Escribir `{word}`", "Write `{word}`"), vec![edit])
        });
        // A `·` is too little to point at, so the word that lacks its keyword is shown instead.
        let opens_a_field = keyword.is_some() && self.tokens.key(from) == "·" && self.tokens.is_word(step.from);
        let (from, to) = if opens_a_field { (step.from, self.next_word_end()) } else { (from, to) };
        let near = shown(self.tokens.source(from, to));
        let message = match opens_a_field {
            true => say!(locale, "falta {wanted} antes de {near}", "expected {wanted} before {near}"),
            false => say!(locale, "falta {wanted} después de {near}", "expected {wanted} after {near}"),
        };
        let led = self.vocabularies(false).is_empty();
        let listing = self.valid_here(led).filter(|_| keyword.is_none() && !self.vocabularies(led).is_empty());
        // Among several choices, a word without its keyword is a wrong word of that position.
        let code = if keyword.is_some() && self.options(false).count() > 1 { self.code() } else { "E090" };
        Diagnostic::error(code, self.tokens.range(from, to), message)
            .with_help(help(self.kind, locale, [purpose(self.kind, locale), listing]))
            .with_fixes(fix)
    }

    /// What could go where something is missing, in a few words.
    fn wanted(&self) -> String {
        let locale = self.locale;
        let mut wanted = self.titles();
        let led = self.options(true).find_map(|expected| match (expected.op(), expected.lead.first()) {
            (Op::Words(choice), Some(mark)) => Some((mark, choice.vocabulary.title.get(locale))),
            _ => None,
        });
        if let Some((mark, title)) = led.filter(|_| wanted.is_empty()) {
            return say!(locale, "`{mark}` con {title}", "`{mark}` and {title}");
        }
        for expected in self.options(false) {
            let phrase = match expected.op() {
                Op::Slot(role, shape) => describe(*role, *shape, locale).to_owned(),
                Op::Keyword(literal) if literal.spelling != "hasta decir" => format!("`{}`", literal.spelling),
                Op::Mark(mark) => format!("`{mark}`"),
                _ => continue,
            };
            if !wanted.contains(&phrase) {
                wanted.push(phrase);
            }
        }
        if wanted.len() > 4 {
            locale.pick("un campo", "a field").to_owned()
        } else {
            joined(&wanted, locale.pick("o", "or"))
        }
    }
}
