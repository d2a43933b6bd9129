//! Clients that bend the protocol, as real ones do.

use std::thread;

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::samples::{MOVE, PROP};
use crate::support::{Folder, eventually};

const NOT_INITIALIZED: i32 = -32002;
const INVALID_REQUEST: i32 = -32600;

#[test]
fn any_initialize_starts_the_server() {
    for initialize in [
        Value::Null,
        json!({ "capabilities": [], "processId": -1, "rootUri": "", "workspaceFolders": {} }),
        json!({ "capabilities": null, "processId": "1", "rootUri": "/no/scheme", "trace": "compact" }),
        json!({ "capabilities": { "workspace": [] }, "clientInfo": {}, "initializationOptions": [], "locale": 1 }),
    ] {
        let mut client = Client::with(initialize);
        client.open(MOVE.name, &MOVE.with(MOVE.typo));
        assert_eq!(client.diagnostics().len(), 1);
    }
}

#[test]
fn an_odd_capability_costs_no_other() {
    let text = json!({ "hover": { "contentFormat": ["html", "markdown"] }, "semanticTokens": {}, "rename": [] });
    let mut client =
        Client::with(json!({ "capabilities": { "textDocument": text, "window": { "showDocument": {} } } }));
    client.open(MOVE.name, MOVE.clean);
    assert_eq!(client.request("textDocument/hover", client.position(MOVE.name, 1, 11))["contents"]["kind"], "markdown");
}

#[test]
fn a_client_that_waits_for_no_answer_loses_no_message() {
    let mut client = Client::deaf(Folder::new());
    client.listen();
    let early = client.send_request("workspace/symbol", json!({ "query": "" }));
    client.send_request("initialize", json!({ "capabilities": {} }));
    client.notify("initialized", Value::Null);
    client.open(MOVE.name, &MOVE.with(MOVE.typo));
    assert_eq!(client.diagnostics().len(), 1);
    assert_eq!(client.response(early)["error"]["code"], NOT_INITIALIZED);

    let shutdown = client.send_request("shutdown", json!({}));
    let late = client.send_request("workspace/symbol", json!({ "query": "" }));
    client.notify("exit", json!({}));
    assert_eq!(client.response(shutdown).get("result"), Some(&Value::Null));
    assert_eq!(client.response(late)["error"]["code"], INVALID_REQUEST);
    assert!(client.server.0.wait().unwrap().success());
}

#[test]
fn a_client_that_reads_only_after_it_has_written_is_not_kept_waiting() {
    let writing = thread::spawn(|| {
        let mut client = Client::deaf(Folder::new());
        client.send_request("initialize", json!({ "capabilities": {} }));
        // Both the requests and their answers are far more than a pipe holds.
        let method = "unknown".repeat(100);
        let last = (0..2000).map(|_| client.send_request(&method, json!({}))).max().unwrap();
        (client, last)
    });
    eventually(|| writing.is_finished());
    let (mut client, last) = writing.join().unwrap();
    client.listen();
    client.response(last);
}

#[test]
fn questions_that_the_client_leaves_unanswered_hold_up_nothing() {
    let watching = json!({ "dynamicRegistration": true });
    let capabilities = json!({ "workspace": { "configuration": true, "didChangeWatchedFiles": watching } });
    let mut client = Client::with(json!({ "capabilities": capabilities }));
    let registration = client.take(|message| message["method"] == "client/registerCapability");
    client.send(&json!({ "jsonrpc": "2.0", "id": registration["id"] }));
    (0..200).for_each(|_| client.notify("workspace/didChangeConfiguration", json!({})));
    client.open(MOVE.name, &MOVE.with(MOVE.typo));
    assert_eq!(client.diagnostics().len(), 1);
    while let Some(message) = client.next_message(false) {
        assert!(message["error"].is_null(), "a reply with no result is no request: {message}");
    }
}

#[test]
fn an_edit_is_applied_however_it_writes_the_end_of_the_text_or_its_version() {
    let mut client = Client::start();
    for end in [json!(99), json!(u32::MAX), json!(9_007_199_254_740_991_u64), json!(f64::MAX), json!(-1)] {
        client.open(MOVE.name, "wait 1 2 3\nbend left knie\n");
        let all = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": end, "character": end } });
        client.change(MOVE.name, json!([{ "range": all, "text": MOVE.with(MOVE.typo) }]));
        assert_eq!(client.diagnostics().len(), 1, "{all}");
        let at = json!({ "start": all["end"], "end": all["end"] });
        let asked = json!({ "textDocument": { "uri": client.uri(MOVE.name) }, "range": at, "position": all["end"] });
        for method in ["codeAction", "references", "formatting", "completion", "hover", "inlayHint"] {
            client.request(&format!("textDocument/{method}"), asked.clone());
        }
    }
    let document = json!({ "uri": client.uri(MOVE.name), "version": null });
    client
        .notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [{ "text": "nod\n" }] }));
    client.diagnostics_when(MOVE.name, 0);
}

#[test]
fn messages_about_a_document_may_come_in_any_order() {
    let mut client = Client::start();
    client.replace(MOVE.name, "never opened");
    client.close(MOVE.name);
    assert_eq!(client.format(MOVE.name), Value::Null);
    for (text, problems) in [(MOVE.clean.to_owned(), 0), (MOVE.with(MOVE.typo), 1)] {
        client.open(MOVE.name, &text);
        assert_eq!(client.diagnostics().len(), problems, "the second opening wins");
    }
    client.close(MOVE.name);
    client.diagnostics_when(MOVE.name, 0);

    // Opening it again is how some clients tell of a change of language.
    client.open_uri("untitled:1", "ips", &PROP.with(PROP.typo));
    assert_eq!(client.diagnostics().len(), 1);
    client.open_uri("untitled:1", "plaintext", "notes");
    client.published(|params| params["uri"] == "untitled:1" && params["diagnostics"] == json!([]));
}

#[test]
fn a_uri_that_was_never_escaped_is_answered_as_it_was_written() {
    let mut client = Client::start();
    let spellings = ["file:///película [v2] 100%/<a>.motion", "file:///[a].motion", "file:///%5Ba%5D.motion"];
    for uri in spellings.into_iter().chain([r"file:///C:\nowhere\a.motion", "untitled:"]) {
        client.open_uri(uri, "motion", "high = 40\nbend left elbow high\nbend left elbwo\n");
        assert_eq!(client.published(|params| params["uri"] == uri).len(), 1, "{uri}");
        let mut place = json!({ "textDocument": { "uri": uri }, "position": { "line": 1, "character": 17 } });
        place["newName"] = json!("low");
        for method in ["definition", "references", "rename"] {
            let answer = client.request(&format!("textDocument/{method}"), place.clone()).to_string();
            assert!(answer.contains(&json!(uri).to_string()), "{method} in {uri}: {answer}");
        }
        client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
        client.published(|params| params["uri"] == uri && params["diagnostics"] == json!([]));
    }
}

#[test]
fn an_old_revision_in_a_diff_gets_no_diagnostics() {
    let mut client = Client::start();
    for (uri, count) in [("git:/art/a.motion?old", 0), ("memory:/art/a.motion", 1)] {
        client.open_uri(uri, "motion", "bend left elbwo 80\n");
        assert_eq!(client.published(|published| published["uri"] == uri).len(), count, "{uri}");
    }
}
