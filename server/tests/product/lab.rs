//! The questions that the pane of a move or a scene asks.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::{Picture, http};

const NAME: &str = "lab.motion";
const SALUTE: &str = "define salute(side = right, high = 90, low = 10 cm):
  raise side arm out high over 0.4 s
  squat low over 0.2 s
wait 1
salute
";
const SCENE: &str = "cast:
  sam = sam at 0 0
  rex = dog at 2 0
together:
  sam:
    wait 1
    head:
      nod head down 200 over 0.5 s
  rex:
    repeat 2:
      wait 0.25
wait 0.5
";

fn open(text: &str) -> Client {
    let mut client = Client::start();
    client.folder.write(NAME, text);
    client.open(NAME, &text.replace('\n', "\r\n"));
    client
}

#[track_caller]
fn ask(client: &mut Client, topic: &str, mut question: Value) -> Value {
    (question["type"], question["width"], question["height"]) = (topic.into(), 96.into(), 96.into());
    client.request("retablo/ask", json!({ "uri": client.uri(NAME), "question": question }))
}

fn bytes(holder: &Value) -> Vec<u8> {
    STANDARD.decode(holder["base64"].as_str().unwrap()).unwrap()
}

fn frame(client: &mut Client, question: Value) -> Picture {
    Picture::decode(&bytes(&ask(client, "view", question)["frame"]))
}

/// Each lane's name, and the lines of the text in each of its rows.
fn lanes(outline: &Value) -> Value {
    let each =
        |list: &Value, map: &dyn Fn(&Value) -> Value| list.as_array().unwrap().iter().map(map).collect::<Value>();
    let line = |cue: &Value| outline["lines"][cue[0].as_u64().unwrap() as usize]["start"]["line"].clone();
    each(&outline["lanes"], &|lane| {
        json!([lane["character"], lane["track"], each(&lane["rows"], &|row| each(row, &line))])
    })
}

#[test]
fn each_character_and_track_has_a_lane_and_a_warning_is_on_its_line() {
    let outline = &ask(&mut open(SCENE), "view", json!({}))["outline"];
    let expected =
        json!([[null, null, [[12]]], ["sam", null, [[6]]], ["sam", "head", [[8]]], ["rex", null, [[11, 11]]]]);
    assert_eq!(lanes(outline), expected);
    let warned = outline["lines"].as_array().unwrap().iter().filter(|line| !line["warning"].is_null());
    assert_eq!(warned.map(|line| &line["start"]["line"]).collect::<Vec<_>>(), [8]);
}

#[test]
fn what_a_call_plays_lies_below_it() {
    let view = ask(&mut open(SALUTE), "view", json!({}));
    assert_eq!(lanes(&view["outline"]), json!([["person", null, [[4, 5], [2, 3]]]]));
}

#[test]
fn an_orbit_starts_from_the_works_own_camera_and_each_lens_shows() {
    let mut client = open(SALUTE);
    let view = ask(&mut client, "view", json!({ "at": 1.2 }));
    let own = Picture::decode(&bytes(&view["frame"]));
    let mut differing = |lens: Value| {
        let other = frame(&mut client, json!({ "at": 1.2, "lens": lens }));
        own.rgba.iter().zip(&other.rgba).filter(|(a, b)| a.abs_diff(**b) > 8).count()
    };
    assert!(differing(json!({ "view": view["frame"]["camera"] })) < 10);
    let side = json!({ "view": { "around": -90, "above": 5, "zoom": 1 } });
    for lens in [side, json!({ "onionSkin": true }), json!({ "balance": true })] {
        assert!(differing(lens.clone()) >= 10, "{lens}");
    }
}

#[test]
fn a_limb_is_traced_to_the_line_that_moved_it() {
    let mut client = open("raise left arm out 90\nraise right arm out 90\n");
    let lens = json!({ "view": { "around": 0, "above": 5, "zoom": 1 } });
    let mut lines_at = |x: u32| {
        let mut trace = |y: u32| ask(&mut client, "trace", json!({ "at": 0.6, "x": x, "y": y, "lens": lens }));
        let mut lines: Vec<_> = (0..60).filter_map(|y| trace(y)["start"]["line"].as_u64()).collect();
        lines.dedup();
        lines
    };
    assert_eq!([lines_at(1), lines_at(30), lines_at(66)], [vec![], vec![2], vec![1]]);
}

#[test]
fn a_define_plays_alone_with_the_values_that_still_fit() {
    let mut client = open(SALUTE);
    let parameters = json!([
        { "name": "side", "kind": "side", "value": "right" },
        { "name": "high", "kind": "number", "value": "90" },
        { "name": "low", "kind": "length", "value": "10 cm" },
    ]);
    assert_eq!(ask(&mut client, "view", json!({}))["repertoire"]["excerpts"][0]["parameters"], parameters);
    let with = |name: &str, kind: &str, value: &str| {
        let arguments = json!([{ "name": name, "kind": kind, "value": value }]);
        json!({ "at": 0.4, "casting": { "excerpt": "salute", "arguments": arguments } })
    };
    let own = frame(&mut client, with("side", "side", "right"));
    assert!(own != frame(&mut client, with("side", "side", "left")));
    assert!(own == frame(&mut client, with("gone", "number", "1")));
    assert!(own == frame(&mut client, with("high", "word", "ball")));

    let refused = ask(&mut client, "view", with("high", "number", "left"));
    assert!(refused["stale"] == true && refused["notice"]["severity"] == "error" && refused["repertoire"].is_object());

    let mut length = |text: &str| {
        client.replace(NAME, text);
        (ask(&mut client, "view", with("high", "number", "45"))["outline"]["length"].as_f64().unwrap() * 10.0).round()
    };
    assert_eq!([length(SALUTE), length(&SALUTE.replace("salute", "greet")), length(SALUTE)], [6.0, 16.0, 6.0]);
}

#[test]
fn the_warnings_of_another_body_stay_in_the_pane() {
    let mut client = open("squat 10 cm\n");
    let view = ask(&mut client, "view", json!({ "casting": { "body": "gull" } }));
    assert!(view["notice"]["message"].as_str().unwrap().contains("gull"), "{}", view["notice"]);
    client.replace(NAME, "squat 10 cm\nnod head down 200\n");
    let version = client.version;
    let found = client.published(|params| params["version"] == version && params["diagnostics"] != json!([]));
    assert_eq!(found.iter().map(|one| &one["code"]).collect::<Vec<_>>(), ["MOT-103"]);
}

#[test]
fn exports_and_frames_equal_what_render_writes() {
    let text = "cast:\n  sam = sam at 0 0\n  rex = dog at 2 0\nsam: nod head down 20 over 0.08 s\n";
    let mut client = open(text);
    let lens = json!({ "view": { "around": -90, "above": 5, "zoom": 1 } });
    let mut export = |what: &str, name: &str| {
        ask(&mut client, "export", json!({ "what": what, "name": name, "at": 0.05, "lens": lens }))["files"].clone()
    };
    let (pose, skeletons, gif) =
        (export("picture", "a.png"), export("skeletons", "a.bvh"), export("animation", "a.gif"));
    assert!(bytes(&gif[0]).starts_with(b"GIF89a"));

    client.folder.run(&["render", NAME, "-o", "a.bvh"]).assert(0, "");
    assert_eq!([&skeletons[0]["name"], &skeletons[1]["name"]], ["a-sam.bvh", "a-rex.bvh"]);
    assert!(bytes(&skeletons[1]) == client.folder.read("a-rex.bvh").as_bytes());

    client.folder.run(&["render", NAME, "-o", "a.png", "--at", "0.05", "--view", "side"]).assert(0, "");
    assert!(Picture::decode(&bytes(&pose[0])) == client.folder.picture("a.png"));
    let command = json!({ "command": "retablo.preview", "arguments": [client.uri(NAME)] });
    let url = client.request("workspace/executeCommand", command)["url"].as_str().unwrap().to_owned();
    assert!(http::get(&format!("{url}frame.png?at=0.05&view=side")).picture() == client.folder.picture("a.png"));
    assert_eq!(http::get(&format!("{url}frame.png?view=under")).status, 400);
}

#[test]
fn the_head_of_a_block_has_the_moment_of_its_end() {
    let mut client = open(&format!("{SCENE}\n# The end.\n"));
    let mut moment =
        |line: u32| ask(&mut client, "moment", json!({ "cursor": { "line": line, "column": 1 } })).as_f64();
    for (line, end) in [(5, 1.0), (10, 0.5)] {
        assert!((moment(line).unwrap() - end).abs() < 0.01, "line {line}");
    }
    assert_eq!([0, 13, 14, 99].map(moment), [None; 4]);
    let define = ask(&mut open(SALUTE), "moment", json!({ "cursor": { "line": 1, "column": 1 } }));
    assert!(define.as_f64().is_some_and(|at| (1.0..=1.6).contains(&at)), "{define}");
}
