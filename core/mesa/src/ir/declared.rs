//! What a pliego declares for the whole film, besides its format, its cast and its look (§5.2).

use std::collections::BTreeMap;

use super::{Decision, Side, Word};

/// Paths are as written, with `/`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declared {
    /// `página vacía`: the house layer is off.
    pub empty_page: bool,
    /// The line that sets `formato`, `sala` or `tirada`, by that name.
    pub property_sources: BTreeMap<Word, Decision<()>>,
    /// The song that leads the edit, even if its file is missing.
    pub song: Option<String>,
    /// One for each of [`Script::cast`](super::Script::cast).
    pub biographies: Vec<Biography>,
    /// `PERSONAJE` lines: a name and its description.
    pub characters: Vec<Note>,
    /// What follows the dash of a `MOTIVO`, by the motif.
    pub motif_notes: BTreeMap<String, String>,
    /// `ECO a → b`.
    pub echoes: Vec<(String, String)>,
    pub puppets: Vec<Puppet>,
    /// `PYTHON`, `PIEZAS` and `#BESTIARIO`.
    pub bestiaries: Vec<String>,
    /// `LETRA path`.
    pub fonts: Vec<String>,
    /// `SONIDO` lines.
    pub sound_notes: Vec<String>,
    /// Those outside any clip.
    pub digressions: Vec<String>,
    /// `~ deriva:` lines outside any clip.
    pub commissions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Biography {
    pub aliases: Vec<String>,
    /// The bestiary piece or the puppet that draws them.
    pub piece: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub name: String,
    pub text: String,
}

/// `MARIONETA` (§15.7).
#[derive(Clone, Debug, PartialEq)]
pub struct Puppet {
    pub name: String,
    pub photo: Option<String>,
    pub faces: Option<Side>,
    /// A `CANTO`.
    pub edge: Option<Word>,
}
