//! What lies under a pliego: the text of its `PARTITURA`, and its `FANTASMA`.

use retablo_base::testing::Project;
use retablo_base::{Cancel, Previewer, RunOptions};

use super::{SMALL, film, frame};
use crate::Animatic;

#[test]
fn a_source_text_proposes_what_a_clip_leaves_unsaid() {
    let mut project = Project::default();
    let mut shown = |lines: &str, said: &str, source: &str| {
        project.write("relato.md", source);
        let file = project
            .write("prueba.mesa", &format!("== UNO ===\n{lines}\n* prueba\ndi: {said}\npon: sello «A»\n> dura 3\n"));
        let work = project.ask(|db| Animatic.work(db, file)).unwrap();
        let run = work.run(&RunOptions::default(), &Cancel::default()).unwrap();
        (frame(&*run, 2.9, SMALL).rgba, run.fingerprint(0))
    };
    let (line, said) = ("PARTITURA relato.md", "nadie lo sabía");
    let plain = shown(line, said, "Pero *nadie* vino. Y nadie lo sabía.");
    assert!(plain.0 == shown("RÍO TIPOGRÁFICO", said, "").0, "a lone word elsewhere lends nothing");
    assert!(plain == shown(line, said, "Nadie lo sabi\u{301}a.\r\n\r\n_Fin_."));
    for marked in ["*Nadie lo* sabía.", "—Nadie lo sabía.", "NADIE lo sabía.", "Nadie lo **sabía**."] {
        let (picture, fingerprint) = shown(line, said, marked);
        assert!(picture != plain.0 && fingerprint != plain.1, "{marked}");
    }
    let declared = shown("PARTITURA relato.md\nRÍO TIPOGRÁFICO · no", said, "NADIE lo sabía.");
    assert!(declared.0 == shown("", said, "").0);
}

#[test]
fn a_ghost_is_as_strong_as_its_figure() {
    let light = |line: &str| {
        let film = film(&format!("{line}\n== UNO ===\n* prueba\npon: tira «A»\n> dura 3\n"));
        frame(&film, 2.0, SMALL).rgba.iter().map(|channel| u32::from(*channel)).sum::<u32>()
    };
    for kind in ["numeral", "texto"] {
        let [none, faint, strong] = ["0", "0.1", "0.4"].map(|figure| light(&format!("FANTASMA {kind} {figure}")));
        assert!(none == light("") && none > faint && faint > strong, "{kind}");
    }
}
