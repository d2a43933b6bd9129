//! `mesa ir`: the IR as JSON (§10), and the forms in which two are compared.

use retablo_base::{Db, File};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ir::json::Writer;
use crate::ir::random;
use crate::meaning::summary::summaries;

/// What §11.1 removes, at any depth.
const PROVENANCE: [&str; 5] = ["origen", "autor_cabecera", "_importado", "linea", "colofon"];

/// The take that plays unless another is asked for.
const DEFAULT_TAKE: u32 = 1;

const OF_A_SCRIPT: [&str; 7] = ["escena", "capitulo", "sala", "beats", "taller", "mano", "unidades"];
const OF_A_BEAT: [&str; 6] = ["id", "cap", "plano", "afecto", "acciones", "identidad"];
const OF_A_UNIT: [&str; 5] = ["n", "titulo", "beats", "escenas", "estado_entrada"];
const OF_AN_ACTION: [&str; 1] = ["verbo"];

/// The IR of a pliego that has no errors.
pub fn json(db: &dyn Db, file: File) -> Value {
    let mut ir = Writer::new(db, file).film();
    let (lines, numbered) = summaries(db, file)
        .fold((0, 0), |(lines, numbered), summary| (lines + summary.counted_lines, numbered + summary.numbers.len()));
    ir["colofon"] = json!({
        "lineas": lines,
        "tirada": ir["tirada"],
        // Of what decides the film, so that writing a pliego back keeps it (§7.4).
        "semilla": random::seed(&canonical(&without_provenance(&ir))),
        "toma": DEFAULT_TAKE,
        "pobre": (100 * (lines - numbered)).checked_div(lines).unwrap_or(100),
    });
    ir
}

/// The JCS serialization (§10.6).
pub fn canonical(ir: &Value) -> String {
    serde_json_canonicalizer::to_string(ir).expect("a JSON value has only string keys and finite numbers")
}

/// The SHA-256 of the canonical form, in lower-case hexadecimal.
pub fn digest(ir: &Value) -> String {
    Sha256::digest(canonical(ir)).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Only the required fields (§10.6).
pub fn projection(ir: &Value) -> Value {
    let mut script = ir.clone();
    keep(&mut script, &OF_A_SCRIPT);
    elements(&mut script, "unidades").for_each(|unit| keep(unit, &OF_A_UNIT));
    for beat in elements(&mut script, "beats") {
        keep(beat, &OF_A_BEAT);
        elements(beat, "acciones").for_each(|action| keep(action, &OF_AN_ACTION));
    }
    script
}

/// Without provenance or position: what closure compares (§11.1).
pub fn without_provenance(ir: &Value) -> Value {
    match ir {
        Value::Array(items) => items.iter().map(without_provenance).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, _)| !PROVENANCE.contains(&name.as_str()));
            kept.map(|(name, value)| (name.clone(), without_provenance(value))).collect()
        }
        other => other.clone(),
    }
}

fn keep(object: &mut Value, names: &[&str]) {
    if let Value::Object(fields) = object {
        fields.retain(|name, _| names.contains(&name.as_str()));
    }
}

fn elements<'a>(object: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}
