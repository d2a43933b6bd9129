//! A line as the pass over the film sees it: whom it names, what it places and what it does.

use retablo_base::{TextRange, TextSize};

use super::lists::{DIRECTION, entry, word, word_of};
use super::names::{Label, Mention, Need, Rank};
use super::report::Name;
use crate::ir::{Side, Word};
use crate::spec::vocabulary;
use crate::syntax::{Kind, Line, Part, Phrase, Role, is_article};
use crate::text::{file_stem, normalize};

#[derive(Debug, PartialEq)]
pub struct Step {
    /// An index into the item's lines.
    pub line: usize,
    pub range: TextRange,
    pub subject: Option<Mention>,
    /// What its verb acts on or goes to, or the second voice of a split sentence.
    pub object: Option<Mention>,
    pub others: Vec<Mention>,
    pub labels: Vec<Label>,
    pub deed: Deed,
    /// The normalized words of its `al decir`.
    pub anchor: Option<Vec<String>>,
    /// It runs `mientras` the line before it, which is a step too.
    pub joins_previous: bool,
    /// Its `mientras` is at its end, not a prefix.
    pub trails_meanwhile: bool,
    /// `a la izquierda:` or `a la derecha:`.
    pub side: Option<(Side, TextRange)>,
}

#[derive(Debug, PartialEq)]
pub enum Deed {
    None,
    Speak,
    Move {
        verb: Word,
        range: TextRange,
        in_place: bool,
        exits: bool,
        door: Option<(Side, TextRange)>,
    },
    /// An action that a card must vouch for. A closed one is of `ACCION_FICHA`.
    Act {
        action: Name,
        closed: bool,
    },
    /// A life verb or a sign's verb, which takes its subject's turn as a movement does.
    Gesture,
    /// Anything else that changes the pieces that it names.
    Change,
    Look,
    State(Name),
}

impl Step {
    /// `None` for a line that concerns no name. A faulty line only places.
    pub fn of(index: usize, line: &Line, follows_step: bool) -> Option<Self> {
        let mut step = Self {
            line: index,
            range: line.range,
            subject: None,
            object: None,
            others: Vec::new(),
            labels: labels(&line.body),
            deed: Deed::None,
            anchor: None,
            joins_previous: false,
            trails_meanwhile: line.body.has("mientras"),
            side: None,
        };
        if !line.faulty {
            step.read(line);
            step.joins_previous = follows_step && line.runs_meanwhile();
        }
        let is_idle =
            step.subject.is_none() && step.object.is_none() && step.others.is_empty() && step.labels.is_empty();
        (!is_idle).then_some(step)
    }

    /// What its subject is called or, with none, what it places.
    pub fn subject_text(&self) -> &str {
        let name = self.subject.as_ref().map(|mention| &mention.name).or(self.labels.first().map(|label| &label.name));
        name.map_or("", |name| &name.text)
    }

    fn read(&mut self, line: &Line) {
        for prefix in &line.prefixes {
            let need = |part: &Part| if part.quoted { Need::Required } else { Need::Expected };
            self.others.extend(prefix.all(Role::Object).map(|part| mention(prefix, part, need(part))));
            if let Some(side) = prefix.word("PISTA_LADO") {
                self.side = Side::named(&side.value).map(|named| (named, side.range));
            }
            if let Some(anchor) = prefix.part(Role::Anchor) {
                self.anchor = Some(super::words::words(&anchor.value));
            }
        }
        let body = &line.body;
        let subject = body.part(Role::Subject).or(body.part(Role::Speaker).filter(|_| body.kind == Kind::Dialogue));
        let wants_sign = matches!(body.kind, Kind::SignVerb | Kind::SignRole | Kind::SignShape | Kind::LetterFigure);
        self.subject = subject.map(|part| Mention {
            event_at: event_at(body),
            wants_sign,
            ..mention(body, part, subject_need(body.kind))
        });
        let second_voices = body.all(Role::Speaker).skip(1).map(|part| Mention::new(part, Need::Optional));
        let objects = body.all(Role::Object).map(|part| mention(body, part, object_need(body.kind, part)));
        let mut objects = objects.chain(second_voices);
        self.object = objects.next();
        self.others.extend(objects);
        let arguments = body.events().filter_map(|(_, rest)| event_object(rest));
        self.others.extend(arguments.map(|name| Mention::named(name, Need::Optional)));
        self.deed = deed(body);
    }
}

fn mention(phrase: &Phrase, name: &Part, need: Need) -> Mention {
    let before = phrase.parts.iter().take_while(|part| part.range != name.range).last();
    let article = before.filter(|part| part.role == Role::Article).map(Part::key);
    Mention { article, ..Mention::new(name, need) }
}

impl Line {
    /// It has `mientras`, before or after it.
    pub(crate) fn runs_meanwhile(&self) -> bool {
        self.phrases().any(|phrase| phrase.has("mientras"))
    }
}

/// What follows an event's name, as one name. Of a broken rule, only its reason.
pub fn event_argument(rest: &[Part]) -> Option<Name> {
    let because = rest.iter().position(|part| part.role == Role::Keyword && part.key() == "porque");
    let rest = &rest[because.unwrap_or(0)..];
    let parts: Vec<&Part> = rest.iter().filter(|part| !matches!(part.role, Role::Keyword | Role::Mark)).collect();
    let (first, last) = (parts.first()?, parts.last()?);
    let text = parts.iter().map(|part| part.value.as_str()).collect::<Vec<_>>().join(" ");
    Some(Name { key: normalize(&text), text, range: first.range.cover(last.range), quoted: first.quoted })
}

/// What an event may be pointing at: its quotation, else its free words. A reason is no name.
pub fn event_object(rest: &[Part]) -> Option<Name> {
    let is_free = rest.iter().all(|part| matches!(part.role, Role::Argument | Role::Quote));
    let rest = match rest {
        [article, name @ ..] if !name.is_empty() && is_article(&article.key()) => name,
        _ => rest,
    };
    rest.iter().find(|part| part.quoted).map(Name::from).or_else(|| event_argument(rest)).filter(|_| is_free)
}

fn event_at(body: &Phrase) -> Option<TextSize> {
    body.parts.first().filter(|first| first.role == Role::Article)?;
    let line = body.parts.iter().map(Part::key).collect::<Vec<_>>().join(" ");
    let opens = |event: &str| line.strip_prefix(event).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    vocabulary("EVENTO").words.iter().any(|event| opens(&event.key)).then_some(body.range.start())
}

fn subject_need(kind: Kind) -> Need {
    match kind {
        Kind::ClipHead | Kind::Dialogue => Need::Optional,
        Kind::Axis | Kind::Scale => Need::Eventually,
        Kind::Hair | Kind::Threads | Kind::Pin => Need::Expected,
        _ => Need::Subject,
    }
}

fn object_need(kind: Kind, part: &Part) -> Need {
    let key = part.key();
    let is_place = !part.quoted && (entry("LUGAR", &key).is_some() || entry("LADO", &key).is_some());
    match kind {
        Kind::Mark => Need::Marked,
        Kind::Echo => Need::Echo,
        Kind::Slash | Kind::Eye | Kind::FigureLetter => Need::Required,
        Kind::Cover if part.quoted => Need::Required,
        Kind::Map | Kind::Fit => Need::Optional,
        Kind::Look | Kind::Gesture if is_place || key == "camara" => Need::Place,
        Kind::Axis | Kind::SourceLight | Kind::Look | Kind::Scale | Kind::LetterFigure | Kind::Morph => {
            Need::Eventually
        }
        _ if is_place => Need::Place,
        _ => Need::Expected,
    }
}

pub fn movement_verb(body: &Phrase) -> Option<&Part> {
    body.word("VERBO_RELACIONAL").or(body.word("VERBO_MOV"))
}

fn deed(body: &Phrase) -> Deed {
    let door = body.word("LADO").and_then(|side| Some((Side::named(&side.value)?, side.range)));
    match body.kind {
        Kind::Dialogue => Deed::Speak,
        Kind::Movement | Kind::Door | Kind::Fit => {
            let Some((verb, range)) = movement_verb(body).and_then(|part| Some((word(part)?, part.range))) else {
                return Deed::None;
            };
            let off_screen = body.has("fuera de campo");
            let in_place =
                !off_screen && door.is_none() && body.part(Role::Object).is_none() && body.word("LUGAR").is_none();
            Deed::Move { verb, range, in_place, exits: verb == "sale" || (off_screen && verb != "entra"), door }
        }
        Kind::LeaveFrame => Deed::Move { verb: "sale", range: body.range, in_place: false, exits: true, door: None },
        Kind::Action => match (body.word("ACCION_FICHA"), body.part(Role::Verb)) {
            (Some(action), _) => Deed::Act {
                action: Name { text: action.spelling.unwrap_or_default().into(), ..action.into() },
                closed: true,
            },
            (None, Some(action)) => Deed::Act { action: action.into(), closed: false },
            (None, None) => Deed::None,
        },
        Kind::Gesture if body.word("VERBO_VIDA").is_some() => Deed::Gesture,
        Kind::SignVerb => Deed::Gesture,
        Kind::Gesture
        | Kind::Morph
        | Kind::Hair
        | Kind::PickUp
        | Kind::Pin
        | Kind::Handle
        | Kind::Slash
        | Kind::FigureLetter => Deed::Change,
        Kind::Look => Deed::Look,
        Kind::State => body.part(Role::Text).map_or(Deed::None, |state| Deed::State(state.into())),
        _ => Deed::None,
    }
}

/// What each piece that a line places answers to.
fn labels(body: &Phrase) -> Vec<Label> {
    let text = |part: &Part| Label::new(body, part, &part.value, Rank::Text);
    match body.kind {
        Kind::Piece => {
            let heavy =
                word_of(body, "TIPO_PIEZA").is_some_and(|kind| DIRECTION.heavy_types.iter().any(|heavy| heavy == kind));
            let id = body.part(Role::Id).map(Part::key);
            body.part(Role::Quote).map(|quote| Label { heavy, id, ..text(quote) }).into_iter().collect()
        }
        Kind::Sign | Kind::Shout | Kind::Weave | Kind::Phrases => body.all(Role::Quote).map(text).collect(),
        // What interrupts may be woven already, and must not tie with itself.
        Kind::Interruption => {
            body.all(Role::Quote).map(|quote| Label::new(body, quote, &quote.value, Rank::Other)).collect()
        }
        Kind::Placard | Kind::Terminal | Kind::Caption | Kind::Content | Kind::Prose => {
            body.all(Role::Text).map(text).collect()
        }
        Kind::Drawing => {
            body.all(Role::Name).take(1).map(|name| Label::new(body, name, &name.value, Rank::Drawing)).collect()
        }
        Kind::Photo | Kind::Video | Kind::Prick => {
            let path = body.part(Role::Path).or(body.part(Role::Name));
            path.map(|path| Label::new(body, path, file_stem(&path.value), Rank::Other)).into_iter().collect()
        }
        Kind::Chart | Kind::Map => {
            let shown =
                |part: &&Part| matches!(part.role, Role::Word("CLAVE_VIS") | Role::Text | Role::Quote | Role::Name);
            let shown: Vec<&Part> = body.parts.iter().filter(shown).collect();
            let words = shown.iter().map(|part| part.value.as_str()).collect::<Vec<_>>().join(" ");
            shown.first().map(|first| Label::new(body, first, &words, Rank::Other)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a line shows something of its own, which is what switches the house layer off (§9).
pub fn places_something(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Piece
            | Photo
            | Video
            | Chart
            | Prick
            | Drawing
            | Map
            | Each
            | Parade
            | Placard
            | Terminal
            | Caption
            | Content
            | Shout
            | Prose
            | Sign
            | Weave
            | Phrases
            | Forest
    )
}

/// Whether a line is spoken. In a servilleta, prose is too.
pub fn is_voice(kind: Kind, servilleta: bool) -> bool {
    matches!(kind, Kind::Narration | Kind::Dialogue | Kind::Song | Kind::OffScreen)
        || (servilleta && kind == Kind::Prose)
}

/// A servilleta's sentence, which may be wrapped over several lines.
pub fn prose(lines: &[Line]) -> String {
    let texts = lines.iter().filter(|line| line.kind() == Kind::Prose).filter_map(|line| line.body.part(Role::Text));
    texts.map(|text| text.value.as_str()).collect::<Vec<_>>().join(" ")
}
