//! What holds of any text: nothing panics, no byte is lost, and formatting keeps the meaning.

use proptest::prelude::*;
use proptest::sample::Index;
use retablo_base::testing::Project;
use retablo_base::{Language, apply_edits, offset};
use retablo_mesa::Mesa;
use retablo_mesa::syntax::{ItemKind, Kind, Role, outline, parse};
use unicode_normalization::UnicodeNormalization;

use crate::{FILM, diagnostics, format, project};

/// The tree without ranges, marks or articles: all that the meaning is built from.
fn meaning(project: &mut Project, text: &str) -> Vec<(ItemKind, u32, Kind, Role, String)> {
    let file = project.write("main.mesa", text);
    project.ask(|db| {
        let mut parts = Vec::new();
        for placed in &outline(db, file).items {
            for line in &parse(db, placed.item).lines {
                // A comment is kept, but goes with the head under it.
                let (item, depth) =
                    if line.kind() == Kind::Comment { (ItemKind::Unit, 0) } else { (placed.kind, line.depth) };
                let kept = line.parts().filter(|part| !matches!(part.role, Role::Mark | Role::Article | Role::Epoch));
                parts.extend(kept.map(|part| (item, depth, line.kind(), part.role, part.value.clone())));
            }
        }
        parts
    })
}

/// The characters, white space aside, that are in no part of the tree.
fn lost(project: &mut Project, text: &str) -> String {
    let file = project.write("main.mesa", text);
    project.ask(|db| {
        let mut kept = vec![false; text.len()];
        for placed in &outline(db, file).items {
            for part in parse(db, placed.item).lines.iter().flat_map(|line| line.parts()) {
                kept[std::ops::Range::<usize>::from(part.range + placed.start)].fill(true);
            }
        }
        text.char_indices().filter(|&(at, c)| !kept[at] && !c.is_whitespace()).map(|(_, c)| c).collect()
    })
}

#[test]
fn the_film_is_valid_and_canonical() {
    let mut project = project();
    let found = diagnostics(&mut project, FILM);
    let found: Vec<_> = found.iter().map(|found| (found.code, &FILM[found.range], &found.message)).collect();
    assert_eq!(found, []);
    assert_eq!(format(&mut project, FILM), FILM);
}

#[test]
fn decomposed_accents_and_odd_spaces_change_nothing() {
    let mut project = project();
    let clean = meaning(&mut project, FILM);
    let decomposed: String = FILM.nfd().collect();
    let spaced = FILM.replace("MEZCLA para cine · con", "MEZCLA\tpara\u{a0}cine·con").replace('\n', " \t\n");
    for text in [decomposed, spaced] {
        assert_eq!(meaning(&mut project, &text), clean);
        assert_eq!(diagnostics(&mut project, &text), []);
        assert_eq!(format(&mut project, &text), FILM);
    }
}

#[test]
fn the_film_can_be_typed() {
    retablo_conformance::check_half_typed(project(), &Mesa, FILM, 23);
}

#[test]
fn very_long_lines_are_read() {
    let mut project = project();
    for unit in ["mientras: ", "a · ", "«", "\"a ", "> temblor · ", "Sí. ", "LUZ  ", "(", "a_"] {
        for opening in ["", "*\n", "*\njuntos: ", "*\n> florece ", "*\npython: candado ", "== "] {
            let text = format!("{opening}{}", unit.repeat(1500));
            diagnostics(&mut project, &text);
            assert_eq!(lost(&mut project, &text), "");
            let file = project.write("main.mesa", &text);
            project.ask(|db| Mesa.completions(db, file, offset(text.len())));
        }
    }
}

const SCRAPS: [&str; 32] = [
    "·",
    " · ",
    ":",
    "«",
    "»",
    "\"",
    "—",
    "-",
    "--",
    "==",
    "*",
    ">",
    "#",
    "#FIN",
    "(",
    ")",
    "\n",
    "\n\n",
    "  ",
    "\t",
    "_",
    "\u{301}",
    "😀",
    " la ",
    " de ",
    "0",
    ",",
    " (máquina)",
    " hasta decir ",
    "/",
    "=",
    "",
];

/// A stretch of the film with scraps written over parts of it.
fn mangled() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..9usize, proptest::sample::select(&SCRAPS[..]));
    (any::<Index>(), proptest::collection::vec(edit, 1..12)).prop_map(|(first, edits)| {
        let rows: Vec<&str> = FILM.lines().collect();
        let stretch = rows.iter().skip(first.index(rows.len())).take(12).flat_map(|row| [row, "\n"]);
        let mut text: String = stretch.collect();
        for (at, length, scrap) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), scrap);
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_film_keeps_its_bytes_and_its_meaning(text in mangled(), cursor in any::<Index>()) {
        let mut project = Project::default();
        prop_assert_eq!(lost(&mut project, &text), "");
        for found in diagnostics(&mut project, &text) {
            prop_assert!(text.get(std::ops::Range::<usize>::from(found.range)).is_some());
            for fix in &found.fixes {
                prop_assert_ne!(&apply_edits(&text, &fix.edits), &text);
            }
        }
        let (file, cursor) = (project.write("main.mesa", &text), text.floor_char_boundary(cursor.index(text.len() + 1)));
        project.ask(|db| (Mesa.completions(db, file, offset(cursor)), Mesa.hover(db, file, offset(cursor))));
        let formatted = format(&mut project, &text);
        prop_assert_eq!(format(&mut project, &formatted), formatted.clone());
        prop_assert_eq!(meaning(&mut project, &formatted), meaning(&mut project, &text));
    }
}
