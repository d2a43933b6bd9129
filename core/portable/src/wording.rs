//! What the readers' messages share.

use retablo_base::{Diagnostic, Locale, TextRange};

/// In characters. A file can name anything at any length.
const LONGEST_QUOTE: usize = 160;

/// An error with the advice that its code has in `spec/`.
pub(crate) fn fault(code: &'static str, locale: Locale, message: String) -> Diagnostic {
    Diagnostic { help: crate::codes::help(code, locale), ..Diagnostic::error(code, TextRange::default(), message) }
}

/// A file's own words, on one line and cut short.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let start: String = shown.by_ref().take(LONGEST_QUOTE).collect();
    format!("«{start}{}»", if shown.next().is_some() { "…" } else { "" })
}

/// `812 B`, `1,4 MiB`.
pub(crate) fn size(bytes: u64, locale: Locale) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    let Some((shift, unit)) = units.into_iter().find(|(shift, _)| bytes >> shift > 0) else {
        return format!("{bytes} B");
    };
    format!("{:.1} {unit}", bytes as f64 / (1u64 << shift) as f64).replace('.', locale.pick(",", "."))
}
