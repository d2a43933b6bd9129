//! Decides what one line is. The steps go in a fixed order, and the first that claims it wins.

use std::ops::Range;

use retablo_base::{Diagnostic, Locale, limits};

use super::grammar::{Form, grammar};
use super::matcher::Matcher;
use super::names::{Known, Names};
use super::phrase::{self, verbatim};
use super::repair::{Reading, attempt, repair};
use super::token::Tokens;
use super::verb::unknown_verb;
use super::wording::help;
use super::{Kind, Line, Phrase, Place, Role};
use crate::text::{is_capitals, is_sentence, say};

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
        self.draft(text, line).finish(Draft::claim, found)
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
        self.reconsider();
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
        if matches!(attempt, Err(Some((_, stuck))) if is_prose(stuck)) {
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
        let is_certain = in_its_case && !self.classifier.names.speaks(first);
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
        let attempt = self.attempt(&grammar().phrase);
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
