//! Revealing, splitting and merging a pliego in an editor.

use serde_json::{Value, json};

use crate::support::client::{Client, apply};

const NAME: &str = "Mi año.mesa";
const PLIEGO: &str = "MESA «Año»\nMANO firme.mano\n#TALLER\n// áspero\npapel · grano 0.4\n#FIN\n\n*\ndi: Llovía.\n";

fn editor(locale: &str) -> Client {
    let edits = json!({ "documentChanges": true, "resourceOperations": ["create"] });
    let client = Client::with(json!({ "locale": locale, "capabilities": { "workspace": { "workspaceEdit": edits } } }));
    client.folder.write("firme.mano", "pulso firme\n");
    client
}

fn actions(client: &mut Client, uri: &str, line: usize, only: Value) -> Vec<Value> {
    let at = json!({ "line": line, "character": 0 });
    let context = json!({ "diagnostics": [], "only": only });
    let asked = json!({ "textDocument": { "uri": uri }, "range": { "start": at, "end": at }, "context": context });
    let offered = client.request("textDocument/codeAction", asked);
    offered.as_array().unwrap().iter().filter(|action| action["kind"] != "quickfix").cloned().collect()
}

fn fields<'a>(actions: &'a [Value], field: &str) -> Vec<&'a str> {
    actions.iter().map(|action| action[field].as_str().unwrap()).collect()
}

#[test]
fn all_three_are_source_actions_in_the_editors_language() {
    for (locale, title) in [("es", "Escribir las decisiones del motor"), ("en", "Write the engine's decisions in")] {
        let mut client = editor(locale);
        let uri = client.uri(NAME);
        client.open(NAME, PLIEGO);
        let offered = actions(&mut client, &uri, 8, json!(["source"]));
        assert_eq!(fields(&offered, "kind"), ["escribe", "parte", "funde"].map(|id| format!("source.retablo.{id}")));
        assert_eq!(offered[0]["title"], title);
    }
}

#[test]
fn the_light_bulb_has_each_on_its_own_line_only() {
    let mut client = editor("en");
    let uri = client.uri(NAME);
    client.open(NAME, PLIEGO);
    for only in [Value::Null, json!(["refactor"])] {
        let kinds = (0..10).map(|line| fields(&actions(&mut client, &uri, line, only.clone()), "kind").join(" "));
        let ids: Vec<String> = kinds.map(|kind| kind.replace("refactor.rewrite.retablo.", "")).collect();
        assert_eq!(ids, ["escribe", "funde", "parte", "", "", "", "", "", "", ""]);
    }
    assert_eq!(actions(&mut client, &uri, 0, json!(["quickfix"])), [Value::Null; 0]);
}

#[test]
fn each_edit_keeps_the_files_line_ending() {
    for line_ending in ["\n", "\r\n"] {
        let (mut client, ended) = (editor("en"), |text: &str| text.replace('\n', line_ending));
        let (uri, text) = (client.uri(NAME), ended(PLIEGO));
        client.folder.write("MI-ANO.taller", "of someone else");
        client.open(NAME, &text);
        let offered = actions(&mut client, &uri, 0, json!(["source.retablo"]));
        let [revealed, parted, merged] = [0, 1, 2].map(|index| &offered[index]["edit"]["documentChanges"]);

        let ending = "* apertura · seco (máquina)\ndi: Llovía.\ncontenido (máquina): Llovía.\n\n== FIN ===\n> silencio 3 (máquina)\n";
        assert!(apply(&text, &revealed[0]["edits"]).ends_with(&ended(ending)), "{revealed}");
        let whole = PLIEGO.replace("MANO firme.mano", "#MANO\npulso firme\n#FIN");
        assert_eq!(apply(&text, &merged[0]["edits"]), ended(&whole));

        let (new, options) = (client.uri("mi-ano-2.taller"), json!({ "overwrite": false, "ignoreIfExists": false }));
        assert_eq!(parted[0], json!({ "kind": "create", "uri": new, "options": options }));
        assert_eq!(parted[1]["textDocument"], json!({ "uri": new, "version": null }));
        assert_eq!(apply("", &parted[1]["edits"]), ended("// áspero\npapel · grano 0.4\n"));
        assert_eq!(parted[2]["textDocument"], json!({ "uri": uri, "version": client.version }));
        let apart = "MESA «Año»\nMANO firme.mano\nTALLER mi-ano-2.taller\n\n*\ndi: Llovía.\n";
        assert_eq!(apply(&text, &parted[2]["edits"]), ended(apart));
    }
}

#[test]
fn splitting_needs_a_folder_and_an_editor_that_creates_files() {
    let text = PLIEGO.replace("MANO firme.mano\n", "");
    let plain = Client::start();
    for (uri, mut client) in [(plain.uri(NAME), plain), ("untitled:Untitled-1".to_owned(), editor("en"))] {
        client.open_uri(&uri, "mesa", &text);
        assert_eq!(fields(&actions(&mut client, &uri, 0, json!(["source"])), "kind"), ["source.retablo.escribe"]);
    }
}

#[test]
fn a_menu_gets_each_edit_of_the_whole_file_only_when_it_is_chosen() {
    let late = json!({ "codeAction": { "dataSupport": true, "resolveSupport": { "properties": ["edit"] } } });
    let mut client = Client::with(json!({ "capabilities": { "textDocument": late } }));
    client.folder.write("firme.mano", "pulso firme\n");
    let menu = json!(["quickfix", "source", "refactor.rewrite"]);
    let (prop, mending) = ("asset A {\n  size 4x4\n  draw {  }\n}\n", "bend right elbwo 90\nbend left elbwo 20\n");
    for (name, text, line, kinds) in [
        (NAME, PLIEGO, 8, &["source.retablo.escribe", "source.retablo.funde"][..]),
        ("a.ips", prop, 0, &["source.retablo.canonical"]),
        ("a.motion", mending, 0, &["source.fixAll.retablo"]),
    ] {
        let uri = client.uri(name);
        client.open(name, text);
        let offered = actions(&mut client, &uri, line, menu.clone());
        assert_eq!(fields(&offered, "kind"), kinds);
        // What is chosen is worked out from the text as it is by then.
        client.replace(name, &format!("{text}\n"));
        for action in offered {
            assert_eq!(action["edit"], Value::Null);
            let at_once = actions(&mut client, &uri, line, json!([action["kind"]]));
            let resolved = client.request("codeAction/resolve", action);
            assert!(resolved["edit"].is_object() && resolved["edit"] == at_once[0]["edit"], "{resolved}");
        }
    }
    let uri = client.uri(NAME);
    let offered = actions(&mut client, &uri, 0, menu);
    assert_eq!(fields(&offered, "kind"), ["source.retablo.funde", "refactor.rewrite.retablo.escribe"]);
    client.replace(NAME, "MESA «Año»\n");
    let id = client.send_request("codeAction/resolve", offered[0].clone());
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("would change nothing"));
}
