//! The pieces that a line places, each with an identity that comes from its content (§7.4).

use std::sync::Arc;

use retablo_base::{MediaDepth, TextRange};
use rustc_hash::FxHashMap;

use super::{Lowering, amount, dramaturge};
use crate::ir::{
    Datum, Figure, Photo, Piece, PieceId, PieceKind, Place, Placement, Side, Stratum, Video, Word, random,
};
use crate::meaning::Referent;
use crate::meaning::lists::{word, word_of};
use crate::syntax::{Kind, Line, Part, Phrase, Role};
use crate::text::normalize;

/// How many pieces of the clip at hand have each identity. Counting within the clip alone is what
/// keeps a new clip from changing the seeds of any other.
pub(super) type Twins = FxHashMap<String, usize>;

impl Lowering<'_> {
    pub(super) fn pieces_of(&mut self, line: &Line, twins: &mut Twins) -> Vec<PieceId> {
        let body = &line.body;
        let colour = word_of(body, "TAMBOR").or(word_of(body, "COLOR_CARTEL"));
        let id = body.part(Role::Id).map(|id| id.value.as_str());
        let mut pieces = Vec::new();
        for (at, kind) in self.kinds(body) {
            let referent = self.referent(at.range);
            let piece = match referent {
                Some(Referent::Member(member)) => self.figure(member, arguments(body), line.range + self.start),
                _ => self.add_piece(kind, id, colour, body.kind == Kind::Content, line.range + self.start, twins),
            };
            self.pieces.extend(referent.map(|referent| (referent, piece)));
            pieces.push(piece);
        }
        pieces
    }

    pub(super) fn add_piece(
        &mut self,
        kind: PieceKind,
        id: Option<&str>,
        colour: Option<Word>,
        by_house: bool,
        range: TextRange,
        twins: &mut Twins,
    ) -> PieceId {
        let content = match &kind {
            PieceKind::Photo(Photo { key, .. }) | PieceKind::Video(Video { key, .. }) => key.clone(),
            PieceKind::Figure(figure) => figure.name.clone(),
            PieceKind::Chart { key, body, .. } => format!("{key} {body}"),
            _ => kind.text().unwrap_or_default(),
        };
        let mut identity = id.map_or_else(|| self.identity(&content), str::to_owned);
        let count = twins.entry(identity.clone()).or_default();
        *count += 1;
        if *count > 1 {
            identity = format!("{identity}#{count}");
        }
        self.push_piece(identity, kind, colour, by_house, range)
    }

    pub(super) fn identity(&self, content: &str) -> String {
        format!("{}/{}/{}", self.path[0], self.path[1], normalize(content))
    }

    /// The piece that a name refers to. A member of the cast has one even if no line places it.
    pub(super) fn piece(&mut self, referent: Referent) -> Option<PieceId> {
        match (self.pieces.get(&referent), referent) {
            (Some(&piece), _) => Some(piece),
            (None, Referent::Member(member)) => {
                let declared = self.cast.members[member].speaker.as_ref().map(|speaker| speaker.range);
                Some(self.figure(member, Vec::new(), declared.unwrap_or(TextRange::empty(self.start))))
            }
            (None, Referent::Piece(_)) => None,
        }
    }

    /// A member is one piece throughout, unless a line draws it with other arguments.
    fn figure(&mut self, index: usize, arguments: Vec<(Option<String>, String)>, range: TextRange) -> PieceId {
        let is_same = |piece: &&PieceId| matches!(&self.script.piece(**piece).kind, PieceKind::Figure(figure) if figure.arguments == arguments);
        if let Some(&piece) = self.pieces.get(&Referent::Member(index)).filter(is_same) {
            return piece;
        }
        let member = &self.cast.members[index];
        let figure = Figure {
            name: member.name.text.clone(),
            member: member.speaker.is_some().then_some(index),
            drawing: member.piece.map(|piece| piece.drawing.clone()),
            arguments,
        };
        let (identity, colour) =
            (format!("{}{}", Piece::CAST_PATH, member.name.key), member.speaker.as_ref().map(|speaker| speaker.colour));
        let piece = self.push_piece(identity, PieceKind::Figure(figure), colour, false, range);
        self.pieces.insert(Referent::Member(index), piece);
        piece
    }

    fn push_piece(
        &mut self,
        identity: String,
        kind: PieceKind,
        colour: Option<Word>,
        by_house: bool,
        range: TextRange,
    ) -> PieceId {
        let id = PieceId(self.script.pieces.len());
        self.script.pieces.push(Arc::new(Piece {
            id,
            seed: random::seed(&identity),
            identity,
            kind,
            colour,
            by_house,
            range,
        }));
        id
    }

    /// Each piece of a line, with the part by which the checks know it.
    fn kinds<'a>(&self, body: &'a Phrase) -> Vec<(&'a Part, PieceKind)> {
        let directive = body.parts.first().and_then(word).unwrap_or_default();
        let role = match body.kind {
            Kind::Piece | Kind::Sign | Kind::Shout | Kind::Weave | Kind::Phrases | Kind::Map => Role::Quote,
            Kind::Placard | Kind::Terminal | Kind::Caption | Kind::Content | Kind::Prose => Role::Text,
            Kind::Photo | Kind::Video => Role::Path,
            Kind::Drawing | Kind::Prick => Role::Name,
            Kind::Chart => Role::Word("CLAVE_VIS"),
            _ => return Vec::new(),
        };
        let words_of = |vocabularies: &[&'static str]| {
            vocabularies.iter().flat_map(|name| body.words(name)).filter_map(word).collect()
        };
        let kind = |part: &Part| {
            let text = part.value.clone();
            match body.kind {
                Kind::Piece => match word_of(body, "TIPO_PIEZA") {
                    Some("python") => self.drawing(part, body),
                    kind => PieceKind::Card { kind: kind.unwrap_or("texto"), text },
                },
                Kind::Placard => PieceKind::Sign {
                    register: word_of(body, "REGISTRO_LETRERO")
                        .or(word_of(body, "REGISTRO_LETRERO_RESERVADO"))
                        .unwrap_or("cartulina"),
                    lines: text.split('/').map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect(),
                },
                Kind::Terminal => PieceKind::Terminal { text },
                Kind::Caption => PieceKind::Caption { position: directive, text },
                // It is the house layer's piece, written down.
                Kind::Content => dramaturge::house_piece(&text),
                Kind::Prose => PieceKind::Card { kind: "apunte", text },
                Kind::Phrases => PieceKind::Card { kind: "tira", text },
                Kind::Shout => PieceKind::Shout { text },
                Kind::Map => PieceKind::Map {
                    territory: text,
                    places: body.all(Role::Name).map(|place| place.value.clone()).collect(),
                },
                Kind::Drawing => self.drawing(part, body),
                Kind::Chart => {
                    chart(word(part).unwrap_or_default(), body.part(Role::Text).map_or("", |data| &data.value))
                }
                Kind::Photo | Kind::Prick => PieceKind::Photo(Photo {
                    kind: directive,
                    path: self.media(part),
                    key: text,
                    modifiers: modifiers(body),
                    number: body.part(Role::Number).and_then(amount),
                }),
                Kind::Video => PieceKind::Video(self.video(part, body)),
                _ => {
                    let mut words: Vec<Word> = words_of(&["TIPO_LETRA", "DISPOSICION_SIGNO", "SITIO_SIGNO"]);
                    words
                        .extend(["teje", "sintoniza", "con la aguja del dial"].into_iter().filter(|key| body.has(key)));
                    PieceKind::Letters { text, words }
                }
            }
        };
        body.all(role).map(|part| (part, kind(part))).collect()
    }

    fn drawing(&self, name: &Part, body: &Phrase) -> PieceKind {
        let drawing = self.bestiary.find(&name.key()).map(|piece| piece.drawing.clone());
        let name = drawing.as_ref().map_or(&name.value, |drawing| &drawing.name).clone();
        PieceKind::Figure(Figure { name, member: None, drawing, arguments: arguments(body) })
    }

    fn video(&self, path: &Part, body: &Phrase) -> Video {
        let mut times = body.all(Role::Time).filter_map(amount);
        let (file, range) = (self.media(path), times.next().zip(times.next()).filter(|(from, to)| from < to));
        let measured = || self.db.media(file.as_ref()?, MediaDepth::Duration).facts(self.db).as_ref().ok()?.duration;
        Video {
            key: path.value.clone(),
            seconds: range.map(|(from, to)| to - from).or_else(|| Some(measured()?.as_secs_f64())),
            path: file,
            range,
            background: body.has("clip de fondo"),
            muted: body.has("clip mudo"),
            modifiers: modifiers(body),
        }
    }

    pub(super) fn placement(&mut self, line: &Line, piece: PieceId) -> Placement {
        let body = &line.body;
        let stratum = match self.script.piece(piece) {
            piece if piece.is_cast() => Stratum::World,
            _ if body.has("clip de fondo") => Stratum::Background,
            _ => Stratum::Document,
        };
        let mut placement = Placement {
            stratum,
            size: word_of(body, "TAMANO_PIEZA").or(body.has("grande").then_some("grande")),
            crop: word_of(body, "CORTE"),
            scale: body.part(Role::Number).filter(|_| body.kind == Kind::Piece).and_then(amount),
            region: body.part(Role::Argument).filter(|_| body.kind == Kind::Map).map(|place| place.value.clone()),
            unread: body.has("sin leer"),
            ..Placement::default()
        };
        for prefix in &line.prefixes {
            match prefix.kind {
                Kind::InWorld => placement.stratum = Stratum::World,
                Kind::InDocument => placement.stratum = Stratum::Document,
                Kind::InSilhouette => placement.silhouette = true,
                Kind::AtDistance => placement.distance = word_of(prefix, "DISTANCIA"),
                Kind::InMaterial => placement.material = super::looks::fillings(&prefix.parts).0,
                _ => placement.place = self.place(prefix).or(placement.place),
            }
        }
        let mut offset =
            line.prefix(Kind::OnBody).into_iter().flat_map(|body| body.all(Role::Number)).filter_map(amount);
        placement.offset = offset.next().zip(offset.next());
        placement.place.take_if(|place| place.pieces().any(|other| other == piece));
        placement
    }

    fn place(&mut self, prefix: &Phrase) -> Option<Place> {
        let mut numbers = prefix.all(Role::Number).filter_map(amount);
        let mut targets = prefix.all(Role::Object).map(|object| self.target(object));
        Some(match prefix.kind {
            Kind::OnSide => Place::Side(Side::named(word_of(prefix, "PISTA_LADO")?)?),
            Kind::AtPoint => Place::At { x: numbers.next()?, y: numbers.next()? },
            Kind::OnBody => Place::Body { part: word_of(prefix, "PARTE_CUERPO")?, owner: targets.next()? },
            Kind::Flying => Place::Flight { from: targets.next()?, to: targets.next()? },
            Kind::Beside => {
                Place::Beside { relation: word_of(prefix, "RELACION")?, target: targets.next()?, gap: numbers.next() }
            }
            _ => return None,
        })
    }
}

fn modifiers(body: &Phrase) -> Vec<Word> {
    let is_modifier = |part: &&Part| {
        matches!(part.role, Role::Word("CANTO" | "SOMBRA" | "SUJECION" | "CADENCIA"))
            || part.is("sin fondo")
            || part.is("a 24")
    };
    body.parts.iter().filter(is_modifier).filter_map(word).collect()
}

pub(super) fn arguments(body: &Phrase) -> Vec<(Option<String>, String)> {
    let (mut arguments, mut parameter) = (Vec::new(), None);
    for part in &body.parts {
        match part.role {
            Role::Parameter => parameter = Some(part.value.clone()),
            Role::Argument | Role::Value => arguments.push((parameter.take(), part.value.clone())),
            _ => {}
        }
    }
    arguments
}

fn chart(key: Word, body: &str) -> PieceKind {
    let side =
        |side: &str| side.split('·').map(str::trim).filter(|field| !field.is_empty()).map(datum).collect::<Vec<_>>();
    PieceKind::Chart {
        key,
        body: body.to_owned(),
        sides: body.split('|').map(side).filter(|side| !side.is_empty()).collect(),
    }
}

fn datum(field: &str) -> Datum {
    // The colon of `12:30` separates nothing.
    let is_separator = |&(at, _): &(usize, &str)| {
        !(field[..at].ends_with(|c: char| c.is_ascii_digit())
            && field[at + 1..].starts_with(|c: char| c.is_ascii_digit()))
    };
    match field.match_indices(':').find(is_separator) {
        Some((at, _)) => {
            let value = field[at + 1..].trim();
            Datum { label: field[..at].trim().to_owned(), value: Some(value.to_owned()), number: first_number(value) }
        }
        None => Datum { label: field.to_owned(), value: None, number: first_number(field) },
    }
}

/// Reads `-3.5`, and the Spanish `3,5` and `1.207`.
fn first_number(text: &str) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let figure = text[start..]
        .split(|c: char| !(c.is_ascii_digit() || c == '.' || c == ','))
        .next()?
        .trim_end_matches(['.', ',']);
    let whole = figure.split(',').next()?;
    let has_thousands = !whole.starts_with('0') && whole.split('.').skip(1).all(|group| group.len() == 3);
    let plain = if has_thousands { figure.replace('.', "") } else { figure.to_owned() };
    let size = plain.replacen(',', ".", 1).split(',').next()?.parse::<f64>().ok().filter(|size| size.is_finite())?;
    let before = text[..start].strip_suffix(['-', '−']);
    Some(if before.is_some_and(|before| !before.ends_with(char::is_alphanumeric)) { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_charts_fields_give_their_numbers() {
        let numbers = ["sí: 7", "1.207 libras", "media: 3,5 %", "frío: -0.250", "A-4", "a las 12:30", "nada"]
            .map(|field| datum(field).number);
        assert_eq!(numbers, [Some(7.0), Some(1207.0), Some(3.5), Some(-0.25), Some(4.0), Some(12.0), None]);
        assert_eq!(datum("salida: 12:30").label, "salida");
    }
}
