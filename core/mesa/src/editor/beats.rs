//! When each beat starts and how long it lasts: beside its first line, and in the hover there with its frame.

use retablo_base::wording::clock;
use retablo_base::{Db, Explanation, File, Illustration, Inlay, InlayKind, Locale, Subject, TextRange, TextSize};

use crate::labels::seconds;
use crate::syntax::{ItemKind, Kind, outline, parse};
use crate::text::say;
use crate::timeline::{Beat, Timeline, Timing, timeline};

pub(crate) fn inlays(db: &dyn Db, file: File, range: TextRange) -> Vec<Inlay> {
    let (timeline, locale) = (timeline(db, file), db.locale());
    let inlay = |(index, beat): (usize, &Beat)| {
        let direction = Some(timeline.direction(index)).filter(|direction| !direction.is_repeat)?;
        let at = Some(opening(db, file, direction.range.start())?.end()).filter(|&at| range.contains_inclusive(at))?;
        let (start, length) = (clock(beat.span.start, locale), seconds(beat.span.length(), locale));
        let (id, why) = (&direction.id, why(beat.timing, locale));
        let tooltip = say!(
            locale,
            "{id} empieza en {start} y dura {length}. {why}",
            "{id} starts at {start} and lasts {length}. {why}"
        );
        Some(Inlay { at, label: format!("{start} · {length}"), kind: InlayKind::BeatTime, tooltip: Some(tooltip) })
    };
    timeline.beats.iter().enumerate().filter_map(inlay).collect()
}

pub(crate) fn illustration(db: &dyn Db, file: File, cursor: TextSize) -> Option<Illustration> {
    with_beat(db, file, cursor, |timeline, index| {
        let (beat, locale) = (&timeline.beats[index], db.locale());
        let at = beat.span.start + beat.poster;
        let (id, time) = (&timeline.direction(index).id, clock(at, locale));
        Illustration { caption: say!(locale, "{id}, en {time}", "{id}, at {time}"), subject: Subject::Frame(at) }
    })
}

/// Adds the start to what was `decided` for a head, which has the length. A clip with no head gets both.
pub(super) fn timing(db: &dyn Db, file: File, cursor: TextSize, decided: Option<&Explanation>) -> Option<Explanation> {
    with_beat(db, file, cursor, |timeline, index| {
        let (beat, locale) = (&timeline.beats[index], db.locale());
        let (start, end) = (clock(beat.span.start, locale), clock(beat.span.end, locale));
        if let Some(decided) = decided {
            return decided.clone().fact(locale.pick("empieza", "starts"), start);
        }
        let length = format!("{}. {}", seconds(beat.span.length(), locale), why(beat.timing, locale));
        Explanation::new(format!("{start} → {end}"))
            .fact(locale.pick("empieza", "starts"), start)
            .fact(locale.pick("dura", "lasts"), length)
    })
}

/// Reads the beat whose first line holds the cursor. Anywhere else, the timeline is not worked out.
fn with_beat<T>(db: &dyn Db, file: File, cursor: TextSize, read: impl Fn(&Timeline, usize) -> T) -> Option<T> {
    let line = opening(db, file, cursor).filter(|line| line.contains_inclusive(cursor))?;
    let timeline = timeline(db, file);
    let mut directions = (0..timeline.beats.len()).map(|index| timeline.direction(index));
    let index = directions.position(|direction| !direction.is_repeat && direction.range.contains(line.start()))?;
    Some(read(&timeline, index))
}

/// The first line of the clip at an offset.
fn opening(db: &dyn Db, file: File, at: TextSize) -> Option<TextRange> {
    let outline = outline(db, file);
    let placed = outline.items[outline.index_at(at)];
    let first = parse(db, placed.item).lines.iter().find(|line| line.kind() != Kind::Comment)?;
    matches!(placed.kind, ItemKind::Clip | ItemKind::Sentence).then(|| first.range + placed.start)
}

fn why(timing: Timing, locale: Locale) -> &'static str {
    match timing {
        Timing::Declared => locale.pick("Lo fija `> dura`.", "`> dura` sets it."),
        Timing::Outlasted => locale.pick("Su voz dura más que su `> dura`.", "Its voice outlasts its `> dura`."),
        Timing::Recorded => locale.pick("Lo fija la voz grabada.", "The recorded voice sets it."),
        Timing::Video => locale.pick("Lo fija su vídeo.", "Its video sets it."),
        Timing::Estimated => locale.pick("Es una estimación.", "It is an estimate."),
    }
}
