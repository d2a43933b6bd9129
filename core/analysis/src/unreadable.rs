//! A document whose text cannot be had, and the codes that say why.

use retablo_base::{Explanation, Locale, ReadError, limits};

use crate::LanguageId;

const UNDECODABLE: &str = "SRC-001";
const TOO_LARGE: &str = "SRC-002";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// `None` when the fault is the system's and not the text's, as with a missing file.
    pub code: Option<&'static str>,
    /// A phrase that does not name the file.
    pub reason: String,
    /// The line and column, from 1.
    pub position: (u32, u32),
    locale: Locale,
}

impl Unreadable {
    pub(crate) fn new(error: &ReadError, language: LanguageId, locale: Locale) -> Self {
        let (code, position) = match *error {
            // The only language whose own standard has a code for this.
            ReadError::Undecodable { line, column } if language == LanguageId::Ips => {
                (Some("IPS-LEX-001"), (line, column))
            }
            ReadError::Undecodable { line, column } => (Some(UNDECODABLE), (line, column)),
            ReadError::TooLarge => (Some(TOO_LARGE), (1, 1)),
            ReadError::Pending | ReadError::Missing | ReadError::Other(_) => (None, (1, 1)),
        };
        let locale = if language == LanguageId::Mesa { locale } else { Locale::English };
        Self { code, reason: error.describe(locale), position, locale }
    }

    /// The whole message, in one language.
    pub fn sentence(&self, name: Option<&str>) -> String {
        let name = name.unwrap_or(self.locale.pick("el archivo", "the file"));
        format!("{} {name}: {}", self.locale.pick("no se puede leer", "cannot read"), self.reason)
    }
}

pub(crate) fn explain(code: &str) -> Option<Explanation> {
    let code = code.to_ascii_uppercase();
    let prose = match code.as_str() {
        UNDECODABLE => "The file has bytes that are not UTF-8 text, most often accents saved by an older Windows \
            program. Save it again with the encoding set to UTF-8."
            .to_owned(),
        TOO_LARGE => format!("The file is larger than {} MiB. Split it.", limits::SOURCE_BYTES >> 20),
        _ => return None,
    };
    Some(Explanation::new(code).prose(prose))
}
