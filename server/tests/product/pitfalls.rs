//! What the users of other servers have reported: texts, URIs and ports that their authors never met.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use crate::support::client::{Client, apply, slice};
use crate::support::samples::{ALL, MOVE, PROP};
use crate::support::{Folder, PATIENCE, http};

const POD: &str = "import pea from \"pea.ips\"\nasset Pod {\n  size 8x8\n  draw { pea.draw(seed, at = {0, 0}) }\n}\n";
const REQUEST_FAILED: i32 = -32803;

/// The lines take the endings in turn.
fn with_endings(text: &str, endings: &[&str]) -> String {
    text.lines().zip(endings.iter().cycle()).flat_map(|(line, ending)| [line, ending]).collect()
}

fn address(client: &mut Client) -> String {
    let site = client.request("workspace/executeCommand", json!({ "command": "retablo.preview" }));
    site["url"].as_str().unwrap().to_owned()
}

#[test]
fn every_request_is_answered_at_every_column_of_a_line_with_an_emoji() {
    let lines = [
        (
            "a.ips",
            "asset A {\n  size 8x8\n  draw {\n/*ñ¿e\u{301}😀*/ ovla(4, 4, 3, 2, #3c8) // 😀\n  }\n}\n",
            3,
            "ovla",
        ),
        ("a.motion", "cast:\n  sam = sam\nsam:\n  says \"ñ¿e\u{301}😀\" ovre 1\n", 3, "ovre"),
        ("a.mesa", "*\npon: sello «ñ¿e\u{301}😀» · vrede\n", 1, "vrede"),
    ];
    let methods = "hover completion signatureHelp definition references documentHighlight prepareRename rename \
        selectionRange codeAction inlayHint semanticTokens/range colorPresentation";
    let mut client = Client::start();
    for (name, text, line, mistake) in lines {
        client.open(name, text);
        let found = client.diagnostics();
        assert!(found.iter().any(|one| slice(text, &one["range"]) == mistake), "{found:?}");
        let mut asked = Vec::new();
        for column in 0..text.lines().nth(line).unwrap().encode_utf16().count() + 2 {
            let at = json!({ "line": line, "character": column });
            // Each request takes the parameters that are its own.
            let params = json!({
                "textDocument": { "uri": client.uri(name) },
                "position": at,
                "positions": [at],
                "range": { "start": at, "end": { "line": line, "character": column + 1 } },
                "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
                "color": { "red": 1, "green": 0, "blue": 0, "alpha": 1 },
                "newName": "otro",
            });
            for method in methods.split(' ') {
                asked.push((method, client.send_request(&format!("textDocument/{method}"), params.clone())));
            }
        }
        for (method, id) in asked {
            let error = &client.response(id)["error"];
            assert!(error.is_null() || error["code"] == REQUEST_FAILED, "{name}, {method}: {error}");
        }
    }
}

#[test]
fn every_fixture_has_the_same_places_under_any_line_endings() {
    let mut client = Client::start();
    client.folder.add_fixtures();
    let sources = client.folder.names().into_iter();
    for name in sources.filter(|name| [".ips", ".motion", ".mesa"].iter().any(|end| name.ends_with(end))) {
        let clean = client.folder.read(&name);
        let document = json!({ "textDocument": { "uri": client.uri(&name) } });
        let answers = [&["\n"][..], &["\r\n"], &["\n", "\r", "\r\n"]].map(|endings| {
            client.open(&name, &with_endings(&clean.replacen("\n\n", "\n\npon: ovla ñ\n", 1), endings));
            let mut answers = vec![client.diagnostics().into()];
            for method in ["documentSymbol", "foldingRange", "documentColor", "semanticTokens/full"] {
                let answer = client.request(&format!("textDocument/{method}"), document.clone());
                answers.push(answer.get("data").unwrap_or(&answer).clone());
            }
            client.close(&name);
            answers
        });
        assert!(answers[0][0] != json!([]) && answers[0] == answers[1] && answers[0] == answers[2], "{name}");

        let saved = with_endings(&clean, &["\r\n"]);
        let untidy = format!("{saved}\r\n\r\n");
        client.open(&name, &untidy);
        assert_eq!(apply(&untidy, &client.format(&name)), saved, "{name}");
        client.replace(&name, &saved);
        assert_eq!(client.format(&name), json!([]), "{name}");
        client.close(&name);
    }
}

#[test]
fn formatting_a_mixture_of_line_endings_settles_at_once() {
    let mut client = Client::start();
    for sample in ALL {
        let mixed = with_endings(&sample.with(sample.untidy), &["\r\n", "\n"]);
        client.open(sample.name, &mixed);
        let formatted = apply(&mixed, &client.format(sample.name));
        assert_eq!(formatted.replace("\r\n", "\n"), sample.clean);
        client.replace(sample.name, &formatted);
        assert_eq!(client.format(sample.name), json!([]));
    }
}

#[test]
fn only_lf_and_cr_start_a_line() {
    let mut client = Client::start();
    for (name, text, line, column, typo) in [
        (
            "a.mesa",
            "*\ndi: Un\u{c}faro\u{85}sin\u{2028}luz\u{2029}ni\u{b}mar.\npon: sello «A» · verde\n",
            2,
            17,
            "vrede",
        ),
        (
            "a.motion",
            "cast:\n  sam = sam\nsam:\n  says \"a\u{c}b\u{85}c\u{2028}d\u{2029}e\u{b}f\"\n  bend left elbow\n",
            4,
            12,
            "elbwo",
        ),
        (
            "a.ips",
            "// a\u{c}b\u{85}c\u{2028}d\u{2029}e\u{b}f\nasset A {\n  size 1x1\n  draw { pixel(0, 0, #fff) }\n}\n",
            3,
            9,
            "pixle",
        ),
    ] {
        client.open(name, text);
        let [start, end] = [column, column + 5].map(|column| json!({ "line": line, "character": column }));
        let range = json!({ "start": start, "end": end });
        client.change(name, json!([{ "range": range, "text": typo }]));
        let errors: Vec<Value> = client.diagnostics().into_iter().filter(|one| one["severity"] == 1).collect();
        assert!(errors.len() == 1 && errors[0]["range"] == range, "{name}: {errors:?}");
    }
}

#[test]
fn every_spelling_of_a_uri_names_one_document_and_replies_use_the_first() {
    let capabilities = json!({ "textDocument": { "publishDiagnostics": { "relatedInformation": true } } });
    let mut client = Client::with(json!({ "capabilities": capabilities }));
    let (pea, pod) = ("file:///c%3A/huerta/p%65a.ips", "file:///C:/huerta/pod.ips");
    client.open_uri(pea, "ips", PROP.clean);
    client.open_uri(pod, "ips", POD);
    assert_eq!(client.diagnostics(), [] as [Value; 0]);
    let asked =
        json!({ "textDocument": { "uri": "file:///c:/huerta/pod.ips" }, "position": { "line": 3, "character": 14 } });
    assert_eq!(client.request("textDocument/documentLink", asked.clone())[0]["target"], pea);
    assert!(client.request("textDocument/definition", asked).to_string().contains(pea));

    let document = json!({ "uri": "file:///C%3a/huerta/pea.ips", "version": 9 });
    let change = json!({ "textDocument": document, "contentChanges": [{ "text": PROP.with(PROP.typo) }] });
    client.notify("textDocument/didChange", change);
    assert_eq!(client.published(|params| params["uri"] == pea && params["version"] == 9).len(), 1);
    let faults = client.published(|params| params["uri"] == pod && params["diagnostics"] != json!([]));
    assert_eq!(faults[0]["relatedInformation"][0]["location"]["uri"], pea);
}

#[test]
fn formatting_straight_after_an_edit_outside_the_workspace_loses_nothing() {
    let mut client = Client::in_workspace(json!({}), |_| {});
    let ink = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
    for sample in ALL {
        let name = format!("../{}", sample.name);
        client.folder.write(&name, "");
        client.open(&name, "");
        let untidy = sample.with(sample.untidy);
        // Every state on the way to the whole text, most of them broken.
        for (end, _) in untidy.char_indices().step_by(3) {
            let text = &untidy[..end];
            client.replace(&name, text);
            let edits = client.format(&name);
            let formatted = if edits.is_null() { text.to_owned() } else { apply(text, &edits) };
            let words = |text| ink(text).replace(|c: char| c.is_ascii_punctuation(), "");
            assert!(words(&formatted) == words(text), "{text:?} became {formatted:?}");
        }
        client.replace(&name, &untidy);
        let frame = format!("{}frame.png?size=64x36", address(&mut client));
        let before = http::get(&frame).picture();
        let formatted = apply(&untidy, &client.format(&name));
        client.replace(&name, &formatted);
        client.format(&name);
        assert!(formatted == sample.clean && http::get(&frame).picture() == before, "{name}");
    }
}

#[test]
fn two_servers_preview_at_once_and_one_through_a_forwarder() {
    let mut clients = [Client::start(), Client::start()];
    let urls = clients.each_mut().map(|client| {
        client.open(MOVE.name, MOVE.clean);
        address(client)
    });
    let ((host, path), forwarder) = (http::split(&urls[0]), TcpListener::bind("127.0.0.1:0").unwrap());
    let (host, outer) = (host.to_owned(), forwarder.local_addr().unwrap());
    thread::spawn(move || {
        for near in forwarder.incoming().flatten() {
            let far = TcpStream::connect(&host).unwrap();
            for (mut from, mut to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                thread::spawn(move || {
                    io::copy(&mut from, &mut to).and_then(|_| to.shutdown(std::net::Shutdown::Write))
                });
            }
        }
    });
    let frame = |url: &str| http::get(&format!("{url}frame.png?size=64x36")).picture();
    assert!(frame(&format!("http://{outer}{path}")) == frame(&urls[1]));

    let (token, work) = path.trim_end_matches('/').rsplit_once('/').unwrap();
    let request =
        tungstenite::ClientRequestBuilder::new(format!("ws://{outer}{token}/socket?work={work}").parse().unwrap());
    let stream = TcpStream::connect(outer).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let (mut socket, _) =
        tungstenite::client(request.with_header("Origin", format!("http://{outer}")), stream).unwrap();
    let question = json!({ "type": "view", "width": 64, "height": 36 });
    let ask = json!({ "id": 1, "type": "ask", "work": work.parse::<u32>().unwrap(), "question": question });
    socket.send(ask.to_string().into()).unwrap();
    let messages = std::iter::repeat_with(|| serde_json::from_slice::<Value>(&socket.read().unwrap().into_data()));
    assert!(messages.flatten().find(|message| message["type"] == "answer").unwrap()["result"]["frame"].is_object());
}

#[test]
fn the_picture_follows_an_edit_its_undoing_and_a_dependency_and_is_never_blank() {
    let mut client = Client::start();
    client.folder.write(PROP.name, PROP.clean);
    client.folder.write("pod.ips", POD);
    client.open("pod.ips", POD);
    let ask = json!({ "uri": client.uri("pod.ips"), "question": { "type": "view", "width": 64, "height": 64 } });
    let first = client.request("retablo/ask", ask.clone())["frame"].clone();
    for end in (0..POD.len() - 1).rev() {
        client.replace("pod.ips", &POD[..end]);
        let shown = client.request("retablo/ask", ask.clone());
        assert_eq!((&shown["frame"], &shown["stale"]), (&first, &json!(true)), "{}", &POD[..end]);
    }
    client.replace("pod.ips", POD);
    let undone = client.request("retablo/ask", ask.clone());
    assert_eq!((&undone["frame"], &undone["stale"]), (&first, &json!(false)));
    #[cfg(target_os = "linux")]
    assert_eq!(listening_sockets(&client), 0, "an editor's own pane needs no port");

    client.folder.write(PROP.name, PROP.with(PROP.redrawn));
    client.folder.run(&["render", "pod.ips", "-o", "fresh.png"]).assert(0, "");
    let frame = format!("{}frame.png", address(&mut client));
    crate::support::eventually(|| http::get(&frame).picture() == client.folder.picture("fresh.png"));
    #[cfg(target_os = "linux")]
    assert_eq!(listening_sockets(&client), 1);
}

#[cfg(target_os = "linux")]
fn listening_sockets(client: &Client) -> usize {
    const LISTEN: &str = "0A";
    let process = format!("/proc/{}", client.server.0.id());
    let descriptors = std::fs::read_dir(format!("{process}/fd")).unwrap().flatten();
    let own: Vec<_> = descriptors.flat_map(|entry| entry.path().read_link()).collect();
    let table = std::fs::read_to_string(format!("{process}/net/tcp")).unwrap();
    let rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    rows.filter(|row| row[3] == LISTEN && own.contains(&format!("socket:[{}]", row[9]).into())).count()
}

#[cfg(target_os = "linux")]
#[test]
fn fifty_thousand_other_files_and_a_loop_of_links_take_few_watches() {
    use std::fs;
    let mut client = Client::in_workspace(json!({}), |folder: &Folder| {
        for group in 0..500 {
            folder.write(&format!("data/{group}/0.txt"), "");
            let at = |file| folder.root.join(format!("data/{group}/{file}.txt"));
            (1..100).for_each(|file| fs::hard_link(at(0), at(file)).unwrap());
        }
        std::os::unix::fs::symlink("..", folder.root.join("data/0/loop")).unwrap();
        folder.write("data/499/a.motion", MOVE.with(MOVE.typo));
    });
    client.diagnostics_when("data/499/a.motion", 1);
    client.open("pod.ips", POD);
    client.diagnostics_when("pod.ips", 1);
    client.folder.write(PROP.name, PROP.clean);
    client.diagnostics_when("pod.ips", 0);
    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", client.server.0.id())).unwrap().flatten();
    let watches =
        descriptors.map(|entry| fs::read_to_string(entry.path()).unwrap_or_default().matches("inotify wd").count());
    assert!((1..=130).contains(&watches.sum::<usize>()));
}
