//! Decides what one line is. The steps go in a fixed order, and the first that claims it wins.

use std::ops::Range;

use retablo_base::{Diagnostic, Locale, limits};

use super::grammar::{Form, grammar};
use super::matcher::Matcher;
use super::names::{Known, Names};
use super::phrase::{self, verbatim};
use super::repair::{Reading, attempt, repair};
use super::shape::ends_extension;
use super::stand_in::{self, is_separator};
use super::token::Tokens;
use super::verb::unknown_verb;
use super::wording::help;
use super::{Kind, Line, Phrase, Place, Role};
use crate::spec::is_reserved;
use crate::text::{closes_sentence, is_capitals, is_sentence, say};

/// The most instructions on one row.
const COLUMNS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Classifier<'a> {
    pub names: &'a Names<'a>,
    pub locale: Locale,
    pub servilleta: bool,
    pub in_preamble: bool,
    /// It is trying out a fix, so it looks for none.
    pub on_trial: bool,
}

/// A line in the making.
pub(super) struct Draft<'a> {
    pub classifier: Classifier<'a>,
    pub tokens: Tokens<'a>,
    /// The first token that no prefix has taken.
    pub at: usize,
    pub prefixes: Vec<Phrase>,
    pub found: Vec<Diagnostic>,
}

pub(super) enum Claim {
    Prefix(Phrase),
    Body(Phrase, Place),
}

type Attempt = Result<Reading, Option<(Vec<&'static Form>, usize)>>;

impl<'a> Classifier<'a> {
    /// Reads a line of `text` that has no space at either end.
    pub fn line(self, text: &'a str, line: Range<usize>, found: &mut Vec<Diagnostic>) -> Line {
        let (draft, reported) = (self.draft(text, line.clone()), found.len());
        let could_be_verse = self.servilleta && !draft.has_marks();
        let read = draft.finish(Draft::claim, found);
        // A servilleta must always work, and a line of it may well start as a prefix does: `bajo la lluvia: nadie`.
        let leads_nowhere = read.kind() == Kind::Unknown && read.prefixes.len() == 1;
        if could_be_verse && leads_nowhere && !read.body.parts.iter().any(|part| part.value.contains(':')) {
            found.truncate(reported);
            return self.draft(text, line).finish(|draft| draft.whole(Kind::Prose, Role::Text), found);
        }
        read
    }

    /// Reads a line that can only be of one of these forms.
    pub fn line_of(
        self,
        forms: &'static [Form],
        text: &'a str,
        line: Range<usize>,
        found: &mut Vec<Diagnostic>,
    ) -> Line {
        self.draft(text, line)
            .finish(|draft| draft.settle(draft.attempt(forms)).unwrap_or_else(|| draft.unread()), found)
    }

    /// Cuts a row of unit lines where two spaces or a tab come before a keyword in capitals.
    pub fn columns(self, text: &str, row: Range<usize>) -> Vec<Range<usize>> {
        let mut columns = vec![row.clone()];
        if !text[row.clone()].contains("  ") && !text[row.clone()].contains('\t') {
            return columns;
        }
        let tokens = Tokens::new(text, row.clone());
        let unit_forms = || grammar().keyword.iter().filter(|form| form.place != Place::Clip);
        let opens_a_column = |&at: &usize| {
            let gap = &text[tokens.list[at - 1].end..tokens.start(at)];
            (gap.chars().count() > 1 || gap == "\t")
                && is_capitals(tokens.source(at, at + 1))
                && tokens.key(at + 1) != ":"
                && unit_forms().flat_map(Form::openers).any(|keyword| keyword.fits(&tokens, at).is_some())
        };
        for at in (1..tokens.len()).filter(opens_a_column).take(COLUMNS) {
            let last = columns.len() - 1;
            let before = columns[last].start..tokens.list[at - 1].end;
            let line = Classifier { on_trial: true, ..self }.line(text, before.clone(), &mut Vec::new());
            let is_whole = !line.faulty || line.body.part(Role::Error).is_some();
            if is_whole && matches!(line.place, Place::Preamble | Place::Unit | Place::Scene) {
                columns[last] = before;
                columns.push(tokens.start(at)..row.end);
            }
        }
        columns
    }

    fn draft(self, text: &'a str, line: Range<usize>) -> Draft<'a> {
        Draft { classifier: self, tokens: Tokens::new(text, line), at: 0, prefixes: Vec::new(), found: Vec::new() }
    }
}

impl Draft<'_> {
    fn finish(mut self, claim: impl Fn(&mut Self) -> Claim, found: &mut Vec<Diagnostic>) -> Line {
        let (body, place) = loop {
            match claim(&mut self) {
                Claim::Body(body, place) => break (body, place),
                Claim::Prefix(prefix) => {
                    self.at = self.tokens.find(self.at, |at| self.tokens.start(at) >= prefix.range.end().into());
                    self.prefixes.push(prefix);
                }
            }
        };
        let (classifier, prefixes) = (self.classifier, std::mem::take(&mut self.prefixes));
        let place =
            if prefixes.is_empty() || matches!(place, Place::Preamble | Place::Scene) { place } else { Place::Clip };
        let mut line = Line {
            range: self.tokens.range(0, self.tokens.len()),
            row: 0,
            depth: 0,
            place,
            prefixes,
            body,
            faulty: false,
        };
        let is_text = |line: &Line| {
            line.body
                .part(Role::Subject)
                .is_some_and(|subject| classifier.names.known(&subject.value) != Some(Known::Actor))
        };
        if line.body.part(Role::Verb).is_some() && is_text(&line) {
            self.found = vec![unknown_verb(&line, classifier.locale)];
        }
        stand_in::merge(&mut self.found, &self.tokens, classifier.locale);
        self.reconsider(&line);
        self.found.extend(self.printed_instruction(&line));
        line.faulty = self.found.iter().any(Diagnostic::is_error);
        found.append(&mut self.found);
        line
    }

    fn claim(&mut self) -> Claim {
        if self.at == self.tokens.len() || self.prefixes.len() >= limits::NESTING {
            return self.dangling_prefix();
        }
        self.known_form().unwrap_or_else(|| self.unknown())
    }

    /// Every step but the last, which is for what the grammar does not have.
    pub fn known_form(&mut self) -> Option<Claim> {
        let steps = grammar();
        if matches!(self.tokens.key(self.at), "==" | "--" | "*" | "#" | "~" | ">") {
            let forms = steps.mark.iter().filter(|form| self.at == 0 || form.kind == Kind::Event);
            return self.settle(self.attempt(forms));
        }
        let is_plain_prose = self.classifier.servilleta && self.is_sentence() && self.prefixes.is_empty();
        if !is_plain_prose && let Some(claim) = self.directive() {
            return Some(claim);
        }
        let speech = steps.speech.iter().filter(|form| !is_plain_prose || form.kind != Kind::Draft);
        self.settle(self.attempt(speech)).or_else(|| self.keyword()).or_else(|| self.phrase())
    }

    fn directive(&mut self) -> Option<Claim> {
        let steps = grammar();
        let attempt = self.attempt(steps.directive.iter().chain(&steps.prefix));
        // A sentence that only starts as a directive does is prose, unless it gets to the colon.
        let is_prose = |stuck: usize| self.is_sentence() && (self.at..stuck).all(|at| self.tokens.key(at) != ":");
        // A speaker named as a directive is told so where it is declared, and not again at each speech.
        let speaks =
            || !self.classifier.on_trial && self.classifier.names.speaks(self.tokens.source(self.at, self.at + 1));
        if matches!(attempt, Err(Some((_, stuck))) if is_prose(stuck) || self.tokens.key(self.at + 1) == ":" && speaks())
        {
            return None;
        }
        self.settle(attempt)
    }

    fn keyword(&mut self) -> Option<Claim> {
        let first = self.tokens.source(self.at, self.tokens.identifier_end(self.at)?);
        let in_capitals = is_capitals(first);
        let forms = grammar().keyword.iter().filter(|form| match form.kind {
            Kind::Properties => !in_capitals,
            Kind::Font => self.classifier.in_preamble || self.rest().contains(['.', '/']),
            Kind::Format | Kind::Draft => in_capitals,
            _ => true,
        });
        let attempt = self.attempt(forms);
        let form = match &attempt {
            Ok(reading) => reading.form,
            Err(stuck) => stuck.as_ref()?.0[0],
        };
        let is_lower_case = form.openers().iter().all(|keyword| !is_capitals(keyword.spelling));
        let in_its_case = if is_lower_case { !first.chars().any(char::is_uppercase) } else { in_capitals };
        let lacks_a_dot = matches!(attempt, Err(Some((_, stuck))) if is_separator(&self.tokens, stuck));
        let is_certain = in_its_case && (lacks_a_dot || !self.classifier.names.speaks(first));
        if self.only_opens_prose(&attempt, in_its_case) {
            return None;
        }
        if self.is_sentence() && (!is_certain || self.classifier.servilleta && attempt.is_err()) {
            return None;
        }
        // Outside the preamble, a piece may be named like a keyword: `la luz`, `MANO sube`.
        let in_doubt = !is_certain || attempt.is_err() || matches!(form.place, Place::Preamble | Place::Scene);
        if in_doubt
            && !self.classifier.in_preamble
            && (self.acts(first) || !is_certain && self.missing_colon().is_some())
        {
            return None;
        }
        if attempt.is_err() && !is_certain && !(self.classifier.in_preamble && in_its_case) {
            return None;
        }
        self.settle(attempt)
    }

    /// Whether a keyword is an ordinary word here, though the free name or path after it would take
    /// any line: `Cama deshecha, ventana abierta`, `música de fondo`.
    fn only_opens_prose(&self, attempt: &Attempt, in_its_case: bool) -> bool {
        let (Classifier { servilleta, in_preamble, .. }, next) = (self.classifier, self.at + 1);
        if self.has_marks() || !self.prefixes.is_empty() || (in_preamble && !servilleta) {
            return false;
        }
        let Reading { form, steps, .. } = match attempt {
            Ok(reading) => reading,
            Err(stuck) => {
                // These two keywords are in lower case, as a line of prose may be.
                let kind = stuck.as_ref().filter(|(_, at)| *at == next).map(|(forms, _)| forms[0].kind);
                let is_long = self.rest().split_whitespace().count() > 4 && !self.rest().contains(char::is_numeric);
                return match kind {
                    Some(Kind::Bath) => is_long || self.tokens.key(next) == "de",
                    Some(Kind::Properties) => is_long,
                    _ => false,
                };
            }
        };
        let [_, tail] = steps[..] else { return false };
        let written = self.tokens.source(tail.from, tail.to);
        let reads_on = || {
            let has_more = next + 1 < tail.to && !self.tokens.touches(next + 1);
            let is_punctuated = written.contains(", ") || written.contains(". ") || closes_sentence(written);
            let is_long = servilleta && written.split_whitespace().count() > 4;
            is_punctuated || is_long || (has_more && is_reserved(self.tokens.source(next, next + 1)))
        };
        match tail.role() {
            Role::Sound | Role::Cue if in_its_case => servilleta && self.is_sentence(),
            _ if in_its_case || written.contains('/') || ends_extension(&self.tokens, tail.to) => false,
            Role::Title => servilleta && written.starts_with(char::is_lowercase),
            Role::Sound | Role::Cue | Role::Path | Role::Text | Role::Name => {
                let is_out_of_place = form.place != Place::Unit && form.kind != Kind::Bestiary;
                reads_on() || (servilleta && is_out_of_place && written.starts_with(char::is_lowercase))
            }
            _ => false,
        }
    }

    /// Whether the line has a quote, a `·` or a `>`, as instructions do.
    fn has_marks(&self) -> bool {
        (0..self.tokens.len()).any(|at| self.tokens.is_quote(at) || matches!(self.tokens.key(at), "·" | ">"))
    }

    /// Whether the line is a phrase with no keyword in it, or one whose subject `first` is known.
    fn acts(&self, first: &str) -> bool {
        let fits =
            |reading: Reading| reading.steps[0].role() != Role::Subject || self.classifier.names.known(first).is_some();
        !self.classifier.servilleta && self.attempt(&grammar().phrase).is_ok_and(fits)
    }

    fn phrase(&mut self) -> Option<Claim> {
        if (self.classifier.servilleta && self.prefixes.is_empty()) || self.is_sentence() {
            return None;
        }
        // The rostrum is no piece, so `la truca gira` is a wrong order and not a movement.
        let is_rostrum = [0, 1].map(|ahead| self.tokens.key(self.at + ahead)) == ["la", "truca"]
            && self.classifier.names.known("truca").is_none();
        let attempt = self.attempt(grammar().phrase.iter().filter(|form| !is_rostrum || form.kind == Kind::Rostrum));
        // What has a word and a colon is a directive or a speech, however its text goes on.
        let has_colon = self.tokens.find(self.at, |at| self.tokens.key(at) == ":") < self.tokens.len();
        let may_act = self.tokens.is_word(self.at) && !has_colon;
        self.settle(attempt).or_else(|| {
            let attempt = (may_act && self.missing_colon().is_none()).then(|| self.attempt(&grammar().own_action))?;
            self.settle(attempt)
        })
    }

    pub fn attempt(&self, forms: impl IntoIterator<Item = &'static Form>) -> Attempt {
        attempt(self.matcher(), forms)
    }

    fn matcher(&self) -> Matcher<'_> {
        Matcher { tokens: &self.tokens, names: self.classifier.names, start: self.at, gaps: &[] }
    }

    pub fn settle(&mut self, attempt: Attempt) -> Option<Claim> {
        let reading = attempt.or_else(|stuck| stuck.map(|stuck| repair(self.matcher(), stuck)).ok_or(())).ok()?;
        let phrase = phrase::build(&reading, &self.tokens, self.classifier.locale, &mut self.found);
        let is_prefix = grammar().prefix.as_ptr_range().contains(&std::ptr::from_ref(reading.form));
        Some(if is_prefix { Claim::Prefix(phrase) } else { Claim::Body(phrase, reading.form.place) })
    }

    pub fn rest(&self) -> &str {
        self.tokens.source(self.at, self.tokens.len())
    }

    pub fn is_sentence(&self) -> bool {
        is_sentence(self.rest())
    }

    /// The rest of the line as one part.
    pub fn whole(&self, kind: Kind, role: Role) -> Claim {
        let part = verbatim(role, &self.tokens, self.at, self.tokens.len());
        let range = part.range;
        Claim::Body(Phrase { kind, range, parts: if range.is_empty() { Vec::new() } else { vec![part] } }, Place::Clip)
    }

    pub fn unread(&self) -> Claim {
        self.whole(Kind::Unknown, Role::Error)
    }

    fn dangling_prefix(&mut self) -> Claim {
        let locale = self.classifier.locale;
        if let Some(prefix) = self.prefixes.last().filter(|_| !self.found.iter().any(Diagnostic::is_error)) {
            let most = limits::NESTING;
            let message = match self.at == self.tokens.len() {
                true => say!(locale, "falta la línea que sigue al prefijo", "expected a line after this prefix"),
                false => {
                    say!(locale, "una línea admite menos de {most} prefijos", "a line takes fewer than {most} prefixes")
                }
            };
            let why = say!(
                locale,
                "Un prefijo dice cuándo o dónde pasa lo que va tras sus dos puntos, en la misma línea.",
                "A prefix says when or where what follows its colon happens, on the same line."
            );
            self.found.push(Diagnostic::error("E090", prefix.range, message).with_help(help(
                prefix.kind,
                locale,
                [Some(why)],
            )));
        }
        self.unread()
    }
}
