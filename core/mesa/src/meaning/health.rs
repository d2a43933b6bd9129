//! The health of the film as a whole: its breathing, its empty pages, its figures and its length.

use retablo_base::{Db, Diagnostic, File, Fix, Locale, TextRange, limits};

use super::pass::InForce;
use super::report::{Report, add_line, fault};
use super::summary::{Setting, Summary};
use crate::ir::MOST_REPEATED_BYTES;
use crate::syntax::ItemKind;
use crate::text::say;
use crate::timeline::timeline;

const MOST_CLIPS_WITHOUT_BREATH: usize = 7;
const LEAST_PLAIN_PERCENT: usize = 85;

/// Ranges are in the file.
#[derive(Default)]
pub struct Health {
    servilleta: bool,
    page_is_left_empty: bool,
    has_final_silence: bool,
    /// The `FIN` head, and the last line.
    end: Option<TextRange>,
    last_line: Option<TextRange>,
    counted_lines: usize,
    numbered_lines: usize,
    first_number: Option<TextRange>,
    opens_frame: bool,
    chapter: Chapter,
}

#[derive(Default)]
struct Chapter {
    breathless: usize,
    places: bool,
    /// The heads that open a frame on nothing, unless the house layer fills it.
    bare_frames: Vec<TextRange>,
}

impl Health {
    pub fn new(servilleta: bool) -> Self {
        Self { servilleta, opens_frame: true, ..Self::default() }
    }

    pub fn item(&mut self, kind: ItemKind, summary: &Summary, in_force: &InForce<'_>, report: &mut Report) {
        let start = report.start;
        self.page_is_left_empty |= summary.settings.contains(&Setting::EmptyPage);
        self.has_final_silence |= summary.settings.contains(&Setting::FinalSilence);
        self.counted_lines += summary.counted_lines;
        self.numbered_lines += summary.numbers.len();
        self.first_number = self.first_number.or(summary.numbers.first().map(|&number| number + start));
        if !summary.last_line.is_empty() {
            self.last_line = Some(summary.last_line + start);
        }
        match kind {
            ItemKind::Chapter => self.close_chapter(report),
            ItemKind::Scene => self.opens_frame = true,
            ItemKind::End => self.end = self.end.or(Some(summary.head.range + start)),
            ItemKind::Clip if !self.servilleta => self.clip(summary, in_force, report),
            _ => {}
        }
    }

    pub fn finish(mut self, report: &mut Report) {
        self.close_chapter(report);
        let locale = report.locale;
        let percent = 100 * (self.counted_lines - self.numbered_lines) / self.counted_lines.max(1);
        if let Some(number) = self.first_number.filter(|_| percent < LEAST_PLAIN_PERCENT) {
            let message = say!(
                locale,
                "solo el {percent} % de las líneas va sin cifras",
                "only {percent}% of the lines are free of figures"
            );
            let help = say!(
                locale,
                "Los números los pone el motor: conviene llegar al {LEAST_PLAIN_PERCENT} %. Di el sitio con una relación (`junto a «X»:`) y el tamaño con una palabra (`· grande`).",
                "The engine sets the numbers: aim for {LEAST_PLAIN_PERCENT}%. Give a place as a relation (`junto a «X»:`) and a size as a word (`· grande`).",
            );
            report.diagnostics.push(fault("W112", number, message, help));
        }
        if let Some(last_line) = self.last_line.filter(|_| !self.servilleta && !self.has_final_silence) {
            report.diagnostics.push(no_final_silence(locale, self.end, last_line));
        }
    }

    fn clip(&mut self, clip: &Summary, in_force: &InForce<'_>, report: &mut Report) {
        let (chapter, head) = (&mut self.chapter, &clip.head);
        chapter.places |= clip.places;
        chapter.breathless = if head.is_breather || clip.breathes { 0 } else { chapter.breathless + 1 };
        if chapter.breathless == MOST_CLIPS_WITHOUT_BREATH + 1 && !head.faulty {
            report.add(breathless(report.locale, clip));
        }
        let opens_frame = std::mem::take(&mut self.opens_frame) || head.size.is_some();
        let is_filled = clip.places || clip.is_doubtful || head.has_subject || in_force.has_set || in_force.has_river;
        if opens_frame && clip.is_voiced && !head.is_breather && !is_filled {
            chapter.bare_frames.push(head.range + report.start);
        }
    }

    fn close_chapter(&mut self, report: &mut Report) {
        let chapter = std::mem::take(&mut self.chapter);
        self.opens_frame = true;
        if chapter.places || self.page_is_left_empty {
            report.diagnostics.extend(chapter.bare_frames.into_iter().map(|head| empty_page(report.locale, head)));
        }
    }
}

fn breathless(locale: Locale, clip: &Summary) -> Diagnostic {
    let message = say!(
        locale,
        "más de {MOST_CLIPS_WITHOUT_BREATH} clips seguidos sin respiro",
        "more than {MOST_CLIPS_WITHOUT_BREATH} clips in a row without a breather"
    );
    let help = say!(
        locale,
        "El público necesita una pausa. Intercala un clip `* respiro`, añade `> respira`, o di por qué no: `> sin respiro porque «es una persecución»`.",
        "An audience needs a pause. Put in a `* respiro` clip, add `> respira`, or say why not: `> sin respiro porque «es una persecución»`.",
    );
    fault("W114", clip.head.range, message, help).with_fix(add_line(locale, clip.last_line.end(), "> respira"))
}

fn empty_page(locale: Locale, head: TextRange) -> Diagnostic {
    let message = say!(locale, "la voz suena sobre una página vacía", "the voice sounds over an empty page");
    let help = say!(
        locale,
        "Un capítulo, una escena o una talla despejan la mesa, y este clip no pone nada. Pon algo (`pon: cartulina «…»`), o hazlo `* respiro` si el vacío es a propósito.",
        "A chapter, a scene or a shot size clears the table, and this clip places nothing. Place something (`pon: cartulina «…»`), or make it a `* respiro` if the emptiness is meant.",
    );
    fault("W124", head, message, help)
}

fn no_final_silence(locale: Locale, end: Option<TextRange>, last_line: TextRange) -> Diagnostic {
    let message = say!(locale, "la película no dice su silencio final", "the film does not give its final silence");
    let help = say!(
        locale,
        "Se dejan 3 segundos. Para elegirlo, cierra con `== FIN ===` y, debajo, `> silencio 2`.",
        "It gets 3 seconds. To choose, close with `== FIN ===` and, under it, `> silencio 2`.",
    );
    let fix = match end {
        Some(_) => add_line(locale, last_line.end(), "> silencio 3"),
        None => {
            let title = say!(locale, "Añadir el final y su silencio", "Add the end and its silence");
            Fix::replace(title, TextRange::empty(last_line.end()), "\n\n== FIN ===\n> silencio 3")
        }
    };
    fault("W113", end.unwrap_or(last_line), message, help).with_fix(fix)
}

/// The film's real length is worked out only when a generous guess comes near the limit.
pub fn too_long(db: &dyn Db, file: File, rough_seconds: f64) -> Option<Diagnostic> {
    if rough_seconds < limits::FILM_SECONDS * 0.75 {
        return None;
    }
    let timeline = timeline(db, file);
    let Some(range) = timeline.cut_short else {
        return Some(repeats_too_much(db.locale(), timeline.script.unrepeated?));
    };
    let first_line = file.text(db)[range].lines().next().unwrap_or_default();
    let (locale, hours) = (db.locale(), limits::FILM_SECONDS / 3600.0);
    let message = say!(
        locale,
        "aquí la película pasa del límite de {hours} horas",
        "here the film passes the limit of {hours} hours"
    );
    let help = say!(
        locale,
        "De aquí en adelante no se reproduce. `> dura` y `> silencio` van en segundos: revísalos, o parte la película en varios pliegos.",
        "Nothing plays from here on. `> dura` and `> silencio` are in seconds: check them, or split the film into several pliegos.",
    );
    Some(fault("E090", TextRange::at(range.start(), retablo_base::offset(first_line.len())), message, help))
}

fn repeats_too_much(locale: Locale, line: TextRange) -> Diagnostic {
    let megabytes = MOST_REPEATED_BYTES / 1_000_000;
    let message = say!(
        locale,
        "aquí lo repetido pasa del límite de {megabytes} MB de líneas",
        "here what is repeated passes the limit of {megabytes} MB of lines"
    );
    let help = say!(
        locale,
        "De aquí en adelante ningún `REPITE` se reproduce. Repetir una escena repite también sus `REPITE`: repite la original, como en `REPITE «EL ANDÉN»`.",
        "No `REPITE` plays from here on. Repeating a scene repeats its own `REPITE` lines too: repeat the original, as in `REPITE «EL ANDÉN»`.",
    );
    fault("E090", line, message, help)
}
