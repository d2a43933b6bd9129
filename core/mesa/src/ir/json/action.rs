//! The action level (§10.5), and the pieces that actions place.

use serde_json::{Value, json};

use super::{Writer, arguments, identifier, number, numbers, pair, side_name, sparse, with};
use crate::ir::{
    Action, Authority, Datum, Destination, Drawing, Event, Movement, Piece, PieceId, PieceKind, Place, Placement,
    Speech, SpeechKind, Stratum, Target, Verb,
};
use crate::meaning::lists::entry;

impl Writer<'_> {
    pub(super) fn action(&self, action: &Action) -> Value {
        let (verb, fields) = self.verb(&action.verb);
        let authority = if action.by_machine { Authority::Composer } else { Authority::Hand };
        let timing = json!({
            "al_decir": action.anchor.as_ref().map(|anchor| &anchor.words),
            "hasta_decir": action.until.as_ref().map(|anchor| &anchor.words),
            "mientras": action.parallel,
            "dentro": (action.depth > 0).then_some(action.depth),
            "origen": self.origin(authority, action.range),
        });
        with(with(json!({ "verbo": identifier(verb) }), fields), timing)
    }

    fn verb(&self, verb: &Verb) -> (&'static str, Value) {
        let optional = |target: &Option<Target>| target.as_ref().map(|target| self.target(target));
        let all = |targets: &[Target]| targets.iter().map(|target| self.target(target)).collect::<Value>();
        match verb {
            Verb::Say(speech) => ("di", self.speech(speech)),
            Verb::Place { piece, placement } => ("pon", self.placing(*piece, placement)),
            Verb::Present { piece, placement } => ("presenta", self.placing(*piece, placement)),
            Verb::Move(movement) => ("mueve", self.movement(movement)),
            Verb::Mark { gesture, piece, words } => {
                ("marca", json!({ "gesto": gesture, "sobre": self.reference(*piece), "texto": words }))
            }
            Verb::Act { subject, action, target, manners } => (
                "actua",
                json!({ "sujeto": self.reference(*subject), "accion": action, "objeto": optional(target), "maneras": manners }),
            ),
            Verb::Look { subject, target } => (
                "mira",
                json!({ "sujeto": self.reference(*subject), "objeto": optional(target), "a_camara": target.is_none() }),
            ),
            Verb::Group { members, arrangement } => {
                ("juntos", json!({ "objetos": all(members), "disposicion": arrangement }))
            }
            Verb::Camera { order, target, size } => {
                ("truca", json!({ "orden": order, "objeto": optional(target), "talla": size }))
            }
            Verb::Focus { targets } => ("foco", json!({ "objetos": all(targets) })),
            Verb::Sound { sound, side } => {
                ("sonido", json!({ "sonido": self.sound(sound), "lado": side.map(side_name) }))
            }
            Verb::Event(event) => ("evento", self.event(event)),
            Verb::Phrase(phrase) => (
                phrase.form,
                json!({
                    "objetos": all(&phrase.targets),
                    "palabras": std::iter::once(&phrase.name).chain(&phrase.words).collect::<Vec<_>>(),
                    "textos": phrase.texts,
                    "numeros": numbers(&phrase.numbers),
                    "sonido": phrase.sound.as_ref().map(|sound| self.sound(sound)),
                }),
            ),
        }
    }

    fn speech(&self, speech: &Speech) -> Value {
        json!({
            "modo": match speech.kind {
                SpeechKind::Narration => "narracion",
                SpeechKind::Dialogue => "dialogo",
                SpeechKind::Song => "canto",
                SpeechKind::OffScreen => "fuera de campo",
            },
            "voces": speech.speakers.iter().map(|&member| &self.script.cast[member].name).collect::<Vec<_>>(),
            "voz": speech.voice,
            "lado": speech.side.map(side_name),
            "texto": speech.text,
        })
    }

    fn event(&self, event: &Event) -> Value {
        let is_timed = matches!(event.name, "dura" | "silencio");
        json!({
            "evento": event.name,
            "segundos": is_timed.then(|| number(event.seconds())),
            "argumento": event.argument.as_ref().filter(|_| !is_timed),
            "objeto": event.piece.map(|piece| self.reference(piece)),
            "sonido": event.sound.as_ref().map(|sound| self.sound(sound)),
        })
    }

    fn movement(&self, movement: &Movement) -> Value {
        let destination = movement.destination.as_ref().map(|destination| self.destination(destination));
        let binds = entry("VERBO_RELACIONAL", movement.verb).is_some()
            && matches!(movement.destination, Some(Destination::Target(_)));
        let (binding, destination) = if binds { (destination, None) } else { (None, destination) };
        json!({
            "sujeto": self.reference(movement.subject),
            "movimiento": movement.verb,
            "preposicion": movement.preposition,
            "destino": destination,
            "liga": binding,
            "puerta": movement.door.map(side_name),
            "rumbo": movement.bearing.as_ref().map(|bearing| self.destination(bearing)),
            "rompe_cuadro": movement.breaks_frame,
            "trayecto": movement.path,
            "manera": movement.manner,
            "granulado": movement.grain,
            "en_dos": movement.on_twos,
            "rastro": movement.trail,
            "ademas": movement.further,
        })
    }

    fn destination(&self, destination: &Destination) -> Value {
        match destination {
            Destination::Target(target) => self.target(target),
            Destination::Place(place) => json!({ "lugar": place }),
            Destination::Side(side) => json!({ "lado": side_name(*side) }),
            Destination::OffScreen(side) => sparse(json!({ "fuera_de_campo": true, "lado": side.map(side_name) })),
        }
    }

    fn placing(&self, id: PieceId, placement: &Placement) -> Value {
        let piece = self.script.piece(id);
        let (field, place) = match &placement.place {
            None => ("en", Value::Null),
            Some(Place::Side(side)) if placement.is_derived => ("lado", side_name(*side).into()),
            Some(Place::Side(side)) => ("en", json!({ "lado": side_name(*side) })),
            Some(Place::At { x, y }) => ("en", json!({ "punto": pair((*x, *y)) })),
            Some(Place::Flight { from, to }) => ("en", json!({ "de": self.target(from), "a": self.target(to) })),
            Some(Place::Beside { relation, target, gap }) => {
                ("en", sparse(json!({ "relacion": relation, "objeto": self.target(target), "hueco": gap.map(number) })))
            }
            Some(Place::Body { part, owner }) => (
                "cuerpo",
                sparse(
                    json!({ "parte": part, "objeto": self.target(owner), "desplazamiento": placement.offset.map(pair) }),
                ),
            ),
        };
        json!({
            "pieza": self.piece(piece),
            "spec": if let PieceKind::Chart { body, .. } = &piece.kind { Some(body) } else { None },
            field: place,
            "estrato": match placement.stratum {
                Stratum::Background => "fondo",
                Stratum::World => "mundo",
                Stratum::Document => "documento",
            },
            "distancia": placement.distance,
            "region": placement.region,
            "tamano": placement.size,
            "escala": placement.scale.map(number),
            "corte": placement.crop,
            "materia": placement.material,
            "silueta": placement.silhouette,
            "sin_leer": placement.unread,
        })
    }

    pub(super) fn target(&self, target: &Target) -> Value {
        match target {
            Target::Piece(piece) => self.reference(*piece),
            Target::Unknown(name) => json!({ "nombre": name }),
        }
    }

    fn reference(&self, id: PieceId) -> Value {
        let piece = self.script.piece(id);
        if self.placed.contains(&id) { json!({ "identidad": piece.identity }) } else { self.piece(piece) }
    }

    fn piece(&self, piece: &Piece) -> Value {
        let identity = json!({ "identidad": piece.identity, "semilla": piece.seed });
        with(with(identity, self.kind(&piece.kind)), json!({ "color": piece.colour, "de_la_casa": piece.by_house }))
    }

    fn kind(&self, kind: &PieceKind) -> Value {
        match kind {
            PieceKind::Card { kind, text } => json!({ "tipo": kind, "texto": text }),
            PieceKind::Sign { register, lines } => {
                json!({ "tipo": "letrero", "registro": register, "renglones": lines })
            }
            PieceKind::Terminal { text } => json!({ "tipo": "terminal", "texto": text }),
            PieceKind::Caption { position, text } => json!({ "tipo": position, "texto": text }),
            PieceKind::Shout { text } => json!({ "tipo": "grito", "texto": text }),
            PieceKind::Letters { text, words } => json!({ "tipo": "letra", "texto": text, "palabras": words }),
            PieceKind::Map { territory, places } => json!({ "tipo": "mapa", "texto": territory, "lugares": places }),
            PieceKind::Chart { key, sides, .. } => {
                let side = |side: &Vec<Datum>| side.iter().map(datum).collect::<Value>();
                json!({ "tipo": "ver", "clave": key, "datos": sides.iter().map(side).collect::<Value>() })
            }
            PieceKind::Photo(photo) => json!({
                "tipo": photo.kind,
                "clave": photo.key.replace('\\', "/"),
                "ruta": self.optional_path(photo.path.as_ref()),
                "palabras": photo.modifiers,
                "numero": photo.number.map(number),
            }),
            PieceKind::Video(video) => json!({
                "tipo": "clip",
                "clave": video.key.replace('\\', "/"),
                "ruta": self.optional_path(video.path.as_ref()),
                "tramo": video.range.map(pair),
                "de_fondo": video.background,
                "mudo": video.muted,
                "palabras": video.modifiers,
            }),
            PieceKind::Figure(figure) => json!({
                "tipo": "figura",
                "nombre": figure.name,
                "del_reparto": figure.member.is_some(),
                "argumentos": arguments(&figure.arguments),
                "ficha": figure.drawing.as_ref().map(|drawing| self.card(drawing)),
            }),
        }
    }

    pub(super) fn card(&self, drawing: &Drawing) -> Value {
        sparse(json!({
            "nombre": drawing.name,
            "nivel": drawing.level,
            "titulo": drawing.title,
            "descripcion": drawing.description,
            "alto": drawing.height.map(number),
            "mira": drawing.faces.map(side_name),
            "partes": drawing.parts,
            "foto": self.optional_path(drawing.photo.as_ref()),
        }))
    }
}

fn datum(datum: &Datum) -> Value {
    sparse(json!({ "etiqueta": datum.label, "valor": datum.value, "numero": datum.number.map(number) }))
}
