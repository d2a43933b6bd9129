//! From a pliego's lines to its script. Names and sounds are as the checks resolved them, and a
//! line with an error is left out.

mod actions;
mod beats;
mod declared;
mod dramaturge;
mod looks;
mod pieces;

use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Folder, TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::{
    Authority, Beat, Decision, Declared, Entry, Look, PieceId, Rule, Scene, Script, Sound, Unit, World, random,
};
use crate::meaning::lists::{word, word_of};
use crate::meaning::report::Report;
use crate::meaning::scope::Scoped;
use crate::meaning::{Cast, Referent, findings, places_something};
use crate::project::files::locate_file;
use crate::project::{Bestiary, bestiary, sounds_in};
use crate::spec::vocabulary;
use crate::syntax::{ItemKind, Kind, Line, Part, Placed, Role, outline, parse};
use crate::text::normalize;

/// No place, size or period means anything beyond this, and renderers can count on it.
const LARGEST_AMOUNT: f64 = 1e6;
const DEFAULT_FINAL_SILENCE: f64 = 3.0;
/// `REPITE` stops copying here, which is past the longest film even if every beat is the shortest.
const MOST_BEATS: usize = 50_000;
/// And after this many bytes of lines, since a short clip may hold any number of them.
pub(crate) const MOST_REPEATED_BYTES: usize = 2_000_000;

/// The IR of a pliego.
#[salsa::tracked(returns(clone), no_eq)]
pub fn script(db: &dyn Db, file: File) -> Arc<Script> {
    let mut lowering = Lowering::new(db, file);
    let items = &outline(db, file).items;
    for chapter in items.chunk_by(|_, next| next.kind != ItemKind::Chapter) {
        let lines = chapter.iter().flat_map(|placed| &parse(db, placed.item).lines);
        lowering.chapter_places = lines.into_iter().any(|line| !line.faulty && places_something(line.kind()));
        let last_beat = chapter.iter().rposition(|placed| matches!(placed.kind, ItemKind::Clip | ItemKind::Sentence));
        for (index, placed) in chapter.iter().enumerate() {
            db.unwind_if_revision_cancelled();
            lowering.item(placed, last_beat == Some(index));
        }
    }
    Arc::new(lowering.finish())
}

struct Lowering<'db> {
    db: &'db dyn Db,
    file: File,
    script: Script,
    cast: Cast<'db>,
    bestiary: &'db Bestiary,
    referents: FxHashMap<TextSize, Referent>,
    sounds: FxHashMap<TextSize, Folder>,
    /// Where each error of meaning starts, in order.
    errors: Vec<TextSize>,
    pieces: FxHashMap<Referent, PieceId>,
    looks: Scoped<Arc<Look>>,
    /// The world clock, which runs on across cuts (§10.4).
    world: World,
    world_order: Option<Decision<()>>,
    /// The hour that the last clip left.
    hour: Option<super::Word>,
    /// The start of the item at hand.
    start: TextSize,
    /// The identity of the chapter, and of the scene.
    path: [String; 2],
    chapter_places: bool,
    fixed_template: Option<Decision<super::Word>>,
    /// A scene, the normalized title of one that it repeats, and the line that says so.
    repeats: Vec<(usize, String, TextRange)>,
}

impl<'db> Lowering<'db> {
    fn new(db: &'db dyn Db, file: File) -> Self {
        let findings = findings(db, file);
        let cast = Cast::gather(db, file, &mut Report::new(db.locale()));
        let errors = findings.diagnostics.iter().filter(|diagnostic| Diagnostic::is_error(diagnostic));
        let mut errors: Vec<TextSize> = errors.map(|error| error.range.start()).collect();
        errors.sort_unstable();
        let script = Script {
            title: None,
            format: "16:9",
            room: "crema",
            print_run: "borrador",
            bare_page: false,
            on_twos: false,
            arc: None,
            motifs: Vec::new(),
            cast: cast.members.iter().filter_map(|member| member.speaker.clone()).collect(),
            song: None,
            declared: Declared::default(),
            look: Arc::default(),
            units: Vec::new(),
            scenes: Vec::new(),
            beats: Vec::new(),
            pieces: Vec::new(),
            colophon: Vec::new(),
            unrepeated: None,
            final_silence: Decision {
                value: DEFAULT_FINAL_SILENCE,
                authority: Authority::Composer,
                range: TextRange::default(),
            },
        };
        Self {
            db,
            file,
            script,
            cast,
            bestiary: bestiary(db, file),
            referents: findings.referents.iter().copied().collect(),
            sounds: findings.sounds.iter().copied().collect(),
            errors,
            pieces: FxHashMap::default(),
            looks: Scoped::default(),
            world: World::default(),
            world_order: None,
            hour: None,
            start: TextSize::default(),
            path: Default::default(),
            chapter_places: false,
            fixed_template: None,
            repeats: Vec::new(),
        }
    }

    fn item(&mut self, placed: &Placed<'db>, closes_chapter: bool) {
        let lines = &parse(self.db, placed.item).lines;
        let head = lines.iter().find(|line| line.kind().is_head());
        self.start = placed.start;
        self.looks.enter(placed.kind);
        self.declare(placed.kind, lines);
        match placed.kind {
            ItemKind::Preamble => lines.iter().for_each(|line| self.preamble_line(line)),
            ItemKind::Chapter => self.open_unit(head),
            ItemKind::Scene => self.open_scene(head),
            ItemKind::Unit => {}
            ItemKind::Clip | ItemKind::Sentence => return self.beat(placed, lines, closes_chapter),
            ItemKind::End => return lines.iter().for_each(|line| self.end_line(line)),
        }
        self.unit_lines(placed.kind, lines);
    }

    fn preamble_line(&mut self, line: &Line) {
        let (script, body) = (&mut self.script, &line.body);
        match line.kind() {
            Kind::Title => script.title = body.part(Role::Title).map(|title| title.value.clone()),
            Kind::Arc => script.arc = word_of(body, "ARCO"),
            Kind::Motif => script.motifs.extend(body.part(Role::Quote).map(|motif| motif.value.clone())),
            Kind::Properties => {
                script.format = word_of(body, "FORMATO").unwrap_or(script.format);
                script.room = word_of(body, "SALA").unwrap_or(script.room);
                script.print_run = word_of(body, "TIRADA").unwrap_or(script.print_run);
                script.bare_page |= body.has("pagina desnuda");
                script.on_twos |= body.has("en dos");
                script.declared.empty_page |= body.has("pagina vacia");
                let authority = if line.by_machine() { Authority::Composer } else { Authority::Declared };
                for (name, vocabulary) in [("formato", "FORMATO"), ("sala", "SALA"), ("tirada", "TIRADA")] {
                    let source = body.word(vocabulary).map(|word| (name, self.decision((), authority, word.range)));
                    self.script.declared.property_sources.extend(source);
                }
                self.final_silence(line, Authority::Declared);
            }
            Kind::Music => {
                if let Some(song) = body.part(Role::Cue).filter(|cue| self.sound(cue).is_none()) {
                    self.script.song = self.media(song);
                    self.script.declared.song = Some(portable(&song.value));
                }
            }
            _ => {}
        }
    }

    fn end_line(&mut self, line: &Line) {
        match line.kind() {
            Kind::Colophon => self.script.colophon.extend(line.body.part(Role::Text).map(|text| text.value.clone())),
            Kind::Event => self.final_silence(line, Authority::Hand),
            _ => {}
        }
    }

    fn final_silence(&mut self, line: &Line, authority: Authority) {
        if let Some(number) = line.body.after("silencio")
            && let Some(seconds) = amount(number)
        {
            let authority = if line.by_machine() { Authority::Composer } else { authority };
            self.script.final_silence = self.decision(seconds.max(0.0), authority, number.range);
        }
    }

    /// With no head, the chapter that clips outside any other fall into.
    fn open_unit(&mut self, head: Option<&Line>) {
        let body = head.map(|head| &head.body);
        let title = body.and_then(|body| body.part(Role::Title)).map(|title| title.value.clone());
        let range = head.map_or(TextRange::default(), |head| head.range);
        let declared = |vocabulary| {
            let part = body?.word(vocabulary)?;
            let authority = if head?.by_machine() { Authority::Composer } else { Authority::Chapter };
            Some(self.decision(word(part)?, authority, part.range))
        };
        let key = normalize(title.as_deref().unwrap_or_default());
        let drums = &vocabulary("TAMBOR").words;
        let chosen = if title.is_some() { &drums[random::seed(&key) as usize % drums.len()].key } else { "ultramar" };
        let (drum, fixed_template) = (declared("TAMBOR"), declared("PLANTILLA"));
        let number = body.and_then(|body| {
            body.all(Role::Keyword)
                .find(|part| part.spelling == Some("nº"))
                .and_then(|sign| body.after(&sign.value)?.number())
        });
        let span = body.and_then(|body| {
            let mut numbers = body.parts.iter().skip_while(|part| !part.is("tramo")).filter_map(amount);
            numbers.next().zip(numbers.next())
        });
        let beats = self.script.beats.len();
        self.script.units.push(Unit {
            number: number.map_or(self.script.units.len() as u32 + 1, |number| number as u32),
            drum_rule: drum
                .is_none()
                .then_some(Rule { name: if title.is_some() { "titulo" } else { "por_defecto" }, clue: None }),
            title,
            drum: drum.unwrap_or_else(|| self.decision(chosen, Authority::Composer, range)),
            tension: body.and_then(|body| word_of(body, "TENSION")),
            giant: body.and_then(|body| body.after("gigante")).map(|giant| giant.value.clone()),
            span,
            look: self.looks.current().clone(),
            entry: Entry {
                world: self.world,
                hour: self.hour.or(self.looks.film().hour.as_ref().map(|hour| hour.value)),
            },
            beats: beats..beats,
            range: range + self.start,
        });
        (self.path, self.fixed_template) = ([key, String::new()], fixed_template);
    }

    /// With no head, the scene that a chapter's own clips fall into.
    fn open_scene(&mut self, head: Option<&Line>) {
        if self.script.units.is_empty() {
            self.open_unit(None);
        }
        let title = head.and_then(|head| head.body.part(Role::Title)).map(|title| title.value.clone());
        let (unit, beats) = (self.script.units.len() - 1, self.script.beats.len());
        self.path[1] = normalize(title.as_deref().unwrap_or_default());
        let range = head.map_or(self.script.units[unit].range, |head| head.range + self.start);
        self.script.scenes.push(Scene { title, unit, look: self.looks.current().clone(), beats: beats..beats, range });
    }

    /// The index of the scene that a clip or a `REPITE` written here belongs to.
    fn current_scene(&mut self) -> usize {
        if self.script.scenes.last().is_none_or(|scene| scene.unit + 1 != self.script.units.len()) {
            self.open_scene(None);
        }
        self.script.scenes.len() - 1
    }

    fn finish(mut self) -> Script {
        self.script.look = self.looks.film().clone();
        self.describe_cast();
        if !self.repeats.is_empty() {
            self.repeat_scenes();
        }
        let Script { units, scenes, beats, .. } = &mut self.script;
        for (index, unit) in units.iter_mut().enumerate() {
            unit.beats =
                beats.partition_point(|beat| beat.unit < index)..beats.partition_point(|beat| beat.unit <= index);
        }
        for (index, scene) in scenes.iter_mut().enumerate() {
            scene.beats =
                beats.partition_point(|beat| beat.scene < index)..beats.partition_point(|beat| beat.scene <= index);
        }
        self.script
    }

    /// A scene that repeats another opens with the same clips, ids and identities (§5.4).
    fn repeat_scenes(&mut self) {
        let Script { units, scenes, beats, unrepeated, .. } = &mut self.script;
        let written = std::mem::take(beats);
        let of_scene = |beats: &[Beat], scene| {
            beats.partition_point(|beat| beat.scene < scene)..beats.partition_point(|beat| beat.scene <= scene)
        };
        let title = |scene: &Scene| {
            normalize(scene.title.as_ref().or(units[scene.unit].title.as_ref()).map_or("", String::as_str))
        };
        let titles: FxHashMap<String, usize> =
            scenes.iter().enumerate().rev().map(|(index, scene)| (title(scene), index)).collect();
        let (mut repeats, mut copied) = (self.repeats.iter().peekable(), 0);
        for (index, scene) in scenes.iter().enumerate() {
            while let Some((_, title, line)) = repeats.next_if(|(repeater, ..)| *repeater == index) {
                let Some(&source) = titles.get(title).filter(|&&source| source != index) else { continue };
                if beats.len() >= MOST_BEATS || copied >= MOST_REPEATED_BYTES {
                    unrepeated.get_or_insert(*line);
                    continue;
                }
                let played = if source < index { &*beats } else { &written };
                let copies = played[of_scene(played, source)].to_vec();
                let actions = copies.iter().flat_map(|beat| &beat.actions);
                copied += actions.map(|action| usize::from(action.range.len())).sum::<usize>();
                beats.extend(copies.into_iter().map(|beat| Beat {
                    unit: scene.unit,
                    scene: index,
                    is_repeat: true,
                    ..beat
                }));
            }
            beats.extend_from_slice(&written[of_scene(&written, index)]);
        }
    }

    fn is_sound(&self, line: &Line) -> bool {
        let range = line.range + self.start;
        let next_error = self.errors.get(self.errors.partition_point(|&error| error < range.start()));
        !line.faulty && next_error.is_none_or(|&error| error >= range.end())
    }

    /// `range` is relative to the item at hand.
    fn decision<T>(&self, value: T, authority: Authority, range: TextRange) -> Decision<T> {
        Decision { value, authority, range: range + self.start }
    }

    fn referent(&self, range: TextRange) -> Option<Referent> {
        self.referents.get(&(self.start + range.start())).copied()
    }

    fn sound(&self, name: &Part) -> Option<Sound> {
        let folder = self.sounds.get(&(self.start + name.range.start()))?;
        let file = sounds_in(self.db, *folder).find(&name.key())?;
        Some(Sound { name: name.value.clone(), path: file.path.clone() })
    }

    fn media(&self, path: &Part) -> Option<PathBuf> {
        locate_file(self.db, self.file, &path.value)
    }
}

fn amount(number: &Part) -> Option<f64> {
    Some(number.number()?.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT))
}

/// A written path with the one separator that every system reads.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}
