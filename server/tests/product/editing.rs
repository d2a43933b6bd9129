//! What an author meets while typing.

use serde_json::{Value, json};

use crate::support::client::{Client, apply, slice};
use crate::support::samples::{ALL, FILM, MOVE, PROP};

const IMPORTER: &str =
    "import pea from \"parts/pea.ips\"\nasset Pod {\n  size 8x8\n  draw { pea.draw(seed, at = {0, 0}) }\n}\n";

fn labels(list: &Value) -> Vec<&str> {
    list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn a_typo_is_underlined_and_its_first_fix_mends_it() {
    let mut client = Client::start();
    for sample in ALL {
        for line_ending in ["\n", "\r\n"] {
            let text = sample.with(sample.typo).replace('\n', line_ending);
            client.open(sample.name, &text);
            let [diagnostic] = &client.diagnostics()[..] else { panic!("{}: not one diagnostic", sample.name) };
            assert_eq!(slice(&text, &diagnostic["range"]), sample.typo.1);

            let uri = client.uri(sample.name);
            let asked = json!({ "textDocument": { "uri": uri }, "range": diagnostic["range"], "context": { "diagnostics": [] } });
            let actions = client.request("textDocument/codeAction", asked);
            let mended = apply(&text, &actions[0]["edit"]["changes"][&uri]);
            assert_eq!(mended, sample.clean.replace('\n', line_ending));
            client.replace(sample.name, &mended);
            assert_eq!(client.diagnostics(), [] as [Value; 0]);
            client.close(sample.name);
        }
    }
}

#[test]
fn formatting_edits_little_and_keeps_the_line_endings() {
    let mut client = Client::start();
    for sample in ALL {
        let text = sample.with(sample.untidy).replace('\n', "\r\n");
        client.open(sample.name, &text);
        let edits = client.format(sample.name);
        assert_eq!(apply(&text, &edits), sample.clean.replace('\n', "\r\n"));
        assert!(edits.as_array().unwrap().iter().all(|edit| slice(&text, &edit["range"]).len() < 10), "{edits}");
        client.replace(sample.name, &apply(&text, &edits));
        assert_eq!(client.format(sample.name), json!([]));
    }
}

#[test]
fn completion_knows_the_position() {
    let mut client = Client::start();
    client.open("a.mesa", "== UNO ===\n\n* prueba · ");
    let affects = client.request("textDocument/completion", client.position("a.mesa", 2, 11));
    assert_eq!(labels(&affects).len(), 8);
    assert!(labels(&affects).contains(&"seco"));

    client.open("a.motion", "on a gull\nbend left ");
    let parts = client.request("textDocument/completion", client.position("a.motion", 1, 10));
    assert!(labels(&parts).contains(&"knee") && !labels(&parts).contains(&"elbow"));

    client.open("a.ips", "asset A {\n  size 4x4\n  draw {\n    reach = 2.0\n    oval(\n  }\n}\n");
    let arguments = client.request("textDocument/completion", client.position("a.ips", 4, 9));
    assert!(labels(&arguments).contains(&"reach") && labels(&arguments).iter().any(|label| label.starts_with("rx")));
}

#[test]
fn only_declared_capabilities_are_used() {
    let rich = json!({ "capabilities": { "textDocument": {
        "hover": { "contentFormat": ["markdown"] },
        "completion": { "completionItem": { "snippetSupport": true } },
    } } });
    for (mut client, is_rich) in [(Client::start(), false), (Client::with(rich), true)] {
        client.open(PROP.name, PROP.clean);
        let hover = client.request("textDocument/hover", client.position(PROP.name, 4, 14));
        assert_eq!(hover["contents"]["kind"], if is_rich { "markdown" } else { "plaintext" });
        assert_eq!(hover["contents"]["value"].as_str().unwrap().contains("```ips"), is_rich);
        let list = client.request("textDocument/completion", client.position(PROP.name, 2, 2));
        assert_eq!(list["items"].as_array().unwrap().iter().any(|item| item["insertTextFormat"] == 2), is_rich);
    }
}

#[test]
fn hover_and_explain_say_the_same() {
    let mut client = Client::start();
    client.folder.write(FILM.name, FILM.clean);
    client.open(FILM.name, FILM.clean);
    let hover = client.request("textDocument/hover", client.position(FILM.name, 6, 7));
    let hover = hover["contents"]["value"].as_str().unwrap();
    let explain = |subject| client.folder.run(&["explain", subject, "--language", "mesa"]).stdout;
    let word = hover.strip_suffix(explain("faro.mesa:7").trim_end()).expect("the hover ends with its line");
    assert!(word.starts_with("cartulina") && explain("cartulina").contains(word.trim_end()), "{word}");
}

#[test]
fn columns_count_in_the_encoding_that_was_agreed() {
    for (encoding, column) in [("utf-8", 15), ("utf-16", 13), ("utf-32", 12)] {
        let mut client = Client::with(json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } }));
        client.open(PROP.name, PROP.clean);
        let range =
            json!({ "start": { "line": 4, "character": column }, "end": { "line": 4, "character": column + 4 } });
        client.change(PROP.name, json!([{ "range": range, "text": "ovla" }]));
        assert_eq!(client.diagnostics()[0]["range"], range, "{encoding}");
    }
}

#[test]
fn every_position_is_answered_even_inside_a_character_or_past_the_end() {
    let mut client = Client::start();
    for sample in ALL {
        client.open(sample.name, &format!("\u{feff}{}", sample.with(sample.typo)));
        for (line, text) in sample.clean.lines().chain(["", ""]).enumerate() {
            for character in 0..text.encode_utf16().count() + 2 {
                for method in ["textDocument/hover", "textDocument/completion"] {
                    client.request(method, client.position(sample.name, line, character));
                }
            }
        }
    }
}

#[test]
fn an_import_is_read_from_its_buffer_or_else_followed_on_disk() {
    let mut client = Client::start();
    client.open("pod.ips", IMPORTER);
    assert!(client.diagnostics()[0]["message"].as_str().unwrap().contains("pea.ips"));
    client.folder.write("parts/pea.ips", PROP.clean);
    client.diagnostics_when("pod.ips", 0);
    client.open("parts/pea.ips", &PROP.with(PROP.typo));
    client.diagnostics_when("pod.ips", 1);
    client.close("parts/pea.ips");
    client.diagnostics_when("pod.ips", 0);
    std::fs::remove_dir_all(client.folder.root.join("parts")).unwrap();
    client.diagnostics_when("pod.ips", 1);
}

#[test]
fn a_runs_warning_moves_with_the_edits_until_the_next_run_ends() {
    let mut client = Client::start();
    client.open("a.motion", "bend left elbow 400\n");
    assert_eq!(client.diagnostics_when("a.motion", 1)[0]["code"], "MOT-103");
    client.replace("a.motion", "nod\nbend left elbow 400\n");
    assert_eq!(client.diagnostics()[0]["range"]["start"]["line"], 1);
    client.replace("a.motion", "nod\nbend left elbow 40\n");
    client.diagnostics_when("a.motion", 0);
}

#[test]
fn closing_a_file_clears_its_problems() {
    let mut client = Client::start();
    client.open(MOVE.name, &MOVE.with(MOVE.typo));
    client.diagnostics_when(MOVE.name, 1);
    client.close(MOVE.name);
    client.diagnostics_when(MOVE.name, 0);
}

#[test]
fn a_new_tab_and_a_loosely_escaped_uri_are_served() {
    let mut client = Client::start();
    for uri in ["untitled:Untitled-1".to_owned(), client.uri(MOVE.name).replace("%5B", "[").replace("%5D", "]")] {
        client.open_uri(&uri, "motion", &MOVE.with(MOVE.typo));
        assert_eq!(client.diagnostics().len(), 1, "{uri}");
    }
}

#[test]
fn mesa_speaks_the_editors_language_unless_a_setting_says_otherwise() {
    let message = |client: &mut Client| client.diagnostics_when(FILM.name, 1)[0]["message"].clone();
    let mut plain = Client::start();
    plain.open(FILM.name, &FILM.with(FILM.typo));
    let spanish = message(&mut plain);

    let mut english = Client::with(json!({ "capabilities": {}, "locale": "en-GB" }));
    english.open(FILM.name, &FILM.with(FILM.typo));
    assert_ne!(message(&mut english), spanish);
    english.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "retablo": { "mesa": { "language": "es" } } } }),
    );
    assert_eq!(message(&mut english), spanish);
}

#[test]
fn a_file_that_is_closed_and_opened_at_once_gets_its_problems_again() {
    let mut client = Client::start();
    for _ in 0..20 {
        client.version = 0;
        client.open(MOVE.name, &MOVE.with(MOVE.typo));
        client.diagnostics_when(MOVE.name, 1);
        client.close(MOVE.name);
    }
}

#[test]
fn an_import_is_followed_when_a_folder_above_it_moves() {
    let mut client = Client::start();
    client.folder.write("shared/parts/pea.ips", PROP.clean);
    client.open("pod.ips", &IMPORTER.replace("parts/", "shared/parts/"));
    client.diagnostics_when("pod.ips", 0);
    for (from, to, errors) in [("shared", "old", 1), ("old", "shared", 0)] {
        std::fs::rename(client.folder.root.join(from), client.folder.root.join(to)).unwrap();
        client.diagnostics_when("pod.ips", errors);
    }
}

#[cfg(unix)]
#[test]
fn an_import_is_followed_through_a_link() {
    let mut client = Client::start();
    client.folder.write("parts/pea.ips", PROP.clean);
    std::os::unix::fs::symlink("parts/pea.ips", client.folder.root.join("pea.ips")).unwrap();
    client.open("pod.ips", &IMPORTER.replace("parts/", ""));
    client.diagnostics_when("pod.ips", 0);
    client.folder.write("parts/pea.ips", PROP.with(PROP.typo));
    client.diagnostics_when("pod.ips", 1);
}

#[test]
fn a_rewrite_is_a_source_action_for_those_who_ask_for_one() {
    let mut client = Client::start();
    let text = PROP.with(("oval(4, 4, 3, 2,", "oval(4,  4, 3, 2,")).replace('\n', "\r\n");
    client.open(PROP.name, &text);
    let uri = client.uri(PROP.name);
    let mut actions = |only: Value| {
        let start = json!({ "line": 0, "character": 0 });
        let context = json!({ "diagnostics": [], "only": only });
        let asked =
            json!({ "textDocument": { "uri": uri }, "range": { "start": start, "end": start }, "context": context });
        client.request("textDocument/codeAction", asked)
    };
    for unasked in [Value::Null, json!(["quickfix"]), json!(["source.fixAll"]), json!(["source.retablo.canon"])] {
        assert_eq!(actions(unasked), json!([]));
    }
    for kind in ["source", "source.retablo", "source.retablo.canonical"] {
        let offered = actions(json!([kind]));
        assert_eq!(offered[0]["kind"], "source.retablo.canonical");
        let edits = &offered[0]["edit"]["changes"][&uri];
        assert!(edits.as_array().unwrap().iter().all(|edit| slice(&text, &edit["range"]).len() < 20), "{edits}");
        let rewritten = apply(&text, edits);
        assert!(!rewritten.contains(",  ") && !rewritten.replace("\r\n", "").contains('\n'), "{rewritten}");
    }
}

#[test]
fn what_is_unneeded_is_faded_by_an_editor_that_can() {
    let fading = json!({ "capabilities": { "textDocument": { "publishDiagnostics": { "tagSupport": { "valueSet": [1, 2] } } } } });
    for (mut client, tags) in [(Client::start(), Value::Null), (Client::with(fading), json!([1]))] {
        client.open(PROP.name, &PROP.with(("  draw {", "  const i32 spare = 1\n  draw {")));
        assert_eq!(client.diagnostics()[0]["tags"], tags);
    }
}

#[test]
fn fix_all_does_what_check_fix_does() {
    let mut client = Client::start();
    let text = "# 😀\r\nbend right elbwo 90\r\nbend left elbwo 20\r\nwait 1\r\n";
    client.folder.write(MOVE.name, text);
    client.folder.run(&["check", "--fix", MOVE.name]).assert(0, "Fixed");
    client.open(MOVE.name, text);
    let uri = client.uri(MOVE.name);
    let menu = json!(["quickfix", "source"]);
    for (only, line, is_offered) in [
        (json!(["source.fixAll"]), 3, true),
        (menu.clone(), 3, false),
        (menu, 2, true),
        (Value::Null, 2, true),
        (json!(["quickfix"]), 2, false),
    ] {
        let at = json!({ "line": line, "character": 0 });
        let context = json!({ "diagnostics": [], "only": only });
        let asked = json!({ "textDocument": { "uri": uri }, "range": { "start": at, "end": at }, "context": context });
        let actions = client.request("textDocument/codeAction", asked);
        let action = actions.as_array().unwrap().iter().find(|action| action["kind"] == "source.fixAll.retablo");
        let mended = action.map(|action| apply(text, &action["edit"]["changes"][&uri]));
        assert_eq!(mended, is_offered.then(|| client.folder.read(MOVE.name)), "{only} on line {line}");
    }
}

#[test]
fn settings_are_asked_for_where_the_client_only_says_that_they_changed() {
    let message = |client: &mut Client| client.diagnostics_when(FILM.name, 1)[0]["message"].clone();
    let english = json!({ "mesa": { "language": "en" } });
    let mut client = Client::with(
        json!({ "capabilities": { "workspace": { "configuration": true } }, "initializationOptions": english }),
    );
    client.open(FILM.name, &FILM.with(FILM.typo));
    let first = message(&mut client);
    let asked = client.reply_to("workspace/configuration", json!([{ "mesa": { "language": "es" } }]));
    assert_eq!(asked["items"][0]["section"], "retablo");
    assert_ne!(message(&mut client), first);
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.reply_to("workspace/configuration", json!([null]));
    client.reply_to("workspace/configuration", json!([{}]));
    assert_eq!(message(&mut client), first, "with none left, those of the start hold again");
}
