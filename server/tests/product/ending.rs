//! The server never outlives its editor, whatever it is doing.

use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::http::{self, Pane};
use crate::support::samples::MOVE;
use crate::support::{Folder, Process, eventually};

/// Any process that waits on its input will do for the editor's.
fn editor() -> Process {
    Process(Command::new(env!("CARGO_BIN_EXE_retablo")).arg("lsp").stdin(Stdio::piped()).spawn().unwrap())
}

/// As the manual promises.
const SOON: Duration = Duration::from_secs(2);

/// A machine that is busy can be late once, so it is tried until it is on time. A server that waits never is.
fn ends_with(ending: fn(&mut Client, &mut Option<Process>), status: i32) {
    eventually(|| time_to_end(ending, status) < SOON);
}

/// It has a preview open, a frame and an export of minutes under way, and its own request has no answer.
fn time_to_end(ending: fn(&mut Client, &mut Option<Process>), status: i32) -> Duration {
    let mut editor = Some(editor());
    let process = editor.as_ref().unwrap().0.id();
    let mut client =
        Client::with(json!({ "processId": process, "capabilities": { "workspace": { "configuration": true } } }));
    client.take(|message| message["method"] == "workspace/configuration");
    client.open(MOVE.name, "repeat 100:\n  nod\n");
    let url = client.preview();
    let (mut pane, view) = (Pane::open(&url), |side: u32| json!({ "type": "view", "width": side, "height": side }));
    let export = json!({ "type": "export", "what": "animation", "name": "a.gif" });
    pane.ask(&view(2000));
    client.send_request("retablo/ask", json!({ "uri": client.uri(MOVE.name), "question": export }));
    // It shares their run, so they are drawing by the time that it is answered.
    client.request("retablo/ask", json!({ "uri": client.uri(MOVE.name), "question": view(1) }));

    let started = Instant::now();
    ending(&mut client, &mut editor);
    eventually(|| client.server.0.try_wait().unwrap().is_some());
    assert_eq!(client.server.0.wait().unwrap().code(), Some(status));
    assert!(TcpStream::connect(http::split(&url).0).is_err());
    started.elapsed()
}

#[test]
fn exit_ends_a_busy_server_whose_input_stays_open() {
    ends_with(|client, _| client.notify("exit", Value::Null), 1);
    let politely = |client: &mut Client, _: &mut Option<Process>| {
        client.request("shutdown", Value::Null);
        client.notify("exit", Value::Null);
    };
    ends_with(politely, 0);
}

#[test]
fn the_end_of_its_input_ends_a_busy_server() {
    ends_with(|client, _| drop(client.server.0.stdin.take()), 1);
}

#[cfg(unix)]
#[test]
fn the_editors_death_ends_a_server_whose_input_stays_open() {
    ends_with(|_, editor| drop(editor.take()), 1);
}

#[test]
fn an_editor_that_cannot_be_seen_from_here_is_served() {
    let gone = editor().0.id();
    let mut client = Client::in_folder(Folder::new(), json!({ "processId": gone, "capabilities": {} }));
    client.open(MOVE.name, "bend left elbow 400\n");
    client.diagnostics_when(MOVE.name, 1);
}

#[test]
fn a_request_that_is_cancelled_before_the_editor_replies_is_answered_once() {
    let mut client = Client::with(json!({ "capabilities": { "window": { "showDocument": { "support": true } } } }));
    client.open(MOVE.name, MOVE.clean);
    let id = client.send_request("workspace/executeCommand", json!({ "command": "retablo.openInBrowser" }));
    let asked = client.take(|message| message["method"] == "window/showDocument");
    client.notify("$/cancelRequest", json!({ "id": id }));
    // Twice, and to a request that was never made.
    for reply in [&asked["id"], &asked["id"], &json!(999)] {
        client.send(&json!({ "jsonrpc": "2.0", "id": reply, "result": { "success": true } }));
    }
    client.response(id);
    assert_eq!(client.format(MOVE.name), json!([]));
    while let Some(message) = client.next_message(false) {
        assert!(message["method"].is_string(), "a second response: {message}");
    }
}
