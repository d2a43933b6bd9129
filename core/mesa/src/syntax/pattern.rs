//! Compiles a pattern of `grammar.toml`, whose header describes the notation. The patterns are
//! ours, so a malformed one panics.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::grammar::{Choice, Instruction, Literal, Op, Source};
use super::shape::Shape;
use super::{Place, Role};
use crate::spec::{vocabularies, vocabulary};
use crate::text::normalize;

const MARKS: [&str; 15] = ["·", ":", ",", "—", "→", "/", "=", ">", "*", "#", "≈", "==", "--", "'('", "')'"];

static LITERALS: LazyLock<FxHashMap<&str, Vec<Literal>>> = LazyLock::new(|| {
    let words = |vocabulary: &'static crate::spec::Vocabulary| {
        let literals = vocabulary.words.iter().map(|word| Literal::new(&word.spelling, Some(word)));
        (vocabulary.name.as_str(), literals.collect())
    };
    vocabularies().iter().map(words).collect()
});

/// The words of a vocabulary, ready to be matched.
pub(crate) fn literals(name: &str) -> &'static [Literal] {
    &LITERALS[name]
}

pub(super) struct Compiler {
    source: &'static Source,
    program: Vec<Instruction>,
    code: Option<&'static str>,
    quiet: bool,
}

impl Compiler {
    pub fn new(source: &'static Source) -> Self {
        Self { source, program: Vec::new(), code: None, quiet: false }
    }

    pub fn prefix(mut self, pattern: &'static str) -> Vec<Instruction> {
        self.pattern(pattern);
        self.emit(Op::Done);
        self.program
    }

    pub fn line(mut self, pattern: &'static str, place: Place) -> Vec<Instruction> {
        self.pattern(pattern);
        if place == Place::Clip {
            self.pattern("[ hasta decir <until> ]");
            self.quiet = true;
            self.pattern("[ · hasta decir <until> ]");
        }
        self.quiet = true;
        self.pattern("[ '(' máquina ')' ]");
        self.emit(Op::End);
        self.program
    }

    fn pattern(&mut self, mut pattern: &'static str) {
        self.alternatives(&mut pattern);
        assert_eq!(pattern.trim(), "", "unbalanced pattern");
    }

    fn alternatives(&mut self, rest: &mut &'static str) {
        let mut exits = Vec::new();
        loop {
            let fork = self.emit(Op::Jump(self.program.len() + 1));
            while !matches!(peek(rest), "" | "|" | ")" | "]" | "}") {
                self.element(rest);
            }
            if peek(rest) != "|" {
                break;
            }
            take(rest);
            exits.push(self.emit(Op::Jump(0)));
            self.program[fork].op = Op::Split(self.program.len());
        }
        for exit in exits {
            self.program[exit].op = Op::Jump(self.program.len());
        }
    }

    fn element(&mut self, rest: &mut &'static str) {
        if is_keyword(peek(rest)) {
            let all = rest.trim_start();
            while is_keyword(peek(rest)) {
                take(rest);
            }
            self.emit(Op::Keyword(Literal::new(&all[..all.len() - rest.len()], None)));
            return;
        }
        match take(rest) {
            "(" => self.group(rest, ")"),
            open @ ("[" | "{") => {
                let fork = self.emit(Op::Split(0));
                self.group(rest, if open == "[" { "]" } else { "}" });
                if open == "{" {
                    self.emit(Op::Jump(fork));
                }
                self.program[fork].op = Op::Split(self.program.len());
            }
            code if is_code(code) => self.code = Some(code),
            rule if rule.starts_with('@') => self.pattern(&self.source.rules[&rule[1..]]),
            item => {
                self.emit(self.terminal(item));
            }
        }
    }

    fn group(&mut self, rest: &mut &'static str, close: &str) {
        self.alternatives(rest);
        assert_eq!(take(rest), close);
    }

    fn terminal(&self, item: &'static str) -> Op {
        match item {
            "!" => Op::Commit,
            "&:" => Op::ColonAhead,
            _ if MARKS.contains(&item) || item == "'~'" => Op::Mark(item.trim_matches('\'')),
            _ if item.starts_with('$') => Op::Words(self.choice(&item[1..])),
            _ if item.starts_with('~') => Op::Unless(self.choice(&item[1..])),
            _ => {
                let mut names = item.trim_matches(['<', '>']).split(':');
                let role: Role = named(names.next().unwrap_or_default());
                Op::Slot(role, names.next().map_or_else(|| Shape::of(role), named))
            }
        }
    }

    fn choice(&self, item: &str) -> Choice {
        let (name, class) = item.split_once('/').map_or((item, None), |(name, class)| (name, Some(class)));
        let literals = literals(name);
        let holds = |words: &[String], literal: &Literal| {
            words.iter().any(|word| match word.strip_prefix('$') {
                Some(other) => vocabulary(other).contains(literal.spelling),
                None => normalize(word) == literal.key,
            })
        };
        let class = class.map(|class| {
            let classes = &self.source.classes[name];
            let is_member = |literal| match class {
                "rest" => !classes.values().any(|words| holds(words, literal)),
                _ => holds(&classes[class], literal),
            };
            literals.iter().map(is_member).collect()
        });
        Choice { vocabulary: vocabulary(name), literals, class }
    }

    fn emit(&mut self, op: Op) -> usize {
        self.program.push(Instruction { op, code: self.code, quiet: self.quiet });
        self.program.len() - 1
    }
}

fn peek(rest: &'static str) -> &'static str {
    rest.split_whitespace().next().unwrap_or("")
}

fn take(rest: &mut &'static str) -> &'static str {
    let item = peek(rest);
    *rest = &rest.trim_start()[item.len()..];
    item
}

fn is_code(item: &str) -> bool {
    item.strip_prefix("E0").is_some_and(|digits| digits.len() == 2)
}

fn is_keyword(item: &str) -> bool {
    item.starts_with(char::is_alphanumeric) && !is_code(item)
}

fn named<T: DeserializeOwned>(name: &str) -> T {
    let deserializer: value::StrDeserializer<'_, value::Error> = name.into_deserializer();
    T::deserialize(deserializer).expect("a role or a shape")
}
