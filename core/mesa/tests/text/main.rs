//! The text side of the language: the parser, the formatter, the editor queries and their examples.

mod examples;
mod glosses;
mod laws;
mod messages;
mod navigation;
mod reading;
mod reuse;
mod stand_ins;

use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Language};
use retablo_mesa::Mesa;

/// A valid film in canonical layout, with nearly every kind of line.
const FILM: &str = include_str!("film.mesa");

const BESTIARY: &str = r#"
def candado(alto=1, pose="abierto"): ...
candado.ficha = {"nivel": "marioneta", "poses": ["abierto"], "acciones": {"cierra": ["abierto"]}}
"#;

/// The files that the film and the examples name.
fn project() -> Project {
    let mut project = Project::default();
    let sounds = ["audio/banda/vals.wav", "audio/efectos/viento.wav", "audio/efectos/calle vacía.wav"];
    let others = ["audio/efectos/timbre.wav", "fotos/bruno.jpg", "fotos/calle.mp4", "letras/rotulo.ttf", "relato.md"];
    for name in sounds.into_iter().chain(others) {
        project.write(name, "");
    }
    project.write("dibujos.py", BESTIARY);
    project.write("oficio.taller", "tinta · carga 0.8\n");
    project
}

fn diagnostics(project: &mut Project, text: &str) -> Vec<Diagnostic> {
    let file = project.write("main.mesa", text);
    project.ask(|db| Mesa.diagnostics(db, file))
}

fn format(project: &mut Project, text: &str) -> String {
    let file = project.write("main.mesa", text);
    project.ask(|db| Mesa.format(db, file))
}

#[test]
fn conformance() {
    retablo_conformance::run("mesa", &Mesa, None);
}

#[test]
fn an_overlong_line_is_refused_and_kept() {
    let (mut project, long) = (Project::default(), "Sí. ".repeat(30_000) + "Fin.\n");
    for opening in ["", "formato silencio 2\n\n*\ndi: ", "formato silencio 2\n\n== FIN ===\n"] {
        let text = format!("{opening}{long}");
        let found = diagnostics(&mut project, &text);
        assert!(matches!(&found[..], [only] if only.message.contains("100 kB")), "{opening}");
        assert!(format(&mut project, &text) == text, "{opening}");
    }
}

#[test]
fn explain_tells_of_the_living_use_of_a_word_and_of_synonyms() {
    let mut project = Project::default();
    let mut explained = |word| format!("{:?}", project.ask(|db| Mesa.explain(db, word)));
    assert!(explained("ver").contains("ver: ") && !explained("ver").contains("apéndice F"));
    assert!(explained("lento").contains("`despacio`"));
}
