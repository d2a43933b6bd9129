//! The decisions of a film, a chapter and a beat, as rows to print.

use std::sync::{Arc, LazyLock};

use retablo_base::{Db, File, Locale};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::rules::rule;
use crate::ir::Script;
use crate::ir::json::Writer;
use crate::spec::vocabularies;
use crate::text::say;
use crate::timeline::{Timeline, Timing, timeline};
use crate::tools::durations::seconds;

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
    timeline: Arc<Timeline>,
}

impl<'db> Reader<'db> {
    pub fn new(db: &'db dyn Db, file: File) -> Self {
        Self { writer: Writer::new(db, file), locale: db.locale(), timeline: timeline(db, file) }
    }

    pub fn script(&self) -> &Script {
        &self.writer.script
    }

    pub fn ending(&self, film: &Value) -> Vec<Row> {
        let (locale, end) = (self.locale, &film["fin"]);
        let why = if end["origen"]["linea"].is_null() {
            say!(locale, "Compositor: el pliego no lo dice.", "Composer: the pliego does not say.")
        } else {
            self.why(&end["origen"])
        };
        let value = seconds(end["silencio"].as_f64().unwrap_or_default(), locale);
        vec![Row::new(locale.pick("silencio final", "final silence"), value, why)]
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
            words.extend(shot.get("sujeto").map(|subject| format!("de {}", self.name(subject))));
            rows.push(Row::new(locale.pick("encuadre", "shot"), words.join(" "), self.why(&origin["encuadre"])));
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

    /// What unit lines and sections decide.
    pub fn in_force(&self, beat: &Value) -> Vec<Row> {
        let locale = self.locale;
        let row = |what: &str, decided: &Value, names: &[&str]| {
            Some(Row::new(what, fields(decided, names).join(" · "), self.why(decided.get("origen")?)))
        };
        let hour = beat
            .get("hora")
            .map(|hour| Row::new(locale.pick("hora", "hour"), told(hour), self.why(&beat["origen"]["hora"])));
        let mut rows: Vec<Row> = hour.into_iter().collect();
        rows.extend(row("LUZ", &beat["luz"], &["fuente", "direccion", "cualidades"]));
        rows.extend(row("EJE", &beat["eje"], &["izquierda", "derecha"]));
        rows.extend(row("MUNDO", &beat["mundo"], &["velocidad", "sentido"]));
        for (keyword, field) in [("FONDO", "fondo"), ("DELANTE", "delante")] {
            rows.extend(each(&beat[field]).filter_map(|layer| row(keyword, layer, &["clave", "lejania"])));
        }
        let silent =
            |music: Row| if music.value.is_empty() { Row { value: "ninguna".to_owned(), ..music } } else { music };
        rows.extend(row("MÚSICA", &beat["musica"], &["nombre"]).map(silent));
        rows.extend(each(&beat["ambiente"]).filter_map(|layer| row("AMBIENTE", layer, &["nombre"])));
        for (name, setting) in beat["aspecto"].as_object().into_iter().flatten() {
            rows.extend(row(&keyword(name), setting, &["palabras", "textos", "numeros"]));
        }
        rows.extend(self.sections(beat));
        rows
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
    let as_written = |name: &str, value: &Value| match value {
        Value::Array(texts) if name == "textos" => {
            texts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" · ")
        }
        Value::String(text) if matches!(name, "nombre" | "fuente" | "izquierda" | "derecha") => text.clone(),
        _ => told(value),
    };
    names.iter().filter_map(|name| Some(as_written(name, object.get(name)?))).collect()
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

/// A field of `aspecto` as the pliego writes its keyword.
fn keyword(field: &str) -> String {
    let key = field.replace('_', " ");
    match key.as_str() {
        "camara" => "CÁMARA".to_owned(),
        "pista optica" => "PISTA ÓPTICA".to_owned(),
        "simultaneo" => "SIMULTÁNEO".to_owned(),
        "el rio mide la voz" => "el río mide la voz".to_owned(),
        "el dial es la linea de tiempo" => "el dial es la línea de tiempo".to_owned(),
        phrase if phrase.starts_with("la ") => spelt(phrase).to_owned(),
        word => spelt(word).to_uppercase(),
    }
}
