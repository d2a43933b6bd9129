//! References, renames and moved files, across a project.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::client::{Client, apply, slice};

const PART: &str = "\u{feff}asset Pea { /* 😀 */ input i32 reach = 2\r\n  size 8x8\r\n  draw { oval(4, 4, reach, 2, #3c8c2e) }\r\n}\r\n";
const POD: &str = "import pea from \"parts/pea.ips\"\nasset Pod {\n  size 8x8\n  draw { /* ñ😀 */ pea.draw(seed, reach = 3, at = {0, 0}) }\n}\n";
const REQUEST_FAILED: i32 = -32803;

fn editor(operations: &[&str]) -> Client {
    let edits = json!({ "documentChanges": true, "resourceOperations": operations });
    Client::in_workspace(json!({ "workspace": { "workspaceEdit": edits } }), |folder| {
        folder.write("parts/pea.ips", PART);
        folder.write("pod.ips", POD);
        folder.write("far/away/pod.ips", POD.replace("parts/", "../../parts/"));
    })
}

fn rename(client: &mut Client, mut at: Value, name: &str) -> Value {
    at["newName"] = name.into();
    let id = client.send_request("textDocument/rename", at);
    client.response(id)
}

/// As an editor does, which hides a byte order mark. Returns the names of the files, with their versions.
fn save(client: &Client, edit: &Value) -> Vec<(String, Value)> {
    let mut saved = Vec::new();
    for change in edit["documentChanges"].as_array().unwrap() {
        if change["kind"] == "rename" {
            let [from, to] = ["oldUri", "newUri"].map(|key| client.folder.root.join(client.name(&change[key])));
            std::fs::rename(from, to).unwrap();
            continue;
        }
        let name = client.name(&change["textDocument"]["uri"]);
        client.folder.write(&name, apply(client.folder.read(&name).trim_start_matches('\u{feff}'), &change["edits"]));
        saved.push((name, change["textDocument"]["version"].clone()));
    }
    saved.sort_by(|a, b| a.0.cmp(&b.0));
    saved
}

#[test]
fn references_come_from_closed_files_and_from_unsaved_text() {
    let mut client = editor(&[]);
    let unsaved = format!("\n{POD}");
    client.open("pod.ips", &unsaved);
    for (with_declaration, in_part) in [(true, 2), (false, 1)] {
        let mut asked = client.at("pod.ips", &unsaved, "reach");
        asked["context"] = json!({ "includeDeclaration": with_declaration });
        let found = client.request("textDocument/references", asked);
        let names: Vec<_> = found.as_array().unwrap().iter().map(|place| client.name(&place["uri"])).collect();
        assert_eq!(names, [vec!["far/away/pod.ips"], vec!["parts/pea.ips"; in_part], vec!["pod.ips"]].concat());
        assert_eq!(slice(&PART[3..], &found[1]["range"]), "reach");
        assert_eq!(slice(&unsaved, &found[in_part + 1]["range"]), "reach");
    }
}

#[test]
fn a_rename_edits_open_and_closed_files_each_in_its_own_habits() {
    let mut client = editor(&[]);
    client.open("pod.ips", POD);
    let at = client.at("pod.ips", POD, "reach");
    assert_eq!(slice(POD, &client.request("textDocument/prepareRename", at.clone())), "reach");
    // No watcher has had the time to tell of this one.
    client.folder.write("new.ips", POD);
    let edit = rename(&mut client, at, "span");
    let versions = [("far/away/pod.ips", None), ("new.ips", None), ("parts/pea.ips", None), ("pod.ips", Some(1))];
    assert_eq!(save(&client, &edit["result"]), versions.map(|(name, version)| (name.to_owned(), json!(version))));
    assert_eq!(client.folder.read("parts/pea.ips"), PART[3..].replace("reach", "span"));
    client.folder.run(&["check", "."]).assert(0, "4 files: no problems");
}

#[test]
fn with_no_folder_the_project_is_what_is_open_what_that_reads_and_its_neighbours() {
    let mut client = Client::start();
    client.folder.write("parts/pea.ips", PART);
    client.folder.write("twin.ips", POD);
    client.folder.write("far/pod.ips", POD.replace("parts/", "../parts/"));
    client.open("pod.ips", POD);
    let at = client.at("pod.ips", POD, "reach");
    let edit = rename(&mut client, at, "span");
    let mut names: Vec<_> =
        edit["result"]["changes"].as_object().unwrap().keys().map(|uri| client.name(&json!(uri))).collect();
    names.sort();
    assert_eq!(names, ["parts/pea.ips", "pod.ips", "twin.ips"]);
}

/// The files that renaming `reach` edits, from the part that is opened under this name.
fn edited_from(client: &mut Client, part: &str) -> Vec<String> {
    client.open(part, &PART[3..]);
    let at = client.at(part, &PART[3..], "reach");
    let edit = rename(client, at, "span");
    let mut names: Vec<_> =
        edit["result"]["changes"].as_object().unwrap().keys().map(|uri| client.name(&json!(uri))).collect();
    names.sort();
    names
}

#[test]
fn with_no_folder_a_part_brings_the_importers_above_it() {
    let mut client = Client::start();
    client.folder.write("pod.ips", POD);
    assert_eq!(edited_from(&mut client, "parts/pea.ips"), ["parts/pea.ips", "pod.ips"]);
}

#[cfg(unix)]
#[test]
fn a_rename_reaches_the_whole_of_a_folder_that_a_link_gives_two_names() {
    for (root, opened) in [("link", "real"), ("real", "link")] {
        let folder = Folder::new();
        folder.write("real/parts/pea.ips", PART);
        folder.write("real/far/pod.ips", POD.replace("parts/", "../parts/"));
        std::os::unix::fs::symlink("real", folder.root.join("link")).unwrap();
        let initialize = json!({ "capabilities": {}, "rootPath": folder.root.join(root) });
        let edited = edited_from(&mut Client::in_folder(folder, initialize), &format!("{opened}/parts/pea.ips"));
        assert_eq!(edited, ["far/pod.ips", "parts/pea.ips"].map(|name| format!("{opened}/{name}")));
    }
}

#[test]
fn a_refusal_is_an_error_that_says_why() {
    let mut client = Client::start();
    let text =
        "asset A {\n  size 4x4\n  draw {\n    wide = 1\n    tall = 2\n    rect(0, 0, wide, tall, #fff)\n  }\n}\n";
    client.open("a.ips", text);
    for (word, name, says) in [
        ("wide", "tall", "tall"),
        ("wide", "two words", "two words"),
        ("rect", "box", "rect"),
        ("\n  size", "x", "no name"),
    ] {
        let at = client.at("a.ips", text, word);
        let error = &rename(&mut client, at, name)["error"];
        assert!(
            error["code"] == REQUEST_FAILED && error["message"].as_str().unwrap().contains(says),
            "{name}: {error}"
        );
    }
    let id = client.send_request("textDocument/prepareRename", client.at("a.ips", text, "rect"));
    assert_eq!(client.response(id)["error"]["code"], REQUEST_FAILED);
}

#[test]
fn a_sound_is_renamed_with_its_file_where_the_editor_can_do_that() {
    let film = "MESA v2 «A»\nEFECTOS efectos\n\n== UNO ===\n\n* apertura · contenido\ndi: Suena.\nal decir «suena»: sonido: campana\n";
    for operations in [&["rename"][..], &[]] {
        let mut client = editor(operations);
        client.folder.write("efectos/campana.ogg", b"OggS\xff\0");
        client.folder.write("a.mesa", film);
        client.open("a.mesa", film);
        let at = client.at("a.mesa", film, "campana");
        let defined = client.request("textDocument/definition", at.clone());
        assert_eq!(client.name(&defined["uri"]), "efectos/campana.ogg");
        let response = rename(&mut client, at, "gong");
        if operations.is_empty() {
            assert!(response["error"]["message"].as_str().unwrap().contains("cannot rename files"), "{response}");
        } else {
            save(&client, &response["result"]);
            assert_eq!(client.folder.read("a.mesa"), film.replace("campana", "gong"));
            assert!(client.folder.root.join("efectos/gong.ogg").exists());
        }
    }
}

#[test]
fn moving_a_file_or_a_folder_keeps_every_import_true() {
    for (from, to, edited) in [
        ("parts/pea.ips", "far/año 2.ips", 2),
        ("parts", "far/bits", 2),
        ("pod.ips", "far/pod.ips", 1),
        ("far/away", "away", 1),
    ] {
        let mut client = editor(&[]);
        let files = json!({ "files": [{ "oldUri": client.uri(from).replace("%5B", "["), "newUri": client.uri(to) }] });
        let edit = client.request("workspace/willRenameFiles", files);
        assert_eq!(save(&client, &edit).len(), edited, "{from}");
        std::fs::rename(client.folder.root.join(from), client.folder.root.join(to)).unwrap();
        client.folder.run(&["check", "."]).assert(0, "3 files: no problems");
    }
}

const FILM: &str = "MESA v2 «A»\nREPARTO casa.reparto\nBESTIARIO arte/casa.bestiario\n\n== UNO ===\n\n\
    * apertura · contenido\nPURA: Hola 😀.\npython: pura\n\n== FIN ===\n> silencio 2\n";
const CAST: &str = "// ñ\r\nPURA: rosa\r\nLUIS: verde\r\n";

fn studio(operations: &[&str]) -> Client {
    let client = editor(operations);
    client.folder.write("año.mesa", FILM);
    client.folder.write("casa.reparto", CAST);
    client.folder.write("arte/casa.bestiario", "\u{feff}arte/pura.personaje.toml\r\n");
    client.folder.write("arte/pura.personaje.toml", "[poses.recuerda]\n");
    client
}

/// Says which files were edited first.
fn relocate(client: &mut Client, moves: &[(&str, &str)]) -> Vec<String> {
    let files: Vec<_> =
        moves.iter().map(|(from, to)| json!({ "oldUri": client.uri(from), "newUri": client.uri(to) })).collect();
    let edit = client.request("workspace/willRenameFiles", json!({ "files": files }));
    let saved = if edit.is_null() { Vec::new() } else { save(client, &edit) };
    for (from, to) in moves {
        std::fs::rename(client.folder.root.join(from), client.folder.root.join(to)).unwrap();
    }
    saved.into_iter().map(|(name, _)| name).collect()
}

fn warning(client: &mut Client) -> String {
    client.take(|message| message["method"] == "window/showMessage")["params"]["message"].to_string()
}

#[test]
fn the_paths_and_names_in_an_imported_section_follow_a_move() {
    for (from, to, listed, speaker) in [
        ("arte", "far/dibujos", "far/dibujos/casa.bestiario", "PURA"),
        ("año.mesa", "far/día.mesa", "arte/casa.bestiario", "PURA"),
        ("arte/pura.personaje.toml", "paz.personaje.toml", "arte/casa.bestiario", "PAZ"),
    ] {
        let mut client = studio(&[]);
        assert!(relocate(&mut client, &[(from, to)]).contains(&"arte/casa.bestiario".to_owned()), "{from}");
        assert!(client.folder.read(listed).ends_with(".personaje.toml\r\n"));
        assert_eq!(client.folder.read("casa.reparto"), CAST.replace("PURA", speaker));
        client.folder.run(&["check", "."]).assert(0, "4 files");
    }
}

#[test]
fn a_section_that_another_pliego_still_needs_as_it_is_stays_so() {
    let mut client = studio(&[]);
    client.folder.write("otro.mesa", FILM);
    assert_eq!(relocate(&mut client, &[("año.mesa", "far/año.mesa")]), ["año.mesa"]);
    assert!(warning(&mut client).contains("casa.bestiario"));
}

#[test]
fn a_pliego_takes_its_sidecar_along_or_says_why_not() {
    let (pliego, voice) = (("año.mesa", "far/día.mesa"), ("año.tiempos.json", "far/día.tiempos.json"));
    for (operations, moves, is_taken, ends_at, says) in [
        (&["rename"][..], &[pliego][..], false, voice.1, None),
        (&["rename"], &[pliego, voice], false, voice.1, None),
        (&["rename"], &[("año.mesa", "año.old")], false, voice.0, None),
        (&["rename"], &[pliego], true, voice.0, Some("already exists")),
        (&[], &[pliego], false, voice.0, Some("cannot rename files")),
    ] {
        let mut client = studio(operations);
        client.folder.write(voice.0, "{}");
        if is_taken {
            client.folder.write(voice.1, "{ }");
        }
        relocate(&mut client, moves);
        assert_eq!(client.folder.read(ends_at), "{}");
        match says {
            Some(says) => assert!(warning(&mut client).contains(says)),
            None => assert!(!client.has_heard("window/showMessage")),
        }
    }
}

#[test]
fn a_speaker_is_renamed_from_its_cast_in_whatever_language_that_is_open() {
    let mut client = studio(&[]);
    client.folder.write("far/otro.mesa", "MESA v2 «B»\nREPARTO ../casa.reparto\n\n*\nLUIS: Adiós.\n");
    client.open_uri(&client.uri("casa.reparto"), "plaintext", CAST);
    let mut at = client.at("casa.reparto", CAST, "LUIS");
    assert_eq!(slice(CAST, &client.request("textDocument/prepareRename", at.clone())), "LUIS");
    at["context"] = json!({ "includeDeclaration": true });
    assert_eq!(client.request("textDocument/references", at.clone()).as_array().unwrap().len(), 2);
    let edit = rename(&mut client, at, "TEO");
    let versions = [("casa.reparto".to_owned(), json!(1)), ("far/otro.mesa".to_owned(), Value::Null)];
    assert_eq!(save(&client, &edit["result"]), versions);
    assert_eq!(client.folder.read("casa.reparto"), CAST.replace("LUIS", "TEO"));
    assert!(client.folder.read("far/otro.mesa").contains("TEO: Adiós."));
}

#[test]
fn an_imported_cast_is_among_the_workspaces_symbols() {
    let mut client = studio(&[]);
    client.open("año.mesa", FILM);
    let found = client.request("workspace/symbol", json!({ "query": "luis" }));
    assert_eq!(client.name(&found[0]["location"]["uri"]), "casa.reparto");
    assert_eq!(slice(CAST, &found[0]["location"]["range"]), "LUIS");
}

#[test]
fn a_change_in_a_part_has_its_importers_tokens_asked_for_again() {
    let mut client =
        Client::with(json!({ "capabilities": { "workspace": { "semanticTokens": { "refreshSupport": true } } } }));
    client.open("parts/pea.ips", PART);
    client.open("pod.ips", POD);
    let asked = json!({ "textDocument": { "uri": client.uri("pod.ips") } });
    let before = client.request("textDocument/semanticTokens/full", asked.clone());
    client.replace("parts/pea.ips", "");
    client.reply_to("workspace/semanticTokens/refresh", Value::Null);
    assert_ne!(client.request("textDocument/semanticTokens/full", asked)["data"], before["data"]);
}
