//! The action level (§10.5): what each line of a clip does.

use retablo_base::TextRange;

use super::{PieceId, Placement, Sound, Speech, Word};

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
    pub range: TextRange,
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

/// `> name argument`.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: Word,
    /// What follows the name, without quotes. A broken rule's is its reason.
    pub argument: Option<String>,
    /// The piece that the argument names, if any.
    pub piece: Option<PieceId>,
}

/// A line by its fixed words, and what fills it, each list in the order written.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// `se funde en`, `el mundo`, `esta`, `mapa`…
    pub name: Word,
    pub targets: Vec<Target>,
    pub words: Vec<Word>,
    pub texts: Vec<String>,
    pub numbers: Vec<f64>,
}
