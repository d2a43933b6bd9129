//! An edit reruns only what it bears on, and the project around the pliego is live.

use retablo_base::testing::Project;
use retablo_base::{Database, Db, File, Language, ReadError, Source};
use retablo_mesa::Mesa;
use retablo_mesa::syntax::{ItemKind, outline};

use crate::film::{LONG, project};

fn codes(project: &mut Project, file: File) -> Vec<&'static str> {
    project.ask(|db| Mesa.diagnostics(db, file)).iter().map(|diagnostic| diagnostic.code).collect()
}

/// The codes after a change, and how many items were summarized again for them.
fn after(text: &str, change: impl FnOnce(&mut Project)) -> (Vec<&'static str>, usize) {
    let mut project = project();
    let file = project.write("main.mesa", text);
    codes(&mut project, file);
    project.take_executions();
    change(&mut project);
    let codes = codes(&mut project, file);
    let executions = project.take_executions();
    assert_eq!(executions.get("timeline"), None, "the checks do not build the timeline");
    (codes, executions.get("shared_summary").copied().unwrap_or(0))
}

fn write<'a>(name: &'a str, text: &'a str) -> impl FnOnce(&mut Project) + 'a {
    move |project| {
        project.write(name, text);
    }
}

#[test]
fn an_edit_inside_one_clip_rechecks_no_other() {
    assert_eq!(after(LONG, write("main.mesa", &LONG.replace("el hueso cae", "el huso cae"))), (vec!["E022"], 1));
}

#[test]
fn a_line_at_the_top_rechecks_only_the_preamble() {
    assert_eq!(after(LONG, write("main.mesa", &format!("// Borrador.\n{LONG}"))), (vec![], 1));
}

#[test]
fn a_long_film_is_cut_again_only_around_an_edit() {
    let clips: String = (0..900).map(|n| format!("* c{n} tesis\ndi: Van {n}.\npon: cartulina «N{n}»\n\n")).collect();
    let film = format!("MESA «Larga»\n\n{clips}== FIN ===\n> silencio 2\n{}", "* tarde\n".repeat(90));
    let (edited, mut project) = (film.replace("cartulina «N450»", "cartulna «N450»"), project());
    let file = project.write("main.mesa", &film);
    assert!(!codes(&mut project, file).contains(&"E019"));
    project.take_executions();
    project.write("main.mesa", &edited);
    project.ask(|db| {
        let slips = Mesa.diagnostics(db, file).into_iter().filter(|found| found.code == "E019");
        assert_eq!(slips.map(|found| &edited[found.range]).collect::<Vec<_>>(), ["cartulna"]);
        let items = &outline(db, file).items;
        let kinds = [[ItemKind::Preamble].as_slice(), &[ItemKind::Clip; 900], &[ItemKind::End]].concat();
        assert_eq!(items.iter().map(|placed| placed.kind).collect::<Vec<_>>(), kinds);
        for (index, placed) in items.iter().enumerate().skip(1) {
            assert_eq!((&edited[placed.range(db)], placed.line as usize), (placed.item.text(db), 4 * index - 2));
        }
    });
    let executions = project.take_executions();
    assert!(["items_of", "notable_in", "summaries_in"].iter().all(|query| executions[*query] <= 3), "{executions:?}");
}

#[test]
fn editing_an_imported_file_rechecks_its_importer() {
    assert_eq!(after(LONG, write("casa.taller", "papell · grano 0.2")), (vec!["E019"], 0));
    assert_eq!(after(LONG, |project| project.remove("casa.taller")).0, ["E022"]);
}

#[test]
fn editing_the_bestiary_rechecks_only_the_items_that_draw_from_it() {
    let text = "formato silencio 1\nPIEZAS piezas\n\n*\npython: reloj\n\n*\ndi: Tic.\n\n*\ndi: Tac.";
    assert_eq!(after(text, write("piezas/cosas.py", "def relojes(): pass")), (vec!["E050"], 1));
}

#[test]
fn adding_a_sound_mends_its_error() {
    let text = "formato silencio 1\nEFECTOS efectos\n\n*\nsonido: freno";
    assert_eq!(after(text, |_| {}), (vec!["E041"], 0));
    assert_eq!(after(text, write("efectos/freno.mp3", "")), (vec![], 0));
}

#[test]
fn a_sidecar_turns_a_dead_anchor_into_a_warning() {
    let text = "formato silencio 1\n\n*\ndi: Tic.\nal decir «tac»: > temblor";
    assert_eq!(after(text, write("main.tiempos.json", "{}")), (vec!["W120"], 1));
}

#[test]
fn an_undecodable_import_says_where_and_what_to_do() {
    let mut db = Database::default();
    let (pliego, section) = (db.file("/film/main.mesa".as_ref()), db.file("/film/casa.taller".as_ref()));
    db.set_source(pliego, Source::new("TALLER casa.taller").map(Into::into));
    db.set_source(section, Err(ReadError::Undecodable { line: 2, column: 3 }));
    let [diagnostic] = &Mesa.diagnostics(&db, pliego)[..] else { panic!() };
    assert_eq!(diagnostic.code, "E022");
    assert!(diagnostic.message.contains("línea 2, columna 3") && diagnostic.message.contains("UTF-8"));
}

#[test]
fn a_bestiary_that_was_never_saved_is_read_from_its_buffer() {
    let mut db = Database::default();
    let (pliego, pieces) = (db.file("/film/main.mesa".as_ref()), db.file("/film/piezas.py".as_ref()));
    db.set_source(pliego, Source::new("formato silencio 1\nPYTHON piezas.py\n\n*\npython: faro").map(Into::into));
    for (python, expected) in [("def faro(): ...", &[][..]), ("def faros(): ...", &["E050"])] {
        db.set_source(pieces, Source::new(python).map(Into::into));
        assert_eq!(Mesa.diagnostics(&db, pliego).iter().map(|found| found.code).collect::<Vec<_>>(), expected);
    }
}
