//! Makes the films that the other tests look at.

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_mesa::ir::{Piece, PieceKind};
use retablo_mesa::timeline::{Presence, Timeline, timeline};

/// A film that uses most of the language, and has no fault.
pub const LONG: &str = include_str!("long.mesa");

/// The project around [`LONG`].
pub fn project() -> Project {
    let mut project = Project::default();
    for name in ["banda/1M1.wav", "banda/1M2.wav", "efectos/silbato.wav", "efectos/lluvia.wav", "medios/tren.mp4"] {
        project.write(name, "");
    }
    project.write("medios/jefe.jpg", "");
    project.write("casa.taller", "papel · grano 0.2\nsombra · opacidad 0.5\n");
    project.write("piezas/pura.personaje.toml", "[poses.recuerda]\n");
    let reloj =
        "def reloj(hora=0): pass\ndef saca(pose=''): pass\nsaca.POSES = ['llena']\nsaca.ACCIONES = {'abre': []}\n";
    project.write("piezas/cosas.py", reloj);
    project
}

pub fn film(text: &str) -> Arc<Timeline> {
    film_in(project(), text)
}

pub fn film_in(mut project: Project, text: &str) -> Arc<Timeline> {
    let file = project.write("main.mesa", text);
    project.ask(|db| timeline(db, file))
}

pub fn name(piece: &Piece) -> String {
    match &piece.kind {
        PieceKind::Figure(figure) => figure.name.clone(),
        PieceKind::Video(video) => video.key.clone(),
        kind => kind.text().unwrap_or_default(),
    }
}

/// What each beat has on the table.
pub fn tables(timeline: &Timeline) -> Vec<String> {
    let names =
        |pieces: &[Presence]| pieces.iter().map(|presence| name(&presence.piece)).collect::<Vec<_>>().join(", ");
    timeline.beats.iter().map(|beat| names(&beat.pieces)).collect()
}
