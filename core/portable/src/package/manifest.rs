//! `MANIFIESTO.json`, as far as a reader needs it. Members that it does not know are passed over (§22).

use retablo_base::{Diagnostic, Locale, say};
use retablo_mesa::tools::belongings::EPOCH;
use serde_json::Value;

use super::digest::Fingerprint;
use crate::json::{whole_number, without_mark};
use crate::wording::{fault, quoted};

pub const MANIFEST: &str = "MANIFIESTO.json";
pub const FORMAT: &str = "mesapack 1";
pub const MAKER: &str = "retablo";

pub struct Manifest {
    /// An object.
    pub json: Value,
}

pub struct Declared<'a> {
    pub path: &'a str,
    /// `None` if the manifest lacks either part.
    pub fingerprint: Option<Fingerprint>,
}

pub fn parse(bytes: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(without_mark(bytes))
}

impl Manifest {
    /// The error is one after which nothing else can be checked.
    pub fn read(bytes: &[u8], locale: Locale) -> Result<Self, Box<Diagnostic>> {
        let (code, message) = match parse(bytes) {
            Err(error) => {
                let (line, column) = (error.line(), error.column());
                let message = say!(
                    locale,
                    "{MANIFEST} deja de ser JSON válido en UTF-8 en la línea {line}, columna {column}",
                    "{MANIFEST} stops being valid JSON in UTF-8 at line {line}, column {column}",
                );
                ("P002", message)
            }
            Ok(json) if !json.is_object() => {
                ("P002", say!(locale, "{MANIFEST} no es un objeto JSON", "{MANIFEST} is not a JSON object"))
            }
            Ok(json) if !json["formato"].is_null() && !json["formato"].as_str().is_some_and(is_known_format) => {
                let format = quoted(&plain(&json["formato"]));
                let message = say!(
                    locale,
                    "el formato es {format}, y retablo lee «{FORMAT}»",
                    "the format is {format}, and retablo reads «{FORMAT}»",
                );
                ("P003", message)
            }
            Ok(json) => return Ok(Self { json }),
        };
        Err(Box::new(fault(code, locale, message)))
    }

    pub fn pliego(&self) -> Option<&str> {
        self.json["pliego"].as_str()
    }

    /// `None` if it has no `archivos`.
    pub fn files(&self) -> Option<Vec<Declared<'_>>> {
        let fingerprint = |facts: &Value| {
            Some(Fingerprint {
                sha256: facts["sha256"].as_str()?.to_ascii_lowercase(),
                bytes: whole_number(&facts["bytes"])?,
            })
        };
        let files = self.json["archivos"].as_object()?.iter();
        Some(files.map(|(path, facts)| Declared { path, fingerprint: fingerprint(facts) }).collect())
    }

    /// Its `versiones`, if they name an engine other than this one or an epoch later than it reads.
    pub fn other_maker(&self) -> Option<String> {
        let (versions, engine) = (&self.json["versiones"], &self.json["versiones"]["motor"]);
        let is_ours = engine.is_null() || (engine["nombre"] == MAKER && engine["version"] == env!("CARGO_PKG_VERSION"));
        let is_newer = plain(&versions["lengua"]).trim_start_matches('v').parse().is_ok_and(|epoch: u32| epoch > EPOCH);
        (is_newer || !is_ours).then(|| quoted(&plain(versions)))
    }

    /// One for each required member that it lacks.
    pub fn gaps(&self, locale: Locale) -> Vec<Diagnostic> {
        let (json, text, object) =
            (&self.json, locale.pick("un texto", "a string"), locale.pick("un objeto", "an object"));
        // It may be `null`, where unknown.
        let has_epoch = json["versiones"].as_object().is_none_or(|versions| versions.contains_key("lengua"));
        let required = [
            ("formato", text, json["formato"].is_string()),
            ("pliego", text, json["pliego"].is_string()),
            ("versiones", object, json["versiones"].is_object()),
            ("versiones.lengua", locale.pick("la época", "the epoch"), has_epoch),
            ("archivos", object, json["archivos"].is_object()),
        ];
        let members = required.into_iter().filter(|(.., is_there)| !is_there).map(|(name, kind, _)| {
            say!(
                locale,
                "al manifiesto le falta `{name}`, que es {kind}",
                "the manifest lacks `{name}`, which is {kind}"
            )
        });
        let files = self.files().into_iter().flatten().filter(|file| file.fingerprint.is_none()).map(|file| {
            let path = quoted(file.path);
            say!(
                locale,
                "el manifiesto no da el `sha256` y los `bytes` de {path}",
                "the manifest does not give the `sha256` and the `bytes` of {path}",
            )
        });
        members.chain(files).map(|message| fault("P009", locale, message)).collect()
    }
}

fn is_known_format(format: &str) -> bool {
    let is_minor = |minor: &str| !minor.is_empty() && minor.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    format.strip_prefix(FORMAT).is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.').is_some_and(is_minor))
}

/// Any value in a few words, since the standard leaves the shape of many open.
pub fn plain(value: &Value) -> String {
    let listed = |items: Vec<String>, between| {
        items.into_iter().filter(|item| !item.is_empty()).collect::<Vec<_>>().join(between)
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => listed(items.iter().map(plain).collect(), ", "),
        Value::Object(fields) => {
            let known = fields.iter().map(|(name, value)| (name, plain(value))).filter(|(_, value)| !value.is_empty());
            listed(known.map(|(name, value)| format!("{name} {value}")).collect(), " · ")
        }
        other => other.to_string(),
    }
}
