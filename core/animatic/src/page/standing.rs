//! What `> río tipográfico` and `> capítulo` leave in force until their scene ends.

use retablo_mesa::ir::{Event, Look, Verb, Word};
use retablo_mesa::timeline::{Beat, Cue, Timeline};

use crate::film::Film;
use crate::moment::Moment;

const MODES: [Word; 4] = ["no", "en fila", "en libertad", "a pantalla completa"];

#[derive(Clone, Copy, Default)]
struct Standing {
    river: Option<Word>,
    /// The beat that last announced a chapter.
    announcer: Option<usize>,
}

/// As each beat opens.
struct Openings(Vec<Standing>);

impl Openings {
    fn new(timeline: &Timeline) -> Self {
        let mut standing = Standing::default();
        let opening = |(index, beat): (usize, &Beat)| {
            let (now, before) = (timeline.direction(index), index.checked_sub(1).map(|it| timeline.direction(it)));
            let before = before.filter(|before| before.scene == now.scene);
            if before.is_none_or(|before| written(&before.look) != written(&now.look)) {
                standing.river = written(&now.look);
            }
            standing.announcer = standing.announcer.filter(|_| before.is_some());
            let opening = standing;
            standing.river = events(beat, "rio tipografico").fold(standing.river, |mode, (_, it)| asked(mode, it));
            standing.announcer = events(beat, "capitulo").next().map(|_| index).or(standing.announcer);
            opening
        };
        Self(timeline.beats.iter().enumerate().map(opening).collect())
    }
}

fn opening(moment: &Moment) -> Standing {
    moment.film.index(|| Openings::new(&moment.film.timeline)).0[moment.index]
}

/// The `RIO_MODO` in force, if the river flows.
pub fn river(moment: &Moment) -> Option<Word> {
    let so_far = events(moment.beat, "rio tipografico").filter(|(cue, _)| cue.span.start <= moment.at);
    let opening = opening(moment).river.or(scored(moment.film, moment.index));
    so_far.fold(opening, |mode, (_, event)| asked(mode, event)).filter(|mode| *mode != "no")
}

/// Whether it may flow at any time of a beat.
pub fn has_river(film: &Film, beat: usize) -> bool {
    let opening = film.index(|| Openings::new(&film.timeline)).0[beat].river.or(scored(film, beat));
    opening.is_some_and(|mode| mode != "no") || events(&film.timeline.beats[beat], "rio tipografico").next().is_some()
}

/// The title that was last announced.
pub fn chapter<'a>(moment: &Moment<'a>) -> Option<&'a str> {
    let now = events(moment.beat, "capitulo").filter(|(cue, _)| cue.span.start <= moment.at).last();
    let earlier = || events(&moment.film.timeline.beats[opening(moment).announcer?], "capitulo").last();
    now.or_else(earlier)?.1.argument.as_deref()
}

pub fn events(beat: &Beat, name: Word) -> impl Iterator<Item = (&Cue, &Event)> {
    beat.cues.iter().filter_map(move |cue| match &cue.verb {
        Verb::Event(event) if event.name == name => Some((cue, event)),
        _ => None,
    })
}

/// A `PARTITURA` proposes the river where no line speaks of it.
fn scored(film: &Film, beat: usize) -> Option<Word> {
    super::typography::text(film, beat).map(|_| "en fila")
}

fn written(look: &Look) -> Option<Word> {
    look.setting("rio tipografico").map(|line| line.words.first().copied().unwrap_or("en fila"))
}

fn asked(mode: Option<Word>, event: &Event) -> Option<Word> {
    let said = event.argument.as_deref().unwrap_or_default().trim_matches([' ', '·']).to_lowercase();
    MODES.into_iter().find(|mode| *mode == said).or(mode.filter(|mode| *mode != "no")).or(Some("en fila"))
}
