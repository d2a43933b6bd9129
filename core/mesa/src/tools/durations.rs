//! `mesa dura`: how long a film and its parts last.

use retablo_base::wording::clock;
use retablo_base::{Db, File, Locale, limits};

use crate::labels::{chapter_name, gist, seconds};
use crate::project::{sidecar, sidecar_name};
use crate::text::say;
use crate::timeline::{Span, Timeline, Timing, timeline};

pub fn report(db: &dyn Db, file: File) -> String {
    let (timeline, locale) = (timeline(db, file), db.locale());
    let script = &timeline.script;
    if script.beats.is_empty() {
        return say!(locale, "El pliego no tiene clips.\n", "The pliego has no clips.\n");
    }
    let title =
        script.title.as_ref().map_or_else(|| say!(locale, "La película", "The film"), |title| format!("«{title}»"));
    let total = spoken(timeline.duration(), locale);
    let rows = rows(&timeline, locale);
    let (starts, lasts) = (locale.pick("empieza", "starts"), locale.pick("dura", "lasts"));
    let width = clock(timeline.duration(), locale).len().max(starts.len());
    let mut report = say!(locale, "{title} dura {total}.\n\n", "{title} lasts {total}.\n\n");
    report += &format!("{starts:>width$}  {lasts:>width$}\n");
    for (span, what) in rows {
        report += &format!("{:>width$}  {:>width$}  {what}\n", clock(span.start, locale), clock(span.length(), locale));
    }
    format!("{report}\n{}\n", notes(db, file, &timeline).join("\n"))
}

fn rows(timeline: &Timeline, locale: Locale) -> Vec<(Span, String)> {
    let script = &timeline.script;
    let id_width = script.beats.iter().map(|beat| beat.id.chars().count()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (index, (played, beat)) in timeline.beats.iter().zip(&script.beats).enumerate() {
        let (unit, scene) = (&script.units[beat.unit], &script.scenes[beat.scene]);
        let has_chapter = unit.title.is_some() || script.units.len() > 1;
        if has_chapter && unit.beats.start == index {
            rows.push((timeline.chapters[beat.unit], chapter_name(unit, locale)));
        }
        let mut indent = "  ".repeat(usize::from(has_chapter));
        if let Some(title) = &scene.title {
            if scene.beats.start == index {
                rows.push((timeline.scenes[beat.scene], format!("{indent}-- {title}")));
            }
            indent += "  ";
        }
        let (id, timing, gist) = (&beat.id, timing_name(played.timing, locale), gist(script, beat).unwrap_or_default());
        rows.push((played.span, format!("{indent}{id:id_width$}  {timing:9}  {gist}").trim_end().to_owned()));
    }
    let ending = if script.colophon.is_empty() {
        locale.pick("Silencio final", "Final silence")
    } else {
        locale.pick("Colofón y silencio final", "Colophon and final silence")
    };
    rows.push((timeline.ending, ending.to_owned()));
    rows
}

fn timing_name(timing: Timing, locale: Locale) -> &'static str {
    match timing {
        Timing::Declared => locale.pick("declarado", "declared"),
        Timing::Recorded => locale.pick("grabado", "recorded"),
        Timing::Outlasted => locale.pick("alargado", "stretched"),
        Timing::Video => locale.pick("vídeo", "video"),
        Timing::Estimated => locale.pick("estimado", "estimated"),
    }
}

fn notes(db: &dyn Db, file: File, timeline: &Timeline) -> Vec<String> {
    let (locale, name) = (db.locale(), sidecar_name(file.path(db)));
    let voiced = timeline.beats.iter().filter(|beat| !beat.subtitles.is_empty());
    let (all, recorded) = (voiced.clone().count(), voiced.filter(|beat| beat.recorded).count());
    let words = timeline.beats.iter().flat_map(|beat| beat.words()).count();
    let voice = match recorded {
        _ if all == 0 => say!(locale, "No hay voz.", "There is no voice."),
        _ if sidecar(db, file).is_some_and(|sidecar| sidecar.fault.is_some()) => say!(
            locale,
            "No se puede leer «{name}», y los tiempos de la voz se estiman. `retablo check` dice por qué.",
            "«{name}» cannot be read, so the voice's times are estimated. `retablo check` says why.",
        ),
        0 => say!(
            locale,
            "La voz no está grabada: sus tiempos se estiman a unas 150 palabras por minuto.",
            "The voice is not recorded: its times are estimated at about 150 words a minute.",
        ),
        _ if recorded == all => say!(locale, "Toda la voz está grabada.", "All the voice is recorded."),
        _ => say!(
            locale,
            "Clips con la voz grabada: {recorded} de {all}. La de los demás se estima.",
            "Clips with their voice recorded: {recorded} of {all}. That of the others is estimated.",
        ),
    };
    let clips = timeline.beats.len();
    let mut notes = vec![
        say!(locale, "Clips: {clips}. Palabras dichas: {words}.", "Clips: {clips}. Spoken words: {words}."),
        voice,
    ];
    if timeline.beats.iter().any(|beat| beat.timing == Timing::Outlasted) {
        notes.push(say!(
            locale,
            "Un clip alargado tiene más voz de la que cabe en su `> dura`.",
            "A stretched clip has more voice than fits in its `> dura`.",
        ));
    }
    if timeline.cut_short.is_some() {
        let limit = spoken(limits::FILM_SECONDS, locale);
        notes.push(say!(
            locale,
            "Falta el final: una película no pasa de {limit}.",
            "The end is left out: a film stops at {limit}."
        ));
    }
    notes
}

/// `2 min 31 s`.
fn spoken(length: f64, locale: Locale) -> String {
    let whole = length.round() as u64;
    if whole < 60 {
        return seconds(length, locale);
    }
    let parts = [(whole / 3600, "h"), (whole / 60 % 60, "min"), (whole % 60, "s")];
    parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, unit)| format!("{count} {unit}"))
        .collect::<Vec<_>>()
        .join(" ")
}
