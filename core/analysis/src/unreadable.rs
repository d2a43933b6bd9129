//! A document whose text cannot be had, and the codes that say why.

use retablo_base::{Explanation, Locale, ReadError, limits};

use crate::{FormatId, LanguageId};

const UNDECODABLE: &str = "SRC-001";
const TOO_LARGE: &str = "SRC-002";
pub(crate) const MISNAMED: &str = "SRC-003";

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
            ReadError::TooLarge | ReadError::TooManyBytes => (Some(TOO_LARGE), (1, 1)),
            ReadError::Pending | ReadError::Missing | ReadError::Other(_) => (None, (1, 1)),
        };
        let locale = if language == LanguageId::Mesa { locale } else { Locale::English };
        Self { code, reason: error.describe(locale), position, locale }
    }

    /// For a source that is not text because it is a binary document under the wrong name.
    pub(crate) fn misnamed(format: FormatId) -> Self {
        let extension = format.extension();
        let reason = format!("it is a compiled .{extension}, not a source; rename it to end in .{extension}");
        Self { code: Some(MISNAMED), reason, position: (1, 1), locale: Locale::English }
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
        TOO_LARGE => format!(
            "The file is larger than {} MiB, or {} MiB if it is a compiled one, or it is a package that unpacks to over \
             {} GiB. Split it.",
            limits::SOURCE_BYTES >> 20,
            limits::BINARY_BYTES >> 20,
            limits::UNPACKED_BYTES >> 30
        ),
        MISNAMED => "The file is not what its extension says: a source named as a compiled file or the reverse, an \
            empty file, or a Git LFS pointer whose file was never fetched. Rename it, build it or fetch it."
            .to_owned(),
        _ => return None,
    };
    Some(Explanation::new(code).prose(prose))
}
