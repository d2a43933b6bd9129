//! Every kind of line and prefix. `spec/mesa/grammar.toml` gives the exact parts of each.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    // Structure.
    /// `== title · tensión sube ====`
    ChapterHead,
    /// `-- title · hour --`
    SceneHead,
    /// `* id function-or-shot · affect`
    ClipHead,
    /// `== FIN ===`
    EndHead,
    /// A line of text after the end.
    Colophon,
    /// `// text`
    Comment,
    /// `( text )`; its text is without the brackets.
    Digression,
    /// `~ deriva: text`
    Commission,
    /// `#TALLER name`. The lines up to [`Kind::SectionEnd`] are its body: [`Kind::SectionLine`],
    /// [`Kind::Cast`] or [`Kind::Bestiary`]. In a reserved section a line is one text.
    SectionHead,
    /// `family value · parameter value`
    SectionLine,
    /// `#FIN`
    SectionEnd,
    /// `TALLER path`
    Import,

    // Preamble lines.
    /// `MESA v2 «title»`
    Title,
    /// `formato 16:9 · sala crema`
    Properties,
    /// `ARCO`
    Arc,
    /// `MOTIVO`
    Motif,
    /// `ECO a → b`
    Echo,
    /// `REPARTO`
    Cast,
    /// `PERSONAJE`
    Character,
    /// `MARIONETA`
    Puppet,
    /// `LETRA path`
    Font,
    /// `PYTHON`, `PIEZAS`
    Bestiary,
    /// `FANTASMA`
    Ghost,
    /// `RELOJES`
    Clocks,
    /// `SONIDO`
    SoundNote,
    /// `el dial es la línea de tiempo`
    Dial,
    /// `baño`
    Bath,

    // Unit lines.
    /// `EFECTOS`
    Effects,
    /// `BANDA`
    Band,
    /// `MEZCLA`
    Mix,
    /// `PARTITURA`
    Score,
    /// `ARCHIVO`
    Archive,
    /// `EJE de subject a object`
    Axis,
    /// `LUZ de la izquierda`
    Light,
    /// `LUZ de «piece»`, `LUZ de los focos`, `LUZ plana`
    SourceLight,
    /// `MUNDO`
    World,
    /// `FONDO`
    Backdrop,
    /// `DELANTE`
    Foreground,
    /// `ESCENARIO`
    Stage,
    /// `TABLAS`
    Boards,
    /// `REPITE`
    Repeat,
    /// `MATERIA`
    Material,
    /// `BOBINA`
    Stock,
    /// `FORMATO`
    Format,
    /// `ESPEJO`
    Mirror,
    /// `PANTALLA PARTIDA`
    SplitScreen,
    /// `RÍO TIPOGRÁFICO`
    River,
    /// `SIMULTÁNEO`
    Simultaneous,
    /// `MONTAJE`
    Montage,
    /// `HERVOR`
    Boil,
    /// `MÚSICA`
    Music,
    /// `AMBIENTE`
    Ambience,
    /// `ESPACIO`
    Room,
    /// `CAMA`
    Bed,
    /// `JINGLE`
    Jingle,
    /// `PALETA`
    Palette,
    /// `CARTEL`
    Poster,
    /// `INTENSIDAD`
    Intensity,
    /// `SOPORTE`
    Support,
    /// `COLOR`
    Colour,
    /// `la cámara respira con`, `la luz sube con`, `el río mide la voz`
    Listening,
    /// `CÁMARA`
    Camera,
    /// `HORIZONTE`
    Horizon,
    /// `CADENCIA`
    Cadence,
    /// `GOLPES`
    Blows,
    /// `PISTA ÓPTICA`
    OpticalTrack,

    // Prefixes.
    /// `al decir «word»:`
    Anchor,
    /// `mientras:`
    Meanwhile,
    /// `en el mundo:`
    InWorld,
    /// `en el documento:`
    InDocument,
    /// `en silueta:`
    InSilhouette,
    /// `a la izquierda:`, `a la derecha:`
    OnSide,
    /// `lejos:`
    AtDistance,
    /// `en 1.5 -2:`
    AtPoint,
    /// `en las manos de object:`
    OnBody,
    /// `en acuarela:`
    InMaterial,
    /// `de «A» a «B»:`
    Flying,
    /// `junto a object:`, `bajo object a 0.4:`
    Beside,

    // What is said or written.
    /// `di:`
    Narration,
    /// `speaker / speaker: text`; the text keeps its opening dash.
    Dialogue,
    /// `canta:`
    Song,
    /// `fuera de campo:`
    OffScreen,
    /// `letrero:`; a `/` in its text breaks the line.
    Placard,
    /// `terminal:`
    Terminal,
    /// `arriba:`, `pie:`, `nota:`
    Caption,
    /// `contenido (máquina):`
    Content,
    /// A lone `«…»`.
    Shout,
    /// Text that is no instruction.
    Prose,

    // Pieces.
    /// `pon:`
    Piece,
    /// `foto:`, `recorte:`, `prensada:`
    Photo,
    /// `clip:`, `clip de fondo:`, `clip mudo:`
    Video,
    /// `ver:`
    Chart,
    /// `pica:`
    Prick,
    /// `python:`
    Drawing,
    /// `marca:`
    Mark,
    /// `juntos:`
    Group,
    /// `bajo cada uno:`
    Each,
    /// `en sus huecos:`
    Holes,
    /// `retira:`
    Strike,
    /// `mapa:`
    Map,
    /// `recoge object`
    PickUp,
    /// `clava subject en object`
    Pin,
    /// `recorta «X» …`, and `dobla`, `tapa`, `traslada`
    Handle,

    // What a subject does.
    /// A verb of `VERBO_MOV` or `VERBO_RELACIONAL`. Its object may be a `LUGAR` or a `LADO`.
    Movement,
    /// `subject sale por la izquierda`, and `entra`
    Door,
    /// `subject se encaja en object`
    Fit,
    /// `subject se sale del cuadro`
    LeaveFrame,
    /// `subject se funde en object`, and `hierve con`
    Morph,
    /// `el pelo pasa de subject a object`
    Hair,
    /// A `VERBO_VIDA`, an `EXPRESION` or a `VISTA`, which need no declaration.
    Gesture,
    /// A word of `ACCION_FICHA`, or a free [`super::Role::Verb`] that the piece must declare.
    Action,
    /// `subject mira a object`
    Look,
    /// `subject mira a cámara`
    LookAtCamera,
    /// `subject está text`
    State,
    /// `subject es el espectrograma de`
    Spectrogram,

    // Camera, journey and sound.
    /// `la truca …`
    Rostrum,
    /// `el foco en object`, `todo en foco`
    Focus,
    /// `el mundo frena`
    WorldOrder,
    /// `por la ventanilla: … desfilan`
    Parade,
    /// `por name de object se ve el mundo`
    Window,
    /// `sonido: effect`
    Sound,
    /// `sonido: adelanta`
    SoundCut,
    /// One or more events; see [`super::Phrase::events`].
    Event,
    /// `dentro:`. It owns the lines that follow with a greater [`super::Line::depth`].
    Inside,

    // Signs and woven text.
    /// `LETRA «…»`
    Sign,
    /// `«X» se estampa`, `las letras de «X» caen`
    SignVerb,
    /// `«X» es un muro`
    SignRole,
    /// `«X» forma un marco`
    SignShape,
    /// `la O de «X» es object`
    LetterFigure,
    /// `subject se convierte en la O de «X»`
    FigureLetter,
    /// `«X» tapa a object`, `subject tapa «X»`
    Cover,
    /// `la raya corta «X»`
    Slash,
    /// `el ojo completa «X»`
    Eye,
    /// `ESCALA subject como object`
    Scale,
    /// `BOSQUE de`
    Forest,
    /// `TEJE`, `SINTONIZA`
    Weave,
    /// `«X» se interrumpe en «Y»`
    Interruption,
    /// `«X» sigue`
    Resumption,
    /// `los hilos de subject y object se entretejen`
    Threads,
    /// `FRASES`
    Phrases,

    /// A line or a prefix of Appendix F, which has no effect.
    Draft,
    /// It looks like an instruction and is none. Its error has been reported.
    Unknown,
}

impl Kind {
    pub fn is_comment(self) -> bool {
        matches!(self, Self::Comment | Self::Digression | Self::Commission)
    }

    pub fn is_head(self) -> bool {
        matches!(self, Self::ChapterHead | Self::SceneHead | Self::ClipHead | Self::EndHead)
    }
}

/// Where a line may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Preamble,
    /// The preamble, a chapter, a scene, or a clip for that shot alone.
    Unit,
    /// The preamble, a chapter or a scene.
    Scene,
    Clip,
    /// Heads, comments, sections and the colophon.
    Any,
}
