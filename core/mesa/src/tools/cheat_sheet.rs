//! `mesa chuleta`: the language on one page.

use retablo_base::Locale;

pub fn page(_locale: Locale) -> String {
    String::new()
}
