//! A manifest for a person to read.

use retablo_base::{Locale, Section};
use serde_json::Value;

use super::manifest::{Manifest, plain};
use crate::json::whole_number;
use crate::wording::size;

/// Those that have nothing to say are left out.
pub fn of(manifest: &Manifest, locale: Locale) -> Vec<Section> {
    let (json, word) = (&manifest.json, |spanish: &'static str, english| locale.pick(spanish, english));
    let fields = |name: &str| json[name].as_object().into_iter().flatten();
    let weight = |facts: &Value| whole_number(&facts["bytes"]).unwrap_or_default();
    let total = fields("archivos").map(|(_, facts)| weight(facts)).fold(0, u64::saturating_add);
    let facts = [
        (word("Título", "Title"), plain(&json["titulo"])),
        ("Pliego", plain(&json["pliego"])),
        (word("Tamaño", "Size"), size(total, locale)),
        (word("Formato", "Format"), plain(&json["formato"])),
        (word("Época", "Epoch"), plain(&json["versiones"]["lengua"])),
        (word("Empaquetado con", "Packed by"), plain(&json["por"])),
        (word("Creado", "Created"), plain(&json["creado"])),
    ];
    let listed = |name: &str, keys: [&'static str; 3]| -> Vec<[String; 3]> {
        json[name].as_array().into_iter().flatten().map(|item| keys.map(|key| plain(&item[key]))).collect()
    };
    let cast = json["voces"]["reparto"].as_object();
    let voices =
        cast.into_iter().flatten().chain(fields("voces").filter(|(name, _)| cast.is_none() || *name != "reparto"));
    let files =
        fields("archivos").map(|(path, facts)| [path.clone(), size(weight(facts), locale), plain(&facts["por"])]);
    let (path, why, place) = (word("Ruta", "Path"), word("Por qué", "Why"), word("Dónde", "Where"));
    let mut sections = vec![
        Section::facts(word("Paquete", "Package"), facts.into_iter().filter(|(_, value)| !value.is_empty())),
        Section::table(word("Archivos", "Files"), [path, word("Tamaño", "Size"), why], files),
        Section::facts(word("Voces", "Voices"), named(voices)),
        Section::facts(word("Fuentes", "Fonts"), named(fields("fuentes"))),
        Section::table(
            word("De la instalación", "From the installation"),
            [path, why, place],
            listed("externos", ["ruta", "por", "donde"]),
        ),
        Section::table(
            word("No portable", "Not portable"),
            [place, path, word("Arreglo", "Remedy")],
            listed("no_portable", ["donde", "ruta", "arreglo"]),
        ),
    ];
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn named<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> impl Iterator<Item = (&'a str, String)> {
    fields.map(|(name, value)| (name.as_str(), plain(value))).filter(|(_, value)| !value.is_empty())
}
