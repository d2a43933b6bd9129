//! The laws of §11: revealing, splitting and merging a pliego never change its film.

mod generator;
mod revealing;
mod sections;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use retablo_base::testing::Project;
use retablo_base::{Language, Source};
use retablo_mesa::Mesa;
use retablo_mesa::tools::ir::{json, without_provenance};
use retablo_mesa::tools::reveal::reveal;
use retablo_mesa::tools::sections::{Rearrangement, merge, split};
use serde_json::Value;

/// The film of a text that must have no error.
#[track_caller]
fn canon(project: &mut Project, name: &str, text: &str) -> Value {
    let file = project.write(name, text);
    let found = project.ask(|db| Mesa.diagnostics(db, file));
    assert_eq!(found.iter().find(|found| found.is_error()), None, "in\n{text}");
    project.ask(|db| without_provenance(&json(db, file)))
}

fn formatted(project: &mut Project, name: &str, text: &str) -> String {
    let file = project.write(name, text);
    project.ask(|db| Mesa.format(db, file))
}

fn revealed(project: &mut Project, name: &str, text: &str) -> String {
    let file = project.write(name, text);
    project.ask(|db| reveal(db, file)).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

/// Splits, and writes the new files.
fn parted(project: &mut Project, name: &str, text: &str) -> Rearrangement {
    let file = project.write(name, text);
    let parted = project.ask(|db| split(db, file)).unwrap_or_else(|why| panic!("{why}\n{text}"));
    for (path, text) in &parted.created {
        project.write(path.to_str().unwrap(), text);
    }
    parted
}

fn merged(project: &mut Project, name: &str, text: &str) -> Rearrangement {
    let file = project.write(name, text);
    project.ask(|db| merge(db, file)).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn assert_closure(project: &mut Project, name: &str, text: &str) {
    let (film, written) = (canon(project, name, text), revealed(project, name, text));
    assert!(canon(project, name, &written) == film, "another film:\n{text}\n---\n{written}");
    assert_eq!(revealed(project, name, &written), written, "revealed twice");
    let source = Source::new(text).unwrap();
    let mut kept = written.chars();
    let lost = source.text().chars().filter(|c| !c.is_whitespace()).find(|&own| !kept.any(|c| c == own));
    assert_eq!(lost, None, "{text}\n---\n{written}");
    let canonical = formatted(project, name, text);
    let written = revealed(project, name, &canonical);
    assert_eq!(formatted(project, name, &written), written, "no longer canonical");
}

fn assert_mirror(project: &mut Project, name: &str, text: &str) {
    let film = |project: &mut Project, text: &str| {
        let mut film = canon(project, name, text);
        film.as_object_mut().unwrap().retain(|field, _| field != "digresiones" && field != "derivas");
        film
    };
    let (original, whole) = (film(project, text), merged(project, name, text).text);
    let apart = parted(project, name, text);
    let together = merged(project, name, &apart.text).text;
    for other in [&whole, &apart.text, &together] {
        assert!(film(project, other) == original, "another film:\n{text}\n---\n{other}");
    }
    assert!(!apart.text.lines().any(|row| row.starts_with('#')), "a block is left in\n{}", apart.text);
    assert!(merged(project, name, &together).absorbed.is_empty(), "an import is left in\n{together}");
    assert_eq!(rows(&together), rows(&whole), "a line is lost:\n{whole}\n---\n{together}");
    for (path, _) in &apart.created {
        project.remove(path.to_str().unwrap());
    }
}

/// How many times each line is written.
fn rows(text: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for row in text.lines().map(str::trim).filter(|row| !row.is_empty()) {
        *counts.entry(row.to_lowercase()).or_default() += 1;
    }
    counts
}

fn assert_laws(project: &mut Project, name: &str, text: &str) {
    assert_closure(project, name, text);
    assert_mirror(project, name, text);
}

/// Tries every seed before it fails. `MESA_SEEDS` asks for more.
fn on_generated_pliegos(law: fn(&mut Project, &str, &str)) {
    let breaks = |&seed: &u32| {
        let mut project = generator::project();
        let text = generator::pliego(&mut project, seed);
        catch_unwind(AssertUnwindSafe(|| law(&mut project, "main.mesa", &text))).is_err()
    };
    let seeds = 0..std::env::var("MESA_SEEDS").map_or(24, |count| count.parse().unwrap());
    assert_eq!(seeds.filter(breaks).collect::<Vec<_>>(), [0; 0], "these seeds break the law");
}

#[test]
fn generated_pliegos_are_closed() {
    on_generated_pliegos(assert_closure);
}

#[test]
fn generated_pliegos_are_mirrored() {
    on_generated_pliegos(assert_mirror);
}

#[test]
fn the_generator_deals_films_of_every_sort() {
    let mut project = generator::project();
    let texts: Vec<String> = (0..24).map(|seed| generator::pliego(&mut project, seed)).collect();
    for sign in ["\n== PARTE", "\n-- LUGAR", "\n#TALLER", "\nMANO ", "(máquina)", "\ndentro:", "\npon: ", "\nCÁMARA"]
    {
        assert!(texts.iter().any(|text| text.contains(sign)), "none has {sign:?}");
    }
    assert!(texts.iter().any(|text| !text.contains("\n*")), "none is a servilleta");
    assert!(rows(&texts.concat()).len() > 300);
}

#[test]
fn a_long_film_obeys_both_laws() {
    assert_laws(&mut crate::film::project(), "main.mesa", crate::film::LONG);
}

#[test]
#[ignore = "reads the folder that MESA_CORPUS names"]
fn every_valid_pliego_of_a_corpus_obeys_both_laws() {
    let root = std::env::var_os("MESA_CORPUS").expect("MESA_CORPUS names a folder of pliegos");
    let (mut project, mut pliegos, mut folders) = (Project::default(), Vec::new(), vec![root.clone().into()]);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir::<std::path::PathBuf>(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
            // Sounds and pictures only have to be there.
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            let file = project.write(&name, &text);
            pliegos.extend(name.ends_with(".mesa").then_some((name, file, text)));
        }
    }
    pliegos.retain(|(_, file, _)| !project.ask(|db| Mesa.diagnostics(db, *file)).iter().any(|found| found.is_error()));
    assert!(!pliegos.is_empty(), "the folder has no valid pliego");
    for (name, _, text) in &pliegos {
        println!("{name}");
        assert_laws(&mut project, name, text);
    }
}
