//! The forms of `spec/mesa/grammar.toml`, each compiled to a small program for the matcher.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::pattern::Compiler;
use super::shape::Shape;
use super::token::Tokens;
use super::{Kind, Place, Role};
use crate::spec::{Vocabulary, Word};
use crate::text::normalize;

/// One way to write a line or a prefix.
#[derive(Debug)]
pub(crate) struct Form {
    pub kind: Kind,
    pub place: Place,
    pub program: Vec<Instruction>,
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub op: Op,
    /// The code of a wrong word here, if the pattern gives one.
    pub code: Option<&'static str>,
    /// Accepted, but never suggested.
    pub quiet: bool,
}

#[derive(Debug)]
pub(crate) enum Op {
    Keyword(Literal),
    Words(Choice),
    Mark(&'static str),
    Slot(Role, Shape),
    Unless(Choice),
    ColonAhead,
    Commit,
    /// Goes on with the next instruction, and if that fails, with this one.
    Split(usize),
    Jump(usize),
    /// The end of a line.
    End,
    /// The end of a prefix.
    Done,
}

/// A keyword or a closed word, of one token or several.
#[derive(Debug)]
pub(crate) struct Literal {
    pub spelling: &'static str,
    pub key: String,
    tokens: Vec<String>,
    pub word: Option<&'static Word>,
}

/// The words of a vocabulary, or one class of them.
#[derive(Debug)]
pub(crate) struct Choice {
    pub vocabulary: &'static Vocabulary,
    /// All of its words, in its order.
    pub literals: &'static [Literal],
    /// Which of them are in the class. Only the longest word that fits is then tried.
    pub class: Option<Vec<bool>>,
}

/// The steps of the classification, as `grammar.toml` describes them.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Steps<T> {
    pub mark: Vec<T>,
    pub prefix: Vec<T>,
    pub directive: Vec<T>,
    pub speech: Vec<T>,
    pub keyword: Vec<T>,
    pub phrase: Vec<T>,
    pub own_action: Vec<T>,
    pub stranger: Vec<T>,
    pub settings: Vec<T>,
    pub cast_section: Vec<T>,
    pub bestiary_section: Vec<T>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Source {
    pub rules: BTreeMap<String, String>,
    pub classes: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    steps: Steps<(Kind, Place, String)>,
}

static SOURCE: LazyLock<Source> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../spec/mesa/grammar.toml")).expect("grammar.toml"));

static GRAMMAR: LazyLock<Steps<Form>> = LazyLock::new(|| {
    let steps = &SOURCE.steps;
    let forms = |rows: &'static [(Kind, Place, String)], is_prefix| {
        let form = |(kind, place, pattern): &'static (Kind, Place, String)| {
            let compiler = Compiler::new(&SOURCE);
            let program = if is_prefix { compiler.prefix(pattern) } else { compiler.line(pattern, *place) };
            Form { kind: *kind, place: *place, program }
        };
        rows.iter().map(form).collect()
    };
    Steps {
        mark: forms(&steps.mark, false),
        prefix: forms(&steps.prefix, true),
        directive: forms(&steps.directive, false),
        speech: forms(&steps.speech, false),
        keyword: forms(&steps.keyword, false),
        phrase: forms(&steps.phrase, false),
        own_action: forms(&steps.own_action, false),
        stranger: forms(&steps.stranger, false),
        settings: forms(&steps.settings, false),
        cast_section: forms(&steps.cast_section, false),
        bestiary_section: forms(&steps.bestiary_section, false),
    }
});

pub(crate) fn grammar() -> &'static Steps<Form> {
    &GRAMMAR
}

impl Steps<Form> {
    /// The forms that a pliego writes outside section blocks.
    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        [&self.mark, &self.prefix, &self.directive, &self.speech, &self.keyword, &self.phrase].into_iter().flatten()
    }
}

impl Form {
    /// The keywords and closed words with which it can start.
    pub fn openers(&'static self) -> Vec<&'static Literal> {
        let (mut found, mut pending) = (Vec::new(), vec![0]);
        while let Some(at) = pending.pop() {
            match &self.program[at].op {
                Op::Keyword(literal) => found.push(literal),
                Op::Words(choice) => found.extend(choice.members()),
                Op::Split(other) => pending.extend([*other, at + 1]),
                Op::Jump(target) => pending.push(*target),
                Op::Commit => pending.push(at + 1),
                _ => {}
            }
        }
        found
    }
}

impl Literal {
    pub fn new(spelling: &'static str, word: Option<&'static Word>) -> Self {
        let tokens = Tokens::new(spelling, 0..spelling.len()).list.into_iter().map(|token| token.key).collect();
        Self { spelling, key: normalize(spelling), tokens, word }
    }

    /// Where it ends, if it is written at `at`. A final `a` or `de` may be `al` or `del`.
    pub fn fits(&self, tokens: &Tokens<'_>, at: usize) -> Option<usize> {
        let end = at + self.tokens.len();
        let same = |(index, own): (usize, &String)| {
            let written = tokens.key(at + index);
            let contracts = || at + index + 1 == end && matches!((own.as_str(), written), ("a", "al") | ("de", "del"));
            written == own || contracts()
        };
        (self.tokens.iter().enumerate().all(same) && !tokens.is_tied(end)).then_some(end)
    }
}

impl Choice {
    pub fn members(&self) -> impl Iterator<Item = &'static Literal> {
        let is_member = |index: usize| self.class.as_ref().is_none_or(|class| class[index]);
        self.literals.iter().enumerate().filter(move |(index, _)| is_member(*index)).map(|(_, literal)| literal)
    }

    /// Each word that is written at `at`, with its end, longest first.
    pub fn fitting(&self, tokens: &Tokens<'_>, at: usize) -> Vec<(&'static Literal, usize)> {
        let fit = |(index, literal): (usize, &Literal)| Some((index, literal.fits(tokens, at)?));
        let mut found: Vec<(usize, usize)> = self.literals.iter().enumerate().filter_map(fit).collect();
        found.sort_by_key(|&(_, end)| std::cmp::Reverse(end));
        if let Some(class) = &self.class {
            found.truncate(1);
            found.retain(|&(index, _)| class[index]);
        }
        found.into_iter().map(|(index, end)| (&self.literals[index], end)).collect()
    }
}
