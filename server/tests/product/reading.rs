//! What an editor lays over a text: outline, folds, colours, signatures, hints and pictures.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::client::{Client, apply, slice};
use crate::support::samples::{ALL, FILM, MOVE, PROP};
use crate::support::{Picture, eventually};

const POD: &str = "import pea from \"pea.ips\"\r\n/* ñ\r\n😀 */\r\nasset Pod {\r\n  size 8x8\r\n  input i32 peas = 2\r\n  draw {\r\n    wide = 1 to 1000000\r\n    if (peas > 1) {\r\n      /* 😀 */ rect(0, 0, wide, peas, #ff000080)\r\n    }\r\n    pea.draw(seed, at = {0, 0})\r\n  }\r\n}\r\n";

fn with_pod(capabilities: Value) -> Client {
    let mut client = Client::with(json!({ "capabilities": capabilities }));
    client.folder.write(PROP.name, PROP.clean);
    client.open("pod.ips", POD);
    client
}

fn ask(client: &mut Client, request: &str, name: &str, mut params: Value) -> Value {
    params["textDocument"] = json!({ "uri": client.uri(name) });
    client.request(&format!("textDocument/{request}"), params)
}

fn lines(start: usize, end: usize) -> Value {
    json!({ "start": { "line": start, "character": 0 }, "end": { "line": end, "character": 0 } })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// Those that only a run can tell, each with its line.
fn hints_of_a_run(client: &mut Client, name: &str) -> Vec<(u64, String)> {
    let hints = ask(client, "inlayHint", name, json!({ "range": lines(0, 99) }));
    let placed =
        |hint: &Value| (hint["position"]["line"].as_u64().unwrap(), hint["label"].as_str().unwrap().to_owned());
    items(&hints).filter(|hint| hint["kind"].is_null()).map(placed).collect()
}

#[test]
fn the_outline_is_a_tree_only_for_a_client_that_takes_one() {
    let flat = ask(&mut with_pod(json!({})), "documentSymbol", "pod.ips", json!({}));
    assert!(items(&flat).any(|one| one["name"] == "peas" && one["containerName"] == "Pod"), "{flat}");
    let mut client =
        with_pod(json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } }));
    let tree = ask(&mut client, "documentSymbol", "pod.ips", json!({}));
    let pod = items(&tree).find(|one| one["name"] == "Pod").unwrap();
    assert!(items(&pod["children"]).any(|one| slice(POD, &one["selectionRange"]) == "peas"), "{tree}");
}

#[test]
fn past_a_clients_limit_the_deepest_folds_go() {
    for (limit, expected) in [(99, json!([1, 3, 6, 8])), (2, json!([1, 3]))] {
        let mut client =
            with_pod(json!({ "textDocument": { "foldingRange": { "rangeLimit": limit, "lineFoldingOnly": true } } }));
        let folds = ask(&mut client, "foldingRange", "pod.ips", json!({}));
        assert_eq!(items(&folds).map(|fold| fold["startLine"].clone()).collect::<Value>(), expected);
        assert_eq!(folds[0]["kind"], "comment");
    }
}

#[test]
fn links_highlights_and_selections_lie_on_their_words() {
    let mut client = with_pod(json!({}));
    let links = ask(&mut client, "documentLink", "pod.ips", json!({}));
    assert!(slice(POD, &links[0]["range"]).contains("pea.ips") && links[0]["target"] == *client.uri(PROP.name));
    let at = client.at("pod.ips", POD, "wide, ");
    let marks = client.request("textDocument/documentHighlight", at.clone());
    let marks: Vec<_> =
        items(&marks).map(|mark| (slice(POD, &mark["range"]), mark["kind"].as_u64().unwrap())).collect();
    assert_eq!(marks, [("wide", 3), ("wide", 2)]);
    let chains = ask(
        &mut client,
        "selectionRange",
        "pod.ips",
        json!({ "positions": [at["position"], { "line": 99, "character": 0 }] }),
    );
    let chain = std::iter::successors(Some(&chains[0]), |link| link.get("parent"));
    let chain: Vec<_> = chain.map(|link| slice(POD, &link["range"])).collect();
    assert!(chain[0] == "wide" && chain.contains(&"rect(0, 0, wide, peas, #ff000080)"), "{chain:?}");
    assert!(chains[1]["range"].is_object());
}

#[test]
fn tokens_stay_on_one_line_and_a_delta_gives_the_new_whole() {
    let mut client = with_pod(json!({}));
    let numbers = |data: &Value| items(data).map(|number| number.as_u64().unwrap()).collect::<Vec<_>>();
    let words = |data: &Value| {
        let (mut line, mut column) = (0, 0);
        let word = |token: &[u64]| {
            (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
            let [start, end] = [column, column + token[2]].map(|at| json!({ "line": line, "character": at }));
            slice(POD, &json!({ "start": start, "end": end }))
        };
        numbers(data).chunks(5).map(word).collect::<Vec<_>>()
    };
    let first = ask(&mut client, "semanticTokens/full", "pod.ips", json!({}));
    assert_eq!(words(&first["data"])[4..8], ["/* ñ", "😀 */", "asset", "Pod"]);
    let some = ask(&mut client, "semanticTokens/range", "pod.ips", json!({ "range": lines(9, 10) }));
    assert_eq!(words(&some["data"]), ["/* 😀 */", "rect", "0", "0", "wide", "peas", "#ff000080"]);

    client.replace("pod.ips", &POD.replace("peas > 1", "peas + wide > 10"));
    let delta =
        ask(&mut client, "semanticTokens/full/delta", "pod.ips", json!({ "previousResultId": first["resultId"] }));
    let [start, count] = ["start", "deleteCount"].map(|key| delta["edits"][0][key].as_u64().unwrap() as usize);
    let mut data = numbers(&first["data"]);
    data.splice(start..start + count, numbers(&delta["edits"][0]["data"]));
    let unknown = ask(&mut client, "semanticTokens/full/delta", "pod.ips", json!({ "previousResultId": "lost" }));
    assert!(data == numbers(&unknown["data"]) && count < 20);
}

#[test]
fn signature_help_marks_the_argument_in_the_way_that_the_client_takes() {
    let offsets = json!({ "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } } });
    let [plain, rich] = [json!({}), json!({ "textDocument": offsets })].map(|capabilities| {
        let mut client = with_pod(capabilities);
        client.request("textDocument/signatureHelp", client.at("pod.ips", POD, "wide, "))
    });
    assert_eq!(plain["activeParameter"], 2);
    let [start, end] =
        [0, 1].map(|end| rich["signatures"][0]["parameters"][2]["label"][end].as_u64().unwrap() as usize);
    assert_eq!(
        plain["signatures"][0]["parameters"][2]["label"],
        rich["signatures"][0]["label"].as_str().unwrap()[start..end]
    );
}

#[test]
fn a_picker_rewrites_its_own_literal() {
    let mut client = with_pod(json!({}));
    let swatch = ask(&mut client, "documentColor", "pod.ips", json!({}))[0].clone();
    assert_eq!((slice(POD, &swatch["range"]), &swatch["color"]["red"]), ("#ff000080", &json!(1.0)));
    let color = json!({ "red": 0.2, "green": 0.5, "blue": 1, "alpha": 0.25 });
    let spelt = ask(&mut client, "colorPresentation", "pod.ips", json!({ "range": swatch["range"], "color": color }));
    assert_eq!(apply(POD, &json!([spelt[0]["textEdit"]])), POD.replace("#ff000080", "#3380ff40"));
}

#[test]
fn each_kind_of_hint_has_its_own_switch() {
    let mut client = with_pod(json!({}));
    client.open(MOVE.name, MOVE.clean);
    client.open(FILM.name, FILM.clean);
    let kinds = [
        ("types", "pod.ips", json!(1)),
        ("parameterNames", "pod.ips", json!(2)),
        ("rolls", "pod.ips", Value::Null),
        ("lineEnds", MOVE.name, Value::Null),
        ("beatTimes", FILM.name, Value::Null),
    ];
    for (off, ..) in &kinds {
        client.notify("workspace/didChangeConfiguration", json!({ "settings": { "inlayHints": { *off: false } } }));
        for (switch, name, kind) in &kinds {
            eventually(|| {
                let hints = ask(&mut client, "inlayHint", name, json!({ "range": lines(0, 99) }));
                let is_shown = items(&hints).any(|hint| hint["kind"] == *kind);
                is_shown == (switch != off)
            });
        }
    }
    assert!(!client.has_heard("workspace/inlayHint/refresh"));
}

#[test]
fn a_roll_is_that_of_the_seed_on_show_and_outlives_a_broken_text() {
    let mut client = with_pod(json!({ "workspace": { "inlayHint": { "refreshSupport": true } } }));
    let mut first = Vec::new();
    eventually(|| {
        first = hints_of_a_run(&mut client, "pod.ips");
        !first.is_empty()
    });
    client.replace("pod.ips", &format!("\r\n{}", POD.replace("rect(", "rcet((")));
    assert_eq!(hints_of_a_run(&mut client, "pod.ips"), [(8, first[0].1.clone())]);
    client.replace("pod.ips", POD);
    assert_eq!(hints_of_a_run(&mut client, "pod.ips"), first);

    let question = json!({ "type": "view", "seed": 7, "width": 64, "height": 64 });
    client.request("retablo/ask", json!({ "uri": client.uri("pod.ips"), "question": question }));
    client.reply_to("workspace/inlayHint/refresh", Value::Null);
    eventually(|| matches!(&hints_of_a_run(&mut client, "pod.ips")[..], [(7, roll)] if *roll != first[0].1));
}

#[test]
fn a_hover_shows_a_part_in_sharp_pixels_and_a_beat_as_its_frame() {
    let mut client = with_pod(json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } }));
    client.open(FILM.name, FILM.clean);
    let mut pictured = |name, text, word| {
        let mut picture = None;
        eventually(|| {
            let hover = client.request("textDocument/hover", client.at(name, text, word));
            let encoded = hover["contents"]["value"].as_str().unwrap().split_once("base64,").map(|(_, rest)| rest);
            picture = encoded.map(|rest| Picture::decode(&STANDARD.decode(rest.split_once(')').unwrap().0).unwrap()));
            picture.is_some()
        });
        picture.unwrap()
    };
    let (part, beat) = (pictured("pod.ips", POD, "pea.draw"), pictured(FILM.name, FILM.clean, "apertura"));
    assert_eq!((part.size, beat.size), ((128, 128), (320, 180)));
    client.folder.run(&["render", PROP.name, "-o", "pea.png"]).assert(0, "");
    let small = client.folder.picture("pea.png").rgba;
    assert!(
        part.rgba
            .chunks(4)
            .enumerate()
            .all(|(at, pixel)| small[4 * (at / 128 / 16 * 8 + at % 128 / 16)..].starts_with(pixel))
    );

    let mut plain = with_pod(json!({}));
    assert!(!plain.request("textDocument/hover", plain.at("pod.ips", POD, "pea.draw")).to_string().contains("data:"));
}

#[test]
fn every_request_is_answered_all_along_a_half_typed_line() {
    let mut client = Client::start();
    for sample in ALL {
        let text =
            format!("\u{feff}{}", &sample.clean[..sample.clean.find(sample.typo.0).unwrap() + 3]).replace('\n', "\r\n");
        client.open(sample.name, &text);
        for request in ["documentSymbol", "documentLink", "foldingRange", "documentColor", "semanticTokens/full"] {
            ask(&mut client, request, sample.name, json!({}));
        }
        let last = text.lines().count() - 1;
        for (line, character) in
            [0, last, last + 2].into_iter().flat_map(|line| (0..20).map(move |column| (line, column)))
        {
            let mut params = client.position(sample.name, line, character);
            params["positions"] = json!([params["position"]]);
            params["range"] = json!({ "start": params["position"], "end": { "line": 1, "character": 1 } });
            params["color"] = json!({ "red": 2, "green": -1, "blue": 0, "alpha": 1 });
            for request in [
                "definition",
                "documentHighlight",
                "signatureHelp",
                "selectionRange",
                "inlayHint",
                "semanticTokens/range",
                "colorPresentation",
            ] {
                ask(&mut client, request, sample.name, params.clone());
            }
            params["context"] = json!({ "includeDeclaration": true, "diagnostics": [] });
            for request in ["references", "codeAction"] {
                ask(&mut client, request, sample.name, params.clone());
            }
        }
    }
}
