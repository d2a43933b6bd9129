//! The lámina and take readers against `conformance/`, whose scripts know only the standard, and against damage.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use retablo_base::{
    Cancel, Diagnostic, FrameRequest, Inventory, Locale, Run, RunOptions, Showing, Size, StreamedFormat, Summary,
};
use retablo_mesa::ir::random;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::lamina::Lamina;
use crate::take::Take;

const SIZE: Size = Size { width: 12, height: 6 };

/// A folder of cases, and the codes that each must raise.
fn cases(format: &dyn StreamedFormat) -> (TempDir, BTreeMap<String, Vec<String>>) {
    let folder = TempDir::new().unwrap();
    let script = format!("{}/../../conformance/{}/cases.py", env!("CARGO_MANIFEST_DIR"), format.extension());
    let ran = Command::new("python3").arg(script).arg(folder.path()).output().expect("these tests need python3");
    (folder, serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&ran.stderr))))
}

fn read(format: &dyn StreamedFormat, path: &Path) -> Inventory {
    format.read(path, Locale::English, &Cancel::default()).unwrap()
}

fn codes(inventory: &Inventory) -> Vec<String> {
    let code = |found: &Diagnostic| format!("{}{}", found.code, if found.is_error() { "" } else { "?" });
    inventory.diagnostics.iter().map(code).collect()
}

fn play(inventory: Inventory) -> Option<Arc<dyn Run>> {
    let Showing::Work(work) = inventory.showing? else { panic!("a lámina is a work") };
    Some(work.run(&RunOptions::default(), &Cancel::default()).unwrap())
}

fn frame(run: &dyn Run, at: f64, size: Size) -> Vec<u8> {
    run.frame(FrameRequest { at, size }, &Cancel::default()).unwrap().rgba
}

#[test]
fn every_code_has_a_case_and_each_case_raises_only_its_own() {
    for (format, letter, last) in [(&Lamina as &dyn StreamedFormat, 'L', 11), (&Take, 'T', 7)] {
        let (folder, cases) = cases(format);
        for (name, due) in &cases {
            let inventory = read(format, &folder.path().join(name));
            assert_eq!(&codes(&inventory), due, "{name}: {:#?}", inventory.diagnostics);
            assert_eq!(inventory.showing.is_some(), letter == 'L' && !inventory.has_errors(), "{name}");
        }
        for code in (1..=last).map(|number| format!("{letter}{number:03}")) {
            assert!(cases.values().flatten().any(|raised| *raised == code), "{code}");
            assert!(crate::explain(&code, Locale::Spanish).is_some(), "{code}");
        }
    }
}

#[test]
fn a_lamina_reveals_and_boils_as_the_formulas_say() {
    #[derive(Deserialize)]
    struct Due {
        file: String,
        at: f64,
        pose: u8,
        pixels: Vec<[f64; 3]>,
    }
    let (folder, _) = cases(&Lamina);
    let frames: Vec<Due> = serde_json::from_slice(&fs::read(folder.path().join("frames.json")).unwrap()).unwrap();
    assert_eq!(frames.iter().map(|due| due.pose).collect::<BTreeSet<_>>(), [0, 1, 2].into());
    for Due { file, at, pixels, .. } in frames {
        let shown = frame(&*play(read(&Lamina, &folder.path().join(&file))).unwrap(), at, SIZE);
        for (&[red, green, blue, alpha], due) in shown.as_chunks().0.iter().zip(pixels) {
            let is_rounded =
                [red, green, blue].iter().zip(due).all(|(&shown, due)| (f64::from(shown) - due).abs() < 0.501);
            assert!(is_rounded && alpha == 255, "{file} at {at}: {:?} for {due:?}", [red, green, blue, alpha]);
        }
    }
}

#[test]
fn the_poster_is_the_view_and_another_shape_is_filled_with_paper() {
    let (folder, _) = cases(&Lamina);
    let path = folder.path().join("whole-folder.lamina");
    let run = play(read(&Lamina, &path)).unwrap();
    let Summary::Timed(timing) = run.summary() else { panic!("a lámina is timed") };
    let mut view = vec![0; 12 * 6 * 3];
    let file = std::io::Cursor::new(fs::read(path.join("vista.png")).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut view).unwrap();
    let poster = frame(&*run, timing.poster, timing.size);
    assert!(poster.chunks(4).flat_map(|pixel| &pixel[..3]).zip(view).all(|(shown, due)| shown.abs_diff(due) <= 1));
    let margin = [0xf5, 0xf0, 0xe8, 0xff].repeat(12 * 2);
    assert_eq!(frame(&*run, timing.poster, Size { height: 10, ..SIZE }), [&margin[..], &poster, &margin].concat());
}

#[cfg(unix)]
#[test]
fn a_link_counts_only_while_it_stays_inside_the_lamina() {
    use std::os::unix::fs::symlink;
    let (folder, _) = cases(&Lamina);
    let at = |path: &str| folder.path().join(path);
    symlink("../whole-folder.lamina/vista.png", at("no-view-folder.lamina/vista.png")).unwrap();
    assert_eq!(codes(&read(&Lamina, &at("no-view-folder.lamina"))), ["L003"]);
    symlink("tinta-0-tiempo.png", at("no-atlas-folder.lamina/capas/tinta-1-tiempo.png")).unwrap();
    symlink("no-atlas-folder.lamina", at("linked.lamina")).unwrap();
    assert!(codes(&read(&Lamina, &at("linked.lamina"))).is_empty());
    fs::rename(at("whole-folder.lamina/capas"), at("capas")).unwrap();
    symlink("../capas", at("whole-folder.lamina/capas")).unwrap();
    assert_eq!(codes(&read(&Lamina, &at("whole-folder.lamina"))), ["L003"; 21]);
}

#[test]
fn a_take_is_summed_up_alike_in_both_versions() {
    let (folder, _) = cases(&Take);
    for (name, version, post) in [("whole", "0x80000002", "«papel > truca»"), ("first-version", "0x80000001", "no")] {
        let sections = read(&Take, &folder.path().join(format!("{name}.take"))).sections;
        let rows: Vec<String> = sections.iter().flat_map(|section| &section.rows).map(|row| row.join(" | ")).collect();
        let due = [
            &format!("version | {version}"),
            &format!("post chain | {post}"),
            "size | 1920 × 1080",
            "rate | 24 fps",
            "frames | 60",
            "length | 2.5 s",
            "arrays | 1.0 KiB",
            r#"1.5 s | «{ "section": "El cañón" }»"#,
            "7 | 75 B | «// Papel de añil fn materia(m: Materia) -> vec4<f32> { return vec4(1.0); }»",
            "WAV | 3.9 KiB | 0.125 s, 8000 Hz, stereo",
        ];
        for row in due {
            assert!(rows.iter().any(|found| found == row), "{row} is not in {rows:#?}");
        }
    }
}

/// One of `0..count`, the same for the same words.
fn roll(round: usize, what: &str, count: usize) -> usize {
    (f64::from(random::hash32(random::seed(&format!("{what} {round}")))) * count as f64) as usize
}

fn damaged(whole: &[u8], round: usize) -> Vec<u8> {
    let (mut bytes, at) = (whole.to_vec(), roll(round, "place", whole.len() - 4));
    match roll(round, "how", 6) {
        0 => bytes.truncate(at),
        1 => drop(bytes.remove(at)),
        2 => bytes[at..at + 4].copy_from_slice(&[0, 1, u32::MAX, 1 << 31][roll(round, "word", 4)].to_le_bytes()),
        3 => bytes[at] ^= 1 << roll(round, "bit", 8),
        _ => bytes[at] = roll(round, "byte", 256) as u8,
    }
    bytes
}

/// Reads and plays each version of `part`, and gives the codes that they raised.
fn survive(
    format: &dyn StreamedFormat,
    path: &Path,
    part: &Path,
    versions: impl Iterator<Item = Vec<u8>>,
) -> BTreeSet<String> {
    let (whole, mut raised) = (fs::read(part).unwrap(), BTreeSet::new());
    for bytes in versions {
        fs::write(part, bytes).unwrap();
        let inventory = read(format, path);
        raised.extend(codes(&inventory));
        if let Some(run) = play(inventory) {
            let Summary::Timed(timing) = run.summary() else { panic!("a lámina is timed") };
            assert!((0.0..=timing.length).contains(&timing.poster));
            assert_eq!(frame(&*run, timing.length, Size { width: 5, height: 5 }).len(), 100);
        }
    }
    fs::write(part, whole).unwrap();
    raised
}

#[track_caller]
fn assert_reached(raised: &BTreeSet<String>, codes: &str) {
    assert!(codes.split(' ').all(|code| raised.contains(code)), "{raised:?}");
}

#[test]
fn no_damage_to_a_take_stops_its_reader() {
    let (folder, _) = cases(&Take);
    for name in ["whole.take", "first-version.take", "array-in-frames.take"] {
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        // The sound's samples would take most of the blows.
        let (head, tail) = whole.split_at(whole.len().min(1100));
        let versions = (0..1000).map(|round| [&damaged(head, round), tail].concat());
        assert_reached(&survive(&Take, &path, &path, versions), "T001 T002 T003 T004 TAKE-002?");
    }
}

#[test]
fn no_damage_to_a_lamina_stops_its_reader() {
    let (folder, _) = cases(&Lamina);
    let packed = folder.path().join("whole.lamina");
    let whole = fs::read(&packed).unwrap();
    let raised = survive(&Lamina, &packed, &packed, (0..300).map(|round| damaged(&whole, round)));
    assert_reached(&raised, "L002 L003 L004 L006");

    // A checksum would hide any change to a picture's header, and syntax most changes to the manifest.
    let path = folder.path().join("whole-folder.lamina");
    let atlas = path.join("capas/lapiz-0.png");
    let png = fs::read(&atlas).unwrap();
    let with_header = |round| {
        let (mut png, mut checksum) = (png.clone(), flate2::Crc::new());
        png[16 + roll(round, "field", 13)] = [0, 1, 2, 3, 16, 127][roll(round, "value", 6)];
        checksum.update(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
        png
    };
    assert_reached(&survive(&Lamina, &path, &atlas, (0..60).map(with_header)), "L005 L006");

    let file = path.join("manifiesto.json");
    let manifest: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    let odd = json!([null, true, -1, 0, 1e-320, 0.5, 2, 300, 1e308, "", "..", "capas", [], [[]], {}]);
    let with_member = |round| {
        let mut manifest = manifest.clone();
        let mut member = &mut manifest;
        for depth in 0..=roll(round, "depth", 4) {
            let pick = |count| roll(round, &depth.to_string(), count);
            member = match member {
                Value::Array(items) => {
                    let index = pick(items.len());
                    &mut items[index]
                }
                Value::Object(members) => {
                    let index = pick(members.len());
                    members.values_mut().nth(index).unwrap()
                }
                leaf => leaf,
            };
        }
        *member = odd[roll(round, "value", 15)].clone();
        manifest.to_string().into_bytes()
    };
    assert_reached(&survive(&Lamina, &path, &file, (0..400).map(with_member)), "L004 L008 L009 L010 L011");
}
