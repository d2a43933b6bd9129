//! Hours of writing, in minutes: `cargo test --release --test product soak -- --ignored --nocapture`.
#![cfg(target_os = "linux")]

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::client::Client;
use crate::support::{Folder, http};

const EDITS: usize = 10_000;
const REST: Duration = Duration::from_secs(60);
/// Linux's `USER_HZ`.
const TICKS_A_SECOND: u64 = 100;

fn resident_mib(client: &Client) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", client.server.0.id())).unwrap();
    status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap() >> 10
}

fn cpu_ticks(client: &Client) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", client.server.0.id())).unwrap();
    stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

/// Each edit puts `variant` in the place of `piece`, and waits for its diagnostics and its frame.
fn soak(name: &str, piece: &str, variant: fn(usize) -> String) {
    let mut client = Client::in_workspace(json!({}), Folder::add_fixtures);
    let (text, other) = (client.folder.read(name), name.replacen('.', "-copy.", 1));
    assert!(text.contains(piece));
    client.open(name, &text);
    let view = json!({ "type": "view", "width": 480, "height": 270 });
    let ask = json!({ "uri": client.uri(name), "question": view });
    let site = client.request("workspace/executeCommand", json!({ "command": "retablo.preview" }));
    let (host, path) = http::split(site["url"].as_str().unwrap());
    let (token, work) = path.trim_end_matches('/').rsplit_once('/').unwrap();
    let (mut stalled, _) = tungstenite::connect(format!("ws://{host}{token}/socket?work={work}")).unwrap();
    let unread = json!({ "id": 1, "type": "ask", "work": work.parse::<u32>().unwrap(), "question": view });

    let (started, mut resident) = (Instant::now(), Vec::new());
    for edit in 1..=EDITS {
        let slip = if edit % 10 == 5 { " (" } else { "" };
        let edited = text.replacen(piece, &format!("{}{slip}", variant(edit)), 1);
        if edit % 25 == 0 {
            client.open(&other, &edited);
            client.diagnostics();
            client.request("retablo/ask", json!({ "uri": client.uri(&other), "question": view }));
            client.close(&other);
        }
        if edit % 25 == 1 {
            stalled.send(unread.to_string().into()).unwrap();
        }
        client.replace(name, &edited);
        client.diagnostics();
        let shown = client.request("retablo/ask", ask.clone());
        assert!(shown["frame"].is_object() && (shown["stale"] == false || !slip.is_empty()), "{}", shown["notice"]);
        while client.next_message(false).is_some() {}
        if edit % (EDITS / 10) == 0 {
            resident.push(resident_mib(&client));
            println!("{name}: {edit} edits in {:.0?}, {} MiB", started.elapsed(), resident_mib(&client));
        }
    }
    // The closed files and the other seeds are checked first.
    std::thread::sleep(REST / 4);
    let before = cpu_ticks(&client);
    std::thread::sleep(REST);
    let ticks = cpu_ticks(&client) - before;
    println!("{name}: {resident:?} MiB; at rest, {} ms of CPU in {REST:?}", ticks * 1000 / TICKS_A_SECOND);
    let halfway = *resident[..5].iter().max().unwrap();
    assert!(resident[9] <= halfway + halfway / 10 + 4, "memory still climbs");
    assert!(ticks * 100 < REST.as_secs() * TICKS_A_SECOND, "over 1% of a core at rest");
}

#[test]
#[ignore = "takes minutes"]
fn a_prop() {
    soak("ips/potion-shelf.ips", "ink = #17111f", |edit| {
        format!("ink = #{edit:06x}\n  const i32 spare{edit} = {edit}")
    });
}

#[test]
#[ignore = "takes minutes"]
fn a_move() {
    soak("motion/beach-toll.motion", "says \"Lunch at last!\"", |edit| {
        format!("says \"Lunch {edit}!\"\n  n{edit} = 1")
    });
}

#[test]
#[ignore = "takes minutes"]
fn a_film() {
    soak("mesa/la-cometa.mesa", "«LA COMETA» · en anton", |edit| format!("«COMETA {edit}» · en anton"));
}
