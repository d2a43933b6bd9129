//! Writing a pliego without reading Spanish.

use serde_json::{Value, json};

use crate::support::client::{Client, apply, slice};

const OPENING: &str = "== UNO ===\n\n* giro\npon: tira «NUBE»\n";

/// The items that an editor keeps if it only matches from the start, in the order that it is told.
fn shown(client: &mut Client, line: &str) -> Vec<Value> {
    let text = format!("{OPENING}{line}");
    client.open("a.mesa", &text);
    let list = client.request("textDocument/completion", client.position("a.mesa", 4, line.chars().count()));
    client.close("a.mesa");
    assert_eq!(list["isIncomplete"], true);
    let mut items = list["items"].as_array().unwrap().clone();
    items.retain(|item| {
        let filter = item["filterText"].as_str().or(item["label"].as_str()).unwrap();
        filter.starts_with(slice(&text, &item["textEdit"]["range"]))
    });
    items.sort_by_key(|item| item["sortText"].as_str().unwrap().to_owned());
    items
}

#[test]
fn an_english_name_completes_to_the_spanish_word() {
    let mut client = Client::start();
    for (typed, english, written) in [
        ("la nube cae · slow", "slow", "la nube cae · despacio"),
        ("la nube cae slow", "slow", "la nube cae · despacio"),
        ("> fade to bl", "fade to black", "> funde a negro"),
        ("pu", "put", "pon: "),
    ] {
        let first = shown(&mut client, typed).swap_remove(0);
        assert!(first["detail"].as_str().unwrap().starts_with(english), "{first}");
        assert_eq!(apply(&format!("{OPENING}{typed}"), &json!([first["textEdit"]])), format!("{OPENING}{written}"));
    }
}

#[test]
fn english_finds_only_what_is_valid_there_and_after_the_spanish() {
    let mut client = Client::start();
    assert_eq!(shown(&mut client, "marca: slow"), [Value::Null; 0]);
    let items = shown(&mut client, "la nube s");
    let rank = |label: &str| items.iter().position(|item| item["label"] == label).unwrap();
    assert!(rank("sube") < rank("resbala") && rank("suelta") < rank("resbala"));
}

#[test]
fn a_spanish_hover_has_the_english_too() {
    let mut client = Client::with(json!({ "capabilities": {}, "locale": "es" }));
    client.open("a.mesa", &format!("{OPENING}la nube cae · despacio"));
    let hover = client.request("textDocument/hover", client.position("a.mesa", 4, 17));
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.contains("Una manera") && text.contains("In English, “slow"), "{text}");
}

#[test]
fn the_english_is_on_every_row_where_the_editor_has_room_for_it() {
    let item = json!({ "completionItem": { "labelDetailsSupport": true } });
    let mut client = Client::with(json!({ "capabilities": { "textDocument": { "completion": item } } }));
    let first = shown(&mut client, "la nube cae · desp").swap_remove(0);
    assert!(first["labelDetails"]["description"].as_str().unwrap().starts_with("slow"), "{first}");
    assert_eq!(shown(&mut Client::start(), "la nube cae · desp")[0].get("labelDetails"), None);
}
