//! Whatever is placed on the table, and where its author asked for it.

use std::path::PathBuf;

use retablo_base::TextRange;

use super::{Side, Target, Word};

/// An index into [`Script::pieces`](super::Script::pieces). Edits change it; the seed they do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: PieceId,
    /// Its declared `id`, or a path made from its chapter, scene and content (§7.4).
    pub identity: String,
    /// The identity's seed. [`seed_in_take`](super::random::seed_in_take) varies it by take.
    pub seed: u32,
    pub kind: PieceKind,
    /// A drum or a poster ink, where the author or the cast gives one.
    pub colour: Option<Word>,
    /// The house layer (§9) or the dramaturge put it there, not the author.
    pub by_house: bool,
    /// The line that first places it.
    pub range: TextRange,
}

impl Piece {
    pub(super) const CAST_PATH: &str = "@reparto/";

    /// It is a member of the cast or a photo puppet, and so the same piece in every scene.
    pub fn is_cast(&self) -> bool {
        matches!(self.kind, PieceKind::Figure(_)) && self.identity.starts_with(Self::CAST_PATH)
    }

    /// An index into [`Script::cast`](super::Script::cast).
    pub fn member(&self) -> Option<usize> {
        if let PieceKind::Figure(figure) = &self.kind { figure.member } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PieceKind {
    /// `pon:`. The type is `cartulina`, `dymo`, `rescate`, `sello`, `tira`, `texto`, `mano` or
    /// `apunte`. Prose is an `apunte`.
    Card {
        kind: Word,
        text: String,
    },
    /// `letrero`. The register is `cartulina`, `cita`, `cita maquina`, `cita moderna`, `mano`,
    /// `rescate`, or a reserved one.
    Sign {
        register: Word,
        lines: Vec<String>,
    },
    /// `terminal:`.
    Terminal {
        text: String,
    },
    /// The position is `arriba`, `pie` or `nota`.
    Caption {
        position: Word,
        text: String,
    },
    /// A line that is only a quotation.
    Shout {
        text: String,
    },
    /// `LETRA`, `TEJE`, `SINTONIZA` and `FRASES`: poster letters. The words are its typeface,
    /// arrangement and place, as far as they are given, then `teje` or `sintoniza` and `con la aguja del dial`.
    Letters {
        text: String,
        words: Vec<Word>,
    },
    /// `ver:`. The sides are the body split at `|`, each split at `·`.
    Chart {
        key: Word,
        body: String,
        sides: Vec<Vec<Datum>>,
    },
    Photo(Photo),
    Video(Video),
    /// A member of the cast, a bestiary piece or a photo puppet.
    Figure(Figure),
    /// `mapa: territorio «…»`, with the places that it lists.
    Map {
        territory: String,
        places: Vec<String>,
    },
}

impl PieceKind {
    /// The words that it shows, if it is made of words.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Card { text, .. }
            | Self::Terminal { text }
            | Self::Caption { text, .. }
            | Self::Shout { text }
            | Self::Letters { text, .. }
            | Self::Chart { body: text, .. }
            | Self::Map { territory: text, .. } => Some(text.clone()),
            Self::Sign { lines, .. } => Some(lines.join(" ")),
            Self::Photo(_) | Self::Video(_) | Self::Figure(_) => None,
        }
    }
}

/// One field of a chart's body: `sí: 7`, `los peritos` or `12`.
#[derive(Clone, Debug, PartialEq)]
pub struct Datum {
    /// What is before the colon, or the whole field.
    pub label: String,
    /// What is after the colon.
    pub value: Option<String>,
    /// The first number of the value, or of a field that has none.
    pub number: Option<f64>,
}

/// `foto:`, `recorte:`, `prensada:` or `pica:`.
#[derive(Clone, Debug, PartialEq)]
pub struct Photo {
    /// The directive, without its colon.
    pub kind: Word,
    /// As written.
    pub key: String,
    /// As the disk spells it. `None` for a key of the archive or a missing file.
    pub path: Option<PathBuf>,
    /// `sin fondo`, `canto de tijera`, `sombra levantada`, `con cinta`…
    pub modifiers: Vec<Word>,
    /// `pica: … en N`.
    pub number: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Video {
    /// As written.
    pub key: String,
    /// As the disk spells it. `None` if it is missing.
    pub path: Option<PathBuf>,
    /// From and to, in seconds of the file.
    pub range: Option<(f64, f64)>,
    /// How long it plays: its range, else its whole file. `None` if that cannot be measured.
    pub seconds: Option<f64>,
    /// `clip de fondo:` fills the frame.
    pub background: bool,
    pub muted: bool,
    pub modifiers: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The cast's name for it, else the bestiary's.
    pub name: String,
    /// An index into [`Script::cast`](super::Script::cast).
    pub member: Option<usize>,
    /// `None` for a member of the cast that no piece draws.
    pub drawing: Option<Drawing>,
    /// What follows the name in `python:`, each with its parameter if it names one.
    pub arguments: Vec<(Option<String>, String)>,
}

/// The card of a bestiary piece or a photo puppet (§15.3).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub name: String,
    /// `dibujo`, `partes`, `marioneta` or `personaje`.
    pub level: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// In scene units, of which the screen is 8 high.
    pub height: Option<f64>,
    pub faces: Option<Side>,
    pub parts: Vec<String>,
    /// A photo puppet's photograph, as the disk spells it.
    pub photo: Option<PathBuf>,
    /// The `CANTO` that a photo puppet is cut with.
    pub edge: Option<Word>,
    /// The `.ips` file that draws it.
    pub prop: Option<PathBuf>,
}

/// What the prefixes and the trailing fields of a line say. The default leaves all to the composer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub place: Option<Place>,
    /// The place is a side that the axis or the cast gave, not the line.
    pub is_derived: bool,
    /// The two numbers after a part of the body.
    pub offset: Option<(f64, f64)>,
    /// The `en PLACE` of a map's territory.
    pub region: Option<String>,
    /// `sin leer`: its text need not be read.
    pub unread: bool,
    /// A `DISTANCIA`: `delante`, `cerca`, `lejos`, `en el cielo`…
    pub distance: Option<Word>,
    pub stratum: Stratum,
    /// `grande`, `enorme`, `gigante` or `a sangre`.
    pub size: Option<Word>,
    /// A `CORTE`: `cortado por abajo`…
    pub crop: Option<Word>,
    /// The number after a `pon:`.
    pub scale: Option<f64>,
    /// `en acuarela:`: the material, then its drums or paper.
    pub material: Vec<Word>,
    pub silhouette: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// `a la izquierda:`, or a figure's side of the axis or of the cast.
    Side(Side),
    /// The relation is `bajo`, `sobre`, `junto a`, `delante de` or `detras de`.
    Beside { relation: Word, target: Target, gap: Option<f64> },
    /// The part is a `PARTE_CUERPO`: `las manos`, `los pies`…
    Body { part: Word, owner: Target },
    /// In scene units from the centre, with y upwards; the screen is 8 high.
    At { x: f64, y: f64 },
    /// `de «A» a «B»:`: it flies from one to the other.
    Flight { from: Target, to: Target },
}

impl Place {
    /// The pieces that it is told by.
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let targets = match self {
            Self::Beside { target, .. } | Self::Body { owner: target, .. } => [Some(target), None],
            Self::Flight { from, to } => [Some(from), Some(to)],
            Self::Side(_) | Self::At { .. } => [None, None],
        };
        targets.into_iter().flatten().filter_map(Target::piece)
    }
}

/// §7.1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stratum {
    /// `clip de fondo:`.
    Background,
    /// The cast and whatever is put `en el mundo:`, which stay until they leave or the scene ends.
    World,
    /// Texts, charts and photographs, which give way to the next.
    #[default]
    Document,
}
