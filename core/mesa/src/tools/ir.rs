//! `mesa ir`: the IR as JSON (§10).

use retablo_base::{Db, File};
use serde_json::Value;

/// The IR of a pliego that has no errors.
pub fn json(_db: &dyn Db, _file: File) -> Value {
    Value::Null
}

/// The JCS serialization (§10.6).
pub fn canonical(ir: &Value) -> String {
    ir.to_string()
}

/// The SHA-256 of the canonical form, in lower-case hexadecimal.
pub fn digest(_ir: &Value) -> String {
    String::new()
}

/// Only the required fields (§10.6).
pub fn projection(ir: &Value) -> Value {
    ir.clone()
}

/// Without provenance or position: what closure compares (§11.1).
pub fn without_provenance(ir: &Value) -> Value {
    ir.clone()
}
