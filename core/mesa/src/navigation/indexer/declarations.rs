//! What a pliego declares: its cast, its divisions and its pieces.

use std::sync::Arc;

use retablo_base::{Access, TextRange};
use rustc_hash::FxHashMap;

use super::{Indexer, Piece, Site};
use crate::divisions::divisions;
use crate::meaning::report::Name;
use crate::meaning::summary::{Setting, summary};
use crate::meaning::{Label, Rank, Referent, ordinal_id};
use crate::navigation::index::{Sort, Thing};
use crate::project::{bestiary, places_of};
use crate::syntax::{ItemKind, Kind, Line, Role, parse};
use crate::text::normalize;

impl<'db> Indexer<'db> {
    pub(super) fn declare_cast(&mut self, lines: &[(Site, &Line)]) {
        let of_kind = |kind| lines.iter().copied().filter(move |(_, line)| line.kind() == kind);
        for (site, line) in of_kind(Kind::Puppet) {
            if let Some(name) = line.body.part(Role::Name) {
                self.declare(Sort::Puppet, site, &name.into(), line.range);
            }
        }
        for (site, line) in of_kind(Kind::Cast).chain(of_kind(Kind::Character)) {
            let Some(name) = line.body.part(Role::Speaker).map(Name::from) else { continue };
            let member = self.cast.named(&name).or(self.cast.aliased(&name));
            if let Some(known) =
                member.filter(|_| line.kind() == Kind::Character).and_then(|member| self.member(member, &name))
            {
                self.note(site, &name, &known, Access::Write);
                continue;
            }
            let mut is_drawn = false;
            for alias in line.body.all(Role::Alias).map(Name::from) {
                if let Some(drawing) = self.drawing(&alias.key) {
                    self.note(site, &alias, &drawing, Access::Read);
                    is_drawn = true;
                }
            }
            if let Some((member, speaker)) = member.zip(self.declare_member(site, line)) {
                self.members.entry(member).or_insert(speaker);
            }
            if let Some(drawing) = self.drawing(&name.key).filter(|_| !is_drawn) {
                self.note(site, &name, &drawing, Access::Read);
            }
        }
    }

    pub(super) fn declare_member(&mut self, site: Site, line: &Line) -> Option<Arc<Thing>> {
        let speaker = self.declare(Sort::Speaker, site, &line.body.part(Role::Speaker)?.into(), line.range);
        for alias in line.body.all(Role::Alias) {
            self.declare(Sort::Alias, site, &alias.into(), line.range);
        }
        Some(speaker)
    }

    /// Which of a member's names is the one written.
    pub(super) fn member(&self, member: usize, name: &Name) -> Option<Arc<Thing>> {
        if self.cast.members[member].speaker.is_none() {
            return self.called(&[Sort::Puppet], &name.key);
        }
        let speaker = self.members.get(&member)?;
        let is_own = |alias: &Arc<Thing>| alias.home == speaker.home && alias.whole == speaker.whole;
        let alias = self.called(&[Sort::Alias], &name.key).filter(is_own);
        alias.filter(|_| self.cast.named(name) != Some(member)).or_else(|| Some(speaker.clone()))
    }

    /// The puppet or the piece of the bestiary of a normalized name.
    pub(super) fn drawing(&self, key: &str) -> Option<Arc<Thing>> {
        let piece = bestiary(self.db, self.file).find(key)?;
        let Some((file, places)) = places_of(self.db, self.file, piece) else {
            return self.called(&[Sort::Puppet], key);
        };
        let (text, home) = (piece.drawing.name.clone(), file.path(self.db).to_owned());
        Some(Arc::new(Thing { sort: Sort::Drawing, text, home, name: places.name, whole: places.whole }))
    }

    pub(super) fn declare_the_rest(&mut self) {
        let (mut beats, mut in_scene) = (0, FxHashMap::default());
        for division in divisions(self.db, self.file) {
            let placed = division.placed;
            let (site, whole) = (Site { file: self.file, start: placed.start }, division.range - placed.start);
            let (summary, lines) = (summary(self.db, placed.item), &parse(self.db, placed.item).lines);
            let sort = match placed.kind {
                ItemKind::Chapter => Some(Sort::Chapter),
                ItemKind::Scene => Some(Sort::Scene),
                ItemKind::Clip | ItemKind::Sentence => Some(Sort::Beat),
                _ => None,
            };
            beats += usize::from(sort == Some(Sort::Beat));
            match (sort, &summary.head.name) {
                (Some(sort), Some(name)) => _ = self.declare(sort, site, name, whole),
                (Some(Sort::Beat), None) => {
                    let (home, name) = (self.file.path(self.db).to_owned(), TextRange::empty(division.range.start()));
                    let text = ordinal_id(beats);
                    self.remember(&Arc::new(Thing { sort: Sort::Ordinal, text, home, name, whole: division.range }));
                }
                _ => {}
            }
            if matches!(sort, Some(Sort::Chapter | Sort::Scene)) {
                in_scene.clear();
            }
            for setting in &summary.settings {
                let line =
                    |name: &Name| lines.iter().map(|line| line.range).find(|line| line.contains_range(name.range));
                match setting {
                    Setting::Motif(name) => _ = self.declare(Sort::Motif, site, name, line(name).unwrap_or(name.range)),
                    Setting::Set(Some(name)) | Setting::Scenery(name) => {
                        match self.drawing(&name.key).or_else(|| self.called(&[Sort::Set], &name.key)) {
                            Some(known) => self.note(site, name, &known, Access::Read),
                            None => _ = self.declare(Sort::Set, site, name, line(name).unwrap_or(name.range)),
                        }
                    }
                    _ => {}
                }
            }
            for step in &summary.steps {
                for label in &step.labels {
                    self.place(site, &lines[step.line], label, &mut in_scene);
                }
            }
        }
    }

    /// A line that places again what its scene has already placed goes on with the same piece.
    fn place(&mut self, site: Site, line: &Line, label: &'db Label, in_scene: &mut FxHashMap<String, Arc<Thing>>) {
        let (name, at) = (&label.name, site.start + label.name.range.start());
        let drawing = (label.rank == Rank::Drawing).then(|| self.drawing(&name.key)).flatten();
        if let Some(&Referent::Member(member)) = self.referents.get(&at) {
            if let Some(thing) = drawing.or_else(|| self.member(member, name)) {
                self.note(site, name, &thing, Access::Write);
            }
            return;
        }
        let sort = match line.kind() {
            Kind::Photo | Kind::Video => Sort::Media,
            Kind::Drawing => Sort::Set,
            Kind::Prose | Kind::Chart => Sort::Passage,
            Kind::Map if !name.quoted => Sort::Passage,
            _ => Sort::Text,
        };
        let identity =
            format!("{} {:?} {}", label.kind, label.id, normalize(&self.file.text(self.db)[name.range + site.start]));
        let earlier = in_scene.get(&identity).filter(|_| sort != Sort::Passage).cloned();
        let thing = match drawing.or(earlier) {
            Some(thing) => {
                self.note(site, name, &thing, Access::Write);
                thing
            }
            None => self.declare(sort, site, name, line.range),
        };
        in_scene.insert(identity, thing.clone());
        self.pieces.push(Piece { label, at, thing });
        if let Some(id) = line.body.part(Role::Id).map(Name::from) {
            match self.named.get(&(Sort::Id, id.key.clone())).cloned() {
                Some(earlier) => self.note(site, &id, &earlier, Access::Write),
                None => _ = self.declare(Sort::Id, site, &id, line.range),
            }
        }
    }
}
