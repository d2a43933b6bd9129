//! Input past each stated limit is refused by name, within a cap on memory and on CPU time.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::Folder;
use crate::support::samples::PROP;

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
fn a_sound_too_long_is_refused_with_no_decoding() {
    let folder = Folder::new();
    // 15,000 seconds at 48 kHz, with no blocks behind them. In stereo it claims as much as one written to a pipe does.
    for (name, channels) in [("mono", 1_u32), ("stereo", 2)] {
        let bytes = 15_000 * 96_000 * channels;
        let format =
            [16, 1 | channels << 16, 48_000, 96_000 * channels, (2 * channels) | 16 << 16].map(u32::to_le_bytes);
        let head = [
            b"RIFF",
            &(bytes + 36).to_le_bytes()[..],
            b"WAVEfmt ",
            format.as_flattened(),
            b"data",
            &bytes.to_le_bytes(),
        ];
        let mut sound = File::create(folder.root.join(format!("{name}.wav"))).unwrap();
        sound.write_all(&head.concat()).unwrap();
        sound.set_len(u64::from(bytes) + 44).unwrap();
    }
    // A short recording, whose STREAMINFO ends its rate, channels and depth with 36 bits of length.
    let mut flac = include_bytes!("stored/voice/audio/voz/sol/mar-ff8b319e.flac").to_vec();
    flac[21] |= 0x0f;
    folder.write("boast.flac", flac);
    // Silent frames of 72 bytes and 72 ms, with no header to state how many.
    folder.write("bare.mp3", [&[0xff, 0xe3, 0x18, 0xc0][..], &[0; 68]].concat().repeat(201_000));
    for name in ["mono", "stereo", "boast", "bare"] {
        folder.write("a.mesa", format!("formato silencio 1\nEFECTOS .\n\n*\nsonido: {name}\n"));
        refuses(&folder, &[("check a.mesa", 1, "4 horas"), ("mesa suena a.mesa -o out.wav", 1, "4 horas")]);
    }
}

#[test]
fn a_package_that_would_unpack_to_too_much_is_never_unpacked() {
    let folder = Folder::new();
    folder.add_cases("mesapack");
    refuses(
        &folder,
        &[
            ("check over-8-gib.mesapack", 1, "8 GiB"),
            ("mesa desempaqueta over-8-gib.mesapack out", 1, "8 GiB"),
            ("render over-8-gib.mesapack -o out.png", 1, "8 GiB"),
            ("check countless.mesapack", 1, "100000 entradas"),
            ("check manifest-vast.mesapack", 1, "16,0 MiB"),
        ],
    );
    folder.write("a.mesa", "formato silencio 1\n*\nfoto: vast.png\n");
    File::create(folder.root.join("vast.png")).unwrap().set_len(9 << 30).unwrap();
    refuses(&folder, &[("mesa empaqueta a.mesa -o out.mesapack", 2, "8 GiB")]);
}

#[test]
fn a_lamina_too_large_is_never_decoded() {
    let folder = Folder::new();
    folder.add_cases("lamina");
    refuses(
        &folder,
        &[
            ("check too-wide.lamina", 1, "16384 píxeles"),
            ("check too-many-pixels.lamina", 1, "100 megapíxeles"),
            ("check too-heavy.lamina", 1, "el límite es 1,0 GiB"),
            ("check too-many-poses.lamina", 1, "256 poses"),
            ("render too-many-poses.lamina -o out.png", 1, "256 poses"),
            ("render too-long.lamina -o out.gif", 1, "4 horas"),
        ],
    );
}
