//! A pliego's photographs, clips and props, as the disk and the editor change them.

use std::process::Command;

use retablo_base::{Cancel, Size, Stamp};
use retablo_media::video::Reel;
use retablo_media::{Version, ffmpeg, footage};
use serde_json::{Value, json};

use crate::filming::has_ffmpeg;
use crate::support::client::Client;
use crate::support::{Folder, Picture, eventually, http};

fn pliego(preamble: &str, lines: &str) -> String {
    format!("{preamble}\n\n== UNO ===\n\n* prueba · nervioso\ndi: Mira esto.\n{lines}\n")
}

fn photo(colour: [u8; 4]) -> Vec<u8> {
    retablo_canvas::encode_png(&retablo_base::Picture { size: Size { width: 4, height: 3 }, rgba: colour.repeat(12) })
}

/// Opens a pliego, and gives what fetches its frame.
fn previewed(client: &mut Client, text: &str) -> impl Fn() -> Picture + use<> {
    client.open("a.mesa", text);
    let preview = json!({ "command": "retablo.preview", "arguments": [client.uri("a.mesa")] });
    let url = client.request("workspace/executeCommand", preview)["url"].as_str().unwrap().to_owned();
    move || http::get(&format!("{url}frame.png?at=1.2")).picture()
}

#[test]
fn a_replaced_photograph_is_shown_and_a_spoilt_one_told() {
    let mut client = Client::start();
    client.folder.write("a.png", photo([255, 0, 0, 255]));
    let frame = previewed(&mut client, &pliego("", "foto: a.png"));
    let first = frame();
    client.folder.write("a.png", photo([0, 0, 255, 255]));
    eventually(|| frame() != first);
    client.folder.write("a.png", "version https://git-lfs.github.com/spec/v1");
    client.published(|published| published.to_string().contains("git lfs pull"));
}

#[test]
fn a_prop_follows_the_unsaved_text_of_what_it_imports() {
    let part = "asset tapa {\n  size 8x8\n  draw { rect(1, 1, 6, 6, #00f) }\n}\n";
    let mut client = Client::start();
    client.folder.write("partes/tapa.ips", part);
    client.folder.write(
        "piezas/caja.ips",
        "import tapa from \"../partes/tapa.ips\"\nasset caja {\n  size 8x8\n  draw { tapa.draw(1, at = {0, 0}) }\n}\n",
    );
    let frame = previewed(&mut client, &pliego("PIEZAS piezas/", "python: caja"));
    let first = frame();
    client.open("partes/tapa.ips", &part.replace("#00f", "#0f0"));
    eventually(|| frame() != first);
}

#[test]
fn a_clip_has_the_colours_that_a_player_gives_it() {
    if !has_ffmpeg() {
        return;
    }
    let (folder, green_709, green_601) = (Folder::new(), "y=173:u=42:v=26", "y=145:u=54:v=34");
    for (name, size, green, tag) in [
        ("hd.mp4", "1280x720", green_709, "unknown"),
        ("sd.mp4", "640x480", green_601, "unknown"),
        ("tagged.mp4", "1280x720", green_601, "smpte170m"),
    ] {
        let path = folder.root.join(name);
        let source = format!("color=s={size}:d=0.04,format=yuv420p,lutyuv={green},setparams=colorspace={tag}");
        let mut shoot = ffmpeg::ffmpeg();
        shoot.args(["-f", "lavfi", "-i", &source, "-preset", "ultrafast", "-colorspace", tag]);
        assert!(shoot.arg(ffmpeg::file(&path)).status().unwrap().success());
        let file = Version { stamp: Stamp::from(&path.metadata().unwrap()), path };
        let reel = Reel { footage: footage(&file).unwrap(), file, size: Size { width: 64, height: 36 } };
        let pixel = &reel.frame(0, &Cancel::default()).unwrap().unwrap().rgba[..3];
        assert!(pixel[0] < 5 && pixel[1] > 250 && pixel[2] < 5, "{name}: {pixel:?}");
    }
}

#[test]
fn without_ffmpeg_clips_are_slates_and_that_is_told_once() {
    let folder = Folder::new();
    folder.write("a.mp4", "never opened");
    folder.write("a.mesa", pliego("", "clip: a.mp4\nclip de fondo: a.mp4 de 0:01 a 0:02"));
    let run = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
        command.args(line.split(' ')).current_dir(&folder.root).env_remove("RETABLO_FFMPEG").env("PATH", "nowhere");
        command.output().unwrap()
    };
    let report: Value = serde_json::from_slice(&run("check a.mesa --json").stdout).unwrap();
    let found = report["diagnostics"].as_array().unwrap();
    assert_eq!(found.iter().filter(|found| found["message"].as_str().unwrap().contains("sin ffmpeg")).count(), 1);
    assert!(run("render a.mesa -o a.png --size 160x90").status.success());
}
