//! Materias, from their text to their pixels. What needs an adapter is skipped without one, unless
//! `REQUIRE_ADAPTER=1`.

mod chains;
mod checking;
mod hosting;
mod references;

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_materia::{Host, Link, materia_in};

const PASS: &str = "@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u)";

fn host() -> Option<Arc<Host>> {
    let host = retablo_materia::host();
    if let Err(failure) = &host {
        assert!(!is_set("REQUIRE_ADAPTER"), "{failure}");
        eprintln!("skipped: {failure}");
    }
    host.ok()
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| value == "1")
}

/// An author's materia, in which `PASS` stands for the head of an entry point.
fn own(text: &str) -> Link {
    let mut project = Project::default();
    let file = project.write("own.wgsl", &format!("#import plano\n{}", text.replace("PASS", PASS)));
    Link::new(project.ask(|db| materia_in(db, file)).expect("it has no errors"))
}
