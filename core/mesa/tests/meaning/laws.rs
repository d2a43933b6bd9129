//! What holds for every film.

use retablo_base::{Language, TextRange};
use retablo_mesa::Mesa;
use retablo_mesa::ir::random::Series;
use retablo_mesa::timeline::{Span, Timeline, timeline};
use unicode_normalization::UnicodeNormalization;

use crate::film::{LONG, film, project};

/// Everything but the positions.
fn without_ranges(timeline: &Timeline) -> Vec<String> {
    let printed = format!("{timeline:#?}");
    printed.lines().filter(|line| !line.trim_start().starts_with("range: ")).map(str::to_owned).collect()
}

fn assert_sound(timeline: &Timeline, text: &str) {
    let is_in_text = |range: TextRange| text.get(std::ops::Range::<usize>::from(range)).is_some();
    let mut clock = 0.0;
    for (index, beat) in timeline.beats.iter().enumerate() {
        let length = beat.span.length() + 1e-9;
        let is_inside = |span: &Span| 0.0 <= span.start && span.start <= span.end && span.end <= length;
        let cues = || beat.pieces.iter().flat_map(|presence| &presence.cues).chain(&beat.cues);
        let mut spans = (beat.pieces.iter().flat_map(|presence| [presence.enters, presence.leaves]).flatten())
            .chain(cues().map(|cue| cue.span))
            .chain(beat.subtitles.iter().map(|subtitle| subtitle.span))
            .chain(beat.words().map(|word| word.span));
        let mut needed = beat.pieces.iter().flat_map(|presence| {
            let place = presence.placement.place.iter().flat_map(|place| place.pieces());
            place.chain(presence.moved_to.iter().filter_map(|destination| destination.piece()))
        });
        let laws = [
            beat.span.start == clock && beat.span.length() > 0.0 && (0.0..length).contains(&beat.poster),
            spans.all(|span| is_inside(&span)),
            beat.subtitles.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start),
            needed.all(|piece| beat.presence(piece).is_some()),
            is_in_text(timeline.direction(index).range) && cues().all(|cue| is_in_text(cue.range)),
        ];
        assert_eq!(laws, [true; 5], "{}\n{beat:#?}", &text[timeline.direction(index).range]);
        clock = beat.span.end;
    }
    assert_eq!(timeline.ending.start, clock);
}

#[test]
fn a_long_film_has_no_fault_and_plays_whole() {
    let mut project = project();
    let file = project.write("main.mesa", LONG);
    assert_eq!(project.ask(|db| Mesa.diagnostics(db, file)), []);
    let timeline = film(LONG);
    assert_eq!((timeline.beats.len(), timeline.chapters.len(), timeline.scenes.len()), (18, 3, 5));
    assert_sound(&timeline, LONG);
}

#[test]
fn formatting_and_decomposing_change_only_positions() {
    let untidy =
        LONG.replace(" · ", "·").replace("\n\n", "\n\n\n").replace("MÚSICA", "MUSICA").replace("\n* ", "\n  *");
    let untidy = untidy.replace("Villaluenga·1954", "Villaluenga · 1954");
    let mut project = project();
    let file = project.write("main.mesa", &untidy);
    let formatted = project.ask(|db| Mesa.format(db, file));
    assert_ne!(formatted, untidy);
    assert!(without_ranges(&film(&formatted)) == without_ranges(&film(&untidy)));
    assert!(without_ranges(&film(&LONG.nfd().collect::<String>())) == without_ranges(&film(LONG)));
}

#[test]
fn shuffled_and_broken_films_still_play() {
    let (mut series, mut project) = (Series::new(7), project());
    let mut below = |bound: usize| series.next_bits() as usize % bound;
    for round in 0..120 {
        let mut lines: Vec<&str> = LONG.lines().collect();
        for _ in 0..=round % 40 {
            let (from, to) = (below(lines.len()), below(lines.len()));
            match below(4) {
                0 => lines.swap(from, to),
                1 => lines.insert(to, lines[from]),
                2 => lines[to] = &lines[to][..lines[to].floor_char_boundary(below(40))],
                _ => lines[to] = "",
            }
        }
        let text = lines.join("\n");
        let take = r#"{"dur": 0.4, "palabras": [{"w": "lluvia", "t": 9}, {"w": "nadie", "t": -1, "d": 3}]}"#;
        project.write("main.tiempos.json", &format!(r#"{{"beats": {{"b{:02}": {take}}}}}"#, below(14)));
        let file = project.write("main.mesa", &text);
        project.ask(|db| Mesa.diagnostics(db, file));
        assert_sound(&project.ask(|db| timeline(db, file)), &text);
    }
}
