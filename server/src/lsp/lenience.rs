//! Makes what editors really send into what the protocol library takes. It is strict: one odd capability
//! would keep the server from starting, and one odd number would drop an edit without a word.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tower_lsp_server::jsonrpc::Request;
use tower_lsp_server::ls_types::InitializeParams;

use super::uris;

pub fn mended(request: Request) -> Request {
    let (method, id, params) = request.into_parts();
    let params = mended_params(&method, params.unwrap_or_default());
    let mut request = Request::build(method);
    if let Some(id) = id {
        request = request.id(id);
    }
    if params.is_null() { request.finish() } else { request.params(params).finish() }
}

fn mended_params(method: &str, mut params: Value) -> Value {
    mend_places(&mut params);
    match (method, params.as_object_mut()) {
        ("initialize", _) => return understood(&params),
        ("initialized", _) => return json!({}),
        ("shutdown" | "exit", _) => return Value::Null,
        ("textDocument/didOpen" | "textDocument/didChange", Some(fields)) => {
            if let Some(Value::Object(document)) = fields.get_mut("textDocument") {
                if document.get("version").is_none_or(|version| i32::deserialize(version).is_err()) {
                    document.insert("version".into(), json!(0));
                }
                document.entry("languageId").or_insert(json!(""));
            }
        }
        ("workspace/didChangeConfiguration", Some(fields)) => {
            fields.entry("settings").or_insert(Value::Null);
        }
        ("textDocument/references", Some(fields)) => {
            fields.entry("context").or_insert(json!({ "includeDeclaration": true }));
        }
        // Neither the options nor the diagnostics are ever read, and the latter may be another server's.
        ("textDocument/formatting", Some(fields)) => {
            fields.insert("options".into(), json!({ "tabSize": 2, "insertSpaces": true }));
        }
        ("textDocument/codeAction", Some(fields)) => {
            if let Value::Object(context) = fields.entry("context").or_insert(json!({})) {
                context.insert("diagnostics".into(), json!([]));
            }
        }
        _ => {}
    }
    params
}

/// Escapes each URI, and brings each line and column into range.
fn mend_places(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mend_places),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("uri" | "rootUri", Value::String(uri)) => *uri = uris::escape(uri),
                    // Both -1 and JavaScript's largest integer are written for "the end".
                    ("line" | "character", Value::Number(number)) => {
                        *number = number.as_f64().filter(|&at| at >= 0.0).map_or(u32::MAX, |at| at as u32).into();
                    }
                    (_, field) => mend_places(field),
                }
            }
        }
        _ => {}
    }
}

/// As much as decodes. Lua and Vim script, for one, write `[]` for an empty object.
fn understood(params: &Value) -> Value {
    let completed = |params: &Value| {
        let mut fields = params.as_object().cloned().unwrap_or_default();
        fields.entry("capabilities").or_insert(json!({}));
        Value::Object(fields)
    };
    let decodes = |params: &Value| InitializeParams::deserialize(completed(params)).is_ok();
    completed(&salvaged(params, &decodes).unwrap_or_default())
}

/// `part` if it fits, or else what is left of it without the members that do not fit by themselves.
fn salvaged(part: &Value, fits: &dyn Fn(&Value) -> bool) -> Option<Value> {
    let member =
        |(key, field): (&String, &Value)| Some((key.clone(), salvaged(field, &|field| fits(&json!({ key: field })))?));
    let left: Value = match part {
        _ if fits(part) => return Some(part.clone()),
        Value::Object(fields) => fields.iter().filter_map(member).collect::<Map<_, _>>().into(),
        Value::Array(items) => items.iter().filter(|item| fits(&json!([item]))).cloned().collect(),
        _ => return None,
    };
    Some(left).filter(|left| fits(left))
}
