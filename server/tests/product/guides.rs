//! Every `mesa` command line in Tórculo's guides, run as it is written.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

use crate::support::Folder;

const PLIEGO: &str = "MESA v2 «El faro»\nPIEZAS piezas\nBANDA sonido/banda\nEFECTOS sonido/efectos\nMÚSICA 1M2\n\n\
    * apertura · sereno\ndi: Luz.\npon: sello «LUZ»\nal decir «luz»: sonido: sello\n\n== FIN ===\n> silencio 0.2\n";
/// They stand for any word. As written, the right answer is that they are not Tórculo's.
const PLACEHOLDERS: [&str; 4] = ["palabra o línea", "línea", "line", "«X»"];
/// It is the name of a command whose argument has no default.
const ONLY_A_NAME: &str = "pieza comprueba";

/// Those of shell blocks and of code spans, without `mesa`. A part in brackets is tried in and out.
fn command_lines(guide: &str) -> Vec<String> {
    let (mut found, mut prose, mut is_fenced) = (Vec::new(), String::new(), false);
    for line in guide.lines() {
        is_fenced ^= line.trim_start().starts_with("```");
        match is_fenced || line.trim_start().starts_with("```") {
            true => found.extend(line.split(" #").next()),
            false => prose.extend([line, "\n"]),
        }
    }
    found.extend(prose.split("\n\n").flat_map(|paragraph| paragraph.split('`').skip(1).step_by(2)));
    let tidy = found.into_iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let lines =
        tidy.filter_map(|line| Some(line.trim_start_matches("tools/pesado ").strip_prefix("mesa ")?.to_owned()));
    lines.flat_map(|line| [line.replace(['[', ']'], ""), line.split(" [").next().unwrap().to_owned()]).collect()
}

/// As a shell parts them. An absolute path is put under `root`.
fn arguments(line: &str, root: &Path) -> Vec<String> {
    let runs = line.split('"').enumerate();
    let words = runs.flat_map(|(at, run)| if at % 2 == 1 { vec![run] } else { run.split_whitespace().collect() });
    words.map(|word| word.strip_prefix('/').map_or(word.into(), |path| root.join(path).display().to_string())).collect()
}

/// What the guides have their reader make before each line.
fn project(starter: &Folder, line: &str) -> Folder {
    let (folder, made) = (Folder::new(), starter.root.join("faro"));
    for entry in WalkDir::new(&made).min_depth(2).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        folder.write(entry.path().strip_prefix(&made).unwrap().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    let pliego = line.split(' ').find(|word| word.ends_with(".mesa")).unwrap_or("faro.mesa");
    folder.write(pliego, PLIEGO);
    folder.write("piezas.py", folder.read("piezas/piezas.py"));
    ["text.md", "texto.md"].iter().for_each(|name| folder.write(name, "# El faro\n\nEncendía la luz.\n"));
    fs::create_dir(folder.root.join("tmp")).unwrap();
    if !line.starts_with("graba") {
        folder.run(&["mesa", "graba", pliego]).assert(0, "");
    }
    if line.contains(".mesapack") {
        folder.run(&["mesa", "empaqueta", pliego]).assert(0, "");
    }
    folder
}

#[test]
#[ignore = "it needs the folder of the guides, in MESA_GUIDES"]
fn every_command_line_of_the_guides_runs_as_written() {
    let files = fs::read_dir(env::var_os("MESA_GUIDES").expect("MESA_GUIDES is set")).unwrap();
    let guides = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()));
    let lines: BTreeSet<String> = guides.flat_map(|path| command_lines(&fs::read_to_string(path).unwrap())).collect();
    assert!(lines.iter().any(|line| line.starts_with("toca ")), "the guides were not found: {lines:?}");
    let starter = Folder::new();
    starter.run(&["mesa", "nuevo", "Faro"]).assert(0, "");
    let mut failures = Vec::new();
    for line in lines.iter().filter(|line| *line != ONLY_A_NAME) {
        let folder = project(&starter, line);
        let arguments = arguments(line, &folder.root);
        let ran = folder.run(&["mesa"].into_iter().chain(arguments.iter().map(String::as_str)).collect::<Vec<_>>());
        let is_answered = PLACEHOLDERS.contains(&&**arguments.last().unwrap()) && ran.stderr.contains("de Tórculo");
        let mut outputs = arguments.windows(2).filter(|two| two[0] == "-o");
        let is_written = outputs.all(|two| folder.root.join(&two[1]).exists());
        println!("{} mesa {line}", ran.status);
        if !(ran.status == 0 && is_written || is_answered) {
            failures.push(format!("mesa {line}: exit {}\n{}{}", ran.status, ran.stdout, ran.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_only_pliego_of_a_folder_need_not_be_named() {
    let folder = Folder::new();
    folder.write("-año.mesa", "Una frase.\n");
    folder.run(&["mesa", "cuenta"]).assert(0, "Una frase");
    folder.run(&["mesa", "lee"]).assert(0, "año.mesa");
    folder.write("otro.mesa", "Otra frase.\n");
    folder.run(&["mesa", "cuenta"]).assert(2, "falta <PLIEGO>");
    folder.run(&["mesa", "cuenta", "otro.mesa"]).assert(0, "Otra frase");
}
