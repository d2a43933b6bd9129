//! What refers to something: names, actions, scenes, anchors, sounds and paths.

use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::{Access, EntryKind, Folder, TextRange, TextSize, offset};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Indexer, Site};
use crate::meaning::report::Name;
use crate::meaning::summary::{Setting, summary};
use crate::meaning::words::{find, words};
use crate::meaning::{Deed, Mention, Need, Rank, Referent, event_argument, findings, is_voice};
use crate::navigation::index::{Sort, Thing};
use crate::navigation::paths::paths_of;
use crate::navigation::spelling::word_spans;
use crate::project::{Places, bestiary, places_of, sounds_in};
use crate::syntax::names::name_key;
use crate::syntax::{Kind, Line, Part, Role, is_article, outline, parse};
use crate::text::{nfc, normalize};

const UNITS: [Sort; 2] = [Sort::Scene, Sort::Chapter];
/// How many of the latest pieces a name on a faulty line is compared with, and how many words it may have.
const MOST_GUESSED: usize = 200;
const LONGEST_GUESS: usize = 4;

impl Indexer<'_> {
    pub(super) fn find_uses(&mut self) {
        let (db, file) = (self.db, self.file);
        let heard: FxHashMap<TextSize, Folder> = findings(db, file).sounds.iter().copied().collect();
        let (mut folders, mut paths) = (Vec::new(), Vec::new());
        for placed in &outline(db, file).items {
            let (site, summary) = (Site { file, start: placed.start }, summary(db, placed.item));
            let lines = &parse(db, placed.item).lines;
            for setting in &summary.settings {
                if let Setting::Band(Some(folder)) | Setting::Effects(Some(folder)) = setting {
                    folders.push(*folder);
                }
            }
            for sound in &summary.sounds {
                self.sound(site, &sound.name, heard.get(&(site.start + sound.name.range.start())));
            }
            for step in &summary.steps {
                let line = &lines[step.line];
                for mention in step.subject.iter().chain(&step.object).chain(&step.others) {
                    self.mention(site, line, mention);
                }
                if let (Some(subject), Deed::Act { action, .. }) = (&step.subject, &step.deed) {
                    self.action(site, &subject.name, action);
                }
            }
            for line in lines {
                self.scenes(site, line);
                self.arguments(site, line);
                self.unchecked_sounds(site, line, &folders);
                if line.faulty {
                    self.guess(site, line);
                }
                let files = paths_of(db, file, line).filter(|(.., kind)| *kind == EntryKind::File);
                paths.extend(files.map(|(part, path, _)| (site, Name::from(part), path)));
            }
            self.anchors(site, lines, placed.item.servilleta(db));
        }
        // A sentence is a name only if a line uses it as one.
        let read = self.found.iter().filter(|found| found.access == Access::Read && found.thing.sort == Sort::Passage);
        let read: FxHashSet<TextRange> = read.map(|found| found.thing.name).collect();
        self.found.retain(|found| found.thing.sort != Sort::Passage || read.contains(&found.thing.name));
        // A photograph's path leads to its file, though it names a piece too.
        let others = std::mem::take(&mut self.found);
        for (site, name, path) in paths {
            self.note(site, &name, &whole_file(Sort::File, &name.text, path), Access::Read);
        }
        self.found.extend(others);
    }

    fn mention(&mut self, site: Site, line: &Line, mention: &Mention) {
        let Mention { name, need, .. } = mention;
        let at = site.start + name.range.start();
        let referent = |referent: Option<&Referent>| self.referent(*referent?, name);
        let foreseen = || referent(self.foreseen.get(&at));
        let thing = referent(self.referents.get(&at)).or_else(|| match need {
            Need::Echo => self.echo(name).or_else(foreseen).or_else(|| self.drawing(&name.key)),
            Need::Optional if line.body.events().any(|(event, _)| event.value.contains("asoma")) => {
                self.called(&UNITS, &name.key)
            }
            Need::Optional | Need::Place => None,
            Need::Subject | Need::Marked => foreseen().or_else(|| self.drawing(&name.key)),
            _ => (self.called(&[Sort::Set], &name.key).or_else(foreseen))
                .or_else(|| self.drawing(&name.key))
                .or_else(|| self.called(&UNITS, &name.key)),
        });
        let Some(thing) = thing else { return };
        self.note(site, name, &thing, Access::Read);
        let fragment =
            line.body.part(Role::Letter).or(line.body.part(Role::Quote).filter(|_| line.kind() == Kind::Interruption));
        let is_sign = name.quoted && line.body.range.contains_range(name.range);
        if let Some(noted) = self.found.last_mut().filter(|_| is_sign) {
            noted.fragment = fragment.map(Part::key);
        }
    }

    fn referent(&self, referent: Referent, name: &Name) -> Option<Arc<Thing>> {
        let piece = match referent {
            Referent::Member(member) => return self.member(member, name),
            Referent::Piece(piece) => self.pieces.get(piece)?,
        };
        let is_text = name.quoted && name_key(&name.text) == name_key(&piece.label.name.text);
        let is_id = piece.label.rank != Rank::Drawing && piece.label.id.as_ref() == Some(&name.key) && !is_text;
        if is_id { self.called(&[Sort::Id], &name.key) } else { Some(piece.thing.clone()) }
    }

    /// A beat or a motif, which answers to each of its words.
    fn echo(&self, name: &Name) -> Option<Arc<Thing>> {
        let holds = |thing: &&Arc<Thing>| thing.sort == Sort::Motif && words(&thing.text).contains(&name.key);
        let by_word = || self.named.values().filter(holds).min_by_key(|thing| thing.name.start()).cloned();
        self.called(&[Sort::Beat, Sort::Ordinal, Sort::Motif], &name.key).or_else(by_word)
    }

    fn scenes(&mut self, site: Site, line: &Line) {
        let is_scene =
            |part: &&Part| part.role == Role::Scene || (part.role == Role::Quote && line.kind() == Kind::Montage);
        for name in line.body.parts.iter().filter(is_scene).map(Name::from) {
            if let Some(scene) = self.called(&UNITS, &name.key) {
                self.note(site, &name, &scene, Access::Read);
            }
        }
    }

    fn action(&mut self, site: Site, subject: &Name, action: &Name) {
        let drawing = match self.referents.get(&(site.start + subject.range.start())) {
            Some(&Referent::Member(member)) => {
                self.cast.members[member].piece.map(|piece| normalize(&piece.drawing.name))
            }
            Some(&Referent::Piece(piece)) => self.pieces.get(piece).map(|piece| piece.label.name.key.clone()),
            None => None,
        };
        if let Some(drawing) = drawing {
            self.of_card(site, &drawing, action, |places| &places.words);
        }
    }

    fn arguments(&mut self, site: Site, line: &Line) {
        let Some(drawing) = line.body.part(Role::Name).filter(|_| line.body.part(Role::Parameter).is_some()) else {
            return;
        };
        let parts = &line.body.parts;
        for (index, parameter) in parts.iter().enumerate().filter(|(_, part)| part.role == Role::Parameter) {
            self.of_card(site, &drawing.key(), &parameter.into(), |places| &places.parameters);
            if let Some(pose) =
                parts.get(index + 2).filter(|value| value.role == Role::Value && parameter.key() == "pose")
            {
                self.of_card(site, &drawing.key(), &pose.into(), |places| &places.words);
            }
        }
    }

    fn of_card(&mut self, site: Site, drawing: &str, name: &Name, list: fn(&Places) -> &Vec<(String, TextRange)>) {
        let piece = bestiary(self.db, self.file).find(drawing);
        let Some((file, places)) = piece.and_then(|piece| places_of(self.db, self.file, piece)) else { return };
        if let Some(&(_, at)) = list(places).iter().find(|(key, _)| *key == name.key) {
            let (text, home) = (nfc(&file.text(self.db)[at]), file.path(self.db).to_owned());
            self.note(
                site,
                name,
                &Arc::new(Thing { sort: Sort::Trait, text, home, name: at, whole: at }),
                Access::Read,
            );
        }
    }

    fn sound(&mut self, site: Site, name: &Name, folder: Option<&Folder>) {
        if let Some(sound) = folder.and_then(|&folder| sounds_in(self.db, folder).find(&name.key)) {
            self.note(site, name, &whole_file(Sort::Sound, &sound.stem, sound.path.clone()), Access::Read);
        }
    }

    /// The checks pass over the sounds of a faulty line, and over the track that an event listens to.
    fn unchecked_sounds(&mut self, site: Site, line: &Line, folders: &[Folder]) {
        let faulty = line.body.parts.iter().filter(|part| line.faulty && matches!(part.role, Role::Sound | Role::Cue));
        let listens = |event: &Part| event.value.ends_with(" con") || event.value == "espectrograma de";
        let tracks =
            line.body.events().filter(|(event, _)| listens(event)).filter_map(|(_, rest)| event_argument(rest));
        for name in faulty.map(Name::from).chain(tracks) {
            let holder = folders.iter().rfind(|&&folder| sounds_in(self.db, folder).find(&name.key).is_some());
            if !self.referents.contains_key(&(site.start + name.range.start())) {
                self.sound(site, &name, holder);
            }
        }
    }

    fn anchors(&mut self, site: Site, lines: &[Line], servilleta: bool) {
        let anchors: Vec<&Part> =
            lines.iter().flat_map(Line::parts).filter(|part| matches!(part.role, Role::Anchor | Role::Until)).collect();
        if anchors.is_empty() {
            return;
        }
        let (text, mut said, mut places) = (self.file.text(self.db), Vec::new(), Vec::new());
        for voice in
            lines.iter().filter(|line| is_voice(line.kind(), servilleta)).filter_map(|line| line.body.part(Role::Text))
        {
            let spoken = &text[voice.range + site.start];
            said.extend(words(spoken));
            places.extend(word_spans(spoken).into_iter().map(|span| span + voice.range.start()));
        }
        let mut declared = FxHashMap::default();
        for anchor in anchors {
            let phrase = words(&anchor.value);
            let Some(first) = find(&said, &phrase) else { continue };
            let range = places[first].cover(places[first + phrase.len() - 1]);
            let spoken = Name { range, quoted: false, ..anchor.into() };
            let thing = declared.entry(range).or_insert_with(|| self.declare(Sort::Spoken, site, &spoken, range));
            self.note(site, &anchor.into(), thing, Access::Read);
        }
    }

    /// The checks resolve no name on a line that is half typed, so its names are matched here by their words alone.
    fn guess(&mut self, site: Site, line: &Line) {
        let is_name = |part: &&Part| match part.role {
            Role::Speaker => line.kind() == Kind::Dialogue,
            role => matches!(role, Role::Subject | Role::Object),
        };
        let mut names: Vec<Vec<Name>> = line.parts().filter(is_name).map(|part| vec![part.into()]).collect();
        if line.kind() == Kind::Unknown && line.body.parts.iter().all(|part| !is_name(&part)) {
            names.push(self.openings(site, line.body.range));
        }
        for readings in names {
            if let Some((name, thing)) = readings.iter().find_map(|name| Some((name, self.lookalike(site, name)?))) {
                self.note(site, name, &thing, Access::Read);
            }
        }
    }

    /// The names that an unread line might open with, longest first.
    fn openings(&self, site: Site, body: TextRange) -> Vec<Name> {
        let text = &self.file.text(self.db)[body + site.start];
        let spans = word_spans(text);
        let has_article = spans.len() > 1 && is_article(&normalize(&text[spans[0]]));
        let spans = &spans[usize::from(has_article)..];
        let name = |last: &TextRange| {
            let range = spans[0].cover(*last);
            let (before, after) = (&text[..range.start().into()], &text[range.end().into()..]);
            let quoted = before.ends_with('«') && after.starts_with('»');
            let marks = if quoted { offset('«'.len_utf8()) } else { offset(0) };
            let whole = TextRange::new(range.start() - marks, range.end() + marks) + body.start();
            Name { text: nfc(&text[range]), key: normalize(&text[range]), range: whole, quoted }
        };
        spans.iter().take(LONGEST_GUESS).rev().map(name).collect()
    }

    fn lookalike(&self, site: Site, name: &Name) -> Option<Arc<Thing>> {
        let before = self.pieces.partition_point(|piece| piece.at < site.start + name.range.start());
        let latest = || (0..before).rev().take(MOST_GUESSED);
        let (key, phrase) = (name_key(&name.text), words(&name.text));
        let label = |piece: usize| self.pieces[piece].label;
        let whole = || {
            latest()
                .find(|&piece| label(piece).id.as_ref() == Some(&name.key) || name_key(&label(piece).name.text) == key)
        };
        let within = || latest().find(|&piece| find(&words(&label(piece).name.text), &phrase).is_some());
        let member = || self.cast.named(name).or(self.cast.aliased(name)).map(Referent::Member);
        let quoted = name.quoted.then(whole).flatten().map(Referent::Piece);
        self.referent(quoted.or_else(member).or_else(|| whole().or_else(within).map(Referent::Piece))?, name)
    }
}

fn whole_file(sort: Sort, text: &str, home: PathBuf) -> Arc<Thing> {
    Arc::new(Thing { sort, text: text.to_owned(), home, name: TextRange::default(), whole: TextRange::default() })
}
