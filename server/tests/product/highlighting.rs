//! Source in colour in the terminal, which util-linux's `script` stands in for.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::support::Folder;

const FILM: &str =
    "MESA v2 «Pan»\n\n* tesis · sereno\ndi: Hay pan.\n\tpon: cartulina «PAN» · vrede\n\n== FIN ===\n> silencio 2\n";

/// `line` is for a shell, in which `$R` is retablo.
fn in_terminal(folder: &Folder, line: &str) -> String {
    let mut script = Command::new("script");
    script.args(["-qc", line, "/dev/null"]).current_dir(&folder.root).stdin(Stdio::null());
    script.envs([("R", env!("CARGO_BIN_EXE_retablo")), ("SHELL", "/bin/sh"), ("TERM", "xterm"), ("NO_COLOR", "")]);
    String::from_utf8(script.output().expect("`script` is on PATH").stdout).unwrap().replace("\r\n", "\n")
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect()
}

/// A terminal shows each of `coloured`, and but for the colours all that a pipe or `NO_COLOR` gets.
#[track_caller]
fn check(folder: &Folder, arguments: &[&str], coloured: &[&str]) {
    let line: String = arguments.iter().map(|argument| format!(" '{argument}'")).collect();
    let (shown, piped) = (in_terminal(folder, &format!("\"$R\"{line}")), folder.run(arguments));
    let piped = piped.stdout + &piped.stderr;
    for wanted in coloured {
        assert!(shown.contains(&wanted.replace('␛', "\x1b")), "no {wanted} in:\n{}", shown.replace('\x1b', "␛"));
    }
    assert!(!piped.contains('\x1b'), "{piped}");
    assert_eq!(without_colours(&shown), piped);
    assert_eq!(in_terminal(folder, &format!("NO_COLOR=1 \"$R\"{line}")), piped);
}

#[test]
fn a_quoted_line_is_coloured_around_its_fault() {
    let folder = Folder::new();
    folder.write("a.mesa", FILM);
    check(&folder, &["check", "a.mesa"], &["␛[35mpon␛[0m: ␛[36mcartulina␛[0m ␛[32m«PAN»␛[0m · ␛[31mvrede␛[0m"]);
    folder.write("a.motion", "bend left elbw 40\n");
    check(&folder, &["check", "a.motion"], &["␛[31melbw␛[0m ␛[33m40␛[0m"]);
    folder.write("a.ips", "asset A {\n  size 8x8\n  const i32 B = 7 + nothing\n  draw {}\n}\n");
    check(&folder, &["check", "a.ips"], &["␛[35mconst␛[0m", "␛[33m7␛[0m"]);
}

#[test]
fn a_quoted_line_is_read_where_it_stands() {
    let folder = Folder::new();
    folder.write(
        "a.mesa",
        "\u{feff}#TALLER\r\npulso tembloroso\r\n#FIN\r\n#REPARTO\r\nINE\u{301}S: vrede\r\n#FIN\r\n*\r\ndi: Ya.\r\n",
    );
    check(&folder, &["mesa", "lee", "a.mesa"], &["␛[1mINE\u{301}S␛[0m: ␛[31mvrede␛[0m"]);
}

#[test]
fn explanations_colour_their_source_and_not_their_prose() {
    let folder = Folder::new();
    folder.write("a.mesa", FILM);
    check(&folder, &["mesa", "explica", "la piedra rueda · pesado"], &["␛[94mrueda␛[0m · ␛[36mpesado␛[0m"]);
    check(&folder, &["mesa", "explica", "E012"], &["␛[1mE012"]);
    check(&folder, &["explain", "a.mesa:3"], &["* ␛[36mtesis␛[0m"]);
    check(&folder, &["explain", "bend", "--language", "motion"], &["␛[33m"]);
    check(&folder, &["explain", "oval"], &["[.ips] ␛[94moval␛[0m(", "    ␛[94moval␛[0m(␛[33m8"]);
}

#[test]
fn the_cheat_sheet_and_a_written_pliego_are_coloured() {
    let folder = Folder::new();
    check(&folder, &["mesa", "chuleta"], &["␛[35mMESA␛[0m", "␛[1mREGLAS␛[0m\n──────\n- Una instrucción"]);
    check(&folder, &["mesa", "chuleta", "--entera", "--lang", "en"], &["  ␛[35mHORIZONTE␛[0m ␛[36m"]);
    folder.write("a.mesa", FILM.replace("vrede", "verde"));
    check(&folder, &["mesa", "escribe", "a.mesa"], &["␛[35mdi␛[0m: ␛[32mHay pan.␛[0m"]);
}

#[test]
fn fmt_colours_what_it_prints_and_its_errors() {
    let folder = Folder::new();
    folder.write("a.motion", "NOD   head down 20\r\nbend left elbw 40\r\n");
    let shown = in_terminal(&folder, "\"$R\" fmt - --stdin-name a.motion < a.motion");
    assert!(shown.contains("\x1b[33m20\x1b[0m\n") && shown.contains("\x1b[31melbw\x1b[0m"), "{shown}");
    let piped = folder.run_with_input(&["fmt", "-", "--stdin-name", "a.motion"], &folder.read("a.motion"));
    assert_eq!((piped.status, piped.stdout.as_str()), (1, "nod head down 20\r\nbend left elbw 40\r\n"));
    assert!(piped.stderr.contains("a.motion:2:11") && !piped.stderr.contains('\x1b'), "{}", piped.stderr);
}

#[test]
fn an_authors_own_escapes_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("a.mesa", "*\npon: cartulina «\x1b[5mA» · vrede\ndi: \x1b[5mHola\n");
    check(&folder, &["check", "a.mesa"], &["␛[32m«?[5mA»␛[0m"]);
    check(&folder, &["explain", "a.mesa:3"], &["?[5mHola"]);
}
