//! The tables of languages and of binary formats.

use std::path::{Path, PathBuf};

use retablo_base::{BinaryFormat, Language, Previewer, StreamedFormat, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LanguageId {
    Ips,
    Motion,
    Mesa,
    /// Other programs' shaders share its extension, so it is not among [`Self::ALL`] and no search by
    /// name finds it. See [`Document::materia`].
    Wgsl,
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

    pub fn signature_triggers(self) -> &'static [char] {
        self.language().signature_triggers()
    }

    pub(crate) fn language(self) -> &'static dyn Language {
        match self {
            Self::Ips => &retablo_ips::Ips,
            Self::Motion => &retablo_motion::Motion,
            Self::Mesa => &retablo_mesa::Mesa,
            Self::Wgsl => &retablo_materia::Wgsl,
        }
    }

    pub(crate) fn previewer(self) -> &'static dyn Previewer {
        match self {
            Self::Ips => &retablo_ips::Ips,
            Self::Motion => &retablo_stage::Stage,
            Self::Mesa => &retablo_animatic::Animatic,
            Self::Wgsl => &retablo_materia::Wgsl,
        }
    }
}

/// A kind of file that is built from a source, and opens without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FormatId {
    Iprop,
    Package,
    Lamina,
    Take,
}

/// How a format's bytes are had.
enum Reading {
    Held(&'static dyn BinaryFormat),
    Streamed(&'static dyn StreamedFormat),
}

impl FormatId {
    pub const ALL: [Self; 4] = [Self::Iprop, Self::Package, Self::Lamina, Self::Take];

    /// In any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    pub fn extension(self) -> &'static str {
        match self.reading() {
            Reading::Held(format) => format.extension(),
            Reading::Streamed(format) => format.extension(),
        }
    }

    /// The language that it is built from.
    pub fn language(self) -> LanguageId {
        match self {
            Self::Iprop => LanguageId::Ips,
            Self::Package | Self::Lamina | Self::Take => LanguageId::Mesa,
        }
    }

    pub(crate) fn held(self) -> Option<&'static dyn BinaryFormat> {
        if let Reading::Held(format) = self.reading() { Some(format) } else { None }
    }

    pub(crate) fn streamed(self) -> Option<&'static dyn StreamedFormat> {
        if let Reading::Streamed(format) = self.reading() { Some(format) } else { None }
    }

    fn reading(self) -> Reading {
        match self {
            Self::Iprop => Reading::Held(retablo_ips::Prop::FORMAT),
            Self::Package => Reading::Streamed(&retablo_portable::package::Package),
            Self::Lamina => Reading::Streamed(&retablo_portable::lamina::Lamina),
            Self::Take => Reading::Streamed(&retablo_portable::take::Take),
        }
    }
}

/// A source, saved or not, and the language that it is read in; or a file that was built from one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Document {
    path: PathBuf,
    language: LanguageId,
    format: Option<FormatId>,
}

impl Document {
    /// `path` is absolute.
    pub fn new(path: &Path, language: LanguageId) -> Self {
        Self { path: paths::normalize(path), language, format: None }
    }

    /// `path` is absolute.
    pub fn binary(path: &Path, format: FormatId) -> Self {
        Self { format: Some(format), ..Self::new(path, format.language()) }
    }

    /// `None` unless the extension names a language or a format.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let source = LanguageId::from_name(extension).map(|language| Self::new(path, language));
        source.or_else(|| Some(Self::binary(path, FormatId::from_extension(extension)?)))
    }

    /// The same, but `None` for a binary document.
    pub fn source(path: &Path) -> Option<Self> {
        Self::from_path(path).filter(|document| !document.is_binary())
    }

    /// A file that sources import and that declares names for them, though it is no source: a film's cast.
    pub fn section(path: &Path) -> Option<Self> {
        path.extension()?.eq_ignore_ascii_case("reparto").then(|| Self::new(path, LanguageId::Mesa))
    }

    /// Any `.wgsl` file, read as a materia. Unless its user named it, see first that its text is one.
    pub fn materia(path: &Path) -> Option<Self> {
        path.extension()?.eq_ignore_ascii_case(LanguageId::Wgsl.name()).then(|| Self::new(path, LanguageId::Wgsl))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The language that it is written in, or was built from.
    pub fn language(&self) -> LanguageId {
        self.language
    }

    /// `None` for a source.
    pub fn format(&self) -> Option<FormatId> {
        self.format
    }

    /// A binary document is checked and played as a source is, but its text is empty, so it has
    /// no lines to point at and no editor queries.
    pub fn is_binary(&self) -> bool {
        self.format.is_some()
    }

    /// It is a binary document too large to hold, so its diagnostics and its work come from [`crate::Stamped`].
    pub fn is_streamed(&self) -> bool {
        self.format.and_then(FormatId::streamed).is_some()
    }

    /// Whether a folder of that name is one document, and not a place to search for others.
    pub fn names_a_folder(path: &Path) -> bool {
        Self::from_path(path)
            .and_then(|document| document.format?.streamed())
            .is_some_and(|format| format.may_be_folder())
    }
}
