//! Diagnostics as data, rendered alike by the terminal, the JSON report and the editor.

use std::path::PathBuf;

use crate::{TextEdit, TextRange, TextSize};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// Stable across releases; `retablo explain` takes it.
    pub code: &'static str,
    pub severity: Severity,
    /// A headline that works alone.
    pub message: String,
    pub range: TextRange,
    /// What to do about it.
    pub help: Option<String>,
    /// Best first.
    pub fixes: Vec<Fix>,
    pub related: Vec<Related>,
    /// The range could go with no loss, so an editor fades it.
    pub unneeded: bool,
    /// If it tells why a run stopped.
    pub trap: Option<TrapFacts>,
}

/// What lets the traps of many seeds be counted and told once, without reading their messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrapFacts {
    /// Stands for the kind of fault and for any place that the range cannot show. Neither the seed
    /// nor a value, such as an index, changes it. It holds only within one process.
    pub signature: u64,
    /// It took a whole budget to find.
    pub is_out_of_fuel: bool,
    /// The range is only where the run happened to be, so it does not tell two traps apart.
    pub is_anywhere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    /// They do not overlap, and all refer to the text before any of them.
    pub edits: Vec<TextEdit>,
    /// Nothing else could have been meant, so `check --fix` applies it unasked.
    pub certain: bool,
}

/// Another place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Related {
    /// `None` is the diagnostic's own file.
    pub path: Option<PathBuf>,
    pub range: TextRange,
    pub message: String,
}

impl Related {
    /// A place in the diagnostic's own file.
    pub fn here(range: TextRange, message: impl Into<String>) -> Self {
        Self { path: None, range, message: message.into() }
    }
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, range: TextRange, message: impl Into<String>) -> Self {
        Self {
            code,
            severity,
            message: message.into(),
            range,
            help: None,
            fixes: Vec::new(),
            related: Vec::new(),
            unneeded: false,
            trap: None,
        }
    }

    pub fn error(code: &'static str, range: TextRange, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, range, message)
    }

    pub fn warning(code: &'static str, range: TextRange, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, range, message)
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn with_fix(self, fix: Fix) -> Self {
        self.with_fixes([fix])
    }

    pub fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub fn with_related(mut self, related: Related) -> Self {
        self.related.push(related);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Turns offsets that are relative to an item into offsets in its file.
    pub fn shifted(mut self, item_start: TextSize) -> Self {
        self.range += item_start;
        for edit in self.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.range += item_start;
        }
        for related in self.related.iter_mut().filter(|related| related.path.is_none()) {
            related.range += item_start;
        }
        self
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: Vec<TextEdit>) -> Self {
        Self { title: title.into(), edits, certain: false }
    }

    pub fn replace(title: impl Into<String>, range: TextRange, text: impl Into<String>) -> Self {
        Self::new(title, vec![TextEdit::replace(range, text)])
    }

    pub fn certain_if(self, certain: bool) -> Self {
        Self { certain, ..self }
    }
}
