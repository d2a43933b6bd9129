//! The preview in an editor that has no web views.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::http::{self, Pane};
use crate::support::samples::{ALL, MOVE, PROP};
use crate::support::{Picture, eventually};

const TWO_POSES: &str = "bend left elbow 90 over 0.5 s\n\nraise both arms up over 1 s\nwait 1\n";
const TWO_BEATS: &str = "MESA v2 «El faro»\n\n== LA NOCHE ==============\n\n* apertura · contenido\ndi: Un faro.\n\
    pon: cartulina «EL FARO»\n\n* giro · contenido\ndi: Nadie lo enciende.\npon: cartulina «NADIE»\n\n== FIN ===\n";

fn with_kinds(mut capabilities: Value) -> Value {
    let literals = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix", "source"] } } });
    capabilities["textDocument"] = json!({ "codeAction": literals });
    capabilities
}

fn editor(capabilities: Value) -> Client {
    Client::with(json!({ "capabilities": with_kinds(capabilities) }))
}

fn actions(client: &mut Client, name: &str, line: usize, only: Value) -> Vec<Value> {
    let at = json!({ "line": line, "character": 0 });
    let params = json!({
        "textDocument": { "uri": client.uri(name) },
        "range": { "start": at, "end": at },
        "context": { "diagnostics": [], "only": only },
    });
    client.request("textDocument/codeAction", params).as_array().unwrap().clone()
}

fn titles(client: &mut Client, name: &str, line: usize, only: Value) -> Vec<String> {
    let previews = actions(client, name, line, only).into_iter().filter(|action| action["kind"] == "source.preview");
    previews.map(|action| action["title"].as_str().unwrap().to_owned()).collect()
}

fn visit(client: &mut Client, name: &str, line: usize) {
    actions(client, name, line, Value::Null);
}

/// Takes the action with that title, at that line.
fn take(client: &mut Client, name: &str, line: usize, title: &str) -> Value {
    let action = actions(client, name, line, Value::Null).into_iter().find(|action| action["title"] == title).unwrap();
    client.request("workspace/executeCommand", action["command"].clone())
}

fn start(client: &mut Client, name: &str, line: usize) -> PathBuf {
    take(client, name, line, "Preview as a live PNG")["path"].as_str().unwrap().into()
}

fn picture(path: &Path) -> Picture {
    Picture::decode(&fs::read(path).unwrap())
}

fn middle(path: &Path) -> [u8; 4] {
    let Picture { size: (width, height), rgba } = picture(path);
    rgba.as_chunks().0[(height / 2 * width + width / 2) as usize]
}

fn told(client: &mut Client) -> String {
    client.take(|message| message["method"] == "window/showMessage")["params"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn the_actions_come_after_a_fix_and_only_where_they_are_wanted() {
    let mut client = editor(json!({}));
    for sample in ALL {
        let text = sample.with(sample.typo);
        client.open(sample.name, &text);
        let line = text.lines().position(|line| line.contains(sample.typo.1)).unwrap();
        let offered = actions(&mut client, sample.name, line, Value::Null);
        assert_eq!(offered[0]["kind"], "quickfix");
        let last: Vec<&Value> = offered[offered.len() - 2..].iter().map(|action| &action["title"]).collect();
        assert_eq!(last, ["Preview in the browser", "Preview as a live PNG"]);
    }
    assert_eq!(titles(&mut client, PROP.name, 1, json!(["quickfix", "source", "refactor.rewrite"])).len(), 2);
    for on_save in ["quickfix", "source.fixAll", "source.retablo"] {
        assert!(titles(&mut client, PROP.name, 1, json!([on_save])).is_empty(), "{on_save}");
    }

    let mut client = Client::with(
        json!({ "capabilities": with_kinds(json!({})), "initializationOptions": { "hasOwnPreview": true } }),
    );
    client.open(PROP.name, PROP.clean);
    assert!(titles(&mut client, PROP.name, 1, Value::Null).is_empty());

    let mut bare = Client::start();
    bare.open(PROP.name, PROP.clean);
    let counts = [Value::Null, json!(["source"]), json!(["source.preview"])];
    assert_eq!(counts.map(|only| titles(&mut bare, PROP.name, 1, only).len()), [0, 0, 2]);
}

#[test]
fn a_client_that_shows_no_documents_is_told_where_they_are() {
    let mut client = editor(json!({}));
    client.open(PROP.name, PROP.clean);
    let url = take(&mut client, PROP.name, 0, "Preview in the browser")["url"].as_str().unwrap().to_owned();
    assert_eq!(told(&mut client), format!("The preview is at {url}"));
    assert_eq!(http::get(&url).status, 200);
    let path = start(&mut client, PROP.name, 0);
    assert!(told(&mut client).contains(path.to_str().unwrap()));
    assert!(!client.has_heard("window/showDocument"));
}

#[test]
fn a_client_that_shows_documents_is_asked_to() {
    let mut client = editor(json!({ "window": { "showDocument": { "support": true } } }));
    client.open(PROP.name, PROP.clean);
    let asked = |client: &mut Client| client.take(|one| one["method"] == "window/showDocument")["params"].clone();
    let url = take(&mut client, PROP.name, 0, "Preview in the browser")["url"].clone();
    assert_eq!(asked(&mut client), json!({ "uri": url, "external": true }));
    start(&mut client, PROP.name, 0);
    assert!(asked(&mut client)["uri"].as_str().unwrap().ends_with("/preview.png"));
}

#[test]
fn a_browsers_pane_hears_of_the_cursor() {
    fn next(pane: &mut Pane) -> Value {
        let news = pane.next("cursor");
        json!([news["cursor"]["line"], news["cursor"]["column"], news["cursor"]["path"], news["isVisit"]])
    }
    let mut client = editor(json!({ "general": { "positionEncodings": ["utf-8"] } }));
    client.open(MOVE.name, MOVE.clean);
    visit(&mut client, MOVE.name, 0);
    let url = take(&mut client, MOVE.name, 1, "Preview in the browser")["url"].as_str().unwrap().to_owned();
    let mut pane = Pane::open(&url);
    assert_eq!(next(&mut pane), json!([2, 1, null, false]), "where it already is");

    client.request("textDocument/documentHighlight", client.position(MOVE.name, 0, "# ñ,".len()));
    assert_eq!(next(&mut pane), json!([1, 5, null, true]), "a pane counts in UTF-16");

    let at = json!({ "line": 2, "character": 6 });
    client.change(MOVE.name, json!([{ "range": { "start": at, "end": at }, "text": ".5" }]));
    assert_eq!(next(&mut pane), json!([3, 9, null, false]), "typing is no visit");

    let whole = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let context = json!({ "diagnostics": [], "only": ["source.fixAll"] });
    let on_save = json!({ "textDocument": { "uri": client.uri(MOVE.name) }, "range": whole, "context": context });
    client.request("textDocument/codeAction", on_save);
    client.open(PROP.name, PROP.clean);
    visit(&mut client, PROP.name, 4);
    assert_eq!(next(&mut pane), json!([5, 1, client.folder.root.join(PROP.name), false]), "nor is saving a move");

    let typed = client.position(MOVE.name, 2, 8);
    client.request("textDocument/documentHighlight", typed);
    visit(&mut client, PROP.name, 5);
    assert_eq!(next(&mut pane)[0], 6, "a tab in the background that asks again has not taken the cursor");
}

#[test]
fn the_png_is_the_unsaved_prop_enlarged_and_outlives_a_mistake() {
    let mut client = editor(json!({}));
    client.folder.write(PROP.name, PROP.clean);
    client.open(PROP.name, PROP.clean);
    let path = start(&mut client, PROP.name, 0);
    assert!(!path.starts_with(&client.folder.root));
    client.folder.run(&["render", PROP.name, "-o", "fresh.png"]).assert(0, "");
    let (small, large) = (client.folder.picture("fresh.png"), picture(&path));
    assert_eq!(large.size, (640, 640));
    let mut pixels = large.rgba.as_chunks::<4>().0.iter().enumerate();
    assert!(pixels.all(|(at, pixel)| *pixel == small.rgba.as_chunks().0[at / 640 / 80 * 8 + at % 640 / 80]));

    let written = || fs::metadata(&path).unwrap().modified().unwrap();
    let first = written();
    for text in [PROP.with(PROP.typo), PROP.with(PROP.untidy), PROP.with(("3, 2,", "1 + 2, 2,"))] {
        client.replace(PROP.name, &text);
        client.diagnostics();
        // Long enough for a wrong picture to be written, as a rule. It cannot fail a right one.
        std::thread::sleep(std::time::Duration::from_millis(250));
        assert_eq!(written(), first, "{text}");
    }
    client.replace(PROP.name, &PROP.with(PROP.redrawn));
    eventually(|| middle(&path) == [0xc0, 0x39, 0x2b, 255]);
}

#[test]
fn the_png_shows_the_line_or_the_beat_of_whichever_file_has_the_cursor() {
    let mut client = editor(json!({}));
    client.open(PROP.name, PROP.clean);
    let path = start(&mut client, PROP.name, 0);
    for (name, text, [first, second]) in [("arms.motion", TWO_POSES, [0, 2]), ("faro.mesa", TWO_BEATS, [5, 10])] {
        client.open(name, text);
        let url = take(&mut client, name, first, "Preview in the browser")["url"].as_str().unwrap().to_owned();
        let question = json!({ "type": "view", "width": 16, "height": 16 });
        let outline =
            &client.request("retablo/ask", json!({ "uri": client.uri(name), "question": question }))["outline"];
        let (moments, size) = match outline["cues"].as_array().filter(|_| outline["kind"] == "film") {
            Some(cues) => ([0, 1].map(|beat| cues[beat]["poster"].as_f64().unwrap()), "640x360"),
            // A line is pictured just before its end.
            None => ([0.5 - 1e-3, 1.5 - 1e-3], "640x640"),
        };
        let frames = moments.map(|at| http::get(&format!("{url}frame.png?at={at}&size={size}")).picture());
        assert!(frames[0] != frames[1]);
        let shows = |frame: &Picture| {
            let margin = vec![0; (4 * 640 * 640 - frame.rgba.len()) / 2];
            picture(&path).rgba == [&margin[..], &frame.rgba, &margin].concat()
        };
        eventually(|| shows(&frames[0]));
        visit(&mut client, name, second);
        eventually(|| shows(&frames[1]));
    }
}

#[test]
fn the_png_has_the_inputs_of_the_pane_that_does_not_stand_aside() {
    let text = "asset Dot {\n  size 2x2\n  input color ink = #ff0000\n  draw {\n    rect(0, 0, 2, 2, ink)\n  }\n}\n";
    let mut client = editor(json!({}));
    client.open("dot.ips", text);
    for (ink, aside) in [("#00ff00", false), ("#0000ff", true)] {
        let inputs = json!([{ "name": "ink", "kind": "color", "value": ink }]);
        let question = json!({ "type": "view", "width": 2, "height": 2, "inputs": inputs, "aside": aside });
        client.request("retablo/ask", json!({ "uri": client.uri("dot.ips"), "question": question }));
    }
    let path = start(&mut client, "dot.ips", 0);
    assert_eq!(middle(&path), [0, 255, 0, 255]);
    client.request("retablo/ask", json!({ "uri": client.uri("dot.ips"), "question": { "type": "leave" } }));
    eventually(|| middle(&path) == [255, 0, 0, 255]);
}

#[test]
fn a_text_that_never_had_a_picture_still_gives_a_file_to_open() {
    let mut client = editor(json!({}));
    client.open(PROP.name, &PROP.with(PROP.typo));
    let path = start(&mut client, PROP.name, 0);
    assert!(picture(&path).rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255), "words on a plain ground");
    client.replace(PROP.name, PROP.clean);
    eventually(|| middle(&path) == [0x3c, 0x8c, 0x2e, 255]);
}

#[test]
fn the_png_goes_when_it_is_stopped_or_the_server_is() {
    // Another test's server may take the path at once, so the colour tells whose file it is.
    let is_ours = |path: &Path| {
        fs::read(path).is_ok_and(|png| Picture::decode(&png).rgba.as_chunks().0.contains(&[0x12, 0x34, 0x56, 255]))
    };
    let mut client = editor(json!({}));
    client.open(PROP.name, &PROP.with(("#3c8c2e", "#123456")));
    let path = start(&mut client, PROP.name, 0);
    assert!(is_ours(&path) && start(&mut client, PROP.name, 0) == path);
    take(&mut client, PROP.name, 0, "Stop the live PNG");
    assert!(!is_ours(&path));
    assert_eq!(titles(&mut client, PROP.name, 0, Value::Null).len(), 2);

    let path = start(&mut client, PROP.name, 0);
    client.request("shutdown", Value::Null);
    assert!(!is_ours(&path));
}
