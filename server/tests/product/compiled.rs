//! `.iprop` files with no source: opening them, and the three tools.
//!
//! The files in `stored/` stand for those that users keep. They are never built again.

use std::fs;

use serde_json::{Value, json};

use crate::previewing::preview;
use crate::support::client::Client;
use crate::support::{Folder, Picture, eventually, http};

const PLAIN: &[u8] = include_bytes!("stored/plain.iprop");
const COMPRESSED: &[u8] = include_bytes!("stored/compressed.iprop");
const DEBUG: &[u8] = include_bytes!("stored/debug.iprop");
const SEED_7: &[u8] = include_bytes!("stored/seed-7.png");
const BANNER: &str = include_str!("stored/banner.ips");
const STUD: &str = include_str!("stored/parts/stud.ips");

fn holding(bytes: &[u8]) -> Folder {
    let folder = Folder::new();
    folder.write("a.iprop", bytes);
    folder
}

/// Runs a command line that has no quotes.
/// With the first `old` replaced by as many bytes.
fn patched(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).expect("the bytes are there");
    [&bytes[..at], &new[..old.len()], &bytes[at + old.len()..]].concat()
}

/// The one instruction `i32.div_s` of the stored files, in `stripe`.
const DIVIDE: &[u8] = &[0x23, 0, 0, 0];

#[test]
fn stored_files_draw_for_ever_what_they_drew() {
    let expected = json!({
        "seed": 7, "width": 24, "height": 16, "origin": [12, 15], "fuel": 709,
        "outputs": {
            "field": [2, 2, 20, 12],
            "knots": [[5, 3.5], [9.333333, 3.5], [13.666667, 3.5], [18, 3.5]],
            "stud.head": [9.5, 10.5, 1],
        },
    });
    for bytes in [PLAIN, COMPRESSED, DEBUG] {
        let folder = holding(bytes);
        folder.run_line("ipval a.iprop").assert(0, "a.iprop: valid");
        folder.run_line("check a.iprop").assert(0, "no problems");
        assert_eq!(folder.run_line("ipgen a.iprop --seed 7 -o a.png").json(), expected);
        let rendered = folder.run_line("render a.iprop --seed 7 -o b.png --json").json();
        assert_eq!((&rendered["outputs"], &rendered["fuel"]), (&expected["outputs"], &expected["fuel"]));
        assert!(
            folder.picture("a.png") == Picture::decode(SEED_7) && folder.picture("b.png") == folder.picture("a.png")
        );
    }
}

#[test]
fn inputs_and_a_size_work_as_they_do_on_the_source() {
    let folder = holding(COMPRESSED);
    folder.write("src/banner.ips", BANNER);
    folder.write("src/parts/stud.ips", STUD);
    let inputs = "--seed 3 --size 48x24 --input cloth=#248 --input sag=4 --input folds=5 --input shift=-2";
    let source = folder.run_line(&format!("render src/banner.ips -o source.png --json {inputs}")).json();
    let uniforms = inputs.replace("--input", "--uniform").replace("=-2", "=4294967294");
    for line in [format!("render a.iprop -o a.png --json {inputs}"), format!("ipgen a.iprop {uniforms} -o a.png")] {
        assert_eq!(folder.run_line(&line).json()["outputs"], source["outputs"]);
        assert!(folder.picture("a.png") == folder.picture("source.png"));
    }
    folder.run_line("ipgen a.iprop --uniform fold=1 -o b.png").assert(2, "did you mean `folds`?");
    folder.run_line("ipgen a.iprop --uniform folds=x -o b.png").assert(2, "from -2147483648 to 4294967295");
    folder.run_line("ipgen a.iprop -o a.iprop").assert(2, "must be a .png");
    folder.run_line("render a.iprop -o b.png --fuel 10").assert(3, "fuel exhausted");
}

#[test]
fn a_trap_names_its_line_or_else_its_instruction() {
    let places = [
        (DEBUG, "at line 20 of banner.ips)\n  called from line 25 of banner.ips\n"),
        (PLAIN, "at instruction 2 of function 2 `stripe`)\n  called from instruction "),
    ];
    for (bytes, place) in places {
        let folder = holding(bytes);
        let says = format!("a.iprop: error[IPS-TRAP-001]: divide by zero (with seed 4, {place}");
        folder.run_line("ipgen a.iprop --seed 4 --uniform folds=0 -o a.png").assert(3, &says);
        folder.run_line("render a.iprop --seed 4 --input folds=0 -o a.png").assert(3, &says);
        assert!(!folder.root.join("a.png").exists());
    }
}

#[test]
fn what_is_no_sound_iprop_is_an_error_that_says_why() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let cases: [(&[u8], &str, &str); 9] = [
        (b"", "SRC-003", "empty"),
        (pointer, "SRC-003", "Git LFS pointer"),
        (BANNER.as_bytes(), "SRC-003", "text, not a compiled .iprop"),
        (SEED_7, "IPS-LOAD-001", "not an .iprop"),
        (&PLAIN[..10], "IPS-LOAD-001", "damaged: the data is cut short (in the header, at byte 8)"),
        (&COMPRESSED[..COMPRESSED.len() - 1], "IPS-LOAD-001", "at byte 24"),
        (&patched(PLAIN, DIVIDE, &[0x43, 0, 0, 0]), "IPS-LOAD-001", "in function 2, at instruction 2"),
        (&patched(PLAIN, DIVIDE, &[0xDF, 0, 0, 0]), "IPS-LOAD-002", "version"),
        (&patched(PLAIN, b"IPRP\0\0\0\0", b"IPRP\0\0\x06\0"), "IPS-LOAD-002", "before 0.7"),
    ];
    for (bytes, code, says) in cases {
        let folder = holding(bytes);
        for line in ["check .", "ipval a.iprop", "ipdis a.iprop", "ipgen a.iprop -o a.png", "render a.iprop -o a.png"] {
            folder.run_line(line).assert(1, says);
        }
        let report = folder.run_line("check a.iprop --json --fix").json();
        let [found] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
        let start = json!({ "line": 1, "column": 1 });
        assert_eq!((&found["code"], &found["start"], &found["end"]), (&json!(code), &start, &start));
        assert_eq!(fs::read(folder.root.join("a.iprop")).unwrap(), bytes);
        folder.run(&["explain", code]).assert(0, code);
    }
}

#[test]
fn a_binary_named_as_a_source_is_told_and_the_tools_take_any_name() {
    let folder = Folder::new();
    folder.write("a.ips", PLAIN);
    folder.run_line("check a.ips").assert(1, "SRC-003]: it is a compiled .iprop, not a source");
    folder.run_line("fmt a.ips").assert(2, "rename it");
    folder.run_line("ipval a.ips").assert(0, "valid");
    folder.run_line("ipval b.iprop").assert(2, "cannot read b.iprop: it does not exist");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::new();
    fs::File::create(folder.root.join("a.iprop")).unwrap().set_len((128 << 20) + 1).unwrap();
    folder.run_line("check a.iprop").assert(1, "SRC-002]: it is over the limit of 128 MiB");
}

#[test]
fn commands_that_need_text_pass_over_it_or_say_why_not() {
    let folder = holding(&PLAIN[..30]);
    folder.write("stud.ips", STUD);
    folder.run_line("fmt .").assert(0, "");
    folder.run_line("build .").assert(0, "");
    for line in ["fmt a.iprop", "build a.iprop", "explain a.iprop:1"] {
        folder.run_line(line).assert(2, "a.iprop: it is already compiled");
    }
    assert_eq!(fs::read(folder.root.join("a.iprop")).unwrap(), &PLAIN[..30]);
}

#[test]
fn a_listing_quotes_only_the_sources_that_are_unchanged() {
    let folder = holding(DEBUG);
    assert!(!folder.run_line("ipdis a.iprop").stdout.contains("banner.ips:"));
    folder.run_line("ipdis a.iprop --source").assert(0, "; banner.ips:20\n");
    folder.write("banner.ips", format!("\u{feff}{}", BANNER.replace('\n', "\r\n")));
    folder.write("parts/stud.ips", STUD.replace("#d5d8dc", "#000000"));
    let listed = folder.run_line("ipdis a.iprop --source");
    for says in
        ["; banner.ips:20: return width / count\n", "; parts/stud.ips:8\n", "stud.ips is not quoted: it has changed"]
    {
        listed.assert(0, says);
    }
    holding(PLAIN).run_line("ipdis a.iprop --source").assert(0, "no line map");
}

#[test]
fn a_listing_reads_no_source_outside_its_folder() {
    let folder = Folder::new();
    folder.write("in/a.iprop", patched(DEBUG, b"banner.ips", b"../ner.ips"));
    folder.write("ner.ips", BANNER);
    let listed = folder.run_line("ipdis in/a.iprop --source");
    listed.assert(0, "../ner.ips is not quoted: only a .ips in the folder");
    assert!(!listed.stdout.contains("width / count"));
}

#[test]
fn names_reach_the_terminal_escaped() {
    let names: [(&[u8], &str); 4] = [
        (b"cloth", "\x1b[31m"),
        (b"knots", "\u{9b}\u{202e}"),
        (b"stripe", "\x1b]0;x\x07"),
        (b"banner", "\x1b[2J\r\x08"),
    ];
    let folder = holding(&names.iter().fold(DEBUG.to_vec(), |bytes, (old, new)| patched(&bytes, old, new.as_bytes())));
    for (line, status) in [
        ("ipdis a.iprop --source", 0),
        ("ipgen a.iprop -o a.png", 0),
        ("render a.iprop -o a.png --json", 0),
        ("ipgen a.iprop -o a.png --uniform unknown=1", 2),
        ("ipgen a.iprop -o a.png --uniform folds=0", 3),
    ] {
        let ran = folder.run_line(line);
        ran.assert(status, "\\u");
        let said = ran.stdout + &ran.stderr;
        assert!(!said.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{line}: {said:?}");
    }
}

#[test]
fn the_preview_follows_the_file_through_damage() {
    let folder = holding(PLAIN);
    let (_process, url) = preview(&folder, "a.iprop");
    let frame = || http::get(&format!("{url}frame.png?seed=7"));
    assert!(frame().picture() == Picture::decode(SEED_7));
    folder.write("a.iprop", &PLAIN[..99]);
    eventually(|| frame().head.contains("retablo-stale: true"));
    folder.write("a.iprop", patched(PLAIN, &[0xb0, 0x3a, 0x2e, 0xff], &[0, 0, 0xff, 0xff]));
    eventually(|| frame().picture() != Picture::decode(SEED_7));
}

#[test]
fn an_editor_previews_it_without_opening_it() {
    let mut client = Client::start();
    client.folder.write("a.iprop", COMPRESSED);
    let uri = client.uri("a.iprop");
    let answer =
        client.request("workspace/executeCommand", json!({ "command": "retablo.preview", "arguments": [uri] }));
    let frame = http::get(&format!("{}frame.png?seed=7", answer["url"].as_str().unwrap()));
    assert!(frame.picture() == Picture::decode(SEED_7));

    let request = json!({ "uri": uri, "question": { "type": "view", "width": 160, "height": 90 } });
    assert_eq!(client.request("retablo/ask", request.clone())["notice"], Value::Null);
    client.folder.write("a.iprop", "");
    client.take(|message| message["method"] == "retablo/changed");
    let notice = &client.request("retablo/ask", request)["notice"];
    assert!(notice["message"].as_str().unwrap().contains("empty") && notice["line"].is_null(), "{notice}");
}

#[test]
fn the_gallery_shows_a_build_only_where_its_source_is_not() {
    let folder = holding(PLAIN);
    folder.write("stud.ips", STUD);
    folder.write("stud.iprop", PLAIN);
    let (_process, url) = preview(&folder, ".");
    let mut gallery = http::Pane::open(&url);
    gallery.send(&json!({ "id": 1, "type": "gallery" }));
    let answer = gallery.next("answer");
    let names: Vec<&Value> = answer["result"]["works"].as_array().unwrap().iter().map(|work| &work["name"]).collect();
    assert_eq!(names, ["a.iprop", "stud.ips"]);
}
