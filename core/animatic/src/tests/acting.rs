//! The cast: what each word makes of a puppet, and what lasts.

use retablo_base::{Picture, Run, Size};
use retablo_canvas::DisplayList;
use retablo_mesa::ir::Verb;

use super::{assert_all_differ, film, frame, words};
use crate::cast;
use crate::film::Film;
use crate::moment::Moment;

const SIZE: Size = Size { width: 256, height: 144 };

fn play(head: &str, lines: &str) -> Film {
    film(&format!("REPARTO ANA: rosa\nREPARTO BLAS: verde\n-- UNA --\n* {head}\n> dura 4\n{lines}\n"))
}

/// The first puppet of a beat, with nothing else of the frame.
fn puppet(film: &Film, beat: usize, at: f64) -> u128 {
    let moment = Moment::new(film, beat, at);
    let actor = moment.layout.actors.iter().find(|actor| actor.puppet.is_some()).unwrap();
    cast::show(&moment, actor, actor.transform(actor.home), moment.layout.page.finish()).unwrap().digest()
}

/// The frame a little past the middle of ANA's last line.
fn midway(film: &Film) -> Picture {
    let span = film.timeline.beats[0].pieces[0].cues.last().expect("the line is played").span;
    frame(film, span.start + span.length() * 0.55, SIZE)
}

#[test]
fn no_two_words_of_a_vocabulary_look_alike() {
    let synonyms = ["se queda quieta", "senala"];
    for vocabulary in ["VISTA", "EXPRESION", "ACCION_FICHA", "VERBO_VIDA"] {
        let pictures: Vec<_> = words(vocabulary)
            .filter(|word| !synonyms.contains(word))
            .map(|word| (word, midway(&play("prueba · sereno", &format!("ANA {word}")))))
            .collect();
        assert_all_differ(pictures);
    }
}

#[test]
fn a_shot_turns_its_subject() {
    let turned = |front| (front, puppet(&play(&format!("entero {front} de ANA"), "ANA sonríe"), 0, 3.0));
    assert_all_differ(words("FRENTE").map(turned).collect::<Vec<_>>());
}

#[test]
fn only_an_action_that_no_puppet_knows_is_pencilled_in() {
    let is_noted = |action: &str| {
        let film = play("prueba · sereno", "ANA aplaude");
        let moment = Moment::new(&film, 0, 0.0);
        let mut layout = crate::compose::Layout::new(&film, 0);
        let cue = &mut layout.actors[0].presence.cues[0];
        let Verb::Act { action: asked, .. } = &mut cue.verb else { panic!("it is an action") };
        *asked = retablo_mesa::text::normalize(action);
        let (moment, mut list) = (Moment { at: cue.span.start + 0.5, ..moment }, DisplayList::new());
        cast::note(&moment, &layout.actors[0], layout.actors[0].home, &mut list);
        !list.items().is_empty()
    };
    let known = ["VISTA", "EXPRESION", "ACCION_FICHA", "VERBO_VIDA"].into_iter().flat_map(words);
    // `cae` is always read as a movement.
    for action in known.chain(["saluda", "en jarras"]).filter(|action| *action != "cae") {
        assert!(!is_noted(action), "{action}");
    }
    assert!(is_noted("recuerda"));
}

#[test]
fn the_mouth_takes_the_shape_of_the_letter() {
    let saying = |word| {
        let film = play("prueba · seco", &format!("ANA: —{word}"));
        let span = film.timeline.beats[0].words().next().unwrap().span;
        (word, puppet(&film, 0, span.start + span.length() * 0.5))
    };
    assert_all_differ(["sas", "ses", "sis", "sos", "sus"].map(saying));
    assert_eq!(saying("SÁS").1, saying("sas").1);
}

#[test]
fn each_affect_has_its_own_way_of_talking() {
    let talking = |affect| {
        let film = play(&format!("entero de ANA · {affect}"), "ANA: —Sasasasa sasasasa sasasasa sasasasa.");
        let span = film.timeline.beats[0].words().nth(1).unwrap().span;
        (affect, puppet(&film, 0, span.start + 0.05))
    };
    assert_all_differ(words("AFECTO").map(talking).collect::<Vec<_>>());
}

#[test]
fn a_seat_a_mood_and_a_view_last_through_the_scene_and_no_longer() {
    let later = |line: &str| {
        let rest = "* prueba · sereno\n> dura 2\nANA asiente";
        let film = play("prueba · sereno", &format!("{line}\n\n{rest}\n\n{rest}\n\n-- OTRA --\n{rest}"));
        (puppet(&film, 2, 1.9), film.fingerprint(2), puppet(&film, 3, 1.9))
    };
    let plain = later("ANA niega");
    assert_eq!(later("ANA aplaude").0, plain.0);
    for line in ["ANA se sienta", "ANA se enfada", "ANA de perfil", "ANA se apoya en la barandilla"] {
        let (same_scene, fingerprint, next_scene) = later(line);
        assert!(same_scene != plain.0 && fingerprint != plain.1, "{line}");
        assert_eq!(next_scene, plain.2, "{line}");
    }
}

#[test]
fn getting_up_and_calming_down_undo_what_came_before() {
    let after = |lines: &str| {
        let film = play("prueba · sereno", &format!("{lines}\n\n* prueba · sereno\n> dura 2\nANA asiente"));
        puppet(&film, 1, 1.9)
    };
    let plain = after("ANA niega");
    for lines in ["ANA se sienta\nANA se levanta", "ANA se asusta\nANA se calma", "ANA se inclina\nANA se yergue"] {
        assert_eq!(after(lines), plain, "{lines}");
    }
}

#[test]
fn a_look_goes_to_what_is_looked_at() {
    let table = "al centro: ANA sonríe\na la izquierda: pon: dymo «SOL»\na la derecha: pon: dymo «MAR»";
    let looking = |aim| (aim, puppet(&play("prueba · sereno", &format!("{table}\nANA mira a {aim}")), 0, 3.9));
    assert_all_differ(["«SOL»", "«MAR»", "cámara"].map(looking));
}
