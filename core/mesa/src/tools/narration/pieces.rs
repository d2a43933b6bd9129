//! What a piece is called, and how its arrival is told.

use super::Teller;
use super::language::quoted;
use crate::ir::{Drawing, PieceId, PieceKind, Place, Placement, Stratum, Target};
use crate::text::{capitalized, file_name, is_capitals, normalize, say};

/// A longer text is named by its first words.
const MOST_NAMING_WORDS: usize = 6;

const MODIFIERS: &str = "CANTO SOMBRA SUJECION CADENCIA TAMANO_PIEZA TIPO_LETRA DISPOSICION_SIGNO SITIO_SIGNO";

/// `DON JULIÁN` is `Don Julián`, `EL LOBO` is `el Lobo`, and a pronoun stays one.
pub fn proper(name: &str) -> String {
    let word = |word: &str| match normalize(word).as_str() {
        "él" | "ella" | "el" | "la" | "los" | "las" | "de" | "del" => word.to_lowercase(),
        _ if is_capitals(word) => capitalized(&word.to_lowercase()),
        _ => capitalized(word),
    };
    name.split([' ', '_']).map(word).collect::<Vec<_>>().join(" ")
}

impl Teller<'_> {
    pub(super) fn target(&self, target: &Target) -> String {
        match target {
            Target::Piece(piece) => self.name(*piece),
            Target::Unknown(name) => quoted(name),
        }
    }

    /// Spanish puts `a` before one who is the object of a verb.
    pub(super) fn is_someone(&self, target: &Target) -> bool {
        target.piece().is_some_and(|piece| self.script.piece(piece).is_cast())
    }

    /// Of a piece that is known. It is always singular.
    pub(super) fn name(&self, piece: PieceId) -> String {
        let kind = &self.script.piece(piece).kind;
        let label = match kind {
            PieceKind::Figure(figure) => {
                return match (&figure.drawing, figure.member) {
                    (Some(drawing), _) if let Some(title) = self.title(drawing) => title,
                    (Some(drawing), None) if drawing.photo.is_none() => self.drawing(drawing),
                    _ => proper(&figure.name),
                };
            }
            PieceKind::Photo(photo) => file_name(&photo.key).to_owned(),
            PieceKind::Video(video) => file_name(&video.key).to_owned(),
            PieceKind::Chart { key, .. } => self.word("CLAVE_VIS", key),
            _ => first_words(&kind.text().unwrap_or_default()),
        };
        let (article, noun) = self.noun(kind).split_once(' ').unwrap_or_default();
        format!("{} {noun} {}", self.locale.pick(if article == "una" { "la" } else { "el" }, "the"), quoted(&label))
    }

    pub(super) fn drawing(&self, drawing: &Drawing) -> String {
        let name = drawing.name.replace('_', " ");
        self.title(drawing).unwrap_or_else(|| say!(self.locale, "el dibujo «{name}»", "the drawing «{name}»"))
    }

    /// Its card's title, if that can stand in a sentence as it is.
    fn title(&self, drawing: &Drawing) -> Option<String> {
        let (article, rest) = drawing.title.as_ref()?.split_once(' ')?;
        let article = article.to_lowercase();
        self.locale.pick(&["el", "la"][..], &["the"]).contains(&&*article).then(|| format!("{article} {rest}"))
    }

    /// With its indefinite article.
    fn noun(&self, kind: &PieceKind) -> &'static str {
        let key = match kind {
            PieceKind::Card { kind: key, .. } | PieceKind::Caption { position: key, .. } => key,
            PieceKind::Sign { register, .. } => &*format!("letrero {register}"),
            PieceKind::Terminal { .. } => "terminal",
            PieceKind::Shout { .. } => "grito",
            PieceKind::Letters { .. } => "letra",
            PieceKind::Chart { .. } => "ver",
            PieceKind::Photo(photo) => photo.kind,
            PieceKind::Video(video) if video.background => "clip de fondo",
            PieceKind::Video(video) if video.muted => "clip mudo",
            PieceKind::Video(_) => "clip",
            PieceKind::Figure(_) => "python",
            PieceKind::Map { .. } => "mapa",
        };
        self.entry("piece", key).or_else(|| self.entry("piece", "letrero")).map_or("", |entry| entry.pattern)
    }

    pub(super) fn arguments(&self, arguments: &[(Option<String>, String)]) -> String {
        let told = |(name, value): &(Option<String>, String)| match name {
            Some(name) => format!("{name}: {value}"),
            None => value.clone(),
        };
        if arguments.is_empty() { String::new() } else { format!(" ({})", self.and(arguments.iter().map(told))) }
    }

    pub(super) fn arrival(&mut self, id: PieceId, placement: &Placement) -> String {
        let (locale, piece) = (self.locale, self.script.piece(id));
        let details: String = self.details(id, placement).iter().map(|detail| format!(", {detail}")).collect();
        let place = placement.place.as_ref().map(|place| format!(" {}", self.place(place))).unwrap_or_default();
        if !self.seen.insert(id) {
            let name = self.name(id);
            return say!(locale, "ahí está {name}{place}{details}", "there is {name}{place}{details}");
        }
        let noun = self.noun(&piece.kind);
        let what = match &piece.kind {
            PieceKind::Figure(figure) => {
                let about = figure.drawing.as_ref().and_then(|drawing| drawing.description.as_ref());
                let about = about.map(|about| format!(" ({})", quoted(about.trim_end_matches('.'))));
                self.name(id) + &about.unwrap_or_default() + &self.arguments(&figure.arguments)
            }
            // The house layer types out the speech that it follows.
            PieceKind::Card { text, .. } if piece.by_house && self.was_said(text) => {
                say!(locale, "{noun} con esas palabras", "{noun} with those words")
            }
            PieceKind::Photo(_) | PieceKind::Video(_) => self.name(id),
            PieceKind::Chart { key, sides, .. } => {
                let datum = |datum: &crate::ir::Datum| match &datum.value {
                    Some(value) => format!("{} ({value})", quoted(&datum.label)),
                    None => quoted(&datum.label),
                };
                let sides: Vec<String> = sides.iter().map(|side| self.and(side.iter().map(datum))).collect();
                let (key, data) = (self.word("CLAVE_VIS", key), sides.join(locale.pick(" frente a ", " against ")));
                let data = if data.is_empty() { data } else { say!(locale, " con {data}", " with {data}") };
                say!(locale, "{noun} de {key}{data}", "{noun} ({key}){data}")
            }
            PieceKind::Map { territory, places } => {
                let places = self.and(places.iter().map(|place| quoted(place)));
                let places = if places.is_empty() { places } else { say!(locale, ", con {places}", ", with {places}") };
                say!(locale, "el mapa de «{territory}»{places}", "a map of «{territory}»{places}")
            }
            kind => {
                let text = quoted(&kind.text().unwrap_or_default());
                say!(locale, "{noun} que dice {text}", "{noun} that reads {text}")
            }
        };
        let place = if place.is_empty() { place } else { format!("{} ", place.trim_start()) };
        say!(locale, "{place}aparece {what}{details}", "{place}we see {what}{details}")
    }

    fn was_said(&self, text: &str) -> bool {
        self.last_speech.trim_start_matches('—') == text.trim_start_matches('—')
    }

    fn place(&self, place: &Place) -> String {
        let locale = self.locale;
        match place {
            Place::Side(side) => self.at_side(*side).to_owned(),
            Place::Beside { relation, target, .. } => {
                self.after(&self.word("RELACION", relation), &self.target(target))
            }
            Place::Body { part, owner } => {
                let (part, owner) =
                    (self.word("PARTE_CUERPO", part), self.after(locale.pick("de", "of"), &self.target(owner)));
                say!(locale, "en {part} {owner}", "at the {part} {owner}")
            }
            Place::At { x, y } => {
                let (x, y) = (self.number(*x), self.number(*y));
                say!(locale, "en el punto ({x}; {y})", "at the point ({x}, {y})")
            }
            Place::Flight { from, to } => {
                let (from, to) = (self.target(from), self.target(to));
                say!(locale, "volando desde {from} hasta {to},", "flying from {from} to {to},")
            }
        }
    }

    /// None of them agrees in gender with the piece.
    fn details(&self, id: PieceId, placement: &Placement) -> Vec<String> {
        let (locale, piece) = (self.locale, self.script.piece(id));
        let mut told = Vec::new();
        let words = match &piece.kind {
            PieceKind::Letters { words, .. } => &words[..],
            PieceKind::Photo(photo) => &photo.modifiers,
            PieceKind::Video(video) => {
                told.extend(video.range.map(|(from, to)| {
                    let (from, to) = (self.number(from), self.number(to));
                    say!(locale, "del segundo {from} al {to}", "from second {from} to {to}")
                }));
                &video.modifiers
            }
            _ => &[],
        };
        let is_told_below = |word: &&&str| [placement.size, placement.crop].contains(&Some(**word));
        told.extend(words.iter().filter(|word| !is_told_below(word)).map(|&word| match word {
            "teje" => say!(locale, "que se va tejiendo", "being woven"),
            "sintoniza" => say!(locale, "que se va sintonizando", "being tuned in"),
            "a 24" => say!(locale, "a 24 fotogramas por segundo", "at 24 frames a second"),
            word => self.word(MODIFIERS, word),
        }));
        told.extend(piece.colour.filter(|_| !piece.is_cast()).map(|colour| {
            let colour = self.word("TAMBOR COLOR_CARTEL", colour);
            say!(locale, "de color {colour}", "in {colour}")
        }));
        told.extend(placement.size.map(|size| self.word("TAMANO_PIEZA", size)));
        told.extend(
            placement.scale.map(|scale| self.number(scale)).map(|it| say!(locale, "a escala {it}", "at scale {it}")),
        );
        told.extend(placement.distance.map(|distance| self.word("DISTANCIA", distance)));
        told.extend(placement.region.iter().map(|region| say!(locale, "en «{region}»", "in «{region}»")));
        told.extend(placement.crop.map(|crop| {
            let crop = self.word("CORTE", crop);
            locale.pick(format!("con un corte {}", crop.split_once(' ').unwrap_or_default().1), crop)
        }));
        if !placement.material.is_empty() {
            told.push(format!("{} {}", locale.pick("en", "in"), self.material(&placement.material)));
        }
        let is_figure = matches!(piece.kind, PieceKind::Figure(_));
        let facts = [
            (placement.silhouette, "en silueta", "in silhouette"),
            (placement.unread, "sin que haga falta leer nada", "with no need to read it"),
            (placement.stratum == Stratum::World && !is_figure, "dentro del mundo", "inside the world"),
            (placement.stratum == Stratum::Document && is_figure, "como un documento", "as a document"),
        ];
        told.extend(facts.into_iter().filter(|fact| fact.0).map(|(_, es, en)| locale.pick(es, en).to_owned()));
        told
    }
}

fn first_words(text: &str) -> String {
    match text.match_indices(' ').nth(MOST_NAMING_WORDS - 1) {
        Some((cut, _)) => format!("{}…", text[..cut].trim_end_matches([',', '.', ';', ':'])),
        None => text.to_owned(),
    }
}
