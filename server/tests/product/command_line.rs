//! The commands, their JSON and their exit statuses.

use serde_json::json;

use crate::support::Folder;
use crate::support::samples::{ALL, FILM, MOVE, PROP, TRAPPING_PROP};

fn as_windows_saves(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn check_reports_in_code_points_from_one() {
    let folder = Folder::new();
    folder.write("props/pea.ips", as_windows_saves(&PROP.with(PROP.typo)));
    folder.write("props/.hidden/pea.ips", "?");
    let ran = folder.run(&["check", "props", "--json"]);
    assert_eq!(ran.status, 1);
    let report = ran.json();
    let [found] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
    let keys: Vec<&String> = found.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["file", "code", "severity", "message", "start", "end", "help", "fixes"]);
    assert_eq!(found["file"].as_str().unwrap().replace('\\', "/"), "props/pea.ips");
    let (start, end) = (json!({ "line": 5, "column": 13 }), json!({ "line": 5, "column": 17 }));
    assert_eq!(found["fixes"][0]["edits"], json!([{ "start": start, "end": end, "text": "oval" }]));
}

#[test]
fn check_quotes_the_line_without_steering_the_terminal() {
    let folder = Folder::new();
    folder.write("a.motion", "# \u{2028}\nbend left elbwo  # \u{1b}[2J\n");
    let ran = folder.run(&["check", "a.motion"]);
    ran.assert(1, "a.motion:2:11");
    assert!(ran.stdout.contains("bend left elbwo") && !ran.stdout.contains('\u{1b}'));
}

#[test]
fn check_underlines_a_fault_that_has_no_fix() {
    let folder = Folder::new();
    folder.write("rung.ips", TRAPPING_PROP);
    folder.run(&["check", "rung.ips"]).assert(0, "────┬────");
}

#[test]
fn check_fixes_what_is_certain_and_keeps_the_files_habits() {
    let folder = Folder::new();
    for sample in ALL {
        folder.write(sample.name, as_windows_saves(&sample.with(sample.typo)));
    }
    folder.run(&["check", ".", "--fix"]).assert(0, "Checked 3 files: no problems. Fixed 3.");
    for sample in ALL {
        assert_eq!(folder.read(sample.name), as_windows_saves(sample.clean));
    }
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_still_checked() {
    let folder = Folder::new();
    folder.write(MOVE.name, MOVE.clean);
    folder.write("notes.txt", "");
    folder.write("latin.mesa", b"MESA\ndi: a\xf1o\n");
    folder.run(&["check", "gone.ips", MOVE.name]).assert(2, "cannot read gone.ips: it does not exist\nChecked 1 file");
    folder
        .run(&["check", "notes.txt"])
        .assert(2, "is not a .ips, .motion, .mesa, .wgsl, .iprop, .mesapack, .lamina or .take file");
    folder.run(&["check", "latin.mesa", "--lang", "en"]).assert(1, "latin.mesa:2:6: error[SRC-001]");
    folder.run(&["fmt", "latin.mesa"]).assert(2, "no se puede leer latin.mesa: la línea 2");
}

#[test]
fn fmt_checks_then_rewrites_with_the_files_line_ending() {
    let folder = Folder::new();
    for sample in ALL {
        let untidy = as_windows_saves(&sample.with(sample.untidy));
        folder.write(sample.name, &untidy);
        folder.run(&["fmt", "--check", sample.name]).assert(1, "would change");
        assert_eq!(folder.read(sample.name), untidy);
        folder.run(&["fmt", sample.name]).assert(0, "");
        assert_eq!(folder.read(sample.name), sample.clean.replace('\n', "\r\n"));
        folder.run(&["fmt", "--check", sample.name]).assert(0, "");
    }
}

#[test]
fn fmt_leaves_a_faulty_line_as_it_is() {
    let folder = Folder::new();
    folder.write("a.motion", "NOD\nbend   left elbwo\n");
    folder.run(&["fmt", "a.motion"]).assert(1, "has 1 error");
    assert_eq!(folder.read("a.motion"), "nod\nbend   left elbwo\n");
}

#[test]
fn fmt_reads_standard_input_under_a_name() {
    let folder = Folder::new();
    let ran = folder.run_with_input(&["fmt", "-", "--stdin-name", "new.motion"], &MOVE.with(MOVE.untidy));
    assert_eq!((ran.status, ran.stdout.as_str()), (0, MOVE.clean));
    folder.run(&["fmt", "-"]).assert(2, "--stdin-name");
}

#[cfg(unix)]
#[test]
fn fmt_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let (real, link) = (folder.root.join("real.motion"), folder.root.join("link.motion"));
    folder.write("real.motion", "NOD");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    folder.run(&["fmt", "link.motion"]).assert(0, "");
    assert_eq!((folder.read("real.motion").as_str(), link.is_symlink()), ("nod\n", true));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_path_that_climbs_out_of_a_link_names_the_file_that_the_shell_means() {
    let folder = Folder::new();
    for name in ["a.motion", "real/a.motion", "real/inner/b.motion"] {
        folder.write(name, "NOD");
    }
    std::os::unix::fs::symlink("real/inner", folder.root.join("link")).unwrap();
    folder.run(&["fmt", "--check", "link/.."]).assert(1, "would change link/../a.motion");
    folder.run(&["fmt", "link/../a.motion"]).assert(0, "");
    assert_eq!([folder.read("a.motion"), folder.read("real/a.motion")], ["NOD", "nod\n"]);
}

#[test]
fn render_takes_inputs_and_prints_outputs() {
    let folder = Folder::new();
    folder.write("rung.ips", TRAPPING_PROP);
    let report = folder.run(&["render", "rung.ips", "-o", "out.png", "--input", "steps=2", "--json"]).json();
    assert_eq!(report["outputs"], json!({ "top": [1, 2] }));
    assert!(report["fuel"].as_u64().unwrap() > 0);
    assert_eq!(folder.picture("out.png").size, (4, 4));
    folder.run(&["render", "rung.ips", "-o", "out.png", "--input", "step=2"]).assert(2, "steps");
}

#[test]
fn render_tells_when_lines_and_beats_play() {
    let folder = Folder::new();
    let render = |name, text| {
        folder.write(name, text);
        folder.run(&["render", name, "-o", "out.png", "--size", "64x36", "--json"]).json()
    };
    let timed = render(MOVE.name, MOVE.clean);
    assert_eq!(timed["duration"], 1.5);
    assert_eq!(timed["lines"][1], json!({ "line": 3, "character": "person", "start": 0.5, "end": 1.5 }));
    assert_eq!(render("walk.motion", "walk\n")["duration"], json!(null));
    let film = render(FILM.name, FILM.clean);
    assert!(film["beats"].as_array().unwrap().iter().any(|beat| beat["id"] == "b01" && beat["line"] == 5));
    assert_eq!(folder.picture("out.png").size, (64, 36));
}

#[test]
fn a_render_that_fails_leaves_no_file() {
    let folder = Folder::new();
    folder.write("rung.ips", TRAPPING_PROP);
    folder.write(PROP.name, PROP.with(PROP.typo));
    folder.write(MOVE.name, MOVE.clean);
    folder.run(&["render", "rung.ips", "-o", "out.png"]).assert(3, "rung.ips:6:");
    folder.run(&["render", PROP.name, "-o", "out.png"]).assert(1, "ovla");
    folder.run(&["render", MOVE.name, "-o", "out.bmp"]).assert(2, "must be a .png");
    folder.run(&["render", MOVE.name, "-o", "out.png", "--size", "50000x50000"]).assert(2, "100 megapixels");
    folder.run(&["render", MOVE.name, "-o", "gone/out.png", "--size", "8x8"]).assert(2, "its folder does not exist");
    folder.run(&["render", MOVE.name, "-o", "out.png", "--seed", "-1"]).assert(2, "a whole number from 0");
    assert_eq!(folder.root.read_dir().unwrap().count(), 3);
}

#[test]
fn explain_finds_the_language_or_the_nearest_word() {
    let folder = Folder::new();
    folder.run(&["explain", "oval"]).assert(0, "[.ips] oval(");
    folder.run(&["explain", "mot-101"]).assert(0, "[.motion] MOT-101");
    folder.run(&["explain", "SRC-001"]).assert(0, "UTF-8");
    folder.run(&["explain", "cartulna"]).assert(2, "did you mean `cartulina`");
    folder.write(MOVE.name, MOVE.clean);
    folder.run(&["explain", "greeting.motion:2"]).assert(0, "elbow");
    folder.run(&["explain", "greeting.motion:2:11"]).assert(0, "elbow");
    folder.run(&["explain", "greeting.motion:20"]).assert(2, "has no line 20");
}

#[test]
fn explain_reads_a_line_in_the_language_that_it_is_written_in() {
    let folder = Folder::new();
    for (line, language) in
        [("bend left elbow 40", "[.motion]"), ("* prueba · seco", "[.mesa]"), ("oval(1, 1, 2, 2, #fff)", "[.ips]")]
    {
        let explained = folder.run(&["explain", line]).stdout;
        let mut headings = explained.lines().filter(|line| line.starts_with("[.")).peekable();
        assert!(headings.peek().is_some() && headings.all(|heading| heading.starts_with(language)), "{explained}");
    }
}
