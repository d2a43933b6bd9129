//! The one pass over the summaries of a pliego, in the order of its text.

use retablo_base::{Db, Diagnostic, File, Folder, Locale, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::anchors::check_recorded;
use super::cast::Cast;
use super::continuity::Continuity;
use super::deeds::Deeds;
use super::health::Health;
use super::names::Referent;
use super::references::{References, without_article};
use super::report::{MOST_GUESSED, Name, Report, fault, guessing};
use super::scope::Scoped;
use super::sound::{Folders, Missing};
use super::steps::Step;
use super::summary::{Setting, Summary, summaries};
use crate::project::{Allotment, Found, allotment, bestiary, reworded, sidecar, spoken};
use crate::syntax::{ItemKind, Placed, outline, parse};
use crate::text::say;

/// Ranges and offsets are in the file.
#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// What each name that resolves refers to, and what each placing line places, by where it starts.
    pub referents: Vec<(TextSize, Referent)>,
    /// What a name that came before its piece would refer to. The film does not act on these.
    pub foreseen: Vec<(TextSize, Referent)>,
    /// The folder that holds each sound, by where its name starts.
    pub sounds: Vec<(TextSize, Folder)>,
    pub rough_seconds: f64,
}

/// What the unit lines in force mean for the checks.
#[derive(Clone, Default)]
pub struct InForce<'db> {
    pub folders: Folders<'db>,
    /// The step of the `EJE`, if it could be read.
    pub axis: Option<Option<&'db Step>>,
    pub has_set: bool,
    pub has_river: bool,
}

/// A beat's id when its head gives none.
pub fn ordinal_id(position: usize) -> String {
    format!("b{position:02}")
}

#[salsa::tracked]
pub fn findings(db: &dyn Db, file: File) -> Findings {
    let outline = outline(db, file);
    let mut report = Report::new(db.locale());
    let cast = Cast::gather(db, file, &mut report);
    let mut pass = Pass {
        db,
        file,
        references: References::new(&cast, bestiary(db, file), outline.items.len()),
        continuity: Continuity::default(),
        health: Health::new(outline.servilleta),
        scope: Scoped::default(),
        report,
        sounds: Vec::new(),
        rough_seconds: 0.0,
        has_sidecar: sidecar(db, file).is_some(),
        allotment: allotment(db, file),
        missing_sounds: Missing::default(),
        beats: 0,
        beat_ids: FxHashSet::default(),
        scenes: Vec::new(),
        repeats: Vec::new(),
        views: Vec::new(),
    };
    for (index, (placed, summary)) in outline.items.iter().zip(summaries(db, file)).enumerate() {
        pass.item(index, placed, summary);
    }
    pass.finish()
}

struct Pass<'a, 'db> {
    db: &'db dyn Db,
    file: File,
    references: References<'a, 'db>,
    continuity: Continuity<'db>,
    health: Health,
    scope: Scoped<InForce<'db>>,
    report: Report,
    sounds: Vec<(TextSize, Folder)>,
    rough_seconds: f64,
    has_sidecar: bool,
    allotment: &'db Allotment,
    missing_sounds: Missing,
    beats: usize,
    beat_ids: FxHashSet<&'db str>,
    scenes: Vec<&'db Name>,
    /// Each `REPITE`, where its item starts, and how many scenes had opened.
    repeats: Vec<(&'db Name, TextSize, usize)>,
    views: Vec<(&'db Name, TextSize)>,
}

impl<'db> Pass<'_, 'db> {
    fn item(&mut self, index: usize, placed: &Placed<'db>, summary: &'db Summary) {
        let is_beat = matches!(placed.kind, ItemKind::Clip | ItemKind::Sentence);
        self.report.start = placed.start;
        summary.diagnostics.iter().for_each(|diagnostic| self.report.add(diagnostic.clone()));
        self.rough_seconds += summary.rough_seconds;
        self.references.excuse(&summary.excuses);
        self.scope.enter(placed.kind);
        if placed.kind == ItemKind::Preamble && !summary.last_line.is_empty() {
            self.report.preamble_end = Some(placed.start + summary.last_line.end());
        }
        if matches!(placed.kind, ItemKind::Chapter | ItemKind::Scene) {
            let head =
                (placed.kind == ItemKind::Scene && !summary.head.faulty).then(|| summary.head.range + placed.start);
            self.continuity = Continuity::of_scene(head);
            self.scenes.extend(&summary.head.name);
            summary.head.name.iter().for_each(|title| self.references.admit_title(&title.key));
        }
        let mut in_force = self.scope.current().clone();
        for setting in &summary.settings {
            self.apply(setting, summary, &mut in_force, is_beat);
        }
        for sound in &summary.sounds {
            match in_force.folders.find(sound) {
                Some(folder) => self.sounds.push((placed.start + sound.name.range.start(), folder)),
                None => self.missing_sounds.tell(self.db, self.file, &in_force.folders, sound, &mut self.report),
            }
        }
        if is_beat {
            self.beat(placed, summary);
            self.continuity.open_clip(summary);
        }
        let mut deeds = Deeds::default();
        for step in &summary.steps {
            let named = self.references.step(step, index, &mut self.report);
            let (db, before) = (self.db, self.report.diagnostics.len());
            deeds.step(step, named, &self.references, &mut self.report, || &parse(db, placed.item).lines[step.line]);
            if is_beat && self.report.diagnostics.len() == before {
                self.continuity.step(step, named, &in_force, &self.references, &mut self.report);
            }
        }
        self.references.close_item(index, &mut self.report);
        if is_beat {
            self.continuity.close_clip(summary, &mut self.report);
        }
        self.health.item(placed.kind, summary, &in_force, &mut self.report);
        if !is_beat {
            *self.scope.current() = in_force;
        }
    }

    fn apply(&mut self, setting: &'db Setting, summary: &'db Summary, in_force: &mut InForce<'db>, is_beat: bool) {
        match setting {
            Setting::Band(folder) => in_force.folders.set_band(self.db, *folder),
            Setting::Effects(folder) => in_force.folders.set_effects(self.db, *folder),
            Setting::Axis(step) => in_force.axis = Some(step.and_then(|step| summary.steps.get(step))),
            Setting::Light(range) if !is_beat => self.continuity.light(*range, &mut self.report),
            Setting::Set(set) => {
                in_force.has_set = true;
                set.iter().for_each(|set| self.references.admit_set(&set.key));
            }
            Setting::River(flows) => in_force.has_river = *flows,
            Setting::Motif(motif) => self.references.admit_echo(&motif.key, true),
            Setting::Scenery(set) => self.references.admit_set(&set.key),
            Setting::View(scene) => self.views.push((scene, self.report.start)),
            Setting::Repeat(scene) => self.repeats.push((scene, self.report.start, self.scenes.len())),
            Setting::Light(_) | Setting::EmptyPage | Setting::FinalSilence => {}
        }
    }

    fn beat(&mut self, placed: &Placed<'db>, summary: &'db Summary) {
        self.beats += 1;
        let declared = summary.head.name.as_ref();
        if let Some(id) = declared {
            self.references.admit_echo(&id.key, false);
            if !self.beat_ids.insert(&id.text) && !summary.head.faulty {
                self.repeated_id(id);
            }
        }
        if self.has_sidecar && summary.needs_take {
            let id = declared.map_or_else(|| ordinal_id(self.beats), |id| id.text.clone());
            let key = self.allotment.key(placed.start, &id).map(str::to_owned);
            let found = check_recorded(self.db, placed.item, id, key);
            found.iter().for_each(|diagnostic| self.report.add(diagnostic.clone()));
        }
        if let Found::Reworded(key) = self.allotment.found(placed.start)
            && !summary.is_doubtful
            && let Some(sidecar) = sidecar(self.db, self.file)
            && let Some(take) = sidecar.registered.iter().find(|take| take.key == *key)
        {
            self.report.add(reworded(self.report.locale, spoken(self.db, placed.item), take));
        }
    }

    fn repeated_id(&mut self, id: &Name) {
        let (locale, text) = (self.report.locale, &id.text);
        let message = say!(locale, "otro clip ya se llama «{text}»", "another clip is already called «{text}»");
        let help = say!(
            locale,
            "La voz grabada se busca por ese nombre, así que los dos sonarían con la misma toma. Da a cada clip el suyo: `* {text}_2 giro`.",
            "The recorded voice is found by that name, so both would play the same take. Give each clip its own: `* {text}_2 giro`.",
        );
        self.report.add(fault("W199", id.range, message, help));
    }

    /// The scenes that lines name, now that every title is known.
    fn check_scenes(&mut self) {
        let locale = self.report.locale;
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        self.scenes.iter().for_each(|title| *counts.entry(&title.key).or_default() += 1);
        let bare: FxHashSet<&str> = counts.keys().map(|key| without_article(key)).collect();
        let mut unknown = Vec::new();
        for &(scene, start, opened) in &self.repeats {
            let is_own = self.scenes[..opened].last().is_some_and(|own| own.key == scene.key);
            match counts.get(scene.key.as_str()) {
                None => unknown.push(("E022", scene, start)),
                Some(1) if is_own => self.report.diagnostics.push(repeats_itself(locale, scene).shifted(start)),
                Some(_) => {}
            }
        }
        let unseen = self.views.iter().filter(|(scene, _)| !bare.contains(without_article(&scene.key)));
        unknown.extend(unseen.map(|&(scene, start)| ("W199", scene, start)));
        for (index, (code, scene, start)) in unknown.into_iter().enumerate() {
            let titles = self.scenes.iter().map(|title| title.text.as_str()).filter(|_| index < MOST_GUESSED);
            self.report
                .diagnostics
                .push(guessing(unknown_scene(locale, code, scene), locale, scene, titles).shifted(start));
        }
    }

    fn finish(mut self) -> Findings {
        let locale = self.report.locale;
        self.check_scenes();
        let sidecar = sidecar(self.db, self.file);
        if let Some(fault) = sidecar.and_then(|sidecar| sidecar.fault.as_ref()) {
            let help = say!(
                locale,
                "Mientras no se pueda leer, los tiempos de la voz son estimados. Arréglalo, o bórralo y graba de nuevo.",
                "Until it can be read, the voice's times are estimates. Mend it, or delete it and record again.",
            );
            let first_line = self.file.source(self.db).as_ref().ok().and_then(|source| source.line_range(0));
            self.report.diagnostics.push(fault.diagnostic(self.db, "W199", first_line.unwrap_or_default(), help));
        }
        self.health.finish(&mut self.report);
        let (referents, foreseen) = self.references.finish(self.beats, &mut self.report);
        // Each repetition may double the film.
        let seconds = self.rough_seconds + sidecar.map_or(0.0, |sidecar| sidecar.seconds());
        let rough_seconds = seconds * (self.repeats.len() as f64).exp2();
        Findings { diagnostics: self.report.diagnostics, referents, foreseen, sounds: self.sounds, rough_seconds }
    }
}

fn unknown_scene(locale: Locale, code: &'static str, scene: &Name) -> Diagnostic {
    let text = &scene.text;
    let message = say!(locale, "no hay ninguna escena «{text}»", "there is no scene «{text}»");
    let help = say!(
        locale,
        "Una escena se nombra por el título de su cabecera: `-- EL ANDÉN --` se repite con `REPITE «EL ANDÉN»`.",
        "A scene is named by the title in its head: `-- EL ANDÉN --` is repeated by `REPITE «EL ANDÉN»`.",
    );
    fault(code, scene.range, message, help)
}

fn repeats_itself(locale: Locale, scene: &Name) -> Diagnostic {
    let text = &scene.text;
    let message =
        say!(locale, "«{text}» no puede repetirse dentro de sí misma", "«{text}» cannot repeat inside itself");
    let help = say!(
        locale,
        "`REPITE` trae los clips de otra escena. Abre una nueva, `-- OTRA VEZ --`, y escribe debajo `REPITE «{text}»`.",
        "`REPITE` brings the clips of another scene. Open a new one, `-- OTRA VEZ --`, and write `REPITE «{text}»` under it.",
    );
    fault("W199", scene.range, message, help)
}
