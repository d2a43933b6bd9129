//! `build` and `ipc`.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::Folder;

const LEAF: &str = "asset Leaf {\n  size 4x4\n  input color tint = #4a4\n  draw { rect(0, 0, 1 to 4, 2, tint) }\n}\n";
const TREE: &str =
    "import leaf from \"parts/leaf.ips\"\nasset Tree {\n  size 8x8\n  draw { leaf.draw(seed, at = {2, 2}) }\n}\n";
const FAULTY: &str = "asset Faulty {\n  size 4x4\n  draw { x = 1.0; x = min(1, 2) }\n}\n";

fn orchard() -> Folder {
    let folder = Folder::new();
    folder.write("props/tree.ips", TREE);
    folder.write("props/parts/leaf.ips", LEAF);
    folder
}

fn names(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.root.join(name)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The diagnostics, once the rest of the report agrees with `exit`.
#[track_caller]
fn diagnostics(folder: &Folder, arguments: &[&str], exit: i32) -> Vec<Value> {
    let ran = folder.run(&[&["ipc"], arguments, &["--diagnostics=json"]].concat());
    let report = ran.json();
    let status = ["ok", "invalid_source", "cli_error"][exit as usize];
    assert_eq!((ran.status, report["status"].as_str(), ran.stderr.as_str()), (exit, Some(status), ""), "{report}");
    assert_eq!((&report["schema_version"], &report["language_version"]), (&json!(1), &json!({"major": 0, "minor": 7})));
    let found = report["diagnostics"].as_array().unwrap().clone();
    assert!(found.iter().all(|diagnostic| diagnostic.as_object().unwrap().len() == 13), "{report}");
    found
}

fn covered<'a>(bytes: &'a [u8], range: &Value) -> &'a [u8] {
    let offset = |end: &str| range[end]["byte_offset"].as_u64().unwrap() as usize;
    &bytes[offset("start")..offset("end")]
}

#[test]
fn a_built_prop_draws_what_its_source_does() {
    let folder = orchard();
    folder.run(&["build", "props/tree.ips"]).assert(0, "Built 1 prop.");
    folder.run(&["render", "props/tree.ips", "-o", "a.png", "--seed", "5"]).assert(0, "");
    folder.run(&["render", "props/tree.iprop", "-o", "b.png", "--seed", "5"]).assert(0, "");
    assert!(folder.picture("a.png") == folder.picture("b.png"));
}

#[test]
fn the_bytes_depend_on_neither_the_command_the_folder_nor_the_way_of_saving() {
    let (folder, elsewhere) = (orchard(), orchard());
    elsewhere.write("props/tree.ips", format!("\u{feff}{}", TREE.replace('\n', "\r\n")));
    for flags in [&[][..], &["--debug"], &["--no-opt", "--no-compress"]] {
        folder.run(&[&["build", "props/tree.ips", "-o", "a.iprop"], flags].concat()).assert(0, "");
        elsewhere.run(&[&["ipc", "props/tree.ips", "--output", "a.iprop"], flags].concat()).assert(0, "");
        assert_eq!(folder.bytes("a.iprop"), elsewhere.bytes("a.iprop"));
    }
}

#[test]
fn a_folder_is_mirrored_past_its_faults_and_unchanged_outputs_are_left_alone() {
    let folder = orchard();
    folder.write("props/faulty.ips", FAULTY);
    folder.write("props/user.ips", "import part from \"faulty.ips\" asset User { size 1x1 draw {} }");
    folder.write("props/wave.motion", "");
    let ran = folder.run(&["build", "props", "-o", "out/game"]);
    ran.assert(1, "Built 2 props; 2 failed.");
    assert_eq!(ran.stderr.matches("[IPS-TYPE-001]").count(), 1);
    assert_eq!(names(&folder, "out/game"), ["parts", "tree.iprop"]);
    let modified = || fs::metadata(folder.root.join("out/game/parts/leaf.iprop")).unwrap().modified().unwrap();
    let before = modified();
    folder.write("props/tree.ips", TREE.replace("8x8", "9x9"));
    folder.run(&["build", "props", "-o", "out/game"]).assert(1, "Built 2 props (1 unchanged); 2 failed.");
    assert_eq!(modified(), before);
}

#[test]
fn build_refuses_what_would_lose_a_file() {
    let folder = orchard();
    folder.write("other/tree.ips", LEAF);
    for output in ["props/tree.ips", "props/parts/leaf.ips", "other/tree.ips"] {
        folder.run(&["build", "props/tree.ips", "-o", output]).assert(2, "source");
    }
    assert_eq!([folder.read("props/tree.ips"), folder.read("other/tree.ips")], [TREE, LEAF]);
    folder.write("tree.png", "a picture");
    folder.run(&["build", "props/tree.ips", "-o", "tree.png"]).assert(2, "`render`");
    assert_eq!(folder.read("tree.png"), "a picture");
    folder.run(&["build", "props", "other", "-o", "out"]).assert(2, "would go there");
    folder.run(&["build", "props", "-o", "all.iprop"]).assert(2, "need a folder");
    folder.run(&["build", "props/tree.ips", "-o", "nowhere/a.iprop"]).assert(2, "its folder does not exist");
    folder.run(&["build", "gone.ips", "other"]).assert(2, "Built 1 prop; 1 failed.");
}

#[test]
fn ipc_writes_only_what_it_is_asked_for() {
    let folder = orchard();
    folder.write("props/tree.ips", TREE.replace("draw {", "draw { unused = 20 + int(unit() * 11)"));
    assert!(diagnostics(&folder, &["props/tree.ips", "--check"], 0).is_empty());
    diagnostics(&folder, &["props/tree.ips", "--format", "props/a.ips", "--format-only"], 0);
    assert_eq!(names(&folder, "props"), ["a.ips", "parts", "tree.ips"]);
    diagnostics(&folder, &["props/tree.ips", "--format", "b.ips"], 0);
    assert!(folder.read("b.ips").starts_with("import leaf from \"props/parts/leaf.ips\"\n"));
    diagnostics(&folder, &["b.ips"], 0);
    assert_eq!(folder.bytes("b.iprop"), folder.bytes("props/tree.iprop"));
}

#[test]
fn the_last_of_debug_and_strip_wins() {
    let folder = orchard();
    let built = |flags: &[&str]| {
        diagnostics(&folder, &[&["props/tree.ips"], flags].concat(), 0);
        folder.bytes("props/tree.iprop")
    };
    assert_eq!(built(&["--debug", "--strip"]), built(&[]));
    assert_eq!(built(&["--debug", "--strip", "--debug"]), built(&["--debug"]));
    assert_ne!(built(&["--debug"]), built(&[]));
}

#[test]
fn an_error_is_placed_in_the_real_bytes_of_its_own_file() {
    let folder = orchard();
    let saved = format!("\u{feff}// 😀\r\n{}", FAULTY.replace("draw", "/* ñ */\tdraw").replace('\n', "\r\n"));
    folder.write("props/parts/leaf.ips", &saved);
    let [found] = &diagnostics(&folder, &["props/tree.ips"], 1)[..] else { panic!("one error") };
    assert_eq!(found["file"].as_str().unwrap().replace('\\', "/"), "props/parts/leaf.ips");
    let told = ["code", "stage", "severity", "expected_type", "actual_type"].map(|key| found[key].as_str().unwrap());
    assert_eq!(told, ["IPS-TYPE-001", "typing", "error", "f32", "i32"]);
    assert_eq!(covered(saved.as_bytes(), &found["range"]), b"min(1, 2)");
    assert_eq!(found["location"], json!({"line": 4, "column": 31}));
    assert_eq!(found["source_id"], format!("sha256:{:x}", Sha256::digest(&saved)));
    assert_eq!(names(&folder, "props"), ["parts", "tree.ips"]);
    let ran = folder.run(&["ipc", "props/tree.ips"]);
    ran.assert(1, "leaf.ips:4:31");
    assert_eq!(ran.stdout, "");
}

#[test]
fn fixes_and_suggestions_are_data() {
    let folder = Folder::new();
    let text = "asset A {\r\n  size 1x1\r\n  input u32 a = -1\r\n  draw { pixle(0, 0, #fff) }\r\n}\r\n";
    folder.write("a.ips", text);
    let found = diagnostics(&folder, &["a.ips", "--check"], 1);
    let fix = &found[0]["fix_its"][0];
    assert_eq!(found[0]["code"], "IPS-TYPE-004");
    assert_eq!((covered(text.as_bytes(), &fix["range"]), &fix["replacement"]), (&b"u32"[..], &json!("i32")));
    assert_eq!(fix["source_id"], found[0]["source_id"]);
    assert_eq!(found[1]["suggestions"][0], "pixel");
}

#[test]
fn each_cause_has_its_code_and_its_file() {
    let folder = orchard();
    let first = |leaf: &[u8]| {
        folder.write("props/parts/leaf.ips", leaf);
        let [found] = &diagnostics(&folder, &["props/tree.ips"], 1)[..] else { panic!("one error") };
        assert!(found["file"].as_str().unwrap().ends_with("leaf.ips"));
        let text = |key: &str| found[key].as_str().unwrap().to_owned();
        (text("code") + " " + &text("stage"), covered(leaf, &found["range"]).to_vec())
    };
    let importing = |path: &str| format!("import a from \"{path}\"\n{LEAF}").into_bytes();
    assert_eq!(first(b"// a\r\n// \xf1o"), ("IPS-LEX-001 lex".to_owned(), b"\xf1".to_vec()));
    assert_eq!(first(b"asset A { size 1x1 draw { a = #ff\n b = #f } }").0, "IPS-LEX-002 lex");
    assert_eq!(first(b"asset A { size 1x1 draw { a = b\n c = (1 } }").0, "IPS-PARSE-001 parse");
    assert_eq!(first(&importing("../tree.ips")), ("IPS-IMPORT-001 import".to_owned(), b"\"../tree.ips\"".to_vec()));
    assert_eq!(first(&importing("gone.ips")).0, "IPS-IO-001 io");
    let missing = &diagnostics(&folder, &["gone.ips"], 1)[0];
    assert_eq!(
        [&missing["file"], &missing["range"], &missing["source_id"]],
        [&json!("gone.ips"), &Value::Null, &Value::Null]
    );
}

#[test]
fn at_most_twenty_diagnostics_are_told() {
    let folder = Folder::new();
    folder.write("a.ips", format!("asset A {{ size 1x1 draw {{ {} }} }}", "pixel(0.5, 0, #fff)\n".repeat(30)));
    assert_eq!(diagnostics(&folder, &["a.ips"], 1).len(), 20);
    folder.run(&["ipc", "a.ips"]).assert(1, "10 more diagnostics");
}

#[test]
fn wrong_usage_is_json_too_and_touches_nothing() {
    let folder = orchard();
    fs::hard_link(folder.root.join("props/tree.ips"), folder.root.join("alias")).unwrap();
    let misuses: [&[&str]; 11] = [
        &["--wat"],
        &["second.ips"],
        &["--check", "-o", "a.iprop"],
        &["--check", "--format", "a.ips"],
        &["--format-only"],
        &["--format-only", "--format", "a.ips", "-o", "a.iprop"],
        &["--format", "props/parts/../tree.ips"],
        &["--format", "props/parts/leaf.ips"],
        &["--format", "alias"],
        &["--format", "a", "-o", "./a"],
        &["-o", "alias"],
    ];
    for misuse in misuses {
        let arguments = [&["props/tree.ips"], misuse].concat();
        let found = diagnostics(&folder, &arguments, 2);
        assert_eq!([&found[0]["code"], &found[0]["location"]], [&json!("IPS-CLI-001"), &Value::Null]);
        assert_eq!(folder.run(&[&["ipc"], &arguments[..]].concat()).status, 2);
    }
    diagnostics(&folder, &[], 2);
    assert_eq!(names(&folder, "."), ["alias", "props"]);
    assert_eq!([folder.read("alias"), folder.read("props/parts/leaf.ips")], [TREE, LEAF]);
}

#[test]
fn a_failure_keeps_the_earlier_canonical_file() {
    let folder = orchard();
    folder.write("faulty.ips", FAULTY);
    folder.write("kept.ips", "earlier");
    diagnostics(&folder, &["faulty.ips", "--format", "kept.ips"], 1);
    let found = diagnostics(&folder, &["props/tree.ips", "--format", "kept.ips", "-o", "nowhere/a.iprop"], 1);
    assert_eq!((found[0]["stage"].as_str(), folder.read("kept.ips").as_str()), (Some("io"), "earlier"));
}

#[cfg(unix)]
#[test]
fn a_linked_destination_is_replaced_and_a_linked_folder_is_resolved() {
    use std::os::unix::fs::symlink;
    let folder = orchard();
    folder.write("deep/down/referent.ips", "earlier");
    symlink("deep/down", folder.root.join("link")).unwrap();
    symlink("referent.ips", folder.root.join("deep/down/out.ips")).unwrap();
    diagnostics(&folder, &["props/tree.ips", "--format", "link/out.ips", "--format-only"], 0);
    assert_eq!(folder.read("link/referent.ips"), "earlier");
    assert_eq!(names(&folder, "link"), ["out.ips", "referent.ips"]);
    assert!(folder.read("link/out.ips").contains("\"../../props/parts/leaf.ips\""));
    diagnostics(&folder, &["link/out.ips", "--check"], 0);
}

#[test]
fn the_description_has_every_builtin_with_its_order_and_effects() {
    let described = Folder::new().run(&["ipc", "--describe-language"]).json();
    let builtins = described["builtins"].as_array().unwrap();
    assert_eq!((&described["schema_version"], builtins.len()), (&json!(4), 82));
    let builtin = |name: &str| builtins.iter().find(|builtin| builtin["name"] == name).unwrap();
    assert_eq!(builtin("poly")["variadic"]["evaluation_order"], json!(["x0", "y0", "x1", "y1", "x2", "y2", "color"]));
    assert_eq!(builtin("choose")["variadic"]["effects"]["rng"], "isolated_seeded_stream");
    assert_eq!(builtin("ramp")["overloads"][1]["parameters"][0]["type"], "palette<f32>");
    assert_eq!(described["source_rules"]["collections"]["methods"].as_array().unwrap().len(), 17);
}

#[test]
fn fix_brings_an_old_prop_forward_and_leaves_a_later_one_alone() {
    let folder = Folder::new();
    let prop = |body: &str| format!("asset A {{ size 8x8 draw {{ {body} }} }}\n");
    folder.write("old.ips", prop("mask = 1 pixel(mask, 0, #fff)"));
    folder.run(&["check", "--fix", "old.ips"]).assert(0, "Fixed 1");
    for body in ["x = noise.value(1, 2, 3)", "rect({0, 0}, {4, 4}, #fff)", "poly(0, 0, 4, 0, 4, 4, #fff)"] {
        folder.write("later.ips", prop(body));
        folder.run(&["check", "--fix", "later.ips"]).assert(1, "retablo reads 0.7.1");
        assert_eq!(folder.read("later.ips"), prop(body));
    }
}
