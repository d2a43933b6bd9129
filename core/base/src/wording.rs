//! What the messages of every crate share.

use crate::Locale;

/// A message in the language of a locale: `say!(locale, "falta {x}", "{x} is missing")`.
#[macro_export]
macro_rules! say {
    ($locale:expr, $spanish:literal, $english:literal $(,)?) => {
        match $locale {
            $crate::Locale::Spanish => format!($spanish),
            $crate::Locale::English => format!($english),
        }
    };
}

/// The first `longest` characters of `text`, with `…` for any others.
pub fn abridged(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", text[..cut].trim_end()))
}

/// `1:07,5` or `1:01:07,5`, with a point in English.
pub fn clock(seconds: f64, locale: Locale) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
    let lead = if hours > 0 { format!("{hours}:{minutes:02}") } else { minutes.to_string() };
    format!("{lead}:{seconds:02}{}{}", locale.pick(",", "."), tenths % 10)
}
