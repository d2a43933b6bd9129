//! The table of languages.

use std::path::{Path, PathBuf};

use retablo_base::{Language, Previewer, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LanguageId {
    Ips,
    Motion,
    Mesa,
}

impl LanguageId {
    pub const ALL: [Self; 3] = [Self::Ips, Self::Motion, Self::Mesa];

    /// From a language id or a file extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        self.language().id()
    }

    pub fn completion_triggers(self) -> &'static [char] {
        self.language().completion_triggers()
    }

    pub(crate) fn language(self) -> &'static dyn Language {
        match self {
            Self::Ips => &retablo_ips::Ips,
            Self::Motion => &retablo_motion::Motion,
            Self::Mesa => &retablo_mesa::Mesa,
        }
    }

    pub(crate) fn previewer(self) -> &'static dyn Previewer {
        match self {
            Self::Ips => &retablo_ips::Ips,
            Self::Motion => &retablo_stage::Stage,
            Self::Mesa => &retablo_animatic::Animatic,
        }
    }
}

/// A source, saved or not, and the language that it is read in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Document {
    path: PathBuf,
    language: LanguageId,
}

impl Document {
    /// `path` is absolute.
    pub fn new(path: &Path, language: LanguageId) -> Self {
        Self { path: paths::normalize(path), language }
    }

    /// `None` unless the extension names a language.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(Self::new(path, LanguageId::from_name(path.extension()?.to_str()?)?))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn language(&self) -> LanguageId {
        self.language
    }
}
