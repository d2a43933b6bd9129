//! A film's parts and subtitles, for what shows it or writes it out.

use std::ops::Range;

use retablo_base::{Part, Screenplay, Subtitle};
use retablo_mesa::timeline::Timeline;

pub fn of(timeline: &Timeline) -> Screenplay {
    let script = &timeline.script;
    // A film that is cut short has fewer beats than its script.
    let part = |title: &Option<String>, beats: &Range<usize>| {
        let cues = beats.start..beats.end.min(timeline.beats.len());
        (!cues.is_empty()).then(|| Part { title: title.clone(), cues })
    };
    let subtitles = timeline.beats.iter().enumerate().flat_map(|(cue, beat)| {
        beat.subtitles.iter().map(move |subtitle| Subtitle {
            cue,
            start: beat.span.start + subtitle.span.start,
            end: (beat.span.start + subtitle.span.end).min(beat.span.end),
            speaker: subtitle.speaker.map(|speaker| script.cast[speaker].name.clone()),
            text: subtitle.text.clone(),
        })
    });
    Screenplay {
        title: script.title.clone().filter(|title| !title.is_empty()),
        chapters: script.units.iter().filter_map(|unit| part(&unit.title, &unit.beats)).collect(),
        scenes: script.scenes.iter().filter_map(|scene| part(&scene.title, &scene.beats)).collect(),
        subtitles: subtitles.collect(),
    }
}
