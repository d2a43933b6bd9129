//! The intermediate representation (§10): everything that a pliego decides, with names resolved
//! and nothing yet in seconds. It is owned, so it outlives the database that made it.

mod action;
mod declared;
pub(crate) mod json;
mod look;
mod lower;
mod piece;
pub mod random;

use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::TextRange;

pub use action::{Action, Anchor, Destination, Event, Movement, Phrase, Side, Target, Verb};
pub use declared::{Biography, Declared, Note, Puppet};
pub use look::{Axis, Layer, Light, Look, Setting, Sound, World};
pub(crate) use lower::MOST_REPEATED_BYTES;
pub use lower::script;
pub use piece::{Datum, Drawing, Figure, Photo, Piece, PieceId, PieceKind, Place, Placement, Stratum, Video};

use crate::meaning::lists::is_transition;

const FADE_OUT: &str = "funde a";

/// A word of a closed vocabulary in its normalized form (§4.5): `ilustracion`, `senala`.
pub type Word = &'static str;

/// A value, who chose it and where (§7.3).
#[derive(Clone, Debug, PartialEq)]
pub struct Decision<T> {
    pub value: T,
    pub authority: Authority,
    /// The text that says it, or from which it was derived.
    pub range: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    /// The author wrote it in the clip.
    Hand,
    Scene,
    Chapter,
    /// The preamble declares it for the whole film.
    Declared,
    /// The engine chose it, now or in a head marked `(máquina)`.
    Composer,
}

/// The script level (§10.2).
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub title: Option<String>,
    /// `16:9`, `4:3`, `2,39:1`… A beat's [`Look`] may frame another inside it.
    pub format: Word,
    /// `crema` or `pizarra`.
    pub room: Word,
    /// `borrador` or `definitiva`.
    pub print_run: Word,
    /// `página desnuda`: no folio and no stamp.
    pub bare_page: bool,
    /// `en dos`: everything drawn is animated on twos.
    pub on_twos: bool,
    pub arc: Option<Word>,
    pub motifs: Vec<String>,
    pub cast: Vec<CastMember>,
    /// A preamble `MÚSICA` that is no cue: the song that leads the edit.
    pub song: Option<PathBuf>,
    pub declared: Declared,
    /// What the preamble alone sets. Its workshop and hand are the script's.
    pub look: Arc<Look>,
    /// Never empty unless there are no beats: clips outside any chapter get an untitled one.
    pub units: Vec<Unit>,
    /// Clips outside any `--` scene get an untitled one.
    pub scenes: Vec<Scene>,
    pub beats: Vec<Beat>,
    /// Indexed by [`PieceId`].
    pub pieces: Vec<Arc<Piece>>,
    pub colophon: Vec<String>,
    /// In seconds.
    pub final_silence: Decision<f64>,
    /// The first `REPITE` that plays nothing, because too much has been repeated.
    pub unrepeated: Option<TextRange>,
}

impl Script {
    pub fn piece(&self, id: PieceId) -> &Arc<Piece> {
        &self.pieces[id.0]
    }

    /// A figure's end of the axis, else its side in the cast.
    fn side_of(&self, piece: PieceId, look: &Look) -> Option<Side> {
        let PieceKind::Figure(figure) = &self.piece(piece).kind else { return None };
        match look.axis.as_ref().map(|axis| &axis.value) {
            Some(axis) if axis.left == figure.name => Some(Side::Left),
            Some(axis) if axis.right == figure.name => Some(Side::Right),
            _ => self.cast[figure.member?].side,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CastMember {
    pub name: String,
    /// A drum or a poster ink.
    pub colour: Word,
    pub voice: Option<Word>,
    /// `con radio`.
    pub radio: bool,
    pub side: Option<Side>,
    pub range: TextRange,
}

/// A chapter (§10.4).
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// Its `nº`, else its position from 1.
    pub number: u32,
    pub title: Option<String>,
    pub drum: Decision<Word>,
    /// The rule that chose the drum, unless the head writes it.
    pub drum_rule: Option<Rule>,
    pub tension: Option<Word>,
    /// `gigante WORD`: a word printed huge behind the page.
    pub giant: Option<String>,
    /// `tramo a → b`.
    pub span: Option<(f64, f64)>,
    /// The preamble's, with its own unit lines applied.
    pub look: Arc<Look>,
    /// The world and the hour that it opens with (`estado_entrada`).
    pub entry: Entry,
    /// Indices into [`Script::beats`].
    pub beats: std::ops::Range<usize>,
    pub range: TextRange,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub world: World,
    pub hour: Option<Word>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub title: Option<String>,
    /// An index into [`Script::units`].
    pub unit: usize,
    /// Hour, light, sets and the rest, with its chapter's and the preamble's applied.
    pub look: Arc<Look>,
    /// Indices into [`Script::beats`].
    pub beats: std::ops::Range<usize>,
    pub range: TextRange,
}

/// A clip (§10.3).
#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// Declared, or `b01`… by position.
    pub id: String,
    /// From its content, never its position (§7.4).
    pub identity: String,
    /// An index into [`Script::units`].
    pub unit: usize,
    /// An index into [`Script::scenes`].
    pub scene: usize,
    pub function: Decision<Word>,
    pub affect: Decision<Word>,
    /// A `PLANTILLA`: where the pieces fall on the sheet (§6.5).
    pub template: Decision<Word>,
    pub reasons: Reasons,
    /// Its head says something, and is not marked `(máquina)`.
    pub head_by_hand: bool,
    /// Only where the head declares one.
    pub shot: Option<Shot>,
    /// It opens a new frame: a chapter, a scene or a declared shot size.
    pub cut: bool,
    /// A `REPITE` plays it here; it is written in another scene.
    pub is_repeat: bool,
    /// `> dura N`, in seconds.
    pub duration: Option<Decision<f64>>,
    /// The scene's, with this clip's own unit lines applied.
    pub look: Arc<Look>,
    /// In the author's order, voice included.
    pub actions: Vec<Action>,
    pub digressions: Vec<String>,
    /// `~ deriva:` lines.
    pub commissions: Vec<String>,
    /// The whole clip.
    pub range: TextRange,
}

impl Beat {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.actions.iter().filter_map(|action| if let Verb::Event(event) = &action.verb { Some(event) } else { None })
    }

    pub fn speeches(&self) -> impl Iterator<Item = &Speech> {
        self.actions.iter().filter_map(|action| if let Verb::Say(speech) = &action.verb { Some(speech) } else { None })
    }

    /// All its voice.
    pub fn said(&self) -> String {
        self.speeches().map(|speech| speech.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn has_event(&self, name: &str) -> bool {
        self.events().any(|event| event.name == name)
    }

    /// The `TRANSICION` by which it comes in.
    pub fn opening(&self) -> Option<Word> {
        self.transitions().find(|name| !name.starts_with(FADE_OUT))
    }

    /// `funde a negro` or `funde a blanco`, which say how it leaves.
    pub fn closing(&self) -> Option<Word> {
        self.transitions().find(|name| name.starts_with(FADE_OUT))
    }

    fn transitions(&self) -> impl Iterator<Item = Word> {
        self.events().map(|event| event.name).filter(|name| is_transition(name))
    }

    /// The piece that its shot is of.
    pub fn subject(&self) -> Option<PieceId> {
        self.shot.as_ref()?.subject.as_ref()?.piece()
    }
}

/// The dramaturge's rule for each decision of a beat. One that the pliego writes has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reasons {
    pub function: Option<Rule>,
    pub affect: Option<Rule>,
    pub template: Option<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Its `regla` in the JSON: `abre_capitulo`, `pregunta`…
    pub name: &'static str,
    /// The words that set it off, if some did.
    pub clue: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shot {
    pub size: Option<Word>,
    pub height: Option<Word>,
    pub front: Option<Word>,
    pub mode: Option<Word>,
    pub subject: Option<Target>,
}

/// Narration, dialogue or song.
#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    pub kind: SpeechKind,
    /// Indices into [`Script::cast`]: none for the narrator, several for a split sentence.
    pub speakers: Vec<usize>,
    /// `di (cita_f):`.
    pub voice: Option<Word>,
    /// `fuera de campo por la izquierda:`.
    pub side: Option<Side>,
    /// As written, with a dialogue's opening dash.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpeechKind {
    Narration,
    Dialogue,
    Song,
    OffScreen,
}
