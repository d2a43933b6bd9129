//! What the users of other servers have reported: texts, URIs and ports that their authors never met.

use std::collections::HashMap;
use std::net::{TcpListener, TcpStream};
use std::{fs, io, thread};

use serde_json::{Value, json};

use crate::support::client::{Client, apply, slice};
use crate::support::eventually;
use crate::support::http::{self, Pane};
use crate::support::samples::{ALL, ENDLESS_PROP, MOVE, POD, PROP};

const REQUEST_FAILED: i32 = -32803;

/// The lines take the endings in turn.
fn with_endings(text: &str, endings: &[&str]) -> String {
    text.lines().zip(endings.iter().cycle()).flat_map(|(line, ending)| [line, ending]).collect()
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
        let frame = format!("{}frame.png?size=64x36", client.preview());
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
        client.preview()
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

    let mut pane = Pane::open(&format!("http://{outer}{path}"));
    pane.ask(&json!({ "type": "view", "width": 64, "height": 36 }));
    assert!(pane.next("answer")["result"]["frame"].is_object());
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
    assert_eq!(client.server.listening_sockets(), 0, "an editor's own pane needs no port");

    client.folder.write(PROP.name, PROP.with(PROP.redrawn));
    client.folder.run(&["render", "pod.ips", "-o", "fresh.png"]).assert(0, "");
    let frame = format!("{}frame.png", client.preview());
    eventually(|| http::get(&frame).picture() == client.folder.picture("fresh.png"));
    #[cfg(target_os = "linux")]
    assert_eq!(client.server.listening_sockets(), 1);
}

#[test]
fn a_faulty_file_that_goes_while_it_runs_leaves_no_problems_behind() {
    // Its hint is published first, and its trap only once its fuel is spent.
    let faulty = ENDLESS_PROP.replace("  draw {", "  const i32 spare = 1\n  draw {");
    let pod = POD.replace("pea.ips", "parts/pea.ips");
    for (from, to, arrival) in [
        ("parts/pea.ips", None, None),
        ("parts", None, None),
        ("parts/pea.ips", Some("parts/bean.ips"), Some("parts/bean.ips")),
        ("parts", Some("pieces"), Some("pieces/pea.ips")),
    ] {
        let mut client = Client::in_workspace(json!({}), |folder| folder.write("parts/pea.ips", &faulty));
        client.open("pod.ips", &pod);
        client.diagnostics_when("parts/pea.ips", 1);
        let [from, to] = [Some(from), to].map(|name| Some(client.folder.root.join(name?)));
        match (from.unwrap(), to) {
            (from, Some(to)) => fs::rename(from, to).unwrap(),
            (from, None) => fs::remove_file(&from).or_else(|_| fs::remove_dir_all(&from)).unwrap(),
        }
        // The last to be told is a file that comes later, and takes as long to run.
        client.folder.write("z.ips", &faulty);
        let mut shown = HashMap::<String, Vec<Value>>::new();
        let is_told =
            |shown: &HashMap<String, Vec<Value>>, name: &str| shown.get(name).is_some_and(|list| list.len() == 2);
        while !(is_told(&shown, "z.ips") && arrival.is_none_or(|name| is_told(&shown, name))) {
            let told = &client.take(|message| message["method"] == "textDocument/publishDiagnostics")["params"];
            shown.insert(client.name(&told["uri"]), told["diagnostics"].as_array().unwrap().clone());
        }
        assert_eq!(shown["parts/pea.ips"], [] as [Value; 0]);
        assert!(matches!(&shown["pod.ips"][..], [one] if one["message"].to_string().contains("does not exist")));
    }
}
