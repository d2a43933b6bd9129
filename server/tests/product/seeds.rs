//! Many seeds of a prop: sprite sheets, `check --seeds` and the editor's idle check.

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::samples::{MOVE, PROP};
use crate::support::{Folder, Picture};

const PEBBLE: &str = "asset Pebble {
  size 6x4
  origin 3, 4
  input i32 lean = -1
  input f32 wear = 0.6
  input color stone = #9dc
  output point top
  draw {
    x = 0 to 5
    rect(0, 2, 6, 2, stone)
    pixel(x, 1, #f00)
    top = {x + lean, wear}
  }
}
";

/// Line 6 divides by zero with one seed in 16, from 3, and line 7 leaves its list with seeds 40 and 41.
const FICKLE: &str = "asset Fickle {
  size 4x4
  input i32 bad = 3
  draw {
    heights = [1, 2]
    x = 4 / (seed % 16 - bad)
    y = heights[(seed / 2 == 20) * seed]
    pixel(x, y, #fff)
  }
}
";

const ENDLESS: &str = "asset A {\n  size 1x1\n  draw {\n    while (true) {\n      pixel(0, 0, #fff)\n    }\n  }\n}\n";

fn crop(sheet: &Picture, frame: &Value) -> Vec<u8> {
    let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| frame[key].as_u64().unwrap() as usize);
    let lines = sheet.rgba.chunks(4 * sheet.size.0 as usize).skip(y).take(h);
    lines.flat_map(|line| &line[4 * x..4 * (x + w)]).copied().collect()
}

fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap().lines().next().unwrap()
}

/// The next list that holds a message with these words.
fn list_saying(client: &mut Client, words: &str) -> Vec<Value> {
    client.published(|params| params["diagnostics"].as_array().unwrap().iter().any(|one| message(one).contains(words)))
}

fn actions_at(client: &mut Client, name: &str, line: usize) -> Value {
    let start = json!({ "line": line, "character": 0 });
    let (document, range) = (json!({ "uri": client.uri(name) }), json!({ "start": start, "end": start }));
    let asked = json!({ "textDocument": document, "range": range, "context": { "diagnostics": [] } });
    client.request("textDocument/codeAction", asked)
}

#[test]
fn each_sprite_of_a_sheet_is_what_its_seed_draws_alone() {
    let folder = Folder::new();
    folder.write("pebble.ips", PEBBLE);
    let options = "--input stone=8A7 --input lean=0X2 --size 12x8 --json";
    let ran =
        folder.run_line(&format!("render pebble.ips -o sheet.png --seeds 5..10 --columns 2 --padding 3 {options}"));
    ran.assert(0, "seeds 5 to 9");
    let (atlas, sheet) = (ran.json(), folder.picture("sheet.png"));
    assert_eq!(atlas, serde_json::from_str::<Value>(&folder.read("sheet.json")).unwrap());
    assert_eq!((sheet.size, &atlas["meta"]["size"]), ((33, 36), &json!({ "w": 33, "h": 36 })));
    let frames = atlas["frames"].as_array().unwrap();
    assert_eq!((frames.len(), &frames[3]["frame"]), (5, &json!({ "x": 18, "y": 14, "w": 12, "h": 8 })));

    let ink = |rgba: &[u8]| rgba.iter().map(|&byte| u64::from(byte)).sum::<u64>();
    let mut in_sprites = 0;
    for (seed, sprite) in (5..).zip(frames) {
        let alone = folder.run_line(&format!("render pebble.ips -o one.png --seed {seed} {options}")).json();
        assert_eq!(crop(&sheet, &sprite["frame"]), folder.picture("one.png").rgba);
        assert_eq!(
            [&sprite["seed"], &sprite["outputs"], &sprite["fuel"]],
            [&json!(seed), &alone["outputs"], &alone["fuel"]]
        );
        assert_eq!(sprite["inputs"], json!({ "lean": 2, "wear": 0.6, "stone": "#88aa77ff" }));
        assert_eq!([&sprite["origin"], &sprite["pivot"]], [&json!([3, 4]), &json!({ "x": 0.5, "y": 1 })]);
        in_sprites += ink(&folder.picture("one.png").rgba);
    }
    assert_eq!(ink(&sheet.rgba), in_sprites, "the padding is empty");
}

#[test]
fn a_range_leaves_its_end_out_unless_it_says_otherwise() {
    let folder = Folder::new();
    folder.write("pebble.ips", PEBBLE);
    let seeds = |range: &str| {
        let atlas = folder.run_line(&format!("render pebble.ips -o s.png --json --padding 0 --seeds {range}")).json();
        atlas["frames"].as_array().unwrap().iter().map(|sprite| sprite["seed"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([seeds("0..3"), seeds("0..=2")], [[0, 1, 2]; 2]);
    assert_eq!(seeds("4294967295..=4294967295"), [4294967295]);
    assert_eq!(folder.picture("s.png").size, (6, 4));
}

#[test]
fn a_sheet_that_cannot_be_made_says_why_and_leaves_no_file() {
    let folder = Folder::new();
    folder.write("fickle.ips", FICKLE);
    folder.write(MOVE.name, MOVE.clean);
    for (arguments, status, says) in [
        ("fickle.ips --seeds 4..64", 3, "with seed 19"),
        ("fickle.ips --seeds 0..2 --fuel 3", 3, "fuel"),
        ("fickle.ips --fuel 3", 3, "fuel"),
        ("fickle.ips --seeds 0..2 --input bda=1", 2, "`bad`"),
        ("fickle.ips --seeds 7..7", 2, "no seed"),
        ("fickle.ips --seeds 64", 2, "A..B"),
        ("fickle.ips --seeds 0..=4294967295", 2, "65536"),
        ("fickle.ips --seeds 0..64 --size 4000x4000", 2, "100 megapixels"),
        ("fickle.ips --seeds 0..2 --padding 4294967295", 2, "100 megapixels"),
        ("fickle.ips --seeds 0..20000 --columns 1", 2, "a side"),
        ("fickle.ips --seeds 0..2 --seed 1", 2, "--seed"),
        ("fickle.ips --columns 2", 2, "--seeds"),
        ("greeting.motion --seeds 0..2", 2, "--seeds is for props"),
        ("greeting.motion --fuel 9", 2, "--fuel is for props"),
    ] {
        folder.run_line(&format!("render -o s.png {arguments}")).assert(status, says);
        assert_eq!(folder.root.read_dir().unwrap().count(), 2, "{arguments}");
    }
}

#[test]
fn an_atlas_replaces_only_an_atlas() {
    let folder = Folder::new();
    folder.write("pebble.ips", PEBBLE);
    folder.write("pebble.json", "{\"weight\": 3}");
    folder.run_line("render pebble.ips -o pebble.png --seeds 0..2").assert(2, "pebble.json");
    assert_eq!(folder.read("pebble.json"), "{\"weight\": 3}");
    assert!(!folder.root.join("pebble.png").exists());
}

#[test]
fn a_rendered_iprop_gives_the_sheet_of_its_source() {
    let folder = Folder::new();
    folder.write("pebble.ips", PEBBLE);
    folder.write(MOVE.name, MOVE.clean);
    folder.run_line("render pebble.ips -o pebble.iprop").assert(0, "");
    folder.run_line("render pebble.ips -o a.png --seeds 0..9").assert(0, "");
    folder.run_line("render pebble.iprop -o b.png --seeds 0..9").assert(0, "");
    assert!(folder.picture("a.png") == folder.picture("b.png"));
    folder.run_line("render pebble.ips -o pebble.iprop --seed 1").assert(2, "--seed");
    folder.run_line("render greeting.motion -o a.iprop").assert(2, "props");
}

#[test]
fn check_tells_each_trap_once_and_fails_only_when_it_is_given_seeds() {
    let folder = Folder::new();
    folder.write("fickle.ips", FICKLE);
    folder.run_line("check fickle.ips --seeds 3").assert(0, "seeds 0 to 2 of 1 prop: no problems");
    folder.run_line("check fickle.ips --input bad=0").assert(0, "1 warning");
    folder.run_line("check fickle.ips --input bad=0 --seeds 1").assert(3, "1 warning");
    folder.run_line("check fickle.ips --fuel 3 --seeds 2").assert(3, "fuel");
    let ran = folder.run_line("check fickle.ips --seeds 64 --json");
    ran.assert(3, "(with seed 3), and with 3 others of seeds 0 to 63");
    let found = ran.json()["diagnostics"].as_array().unwrap().clone();
    let found: Vec<_> = found.iter().map(|one| json!([one["start"]["line"], one["seed"], one["seeds"]])).collect();
    assert_eq!(found, [json!([6, 3, [3, 19, 35, 51]]), json!([7, 40, [40, 41]])]);
}

/// The seeds of each warning that `check` gives.
fn groups(folder: &Folder, arguments: &str) -> Value {
    let found = folder.run_line(&format!("check --json {arguments}")).json();
    let traps = found["diagnostics"].as_array().unwrap().iter().filter(|one| one["code"] == "IPS-TRAP-001");
    traps.map(|trap| trap["seeds"].clone()).collect()
}

#[test]
fn a_small_budget_is_one_warning_and_each_endless_loop_another() {
    let folder = Folder::new();
    let branches = |body: &str| {
        let draw = format!("if (seed % 2 == 0) {{ {body} }}\nelse {{ {body} }}");
        format!("asset A {{\nsize 64x64\ndraw {{\n{draw}\n}}\n}}\n")
    };
    folder.write("costly.ips", branches("rect(0, 0, 64, 64, #fff)"));
    folder.write("endless.ips", branches("while (true) { pixel(0, 0, #fff) }"));
    folder.run_line("build costly.ips").assert(0, "");
    for name in ["costly.ips", "costly.iprop"] {
        assert_eq!(groups(&folder, &format!("{name} --seeds 4 --fuel 99")), json!([[0, 1, 2, 3]]), "{name}");
    }
    assert_eq!(groups(&folder, "endless.ips --seeds 4 --fuel 99"), json!([[0, 2], [1, 3]]));
}

#[test]
fn two_places_inside_one_part_are_two_warnings() {
    let folder = Folder::new();
    folder.write("part.ips", "asset P {\nsize 1x1\ndraw {\npixel(1 / seed, 1 / (seed - 1), #fff)\n}\n}\n");
    folder.write(
        "a.ips",
        "import part from \"part.ips\"\nasset A {\nsize 1x1\ndraw {\npart.draw(seed, at = {0, 0})\n}\n}\n",
    );
    folder.run_line("build a.ips").assert(0, "");
    for name in ["a.ips", "a.iprop"] {
        assert_eq!(groups(&folder, &format!("{name} --seeds 3")), json!([[0], [1]]), "{name}");
    }
}

#[test]
fn hints_are_told_by_check_alone() {
    let folder = Folder::new();
    folder.write("a.ips", PEBBLE.replace("x = 0 to 5", "x = 0 to 5; spare = 1"));
    folder.run_line("check a.ips").assert(0, "IPS-HINT-001");
    let ran = folder.run_line("render a.ips -o a.png");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

#[test]
fn check_gives_each_file_of_a_folder_the_flags_that_fit_it() {
    let folder = Folder::new();
    folder.write("fickle.ips", FICKLE);
    folder.write(PROP.name, PROP.clean);
    folder.write(MOVE.name, MOVE.clean);
    folder.run_line("check . --seeds 40 --input bad=16").assert(0, "3 files, with seeds 0 to 39 of 2 props");
    folder.run_line("check . --input bda=16").assert(2, "`bda`");
    folder.run_line("check . --input bad=red").assert(2, "fickle.ips: input `bad`");
    folder.run_line("check fickle.ips --input bda=16").assert(2, "`bad`");
    folder.run_line("check greeting.motion --seeds 4").assert(2, "--seeds is for props");
    folder.run_line("check . --seeds 0").assert(2, "from 1");
}

#[test]
fn an_idle_editor_warns_of_other_seeds_until_they_are_cured() {
    let mut client = Client::start();
    client.open("a.ips", FICKLE);
    assert_eq!(client.diagnostics(), [] as [Value; 0]);
    let warnings = client.diagnostics_when("a.ips", 2);
    assert!(message(&warnings[0]).ends_with("(with seed 3), and with 3 others of seeds 0 to 63"), "{warnings:?}");
    assert!(message(&warnings[1]).ends_with("(with seed 40), and with 1 other of seeds 0 to 63"), "{warnings:?}");

    client.replace("a.ips", &format!("// ñ\n{FICKLE}"));
    let lines: Vec<_> = client.diagnostics().iter().map(|one| one["range"]["start"]["line"].clone()).collect();
    assert_eq!(lines, [6, 7]);
    let actions = actions_at(&mut client, "a.ips", 7);
    assert_eq!(actions[0]["title"], "Show seed 40 in the preview");
    assert_eq!(actions[0]["command"]["command"], "retablo.showSeed");
    assert_eq!(actions[0]["command"]["arguments"], json!([client.uri("a.ips"), 40]));

    client.replace("a.ips", &format!("// ñ\n{}", FICKLE.replace("bad = 3", "bad = 16")));
    assert!(message(&client.diagnostics_when("a.ips", 1)[0]).contains("seed 40"));
}

#[test]
fn the_trap_of_the_seed_on_show_is_not_told_twice() {
    let mut client = Client::start();
    client.open("a.ips", &FICKLE.replace("bad = 3", "bad = 0"));
    assert_eq!(list_saying(&mut client, "(with seed 0), and with 3 others").len(), 2);
}

#[test]
fn an_endless_loop_ends_the_idle_check_early() {
    let mut client = Client::start();
    client.open("a.ips", ENDLESS);
    assert_eq!(list_saying(&mut client, "and with 3 others of seeds 0 to 3").len(), 1);
}

#[test]
fn a_setting_says_how_many_seeds_an_idle_editor_tries() {
    let mut client =
        Client::with(json!({ "capabilities": {}, "initializationOptions": { "ips": { "idleSeeds": 10 } } }));
    client.open("a.ips", FICKLE);
    assert!(message(&client.diagnostics_when("a.ips", 1)[0]).ends_with("(with seed 3)"));
    let set = |client: &mut Client, count: u32| {
        let settings = json!({ "retablo": { "ips": { "idleSeeds": count } } });
        client.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    };
    set(&mut client, 400);
    list_saying(&mut client, "and with 24 others of seeds 0 to 399");
    set(&mut client, 0);
    client.diagnostics_when("a.ips", 0);
}
