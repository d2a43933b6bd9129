//! The errors of a prop and of all that it imports, each in its own file.
//!
//! The editor shows all it can find. The original's protocol promises less: a file gives its first
//! lexical error, or else its syntax errors, and only with neither its other errors.

use std::path::PathBuf;

use retablo_base::{Db, Diagnostic, File, ReadError, Severity, TextRange};
use retablo_iprop::limits;
use rustc_hash::FxHashSet;

use crate::check::check;
use crate::imports::{self, imports};
use crate::items::items;
use crate::types::Type;
use crate::{code, diagnostics};

const UNDECODABLE: &str = "IPS-LEX-001";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub path: PathBuf,
    /// Its range means nothing if the file has no text.
    pub diagnostic: Diagnostic,
    pub expected_type: Option<String>,
    pub actual_type: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Lex,
    Parse,
    Import,
    Io,
    Typing,
    Planning,
    Validation,
    Cli,
    Internal,
}

impl Stage {
    pub fn of(code: &str) -> Self {
        match code.split('-').nth(1).unwrap_or_default() {
            "LEX" => Self::Lex,
            "PARSE" => Self::Parse,
            "IMPORT" => Self::Import,
            "IO" => Self::Io,
            "PLAN" | "LIMIT" => Self::Planning,
            "VALIDATE" => Self::Validation,
            "CLI" => Self::Cli,
            "INTERNAL" => Self::Internal,
            _ => Self::Typing,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lex => "lex",
            Self::Parse => "parse",
            Self::Import => "import",
            Self::Io => "io",
            Self::Typing => "typing",
            Self::Planning => "planning",
            Self::Validation => "validation",
            Self::Cli => "cli",
            Self::Internal => "internal",
        }
    }
}

impl Finding {
    pub(super) fn new(db: &dyn Db, file: File, diagnostic: Diagnostic) -> Self {
        let mismatch = items(db, file).at(diagnostic.range.start()).and_then(|placed| {
            let mut mismatches = check(db, file, placed.item).mismatches.iter();
            mismatches.find(|mismatch| mismatch.range + placed.range.start() == diagnostic.range)
        });
        let mismatch = mismatch.filter(|_| diagnostic.code == code::TYPE);
        let name = |ty: Type| if ty == Type::Void { "void".to_owned() } else { ty.to_string() };
        Self {
            path: file.path(db).to_owned(),
            diagnostic,
            expected_type: mismatch.and_then(|mismatch| mismatch.expected).map(name),
            actual_type: mismatch.map(|mismatch| name(mismatch.actual)),
        }
    }
}

/// The files that `entry` is made of, itself first, and what is wrong in them.
pub fn gather(db: &dyn Db, entry: File) -> (Vec<File>, Vec<Finding>) {
    let mut walk = Walk { db, chain: Vec::new(), files: Vec::new(), seen: FxHashSet::default(), findings: Vec::new() };
    walk.visit(entry);
    let too_many = imports::faults(db, entry).into_iter().filter(|fault| fault.code == code::LIMIT);
    walk.findings.extend(too_many.map(|fault| Finding::new(db, entry, fault)));
    (walk.files, walk.findings)
}

struct Walk<'db> {
    db: &'db dyn Db,
    /// The imports that lead from the entry to the file at hand.
    chain: Vec<File>,
    files: Vec<File>,
    seen: FxHashSet<File>,
    findings: Vec<Finding>,
}

impl Walk<'_> {
    fn visit(&mut self, file: File) {
        let db = self.db;
        if self.chain.len() > limits::PARTS || !self.seen.insert(file) {
            return;
        }
        self.files.push(file);
        let found = match file.source(db) {
            Ok(_) => reported(db, file),
            Err(error @ ReadError::Undecodable { .. }) => {
                vec![Diagnostic::error(UNDECODABLE, TextRange::default(), error.to_string())]
            }
            // Its importer says so, at the import.
            Err(_) if !self.chain.is_empty() => Vec::new(),
            Err(error) => {
                vec![Diagnostic::error(
                    code::UNREADABLE,
                    TextRange::default(),
                    format!("cannot read the file: {error}"),
                )]
            }
        };
        self.findings.extend(found.into_iter().map(|diagnostic| Finding::new(db, file, diagnostic)));
        self.chain.push(file);
        for import in imports(db, file) {
            if self.chain.contains(&import.file) {
                let chain = [&self.chain[..], &[import.file]].concat();
                self.findings.push(Finding::new(db, file, imports::cycle(db, &chain, &import)));
            }
            self.visit(import.file);
        }
        self.chain.pop();
    }
}

fn reported(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    // An import that is not UTF-8 is blamed in its own file.
    let undecodable =
        imports(db, file).filter(|import| matches!(import.file.source(db), Err(ReadError::Undecodable { .. })));
    let undecodable: Vec<TextRange> = undecodable.map(|import| import.range).collect();
    let is_told = |found: &&Diagnostic| found.severity != Severity::Hint && !undecodable.contains(&found.range);
    let own = diagnostics::own(db, file).iter().filter(is_told);
    let at = |stage| own.clone().filter(move |found| found.is_error() && Stage::of(found.code) == stage);
    if let Some(first) = at(Stage::Lex).next() {
        vec![first.clone()]
    } else if at(Stage::Parse).next().is_some() {
        at(Stage::Io).chain(at(Stage::Parse)).cloned().collect()
    } else {
        own.cloned().collect()
    }
}
