//! The diagnostic codes of the portable files, from `spec/portable/codes.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use retablo_base::{Explanation, Locale};
use retablo_mesa::spec::Bilingual;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Code {
    about: Bilingual,
    help: Bilingual,
}

static CODES: LazyLock<BTreeMap<String, Code>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../spec/portable/codes.toml")).expect("the files of spec/ are well formed")
});

/// `None` if `code`, in any letter case, is none of theirs.
pub fn explain(code: &str, locale: Locale) -> Option<Explanation> {
    let (code, Code { about, help }) = CODES.get_key_value(&code.to_ascii_uppercase())?;
    Some(Explanation::new(code).prose(about.get(locale)).prose(help.get(locale)))
}

pub(crate) fn help(code: &str, locale: Locale) -> Option<String> {
    Some(CODES.get(code)?.help.get(locale).to_owned())
}
