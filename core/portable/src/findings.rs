//! What a reader finds wrong with a lámina or a take. A file can repeat a fault without end, so only the first are kept.

use retablo_base::{Diagnostic, Locale, Severity, say};

use crate::wording::fault;

/// retablo's own code for a file past a limit, since the standard has none.
pub(crate) const TOO_LARGE: &str = "SRC-002";

const MOST_OF_A_KIND: usize = 20;

pub(crate) struct Findings {
    pub locale: Locale,
    kept: Vec<Diagnostic>,
}

/// `note!(findings.error("L001"), "falta {x}", "{x} is missing")`.
macro_rules! note {
    ($findings:ident . $level:ident ($code:expr), $spanish:literal, $english:literal $(,)?) => {{
        let message = retablo_base::say!($findings.locale, $spanish, $english);
        $findings.$level($code, message)
    }};
}
pub(crate) use note;

impl Findings {
    pub fn new(locale: Locale) -> Self {
        Self { locale, kept: Vec::new() }
    }

    pub fn error(&mut self, code: &'static str, message: String) {
        self.add(Severity::Error, code, message);
    }

    pub fn warning(&mut self, code: &'static str, message: String) {
        self.add(Severity::Warning, code, message);
    }

    pub fn has_errors(&self) -> bool {
        self.kept.iter().any(Diagnostic::is_error)
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.kept
    }

    fn add(&mut self, severity: Severity, code: &'static str, message: String) {
        let message = match self.kept.iter().filter(|one| (one.code, one.severity) == (code, severity)).count() {
            ..MOST_OF_A_KIND => message,
            MOST_OF_A_KIND => say!(self.locale, "hay más {code}, que no se listan", "more {code} are not listed"),
            _ => return,
        };
        self.kept.push(Diagnostic { severity, ..fault(code, self.locale, message) });
    }
}

/// `2,5` or `2.5`, to the thousandth.
pub(crate) fn decimal(number: f64, locale: Locale) -> String {
    let digits =
        if number.abs() < 1e12 { ((number * 1000.0).round() / 1000.0).to_string() } else { format!("{number:.1e}") };
    digits.replace('.', locale.pick(",", "."))
}
