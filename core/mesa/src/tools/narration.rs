//! `mesa cuenta`: a pliego told in prose, from its IR alone (§10.1). Each clip is a paragraph, and
//! the look is told when it changes.

mod actions;
mod language;
mod looks;
mod pieces;

use retablo_base::{Db, File, Locale};
use rustc_hash::FxHashSet;

use self::language::{quoted, sentence};
use crate::ir::{self, Authority, Beat, CastMember, Look, PieceId, Script, Shot, Unit};
use crate::text::{normalize, say};

pub fn report(db: &dyn Db, file: File) -> String {
    let script = ir::script(db, file);
    let mut teller = Teller {
        script: &script,
        locale: db.locale(),
        look: Vec::new(),
        seen: FxHashSet::default(),
        last_speech: String::new(),
    };
    let mut paragraphs = vec![teller.opening(), teller.changes(&script.look)];
    let mut before: Option<&Beat> = None;
    for beat in &script.beats {
        if before.is_none_or(|before| before.scene != beat.scene || before.unit != beat.unit) {
            let mut setting = Vec::new();
            if before.is_none_or(|before| before.unit != beat.unit) {
                setting.extend(teller.chapter(&script.units[beat.unit]));
            }
            let (locale, scene) = (teller.locale, &script.scenes[beat.scene]);
            let title = scene.title.as_deref().map(quoted);
            setting.extend(title.map(|title| say!(locale, "Empieza la escena {title}", "The scene {title} begins")));
            // The world runs on from the scene before.
            let (world, world_order) = (beat.look.world, beat.look.world_order.clone());
            setting.extend(teller.changes(&Look { world, world_order, ..Look::clone(&scene.look) }));
            paragraphs.push(setting);
        }
        paragraphs.push(teller.beat(beat, before));
        before = Some(beat);
    }
    paragraphs.push(teller.ending());
    let written = |clauses: &Vec<String>| clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ");
    paragraphs.iter().filter(|clauses| !clauses.is_empty()).map(written).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// Its methods give clauses, which get their capital and their full stop at the end.
struct Teller<'a> {
    script: &'a Script,
    locale: Locale,
    /// What was last true of the look.
    look: Vec<String>,
    /// The pieces that have appeared.
    seen: FxHashSet<PieceId>,
    last_speech: String,
}

impl Teller<'_> {
    fn opening(&self) -> Vec<String> {
        let (script, locale, declared) = (self.script, self.locale, &self.script.declared);
        let title = script.title.as_deref().map_or_else(|| say!(locale, "Esta", "This"), quoted);
        let (format, count) = (script.format, script.beats.len());
        let clips = match count {
            0 => say!(locale, "todavía sin clips", "with no clips yet"),
            1 => say!(locale, "de un solo clip", "of a single clip"),
            _ => say!(locale, "de {count} clips", "of {count} clips"),
        };
        let ground = match script.room {
            "pizarra" => locale.pick("pizarra", "slate"),
            _ => locale.pick("papel crema", "cream paper"),
        };
        let mut told = vec![say!(
            locale,
            "{title} es una película {clips}, en formato {format} y sobre {ground}",
            "{title} is a film {clips}, in {format} on {ground}",
        )];
        let facts = [
            (script.print_run == "definitiva", "Es la tirada definitiva", "This is the final print run"),
            (script.bare_page, "La página va desnuda, sin folio ni sello", "The page is bare, with no folio or stamp"),
            (declared.empty_page, "En la página solo hay lo que se pone", "The page holds only what is put on it"),
            (script.on_twos, "Todo se anima a dos fotogramas por dibujo", "Everything is animated on twos"),
        ];
        told.extend(facts.into_iter().filter(|fact| fact.0).map(|(_, es, en)| locale.pick(es, en).to_owned()));
        told.extend(script.arc.map(|arc| self.word("ARCO", arc)));
        for motif in &script.motifs {
            let note = declared.motif_notes.get(motif).map(|note| format!(" ({note})")).unwrap_or_default();
            told.push(say!(
                locale,
                "La recorre el motivo «{motif}»{note}",
                "The motif «{motif}» runs through it{note}"
            ));
        }
        told.extend(
            declared
                .echoes
                .iter()
                .map(|(from, to)| say!(locale, "«{from}» tiene su eco en «{to}»", "«{from}» has its echo in «{to}»")),
        );
        told.extend(
            declared.song.iter().map(|song| {
                say!(locale, "La canción «{song}» lleva el montaje", "The song «{song}» leads the cutting")
            }),
        );
        if !script.cast.is_empty() {
            let cast = self.and(script.cast.iter().map(|member| self.member(member)));
            let verb = if script.cast.len() == 1 { "está" } else { "están" };
            told.push(say!(locale, "En el reparto {verb} {cast}", "The cast is {cast}"));
        }
        told.extend(declared.characters.iter().map(|ir::Note { name, text }| {
            let name = pieces::proper(name);
            say!(locale, "De {name} se sabe esto: {text}", "This is known of {name}: {text}")
        }));
        for ir::Puppet { name, photo, .. } in &declared.puppets {
            let from = photo.as_ref().map(|photo| say!(locale, " hecha con la foto «{photo}»", " made from «{photo}»"));
            let (name, from) = (pieces::proper(name), from.unwrap_or_default());
            told.push(say!(locale, "{name} es una marioneta{from}", "{name} is a puppet{from}"));
        }
        told.extend(declared.sound_notes.iter().map(|note| say!(locale, "Del sonido: {note}", "Of the sound: {note}")));
        told
    }

    fn member(&self, member: &CastMember) -> String {
        let (locale, colour) = (self.locale, self.word("TAMBOR COLOR_CARTEL", member.colour));
        let mut traits = vec![say!(locale, "de color {colour}", "in {colour}")];
        traits.extend(member.voice.map(|voice| format!("{} {}", locale.pick("con", "with"), self.word("VOZ", voice))));
        traits.extend(member.radio.then(|| say!(locale, "por la radio", "over the radio")));
        traits.extend(member.side.map(|side| self.at_side(side).to_owned()));
        format!("{} ({})", pieces::proper(&member.name), traits.join(", "))
    }

    fn chapter(&self, unit: &Unit) -> Vec<String> {
        let (locale, number) = (self.locale, unit.number);
        let mut told = Vec::new();
        told.extend(unit.title.iter().map(|title| match normalize(title).starts_with("capitulo") {
            true => say!(locale, "Empieza «{title}»", "«{title}» begins"),
            false => say!(locale, "Empieza el capítulo {number}, «{title}»", "Chapter {number} begins: «{title}»"),
        }));
        if unit.title.is_some() || unit.drum.authority != Authority::Composer {
            let drum = self.word("TAMBOR", unit.drum.value);
            let tension = unit.tension.map(|tension| self.word("TENSION", tension));
            let tension = tension.map(|it| say!(locale, ", y en él la tensión {it}", ", and its tension {it}"));
            let tension = tension.unwrap_or_default();
            told.push(say!(locale, "Su color es el {drum}{tension}", "Its colour is {drum}{tension}"));
        }
        told.extend(unit.giant.iter().map(|word| {
            say!(locale, "Tras la página se lee, gigante, «{word}»", "«{word}» stands, gigantic, behind the page")
        }));
        told.extend(unit.span.map(|(from, to)| {
            let (from, to) = (self.number(from), self.number(to));
            say!(locale, "Cubre el tramo de {from} a {to}", "It covers the span from {from} to {to}")
        }));
        told
    }

    fn beat(&mut self, beat: &Beat, before: Option<&Beat>) -> Vec<String> {
        let (locale, affect) = (self.locale, self.word("AFECTO", beat.affect.value));
        let mut told = Vec::new();
        if beat.is_repeat && before.is_none_or(|before| !before.is_repeat) {
            told.push(say!(locale, "Se repite una escena ya vista", "A scene plays again"));
        }
        let is_new = |of: fn(&Beat) -> ir::Word| before.is_none_or(|before| of(before) != of(beat));
        let mood = if is_new(|beat| beat.affect.value) { format!(", {affect}") } else { String::new() };
        // The function that the dramaturge gives a shot says less than the shot.
        let is_function_told = beat.shot.is_none() && (beat.head_by_hand || is_new(|beat| beat.function.value));
        if let Some(shot) = &beat.shot {
            told.push(self.shot(shot) + &mood);
        } else if is_function_told {
            told.push(self.word("FUNCION", beat.function.value) + &mood);
        } else if !mood.is_empty() {
            told.push(say!(locale, "Se sigue {affect}", "It goes on {affect}"));
        }
        if beat.template.authority != Authority::Composer {
            let template = self.word("PLANTILLA", beat.template.value);
            told.push(say!(
                locale,
                "La página sigue la plantilla «{template}»",
                "The page follows the «{template}» template"
            ));
        }
        told.extend(self.changes(&beat.look));
        told.extend(self.actions(beat));
        if let Some(duration) = beat.duration.as_ref().filter(|_| !beat.has_event("dura")) {
            let seconds = self.seconds(duration.value);
            told.push(say!(locale, "El plano dura {seconds}", "The shot lasts {seconds}"));
        }
        told.extend(beat.digressions.iter().map(|note| say!(locale, "Al margen: {note}", "In the margin: {note}")));
        told.extend(beat.commissions.iter().map(|note| say!(locale, "Queda un encargo: {note}", "Left to do: {note}")));
        told
    }

    fn shot(&self, shot: &Shot) -> String {
        let locale = self.locale;
        let size = shot.size.map_or_else(|| say!(locale, "un plano", "a shot"), |size| self.word("TALLA", size));
        let subject =
            shot.subject.as_ref().map(|it| format!(" {}", self.after(locale.pick("de", "of"), &self.target(it))));
        let angles = [("ALTURA", shot.height), ("FRENTE", shot.front), ("MODO", shot.mode)];
        let angles: String =
            angles.into_iter().filter_map(|(list, key)| Some(format!(", {}", self.word(list, key?)))).collect();
        let subject = subject.unwrap_or_default();
        say!(locale, "Vemos {size}{subject}{angles}", "We see {size}{subject}{angles}")
    }

    /// What is true of this look and was not of the last.
    fn changes(&mut self, look: &Look) -> Vec<String> {
        let now = self.look(look);
        let before = std::mem::replace(&mut self.look, now);
        self.look.iter().filter(|clause| !before.contains(clause)).cloned().collect()
    }

    fn ending(&self) -> Vec<String> {
        let (locale, seconds) = (self.locale, self.seconds(self.script.final_silence.value));
        let colophon = self.script.colophon.iter().filter(|line| !line.trim().is_empty());
        let colophon = colophon.map(|line| line.trim()).collect::<Vec<_>>().join(" / ");
        let colophon =
            (!colophon.is_empty()).then(|| say!(locale, "Al final se lee «{colophon}»", "The end reads «{colophon}»"));
        let silence =
            say!(locale, "La película acaba con {seconds} de silencio", "The film ends on {seconds} of silence");
        colophon.into_iter().chain([silence]).collect()
    }
}
