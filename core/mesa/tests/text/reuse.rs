//! An edit reparses only the items that it can change.

use retablo_base::testing::Project;

use crate::{FILM, diagnostics, project};

/// How many items are skimmed, and how many read again for the names that they ask about, when `before` becomes `after`.
fn reparsed(before: &str, after: &str) -> [usize; 2] {
    assert_ne!(before, after);
    let mut project: Project = project();
    diagnostics(&mut project, before);
    project.take_executions();
    diagnostics(&mut project, after);
    let executions = project.take_executions();
    ["skim", "reread"].map(|query| executions.get(query).copied().unwrap_or(0))
}

#[test]
fn an_edit_inside_a_clip_reparses_that_clip_alone() {
    assert_eq!(reparsed(FILM, &FILM.replace("Nadie volvió", "Nadie llegó")), [1, 0]);
}

#[test]
fn a_line_at_the_top_reparses_the_preamble_alone() {
    assert_eq!(reparsed(FILM, &format!("GOLPES con impacto\n{FILM}")), [1, 0]);
}

#[test]
fn a_new_name_reparses_only_the_clips_that_asked_for_it() {
    let film = "* prueba\npon: tira «SOL»\n\n* eco\nel faro brilla\n\n* eco\nel mar brilla\n";
    assert_eq!(reparsed(film, &film.replace("SOL", "LUNA")), [1, 0]);
    assert_eq!(reparsed(film, &film.replace("SOL", "FARO")), [1, 1]);
}

#[test]
fn an_edit_to_a_sentence_of_a_servilleta_reparses_that_sentence_alone() {
    let servilleta = "Llovía.\nNadie salió. La casa crujía.\nAmaneció.\n";
    // Its line is skimmed too, to be cut into sentences.
    assert_eq!(reparsed(servilleta, &servilleta.replace("crujía", "dormía")), [2, 0]);
}
