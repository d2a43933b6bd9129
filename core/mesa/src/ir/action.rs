//! The action level (§10.5): what each line of a clip does.

use retablo_base::{TextRange, limits};

use super::{PieceId, Place, Placement, Sound, Speech, Word};
use crate::syntax;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub verb: Verb,
    /// `al decir «…»:`.
    pub anchor: Option<Anchor>,
    /// `hasta decir «…»`.
    pub until: Option<Anchor>,
    /// `mientras:`: it starts with the action before it.
    pub parallel: bool,
    /// How many `dentro:` hold it.
    pub depth: usize,
    /// The engine added it, now or in a line marked `(máquina)`.
    pub by_machine: bool,
    pub range: TextRange,
}

impl Action {
    /// One that happens in its turn.
    pub(super) fn plain(verb: Verb, range: TextRange) -> Self {
        Self { verb, anchor: None, until: None, parallel: false, depth: 0, by_machine: false, range }
    }

    /// One that no line asks for.
    pub(super) fn derived(verb: Verb, range: TextRange) -> Self {
        Self { by_machine: true, ..Self::plain(verb, range) }
    }
}

/// Words of the voice, as the author quoted them.
#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    pub words: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Say(Speech),
    Place {
        piece: PieceId,
        placement: Placement,
    },
    /// A figure that the beat needs and no line of it places.
    Present {
        piece: PieceId,
        placement: Placement,
    },
    Move(Movement),
    /// `marca:`. The gesture is `rodea`, `senala`, `subraya` or `tacha`; the words are the quoted
    /// ones, which may be only part of the piece's text.
    Mark {
        gesture: Word,
        piece: PieceId,
        words: String,
    },
    /// An action of a piece's card, an expression, a view, a life verb (§5.7) or a sign's verb.
    /// The action is normalized: `saluda`, `se asombra`, `de perfil`, `se estampa`.
    Act {
        subject: PieceId,
        action: String,
        /// Whom it turns to or points at.
        target: Option<Target>,
        /// Its manners, path, grain, register and trail, in the order written.
        manners: Vec<Word>,
    },
    /// `A mira a B`. With no target, it looks at the camera.
    Look {
        subject: PieceId,
        target: Option<Target>,
    },
    /// `juntos:`. The arrangement is a `DISPOSICION`.
    Group {
        members: Vec<Target>,
        arrangement: Word,
    },
    /// `la truca …`. The order is an `ORDEN_TRUCA`, `vuelve` or `se aleja`.
    Camera {
        order: Word,
        target: Option<Target>,
        size: Option<Word>,
    },
    /// With no targets, everything is in focus.
    Focus {
        targets: Vec<Target>,
    },
    Sound {
        sound: Sound,
        side: Option<Side>,
    },
    Event(Event),
    /// Any other line of Appendix B.
    Phrase(Phrase),
}

impl Verb {
    /// The pieces that must be on the table for it. What is looked at may be out of the frame.
    pub(crate) fn pieces(&self) -> Vec<PieceId> {
        let named = |targets: &[Target]| targets.iter().filter_map(Target::piece).collect();
        match self {
            Self::Place { piece, placement } => {
                placement.place.iter().flat_map(Place::pieces).chain([*piece]).collect()
            }
            Self::Move(movement) => {
                movement.destination.iter().filter_map(Destination::piece).chain([movement.subject]).collect()
            }
            Self::Mark { piece, .. } | Self::Act { subject: piece, .. } | Self::Look { subject: piece, .. } => {
                vec![*piece]
            }
            Self::Group { members: targets, .. } | Self::Focus { targets } | Self::Phrase(Phrase { targets, .. }) => {
                named(targets)
            }
            Self::Camera { target, .. } => named(target.as_slice()),
            Self::Say(_) | Self::Present { .. } | Self::Sound { .. } | Self::Event(_) => Vec::new(),
        }
    }

    /// The piece that it looks or points at, which it can do without.
    pub(crate) fn aim(&self) -> Option<PieceId> {
        match self {
            Self::Look { target, .. } | Self::Act { target, .. } => target.as_ref()?.piece(),
            Self::Event(event) => event.piece,
            _ => None,
        }
    }
}

/// What a name refers to.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Piece(PieceId),
    /// A name that nothing on the table answers to.
    Unknown(String),
}

impl Target {
    pub fn piece(&self) -> Option<PieceId> {
        match self {
            Self::Piece(id) => Some(*id),
            Self::Unknown(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
    Centre,
}

impl Side {
    /// Reads a normalized `izquierda`, `a la izquierda` or `al centro`.
    pub(crate) fn named(words: &str) -> Option<Self> {
        match words.strip_prefix("a la ").unwrap_or(words) {
            "izquierda" => Some(Self::Left),
            "derecha" => Some(Self::Right),
            "arriba" => Some(Self::Top),
            "abajo" => Some(Self::Bottom),
            "al centro" | "frente" => Some(Self::Centre),
            _ => None,
        }
    }

    /// The `mira a la izquierda` of a `MARIONETA` line.
    pub(crate) fn faced_in(line: &syntax::Phrase) -> Option<Self> {
        line.parts.iter().find_map(|part| Self::named(part.value.strip_prefix("mira ")?))
    }
}

/// §5.7.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    pub subject: PieceId,
    /// A `VERBO_MOV` or a `VERBO_RELACIONAL`.
    pub verb: Word,
    /// Where it goes or, for a relational verb, what it acts on. `None` moves it in place.
    pub destination: Option<Destination>,
    pub path: Option<Word>,
    pub manner: Option<Word>,
    pub grain: Option<Word>,
    pub on_twos: bool,
    pub trail: Option<Word>,
    /// The `PREPOSICION` before its destination.
    pub preposition: Option<Word>,
    /// The edge that it comes in by, when it has a destination too.
    pub door: Option<Side>,
    /// What an exit heads for or comes out of, or where a relational verb takes its object.
    pub bearing: Option<Destination>,
    /// `se sale del cuadro`: it leaves over the frame's edge, not behind it.
    pub breaks_frame: bool,
    /// A second manner, path, grain or trail, and any after it.
    pub further: Vec<Word>,
}

impl Movement {
    /// In place, and all else left to the craft.
    pub fn plain(subject: PieceId, verb: Word) -> Self {
        Self {
            subject,
            verb,
            destination: None,
            path: None,
            manner: None,
            grain: None,
            on_twos: false,
            trail: None,
            preposition: None,
            door: None,
            bearing: None,
            breaks_frame: false,
            further: Vec::new(),
        }
    }

    /// Whether it takes its subject out of the frame.
    pub fn exits(&self) -> bool {
        let off_screen =
            matches!(self.destination, Some(Destination::OffScreen(_))) || self.path == Some("fuera de campo");
        off_screen && self.verb != "entra"
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Target(Target),
    /// `borde`, `suelo`, `centro`, `cielo`, `fondo` or `horizonte`.
    Place(Word),
    /// Towards one side, staying in the frame.
    Side(Side),
    /// Out of the frame or, for `entra`, where it comes from.
    OffScreen(Option<Side>),
}

impl Destination {
    pub fn piece(&self) -> Option<PieceId> {
        if let Self::Target(target) = self { target.piece() } else { None }
    }
}

/// `> name argument`.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: Word,
    /// What follows the name, without quotes. A broken rule's is its reason.
    pub argument: Option<String>,
    /// The piece that the argument names, if any. It may have left the table.
    pub piece: Option<PieceId>,
    /// The cue of `entra la música`.
    pub sound: Option<Sound>,
}

impl Event {
    /// The argument of `dura` or `silencio`.
    pub fn seconds(&self) -> f64 {
        self.argument
            .as_ref()
            .and_then(|number| number.parse::<f64>().ok())
            .map_or(0.0, |seconds| seconds.clamp(0.0, 2.0 * limits::FILM_SECONDS))
    }
}

/// A line by its fixed words, and what fills it, each list in the order written.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// `se funde en`, `el mundo`, `esta`, `mapa`…
    pub name: Word,
    /// Its `verbo` in the JSON, which tells apart the lines that share their first word.
    pub form: Word,
    pub targets: Vec<Target>,
    pub words: Vec<Word>,
    pub texts: Vec<String>,
    pub numbers: Vec<f64>,
    /// The file of a track that is a named sound.
    pub sound: Option<Sound>,
}
