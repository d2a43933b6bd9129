//! The decisions of a film, a chapter and a beat, as rows to print.

use std::sync::{Arc, LazyLock};

use retablo_base::{Db, File, Locale, TextRange};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::rules::rule;
use crate::ir::Script;
use crate::ir::json::Writer;
use crate::labels::seconds;
use crate::spec::vocabularies;
use crate::text::{nfc, say};
use crate::timeline::{Timeline, Timing, timeline};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Row {
    pub what: String,
    pub value: String,
    /// The value is a word of the language, and not a description.
    pub is_word: bool,
    /// A sentence: the authority, its line and its rule.
    pub why: String,
}

impl Row {
    pub fn new(what: impl Into<String>, value: impl Into<String>, why: String) -> Self {
        Self { what: what.into(), value: value.into(), is_word: true, why }
    }
}

pub struct Reader<'db> {
    pub writer: Writer<'db>,
    pub locale: Locale,
    text: &'db str,
    timeline: Arc<Timeline>,
}

impl<'db> Reader<'db> {
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        Self { writer: Writer::new(db, file), locale: db.locale(), text: file.text(db), timeline: timeline(db, file) }
    }

    pub fn script(&self) -> &Script {
        &self.writer.script
    }

    pub fn film(&self, film: &Value) -> Vec<Row> {
        let (locale, origin, end) = (self.locale, &film["origen"], &film["fin"]);
        let property = |what, field: &str| Row::new(what, told(&film[field]), self.why(&origin[field]));
        let silence = seconds(end["silencio"].as_f64().unwrap_or_default(), locale);
        let mut rows = vec![
            property(locale.pick("formato", "format"), "formato"),
            property(locale.pick("sala", "room"), "sala"),
            property(locale.pick("tirada", "print run"), "tirada"),
            Row::new(locale.pick("silencio final", "final silence"), silence, self.why(&end["origen"])),
        ];
        for (kind, amount) in film["fantasma"].as_object().into_iter().flatten() {
            rows.push(Row::new("FANTASMA", format!("{kind} {amount}"), self.why(&origin["fantasma"][kind])));
        }
        rows
    }

    pub fn chapter(&self, unit: &Value) -> Vec<Row> {
        vec![Row::new(self.locale.pick("tambor", "drum"), told(&unit["tambor"]), self.why(&unit["origen"]["tambor"]))]
    }

    /// What the head says, or the dramaturge in its stead.
    pub fn direction(&self, index: usize, beat: &Value) -> Vec<Row> {
        let (locale, origin) = (self.locale, &beat["origen"]);
        let row = |what, field: &str| Row::new(what, told(&beat[field]), self.why(&origin[field]));
        let mut rows =
            vec![row(locale.pick("función", "function"), "funcion"), row(locale.pick("afecto", "affect"), "afecto")];
        if let Some(shot) = beat.get("encuadre") {
            let mut words = fields(shot, &["talla", "altura", "frente", "modo"]);
            words.extend(shot.get("sujeto").map(|subject| self.name(subject)));
            rows.push(Row::new(locale.pick("encuadre", "shot"), words.join(" · "), self.why(&origin["encuadre"])));
        }
        rows.push(row(locale.pick("plantilla", "template"), "plano"));
        rows.extend(self.length(index, beat));
        rows
    }

    fn length(&self, index: usize, beat: &Value) -> Option<Row> {
        let (locale, played) = (self.locale, self.timeline.beats.get(index)?);
        let asked = || {
            let (who, asked) =
                (self.who(&beat["origen"]["dura"]), seconds(beat["dura"].as_f64().unwrap_or_default(), locale));
            (who, asked)
        };
        let why = match played.timing {
            Timing::Declared => self.why(&beat["origen"]["dura"]),
            Timing::Outlasted => {
                let (who, asked) = asked();
                say!(
                    locale,
                    "{who}: pide {asked}, pero la voz dura más.",
                    "{who}: it asks for {asked}, but the voice takes longer."
                )
            }
            Timing::Video => say!(
                locale,
                "Vídeo: el clip no se cierra mientras corre.",
                "Video: the clip cannot close while it runs."
            ),
            Timing::Recorded => {
                say!(locale, "Partitura: lo que dura la voz grabada.", "Score: the length of the recorded voice.")
            }
            Timing::Estimated if beat.get("di").is_some() => say!(
                locale,
                "Estimada: no hay voz grabada, así que sale de sus sílabas y de lo que ocurre.",
                "Estimated: no voice is recorded, so it comes from its syllables and from what happens.",
            ),
            Timing::Estimated => say!(
                locale,
                "Estimada: lo que tarda en ocurrir y en leerse lo que hay.",
                "Estimated: the time that its actions take and its texts need to be read.",
            ),
        };
        let row = Row::new(locale.pick("duración", "length"), seconds(played.span.length(), locale), why);
        Some(Row { is_word: false, ..row })
    }

    /// What unit lines and sections decide. Each line is quoted as its author wrote it.
    pub fn in_force(&self, index: usize, beat: &Value) -> Vec<Row> {
        let (locale, look) = (self.locale, &self.script().beats[index].look);
        let quoted = |what: &str, range: TextRange, decided: &Value| {
            let words = self.text[range].split_whitespace().skip(what.split(' ').count());
            let value = nfc(words.collect::<Vec<_>>().join(" ").trim_start_matches(['·', ' ']));
            Some(Row::new(what, value, self.why(decided.get("origen")?)))
        };
        let named = |what: &str, sound: &Value| {
            Some(Row::new(what, sound["nombre"].as_str().unwrap_or("ninguna"), self.why(sound.get("origen")?)))
        };
        let hour = beat
            .get("hora")
            .map(|hour| Row::new(locale.pick("hora", "hour"), told(hour), self.why(&beat["origen"]["hora"])));
        let mut rows: Vec<Row> = hour.into_iter().collect();
        rows.extend(look.light.as_ref().and_then(|light| quoted("LUZ", light.range, &beat["luz"])));
        rows.extend(look.axis.as_ref().and_then(|axis| quoted("EJE", axis.range, &beat["eje"])));
        rows.extend(self.world(index, beat));
        for (what, layers, field) in [("FONDO", &look.backdrop, "fondo"), ("DELANTE", &look.proscenium, "delante")] {
            rows.extend(
                layers.iter().zip(each(&beat[field])).filter_map(|(layer, told)| quoted(what, layer.range, told)),
            );
        }
        rows.extend(named("MÚSICA", &beat["musica"]));
        rows.extend(each(&beat["ambiente"]).filter_map(|layer| named("AMBIENTE", layer)));
        for setting in &look.settings {
            rows.extend(quoted(
                &keyword(setting.keyword),
                setting.range,
                &beat["aspecto"][setting.keyword.replace(' ', "_")],
            ));
        }
        rows.extend(self.sections(beat));
        rows
    }

    fn world(&self, index: usize, beat: &Value) -> Option<Row> {
        let (locale, world) = (self.locale, self.script().beats[index].look.world);
        let why = self.why(beat["mundo"].get("origen")?);
        let (speed, way) = (world.speed, told(&beat["mundo"]["sentido"]));
        let value = if speed == 0.0 {
            say!(locale, "parado", "still")
        } else {
            say!(locale, "velocidad {speed} · {way}", "speed {speed} · {way}")
        };
        Some(Row::new("MUNDO", value, why))
    }

    /// Whether the piece was on the table when the beat before, in the same scene, ended.
    pub fn is_inherited(&self, index: usize, piece: &Value) -> bool {
        let opens_scene = self.script().scenes[self.script().beats[index].scene].beats.start == index;
        let before = self.timeline.beats.get(index.wrapping_sub(1)).filter(|_| !opens_scene);
        let mut pieces = before.into_iter().flat_map(|beat| &beat.pieces);
        pieces.any(|presence| piece["identidad"] == presence.piece.identity && presence.leaves.is_none())
    }

    /// A beat gives only the sections in which it differs from the script.
    fn sections(&self, beat: &Value) -> Vec<Row> {
        let look = &self.script().look;
        let of_script = self.writer.section_origins(look);
        let mut rows = Vec::new();
        for (name, lines) in [("taller", &look.workshop), ("mano", &look.hand)] {
            let lines = beat.get(name).cloned().unwrap_or_else(|| serde_json::json!(**lines));
            let origins = beat["origen"].get(name).unwrap_or(&of_script[name]);
            for (key, value) in lines.as_object().into_iter().flatten() {
                let what = format!("#{} {}", name.to_uppercase(), spelt(key));
                rows.push(Row::new(what, told(value), self.why(&origins[key])));
            }
        }
        rows
    }

    /// An `origen` as a sentence.
    pub fn why(&self, origin: &Value) -> String {
        let locale = self.locale;
        let clue = origin["indicio"].as_str().map(spelt).unwrap_or_default();
        match origin["regla"].as_str() {
            Some(name) => {
                let (who, rule) = (self.who(origin), rule(name, clue, locale));
                format!("{who}: {rule}.")
            }
            None if origin["linea"].is_null() => {
                say!(locale, "Compositor: el pliego no lo dice.", "Composer: the pliego does not say.")
            }
            None if origin["autoridad"] == "compositor" => {
                let who = self.who(origin);
                say!(locale, "{who}: escrito con la marca `(máquina)`.", "{who}: written with the mark `(máquina)`.")
            }
            None if origin["_importado"] == true => {
                let who = self.who(origin);
                say!(locale, "{who}: viene del archivo que importa.", "{who}: from the file that it imports.")
            }
            None => format!("{}.", self.who(origin)),
        }
    }

    /// The authority and its line.
    pub fn who(&self, origin: &Value) -> String {
        let locale = self.locale;
        let authority = match origin["autoridad"].as_str().unwrap_or_default() {
            "mano" => locale.pick("Mano", "Hand"),
            "escena" => locale.pick("Escena", "Scene"),
            "capitulo" => locale.pick("Capítulo", "Chapter"),
            "declarado" => locale.pick("Preámbulo", "Preamble"),
            _ => locale.pick("Compositor", "Composer"),
        };
        self.on_line(authority, origin)
    }

    pub fn on_line(&self, authority: &str, origin: &Value) -> String {
        match origin["linea"].as_u64() {
            Some(line) => say!(self.locale, "{authority}, línea {line}", "{authority}, line {line}"),
            None => authority.to_owned(),
        }
    }
}

pub fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Those of the fields that an object has, as text.
pub fn fields(object: &Value, names: &[&str]) -> Vec<String> {
    names.iter().filter_map(|name| object.get(name)).map(told).collect()
}

/// Closed words get their accents back.
pub fn told(value: &Value) -> String {
    match value {
        Value::String(word) => spelt(word).to_owned(),
        Value::Array(items) => items.iter().map(told).collect::<Vec<_>>().join(" · "),
        other => other.to_string(),
    }
}

fn spelt(key: &str) -> &str {
    static ACCENTED: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let words = vocabularies().iter().flat_map(|vocabulary| &vocabulary.words);
        words.filter(|word| !word.spelling.is_ascii()).map(|word| (word.key.as_str(), word.spelling.as_str())).collect()
    });
    ACCENTED.get(key).copied().unwrap_or(key)
}

/// A normalized keyword as the pliego writes it.
fn keyword(key: &str) -> String {
    match key {
        "camara" => "CÁMARA".to_owned(),
        "pista optica" => "PISTA ÓPTICA".to_owned(),
        "simultaneo" => "SIMULTÁNEO".to_owned(),
        "el rio mide la voz" => "el río mide la voz".to_owned(),
        "el dial es la linea de tiempo" => "el dial es la línea de tiempo".to_owned(),
        phrase if phrase.starts_with("la ") => spelt(phrase).to_owned(),
        word => spelt(word).to_uppercase(),
    }
}
