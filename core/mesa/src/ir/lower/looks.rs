//! Unit lines and sections, applied over the look that is in force.

use std::sync::Arc;

use super::pieces::arguments;
use super::{Lowering, amount, portable};
use crate::ir::{Authority, Axis, Decision, Layer, Light, Look, Setting, Word, World};
use crate::meaning::lists::{word, word_of};
use crate::project::imported_lines;
use crate::syntax::{ItemKind, Kind, Line, Part, Phrase, Place, Role};
use crate::text::normalize;

const JOINERS: [&str; 10] = ["de", "a", "y", "en", "con", "el", "la", "hasta decir", "mientras", "maquina"];

impl Lowering<'_> {
    /// The lines of an item that is no clip.
    pub(super) fn unit_lines(&mut self, item: ItemKind, lines: &[Line]) {
        let authority = self.looks.authority();
        let mut look = Look::clone(self.looks.current());
        self.sections(&mut look, lines, authority);
        self.apply(&mut look, lines, authority);
        let has = |kind| lines.iter().any(|line| line.kind() == kind);
        // A new place stands still unless it is told to move; otherwise the world runs on.
        if has(Kind::World)
            || (item != ItemKind::Unit
                && ([Kind::Backdrop, Kind::Stage, Kind::Boards].into_iter().any(has) || look.world != World::default()))
        {
            (self.world, self.world_order) = (look.world, look.world_order.clone());
        }
        let look = Arc::new(look);
        if let Some(scene) = self
            .script
            .scenes
            .last_mut()
            .filter(|scene| scene.beats.start == self.script.beats.len() && item != ItemKind::Chapter)
        {
            scene.look = look.clone();
        }
        if let Some(unit) = self.script.units.last_mut().filter(|unit| unit.beats.start == self.script.beats.len())
            && authority == Authority::Chapter
        {
            unit.look = look.clone();
        }
        *self.looks.current() = look;
        for line in
            lines.iter().filter(|line| line.kind() == Kind::Repeat && !line.faulty && item != ItemKind::Preamble)
        {
            let scene = self.current_scene();
            self.repeats.extend(line.body.part(Role::Scene).map(|title| (scene, title.key(), line.range + self.start)));
        }
    }

    /// A clip's look: the one in force, with its own unit lines and the world as it is running.
    pub(super) fn shot_look(&mut self, lines: &[Line]) -> Arc<Look> {
        let mut look = self.looks.current().clone();
        if look.world != self.world {
            let look = Arc::make_mut(&mut look);
            (look.world, look.world_order) = (self.world, self.world_order.clone());
        }
        if lines.iter().any(|line| line.place == Place::Unit) {
            self.apply(Arc::make_mut(&mut look), lines, Authority::Hand);
        }
        look
    }

    /// What a clip's line changes for the clips after it.
    pub(super) fn carry_on(&mut self, line: &Line) {
        if line.kind() == Kind::WorldOrder {
            self.world = ordered(self.world, &line.body);
            self.world_order = Some(self.decision((), Authority::Hand, line.range));
        }
        for (event, _) in line.body.events() {
            if event.is("congela") {
                self.world.speed = 0.0;
                self.world_order = Some(self.decision((), Authority::Hand, event.range));
            }
            let hour = match event.value.as_str() {
                "amanece" => "amanece",
                "anochece" => "nocturna",
                _ => continue,
            };
            let hour = self.decision(hour, Authority::Hand, event.range);
            Arc::make_mut(self.looks.current()).hour = Some(hour);
        }
    }

    fn apply(&self, look: &mut Look, lines: &[Line], authority: Authority) {
        let mut has_ambience = false;
        for line in lines.iter().filter(|line| line.kind().is_head() || self.is_sound(line)) {
            let body = &line.body;
            let hour = word_of(body, "HORA")
                .or(body.has("diurno").then_some("diurna"))
                .or(body.has("nocturno").then_some("nocturna"));
            if let Some(hour) = hour {
                look.hour = Some(self.decision(hour, authority, line.range));
            }
            match line.kind() {
                Kind::Light | Kind::SourceLight => look.light = Some(self.decision(light(body), authority, line.range)),
                Kind::Axis => {
                    let [left, right] = [Role::Subject, Role::Object]
                        .map(|end| body.part(end).map(|end| self.cast_name(end)).unwrap_or_default());
                    look.axis = Some(self.decision(Axis { left, right }, authority, line.range));
                }
                Kind::World => {
                    look.world = ordered(if look.world == World::default() { self.world } else { look.world }, body);
                    look.world_order = Some(self.decision((), authority, line.range));
                }
                Kind::Backdrop => self.add_layer(&mut look.backdrop, line, authority),
                Kind::Foreground => self.add_layer(&mut look.proscenium, line, authority),
                Kind::Music => {
                    let name = body.part(Role::Cue);
                    let cue = name.and_then(|cue| self.sound(cue));
                    // A name that is no cue is the film's song, which silences no cue.
                    if cue.is_some() || name.is_none() {
                        look.music = Some(self.decision(cue, authority, line.range));
                    }
                }
                Kind::Ambience => {
                    if !std::mem::replace(&mut has_ambience, true) {
                        look.ambience.clear();
                    }
                    let layer = |name: &Part| Some(self.decision(self.sound(name)?, authority, name.range));
                    look.ambience.extend(body.all(Role::Sound).filter_map(layer));
                }
                Kind::Import | Kind::Repeat | Kind::Draft => {}
                kind if matches!(line.place, Place::Unit | Place::Scene)
                    || matches!(kind, Kind::Bath | Kind::Dial | Kind::Ghost | Kind::Clocks) =>
                {
                    self.set(look, line, authority);
                }
                _ => {}
            }
        }
    }

    fn set(&self, look: &mut Look, line: &Line, authority: Authority) {
        let Some((first, rest)) = line.body.parts.split_first() else { return };
        let Some(keyword) = (if line.kind() == Kind::Bath { Some("bobina") } else { word(first) }) else { return };
        let (words, texts, numbers) = fillings(rest);
        let sound = line.body.part(Role::Sound).and_then(|name| self.sound(name));
        let is_another_ghost = |setting: &Setting| line.kind() == Kind::Ghost && setting.words != words;
        look.settings.retain(|setting| setting.keyword != keyword || is_another_ghost(setting));
        look.settings.push(Setting {
            keyword,
            words,
            texts,
            numbers,
            sound,
            authority,
            range: line.range + self.start,
        });
    }

    /// Layers of one unit add up; a lower unit's replace them.
    fn add_layer(&self, layers: &mut Vec<Decision<Layer>>, line: &Line, authority: Authority) {
        let body = &line.body;
        let Some(key) = body.part(Role::Name).map(Part::key) else { return };
        if layers.last().is_some_and(|layer| layer.authority != authority) {
            layers.clear();
        }
        let layer = Layer {
            drawing: self.bestiary.find(&key).map(|piece| piece.drawing.clone()),
            key,
            arguments: arguments(body),
            distance: word_of(body, "LEJANIA"),
            number: body.part(Role::Number).and_then(amount),
        };
        layers.push(self.decision(layer, authority, line.range));
    }

    /// An item's imports, then its own blocks, each line overriding one line (§5.3).
    fn sections(&self, look: &mut Look, lines: &[Line], authority: Authority) {
        let imports = lines.iter().filter(|line| line.kind() == Kind::Import && !line.faulty);
        let imported = imports.flat_map(|import| {
            imported_lines(self.db, self.file, &import.body).iter().map(|line| (line, Some(import.range)))
        });
        let all = imported.chain(lines.iter().map(|line| (line, None)));
        for (line, import) in all.filter(|(line, _)| line.kind() == Kind::SectionLine && !line.faulty) {
            let body = &line.body;
            let (section, key) = match (body.word("FAMILIA_TALLER"), body.word("CLAVE_MANO")) {
                (Some(family), _) => (&mut look.workshop, family),
                (None, Some(key)) => (&mut look.hand, key),
                (None, None) => continue,
            };
            let mut value = String::new();
            for part in body.parts.iter().filter(|part| matches!(part.role, Role::Parameter | Role::Value)) {
                value += match part.role {
                    _ if value.is_empty() => "",
                    Role::Parameter => " · ",
                    _ => ": ",
                };
                value += &normalize(&part.value);
            }
            // Each material has a line of its own.
            let material = body.parts.get(1).filter(|name| key.is("materia") && name.role == Role::Value);
            let key = material.map_or(key.value.clone(), |name| format!("materia {}", name.key()));
            Arc::make_mut(section).insert(key.clone(), value);
            let source = self.decision(import.is_some(), authority, import.unwrap_or(line.range));
            Arc::make_mut(&mut look.section_sources).insert(key, source);
        }
    }

    /// A name as the cast spells it, if it is one of theirs.
    fn cast_name(&self, name: &Part) -> String {
        let member = self.cast.named(&name.into()).or(self.cast.aliased(&name.into()));
        member.map_or(&name.value, |member| &self.cast.members[member].name.text).clone()
    }
}

/// The closed words, the texts and the numbers of some parts. Words that only join others are dropped.
pub(super) fn fillings(parts: &[Part]) -> (Vec<Word>, Vec<String>, Vec<f64>) {
    let (mut words, mut texts, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        match part.role {
            Role::Object if part.quoted => texts.push(part.value.clone()),
            Role::Mark | Role::Article | Role::Subject | Role::Object | Role::Until => {}
            Role::Keyword if JOINERS.contains(&part.value.as_str()) => {}
            Role::Keyword | Role::Word(_) => words.extend(word(part)),
            Role::Number | Role::Time => numbers.extend(amount(part)),
            Role::Path => texts.push(portable(&part.value)),
            _ => texts.push(part.value.clone()),
        }
    }
    (words, texts, numbers)
}

fn light(body: &Phrase) -> Light {
    let direction = word_of(body, "DIRECCION_LUZ").or(word_of(body, "DIRECCION_FUENTE"));
    let (mut qualities, ..) = fillings(body.parts.get(1..).unwrap_or_default());
    qualities.retain(|&quality| Some(quality) != direction);
    Light { direction, qualities, source: body.part(Role::Object).map(|source| source.value.clone()) }
}

/// The world after an order (§7.7).
fn ordered(world: World, order: &Phrase) -> World {
    let world = world.after(word_of(order, "MOVIMIENTO_MUNDO"), order.part(Role::Number).and_then(amount));
    let backwards = word_of(order, "SENTIDO").map_or(world.backwards, |way| way == "de espaldas");
    World { backwards, ..world }
}
