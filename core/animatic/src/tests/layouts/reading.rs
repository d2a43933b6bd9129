//! No resting text is clipped or lies on other text, subtitles included, unless the pliego asks for it.

use std::fs;
use std::path::Path;

use retablo_base::Locale;
use retablo_base::testing::Project;
use retablo_mesa::ir::{Destination, Verb};
use retablo_mesa::timeline::{Cue, timeline};

use super::asks_to_overlap;
use crate::compose::{Actor, Layout};
use crate::film::Film;
use crate::geometry::Area;
use crate::material::Dice;
use crate::poster::{shapes, story};
use crate::tests::{film, one_beat, words};

/// What is wrong with each beat of a film, where its pieces land and where they are left.
fn faults(film: &Film) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, beat) in film.timeline.beats.iter().enumerate() {
        let layout = Layout::new(film, index);
        let is_heaped = |actor: &Actor| {
            story::of_shot(&film.timeline, index).any(|(cue, _)| match &cue.verb {
                Verb::Group { members, arrangement: "amontonados" } => {
                    members.iter().any(|member| member.piece() == Some(actor.presence.piece.id))
                }
                _ => false,
            })
        };
        for has_moved in [false, true] {
            let rests = |actor: &&Actor| match has_moved {
                true => actor.presence.leaves.is_none(),
                false => {
                    !actor.presence.cues.iter().any(|cue| matches!(&cue.verb, Verb::Move(it) if it.verb == "entra"))
                }
            };
            let place = |actor: &Actor| if has_moved { layout.resting_area(actor) } else { actor.area(actor.home) };
            let texts: Vec<(&Actor, Area)> = layout
                .actors
                .iter()
                .filter(|actor| actor.must_be_read())
                .filter(rests)
                .map(|actor| (actor, place(actor)))
                .collect();
            for (count, &(actor, area)) in texts.iter().enumerate() {
                let (area, name) = (area.grown(-1.0, -1.0), &actor.presence.piece.identity);
                let mut tell =
                    |fault: &str| faults.push(format!("{}: {name} {fault}", film.timeline.direction(index).id));
                if !layout.page.sheet.union(area).size().abs_diff_eq(layout.page.sheet.size(), 0.1)
                    && !asks_to_be_cut(actor)
                {
                    tell("is clipped");
                }
                if !beat.subtitles.is_empty() && area.overlaps(layout.page.subtitle_band()) {
                    tell("is under the subtitles");
                }
                for &(other, _) in texts[..count].iter().filter(|(_, other)| other.overlaps(area)) {
                    let is_asked =
                        |actor: &Actor| asks_to_overlap(actor) || is_sent_onto_another(actor) || holds_others(actor);
                    if !(is_asked(actor) || is_asked(other) || is_heaped(actor) && is_heaped(other)) {
                        tell(&format!("lies on {}", other.presence.piece.identity));
                    }
                }
            }
        }
    }
    faults
}

fn asks_to_be_cut(actor: &Actor) -> bool {
    actor.presence.placement.crop.is_some() || actor.sign.as_ref().is_some_and(|sign| sign.has("rota por el borde"))
}

/// Its box has the others inside it, but its letters do not.
fn holds_others(actor: &Actor) -> bool {
    actor.sign.as_ref().and_then(|sign| sign.shape()).is_some_and(shapes::encloses)
}

fn is_sent_onto_another(actor: &Actor) -> bool {
    let is_onto = |cue: &Cue| match &cue.verb {
        Verb::Move(movement) if matches!(movement.destination, Some(Destination::Target(_))) => {
            matches!(movement.preposition, Some("en" | "dentro de" | "detras de" | "delante de"))
                || movement.verb == "se encaja"
        }
        _ => false,
    };
    actor.presence.cues.iter().any(is_onto)
}

/// Checks every pliego of a folder, and returns how many beats that was.
fn check_folder(folder: &Path) -> usize {
    fn load(project: &mut Project, root: &Path, folder: &Path, pliegos: &mut Vec<(String, retablo_base::File)>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            if path.is_dir() {
                load(project, root, &path, pliegos);
            } else {
                // Of a sound or a picture, it matters only that it is there.
                let file = project.write(&name, &fs::read_to_string(&path).unwrap_or_default());
                pliegos.extend(name.ends_with(".mesa").then_some((name, file)));
            }
        }
    }
    let (mut project, mut pliegos) = (Project::default(), Vec::new());
    load(&mut project, folder, folder, &mut pliegos);
    let (mut found, mut beats) = (Vec::new(), 0);
    for (name, file) in pliegos {
        let film = Film::new(project.ask(|db| timeline(db, file)), 1, Locale::Spanish);
        found.extend(faults(&film).iter().map(|fault| format!("{name}, {fault}")));
        beats += film.timeline.beats.len();
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
    beats
}

#[test]
fn every_text_of_the_fixtures_can_be_read() {
    assert!(check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/mesa")) >= 10);
}

#[test]
#[ignore = "needs the folder of pliegos that MESA_CORPUS names"]
fn every_text_of_the_corpus_can_be_read() {
    assert!(check_folder(Path::new(&std::env::var_os("MESA_CORPUS").expect("MESA_CORPUS is set"))) > 0);
}

#[test]
fn every_text_of_a_long_beat_can_be_read() {
    let speech = "la lluvia vuelve sobre los tejados del barrio alto, despacio. ".repeat(15);
    for format in words("FORMATO") {
        for lines in
            ["".to_owned(), format!("pon: apunte «{speech}»\narriba: Madrid"), format!("LETRA «{speech}»\nANA: —Ya.")]
        {
            assert_eq!(
                faults(&film(&one_beat(format, &format!("di: {speech}\n{lines}")))),
                [""; 0],
                "{format} {lines}"
            );
        }
    }
}

#[test]
fn every_text_of_any_poster_can_be_read() {
    let list = |name, before: &str| words(name).map(|word| format!("{before}{word}")).collect::<Vec<_>>();
    let fields = ["DISPOSICION_SIGNO", "SITIO_SIGNO", "TAMANO_PIEZA", "CORTE"].map(|name| list(name, " · ")).concat();
    let deeds =
        [list("VERBO_SIGNO", "«#» "), list("PAPEL_SIGNO", "«#» es un "), list("FORMA_PALABRA", "«#» forma ")].concat();
    let others = [
        "// nada",
        "ANA: —Hola.",
        "pon: cartulina «NOTA»",
        "foto: retrato · cortada por el borde",
        "pie: Madrid",
        "BOSQUE de manos",
    ];
    let (compositions, formats) = (list("COMPOSICION", "CARTEL "), list("FORMATO", ""));
    let mut dice = Dice::new(11);
    for _ in 0..150 {
        let mut pick = |choices: &[String]| choices[dice.below(choices.len())].clone();
        let (format, mut lines) = (pick(&formats), pick(&compositions));
        for word in ["HUELGA", "PAN Y PAZ"] {
            lines += &format!("\nLETRA «#»{}{}\n{}", pick(&fields), pick(&fields), pick(&deeds)).replace('#', word);
        }
        lines += &format!("\n{}\n{}", dice.pick(&others), dice.pick(&others));
        assert_eq!(faults(&film(&one_beat(&format, &lines))), [""; 0], "{format}\n{lines}");
    }
}
