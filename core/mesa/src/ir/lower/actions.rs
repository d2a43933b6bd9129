//! What each line of a clip does (§10.5).

use super::Lowering;
use super::looks::fillings;
use crate::ir::{
    self, Action, Anchor, Destination, Event, Movement, PieceId, Side, Speech, SpeechKind, Target, Verb, Word,
};
use crate::meaning::lists::{entry, word, word_of};
use crate::meaning::{Referent, event_argument, event_object, movement_verb};
use crate::syntax::{Kind, Line, Part, Phrase, Place, Role};

/// What may follow a `·` in a movement or an action (§5.7).
const MANNERS: [&str; 5] = ["MANERA", "TRAYECTO", "GRANULADO", "REGISTRO_MOV", "RASTRO"];

impl Lowering<'_> {
    /// `pieces` are those that the line places.
    pub(super) fn actions(&mut self, line: &Line, pieces: &[PieceId], actions: &mut Vec<Action>) {
        let mut verbs: Vec<Verb> =
            pieces.iter().map(|&piece| Verb::Place { piece, placement: self.placement(line, piece) }).collect();
        if line.kind() == Kind::Event {
            verbs.extend(line.body.events().filter_map(|(name, rest)| self.event(name, rest)));
        } else if line.place == Place::Clip && pieces.is_empty() {
            verbs.extend(self.placing_prefix(line));
            verbs.extend(self.verb(&line.body));
        }
        let quoted =
            |role| line.parts().find(|part| part.role == role).map(|part| Anchor { words: part.value.clone() });
        actions.extend(verbs.into_iter().enumerate().map(|(index, verb)| Action {
            // The events of one line happen together; its other verbs, in turn.
            parallel: if index == 0 { line.runs_meanwhile() } else { matches!(verb, Verb::Event(_)) },
            anchor: quoted(Role::Anchor).filter(|_| index == 0),
            until: quoted(Role::Until),
            depth: line.depth as usize,
            by_machine: line.by_machine(),
            range: line.range + self.start,
            verb,
        }));
    }

    pub(super) fn target(&mut self, name: &Part) -> Target {
        self.named(name).map_or_else(|| Target::Unknown(name.value.clone()), Target::Piece)
    }

    fn named(&mut self, name: &Part) -> Option<PieceId> {
        self.piece(self.referent(name.range)?)
    }

    fn targets(&mut self, body: &Phrase) -> Vec<Target> {
        body.parts
            .iter()
            .filter(|part| matches!(part.role, Role::Subject | Role::Object))
            .map(|name| self.target(name))
            .collect()
    }

    /// A placement before a line that places nothing says where its subject or its speaker is.
    fn placing_prefix(&mut self, line: &Line) -> Option<Verb> {
        line.prefixes.iter().find(|prefix| !matches!(prefix.kind, Kind::Anchor | Kind::Meanwhile | Kind::Draft))?;
        let piece = self.named(line.body.part(Role::Subject).or(line.body.part(Role::Speaker))?)?;
        Some(Verb::Place { piece, placement: self.placement(line, piece) })
    }

    fn verb(&mut self, body: &Phrase) -> Option<Verb> {
        let subject = body.part(Role::Subject).and_then(|subject| self.named(subject));
        let object = body.part(Role::Object);
        Some(match body.kind {
            Kind::Narration => self.say(body, SpeechKind::Narration)?,
            Kind::Dialogue => self.say(body, SpeechKind::Dialogue)?,
            Kind::Song => self.say(body, SpeechKind::Song)?,
            Kind::OffScreen => self.say(body, SpeechKind::OffScreen)?,
            Kind::Movement | Kind::Door | Kind::Fit | Kind::LeaveFrame => Verb::Move(self.movement(subject?, body)),
            Kind::Gesture | Kind::Action | Kind::SignVerb => {
                let is_action = |part: &&Part| matches!(part.role, Role::Verb | Role::Word(_));
                Verb::Act {
                    subject: subject?,
                    action: body.parts.iter().find(is_action)?.key(),
                    target: object.map(|object| self.target(object)),
                    manners: manners(body).map(|(_, word)| word).collect(),
                }
            }
            Kind::Mark => Verb::Mark {
                gesture: word_of(body, "GESTO_MARCA")?,
                piece: self.named(object?)?,
                words: object?.value.clone(),
            },
            Kind::Look | Kind::LookAtCamera => {
                Verb::Look { subject: subject?, target: object.map(|object| self.target(object)) }
            }
            Kind::Group => Verb::Group { members: self.targets(body), arrangement: word_of(body, "DISPOSICION")? },
            Kind::Rostrum => Verb::Camera {
                order: body.parts.get(1).and_then(word)?,
                target: object.map(|object| self.target(object)),
                size: word_of(body, "TALLA"),
            },
            Kind::Focus => Verb::Focus { targets: self.targets(body) },
            Kind::Sound => Verb::Sound {
                sound: self.sound(body.part(Role::Sound)?)?,
                side: word_of(body, "LADO_SONIDO").and_then(Side::named),
            },
            Kind::Inside | Kind::Draft | Kind::Unknown => return None,
            _ => self.phrase(body)?,
        })
    }

    fn say(&self, body: &Phrase, kind: SpeechKind) -> Option<Verb> {
        let speaker = |name: &Part| match self.referent(name.range)? {
            Referent::Member(member) => (member < self.script.cast.len()).then_some(member),
            Referent::Piece(_) => None,
        };
        let speakers = body.all(Role::Speaker).filter_map(speaker).collect();
        Some(Verb::Say(Speech {
            kind,
            speakers,
            voice: word_of(body, "VOZ"),
            side: word_of(body, "LADO").and_then(Side::named),
            text: body.part(Role::Text)?.value.clone(),
        }))
    }

    fn movement(&mut self, subject: PieceId, body: &Phrase) -> Movement {
        let verb = movement_verb(body).and_then(word).unwrap_or("sale");
        let side = word_of(body, "LADO").and_then(Side::named);
        let named = body.part(Role::Object).map(|object| self.destination(object));
        let named = named.or(word_of(body, "LUGAR").map(Destination::Place));
        let destination = match (verb, named.clone()) {
            ("sale" | "entra", Some(Destination::Side(side))) => Some(Destination::OffScreen(Some(side))),
            ("sale", _) | ("entra", None) => Some(Destination::OffScreen(side)),
            _ if body.has("fuera de campo") => Some(Destination::OffScreen(side)),
            (_, named) => named.or(side.map(Destination::Side)),
        };
        let is_off_screen = matches!(destination, Some(Destination::OffScreen(_)));
        let goal = body.all(Role::Object).nth(1).map(|goal| self.destination(goal));
        let repeats = |&(vocabulary, word): &(&'static str, Word)| word_of(body, vocabulary) != Some(word);
        Movement {
            subject,
            verb,
            preposition: word_of(body, "PREPOSICION"),
            door: side.filter(|_| !is_off_screen && named.is_some()),
            bearing: named.filter(|named| is_off_screen && !matches!(named, Destination::Side(_))).or(goal),
            breaks_frame: body.kind == Kind::LeaveFrame,
            further: manners(body).filter(repeats).map(|(_, word)| word).collect(),
            destination,
            path: word_of(body, "TRAYECTO"),
            manner: word_of(body, "MANERA"),
            grain: word_of(body, "GRANULADO"),
            on_twos: body.word("REGISTRO_MOV").is_some(),
            trail: word_of(body, "RASTRO"),
        }
    }

    fn destination(&mut self, name: &Part) -> Destination {
        match (self.target(name), name.key()) {
            (Target::Unknown(_), key) if let Some(place) = entry("LUGAR", &key) => Destination::Place(&place.key),
            (Target::Unknown(_), key) if let Some(side) = Side::named(&key) => Destination::Side(side),
            (target, _) => Destination::Target(target),
        }
    }

    fn event(&mut self, name: &Part, rest: &[Part]) -> Option<Verb> {
        let argument = event_argument(rest);
        let piece = event_object(rest).and_then(|object| self.piece(self.referent(object.range)?));
        let sound = rest.iter().find(|part| part.role == Role::Cue).and_then(|cue| self.sound(cue));
        Some(Verb::Event(Event { name: word(name)?, argument: argument.map(|argument| argument.text), piece, sound }))
    }

    fn phrase(&mut self, body: &Phrase) -> Option<Verb> {
        let is_fixed = |part: &Part| {
            matches!(part.role, Role::Keyword | Role::Word(_)) && !matches!(part.value.as_str(), "el" | "la" | "de")
        };
        let first = body.parts.iter().position(is_fixed)?;
        let rest: Vec<Part> =
            body.parts.iter().enumerate().filter(|(at, _)| *at != first).map(|(_, part)| part.clone()).collect();
        let (words, texts, numbers) = fillings(&rest);
        let name = word(&body.parts[first])?;
        Some(Verb::Phrase(ir::Phrase {
            name,
            form: form(body.kind, name),
            targets: self.targets(body),
            words,
            texts,
            numbers,
            sound: body.part(Role::Sound).and_then(|name| self.sound(name)),
        }))
    }
}

/// Each with its vocabulary.
fn manners(body: &Phrase) -> impl Iterator<Item = (&'static str, Word)> {
    body.parts.iter().filter_map(|part| match part.role {
        Role::Word(vocabulary) if MANNERS.contains(&vocabulary) => Some((vocabulary, word(part)?)),
        _ => None,
    })
}

/// A phrase goes by its first fixed word, unless that says too little or another shares it.
fn form(kind: Kind, first: Word) -> Word {
    match kind {
        Kind::SoundCut => "cruce de sonido",
        Kind::Each => "cada uno",
        Kind::Holes => "huecos",
        Kind::Parade => "desfilan",
        Kind::WorldOrder => "mundo",
        Kind::Window => "ventana",
        Kind::Hair => "pelo",
        Kind::Threads => "hilos",
        Kind::Slash => "raya",
        Kind::Eye => "ojo",
        Kind::Handle => "manipula",
        Kind::SignRole => "papel de signo",
        Kind::Interruption => "se interrumpe",
        Kind::Resumption => "se reanuda",
        Kind::LetterFigure => "letra a figura",
        Kind::FigureLetter => "figura a letra",
        Kind::Cover => "tapa",
        Kind::Spectrogram => "espectrograma",
        Kind::Morph => "metamorfosis",
        Kind::Forest => "bosque",
        _ => first,
    }
}
