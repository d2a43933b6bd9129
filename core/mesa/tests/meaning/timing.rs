//! When things happen, and what is on the table then.

use retablo_base::{Language, limits};
use retablo_mesa::Mesa;
use retablo_mesa::ir::{Destination, Verb};
use retablo_mesa::timeline::{Beat, Span};

use crate::film::{film, film_in, project, tables};

fn word(beat: &Beat, text: &str) -> Span {
    beat.words().find(|word| word.text == text).unwrap().span
}

fn recorded(words: &str, text: &str) -> Beat {
    let timed = |(index, word)| format!(r#"{{"w": "{word}", "t": {index}, "d": 0.5}}"#);
    let timed: Vec<String> = words.split(' ').enumerate().map(timed).collect();
    let take = format!(r#"{{"dur": {}, "pause": 0.5, "palabras": [{}]}}"#, timed.len(), timed.join(","));
    let mut project = project();
    project.write("main.tiempos.json", &format!(r#"{{"beats": {{"b01": {take}}}}}"#));
    film_in(project, text).beats[0].clone()
}

#[test]
fn the_estimate_is_about_150_words_a_minute() {
    let text = "El tren llegó tarde aquella mañana, como casi siempre. Nadie en el andén se quejó del retraso. \
        El jefe de estación miró su reloj, lo guardó y tocó el silbato.";
    let timeline = film(text);
    let rate = text.split(' ').count() as f64 / timeline.ending.start * 60.0;
    assert!((135.0..165.0).contains(&rate), "{rate}");
    assert_eq!(timeline.ending.length(), 3.0);
}

#[test]
fn an_anchored_line_happens_on_its_word() {
    let text = "*\ndi: Primero nada, luego el humo y al fin el tren.\nal decir «humo»: pon: tira «HUMO»\n\
        el humo sube hasta decir «tren»";
    let beat = &film(text).beats[0];
    let smoke = &beat.pieces[0];
    assert_eq!(smoke.enters.unwrap().start, word(beat, "humo").start);
    assert_eq!(smoke.cues[0].span, Span { start: smoke.enters.unwrap().end, end: word(beat, "tren.").start });
}

#[test]
fn a_word_said_twice_is_looked_for_from_the_last_anchor() {
    let text = "*\ndi: Tic, tac, tic.\nal decir «tac»: > temblor\nal decir «tic»: > zoom de golpe";
    let beat = &film(text).beats[0];
    assert_eq!(beat.cues[1].span.start, word(beat, "tic.").start);
}

#[test]
fn an_anchored_sound_does_not_hold_the_picture_back() {
    let beat =
        &film("EFECTOS efectos\n*\ndi: Al final sonó.\nal decir «sonó»: sonido: silbato\npon: tira «VÍA»").beats[0];
    assert_eq!((beat.pieces[0].enters.unwrap().start, beat.cues[0].span.start), (0.0, word(beat, "sonó.").start));
}

#[test]
fn a_take_gives_the_length_and_the_words() {
    let beat = recorded("En mil doce salió uno", "*\ndi: En 1012 partió uno.\nal decir «1012»: > temblor");
    assert_eq!((beat.recorded, beat.span.end, beat.cues[0].span.start), (true, 5.5, 1.0));
    assert_eq!([word(&beat, "1012").start, word(&beat, "uno.").start], [1.0, 4.0]);
    assert!((1.5..4.0).contains(&word(&beat, "partió").start));
}

#[test]
fn actions_hurry_to_fit_a_fixed_beat() {
    let beat = &film("*\npon: tira «HUMO»\nel humo sube\nel humo gira\nel humo baja\n> dura 2").beats[0];
    let spans: Vec<Span> = beat.pieces[0].cues.iter().map(|cue| cue.span).collect();
    assert_eq!(beat.span.end, 2.0);
    assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start) && spans[2].end < 2.0, "{spans:?}");
}

#[test]
fn a_silence_parts_two_speeches() {
    let gap = |pause: &str| {
        let beat = &film(&format!("*\ndi: Uno.\n{pause}di: Dos.")).beats[0];
        word(beat, "Dos.").start - word(beat, "Uno.").end
    };
    assert!((gap("> silencio 2\n") - gap("") - 2.0).abs() < 1e-9);
}

#[test]
fn a_beat_outlasts_its_video_which_may_wait_for_the_voice() {
    assert_eq!(recorded("Miren", "*\ndi: Miren.\nclip: medios/tren.mp4 de 0:10 a 0:16").span.end, 6.0);
    let waiting = recorded("Miren", "*\ndi: Miren.\nclip: medios/tren.mp4 de 0:10 a 0:16\n> espera al clip");
    assert_eq!((waiting.pieces[0].enters.unwrap().start, waiting.span.end), (1.1, 7.1));
}

#[test]
fn a_long_speech_splits_into_subtitles_that_lose_no_word() {
    let speech = "Pasaban los postes, pasaban los pueblos y pasaba la tarde sin que nadie hablara. ".repeat(11);
    let beat = &film(&format!("*\ndi: {speech}")).beats[0];
    let lines: Vec<&str> = beat.subtitles.iter().map(|subtitle| subtitle.text.as_str()).collect();
    assert_eq!(lines.join(" "), speech.trim());
    assert!(lines.iter().all(|line| line.chars().count() <= 84 && line.ends_with('.')), "{lines:#?}");
}

#[test]
fn pieces_stay_until_others_come_and_return_when_named() {
    let text = "*\npon: tira «UNO»\npie: al pie\n\n*\ndi: Sigue.\n\n*\npon: tira «DOS»\n> queda\n\n\
        *\npon: tira «TRES»\nuno salta\n\n* respiro\n> dura 1";
    assert_eq!(tables(&film(text)), ["UNO, al pie", "UNO", "UNO, DOS", "UNO, DOS, TRES", ""]);
    assert_eq!(tables(&film(&text.replace("\n> queda", "")))[2..4], ["DOS", "TRES, UNO"]);
}

#[test]
fn a_piece_keeps_its_marks_and_its_new_place() {
    let beat = &film("*\npon: tira «UNO»\nmarca: tacha «UNO»\nuno cae al suelo\n\n*\ndi: Ahí.").beats[1];
    assert_eq!(beat.pieces[0].moved_to, Some(Destination::Place("suelo")));
    assert!(matches!(beat.pieces[0].marks[..], [Verb::Mark { gesture: "tacha", .. }]));
}

#[test]
fn the_cast_stays_for_its_scene_or_until_it_walks_off() {
    let text = "formato página vacía\nREPARTO ANA: rosa\nREPARTO LEO: verde\nREPARTO VOZ: azul, con radio\n\
        *\nANA: —Hola.\nLEO: —Adiós.\nLEO sale\n\n*\nANA mira a LEO\nVOZ: —Atención.\n\n-- FUERA --\n*\nLEO: —Aire.";
    let timeline = film(text);
    assert_eq!(tables(&timeline), ["ANA, LEO", "ANA", "LEO"]);
    assert_eq!(timeline.beats[0].pieces[1].leaves.unwrap().start, word(&timeline.beats[0], "—Adiós.").end);
}

#[test]
fn outside_a_scene_those_who_spoke_make_way_for_the_next_picture() {
    let clips = "*\nANA: —Hola.\n\n*\ndi: Sigue.\n\n*\npon: tira «UNO»";
    assert_eq!(tables(&film(&format!("REPARTO ANA: rosa\n{clips}"))), ["ANA", "ANA", "UNO"]);
    assert_eq!(tables(&film(&format!("REPARTO ANA: rosa\n-- CASA --\n{clips}")))[2], "ANA, UNO");
}

#[test]
fn a_close_shot_leaves_out_those_with_no_part_in_it() {
    let text = "formato página vacía\nREPARTO ANA: rosa\nREPARTO LEO: verde\n-- CASA --\n\
        *\nANA: —Hola.\nLEO: —Hola.\n\n* primer de LEO\nLEO: —Yo.\n\n* medio de LEO\nLEO: —Tú.";
    assert_eq!(tables(&film(text)), ["ANA, LEO", "LEO", "ANA, LEO"]);
}

#[test]
fn the_house_layer_fills_only_chapters_that_place_nothing() {
    let text = "== A ==\n*\ndi: Una.\n\n*\ndi: Dos.\n\n== B ==\n*\ndi: Tres.\n\n*\npon: tira «X»";
    assert_eq!(tables(&film(text)), ["Una.", "Dos.", "", "X"]);
    assert_eq!(tables(&film(&format!("formato página vacía\n{text}"))), ["", "", "", "X"]);
    assert_eq!(tables(&film("Una. Dos.\npon: tira «X»\nTres.")), ["Una.", "X", "Tres."]);
}

#[test]
fn lines_with_errors_are_left_out_and_the_rest_plays() {
    let text =
        "* prueva\ndi: Sigue.\npon: tira «UNO»\npon: tir «DOS»\ndos cae\ntres cae\nal decir «no»: uno sube\nuno gira";
    let timeline = film(text);
    assert_eq!((tables(&timeline), timeline.beats[0].pieces[0].cues.len()), (vec!["UNO".to_owned()], 1));
}

#[test]
fn a_film_stops_at_the_limit() {
    let timeline = film(&format!("*\n> dura 10\n\n*\n> dura {}", "9".repeat(400)));
    assert!(timeline.beats.len() == 1 && timeline.cut_short.is_some() && timeline.duration() <= limits::FILM_SECONDS);
}

#[test]
fn repeats_that_double_a_full_clip_stop_at_their_limit() {
    let doubling: String =
        (0..70).map(|scene| format!("-- S{} --\nREPITE «S{scene}»\nREPITE «S{scene}»\n\n", scene + 1)).collect();
    let clip = format!("pon: tira «{}»\n", "A".repeat(2000)).repeat(5);
    let (text, mut project) =
        (format!("formato silencio 1\n\n-- S0 --\n\n*\n{clip}> dura 0.5\n\n{doubling}"), project());
    let file = project.write("main.mesa", &text);
    let found = project.ask(|db| Mesa.diagnostics(db, file));
    let errors: Vec<_> = found.iter().filter(|found| found.is_error()).collect();
    assert!(
        matches!(errors[..], [only] if only.message.contains("2 MB") && &text[only.range] == "REPITE «S7»"),
        "{errors:?}"
    );
    assert_eq!(film(&text).beats.len(), 255);
}

#[test]
fn a_recording_of_other_words_does_not_time_its_clip() {
    let timed = |wavs: &str, text: &str| {
        let take = r#"{"dur": 9, "palabras": [{"w": "llega", "t": 0, "d": 1}, {"w": "tarde", "t": 7, "d": 1}]}"#;
        let mut project = project();
        project.write("main.tiempos.json", &format!(r#"{{"beats": {{"b01": {take}}}, "wavs": {{{wavs}}}}}"#));
        let beat = &film_in(project, text).beats[0];
        (beat.recorded, beat.span.length())
    };
    let (wavs, same, edited) = (r#""b01": "voz/b01.wav""#, "*\ndi: Llega tarde.", "*\ndi: No vino nadie.");
    assert!(matches!(timed(wavs, same), (true, 9.0..)));
    assert_eq!(timed(wavs, edited), (false, film(edited).beats[0].span.length()));
    // With no recording to contradict, the times are all that the take is for.
    assert_eq!(timed("", edited), timed(wavs, same));
}
