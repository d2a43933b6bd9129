//! Input past each stated limit is refused by name, within a cap on memory and on CPU time.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::Folder;
use crate::support::samples::{PROP, WAV};

/// Each is a command line, its status and what it must say.
#[track_caller]
fn refuses(folder: &Folder, cases: &[(&str, i32, &str)]) {
    for (line, status, says) in cases {
        let mut shell = Command::new("sh");
        // Most of it is for the threads' stacks, which are reserved and hardly touched.
        shell.args(["-c", &format!("ulimit -d 600000 && ulimit -t 10 && exec \"$R\" {line} 2>&1")]);
        let ran = shell.env("R", env!("CARGO_BIN_EXE_retablo")).current_dir(&folder.root).stdin(Stdio::null());
        let ran = ran.output().unwrap();
        let said = String::from_utf8_lossy(&ran.stdout);
        assert!(ran.status.code() == Some(*status) && said.contains(says), "{line}: {}: {said:.600}", ran.status);
    }
    assert!(!folder.names().iter().any(|name| name.starts_with("out")), "{:?}", folder.names());
}

#[test]
fn a_file_too_large_is_never_read() {
    let folder = Folder::new();
    for extension in ["ips", "motion", "mesa", "wgsl", "iprop"] {
        File::create(folder.root.join(format!("a.{extension}"))).unwrap().set_len(1 << 30).unwrap();
    }
    refuses(
        &folder,
        &[
            ("check a.ips", 1, "16 MiB"),
            ("check a.motion", 1, "16 MiB"),
            ("check a.mesa", 1, "16 MiB"),
            ("check a.wgsl", 1, "16 MiB"),
            ("check a.iprop", 1, "128 MiB"),
            ("ipc a.ips", 1, "16 MiB"),
            ("explain a.mesa:1", 2, "16 MiB"),
            ("mesa nuevo out --desde a.mesa", 2, "16 MiB"),
            ("fmt - --stdin-name a.ips < /dev/zero", 2, "16 MiB"),
            ("motion from-link - < /dev/zero", 2, "16 MiB"),
        ],
    );
}

#[test]
fn nesting_too_deep_is_refused() {
    let (folder, deep) = (Folder::new(), |open: &str, close: &str| open.repeat(20_000) + "1" + &close.repeat(20_000));
    let prop = |body: &str| format!("asset A {{\n  size 1x1\n  draw {{\n{body}\n  }}\n}}\n");
    for (name, value) in [("brackets", deep("(", ")")), ("signs", deep("- ", "")), ("sums", deep("", " + 1"))] {
        folder.write(&format!("{name}.ips"), prop(&format!("x = {value}")));
        folder.write(&format!("{name}.motion"), format!("x = {value}\n"));
        refuses(&folder, &[(&format!("check {name}.ips"), 1, "256"), (&format!("check {name}.motion"), 1, "256")]);
    }
    folder.write("blocks.ips", prop(&deep("if (true) {\n", "}\n")));
    folder.write("blocks.motion", (0..400).map(|depth| format!("{:depth$}repeat 1:\n", "")).collect::<String>());
    refuses(&folder, &[("check blocks.ips", 1, "256"), ("check blocks.motion", 1, "256")]);
}

#[test]
fn a_picture_a_sheet_or_a_film_too_large_is_never_started() {
    let folder = Folder::new();
    folder.write("a.ips", PROP.clean);
    folder.write("a.motion", "nod\n");
    folder.write("a.mesa", "formato silencio 1\n*\nfoto: vast.png\n");
    folder.write("long.mesa", "*\npon: sello «A»\n> silencio 20000\n");
    let mut vast = Vec::new();
    png::Encoder::new(&mut vast, 30_000, 30_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 9])
        .unwrap();
    folder.write("vast.png", vast);
    refuses(
        &folder,
        &[
            ("render a.ips -o out.png --size 20000x20000", 2, "100 megapixels"),
            ("render a.motion -o out.png --size 70000x1", 2, "65535 pixels"),
            ("mesa animatica a.mesa -o out.png --size 20000x20000", 2, "100 megapíxeles"),
            ("mesa toca a.mesa -o out.mp4 --size 70000x2", 2, "65535 píxeles"),
            ("check a.mesa", 0, "100 megapíxeles"),
            ("materia papel --over vast.png -o out.png", 2, "100 megapixels"),
            ("render a.ips -o out.png --seeds 0..70000", 2, "65536 seeds"),
            ("render a.ips -o out.png --seeds 0..60000 --size 1000x1000", 2, "100 megapixels"),
            ("check a.ips --seeds 1000001", 2, "1000000"),
            ("check long.mesa", 1, "4 horas"),
            ("mesa toca long.mesa -o out.mp4", 1, "4 horas"),
            ("mesa suena long.mesa -o out.wav", 1, "4 horas"),
            ("render a.motion -o out.mp4 --duration 20000", 2, "14400"),
            ("render a.motion -o out.gif --size 5000x5000", 2, "4096"),
            ("render a.motion -o out.png --contact-sheet 1001", 2, "1000"),
        ],
    );
}

#[test]
fn a_sound_too_long_is_refused_by_its_header() {
    // 15,000 seconds at 48 kHz, in a file with no blocks behind it.
    let (folder, bytes) = (Folder::new(), 15_000 * 96_000_u32);
    folder.write("a.mesa", "formato silencio 1\nEFECTOS .\n\n*\nsonido: mar\n");
    let mut sound = File::create(folder.root.join("mar.wav")).unwrap();
    sound.write_all(&[b"RIFF", &(bytes + 36).to_le_bytes(), &WAV[8..40], &bytes.to_le_bytes()].concat()).unwrap();
    sound.set_len(u64::from(bytes) + 44).unwrap();
    refuses(&folder, &[("check a.mesa", 1, "4 horas"), ("mesa suena a.mesa -o out.wav", 1, "4 horas")]);
}
