//! What happens in a clip, told in its author's order.

use retablo_base::Locale;

use super::Teller;
use super::language::{Fillings, quoted};
use super::pieces::proper;
use crate::ir::{
    Action, Beat, Destination, Event, Movement, Phrase, PieceKind, Speech, SpeechKind, Target, Verb, Word,
};
use crate::spec::vocabulary;
use crate::text::{normalize, say};

const MANNERS: &str = "MANERA TRAYECTO GRANULADO REGISTRO_MOV RASTRO";

impl Teller<'_> {
    pub(super) fn actions(&mut self, beat: &Beat) -> Vec<String> {
        let (locale, mut told) = (self.locale, Vec::new());
        // One who walks in needs no other introduction.
        self.seen.extend(
            beat.actions
                .iter()
                .filter_map(|action| match &action.verb {
                    Verb::Move(movement) if movement.verb == "entra" => Some(movement.subject),
                    _ => None,
                })
                .filter(|&piece| self.script.piece(piece).is_cast()),
        );
        for action in &beat.actions {
            let Some(mut clause) = self.verb(&action.verb) else { continue };
            if let Some(words) = action.until.as_ref().map(|until| &until.words) {
                clause += &say!(locale, ", hasta que se oye «{words}»", ", until we hear «{words}»");
            }
            told.push(self.when(action) + &clause);
        }
        told
    }

    fn when(&self, action: &Action) -> String {
        let locale = self.locale;
        let anchor = action.anchor.as_ref().map(|anchor| &anchor.words);
        let anchor = anchor.map(|words| say!(locale, "al oírse «{words}», ", "as we hear «{words}», "));
        let meanwhile = if action.parallel { locale.pick("a la vez, ", "at the same time, ") } else { "" };
        let inside = if action.depth > 0 { locale.pick("dentro, ", "inside, ") } else { "" };
        format!("{meanwhile}{inside}{}", anchor.unwrap_or_default())
    }

    /// `None` for what only repeats what has been told.
    fn verb(&mut self, verb: &Verb) -> Option<String> {
        let locale = self.locale;
        Some(match verb {
            Verb::Say(speech) => {
                self.last_speech.clone_from(&speech.text);
                self.speech(speech)
            }
            Verb::Present { piece, .. } if self.seen.contains(piece) => return None,
            Verb::Place { piece, placement } | Verb::Present { piece, placement } => self.arrival(*piece, placement),
            Verb::Move(movement) => self.movement(movement),
            Verb::Mark { gesture, piece, words } => {
                let (gesture, name) = (self.word("GESTO_MARCA", gesture), self.name(*piece));
                match self.script.piece(*piece).kind.text() {
                    Some(text) if normalize(&text) == normalize(words) => format!("{gesture} {name}"),
                    _ => say!(locale, "{gesture} «{words}» en {name}", "{gesture} «{words}» in {name}"),
                }
            }
            Verb::Act { subject, action, target, manners, .. } => {
                let is_of_letters = vocabulary("VERBO_SIGNO").contains(action) && action.ends_with('n');
                let name = match &self.script.piece(*subject).kind.text() {
                    Some(text) if is_of_letters => say!(locale, "las letras de «{text}»", "the letters of «{text}»"),
                    _ => self.name(*subject),
                };
                let way =
                    if action == "se aleja" { locale.pick("de", "from") } else { locale.pick("hacia", "towards") };
                let target = target.as_ref().map(|target| format!(" {}", self.after(way, &self.target(target))));
                format!("{name} {}{}{}", self.deed(action), target.unwrap_or_default(), self.manners(manners))
            }
            Verb::Look { subject, target } => {
                let target = target.as_ref().map(|target| self.target(target));
                let target = target.unwrap_or_else(|| say!(locale, "la cámara", "the camera"));
                format!("{} {}", self.name(*subject), self.after(locale.pick("mira a", "looks at"), &target))
            }
            Verb::Group { members, arrangement } => {
                let (members, arrangement) = (self.targets(members), self.word("DISPOSICION", arrangement));
                say!(locale, "{members} se juntan {arrangement}", "{members} gather {arrangement}")
            }
            Verb::Camera { order, target, size } => {
                let is_open = order.ends_with(" a") || order.ends_with(" con");
                let order = self.word("ORDEN_TRUCA", order);
                let order = match target {
                    Some(target) if is_open => self.after(&order, &self.target(target)),
                    Some(target) => format!("{order} {} {}", locale.pick("sobre", "on"), self.target(target)),
                    None => order,
                };
                let size = size.map(|size| format!(", {} {}", locale.pick("en", "in"), self.word("TALLA", size)));
                format!("{} {order}{}", locale.pick("la cámara", "the camera"), size.unwrap_or_default())
            }
            Verb::Focus { targets } if targets.is_empty() => {
                say!(locale, "todo queda enfocado", "everything is in focus")
            }
            Verb::Focus { targets } => {
                let targets = self.and(targets.iter().map(|it| self.after(locale.pick("a", "to"), &self.target(it))));
                say!(locale, "el foco pasa {targets}", "the focus goes {targets}")
            }
            Verb::Sound { sound, side } => {
                let (name, side) =
                    (&sound.name, side.map(|side| format!(" {}", self.at_side(side))).unwrap_or_default());
                say!(locale, "suena «{name}»{side}", "«{name}» sounds{side}")
            }
            Verb::Event(event) => self.event(event),
            Verb::Phrase(phrase) => self.phrase(phrase),
        })
    }

    fn targets(&self, targets: &[Target]) -> String {
        self.and(targets.iter().map(|target| self.target(target)))
    }

    fn speech(&self, speech: &Speech) -> String {
        let locale = self.locale;
        let text = quoted(speech.text.trim_start_matches(['—', ' ']));
        let who = match &speech.speakers[..] {
            [] if speech.kind == SpeechKind::Narration => say!(locale, "el narrador", "the narrator"),
            [] => say!(locale, "una voz", "a voice"),
            speakers => self.and(speakers.iter().map(|&member| proper(&self.script.cast[member].name))),
        };
        let verb = match (speech.kind, speech.speakers.len() > 1) {
            (SpeechKind::Song, _) => locale.pick("canta", "sings"),
            (_, true) => locale.pick("se reparten una frase", "share a sentence"),
            _ if speech.text.ends_with('?') => locale.pick("pregunta", "asks"),
            _ if speech.text.ends_with('!') => locale.pick("exclama", "exclaims"),
            (SpeechKind::Narration, _) => locale.pick("cuenta", "says"),
            (SpeechKind::Dialogue | SpeechKind::OffScreen, _) => locale.pick("dice", "says"),
        };
        let mut how = String::new();
        how.extend(speech.voice.map(|voice| format!(" {} {}", locale.pick("con", "in"), self.word("VOZ", voice))));
        how.extend((speech.kind == SpeechKind::OffScreen).then_some(locale.pick(" fuera de campo", " off screen")));
        how.extend(speech.side.map(|side| format!(" {} {}", locale.pick("desde", "from"), self.side(side))));
        format!("{who} {verb}{how}: {text}")
    }

    /// One of a piece's own card is in its author's language, whichever that is.
    fn deed(&self, action: &str) -> String {
        const LISTS: &str = "VERBO_VIDA EXPRESION VISTA VERBO_SIGNO ACCION_FICHA";
        match self.locale {
            _ if LISTS.split(' ').any(|list| vocabulary(list).contains(action)) => self.word(LISTS, action),
            Locale::Spanish if action.starts_with("en ") => format!("se pone {action}"),
            Locale::Spanish => action.to_owned(),
            Locale::English => format!("does «{action}»"),
        }
    }

    fn manners(&self, manners: &[Word]) -> String {
        let manners = self.and(manners.iter().map(|manner| self.word(MANNERS, manner)));
        if manners.is_empty() { manners } else { format!(", {manners}") }
    }

    fn movement(&self, movement: &Movement) -> String {
        let (locale, Movement { verb, destination, .. }) = (self.locale, movement);
        let by = |side| format!(" {}", self.after(locale.pick("por", "by"), self.side(side)));
        let mut told = match destination {
            _ if movement.breaks_frame => say!(locale, "se sale del cuadro", "breaks out of the frame"),
            Some(Destination::Target(target)) if vocabulary("VERBO_RELACIONAL").contains(verb) => {
                let (verb, object) = (self.word("VERBO_RELACIONAL", verb), self.target(target));
                let is_bare = !verb.ends_with(" de") && !verb.ends_with(" en") && locale == Locale::Spanish;
                match movement.preposition.filter(|word| is_bare && *word != "a") {
                    Some(word) => self.after(&format!("{verb} {}", self.word("PREPOSICION", word)), &object),
                    None if is_bare && self.is_someone(target) => self.after(&format!("{verb} a"), &object),
                    None => self.after(&verb, &object),
                }
            }
            _ => {
                let relational = vocabulary("VERBO_RELACIONAL").find(verb).filter(|_| locale == Locale::Spanish);
                let verb =
                    relational.map_or_else(|| self.word("VERBO_MOV VERBO_RELACIONAL", verb), |it| it.spelling.clone());
                let door = movement.door.map(by).unwrap_or_default();
                verb + &door + &destination.as_ref().map(|it| self.way(movement, it)).unwrap_or_default()
            }
        };
        if let Some(Destination::OffScreen(side)) = destination {
            told.extend(side.map(by));
        }
        told.extend(movement.bearing.as_ref().map(|bearing| self.way(movement, bearing)));
        let path = movement
            .path
            .filter(|path| *path != "fuera de campo" || !matches!(destination, Some(Destination::OffScreen(_))));
        let register = movement.on_twos.then_some("en dos");
        let manners = [path, movement.manner, movement.trail, movement.grain, register].into_iter().flatten();
        let manners: Vec<Word> = manners.chain(movement.further.iter().copied()).collect();
        format!("{} {told}{}", self.name(movement.subject), self.manners(&manners))
    }

    /// With a space before it, unless the verb says it all.
    fn way(&self, movement: &Movement, destination: &Destination) -> String {
        let (usual, place) = match destination {
            Destination::Target(target) => {
                (if movement.verb == "se encaja" { "en" } else { "hasta" }, self.target(target))
            }
            Destination::Place(place) => ("hasta", self.word("LUGAR", place)),
            Destination::Side(side) => ("hacia", self.side(*side).to_owned()),
            Destination::OffScreen(_) if matches!(movement.verb, "entra" | "sale") => return String::new(),
            Destination::OffScreen(_) => return say!(self.locale, " fuera de campo", " out of the frame"),
        };
        format!(" {}", self.after(&self.word("PREPOSICION", movement.preposition.unwrap_or(usual)), &place))
    }

    fn event(&self, event: &Event) -> String {
        let (locale, entry) = (self.locale, self.entry("event", event.name));
        let argument = event.argument.as_deref().unwrap_or_default();
        let is_closed = ["INTENSIDAD", "PISTA", "BANDA_CUADRO", "FORMATO"]
            .into_iter()
            .find(|list| vocabulary(list).contains(argument));
        let thing = match (event.piece, is_closed) {
            (Some(piece), _) => self.name(piece),
            (_, Some(list)) => self.word(list, argument),
            _ if argument.is_empty() => String::new(),
            _ => quoted(argument),
        };
        let clause = match &entry {
            Some(entry) => {
                let (things, texts) = (vec![thing.clone()], event.argument.as_slice());
                self.fill(entry, &Fillings { things, texts, numbers: &[event.seconds()], ..Fillings::default() })
            }
            None => self.word("EVENTO", event.name),
        };
        match entry {
            _ if argument.is_empty() => clause,
            _ if vocabulary("ROTURA").contains(event.name) => {
                say!(locale, "{clause}, porque «{argument}»", "{clause}, because «{argument}»")
            }
            Some(entry) if entry.pattern.contains('{') => clause,
            Some(_) => format!("{clause} ({argument})"),
            None if event.name.starts_with("se rasga el") => format!("{clause} ({argument})"),
            None => self.after(&clause, &thing),
        }
    }

    fn phrase(&self, phrase: &Phrase) -> String {
        let Phrase { name, form, targets, words, texts, numbers, .. } = phrase;
        let mut keys = words.iter().rev().chain([name]).map(|word| format!("{form} {word}")).chain([form.to_string()]);
        let Some(entry) = keys.find_map(|key| self.entry("phrase", &key)) else {
            return self.untold(name, words, texts);
        };
        // A quoted name is among the texts too.
        let is_a_name = |text: &&String| {
            targets.iter().any(|target| match target {
                Target::Unknown(name) => name == *text,
                Target::Piece(piece) => match &self.script.piece(*piece).kind {
                    PieceKind::Figure(figure) => normalize(&figure.name) == normalize(text),
                    kind => kind.text().is_some_and(|whole| normalize(&whole) == normalize(text)),
                },
            })
        };
        let texts: Vec<String> = texts.iter().filter(|text| !is_a_name(text)).cloned().collect();
        let is_listed = |word: &Word| entry.lists.split_whitespace().any(|list| vocabulary(list).contains(word));
        let words: Vec<Word> = [name].into_iter().chain(words).copied().filter(is_listed).collect();
        let things = targets.iter().map(|target| self.target(target)).collect();
        self.fill(&entry, &Fillings { things, words: &words, texts: &texts, numbers, name })
    }
}
