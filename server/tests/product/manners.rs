//! What every command owes a terminal, found by walking `--help`.

use std::io;
use std::process::{Command, Stdio};

use crate::support::Folder;
use crate::support::samples::{ALL, FILM};

/// A command and all those under it, each with its help.
fn commands(folder: &Folder, words: &[String]) -> Vec<(Vec<String>, String)> {
    let help = folder.run(&words.iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>());
    help.assert(0, "");
    let rows = help.stdout.lines().skip_while(|line| !["Commands:", "Órdenes:"].contains(line)).skip(1);
    let names: Vec<&str> = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help").collect();
    let under = names.iter().flat_map(|name| commands(folder, &[words, &[(*name).to_owned()]].concat()));
    under.chain([(words.to_vec(), help.stdout.clone())]).collect()
}

/// Neither its output nor its errors have a reader.
fn status_unheard(folder: &Folder, arguments: &[&str]) -> Option<i32> {
    let (_, pipe) = io::pipe().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
    command.args(arguments).current_dir(&folder.root).stdin(Stdio::null());
    command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code()
}

#[test]
fn every_command_has_an_example_and_completions_and_bears_a_closed_pipe() {
    let folder = Folder::new();
    let scripts =
        ["bash", "zsh", "fish", "powershell", "elvish"].map(|shell| folder.run(&["completions", shell]).stdout);
    let commands = commands(&folder, &[]);
    assert!(commands.len() > 30);
    for (words, help) in commands {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let examples = ["\nExample", "\nEjemplo"].iter().find_map(|heading| help.split_once(heading));
        assert!(examples.is_some_and(|(_, rest)| rest.contains(&format!("retablo {}", words.join(" ")))), "{help}");
        assert!(scripts.iter().all(|script| words.iter().all(|word| script.contains(word))), "{words:?}");
        assert_eq!(status_unheard(&folder, &[&words[..], &["--help"]].concat()), Some(0), "{words:?}");
    }
}

#[test]
fn a_help_has_each_heading_once_and_its_arguments_in_their_order() {
    let folder = Folder::new();
    assert_eq!(folder.run_line("mesa nuevo --help --lang en").stdout.matches("Options:").count(), 1);
    let help = folder.run_line("mesa desempaqueta --help").stdout;
    assert!(help.rfind("<PAQUETE>") < help.rfind("[CARPETA]"), "{help}");
}

#[test]
fn a_flag_that_takes_a_word_completes_with_its_words() {
    let script = Folder::new().run_line("completions bash").stdout;
    assert!(script.contains("\"ips motion mesa\"") && script.contains("\"front side "));
}

#[test]
fn help_is_a_command_in_either_language() {
    let folder = Folder::new();
    folder.run(&["mesa", "help"]).assert(0, "Órdenes:");
    folder.run(&["mesa", "ayuda", "toca"]).assert(0, "Uso: retablo mesa toca");
    folder.run(&["mesa", "--lang", "en", "pieza", "help", "comprueba"]).assert(0, "Check the cards");
    folder.run(&["mesa", "explica", "ayuda"]).assert(2, "«ayuda» no es una palabra");
}

#[cfg(target_os = "linux")]
#[test]
fn what_cannot_be_printed_to_a_full_disk_is_a_failure() {
    let folder = Folder::new();
    folder.write("slip.mesa", FILM.with(FILM.typo));
    for line in
        ["--help", "--version", "mesa lee --help", "check slip.mesa", "check slip.mesa --json", "completions zsh"]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
        command.args(line.split(' ')).current_dir(&folder.root);
        let ran = command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap()).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.code() == Some(2) && said.contains("cannot print: No space"), "{line}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("a\x1b[2J.motion", "NOD\nbend left elbwo\n");
    folder.write("b\x1b[2J.ips", b"\xff");
    for line in ["check .", "fmt . --check", "build ."] {
        let ran = folder.run_line(line);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("?[2J.") && !said.contains('\x1b'), "{line}: {said}");
    }
}

#[test]
fn a_command_that_nobody_listens_to_ends_as_it_would_have() {
    let folder = Folder::new();
    ALL.iter().for_each(|sample| folder.write(sample.name, sample.clean));
    folder.write("slip.mesa", FILM.with(FILM.typo));
    let fine = "render pea.ips -o pea.iprop; render pea.ips -o pea.png --json; build pea.ips -o out; ipc pea.ips; \
        ipval pea.iprop; ipdis pea.iprop; ipgen pea.iprop -o pea.png; explain oval; motion to-link greeting.motion; \
        completions bash; mesa nuevo otra; mesa chuleta; mesa explica pon; mesa bestiario faro.mesa; \
        mesa cuenta faro.mesa; mesa dura faro.mesa; mesa indice faro.mesa; mesa por-que faro.mesa; \
        mesa lasseter faro.mesa; mesa ir faro.mesa; mesa escribe faro.mesa; mesa empaqueta faro.mesa; \
        mesa comprueba faro.mesapack; mesa desempaqueta faro.mesapack abierta; mesa pieza comprueba otra/piezas; \
        ipc --describe-language; motion from-link jabbertoon.com/motion/#program=nod; check faro.mesapack; --version";
    let faulty = "check slip.mesa; check slip.mesa --json; fmt slip.mesa --check; mesa lee slip.mesa";
    let misused = "check --no-such-flag; check nowhere.ips; mesa lee --no-such-flag; ipc --no-such-flag";
    for (lines, status) in [(fine, 0), (faulty, 1), (misused, 2)] {
        for line in lines.split("; ") {
            assert_eq!(status_unheard(&folder, &line.split(' ').collect::<Vec<_>>()), Some(status), "{line}");
        }
    }
}

/// util-linux's `script` stands in for the terminal. `highlighting` holds the commands' own output to the same.
#[cfg(target_os = "linux")]
#[test]
fn colour_obeys_no_color_and_a_dumb_terminal() {
    for line in ["--help", "render --help", "mesa lee --help", "check --no-such-flag", "explain wave"] {
        let has_colour = |no_color: &str, terminal: &str| {
            let mut script = Command::new("script");
            script.args(["-qc", &format!("\"$R\" {line}"), "/dev/null"]).stdin(Stdio::null());
            script.envs([("R", env!("CARGO_BIN_EXE_retablo")), ("SHELL", "/bin/sh"), ("TERM", terminal)]);
            // Each of these asks for colour, and yields to the two that decline it.
            script.envs([("CI", "true"), ("CLICOLOR", "1")]);
            script.env("NO_COLOR", no_color).output().unwrap().stdout.contains(&0x1b)
        };
        assert!(has_colour("", "xterm") && !has_colour("1", "xterm") && !has_colour("", "dumb"), "{line}");
    }
}
