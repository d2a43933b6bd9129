//! The questions that a prop's pane asks.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::Picture;
use crate::support::client::Client;
use crate::support::http::{self, Pane};
use crate::support::samples::PROP;

const NAME: &str = "yard.ips";
const YARD: &str = "import lamp from \"parts/lamp.ips\"
asset Yard {
  size 8x8
  origin 4, 7
  input color soil = #630
  input i32 reach = 2
  output rect bed
  output list point seeds
  output point unset
  post(x: i32) {
    /* 😀 */ rect(x, 0, 1, 4, #00f)
  }
  draw {
    rect(0, 2, 8, 6, soil) // earth
    post(reach)
    for i in 0..300 { seeds = {i, 1} }
    lamp.draw(0, at = {6, 6})
    pixel(index(2), 7, #0f0)
    bed = {0, 2, 8, 6}
  }
}
";
const LAMP: &str = "asset Lamp {\n  size 1x1\n  draw {\n    pixel(0, 0, #ff0)\n  }\n}\n";
const COIN: &str = "asset Coin {\n  size 2x2\n  draw {\n    side = index(2)\n    pixel(1 / side, 0, #fff)\n  }\n}\n";

fn yard() -> Client {
    let mut client = Client::start();
    client.folder.write("parts/lamp.ips", LAMP);
    client.folder.write(NAME, YARD);
    client.open(NAME, &YARD.replace('\n', "\r\n"));
    client
}

fn send(client: &mut Client, name: &str, topic: &str, mut question: Value) -> u64 {
    question["type"] = topic.into();
    if topic == "view" {
        (question["width"], question["height"]) = (1.into(), 1.into());
    }
    client.send_request("retablo/ask", json!({ "uri": client.uri(name), "question": question }))
}

fn respond(client: &mut Client, name: &str, topic: &str, question: Value) -> Value {
    let id = send(client, name, topic, question);
    client.response(id)
}

#[track_caller]
fn ask(client: &mut Client, topic: &str, question: Value) -> Value {
    let response = respond(client, NAME, topic, question);
    assert_eq!(response["error"], Value::Null, "{topic}");
    response["result"].clone()
}

fn bytes(holder: &Value) -> Vec<u8> {
    STANDARD.decode(holder["base64"].as_str().unwrap()).unwrap()
}

fn pixel(image: &Value, x: usize, y: usize) -> [u8; 4] {
    let picture = Picture::decode(&bytes(image));
    picture.rgba.as_chunks().0[y * picture.size.0 as usize + x]
}

/// Each place as `file:line text`.
fn told(chain: &Value) -> Vec<String> {
    let tell = |place: &Value| {
        format!("{}:{} {}", place["file"].as_str().unwrap(), place["start"]["line"], place["text"].as_str().unwrap())
    };
    chain.as_array().unwrap().iter().map(tell).collect()
}

fn setting(name: &str, kind: &str, value: &str) -> Value {
    json!({ "name": name, "kind": kind, "value": value })
}

fn show_seed(client: &mut Client, seed: u32) -> String {
    let command = json!({ "command": "retablo.showSeed", "arguments": [client.uri(PROP.name), seed] });
    client.request("workspace/executeCommand", command)["url"].as_str().unwrap().to_owned()
}

/// The pane whose address is `url`, once it is being served.
fn served_pane(url: &str) -> Pane {
    let mut pane = Pane::open(url.split('?').next().unwrap());
    pane.send(&json!({ "id": 0, "type": "nonsense" }));
    assert!(pane.next("answer")["error"].is_string());
    pane
}

#[test]
fn inputs_and_a_size_reach_the_picture() {
    let mut client = yard();
    let view = ask(&mut client, "view", json!({ "inputs": [setting("soil", "color", "#102030ff")], "size": [16, 16] }));
    assert_eq!(
        view["controls"]["inputs"],
        json!([setting("soil", "color", "#663300ff"), setting("reach", "signed", "2")])
    );
    assert_eq!((&view["outline"]["width"], &view["outline"]["units"]), (&json!(16), &json!([8, 8])));
    assert_eq!(pixel(&view["frame"], 15, 5), [0x10, 0x20, 0x30, 0xff]);
}

#[test]
fn an_input_that_was_renamed_or_retyped_falls_back_to_its_default() {
    let mut client = yard();
    let plain = ask(&mut client, "view", json!({}));
    let inputs = [setting("earth", "color", "#102030ff"), setting("reach", "number", "0.5")];
    let view = ask(&mut client, "view", json!({ "inputs": inputs }));
    assert_eq!(view["notice"], Value::Null);
    assert!(bytes(&view["frame"]) == bytes(&plain["frame"]));
}

#[test]
fn a_size_that_is_refused_leaves_the_controls_to_mend_it() {
    let view = ask(&mut yard(), "view", json!({ "size": [0, 100_000] }));
    assert_eq!((&view["notice"]["severity"], &view["controls"]["size"]), (&json!("error"), &json!([8, 8])));
}

#[test]
fn outputs_are_named_and_bounded() {
    let outputs = ask(&mut yard(), "outputs", json!({}));
    let [bed, seeds] = &outputs.as_array().unwrap()[..] else { panic!("{outputs}") };
    assert_eq!(*bed, json!({ "name": "bed", "isList": false, "shapes": [[0.0, 2.0, 8.0, 6.0]], "count": 1 }));
    assert_eq!((&seeds["count"], seeds["shapes"].as_array().unwrap().len()), (&json!(300), 256));
}

#[test]
fn a_pixel_leads_through_helpers_and_parts_to_its_statement() {
    let mut client = yard();
    let post = ask(&mut client, "pick", json!({ "x": 2, "y": 3 }));
    assert_eq!(told(&post["chain"]), ["yard.ips:11 rect(x, 0, 1, 4, #00f)", "yard.ips:15 post(reach)"]);
    let statement = &post["chain"][0];
    assert_eq!((&statement["start"]["column"], &statement["end"]["column"]), (&json!(14), &json!(36)), "in UTF-16");
    assert_eq!((&post["color"], &statement["path"]), (&json!("#0000ffff"), &Value::Null));

    let lamp = ask(&mut client, "pick", json!({ "x": 6, "y": 6 }));
    assert_eq!(told(&lamp["chain"]), ["lamp.ips:4 pixel(0, 0, #ff0)", "yard.ips:17 lamp.draw(0, at = {6, 6})"]);
    assert_eq!(lamp["chain"][0]["path"], json!(client.folder.root.join("parts").join("lamp.ips")));

    assert_eq!(ask(&mut client, "pick", json!({ "x": 7, "y": 0 }))["chain"], json!([]));
    assert!(respond(&mut client, NAME, "pick", json!({ "x": 8, "y": 0 }))["error"].is_object());
}

#[test]
fn the_cursor_lights_its_statement_in_the_prop_or_in_a_part() {
    let mut client = yard();
    let lamp = json!(client.folder.root.join("parts").join("lamp.ips"));
    let mut light = |path: &Value, line: u32, column: u32| {
        ask(&mut client, "light", json!({ "cursor": { "path": path, "line": line, "column": column } }))
    };
    let soil = light(&Value::Null, 14, 7);
    assert_eq!((&soil["shows"], &soil["covered"]), (&json!(44), &json!(4)));
    assert_eq!([(7, 2), (2, 2), (7, 0)].map(|(x, y)| pixel(&soil["veil"], x, y)[3]), [0, 160, 255]);
    assert_eq!([light(&Value::Null, 14, 1), light(&Value::Null, 14, 99)], [soil.clone(), soil]);
    assert_eq!(light(&lamp, 4, 6)["shows"], 1);
    assert_eq!(light(&Value::Null, 3, 4), Value::Null);
    assert_eq!(light(&json!("elsewhere.ips"), 14, 7), Value::Null);
}

#[test]
fn stepping_shows_the_drawing_so_far() {
    let mut client = yard();
    let finished = ask(&mut client, "step", json!({}));
    assert_eq!(finished["image"], Value::Null);
    let first = ask(&mut client, "step", json!({ "statements": 1 }));
    assert_eq!(told(&first["chain"]), ["yard.ips:14 rect(0, 2, 8, 6, soil)"]);
    assert_eq!(pixel(&first["image"], 2, 3), [0x66, 0x33, 0, 0xff]);
    let second = ask(&mut client, "step", json!({ "stroke": 0, "statements": 1 }));
    assert_eq!(pixel(&second["image"], 2, 3), [0, 0, 0xff, 0xff]);
    let last = ask(&mut client, "step", json!({ "stroke": 9999, "strokes": 3 }));
    assert_eq!(last["stroke"], finished["stroke"]);
    assert_eq!(last["image"]["base64"], ask(&mut client, "view", json!({}))["frame"]["base64"]);
}

#[test]
fn a_run_that_traps_is_stepped_up_to_its_trap() {
    let mut client = yard();
    let last = ask(&mut client, "step", json!({ "statements": -1, "fuel": 500 }));
    assert_eq!(told(&last["chain"])[0], "yard.ips:11 rect(x, 0, 1, 4, #00f)");
}

#[test]
fn spending_names_the_loop_even_when_the_fuel_runs_out() {
    let mut client = yard();
    let used = ask(&mut client, "view", json!({}))["outline"]["fuel"].as_u64().unwrap();
    assert_eq!(ask(&mut client, "spending", json!({}))["total"], used);
    assert_eq!(ask(&mut client, "view", json!({ "fuel": used / 2 }))["trapped"], true);
    assert_eq!(ask(&mut client, "spending", json!({ "fuel": used / 2 }))["lines"][0]["place"]["start"]["line"], 16);
}

#[test]
fn a_pane_that_leaves_takes_its_budget_with_it() {
    let mut client = yard();
    ask(&mut client, "view", json!({ "fuel": 10 }));
    let is_about_fuel = |params: &Value| params["diagnostics"].to_string().contains("fuel");
    client.published(is_about_fuel);
    ask(&mut client, "leave", json!({}));
    client.published(|params| !is_about_fuel(params));
}

#[test]
fn a_sheet_sends_each_cell_once_and_marks_its_traps() {
    let mut client = Client::start();
    client.open(NAME, COIN);
    let (mut cells, mut known) = (Vec::<Value>::new(), Value::Null);
    loop {
        let has: Vec<&Value> = cells.iter().map(|cell| &cell["seed"]).collect();
        let sheet = ask(&mut client, "sheet", json!({ "first": 64, "known": known, "has": has }));
        cells.extend(sheet["cells"].as_array().unwrap().iter().cloned());
        known = sheet["edition"].clone();
        if sheet["done"] == true {
            break;
        }
    }
    cells.sort_by_key(|cell| cell["seed"].as_u64());
    assert!(cells.iter().map(|cell| cell["seed"].as_u64().unwrap()).eq(64..128));
    assert!(cells.iter().any(|cell| cell["trapped"] == true) && cells.iter().any(|cell| cell["trapped"] == false));
    for cell in &cells {
        let view = ask(&mut client, "view", json!({ "seed": cell["seed"] }));
        assert_eq!((&cell["trapped"], cell["image"].is_null()), (&view["trapped"], view["trapped"] == true));
    }
    client.replace(NAME, "asset");
    assert_eq!(ask(&mut client, "sheet", json!({ "first": 64 })), Value::Null);
}

#[test]
fn exports_equal_those_of_the_command_line_and_are_never_stale() {
    let mut client = yard();
    let mut export = |what: &str, name: &str| {
        let inputs = [setting("reach", "signed", "5")];
        ask(&mut client, "export", json!({ "what": what, "name": name, "first": 0, "seed": 3, "inputs": inputs }))
    };
    let (picture, sheet, compiled) =
        (export("picture", "a.png"), export("sheet", "b.png"), export("compiled", "c.iprop"));
    assert!(!client.folder.root.join("a.png").exists());
    client.folder.run(&["render", NAME, "-o", "a.png", "--seed", "3", "--input", "reach=5"]).assert(0, "");
    client.folder.run(&["render", NAME, "-o", "b.png", "--seeds", "0..64", "--input", "reach=5"]).assert(0, "");
    client.folder.run(&["build", NAME, "-o", "c.iprop"]).assert(0, "");
    let files = [&picture, &sheet, &compiled].map(|export| export["files"].as_array().unwrap().clone()).concat();
    assert_eq!(files.iter().map(|file| &file["name"]).collect::<Vec<_>>(), ["a.png", "b.png", "b.json", "c.iprop"]);
    for file in &files {
        let written = std::fs::read(client.folder.root.join(file["name"].as_str().unwrap())).unwrap();
        assert!(bytes(file) == written, "{}", file["name"]);
    }

    client.replace(NAME, &YARD.replace("post(reach)", "psot(reach)"));
    assert_eq!(ask(&mut client, "view", json!({}))["stale"], true);
    for what in ["picture", "sheet", "compiled"] {
        let refused = respond(&mut client, NAME, "export", json!({ "what": what, "name": "a.png", "first": 0 }));
        assert!(refused["error"]["message"].as_str().unwrap().contains("line 15"), "{what}");
    }
}

#[test]
fn a_compiled_prop_has_controls_and_no_source() {
    let mut client = yard();
    let compiled = ask(&mut client, "export", json!({ "what": "compiled", "name": "yard.iprop" }));
    client.folder.write("yard.iprop", bytes(&compiled["files"][0]));
    let view = respond(&mut client, "yard.iprop", "view", json!({}))["result"].clone();
    assert_eq!(view["frame"], ask(&mut client, "view", json!({}))["frame"]);
    assert_eq!(
        (&view["controls"]["hasSource"], &view["controls"]["inputs"][0]["name"]),
        (&json!(false), &json!("soil"))
    );
    let notice = respond(&mut client, "yard.iprop", "view", json!({ "fuel": 5 }))["result"]["notice"].clone();
    assert!(notice["message"].is_string() && notice["line"].is_null());
}

#[test]
fn a_frame_takes_inputs_a_size_and_fuel() {
    let mut client = yard();
    let command = json!({ "command": "retablo.preview", "arguments": [client.uri(NAME)] });
    let url = client.request("workspace/executeCommand", command)["url"].as_str().unwrap().to_owned();
    let frame = |query: &str| http::get(&format!("{url}frame.png?{query}"));
    assert!(frame("fuel=100000").head.contains("retablo-stale: false"));
    assert!(frame("fuel=5").head.contains("retablo-stale: true"));
    assert_eq!([frame("input=raech=1").status, frame("input=reach").status, frame("fuel=lots").status], [400; 3]);
    let arguments = ["render", NAME, "-o", "a.png", "--input", "reach=5", "--input", "soil=#123", "--size", "24x16"];
    client.folder.run(&arguments).assert(0, "");
    assert!(frame("input=reach=5&input=soil=%23123&size=24x16").picture() == client.folder.picture("a.png"));
}

#[test]
fn show_seed_tells_the_address_or_turns_the_pane_that_is_open() {
    let mut client = Client::start();
    client.open(PROP.name, PROP.clean);
    let url = show_seed(&mut client, 7);
    let message = client.take(|message| message["method"] == "window/showMessage");
    assert!(url.ends_with("/?seed=7") && message["params"]["message"].as_str().unwrap().ends_with(&url));

    let mut pane = served_pane(&url);
    show_seed(&mut client, 9);
    assert_eq!(pane.next("seed")["seed"], 9);
    assert!(!client.has_heard("window/showMessage") && !client.has_heard("window/showDocument"));
}

#[test]
fn show_seed_opens_the_address_in_a_client_that_can() {
    let mut client = Client::with(json!({ "capabilities": { "window": { "showDocument": { "support": true } } } }));
    client.open(PROP.name, PROP.clean);
    let url = show_seed(&mut client, 7);
    let request = client.take(|message| message["method"] == "window/showDocument");
    assert_eq!(request["params"], json!({ "uri": url, "external": true }));
}

#[test]
fn a_slow_question_does_not_hold_up_the_picture() {
    let mut client = Client::start();
    let endless = "asset A {\n  size 2x2\n  input i32 n = 0\n  draw {\n    while (n) { pixel(0, 0, #fff) }\n  }\n}\n";
    client.open(PROP.name, endless);
    let mut pane = served_pane(&show_seed(&mut client, 0));
    let inputs = [setting("n", "signed", "1")];
    let slow = json!({ "type": "spending", "inputs": inputs, "fuel": 1_000_000_000 });
    for (id, question) in [(1, slow), (2, json!({ "type": "view", "width": 1, "height": 1 }))] {
        pane.send(&json!({ "id": id, "type": "ask", "work": 0, "question": question }));
    }
    assert_eq!(pane.next("answer")["id"], 2);
}
