//! The picture, through an editor's connection and through a browser's.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::http::{self, Pane};
use crate::support::samples::{ALL, MOVE, PROP};
use crate::support::{Folder, Process, eventually};

fn address(client: &mut Client, name: &str) -> String {
    let command = json!({ "command": "retablo.preview", "arguments": [client.uri(name)] });
    client.request("workspace/executeCommand", command)["url"].as_str().unwrap().to_owned()
}

fn view(client: &mut Client, name: &str, mut request: Value) -> Value {
    (request["width"], request["height"]) = (160.into(), 90.into());
    request["type"] = "view".into();
    client.request("retablo/ask", json!({ "uri": client.uri(name), "question": request }))
}

pub fn preview(folder: &Folder, path: &str) -> (Process, String) {
    let mut process = Process(folder.spawn(&["preview", path, "--no-open"], Stdio::null()));
    let address = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (process, address)
}

#[test]
fn the_frame_is_of_the_unsaved_text_and_equals_a_fresh_render() {
    let mut client = Client::start();
    for sample in ALL {
        client.folder.write(sample.name, sample.clean);
        client.open(sample.name, sample.clean);
        let size = if sample.name == PROP.name { "8x8" } else { "160x90" };
        let frame = format!("{}frame.png?seed=3&at=1.4&size={size}", address(&mut client, sample.name));
        let before = http::get(&frame).picture();
        client.replace(sample.name, &sample.with(sample.redrawn));
        client.diagnostics();
        let after = http::get(&frame).picture();
        assert!(after != before, "{}", sample.name);

        client.folder.write(sample.name, sample.with(sample.redrawn));
        let render = ["render", sample.name, "-o", "fresh.png", "--seed", "3", "--at", "1.4", "--size", size];
        client.folder.run(&render).assert(0, "");
        assert!(after == client.folder.picture("fresh.png"), "{}", sample.name);
    }
}

#[test]
fn a_broken_prop_keeps_its_last_picture_marked_as_stale() {
    let mut client = Client::start();
    client.open(PROP.name, PROP.clean);
    let good = view(&mut client, PROP.name, json!({}));
    assert_eq!((&good["stale"], &good["notice"]), (&json!(false), &Value::Null));

    client.replace(PROP.name, &PROP.with(PROP.typo));
    client.take(|message| message["method"] == "retablo/changed");
    let broken = view(&mut client, PROP.name, json!({}));
    assert_eq!((&broken["stale"], &broken["notice"]["line"]), (&json!(true), &json!(5)));
    assert_eq!(broken["frame"], good["frame"]);
    assert!(http::get(&format!("{}frame.png", address(&mut client, PROP.name))).head.contains("retablo-stale: true"));
}

#[test]
fn a_broken_move_plays_what_it_can() {
    let mut client = Client::start();
    client.open(MOVE.name, &MOVE.with(MOVE.typo));
    let shown = view(&mut client, MOVE.name, json!({}));
    assert_eq!(
        (&shown["stale"], &shown["outline"]["length"], &shown["notice"]["line"]),
        (&json!(false), &json!(1.0), &json!(2))
    );
}

#[test]
fn an_edit_elsewhere_neither_reruns_nor_resends_a_picture() {
    let mut client = Client::start();
    client.open(MOVE.name, MOVE.clean);
    let first = view(&mut client, MOVE.name, json!({}));
    client.open(PROP.name, PROP.clean);
    let second = view(&mut client, MOVE.name, json!({ "known": first["edition"], "hasFrame": true }));
    assert_eq!(
        (&second["edition"], &second["outline"], &second["frame"]),
        (&first["edition"], &Value::Null, &Value::Null)
    );
}

#[test]
fn the_trap_of_the_seed_on_show_is_on_its_line() {
    let mut client = Client::start();
    client.open(
        "coin.ips",
        "asset Coin {\n  size 2x2\n  draw {\n    side = index(2)\n    pixel(1 / side, 0, #fff)\n  }\n}\n",
    );
    let mut seen = Vec::new();
    for seed in 0..8 {
        let trapped = view(&mut client, "coin.ips", json!({ "seed": seed }))["trapped"] == true;
        if seen.last().unwrap_or(&false) != &trapped {
            let published =
                client.published(|params| params["diagnostics"].as_array().unwrap().len() == usize::from(trapped));
            assert!(published.iter().all(|trap| trap["range"]["start"]["line"] == 4));
        }
        seen.push(trapped);
    }
    assert!(seen.contains(&true) && seen.contains(&false));
}

#[test]
fn the_site_answers_only_its_own_pages() {
    let folder = Folder::new();
    folder.write(PROP.name, PROP.clean);
    let (_process, url) = preview(&folder, PROP.name);
    let (host, _) = http::split(&url);
    assert!(host.starts_with("127.0.0.1:"));
    assert_eq!(http::get(&url).status, 200);
    assert_eq!(http::get_with(&url, "Host: localhost:9\r\nOrigin: http://localhost:9").status, 200, "a forwarder");
    assert_eq!(http::get_with(&url, "Host: elsewhere.test").status, 403);
    assert_eq!(http::get_with(&url, &format!("Host: {host}\r\nOrigin: http://elsewhere.test")).status, 403);
    let socket = format!("{}socket", url.strip_suffix("0/").unwrap());
    let upgrade = "Upgrade: websocket\r\nOrigin: http://elsewhere.test";
    assert_eq!(http::get_with(&socket, &format!("Host: {host}\r\n{upgrade}")).status, 403);
    assert_eq!(http::get(&format!("http://{host}/socket")).status, 404);
    assert_eq!(http::get(&format!("http://{host}/0/frame.png")).status, 404);
    assert_eq!(http::get(&format!("{url}{}", PROP.name)).status, 404);
    assert_eq!(http::get(&format!("{url}frame.png?at=soon")).status, 400);
}

#[test]
fn a_previewed_file_is_followed_on_disk_and_outlives_its_deletion() {
    let folder = Folder::new();
    folder.write(PROP.name, PROP.clean);
    let (_process, url) = preview(&folder, PROP.name);
    let frame = || http::get(&format!("{url}frame.png"));
    let first = frame().picture();
    folder.write(PROP.name, PROP.with(PROP.redrawn));
    eventually(|| frame().picture() != first);
    std::fs::remove_file(folder.root.join(PROP.name)).unwrap();
    eventually(|| frame().head.contains("retablo-stale: true"));
    assert!(frame().picture() != first);
}

#[test]
fn an_address_without_its_last_slash_leads_to_its_page() {
    let folder = Folder::new();
    folder.write(PROP.name, PROP.clean);
    let (_process, url) = preview(&folder, PROP.name);
    let reply = http::get(&format!("{}?seed=3", url.trim_end_matches('/')));
    assert!(reply.status == 307 && reply.head.contains("./0/?seed=3"), "{}", reply.head);
}

#[test]
fn the_gallery_hears_of_new_files_in_new_folders() {
    fn names(gallery: &mut Pane) -> Vec<Value> {
        gallery.send(&json!({ "id": 1, "type": "gallery" }));
        gallery.next("answer")["result"]["works"].as_array().unwrap().iter().map(|work| work["name"].clone()).collect()
    }
    let folder = Folder::new();
    folder.write(PROP.name, PROP.clean);
    folder.write("notes.txt", "");
    let (_process, url) = preview(&folder, ".");
    let mut gallery = Pane::open(&url);
    assert_eq!(names(&mut gallery), [PROP.name]);
    folder.write("moves/new.motion", MOVE.clean);
    gallery.next("changed");
    eventually(|| names(&mut gallery) == [PROP.name, "new.motion"]);
}

#[test]
fn a_port_that_is_taken_is_told() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Folder::new().run(&["preview", ".", "--no-open", "--port", &port]).assert(2, "choose another --port");
}

#[test]
fn two_panes_on_different_seeds_do_not_wake_each_other() {
    let mut client = Client::start();
    client.open(PROP.name, PROP.clean);
    for seed in [1, 2, 1, 2] {
        view(&mut client, PROP.name, json!({ "seed": seed }));
    }
    assert!(!client.has_heard("retablo/changed"));
}
