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

/// What ffmpeg makes of these arguments, the last of which is a name.
fn shot(folder: &Folder, arguments: &str) -> Reel {
    assert!(ffmpeg::ffmpeg().args(arguments.split(' ')).current_dir(&folder.root).status().unwrap().success());
    let path = folder.root.join(arguments.rsplit(' ').next().unwrap());
    let file = Version { stamp: Stamp::from(&path.metadata().unwrap()), path };
    Reel { footage: footage(&file).unwrap(), file, size: Size { width: 64, height: 36 } }
}

fn corner(reel: &Reel, frame: u64) -> [u8; 4] {
    *reel.frame(frame, &Cancel::default()).unwrap().unwrap().rgba.first_chunk().unwrap()
}

#[test]
fn a_picture_that_starts_after_its_sound_keeps_its_place_and_its_end() {
    if !has_ffmpeg() {
        return;
    }
    let (folder, turns_white) = (Folder::new(), "color=s=64x36:r=25:d=2,negate=enable='gte(t,1)'");
    for name in ["late.mp4", "late.ts"] {
        let reel =
            shot(&folder, &format!("-itsoffset 2 -f lavfi -i {turns_white} -f lavfi -i sine=d=4 -vsync 0 {name}"));
        assert!((reel.footage.duration.unwrap().as_secs_f64() - 4.0).abs() < 0.1, "{name}");
        assert!(corner(&reel, 66)[0] < 30 && corner(&reel, 78)[0] > 225, "{name}");
    }
}

#[test]
fn a_transparent_webm_keeps_its_alpha() {
    if !has_ffmpeg() {
        return;
    }
    let folder = Folder::new();
    let reel = shot(&folder, "-f lavfi -i color=red@0.5:s=64x36:d=0.1,format=yuva420p -c:v libvpx-vp9 a.webm");
    assert!(corner(&reel, 0)[3].abs_diff(128) < 4);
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
        let source = format!("color=s={size}:d=0.04,format=yuv420p,lutyuv={green},setparams=colorspace={tag}");
        let pixel =
            corner(&shot(&folder, &format!("-f lavfi -i {source} -preset ultrafast -colorspace {tag} {name}")), 0);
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
