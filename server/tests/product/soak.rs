//! Hours of writing, in minutes: `cargo test --release --test product soak -- --ignored --nocapture`.
#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::Folder;
use crate::support::client::Client;
use crate::support::http::Pane;

const EDITS: usize = 10_000;
const REST: Duration = Duration::from_secs(60);

/// Each edit puts `variant` in the place of `piece`, and waits for its diagnostics and its frame. One copy of
/// the text stays open beside it, and another comes and goes.
fn soak(name: &str, piece: &str, variant: fn(usize) -> String) {
    let mut client = Client::in_workspace(json!({}), Folder::add_fixtures);
    let (text, other) = (client.folder.read(name), name.replacen('.', "-copy.", 1));
    assert!(text.contains(piece));
    client.open(&name.replacen('.', "-still.", 1), &text);
    client.open(name, &text);
    let view = json!({ "type": "view", "width": 480, "height": 270 });
    let ask = json!({ "uri": client.uri(name), "question": view });
    let mut stalled = Pane::open(&client.preview());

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
            stalled.ask(&view);
        }
        client.replace(name, &edited);
        client.diagnostics();
        let shown = client.request("retablo/ask", ask.clone());
        assert!(shown["frame"].is_object() && (shown["stale"] == false || !slip.is_empty()), "{}", shown["notice"]);
        while client.next_message(false).is_some() {}
        if edit % (EDITS / 10) == 0 {
            resident.push(client.server.resident_mib());
            println!("{name}: {edit} edits in {:.0?}, {} MiB", started.elapsed(), client.server.resident_mib());
        }
    }
    let halfway = *resident[..5].iter().max().unwrap();
    assert!(resident[9] <= halfway + halfway / 10 + 4, "memory still climbs: {resident:?} MiB");

    // The closed files and the other seeds are checked first.
    std::thread::sleep(REST / 4);
    let before = client.server.cpu_time();
    std::thread::sleep(REST);
    let spent = client.server.cpu_time() - before;
    println!("{name}: {resident:?} MiB; at rest, {spent:?} of CPU in {REST:?}");
    assert!(spent < REST / 100, "over 1% of a core at rest");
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
