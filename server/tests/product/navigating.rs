//! Definitions, and hovers that tell of a run.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::support::client::{Client, slice};
use crate::support::{Folder, Picture, Process, eventually};

const MOVE: &str = "wait 1\nraise left arm out 70 over 0.5 s\nraise right arm up\n";

fn markdown_client(name: &str) -> Client {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    Client::with(json!({ "clientInfo": { "name": name }, "capabilities": capabilities }))
}

/// A hover does not wait for a slow run, so it is asked until it has `piece`.
fn hover_with(client: &mut Client, line: usize, piece: &str) -> String {
    let mut said = String::new();
    eventually(|| {
        let hover = client.request("textDocument/hover", client.position("a.motion", line, 1));
        said = hover["contents"]["value"].as_str().unwrap().to_owned();
        said.contains(piece)
    });
    said
}

#[test]
fn hover_and_explain_tell_when_a_line_plays_and_how_far_it_goes() {
    let mut client = Client::start();
    client.folder.write("a.motion", MOVE);
    client.open("a.motion", MOVE);
    let hover = hover_with(&mut client, 1, "- starts: 1 s\n- ends: 1.5 s");
    assert!(hover.ends_with(client.folder.run(&["explain", "a.motion:2"]).stdout.trim_end()), "{hover}");
    assert!(hover.contains("- left arm: 0° → 70°") && !hover.contains("data:"), "{hover}");
    client.replace("a.motion", &MOVE.replace("wait 1", "wait 2"));
    assert!(hover_with(&mut client, 1, "starts").contains("starts: 2 s"));
}

#[test]
fn a_hover_pictures_its_own_line_where_pictures_can_be_drawn() {
    let mut client = markdown_client("Visual Studio Code");
    client.open("a.motion", MOVE);
    let [one, other] = [1, 2].map(|line| {
        let hover = hover_with(&mut client, line, "data:image/png;base64,");
        let (_, rest) = hover.split_once("base64,").unwrap();
        Picture::decode(&STANDARD.decode(rest.split_once(')').unwrap().0).unwrap())
    });
    assert!(one.size == other.size && one != other);

    let mut terminal = markdown_client("Neovim");
    terminal.open("a.motion", MOVE);
    assert!(!hover_with(&mut terminal, 1, "starts").contains("data:"));
}

#[test]
fn a_definition_in_an_unsaved_tab_is_a_link_only_if_the_client_takes_links() {
    let text = "\u{feff}define año(n = 1):\r\n  nod n\r\naño 2\r\n";
    let links = json!({ "capabilities": { "textDocument": { "definition": { "linkSupport": true } } } });
    let ask = |mut client: Client| {
        client.open_uri("untitled:Untitled-1", "motion", text);
        let at = json!({ "textDocument": { "uri": "untitled:Untitled-1" }, "position": { "line": 2, "character": 1 } });
        client.request("textDocument/definition", at)
    };
    let (plain, linked) = (ask(Client::start()), ask(Client::with(links)));
    assert_eq!((plain["uri"].as_str().unwrap(), slice(text, &plain["range"])), ("untitled:Untitled-1", "año"));
    assert_eq!(linked[0]["targetSelectionRange"], plain["range"]);
    assert_eq!(linked[0]["targetRange"]["end"]["line"], 1);
}

/// The response of a new server, with its cache in `cache`, about a file that is only `wave`.
fn ask_for_wave(cache: &Path) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
    command.arg("lsp").env("XDG_CACHE_HOME", cache).env("LOCALAPPDATA", cache);
    let mut server = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let (mut input, mut output) = (server.0.stdin.take().unwrap(), BufReader::new(server.0.stdout.take().unwrap()));
    let document = json!({ "uri": "untitled:a", "languageId": "motion", "version": 1, "text": "wave" });
    let at = json!({ "textDocument": document, "position": { "line": 0, "character": 0 } });
    let mut heard = Value::Null;
    for mut message in [
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 2, "method": "textDocument/definition", "params": at }),
    ] {
        message["jsonrpc"] = "2.0".into();
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.to_string().len()).unwrap();
        while !message["id"].is_null() && heard["id"] != message["id"] {
            let header: Vec<_> =
                (&mut output).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let mut body = vec![0; header[0].trim_start_matches("Content-Length: ").parse().unwrap()];
            output.read_exact(&mut body).unwrap();
            heard = serde_json::from_slice(&body).unwrap();
        }
    }
    heard
}

#[test]
fn a_library_function_opens_in_a_read_only_file_that_servers_share() {
    let cache = Folder::new();
    let [one, other] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| ask_for_wave(&cache.root))).map(|server| server.join().unwrap())
    });
    assert_eq!(one, other);
    let uri: Uri = one["result"]["uri"].as_str().unwrap().parse().unwrap();
    let path = uri.to_file_path().unwrap().into_owned();
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(slice(&text, &one["result"]["range"]), "wave");
    assert!(path.starts_with(&cache.root) && fs::metadata(&path).unwrap().permissions().readonly());
    cache.run(&["check", path.to_str().unwrap()]).assert(0, "no problems");

    fs::remove_file(&path).unwrap();
    fs::write(&path, "changed").unwrap();
    assert_eq!((ask_for_wave(&cache.root), fs::read_to_string(&path).unwrap()), (one, text));
}

#[test]
fn a_cache_that_cannot_be_written_is_told_and_explain_still_prints_the_source() {
    let folder = Folder::new();
    folder.write("retablo", "a file in the folder's place");
    assert!(ask_for_wave(&folder.root)["error"]["message"].as_str().unwrap().contains("cannot write person.motion"));
    folder.run(&["explain", "wave"]).assert(0, "        bend side elbow 45 over 0.25 s\n");
    folder.run(&["explain", "lie flat"]).assert(0, "      lie time/2\n");
}
