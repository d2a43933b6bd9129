//! The server under pressure, and given what it cannot use.

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::samples::{ALL, ENDLESS_PROP, MOVE, PROP};

const CONTENT_MODIFIED: i32 = -32801;
const REQUEST_CANCELLED: i32 = -32800;
const METHOD_NOT_FOUND: i32 = -32601;

#[test]
fn an_unknown_request_is_refused_even_with_the_optional_prefix() {
    let mut client = Client::start();
    client.notify("$/unknown", json!({}));
    for method in ["$/unknown", "unknown"] {
        let id = client.send_request(method, json!({}));
        assert_eq!(client.response(id)["error"]["code"], METHOD_NOT_FOUND, "{method}");
    }
}

#[test]
fn later_kinds_of_completion_go_only_to_a_client_that_lists_its_kinds() {
    const LAST_OF_THE_FIRST_VERSION: u64 = 18;
    for (kinds, wanted) in [(json!({}), false), (json!({ "valueSet": [1] }), true)] {
        let text = json!({ "completion": { "completionItemKind": kinds } });
        let mut client = Client::with(json!({ "capabilities": { "textDocument": text } }));
        client.open(MOVE.name, "bend ");
        let list = client.request("textDocument/completion", client.position(MOVE.name, 0, 5));
        let last = list["items"].as_array().unwrap().iter().filter_map(|item| item["kind"].as_u64()).max().unwrap();
        assert_eq!(last > LAST_OF_THE_FIRST_VERSION, wanted);
    }
}

#[test]
fn each_pipelined_request_is_answered_from_its_own_text_or_declined() {
    let mut client = Client::start();
    client.open(MOVE.name, "");
    let asked: Vec<(u64, &str)> = (0..1000)
        .map(|round| {
            let part = ["elbow", "knee", "wrist"][round % 3];
            client.replace(MOVE.name, &format!("bend left {part}\n"));
            let id = client.send_request("textDocument/hover", client.position(MOVE.name, 0, 11));
            if round % 7 == 1 {
                client.notify("$/cancelRequest", json!({ "id": id }));
            }
            (id, part)
        })
        .collect();
    for &(id, part) in &asked {
        let response = client.response(id);
        match response["result"]["contents"]["value"].as_str() {
            Some(hover) => assert!(hover.lines().next().unwrap().contains(part), "{part}: {hover}"),
            None => {
                let code = &response["error"]["code"];
                assert!(id != asked[999].0 && (*code == CONTENT_MODIFIED || *code == REQUEST_CANCELLED), "{response}");
            }
        }
    }
    // An earlier text's run may have left a warning, which stays until the last run ends.
    let version = client.version;
    client.published(|params| params["version"] == version && params["diagnostics"] == json!([]));
}

#[test]
fn typing_on_never_costs_a_completion_its_list() {
    let mut client = Client::start();
    client.open(MOVE.name, "bend left ");
    client.request("textDocument/completion", client.position(MOVE.name, 0, 10));
    let mut type_and_ask = |typed: usize| {
        client.replace(MOVE.name, &format!("bend left {}", &"elbow"[..typed]));
        (typed, client.send_request("textDocument/completion", client.position(MOVE.name, 0, 10 + typed)))
    };
    let asked: Vec<(usize, u64)> = (0..50).map(|round| type_and_ask(round % 5)).collect();
    for (typed, id) in asked {
        let response = client.response(id);
        let items = response["result"]["items"].as_array().unwrap_or_else(|| panic!("{response}"));
        let elbow = items.iter().find(|item| item["label"] == "elbow").unwrap();
        assert_eq!(elbow["textEdit"]["range"]["end"]["character"], 10 + typed);
    }
}

#[test]
fn bad_input_gets_a_message_and_the_server_goes_on() {
    let mut client = Client::start();
    let imports = |name: &str| {
        format!("import other from \"{name}\"\nasset A {{\n  size 1x1\n  draw {{ other.draw(0, at = {{0, 0}}) }}\n}}\n")
    };
    client.folder.write("latin.ips", b"// a\xf1o");
    client.folder.write("egg.ips", imports("hen.ips"));
    for (name, text, says) in [
        ("endless.ips", ENDLESS_PROP.to_owned(), "fuel"),
        ("endless.motion", "forever:\n  x = 1\n".to_owned(), "is cut here"),
        ("lost.ips", imports("nowhere.ips"), "does not exist"),
        ("old.ips", imports("latin.ips"), "UTF-8"),
        ("hen.ips", imports("egg.ips"), "cycl"),
        ("huge.motion", "#".repeat(17 << 20), "16 MiB"),
    ] {
        client.open(name, &text);
        let message = client.diagnostics_when(name, 1)[0]["message"].to_string();
        assert!(message.contains(says), "{name}: {message}");
    }
    for sample in ALL {
        client.open(sample.name, "");
        assert_eq!(client.diagnostics().len(), 1, "an empty {} says how to start", sample.name);
        client.replace(sample.name, &sample.with(sample.typo));
        assert_eq!(client.diagnostics().len(), 1);
    }
}

#[test]
fn half_an_emoji_or_a_raw_byte_neither_ends_the_server_nor_moves_a_column() {
    let mut client = Client::start();
    for stray in [&br"\ud83d"[..], b"\xf1"] {
        client.version += 1;
        let text = PROP.with(PROP.typo).replace("/* 😀", "/* ~");
        let item = json!({ "uri": "untitled:a", "languageId": "ips", "version": client.version, "text": text });
        let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": item } });
        client.send_bytes(&message.to_string().split('~').map(str::as_bytes).collect::<Vec<_>>().join(stray));
        assert_eq!(client.diagnostics()[0]["range"]["start"], json!({ "line": 4, "character": 12 }));
    }
}

#[test]
fn a_message_that_cannot_be_read_is_answered_with_an_error_and_the_server_goes_on() {
    let mut client = Client::start();
    client.open(MOVE.name, MOVE.clean);
    let deep = "[".repeat(100_000);
    for (body, id, code) in [
        ("{\"id\": 1,", Value::Null, -32700),
        ("", Value::Null, -32700),
        (&deep, Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (r#"{"id": "a", "method": "shutdown"}"#, json!("a"), -32600),
    ] {
        client.send_bytes(body.as_bytes());
        let response = client.take(|message| message["error"].is_object());
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)));
        assert_eq!(client.format(MOVE.name), json!([]));
    }
}
