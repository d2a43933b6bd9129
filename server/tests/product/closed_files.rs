//! The files of a workspace that nobody has open.

use std::fs;

use serde_json::{Value, json};

use crate::support::client::{Client, slice};
use crate::support::samples::{ALL, MOVE, POD, PROP};

fn symbols(client: &mut Client, query: &str) -> Vec<(String, String)> {
    let found = client.request("workspace/symbol", json!({ "query": query }));
    let named = |one: &Value| (one["name"].as_str().unwrap().to_owned(), client.name(&one["location"]["uri"]));
    found.as_array().unwrap().iter().map(named).collect()
}

#[test]
fn a_closed_file_has_the_problems_that_check_finds() {
    for sample in ALL {
        let text = sample.with(sample.typo).replace('\n', "\r\n");
        let mut client = Client::in_workspace(json!({}), |folder| folder.write(sample.name, &text));
        assert_eq!(slice(&text, &client.diagnostics_when(sample.name, 1)[0]["range"]), sample.typo.1);
    }
    let mut client =
        Client::in_workspace(json!({}), |folder| folder.write("a.motion", "\u{feff}bend left elbow 400\n"));
    let closed = client.diagnostics_when("a.motion", 1);
    assert_eq!(closed[0]["code"], "MOT-103");
    client.open("a.motion", "bend left elbow 400\n");
    assert_eq!(client.diagnostics_when("a.motion", 1), closed);
}

#[test]
fn problems_follow_a_file_that_is_made_mended_moved_and_deleted() {
    let mut client = Client::in_workspace(json!({}), |_| {});
    let (root, faulty) = (client.folder.root.clone(), MOVE.with(MOVE.typo));
    for (text, problems) in [(faulty.as_str(), 1), (MOVE.clean, 0), (&faulty, 1)] {
        client.folder.write("one/two/a.motion", text);
        client.diagnostics_when("one/two/a.motion", problems);
    }
    fs::rename(root.join("one"), root.join("uno")).unwrap();
    client.diagnostics_when("one/two/a.motion", 0);
    client.diagnostics_when("uno/two/a.motion", 1);
    fs::remove_file(root.join("uno/two/a.motion")).unwrap();
    client.diagnostics_when("uno/two/a.motion", 0);
}

#[test]
fn a_closed_file_sees_the_unsaved_text_of_what_it_imports() {
    let mut client = Client::in_workspace(json!({}), |folder| {
        folder.write("pod.ips", POD);
        folder.write(PROP.name, PROP.clean);
    });
    client.open(PROP.name, &PROP.with(PROP.typo));
    client.diagnostics_when("pod.ips", 1);
    client.close(PROP.name);
    client.diagnostics_when("pod.ips", 0);
}

#[test]
fn closing_a_file_leaves_the_problems_that_were_saved_until_a_setting_or_its_folder_goes() {
    let faulty = MOVE.with(MOVE.typo);
    let mut client = Client::in_workspace(json!({}), |folder| folder.write(MOVE.name, &faulty));
    client.diagnostics_when(MOVE.name, 1);
    client.open(MOVE.name, &format!("{faulty}bend left knie 20\n"));
    client.diagnostics_when(MOVE.name, 2);
    client.close(MOVE.name);
    assert_eq!(client.published(|params| params["version"].is_null()).len(), 1, "the list never blinks");
    for is_on in [false, true] {
        let settings = json!({ "retablo": { "diagnostics": { "closedFiles": is_on } } });
        client.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
        client.diagnostics_when(MOVE.name, usize::from(is_on));
    }
    let event = json!({ "added": [], "removed": [{ "uri": client.uri(""), "name": "" }] });
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    client.diagnostics_when(MOVE.name, 0);
}

#[test]
fn a_client_that_watches_is_asked_to_and_believed() {
    let watching = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut client = Client::in_workspace(watching, |folder| folder.write("first.motion", MOVE.with(MOVE.typo)));
    let asked = client.reply_to("client/registerCapability", Value::Null);
    assert_eq!(asked["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    client.diagnostics_when("first.motion", 1);
    client.folder.write("new/a.motion", MOVE.with(MOVE.typo));
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": client.uri("new/a.motion"), "type": 1 }] }),
    );
    client.diagnostics_when("new/a.motion", 1);
    fs::remove_dir_all(client.folder.root.join("new")).unwrap();
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": client.uri("new"), "type": 3 }] }));
    client.diagnostics_when("new/a.motion", 0);
}

#[test]
fn workspace_symbols_are_found_loosely_and_only_in_the_authors_own_files() {
    let mut client = Client::in_workspace(json!({}), |folder| {
        folder.write(".gitignore", "drafts/\n");
        folder.write("a.motion", "define sube_el_ano:\n  nod\ndefine señalar:\n  nod\ndefine señal:\n  nod\n");
        for skipped in [".hidden", "node_modules", "target", "drafts"] {
            folder.write(&format!("{skipped}/a.motion"), "define señal:\n  nod\n");
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(".", folder.root.join("loop")).unwrap();
    });
    let in_a = |name: &str| (name.to_owned(), "a.motion".to_owned());
    assert_eq!(symbols(&mut client, "SENAL"), ["señal", "señalar"].map(in_a));
    assert_eq!(symbols(&mut client, "sbaño"), [in_a("sube_el_ano")]);
}

#[cfg(unix)]
#[test]
fn a_workspace_that_is_reached_through_a_link_is_searched_and_followed_under_that_name() {
    let folder = crate::support::Folder::new();
    folder.write("real/pod.ips", POD);
    std::os::unix::fs::symlink("real", folder.root.join("link")).unwrap();
    let root = folder.root.join("link");
    let mut client = Client::in_folder(folder, json!({ "capabilities": {}, "rootPath": root }));
    client.diagnostics_when("link/pod.ips", 1);
    client.folder.write("real/pea.ips", PROP.clean);
    client.diagnostics_when("link/pod.ips", 0);
    client.open("link/pod.ips", POD);
    client.diagnostics();
    // As an editor saves.
    client.folder.write("real/.pea.ips.tmp", PROP.with(PROP.typo));
    fs::rename(root.join(".pea.ips.tmp"), root.join("pea.ips")).unwrap();
    client.diagnostics_when("link/pod.ips", 1);
}

#[test]
fn an_open_file_follows_a_change_that_only_the_editor_saw() {
    let mut client = Client::start();
    client.folder.write("elsewhere/pea.ips", PROP.clean);
    // What is written under its other name wakes no watcher of this folder.
    fs::hard_link(client.folder.root.join("elsewhere/pea.ips"), client.folder.root.join(PROP.name)).unwrap();
    client.open("pod.ips", POD);
    client.diagnostics_when("pod.ips", 0);
    client.folder.write("elsewhere/pea.ips", PROP.with(PROP.typo));
    let changes = json!([{ "uri": client.uri(PROP.name), "type": 2 }]);
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    client.diagnostics_when("pod.ips", 1);
}
