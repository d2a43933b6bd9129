//! All that the pass over the film needs of one item. It is computed once for each text, and its
//! ranges are relative to the item.

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Folder, TextRange, TextSize};

use super::lists::{entry, is_transition, word_of};
use super::names::{Label, Rank};
use super::report::Name;
use super::sound::SoundUse;
use super::steps::{Step, is_voice, places_something, prose};
use super::{anchors, clip, drawings};
use crate::ir::Word;
use crate::project::sound_folder;
use crate::spec::vocabulary;
use crate::syntax::{Item, ItemKind, Kind, Line, Part, Passage, Place, Role, items_of, outline, parse};
use crate::text::normalize;
use crate::timeline::speaking_seconds;

/// More than most lines take, for [`Summary::rough_seconds`].
const SECONDS_PER_LINE: f64 = 2.0;

#[derive(Debug, Default, PartialEq)]
pub struct Summary {
    /// What is wrong with it, whatever surrounds it.
    pub diagnostics: Vec<Diagnostic>,
    pub head: Head,
    pub steps: Vec<Step>,
    pub settings: Vec<Setting>,
    pub sounds: Vec<SoundUse>,
    /// The normalized names that its faulty lines would have brought in.
    pub excuses: Vec<String>,
    pub last_line: TextRange,
    /// Where a fix adds an escape: under the head, and under the transition that must stay first.
    pub opening_end: TextSize,
    pub is_voiced: bool,
    pub places: bool,
    /// A line has an error, so the clip may not be what it seems.
    pub is_doubtful: bool,
    /// It has an anchor or a video, which a recording bears on.
    pub needs_take: bool,
    pub breathes: bool,
    /// It has an escape of §7.10.
    pub may_jump: bool,
    pub may_cross_axis: bool,
    /// For the plain share (§3.1): the lines that count, and the first number of each that has one.
    pub counted_lines: usize,
    pub numbers: Vec<TextRange>,
    /// A generous guess at its length, which tells when the real one is worth working out.
    pub rough_seconds: f64,
}

#[derive(Debug, Default, PartialEq)]
pub struct Head {
    /// The head, or the first line of a clip that has none.
    pub range: TextRange,
    pub faulty: bool,
    /// A beat's id, or a scene's or a chapter's title.
    pub name: Option<Name>,
    /// Its step among the shot sizes.
    pub size: Option<(usize, TextRange)>,
    /// Height and front.
    pub angle: [Option<Word>; 2],
    pub has_subject: bool,
    pub is_breather: bool,
}

/// A line that bears on the checks of other items.
#[derive(Debug, PartialEq)]
pub enum Setting {
    /// `None` is a folder that is not there.
    Band(Option<Folder>),
    Effects(Option<Folder>),
    /// The index of its step, if it could be read.
    Axis(Option<usize>),
    Light(TextRange),
    /// Something fills the page: `FONDO`, with its name, `ESCENARIO` or `TABLAS`.
    Set(Option<Name>),
    River(bool),
    EmptyPage,
    FinalSilence,
    Motif(Name),
    Repeat(Name),
    /// The scene that is seen through a sign.
    View(Name),
    /// What passes by, or stands before the pieces, without filling the page.
    Scenery(Name),
}

pub fn summary<'db>(db: &'db dyn Db, item: Item<'db>) -> &'db Summary {
    shared_summary(db, item)
}

/// That of each item of a pliego, in order.
pub fn summaries(db: &dyn Db, file: File) -> impl Iterator<Item = &Summary> {
    outline(db, file).passages.iter().flat_map(move |&passage| summaries_in(db, passage)).map(|summary| &**summary)
}

#[salsa::tracked(no_eq)]
fn summaries_in<'db>(db: &'db dyn Db, passage: Passage<'db>) -> Vec<Arc<Summary>> {
    items_of(db, passage).iter().map(|placed| shared_summary(db, placed.item).clone()).collect()
}

#[salsa::tracked]
fn shared_summary<'db>(db: &'db dyn Db, item: Item<'db>) -> Arc<Summary> {
    let lines = &parse(db, item).lines;
    let mut summary = Summary::default();
    let (mut follows_step, mut spoken_seconds, mut acted_seconds) = (false, 0.0, 0.0);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.kind().is_comment()) {
        if summary.last_line.is_empty() {
            summary.head = head(line);
        }
        let is_opening = summary.opening_end == summary.last_line.end();
        let enters = || line.body.events().any(|(event, _)| is_transition(&event.value));
        if summary.last_line.is_empty() || (is_opening && (line.depth > 0 || enters())) {
            summary.opening_end = line.range.end();
        }
        let step = Step::of(index, line, follows_step);
        follows_step = step.is_some();
        summary.steps.extend(step);
        summary.note(db, item, line);
        match line
            .body
            .part(Role::Text)
            .filter(|_| is_voice(line.kind(), item.servilleta(db)) || line.kind() == Kind::Colophon)
        {
            Some(text) => spoken_seconds += speaking_seconds(&text.value),
            None if line.place == Place::Clip => acted_seconds += SECONDS_PER_LINE,
            None => {}
        }
    }
    summary.rough_seconds += f64::max(spoken_seconds, acted_seconds) + SECONDS_PER_LINE;
    if item.kind(db) == ItemKind::Sentence {
        summary.join_sentence(lines);
    }
    summary.diagnostics = clip::check(db, item, lines);
    summary.diagnostics.extend(lines.iter().filter_map(|line| drawings::check(db, item, line)));
    summary.diagnostics.extend(anchors::check_written(db, item, lines));
    Arc::new(summary)
}

impl Summary {
    fn note(&mut self, db: &dyn Db, item: Item<'_>, line: &Line) {
        let (kind, body) = (line.kind(), &line.body);
        self.last_line = line.range;
        self.is_voiced |= is_voice(kind, item.servilleta(db));
        self.places |= places_something(kind);
        self.is_doubtful |= line.faulty || kind == Kind::Draft;
        self.needs_take |= kind == Kind::Video || anchors::anchors(line).next().is_some();
        for (event, _) in body.events() {
            let field = entry("EVENTO_A_CAMPO", &event.value).and_then(|word| word.to.as_deref());
            self.may_jump |= field == Some("salta");
            self.may_cross_axis |= field == Some("cruza_eje");
            self.breathes |= event.is("respira") || event.is("sin respiro");
        }
        if kind == Kind::Event || kind == Kind::Video || kind == Kind::Properties {
            self.rough_seconds += body.parts.iter().filter_map(Part::number).map(f64::abs).sum::<f64>();
        }
        if kind == Kind::ClipHead || matches!(line.place, Place::Unit | Place::Scene | Place::Clip) {
            self.counted_lines += 1;
            self.numbers.extend(first_number(line).filter(|_| !line.faulty));
        }
        if line.faulty {
            self.excuses.extend(body.all(Role::Speaker).map(Part::key));
            let quotations = item.text(db)[line.range].split('«').skip(1).filter(|_| kind == Kind::Unknown);
            self.excuses.extend(quotations.filter_map(|rest| rest.split('»').next()).map(normalize));
        }
        self.sounds.extend(SoundUse::all(line, item.kind(db)));
        self.note_settings(db, item, line);
    }

    fn note_settings(&mut self, db: &dyn Db, item: Item<'_>, line: &Line) {
        let body = &line.body;
        let folder = || body.part(Role::Path).and_then(|path| sound_folder(db, item.file(db), &path.value));
        let setting = match line.kind() {
            Kind::Band => Setting::Band(folder()),
            Kind::Effects => Setting::Effects(folder()),
            Kind::Axis => Setting::Axis(self.steps.len().checked_sub(1).filter(|_| !line.faulty)),
            Kind::Light | Kind::SourceLight if !line.faulty => Setting::Light(line.range),
            Kind::Backdrop | Kind::Stage | Kind::Boards => Setting::Set(body.part(Role::Name).map(Name::from)),
            Kind::River => Setting::River(!body.has("no")),
            Kind::Motif if let Some(motif) = body.part(Role::Quote) => Setting::Motif(motif.into()),
            Kind::Repeat if !line.faulty => match body.part(Role::Scene) {
                Some(scene) => Setting::Repeat(scene.into()),
                None => return,
            },
            Kind::SignRole if !line.faulty && body.has("a") => match body.part(Role::Scene) {
                Some(scene) => Setting::View(scene.into()),
                None => return,
            },
            Kind::Foreground | Kind::Parade | Kind::Each => {
                return self.settings.extend(body.all(Role::Name).map(|name| Setting::Scenery(name.into())));
            }
            Kind::Properties => {
                self.settings.extend(body.has("pagina vacia").then_some(Setting::EmptyPage));
                self.settings.extend(body.has("silencio").then_some(Setting::FinalSilence));
                return;
            }
            _ if item.kind(db) == ItemKind::End && (body.has("silencio") || line.faulty) => Setting::FinalSilence,
            _ => return,
        };
        self.settings.push(setting);
    }

    /// A sentence that is wrapped over several lines is one piece, known by its first. If its clip
    /// places something, the page shows that instead, and so that is what a name means.
    fn join_sentence(&mut self, lines: &[Line]) {
        let is_hidden = lines.iter().any(|line| line.kind() != Kind::Prose && places_something(line.kind()));
        let (rank, mut first) = (if is_hidden { Rank::Other } else { Rank::Text }, true);
        for step in self.steps.iter_mut().filter(|step| lines[step.line].kind() == Kind::Prose) {
            let body = &lines[step.line].body;
            let text = body.part(Role::Text).filter(|_| std::mem::take(&mut first));
            step.labels = text.map(|text| Label::new(body, text, &prose(lines), rank)).into_iter().collect();
        }
    }
}

fn head(line: &Line) -> Head {
    let body = &line.body;
    if !line.kind().is_head() {
        return Head { range: line.range, ..Head::default() };
    }
    Head {
        range: line.range,
        faulty: line.faulty,
        name: body.part(Role::Id).or(body.part(Role::Title)).map(Name::from),
        size: body.word("TALLA").and_then(|size| Some((vocabulary("TALLA").position(&size.value)?, size.range))),
        angle: [word_of(body, "ALTURA").filter(|&height| height != "normal"), word_of(body, "FRENTE")],
        has_subject: body.part(Role::Subject).is_some(),
        is_breather: body.has("respiro"),
    }
}

/// Durations, clip ranges and free text are not figures of the revealed dialect.
fn first_number(line: &Line) -> Option<TextRange> {
    let is_figure = |part: &Part| match part.role {
        Role::Number => line.kind() != Kind::Event,
        Role::Argument | Role::Value => {
            !part.quoted && part.value.ends_with(|c: char| c.is_ascii_digit()) && part.value.parse::<f64>().is_ok()
        }
        _ => false,
    };
    let in_prefix = line.prefixes.iter().flat_map(|prefix| prefix.part(Role::Number)).next();
    in_prefix.or(line.body.parts.iter().find(|part| is_figure(part))).map(|part| part.range)
}
