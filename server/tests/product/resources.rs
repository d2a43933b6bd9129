//! What the server takes of the machine. `soak` asks the same of hours of work.
#![cfg(target_os = "linux")]

use std::collections::HashSet;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;

use crate::previewing::preview;
use crate::support::client::Client;
use crate::support::http::Pane;
use crate::support::samples::{ALL, MOVE, POD, PROP};
use crate::support::{Folder, eventually};

#[test]
fn at_rest_no_thread_wakes_whether_the_preview_is_paused_or_closed() {
    let refreshes = json!({ "refreshSupport": true });
    let capabilities = json!({ "workspace": { "inlayHint": refreshes, "semanticTokens": refreshes } });
    let mut client = Client::in_workspace(capabilities, |folder| folder.write("pod.ips", POD));
    let panes = ALL.map(|sample| {
        client.open(sample.name, sample.clean);
        let mut pane = Pane::open(&client.preview());
        pane.ask(&json!({ "type": "view", "width": 64, "height": 36 }));
        pane.next("answer");
        pane
    });
    let rests = || {
        let signs = || (client.server.naps(), client.server.cpu_time());
        let before = signs();
        thread::sleep(Duration::from_millis(700));
        signs() == before
    };
    eventually(rests);
    drop(panes);
    eventually(rests);
}

#[test]
fn typing_faster_than_a_film_is_reviewed_piles_up_no_threads() {
    let beats: String = (0..400).map(|number| format!("*\ndi: Van {number}.\npon: sello «{number}»\n\n")).collect();
    let mut client = Client::start();
    client.open("film.mesa", &beats);
    let hints = json!({ "textDocument": { "uri": client.uri("film.mesa") }, "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9, "character": 0 } } });
    for edit in 0..40 {
        client.replace("film.mesa", &format!("{beats}*\ndi: Y van {edit}.\n"));
        client.diagnostics();
        let id = client.send_request("textDocument/inlayHint", hints.clone());
        client.notify("$/cancelRequest", json!({ "id": id }));
    }
    let threads = client.server.threads();
    assert!(threads <= 20, "{threads} threads");
}

#[test]
fn a_hundred_open_documents_take_few_threads() {
    let mut client = Client::start();
    (0..100).for_each(|number| client.open(&format!("{number}.motion"), "bend left elbow 400\n"));
    // Only its run finds fault with each.
    let mut told = HashSet::new();
    while told.len() < 100 {
        let list = client.take(|message| message["params"]["diagnostics"][0].is_object());
        told.insert(client.name(&list["params"]["uri"]));
    }
    let threads = client.server.threads();
    assert!(threads <= 40, "{threads} threads");
}

#[test]
fn fifty_thousand_other_files_and_a_loop_of_links_take_few_watches() {
    let mut client = Client::in_workspace(json!({}), |folder: &Folder| {
        for group in 0..500 {
            folder.write(&format!("data/{group}/0.txt"), "");
            let at = |file| folder.root.join(format!("data/{group}/{file}.txt"));
            (1..100).for_each(|file| fs::hard_link(at(0), at(file)).unwrap());
        }
        std::os::unix::fs::symlink("..", folder.root.join("data/0/loop")).unwrap();
        folder.write("data/499/deep/a.motion", MOVE.with(MOVE.typo));
    });
    client.diagnostics_when("data/499/deep/a.motion", 1);
    client.open("pod.ips", POD);
    client.diagnostics_when("pod.ips", 1);
    client.folder.write(PROP.name, PROP.clean);
    client.diagnostics_when("pod.ips", 0);
    client.folder.write("data/499/deep/a.motion", MOVE.clean);
    client.diagnostics_when("data/499/deep/a.motion", 0);
    assert!((1..=130).contains(&client.server.watches()));
}

#[test]
fn a_gallery_of_many_folders_takes_few_watches() {
    let folder = Folder::new();
    (0..400).for_each(|group| folder.write(&format!("data/{group}/0.txt"), ""));
    folder.write("z/deep/a.motion", MOVE.clean);
    let (process, url) = preview(&folder, ".");
    let mut gallery = Pane::open(&url);
    let mut count = || {
        gallery.send(&json!({ "id": 1, "type": "gallery" }));
        gallery.next("answer")["result"]["works"].as_array().unwrap().len()
    };
    assert_eq!(count(), 1);
    assert!((1..=140).contains(&process.watches()));
    folder.write("z/deep/b.motion", MOVE.clean);
    gallery.next("changed");
}
